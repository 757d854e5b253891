/* The automatic index: hub labels on a map's corners, which sweeps join to the ends of a query. */
#ifndef MZP_SEARCH_INDEX_H
#define MZP_SEARCH_INDEX_H

#include "search/query.h"

typedef struct mzp_index mzp_index;

/* Builds as much as the query asks for or its account pays for, and tells whether there is then an
 * index that answers it. An index that cannot be had is no error, but an interrupt is. */
bool mzp_index_ready_for(const mzp_query *query, mzp_status *status);

/* As in planner.h, with the query's own starts and goals. */
double mzp_index_shortest(const mzp_query *query, mzp_status *status);
bool mzp_index_lengths(const mzp_query *query, double *lengths, mzp_status *status);

/* NULL is allowed. */
bool mzp_index_is_ready(const mzp_index *index);
size_t mzp_index_bytes(const mzp_index *index);
void mzp_index_release(mzp_index *index);

#endif
