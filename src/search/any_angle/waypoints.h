/* Shortening a list of waypoints, each in sight of the next. Its ends stay where they are. */
#ifndef MZP_SEARCH_ANY_ANGLE_WAYPOINTS_H
#define MZP_SEARCH_ANY_ANGLE_WAYPOINTS_H

#include "search/rules.h"
#include <math.h>

static inline double mzp_segment_length(mzp_cell from, mzp_cell to) {
  double rows = to.row - from.row, cols = to.col - from.col;
  return sqrt(rows * rows + cols * cols);
}

/* Both return the new length. The first drops waypoints until none can be done without; the second
 * also moves them a little. */
double mzp_pull_taut(const mzp_rules *rules, mzp_cells *waypoints, mzp_status *status);
double mzp_polish_waypoints(const mzp_rules *rules, mzp_cells *waypoints, mzp_status *status);

#endif
