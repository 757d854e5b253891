/* Walking a row by its runs of walls and of free cells. */
#ifndef MZP_GRID_RUNS_H
#define MZP_GRID_RUNS_H

#include "grid/grid.h"

/* The first column from `cell` on that is not as `is_free` says, or the grid's width. */
static inline int32_t mzp_end_of_like_cells(const mzp_grid *grid, mzp_cell cell, bool is_free) {
  size_t row_start = mzp_grid_index(grid, (mzp_cell){cell.row, 0});
  uint64_t flip = is_free ? mzp_low_bits(MZP_RUN) : 0;
  for (int32_t col = cell.col; col < grid->cols; col += MZP_RUN) {
    uint64_t unlike = mzp_get_run(grid->free_bits, row_start + (size_t)col, MZP_RUN) ^ flip;
    if (unlike) return MZP_MIN(col + __builtin_ctzll(unlike), grid->cols);
  }
  return grid->cols;
}

#endif
