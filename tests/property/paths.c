/* maze_shortest_path, maze_path, maze_path_json and maze_reachable. */
#include "property/trial.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  double distance; /* infinite for no path */
  int last_cell;   /* -1 if any goal will do */
  int type;
} outcome;

static bool is_goal(const problem *p, int cell) {
  const layout *map = &p->world->map;
  if (!p->to_edge) return stands_for(p, &p->goals, cell);
  int row = cell / map->cols, col = cell % map->cols;
  bool on_edge = row == 0 || row == map->rows - 1 || col == 0 || col == map->cols - 1;
  return on_edge && is_open(p, cell) && !is_listed(&p->starts, cell);
}

static int squared_gap(const problem *p, int cell) {
  int cols = p->world->map.cols, least = INT32_MAX;
  for (int i = 0; i < p->goals.count; i++) {
    int down = cell / cols - p->goals.cells[i] / cols;
    int across = cell % cols - p->goals.cells[i] % cols;
    if (down * down + across * across < least) least = down * down + across * across;
  }
  return least;
}

static int closest_cell(const problem *p, const double *field) {
  int best = -1, best_gap = INT32_MAX;
  for (int cell = 0; cell < cell_count(&p->world->map); cell++) {
    if (!in_range(p, field[cell])) continue;
    int gap = squared_gap(p, cell);
    if (best >= 0 && (gap > best_gap || (gap == best_gap && field[cell] >= field[best]))) continue;
    best = cell;
    best_gap = gap;
  }
  return best;
}

static outcome right_outcome(const problem *p, const double *field, int type) {
  outcome right = {INFINITY, -1, type};
  for (int i = 0; i < p->goals.count && !p->to_edge; i++)
    right.distance = fmin(right.distance, distance_to_place(p, field, p->goals.cells[i]));
  for (int cell = 0; p->to_edge && cell < cell_count(&p->world->map); cell++)
    if (in_range(p, field[cell]) && is_goal(p, cell))
      right.distance = fmin(right.distance, field[cell]);
  if (isinf(right.distance) && p->reach == CLOSEST) right.last_cell = closest_cell(p, field);
  if (right.last_cell >= 0) right.distance = field[right.last_cell];
  return right;
}

/* The price of the move that the present row names, which must lead from `from` to `to`. */
static double move_price(trial *t, const problem *p, int from, int to, int *heading) {
  const char *move = (const char *)sqlite3_column_text(t->statement, 4);
  int last = *heading;
  *heading = 0;
  while (move && *heading < HEADINGS && strcmp(move, HEADING_NAMES[*heading]) != 0) ++*heading;
  if (move && strcmp(move, "link") == 0) return link_price(p, from, to);
  if (!move || *heading == NO_HEADING || step_to(p, from, *heading) != to) return INFINITY;
  return step_price(p, to, *heading) + turn_price(p, last, *heading);
}

static void check_last_cell(trial *t, const problem *p, outcome right, int cell) {
  if (right.last_cell < 0)
    expect(t, is_goal(p, cell), "the path does not end on a goal");
  else if (right.type == SQLITE_INTEGER)
    expect(t, cell == right.last_cell, "the path should end on cell number %d", right.last_cell);
  else
    expect(t, squared_gap(p, cell) == squared_gap(p, right.last_cell), "a closer cell is in reach");
}

/* Keeps up to three cells of a path, each step as likely as another. */
static void sample_cell(trial *t, int cell, int step) {
  enum { KEPT = 3 };
  if (step <= KEPT) t->on_path.count = step;
  int slot = step <= KEPT ? step - 1 : below(&t->dice, step);
  if (slot < KEPT) t->on_path.cells[slot] = cell;
}

/* Returns the cells as JSON, or NULL for no rows. */
static char *check_steps(trial *t, const problem *p, outcome right) {
  sqlite3_str *json = sqlite3_str_new(nullptr);
  int cell = -1, heading = NO_HEADING;
  double sum = 0, distance = INFINITY;
  ask(t, t->best, p,
      "SELECT step, row, col, distance, move FROM maze_path(:grid, $ends, $options)");
  for (int step = 0; next_row(t); step++) {
    int from = cell;
    cell = cell_at(t, 1);
    expect(t, sqlite3_column_int(t->statement, 0) == step, "step %d is misnumbered", step);
    if (step == 0) {
      expect(t, stands_for(p, &p->starts, cell), "the path does not begin on a start");
      expect(t, sqlite3_column_type(t->statement, 4) == SQLITE_NULL, "step 0 has a move");
    } else {
      sum += move_price(t, p, from, cell, &heading);
      expect(t, isfinite(sum), "step %d is not allowed", step);
    }
    if (step > 0) sample_cell(t, cell, step);
    distance = distance_at(t, 3, right.type);
    expect_distance(t, distance, sum);
    sqlite3_str_appendf(json, "%s[%d,%d]", step ? "," : "[", sqlite3_column_int(t->statement, 1),
                        sqlite3_column_int(t->statement, 2));
  }
  expect(t, distance == right.distance, "the path ends at %!.20g, maze_shortest_path gave %!.20g",
         distance, right.distance);
  if (cell >= 0) {
    check_last_cell(t, p, right, cell);
    sqlite3_str_appendall(json, "]");
  }
  return sqlite3_str_finish(json);
}

static void check_query(trial *t, const problem *p, outcome right) {
  ask(t, t->best, p, "SELECT maze_shortest_path(:grid, $ends, $options)");
  if (!next_row(t)) return;
  expect(t, sqlite3_column_type(t->statement, 0) != SQLITE_NULL, "the distance is NULL");
  double distance = distance_at(t, 0, right.type);
  expect_distance(t, distance, right.distance);
  right.distance = distance;
  char *cells = check_steps(t, p, right);
  for (int on_baseline = 0; on_baseline < 2; on_baseline++) {
    ask(t, on_baseline ? t->baseline : t->best, p,
        "SELECT maze_path_json(:grid, $ends, $options), maze_shortest_path(:grid, $ends, "
        "$options)");
    if (!next_row(t)) break;
    const char *json = (const char *)sqlite3_column_text(t->statement, 0);
    expect(t, sqlite3_stricmp(json, cells) == 0, "the cells differ from maze_path's");
    expect(t, distance_at(t, 1, right.type) == distance, "the distance differs from before");
  }
  sqlite3_free(cells);
}

static void check_reachable(trial *t, const problem *p, const double *field) {
  if (p->turn_cost > 0 || p->reach == CLOSEST || p->to_edge) return;
  bool all = true;
  for (int i = 0; i < p->goals.count; i++)
    all = all && isfinite(distance_to_place(p, field, p->goals.cells[i]));
  ask(t, t->best, p, "SELECT maze_reachable(:grid, $starts, $goals, $options)");
  if (next_row(t)) expect(t, sqlite3_column_int(t->statement, 0) == all, "should be %d", all);
}

/* The first query is to the goals that the problem has, and they are left as the last one's. */
static void check_queries(trial *t, problem *p) {
  double *field = reference_field(p, &p->starts, false);
  int type = distance_type(p);
  for (int i = 0; i < (p->radius ? 12 : 6) && !t->failed; i++) {
    if (i > 0 || p->goals.count == 0)
      choose_goals(p, chance(&t->dice, 85) ? 1 : between(&t->dice, 2, 6), &t->dice);
    choose_limit(t, p, field, p->goals.cells[0]);
    p->to_edge = p->reach == EXACT && chance(&t->dice, 5);
    check_query(t, p, right_outcome(p, field, type));
    if (i < 2) check_reachable(t, p, field);
  }
  free(field);
}

/* Cells avoided at random are seldom in the way, so some are also taken from the last path. */
void check_paths(trial *t) {
  for (int i = 0; i < (t->large ? 2 : 4) && !t->failed; i++) {
    problem p = random_problem(&t->world, &t->dice);
    t->on_path.count = 0;
    check_queries(t, &p);
    if (t->on_path.count == 0 || chance(&t->dice, 50)) continue;
    for (int j = 0; j < t->on_path.count; j++) add_avoided(&p, t->on_path.cells[j]);
    check_queries(t, &p);
  }
}

/* Of the cells near the start, one of the longest way round. */
static int worst_detour(trial *t, const problem *p, const double *field) {
  int worst = p->starts.cells[0], radius = between(&t->dice, 1, 8);
  for (int tries = 0; tries < 12; tries++) {
    int cell = random_cell_near(&t->world.map, p->starts.cells[0], radius, &t->dice);
    if (isfinite(field[cell]) && field[cell] > field[worst]) worst = cell;
  }
  return worst;
}

/* Short queries, half in a crowd, whose paths stray too far for a search of the neighbourhood. */
void check_detours(trial *t) {
  for (int i = 0; i < 24 && !t->failed; i++) {
    problem p = {.world = &t->world, .diagonals = chance(&t->dice, 30), .index = "false"};
    p.starts = (places){1, {random_free_cell(&t->world.map, &t->dice)}};
    if (!is_open(&p, p.starts.cells[0])) continue;
    for (int crowd = chance(&t->dice, 50) ? between(&t->dice, 20, MOST_AVOIDED) : 0; crowd; crowd--)
      add_avoided(&p, random_cell_near(&t->world.map, p.starts.cells[0], 9, &t->dice));
    double *field = partial_field(&p, 1500);
    for (int j = 0; j < 4; j++) {
      p.goals = (places){1, {worst_detour(t, &p, field)}};
      check_query(t, &p, right_outcome(&p, field, 0));
    }
    free(field);
  }
}
