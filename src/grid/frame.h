/* Between the cells of a grid that lies in the world and world coordinates, whose y points up. */
#ifndef MZP_GRID_FRAME_H
#define MZP_GRID_FRAME_H

#include "grid/grid.h"

typedef struct {
  double x, y;
} mzp_world_point;

/* The cell that holds the point; false if none does. A cell has its lower and left edges. */
bool mzp_cell_at_point(const mzp_grid *grid, mzp_world_point point, mzp_cell *cell);

/* Rounded to about a billionth of a cell, so that 0.025 is not 0.0250000000000004. */
mzp_world_point mzp_centre_of_cell(const mzp_grid *grid, mzp_cell cell);

#endif
