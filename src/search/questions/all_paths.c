/* Yen's method with Lawler's partition. The paths given so far form a tree of prefixes, and every
 * other path leaves that tree at exactly one prefix; so the next path is the prefix and spur that
 * are shortest together. A prefix waits under a lower bound, and its spur is sought only when it
 * comes to the front. No spur is stored: it is found again when its turn comes.
 *
 * A spur stops at the first goal that it meets, so each prefix that ends on a goal has been given,
 * and a path through one goal to another is a spur of that prefix. */
#include "search/questions/all_paths.h"
#include "search/planner.h"
#include <math.h>

/* Makes room for `count` cells after a prefix, whose cells and lengths the caller fills in. */
static mzp_prefix *extend_prefix(mzp_all_paths *paths, uint32_t parent, size_t count,
                                 mzp_status *status) {
  if (!MZP_RESERVE(&paths->tree.prefixes, count, status)) return nullptr;
  mzp_prefix *prefixes = paths->tree.prefixes.items;
  paths->first_new = (uint32_t)paths->tree.prefixes.count;
  paths->tree.prefixes.count += count;
  for (uint32_t child = paths->first_new; child < paths->tree.prefixes.count; parent = child++) {
    prefixes[child] = (mzp_prefix){.parent = parent,
                                   .next_sibling = prefixes[parent].first_child,
                                   .depth = prefixes[parent].depth + 1};
    prefixes[parent].first_child = child;
  }
  return prefixes + paths->first_new;
}

/* The planner's own path, so that a first row is what the path functions give, and as fast. */
static bool take_shortest_path(mzp_all_paths *paths, mzp_status *status) {
  paths->length = mzp_shortest_by_steps(paths->tree.query, paths->current, status);
  return !isinf(paths->length);
}

/* Begins the tree with that path, once a second is asked for. */
static bool plant_prefix_tree(mzp_all_paths *paths, mzp_status *status) {
  const mzp_path *path = paths->current;
  mzp_prefix *added = nullptr;
  if (MZP_APPEND(&paths->tree.prefixes, (mzp_prefix){}, status))
    added = extend_prefix(paths, 0, path->cells.count, status);
  for (mzp_walk walk = {}; added; mzp_walk_on(&walk, path, &paths->tree.query->rules)) {
    added[walk.step].cell = path->cells.items[walk.step];
    added[walk.step].length = walk.length;
    if (walk.step + 1 == path->cells.count) break;
  }
  return added && mzp_spurs_begin(&paths->tree, paths->length, status);
}

/* Takes the spur that was just found. Sums of fractions that tie may differ in their last bits,
 * and the lengths given must never fall. */
static bool take_spur(mzp_all_paths *paths, uint32_t prefix, double length, mzp_status *status) {
  const mzp_queued *settled = paths->tree.settled.items;
  size_t last = paths->tree.settled.count - 1, count = 0;
  for (size_t at = last; at; at = settled[at].via) count++;
  mzp_prefix *added = extend_prefix(paths, prefix, count, status);
  for (size_t at = last; added && at; at = settled[at].via) {
    added[--count].cell = settled[at].cell;
    added[count].length = settled[at].length;
  }
  paths->length = MZP_MAX(paths->length, length);
  return added != nullptr;
}

static void queue_prefix(mzp_all_paths *paths, uint32_t prefix, double key, bool is_bound,
                         mzp_status *status) {
  if (isinf(key)) return;
  paths->bounds_waiting += is_bound;
  mzp_queued entry = {.key = key, .rank = is_bound, .via = prefix};
  mzp_queue_push(&paths->waiting, entry, 0, status);
}

/* All the waiting bounds may come due before one row. Capping them by the size of the grid caps
 * that wait, however many rows went before. */
static void queue_unsearched_prefix(mzp_all_paths *paths, uint32_t prefix, mzp_status *status) {
  enum { BOUNDS_A_CELL = 16 };
  bool by_bound = paths->bounds_waiting / BOUNDS_A_CELL < paths->tree.query->rules.grid->free_count;
  double key = by_bound ? mzp_spur_bound(&paths->tree, prefix, status)
                        : mzp_spur_search(&paths->tree, prefix, status);
  queue_prefix(paths, prefix, key, by_bound, status);
}

static bool take_next_path(mzp_all_paths *paths, mzp_status *status) {
  mzp_prefix_tree *tree = &paths->tree;
  if (!paths->first_new && !plant_prefix_tree(paths, status)) return false;
  queue_unsearched_prefix(paths, tree->prefixes.items[paths->first_new].parent, status);
  for (uint32_t prefix = paths->first_new; prefix < tree->prefixes.count && mzp_ok(status);
       prefix++)
    queue_unsearched_prefix(paths, prefix, status);
  for (mzp_queued entry; mzp_keep_going(status, 1) && mzp_queue_pop(&paths->waiting, &entry);) {
    paths->bounds_waiting -= entry.rank;
    double length = mzp_spur_search(tree, entry.via, status);
    if (length <= entry.key) return take_spur(paths, entry.via, length, status);
    queue_prefix(paths, entry.via, length, false, status);
  }
  return false;
}

bool mzp_all_paths_next(mzp_all_paths *paths, mzp_status *status) {
  return paths->asked++ ? take_next_path(paths, status) : take_shortest_path(paths, status);
}

const mzp_cells *mzp_all_paths_cells(mzp_all_paths *paths, mzp_status *status) {
  mzp_cells *cells = &paths->current->cells;
  if (!paths->first_new) return cells;
  const mzp_prefix *prefixes = paths->tree.prefixes.items;
  const mzp_prefix *prefix = &prefixes[paths->tree.prefixes.count - 1];
  if (!MZP_RESERVE(cells, prefix->depth - MZP_MIN(prefix->depth, cells->count), status))
    return nullptr;
  for (cells->count = prefix->depth; prefix->depth; prefix = &prefixes[prefix->parent])
    cells->items[prefix->depth - 1] = prefix->cell;
  return cells;
}

void mzp_all_paths_release(mzp_all_paths *paths) {
  if (paths->asked < 2) return; /* the first path needs no tree */
  mzp_prefix_tree_release(&paths->tree);
  mzp_queue_release(&paths->waiting);
}
