#include "search/pool.h"

void mzp_pool_set_size(mzp_pool *pool, size_t bytes_each) {
  if (bytes_each != pool->bytes_each) mzp_pool_release(pool);
  pool->bytes_each = bytes_each;
}

void *mzp_pool_take(mzp_pool *pool, size_t entry, mzp_status *status) {
  if (!mzp_keep_going(status, pool->bytes_each / 64)) return nullptr;
  if (pool->taken.count == pool->blocks.count) {
    void *fresh =
        MZP_RESERVE(&pool->blocks, 1, status) ? mzp_alloc(1, pool->bytes_each, status) : nullptr;
    if (!fresh) return nullptr;
    pool->blocks.items[pool->blocks.count++] = fresh;
  }
  return MZP_APPEND(&pool->taken, entry, status) ? pool->blocks.items[pool->taken.count - 1]
                                                 : nullptr;
}

size_t mzp_pool_bytes(const mzp_pool *pool) {
  return pool->blocks.capacity * sizeof(void *) + pool->taken.capacity * sizeof(size_t) +
         pool->blocks.count * pool->bytes_each;
}

void mzp_pool_release(mzp_pool *pool) {
  for (size_t i = 0; i < pool->blocks.count; i++) mzp_free(pool->blocks.items[i]);
  mzp_free(pool->blocks.items);
  mzp_free(pool->taken.items);
  *pool = (mzp_pool){};
}
