/* The jump engine: A* from corner to corner, for equal costs with four moves or eight. */
#ifndef MZP_SEARCH_JUMP_H
#define MZP_SEARCH_JUMP_H

#include "search/jump/sweep.h"
#include "search/query.h"

/* Whether the grid and the rules, `avoid` aside, are those that sweeps are right for. */
bool mzp_jump_suits(const mzp_query *query);

bool mzp_jump_accepts(const mzp_query *query);

/* As mzp_engines_shortest, for a query that it accepts. */
double mzp_jump_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                         mzp_status *status);

/* Writes the length to each goal, and unless `field` is NULL the distance to every cell, as in
 * engines.h. The rules must suit, with no cells avoided and at most MZP_CORNERS_MAX_PATCHES starts.
 */
bool mzp_jump_field(const mzp_query *query, float *field, double *lengths, uint64_t *work,
                    mzp_status *status);

#endif
