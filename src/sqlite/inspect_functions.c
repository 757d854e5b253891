/* maze_cells, maze_cost, maze_find, maze_info and maze_valid: what is in a grid. */
#include "grid/packed.h"
#include "sqlite/arguments.h"
#include "sqlite/places.h"
#include "sqlite/results.h"
#include "sqlite/table.h"

static const mzp_grid *inspected_grid(mzp_call *call, int options_at) {
  mzp_options options;
  if (!mzp_options_argument(call, options_at, MZP_TAKES_READING, &options)) return nullptr;
  const mzp_map *map = mzp_map_argument(call, &options);
  return map ? map->grid : nullptr;
}

static void give_cell_cost(mzp_call *call, const mzp_grid *grid, mzp_cell cell) {
  if (!mzp_grid_is_free(grid, cell)) return;
  double cost = mzp_grid_cost(grid, mzp_grid_index(grid, cell));
  if (cost == (int)cost)
    sqlite3_result_int(call->context, (int)cost);
  else
    sqlite3_result_double(call->context, cost);
}

static void sql_cost(mzp_call *call) {
  const mzp_grid *grid = inspected_grid(call, 3);
  mzp_cell cell;
  if (grid && mzp_cell_argument(call, 1, grid, &cell)) give_cell_cost(call, grid, cell);
}

static void sql_find(mzp_call *call) {
  const mzp_grid *grid = inspected_grid(call, 2);
  mzp_text symbols;
  mzp_cells cells = {};
  if (grid && mzp_text_argument(call, 1, &symbols) &&
      mzp_find_symbols(grid, symbols, "symbols", &cells, call->status))
    mzp_result_cells(call, grid, &cells);
  mzp_free(cells.items);
}

static void sql_info(mzp_call *call) {
  const mzp_grid *grid = inspected_grid(call, 1);
  if (!grid) return;
  const mzp_frame *frame = &grid->frame;
  sqlite3_str *json = sqlite3_str_new(call->status->db);
  sqlite3_str_appendf(json, "{\"rows\":%d,\"cols\":%d,\"top_left\":[%d,%d],\"free\":%d,",
                      grid->rows, grid->cols, frame->top, frame->left, (int)grid->free_count);
  if (grid->free_count)
    sqlite3_str_appendf(json, "\"min_cost\":%.15g,\"max_cost\":%.15g", grid->min_cost,
                        grid->max_cost);
  else
    sqlite3_str_appendall(json, "\"min_cost\":null,\"max_cost\":null");
  sqlite3_str_appendf(json, ",\"resolution\":%.15g", frame->resolution);
  if (frame->in_world)
    sqlite3_str_appendf(json, ",\"origin\":[%.15g,%.15g,%.15g]", frame->origin[0], frame->origin[1],
                        frame->origin[2]);
  sqlite3_str_appendall(json, "}");
  mzp_result_built_json(call, json);
}

static void sql_valid(mzp_call *call) {
  mzp_text bytes;
  bool valid = mzp_text_argument(call, 0, &bytes) && mzp_is_packed(bytes) &&
               mzp_check_packed(bytes, call->status);
  if (call->status->code == SQLITE_ERROR) mzp_status_clear(call->status);
  sqlite3_result_int(call->context, valid);
}

typedef struct {
  mzp_cell cell;
  const mzp_grid *grid;
} inspected_rows;

enum { INSPECTED_COST = 2 };

static bool begin_inspected_rows(void *state, mzp_call *call) {
  inspected_rows *rows = state;
  rows->cell.col = -1;
  rows->grid = inspected_grid(call, 1);
  return rows->grid;
}

static bool next_inspected_row(void *state, mzp_status *) {
  inspected_rows *rows = state;
  rows->cell = mzp_grid_next(rows->grid, rows->cell);
  return rows->cell.row < rows->grid->rows;
}

static bool seek_inspected_row(void *, mzp_status *) {
  return true;
}

static void read_inspected_row(void *state, int column, mzp_call *call) {
  const inspected_rows *rows = state;
  if (column == INSPECTED_COST) {
    give_cell_cost(call, rows->grid, rows->cell);
    return;
  }
  char text[4];
  uint32_t symbol = mzp_grid_symbol(rows->grid, rows->cell);
  if (symbol)
    sqlite3_result_text(call->context, text, (int)mzp_utf8_encode(symbol, text), SQLITE_TRANSIENT);
}

static const mzp_table CELLS_TABLE = {.columns = "row INTEGER, col INTEGER, cost, symbol TEXT",
                                      .ascending = 1,
                                      .state_size = sizeof(inspected_rows),
                                      .begin = begin_inspected_rows,
                                      .next = next_inspected_row,
                                      .column = read_inspected_row,
                                      .seek = seek_inspected_row};

const mzp_function mzp_inspect_functions[] = {
    {"maze_cells", "grid [, options]", 1, 2, MZP_PURE, .table = &CELLS_TABLE},
    {"maze_cost", "grid, row, col [, options]", 3, 4, MZP_PURE, .scalar = sql_cost},
    {"maze_find", "source, symbols [, options]", 2, 3, MZP_PURE | MZP_GIVES_JSON,
     .scalar = sql_find},
    {"maze_info", "grid [, options]", 1, 2, MZP_PURE | MZP_GIVES_JSON, .scalar = sql_info},
    {"maze_valid", "value", 1, 1, MZP_PURE, .scalar = sql_valid},
    {}};
