/* Where a path ends under reach "closest", when no goal can be reached. */
#ifndef MZP_SEARCH_CLOSEST_H
#define MZP_SEARCH_CLOSEST_H

#include "search/query.h"

/* As mzp_shortest_by_steps, to the reachable cell that is nearest a listed goal in a straight line;
 * on a tie the cheaper, then the first in reading order. There are starts and listed goals. */
double mzp_shortest_to_closest(const mzp_query *query, mzp_path *path, mzp_status *status);

#endif
