/* A map as the plain searches hold it. */
#ifndef TESTS_BOARD_H
#define TESTS_BOARD_H

#include "bench/floors.h"

typedef struct {
  double distance;
  int cell;
} entry;

/* A border of walls spares every test of bounds. */
typedef struct {
  const arena *arena;
  plain_search search;
  int width, size;
  uint8_t *costs;
  int *blank, *steps; /* UNSEEN where free and -1 at walls; a copy that a search fills in */
  int *queue;
  double *lengths;
  entry *heap;
  double total;
} board;

/* Each gives the distance, or -1. A goal of -1 is never reached. */
double heap_search(board *b, int start, int goal, int moves);
double turning_search(board *b, int start, int goal);
double theta_search(board *b, int start, int goal);

#endif
