/* The corners of a grid's walls, as planes of bits that a sweep can scan a word at a time.
 *
 * A corner is a free cell with a wall diagonally beside it and none in between. On equal costs,
 * with four moves or with eight that cut no corner, a shortest path needs to bend nowhere else. */
#ifndef MZP_SEARCH_CORNERS_H
#define MZP_SEARCH_CORNERS_H

#include "grid/grid.h"

constexpr int MZP_CORNERS_MAX_SIDE = 32000;
constexpr int MZP_CORNERS_MAX_COUNT = 1 << 25;
constexpr int MZP_CORNERS_MAX_PATCHES = 128; /* walls and ends together */
constexpr int MZP_CORNERS_MAX_GUESTS = 5 * MZP_CORNERS_MAX_PATCHES;

typedef struct {
  int16_t row, col;
} mzp_short_cell;

/* A quadrant is these two bits. */
enum { MZP_LEFTWARDS = 1, MZP_UPWARDS = 2, MZP_QUADRANTS = 4 };

/* Two ways to share the corners between a pair of planes, both of which also hold the walls. */
typedef enum {
  /* Where a wall ends for a scan forwards, so right or down, and for one backwards. */
  MZP_WALL_ENDS,
  /* With the wall up-right or down-left of them, and with it up-left or down-right. */
  MZP_WALL_SIDES
} mzp_stop_kind;

/* A plane is a string of bits with a wall all round the grid. */
typedef struct {
  uint8_t *block; /* NULL until they are needed */
  uint8_t *planes[2];
} mzp_stops;

typedef struct {
  uint8_t *byte, was;
} mzp_patch_record;

typedef struct mzp_corners {
  const mzp_grid *grid;
  size_t row_bits, col_bits; /* from one row, or column, to the next */
  uint8_t *block, *free, *numbered;
  uint32_t *numbers; /* of the first corner in each word of `numbered` */
  uint32_t count;
  mzp_stops by_row[2], by_col[2]; /* for each mzp_stop_kind */

  /* For one query. Cells that stop sweeps without being corners get numbers from `count` on. */
  const mzp_cells *ends;
  MZP_ARRAY(mzp_patch_record) patched;
  uint32_t guest_count;
  mzp_short_cell guests[MZP_CORNERS_MAX_GUESTS];
} mzp_corners;

static inline bool mzp_corners_suit(int32_t rows, int32_t cols) {
  return MZP_MAX(rows, cols) <= MZP_CORNERS_MAX_SIDE;
}

/* Makes `*made` if it is NULL, and the stops for sweeps with four moves or with eight. */
bool mzp_corners_prepare(mzp_corners **made, const mzp_grid *grid, mzp_stop_kind kind, bool eight,
                         mzp_status *status);

/* Until mzp_corners_unpatch, `ends` are in every plane of that kind and `walls` are walls. Only
 * MZP_WALL_ENDS can take walls. */
bool mzp_corners_patch(mzp_corners *corners, mzp_stop_kind kind, const mzp_cells *ends,
                       const mzp_cells *walls, mzp_status *status);
void mzp_corners_unpatch(mzp_corners *corners);

bool mzp_corners_is_end(const mzp_corners *corners, mzp_short_cell cell);
uint32_t mzp_corners_guest(mzp_corners *corners, mzp_short_cell cell);

/* NULL is allowed. */
size_t mzp_corners_bytes(const mzp_corners *corners);
void mzp_corners_release(mzp_corners *corners);

static inline mzp_short_cell mzp_shorten(mzp_cell cell) {
  return (mzp_short_cell){(int16_t)cell.row, (int16_t)cell.col};
}

static inline mzp_cell mzp_lengthen(mzp_short_cell cell) {
  return (mzp_cell){cell.row, cell.col};
}

MZP_INLINE size_t mzp_row_position(const mzp_corners *corners, int row, int col) {
  return (size_t)(row + 1) * corners->row_bits + (size_t)(col + 1);
}

MZP_INLINE size_t mzp_col_position(const mzp_corners *corners, int row, int col) {
  return (size_t)(col + 1) * corners->col_bits + (size_t)(row + 1);
}

/* The plane of MZP_WALL_SIDES with the corners that a taut path in this quadrant can touch. */
MZP_INLINE unsigned mzp_sides_plane(unsigned quadrant) {
  return (quadrant ^ quadrant >> 1) & 1;
}

/* Corners are numbered in reading order. Any other cell becomes a guest. */
MZP_INLINE uint32_t mzp_corner_number(mzp_corners *corners, mzp_short_cell cell) {
  size_t at = mzp_row_position(corners, cell.row, cell.col);
  uint64_t word = mzp_load64(corners->numbered + at / 64 * 8);
  if (!(word >> at % 64 & 1)) return mzp_corners_guest(corners, cell);
  return corners->numbers[at / 64] + (uint32_t)mzp_count_ones(word & mzp_low_bits(at % 64));
}

#endif
