/* Every path that visits no cell twice, shortest first, one at a time. */
#ifndef MZP_SEARCH_ALL_PATHS_H
#define MZP_SEARCH_ALL_PATHS_H

#include "search/questions/all_paths_spur.h"

/* It is ready when zeroed but for `tree.query` and `current`, which it borrows. The query must have
 * no turn cost, "any" moves or "closest" reach. */
typedef struct {
  mzp_prefix_tree tree;
  mzp_path *current;  /* the first, or the last whose cells were asked for */
  int64_t asked;      /* how many paths, so also the current one's number */
  double length;      /* of the current path */
  uint32_t first_new; /* the current path added the prefixes from this one to the last */
  mzp_queue waiting;  /* `via` is the prefix; `rank` is 1 under a bound and 0 under a length */
  size_t bounds_waiting;
} mzp_all_paths;

/* Moves to the next path. False after the last, or if the status is bad. */
bool mzp_all_paths_next(mzp_all_paths *paths, mzp_status *status);

/* The current path, which lasts until the next call; NULL on failure. */
const mzp_cells *mzp_all_paths_cells(mzp_all_paths *paths, mzp_status *status);

void mzp_all_paths_release(mzp_all_paths *paths);

#endif
