/* maze_render: gathers a scene, searching where it needs to, and has it drawn. */
#include "draw/draw.h"
#include "search/any_angle/sight.h"
#include "search/engines.h"
#include "sqlite/binder.h"
#include "sqlite/places.h"
#include "sqlite/results.h"
#include "sqlite/tuples.h"
#include <stdlib.h>

enum { RENDER_PICTURE_OPTIONS = MZP_TAKES(SCALE) | MZP_TAKES(MARKS) | MZP_TAKES(HEAT) };

static bool add_path_point(void *context, const mzp_tuple *tuple, mzp_status *status) {
  mzp_scene *scene = context;
  mzp_point point = {.arrival = tuple->position ? MZP_POINT_WALKED : MZP_POINT_START};
  if (!scene->points.count) point.arrival = MZP_POINT_START;
  return mzp_locate(scene->grid, tuple->numbers[0], tuple->numbers[1], "path", &point.cell,
                    status) &&
         MZP_APPEND(&scene->points, point, status);
}

static bool read_drawn_paths(mzp_call *call, mzp_scene *scene) {
  mzp_text text;
  if (!mzp_text_argument(call, 1, &text)) return mzp_ok(call->status);
  mzp_tuple_reader reader = {.name = "path",
                             .expected =
                                 "[[row,col],...], a list of those, or NULL (options come third)",
                             .least = 2,
                             .most = 2,
                             .deepest = 2,
                             .visit = add_path_point,
                             .context = scene};
  return mzp_read_tuples(text, &reader, call->status);
}

static mzp_cell step_into(const mzp_point *point) {
  return (mzp_cell){point->cell.row - point[-1].cell.row, point->cell.col - point[-1].cell.col};
}

static bool is_long_step(mzp_cell step) {
  return abs(step.row) > 1 || abs(step.col) > 1;
}

/* A path does not say which of its long steps are links. They all are if it lists the cells of a
 * straight line one by one, which an any-angle path never does; otherwise only those through walls.
 */
static void find_jumps(const mzp_grid *grid, mzp_point *path, size_t count, mzp_status *status) {
  const mzp_rules walls_only = {.grid = grid};
  bool cell_by_cell = false;
  for (size_t i = 2; i < count && !cell_by_cell; i++)
    cell_by_cell = !is_long_step(step_into(&path[i])) &&
                   mzp_same_cell(step_into(&path[i]), step_into(&path[i - 1]));
  for (size_t i = 1; i < count && mzp_keep_going(status, 1); i++)
    if (is_long_step(step_into(&path[i])) &&
        (cell_by_cell || !mzp_in_sight(&walls_only, path[i - 1].cell, path[i].cell, status)))
      path[i].arrival = MZP_POINT_JUMPED;
}

static bool measure_heat(mzp_call *call, const mzp_options *options, mzp_scene *scene) {
  const mzp_query *query = mzp_bind_query_from(call, options, MZP_OPTION_HEAT);
  if (!query) return false;
  scene->heat = mzp_alloc(mzp_grid_size(scene->grid), sizeof *scene->heat, call->status);
  return scene->heat && mzp_distance_field(query, scene->heat, call->status);
}

static bool complete_picture_scene(mzp_call *call, const mzp_options *options, mzp_scene *scene) {
  mzp_status *status = call->status;
  mzp_place_reader marks = {.grid = scene->grid, .name = "marks"};
  scene->scale = options->scale ? options->scale : mzp_default_scale(scene->grid);
  if (options->output == MZP_OUTPUT_PNG && !mzp_check_png(scene->grid, scene->scale, status))
    return false;
  for (size_t first = 0, last = 0; last < scene->points.count; last++)
    if (mzp_ends_path(&scene->points, last)) {
      find_jumps(scene->grid, scene->points.items + first, last + 1 - first, status);
      first = last + 1;
    }
  return mzp_read_places_option(options, MZP_OPTION_MARKS, &marks, &scene->marks, status) &&
         (!(options->given & MZP_TAKES(HEAT)) || measure_heat(call, options, scene));
}

static void result_picture(mzp_call *call, const mzp_scene *scene, bool as_png) {
  sqlite3_str *out = sqlite3_str_new(call->status->db);
  (as_png ? mzp_draw_png : mzp_draw_svg)(scene, out, call->status);
  if (sqlite3_str_errcode(out)) mzp_fail_code(call->status, sqlite3_str_errcode(out));
  size_t size = (size_t)sqlite3_str_length(out);
  char *bytes = sqlite3_str_finish(out);
  if (as_png)
    mzp_result_blob(call, bytes, size);
  else
    mzp_result_text(call, bytes);
}

static bool read_render_options(mzp_call *call, mzp_options *options) {
  unsigned accepted =
      MZP_TAKES_READING | MZP_TAKES_SEARCH | MZP_TAKES(OUTPUT) | RENDER_PICTURE_OPTIONS;
  return mzp_options_argument(call, 2, accepted, options) &&
         (options->output != MZP_OUTPUT_TEXT ||
          mzp_refuse_options(options, RENDER_PICTURE_OPTIONS,
                             "is for pictures; add \"output\":\"svg\" or \"png\"", call->status)) &&
         (options->given & MZP_TAKES(HEAT) ||
          mzp_refuse_options(options, MZP_TAKES_SEARCH,
                             "applies only to the distances of \"heat\"; leave it out",
                             call->status));
}

static void sql_maze_render(mzp_call *call) {
  mzp_options options;
  const mzp_map *map =
      read_render_options(call, &options) ? mzp_map_argument(call, &options) : nullptr;
  if (!map || !map->grid->rows) return;
  mzp_scene scene = {.grid = map->grid};
  bool paths_read = read_drawn_paths(call, &scene);
  if (paths_read && options.output == MZP_OUTPUT_TEXT) {
    mzp_result_text(call, mzp_draw_text(&scene, call->status));
  } else if (paths_read && complete_picture_scene(call, &options, &scene)) {
    result_picture(call, &scene, options.output == MZP_OUTPUT_PNG);
  }
  mzp_free(scene.points.items);
  mzp_free(scene.marks.items);
  mzp_free(scene.heat);
}

const mzp_function mzp_render_functions[] = {
    {"maze_render", "grid [, path [, options]]", 1, 3, MZP_PURE, .scalar = sql_maze_render}, {}};
