/* The flood engine: search from both ends over a byte a cell, for four moves on equal costs or
 * on a few small whole ones. It serves any number of starts and goals. */
#ifndef MZP_SEARCH_FLOOD_H
#define MZP_SEARCH_FLOOD_H

#include "search/query.h"

bool mzp_flood_accepts(const mzp_rules *rules);

/* As in engines.h. */
double mzp_flood_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                          mzp_status *status);
bool mzp_flood_lengths(const mzp_query *query, double *lengths, uint64_t *work, mzp_status *status);

/* Writes the distance of each cell that it reaches. */
bool mzp_flood_field(const mzp_query *query, float *field, mzp_status *status);

/* NULL is allowed. */
size_t mzp_flood_scratch_bytes(const struct mzp_flood_scratch *f);
void mzp_flood_scratch_release(struct mzp_flood_scratch *f);

#endif
