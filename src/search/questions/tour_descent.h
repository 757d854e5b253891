/* A route under local search, and the descent that shortens it until no small change would.
 * Its ends stay where they are. Leg k joins position k to the next. */
#ifndef MZP_SEARCH_TOUR_DESCENT_H
#define MZP_SEARCH_TOUR_DESCENT_H

#include "search/questions/tour_legs.h"

enum { MZP_ROUTE_ROOM = MZP_MOST_STOPS + 1, MZP_AWAKE_ROOM = 1024 };

/* Positions from one to the other, so backwards if `from` is the greater. */
typedef struct {
  int from, to;
} mzp_piece;

typedef struct {
  const mzp_legs *legs;
  mzp_neighbours neighbours[MZP_ROUTE_ROOM];
  double noise; /* a gain no greater may be rounding error */
  int last;     /* position */
  int route[MZP_ROUTE_ROOM];

  /* Every change adds to these, and the caller resets them. */
  mzp_piece changed;
  double growth; /* in length; mzp_descent_splice leaves it to the caller */
  size_t work;   /* counted and not timed; a unit is about one neighbour tried */

  int position[MZP_ROUTE_ROOM]; /* by stop */
  int awake[MZP_AWAKE_ROOM];    /* a ring of the stops around which a gain may be found */
  unsigned woken, examined;
  bool is_awake[MZP_ROUTE_ROOM];
  double skew[MZP_ROUTE_ROOM]; /* how much longer the route up to a position is backwards */
  int skew_known;
} mzp_descent;

static inline int mzp_stop_at(const mzp_descent *descent, int at) {
  return descent->legs->stop_of[descent->route[at]];
}

static inline double mzp_leg_at(const mzp_descent *descent, int from, int to) {
  return mzp_leg(descent->legs, descent->route[from], descent->route[to]);
}

/* To be called after writing to those positions of `route`. */
void mzp_descent_note(mzp_descent *descent, int first, int last);

/* Has the next descent look for gains around those positions. */
void mzp_descent_wake(mzp_descent *descent, int first, int last);

/* Rewrites the positions from `first` on as pieces that cover them, and wakes the joints. */
void mzp_descent_splice(mzp_descent *descent, int first, const mzp_piece *pieces, int count);

/* Also stops if `growth` comes back to 0, which nearly always means that a kick has been undone. */
void mzp_descend(mzp_descent *descent, mzp_status *status);

#endif
