/* One backward search from the goals, carried only as far as it is asked, gives each cell's length
 * to a goal. With that for its estimate, A* goes straight there unless the prefix is in the way.
 * Its key is the length lost against the estimate, which along a shortest way is exactly 0, so it
 * dives through ties instead of trying them all. */
#include "search/questions/all_paths_spur.h"
#include "search/engines.h"
#include <math.h>

enum { SPUR_GOAL = 1, SPUR_MEASURED = 2, SPUR_CLOSED = 4 };

/* A cell's `extra` is its depth on the trail, which counts only if the trail has it there. */
static bool is_on_trail(const mzp_prefix_tree *tree, mzp_cell cell, mzp_spot spot) {
  uint32_t depth = spot.page->extra[spot.at];
  return depth > 0 && depth <= tree->depth &&
         mzp_same_cell(tree->prefixes.items[tree->trail.items[depth].prefix].cell, cell);
}

/* Takes a prefix in hand, in time by how much of it the trail lacks. */
static bool lay_trail(mzp_prefix_tree *tree, uint32_t prefix, mzp_status *status) {
  const mzp_prefix *prefixes = tree->prefixes.items;
  size_t known = tree->trail.count;
  uint32_t depth = tree->depth = prefixes[prefix].depth;
  if (depth >= known && !MZP_RESERVE(&tree->trail, depth + 1 - known, status)) return false;
  mzp_trail_step *trail = tree->trail.items;
  for (; depth >= known || trail[depth].prefix != prefix; prefix = prefixes[prefix].parent)
    trail[depth--].prefix = prefix;
  for (depth++; depth <= tree->depth; depth++) {
    mzp_spot spot = mzp_pages_touch(&tree->pages, prefixes[trail[depth].prefix].cell, status);
    if (!mzp_keep_going(status, 1)) return false;
    spot.page->extra[spot.at] = depth;
    trail[depth].goals_passed =
        trail[depth - 1].goals_passed + (spot.page->marks[spot.at] & SPUR_GOAL);
    tree->trail.count = depth + 1;
  }
  return true;
}

static void set_cell_closed(mzp_prefix_tree *tree, mzp_cell cell, bool closed, mzp_status *status) {
  mzp_spot spot = mzp_pages_touch(&tree->pages, cell, status);
  if (!spot.page) return;
  uint8_t *marks = &spot.page->marks[spot.at];
  *marks = (uint8_t)(closed ? *marks | SPUR_CLOSED : *marks & ~SPUR_CLOSED);
}

static void set_children_closed(mzp_prefix_tree *tree, uint32_t prefix, bool closed,
                                mzp_status *status) {
  const mzp_prefix *prefixes = tree->prefixes.items;
  for (uint32_t child = prefixes[prefix].first_child; child; child = prefixes[child].next_sibling)
    set_cell_closed(tree, prefixes[child].cell, closed, status);
}

static double length_to_goal(mzp_prefix_tree *tree, mzp_cell cell, mzp_spot spot,
                             mzp_status *status) {
  double *length = &spot.page->lengths[spot.at];
  if (spot.page->marks[spot.at] & SPUR_MEASURED) return *length;
  spot.page->marks[spot.at] |= SPUR_MEASURED;
  mzp_settled settled;
  if (tree->field) {
    float steps = tree->field[mzp_grid_index(tree->query->rules.grid, cell)];
    if (steps >= 0) *length = steps;
  } else if (mzp_search_seek(tree->to_goals, cell, &settled, status)) {
    *length = settled.length;
  }
  return *length;
}

/* The cell that was settled last, from which steps are offered. */
typedef struct {
  mzp_queued entry;
  double to_goal;
} spur_origin;

static void offer_spur_step(mzp_prefix_tree *tree, const spur_origin *origin, mzp_cell cell,
                            double step, mzp_status *status) {
  mzp_spot spot = mzp_pages_touch(&tree->pages, cell, status);
  if (!mzp_keep_going(status, 1) || spot.page->marks[spot.at] & SPUR_CLOSED ||
      is_on_trail(tree, cell, spot))
    return;
  double onwards = step + length_to_goal(tree, cell, spot, status);
  if (isinf(onwards) || origin->entry.length + onwards > tree->query->rules.limit) return;
  mzp_queued entry = {.key = origin->entry.key + (onwards - origin->to_goal),
                      .via = (uint32_t)tree->settled.count - 1,
                      .length = origin->entry.length + step,
                      .cell = cell};
  mzp_queue_push(&tree->frontier, entry, 0, status);
}

static void offer_spur_steps(mzp_prefix_tree *tree, const spur_origin *origin, mzp_status *status) {
  const mzp_rules *rules = &tree->query->rules;
  for (unsigned steps = mzp_rules_steps(rules, origin->entry.cell); steps; steps &= steps - 1) {
    int heading = __builtin_ctz(steps);
    mzp_cell next = mzp_step(origin->entry.cell, heading);
    offer_spur_step(tree, origin, next, mzp_rules_step_length(rules, heading, next), status);
  }
  size_t count = 0;
  const mzp_link *links = mzp_links_from(&rules->links, origin->entry.cell, &count);
  for (size_t i = 0; i < count; i++)
    offer_spur_step(tree, origin, links[i].to, links[i].price, status);
}

/* Fills the frontier with the first steps, keyed by the least that the whole path could be. */
static bool open_spur(mzp_prefix_tree *tree, uint32_t prefix, mzp_status *status) {
  const mzp_prefix *end = &tree->prefixes.items[prefix];
  spur_origin origin = {{.key = end->length, .length = end->length, .cell = end->cell}, 0};
  mzp_queue_clear(&tree->frontier);
  tree->settled.count = 0;
  if (!lay_trail(tree, prefix, status) || !MZP_APPEND(&tree->settled, origin.entry, status) ||
      tree->trail.items[tree->depth].goals_passed == tree->goal_count)
    return false;
  set_children_closed(tree, prefix, true, status);
  if (prefix) offer_spur_steps(tree, &origin, status);
  for (size_t i = 0; !prefix && i < tree->query->starts.count; i++)
    offer_spur_step(tree, &origin, tree->query->starts.items[i], 0, status);
  set_children_closed(tree, prefix, false, status);
  return mzp_ok(status);
}

double mzp_spur_bound(mzp_prefix_tree *tree, uint32_t prefix, mzp_status *status) {
  mzp_queued best;
  if (!open_spur(tree, prefix, status) || !mzp_queue_pop(&tree->frontier, &best)) return INFINITY;
  return best.key;
}

double mzp_spur_search(mzp_prefix_tree *tree, uint32_t prefix, mzp_status *status) {
  double length = INFINITY;
  spur_origin origin;
  if (!open_spur(tree, prefix, status)) return length;
  while (isinf(length) && mzp_ok(status) && mzp_queue_pop(&tree->frontier, &origin.entry)) {
    mzp_spot spot = mzp_pages_find(&tree->pages, origin.entry.cell);
    uint8_t *marks = &spot.page->marks[spot.at];
    if (*marks & SPUR_CLOSED || !MZP_APPEND(&tree->settled, origin.entry, status)) continue;
    *marks |= SPUR_CLOSED;
    origin.to_goal = spot.page->lengths[spot.at];
    if (*marks & SPUR_GOAL)
      length = origin.entry.length;
    else
      offer_spur_steps(tree, &origin, status);
  }
  for (size_t i = 1; i < tree->settled.count && mzp_keep_going(status, 1); i++)
    set_cell_closed(tree, tree->settled.items[i].cell, false, status);
  return mzp_ok(status) ? length : INFINITY;
}

/* Where lengths are counts of steps, the same both ways and exact in a float, the fast engines
 * measure the whole grid sooner than the general one reaches back along a long path. */
static bool wants_spur_field(const mzp_rules *rules, double shortest) {
  constexpr int EXACT_IN_FLOAT = 1 << 24;
  constexpr int SPEED_UP = 8;
  double size = (double)mzp_grid_size(rules->grid);
  return mzp_rules_count_steps(rules) &&
         size <= MZP_MIN(EXACT_IN_FLOAT, SPEED_UP * shortest * shortest);
}

static bool begin_lengths_to_goals(mzp_prefix_tree *tree, double shortest, mzp_status *status) {
  const mzp_query *query = tree->query;
  if (!wants_spur_field(&query->rules, shortest)) {
    mzp_search_plan plan = {.sources = &query->goals, .backwards = true, .seeks = true};
    tree->to_goals = mzp_search_begin(&query->rules, &plan, query->scratch, status);
    return tree->to_goals != nullptr;
  }
  mzp_query back = *query;
  back.starts = query->goals;
  back.goals = (mzp_cells){};
  back.rules.unit = 1;
  tree->field = mzp_alloc(mzp_grid_size(query->rules.grid), sizeof(float), status);
  return tree->field && mzp_distance_field(&back, tree->field, status);
}

bool mzp_spurs_begin(mzp_prefix_tree *tree, double shortest, mzp_status *status) {
  const mzp_query *query = tree->query;
  if (!begin_lengths_to_goals(tree, shortest, status) ||
      !MZP_APPEND(&tree->trail, (mzp_trail_step){}, status) ||
      !mzp_pages_reset(&tree->pages, query->rules.grid, MZP_PAGE_CELLS * sizeof(uint32_t), status))
    return false;
  for (size_t i = 0; i < query->goals.count; i++) {
    mzp_spot spot = mzp_pages_touch(&tree->pages, query->goals.items[i], status);
    if (!mzp_keep_going(status, 1)) return false;
    tree->goal_count += spot.page->marks[spot.at] != SPUR_GOAL;
    spot.page->marks[spot.at] = SPUR_GOAL;
  }
  return true;
}

void mzp_prefix_tree_release(mzp_prefix_tree *tree) {
  mzp_search_end(tree->to_goals, tree->query->scratch);
  mzp_blocks_release(&tree->pages);
  mzp_queue_release(&tree->frontier);
  mzp_free(tree->field);
  mzp_free(tree->prefixes.items);
  mzp_free(tree->trail.items);
  mzp_free(tree->settled.items);
}
