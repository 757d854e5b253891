/* What each value of a source means: the options wall, free, costs and missing, for all formats. */
#ifndef MZP_READ_LEGEND_H
#define MZP_READ_LEGEND_H

#include "read/read.h"
#include "read/value.h"

/* A meaning is a free cell's cost or one of these. Those below MZP_MEANS_WALL are errors. */
constexpr double MZP_MEANS_WALL = -1;
constexpr double MZP_MEANS_NOTHING = -2;
constexpr double MZP_MEANS_TOO_MUCH = -3;

typedef struct {
  mzp_value value;
  double meaning;
  bool from_costs;
} mzp_legend_entry;

/* Which values a legend has when the options name none, and how it reads a string. */
typedef enum {
  MZP_LEGEND_OF_VALUES,
  MZP_LEGEND_OF_CHARACTERS, /* a string is a set of characters */
  MZP_LEGEND_OF_MOVING_AI   /* likewise, with that format's walls and floors */
} mzp_legend_kind;

typedef struct {
  mzp_legend_kind kind;
  bool has_wall, has_free, has_costs, numbers_are_costs;
  mzp_cell_fate missing;
  double own_costs_above, own_costs_below; /* every number between them is its own cost */
  MZP_ARRAY(mzp_legend_entry) entries;     /* sorted by value */
  char *strings;                           /* what the entries' texts point into */
  size_t strings_size;
} mzp_legend;

/* Keeps no pointer into the options. Release the legend even after a failure. */
bool mzp_legend_init(mzp_legend *legend, const mzp_read_options *options, mzp_legend_kind kind,
                     mzp_status *status);
void mzp_legend_release(mzp_legend *legend);

double mzp_legend_meaning(const mzp_legend *legend, mzp_value value);

/* Whether the options mention the value. */
bool mzp_legend_names(const mzp_legend *legend, mzp_value value);

/* Whether the value means something with no options. */
bool mzp_legend_has_default(const mzp_legend *legend, mzp_value value);

/* The error for a value that has no usable meaning, at a cell in the user's coordinates. */
bool mzp_legend_refuse(const mzp_legend *legend, mzp_value value, mzp_cell cell,
                       mzp_status *status);

#endif
