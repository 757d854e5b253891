/* The heuristic of A*: a length that no way from a cell to some goals is below. */
#ifndef MZP_SEARCH_AIM_H
#define MZP_SEARCH_AIM_H

#include "search/rules.h"
#include <math.h>

typedef struct {
  mzp_box goals, link_starts;
  double from_links; /* a bound on the length from any link's start to the goals */
} mzp_aim;

MZP_INLINE double mzp_least_to_box(const mzp_rules *rules, mzp_box box, mzp_cell cell) {
  mzp_cell gap = mzp_box_gap(box, cell);
  return mzp_rules_least_length(rules, gap.row, gap.col);
}

/* At one goal or more. */
static inline mzp_aim mzp_aim_at(const mzp_rules *rules, const mzp_cells *goals) {
  mzp_aim aim = {.goals = mzp_box_around(goals), .from_links = INFINITY};
  for (size_t i = 0; i < rules->links.count; i++) {
    const mzp_link *link = &rules->links.items[i];
    double onward = link->price + mzp_least_to_box(rules, aim.goals, link->to);
    aim.from_links = MZP_MIN(aim.from_links, onward);
    aim.link_starts =
        i ? mzp_box_with(aim.link_starts, link->from) : (mzp_box){link->from, link->from};
  }
  return aim;
}

/* It is also consistent: a way by links is at least the way to one and on from the last. */
MZP_INLINE double mzp_least_to_aim(const mzp_aim *aim, const mzp_rules *rules, mzp_cell cell) {
  double direct = mzp_least_to_box(rules, aim->goals, cell);
  if (direct <= aim->from_links) return direct;
  return MZP_MIN(direct, aim->from_links + mzp_least_to_box(rules, aim->link_starts, cell));
}

#endif
