#include "search/bands/expand.h"
#include <float.h>

mzp_band *mzp_band_begin(const mzp_query *query, bool aimed, mzp_status *status) {
  const mzp_rules *rules = &query->rules;
  mzp_scratch *scratch = query->scratch;
  if (!scratch->band) scratch->band = mzp_alloc_zeroed(1, sizeof *scratch->band, status);
  mzp_band *band = scratch->band;
  if (!band || !mzp_plots_reset(&band->plots, rules, status) ||
      !MZP_RESERVE(&band->link_starts, rules->links.count, status))
    return nullptr;
  band->near.count = band->far.count = band->parked = 0;
  band->bands_opened = band->expanded = band->repeated = band->looked_at = 0;
  band->least_parked = band->best_length = INFINITY;
  band->threshold = -1;
  band->width = rules->straight;
  band->aimed = aimed;
  if (aimed) band->aim = mzp_aim_at(rules, &query->goals);
  for (size_t i = 0; aimed && i < query->goals.count && mzp_keep_going(status, 1); i++) {
    size_t place = mzp_plots_touch(&band->plots, query->goals.items[i], status);
    if (place == MZP_NO_PLACE) return nullptr;
    *mzp_plots_mark(&band->plots, place) |= MZP_PLOT_GOAL;
  }
  for (size_t i = 0; i < query->starts.count && mzp_keep_going(status, 1); i++)
    mzp_band_arrive(band, query->starts.items[i], 0, MZP_NO_MOVE, status);
  return mzp_ok(status) ? band : nullptr;
}

/* Makes near the far cells that are within the threshold. */
static void gather_near(mzp_band *band, mzp_status *status) {
  enum { SLICE = 1 << 14 };
  const double threshold = band->threshold;
  if (threshold >= band->least_parked) {
    band->parked = 0;
    band->least_parked = INFINITY;
  }
  mzp_far_cell *far = band->far.items;
  size_t kept = band->parked, count = band->far.count;
  band->looked_at += count - kept;
  for (size_t i = kept, end; i < count;) {
    end = MZP_MIN(i + SLICE, count);
    if (!MZP_RESERVE(&band->near, end - i + 1, status) || !mzp_keep_going(status, end - i)) return;
    size_t *near = band->near.items + band->near.count;
    for (; i < end; i++) {
      mzp_far_cell cell = far[i];
      size_t is_near = cell.key <= threshold;
      far[kept] = cell;
      *near = cell.place;
      near += is_near;
      kept += 1 - is_near;
    }
    band->near.count = (size_t)(near - band->near.items);
  }
  band->far.count = kept;
}

static double least_far_key(const mzp_band *band, mzp_status *status) {
  double least = band->least_parked;
  for (size_t i = band->parked; i < band->far.count && mzp_keep_going(status, 1); i++)
    least = MZP_MIN(least, band->far.items[i].key);
  return least;
}

/* Very dear cells pile up, and would otherwise be looked at for every band. */
static void park_beyond(mzp_band *band, double horizon, mzp_status *status) {
  mzp_far_cell *far = band->far.items;
  for (size_t i = band->parked; i < band->far.count && mzp_keep_going(status, 1); i++) {
    mzp_far_cell cell = far[i];
    if (cell.key <= horizon) continue;
    band->least_parked = MZP_MIN(band->least_parked, cell.key);
    far[i] = far[band->parked];
    far[band->parked++] = cell;
  }
}

/* Moves the threshold on until some cell is near. */
static bool open_band(mzp_band *band, mzp_status *status) {
  const double bound = mzp_band_bound(band);
  double from = band->threshold;
  while (from <= bound && from < INFINITY && mzp_ok(status)) {
    band->threshold = MZP_MIN(from + band->width, bound);
    gather_near(band, status);
    if (band->near.count) return mzp_ok(status);
    from = least_far_key(band, status);
  }
  return false;
}

/* A band is too wide if its repeats cost more than its looks. It also is if it dwarfs them, since
 * it may overshoot the goal, unless it is already so narrow that its keys must be ties. */
static void adjust_width(mzp_band *band, uint64_t looks, uint64_t expanded, uint64_t repeated) {
  const double step = 1.25, narrow = mzp_rules_least_length(band->plots.rules, 1, 0) / 4;
  bool too_wide =
      MZP_LOOKS_A_REPEAT * repeated > looks || (expanded > looks && band->width > narrow);
  band->width *= too_wide ? 1 / step : step;
  band->width = MZP_MAX(band->width, band->threshold * DBL_EPSILON); /* or it would not move */
}

bool mzp_band_advance(mzp_band *band, mzp_status *status) {
  constexpr int PARK_EVERY = 64;
  constexpr int PARK_WIDTHS = 256;
  constexpr int LOOKS_A_BAND = 128;
  constexpr int NARROWING = 4;
  if (++band->bands_opened % PARK_EVERY == 0)
    park_beyond(band, band->threshold + PARK_WIDTHS * band->width, status);
  const uint64_t looks = band->far.count - band->parked + LOOKS_A_BAND;
  const uint64_t expanded = band->expanded, repeated = band->repeated;
  const double last_threshold = band->threshold;
  if (mzp_band_has_given_up(band) || !open_band(band, status)) return false;
  mzp_band_expand(band, looks, status);
  if (band->near.count) { /* it was much too wide, and is taken back */
    band->threshold = MZP_MIN(last_threshold, band->threshold);
    band->width /= NARROWING;
    mzp_band_refile(band, status);
  }
  adjust_width(band, looks, band->expanded - expanded, band->repeated - repeated);
  return mzp_ok(status);
}

size_t mzp_band_bytes(const mzp_band *band) {
  if (!band) return 0;
  return sizeof *band + mzp_plots_bytes(&band->plots) +
         (band->near.capacity + band->spare.capacity) * sizeof(size_t) +
         band->far.capacity * sizeof(mzp_far_cell) + band->link_starts.capacity * sizeof(mzp_cell);
}

void mzp_band_release(mzp_band *band) {
  if (!band) return;
  mzp_plots_release(&band->plots);
  mzp_free(band->near.items);
  mzp_free(band->spare.items);
  mzp_free(band->far.items);
  mzp_free(band->link_starts.items);
  mzp_free(band);
}
