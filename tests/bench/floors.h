/* The searches that one would write by hand, on a padded array, and libtcod's. */
#ifndef TESTS_FLOORS_H
#define TESTS_FLOORS_H

#include "bench/bench.h"

typedef int plain_search;

enum {
  QUEUE_DISTANCE,
  QUEUE_ROUTE,
  HEAP_FOUR_MOVES,
  HEAP_EIGHT_MOVES,
  HEAP_TURNS,
  LAZY_THETA,
  BUCKET_TERRAIN
};

/* Added to one of those, it searches on past the goal. */
constexpr plain_search WHOLE_FIELD = 8;
constexpr plain_search QUEUE_FIELD = QUEUE_DISTANCE | WHOLE_FIELD;

enum { PLAIN_TURN_COST = 2 };

/* The time for all of the arena's pairs. `costs`, a byte a cell with 0 for a wall, may be NULL.
 * `total`, unless NULL, gets the sum of the distances, with -1 for each that there is not. */
double time_plain(const arena *a, plain_search search, const uint8_t *costs, double *total);

/* The time for the pairs of several arenas of one size, in turn. */
double time_plain_in_turn(const arena *arenas, int count, plain_search search);

/* The cells that a queue search comes to from `start`, in its order. Returns how many. */
int list_reached_cells(const layout *map, int start, int *cells);

/* libtcod's A* with four moves for all the pairs, or its Dijkstra field from each start. */
double time_libtcod(const arena *a, bool fields);

#endif
