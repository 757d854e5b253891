/* Iterated local search, in rounds. A round descends, then kicks the route, descends again and
 * keeps the result unless it is longer, until kicks stop paying. The first round starts from a
 * nearest-neighbour route and the rest from random ones. It all ends when rounds stop paying, or
 * the work allowed for so many stops is spent. */
#include "search/questions/tour_descent.h"
#include <math.h>

enum {
  TOUR_IDLE_KICKS_A_STOP = 4,
  TOUR_IDLE_ROUNDS = 3,
  TOUR_IDLE_ROUNDS_WITH_SIDES = 12, /* which aisles to use is a choice that kicks seldom undo */
  TOUR_EFFORT_WITHOUT_A_WAY = 8,    /* a factor, while the best route still lacks a leg */
  TOUR_BRIDGE_SPAN = 30,            /* the longest pieces that the two kinds of kick change */
  TOUR_SIDES_SPAN = 16,
  TOUR_SIDE_DRAWS = 12 /* a multiple of any stop's count of sides */
};

typedef struct {
  mzp_descent descent;
  int kept[MZP_ROUTE_ROOM]; /* the route before the kick */
  double best_length;
  uint64_t random;
} tour_search;

static int tour_random(tour_search *search, int bound) {
  search->random = search->random * 6364136223846793005U + 1442695040888963407U;
  return (int)((search->random >> 32) * (uint64_t)bound >> 32);
}

static bool has_choice_of_sides(const mzp_legs *legs) {
  return legs->sides > legs->stops;
}

static int tour_effort(const tour_search *search) {
  return search->best_length < search->descent.legs->no_way ? 1 : TOUR_EFFORT_WITHOUT_A_WAY;
}

/* A stop with a choice of sides counts as two, and in a long tour as four. */
static size_t work_allowed_for(const mzp_legs *legs) {
  enum { WORK_A_STOP = 14000, LONG_TOUR = 250 };
  int choices = MZP_MIN(legs->sides - legs->stops, legs->stops);
  return (size_t)(legs->stops + choices * (legs->stops < LONG_TOUR ? 1 : 3)) * WORK_A_STOP;
}

static bool has_work_left(const tour_search *search, const mzp_status *status) {
  const mzp_descent *descent = &search->descent;
  return descent->work < work_allowed_for(descent->legs) * (size_t)tour_effort(search) &&
         mzp_ok(status);
}

/* Serves the stop at `at` from the side that is `count` further on in the ring of its sides. */
static void turn_stop(mzp_descent *descent, int at, int count) {
  const int *sides = descent->legs->first_side + mzp_stop_at(descent, at);
  descent->route[at] = sides[0] + (descent->route[at] - sides[0] + count) % (sides[1] - sides[0]);
}

static double length_between(const mzp_descent *descent, int first, int last) {
  double length = 0;
  for (int at = first; at < last; at++) length += mzp_leg_at(descent, at, at + 1);
  return length;
}

/* Serves a piece of the route from other sides, which may let it do without an aisle. */
static void kick_sides(tour_search *search) {
  mzp_descent *descent = &search->descent;
  int first = 1 + tour_random(search, descent->last - 1);
  int last = first + tour_random(search, MZP_MIN(TOUR_SIDES_SPAN, descent->last - first));
  descent->growth = -length_between(descent, first - 1, last + 1);
  for (int at = first; at <= last; at++) turn_stop(descent, at, 1);
  descent->growth += length_between(descent, first - 1, last + 1);
  mzp_descent_note(descent, first, last);
  mzp_descent_wake(descent, first, last);
}

/* The double bridge: three pieces in a row change their order but not their direction. It cuts four
 * legs, so no one exchange takes it back. Cuts past the route's end come round to its start. */
static void kick_order(tour_search *search) {
  mzp_descent *descent = &search->descent;
  int span = MZP_MIN(TOUR_BRIDGE_SPAN, (descent->last - 1) / 3), cuts[4];
  for (int count = 0, cut = tour_random(search, descent->last); count < 4; count++) {
    int i = count;
    for (; i > 0 && cuts[i - 1] > cut; i--) cuts[i] = cuts[i - 1];
    cuts[i] = cut;
    cut = (cut + 1 + tour_random(search, span)) % descent->last;
  }
  descent->growth = 0;
  for (int i = 0; i < 4; i++)
    descent->growth +=
        mzp_leg_at(descent, cuts[i], cuts[i ^ 2] + 1) - mzp_leg_at(descent, cuts[i], cuts[i] + 1);
  mzp_piece pieces[] = {{cuts[2] + 1, cuts[3]}, {cuts[1] + 1, cuts[2]}, {cuts[0] + 1, cuts[1]}};
  mzp_descent_splice(descent, cuts[0] + 1, pieces, 3);
}

/* Returns whether the route became shorter. */
static bool try_kick(tour_search *search, mzp_status *status) {
  mzp_descent *descent = &search->descent;
  descent->changed = (mzp_piece){descent->last, 0};
  if (has_choice_of_sides(descent->legs) && tour_random(search, 2))
    kick_sides(search);
  else
    kick_order(search);
  mzp_descend(descent, status);
  int first = descent->changed.from, last = descent->changed.to;
  size_t bytes = (size_t)(last - first + 1) * sizeof(int);
  if (descent->growth <= descent->noise) {
    memcpy(search->kept + first, descent->route + first, bytes);
  } else {
    memcpy(descent->route + first, search->kept + first, bytes);
    mzp_descent_note(descent, first, last);
  }
  return descent->growth < -descent->noise;
}

static void run_tour_round(tour_search *search, mzp_status *status) {
  mzp_descent *descent = &search->descent;
  mzp_descent_note(descent, 0, descent->last);
  mzp_descent_wake(descent, 0, descent->last);
  descent->growth = INFINITY;
  mzp_descend(descent, status);
  memcpy(search->kept, descent->route, sizeof search->kept);
  for (int idle = 0;
       idle < TOUR_IDLE_KICKS_A_STOP * descent->last && has_work_left(search, status);)
    idle = try_kick(search, status) ? 0 : idle + 1;
}

static void shuffle_route(tour_search *search) {
  mzp_descent *descent = &search->descent;
  for (int at = 0; at <= descent->last; at++)
    turn_stop(descent, at, tour_random(search, TOUR_SIDE_DRAWS));
  if (descent->legs->returns)
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): last is never negative */
    descent->route[descent->last] = descent->legs->first_side[descent->last] + descent->route[0];
  for (int at = 2; at < descent->last; at++) {
    int other = 1 + tour_random(search, at), side = descent->route[at];
    descent->route[at] = descent->route[other];
    descent->route[other] = side;
  }
}

/* Picks the best sides for the route, and copies it to `best` if it is the shortest yet. */
static bool record_route(tour_search *search, int *best) {
  mzp_descent *descent = &search->descent;
  double length = mzp_choose_sides(descent->legs, descent->route);
  if (length >= search->best_length - descent->noise) return false;
  search->best_length = length;
  memcpy(best, descent->route, (size_t)descent->legs->stops * sizeof *best);
  return true;
}

bool mzp_order_well(const mzp_legs *legs, int *route, mzp_status *status) {
  tour_search *search = mzp_alloc_zeroed(1, sizeof *search, status);
  if (!search) return false;
  mzp_descent *descent = &search->descent;
  descent->legs = legs;
  descent->last = legs->stops - 1;
  descent->noise = legs->longest * 1e-11;
  search->best_length = INFINITY;
  memcpy(descent->route, route, (size_t)legs->stops * sizeof *route);
  mzp_survey_stops(legs, descent->neighbours, descent->route, status);
  record_route(search, route);
  int patience = has_choice_of_sides(legs) ? TOUR_IDLE_ROUNDS_WITH_SIDES : TOUR_IDLE_ROUNDS;
  for (int idle = 0; idle < patience * tour_effort(search) && has_work_left(search, status);) {
    run_tour_round(search, status);
    idle = record_route(search, route) ? 0 : idle + 1;
    shuffle_route(search);
  }
  mzp_free(search);
  return mzp_ok(status);
}
