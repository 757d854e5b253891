/* The changes tried are exchanges of two or three legs (2-opt and 3-opt, which includes Or-opt) and
 * serving a stop from another side. An exchange is sought as Lin and Kernighan do: cut a leg, join
 * the loose end to a neighbour, cut a leg there, and so on while the gain so far is positive. That
 * search ignores direction, so each exchange that it finds is priced exactly before it is made. */
#include "search/questions/tour_descent.h"
#include <math.h>
#include <stdlib.h>

static_assert(MZP_ROUTE_ROOM <= MZP_AWAKE_ROOM, "every stop may be awake at once");

void mzp_descent_note(mzp_descent *descent, int first, int last) {
  const int *stop_of = descent->legs->stop_of;
  for (int at = first; at <= last; at++) descent->position[stop_of[descent->route[at]]] = at;
  descent->changed.from = MZP_MIN(descent->changed.from, first);
  descent->changed.to = MZP_MAX(descent->changed.to, last);
  descent->skew_known = MZP_MIN(descent->skew_known, MZP_MAX(first - 1, 0));
  descent->work += (size_t)(last - first) / 4;
}

void mzp_descent_wake(mzp_descent *descent, int first, int last) {
  for (int at = first; at <= last; at++) {
    int stop = mzp_stop_at(descent, at);
    if (!descent->is_awake[stop]) descent->awake[descent->woken++ % MZP_AWAKE_ROOM] = stop;
    descent->is_awake[stop] = true;
  }
}

void mzp_descent_splice(mzp_descent *descent, int first, const mzp_piece *pieces, int count) {
  int spliced[MZP_ROUTE_ROOM], size = 0;
  for (int i = 0; i < count; i++) {
    int from = pieces[i].from, to = pieces[i].to, step = from <= to ? 1 : -1;
    for (int at = from; at != to + step; at += step) spliced[size++] = descent->route[at];
  }
  memcpy(descent->route + first, spliced, (size_t)size * sizeof *spliced);
  mzp_descent_note(descent, first, first + size - 1);
  mzp_descent_wake(descent, first - 1, first);
  for (int i = 0; i < count; i++) {
    first += abs(pieces[i].to - pieces[i].from) + 1;
    mzp_descent_wake(descent, first - 1, first);
  }
}

/* What a piece gains in length by its direction. */
static double piece_skew(mzp_descent *descent, mzp_piece piece) {
  if (piece.from <= piece.to || descent->legs->kind == MZP_LEGS_SYMMETRIC) return 0;
  descent->work += (size_t)MZP_MAX(piece.from - descent->skew_known, 0) / 2;
  for (int at = descent->skew_known; at < piece.from; at = ++descent->skew_known)
    descent->skew[at + 1] =
        descent->skew[at] + (mzp_leg_at(descent, at + 1, at) - mzp_leg_at(descent, at, at + 1));
  return descent->skew[piece.from] - descent->skew[piece.to];
}

/* Splices if that gains. The legs that it would cut are `gain` long together. */
MZP_INLINE bool try_splice(mzp_descent *descent, int first, const mzp_piece *pieces, int count,
                           double gain) {
  int loose = first - 1, end = first;
  for (int i = 0; i < count; i++) {
    gain -= mzp_leg_at(descent, loose, pieces[i].from) + piece_skew(descent, pieces[i]);
    loose = pieces[i].to;
    end += abs(pieces[i].to - pieces[i].from) + 1;
  }
  gain -= mzp_leg_at(descent, loose, end);
  descent->work += 2;
  if (gain <= descent->noise) return false;
  descent->growth -= gain;
  mzp_descent_splice(descent, first, pieces, count);
  return true;
}

static double leg_after(const mzp_descent *descent, int at) {
  return mzp_leg_at(descent, at, at + 1);
}

/* Cuts two legs and turns round what lies between, if that is shorter. */
static bool try_two_cuts(mzp_descent *descent, int a, int b) {
  int p = MZP_MIN(a, b), q = MZP_MAX(a, b);
  return try_splice(descent, p + 1, &(mzp_piece){q, p + 1}, 1,
                    leg_after(descent, p) + leg_after(descent, q));
}

/* Cuts three legs and joins the pieces with three new ones, if that is shorter. */
static bool try_three_cuts(mzp_descent *descent, int a, int b, int c) {
  int p = MZP_MIN(a, MZP_MIN(b, c)), r = MZP_MAX(a, MZP_MAX(b, c)), q = a + b + c - p - r;
  if (p == q || q == r) return false;
  double cut = leg_after(descent, p) + leg_after(descent, q) + leg_after(descent, r);
  const mzp_piece ways[][2] = {{{q + 1, r}, {p + 1, q}},
                               {{q + 1, r}, {q, p + 1}},
                               {{r, q + 1}, {p + 1, q}},
                               {{q, p + 1}, {r, q + 1}}};
  for (size_t i = 0; i < MZP_COUNT_OF(ways); i++)
    if (try_splice(descent, p + 1, ways[i], 2, cut)) return true;
  return false;
}

/* An exchange in the making. It began by cutting the leg from `anchor` to `origin`. */
typedef struct {
  mzp_descent *descent;
  mzp_leg_kind kind; /* apart from the legs, so that the usual kind is compiled as a constant */
  int anchor, origin;
  int away; /* origin - anchor */
} leg_exchange;

/* What joining two positions costs, in whichever direction the walk will pass. */
MZP_INLINE double price_of_joint(const leg_exchange *exchange, int a, int b) {
  double there = mzp_leg_at(exchange->descent, a, b);
  if (exchange->kind == MZP_LEGS_SYMMETRIC) return there;
  double back = mzp_leg_at(exchange->descent, b, a);
  return exchange->kind == MZP_LEGS_SLOPED ? (there + back) / 2 : MZP_MIN(there, back);
}

/* What parting two positions side by side saves. */
MZP_INLINE double worth_of_cut(const leg_exchange *exchange, int a, int b) {
  return exchange->kind == MZP_LEGS_ONE_WAY ? leg_after(exchange->descent, MZP_MIN(a, b))
                                            : price_of_joint(exchange, a, b);
}

static bool is_on_route(const mzp_descent *descent, int at) {
  return (unsigned)at <= (unsigned)descent->last;
}

/* How far `at` is from the origin, away from the anchor; the order is that of a closed loop. */
static unsigned steps_from_origin(const leg_exchange *exchange, int at) {
  return (unsigned)((at - exchange->origin) * exchange->away);
}

/* Makes the third cut, from `near` to `loose`, and joins that to the anchor, if it gains. */
MZP_INLINE bool try_closing(const leg_exchange *exchange, int second_cut, int near, int loose,
                            double gain) {
  return is_on_route(exchange->descent, loose) &&
         gain + worth_of_cut(exchange, near, loose) >
             price_of_joint(exchange, exchange->anchor, loose) &&
         try_three_cuts(exchange->descent, MZP_MIN(exchange->anchor, exchange->origin), second_cut,
                        MZP_MIN(near, loose));
}

/* With the origin joined to `joined`, cuts the leg from there to `loose` and goes on. A cut on the
 * far side leaves a loop from the origin to `joined`, which the third cut must open. */
MZP_INLINE bool try_second_cut(const leg_exchange *exchange, int joined, bool on_far_side,
                               double gain) {
  mzp_descent *descent = exchange->descent;
  int away = exchange->away, loose = on_far_side ? joined + away : joined - away;
  if (!is_on_route(descent, loose)) return false;
  int cut = MZP_MIN(joined, loose);
  gain += worth_of_cut(exchange, joined, loose);
  if (!on_far_side && gain > price_of_joint(exchange, exchange->anchor, loose) &&
      try_two_cuts(descent, MZP_MIN(exchange->anchor, exchange->origin), cut))
    return true;
  const mzp_neighbour *next = descent->neighbours[mzp_stop_at(descent, loose)].items;
  for (descent->work++; next->gap < gain; next++, descent->work++) {
    int near = descent->position[next->stop];
    bool within = steps_from_origin(exchange, near) <= steps_from_origin(exchange, joined);
    if (near == joined || (on_far_side && !within)) continue;
    double left = gain - price_of_joint(exchange, loose, near);
    if (left <= 0) continue;
    if ((within && try_closing(exchange, cut, near, near + away, left)) ||
        (within == on_far_side && try_closing(exchange, cut, near, near - away, left)))
      return true;
  }
  return false;
}

MZP_INLINE bool try_exchanges(mzp_descent *descent, mzp_leg_kind kind, int origin) {
  for (int away = 1; away >= -1; away -= 2) {
    leg_exchange exchange = {descent, kind, origin - away, origin, away};
    if (!is_on_route(descent, exchange.anchor)) continue;
    double gain = worth_of_cut(&exchange, origin, exchange.anchor) - descent->noise;
    const mzp_neighbour *next = descent->neighbours[mzp_stop_at(descent, origin)].items;
    for (descent->work++; next->gap < gain; next++, descent->work++) {
      int near = descent->position[next->stop];
      double left = gain - price_of_joint(&exchange, origin, near);
      if (left > 0 && abs(near - origin) > 1 &&
          (try_second_cut(&exchange, near, false, left) ||
           try_second_cut(&exchange, near, true, left)))
        return true;
    }
  }
  return false;
}

/* What it adds to go by `side` from one position to another. */
MZP_INLINE double detour_by(const mzp_descent *descent, int from, int side, int to) {
  /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): positions are 0 to last */
  return mzp_leg(descent->legs, descent->route[from], side) +
         mzp_leg(descent->legs, side, descent->route[to]) - mzp_leg_at(descent, from, to);
}

/* Moves the stop at `at` to `side` and into a leg, if that adds less than was `saved` by taking it
 * out. Either of its own legs stands for the place where it is. */
MZP_INLINE bool try_side_in_leg(mzp_descent *descent, int at, int side, int leg, double saved) {
  int before = leg == at ? at - 1 : leg, after = leg == at - 1 ? at + 1 : leg + 1;
  double gain = saved - detour_by(descent, before, side, after);
  descent->work++;
  if (gain <= descent->noise) return false;
  descent->growth -= gain;
  descent->route[at] = side;
  if (before > at)
    mzp_descent_splice(descent, at, (mzp_piece[]){{at + 1, before}, {at, at}}, 2);
  else
    mzp_descent_splice(descent, before + 1, (mzp_piece[]){{at, at}, {after, at - 1}},
                       after < at ? 2 : 1);
  return true;
}

/* Serves the stop at `at` from `side` instead, in place or next to a neighbour. */
static bool try_other_side(mzp_descent *descent, int at, int side) {
  double saved = detour_by(descent, at - 1, descent->route[at], at + 1);
  if (try_side_in_leg(descent, at, side, at, saved)) return true;
  const mzp_neighbour *next = descent->neighbours[mzp_stop_at(descent, at)].items;
  for (; next->gap < saved; next++) {
    int near = descent->position[next->stop];
    if ((near > 0 && try_side_in_leg(descent, at, side, near - 1, saved)) ||
        (near < descent->last && try_side_in_leg(descent, at, side, near, saved)))
      return true;
  }
  return false;
}

static bool improve_around(mzp_descent *descent, int stop) {
  int at = descent->position[stop];
  mzp_leg_kind kind = descent->legs->kind;
  if (kind == MZP_LEGS_SYMMETRIC ? try_exchanges(descent, MZP_LEGS_SYMMETRIC, at)
                                 : try_exchanges(descent, kind, at))
    return true;
  if (at == 0 || at == descent->last) return false;
  const int *sides = descent->legs->first_side + stop;
  for (int side = sides[0]; side < sides[1]; side++)
    if (side != descent->route[at] && try_other_side(descent, at, side)) return true;
  return false;
}

void mzp_descend(mzp_descent *descent, mzp_status *status) {
  for (bool done = false; descent->examined != descent->woken;) {
    int stop = descent->awake[descent->examined++ % MZP_AWAKE_ROOM];
    descent->is_awake[stop] = false;
    done = done || !mzp_keep_going(status, 64) ||
           (improve_around(descent, stop) && fabs(descent->growth) <= descent->noise);
  }
}
