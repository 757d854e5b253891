#include "bench/board.h"
#include <stdlib.h>
#include <string.h>

enum { UNSEEN = INT32_MAX, BUCKETS = 16 };

static int padded(const board *b, int cell) {
  int cols = b->width - 2;
  return (cell / cols + 1) * b->width + cell % cols + 1;
}

static int queue_search(board *b, int start, int goal) {
  const int moves[] = {1, -1, b->width, -b->width};
  int *steps = memcpy(b->steps, b->blank, (size_t)b->size * sizeof *steps), *queue = b->queue;
  steps[start] = 0;
  queue[0] = start;
  for (int head = 0, tail = 1; head < tail; head++) {
    int cell = queue[head], farther = steps[cell] + 1;
    if (cell == goal) return steps[cell];
    for (int i = 0; i < 4; i++)
      if (steps[cell + moves[i]] == UNSEEN) {
        steps[cell + moves[i]] = farther;
        queue[tail++] = cell + moves[i];
      }
  }
  return -1;
}

static int queue_route(board *b, int start, int goal) {
  const int moves[] = {1, -1, b->width, -b->width};
  int distance = queue_search(b, start, goal);
  for (int step = distance, cell = goal; step > 0; step--) {
    b->queue[step] = cell;
    int i = 0;
    while (i < 3 && b->steps[cell + moves[i]] != step - 1) i++;
    cell += moves[i];
  }
  return distance;
}

/* Dial's queue. A cell's cost is the same from every side, so its first distance is its last. */
static int bucket_search(board *b, int start, int goal) {
  const int moves[] = {1, -1, b->width, -b->width};
  int *steps = memcpy(b->steps, b->blank, (size_t)b->size * sizeof *steps), *next = b->queue;
  int heads[BUCKETS] = {start};
  steps[start] = next[start] = 0;
  for (int distance = 0, waiting = 1; waiting > 0; distance++) {
    for (int cell = heads[distance % BUCKETS]; cell; cell = next[cell], waiting--) {
      if (cell == goal) return distance;
      for (int i = 0; i < 4; i++) {
        int to = cell + moves[i];
        if (steps[to] != UNSEEN) continue;
        steps[to] = distance + b->costs[to];
        next[to] = heads[steps[to] & (BUCKETS - 1)];
        heads[steps[to] & (BUCKETS - 1)] = to;
        waiting++;
      }
    }
    heads[distance % BUCKETS] = 0;
  }
  return -1;
}

static double solve(board *b, int start, int goal) {
  if (b->search & WHOLE_FIELD) goal = -1;
  switch (b->search % WHOLE_FIELD) {
  case QUEUE_DISTANCE:
    return queue_search(b, start, goal);
  case QUEUE_ROUTE:
    return queue_route(b, start, goal);
  case HEAP_FOUR_MOVES:
    return heap_search(b, start, goal, 4);
  case HEAP_EIGHT_MOVES:
    return heap_search(b, start, goal, 8);
  case HEAP_TURNS:
    return turning_search(b, start, goal);
  case LAZY_THETA:
    return theta_search(b, start, goal);
  default:
    return bucket_search(b, start, goal);
  }
}

static void solve_pairs(void *context) {
  board *b = context;
  b->total = 0;
  for (const pair *p = b->arena->pairs; p < b->arena->pairs + b->arena->pair_count; p++)
    b->total += solve(b, padded(b, p->start), padded(b, p->goal));
}

static board open_board(const layout *map, plain_search search, const uint8_t *costs) {
  board b = {.search = search, .width = map->cols + 2};
  b.size = b.width * (map->rows + 2);
  size_t size = (size_t)b.size;
  b.costs = allocate(size, 1);
  b.blank = allocate(3 * size, sizeof(int));
  b.steps = b.blank + size;
  b.queue = b.steps + size;
  size_t states = search % WHOLE_FIELD == HEAP_TURNS ? 4 * size : size;
  b.lengths = allocate(states, sizeof *b.lengths);
  b.heap = allocate(2 * states, sizeof *b.heap);
  for (int i = 0; i < cell_count(map); i++)
    b.costs[padded(&b, i)] = costs ? costs[i] : !map->walls[i];
  for (int i = 0; i < b.size; i++) b.blank[i] = b.costs[i] ? UNSEEN : -1;
  return b;
}

static void close_board(board *b) {
  free(b->costs);
  free(b->blank);
  free(b->lengths);
  free(b->heap);
}

double time_plain(const arena *a, plain_search search, const uint8_t *costs, double *total) {
  board b = open_board(&a->map, search, costs);
  b.arena = a;
  double seconds = best_time(solve_pairs, &b);
  if (total) *total = b.total;
  close_board(&b);
  return seconds;
}

typedef struct {
  board *boards;
  int count;
} board_pile;

static void solve_pile(void *context) {
  const board_pile *pile = context;
  for (int i = 0; i < pile->count; i++) solve_pairs(&pile->boards[i]);
}

/* The boards share their working memory, as one program's searches would. */
double time_plain_in_turn(const arena *arenas, int count, plain_search search) {
  board *boards = allocate((size_t)count, sizeof *boards);
  for (int i = 0; i < count; i++) {
    boards[i] = open_board(&arenas[i].map, search, nullptr);
    boards[i].arena = &arenas[i];
    boards[i].steps = boards[0].steps;
    boards[i].queue = boards[0].queue;
  }
  double seconds = best_time(solve_pile, &(board_pile){boards, count});
  for (int i = 0; i < count; i++) close_board(&boards[i]);
  free(boards);
  return seconds;
}

int list_reached_cells(const layout *map, int start, int *cells) {
  board b = open_board(map, QUEUE_FIELD, nullptr);
  queue_search(&b, padded(&b, start), -1);
  int count = 0;
  for (; b.queue[count]; count++)
    cells[count] = (b.queue[count] / b.width - 1) * map->cols + b.queue[count] % b.width - 1;
  close_board(&b);
  return count;
}
