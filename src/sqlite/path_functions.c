/* maze_shortest_path, maze_path and maze_path_json. */
#include "search/questions/shortest.h"
#include "sqlite/binder.h"
#include "sqlite/connection.h"
#include "sqlite/results.h"
#include "sqlite/table.h"
#include <math.h>

static mzp_query *bind_path_query(mzp_call *call) {
  return mzp_bind_query(call, MZP_FORM_ENDS, MZP_TAKES_SEARCH | MZP_TAKES_PATH_VALUES, nullptr);
}

static void sql_shortest_path(mzp_call *call) {
  const mzp_query *query = bind_path_query(call);
  if (!query) return;
  double length = mzp_shortest(query, nullptr, call->status);
  if (length == INFINITY)
    sqlite3_result_int(call->context, -1);
  else
    mzp_result_distance(call, &query->rules, length);
}

/* The lease that holds the query and its path; NULL if there is no path. */
static const mzp_lease *find_path_for(mzp_call *call) {
  const mzp_query *query = bind_path_query(call);
  if (!query || mzp_shortest(query, &call->lease->path, call->status) == INFINITY) return nullptr;
  return call->lease;
}

static void sql_path_json(mzp_call *call) {
  const mzp_lease *lease = find_path_for(call);
  if (lease) mzp_result_cells(call, lease->query.map->grid, &lease->path.cells);
}

typedef struct {
  const mzp_lease *lease;
  size_t rows_given;
  mzp_walk walk; /* catches up only when a column needs it */
} path_rows;

enum { PATH_STEP, PATH_ROW, PATH_COL, PATH_DISTANCE, PATH_MOVE };

static bool begin_path_rows(void *state, mzp_call *call) {
  path_rows *rows = state;
  rows->lease = find_path_for(call);
  return rows->lease;
}

static bool next_path_row(void *state, mzp_status *) {
  path_rows *rows = state;
  return rows->rows_given++ < rows->lease->path.cells.count;
}

static void rewind_path_rows(void *state) {
  path_rows *rows = state;
  *rows = (path_rows){.lease = rows->lease};
}

static void read_path_row(void *state, int column, mzp_call *call) {
  static const char *const MOVE_NAMES[] = {[MZP_RIGHT] = "right",
                                           [MZP_LEFT] = "left",
                                           [MZP_DOWN] = "down",
                                           [MZP_UP] = "up",
                                           [MZP_DOWN_RIGHT] = "down-right",
                                           [MZP_UP_LEFT] = "up-left",
                                           [MZP_DOWN_LEFT] = "down-left",
                                           [MZP_UP_RIGHT] = "up-right",
                                           [MZP_BY_LINK] = "link",
                                           [MZP_NO_MOVE] = nullptr};
  path_rows *rows = state;
  const mzp_rules *rules = &rows->lease->query.rules;
  const mzp_path *path = &rows->lease->path;
  size_t step = rows->rows_given - 1;
  if (column == PATH_STEP) {
    sqlite3_result_int64(call->context, (int64_t)step);
  } else if (column <= PATH_COL) {
    mzp_result_coordinate(call, rules->grid, path->cells.items[step], column - PATH_ROW);
  } else {
    while (rows->walk.step < step && mzp_keep_going(call->status, 1))
      mzp_walk_on(&rows->walk, path, rules);
    if (column == PATH_DISTANCE)
      mzp_result_distance(call, rules, rows->walk.length);
    else if (step)
      sqlite3_result_text(call->context, MOVE_NAMES[rows->walk.move], -1, SQLITE_STATIC);
  }
}

static const mzp_table PATH_TABLE = {
    .columns = "step INTEGER, row INTEGER, col INTEGER, distance, move TEXT",
    .ascending = 1 << PATH_STEP | 1 << PATH_DISTANCE,
    .state_size = sizeof(path_rows),
    .begin = begin_path_rows,
    .next = next_path_row,
    .column = read_path_row,
    .rewind = rewind_path_rows};

static const char PATH_USAGE[] = "grid, start_row, start_col, goal_row, goal_col [, options]) or "
                                 "(grid, starts, goals [, options]";

const mzp_function mzp_path_functions[] = {
    {"maze_shortest_path", PATH_USAGE, 3, 6, MZP_PURE, .scalar = sql_shortest_path},
    {"maze_path_json", PATH_USAGE, 3, 6, MZP_PURE | MZP_GIVES_JSON, .scalar = sql_path_json},
    {"maze_path", PATH_USAGE, 3, 6, MZP_PURE, .table = &PATH_TABLE},
    {}};
