#include "search/questions/shortest.h"
#include "search/any_angle/any_angle.h"
#include "search/general/general.h"
#include "search/planner.h"
#include "search/questions/closest.h"
#include <math.h>

static bool wants_closest(const mzp_query *query, double length, const mzp_status *status) {
  return isinf(length) && query->rules.reach == MZP_REACH_CLOSEST && query->starts.count &&
         query->listed_goals.count && mzp_ok(status);
}

/* The same query with eight moves and its limit stretched. It borrows the arrays. */
static mzp_query with_eight_moves(const mzp_query *query, double stretch) {
  mzp_query eight = *query;
  eight.rules.moves = MZP_MOVES_8;
  eight.rules.max_distance *= stretch;
  mzp_rules_choose_lengths(&eight.rules);
  return eight;
}

/* Straightens an eight-move path. That may be sqrt 2 times as long, where a line of sight runs up a
 * staircase that has no room for diagonal steps. */
static double shortest_at_any_angle(const mzp_query *query, mzp_path *path, mzp_status *status) {
  mzp_path steps = {};
  mzp_query eight = with_eight_moves(query, 1.4143);
  double length = mzp_shortest_by_steps(&eight, &steps, status);
  if (!isinf(length) && mzp_ok(status)) length = mzp_any_angle(query, &steps, path, status);
  if (length > query->rules.limit) length = INFINITY;
  if (wants_closest(query, length, status)) {
    eight = with_eight_moves(query, 1);
    mzp_shortest_to_closest(&eight, &steps, status);
    if (steps.cells.count && mzp_ok(status)) {
      mzp_query nearest = *query;
      nearest.goals = (mzp_cells){&steps.cells.items[steps.cells.count - 1], 1, 1};
      length = mzp_any_angle(&nearest, &steps, path, status);
    }
  }
  mzp_path_release(&steps);
  return length;
}

/* A caller who asks for the closest cell expects goals that are walled in, and a search that fails
 * is the longest there is. Between ends that are near, the look would cost more than a search. */
static bool are_goals_walled_in(const mzp_query *query, mzp_status *status) {
  enum { CELLS_FOR_ONE_LOOKED_AT = 512, MOST_LOOKED_AT = 256, NEAR = 64 };
  if (query->rules.reach != MZP_REACH_CLOSEST || !query->starts.count || !query->goals.count)
    return false;
  mzp_cell gap = mzp_box_gap(mzp_box_around(&query->goals), query->starts.items[0]);
  size_t budget = mzp_grid_size(query->rules.grid) / CELLS_FOR_ONE_LOOKED_AT;
  return gap.row + gap.col > NEAR &&
         mzp_general_is_sealed(query, &query->goals, MZP_MIN(budget, MOST_LOOKED_AT), status);
}

double mzp_shortest(const mzp_query *query, mzp_path *path, mzp_status *status) {
  if (query->rules.moves == MZP_MOVES_ANY) {
    double length = shortest_at_any_angle(query, path, status);
    if (path && isinf(length)) path->cells.count = 0;
    return length;
  }
  double length =
      are_goals_walled_in(query, status) ? INFINITY : mzp_shortest_by_steps(query, path, status);
  return wants_closest(query, length, status) ? mzp_shortest_to_closest(query, path, status)
                                              : length;
}
