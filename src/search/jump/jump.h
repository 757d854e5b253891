/* The jump engine: A* from corner to corner, for equal costs with four moves or eight. */
#ifndef MZP_SEARCH_JUMP_H
#define MZP_SEARCH_JUMP_H

#include "search/jump/sweep.h"
#include "search/query.h"

/* Whether the grid and the rules, `avoid` aside, are those that sweeps are right for. */
bool mzp_jump_suits(const mzp_query *query);

bool mzp_jump_accepts(const mzp_query *query);

/* As mzp_shortest, for a query that it accepts. Adds what it did to `work`. */
double mzp_jump_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                         mzp_status *status);

/* NULL is allowed. */
size_t mzp_jumps_bytes(const struct mzp_jumps *jumps);
void mzp_jumps_release(struct mzp_jumps *jumps);
size_t mzp_jump_scratch_bytes(const struct mzp_jump_scratch *scratch);
void mzp_jump_scratch_release(struct mzp_jump_scratch *scratch);

#endif
