#include "search/planner.h"
#include "search/choice.h"
#include "search/engines.h"
#include "search/index/index.h"
#include "search/regions.h"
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
  mzp_rules plain = {};
  mzp_status own = {.db = status->db};
  mzp_rules_prepare(&plain, map->grid, nullptr, &own);
  map->regions = mzp_regions_new(&plain, &own);
  if (own.code == SQLITE_INTERRUPT) mzp_fail_code(status, own.code);
}

double mzp_shortest_by_steps(const mzp_query *query, mzp_path *path, mzp_status *status) {
  if (path) path->cells.count = path->link_steps.count = 0;
  if (!query->starts.count || !query->goals.count || are_regions_apart(query)) return INFINITY;
  double length = INFINITY;
  if ((!path || query->index == MZP_INDEX_NOW) && mzp_index_ready_for(query, status) && !path) {
    length = mzp_index_shortest(query, status);
  } else if (mzp_ok(status)) {
    length = mzp_engines_shortest(query, path, &query->account->earned, status);
    if (isinf(length) && mzp_ok(status)) note_failure(query, status);
  }
  return mzp_ok(status) ? length : INFINITY;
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
      lengths[i] = mzp_shortest_by_steps(&leg, nullptr, status);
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
