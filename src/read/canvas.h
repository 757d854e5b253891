/* A code for each cell of a rectangle that grows to hold the cells written, in any order. */
#ifndef MZP_READ_CANVAS_H
#define MZP_READ_CANVAS_H

#include "grid/grid.h"

/* A zeroed canvas is empty. Cells not yet written hold 0. Release it with mzp_free(codes). */
typedef struct {
  uint8_t *codes;
  bool wide; /* a code takes four bytes, not one */
  int64_t top, left;
  size_t rows, cols; /* what `codes` covers, which is somewhat more than `used` */
  mzp_box used;
} mzp_canvas;

/* Makes `used` hold the box as well; an error if it would then be past the limits of a grid. */
bool mzp_canvas_cover(mzp_canvas *canvas, mzp_box box, mzp_status *status);

bool mzp_canvas_widen(mzp_canvas *canvas, mzp_status *status);

static inline bool mzp_canvas_uses(const mzp_canvas *canvas, mzp_cell cell) {
  return canvas->codes && cell.row >= canvas->used.first.row && cell.row <= canvas->used.last.row &&
         cell.col >= canvas->used.first.col && cell.col <= canvas->used.last.col;
}

static inline size_t mzp_canvas_index(const mzp_canvas *canvas, mzp_cell cell) {
  return (size_t)(cell.row - canvas->top) * canvas->cols + (size_t)(cell.col - canvas->left);
}

static inline uint32_t mzp_canvas_get(const mzp_canvas *canvas, size_t index) {
  if (!canvas->wide) return canvas->codes[index];
  uint32_t code;
  memcpy(&code, canvas->codes + index * sizeof code, sizeof code);
  return code;
}

static inline void mzp_canvas_set(mzp_canvas *canvas, size_t index, uint32_t code) {
  if (canvas->wide)
    memcpy(canvas->codes + index * sizeof code, &code, sizeof code);
  else
    canvas->codes[index] = (uint8_t)code;
}

#endif
