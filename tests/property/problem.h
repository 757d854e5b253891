/* A random grid and a random question about it. Cells are numbered in reading order. */
#ifndef TESTS_PROBLEM_H
#define TESTS_PROBLEM_H

#include "harness/harness.h"
#include "harness/maps.h"

typedef struct {
  layout map;
  const char *kind;
  double *costs;
  bool equal_costs;
  int top, left;
  double resolution;
} world;

enum { MOST_PLACES = 12, MOST_LINKS = 4, MOST_AVOIDED = 150, HASH_SIZE = 4093 };

typedef struct {
  int count;
  int cells[MOST_PLACES];
} places;

typedef struct {
  int from, to;
  double price, price_back; /* negative for no way back */
} portal;

typedef enum { EXACT, ADJACENT, CLOSEST } reach_rule;

/* Options that are zero are left out of the SQL. */
typedef struct {
  const world *world;
  places starts, goals;
  bool to_edge; /* in place of `goals` */
  int radius;   /* if not 0, all places are drawn this near the first start */
  int avoid_count, avoid[MOST_AVOIDED];
  bool avoid_hashes[HASH_SIZE]; /* spares most cells a look through the list */
  bool diagonals;
  int corners; /* how many walls a diagonal step may pass */
  double diagonal_cost, turn_cost;
  int link_count;
  portal links[MOST_LINKS];
  reach_rule reach;
  bool limited;
  double max_distance;
  const char *index; /* "true" or "false" */
} problem;

world random_world(bool large, dice *d);
void release_world(world *w);

/* All but the goals and the limit. Half are of the plain kinds that the fast engines take. */
problem random_problem(const world *w, dice *d);

/* Draws the goals afresh. */
void choose_goals(problem *p, int count, dice *d);

void add_avoided(problem *p, int cell);
bool is_avoided(const problem *p, int cell);

bool is_listed(const places *list, int cell);

#endif
