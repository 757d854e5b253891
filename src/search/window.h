/* A query moved onto a copy of part of its grid. The fast engines prepare the whole grid that they
 * are given, so this is how a short query on a huge one costs only what is near it. */
#ifndef MZP_SEARCH_WINDOW_H
#define MZP_SEARCH_WINDOW_H

#include "search/query.h"

typedef struct {
  mzp_query query; /* with the same lengths, and the avoided cells as walls */
  mzp_map map;
  mzp_cell origin;
} mzp_window;

/* The rules have no links, and `box` holds every start and goal. Close it even if this fails. */
bool mzp_window_open(mzp_window *window, const mzp_query *query, mzp_box box, mzp_status *status);

/* Moves `path`, unless NULL, back to the whole grid. */
void mzp_window_close(mzp_window *window, mzp_path *path);

#endif
