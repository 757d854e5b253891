/* A priority queue of cells, least key first, then least rank.
 *
 * Beside a heap it keeps a stack and two first-in first-out lanes, each sorted because it takes
 * only entries that keep it so. Breadth-first search, 0-1 search and search with two step lengths
 * never reach the heap, and A* dives depth first among equal keys. */
#ifndef MZP_SEARCH_QUEUE_H
#define MZP_SEARCH_QUEUE_H

#include "grid/grid.h"

typedef struct {
  union {
    double key;        /* from +0 up */
    uint64_t key_bits; /* which are in the same order, and quicker to compare */
  };
  uint32_t rank;
  uint32_t via; /* this and the rest are the caller's */
  double length;
  mzp_cell cell;
} mzp_queued;

typedef MZP_ARRAY(mzp_queued) mzp_queued_list;

/* Zeroed, it is empty. */
typedef struct {
  mzp_queued_list stack, heap, lanes[2];
  size_t heads[2];
  mzp_queued popped;
  bool never_dives; /* keeps the stack out of use */
} mzp_queue;

enum { MZP_HEAP_BRANCHES = 4 };

void mzp_queue_pop_heap(mzp_queue *queue);

/* Reuses the room of what has left a lane, if that is half of it. */
void mzp_queue_close_up(mzp_queue *queue, int lane);

/* Empties the queue and keeps its memory. */
void mzp_queue_clear(mzp_queue *queue);
size_t mzp_queue_bytes(const mzp_queue *queue);
void mzp_queue_release(mzp_queue *queue);

static inline bool mzp_queued_before(const mzp_queued *a, const mzp_queued *b) {
  return a->key_bits < b->key_bits + (a->rank < b->rank);
}

/* Moves a hole in a heap up to where `entry` belongs. */
MZP_INLINE mzp_queued *mzp_heap_raise(mzp_queued *heap, size_t hole, const mzp_queued *entry) {
  for (; hole && mzp_queued_before(entry, &heap[(hole - 1) / MZP_HEAP_BRANCHES]);
       hole = (hole - 1) / MZP_HEAP_BRANCHES)
    heap[hole] = heap[(hole - 1) / MZP_HEAP_BRANCHES];
  return &heap[hole];
}

/* `lane`, 0 or 1, is the one to try: use one for each length of step. */
MZP_INLINE bool mzp_queue_push(mzp_queue *queue, mzp_queued entry, int lane, mzp_status *status) {
  mzp_queued_list *list = &queue->stack;
  if (queue->never_dives ||
      mzp_queued_before(list->count ? &list->items[list->count - 1] : &queue->popped, &entry)) {
    list = &queue->lanes[lane];
    if (list->count > queue->heads[lane] &&
        mzp_queued_before(&entry, &list->items[list->count - 1]))
      list = &queue->heap;
    else if (list->count == list->capacity)
      mzp_queue_close_up(queue, lane);
  }
  if (!MZP_RESERVE(list, 1, status)) return false;
  size_t end = list->count++;
  mzp_queued *slot =
      list == &queue->heap ? mzp_heap_raise(list->items, end, &entry) : &list->items[end];
  /* Member by member, since a processor stalls if it reads whole what was just written in parts. */
  slot->key = entry.key;
  slot->rank = entry.rank;
  slot->via = entry.via;
  slot->length = entry.length;
  slot->cell = entry.cell;
  return true;
}

/* False if the queue is empty. */
MZP_INLINE bool mzp_queue_pop(mzp_queue *queue, mzp_queued *entry) {
  enum { FROM_STACK = 2, FROM_HEAP };
  const mzp_queued *least =
      queue->stack.count ? &queue->stack.items[queue->stack.count - 1] : nullptr;
  int from = FROM_STACK;
  for (int lane = 0; lane < 2; lane++) {
    if (queue->heads[lane] == queue->lanes[lane].count) continue;
    const mzp_queued *head = &queue->lanes[lane].items[queue->heads[lane]];
    if (!least || mzp_queued_before(head, least)) least = head, from = lane;
  }
  if (queue->heap.count && (!least || mzp_queued_before(queue->heap.items, least)))
    least = queue->heap.items, from = FROM_HEAP;
  if (!least) return false;
  *entry = queue->popped = *least;
  if (from == FROM_STACK)
    queue->stack.count--;
  else if (from == FROM_HEAP)
    mzp_queue_pop_heap(queue);
  else
    queue->heads[from]++;
  return true;
}

#endif
