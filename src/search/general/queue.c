#include "search/general/queue.h"

static void sift_up(mzp_queued *heap, size_t hole, const mzp_queued *entry) {
  for (; hole && mzp_queued_before(entry, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
    heap[hole] = heap[(hole - 1) / 2];
  heap[hole] = *entry;
}

bool mzp_queue_push_heap(mzp_queue *queue, const mzp_queued *entry, mzp_status *status) {
  if (!MZP_RESERVE(&queue->heap, 1, status)) return false;
  sift_up(queue->heap.items, queue->heap.count++, entry);
  return true;
}

/* The hole sinks to the bottom without a branch to mispredict, and the last entry rises into it. */
void mzp_queue_pop_heap(mzp_queue *queue) {
  mzp_queued *heap = queue->heap.items;
  size_t count = --queue->heap.count, hole = 0;
  mzp_queued last = heap[count];
  for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
    const mzp_queued *left = &heap[child], *right = left + 1;
    child += (size_t)((right->key < left->key) |
                      ((right->key == left->key) & (right->rank < left->rank)));
    heap[hole] = heap[child];
  }
  sift_up(heap, hole, &last);
}

bool mzp_queue_widen_lane(mzp_queue *queue, int lane, mzp_status *status) {
  mzp_queued_list *list = &queue->lanes[lane];
  size_t head = queue->heads[lane];
  if (head <= list->count / 2) return MZP_RESERVE(list, 1, status);
  list->count -= head;
  memcpy(list->items, list->items + head, list->count * sizeof *list->items);
  queue->heads[lane] = 0;
  return true;
}

void mzp_queue_clear(mzp_queue *queue) {
  queue->stack.count = queue->heap.count = queue->lanes[0].count = queue->lanes[1].count = 0;
  queue->heads[0] = queue->heads[1] = 0;
  queue->popped = (mzp_queued){0};
}

size_t mzp_queue_bytes(const mzp_queue *queue) {
  return sizeof(mzp_queued) * (queue->stack.capacity + queue->heap.capacity +
                               queue->lanes[0].capacity + queue->lanes[1].capacity);
}

void mzp_queue_release(mzp_queue *queue) {
  mzp_free(queue->stack.items);
  mzp_free(queue->heap.items);
  mzp_free(queue->lanes[0].items);
  mzp_free(queue->lanes[1].items);
  *queue = (mzp_queue){0};
}
