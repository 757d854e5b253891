/* Iterated local search. From a nearest-neighbour route, exchange two or three legs (2-opt and
 * 3-opt, which includes Or-opt) or move a stop to another of its sides while that shortens it. Then
 * kick the route, descend again, keep the result unless it is longer, and so on a fixed number of
 * times, shaking it harder whenever that stops paying. Leg k of a route joins positions k and k
 * + 1. */
#include "search/questions/tour_legs.h"
#include <math.h>

enum {
  ROUTE_SWEEPS = 30,
  ROUTE_EXTRA_KICKS = 3000, /* short routes can afford more sweeps */
  ROUTE_KICK_SPAN = 30,     /* the longest piece that a kick moves */
  ROUTE_IDLE_SWEEPS = 2,    /* without a gain, before a shake */
  ROUTE_KICKS_A_SHAKE = 4,
  ROUTE_SIDE_DRAWS = 12, /* a multiple of any stop's count of sides */
  ROUTE_ROOM = MZP_MOST_STOPS + 1
};

typedef struct {
  const mzp_legs *legs;
  int last; /* position */
  int route[ROUTE_ROOM], kept[ROUTE_ROOM];
  int changed_first, changed_last; /* `route` and `kept` agree outside these positions */
  int position[ROUTE_ROOM];        /* by stop */
  mzp_neighbours neighbours[ROUTE_ROOM];
  int awake[ROUTE_ROOM], awake_count; /* stops around which a gain may be found */
  bool is_awake[ROUTE_ROOM];
  double skew[ROUTE_ROOM]; /* how much longer the route up to a position is backwards */
  int skew_known;
  double noise; /* a gain no greater may be rounding error */
  double best_length;
  uint64_t random;
} route_search;

/* Positions from one to the other, so backwards if `from` is the greater. */
typedef struct {
  int from, to;
} route_piece;

static int route_random(route_search *search, int bound) {
  search->random = search->random * 6364136223846793005U + 1442695040888963407U;
  return (int)((search->random >> 33) % (uint64_t)bound);
}

static int stop_at(const route_search *search, int at) {
  return search->legs->stop_of[search->route[at]];
}

static double route_leg(const route_search *search, int from, int to) {
  return mzp_leg(search->legs, search->route[from], search->route[to]);
}

/* The leg between two positions in its shorter direction. */
MZP_INLINE double route_gap(const route_search *search, int a, int b) {
  double there = route_leg(search, a, b);
  return search->legs->symmetric ? there : MZP_MIN(there, route_leg(search, b, a));
}

static void wake_stop_at(route_search *search, int at) {
  int stop = stop_at(search, at);
  if (!search->is_awake[stop]) search->awake[search->awake_count++] = stop;
  search->is_awake[stop] = true;
}

static void note_route_change(route_search *search, int first, int last) {
  for (int at = first; at <= last; at++) search->position[stop_at(search, at)] = at;
  search->changed_first = MZP_MIN(search->changed_first, first);
  search->changed_last = MZP_MAX(search->changed_last, last);
  search->skew_known = MZP_MIN(search->skew_known, first - 1);
}

/* What a piece gains in length by its direction. */
static double piece_skew(route_search *search, route_piece piece) {
  if (piece.from <= piece.to || search->legs->symmetric) return 0;
  for (int at = search->skew_known; at < piece.from; at = ++search->skew_known)
    search->skew[at + 1] =
        search->skew[at] + (route_leg(search, at + 1, at) - route_leg(search, at, at + 1));
  return search->skew[piece.from] - search->skew[piece.to];
}

/* Rewrites the positions from `first` on as two pieces that cover them. */
static void splice_route(route_search *search, int first, const route_piece pieces[2]) {
  int spliced[ROUTE_ROOM], count = 0;
  for (const route_piece *piece = pieces; piece < pieces + 2; piece++) {
    int step = piece->from <= piece->to ? 1 : -1;
    for (int at = piece->from; at != piece->to + step; at += step)
      spliced[count++] = search->route[at];
    wake_stop_at(search, piece->from);
    wake_stop_at(search, piece->to);
  }
  memcpy(search->route + first, spliced, (size_t)count * sizeof *spliced);
  note_route_change(search, first, first + count - 1);
  wake_stop_at(search, first - 1);
  wake_stop_at(search, first + count);
}

/* Cuts two legs and turns round what lies between, if that is shorter. */
static bool try_two_cuts(route_search *search, int cut, int other_cut) {
  int p = MZP_MIN(cut, other_cut), q = MZP_MAX(cut, other_cut);
  if (q - p < 2) return false;
  double gain = route_leg(search, p, p + 1) + route_leg(search, q, q + 1) -
                route_leg(search, p, q) - route_leg(search, p + 1, q + 1) -
                piece_skew(search, (route_piece){q, p + 1});
  if (gain <= search->noise) return false;
  splice_route(search, p + 1, (route_piece[]){{q, p + 2}, {p + 1, p + 1}});
  return true;
}

/* Cuts three legs and joins the pieces with three new ones, if that is shorter. */
static bool try_three_cuts(route_search *search, int a, int b, int c) {
  int p = MZP_MIN(a, MZP_MIN(b, c)), r = MZP_MAX(a, MZP_MAX(b, c)), q = a + b + c - p - r;
  if (p == q || q == r) return false;
  double cut =
      route_leg(search, p, p + 1) + route_leg(search, q, q + 1) + route_leg(search, r, r + 1);
  const route_piece ways[][2] = {{{q + 1, r}, {p + 1, q}},
                                 {{q + 1, r}, {q, p + 1}},
                                 {{r, q + 1}, {p + 1, q}},
                                 {{q, p + 1}, {r, q + 1}}};
  for (size_t i = 0; i < MZP_COUNT_OF(ways); i++) {
    const route_piece *way = ways[i];
    double gain = cut - route_leg(search, p, way[0].from) -
                  route_leg(search, way[0].to, way[1].from) - route_leg(search, way[1].to, r + 1) -
                  piece_skew(search, way[0]) - piece_skew(search, way[1]);
    if (gain <= search->noise) continue;
    splice_route(search, p + 1, way);
    return true;
  }
  return false;
}

/* A leg that is cut, by the position at which it was reached and that of its other end. */
static int cut_leg(route_piece cut) {
  return MZP_MIN(cut.from, cut.to);
}

/* Lists the legs at `at`, and returns how many. */
static int cuts_at(const route_search *search, int at, route_piece cuts[2]) {
  int count = 0;
  if (at > 0) cuts[count++] = (route_piece){at, at - 1};
  if (at < search->last) cuts[count++] = (route_piece){at, at + 1};
  return count;
}

static double cut_length(const route_search *search, route_piece cut) {
  return route_leg(search, cut_leg(cut), cut_leg(cut) + 1);
}

/* With two legs cut and one added, for `gain` so far, seeks a third cut near the loose end. */
static bool try_third_cuts(route_search *search, route_piece first, route_piece second,
                           double gain) {
  int stop = stop_at(search, second.to);
  for (int n = 0; n < search->neighbours[stop].count; n++) {
    int near = search->position[search->neighbours[stop].stops[n]];
    double left = gain - route_gap(search, second.to, near);
    if (left <= search->noise) continue;
    route_piece cuts[2];
    for (int i = cuts_at(search, near, cuts); i-- > 0;)
      if (left + cut_length(search, cuts[i]) - route_gap(search, first.to, cuts[i].to) >
              search->noise &&
          try_three_cuts(search, cut_leg(first), cut_leg(second), cut_leg(cuts[i])))
        return true;
  }
  return false;
}

/* Looks for an exchange that puts a shorter leg to a neighbour in the place of `first`. */
static bool try_exchanges(route_search *search, route_piece first) {
  int stop = stop_at(search, first.from);
  double length = cut_length(search, first);
  for (int n = 0; n < search->neighbours[stop].count; n++) {
    int near = search->position[search->neighbours[stop].stops[n]];
    double gain = length - route_gap(search, first.from, near);
    if (gain <= search->noise || near == first.to) continue;
    route_piece cuts[2];
    for (int i = cuts_at(search, near, cuts); i-- > 0;)
      if (try_two_cuts(search, cut_leg(first), cut_leg(cuts[i])) ||
          try_third_cuts(search, first, cuts[i], gain + cut_length(search, cuts[i])))
        return true;
  }
  return false;
}

/* What it adds to go by `side` from one position to another. */
static double detour_by(const route_search *search, int from, int side, int to) {
  return mzp_leg(search->legs, search->route[from], side) +
         mzp_leg(search->legs, side, search->route[to]) - route_leg(search, from, to);
}

/* Serves the stop at `at` from `side` instead, next to a neighbour, if that is shorter. */
static bool try_other_side(route_search *search, int at, int side) {
  int stop = stop_at(search, at);
  double saved = detour_by(search, at - 1, search->route[at], at + 1) - search->noise;
  for (int n = 0; n < search->neighbours[stop].count; n++) {
    route_piece cuts[2];
    for (int i = cuts_at(search, search->position[search->neighbours[stop].stops[n]], cuts);
         i-- > 0;) {
      int leg = cut_leg(cuts[i]);
      if (leg == at || leg == at - 1 || detour_by(search, leg, side, leg + 1) >= saved) continue;
      search->route[at] = side;
      if (leg > at)
        splice_route(search, at, (route_piece[]){{at + 1, leg}, {at, at}});
      else
        splice_route(search, leg + 1, (route_piece[]){{at, at}, {leg + 1, at - 1}});
      return true;
    }
  }
  return false;
}

static void improve_around(route_search *search, int stop) {
  int at = search->position[stop];
  route_piece cuts[2];
  int count = cuts_at(search, at, cuts);
  for (int i = 0; i < count; i++)
    if (try_exchanges(search, cuts[i])) return;
  const int *sides = search->legs->first_side + stop;
  for (int side = sides[0]; count == 2 && side < sides[1]; side++)
    if (side != search->route[at] && try_other_side(search, at, side)) return;
}

static void descend_route(route_search *search, mzp_status *status) {
  while (search->awake_count > 0 && mzp_keep_going(status, 64)) {
    int stop = search->awake[--search->awake_count];
    search->is_awake[stop] = false;
    improve_around(search, stop);
  }
}

static void take_side(route_search *search, int at, int draw) {
  const int *sides = search->legs->first_side + stop_at(search, at);
  int side = sides[0] + draw % (sides[1] - sides[0]);
  if (side != search->route[at]) wake_stop_at(search, at);
  search->route[at] = side;
}

/* Swaps two pieces that follow position `at`, and may serve one of them from other sides. */
static void kick_route(route_search *search, int at) {
  int middle = at + 1 + route_random(search, MZP_MIN(ROUTE_KICK_SPAN, search->last - at - 2));
  int end = middle + 1 + route_random(search, MZP_MIN(ROUTE_KICK_SPAN, search->last - middle - 1));
  int side = route_random(search, 2 * ROUTE_SIDE_DRAWS);
  for (int i = at + 1; i <= middle && side < ROUTE_SIDE_DRAWS; i++) take_side(search, i, side);
  splice_route(search, at + 1, (route_piece[]){{middle + 1, end}, {at + 1, middle}});
}

/* Keeps the changes, with the best sides for them, or takes them back if the route grew. */
static void judge_route(route_search *search) {
  int first = search->changed_first, last = search->changed_last;
  double before = 0;
  for (int at = first - 1; at <= last; at++)
    before += mzp_leg(search->legs, search->kept[at], search->kept[at + 1]);
  size_t bytes = (size_t)(last - first + 1) * sizeof(int);
  if (mzp_choose_sides_between(search->legs, search->route, first - 1, last + 1) <= before)
    memcpy(search->kept + first, search->route + first, bytes);
  else
    memcpy(search->route + first, search->kept + first, bytes);
  note_route_change(search, first, last);
}

/* Picks the sides of the ends too, and remembers the route if it is the best yet. */
static double record_route(route_search *search, int *best) {
  double length = mzp_choose_sides(search->legs, search->route);
  if (length < search->best_length) {
    search->best_length = length;
    memcpy(best, search->route, (size_t)search->legs->stops * sizeof *best);
  }
  note_route_change(search, 0, search->last);
  search->skew_known = 0;
  return length;
}

/* Changes the route beyond what one descent takes back. */
static void shake_route(route_search *search) {
  int side = route_random(search, ROUTE_SIDE_DRAWS);
  take_side(search, 0, side);
  take_side(search, search->last,
            search->legs->returns ? side : route_random(search, ROUTE_SIDE_DRAWS));
  if (route_random(search, 2))
    splice_route(search, 1, (route_piece[]){{search->last - 1, 2}, {1, 1}});
  for (int i = 0; i < ROUTE_KICKS_A_SHAKE; i++)
    kick_route(search, route_random(search, search->last - 2));
  search->skew_known = 0;
}

/* Descends with every stop awake, then tries a kick at each position. */
static void sweep_route(route_search *search, mzp_status *status) {
  for (int at = search->last; at >= 0; at--) wake_stop_at(search, at);
  descend_route(search, status);
  memcpy(search->kept, search->route, sizeof search->kept);
  for (int at = 0; at < search->last - 2 && mzp_keep_going(status, (size_t)search->last); at++) {
    search->changed_first = search->last;
    search->changed_last = 0;
    kick_route(search, at);
    descend_route(search, status);
    judge_route(search);
  }
}

bool mzp_order_well(const mzp_legs *legs, int *route, mzp_status *status) {
  route_search *search = mzp_alloc_zeroed(1, sizeof *search, status);
  if (!search) return false;
  search->legs = legs;
  search->last = legs->stops - 1;
  search->noise = legs->longest * 1e-11;
  search->best_length = INFINITY;
  mzp_survey_stops(legs, search->neighbours, route, status);
  memcpy(search->route, route, (size_t)legs->stops * sizeof *route);
  double length = record_route(search, route);
  int idle_sweeps = 0;
  for (int sweeps = ROUTE_SWEEPS + ROUTE_EXTRA_KICKS / legs->stops; sweeps > 0; sweeps--) {
    if (idle_sweeps == ROUTE_IDLE_SWEEPS) shake_route(search);
    sweep_route(search, status);
    double before = length;
    length = record_route(search, route);
    idle_sweeps = length == before ? idle_sweeps % ROUTE_IDLE_SWEEPS + 1 : 0;
  }
  mzp_free(search);
  return mzp_ok(status);
}
