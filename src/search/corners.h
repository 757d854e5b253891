/* The corners of a grid's walls, and which of them can be reached straight from a cell.
 *
 * On equal costs, with four moves or with eight that cut no corner, a shortest path can be pulled
 * taut until it bends only at *corners*: free cells with a wall diagonally beside them and none in
 * between. While the path heads into one quadrant, say down and right, it can only touch corners
 * whose wall is up-right or down-left of them. It changes quadrant only along a wall, between the
 * wall's two corners. A *sweep* finds the corners that can come next. */
#ifndef MZP_SEARCH_CORNERS_H
#define MZP_SEARCH_CORNERS_H

#include "grid/grid.h"

enum {
  MZP_CORNERS_MAX_SIDE = 32000,
  MZP_CORNERS_MAX_COUNT = 1 << 25,
  MZP_CORNERS_MAX_PATCHES = 128, /* walls and stops together */
  MZP_CORNERS_MAX_GUESTS = 5 * MZP_CORNERS_MAX_PATCHES
};

/* A quadrant is these two bits. */
enum { MZP_LEFTWARDS = 1, MZP_UPWARDS = 2, MZP_QUADRANTS = 4 };

typedef struct {
  int16_t row, col;
} mzp_point;

/* A corner found by a sweep. The way there is diagonal first, or vertical first with four moves. */
typedef struct {
  uint32_t target; /* the corner's number * MZP_QUADRANTS + the quadrant in which to go on */
  mzp_point point;
} mzp_sighting;

/* The cells that a sweep looked at, inclusive. */
typedef struct {
  mzp_point first, last;
} mzp_extent;

typedef struct {
  uint8_t *byte, was;
} mzp_patch_record;

/* Each plane is a string of bits with a wall all round the grid. */
typedef struct mzp_corners {
  const mzp_grid *grid;
  size_t row_bits, col_bits; /* from one row, or column, to the next */
  uint8_t *by_row, *by_col;  /* the blocks that hold the planes */
  uint8_t *free, *numbered;
  uint8_t *row_stops[2], *col_stops[2]; /* walls, and the corners of each pair of quadrants */
  uint32_t *numbers;                    /* of the first corner in each word of `numbered` */
  uint32_t count;

  /* For one query: cells that stop sweeps without being corners get numbers from `count` on. */
  MZP_ARRAY(mzp_patch_record) patched;
  uint32_t guest_count;
  mzp_point guests[MZP_CORNERS_MAX_GUESTS];
} mzp_corners;

/* At least the number of corners, found without keeping anything. */
size_t mzp_count_corners(const mzp_grid *grid);

/* Makes `*corners` if it is NULL, and ready for sweeps with four moves or with eight. */
bool mzp_corners_prepare(mzp_corners **corners, const mzp_grid *grid, bool eight,
                         mzp_status *status);

/* Until mzp_corners_unpatch, `walls` are walls and sweeps stop at `stops`. */
bool mzp_corners_patch(mzp_corners *corners, const mzp_cells *walls, const mzp_cells *stops,
                       mzp_status *status);
void mzp_corners_unpatch(mzp_corners *corners);

uint32_t mzp_corners_guest(mzp_corners *corners, mzp_point point);

/* NULL is allowed. */
size_t mzp_corners_bytes(const mzp_corners *corners);
void mzp_corners_release(mzp_corners *corners);

/* The most sightings that a sweep can write. */
static inline size_t mzp_sweep_room(const mzp_corners *corners) {
  return (size_t)corners->grid->rows + (size_t)corners->grid->cols + 8;
}

/* Writes the corners that can follow the free cell `from` in a quadrant; returns how many. */
size_t mzp_sweep(mzp_corners *corners, bool eight, mzp_point from, unsigned quadrant,
                 mzp_sighting *found, mzp_extent *extent);

static inline mzp_point mzp_point_of(mzp_cell cell) {
  return (mzp_point){(int16_t)cell.row, (int16_t)cell.col};
}

MZP_INLINE size_t mzp_row_position(const mzp_corners *corners, int row, int col) {
  return (size_t)(row + 1) * corners->row_bits + (size_t)(col + 1);
}

MZP_INLINE size_t mzp_col_position(const mzp_corners *corners, int row, int col) {
  return (size_t)(col + 1) * corners->col_bits + (size_t)(row + 1);
}

/* Which of the two kinds of stops a quadrant heeds. */
MZP_INLINE unsigned mzp_stop_kind(unsigned quadrant) {
  return (quadrant ^ quadrant >> 1) & 1;
}

/* Corners are numbered in reading order. Any other cell becomes a guest. */
MZP_INLINE uint32_t mzp_corner_number(mzp_corners *corners, mzp_point point) {
  size_t at = mzp_row_position(corners, point.row, point.col);
  uint64_t word = mzp_load64(corners->numbered + at / 64 * 8);
  if (!(word >> at % 64 & 1)) return mzp_corners_guest(corners, point);
  return corners->numbers[at / 64] + (uint32_t)mzp_count_ones(word & mzp_low_bits(at % 64));
}

#endif
