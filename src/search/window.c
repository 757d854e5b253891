#include "search/window.h"

mzp_windows mzp_windows_around(const mzp_query *query) {
  mzp_box goals = mzp_box_around(&query->goals);
  mzp_box ends =
      mzp_box_with(mzp_box_with(mzp_box_around(&query->starts), goals.first), goals.last);
  int64_t span = ends.last.row - ends.first.row + ends.last.col - ends.first.col;
  return (mzp_windows){query, ends, ends, span / 4 + 2, -1};
}

mzp_windows mzp_windows_whole(const mzp_query *query) {
  const mzp_grid *grid = query->rules.grid;
  return (mzp_windows){.query = query,
                       .box = {{0, 0}, {grid->rows - 1, grid->cols - 1}},
                       .limit = query->rules.limit};
}

bool mzp_windows_widen(mzp_windows *series, int64_t margin) {
  enum { WINDOWS_A_GRID = 32 };
  const mzp_grid *grid = series->query->rules.grid;
  series->margin = margin;
  series->box = (mzp_box){{(int32_t)MZP_MAX(series->ends.first.row - margin, 0),
                           (int32_t)MZP_MAX(series->ends.first.col - margin, 0)},
                          {(int32_t)MZP_MIN(series->ends.last.row + margin, grid->rows - 1),
                           (int32_t)MZP_MIN(series->ends.last.col + margin, grid->cols - 1)}};
  return mzp_box_size(series->box) <= mzp_grid_size(grid) / WINDOWS_A_GRID;
}

bool mzp_windows_next(mzp_windows *series) {
  const mzp_rules *rules = &series->query->rules;
  if (!mzp_windows_widen(series, 3 * series->margin)) return false;
  series->limit =
      MZP_MIN(rules->limit, 2 * mzp_rules_least_length(rules, (int32_t)series->margin, 0));
  return true;
}

static mzp_cell in_window(const mzp_window *window, mzp_cell cell) {
  return (mzp_cell){cell.row - window->origin.row, cell.col - window->origin.col};
}

static bool copy_into_window(const mzp_window *window, const mzp_cells *cells, mzp_cells *copy,
                             mzp_status *status) {
  if (!MZP_RESERVE(copy, cells->count, status)) return false;
  for (; copy->count < cells->count; copy->count++)
    copy->items[copy->count] = in_window(window, cells->items[copy->count]);
  return true;
}

bool mzp_window_open(mzp_window *window, const mzp_windows *series, mzp_status *status) {
  const mzp_query *query = series->query;
  const mzp_box box = series->box;
  mzp_grid *grid = mzp_grid_crop(query->rules.grid, box, status);
  *window =
      (mzp_window){.query = {.map = &window->map, .scratch = query->scratch, .rules = query->rules},
                   .map = {.grid = grid},
                   .origin = box.first};
  if (!grid) return false;
  window->query.rules.grid = grid;
  window->query.rules.limit = series->limit;
  window->query.rules.avoid.count = 0;
  for (size_t i = 0; i < query->rules.avoid.count; i++) {
    mzp_cell inside = in_window(window, query->rules.avoid.items[i]);
    if (mzp_grid_has(grid, inside))
      mzp_put_bit(grid->free_bits, mzp_grid_index(grid, inside), false);
  }
  return copy_into_window(window, &query->starts, &window->query.starts, status) &&
         copy_into_window(window, &query->goals, &window->query.goals, status);
}

void mzp_window_close(mzp_window *window, mzp_path *path) {
  for (size_t i = 0; path && i < path->cells.count; i++) {
    path->cells.items[i].row += window->origin.row;
    path->cells.items[i].col += window->origin.col;
  }
  mzp_free(window->query.starts.items);
  mzp_free(window->query.goals.items);
  mzp_map_release(&window->map);
}
