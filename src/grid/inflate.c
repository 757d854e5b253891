/* Growing walls by a disc, exactly, in time linear in the cells whatever the radius.
 *
 * Of the walls in one row, only the nearest to a column matters to that column, and a table by that
 * gap says over how many rows the disc covers it. One sweep down the rows and one up carry, for
 * each column, the last row that is covered so far.
 *
 * A small disc is quicker by shifting rows of bits, which takes a pass for each gap. */
#include "base/bit_strings.h"
#include "grid/edit.h"
#include "grid/runs.h"

constexpr int INFLATE_CHUNK = 32;
constexpr int INFLATE_WIDEST = 1 << 14;
constexpr int INFLATE_SMALL_RADIUS = 40;

typedef struct {
  const mzp_grid *source;
  mzp_grid *target;
  int32_t *spans; /* by the gap in columns from a wall: how many rows away the disc still covers */
  int32_t widest_gap;
  int32_t *covered_until; /* by column: a step of the sweep, from 1 */
} inflate_sweep;

static void tabulate_disc(inflate_sweep *sweep, double radius) {
  double within_grid = MZP_MIN(radius, 2.0 * MZP_MAX_CELLS);
  int64_t square = (int64_t)(within_grid * within_grid);
  int64_t span = MZP_MIN((int64_t)within_grid + 1, sweep->source->rows);
  for (int64_t gap = 0; gap <= sweep->source->cols && gap * gap <= square; gap++) {
    while (span * span + gap * gap > square) span--;
    sweep->spans[gap] = (int32_t)span;
    sweep->widest_gap = (int32_t)gap;
  }
}

static void cover_from_row(const inflate_sweep *sweep, int32_t row, int32_t step) {
  const mzp_grid *grid = sweep->source;
  const int32_t *spans = sweep->spans;
  int32_t *until = sweep->covered_until, cols = grid->cols, over_wall = step + spans[0];
  for (int32_t end = 0; end < cols;) {
    int32_t first = mzp_end_of_like_cells(grid, (mzp_cell){row, end}, false);
    for (; end < first; end++) until[end] = over_wall;
    end = mzp_end_of_like_cells(grid, (mzp_cell){row, first}, true);
    int32_t widest = MZP_MIN(end - first, sweep->widest_gap);
    for (int32_t gap = 1; first > 0 && gap <= widest; gap++)
      until[first - 1 + gap] = MZP_MAX(until[first - 1 + gap], step + spans[gap]);
    for (int32_t gap = 1; end < cols && gap <= widest; gap++)
      until[end - gap] = MZP_MAX(until[end - gap], step + spans[gap]);
  }
}

static void wall_up_run(mzp_grid *grid, size_t index, uint64_t run) {
  uint8_t *word = grid->free_bits + index / 8;
  mzp_store64(word, mzp_load64(word) & ~(run << index % 8));
}

/* Columns past the last are never covered, so whole chunks are safe. */
static void wall_up_covered(const inflate_sweep *sweep, int32_t row, int32_t step) {
  size_t cols = (size_t)sweep->source->cols;
  for (size_t col = 0; col < cols; col += INFLATE_CHUNK) {
    uint8_t covered[INFLATE_CHUNK];
    for (size_t k = 0; k < INFLATE_CHUNK; k++) covered[k] = sweep->covered_until[col + k] >= step;
    uint64_t run = 0;
    for (size_t k = 0; k < INFLATE_CHUNK; k += 8)
      run |= mzp_bytes_to_bits(mzp_load64(covered + k)) << k;
    wall_up_run(sweep->target, (size_t)row * cols + col, run);
  }
}

static void grow_by_sweeps(const inflate_sweep *sweep, mzp_status *status) {
  int32_t rows = sweep->source->rows;
  size_t width = (size_t)sweep->source->cols + INFLATE_CHUNK;
  for (int upwards = 0; upwards < 2; upwards++) {
    memset(sweep->covered_until, 0, width * sizeof *sweep->covered_until);
    for (int32_t step = 1; step <= rows && mzp_keep_going(status, width); step++) {
      int32_t row = upwards ? rows - step : step - 1;
      cover_from_row(sweep, row, step);
      wall_up_covered(sweep, row, step);
    }
  }
}

/* Rows of free bits, each `size` bytes with 16 or more to spare. What is outside the grid is free.
 */
typedef struct {
  size_t size, ring_mask;
  uint8_t *ring;      /* the rows that a disc reaches */
  uint8_t *tall;      /* the cells with no wall within some rows of the one in hand */
  uint8_t *narrow[2]; /* by turns: those that the walls widened so far have left */
} inflate_rows;

static uint8_t *row_in_ring(const inflate_rows *rows, size_t row) {
  return rows->ring + (row & rows->ring_mask) * rows->size;
}

/* From the disc's sides to its middle, so that each column of it is widened as often as its gap. */
static const uint8_t *shift_discs_onto_row(const inflate_sweep *sweep, const inflate_rows *rows,
                                           size_t row) {
  const uint8_t *tall = row_in_ring(rows, row), *narrow = nullptr;
  size_t span = 1, size = rows->size - 16;
  for (int32_t gap = sweep->widest_gap; gap >= 0; gap--) {
    for (; span <= (size_t)sweep->spans[gap]; span++, tall = rows->tall) {
      const uint8_t *above = row_in_ring(rows, row - span), *below = row_in_ring(rows, row + span);
      for (size_t at = 0; at < size; at += 16)
        mzp_store128(rows->tall + at,
                     mzp_load128(tall + at) & mzp_load128(above + at) & mzp_load128(below + at));
    }
    uint8_t *narrower = rows->narrow[gap % 2];
    mzp_two_words before = ~(mzp_two_words){};
    for (size_t at = 0; at < size; at += 16) {
      mzp_two_words left = mzp_load128(tall + at);
      if (narrow) {
        mzp_two_words here = mzp_load128(narrow + at), after = mzp_load128(narrow + at + 16);
        left &= here & (here << 1 | (mzp_two_words){before[1], here[0]} >> 63) &
                (here >> 1 | (mzp_two_words){here[1], after[0]} << 63);
        before = here;
      }
      mzp_store128(narrower + at, left);
    }
    narrow = narrower;
  }
  return narrow;
}

static void grow_by_shifts(const inflate_sweep *sweep, mzp_status *status) {
  size_t height = (size_t)sweep->source->rows, cols = (size_t)sweep->source->cols;
  size_t reach = (size_t)sweep->spans[0], size = (cols + 127) / 128 * 16 + 16, ring_size = 1;
  while (ring_size <= 2 * reach) ring_size *= 2;
  uint8_t *memory = mzp_alloc(3 + ring_size, size, status);
  if (!memory) return;
  memset(memory, 0xFF, (3 + ring_size) * size);
  const inflate_rows rows = {
      size, ring_size - 1, memory + 3 * size, memory, {memory + size, memory + 2 * size}};
  for (size_t row = 0; row < height + reach && mzp_keep_going(status, cols + reach); row++) {
    if (row < height)
      mzp_apply_bits(row_in_ring(&rows, row), 0, sweep->source->free_bits, row * cols, cols,
                     MZP_BITS_COPY);
    else
      memset(row_in_ring(&rows, row), 0xFF, size);
    if (row >= reach)
      mzp_apply_bits(sweep->target->free_bits, (row - reach) * cols,
                     shift_discs_onto_row(sweep, &rows, row - reach), 0, cols, MZP_BITS_COPY);
  }
  mzp_free(memory);
}

/* `target` has the walls of `source` and gains the rest. */
static void grow_walls(const mzp_grid *source, mzp_grid *target, double radius,
                       mzp_status *status) {
  size_t width = (size_t)source->cols + INFLATE_CHUNK;
  int32_t *memory = mzp_alloc(2 * width, sizeof *memory, status);
  if (!memory) return;
  inflate_sweep sweep = {source, target, memory, 0, memory + width};
  tabulate_disc(&sweep, radius);
  if (radius <= INFLATE_SMALL_RADIUS)
    grow_by_shifts(&sweep, status);
  else
    grow_by_sweeps(&sweep, status);
  mzp_free(memory);
}

static void transpose_walls(const mzp_grid *from, mzp_grid *to, mzp_status *status) {
  size_t rows = (size_t)from->rows, cols = (size_t)from->cols;
  for (size_t row = 0; row < rows && mzp_ok(status); row++)
    for (size_t col = 0; col < cols && mzp_keep_going(status, 1); col++)
      mzp_put_bit(to->free_bits, col * rows + row, mzp_bit(from->free_bits, row * cols + col));
}

/* A sweep's memory goes by the width, so a very wide grid is stood on its end. */
static void grow_walls_upright(mzp_grid *grid, double radius, mzp_status *status) {
  mzp_grid *upright = mzp_grid_new(grid->cols, grid->rows, status), *grown = nullptr;
  if (upright) transpose_walls(grid, upright, status);
  if (upright) grown = mzp_grid_copy(upright, status);
  if (grown) grow_walls(upright, grown, radius, status);
  if (grown) transpose_walls(grown, grid, status);
  mzp_grid_release(upright);
  mzp_grid_release(grown);
}

mzp_grid *mzp_grid_inflate(const mzp_grid *grid, double radius, mzp_status *status) {
  mzp_grid *copy = mzp_grid_copy(grid, status);
  if (!copy) return nullptr;
  if (grid->cols > INFLATE_WIDEST)
    grow_walls_upright(copy, radius, status);
  else
    grow_walls(grid, copy, radius, status);
  return mzp_grid_finish(copy, status);
}
