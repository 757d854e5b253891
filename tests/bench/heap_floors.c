#include "bench/board.h"
#include <math.h>
#include <stdlib.h>

/* The heap counts from 1. Moves `item` up from the hole at `at`. */
static void sift_up(entry *heap, int at, entry item) {
  for (; at > 1 && heap[at / 2].distance > item.distance; at /= 2) heap[at] = heap[at / 2];
  heap[at] = item;
}

static void remove_top(entry *heap, int count) {
  int at = 1;
  for (int child = 2; child < count; at = child, child *= 2) {
    child += heap[child + 1].distance < heap[child].distance;
    heap[at] = heap[child];
  }
  sift_up(heap, at, heap[count]);
}

static const int ACROSS[] = {1, -1, 0, 0, 1, 1, -1, -1}, DOWN[] = {0, 0, 1, -1, 1, -1, 1, -1};

static inline bool can_step(const board *b, int cell, int move) {
  return b->costs[cell + ACROSS[move] + DOWN[move] * b->width] && b->costs[cell + ACROSS[move]] &&
         b->costs[cell + DOWN[move] * b->width];
}

double heap_search(board *b, int start, int goal, int moves) {
  for (int i = 0; i < b->size; i++) b->lengths[i] = INFINITY;
  b->lengths[start] = 0;
  b->heap[1] = (entry){0, start};
  for (int count = 1; count > 0;) {
    entry top = b->heap[1];
    remove_top(b->heap, count--);
    if (top.cell == goal) return top.distance;
    for (int i = 0; i < moves && top.distance == b->lengths[top.cell]; i++) {
      int to = top.cell + ACROSS[i] + DOWN[i] * b->width;
      entry next = {top.distance + (i < 4 ? 1 : sqrt(2)) * b->costs[to], to};
      if (next.distance >= b->lengths[next.cell] || !can_step(b, top.cell, i)) continue;
      b->lengths[next.cell] = next.distance;
      sift_up(b->heap, ++count, next);
    }
  }
  return -1;
}

/* Dijkstra's search over each cell in each of four headings. */
double turning_search(board *b, int start, int goal) {
  int count = 0;
  for (int i = 0; i < 4 * b->size; i++) b->lengths[i] = INFINITY;
  for (int state = 4 * start; state < 4 * start + 4; state++)
    b->heap[++count] = (entry){b->lengths[state] = 0, state};
  while (count > 0) {
    entry top = b->heap[1];
    remove_top(b->heap, count--);
    if (top.cell / 4 == goal) return top.distance;
    for (int i = 0; i < 4 && top.distance == b->lengths[top.cell]; i++) {
      int to = top.cell / 4 + ACROSS[i] + DOWN[i] * b->width;
      entry next = {top.distance + 1 + (i == top.cell % 4 ? 0 : PLAIN_TURN_COST), 4 * to + i};
      if (!b->costs[to] || next.distance >= b->lengths[next.cell]) continue;
      b->lengths[next.cell] = next.distance;
      sift_up(b->heap, ++count, next);
    }
  }
  return -1;
}

static double straight_line(const board *b, int from, int to) {
  int rows = from / b->width - to / b->width, cols = from % b->width - to % b->width;
  return sqrt(rows * rows + cols * cols);
}

static bool is_in_sight(const board *b, int from, int to) {
  int rows = to / b->width - from / b->width, cols = to % b->width - from % b->width;
  int down = rows < 0 ? -b->width : b->width, across = cols < 0 ? -1 : 1;
  for (int error = abs(cols) - abs(rows); from != to;) {
    if ((error >= 0 && !b->costs[from + across]) || (error <= 0 && !b->costs[from + down]))
      return false;
    from += (error >= 0 ? across : 0) + (error <= 0 ? down : 0);
    error += (error <= 0 ? 2 * abs(cols) : 0) - (error >= 0 ? 2 * abs(rows) : 0);
    if (!b->costs[from]) return false;
  }
  return true;
}

/* Gives a cell the best of its closed neighbours for a parent. */
static void adopt_neighbour(board *b, int cell, int *parents, const int *closed) {
  b->lengths[cell] = INFINITY;
  for (int i = 0; i < 8; i++) {
    int other = cell + ACROSS[i] + DOWN[i] * b->width;
    double length = b->lengths[other] + (i < 4 ? 1 : sqrt(2));
    if (!closed[other] || length >= b->lengths[cell] || !can_step(b, cell, i)) continue;
    b->lengths[cell] = length;
    parents[cell] = other;
  }
}

/* Lazy Theta*, which looks along one line for each cell that it closes. */
double theta_search(board *b, int start, int goal) {
  int *parents = b->queue, *closed = b->steps;
  for (int i = 0; i < b->size; i++) b->lengths[i] = INFINITY, closed[i] = 0;
  b->lengths[start] = 0;
  b->heap[1] = (entry){0, parents[start] = start};
  for (int count = 1; count > 0;) {
    int cell = b->heap[1].cell;
    remove_top(b->heap, count--);
    if (closed[cell]) continue;
    if (!is_in_sight(b, parents[cell], cell)) adopt_neighbour(b, cell, parents, closed);
    if (cell == goal) return b->lengths[cell];
    closed[cell] = 1;
    for (int i = 0; i < 8; i++) {
      int to = cell + ACROSS[i] + DOWN[i] * b->width;
      if (closed[to] || !can_step(b, cell, i)) continue;
      double length = b->lengths[parents[cell]] + straight_line(b, parents[cell], to);
      if (length >= b->lengths[to]) continue;
      b->lengths[to] = length;
      parents[to] = parents[cell];
      sift_up(b->heap, ++count, (entry){length + straight_line(b, to, goal), to});
    }
  }
  return -1;
}
