/* A queue for a search whose keys never fall: a row of buckets, each last in, first out, with a
 * bitmap to find the first that is not empty. Items beyond the row wait in one list. */
#ifndef MZP_SEARCH_BUCKETS_H
#define MZP_SEARCH_BUCKETS_H

#include "base/bits.h"
#include "base/memory.h"

enum { MZP_BUCKETS = 64 * 64 };

typedef struct {
  uint32_t item, next; /* `next` is a position in `entries`, where 0 ends a list */
} mzp_bucket_entry;

typedef struct {
  uint64_t bucket;
  uint32_t item;
} mzp_far_entry;

/* Zeroed, it is ready for mzp_buckets_reset. */
typedef struct {
  MZP_ARRAY(mzp_bucket_entry) entries; /* from position 1 */
  MZP_ARRAY(mzp_far_entry) far;
  uint64_t first; /* the bucket that heads[0] stands for */
  uint64_t summary, filled[MZP_BUCKETS / 64];
  uint32_t heads[MZP_BUCKETS];
} mzp_buckets;

/* Empties the queue, whose least bucket will be `first`. */
void mzp_buckets_reset(mzp_buckets *queue, uint64_t first);

/* Moves the row on to the items that wait beyond it. False if there are none, or on failure. */
bool mzp_buckets_advance(mzp_buckets *queue, mzp_status *status);

size_t mzp_buckets_bytes(const mzp_buckets *queue);
void mzp_buckets_release(mzp_buckets *queue);

/* Makes room for so many pushes. */
MZP_INLINE bool mzp_buckets_reserve(mzp_buckets *queue, size_t count, mzp_status *status) {
  return MZP_RESERVE(&queue->entries, count, status) && MZP_RESERVE(&queue->far, count, status);
}

MZP_INLINE void mzp_buckets_push(mzp_buckets *queue, uint64_t bucket, uint32_t item) {
  uint64_t at = bucket - queue->first;
  if (at >= MZP_BUCKETS) {
    queue->far.items[queue->far.count++] = (mzp_far_entry){bucket, item};
    return;
  }
  queue->entries.items[queue->entries.count] = (mzp_bucket_entry){item, queue->heads[at]};
  queue->heads[at] = (uint32_t)queue->entries.count++;
  queue->filled[at / 64] |= (uint64_t)1 << at % 64;
  queue->summary |= (uint64_t)1 << at / 64;
}

/* False if the queue is empty, or on failure. */
MZP_INLINE bool mzp_buckets_pop(mzp_buckets *queue, uint64_t *bucket, uint32_t *item,
                                mzp_status *status) {
  if (!queue->summary && !mzp_buckets_advance(queue, status)) return false;
  size_t word = (size_t)__builtin_ctzll(queue->summary);
  uint64_t filled = queue->filled[word];
  size_t at = 64 * word + (size_t)__builtin_ctzll(filled);
  mzp_bucket_entry entry = queue->entries.items[queue->heads[at]];
  queue->heads[at] = entry.next;
  queue->filled[word] = filled &= filled - (entry.next == 0);
  queue->summary &= queue->summary - (filled == 0);
  *bucket = queue->first + at;
  *item = entry.item;
  return true;
}

#endif
