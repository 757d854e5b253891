/* A grid with paths on it, as text or as a picture. Pictures are appended to `out`, whose own
 * errors are for the caller to check. */
#ifndef MZP_DRAW_DRAW_H
#define MZP_DRAW_DRAW_H

#include "grid/grid.h"

typedef enum {
  MZP_POINT_START,  /* the first of a path */
  MZP_POINT_WALKED, /* reached in a straight line from the one before */
  MZP_POINT_JUMPED  /* reached by a link */
} mzp_point_arrival;

typedef struct {
  mzp_cell cell;
  mzp_point_arrival arrival;
} mzp_point;

typedef MZP_ARRAY(mzp_point) mzp_points;

/* All cells lie inside the grid. Text shows only the first two members. */
typedef struct {
  const mzp_grid *grid;
  mzp_points points; /* the paths, one after another */
  mzp_cells marks;
  float *heat;   /* NULL, or a distance for each cell, negative where there is none */
  int32_t scale; /* pixels a cell */
} mzp_scene;

static inline bool mzp_ends_path(const mzp_points *points, size_t at) {
  return at + 1 == points->count || points->items[at + 1].arrival == MZP_POINT_START;
}

/* The text and a NUL. Release it with mzp_free. */
char *mzp_draw_text(const mzp_scene *scene, mzp_status *status);

/* A scale that makes a picture fit a page. */
int32_t mzp_default_scale(const mzp_grid *grid);

void mzp_draw_svg(const mzp_scene *scene, sqlite3_str *out, mzp_status *status);

/* Whether a PNG of this grid and scale can be made: ask before any costly work. */
bool mzp_check_png(const mzp_grid *grid, int32_t scale, mzp_status *status);
void mzp_draw_png(const mzp_scene *scene, sqlite3_str *out, mzp_status *status);

#endif
