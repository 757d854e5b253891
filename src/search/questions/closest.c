/* The open cells nearest a wall can mostly be reached. Failing that, a search from the starts finds
 * the closest cells soon if they are near, and otherwise the regions tell which cells round the
 * goals can be reached. */
#include "search/questions/closest.h"
#include "search/general/general.h"
#include "search/general/search.h"
#include "search/planner.h"
#include "search/regions.h"
#include <math.h>

/* Sums of fractions that should tie may differ in the last bits. */
static bool is_dearer(const mzp_rules *rules, double length, double other) {
  return length > other * (1 + (rules->in_ticks ? 0 : 1e-13));
}

static int64_t squared_gap(mzp_box box, mzp_cell cell) {
  mzp_cell gap = mzp_box_gap(box, cell);
  return (int64_t)gap.row * gap.row + (int64_t)gap.col * gap.col;
}

static int64_t squared_gap_to_nearest(const mzp_cells *goals, mzp_cell cell) {
  int64_t least = INT64_MAX;
  for (size_t i = 0; i < goals->count; i++) {
    int64_t gap = squared_gap((mzp_box){goals->items[i], goals->items[i]}, cell);
    least = MZP_MIN(least, gap);
  }
  return least;
}

/* Whether all four neighbours can be reached too. One of them is then nearer any goal. */
static bool is_inland(const mzp_rules *rules, const mzp_settled *settled) {
  enum { STRAIGHT_STEPS = 15 };
  double dearest_step = rules->straight * (rules->by_cell ? rules->grid->max_cost : 1);
  return settled->length + dearest_step + rules->turn_cost <= rules->limit &&
         (mzp_rules_steps(rules, settled->cell) & STRAIGHT_STEPS) == STRAIGHT_STEPS;
}

/* Whether a look of `budget` cells shows that no cell nearer a goal than `gap` can be reached. */
static bool is_none_nearer(const mzp_query *query, int64_t gap, size_t budget, mzp_status *status) {
  const mzp_cells *goals = &query->listed_goals;
  if ((uint64_t)gap > 4 * budget / goals->count) return false;
  int32_t radius = (int32_t)sqrt((double)gap);
  mzp_cells nearer = {};
  for (size_t i = 0; i < goals->count; i++)
    for (int32_t row = -radius; row <= radius && mzp_keep_going(status, (size_t)radius); row++)
      for (int32_t col = -radius; col <= radius; col++) {
        mzp_cell cell = {goals->items[i].row + row, goals->items[i].col + col};
        if (row * row + col * col < gap && mzp_rules_is_open(&query->rules, cell) &&
            !MZP_APPEND(&nearer, cell, status))
          break;
      }
  bool none = mzp_general_is_sealed(query, &nearer, budget, status);
  mzp_free(nearer.items);
  return none;
}

/* Keeps `cell` if it is no farther than those kept, and drops them if it is nearer. */
static void keep_if_closest(mzp_cell cell, int64_t gap, int64_t *least, mzp_cells *cells,
                            mzp_status *status) {
  if (gap < *least) cells->count = 0;
  if (gap <= *least && MZP_APPEND(cells, cell, status)) *least = gap;
}

/* False if it has settled `most_cells` and still cannot tell. */
static bool closest_by_search(const mzp_query *query, size_t most_cells, mzp_cells *cells,
                              mzp_status *status) {
  const mzp_cells *goals = &query->listed_goals;
  mzp_box box = mzp_box_around(goals);
  mzp_search *search = mzp_search_begin(
      &query->rules, &(mzp_search_plan){.sources = &query->starts}, query->scratch, status);
  mzp_settled settled;
  double best_length = INFINITY;
  int64_t best_gap = INT64_MAX;
  while (search && most_cells && mzp_search_next(search, &settled, status)) {
    bool dearer = is_dearer(&query->rules, settled.length, best_length);
    if (dearer && best_gap <= 1) break; /* no goal can be reached, so none is nearer than 1 */
    size_t budget = mzp_budget_to_look_back(search);
    if (dearer && budget && is_none_nearer(query, best_gap, budget, status)) break;
    most_cells--;
    if (squared_gap(box, settled.cell) > best_gap || is_inland(&query->rules, &settled)) continue;
    mzp_keep_going(status, goals->count / 8);
    int64_t gap = squared_gap_to_nearest(goals, settled.cell);
    if (gap < best_gap) best_length = settled.length;
    if (gap < best_gap || !dearer) keep_if_closest(settled.cell, gap, &best_gap, cells, status);
  }
  mzp_search_end(search, query->scratch);
  return most_cells;
}

enum { FEW_ENDS = 32 };

/* The cells that will do: those in some of a map's regions, or without `regions` any open one. */
typedef struct {
  const mzp_regions *regions;
  uint32_t numbers[FEW_ENDS];
  size_t count;
} wanted_cells;

/* Of an open cell. */
static bool is_wanted_cell(const wanted_cells *wanted, mzp_cell cell) {
  if (!wanted->regions) return true;
  uint32_t region = mzp_region_of(wanted->regions, cell);
  for (size_t i = 0; i < wanted->count; i++)
    if (wanted->numbers[i] == region) return true;
  return false;
}

/* Open cells side by side are in one region, so only the nearest of each run needs a look. */
static void look_in_box(const mzp_rules *rules, const wanted_cells *wanted, mzp_cell goal,
                        mzp_box box, int64_t *least, mzp_cells *cells, mzp_status *status) {
  for (int32_t row = box.first.row; row <= box.last.row; row++)
    for (int32_t col = box.first.col; col <= box.last.col; col += MZP_RUN) {
      if (!mzp_keep_going(status, MZP_RUN)) return;
      uint64_t open =
          mzp_rules_open_run(rules, (mzp_cell){row, col}, MZP_MIN(box.last.col - col + 1, MZP_RUN));
      for (uint64_t firsts = open & ~(open << 1), lasts = open & ~(open >> 1); firsts;
           firsts &= firsts - 1, lasts &= lasts - 1) {
        int32_t first = col + __builtin_ctzll(firsts), last = col + __builtin_ctzll(lasts);
        mzp_cell cell = {row, MZP_MIN(MZP_MAX(goal.col, first), last)};
        int64_t gap = squared_gap((mzp_box){goal, goal}, cell);
        if (gap <= *least && is_wanted_cell(wanted, cell))
          keep_if_closest(cell, gap, least, cells, status);
      }
    }
}

/* Looks at squares of growing size round the goals. False if they take in more than so many cells.
 */
static bool closest_by_looking(const mzp_query *query, const wanted_cells *wanted,
                               size_t most_looks, mzp_cells *cells, mzp_status *status) {
  const mzp_grid *grid = query->rules.grid;
  const mzp_cells *goals = &query->listed_goals;
  for (int32_t radius = 2; radius < MZP_MAX_COORDINATE; radius *= 2) {
    int64_t least = (int64_t)radius * radius;
    cells->count = 0;
    for (const mzp_cell *goal = goals->items; goal < goals->items + goals->count; goal++) {
      mzp_box box = {{MZP_MAX(goal->row - radius, 0), MZP_MAX(goal->col - radius, 0)},
                     {MZP_MIN(goal->row + radius, grid->rows - 1),
                      MZP_MIN(goal->col + radius, grid->cols - 1)}};
      if (mzp_box_size(box) > most_looks) return false;
      most_looks -= mzp_box_size(box);
      look_in_box(&query->rules, wanted, *goal, box, &least, cells, status);
    }
    if (cells->count || !mzp_ok(status)) return mzp_ok(status);
  }
  return false;
}

/* For goals that are walls: the open cells nearest to one. Any that can be reached are closest. */
static bool guess_closest_cells(const mzp_query *query, mzp_cells *cells, mzp_status *status) {
  enum { MOST_LOOKS = 1 << 15 };
  return !query->goals.count &&
         closest_by_looking(query, &(wanted_cells){}, MOST_LOOKS, cells, status);
}

/* False once a search would have been quicker. */
static bool closest_by_regions(const mzp_query *query, const mzp_regions *regions, mzp_cells *cells,
                               mzp_status *status) {
  enum { LOOKS_A_SEARCHED_CELL = 16 };
  wanted_cells wanted = {.regions = regions, .count = query->starts.count};
  size_t reachable = 0;
  for (size_t i = 0; i < wanted.count; i++) {
    wanted.numbers[i] = mzp_region_of(regions, query->starts.items[i]);
    reachable = MZP_MAX(reachable, mzp_region_size(regions, wanted.numbers[i]));
  }
  return closest_by_looking(query, &wanted, LOOKS_A_SEARCHED_CELL * reachable, cells, status);
}

static bool closest_by_search_or_regions(const mzp_query *query, mzp_cells *cells,
                                         mzp_status *status) {
  enum { CELLS_LABELLED_FOR_ONE_SEARCHED = 128, SMALL_SEARCH = 256 };
  mzp_map *map = query->map;
  bool are_shared = mzp_keeps_to_regions(query) && !query->rules.avoid.count;
  mzp_regions *regions = are_shared ? map->regions : nullptr;
  if (!regions &&
      closest_by_search(query,
                        SMALL_SEARCH + mzp_grid_size(map->grid) / CELLS_LABELLED_FOR_ONE_SEARCHED,
                        cells, status))
    return true;
  if (!regions) regions = mzp_regions_new(&query->rules, status);
  bool found = regions && closest_by_regions(query, regions, cells, status);
  if (are_shared)
    map->regions = regions;
  else
    mzp_regions_release(regions);
  return found;
}

/* Regions know nothing of a limit, and take every link both ways. */
static bool do_regions_tell_reach(const mzp_rules *rules) {
  for (size_t i = 0; i < rules->links.count; i++)
    if (!mzp_link_between(&rules->links, rules->links.items[i].to, rules->links.items[i].from))
      return false;
  return !rules->has_max_distance;
}

/* In any order. It may leave out cells that it knows to be dearer than another. */
static bool find_closest_cells(const mzp_query *query, mzp_cells *cells, mzp_status *status) {
  if (query->starts.count + query->listed_goals.count <= FEW_ENDS &&
      do_regions_tell_reach(&query->rules) && closest_by_search_or_regions(query, cells, status))
    return mzp_ok(status);
  mzp_scratch_make_way(query->scratch);
  return closest_by_search(query, SIZE_MAX, cells, status) && mzp_ok(status);
}

/* The first in reading order of the cheapest goals; false if none can be reached. Unless all are
 * sure to be, the least length comes first and limits the other searches, since a goal behind a
 * wall would exhaust them. */
static bool choose_cheapest_goal(const mzp_query *query, bool sure, mzp_cell *end,
                                 mzp_status *status) {
  const mzp_grid *grid = query->rules.grid;
  const mzp_cells *goals = &query->goals;
  double least = INFINITY;
  mzp_query limited = *query;
  if (!sure) {
    double bound = mzp_shortest_by_steps(query, nullptr, status);
    if (isinf(bound)) return false;
    limited.rules.has_max_distance = true;
    limited.rules.max_distance = mzp_rules_distance(&query->rules, bound);
    mzp_rules_choose_lengths(&limited.rules);
  }
  mzp_scratch_make_way(query->scratch);
  double *lengths = mzp_alloc(goals->count, sizeof *lengths, status);
  if (lengths && mzp_lengths_to_each(&limited, &query->starts, goals, lengths, status)) {
    size_t first = SIZE_MAX;
    for (size_t i = 0; i < goals->count; i++) least = MZP_MIN(least, lengths[i]);
    for (size_t i = 0; i < goals->count; i++)
      if (!is_dearer(&query->rules, lengths[i], least))
        first = MZP_MIN(first, mzp_grid_index(grid, goals->items[i]));
    *end = mzp_grid_cell(grid, first);
  }
  mzp_free(lengths);
  mzp_scratch_make_way(query->scratch);
  return mzp_ok(status);
}

static double shortest_to_cheapest(mzp_query query, mzp_cells cells, bool sure, mzp_path *path,
                                   mzp_status *status) {
  if (!cells.count) return INFINITY;
  mzp_cell end = cells.items[0];
  query.goals = cells;
  if (cells.count > 1 && !choose_cheapest_goal(&query, sure, &end, status)) return INFINITY;
  query.goals = (mzp_cells){&end, 1, 1};
  return mzp_shortest_by_steps(&query, path, status);
}

double mzp_shortest_to_closest(const mzp_query *query, mzp_path *path, mzp_status *status) {
  mzp_cells cells = {};
  double length = INFINITY;
  if (guess_closest_cells(query, &cells, status))
    length = shortest_to_cheapest(*query, cells, false, path, status);
  if (isinf(length) && mzp_ok(status) && find_closest_cells(query, &cells, status)) {
    mzp_query sure = *query; /* a sum taken in another order must not fall outside the limit */
    sure.rules.limit *= 1 + MZP_TOLERANCE;
    length = shortest_to_cheapest(sure, cells, true, path, status);
  }
  mzp_free(cells.items);
  return length;
}
