/* maze_grid, maze_from_cells and maze_from_ros make grids; maze_to_cell and maze_to_world relate
 * them to the world. */
#include "grid/frame.h"
#include "read/cell_rows.h"
#include "read/ros.h"
#include "sqlite/arguments.h"
#include "sqlite/connection.h"
#include "sqlite/places.h"
#include "sqlite/results.h"
#include "sqlite/tuples.h"
#include <limits.h>

static void sql_grid(mzp_call *call) {
  mzp_options options;
  if (mzp_options_argument(call, 1, MZP_TAKES_READING, &options))
    mzp_result_grid(call, mzp_grid_argument(call, 0, &options.reading));
}

static void sql_from_ros(mzp_call *call) {
  mzp_options options;
  mzp_text image, yaml;
  if (mzp_options_argument(call, 2, MZP_TAKES(UNKNOWN), &options) &&
      mzp_written_argument(call, 0, "image", &image) &&
      mzp_written_argument(call, 1, "yaml", &yaml))
    mzp_result_grid(call, mzp_read_ros(image, yaml, &call->connection->ros_yaml,
                                       options.reading.unknown, call->isa, call->status));
}

/* SQLite zeroes this for each group, at the size that the group's first row asks for. */
typedef struct {
  bool begun, spoilt; /* spoilt by an error or a NULL coordinate */
  mzp_cell_rows rows;
  size_t options_size;
  char options[]; /* of the first row */
} cells_aggregate;

[[gnu::noinline]] static bool begin_cells(mzp_call *call, cells_aggregate *cells, mzp_text json) {
  enum { ACCEPTED = MZP_TAKES(FORMAT) - MZP_TAKES(WALL) }; /* wall to resolution */
  cells->begun = true;
  cells->options_size = json.size;
  if (json.size) memcpy(cells->options, json.bytes, json.size);
  const mzp_options *options =
      mzp_options_like_last(call, json, ACCEPTED, &call->connection->cell_options);
  return options && mzp_cell_rows_init(&cells->rows, &options->reading, call->status);
}

MZP_INLINE bool has_first_options(const cells_aggregate *cells, mzp_text json) {
  return json.size == cells->options_size &&
         (!json.size || memcmp(json.bytes, cells->options, json.size) == 0);
}

static bool heed_cells_options(mzp_call *call, cells_aggregate *cells, mzp_text json) {
  if (!cells->begun) return begin_cells(call, cells, json);
  return has_first_options(cells, json) ||
         mzp_fail(call->status, "options must be the same on every row of a group");
}

MZP_INLINE bool cell_row_coordinate(mzp_call *call, int at, const char *name, int32_t *coordinate) {
  if (sqlite3_value_type(call->arguments[at]) == SQLITE_INTEGER) {
    int64_t whole = sqlite3_value_int64(call->arguments[at]);
    *coordinate = (int32_t)whole;
    if (whole >= -MZP_MAX_COORDINATE && whole <= MZP_MAX_COORDINATE) return true;
  }
  return mzp_coordinate_argument(call, at, name, coordinate);
}

static bool has_control_byte(mzp_text text) {
  for (size_t at = 0; at < MZP_MIN(text.size, sizeof(double)); at++)
    if ((uint8_t)text.bytes[at] < '\t') return true;
  return false;
}

static bool cell_row_value(mzp_call *call, mzp_value *value) {
  int type = sqlite3_value_type(call->arguments[2]);
  *value = (mzp_value){type == SQLITE_NULL ? MZP_VALUE_NULL : MZP_VALUE_NUMBER, 0, {}};
  if (type == SQLITE_INTEGER) {
    value->number = (double)sqlite3_value_int64(call->arguments[2]);
  } else if (type == SQLITE_FLOAT) {
    value->number = sqlite3_value_double(call->arguments[2]);
  } else if (type != SQLITE_NULL) {
    if (!mzp_text_argument(call, 2, &value->text)) return false;
    if (type == SQLITE_BLOB && has_control_byte(value->text))
      return mzp_refuse_blob_number(call, "value");
    *value = mzp_text_value(value->text);
  }
  return true;
}

[[gnu::noinline]] static void add_any_cell_row(mzp_call *call) {
  mzp_text json = {};
  if (call->count > 3) mzp_text_argument(call, 3, &json);
  size_t size = sizeof(cells_aggregate) + json.size;
  cells_aggregate *cells =
      size <= INT_MAX ? sqlite3_aggregate_context(call->context, (int)size) : nullptr;
  mzp_cell cell;
  mzp_value value;
  if (!cells)
    mzp_fail_code(call->status, SQLITE_NOMEM);
  else if (!mzp_ok(call->status) || !heed_cells_options(call, cells, json) ||
           !cell_row_coordinate(call, 0, "row", &cell.row) ||
           !cell_row_coordinate(call, 1, "col", &cell.col) || !cell_row_value(call, &value) ||
           !mzp_cell_rows_add(&cells->rows, cell, &value, call->status))
    cells->spoilt = true;
}

/* Three integers, after a group's first row. Does nothing, and returns false, for any other. */
static bool add_usual_cell_row(const mzp_call *call) {
  sqlite3_value **values = call->arguments;
  if (sqlite3_value_type(values[2]) != SQLITE_INTEGER) return false;
  mzp_text json = {};
  if (call->count > 3) {
    if (sqlite3_value_type(values[3]) != SQLITE_TEXT ||
        !(json.bytes = (const char *)sqlite3_value_text(values[3])))
      return false;
    json.size = (size_t)sqlite3_value_bytes(values[3]);
  }
  cells_aggregate *cells = sqlite3_aggregate_context(call->context, 0);
  return cells && has_first_options(cells, json) &&
         sqlite3_value_type(values[0]) == SQLITE_INTEGER &&
         sqlite3_value_type(values[1]) == SQLITE_INTEGER &&
         mzp_cell_rows_add_usual(&cells->rows, sqlite3_value_int64(values[0]),
                                 sqlite3_value_int64(values[1]), sqlite3_value_int64(values[2]));
}

static void step_from_cells(mzp_call *call) {
  if (!add_usual_cell_row(call)) add_any_cell_row(call);
}

static void final_from_cells(mzp_call *call) {
  cells_aggregate *cells = sqlite3_aggregate_context(call->context, 0);
  if (!cells) return;
  if (!cells->spoilt)
    mzp_result_grid(call, mzp_cell_rows_finish(&cells->rows, call->isa, call->status));
  mzp_cell_rows_release(&cells->rows);
}

typedef struct {
  const mzp_grid *grid;
  sqlite3_str *json;
  bool is_one_pair;
} pair_conversion;

/* What goes before a pair in the result. */
static const char *lead_of_pair(pair_conversion *conversion, const mzp_tuple *pair) {
  conversion->is_one_pair = !pair->depth;
  if (!pair->depth) return "";
  return sqlite3_str_length(conversion->json) ? "," : "[";
}

static bool convert_to_cell(void *context, const mzp_tuple *pair, mzp_status *status) {
  pair_conversion *conversion = context;
  const mzp_grid *grid = conversion->grid;
  const mzp_frame *frame = &grid->frame;
  mzp_world_point point = {pair->numbers[0], pair->numbers[1]};
  mzp_cell cell;
  if (!mzp_cell_at_point(grid, point, &cell))
    return mzp_fail(status,
                    "point (%.15g, %.15g) is outside the grid, which is %.15g wide and %.15g high "
                    "from its origin (%.15g, %.15g) at yaw %.15g",
                    point.x, point.y, grid->cols * frame->resolution,
                    grid->rows * frame->resolution, frame->origin[0], frame->origin[1],
                    frame->origin[2]);
  sqlite3_str_appendf(conversion->json, "%s[%d,%d]", lead_of_pair(conversion, pair),
                      cell.row + frame->top, cell.col + frame->left);
  return true;
}

static bool convert_to_world(void *context, const mzp_tuple *pair, mzp_status *status) {
  pair_conversion *conversion = context;
  mzp_cell cell;
  if (!mzp_locate(conversion->grid, pair->numbers[0], pair->numbers[1], "cell", &cell, status))
    return false;
  mzp_world_point point = mzp_centre_of_cell(conversion->grid, cell);
  sqlite3_str_appendf(conversion->json, "%s[%!.15g,%!.15g]", lead_of_pair(conversion, pair),
                      point.x, point.y);
  return true;
}

static void convert_pairs(mzp_call *call, mzp_tuple_reader reader) {
  mzp_options none;
  mzp_text pairs;
  if (!mzp_parse_options((mzp_text){}, 0, &none, call->status) ||
      !mzp_written_argument(call, 1, reader.name, &pairs))
    return;
  const mzp_map *map = mzp_map_argument(call, &none);
  if (!map) return;
  if (!map->grid->frame.in_world) {
    mzp_fail(call->status, "grid has no place in the world; one from maze_from_ros has");
    return;
  }
  pair_conversion conversion = {map->grid, sqlite3_str_new(call->status->db), false};
  reader.least = reader.most = 2;
  reader.deepest = 1;
  reader.context = &conversion;
  mzp_read_tuples(pairs, &reader, call->status);
  if (!conversion.is_one_pair)
    sqlite3_str_appendall(conversion.json, sqlite3_str_length(conversion.json) ? "]" : "[]");
  mzp_result_built_json(call, conversion.json);
}

static void sql_to_cell(mzp_call *call) {
  convert_pairs(call,
                (mzp_tuple_reader){"points", "[x,y] or a list of those", .visit = convert_to_cell});
}

static void sql_to_world(mzp_call *call) {
  convert_pairs(
      call, (mzp_tuple_reader){"cells", "[row,col] or a list of those", .visit = convert_to_world});
}

const mzp_function mzp_source_functions[] = {
    {"maze_grid", "source [, options]", 1, 2, MZP_PURE, .scalar = sql_grid},
    {"maze_from_cells", "row, col, value [, options]", 3, 4, MZP_PURE, .step = step_from_cells,
     .final = final_from_cells},
    {"maze_from_ros", "image, yaml [, options]", 2, 3, MZP_PURE, .scalar = sql_from_ros},
    {"maze_to_cell", "grid, points", 2, 2, MZP_PURE | MZP_GIVES_JSON, .scalar = sql_to_cell},
    {"maze_to_world", "grid, cells", 2, 2, MZP_PURE | MZP_GIVES_JSON, .scalar = sql_to_world},
    {}};
