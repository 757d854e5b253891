#include "search/any_angle/waypoints.h"
#include "search/any_angle/sight.h"
#include <stdlib.h>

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

/* Puts all the waypoints between the first and the last of `span` on one cell near `around`, the
 * best there is, if that is shorter. */
static bool nudge_waypoints(const mzp_rules *rules, mzp_cells span, mzp_cell around,
                            mzp_status *status) {
  enum { RADIUS = 2 };

  mzp_cell from = span.items[0], to = span.items[span.count - 1];
  double before = waypoints_length(&span), least = before;
  for (int32_t row = around.row - RADIUS; row <= around.row + RADIUS; row++) {
    for (int32_t col = around.col - RADIUS; col <= around.col + RADIUS; col++) {
      mzp_cell cell = {row, col};
      if (!mzp_grid_is_free(rules->grid, cell)) continue;
      double length = mzp_segment_length(from, cell) + mzp_segment_length(cell, to);
      if (length >= least || !mzp_in_sight(rules, cell, from, status) ||
          !mzp_in_sight(rules, cell, to, status))
        continue;
      least = length;
      for (size_t i = 1; i + 1 < span.count; i++) span.items[i] = cell;
    }
  }
  return least < before;
}

static bool is_long_and_square(mzp_cell from, mzp_cell to) {
  return (from.row == to.row || from.col == to.col) &&
         abs(from.row - to.row + from.col - to.col) > 1;
}

/* Whether a turn is the bend of a corridor one cell wide, which has no room to move. */
static bool is_tight_bend(const mzp_rules *rules, const mzp_cell *turn) {
  return is_long_and_square(turn[-1], *turn) && is_long_and_square(*turn, turn[1]) &&
         !(mzp_rules_steps(rules, *turn) >> MZP_DOWN_RIGHT);
}

/* Tries one turn, and two in a row, at each place along the way. */
static bool nudge_every_turn(const mzp_rules *rules, mzp_cells *waypoints, mzp_status *status) {
  bool moved = false;
  for (size_t at = 0; at < waypoints->count && mzp_keep_going(status, 32); at++) {
    for (size_t turns = 1; turns <= 2 && at + turns + 1 < waypoints->count; turns++) {
      mzp_cells span = {waypoints->items + at, turns + 2, 0};
      for (size_t i = 1; i <= turns; i++)
        moved |= !is_tight_bend(rules, span.items + i) &&
                 nudge_waypoints(rules, span, span.items[i], status);
    }
  }
  return moved;
}

/* Theta* turns only where a line of sight ends, which is not always the best place to turn. */
double mzp_polish_waypoints(const mzp_rules *rules, mzp_cells *waypoints, mzp_status *status) {
  enum { MOST_ROUNDS = 4 };
  double length = mzp_pull_taut(rules, waypoints, status);
  for (int round = 0; round < MOST_ROUNDS && nudge_every_turn(rules, waypoints, status); round++)
    length = mzp_pull_taut(rules, waypoints, status);
  return length;
}
