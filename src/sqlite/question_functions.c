/* maze_regions, maze_tour, maze_all_paths and maze_visible. */
#include "search/any_angle/sight.h"
#include "search/questions/all_paths.h"
#include "search/questions/tour.h"
#include "search/regions.h"
#include "sqlite/binder.h"
#include "sqlite/connection.h"
#include "sqlite/results.h"
#include "sqlite/table.h"

typedef struct {
  mzp_region_walk walk; /* which begins with the row's cell */
  mzp_regions *regions;
} region_rows;

static bool begin_region_rows(void *state, mzp_call *call) {
  enum { ACCEPTED = MZP_TAKES_SEARCH_BUT_TURNS - MZP_TAKES(REACH) - MZP_TAKES(MAX_DISTANCE) };
  region_rows *rows = state;
  const mzp_query *query = mzp_bind_query(call, MZP_FORM_BARE, ACCEPTED, nullptr);
  if (!query) return false;
  rows->regions = mzp_regions_new(&query->rules, call->status);
  return rows->regions != nullptr;
}

static bool seek_region_row(void *state, mzp_status *status) {
  region_rows *rows = state;
  rows->walk.region = mzp_region_of(rows->regions, rows->walk.cell);
  return mzp_keep_going(status, 1) && rows->walk.region;
}

static bool next_region_row(void *state, mzp_status *status) {
  region_rows *rows = state;
  return mzp_region_walk_on(&rows->walk, rows->regions, status);
}

static void give_region_column(void *state, int column, mzp_call *call) {
  enum { REGION = 2 };
  const region_rows *rows = state;
  size_t value =
      column == REGION ? rows->walk.region : mzp_region_size(rows->regions, rows->walk.region);
  sqlite3_result_int64(call->context, (sqlite3_int64)value);
}

static void rewind_region_rows(void *state) {
  ((region_rows *)state)->walk = (mzp_region_walk){};
}

static void end_region_rows(void *state) {
  mzp_regions_release(((region_rows *)state)->regions);
}

static const mzp_table REGION_TABLE = {.columns =
                                           "row INTEGER, col INTEGER, region INTEGER, size INTEGER",
                                       .ascending = 1,
                                       .state_size = sizeof(region_rows),
                                       .begin = begin_region_rows,
                                       .next = next_region_row,
                                       .column = give_region_column,
                                       .rewind = rewind_region_rows,
                                       .seek = seek_region_row,
                                       .end = end_region_rows};

typedef struct {
  const mzp_query *query;
  mzp_visits visits;
  size_t given;
} tour_rows;

static bool begin_tour_rows(void *state, mzp_call *call) {
  static const mzp_tour_end ENDS[] = {[MZP_END_AT_START] = MZP_TOUR_RETURNS,
                                      [MZP_END_AT_LAST] = MZP_TOUR_ENDS_LAST,
                                      [MZP_END_AT_ANY] = MZP_TOUR_ENDS_ANYWHERE};
  enum { ACCEPTED = MZP_TAKES_SEARCH_BUT_TURNS | MZP_TAKES(END) | MZP_TAKES(ORDER) };
  tour_rows *rows = state;
  mzp_options options;
  rows->query = mzp_bind_query(call, MZP_FORM_STOPS, ACCEPTED, &options);
  if (!rows->query) return false;
  mzp_tour_plan plan = {&rows->query->listed_goals, ENDS[options.end],
                        options.order == MZP_ORDER_GIVEN};
  return mzp_tour(rows->query, &plan, &rows->visits, call->status);
}

static bool next_tour_row(void *state, mzp_status *) {
  tour_rows *rows = state;
  return rows->given++ < rows->visits.count;
}

static void give_tour_column(void *state, int column, mzp_call *call) {
  enum { VISIT, STOP, ROW, COL, DISTANCE };
  const tour_rows *rows = state;
  const mzp_visit *visit = &rows->visits.items[rows->given - 1];
  if (column == VISIT)
    sqlite3_result_int(call->context, (int)rows->given - 1);
  else if (column == STOP)
    sqlite3_result_int(call->context, visit->stop);
  else if (column <= COL)
    mzp_result_coordinate(call, rows->query->rules.grid, visit->cell, column - ROW);
  else if (column == DISTANCE)
    mzp_result_distance(call, &rows->query->rules, visit->length);
  else
    sqlite3_result_int(call->context, rows->query->listed_goals.count <= MZP_MOST_EXACT_STOPS);
}

static void rewind_tour_rows(void *state) {
  ((tour_rows *)state)->given = 0;
}

static void end_tour_rows(void *state) {
  mzp_room_release(&((tour_rows *)state)->visits.room);
}

static const mzp_table TOUR_TABLE = {
    .columns = "visit INTEGER, stop INTEGER, row INTEGER, col INTEGER, distance, "
               "exact INTEGER",
    .ascending = 1,
    .state_size = sizeof(tour_rows),
    .begin = begin_tour_rows,
    .next = next_tour_row,
    .column = give_tour_column,
    .rewind = rewind_tour_rows,
    .end = end_tour_rows};

static bool begin_all_path_rows(void *state, mzp_call *call) {
  mzp_all_paths *paths = state;
  paths->tree.query = mzp_bind_query(call, MZP_FORM_ENDS, MZP_TAKES_SEARCH_BUT_TURNS, nullptr);
  if (!paths->tree.query) return false;
  paths->current = &call->lease->path;
  return true;
}

static bool next_all_path_row(void *state, mzp_status *status) {
  return mzp_all_paths_next(state, status);
}

enum { ALL_PATH_NUMBER, ALL_PATH_DISTANCE };

static double all_path_value(const void *state, int column) {
  const mzp_all_paths *paths = state;
  return column == ALL_PATH_NUMBER ? (double)paths->asked
                                   : mzp_rules_distance(&paths->tree.query->rules, paths->length);
}

static void give_all_path_column(void *state, int column, mzp_call *call) {
  mzp_all_paths *paths = state;
  const mzp_rules *rules = &paths->tree.query->rules;
  const mzp_cells *cells;
  if (column == ALL_PATH_NUMBER)
    sqlite3_result_int64(call->context, paths->asked);
  else if (column == ALL_PATH_DISTANCE)
    mzp_result_distance(call, rules, paths->length);
  else if ((cells = mzp_all_paths_cells(paths, call->status)))
    mzp_result_cells(call, rules->grid, cells);
}

static void end_all_path_rows(void *state) {
  mzp_all_paths_release(state);
}

static const mzp_table ALL_PATH_TABLE = {.columns = "number INTEGER, distance, path TEXT",
                                         .ascending = 1 | 2,
                                         .state_size = sizeof(mzp_all_paths),
                                         .begin = begin_all_path_rows,
                                         .next = next_all_path_row,
                                         .column = give_all_path_column,
                                         .value = all_path_value,
                                         .end = end_all_path_rows};

static void tell_if_visible(mzp_call *call) {
  const mzp_query *query =
      mzp_bind_query(call, MZP_FORM_SIGHT, MZP_TAKES(AVOID) | MZP_TAKES(INDEX), nullptr);
  if (!query || !query->map->grid->rows) return;
  sqlite3_result_int(call->context, query->starts.count && query->goals.count &&
                                        mzp_in_sight(&query->rules, query->starts.items[0],
                                                     query->goals.items[0], call->status));
}

const mzp_function mzp_question_functions[] = {
    {"maze_regions", "grid [, options]", 1, 2, MZP_PURE, .table = &REGION_TABLE},
    {"maze_tour", "grid, stops [, options]", 2, 3, MZP_PURE, .table = &TOUR_TABLE},
    {"maze_all_paths", "grid, ends [, options]", 3, 6, MZP_PURE, .table = &ALL_PATH_TABLE},
    {"maze_visible", "grid, row1, col1, row2, col2 [, options]", 5, 6, MZP_PURE,
     .scalar = tell_if_visible},
    {}};
