/* Edited copies of a grid. Each is finished, keeps the frame, and has no symbols. */
#ifndef MZP_GRID_EDIT_H
#define MZP_GRID_EDIT_H

#include "grid/grid.h"

/* An unfinished copy, for an edit to work on. */
mzp_grid *mzp_grid_copy(const mzp_grid *grid, mzp_status *status);

/* A negative cost makes walls. */
mzp_grid *mzp_grid_with_cost(const mzp_grid *grid, const mzp_cells *cells, double cost,
                             mzp_status *status);

/* Walls wherever a wall's centre is at most `radius` cell sides away. */
mzp_grid *mzp_grid_inflate(const mzp_grid *grid, double radius, mzp_status *status);

/* `first` is where the first cell of `other` goes, in users' coordinates; NULL for where its own
 * frame puts it. Cells of `grid` keep their coordinates and their places in the world. */
mzp_grid *mzp_grid_overlay(const mzp_grid *grid, const mzp_grid *other, const mzp_cell *first,
                           mzp_status *status);

#endif
