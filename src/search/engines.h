/* Runs the engines that suit a query, on the part of the grid that it needs. */
#ifndef MZP_SEARCH_ENGINES_H
#define MZP_SEARCH_ENGINES_H

#include "search/query.h"

/* As in planner.h, for a query with starts and goals. A path must come empty. Each adds what it
 * did to `work`. */
double mzp_engines_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                            mzp_status *status);
bool mzp_engines_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                         mzp_status *status);

/* The distance from the nearest start to each cell, -1 where there is none. The query has no goals,
 * and may have no starts. */
bool mzp_distance_field(const mzp_query *query, float *field, mzp_status *status);

#endif
