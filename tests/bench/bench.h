/* What the sections of the benchmark share. Times are in seconds. */
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include "harness/harness.h"
#include "harness/maps.h"

#define ROS_YAML                                                                                   \
  "'{resolution: 0.05, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.65, free_thresh: 0.196}'"

typedef struct {
  int start, goal;
} pair;

/* A map on a connection of its own. There :grid is the map packed, :source is whatever a section
 * puts in `source`, and the table pairs(n, r1, c1, r2, c2) holds `pairs`. */
typedef struct {
  const char *name;
  layout map;
  dice dice;
  sqlite3 *db;
  sqlite3_value *grid, *source;
  pair *pairs;
  int pair_count;
  double total; /* of the first column of the last statement run */
} arena;

/* Takes over the map. */
arena open_arena(const char *name, layout map);
arena generated_arena(const char *kind, int side);
void close_arena(arena *a);

/* Between free cells at most `radius` apart in each direction, or anywhere if it is 0. */
void choose_pairs(arena *a, int count, int radius);

/* Gives each free cell of :grid a cost from 1 to 9. Returns those, 0 for a wall, to be freed. */
uint8_t *add_terrain(arena *a);

/* The first value that `sql` gives with `bytes` as its parameter, to be freed. */
sqlite3_value *value_of(arena *a, const char *sql, const void *bytes, int size);

/* The maps in `folder`, or if that is NULL a generated one of every kind. */
void for_each_map(const char *folder, void (*run)(arena *));

double now();

/* The best of as many runs as fit in a twentieth of a second, and at least one. */
double best_time(void (*run)(void *), void *context);

/* Steps through every row and fetches every column. Returns the sum of the first. */
double drain(sqlite3_stmt *statement);

/* One run of a statement, or the best of several; `format` is that of sqlite3_mprintf. */
double time_once(arena *a, const char *format, ...);
double time_sql(arena *a, const char *format, ...);

void execute_formatted(sqlite3 *db, const char *format, ...);

/* Runs a shell command and returns the number that it prints first, or 0. */
double run_command(const char *format, ...);
const char *python();

/* Whether the command line leaves in the function of that name. */
bool is_wanted(const char *function);

void print_title(const char *name, const char *title);
void print_row(const char *map, const char *task, double ours, const char *floor_name,
               double floor);
void print_figure(const char *map, const char *task, double figure, const char *unit);

/* Ends the benchmark unless a floor's answers add up to those of the last statement. */
void check_total(const arena *a, double total);

void bench_four_moves(arena *a);
void bench_eight_moves(arena *a);
void bench_terrain(arena *a);
void bench_rules(arena *a);
void bench_closest(arena *a);
void bench_avoid(arena *a);
void bench_batches(arena *a);
void bench_fields(arena *a);
void bench_rows(arena *a);
void bench_matrix(arena *a);
void bench_memory(arena *a);
void bench_recursive_cte();
void bench_short_queries();
void bench_tours();
void bench_readers();
void bench_cell_rows();
void bench_edits();
void bench_pictures();
void bench_small_levels();
void bench_medium_levels();
void bench_huge_level();
void bench_growth();

#endif
