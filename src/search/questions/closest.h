/* Where a path ends under reach "closest", when no goal can be reached. */
#ifndef MZP_SEARCH_CLOSEST_H
#define MZP_SEARCH_CLOSEST_H

#include "search/query.h"

/* Finds the reachable cells that are nearest a listed goal in a straight line, in any order. It may
 * leave out those that it knows to be dearer than another. */
bool mzp_closest_cells(const mzp_query *query, mzp_cells *cells, mzp_status *status);

/* For goals that are walls: the open cells nearest to one. If any can be reached, then those that
 * can are the closest. False if it has no guess. */
bool mzp_guess_closest_cells(const mzp_query *query, mzp_cells *cells, mzp_status *status);

/* Sums of fractions that should tie may differ in the last bits. */
static inline bool mzp_is_dearer(const mzp_rules *rules, double length, double other) {
  return length > other * (1 + (rules->in_ticks ? 0 : 1e-13));
}

#endif
