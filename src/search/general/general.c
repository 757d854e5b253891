#include "search/general/general.h"
#include "search/general/search.h"
#include <math.h>

enum { WORK_A_CELL = 25 };

static mzp_search *search_from(const mzp_query *query, const mzp_cells *aim, mzp_status *status) {
  mzp_search_plan plan = {.sources = &query->starts, .aim = aim};
  return mzp_search_begin(&query->rules, &plan, query->scratch, status);
}

bool mzp_general_is_sealed(const mzp_query *query, const mzp_cells *goals, size_t budget,
                           mzp_status *status) {
  if (goals->count + query->starts.count > budget) return false;
  mzp_rules unlimited = query->rules; /* a sum taken backwards may differ in its last bit */
  unlimited.limit = INFINITY;
  mzp_search_plan plan = {.sources = goals, .backwards = true};
  mzp_search *search = mzp_search_begin(&unlimited, &plan, query->scratch, status);
  mzp_settled settled;
  while (search && budget && mzp_search_next(search, &settled, status)) budget--;
  bool sealed = search && budget;
  for (size_t i = 0; sealed && i < query->starts.count; i++)
    sealed = !mzp_search_seek(search, query->starts.items[i], &settled, status);
  mzp_search_end(search, query->scratch);
  return sealed;
}

/* The budget for a look from the other end, now and then as a search goes on, and otherwise 0. */
static size_t budget_to_look_back(const mzp_search *search) {
  enum { FIRST_LOOK = 512, SHARE = 16 };
  size_t count = mzp_search_settled_count(search);
  return count >= FIRST_LOOK && !(count & (count - 1)) ? count / SHARE : 0;
}

double mzp_general_shortest(const mzp_query *query, size_t most_cells, mzp_path *path,
                            uint64_t *work, mzp_status *status) {
  mzp_search *search = search_from(query, &query->goals, status);
  if (!search) return INFINITY;
  mzp_settled settled = {0};
  double failure = INFINITY;
  while (!isnan(failure) && mzp_search_next(search, &settled, status) && !settled.is_aim) {
    if (mzp_search_settled_count(search) == most_cells) failure = NAN;
    size_t budget = budget_to_look_back(search);
    if (budget && mzp_general_is_sealed(query, &query->goals, budget, status)) break;
  }
  *work += WORK_A_CELL * mzp_search_settled_count(search);
  if (settled.is_aim && path) mzp_search_trace(search, settled.cell, path, status);
  mzp_search_end(search, query->scratch);
  return settled.is_aim ? settled.length : failure;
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
  mzp_cells nearer = {0};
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

double mzp_general_closest(const mzp_query *query, mzp_path *path, mzp_status *status) {
  const mzp_grid *grid = query->rules.grid;
  const mzp_cells *goals = &query->listed_goals;
  mzp_box box = mzp_box_around(goals);
  mzp_search *search = search_from(query, NULL, status);
  mzp_settled settled, best = {.length = INFINITY};
  int64_t best_gap = INT64_MAX;
  while (search && mzp_search_next(search, &settled, status)) {
    /* Lengths only grow, and sums of fractions that should tie may differ in the last bits. */
    bool dearer = settled.length > best.length * (1 + (query->rules.in_ticks ? 0 : 1e-13));
    if (dearer && best_gap <= 1) break; /* no goal can be reached, so none is nearer than 1 */
    size_t budget = budget_to_look_back(search);
    if (dearer && budget && is_none_nearer(query, best_gap, budget, status)) break;
    if (squared_gap(box, settled.cell) > best_gap || is_inland(&query->rules, &settled)) continue;
    mzp_keep_going(status, goals->count / 8);
    int64_t gap = squared_gap_to_nearest(goals, settled.cell);
    bool earlier = mzp_grid_index(grid, settled.cell) < mzp_grid_index(grid, best.cell);
    if (gap < best_gap || (gap == best_gap && !dearer && earlier)) best = settled, best_gap = gap;
  }
  if (path && search && mzp_ok(status)) mzp_search_trace(search, best.cell, path, status);
  mzp_search_end(search, query->scratch);
  return best.length;
}

bool mzp_general_field(const mzp_query *query, float *field, mzp_status *status) {
  mzp_search *search = search_from(query, NULL, status);
  for (mzp_settled settled; search && mzp_search_next(search, &settled, status);)
    field[mzp_grid_index(query->rules.grid, settled.cell)] =
        (float)(settled.length * mzp_rules_field_unit(&query->rules));
  mzp_search_end(search, query->scratch);
  return mzp_ok(status);
}

bool mzp_general_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                         mzp_status *status) {
  mzp_search *search = search_from(query, NULL, status);
  if (!search) return false;
  for (size_t i = 0; i < query->goals.count; i++) {
    mzp_settled settled;
    bool found = mzp_search_seek(search, query->goals.items[i], &settled, status);
    lengths[i] = found ? settled.length : INFINITY;
  }
  *work += WORK_A_CELL * mzp_search_settled_count(search);
  mzp_search_end(search, query->scratch);
  return mzp_ok(status);
}
