/* The rules of movement: which steps there are and what each costs.
 *
 * Searches add up *lengths*, in a unit chosen so that the sums are exact wherever they can be and
 * every engine agrees to the bit. mzp_rules_distance turns a length into the user's *distance*. */
#ifndef MZP_SEARCH_RULES_H
#define MZP_SEARCH_RULES_H

#include "grid/grid.h"
#include <math.h>

typedef enum { MZP_MOVES_4, MZP_MOVES_8, MZP_MOVES_ANY } mzp_moves;
/* Each value is the number of walls that a diagonal step may pass. */
typedef enum { MZP_CORNERS_NEVER, MZP_CORNERS_ONE, MZP_CORNERS_BOTH } mzp_corner_rule;
typedef enum { MZP_REACH_EXACT, MZP_REACH_ADJACENT, MZP_REACH_CLOSEST } mzp_reach;

/* How a cell was entered. The opposite of a heading h is h ^ 1. */
typedef enum {
  MZP_RIGHT,
  MZP_LEFT,
  MZP_DOWN,
  MZP_UP,
  MZP_DOWN_RIGHT,
  MZP_UP_LEFT,
  MZP_DOWN_LEFT,
  MZP_UP_RIGHT,
  MZP_BY_LINK,
  MZP_NO_MOVE /* a start, or a waypoint of an any-angle path that lies in none of the headings */
} mzp_move;

static inline mzp_cell mzp_step(mzp_cell from, int heading) {
  static const int8_t ROWS[] = {0, 0, 1, -1, 1, -1, 1, -1}, COLS[] = {1, -1, 0, 0, 1, -1, -1, 1};
  return (mzp_cell){from.row + ROWS[heading], from.col + COLS[heading]};
}

/* One way only. */
typedef struct {
  mzp_cell from, to;
  double price;
} mzp_link;

typedef MZP_ARRAY(mzp_link) mzp_links;

/* The lengths of a straight and a diagonal step on equal costs. Their ratio is sqrt 2 to 15 digits,
 * and a sum over any path is a whole number below 2^53. */
constexpr int MZP_STRAIGHT_TICKS = 15994428;
constexpr int MZP_DIAGONAL_TICKS = 22619537;

/* Relative slack in limits and radii. */
constexpr double MZP_TOLERANCE = 1e-9;

typedef struct {
  /* What the user asked for. Zeroed, these are the defaults. */
  mzp_moves moves;
  mzp_corner_rule corners;
  mzp_reach reach;
  double diagonal_cost; /* 0 for sqrt 2 */
  double turn_cost;
  bool has_max_distance;
  double max_distance;
  mzp_cells avoid; /* once prepared: in reading order, once each, and only free cells */
  mzp_links links; /* once prepared: in reading order of `from`, and none ends on a wall */

  /* What mzp_rules_prepare works out. */
  const mzp_grid *grid;
  mzp_links back_links;      /* `links` with their ends swapped, in the same kind of order */
  int headings;              /* 4 or 8 */
  double straight, diagonal; /* lengths of a step, to be multiplied by the cost if `by_cell` */
  bool by_cell;
  bool in_ticks;
  double unit;  /* the distance of length 1, or of one straight step if `in_ticks` */
  double limit; /* the greatest length within max_distance, or infinity */
  bool whole;   /* every distance is a whole number */
} mzp_rules;

/* Fits the rules to a grid. `spared` are the starts, which `avoid` does not cover. With turn costs
 * or links, lengths are distances, so prices are added as they stand. */
bool mzp_rules_prepare(mzp_rules *rules, const mzp_grid *grid, const mzp_cells *spared,
                       mzp_status *status);

/* The part of that to do again after changing `moves` or `max_distance`. */
void mzp_rules_choose_lengths(mzp_rules *rules);

void mzp_rules_release(mzp_rules *rules);

/* For mzp_rules_distance: a finite length in ticks as a number of straight steps. */
double mzp_ticks_as_steps(double length);

static inline double mzp_rules_distance(const mzp_rules *rules, double length) {
  if (length == INFINITY) return length;
  return (rules->in_ticks ? mzp_ticks_as_steps(length) : length) * rules->unit;
}

/* What a field holds for a count of steps, which is negative where there is no way. */
MZP_INLINE float mzp_field_distance(double steps, double unit) {
  return steps < 0 ? -1 : (float)(steps * unit);
}

/* A length times this is its distance to 15 digits, which is enough for a float. */
static inline double mzp_rules_field_unit(const mzp_rules *rules) {
  return rules->in_ticks ? rules->unit / MZP_STRAIGHT_TICKS : rules->unit;
}

/* No turn costs and no links. */
static inline bool mzp_rules_are_plain(const mzp_rules *rules) {
  return rules->turn_cost == 0 && !rules->links.count;
}

/* Whether every step is as long as every other, in either direction. */
static inline bool mzp_rules_count_steps(const mzp_rules *rules) {
  return rules->headings == 4 && !rules->by_cell && mzp_rules_are_plain(rules);
}

/* `limit` for an engine whose lengths are whole numbers. */
static inline uint64_t mzp_rules_whole_limit(const mzp_rules *rules) {
  return (uint64_t)(int64_t)MZP_MIN(rules->limit, 0x1p54);
}

/* The length of the cheapest way over `rows` and `cols` that there could be without links. */
static inline double mzp_rules_least_length(const mzp_rules *rules, int32_t rows, int32_t cols) {
  int32_t diagonals = rules->headings == 8 ? MZP_MIN(rows, cols) : 0;
  double length = (rows + cols - 2 * diagonals) * rules->straight + diagonals * rules->diagonal;
  return rules->by_cell ? length * rules->grid->min_cost : length;
}

/* Inside the grid, free, and not avoided. */
bool mzp_rules_is_open(const mzp_rules *rules, mzp_cell cell);

/* As mzp_grid_run, without the avoided cells. */
uint64_t mzp_rules_open_run(const mzp_rules *rules, mzp_cell cell, int32_t count);

/* Bit h is set if the step in heading h is allowed from `cell`. */
unsigned mzp_rules_steps(const mzp_rules *rules, mzp_cell cell);

/* Of a step in that heading into `entered`, before any turn cost. */
static inline double mzp_rules_step_length(const mzp_rules *rules, int heading, mzp_cell entered) {
  double length = heading < MZP_DOWN_RIGHT ? rules->straight : rules->diagonal;
  if (!rules->by_cell) return length;
  return length * mzp_grid_cost(rules->grid, mzp_grid_index(rules->grid, entered));
}

/* The links as a search in that direction takes them. */
static inline const mzp_links *mzp_rules_links(const mzp_rules *rules, bool backwards) {
  return backwards ? &rules->back_links : &rules->links;
}

/* Those of some prepared links that leave `cell`, side by side; `count` gets how many. */
const mzp_link *mzp_links_from(const mzp_links *links, mzp_cell cell, size_t *count);

/* The one from `from` to `to`, or NULL. */
const mzp_link *mzp_link_between(const mzp_links *links, mzp_cell from, mzp_cell to);

/* The open cells that a listed start, goal or stop stands for under `reach`: itself, those beside
 * it in reading order, or none. Returns how many. */
int mzp_rules_stand_ins(const mzp_rules *rules, mzp_cell place, mzp_cell stand_ins[4]);

#endif
