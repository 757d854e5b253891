/* The path functions' question, under every rule. */
#ifndef MZP_SEARCH_SHORTEST_H
#define MZP_SEARCH_SHORTEST_H

#include "search/query.h"

/* As mzp_shortest_by_steps, and it also heeds moves "any" and reach "closest". */
double mzp_shortest(const mzp_query *query, mzp_path *path, mzp_status *status);

#endif
