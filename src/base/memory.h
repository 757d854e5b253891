/* Allocation through SQLite, so that its heap limits hold, and growable arrays. */
#ifndef MZP_BASE_MEMORY_H
#define MZP_BASE_MEMORY_H

#include "base/status.h"

/* Room for `count` items of `size` bytes, aligned to 8. A count of 0 is no failure. */
void *mzp_alloc(size_t count, size_t size, mzp_status *status);
void *mzp_alloc_zeroed(size_t count, size_t size, mzp_status *status);

/* As mzp_alloc, but takes the block in `*spare` if that is as large and hardly larger, which saves
 * two turns at SQLite's mutex. Any other is freed. `spare` may be NULL, and so may the block. */
void *mzp_alloc_reusing(void **spare, size_t bytes, mzp_status *status);
void *mzp_alloc_zeroed_reusing(void **spare, size_t bytes, mzp_status *status);

static inline void mzp_free(void *block) {
  if (block) sqlite3_free(block);
}

/* What a block from mzp_alloc really occupies; 0 for NULL. */
static inline size_t mzp_block_bytes(const void *block) {
  return block ? (size_t)sqlite3_msize((void *)block) : 0;
}

/* Memory for one use, which for a small job needs no allocation. A room that is in use must not
 * move. */
typedef struct {
  void *block;
  alignas(double) char small[512];
} mzp_room;

/* As mzp_alloc and mzp_alloc_zeroed. The room needs no setting up. */
void *mzp_room_take(mzp_room *room, size_t count, size_t size, mzp_status *status);
void *mzp_room_take_zeroed(mzp_room *room, size_t count, size_t size, mzp_status *status);

/* For a room that has been taken, even in vain, or is zeroed. */
static inline void mzp_room_release(mzp_room *room) {
  mzp_free(room->block);
}

/* A zeroed array is empty. Release it with mzp_free(array.items). */
#define MZP_ARRAY(type)                                                                            \
  struct {                                                                                         \
    type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                  \
    size_t count, capacity;                                                                        \
  }

/* Makes room for `extra` more items; false if it cannot. */
#define MZP_RESERVE(array, extra, status)                                                          \
  ((array)->count + (extra) <= (array)->capacity ||                                                \
   mzp_grow(&(array)->items, &(array)->capacity, (array)->count + (extra), sizeof *(array)->items, \
            status))

#define MZP_APPEND(array, item, status)                                                            \
  (MZP_RESERVE(array, 1, status) && ((array)->items[(array)->count++] = (item), true))

#define MZP_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MZP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MZP_MAX(a, b) ((a) > (b) ? (a) : (b))

/* `items` is the address of the array's pointer, which a failure leaves as it was. */
bool mzp_grow(void *items, size_t *capacity, size_t needed, size_t size, mzp_status *status);

#endif
