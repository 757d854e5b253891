#include "read/canvas.h"

/* Along one axis, from `first` up to but not including `end`. */
typedef struct {
  int64_t first, end;
} canvas_span;

static canvas_span rows_of_box(mzp_box box) {
  return (canvas_span){box.first.row, (int64_t)box.last.row + 1};
}

static canvas_span cols_of_box(mzp_box box) {
  return (canvas_span){box.first.col, (int64_t)box.last.col + 1};
}

static size_t span_size(canvas_span span) {
  return (size_t)(span.end - span.first);
}

static bool span_holds(canvas_span outer, canvas_span inner) {
  return inner.first >= outer.first && inner.end <= outer.end;
}

/* A side that is outgrown moves on by an eighth of the whole, so that copying takes linear time in
 * all, and no side keeps more room than that. */
static canvas_span grown_span(canvas_span held, canvas_span needed, int64_t least_step) {
  int64_t step = MZP_MAX((needed.end - needed.first) / 8, least_step);
  int64_t first = needed.first - step, end = needed.end + step;
  return (canvas_span){needed.first < held.first ? first : MZP_MAX(held.first, first),
                       needed.end > held.end ? end : MZP_MIN(held.end, end)};
}

/* Moves what is used into `fresh`, which then takes the canvas's place. */
static bool move_canvas(mzp_canvas *canvas, mzp_canvas fresh, mzp_status *status) {
  size_t width = fresh.wide ? sizeof(uint32_t) : 1, cols = span_size(cols_of_box(canvas->used));
  fresh.codes = mzp_alloc_zeroed(fresh.rows * fresh.cols, width, status);
  if (!fresh.codes) return false;
  for (mzp_cell cell = canvas->used.first;
       canvas->codes && cell.row <= canvas->used.last.row && mzp_keep_going(status, cols / 8 + 1);
       cell.row++) {
    size_t from = mzp_canvas_index(canvas, cell), to = mzp_canvas_index(&fresh, cell);
    if (fresh.wide == canvas->wide)
      memcpy(fresh.codes + to * width, canvas->codes + from * width, cols * width);
    else
      for (size_t i = 0; i < cols; i++) mzp_canvas_set(&fresh, to + i, canvas->codes[from + i]);
  }
  mzp_free(canvas->codes);
  *canvas = fresh;
  return mzp_ok(status);
}

bool mzp_canvas_cover(mzp_canvas *canvas, mzp_box box, mzp_status *status) {
  enum { SMALL_CELLS = 1 << 12, SMALL_STEP = 16 };
  if (canvas->codes) box = mzp_box_with(mzp_box_with(canvas->used, box.first), box.last);
  canvas_span rows = rows_of_box(box), cols = cols_of_box(box);
  if (!mzp_grid_check_extent(rows.end - rows.first, cols.end - cols.first, rows.first, cols.first,
                             status))
    return false;
  if (canvas->codes) {
    canvas_span held_rows = {canvas->top, canvas->top + (int64_t)canvas->rows};
    canvas_span held_cols = {canvas->left, canvas->left + (int64_t)canvas->cols};
    if (span_holds(held_rows, rows) && span_holds(held_cols, cols)) {
      canvas->used = box;
      return true;
    }
    int64_t least_step = span_size(rows) * span_size(cols) < SMALL_CELLS ? SMALL_STEP : 0;
    rows = grown_span(held_rows, rows, least_step);
    cols = grown_span(held_cols, cols, least_step);
  }
  return move_canvas(canvas,
                     (mzp_canvas){nullptr, canvas->wide, rows.first, cols.first, span_size(rows),
                                  span_size(cols), box},
                     status);
}

bool mzp_canvas_widen(mzp_canvas *canvas, mzp_status *status) {
  mzp_canvas fresh = *canvas;
  fresh.wide = true;
  return move_canvas(canvas, fresh, status);
}
