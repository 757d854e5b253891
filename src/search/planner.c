#include "search/planner.h"
#include "search/any_angle.h"
#include "search/general.h"
#include <math.h>

static double shortest_by_steps(const mzp_query *query, mzp_path *path, mzp_status *status) {
  if (!query->starts.count) return INFINITY;
  double length = query->goals.count ? mzp_general_shortest(query, path, status) : INFINITY;
  if (isinf(length) && query->rules.reach == MZP_REACH_CLOSEST && query->listed_goals.count)
    length = mzp_general_closest(query, path, status);
  return length;
}

double mzp_shortest(const mzp_query *query, mzp_path *path, mzp_status *status) {
  if (path) path->cells.count = path->link_steps.count = 0;
  double length = shortest_by_steps(query, path, status);
  return mzp_ok(status) ? length : INFINITY;
}

bool mzp_distance_field(const mzp_query *query, float *field, mzp_status *status) {
  for (size_t i = 0; i < mzp_grid_size(query->rules.grid); i++) field[i] = -1;
  return mzp_general_field(query, field, status);
}

bool mzp_lengths_to_each(const mzp_query *query, const mzp_cells *starts, const mzp_cells *goals,
                         double *lengths, mzp_status *status) {
  return mzp_general_lengths(query, starts, goals, lengths, status);
}
