/* maze_distances, maze_flow and maze_distance_blob: each cell's distance from or to places. */
#include "search/engines.h"
#include "search/general/search.h"
#include "sqlite/binder.h"
#include "sqlite/results.h"
#include "sqlite/table.h"

typedef struct {
  mzp_settled settled; /* which begins with the row's cell */
  const mzp_query *query;
  mzp_search *search;
  mzp_cells origins; /* for each of the search's sources, the listed place that it stands for */
} field_rows;

enum { FIELD_DISTANCE = 2, FIELD_START_ROW = 3, FLOW_NEXT_ROW = 3, FLOW_GOAL_ROW = 5 };

static bool list_origins(field_rows *rows, const mzp_cells *listed, mzp_status *status) {
  for (size_t i = 0; i < listed->count && mzp_keep_going(status, 1); i++) {
    mzp_cell stand_ins[4];
    for (int n = mzp_rules_stand_ins(&rows->query->rules, listed->items[i], stand_ins); n; n--)
      if (!MZP_APPEND(&rows->origins, listed->items[i], status)) return false;
  }
  return mzp_ok(status);
}

static bool begin_field_rows(field_rows *rows, mzp_call *call, bool backwards) {
  const mzp_query *query = rows->query =
      backwards ? mzp_bind_query(call, MZP_FORM_GOALS, MZP_TAKES_SEARCH_BUT_TURNS, nullptr)
                : mzp_bind_query(call, MZP_FORM_STARTS, MZP_TAKES_SEARCH, nullptr);
  if (!query) return false;
  mzp_search_plan plan = {.sources = backwards ? &query->goals : &query->starts,
                          .backwards = backwards,
                          .seeks = call->seeks};
  if (!plan.sources->count) return false;
  bool reads_origin = call->used_columns >> (FIELD_DISTANCE + 1);
  plan.nearest_source = reads_origin && plan.sources->count > 1;
  if (reads_origin &&
      !list_origins(rows, backwards ? &query->listed_goals : &query->listed_starts, call->status))
    return false;
  rows->search = mzp_search_begin(&query->rules, &plan, query->scratch, call->status);
  return rows->search;
}

static bool begin_distance_rows(void *state, mzp_call *call) {
  return begin_field_rows(state, call, false);
}

static bool begin_flow_rows(void *state, mzp_call *call) {
  return begin_field_rows(state, call, true);
}

static bool next_field_row(void *state, mzp_status *status) {
  field_rows *rows = state;
  return mzp_search_next(rows->search, &rows->settled, status);
}

static bool seek_field_row(void *state, mzp_status *status) {
  field_rows *rows = state;
  return mzp_search_seek(rows->search, rows->settled.cell, &rows->settled, status);
}

static void give_field_origin(const field_rows *rows, int axis, mzp_call *call) {
  mzp_cell origin = rows->origins.items[rows->origins.count > 1 ? rows->settled.source : 0];
  mzp_result_coordinate(call, rows->query->rules.grid, origin, axis);
}

static void read_distance_row(void *state, int column, mzp_call *call) {
  const field_rows *rows = state;
  if (column == FIELD_DISTANCE)
    mzp_result_distance(call, &rows->query->rules, rows->settled.length);
  else
    give_field_origin(rows, column - FIELD_START_ROW, call);
}

static void read_flow_row(void *state, int column, mzp_call *call) {
  const field_rows *rows = state;
  if (column == FIELD_DISTANCE)
    read_distance_row(state, column, call);
  else if (column >= FLOW_GOAL_ROW)
    give_field_origin(rows, column - FLOW_GOAL_ROW, call);
  else if (rows->settled.move != MZP_NO_MOVE)
    mzp_result_coordinate(call, rows->query->rules.grid,
                          mzp_search_previous(rows->search, &rows->settled),
                          column - FLOW_NEXT_ROW);
}

static double field_row_distance(const void *state, int) {
  const field_rows *rows = state;
  return mzp_rules_distance(&rows->query->rules, rows->settled.length);
}

static void end_field_rows(void *state) {
  field_rows *rows = state;
  if (rows->search) mzp_search_end(rows->search, rows->query->scratch);
  mzp_free(rows->origins.items);
}

static const mzp_table DISTANCES_TABLE = {
    .columns = "row INTEGER, col INTEGER, distance, start_row INTEGER, start_col INTEGER",
    .ascending = 1 << FIELD_DISTANCE,
    .state_size = sizeof(field_rows),
    .begin = begin_distance_rows,
    .next = next_field_row,
    .column = read_distance_row,
    .seek = seek_field_row,
    .value = field_row_distance,
    .end = end_field_rows};

static const mzp_table FLOW_TABLE = {
    .columns = "row INTEGER, col INTEGER, distance, next_row INTEGER, next_col INTEGER, "
               "goal_row INTEGER, goal_col INTEGER",
    .ascending = 1 << FIELD_DISTANCE,
    .state_size = sizeof(field_rows),
    .begin = begin_flow_rows,
    .next = next_field_row,
    .column = read_flow_row,
    .seek = seek_field_row,
    .value = field_row_distance,
    .end = end_field_rows};

static void make_little_endian(float *field, size_t count) {
  for (size_t i = 0; __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && i < count; i++) {
    uint32_t bits;
    memcpy(&bits, &field[i], sizeof bits);
    bits = __builtin_bswap32(bits);
    memcpy(&field[i], &bits, sizeof bits);
  }
}

static void sql_distance_blob(mzp_call *call) {
  const mzp_query *query = mzp_bind_query(call, MZP_FORM_STARTS, MZP_TAKES_SEARCH, nullptr);
  if (!query || !query->starts.count) return;
  size_t size = mzp_grid_size(query->map->grid) * sizeof(float);
  float *field = mzp_result_make_room(call, size) ? mzp_alloc(size, 1, call->status) : nullptr;
  if (!field) return;
  if (mzp_distance_field(query, field, call->status))
    make_little_endian(field, size / sizeof *field);
  mzp_result_blob(call, field, size);
}

const mzp_function mzp_field_functions[] = {
    {"maze_distances", "grid, starts [, options]", 2, 3, MZP_PURE, .table = &DISTANCES_TABLE},
    {"maze_flow", "grid, goals [, options]", 2, 3, MZP_PURE, .table = &FLOW_TABLE},
    {"maze_distance_blob", "grid, starts [, options]", 2, 3, MZP_PURE, .scalar = sql_distance_blob},
    {}};
