#include "search/questions/tour_legs.h"
#include <math.h>

/* Picks the best sides but for those of the ends, and returns the length. */
static double choose_inner_sides(const mzp_legs *legs, int *route) {
  /* Backwards from the end: the least length onwards from each side, and the side that follows. */
  uint8_t follower[MZP_MOST_STOPS][MZP_MOST_SIDES];
  double onwards[MZP_MOST_SIDES] = {};
  int last = legs->stops - 1, next = route[last], next_count = 1;
  for (int at = last - 1; at >= 0; at--) {
    int stop = legs->stop_of[route[at]];
    int own = at == 0 ? route[at] : legs->first_side[stop];
    int count = at == 0 ? 1 : legs->first_side[stop + 1] - own;
    double least[MZP_MOST_SIDES] = {INFINITY, INFINITY, INFINITY, INFINITY};
    memset(follower[at], 0, sizeof *follower);
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < next_count; j++) {
        double length = mzp_leg(legs, own + i, next + j) + onwards[j];
        if (length >= least[i]) continue;
        least[i] = length;
        follower[at][i] = (uint8_t)j;
      }
    }
    memcpy(onwards, least, sizeof least);
    next = own;
    next_count = count;
  }
  for (int at = 1, side = 0; at < last; at++) {
    side = follower[at - 1][side];
    route[at] = legs->first_side[legs->stop_of[route[at]]] + side;
  }
  return onwards[0];
}

double mzp_choose_sides(const mzp_legs *legs, int *route) {
  int last = legs->stops - 1, best_begin = 0, best_end = 0;
  double least = INFINITY;
  for (int begin = 0; begin < legs->first_side[1]; begin++) {
    for (int end = legs->first_side[last]; end < legs->sides; end++) {
      if (legs->returns && end - legs->first_side[last] != begin) continue;
      route[0] = begin;
      route[last] = end;
      double length = choose_inner_sides(legs, route);
      if (length >= least) continue;
      least = length;
      best_begin = begin;
      best_end = end;
    }
  }
  route[0] = best_begin;
  route[last] = best_end;
  return choose_inner_sides(legs, route);
}
