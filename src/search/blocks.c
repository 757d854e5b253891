#include "search/blocks.h"

static void empty_pool(mzp_blocks *blocks) {
  while (blocks->pool.count) mzp_free(blocks->pool.items[--blocks->pool.count].memory);
}

bool mzp_blocks_reset(mzp_blocks *blocks, const mzp_grid *grid, int shift, size_t bytes_each,
                      mzp_status *status) {
  while (blocks->used) blocks->directory.items[blocks->pool.items[--blocks->used].place] = nullptr;
  if (bytes_each != blocks->bytes_each) empty_pool(blocks);
  blocks->bytes_each = bytes_each;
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
  if (!mzp_keep_going(status, blocks->bytes_each / 64)) return nullptr;
  if (blocks->used == blocks->pool.count) {
    void *fresh =
        MZP_RESERVE(&blocks->pool, 1, status) ? mzp_alloc(1, blocks->bytes_each, status) : nullptr;
    if (!fresh) return nullptr;
    blocks->pool.items[blocks->pool.count++].memory = fresh;
  }
  mzp_pooled_block *block = &blocks->pool.items[blocks->used++];
  void **entry = mzp_block_entry(blocks, cell);
  block->place = (size_t)(entry - blocks->directory.items);
  return *entry = block->memory;
}

size_t mzp_blocks_bytes(const mzp_blocks *blocks) {
  return blocks->directory.capacity * sizeof(void *) +
         blocks->pool.capacity * sizeof(mzp_pooled_block) + blocks->pool.count * blocks->bytes_each;
}

void mzp_blocks_release(mzp_blocks *blocks) {
  empty_pool(blocks);
  mzp_free(blocks->pool.items);
  mzp_free(blocks->directory.items);
  *blocks = (mzp_blocks){};
}
