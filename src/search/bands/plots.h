/* What the band engine knows of each cell, in plots of 30 x 30 cells that exist once touched.
 *
 * A plot has a rim, one cell wide, that stands for its neighbours' cells. So every cell inside it
 * finds the eight around it at fixed offsets, and a length that reaches the rim is handed on. */
#ifndef MZP_SEARCH_PLOTS_H
#define MZP_SEARCH_PLOTS_H

#include "search/pool.h"
#include "search/rules.h"

enum {
  MZP_PLOT_SIDE = 32,
  MZP_PLOT_INSIDE = MZP_PLOT_SIDE - 2,
  MZP_PLOT_CELLS = MZP_PLOT_SIDE * MZP_PLOT_SIDE
};

/* A cell's mark. */
enum {
  MZP_PLOT_MOVE = 15, /* that entered it */
  MZP_PLOT_WAITS = 16,
  MZP_PLOT_EXPANDED = 32,
  MZP_PLOT_GOAL = 64,
  MZP_PLOT_LEADS_OUT = 128 /* it is on the rim, or a link may start there */
};

/* Lengths are never negative, so their bits order them too, and compilers compare whole numbers
 * without a branch. */
typedef union {
  double length; /* infinite at first */
  int64_t bits;  /* -1 for a wall */
} mzp_plot_label;

typedef struct {
  mzp_plot_label labels[MZP_PLOT_CELLS];
  uint8_t marks[MZP_PLOT_CELLS];
  mzp_cell origin; /* the rim's first cell */
} mzp_plot;

/* Zeroed, it is ready for mzp_plots_reset. A cell's *place* is its plot's position in `pool` times
 * MZP_PLOT_CELLS, plus its position in the plot. */
typedef struct {
  const mzp_rules *rules;
  MZP_ARRAY(uint32_t) directory; /* positions in `pool` plus 1; 0 where untouched */
  mzp_pool pool;
  size_t across;
  uint8_t first_marks[MZP_PLOT_CELLS];
} mzp_plots;

constexpr size_t MZP_NO_PLACE = SIZE_MAX;

/* Whether the grid is broad enough for its plots to take under 12 bytes a cell, or is small. */
bool mzp_plots_suit(const mzp_grid *grid);

/* Forgets every cell, in time by the plots touched. */
bool mzp_plots_reset(mzp_plots *plots, const mzp_rules *rules, mzp_status *status);

/* Both give a place inside a plot, or MZP_NO_PLACE: if the cell is untouched, or on failure. */
size_t mzp_plots_find(const mzp_plots *plots, mzp_cell cell);
size_t mzp_plots_touch(mzp_plots *plots, mzp_cell cell, mzp_status *status);

size_t mzp_plots_bytes(const mzp_plots *plots);
void mzp_plots_release(mzp_plots *plots);

MZP_INLINE mzp_plot *mzp_plot_of(const mzp_plots *plots, size_t place) {
  return plots->pool.blocks.items[place / MZP_PLOT_CELLS];
}

MZP_INLINE mzp_cell mzp_plot_cell(const mzp_plot *plot, size_t place) {
  return (mzp_cell){plot->origin.row + (int32_t)(place / MZP_PLOT_SIDE % MZP_PLOT_SIDE),
                    plot->origin.col + (int32_t)(place % MZP_PLOT_SIDE)};
}

MZP_INLINE mzp_plot_label *mzp_plot_label_at(mzp_plot *plot, size_t place) {
  return &plot->labels[place % MZP_PLOT_CELLS];
}

MZP_INLINE uint8_t *mzp_plot_mark_at(mzp_plot *plot, size_t place) {
  return &plot->marks[place % MZP_PLOT_CELLS];
}

MZP_INLINE uint8_t *mzp_plots_mark(const mzp_plots *plots, size_t place) {
  return mzp_plot_mark_at(mzp_plot_of(plots, place), place);
}

MZP_INLINE bool mzp_is_on_rim(size_t place) {
  return (place / MZP_PLOT_SIDE + 1) % MZP_PLOT_SIDE < 2 || (place + 1) % MZP_PLOT_SIDE < 2;
}

#endif
