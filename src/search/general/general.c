#include "search/general/general.h"
#include "search/general/search.h"
#include <math.h>

enum { WORK_A_CELL = 25 };

static mzp_search *search_from(const mzp_query *query, mzp_search_plan plan, mzp_status *status) {
  plan.sources = &query->starts;
  return mzp_search_begin(&query->rules, &plan, query->scratch, status);
}

bool mzp_general_is_sealed(const mzp_query *query, const mzp_cells *goals, size_t budget,
                           mzp_status *status) {
  if (goals->count + query->starts.count > budget) return false;
  mzp_rules unlimited = query->rules; /* a sum taken backwards may differ in its last bit */
  unlimited.limit = INFINITY;
  mzp_search_plan plan = {.sources = goals, .backwards = true, .seeks = true};
  mzp_search *search = mzp_search_begin(&unlimited, &plan, query->scratch, status);
  mzp_settled settled;
  while (search && budget && mzp_search_next(search, &settled, status)) budget--;
  bool sealed = search && budget;
  for (size_t i = 0; sealed && i < query->starts.count; i++)
    sealed = !mzp_search_seek(search, query->starts.items[i], &settled, status);
  mzp_search_end(search, query->scratch);
  return sealed;
}

size_t mzp_budget_to_look_back(const mzp_search *search) {
  enum { FIRST_LOOK = 512, SHARE = 16 };
  size_t count = mzp_search_settled_count(search);
  return count >= FIRST_LOOK && !(count & (count - 1)) ? count / SHARE : 0;
}

double mzp_general_try(const mzp_query *query, mzp_patience patience, mzp_path *path,
                       uint64_t *work, mzp_status *status) {
  mzp_search *search = search_from(query, (mzp_search_plan){.aim = &query->goals}, status);
  if (!search) return INFINITY;
  mzp_settled settled = {};
  double failure = INFINITY, first_key = 0;
  while (!isnan(failure) && mzp_search_next(search, &settled, status) && !settled.is_aim) {
    size_t count = mzp_search_settled_count(search);
    if (count == 1) first_key = settled.key;
    if (count >=
        (settled.key <= first_key * (1 + MZP_TOLERANCE) ? patience.diving : patience.otherwise))
      failure = NAN;
    size_t budget = mzp_budget_to_look_back(search);
    if (budget && mzp_general_is_sealed(query, &query->goals, budget, status)) break;
  }
  *work += WORK_A_CELL * mzp_search_settled_count(search);
  if (settled.is_aim && path) mzp_search_trace(search, settled.cell, path, status);
  mzp_search_end(search, query->scratch);
  return settled.is_aim ? settled.length : failure;
}

double mzp_general_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                            mzp_status *status) {
  return mzp_general_try(query, (mzp_patience){SIZE_MAX, SIZE_MAX}, path, work, status);
}

bool mzp_general_field(const mzp_query *query, float *field, mzp_status *status) {
  mzp_search *search = search_from(query, (mzp_search_plan){}, status);
  for (mzp_settled settled; search && mzp_search_next(search, &settled, status);)
    field[mzp_grid_index(query->rules.grid, settled.cell)] =
        (float)(settled.length * mzp_rules_field_unit(&query->rules));
  mzp_search_end(search, query->scratch);
  return mzp_ok(status);
}

bool mzp_general_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                         mzp_status *status) {
  mzp_search *search = search_from(query, (mzp_search_plan){.seeks = true}, status);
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
