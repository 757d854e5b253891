#include "search/general.h"
#include "search/search.h"
#include <math.h>

enum { WORK_A_CELL = 25 };

static mzp_search *search_from(const mzp_query *query, const mzp_cells *starts,
                               const mzp_cells *aim, mzp_status *status) {
  mzp_search_plan plan = {.sources = starts, .aim = aim};
  return mzp_search_begin(&query->rules, &plan, query->scratch, status);
}

double mzp_general_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                            mzp_status *status) {
  mzp_search *search = search_from(query, &query->starts, &query->goals, status);
  mzp_settled settled = {0};
  while (search && !settled.is_aim && mzp_search_next(search, &settled, status)) continue;
  if (search) *work += WORK_A_CELL * mzp_search_settled_count(search);
  if (settled.is_aim && path) mzp_search_trace(search, settled.cell, path, status);
  mzp_search_end(search, query->scratch);
  return settled.is_aim ? settled.length : INFINITY;
}

static int64_t squared_gap(mzp_box box, mzp_cell cell) {
  mzp_cell gap = mzp_box_gap(box, cell);
  return (int64_t)gap.row * gap.row + (int64_t)gap.col * gap.col;
}

static int64_t squared_gap_to_nearest(const mzp_cells *goals, mzp_cell cell) {
  int64_t least = INT64_MAX;
  for (size_t i = 0; i < goals->count; i++) {
    int64_t gap = squared_gap((mzp_box){goals->items[i], goals->items[i]}, cell);
    least = MZP_MIN(least, gap);
  }
  return least;
}

double mzp_general_closest(const mzp_query *query, mzp_path *path, mzp_status *status) {
  const mzp_grid *grid = query->rules.grid;
  const mzp_cells *goals = &query->listed_goals;
  mzp_box box = mzp_box_around(goals);
  mzp_search *search = search_from(query, &query->starts, NULL, status);
  mzp_settled settled, best = {.length = INFINITY};
  int64_t best_gap = INT64_MAX;
  while (search && mzp_search_next(search, &settled, status)) {
    /* Lengths only grow, and sums of fractions that should tie may differ in the last bits. */
    bool dearer = settled.length > best.length * (1 + (query->rules.in_ticks ? 0 : 1e-13));
    if (dearer && best_gap <= 1) break; /* no goal can be reached, so none is nearer than 1 */
    if (squared_gap(box, settled.cell) > best_gap) continue;
    mzp_keep_going(status, goals->count / 8);
    int64_t gap = squared_gap_to_nearest(goals, settled.cell);
    bool earlier = mzp_grid_index(grid, settled.cell) < mzp_grid_index(grid, best.cell);
    if (gap < best_gap || (gap == best_gap && !dearer && earlier)) best = settled, best_gap = gap;
  }
  if (path && search && mzp_ok(status)) mzp_search_trace(search, best.cell, path, status);
  mzp_search_end(search, query->scratch);
  return best.length;
}

bool mzp_general_field(const mzp_query *query, float *field, mzp_status *status) {
  mzp_search *search = search_from(query, &query->starts, NULL, status);
  for (mzp_settled settled; search && mzp_search_next(search, &settled, status);)
    field[mzp_grid_index(query->rules.grid, settled.cell)] =
        (float)mzp_rules_distance(&query->rules, settled.length);
  mzp_search_end(search, query->scratch);
  return mzp_ok(status);
}

bool mzp_general_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                         mzp_status *status) {
  mzp_search *search = search_from(query, &query->starts, NULL, status);
  if (!search) return false;
  for (size_t i = 0; i < query->goals.count; i++) {
    mzp_settled settled;
    bool found = mzp_search_seek(search, query->goals.items[i], &settled, status);
    lengths[i] = found ? settled.length : INFINITY;
  }
  *work += WORK_A_CELL * mzp_search_settled_count(search);
  mzp_search_end(search, query->scratch);
  return mzp_ok(status);
}
