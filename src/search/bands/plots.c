#include "search/bands/plots.h"
#include <math.h>

static size_t plots_along(int32_t side) {
  return ((size_t)side + MZP_PLOT_INSIDE - 1) / MZP_PLOT_INSIDE;
}

bool mzp_plots_suit(const mzp_grid *grid) {
  return (uint64_t)plots_along(grid->rows) * plots_along(grid->cols) * sizeof(mzp_plot) <=
         12 * (uint64_t)mzp_grid_size(grid) + (1 << 18);
}

static uint32_t *plot_entry(const mzp_plots *plots, mzp_cell cell) {
  return &plots->directory.items[(uint32_t)cell.row / MZP_PLOT_INSIDE * plots->across +
                                 (uint32_t)cell.col / MZP_PLOT_INSIDE];
}

static size_t position_in_plot(mzp_cell cell) {
  return ((size_t)cell.row % MZP_PLOT_INSIDE + 1) * MZP_PLOT_SIDE +
         (size_t)cell.col % MZP_PLOT_INSIDE + 1;
}

bool mzp_plots_reset(mzp_plots *plots, const mzp_rules *rules, mzp_status *status) {
  while (plots->pool.taken.count) plots->directory.items[mzp_pool_give_back(&plots->pool)] = 0;
  mzp_pool_set_size(&plots->pool, sizeof(mzp_plot));
  plots->rules = rules;
  plots->across = plots_along(rules->grid->cols);

  /* A link's start is marked in every plot, which costs the others only a look through the list. */
  memset(plots->first_marks, MZP_PLOT_LEADS_OUT, MZP_PLOT_CELLS);
  for (int32_t row = 0; row < MZP_PLOT_INSIDE; row++)
    memset(plots->first_marks + position_in_plot((mzp_cell){row, 0}), 0, MZP_PLOT_INSIDE);
  for (size_t i = 0; i < rules->links.count; i++)
    plots->first_marks[position_in_plot(rules->links.items[i].from)] = MZP_PLOT_LEADS_OUT;

  for (size_t count = plots->across * plots_along(rules->grid->rows);
       plots->directory.count < count;)
    if (!MZP_APPEND(&plots->directory, 0, status)) return false;
  return true;
}

static void fill_plot(const mzp_plots *plots, mzp_plot *plot) {
  static const mzp_plot_label PAIRS[4][2] = {{{.bits = -1}, {.bits = -1}},
                                             {{INFINITY}, {.bits = -1}},
                                             {{.bits = -1}, {INFINITY}},
                                             {{INFINITY}, {INFINITY}}};
  for (size_t first = 0; first < MZP_PLOT_CELLS; first += MZP_PLOT_SIDE) {
    uint64_t open = mzp_rules_open_run(plots->rules, mzp_plot_cell(plot, first), MZP_PLOT_SIDE);
#pragma GCC unroll 16
    for (size_t col = 0; col < MZP_PLOT_SIDE; col += 2)
      memcpy(plot->labels + first + col, PAIRS[open >> col & 3], sizeof *PAIRS);
  }
  memcpy(plot->marks, plots->first_marks, MZP_PLOT_CELLS);
}

static void add_plot(mzp_plots *plots, mzp_cell cell, mzp_status *status) {
  uint32_t *entry = plot_entry(plots, cell);
  mzp_plot *plot = mzp_pool_take(&plots->pool, (size_t)(entry - plots->directory.items), status);
  if (!plot) return;
  plot->origin = (mzp_cell){cell.row - cell.row % MZP_PLOT_INSIDE - 1,
                            cell.col - cell.col % MZP_PLOT_INSIDE - 1};
  fill_plot(plots, plot);
  *entry = (uint32_t)plots->pool.taken.count;
}

size_t mzp_plots_find(const mzp_plots *plots, mzp_cell cell) {
  size_t entry = *plot_entry(plots, cell);
  return entry ? (entry - 1) * MZP_PLOT_CELLS + position_in_plot(cell) : MZP_NO_PLACE;
}

size_t mzp_plots_touch(mzp_plots *plots, mzp_cell cell, mzp_status *status) {
  if (!*plot_entry(plots, cell)) add_plot(plots, cell, status);
  return mzp_plots_find(plots, cell);
}

size_t mzp_plots_bytes(const mzp_plots *plots) {
  return plots->directory.capacity * sizeof(uint32_t) + mzp_pool_bytes(&plots->pool);
}

void mzp_plots_release(mzp_plots *plots) {
  mzp_pool_release(&plots->pool);
  mzp_free(plots->directory.items);
}
