#include "search/jump/buckets.h"

void mzp_buckets_reset(mzp_buckets *queue, uint64_t first) {
  for (; queue->summary; queue->summary &= queue->summary - 1) {
    size_t word = (size_t)__builtin_ctzll(queue->summary);
    memset(queue->heads + 64 * word, 0, 64 * sizeof *queue->heads);
    queue->filled[word] = 0;
  }
  queue->entries.count = 1;
  queue->far.count = 0;
  queue->first = first;
}

bool mzp_buckets_advance(mzp_buckets *queue, mzp_status *status) {
  size_t count = queue->far.count;
  uint64_t first = UINT64_MAX;
  for (size_t i = 0; i < count; i++) first = MZP_MIN(first, queue->far.items[i].bucket);
  mzp_buckets_reset(queue, first);
  if (!count || !MZP_RESERVE(&queue->entries, count, status)) return false;
  for (size_t i = 0; i < count; i++)
    mzp_buckets_push(queue, queue->far.items[i].bucket, queue->far.items[i].item);
  return true;
}

size_t mzp_buckets_bytes(const mzp_buckets *queue) {
  return queue->entries.capacity * sizeof(mzp_bucket_entry) +
         queue->far.capacity * sizeof(mzp_far_entry);
}

void mzp_buckets_release(mzp_buckets *queue) {
  mzp_free(queue->entries.items);
  mzp_free(queue->far.items);
}
