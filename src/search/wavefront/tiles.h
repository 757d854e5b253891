/* A grid as tiles of 16 x 16 bits, with the state of a wave across them. A tile has that size on
 * every instruction set, so all of them choose the same path. */
#ifndef MZP_SEARCH_TILES_H
#define MZP_SEARCH_TILES_H

#include "grid/grid.h"

enum { MZP_TILE_SIDE = 16, MZP_TILE_CELLS = MZP_TILE_SIDE * MZP_TILE_SIDE };

/* Four rows a lane, 16 bits a row. */
typedef uint64_t mzp_tile_bits __attribute__((vector_size(32)));
typedef uint64_t mzp_loose_bits __attribute__((vector_size(32), aligned(8)));

typedef struct {
  mzp_tile_bits open; /* free and not yet reached */
  mzp_tile_bits free;
  mzp_tile_bits waiting[2]; /* for the even levels and the odd */
} mzp_tile;

/* Not bytes, since a store to a byte makes the compiler read everything again. */
typedef struct {
  uint16_t listed[2], touched, unused;
} mzp_tile_flags;

/* A ring of solid tiles surrounds the grid's. Between waves only `open` and `free` have bits. */
typedef struct mzp_tiles {
  size_t across, count;
  size_t list_mask; /* the work lists are circular, with a power of two places */
  mzp_tile *tiles;

  mzp_cell *firsts; /* each tile's first cell */
  uint32_t *lists[2], *touched;
  mzp_tile_flags *flags;
  /* NULL until a wave needs them. They hold only for the cells that it has reached. */
  mzp_loose_bits *odd; /* whether in an odd level, which is enough to trace a path */
  uint16_t *levels;    /* MZP_TILE_CELLS for each tile */
} mzp_tiles;

/* Whether the grid is broad enough for its tiles to take under a byte a cell, or is tiny. */
bool mzp_tiles_suit(const mzp_grid *grid);

mzp_tiles *mzp_tiles_new(const mzp_grid *grid, mzp_status *status);

/* Turns free cells into walls, and on a second call back. */
void mzp_tiles_flip(mzp_tiles *tiles, const mzp_cells *cells);

/* NULL is allowed. */
size_t mzp_tiles_bytes(const mzp_tiles *tiles);
void mzp_tiles_release(mzp_tiles *tiles);

/* These also take a cell just outside the grid. */
MZP_INLINE size_t mzp_tile_of(const mzp_tiles *tiles, mzp_cell cell) {
  return (size_t)(cell.row + MZP_TILE_SIDE) / MZP_TILE_SIDE * tiles->across +
         (size_t)(cell.col + MZP_TILE_SIDE) / MZP_TILE_SIDE;
}

MZP_INLINE size_t mzp_tile_lane(mzp_cell cell) {
  return (size_t)cell.row % MZP_TILE_SIDE / 4;
}

MZP_INLINE uint64_t mzp_tile_bit(mzp_cell cell) {
  return (uint64_t)1 << ((unsigned)cell.row % 4 * MZP_TILE_SIDE +
                         (unsigned)cell.col % MZP_TILE_SIDE);
}

MZP_INLINE bool mzp_tiles_reached(const mzp_tiles *tiles, mzp_cell cell) {
  size_t at = mzp_tile_of(tiles, cell), lane = mzp_tile_lane(cell);
  return tiles->tiles[at].free[lane] & ~tiles->tiles[at].open[lane] & mzp_tile_bit(cell);
}

#endif
