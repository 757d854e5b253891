/* One round of the property test: asking in SQL, and saying what was wrong. */
#ifndef TESTS_TRIAL_H
#define TESTS_TRIAL_H

#include "property/reference.h"

typedef struct {
  sqlite3 *best, *baseline; /* connections on each instruction set */
  dice dice;
  world world;
  sqlite3_value *grid; /* the world, packed */
  bool large;
  sqlite3_stmt *statement; /* the last one asked */
  places on_path;          /* a few cells of the last path */
  bool failed;
} trial;

void pack_world(trial *t);

/* Replaces the last statement with `sql`, in which :grid stands for the world and $starts, $goals,
 * $ends and $options for the problem's. */
void ask(trial *t, sqlite3 *db, const problem *p, const char *sql);

/* False after the last row, and once the trial has failed, as it does on an error. */
bool next_row(trial *t);

/* Of the present row. A cell is a row and a column side by side, and a NULL distance infinite. */
int cell_at(trial *t, int column);
double distance_at(trial *t, int column, int type);

/* Unless the condition holds, fails the trial and prints why, with the last statement. */
bool expect(trial *t, bool condition, const char *format, ...);
void expect_distance(trial *t, double got, double wanted);

/* Now and then sets a max_distance: just that of some cell of `field`, or a little less or more. */
void choose_limit(trial *t, problem *p, const double *field, int cell);

void check_paths(trial *t);
void check_detours(trial *t);
void check_fields(trial *t);
void check_flow(trial *t);
void check_matrix(trial *t);
void check_index(trial *t);

#endif
