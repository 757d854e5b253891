/* A database file of levels of one kind and size, in every form that the functions take. */
#ifndef TESTS_SHELF_H
#define TESTS_SHELF_H

#include "bench/floors.h"

#define SHELF_FILE "build/bench.db"

/* A level's start is random, and its goal is the cell that a queue search comes to half way through
 * its work, as a random goal does on average. `start`, `goal` and `stops` are places. */
#define SHELF_ENDS "r1, c1, r2, c2, start, goal, stops"

typedef struct {
  const char *name, *drawn_as;
  int small_scale; /* in place of the usual one, on 16 x 16 */
  int holes;       /* knocked in each level of a kind whose levels would often be the same */
  bool has_path;
} level_kind;

enum { LEVEL_KIND_COUNT = 6 };
extern const level_kind LEVEL_KINDS[LEVEL_KIND_COUNT];

/* What a plain search must do to answer a call. */
typedef enum { NO_SEARCH, TO_GOAL, ROUTE_TO_GOAL, EVERY_CELL, BETWEEN_STOPS, JOB_COUNT } plain_job;

typedef struct {
  const level_kind *kind;
  int side, levels;
  int levels_as_rows;       /* how many are also stored as the rows of their walls */
  double search[JOB_COUNT]; /* a queue search's time for a level */
} shelf;

/* Writes the tables levels, texts, images and robot_maps, each (id, SHELF_ENDS, grid), and
 * walls(id, row, col). Fills in `search`. */
void stock_shelf(shelf *s);

/* A new connection with the file attached as `shelf`. */
sqlite3 *open_shelf();

#endif
