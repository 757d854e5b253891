/* The questions that have more than one engine. The choice depends on the query alone, but for an
 * index, which gives the same distances to the bit. */
#ifndef MZP_SEARCH_PLANNER_H
#define MZP_SEARCH_PLANNER_H

#include "search/query.h"

/* The least length from any start to any goal; INFINITY if there is no path or the status is bad.
 * `path`, unless NULL, is overwritten, and if there is one gets its cells. Only the last is a goal.
 */
double mzp_shortest_by_steps(const mzp_query *query, mzp_path *path, mzp_status *status);

/* The least length from any of `starts` to each of `goals`, INFINITY where there is no path. All
 * are open cells; the query's own starts and goals play no part. */
bool mzp_lengths_to_each(const mzp_query *query, const mzp_cells *starts, const mzp_cells *goals,
                         double *lengths, mzp_status *status);

#endif
