/* Theta* over the corners of the walls: A* in which a corner takes for its parent that of the
 * corner before it, whenever it can see that. The eight-move path, pulled taut, bounds the search
 * and stands if nothing beats it. */
#include "search/any_angle/any_angle.h"
#include "search/any_angle/sight.h"
#include "search/any_angle/waypoints.h"
#include "search/general/pages.h"
#include "search/general/queue.h"
#include "search/jump/sweep.h"
#include "search/window.h"

/* A cell's mark has a bit for each quadrant in which a way goes on from it, and these. */
enum { THETA_QUADRANTS = 15, THETA_SETTLED = 16, THETA_GOAL = 32 };

typedef struct {
  const mzp_rules *rules;
  double bound; /* only shorter paths are of interest */
  mzp_cells goals;
  mzp_box goal_box;
  mzp_corners *corners;
  mzp_sighting *sightings;
  mzp_blocks pages;
  mzp_queue queue;
  mzp_status *status;
} theta_search;

/* A length that no way from `cell` to a goal is below. */
static double theta_estimate(const theta_search *search, mzp_cell cell) {
  enum { FEW_GOALS = 16 };
  if (search->goals.count > FEW_GOALS)
    return mzp_segment_length((mzp_cell){0, 0}, mzp_box_gap(search->goal_box, cell));
  double least = INFINITY;
  for (size_t i = 0; i < search->goals.count; i++) {
    double length = mzp_segment_length(cell, search->goals.items[i]);
    least = MZP_MIN(least, length);
  }
  return least;
}

/* It is in sight of the cell. A start's is itself. */
static mzp_cell *theta_parent(mzp_spot spot) {
  return (mzp_cell *)spot.page->extra + spot.at;
}

static double theta_length(const theta_search *search, mzp_cell cell) {
  mzp_spot spot = mzp_pages_find(&search->pages, cell);
  return spot.page->lengths[spot.at];
}

/* Offers `cell` a parent at `length` from the start, and quadrants to go on in. False if that would
 * be shorter but is out of sight. */
static bool theta_offer(theta_search *search, mzp_cell cell, unsigned quadrants, mzp_cell parent,
                        double length) {
  length += mzp_segment_length(parent, cell);
  double key = length + theta_estimate(search, cell);
  if (key >= search->bound) return true;
  mzp_spot spot = mzp_pages_touch(&search->pages, cell, search->status);
  if (!spot.page || spot.page->marks[spot.at] & THETA_SETTLED) return true;
  spot.page->marks[spot.at] |= (uint8_t)quadrants;
  /* A gain within rounding error would only part a line's cells among several parents. */
  if (length * (1 + 1e-14) >= spot.page->lengths[spot.at]) return true;
  if (!mzp_in_sight(search->rules, cell, parent, search->status)) return false;
  spot.page->lengths[spot.at] = length;
  *theta_parent(spot) = parent;
  mzp_queue_push(&search->queue, (mzp_queued){.key = key, .cell = cell}, 0, search->status);
  return true;
}

static void theta_expand(theta_search *search, mzp_cell cell, mzp_spot spot) {
  const mzp_cell parent = *theta_parent(spot);
  const double to_parent = theta_length(search, parent), to_cell = spot.page->lengths[spot.at];
  for (unsigned left = spot.page->marks[spot.at] & THETA_QUADRANTS; left; left &= left - 1) {
    uint64_t work = 0;
    size_t count = mzp_sweep_taut_points(
        search->corners, nullptr, true, mzp_shorten(cell), (unsigned)__builtin_ctz(left),
        (int)MZP_MIN(search->bound - to_parent, MZP_CORNERS_MAX_SIDE), search->sightings, &work);
    for (size_t i = 0; i < count && mzp_keep_going(search->status, (size_t)work / count); i++) {
      mzp_cell next = mzp_lengthen(search->sightings[i].point);
      unsigned onward = 1U << search->sightings[i].target;
      if (!theta_offer(search, next, onward, parent, to_parent))
        theta_offer(search, next, onward, cell, to_cell);
    }
  }
}

/* The goals stop sweeps until mzp_corners_unpatch. */
static void theta_begin(theta_search *search, const mzp_query *query) {
  mzp_status *status = search->status;
  const mzp_grid *grid = query->rules.grid;
  const mzp_cells no_walls = {};
  search->sightings = mzp_alloc(mzp_sweep_room(search->corners), sizeof *search->sightings, status);
  mzp_pages_reset(&search->pages, grid, MZP_PAGE_CELLS * sizeof(mzp_cell), status);
  for (size_t i = 0; i < query->goals.count && mzp_keep_going(status, 1); i++) {
    mzp_cell goal = query->goals.items[i];
    if (!mzp_grid_has(grid, goal)) continue;
    mzp_spot spot = mzp_pages_touch(&search->pages, goal, status);
    if (spot.page && MZP_APPEND(&search->goals, goal, status))
      spot.page->marks[spot.at] = THETA_GOAL;
  }
  if (!mzp_ok(status) ||
      !mzp_corners_patch(search->corners, MZP_WALL_SIDES, &search->goals, &no_walls, status))
    return;
  search->goal_box = mzp_box_around(&search->goals);
  for (size_t i = 0; i < query->starts.count && mzp_keep_going(status, 1); i++)
    theta_offer(search, query->starts.items[i], THETA_QUADRANTS, query->starts.items[i], 0);
}

static void theta_trace(const theta_search *search, mzp_cell cell, mzp_path *path) {
  for (mzp_cell child = {-1, -1}; !mzp_same_cell(cell, child);) {
    if (!MZP_APPEND(&path->cells, cell, search->status)) return;
    child = cell;
    cell = *theta_parent(mzp_pages_find(&search->pages, child));
  }
  mzp_path_reverse(path, search->status);
}

/* Leaves `path` empty unless it finds one within the bound. The query avoids no cells. */
static void theta_search_for(const mzp_query *query, double bound, mzp_path *path,
                             mzp_status *status) {
  if (!mzp_corners_prepare(&query->map->corners, query->rules.grid, MZP_WALL_SIDES, true, status))
    return;
  theta_search search = {
      .rules = &query->rules, .bound = bound, .corners = query->map->corners, .status = status};
  mzp_queued entry;
  theta_begin(&search, query);
  while (!path->cells.count && mzp_keep_going(status, 8) && mzp_queue_pop(&search.queue, &entry)) {
    mzp_spot spot = mzp_pages_find(&search.pages, entry.cell);
    uint8_t mark = spot.page->marks[spot.at];
    spot.page->marks[spot.at] |= THETA_SETTLED;
    if (mark & THETA_GOAL)
      theta_trace(&search, entry.cell, path);
    else if (!(mark & THETA_SETTLED))
      theta_expand(&search, entry.cell, spot);
  }
  mzp_corners_unpatch(search.corners);
  mzp_free(search.goals.items);
  mzp_free(search.sightings);
  mzp_blocks_release(&search.pages);
  mzp_queue_release(&search.queue);
}

/* Searches a copy of the part that is within the bound, if that is small or has avoided cells. */
static void beat_bound(const mzp_query *query, double bound, mzp_path *path, mzp_status *status) {
  const mzp_grid *grid = query->rules.grid;
  mzp_windows part = {.query = query, .ends = mzp_box_around(&query->starts), .limit = INFINITY};
  bool is_small = mzp_windows_widen(&part, (int64_t)bound + 2);
  if (!is_small && !query->rules.avoid.count && mzp_corners_suit(grid->rows, grid->cols)) {
    theta_search_for(query, bound, path, status);
  } else if (mzp_corners_suit(part.box.last.row - part.box.first.row + 1,
                              part.box.last.col - part.box.first.col + 1)) {
    mzp_window window;
    if (mzp_window_open(&window, &part, status))
      theta_search_for(&window.query, bound, path, status);
    mzp_window_close(&window, path);
  }
}

static void copy_waypoints(mzp_cells *to, const mzp_cells *from, mzp_status *status) {
  to->count = 0;
  for (size_t i = 0; i < from->count && mzp_keep_going(status, 1); i++)
    (void)MZP_APPEND(to, from->items[i], status);
}

/* Of two ways nearly as short, either may be the shorter once it is polished. On a path of many
 * turns such luck evens out, so there only the search's way is polished. */
double mzp_any_angle(const mzp_query *query, const mzp_path *eight_way, mzp_path *path,
                     mzp_status *status) {
  enum { FEW_WAYPOINTS = 16 };
  const double slack = 0.7;
  const mzp_rules *rules = &query->rules;
  mzp_path taut = {}, found = {};
  copy_waypoints(&taut.cells, &eight_way->cells, status);
  double length = mzp_pull_taut(rules, &taut.cells, status);
  bool is_only_way = taut.cells.count <= 2 && query->starts.count + query->goals.count == 2;
  if (mzp_ok(status) && !is_only_way) beat_bound(query, length + slack, &found, status);
  if (!found.cells.count || taut.cells.count <= FEW_WAYPOINTS)
    length = mzp_polish_waypoints(rules, &taut.cells, status);
  double rival = found.cells.count ? mzp_polish_waypoints(rules, &found.cells, status) : INFINITY;
  if (path) {
    path->link_steps.count = 0;
    copy_waypoints(&path->cells, rival < length ? &found.cells : &taut.cells, status);
  }
  mzp_path_release(&taut);
  mzp_path_release(&found);
  return mzp_ok(status) ? MZP_MIN(rival, length) : INFINITY;
}
