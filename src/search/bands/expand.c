#include "search/bands/expand.h"

enum { BAND_SLICE = 128, THIN_BAND = 32 };

/* An *arrival* is a place whose length has just fallen, and below it the move that entered it. */
enum { ARRIVAL_SHIFT = 4 };

/* A thin front over equal costs repeats its pattern, and there a branch is cheaper than none. */
typedef enum { COSTS_ALIKE_THIN, COSTS_ALIKE, COSTS_BY_KIND, COSTS_BY_CELL } cost_form;

/* Marks arrivals as waiting, and files each as near or far. */
MZP_INLINE void file_arrivals(mzp_band *band, const mzp_rules *rules, const size_t *arrivals,
                              size_t count, mzp_status *status) {
  if (!MZP_RESERVE(&band->near, count + 1, status) || !MZP_RESERVE(&band->far, count + 1, status))
    return;
  size_t *near = band->near.items + band->near.count;
  mzp_far_cell *far = band->far.items + band->far.count;
  const double threshold = band->threshold;
  for (size_t i = 0; i < count; i++) {
    size_t place = arrivals[i] >> ARRIVAL_SHIFT;
    mzp_plot *plot = mzp_plot_of(&band->plots, place);
    double key = mzp_plot_label_at(plot, place)->length;
    if (band->aimed) key += mzp_least_to_aim(&band->aim, rules, mzp_plot_cell(plot, place));
    uint8_t *mark = mzp_plot_mark_at(plot, place);
    *mark = (uint8_t)((*mark & ~(size_t)MZP_PLOT_MOVE) | MZP_PLOT_WAITS |
                      (arrivals[i] & MZP_PLOT_MOVE));
    size_t is_near = key <= threshold;
    *near = place;
    *far = (mzp_far_cell){key, place};
    near += is_near;
    far += 1 - is_near;
  }
  band->near.count = (size_t)(near - band->near.items);
  band->far.count = (size_t)(far - band->far.items);
}

static void file_arrival(mzp_band *band, size_t place, size_t move, mzp_status *status) {
  file_arrivals(band, band->plots.rules, &(size_t){place << ARRIVAL_SHIFT | move}, 1, status);
}

bool mzp_band_arrive(mzp_band *band, mzp_cell cell, double length, size_t move,
                     mzp_status *status) {
  size_t place = mzp_plots_touch(&band->plots, cell, status);
  if (place == MZP_NO_PLACE) return false;
  mzp_plot_label *label = mzp_plot_label_at(mzp_plot_of(&band->plots, place), place);
  if (length >= label->length) return false;
  label->length = length;
  file_arrival(band, place, move, status);
  return true;
}

/* For a goal, or a cell that leads out of its plot. Returns whether to take steps from it too. */
static bool expand_rare_cell(mzp_band *band, size_t place, mzp_status *status) {
  mzp_plot *plot = mzp_plot_of(&band->plots, place);
  mzp_cell cell = mzp_plot_cell(plot, place);
  double length = mzp_plot_label_at(plot, place)->length;
  size_t mark = *mzp_plot_mark_at(plot, place), count;
  if (mzp_is_on_rim(place)) {
    mzp_band_arrive(band, cell, length, mark & MZP_PLOT_MOVE, status);
    return false;
  }
  if (mark & MZP_PLOT_GOAL) {
    if (length >= band->best_length) return false;
    band->best_length = length;
    band->best_goal = cell;
    band->threshold = MZP_MIN(band->threshold, mzp_band_bound(band));
    return false;
  }
  const mzp_link *links = mzp_links_from(&band->plots.rules->links, cell, &count);
  for (size_t i = 0; i < count && mzp_keep_going(status, 1); i++)
    if (mzp_band_arrive(band, links[i].to, length + links[i].price, MZP_BY_LINK, status))
      *mzp_band_link_start(band, links[i].to) = cell;
  return true;
}

/* Takes those of some near cells that still wait. Writes the ones to step from to `ready`, and
 * returns how many. */
MZP_INLINE size_t take_waiting(mzp_band *band, const size_t *places, size_t count, size_t *ready,
                               mzp_status *status) {
  size_t rare[BAND_SLICE + 1], rare_count = 0, ready_count = 0, repeated = 0;
  for (size_t i = 0; i < count; i++) {
    size_t place = ready[ready_count] = rare[rare_count] = places[i];
    uint8_t *at = mzp_plots_mark(&band->plots, place);
    size_t mark = *at, waits = mark / MZP_PLOT_WAITS & 1, is_rare = mark >= MZP_PLOT_GOAL;
    *at = (uint8_t)((mark & ~(size_t)MZP_PLOT_WAITS) | MZP_PLOT_EXPANDED);
    repeated += mark / MZP_PLOT_EXPANDED & waits;
    ready_count += waits & ~is_rare;
    rare_count += waits & is_rare;
  }
  band->repeated += repeated;
  for (size_t i = 0; i < rare_count; i++)
    if (expand_rare_cell(band, rare[i], status)) ready[ready_count++] = rare[i];
  return ready_count;
}

MZP_INLINE double cost_in_form(const mzp_grid *grid, cost_form form, ptrdiff_t index) {
  if (form <= COSTS_ALIKE) return 1;
  return form == COSTS_BY_KIND ? grid->palette->costs[grid->kinds[index]] : grid->costs[index];
}

/* Lowers the lengths around a cell where it can. Writes the arrivals and returns their new end. */
MZP_INLINE size_t *step_from(mzp_plot *plot, size_t place, const mzp_rules *rules, int headings,
                             cost_form form, size_t *arrivals) {
  const mzp_grid *grid = rules->grid;
  mzp_plot_label *here = mzp_plot_label_at(plot, place);
  mzp_cell cell = mzp_plot_cell(plot, place);
  /* Beyond the grid's edge lies a wall, for which any cost will do. */
  ptrdiff_t row = (ptrdiff_t)cell.row * grid->cols;
  const ptrdiff_t rows[] = {cell.row ? row - grid->cols : row, row,
                            cell.row < grid->rows - 1 ? row + grid->cols : row};
  const ptrdiff_t cols[] = {cell.col - (cell.col > 0), cell.col,
                            cell.col + (cell.col < grid->cols - 1)};
  const double length = here->length;
  const size_t arrival = place << ARRIVAL_SHIFT;
  int64_t walls[4]; /* these and `shorter` are -1 or 0 */
#pragma GCC unroll 8
  for (int heading = 0; heading < headings; heading++) {
    mzp_cell step = mzp_step((mzp_cell){0, 0}, heading);
    int offset = step.row * MZP_PLOT_SIDE + step.col;
    double cost = cost_in_form(grid, form, rows[step.row + 1] + cols[step.col + 1]);
    mzp_plot_label offer = {length + (heading < 4 ? rules->straight : rules->diagonal) * cost};
    int64_t old = here[offset].bits, change = offer.bits - old, shorter = change >> 63;
    if (heading < 4) walls[heading] = old >> 63;
    if (form == COSTS_ALIKE_THIN && offer.bits >= old) continue;
    if (heading >= 4) {
      int64_t walls_to_spare = (int64_t)rules->corners +
                               walls[step.col < 0 ? MZP_LEFT : MZP_RIGHT] +
                               walls[step.row < 0 ? MZP_UP : MZP_DOWN];
      shorter &= ~(walls_to_spare >> 63);
    }
    here[offset].bits = old + (change & shorter);
    *arrivals = arrival + (size_t)(offset * (1 << ARRIVAL_SHIFT) + heading);
    arrivals -= shorter;
  }
  return arrivals;
}

/* The cells stay readable until the next call. */
MZP_INLINE mzp_near_cells take_near(mzp_band *band) {
  mzp_near_cells near = band->near;
  band->near = band->spare;
  band->spare = (mzp_near_cells){near.items, 0, near.capacity};
  return near;
}

MZP_INLINE void expand_band(mzp_band *band, uint64_t last_repeat, int headings, cost_form form,
                            mzp_status *status) {
  /* Copies, which no store can be taken to change. */
  const mzp_grid grid = *band->plots.rules->grid;
  mzp_rules rules = *band->plots.rules;
  rules.grid = &grid;
  size_t ready[BAND_SLICE + 1], arrivals[8 * BAND_SLICE + 1];
  while (band->near.count && band->repeated <= last_repeat && mzp_ok(status)) {
    mzp_near_cells near = take_near(band);
    band->expanded += near.count;
    for (size_t done = 0, count; done < near.count; done += count) {
      count = MZP_MIN(near.count - done, BAND_SLICE);
      if (!mzp_keep_going(status, count)) return;
      size_t *end = arrivals,
             ready_count = take_waiting(band, near.items + done, count, ready, status);
      for (size_t i = 0; i < ready_count; i++)
        end = step_from(mzp_plot_of(&band->plots, ready[i]), ready[i], &rules, headings, form, end);
      file_arrivals(band, &rules, arrivals, (size_t)(end - arrivals), status);
    }
  }
}

MZP_INLINE void expand_by_costs(mzp_band *band, uint64_t last_repeat, int headings,
                                mzp_status *status) {
  const mzp_rules *rules = band->plots.rules;
  if (rules->grid->kinds)
    expand_band(band, last_repeat, headings, COSTS_BY_KIND, status);
  else if (rules->grid->costs)
    expand_band(band, last_repeat, headings, COSTS_BY_CELL, status);
  else if (headings == 8 && band->near.count + band->far.count <= THIN_BAND)
    expand_band(band, last_repeat, headings, COSTS_ALIKE_THIN, status);
  else
    expand_band(band, last_repeat, headings, COSTS_ALIKE, status);
}

void mzp_band_expand(mzp_band *band, uint64_t patience, mzp_status *status) {
  if (band->plots.rules->headings == 8)
    expand_by_costs(band, band->repeated + patience, 8, status);
  else
    expand_by_costs(band, band->repeated + patience, 4, status);
}

void mzp_band_refile(mzp_band *band, mzp_status *status) {
  mzp_near_cells near = take_near(band);
  for (size_t i = 0; i < near.count && mzp_keep_going(status, 1); i++) {
    size_t place = near.items[i];
    file_arrival(band, place, *mzp_plots_mark(&band->plots, place) & MZP_PLOT_MOVE, status);
  }
}
