/* Theta*: A* over cells in which a cell takes its neighbour's parent for its own whenever it can
 * see it. The eight-move path, pulled taut, bounds the search and stands if nothing beats it. */
#include "search/any_angle/any_angle.h"
#include "search/any_angle/sight.h"
#include "search/any_angle/waypoints.h"
#include "search/general/pages.h"
#include "search/general/queue.h"
#include <math.h>
#include <stdlib.h>

enum { THETA_SETTLED = 1, THETA_GOAL = 2, THETA_HAS_HIDDEN = 4 };

typedef struct {
  mzp_cell parent; /* in sight of the cell; a start's is itself */
  mzp_cell hidden; /* the last would-be parent that proved out of sight */
} theta_node;

typedef struct {
  const mzp_rules *rules;
  const mzp_cells *goals;
  mzp_box goal_box;
  double bound;   /* only shorter paths are of interest */
  mzp_box window; /* all that they can come near, which is all that `pages` covers */
  mzp_pages pages;
  mzp_queue queue;
  mzp_status *status;
} theta_search;

/* A length that no way from `cell` to a goal is below. */
static double theta_estimate(const theta_search *search, mzp_cell cell) {
  enum { FEW_GOALS = 16 };
  if (search->goals->count > FEW_GOALS)
    return mzp_segment_length((mzp_cell){0, 0}, mzp_box_gap(search->goal_box, cell));
  double least = INFINITY;
  for (size_t i = 0; i < search->goals->count; i++) {
    double length = mzp_segment_length(cell, search->goals->items[i]);
    least = MZP_MIN(least, length);
  }
  return least;
}

static mzp_cell in_theta_window(const theta_search *search, mzp_cell cell) {
  return (mzp_cell){cell.row - search->window.first.row, cell.col - search->window.first.col};
}

static mzp_spot theta_find(const theta_search *search, mzp_cell cell) {
  return mzp_pages_find(&search->pages, in_theta_window(search, cell));
}

static mzp_spot theta_touch(theta_search *search, mzp_cell cell) {
  return mzp_pages_touch(&search->pages, in_theta_window(search, cell), search->status);
}

static theta_node *theta_node_at(mzp_spot spot) {
  return (theta_node *)spot.page->extra + spot.at;
}

static bool has_theta_parent(const theta_search *search, mzp_cell cell, mzp_cell parent) {
  mzp_spot spot = theta_find(search, cell);
  return spot.page && spot.page->lengths[spot.at] < INFINITY &&
         mzp_same_cell(theta_node_at(spot)->parent, parent);
}

/* No wall fits between the lines from a parent to two cells side by side. So once the line from
 * `cell` passes between two children of `parent`, the rest of it needs no look. */
static bool theta_sees(const theta_search *search, mzp_cell cell, mzp_cell parent) {
  int64_t rows = parent.row - cell.row, cols = parent.col - cell.col;
  int64_t steps = MZP_MAX(llabs(rows), llabs(cols));
  for (int32_t back = 1; 8 * (int64_t)back < steps; back *= 2) {
    int64_t down = rows * back, right = cols * back;
    mzp_cell inner = {cell.row + (int32_t)(down / steps), cell.col + (int32_t)(right / steps)};
    mzp_cell outer = {inner.row + (down % steps > 0) - (down % steps < 0),
                      inner.col + (right % steps > 0) - (right % steps < 0)};
    if (has_theta_parent(search, inner, parent) && has_theta_parent(search, outer, parent))
      return mzp_in_sight_within(search->rules, cell, parent, back, search->status);
  }
  return mzp_in_sight(search->rules, cell, parent, search->status);
}

static void theta_adopt(theta_search *search, mzp_spot spot, mzp_cell cell, mzp_cell parent,
                        double length) {
  spot.page->lengths[spot.at] = length;
  theta_node_at(spot)->parent = parent;
  double key = length + theta_estimate(search, cell);
  if (key < search->bound)
    mzp_queue_push(&search->queue, (mzp_queued){.key = key, .cell = cell}, 0, search->status);
}

/* Offers `cell` a parent at `length` from the start. False if that is shorter but out of sight. */
static bool theta_offer(theta_search *search, mzp_spot spot, mzp_cell cell, mzp_cell parent,
                        double length) {
  theta_node *node = theta_node_at(spot);
  uint8_t *marks = &spot.page->marks[spot.at];
  if (*marks & THETA_HAS_HIDDEN && mzp_same_cell(node->hidden, parent)) return false;
  length += mzp_segment_length(parent, cell);
  /* A gain within rounding error would only part a line's cells among several parents. */
  if (length * (1 + 1e-14) >= spot.page->lengths[spot.at]) return true;
  if (theta_sees(search, cell, parent)) {
    theta_adopt(search, spot, cell, parent, length);
    return true;
  }
  node->hidden = parent;
  *marks |= THETA_HAS_HIDDEN;
  return false;
}

static void theta_expand(theta_search *search, mzp_cell cell, mzp_spot spot) {
  mzp_cell parent = theta_node_at(spot)->parent;
  mzp_spot above = theta_find(search, parent);
  for (unsigned steps = mzp_rules_steps(search->rules, cell); steps; steps &= steps - 1) {
    mzp_cell next = mzp_step(cell, __builtin_ctz(steps));
    mzp_spot beside = theta_touch(search, next);
    if (!beside.page) return;
    if (beside.page->marks[beside.at] & THETA_SETTLED ||
        theta_offer(search, beside, next, parent, above.page->lengths[above.at]))
      continue;
    double length = spot.page->lengths[spot.at] + mzp_segment_length(cell, next);
    if (length < beside.page->lengths[beside.at]) theta_adopt(search, beside, next, cell, length);
  }
}

static bool theta_begin(theta_search *search, const mzp_cells *starts) {
  const mzp_grid *grid = search->rules->grid;
  int32_t margin = (int32_t)MZP_MIN(search->bound, MZP_MAX_CELLS) + 2;
  mzp_box box = mzp_box_around(starts);
  box = (mzp_box){{MZP_MAX(box.first.row - margin, 0), MZP_MAX(box.first.col - margin, 0)},
                  {MZP_MIN(box.last.row + margin, grid->rows - 1),
                   MZP_MIN(box.last.col + margin, grid->cols - 1)}};
  search->window = box;
  search->goal_box = mzp_box_around(search->goals);
  mzp_grid shape = {.rows = box.last.row - box.first.row + 1,
                    .cols = box.last.col - box.first.col + 1};
  mzp_pages_reset(&search->pages, &shape, MZP_PAGE_CELLS * sizeof(theta_node), search->status);
  for (size_t i = 0; i < search->goals->count && mzp_keep_going(search->status, 1); i++) {
    mzp_cell goal = search->goals->items[i];
    if (!mzp_same_cell(mzp_box_gap(box, goal), (mzp_cell){0, 0})) continue;
    mzp_spot spot = theta_touch(search, goal);
    if (spot.page) spot.page->marks[spot.at] = THETA_GOAL;
  }
  for (size_t i = 0; i < starts->count && mzp_keep_going(search->status, 1); i++) {
    mzp_spot spot = theta_touch(search, starts->items[i]);
    if (spot.page) theta_adopt(search, spot, starts->items[i], starts->items[i], 0);
  }
  return mzp_ok(search->status);
}

/* False if it finds no path within the bound. */
static bool theta_run(theta_search *search, mzp_path *path) {
  mzp_queued entry;
  while (mzp_keep_going(search->status, 4) && mzp_queue_pop(&search->queue, &entry)) {
    mzp_spot spot = theta_find(search, entry.cell);
    uint8_t marks = spot.page->marks[spot.at];
    spot.page->marks[spot.at] |= THETA_SETTLED;
    if (marks & THETA_GOAL) {
      for (mzp_cell cell = entry.cell, child = {-1, -1}; !mzp_same_cell(cell, child);) {
        if (!MZP_APPEND(&path->cells, cell, search->status)) return false;
        child = cell;
        cell = theta_node_at(theta_find(search, child))->parent;
      }
      return mzp_path_reverse(path, search->status);
    }
    if (!(marks & THETA_SETTLED)) theta_expand(search, entry.cell, spot);
  }
  return false;
}

static void copy_waypoints(mzp_cells *to, const mzp_cells *from, mzp_status *status) {
  to->count = 0;
  for (size_t i = 0; i < from->count && mzp_keep_going(status, 1); i++)
    (void)MZP_APPEND(to, from->items[i], status);
}

double mzp_any_angle(const mzp_query *query, const mzp_path *eight_way, mzp_path *path,
                     mzp_status *status) {
  mzp_path taut = {0}, found = {0};
  theta_search search = {.rules = &query->rules, .goals = &query->goals, .status = status};
  copy_waypoints(&taut.cells, &eight_way->cells, status);
  search.bound = mzp_pull_taut(&query->rules, &taut.cells, status);
  bool beaten = theta_begin(&search, &query->starts) && theta_run(&search, &found);
  mzp_cells *best = beaten ? &found.cells : &taut.cells;
  double length = mzp_polish_waypoints(&query->rules, best, status);
  if (path) {
    path->link_steps.count = 0;
    copy_waypoints(&path->cells, best, status);
  }
  mzp_pages_release(&search.pages);
  mzp_queue_release(&search.queue);
  mzp_path_release(&taut);
  mzp_path_release(&found);
  return mzp_ok(status) ? length : INFINITY;
}
