/* maze_distances, maze_distance_blob, maze_flow and maze_matrix. */
#include "property/trial.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A problem with the distances from each of its starts alone. */
typedef struct {
  problem problem;
  double *from[MOST_PLACES];
  int type;
} survey;

static survey random_survey(trial *t) {
  survey s = {.problem = random_problem(&t->world, &t->dice)};
  problem *p = &s.problem;
  if (p->reach == CLOSEST) p->reach = EXACT;
  if (!t->large && chance(&t->dice, 25))
    p->starts.cells[p->starts.count++] = random_free_cell(&t->world.map, &t->dice);
  for (int i = 0; i < p->starts.count; i++)
    s.from[i] = reference_field(p, &(places){1, {p->starts.cells[i]}}, false);
  choose_limit(t, p, s.from[0], random_free_cell(&t->world.map, &t->dice));
  s.type = distance_type(p);
  return s;
}

static void release_survey(survey *s) {
  for (int i = 0; i < s->problem.starts.count; i++) free(s->from[i]);
}

static double nearest_distance(const survey *s, int cell) {
  double least = INFINITY;
  for (int i = 0; i < s->problem.starts.count; i++) least = fmin(least, s->from[i][cell]);
  return in_range(&s->problem, least) ? least : INFINITY;
}

/* Ties go to the first listed, which can be told only where sums are exact. */
static bool is_nearest_start(const survey *s, int cell, int start) {
  const problem *p = &s->problem;
  double least = nearest_distance(s, cell);
  for (int i = 0; i < p->starts.count; i++) {
    if (p->starts.cells[i] == start && nearly_equal(s->from[i][cell], least)) return true;
    if (s->type == SQLITE_INTEGER && s->from[i][cell] == least) return false;
  }
  return false;
}

static void check_distance_rows(trial *t, const survey *s) {
  int cells = cell_count(&t->world.map);
  bool *seen = allocate((size_t)cells, sizeof *seen);
  double last = 0;
  ask(t, t->best, &s->problem,
      "SELECT row, col, distance, start_row, start_col "
      "FROM maze_distances(:grid, $starts, $options)");
  while (next_row(t)) {
    int cell = cell_at(t, 0);
    double distance = distance_at(t, 2, s->type);
    expect(t, !seen[cell], "cell number %d comes twice", cell);
    expect_distance(t, distance, nearest_distance(s, cell));
    expect(t, distance >= last, "cell number %d comes after a farther one", cell);
    expect(t, is_nearest_start(s, cell, cell_at(t, 3)), "cell number %d has the wrong start", cell);
    seen[cell] = true;
    last = distance;
  }
  for (int cell = 0; cell < cells; cell++)
    expect(t, seen[cell] == !isinf(nearest_distance(s, cell)), "cell number %d is missing", cell);
  free(seen);
}

static void check_distance_blob(trial *t, sqlite3 *db, const survey *s) {
  int cells = cell_count(&t->world.map);
  ask(t, db, &s->problem, "SELECT maze_distance_blob(:grid, $starts, $options)");
  if (!next_row(t)) return;
  const uint8_t *at = sqlite3_column_blob(t->statement, 0);
  int starts = 0;
  for (int i = 0; i < s->problem.starts.count; i++)
    starts += stand_ins(&s->problem, s->problem.starts.cells[i]).count;
  expect(t, sqlite3_column_bytes(t->statement, 0) == (starts ? 4 * cells : 0), "the size is wrong");
  for (int cell = 0; cell < cells && starts && !t->failed; cell++, at += 4) {
    uint32_t bits = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    float got = 0;
    memcpy(&got, &bits, sizeof got);
    double wanted = nearest_distance(s, cell);
    expect(t, isinf(wanted) ? got == -1 : fabs(got - wanted) <= 6e-8 * wanted,
           "cell number %d has %.9g and should have %.9g", cell, got, wanted);
  }
}

void check_fields(trial *t) {
  survey s = random_survey(t);
  check_distance_rows(t, &s);
  check_distance_blob(t, t->best, &s);
  check_distance_blob(t, t->baseline, &s);
  release_survey(&s);
}

void check_matrix(trial *t) {
  static const char *const WISHES[] = {nullptr, "false", "true"};
  survey s = random_survey(t);
  problem *p = &s.problem;
  choose_goals(p, between(&t->dice, 1, MOST_PLACES), &t->dice);
  double first[MOST_PLACES * MOST_PLACES] = {};
  for (int wish = 0; wish < (t->large ? 2 : COUNT_OF(WISHES)); wish++) {
    p->index = WISHES[wish];
    ask(t, t->best, p,
        "SELECT start_row, start_col, goal_row, goal_col, distance "
        "FROM maze_matrix(:grid, $starts, $goals, $options) ORDER BY start, goal");
    for (int i = 0; i < p->starts.count * p->goals.count; i++) {
      int start = i / p->goals.count, goal = p->goals.cells[i % p->goals.count];
      if (!expect(t, next_row(t), "a pair is missing")) break;
      expect(t, cell_at(t, 0) == p->starts.cells[start] && cell_at(t, 2) == goal, "a wrong pair");
      double distance = distance_at(t, 4, s.type);
      expect_distance(t, distance, distance_to_place(p, s.from[start], goal));
      if (wish == 0) first[i] = distance;
      expect(t, distance == first[i], "the index option changes pair %d", i);
    }
    expect(t, !next_row(t), "there are too many pairs");
  }
  release_survey(&s);
}

typedef struct {
  bool listed, arrives;
  int next, goal; /* next is -1 at a goal */
} arrow;

static double cheapest_move(const problem *p, int from, int to) {
  double price = link_price(p, from, to);
  for (int heading = 0; heading < HEADINGS; heading++)
    if (step_to(p, from, heading) == to) price = fmin(price, step_price(p, to, heading));
  return price;
}

static void check_arrows_arrive(trial *t, arrow *arrows, int cell) {
  int steps = 0, end = cell;
  for (; !arrows[end].arrives && !t->failed; end = arrows[end].next) {
    expect(t, steps++ < cell_count(&t->world.map), "steps from cell number %d go round", cell);
    expect(t, arrows[arrows[end].next].goal == arrows[cell].goal, "cell number %d changes goal",
           cell);
  }
  for (; cell != end && !t->failed; cell = arrows[cell].next) arrows[cell].arrives = true;
}

static arrow read_arrow(trial *t, const problem *p, const double *field, int cell) {
  bool at_goal = sqlite3_column_type(t->statement, 3) == SQLITE_NULL;
  arrow a = {true, at_goal, at_goal ? -1 : cell_at(t, 3), cell_at(t, 5)};
  expect(t, is_listed(&p->goals, a.goal), "cell number %d has a goal that is not listed", cell);
  expect(t, at_goal == stands_for(p, &p->goals, cell), "goals, and only they, have no next step");
  if (at_goal)
    expect(t, stands_for(p, &(places){1, {a.goal}}, cell), "cell number %d is not its goal", cell);
  else
    expect_distance(t, cheapest_move(p, cell, a.next) + field[a.next], field[cell]);
  return a;
}

/* A cell that is sought by its row and column has the row that a scan gives. */
static void check_sought_arrows(trial *t, const problem *p, const arrow *arrows,
                                const double *field) {
  ask(t, t->best, p,
      "SELECT f.row, f.col, distance, next_row, next_col, goal_row, goal_col "
      "FROM maze_cells(:grid) c CROSS JOIN maze_flow(:grid, $goals, $options) f "
      "WHERE f.row = c.row AND f.col = c.col");
  int unseen = 0, type = distance_type(p);
  for (int cell = 0; cell < cell_count(&t->world.map); cell++) unseen += arrows[cell].listed;
  for (; next_row(t); unseen--) {
    int cell = cell_at(t, 0);
    arrow a = read_arrow(t, p, field, cell);
    expect_distance(t, distance_at(t, 2, type), field[cell]);
    expect(t, arrows[cell].listed && a.next == arrows[cell].next && a.goal == arrows[cell].goal,
           "cell number %d has another row when it is sought", cell);
  }
  expect(t, !unseen, "%d cells have no row when they are sought", unseen);
}

void check_flow(trial *t) {
  problem p = random_problem(&t->world, &t->dice);
  p.goals = p.starts;
  p.starts.count = 0;
  p.turn_cost = 0;
  if (p.reach == CLOSEST) p.reach = EXACT;
  double *field = reference_field(&p, &p.goals, true);
  choose_limit(t, &p, field, random_free_cell(&t->world.map, &t->dice));
  int cells = cell_count(&t->world.map), type = distance_type(&p);
  arrow *arrows = allocate((size_t)cells, sizeof *arrows);
  ask(t, t->best, &p,
      "SELECT row, col, distance, next_row, next_col, goal_row, goal_col "
      "FROM maze_flow(:grid, $goals, $options)");
  while (next_row(t)) {
    int cell = cell_at(t, 0);
    expect(t, !arrows[cell].listed, "cell number %d comes twice", cell);
    expect_distance(t, distance_at(t, 2, type), field[cell]);
    arrows[cell] = read_arrow(t, &p, field, cell);
  }
  for (int cell = 0; cell < cells; cell++)
    expect(t, arrows[cell].listed == in_range(&p, field[cell]), "cell number %d should %s", cell,
           arrows[cell].listed ? "be out of reach" : "have a row");
  for (int cell = 0; cell < cells; cell++)
    if (arrows[cell].listed) check_arrows_arrive(t, arrows, cell);
  if (!t->large) check_sought_arrows(t, &p, arrows, field);
  free(arrows);
  free(field);
}
