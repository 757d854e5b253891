/* From the arguments of a call to a prepared query. The query is borrowed for as long as the map
 * is: see mzp_map_argument. NULL is for a NULL argument or a failure. */
#ifndef MZP_SQLITE_BINDER_H
#define MZP_SQLITE_BINDER_H

#include "sqlite/arguments.h"

/* What stands between the grid and the options. */
typedef enum {
  MZP_FORM_BARE,   /* nothing */
  MZP_FORM_STARTS, /* places */
  MZP_FORM_GOALS,  /* places */
  MZP_FORM_STOPS,  /* places, which become the goals; the first is also the one start */
  MZP_FORM_ENDS,   /* starts and goals, or four numbers if the call has five arguments or more */
  MZP_FORM_SIGHT   /* four numbers, named for two cells that are alike */
} mzp_form;

/* The reading options are accepted besides `accepted`. `copy`, unless NULL, gets the options. */
mzp_query *mzp_bind_query(mzp_call *call, mzp_form form, unsigned accepted, mzp_options *copy);

/* A query whose starts are the places in an option that is given, on the map that
 * mzp_map_argument has just returned. */
mzp_query *mzp_bind_query_from(mzp_call *call, const mzp_options *options, mzp_option starts);

#endif
