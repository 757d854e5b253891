#include "grid/packed.h"
#include "sqlite/arguments.h"
#include "sqlite/results.h"

static void sql_grid(mzp_call *call) {
  mzp_options options;
  if (!mzp_options_argument(call, 1, MZP_TAKES_READING, &options)) return;
  mzp_grid *grid = mzp_grid_argument(call, 0, &options.reading, false);
  if (!grid) return;
  size_t size = 0;
  uint8_t *packed = mzp_pack(grid, &size, call->status);
  mzp_result_blob(call, packed, size);
  mzp_grid_release(grid);
}

const mzp_function mzp_source_functions[] = {
    {"maze_grid", "source [, options]", 1, 2, MZP_PURE, .scalar = sql_grid}, {0}};
