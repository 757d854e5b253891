/* The wavefront engine: breadth-first search on tiles of bits, for equal costs and four moves. */
#ifndef MZP_SEARCH_WAVEFRONT_H
#define MZP_SEARCH_WAVEFRONT_H

#include "search/query.h"

/* Whether the ends and the grid's shape suit it. The caller answers for the rules. */
bool mzp_wavefront_accepts(const mzp_query *query);

/* As mzp_shortest, in steps. Adds what it did to `work`. */
double mzp_wavefront_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                              mzp_status *status);

/* The map's tiles are one block, for mzp_block_bytes and mzp_free. */

#endif
