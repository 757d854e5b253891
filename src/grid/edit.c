#include "grid/edit.h"
#include "base/bit_strings.h"
#include <math.h>

mzp_grid *mzp_grid_copy(const mzp_grid *grid, mzp_status *status) {
  mzp_grid *copy = mzp_grid_crop(grid, (mzp_box){{0, 0}, {grid->rows - 1, grid->cols - 1}}, status);
  if (copy) copy->frame = grid->frame;
  return copy;
}

mzp_grid *mzp_grid_with_cost(const mzp_grid *grid, const mzp_cells *cells, double cost,
                             mzp_status *status) {
  mzp_grid *copy = mzp_grid_copy(grid, status);
  if (!copy) return nullptr;
  for (size_t i = 0; i < cells->count && mzp_keep_going(status, 1); i++) {
    size_t index = mzp_grid_index(grid, cells->items[i]);
    if (cost < 0)
      mzp_put_bit(copy->free_bits, index, false);
    else
      mzp_grid_set_cost(copy, index, cost, status);
  }
  return mzp_grid_finish(copy, status);
}

/* A rectangle in users' coordinates; `bottom` and `right` are just past it. */
typedef struct {
  int64_t top, left, bottom, right;
} overlay_extent;

/* A grid, and where its first cell lies in the result. */
typedef struct {
  const mzp_grid *grid;
  mzp_cell first;
} overlay_layer;

static overlay_extent extent_at(const mzp_grid *grid, int64_t top, int64_t left) {
  return (overlay_extent){top, left, top + grid->rows, left + grid->cols};
}

static overlay_extent extent_of_both(overlay_extent a, overlay_extent b) {
  if (b.top == b.bottom) return a;
  if (a.top == a.bottom) return b;
  return (overlay_extent){MZP_MIN(a.top, b.top), MZP_MIN(a.left, b.left),
                          MZP_MAX(a.bottom, b.bottom), MZP_MAX(a.right, b.right)};
}

/* A resolution of 1 is what a grid has when none was set. The slack admits one kept as float32. */
static bool check_resolutions(double of_grid, double of_other, mzp_status *status) {
  if (of_other == 1 || fabs(of_other - of_grid) <= 1e-7 * of_grid) return true;
  return mzp_fail(status,
                  "other has resolution %.15g and grid has %.15g, so their cells do not line up; "
                  "make both with the same \"resolution\"",
                  of_other, of_grid);
}

/* Where `other` lies by the two world frames, which must agree to a hundredth of a cell. */
static bool align_in_world(const mzp_grid *grid, const mzp_grid *other, overlay_extent *extent,
                           mzp_status *status) {
  const double *a = grid->frame.origin, *b = other->frame.origin;
  double side = grid->frame.resolution, x = (b[0] - a[0]) / side, y = (b[1] - a[1]) / side;
  double col = grid->frame.left + x * cos(a[2]) + y * sin(a[2]);
  double row = grid->frame.top + (grid->rows - other->rows) + x * sin(a[2]) - y * cos(a[2]);
  if (!(a[2] == b[2] && fabs(row - round(row)) <= 0.01 && fabs(col - round(col)) <= 0.01 &&
        fabs(row) + fabs(col) <= 2.0 * MZP_MAX_COORDINATE))
    return mzp_fail(status,
                    "other's origin [%.15g,%.15g,%.15g] does not put its cells on those of grid, "
                    "whose origin is [%.15g,%.15g,%.15g]; give row and col",
                    b[0], b[1], b[2], a[0], a[1], a[2]);
  *extent = extent_at(other, llround(row), llround(col));
  return true;
}

/* The origin is the lower-left corner, so it moves when the rectangle grows left or down. */
static mzp_frame frame_grown(mzp_frame frame, overlay_extent from, overlay_extent to) {
  double x = (double)(to.left - from.left) * frame.resolution;
  double y = (double)(from.bottom - to.bottom) * frame.resolution;
  frame.top = (int32_t)to.top;
  frame.left = (int32_t)to.left;
  if (frame.in_world) {
    frame.origin[0] += x * cos(frame.origin[2]) - y * sin(frame.origin[2]);
    frame.origin[1] += x * sin(frame.origin[2]) + y * cos(frame.origin[2]);
  }
  return frame;
}

static overlay_layer layer_within(const mzp_grid *grid, overlay_extent own, overlay_extent whole) {
  if (!grid->rows) own = whole;
  return (overlay_layer){grid, {(int32_t)(own.top - whole.top), (int32_t)(own.left - whole.left)}};
}

static mzp_cell cell_in_layer(const overlay_layer *layer, mzp_cell cell) {
  return (mzp_cell){cell.row - layer->first.row, cell.col - layer->first.col};
}

static void apply_layer(const overlay_layer *layer, mzp_bit_operation operation, mzp_grid *result,
                        mzp_status *status) {
  const mzp_grid *grid = layer->grid;
  size_t size = mzp_grid_size(grid), piece = grid->cols == result->cols ? size : (size_t)grid->cols;
  for (size_t from = 0, to = mzp_grid_index(result, layer->first);
       from < size && mzp_keep_going(status, piece / 64 + 1);
       from += piece, to += (size_t)result->cols)
    mzp_apply_bits(result->free_bits, to, grid->free_bits, from, piece, operation);
}

static double cost_in_layers(const overlay_layer layers[2], mzp_cell cell) {
  double highest = 0;
  for (int i = 0; i < 2; i++) {
    const mzp_grid *grid = layers[i].grid;
    mzp_cell own = cell_in_layer(&layers[i], cell);
    double cost = mzp_grid_has(grid, own) ? mzp_grid_cost(grid, mzp_grid_index(grid, own)) : 0;
    highest = MZP_MAX(highest, cost);
  }
  return highest;
}

/* A cell is free if it is so in each layer that has it, and one does. */
static void merge_layers(const overlay_layer layers[2], mzp_grid *result, mzp_status *status) {
  const mzp_grid *a = layers[0].grid, *b = layers[1].grid;
  apply_layer(&layers[1], MZP_BITS_COPY, result, status);
  apply_layer(&layers[0], MZP_BITS_COPY, result, status);
  apply_layer(&layers[1], MZP_BITS_AND, result, status);
  result->min_cost = a->min_cost;
  if (MZP_MAX(a->max_cost, b->max_cost) == MZP_MIN(a->min_cost, b->min_cost)) return;
  for (int32_t row = 0; row < result->rows && mzp_ok(status); row++)
    for (int32_t col = 0; col < result->cols && mzp_keep_going(status, MZP_RUN); col += MZP_RUN)
      for (uint64_t run = mzp_grid_run(result, (mzp_cell){row, col}, MZP_RUN);
           run && mzp_ok(status); run &= run - 1) {
        mzp_cell cell = {row, col + __builtin_ctzll(run)};
        mzp_grid_set_cost(result, mzp_grid_index(result, cell), cost_in_layers(layers, cell),
                          status);
      }
}

mzp_grid *mzp_grid_overlay(const mzp_grid *grid, const mzp_grid *other, const mzp_cell *first,
                           mzp_status *status) {
  overlay_extent under = extent_at(grid, grid->frame.top, grid->frame.left);
  overlay_extent over = first ? extent_at(other, first->row, first->col)
                              : extent_at(other, other->frame.top, other->frame.left);
  bool by_world = !first && grid->frame.in_world && other->frame.in_world;
  if (!check_resolutions(grid->frame.resolution, other->frame.resolution, status) ||
      (by_world && !align_in_world(grid, other, &over, status)))
    return nullptr;
  overlay_extent whole = extent_of_both(under, over);
  int64_t rows = whole.bottom - whole.top, cols = whole.right - whole.left;
  if (!mzp_grid_check_extent(rows, cols, whole.top, whole.left, status)) return nullptr;
  mzp_grid *result = mzp_grid_new(rows, cols, status);
  if (!result) return nullptr;
  result->frame = frame_grown(grid->frame, under, whole);
  overlay_layer layers[] = {layer_within(grid, under, whole), layer_within(other, over, whole)};
  merge_layers(layers, result, status);
  return mzp_grid_finish(result, status);
}
