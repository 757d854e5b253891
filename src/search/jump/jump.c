#include "search/jump/jump.h"
#include "search/jump/hops.h"
#include <math.h>

bool mzp_jump_suits(const mzp_query *query) {
  const mzp_rules *rules = &query->rules;
  return mzp_rules_are_plain(rules) && !rules->by_cell &&
         (rules->headings == 4 || (rules->in_ticks && rules->corners == MZP_CORNERS_NEVER)) &&
         mzp_corners_suit(rules->grid->rows, rules->grid->cols);
}

bool mzp_jump_accepts(const mzp_query *query) {
  return mzp_jump_suits(query) &&
         query->starts.count + query->goals.count + query->rules.avoid.count <=
             MZP_CORNERS_MAX_PATCHES &&
         mzp_map_survey(query->map).corners <= MZP_CORNERS_MAX_COUNT;
}

/* Writes the way that a sweep takes, all but `to`, just before `out`. Returns where it begins. */
static mzp_cell *trace_jump(bool eight, mzp_short_cell from, mzp_short_cell to, mzp_cell *out) {
  int rows = abs(to.row - from.row), cols = abs(to.col - from.col);
  int up = from.row < to.row ? -1 : 1, left = from.col < to.col ? -1 : 1;
  int diagonals = eight ? MZP_MIN(rows, cols) : 0;
  mzp_cell cell = mzp_lengthen(to);
  for (int i = diagonals; i < cols; i++) *--out = (mzp_cell){cell.row, cell.col += left};
  for (int i = diagonals; i < rows; i++) *--out = (mzp_cell){cell.row += up, cell.col};
  for (int i = 0; i < diagonals; i++) *--out = (mzp_cell){cell.row += up, cell.col += left};
  return out;
}

static void trace_jumps(const mzp_hop_search *search, mzp_path *path, mzp_status *status) {
  const bool eight = search->eight;
  const mzp_hop *nodes = search->hops->nodes, *goal = &nodes[search->best_goal];
  size_t steps = 0;
  for (const mzp_hop *node = goal; node != &nodes[node->parent]; node = &nodes[node->parent]) {
    size_t rows = (size_t)abs(node->point.row - nodes[node->parent].point.row),
           cols = (size_t)abs(node->point.col - nodes[node->parent].point.col);
    steps += eight ? MZP_MAX(rows, cols) : rows + cols;
    if (!mzp_keep_going(status, 1)) return;
  }
  if (!MZP_RESERVE(&path->cells, steps + 1, status)) return;
  path->cells.count = steps + 1;
  mzp_cell *out = path->cells.items + steps;
  *out = mzp_lengthen(goal->point);
  for (const mzp_hop *node = goal; node != &nodes[node->parent]; node = &nodes[node->parent]) {
    mzp_cell *before = out;
    out = trace_jump(eight, nodes[node->parent].point, node->point, out);
    if (!mzp_keep_going(status, (size_t)(before - out))) return;
  }
}

/* Whether a wall at `cell` would block the way that a sweep takes. */
static bool blocks_jump(bool eight, mzp_short_cell from, mzp_short_cell to, mzp_cell cell) {
  int rows = abs(to.row - from.row), cols = abs(to.col - from.col);
  int row = to.row < from.row ? from.row - cell.row : cell.row - from.row;
  int col = to.col < from.col ? from.col - cell.col : cell.col - from.col;
  if ((unsigned)row > (unsigned)rows || (unsigned)col > (unsigned)cols) return false;
  if (!eight) return col == 0 || row == rows;
  return abs(row - col) <= 1 || (row == rows && col > row) || (col == cols && row > col);
}

static bool is_way_blocked(const mzp_hop_search *search, const mzp_cells *walls) {
  const mzp_hop *nodes = search->hops->nodes, *node = &nodes[search->best_goal];
  for (; walls->count && node != &nodes[node->parent]; node = &nodes[node->parent])
    for (size_t i = 0; i < walls->count; i++)
      if (blocks_jump(search->eight, nodes[node->parent].point, node->point, walls->items[i]))
        return true;
  return false;
}

/* Searches with the `avoid` cells as walls. NAN if the way that it finds meets one of `ignored`. */
static double search_by_jumps(const mzp_hop_search *ready, const mzp_cells *starts,
                              const mzp_cells *avoid, const mzp_cells *ignored, mzp_path *path,
                              uint64_t *work, mzp_status *status) {
  mzp_hop_search search = *ready;
  mzp_hops_run(&search, starts, avoid, status);
  double length = search.bound < ready->bound && mzp_ok(status) ? (double)search.bound : INFINITY;
  if (isfinite(length) && is_way_blocked(&search, ignored)) length = NAN;
  if (isfinite(length) && path) trace_jumps(&search, path, status);
  mzp_hops_end(&search);
  *work += search.work;
  return length;
}

/* Where corners are few, sweeps are long, and an avoided cell spoils many remembered ones though it
 * seldom lies on the way. There it pays to try without. */
double mzp_jump_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                         mzp_status *status) {
  enum { FEW_AVOIDED = 16, CELLS_A_CORNER = 100 };
  const mzp_cells *avoid = &query->rules.avoid, none = {};
  mzp_hop_search ready;
  if (!mzp_hops_begin(&ready, query, MZP_WALL_ENDS, status)) return INFINITY;
  double length = NAN;
  if (avoid->count <= FEW_AVOIDED &&
      query->map->corners->count < mzp_grid_size(query->map->grid) / CELLS_A_CORNER)
    length = search_by_jumps(&ready, &query->starts, &none, avoid, path, work, status);
  return isnan(length) ? search_by_jumps(&ready, &query->starts, avoid, &none, path, work, status)
                       : length;
}
