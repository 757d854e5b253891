#include "base/memory.h"
#include <stdckdint.h>
#include <stdint.h>
#include <string.h>

static void *resize_block(void *block, size_t count, size_t size, mzp_status *status) {
  size_t bytes = 0;
  void *resized = nullptr;
  if (!ckd_mul(&bytes, count, size)) resized = sqlite3_realloc64(block, MZP_MAX(bytes, 1));
  if (!resized) mzp_fail_code(status, SQLITE_NOMEM);
  return resized;
}

void *mzp_alloc(size_t count, size_t size, mzp_status *status) {
  return resize_block(nullptr, count, size, status);
}

void *mzp_alloc_reusing(void **spare, size_t bytes, mzp_status *status) {
  enum { MOST_WASTED = 32 };
  void *block = spare ? *spare : nullptr;
  if (block) {
    *spare = nullptr;
    size_t room = mzp_block_bytes(block);
    if (room >= bytes && room - bytes <= MOST_WASTED) return block;
    mzp_free(block);
  }
  return mzp_alloc(bytes, 1, status);
}

/* Fresh pages are slow to touch, so large blocks are filled in slices, between which an interrupt
 * is heeded. `from` is NULL for zeros. Returns the block, or frees it and returns NULL. */
static void *fill_block(char *block, const char *from, size_t bytes, mzp_status *status) {
  enum { SLICE = 1 << 22 };
  for (size_t done = 0; block && done < bytes; done += SLICE) {
    if (done && !mzp_poll_interrupt(status)) {
      mzp_free(block);
      return nullptr;
    }
    if (from)
      memcpy(block + done, from + done, MZP_MIN(bytes - done, SLICE));
    else
      memset(block + done, 0, MZP_MIN(bytes - done, SLICE));
  }
  return block;
}

void *mzp_alloc_zeroed(size_t count, size_t size, mzp_status *status) {
  return fill_block(mzp_alloc(count, size, status), nullptr, count * size, status);
}

void *mzp_alloc_zeroed_reusing(void **spare, size_t bytes, mzp_status *status) {
  return fill_block(mzp_alloc_reusing(spare, bytes, status), nullptr, bytes, status);
}

static bool fits_room(mzp_room *room, size_t count, size_t size) {
  size_t bytes = 0;
  room->block = nullptr;
  return !ckd_mul(&bytes, count, size) && bytes <= sizeof room->small;
}

void *mzp_room_take(mzp_room *room, size_t count, size_t size, mzp_status *status) {
  if (fits_room(room, count, size)) return room->small;
  return room->block = mzp_alloc(count, size, status);
}

void *mzp_room_take_zeroed(mzp_room *room, size_t count, size_t size, mzp_status *status) {
  if (fits_room(room, count, size)) return memset(room->small, 0, count * size);
  return room->block = mzp_alloc_zeroed(count, size, status);
}

bool mzp_grow(void *items, size_t *capacity, size_t needed, size_t size, mzp_status *status) {
  enum { LONG_COPY = 1 << 24 }; /* bytes that realloc might copy with no look for an interrupt */
  size_t wanted = MZP_MAX(needed, *capacity + *capacity / 2 + 8);
  void *block = nullptr;
  memcpy(&block, items, sizeof block);
  if (*capacity * size < LONG_COPY) {
    block = resize_block(block, wanted, size, status);
  } else {
    void *old = block;
    block = fill_block(mzp_alloc(wanted, size, status), old, *capacity * size, status);
    if (block) mzp_free(old);
  }
  if (!block) return false;
  memcpy(items, &block, sizeof block);
  *capacity = wanted;
  return true;
}
