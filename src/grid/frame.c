#include "grid/frame.h"
#include <math.h>

/* Whole cells in a length. 0.15 / 0.05 is 3, though in binary it comes out just below. */
static double whole_cells(double length, double resolution) {
  return floor(length / resolution + 1e-9);
}

bool mzp_cell_at_point(const mzp_grid *grid, mzp_world_point point, mzp_cell *cell) {
  const mzp_frame *frame = &grid->frame;
  double x = point.x - frame->origin[0], y = point.y - frame->origin[1];
  double cosine = cos(frame->origin[2]), sine = sin(frame->origin[2]);
  double across = whole_cells(x * cosine + y * sine, frame->resolution);
  double up = whole_cells(y * cosine - x * sine, frame->resolution);
  if (!(across >= 0 && across < grid->cols && up >= 0 && up < grid->rows)) return false;
  *cell = (mzp_cell){grid->rows - 1 - (int32_t)up, (int32_t)across};
  return true;
}

static double without_rounding_noise(double coordinate, double resolution) {
  double scale = 1;
  while (scale * resolution < 1e9 && scale < 1e22) scale *= 10;
  return round(coordinate * scale) / scale + 0.0;
}

mzp_world_point mzp_centre_of_cell(const mzp_grid *grid, mzp_cell cell) {
  const mzp_frame *frame = &grid->frame;
  double across = (cell.col + 0.5) * frame->resolution;
  double up = (grid->rows - cell.row - 0.5) * frame->resolution;
  double cosine = cos(frame->origin[2]), sine = sin(frame->origin[2]);
  double x = frame->origin[0] + (across * cosine - up * sine);
  double y = frame->origin[1] + (across * sine + up * cosine);
  return (mzp_world_point){without_rounding_noise(x, frame->resolution),
                           without_rounding_noise(y, frame->resolution)};
}
