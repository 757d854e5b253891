/* Held and Karp's recurrence: for each set of the stops between the first and the last, and each
 * side to stand on, the least length that visits the set and then ends the route. */
#include "search/questions/tour_legs.h"
#include <math.h>

enum {
  SUBSET_LANES = 8, /* rows are padded to a multiple, so that compilers vectorise the inner loop */
  SUBSET_MOST_SIDES = MZP_MOST_EXACT_STOPS * MZP_MOST_SIDES
};

typedef struct {
  const mzp_legs *legs;
  size_t width;     /* of a row, which has an item for each side but those of the last stop */
  unsigned all;     /* the full set; stop s is bit s - 1 */
  double *arrivals; /* a row for each side: the legs into it */
  double *onwards;  /* a row for each set */
} subset_table;

/* One way to go on: to a side of a stop in the set. */
typedef struct {
  int side;
  const double *arrivals;
  double onwards;
} subset_choice;

MZP_INLINE int list_subset_choices(const subset_table *table, unsigned set,
                                   subset_choice *choices) {
  const int *first_side = table->legs->first_side;
  int count = 0;
  for (unsigned left = set; left; left &= left - 1) {
    int stop = __builtin_ctz(left) + 1;
    const double *onwards = table->onwards + (set ^ 1U << (stop - 1)) * table->width;
    for (int side = first_side[stop]; side < first_side[stop + 1]; side++)
      choices[count++] =
          (subset_choice){side, table->arrivals + (size_t)side * table->width, onwards[side]};
  }
  return count;
}

MZP_INLINE void fill_subset_row(const subset_choice *choices, int count, double *row,
                                size_t width) {
  for (size_t lane = 0; lane < width; lane += SUBSET_LANES) {
    double least[SUBSET_LANES];
    for (size_t i = 0; i < SUBSET_LANES; i++) least[i] = INFINITY;
    for (const subset_choice *choice = choices; choice < choices + count; choice++) {
#pragma GCC unroll 8
      for (size_t i = 0; i < SUBSET_LANES; i++) {
        double length = choice->arrivals[lane + i] + choice->onwards;
        least[i] = MZP_MIN(least[i], length);
      }
    }
    memcpy(row + lane, least, sizeof least);
  }
}

/* For routes that end on any of `count` sides from `end` on. */
MZP_INLINE bool fill_subset_table([[maybe_unused]] mzp_isa isa, subset_table *table, int end,
                                  int count, mzp_status *status) {
  subset_choice choices[SUBSET_MOST_SIDES];
  for (int i = 0; i < count; i++)
    choices[i] = (subset_choice){end + i, table->arrivals + (size_t)(end + i) * table->width, 0};
  fill_subset_row(choices, count, table->onwards, table->width);
  for (unsigned set = 1; set <= table->all && mzp_keep_going(status, table->width); set++) {
    count = list_subset_choices(table, set, choices);
    fill_subset_row(choices, count, table->onwards + set * table->width, table->width);
  }
  return mzp_ok(status);
}

MZP_FOR_EACH_ISA(FILL_SUBSET_TABLE, bool, fill_subset_table,
                 (subset_table * table, int end, int count, mzp_status *status), table, end, count,
                 status)

/* On a tie the stop listed first comes first. */
static void trace_subset_table(const subset_table *table, int *route) {
  subset_choice choices[SUBSET_MOST_SIDES];
  for (unsigned set = table->all; set; route++) {
    int count = list_subset_choices(table, set, choices);
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
      double length = choices[i].arrivals[route[0]] + choices[i].onwards;
      if (length >= least) continue;
      least = length;
      route[1] = choices[i].side;
    }
    set ^= 1U << (table->legs->stop_of[route[1]] - 1);
  }
}

static void solve_subset_table(subset_table *table, mzp_isa isa, int *route, mzp_status *status) {
  const mzp_legs *legs = table->legs;
  int ends = legs->first_side[legs->stops - 1];
  for (int to = 0; to < legs->sides; to++)
    for (int from = 0; from < ends; from++)
      table->arrivals[(size_t)to * table->width + (size_t)from] = mzp_leg(legs, from, to);

  double least = INFINITY;
  for (int begin = 0; begin < legs->first_side[1]; begin++) {
    if ((legs->returns || begin == 0) &&
        !FILL_SUBSET_TABLE[isa](table, ends + begin, legs->returns ? 1 : legs->sides - ends,
                                status))
      return;
    double length = table->onwards[table->all * table->width + (size_t)begin];
    if (length >= least) continue;
    least = length;
    route[0] = begin;
    trace_subset_table(table, route);
  }
}

bool mzp_order_exactly(const mzp_legs *legs, mzp_isa isa, int *route, mzp_status *status) {
  size_t sides = (size_t)legs->first_side[legs->stops - 1];
  subset_table table = {.legs = legs,
                        .width = (sides + SUBSET_LANES - 1) / SUBSET_LANES * SUBSET_LANES,
                        .all = (1U << (legs->stops - 2)) - 1};
  mzp_room for_arrivals, for_onwards;
  table.arrivals = mzp_room_take_zeroed(&for_arrivals, (size_t)legs->sides * table.width,
                                        sizeof(double), status);
  table.onwards =
      mzp_room_take(&for_onwards, (table.all + 1) * table.width, sizeof(double), status);
  if (mzp_ok(status)) solve_subset_table(&table, isa, route, status);
  mzp_room_release(&for_arrivals);
  mzp_room_release(&for_onwards);
  return mzp_ok(status);
}
