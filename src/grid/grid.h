/* A grid in memory. Whoever makes one fills it and calls mzp_grid_finish; it then never changes. */
#ifndef MZP_GRID_GRID_H
#define MZP_GRID_GRID_H

#include "base/bits.h"
#include "base/memory.h"

constexpr int MZP_MAX_CELLS = 1 << 28;
constexpr int MZP_MAX_COORDINATE = 1 << 30;
constexpr int MZP_MAX_KINDS = 256;
constexpr double MZP_MAX_COST = 1e7;

/* Counted from the grid's first cell. Users' coordinates are these plus `top` and `left`. */
typedef struct {
  int32_t row, col;
} mzp_cell;

typedef MZP_ARRAY(mzp_cell) mzp_cells;

/* Inclusive at both corners. */
typedef struct {
  mzp_cell first, last;
} mzp_box;

/* Where a grid lies, as opposed to what is in it. */
typedef struct {
  int32_t top, left;
  double resolution;
  bool in_world;    /* whether `origin` holds */
  double origin[3]; /* world x and y of the lower-left corner, and the yaw about it */
} mzp_frame;

typedef struct {
  int count;
  double costs[MZP_MAX_KINDS];        /* once finished: ascending, and each used by a free cell */
  uint8_t recent[MZP_MAX_KINDS * 16]; /* while filling: the kind last seen for a cost's hash */
} mzp_palette;

/* Arrays have an item a cell, in reading order with no padding: see mzp_grid_index. */
typedef struct {
  int32_t rows, cols; /* both 0 for the empty grid */
  mzp_frame frame;

  /* A finished grid holds its costs in the first of these ways that serves: every free cell at
   * `min_cost`; `kinds` into `palette`; `costs`. Walls have kind 0 and cost 0. */
  double min_cost, max_cost; /* of the free cells; 1 if there are none */
  uint8_t *kinds;            /* with MZP_BITS_SLACK bytes after the last */
  mzp_palette *palette;
  double *costs;
  bool whole_costs; /* with `kinds` or `costs`: none has a fraction */

  /* The character that the source showed in each cell, 0 for none: one of the two, or neither. */
  uint8_t *ascii_symbols;
  uint32_t *wide_symbols;
  /* Where a finished grid's ASCII symbols are read: in `ascii_symbols`, or if that is NULL in the
   * source itself, whose rows may be more than `cols` apart. */
  const uint8_t *ascii_rows;
  size_t ascii_stride;
  bool drawn_in_characters; /* the source was a picture in text, one character a cell */

  size_t free_count;
  uint8_t free_bits[]; /* a string of bits: 1 is free */
} mzp_grid;

/* An error unless a grid of this size and first cell is within the limits. */
bool mzp_grid_check_extent(int64_t rows, int64_t cols, int64_t top, int64_t left,
                           mzp_status *status);

/* All walls, at (0, 0), resolution 1. Setting a bit of `free_bits` makes a cell free at `min_cost`,
 * which starts as 1. Refuses a size past the limit before it allocates. */
mzp_grid *mzp_grid_new(int64_t rows, int64_t cols, mzp_status *status);

/* Likewise, with a `spare` as for mzp_alloc_reusing. */
mzp_grid *mzp_grid_new_reusing(void **spare, int64_t rows, int64_t cols, mzp_status *status);

/* Makes a cell free at a cost that the caller has checked. */
bool mzp_grid_set_cost(mzp_grid *grid, size_t index, double cost, mzp_status *status);

/* For filling a new grid in bulk: gives it `kinds`, all 0, into these costs, in any order. */
bool mzp_grid_use_kinds(mzp_grid *grid, const double *costs, int count, mzp_status *status);

/* Counts the free cells and brings the costs to their one canonical form. Returns the grid, or
 * releases it and returns NULL if the status is or becomes bad. */
mzp_grid *mzp_grid_finish(mzp_grid *grid, mzp_status *status);

/* An unfinished copy of the cells in `box`, with the default frame and no symbols. */
mzp_grid *mzp_grid_crop(const mzp_grid *grid, mzp_box box, mzp_status *status);

size_t mzp_grid_bytes(const mzp_grid *grid);
void mzp_grid_release(mzp_grid *grid);

/* Releases all but the grid's own block, which it returns to be reused or freed. */
void *mzp_grid_to_spare(mzp_grid *grid);

static inline size_t mzp_grid_size(const mzp_grid *grid) {
  return (size_t)grid->rows * (size_t)grid->cols;
}

static inline size_t mzp_grid_index(const mzp_grid *grid, mzp_cell cell) {
  return (size_t)cell.row * (size_t)grid->cols + (size_t)cell.col;
}

static inline mzp_cell mzp_grid_cell(const mzp_grid *grid, size_t index) {
  uint32_t at = (uint32_t)index, cols = (uint32_t)grid->cols;
  return (mzp_cell){(int32_t)(at / cols), (int32_t)(at % cols)};
}

static inline bool mzp_grid_has(const mzp_grid *grid, mzp_cell cell) {
  return (uint32_t)cell.row < (uint32_t)grid->rows && (uint32_t)cell.col < (uint32_t)grid->cols;
}

/* False outside the grid. */
static inline bool mzp_grid_is_free(const mzp_grid *grid, mzp_cell cell) {
  return mzp_grid_has(grid, cell) && mzp_bit(grid->free_bits, mzp_grid_index(grid, cell));
}

/* The free bits of `count` cells, at most MZP_RUN, from `cell` rightwards; 0 outside the grid. */
static inline uint64_t mzp_grid_run(const mzp_grid *grid, mzp_cell cell, int32_t count) {
  int32_t first = MZP_MAX(cell.col, 0), end = MZP_MIN(cell.col + count, grid->cols);
  if ((uint32_t)cell.row >= (uint32_t)grid->rows || first >= end) return 0;
  size_t index = mzp_grid_index(grid, (mzp_cell){cell.row, first});
  return mzp_get_run(grid->free_bits, index, (size_t)(end - first)) << (first - cell.col);
}

/* Of a free cell. */
static inline double mzp_grid_cost(const mzp_grid *grid, size_t index) {
  if (grid->kinds) return grid->palette->costs[grid->kinds[index]];
  return grid->costs ? grid->costs[index] : grid->min_cost;
}

static inline bool mzp_grid_has_symbols(const mzp_grid *grid) {
  return grid->ascii_rows || grid->wide_symbols;
}

/* The ASCII symbols from `cell` to the end of its row. */
static inline const uint8_t *mzp_grid_ascii_from(const mzp_grid *grid, mzp_cell cell) {
  return grid->ascii_rows + (size_t)cell.row * grid->ascii_stride + cell.col;
}

static inline uint32_t mzp_grid_symbol(const mzp_grid *grid, mzp_cell cell) {
  if (grid->ascii_rows) return *mzp_grid_ascii_from(grid, cell);
  return grid->wide_symbols ? grid->wide_symbols[mzp_grid_index(grid, cell)] : 0;
}

/* For a grid that has been read from the bytes at `from`, and is to outlive them. */
static inline void mzp_grid_follow_source(mzp_grid *grid, const char *from, const char *copy) {
  if (grid->ascii_rows && !grid->ascii_symbols)
    grid->ascii_rows = (const uint8_t *)copy + ((const char *)grid->ascii_rows - from);
}

/* The next in reading order, which after the last cell is below the grid. */
static inline mzp_cell mzp_grid_next(const mzp_grid *grid, mzp_cell cell) {
  return cell.col + 1 < grid->cols ? (mzp_cell){cell.row, cell.col + 1}
                                   : (mzp_cell){cell.row + 1, 0};
}

static inline bool mzp_same_cell(mzp_cell a, mzp_cell b) {
  return a.row == b.row && a.col == b.col;
}

static inline mzp_box mzp_box_with(mzp_box box, mzp_cell cell) {
  return (mzp_box){{MZP_MIN(box.first.row, cell.row), MZP_MIN(box.first.col, cell.col)},
                   {MZP_MAX(box.last.row, cell.row), MZP_MAX(box.last.col, cell.col)}};
}

static inline size_t mzp_box_size(mzp_box box) {
  return (size_t)(box.last.row - box.first.row + 1) * (size_t)(box.last.col - box.first.col + 1);
}

/* How many rows and columns `cell` lies outside `box`. */
static inline mzp_cell mzp_box_gap(mzp_box box, mzp_cell cell) {
  return (mzp_cell){MZP_MAX(box.first.row - cell.row, 0) + MZP_MAX(cell.row - box.last.row, 0),
                    MZP_MAX(box.first.col - cell.col, 0) + MZP_MAX(cell.col - box.last.col, 0)};
}

/* Of at least one cell. */
static inline mzp_box mzp_box_around(const mzp_cells *cells) {
  mzp_box box = {cells->items[0], cells->items[0]};
  for (size_t i = 1; i < cells->count; i++) box = mzp_box_with(box, cells->items[i]);
  return box;
}

#endif
