/* A block of memory for each patch of a grid that a search has touched. A block is for 2^shift
 * cells: a square, unless the grid is thinner. */
#ifndef MZP_SEARCH_BLOCKS_H
#define MZP_SEARCH_BLOCKS_H

#include "search/pool.h"
#include "search/rules.h"

/* Zeroed, it is ready for mzp_blocks_reset. */
typedef struct {
  MZP_ARRAY(void *) directory; /* NULL where untouched */
  mzp_pool pool;
  size_t cells_each, across;
  int row_shift, col_shift;
} mzp_blocks;

/* Forgets every block, in time by those touched. */
bool mzp_blocks_reset(mzp_blocks *blocks, const mzp_grid *grid, int shift, size_t bytes_each,
                      mzp_status *status);

/* The block for an untouched cell, which the caller fills; NULL on failure. */
void *mzp_blocks_add(mzp_blocks *blocks, mzp_cell cell, mzp_status *status);

size_t mzp_blocks_bytes(const mzp_blocks *blocks);
void mzp_blocks_release(mzp_blocks *blocks);

MZP_INLINE void **mzp_block_entry(const mzp_blocks *blocks, mzp_cell cell) {
  return &blocks->directory.items[(size_t)(cell.row >> blocks->row_shift) * blocks->across +
                                  (size_t)(cell.col >> blocks->col_shift)];
}

/* A cell's position among those of its block, which are in reading order. */
MZP_INLINE size_t mzp_block_position(const mzp_blocks *blocks, mzp_cell cell) {
  return ((size_t)cell.row << blocks->col_shift |
          ((size_t)cell.col & mzp_low_bits((size_t)blocks->col_shift))) &
         (blocks->cells_each - 1);
}

/* Whether the eight cells round a position are in its block. */
MZP_INLINE bool mzp_block_surrounds(const mzp_blocks *blocks, size_t at) {
  size_t cols = (size_t)1 << blocks->col_shift;
  return ((at + 1) & (cols - 1)) >= 2 && at >= cols && at + cols < blocks->cells_each;
}

/* One step from a position that its block surrounds. */
MZP_INLINE size_t mzp_block_beside(const mzp_blocks *blocks, size_t at, int heading) {
  mzp_cell step = mzp_step((mzp_cell){0, 0}, heading);
  return at + ((size_t)step.row << blocks->col_shift) + (size_t)step.col;
}

#endif
