/* maze_matrix and maze_reachable: an answer for each goal. */
#include "search/planner.h"
#include "sqlite/binder.h"
#include "sqlite/results.h"
#include "sqlite/table.h"
#include <math.h>

/* Room for a length to each listed goal, and after those for one to each stand-in. */
static double *new_goal_lengths(const mzp_query *query, mzp_room *room, mzp_status *status) {
  return mzp_room_take(room, query->listed_goals.count + query->goals.count, sizeof(double),
                       status);
}

/* The least length from any of `starts` to any stand-in of each listed goal. */
static bool measure_listed_goals(const mzp_query *query, const mzp_cells *starts, double *lengths,
                                 mzp_status *status) {
  const mzp_cells *listed = &query->listed_goals;
  double *next = lengths + listed->count;
  bool searched = starts->count && query->goals.count;
  if (searched && !mzp_lengths_to_each(query, starts, &query->goals, next, status)) return false;
  for (size_t goal = 0; goal < listed->count && mzp_keep_going(status, 1); goal++) {
    mzp_cell stand_ins[4];
    int count = searched ? mzp_rules_stand_ins(&query->rules, listed->items[goal], stand_ins) : 0;
    for (lengths[goal] = INFINITY; count; count--, next++)
      lengths[goal] = MZP_MIN(lengths[goal], *next);
  }
  return mzp_ok(status);
}

static void sql_reachable(mzp_call *call) {
  const mzp_query *query = mzp_bind_query(call, MZP_FORM_ENDS, MZP_TAKES_SEARCH_BUT_TURNS, nullptr);
  size_t count = query ? query->listed_goals.count : 0;
  bool all = false;
  if (count == 1) {
    all = mzp_shortest_by_steps(query, nullptr, call->status) < INFINITY;
  } else if (count) {
    mzp_room room;
    double *lengths = new_goal_lengths(query, &room, call->status);
    all = lengths && measure_listed_goals(query, &query->starts, lengths, call->status);
    for (size_t goal = 0; all && goal < count; goal++) all = lengths[goal] < INFINITY;
    mzp_room_release(&room);
  }
  sqlite3_result_int(call->context, all);
}

typedef struct {
  const mzp_query *query;
  size_t start, goals_given;
  size_t measured; /* the start that `lengths` are from; SIZE_MAX for none */
  double *lengths;
  mzp_room room;
} matrix_rows;

enum {
  MATRIX_START = 0,
  MATRIX_GOAL = 1,
  MATRIX_START_ROW = 2,
  MATRIX_GOAL_ROW = 4,
  MATRIX_DISTANCE = 6
};

static bool begin_matrix_rows(void *state, mzp_call *call) {
  matrix_rows *rows = state;
  const mzp_query *query = rows->query =
      mzp_bind_query(call, MZP_FORM_ENDS, MZP_TAKES_SEARCH, nullptr);
  if (!query || !query->listed_starts.count || !query->listed_goals.count) return false;
  rows->measured = SIZE_MAX;
  rows->lengths = new_goal_lengths(query, &rows->room, call->status);
  return rows->lengths;
}

static bool next_matrix_row(void *state, mzp_status *) {
  matrix_rows *rows = state;
  if (rows->goals_given++ < rows->query->listed_goals.count) return true;
  rows->goals_given = 1;
  return ++rows->start < rows->query->listed_starts.count;
}

static void rewind_matrix_rows(void *state) {
  matrix_rows *rows = state;
  rows->start = rows->goals_given = 0;
}

/* A start is searched from only when one of its distances is read. */
static bool measure_matrix_start(matrix_rows *rows, mzp_status *status) {
  const mzp_query *query = rows->query;
  mzp_cell stand_ins[4];
  int count =
      mzp_rules_stand_ins(&query->rules, query->listed_starts.items[rows->start], stand_ins);
  mzp_cells starts = {stand_ins, (size_t)count, MZP_COUNT_OF(stand_ins)};
  rows->measured = rows->start;
  return measure_listed_goals(query, &starts, rows->lengths, status);
}

static void read_matrix_row(void *state, int column, mzp_call *call) {
  matrix_rows *rows = state;
  const mzp_query *query = rows->query;
  size_t goal = rows->goals_given - 1;
  if (column <= MATRIX_GOAL)
    sqlite3_result_int64(call->context, (int64_t)(column == MATRIX_START ? rows->start : goal));
  else if (column < MATRIX_GOAL_ROW)
    mzp_result_coordinate(call, query->rules.grid, query->listed_starts.items[rows->start],
                          column - MATRIX_START_ROW);
  else if (column < MATRIX_DISTANCE)
    mzp_result_coordinate(call, query->rules.grid, query->listed_goals.items[goal],
                          column - MATRIX_GOAL_ROW);
  else if (rows->measured == rows->start || measure_matrix_start(rows, call->status))
    mzp_result_distance(call, &query->rules, rows->lengths[goal]);
}

static void end_matrix_rows(void *state) {
  mzp_room_release(&((matrix_rows *)state)->room);
}

static const mzp_table MATRIX_TABLE = {
    .columns = "start INTEGER, goal INTEGER, start_row INTEGER, start_col INTEGER, "
               "goal_row INTEGER, goal_col INTEGER, distance",
    .ascending = 1 << MATRIX_START,
    .state_size = sizeof(matrix_rows),
    .begin = begin_matrix_rows,
    .next = next_matrix_row,
    .column = read_matrix_row,
    .rewind = rewind_matrix_rows,
    .end = end_matrix_rows};

const mzp_function mzp_pair_functions[] = {
    {"maze_reachable", "grid, starts, goals [, options]", 3, 4, MZP_PURE, .scalar = sql_reachable},
    {"maze_matrix", "grid, starts, goals [, options]", 3, 4, MZP_PURE, .table = &MATRIX_TABLE},
    {}};
