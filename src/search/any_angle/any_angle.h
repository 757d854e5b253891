/* Paths of straight segments between cell centres, on equal costs. */
#ifndef MZP_SEARCH_ANY_ANGLE_H
#define MZP_SEARCH_ANY_ANGLE_H

#include "search/query.h"

/* As mzp_shortest. A segment's length is sqrt(rows^2 + cols^2), and they are added from the start.
 * `eight_way` is a shortest eight-move path for the query, which the result is no longer than. */
double mzp_any_angle(const mzp_query *query, const mzp_path *eight_way, mzp_path *path,
                     mzp_status *status);

#endif
