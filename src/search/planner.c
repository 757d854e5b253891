#include "search/planner.h"
#include "search/any_angle/any_angle.h"
#include "search/choice.h"
#include "search/engines.h"

#include "search/index/index.h"
#include "search/questions/closest.h"
#include "search/questions/regions.h"
#include <math.h>

static bool are_regions_apart(const mzp_query *query) {
  enum { MOST_PAIRS = 1 << 16 };
  const mzp_regions *regions = query->map->regions;
  if (!regions || !mzp_keeps_to_regions(query) ||
      query->starts.count > MOST_PAIRS / query->goals.count)
    return false;
  for (size_t i = 0; i < query->starts.count; i++) {
    uint32_t region = mzp_region_of(regions, query->starts.items[i]);
    for (size_t k = 0; k < query->goals.count; k++)
      if (mzp_region_of(regions, query->goals.items[k]) == region) return false;
  }
  return true;
}

/* Labels the regions of a map that has often had no path, once that costs no more than the
 * statement's searches have. It is only a saving, so running out of memory is no error. */
static void note_failure(const mzp_query *query, mzp_status *status) {
  enum { OFTEN = 4, WORK_A_CORNER = 4, CELLS_A_UNIT = 16 };
  mzp_map *map = query->map;
  mzp_account *account = query->account;
  if (map->regions || !mzp_keeps_to_regions(query) || ++map->failures < OFTEN) return;
  uint64_t price = mzp_grid_size(map->grid) / CELLS_A_UNIT;
  if (account->earned < account->spent + price) return;
  price += WORK_A_CORNER * mzp_map_survey(map).corners;
  if (account->earned < account->spent + price) return;
  account->spent += price;
  mzp_rules plain = {0};
  mzp_status own = {.db = status->db};
  mzp_rules_prepare(&plain, map->grid, NULL, &own);
  map->regions = mzp_regions_new(&plain, &own);
  if (own.code == SQLITE_INTERRUPT) mzp_fail_code(status, own.code);
}

static double shortest_to_goals(const mzp_query *query, mzp_path *path, mzp_status *status) {
  if (!query->starts.count || !query->goals.count || are_regions_apart(query)) return INFINITY;
  if ((!path || query->index == MZP_INDEX_NOW) && mzp_index_ready_for(query, status) && !path)
    return mzp_index_shortest(query, status);
  if (!mzp_ok(status)) return INFINITY;
  double length = mzp_engines_shortest(query, path, &query->account->earned, status);
  if (isinf(length) && mzp_ok(status)) note_failure(query, status);
  return length;
}

static bool wants_closest(const mzp_query *query, double length, const mzp_status *status) {
  return isinf(length) && query->rules.reach == MZP_REACH_CLOSEST && query->starts.count &&
         query->listed_goals.count && mzp_ok(status);
}

/* To the cheapest of some cells, and on a tie to the first in reading order. */
static double shortest_to_cheapest(const mzp_query *query, const mzp_cells *cells, mzp_path *path,
                                   mzp_status *status) {
  const mzp_grid *grid = query->rules.grid;
  double *lengths = mzp_alloc_zeroed(cells->count, sizeof *lengths, status), least = INFINITY;
  size_t first = SIZE_MAX;
  if (lengths &&
      (cells->count == 1 || mzp_lengths_to_each(query, &query->starts, cells, lengths, status))) {
    for (size_t i = 0; i < cells->count; i++) least = MZP_MIN(least, lengths[i]);
    for (size_t i = 0; i < cells->count; i++)
      if (!mzp_is_dearer(&query->rules, lengths[i], least))
        first = MZP_MIN(first, mzp_grid_index(grid, cells->items[i]));
  }
  mzp_free(lengths);
  if (isinf(least)) return INFINITY;
  mzp_scratch_make_way(query->scratch);
  mzp_cell end = mzp_grid_cell(grid, first);
  mzp_query leg = *query;
  leg.goals = (mzp_cells){&end, 1, 1};
  return shortest_to_goals(&leg, path, status);
}

static double shortest_to_closest(const mzp_query *query, mzp_path *path, mzp_status *status) {
  mzp_cells cells = {0};
  double length = INFINITY;
  if (mzp_guess_closest_cells(query, &cells, status))
    length = shortest_to_cheapest(query, &cells, path, status);
  if (isinf(length) && mzp_ok(status) && mzp_closest_cells(query, &cells, status)) {
    mzp_query sure = *query; /* a sum taken in another order must not fall outside the limit */
    sure.rules.limit *= 1 + MZP_TOLERANCE;
    length = shortest_to_cheapest(&sure, &cells, path, status);
  }
  mzp_free(cells.items);
  return length;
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
  mzp_path steps = {0};
  mzp_query eight = with_eight_moves(query, 1.4143);
  double length = shortest_to_goals(&eight, &steps, status);
  if (!isinf(length) && mzp_ok(status)) length = mzp_any_angle(query, &steps, path, status);
  if (length > query->rules.limit) length = INFINITY;
  if (wants_closest(query, length, status)) {
    eight = with_eight_moves(query, 1);
    shortest_to_closest(&eight, &steps, status);
    if (mzp_ok(status)) {
      mzp_query nearest = *query;
      nearest.goals = (mzp_cells){&steps.cells.items[steps.cells.count - 1], 1, 1};
      length = mzp_any_angle(&nearest, &steps, path, status);
    }
  }
  mzp_path_release(&steps);
  return length;
}

static double shortest_by_steps(const mzp_query *query, mzp_path *path, mzp_status *status) {
  double length = shortest_to_goals(query, path, status);
  return wants_closest(query, length, status) ? shortest_to_closest(query, path, status) : length;
}

double mzp_shortest(const mzp_query *query, mzp_path *path, mzp_status *status) {
  if (path) path->cells.count = path->link_steps.count = 0;
  double length = query->rules.moves == MZP_MOVES_ANY ? shortest_at_any_angle(query, path, status)
                                                      : shortest_by_steps(query, path, status);
  if (!mzp_ok(status)) length = INFINITY;
  if (path && isinf(length)) path->cells.count = 0;
  return length;
}

enum { WORK_A_LOOKUP = 1500 };

static uint64_t work_of_whole_search(const mzp_query *query) {
  enum { SETTING_OUT = 12000, EIGHT_MOVES = 12 };
  return SETTING_OUT +
         (uint64_t)query->rules.grid->free_count * (query->rules.headings == 8 ? EIGHT_MOVES : 1);
}

/* One search serves all goals, but an index looks each one up, so with many it saves little. */
bool mzp_lengths_to_each(const mzp_query *query, const mzp_cells *starts, const mzp_cells *goals,
                         double *lengths, mzp_status *status) {
  mzp_query leg = *query;
  leg.starts = *starts;
  leg.goals = *goals;
  if (!starts->count || !goals->count || mzp_wants_goals_singly(&leg)) {
    for (size_t i = 0; i < goals->count; i++) {
      leg.goals = (mzp_cells){goals->items + i, 1, 1};
      lengths[i] = shortest_to_goals(&leg, NULL, status);
    }
    return mzp_ok(status);
  }
  uint64_t lookups = WORK_A_LOOKUP * (uint64_t)goals->count, work = 0;
  if (lookups <= work_of_whole_search(query) && mzp_index_ready_for(&leg, status))
    return mzp_index_lengths(&leg, lengths, status);
  if (!mzp_ok(status) || !mzp_engines_lengths(&leg, lengths, &work, status)) return false;
  query->account->earned += work - MZP_MIN(work, lookups);
  return true;
}
