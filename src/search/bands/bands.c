#include "search/bands/bands.h"
#include "search/bands/band.h"
#include "search/general/general.h"
#include <float.h>

enum { WORK_AN_EXPANSION = 12 };

bool mzp_bands_accept(const mzp_rules *rules) {
  return rules->turn_cost == 0 && rules->grid->max_cost > 0 && mzp_plots_suit(rules->grid);
}

static void trace_bands(const mzp_band *band, mzp_path *path, mzp_status *status) {
  for (mzp_cell cell = band->best_goal; mzp_keep_going(status, 1);) {
    size_t place = mzp_plots_find(&band->plots, cell);
    int move = *mzp_plots_mark(&band->plots, place) & MZP_PLOT_MOVE;
    if (!mzp_path_trace(path, cell, move, status)) break;
    cell = move == MZP_BY_LINK ? *mzp_band_link_start(band, cell) : mzp_step(cell, move ^ 1);
  }
  mzp_path_reverse(path, status);
}

/* On open floor the general engine dives for the goal, where bands would cover every path that
 * ties. So it goes first, for a share of what that would cost. NAN if it fails. */
static double dive_for_goal(const mzp_query *query, mzp_path *path, uint64_t *work,
                            mzp_status *status) {
  enum { MUCH_WORK = 1 << 20 };
  mzp_cell gap = mzp_box_gap(mzp_box_around(&query->goals), query->starts.items[0]);
  size_t steps = (size_t)gap.row + (size_t)gap.col, ties = (size_t)gap.row * (size_t)gap.col;
  mzp_patience patience = {32 + 2 * steps + ties / 8, 32 + 2 * steps + ties / 128};
  uint64_t before = *work;
  double length = mzp_general_try(query, patience, path, work, status);
  if (isnan(length) && *work - before > MUCH_WORK) mzp_scratch_make_way(query->scratch);
  return length;
}

double mzp_bands_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                          mzp_status *status) {
  enum { FIRST_LOOK_BACK = 1 << 12, SHARE = 128 };
  double length = dive_for_goal(query, path, work, status);
  if (!isnan(length)) return length;
  mzp_band *band = mzp_band_begin(query, true, status);
  if (!band) return INFINITY;
  for (uint64_t next_look = FIRST_LOOK_BACK; mzp_band_advance(band, status);) {
    if (band->expanded < next_look) continue;
    next_look = 4 * band->expanded;
    if (mzp_general_is_sealed(query, &query->goals, (size_t)(band->expanded / SHARE), status))
      break;
  }
  *work += WORK_AN_EXPANSION * band->expanded;
  if (mzp_band_has_given_up(band)) return mzp_general_shortest(query, path, work, status);
  if (isinf(band->best_length) || band->best_length > query->rules.limit || !mzp_ok(status))
    return INFINITY;
  if (path) trace_bands(band, path, status);
  return band->best_length;
}

static double band_length_of(const mzp_band *band, mzp_cell cell) {
  size_t place = mzp_plots_find(&band->plots, cell);
  if (place == MZP_NO_PLACE) return INFINITY;
  return mzp_plot_label_at(mzp_plot_of(&band->plots, place), place)->length;
}

bool mzp_bands_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                       mzp_status *status) {
  mzp_band *band = mzp_band_begin(query, false, status);
  if (!band) return false;
  bool goes_on = true;
  for (size_t i = 0; i < query->goals.count && mzp_keep_going(status, 1); i++) {
    mzp_cell goal = query->goals.items[i];
    while (goes_on && band_length_of(band, goal) > band->threshold)
      goes_on = mzp_band_advance(band, status);
    double length = band_length_of(band, goal);
    lengths[i] = length <= query->rules.limit ? length : INFINITY;
  }
  *work += WORK_AN_EXPANSION * band->expanded;
  return mzp_band_has_given_up(band) ? mzp_general_lengths(query, lengths, work, status)
                                     : mzp_ok(status);
}

static void write_plot(const mzp_plot *plot, const mzp_rules *rules, float *field) {
  const mzp_grid *grid = rules->grid;
  const mzp_plot_label last = {MZP_MIN(rules->limit, DBL_MAX)};
  const double unit = mzp_rules_field_unit(rules);
  const mzp_cell first = mzp_step(plot->origin, MZP_DOWN_RIGHT);
  const int32_t rows = MZP_MIN(grid->rows - first.row, MZP_PLOT_INSIDE);
  const int32_t cols = MZP_MIN(grid->cols - first.col, MZP_PLOT_INSIDE);
  for (int32_t row = 0; row < rows; row++) {
    const mzp_plot_label *labels = &plot->labels[(row + 1) * MZP_PLOT_SIDE + 1];
    float *line = field + mzp_grid_index(grid, (mzp_cell){first.row + row, first.col}), nowhere;
    for (int32_t col = 0; col < cols; col++)
      *((uint64_t)labels[col].bits <= (uint64_t)last.bits ? line + col : &nowhere) =
          (float)(labels[col].length * unit);
  }
}

bool mzp_bands_field(const mzp_query *query, float *field, mzp_status *status) {
  mzp_band *band = mzp_band_begin(query, false, status);
  if (!band) return false;
  while (mzp_band_advance(band, status)) continue;
  if (mzp_band_has_given_up(band)) return mzp_general_field(query, field, status);
  for (size_t i = 0; i < band->plots.pool.taken.count && mzp_keep_going(status, MZP_PLOT_CELLS);
       i++)
    write_plot(mzp_plot_of(&band->plots, i * MZP_PLOT_CELLS), &query->rules, field);
  return mzp_ok(status);
}
