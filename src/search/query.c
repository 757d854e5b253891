#include "search/query.h"
#include <math.h>

static bool find_stand_ins(const mzp_rules *rules, const mzp_cells *listed, mzp_cells *found,
                           mzp_status *status) {
  found->count = 0;
  for (size_t i = 0; i < listed->count; i++) {
    if (!MZP_RESERVE(found, 4, status) || !mzp_keep_going(status, 1)) return false;
    found->count +=
        (size_t)mzp_rules_stand_ins(rules, listed->items[i], found->items + found->count);
  }
  return true;
}

bool mzp_query_prepare(mzp_query *query, mzp_status *status) {
  return mzp_rules_prepare(&query->rules, query->map->grid, &query->listed_starts, status) &&
         find_stand_ins(&query->rules, &query->listed_starts, &query->starts, status) &&
         find_stand_ins(&query->rules, &query->listed_goals, &query->goals, status);
}

void mzp_query_release(mzp_query *query) {
  mzp_rules_release(&query->rules);
  mzp_free(query->listed_starts.items);
  mzp_free(query->listed_goals.items);
  mzp_free(query->starts.items);
  mzp_free(query->goals.items);
  *query = (mzp_query){};
}

void mzp_path_release(mzp_path *path) {
  mzp_free(path->cells.items);
  mzp_free(path->link_steps.items);
  *path = (mzp_path){};
}

static int sign_of(int32_t number) {
  return (number > 0) - (number < 0);
}

static mzp_move heading_of(int32_t rows, int32_t cols) {
  static const mzp_move BY_SIGNS[3][3] = {{MZP_UP_LEFT, MZP_UP, MZP_UP_RIGHT},
                                          {MZP_LEFT, MZP_NO_MOVE, MZP_RIGHT},
                                          {MZP_DOWN_LEFT, MZP_DOWN, MZP_DOWN_RIGHT}};
  if (rows && cols && rows != cols && rows != -cols) return MZP_NO_MOVE;
  return BY_SIGNS[sign_of(rows) + 1][sign_of(cols) + 1];
}

void mzp_walk_on(mzp_walk *walk, const mzp_path *path, const mzp_rules *rules) {
  bool had_heading = walk->step && walk->move != MZP_BY_LINK;
  mzp_move before = walk->move;
  mzp_cell from = path->cells.items[walk->step], to = path->cells.items[++walk->step];
  if (walk->links_passed < path->link_steps.count &&
      path->link_steps.items[walk->links_passed] == walk->step) {
    walk->links_passed++;
    walk->move = MZP_BY_LINK;
    walk->length += mzp_link_between(&rules->links, from, to)->price;
    return;
  }
  int32_t rows = to.row - from.row, cols = to.col - from.col;
  walk->move = heading_of(rows, cols);
  if (rules->moves == MZP_MOVES_ANY) {
    walk->length += sqrt((double)rows * rows + (double)cols * cols);
    return;
  }
  walk->length += mzp_rules_step_length(rules, (int)walk->move, to);
  if (had_heading && before != walk->move) walk->length += rules->turn_cost;
}

bool mzp_path_reverse(mzp_path *path, mzp_status *status) {
  enum { SLICE = 1 << 16 };
  mzp_cell *cells = path->cells.items;
  size_t *steps = path->link_steps.items;
  for (size_t low = 0, high = path->cells.count; low + 1 < high; low++) {
    if ((low + 1) % SLICE == 0 && !mzp_keep_going(status, SLICE)) return false;
    mzp_cell kept = cells[low];
    cells[low] = cells[--high];
    cells[high] = kept;
  }
  for (size_t low = 0, high = path->link_steps.count; low < high; low++) {
    size_t kept = steps[low];
    steps[low] = path->cells.count - 1 - steps[--high];
    steps[high] = path->cells.count - 1 - kept;
  }
  return mzp_ok(status);
}
