#include "search/any_angle_waypoints.h"
#include "search/sight.h"

static double waypoints_length(const mzp_cells *waypoints) {
  double length = 0;
  for (size_t i = 1; i < waypoints->count; i++)
    length += mzp_segment_length(waypoints->items[i - 1], waypoints->items[i]);
  return length;
}

/* A waypoint in sight of the one at `from`, found by doubling and halving the stride. */
static size_t far_waypoint_in_sight(const mzp_rules *rules, const mzp_cells *waypoints, size_t from,
                                    mzp_status *status) {
  const mzp_cell *cells = waypoints->items;
  size_t seen = from + 1, unseen = waypoints->count - 1;
  if (mzp_in_sight(rules, cells[from], cells[unseen], status)) return unseen;
  while (seen + 1 < unseen) {
    size_t tried = MZP_MIN(2 * seen - from, (seen + unseen) / 2);
    if (mzp_in_sight(rules, cells[from], cells[tried], status))
      seen = tried;
    else
      unseen = tried;
  }
  return seen;
}

double mzp_pull_taut(const mzp_rules *rules, mzp_cells *waypoints, mzp_status *status) {
  for (size_t before = 0; waypoints->count != before;) {
    size_t kept = 1;
    before = waypoints->count;
    for (size_t at = 0; at + 1 < before; kept++) {
      at = far_waypoint_in_sight(rules, waypoints, at, status);
      waypoints->items[kept] = waypoints->items[at];
    }
    waypoints->count = kept;
  }
  return waypoints_length(waypoints);
}

/* Moves the middle one of three waypoints to the best cell near it. False if it is there. */
static bool nudge_waypoint(const mzp_rules *rules, mzp_cell three[3], mzp_status *status) {
  enum { RADIUS = 2 };
  mzp_cell was = three[1];
  double least = mzp_segment_length(three[0], was) + mzp_segment_length(was, three[2]);
  for (int32_t row = was.row - RADIUS; row <= was.row + RADIUS; row++) {
    for (int32_t col = was.col - RADIUS; col <= was.col + RADIUS; col++) {
      mzp_cell cell = {row, col};
      if (!mzp_grid_is_free(rules->grid, cell)) continue;
      double length = mzp_segment_length(three[0], cell) + mzp_segment_length(cell, three[2]);
      if (length >= least || !mzp_in_sight(rules, cell, three[0], status) ||
          !mzp_in_sight(rules, cell, three[2], status))
        continue;
      least = length;
      three[1] = cell;
    }
  }
  return !mzp_same_cell(was, three[1]);
}

/* Theta* turns only where a line of sight ends, which is not always the best place to turn. */
double mzp_polish_waypoints(const mzp_rules *rules, mzp_cells *waypoints, mzp_status *status) {
  enum { MOST_ROUNDS = 4 };
  double length = mzp_pull_taut(rules, waypoints, status);
  bool moved = true;
  for (int round = 0; moved && round < MOST_ROUNDS; round++) {
    moved = false;
    for (size_t at = 0; at + 2 < waypoints->count && mzp_keep_going(status, 8); at++)
      moved |= nudge_waypoint(rules, waypoints->items + at, status);
    length = mzp_pull_taut(rules, waypoints, status);
  }
  return length;
}
