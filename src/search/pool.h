/* Blocks of one size that are kept from one search to the next, so that it seldom allocates. */
#ifndef MZP_SEARCH_POOL_H
#define MZP_SEARCH_POOL_H

#include "base/memory.h"

/* Zeroed, it is empty. */
typedef struct {
  MZP_ARRAY(void *) blocks;
  MZP_ARRAY(size_t) taken; /* for each of the first blocks, its entry in its user's directory */
  size_t bytes_each;
} mzp_pool;

/* With none in use. Blocks of another size are freed. */
void mzp_pool_set_size(mzp_pool *pool, size_t bytes_each);

/* The next block, which the caller fills; NULL on failure. */
void *mzp_pool_take(mzp_pool *pool, size_t entry, mzp_status *status);

/* Gives back the block taken last, and returns its `entry`. */
static inline size_t mzp_pool_give_back(mzp_pool *pool) {
  return pool->taken.items[--pool->taken.count];
}

size_t mzp_pool_bytes(const mzp_pool *pool);
void mzp_pool_release(mzp_pool *pool);

#endif
