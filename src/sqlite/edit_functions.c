/* maze_set, maze_inflate and maze_overlay. */
#include "grid/edit.h"
#include "sqlite/arguments.h"
#include "sqlite/places.h"
#include "sqlite/results.h"

static const mzp_grid *grid_to_edit(mzp_call *call, int options_at) {
  mzp_options options;
  if (!mzp_options_argument(call, options_at, MZP_TAKES_READING, &options)) return nullptr;
  const mzp_map *map = mzp_map_argument(call, &options);
  return map ? map->grid : nullptr;
}

/* A wall is -1. */
static bool cost_argument(mzp_call *call, int at, double *cost) {
  mzp_text text;
  int type = sqlite3_value_type(call->arguments[at]);
  bool is_number = type == SQLITE_INTEGER || type == SQLITE_FLOAT;
  *cost = is_number ? sqlite3_value_double(call->arguments[at]) : -1;
  if (!mzp_text_argument(call, at, &text)) return false;
  if (mzp_text_is(text, "wall")) return true;
  if ((is_number || mzp_parse_number(text, cost)) && *cost >= 0 && *cost <= MZP_MAX_COST)
    return true;
  return mzp_fail(call->status, "cost must be a number from 0 to %d, or 'wall', not '%.*s'",
                  (int)MZP_MAX_COST, MZP_SHOWN(text));
}

static void sql_maze_set(mzp_call *call) {
  if (mzp_is_null(call, 1)) mzp_fail(call->status, "places is NULL; give '[]' to change no cell");
  if (mzp_is_null(call, 2)) mzp_fail(call->status, "cost is NULL; give a number, or 'wall'");
  double cost;
  mzp_text places;
  if (!mzp_ok(call->status) || !cost_argument(call, 2, &cost)) return;
  const mzp_grid *grid = grid_to_edit(call, 3);
  if (!grid || !mzp_written_argument(call, 1, "places", &places)) return;
  mzp_cells cells = {};
  mzp_place_reader reader = {.grid = grid, .name = "places"};
  if (mzp_read_places(places, &reader, &cells, call->status))
    mzp_result_grid(call, mzp_grid_with_cost(grid, &cells, cost, call->status));
  mzp_free(cells.items);
}

static void sql_maze_inflate(mzp_call *call) {
  double radius;
  const mzp_grid *grid = grid_to_edit(call, 2);
  if (!grid || !mzp_number_argument(call, 1, "radius", &radius)) return;
  if (radius < 0) {
    mzp_fail(call->status, "radius must be 0 or more, not %.15g", radius);
    return;
  }
  double in_cells = radius / grid->frame.resolution * (1 + MZP_TOLERANCE);
  mzp_result_grid(call, mzp_grid_inflate(grid, in_cells, call->status));
}

static void sql_maze_overlay(mzp_call *call) {
  const mzp_read_options as_it_is = {};
  mzp_cell first;
  bool placed = call->count > 2;
  if (call->count == 3) {
    mzp_fail(call->status, "row needs col after it; there are no options, so read a source that "
                           "needs some with maze_grid first");
    return;
  }
  if (placed && !(mzp_coordinate_argument(call, 2, "row", &first.row) &&
                  mzp_coordinate_argument(call, 3, "col", &first.col)))
    return;
  mzp_grid *grid = mzp_grid_argument(call, 0, &as_it_is);
  mzp_grid *other = grid ? mzp_grid_argument(call, 1, &as_it_is) : nullptr;
  if (other)
    mzp_result_grid(call, mzp_grid_overlay(grid, other, placed ? &first : nullptr, call->status));
  mzp_grid_release(grid);
  mzp_grid_release(other);
}

const mzp_function mzp_edit_functions[] = {
    {"maze_set", "grid, places, cost [, options]", 3, 4, MZP_PURE, .scalar = sql_maze_set},
    {"maze_inflate", "grid, radius [, options]", 2, 3, MZP_PURE, .scalar = sql_maze_inflate},
    {"maze_overlay", "grid, other [, row, col]", 2, 4, MZP_PURE, .scalar = sql_maze_overlay},
    {}};
