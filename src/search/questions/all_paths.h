/* Every path that visits no cell twice, shortest first, one at a time. */
#ifndef MZP_SEARCH_ALL_PATHS_H
#define MZP_SEARCH_ALL_PATHS_H

#include "search/query.h"

typedef struct mzp_all_paths mzp_all_paths;

/* The query must outlive it, and have no turn cost, "any" moves or "closest" reach. */
mzp_all_paths *mzp_all_paths_new(const mzp_query *query, mzp_status *status);

/* Moves to the next path and gives its length. False after the last, or if the status is bad. */
bool mzp_all_paths_next(mzp_all_paths *paths, double *length, mzp_status *status);

/* The current path, which lasts until the next call; NULL on failure. */
const mzp_cells *mzp_all_paths_cells(mzp_all_paths *paths, mzp_status *status);

/* NULL is allowed. */
void mzp_all_paths_release(mzp_all_paths *paths);

#endif
