#include "search/window.h"

static void shift_cells(mzp_cells *cells, int32_t rows, int32_t cols) {
  for (size_t i = 0; i < cells->count; i++) {
    cells->items[i].row += rows;
    cells->items[i].col += cols;
  }
}

static bool copy_into_window(const mzp_window *window, const mzp_cells *cells, mzp_cells *copy,
                             mzp_status *status) {
  if (!MZP_RESERVE(copy, cells->count, status)) return false;
  memcpy(copy->items, cells->items, cells->count * sizeof *cells->items);
  copy->count = cells->count;
  shift_cells(copy, -window->origin.row, -window->origin.col);
  return true;
}

bool mzp_window_open(mzp_window *window, const mzp_query *query, mzp_box box, mzp_status *status) {
  mzp_grid *grid = mzp_grid_crop(query->rules.grid, box, status);
  *window =
      (mzp_window){.query = {.map = &window->map, .scratch = query->scratch, .rules = query->rules},
                   .map = {.grid = grid},
                   .origin = box.first};
  if (!grid) return false;
  window->query.rules.grid = grid;
  window->query.rules.avoid.count = 0;
  for (size_t i = 0; i < query->rules.avoid.count; i++) {
    mzp_cell cell = query->rules.avoid.items[i],
             inside = {cell.row - box.first.row, cell.col - box.first.col};
    if (mzp_grid_has(grid, inside))
      mzp_put_bit(grid->free_bits, mzp_grid_index(grid, inside), false);
  }
  return copy_into_window(window, &query->starts, &window->query.starts, status) &&
         copy_into_window(window, &query->goals, &window->query.goals, status);
}

void mzp_window_close(mzp_window *window, mzp_path *path) {
  if (path) shift_cells(&path->cells, window->origin.row, window->origin.col);
  mzp_free(window->query.starts.items);
  mzp_free(window->query.goals.items);
  mzp_map_release(&window->map);
}
