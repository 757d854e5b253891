/* The options of every function: one JSON object, checked against one table. */
#ifndef MZP_SQLITE_OPTIONS_H
#define MZP_SQLITE_OPTIONS_H

#include "read/read.h"
#include "search/query.h"

typedef enum {
  MZP_OPTION_MOVES,
  MZP_OPTION_INDEX,
  MZP_OPTION_CORNERS,
  MZP_OPTION_DIAGONAL_COST,
  MZP_OPTION_TURN_COST,
  MZP_OPTION_AVOID,
  MZP_OPTION_LINKS,
  MZP_OPTION_REACH,
  MZP_OPTION_MAX_DISTANCE,
  MZP_OPTION_WALL,
  MZP_OPTION_FREE,
  MZP_OPTION_COSTS,
  MZP_OPTION_MISSING,
  MZP_OPTION_ROWS,
  MZP_OPTION_COLS,
  MZP_OPTION_TOP_LEFT,
  MZP_OPTION_RESOLUTION,
  MZP_OPTION_FORMAT,
  MZP_OPTION_TYPE,
  MZP_OPTION_HEADER,
  MZP_OPTION_ROW_LABELS,
  MZP_OPTION_THRESHOLD,
  MZP_OPTION_UNKNOWN,
  MZP_OPTION_OUTPUT,
  MZP_OPTION_SCALE,
  MZP_OPTION_MARKS,
  MZP_OPTION_HEAT,
  MZP_OPTION_END,
  MZP_OPTION_ORDER,
  MZP_OPTION_COUNT
} mzp_option;

/* Sets of options, such as MZP_TAKES_READING | MZP_TAKES(AVOID), say what a function accepts. */
#define MZP_TAKES(name) (1U << MZP_OPTION_##name)
enum {
  /* wall to threshold: all that mzp_read_grid heeds */
  MZP_TAKES_READING = MZP_TAKES(UNKNOWN) - MZP_TAKES(WALL),
  /* moves to max_distance */
  MZP_TAKES_SEARCH = MZP_TAKES(WALL) - MZP_TAKES(MOVES),
  MZP_TAKES_SEARCH_BUT_TURNS = MZP_TAKES_SEARCH - MZP_TAKES(TURN_COST),
  /* moves "any" and reach "closest" */
  MZP_TAKES_PATH_VALUES = 1U << MZP_OPTION_COUNT
};

/* Of a turn or a link. */
constexpr double MZP_MAX_PRICE = 1e12;

typedef enum { MZP_OUTPUT_TEXT, MZP_OUTPUT_SVG, MZP_OUTPUT_PNG } mzp_output_option;
typedef enum { MZP_END_AT_START, MZP_END_AT_LAST, MZP_END_AT_ANY } mzp_end_option;
typedef enum { MZP_ORDER_BEST, MZP_ORDER_GIVEN } mzp_order_option;

/* An option that is not given, or is null, is 0. Texts point into the JSON that was parsed. */
typedef struct {
  unsigned given;
  mzp_moves moves;
  mzp_corner_rule corners;
  mzp_reach reach;
  mzp_index_wish index;
  mzp_output_option output;
  mzp_end_option end;
  mzp_order_option order;
  int32_t scale; /* 1 to 1000 */
  double diagonal_cost, turn_cost, max_distance;
  mzp_read_options reading;
  mzp_text written[MZP_OPTION_COUNT]; /* each value's JSON; set only for those given */
} mzp_options;

/* Allocates nothing. An absent text is no options. */
bool mzp_parse_options(mzp_text json, unsigned accepted, mzp_options *options, mzp_status *status);

const char *mzp_option_name(mzp_option option);

/* If any option in `set` is given, fails with "option NAME " followed by `reason`. */
bool mzp_refuse_options(const mzp_options *options, unsigned set, const char *reason,
                        mzp_status *status);

/* The options of the last call, since the next row or group mostly has the same. */
typedef struct {
  unsigned accepted; /* 0 unless `json` holds their text */
  size_t size;
  char json[128];
  mzp_options options;
} mzp_last_options;

#endif
