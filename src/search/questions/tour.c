/* Measures the legs between stops, has them put in order, and tells the visits. */
#include "search/planner.h"
#include "search/questions/tour_legs.h"
#include <math.h>

typedef struct {
  const mzp_query *query;
  const mzp_tour_plan *plan;
  mzp_legs legs;
  /* By stop of `legs`: its position in the user's list, or -1 for the end of an open tour. */
  int *listed;
  /* By position in the list: the next that repeats it and is served with it, or 0. */
  int *repeat;
  int *route;
  mzp_cell *cells; /* by side */
} tour_job;

/* In the user's coordinates. */
static mzp_cell shown_stop(const tour_job *job, int listed) {
  const mzp_frame *frame = &job->query->rules.grid->frame;
  mzp_cell cell = job->plan->stops->items[listed];
  return (mzp_cell){cell.row + frame->top, cell.col + frame->left};
}

static bool refuse_closed_stop(const tour_job *job, int listed, mzp_status *status) {
  const mzp_rules *rules = &job->query->rules;
  const char *reason = "it is a wall; {\"reach\":\"adjacent\"} serves it from a cell beside it";
  if (rules->reach == MZP_REACH_ADJACENT)
    reason = "neither it nor any cell beside it is open";
  else if (mzp_grid_is_free(rules->grid, job->plan->stops->items[listed]))
    reason = "it is in avoid";
  mzp_cell cell = shown_stop(job, listed);
  return mzp_fail(status, "stop %d (%d, %d) is unreachable: %s", listed, cell.row, cell.col,
                  reason);
}

static bool refuse_leg(const tour_job *job, int from, int to, const char *remark,
                       mzp_status *status) {
  mzp_cell start = shown_stop(job, job->listed[from]), goal = shown_stop(job, job->listed[to]);
  return mzp_fail(status, "stop %d (%d, %d) is unreachable from stop %d (%d, %d)%s%s",
                  job->listed[to], goal.row, goal.col, job->listed[from], start.row, start.col,
                  job->query->rules.has_max_distance ? " within max_distance" : "", remark);
}

static void add_tour_stop(tour_job *job, int listed, int sides) {
  mzp_legs *legs = &job->legs;
  for (int i = 0; i < sides; i++) legs->stop_of[legs->sides++] = legs->stops;
  job->route[legs->stops] = legs->first_side[legs->stops];
  job->listed[legs->stops++] = listed;
  legs->first_side[legs->stops] = legs->sides;
}

static bool add_listed_stop(tour_job *job, int listed, mzp_status *status) {
  int sides = mzp_rules_stand_ins(&job->query->rules, job->plan->stops->items[listed],
                                  job->cells + job->legs.sides);
  add_tour_stop(job, listed, sides);
  return sides > 0 || refuse_closed_stop(job, listed, status);
}

/* Many stops on one cell would crowd the true neighbours out of the local search's view. */
static bool join_repeated_stop(tour_job *job, int listed) {
  const mzp_cell *stops = job->plan->stops->items;
  for (int earlier = listed - 1; earlier >= 0; earlier--) {
    if (!mzp_same_cell(stops[earlier], stops[listed])) continue;
    job->repeat[earlier] = listed;
    return true;
  }
  return false;
}

static bool list_tour_stops(tour_job *job, mzp_status *status) {
  const mzp_tour_plan *plan = job->plan;
  int count = (int)plan->stops->count;
  bool ends_at_last = plan->end == MZP_TOUR_ENDS_LAST && count > 1;
  bool joins = count > MZP_MOST_EXACT_STOPS && !plan->keep_order;
  for (int listed = 0; listed < count - ends_at_last; listed++)
    if (!(joins && join_repeated_stop(job, listed)) && !add_listed_stop(job, listed, status))
      return false;
  job->legs.returns = plan->end == MZP_TOUR_RETURNS;
  if (job->legs.returns) return add_listed_stop(job, 0, status);
  if (ends_at_last) return add_listed_stop(job, count - 1, status);
  add_tour_stop(job, -1, 1);
  return true;
}

static double *leg_slot(const mzp_legs *legs, int from, int to) {
  return legs->lengths + (size_t)from * (size_t)legs->sides + (size_t)to;
}

/* Of the legs from one side to those from `first` up to `end`. */
static bool search_for_legs(tour_job *job, int side, int first, int end, mzp_status *status) {
  mzp_cells start = {job->cells + side, 1, 0},
            goals = {job->cells + first, (size_t)(end - first), 0};
  return mzp_lengths_to_each(job->query, &start, &goals, leg_slot(&job->legs, side, first), status);
}

/* Fills in the legs from one side: to the next stop if the order is given, else to every side of a
 * listed stop that an earlier search has not told of. */
static bool measure_legs_from(tour_job *job, int side, mzp_status *status) {
  mzp_legs *legs = &job->legs;
  bool symmetric = legs->kind == MZP_LEGS_SYMMETRIC;
  int next = legs->stop_of[side] + 1, last = legs->stops - 1;
  int first = symmetric ? legs->first_side[next] : 0;
  int end = job->listed[last] > 0 ? legs->sides : legs->first_side[last];
  if (job->plan->keep_order && job->listed[next] >= 0) {
    first = legs->first_side[next];
    end = legs->first_side[next + 1];
  } else if (job->plan->keep_order || first >= end) {
    return true;
  }
  if (!search_for_legs(job, side, first, end, status)) return false;
  for (int other = first; symmetric && other < end; other++)
    *leg_slot(legs, other, side) = mzp_leg(legs, side, other);
  return mzp_keep_going(status, (size_t)legs->sides);
}

/* The last stop of a tour that returns has the legs of the first. No route leaves any other last
 * stop, but the local search looks at legs both ways, so those out of it mirror those in. */
static void copy_last_legs(mzp_legs *legs) {
  int first_end = legs->first_side[legs->stops - 1];
  for (int end = first_end; end < legs->sides; end++) {
    for (int side = 0; side < first_end; side++) {
      if (legs->returns) *leg_slot(legs, side, end) = mzp_leg(legs, side, end - first_end);
      *leg_slot(legs, end, side) =
          legs->returns ? mzp_leg(legs, end - first_end, side) : mzp_leg(legs, side, end);
    }
  }
}

static mzp_leg_kind kind_of_legs(const mzp_rules *rules) {
  for (size_t i = 0; i < rules->links.count; i++) {
    const mzp_link *out = &rules->links.items[i], *back = &rules->back_links.items[i];
    if (!mzp_same_cell(out->from, back->from) || !mzp_same_cell(out->to, back->to) ||
        out->price != back->price)
      return MZP_LEGS_ONE_WAY;
  }
  if (!rules->by_cell) return MZP_LEGS_SYMMETRIC;
  return rules->has_max_distance ? MZP_LEGS_ONE_WAY : MZP_LEGS_SLOPED;
}

static bool first_stop_reaches(const mzp_legs *legs, int stop) {
  for (int from = 0; from < legs->first_side[1]; from++)
    for (int to = legs->first_side[stop]; to < legs->first_side[stop + 1]; to++)
      if (mzp_leg(legs, from, to) < INFINITY) return true;
  return false;
}

/* A finite length for missing legs lets the solvers find the route that lacks the fewest. */
static void price_missing_legs(mzp_legs *legs) {
  size_t count = (size_t)legs->sides * (size_t)legs->sides;
  for (size_t i = 0; i < count; i++)
    if (legs->lengths[i] < INFINITY) legs->longest = MZP_MAX(legs->longest, legs->lengths[i]);
  legs->no_way = legs->longest > 0 ? 2 * legs->longest * legs->stops : 1;
  for (size_t i = 0; i < count; i++)
    if (legs->lengths[i] == INFINITY) legs->lengths[i] = legs->longest = legs->no_way;
}

static bool measure_legs(tour_job *job, mzp_room *room, mzp_status *status) {
  const mzp_rules *rules = &job->query->rules;
  mzp_legs *legs = &job->legs;
  legs->kind = kind_of_legs(rules);
  legs->lengths =
      mzp_room_take_zeroed(room, (size_t)legs->sides * (size_t)legs->sides, sizeof(double), status);
  if (!legs->lengths) return false;
  int side = 0;
  for (; side < legs->first_side[1]; side++)
    if (!measure_legs_from(job, side, status)) return false;
  /* Under a limit, a stop too far from the first may yet be near enough to another. */
  for (int stop = 1; stop < legs->stops && !rules->has_max_distance; stop++)
    if (!first_stop_reaches(legs, stop)) return refuse_leg(job, 0, stop, "", status);
  for (; side < legs->first_side[legs->stops - 1]; side++)
    if (!measure_legs_from(job, side, status)) return false;
  if (!job->plan->keep_order) copy_last_legs(legs);
  price_missing_legs(legs);
  return true;
}

static bool order_tour_stops(tour_job *job, mzp_status *status) {
  if (job->plan->keep_order) return true;
  if (job->legs.stops > MZP_MOST_EXACT_STOPS + 1)
    return mzp_order_well(&job->legs, job->route, status);
  return mzp_order_exactly(&job->legs, job->query->scratch->isa, job->route, status);
}

static bool tell_visits(const tour_job *job, mzp_visits *visits, mzp_status *status) {
  const mzp_legs *legs = &job->legs;
  const char *remark = job->plan->keep_order ? "" : ", in the best order found";
  visits->items =
      mzp_room_take(&visits->room, job->plan->stops->count + 1, sizeof(mzp_visit), status);
  if (!visits->items) return false;
  double length = 0;
  for (int at = 0; at < legs->stops; at++) {
    int side = job->route[at], before = job->route[MZP_MAX(at - 1, 0)];
    int listed = job->listed[legs->stop_of[side]];
    if (listed < 0) break;
    double leg = mzp_leg(legs, before, side);
    if (leg == legs->no_way)
      return refuse_leg(job, legs->stop_of[before], legs->stop_of[side], remark, status);
    length += leg;
    do {
      visits->items[visits->count++] = (mzp_visit){listed, job->cells[side], length};
      listed = job->repeat[listed];
    } while (listed && at < legs->stops - 1);
  }
  return true;
}

static bool lay_out_tour_job(tour_job *job, mzp_room *room, mzp_status *status) {
  size_t stops = job->plan->stops->count + 2, sides = stops * MZP_MOST_SIDES;
  job->cells = mzp_room_take_zeroed(
      room, 1, sides * sizeof(mzp_cell) + (sides + 4 * stops) * sizeof(int), status);
  if (!job->cells) return false;
  job->listed = (int *)(job->cells + sides);
  job->repeat = job->listed + stops;
  job->route = job->repeat + stops;
  job->legs.first_side = job->route + stops;
  job->legs.stop_of = job->legs.first_side + stops;
  return true;
}

bool mzp_tour(const mzp_query *query, const mzp_tour_plan *plan, mzp_visits *visits,
              mzp_status *status) {
  if (plan->stops->count == 0) return true;
  if (plan->stops->count > MZP_MOST_STOPS)
    return mzp_fail(status, "stops has %lld cells, and the limit is %d; split the tour",
                    (long long)plan->stops->count, MZP_MOST_STOPS);
  tour_job job = {.query = query, .plan = plan};
  mzp_room for_stops, for_legs;
  if (lay_out_tour_job(&job, &for_stops, status) && list_tour_stops(&job, status)) {
    if (measure_legs(&job, &for_legs, status) && order_tour_stops(&job, status)) {
      if (job.legs.sides > job.legs.stops) mzp_choose_sides(&job.legs, job.route);
      tell_visits(&job, visits, status);
    }
    mzp_room_release(&for_legs);
  }
  mzp_room_release(&for_stops);
  return mzp_ok(status);
}
