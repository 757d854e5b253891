/* What the local search starts from. Stops are compared here by their nearest sides. */
#include "search/questions/tour_legs.h"
#include <math.h>

typedef struct {
  int stops;
  double *gaps;                  /* from stop to stop */
  int reach[MZP_MOST_STOPS + 1]; /* how many stops each has a way to */
} stop_survey;

static double *survey_gap(const stop_survey *survey, int from, int to) {
  return survey->gaps + (size_t)from * (size_t)survey->stops + (size_t)to;
}

static double survey_nearness(const stop_survey *survey, int a, int b) {
  return MZP_MIN(*survey_gap(survey, a, b), *survey_gap(survey, b, a));
}

static void measure_gaps_from(stop_survey *survey, const mzp_legs *legs, int stop) {
  double *gaps = survey_gap(survey, stop, 0);
  for (int other = 0; other < legs->stops; other++) gaps[other] = INFINITY;
  for (int from = legs->first_side[stop]; from < legs->first_side[stop + 1]; from++)
    for (int to = 0; to < legs->sides; to++)
      gaps[legs->stop_of[to]] = MZP_MIN(gaps[legs->stop_of[to]], mzp_leg(legs, from, to));
  for (int other = 0; other < legs->stops; other++)
    survey->reach[stop] += gaps[other] < legs->no_way;
}

/* Whether `other` is nearer to `taken` than to `stop`. The last stop may be near all, and hides
 * none. */
static bool lies_behind(const stop_survey *survey, int stop, int taken, int other) {
  return taken < survey->stops - 1 &&
         *survey_gap(survey, taken, other) < *survey_gap(survey, stop, other);
}

/* Moves the nearest of the candidates from `first` on to that position. */
static void bring_nearest_forward(mzp_neighbour *candidates, int first, int count) {
  mzp_neighbour *best = candidates + first, displaced = *best;
  double least = best->gap;
  for (mzp_neighbour *rival = best + 1; rival < candidates + count; rival++) {
    if (rival->gap >= least) continue;
    best = rival;
    least = rival->gap;
  }
  candidates[first] = *best;
  *best = displaced;
}

/* The nearest few, then the nearest that lie behind none already taken, so that the stops of a
 * tight cluster still see the next cluster. */
static void find_neighbours(const stop_survey *survey, int stop, mzp_neighbours *neighbours) {
  enum { NEAREST_FEW = 6 };
  mzp_neighbour candidates[MZP_MOST_STOPS];
  int count = 0, taken = 0;
  for (int other = 0; other < survey->stops; other++)
    if (other != stop)
      candidates[count++] = (mzp_neighbour){survey_nearness(survey, stop, other), other};
  for (int hiders = 0; taken < count && taken < MZP_MOST_NEIGHBOURS;) {
    bring_nearest_forward(candidates, taken, count);
    neighbours->items[taken] = candidates[taken];
    for (taken++; taken >= NEAREST_FEW && hiders < taken; hiders++) {
      int visible = taken;
      for (int i = taken; i < count; i++)
        if (!lies_behind(survey, stop, candidates[hiders].stop, candidates[i].stop))
          candidates[visible++] = candidates[i];
      count = visible;
    }
  }
  neighbours->items[taken].gap = INFINITY;
}

/* A stop with a way to more stops comes first, so that no one-way link is taken too soon. */
static void order_by_nearest(const stop_survey *survey, const mzp_legs *legs, int *route) {
  for (int at = 1; at < legs->stops - 1; at++) {
    const double *gaps = survey_gap(survey, legs->stop_of[route[at - 1]], 0);
    for (int later = at + 1; later < legs->stops - 1; later++) {
      int side = route[later], rival = legs->stop_of[side], best = legs->stop_of[route[at]];
      int lead = survey->reach[rival] - survey->reach[best];
      if (lead < 0 || (lead == 0 && gaps[rival] >= gaps[best])) continue;
      route[later] = route[at];
      route[at] = side;
    }
  }
}

bool mzp_survey_stops(const mzp_legs *legs, mzp_neighbours *neighbours, int *route,
                      mzp_status *status) {
  size_t stops = (size_t)legs->stops;
  stop_survey survey = {legs->stops, mzp_alloc(stops * stops, sizeof(double), status), {}};
  for (int stop = 0; stop < legs->stops && mzp_keep_going(status, stops); stop++)
    measure_gaps_from(&survey, legs, stop);
  for (int stop = 0; stop < legs->stops && mzp_keep_going(status, stops); stop++)
    find_neighbours(&survey, stop, &neighbours[stop]);
  if (mzp_ok(status)) order_by_nearest(&survey, legs, route);
  mzp_free(survey.gaps);
  return mzp_ok(status);
}
