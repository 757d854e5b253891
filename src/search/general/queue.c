#include "search/general/queue.h"

MZP_INLINE size_t earlier_of(const mzp_queued *heap, size_t one, size_t other) {
  return one + ((other - one) & (0 - (size_t)mzp_queued_before(&heap[other], &heap[one])));
}

/* The hole sinks to the bottom without a branch to mispredict, and the last entry rises into it. */
void mzp_queue_pop_heap(mzp_queue *queue) {
  mzp_queued *heap = queue->heap.items;
  size_t count = --queue->heap.count, hole = 0, child = 1;
  mzp_queued last = heap[count];
  for (; child + MZP_HEAP_BRANCHES <= count; hole = child, child = MZP_HEAP_BRANCHES * child + 1) {
    child = earlier_of(heap, earlier_of(heap, child, child + 1),
                       earlier_of(heap, child + 2, child + 3));
    heap[hole] = heap[child];
  }
  if (child < count) {
    for (size_t other = child + 1; other < count; other++) child = earlier_of(heap, child, other);
    heap[hole] = heap[child];
    hole = child;
  }
  *mzp_heap_raise(heap, hole, &last) = last;
}

void mzp_queue_close_up(mzp_queue *queue, int lane) {
  mzp_queued_list *list = &queue->lanes[lane];
  size_t head = queue->heads[lane];
  if (head <= list->count / 2) return;
  list->count -= head;
  memcpy(list->items, list->items + head, list->count * sizeof *list->items);
  queue->heads[lane] = 0;
}

void mzp_queue_clear(mzp_queue *queue) {
  queue->stack.count = queue->heap.count = queue->lanes[0].count = queue->lanes[1].count = 0;
  queue->heads[0] = queue->heads[1] = 0;
  queue->popped = (mzp_queued){};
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
  *queue = (mzp_queue){};
}
