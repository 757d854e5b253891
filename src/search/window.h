/* A query moved onto a copy of part of its grid. The fast engines prepare the whole grid that they
 * are given, so this is how a short query on a huge one costs only what is near it. */
#ifndef MZP_SEARCH_WINDOW_H
#define MZP_SEARCH_WINDOW_H

#include "search/query.h"

/* Windows of growing size round the ends of a query, whose rules have no links. */
typedef struct {
  const mzp_query *query;
  mzp_box ends, box;
  int64_t margin;
  double limit; /* no path within this length, or within the query's limit, leaves `box` */
} mzp_windows;

/* Stands before the first. */
mzp_windows mzp_windows_around(const mzp_query *query);

/* Stands at one that is the whole grid. */
mzp_windows mzp_windows_whole(const mzp_query *query);

/* Both are false if the box has become too large to be worth copying. The first keeps the limit. */
bool mzp_windows_widen(mzp_windows *series, int64_t margin);
bool mzp_windows_next(mzp_windows *series);

typedef struct {
  mzp_query query; /* with the same lengths, the series' limit, and the avoided cells as walls */
  mzp_map map;
  mzp_cell origin;
} mzp_window;

/* Copies the series' box. Close it even if this fails. */
bool mzp_window_open(mzp_window *window, const mzp_windows *series, mzp_status *status);

/* Moves `path`, unless NULL, back to the whole grid. */
void mzp_window_close(mzp_window *window, mzp_path *path);

#endif
