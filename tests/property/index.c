/* Batches of distances: right, and the same to the bit with no index, with one that is asked for,
 * and with one that appears in mid-statement. */
#include "property/trial.h"
#include <stdlib.h>

typedef struct {
  problem problem;
  places starts;
  double *from[MOST_PLACES];
  char *sql;
  int type, count;
  double *answers; /* of the first run */
} batch;

/* Row n asks from start n % starts to a cell that a large prime scatters over the grid, or the
 * other way round if costs are equal, n / starts is odd and so the distance is the same. */
static char *batch_sql(const world *w, const places *starts, bool both_ways) {
  sqlite3_str *out = sqlite3_str_new(nullptr);
  sqlite3_str_appendf(
      out,
      "WITH RECURSIVE counter(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counter),"
      " pair AS (SELECT %d AND n / %d %% 2 AS swap, n * 2654435761 / 7 %% %d AS goal,"
      " CASE n %% %d",
      both_ways, starts->count, cell_count(&w->map), starts->count);
  for (int i = 0; i < starts->count; i++)
    sqlite3_str_appendf(out, " WHEN %d THEN %d", i, starts->cells[i]);
  sqlite3_str_appendf(
      out,
      " END AS start FROM counter), ends AS (SELECT goal,"
      " start + swap * (goal - start) AS a, goal + swap * (start - goal) AS b"
      " FROM pair) SELECT goal, maze_shortest_path(:grid, %d + a / %d, %d + a %% %d,"
      " %d + b / %d, %d + b %% %d, $options), a, b FROM ends LIMIT :count",
      w->top, w->map.cols, w->left, w->map.cols, w->top, w->map.cols, w->left, w->map.cols);
  return sqlite3_str_finish(out);
}

/* Mostly of the kinds that an index serves; the others must take no harm from the option. */
static batch random_batch(trial *t) {
  const world *w = &t->world;
  batch b = {.problem = {.world = w, .diagonals = chance(&t->dice, 50)}};
  bool plain = chance(&t->dice, 80) || t->large;
  if (!plain) b.problem = random_problem(w, &t->dice);
  if (b.problem.reach == CLOSEST) b.problem.reach = EXACT;
  b.starts.count = t->large ? 2 : plain ? 8 : 1;
  for (int i = 0; i < b.starts.count; i++) {
    b.starts.cells[i] = plain ? random_free_cell(&w->map, &t->dice) : b.problem.starts.cells[0];
    b.problem.starts = (places){1, {b.starts.cells[i]}};
    b.from[i] = reference_field(&b.problem, &b.problem.starts, false);
  }
  choose_limit(t, &b.problem, b.from[0], random_free_cell(&w->map, &t->dice));
  b.type = distance_type(&b.problem);
  bool indexable = plain && w->equal_costs;
  b.count = !indexable ? 10 : t->large ? 300 : chance(&t->dice, 20) ? 5000 : 500;
  b.answers = allocate((size_t)b.count, sizeof *b.answers);
  b.sql = batch_sql(w, &b.starts, indexable);
  return b;
}

static void run_batch(trial *t, sqlite3 *db, batch *b, int count, bool first) {
  ask(t, db, &b->problem, b->sql);
  sqlite3_bind_int(t->statement, sqlite3_bind_parameter_index(t->statement, ":count"), count);
  for (int n = 0; n < count && expect(t, next_row(t), "row %d is missing", n); n++) {
    int goal = sqlite3_column_int(t->statement, 0);
    double got = distance_at(t, 1, b->type);
    double wanted = distance_to_place(&b->problem, b->from[n % b->starts.count], goal);
    if (first) b->answers[n] = got;
    expect(t, got == wanted || nearly_equal(got, wanted), "row %d has %.17g, not %.17g", n, got,
           wanted);
    expect(t, got == b->answers[n], "row %d has %!.20g, and had %!.20g with no index option", n,
           got, b->answers[n]);
  }
}

void check_index(trial *t) {
  batch b = random_batch(t);
  int few = b.count < 100 ? b.count : 100;
  run_batch(t, t->best, &b, b.count, true);
  b.problem.index = "false";
  run_batch(t, t->best, &b, few, false);
  b.problem.index = "true";
  run_batch(t, t->best, &b, b.count, false);
  if (!t->large) run_batch(t, t->baseline, &b, few, false);
  for (int i = 0; i < b.starts.count; i++) free(b.from[i]);
  free(b.answers);
  sqlite3_free(b.sql);
}
