/* The band engine's search: A* or Dijkstra's, with no priority queue.
 *
 * Cells whose key is within a threshold are *near*, and are expanded in the order in which they
 * come, and again if a shorter way to them turns up. The others are *far*. When none is near, the
 * threshold moves on by a width that balances those repeats against looking through the far cells.
 * Lengths come out as the least sums, whatever the widths. */
#ifndef MZP_SEARCH_BAND_H
#define MZP_SEARCH_BAND_H

#include "search/aim.h"
#include "search/bands/plots.h"
#include "search/query.h"

typedef struct {
  double key;
  size_t place;
} mzp_far_cell;

typedef MZP_ARRAY(size_t) mzp_near_cells;

typedef struct mzp_band {
  mzp_plots plots;
  bool aimed;
  mzp_aim aim;
  mzp_near_cells near, spare;
  MZP_ARRAY(mzp_far_cell) far;
  size_t parked;       /* the first of `far`, which are too far to look at for now */
  double least_parked; /* of their keys */
  double threshold, width;
  double best_length; /* to a goal; until there is one, infinite */
  mzp_cell best_goal;
  uint64_t bands_opened;
  uint64_t expanded, repeated, looked_at; /* counts of cells */
  mzp_cells link_starts;                  /* see mzp_band_link_start */
} mzp_band;

/* Readies the scratch's search at the query's starts. If it is `aimed`, it stops at the goals. */
mzp_band *mzp_band_begin(const mzp_query *query, bool aimed, mzp_status *status);

/* Searches one more band. Each length whose key is within `threshold` is then final. False if
 * nothing was left within the bound, it has given up, or the status is bad. */
bool mzp_band_advance(mzp_band *band, mzp_status *status);

enum { MZP_LOOKS_A_REPEAT = 16 }; /* which take about as long */

/* Whether it has wasted more than a heap would have cost. Only costs that span dozens of orders of
 * magnitude bring that about, since no width suits them. */
static inline bool mzp_band_has_given_up(const mzp_band *band) {
  enum { LOOKS_A_CELL = 100, GRACE = 1 << 16 };
  return band->looked_at + MZP_LOOKS_A_REPEAT * band->repeated >
         LOOKS_A_CELL * (band->expanded - band->repeated) + GRACE;
}

/* No greater key is of use. Rounding may put one on the way to a goal a little above the goal's. */
static inline double mzp_band_bound(const mzp_band *band) {
  return MZP_MIN(band->best_length, band->plots.rules->limit) * (1 + MZP_TOLERANCE);
}

/* Where the link began by which `cell` was entered. */
static inline mzp_cell *mzp_band_link_start(const mzp_band *band, mzp_cell cell) {
  const mzp_links *back = &band->plots.rules->back_links;
  size_t count;
  return &band->link_starts.items[mzp_links_from(back, cell, &count) - back->items];
}

/* NULL is allowed. */
size_t mzp_band_bytes(const mzp_band *band);
void mzp_band_release(mzp_band *band);

#endif
