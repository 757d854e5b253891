#include "search/blocks.h"

bool mzp_blocks_reset(mzp_blocks *blocks, const mzp_grid *grid, int shift, size_t bytes_each,
                      mzp_status *status) {
  while (blocks->pool.taken.count)
    blocks->directory.items[mzp_pool_give_back(&blocks->pool)] = nullptr;
  mzp_pool_set_size(&blocks->pool, bytes_each);
  blocks->cells_each = (size_t)1 << shift;

  int thin = shift / 2;
  while (thin && 1 << (thin - 1) >= MZP_MIN(grid->rows, grid->cols)) thin--;
  blocks->row_shift = grid->rows < grid->cols ? thin : shift - thin;
  blocks->col_shift = shift - blocks->row_shift;
  blocks->across = (size_t)(grid->cols >> blocks->col_shift) + 1;
  size_t count = blocks->across * ((size_t)(grid->rows >> blocks->row_shift) + 1);
  if (count <= blocks->directory.count) return true;
  if (!MZP_RESERVE(&blocks->directory, count - blocks->directory.count, status)) return false;
  while (blocks->directory.count < count)
    blocks->directory.items[blocks->directory.count++] = nullptr;
  return true;
}

void *mzp_blocks_add(mzp_blocks *blocks, mzp_cell cell, mzp_status *status) {
  void **entry = mzp_block_entry(blocks, cell);
  return *entry = mzp_pool_take(&blocks->pool, (size_t)(entry - blocks->directory.items), status);
}

size_t mzp_blocks_bytes(const mzp_blocks *blocks) {
  return blocks->directory.capacity * sizeof(void *) + mzp_pool_bytes(&blocks->pool);
}

void mzp_blocks_release(mzp_blocks *blocks) {
  mzp_pool_release(&blocks->pool);
  mzp_free(blocks->directory.items);
  *blocks = (mzp_blocks){};
}
