/* A tour with the grid taken away: stops, their sides, and the length of every leg.
 *
 * A *route* is an array with one side of each stop, in the order of the walk. Every route begins
 * at stop 0 and ends at the last stop, so a tour that returns has its first stop twice, and one
 * that may end anywhere ends at a stop that is no distance from any other. */
#ifndef MZP_SEARCH_TOUR_LEGS_H
#define MZP_SEARCH_TOUR_LEGS_H

#include "search/questions/tour.h"

enum { MZP_MOST_SIDES = 4, MZP_MOST_NEIGHBOURS = 10 };

typedef enum {
  MZP_LEGS_SYMMETRIC,
  MZP_LEGS_SLOPED, /* a leg's two directions differ about as the costs of its ends do */
  MZP_LEGS_ONE_WAY /* they may differ by any amount */
} mzp_leg_kind;

typedef struct {
  int stops, sides;
  int *first_side; /* a stop's sides run up to the next stop's first */
  int *stop_of;    /* by side */
  double *lengths;
  double no_way;  /* stands in `lengths` for a leg with no path: more than any whole route */
  double longest; /* in `lengths` */
  bool returns;   /* a route ends on the side on which it began */
  mzp_leg_kind kind;
} mzp_legs;

static inline double mzp_leg(const mzp_legs *legs, int from, int to) {
  return legs->lengths[(size_t)from * (size_t)legs->sides + (size_t)to];
}

/* Picks the best sides for a route, and returns its length. */
double mzp_choose_sides(const mzp_legs *legs, int *route);

typedef struct {
  double gap; /* no leg between the two stops is shorter, whatever its sides and direction */
  int stop;
} mzp_neighbour;

/* The stops that are likely to come just before or after one, nearest first. An infinite gap
 * follows the last. */
typedef struct {
  mzp_neighbour items[MZP_MOST_NEIGHBOURS + 1];
} mzp_neighbours;

/* Finds each stop's neighbours, and puts a route in nearest-neighbour order. */
bool mzp_survey_stops(const mzp_legs *legs, mzp_neighbours *neighbours, int *route,
                      mzp_status *status);

/* Both put the stops of a route in order, and leave the sides to be chosen. The first finds the
 * best order, of at most MZP_MOST_EXACT_STOPS + 1 stops; the second a good one, of more. */
bool mzp_order_exactly(const mzp_legs *legs, mzp_isa isa, int *route, mzp_status *status);
bool mzp_order_well(const mzp_legs *legs, int *route, mzp_status *status);

#endif
