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

enum { MOST_PLACES = 12, MOST_LINKS = 4 };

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
  places starts, goals, avoid;
  bool to_edge; /* in place of `goals` */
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
void choose_goals(problem *p, dice *d);

bool is_listed(const places *list, int cell);

#endif
