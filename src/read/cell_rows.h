/* A grid gathered from rows of (row, col, value), in any order. */
#ifndef MZP_READ_CELL_ROWS_H
#define MZP_READ_CELL_ROWS_H

#include "read/canvas.h"
#include "read/legend.h"

typedef struct {
  uint64_t key; /* a number's bits, or a NaN that stands for anything else */
  double meaning;
} mzp_distinct_value;

/* A value that is no number, as a message shows it. */
typedef struct {
  uint64_t key;
  char text[72];
} mzp_shown_value;

/* The canvas holds a code for each cell's value: 0 for no row, else a place in `values` from 1. */
typedef struct {
  mzp_read_options options; /* whose texts are not looked at after mzp_cell_rows_init */
  mzp_legend legend;
  mzp_box allowed;
  mzp_canvas canvas;
  MZP_ARRAY(mzp_distinct_value) values;
  MZP_ARRAY(mzp_shown_value) shown; /* the first few only, since every row may have its own */
  uint32_t *slots;                  /* a hash table of codes, or NULL while they are few */
  size_t slot_count;
  uint8_t small_codes[256]; /* of the whole numbers from 0, where those fit; else 0 */
} mzp_cell_rows;

/* Takes zeroed rows, which are to be released even after a failure. */
bool mzp_cell_rows_init(mzp_cell_rows *rows, const mzp_read_options *options, mzp_status *status);

bool mzp_cell_rows_add(mzp_cell_rows *rows, mzp_cell cell, const mzp_value *value,
                       mzp_status *status);

/* The same for the usual row: a small number that has been met, in a new cell of the canvas. Does
 * nothing, and returns false, for any other. */
static inline bool mzp_cell_rows_add_usual(mzp_cell_rows *rows, int64_t row, int64_t col,
                                           int64_t number) {
  mzp_cell cell = {(int32_t)row, (int32_t)col};
  if ((uint64_t)number >= sizeof rows->small_codes || !rows->small_codes[number] ||
      cell.row != row || cell.col != col || !mzp_canvas_uses(&rows->canvas, cell))
    return false;
  size_t index = mzp_canvas_index(&rows->canvas, cell);
  if (mzp_canvas_get(&rows->canvas, index)) return false;
  mzp_canvas_set(&rows->canvas, index, rows->small_codes[number]);
  return true;
}

/* After at least one row. */
mzp_grid *mzp_cell_rows_finish(mzp_cell_rows *rows, mzp_isa isa, mzp_status *status);

void mzp_cell_rows_release(mzp_cell_rows *rows);

#endif
