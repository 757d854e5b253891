/* The wavefront engine: breadth-first search on tiles of bits, for equal costs and
 * four moves. The caller answers for the rules, and that the tiles suit the grid. */
#ifndef MZP_SEARCH_WAVEFRONT_H
#define MZP_SEARCH_WAVEFRONT_H

#include "search/query.h"

/* As mzp_engines_shortest, from one start to one goal. */
double mzp_wavefront_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                              mzp_status *status);

/* As in engines.h, from one start. With a good status, false means that paths turn back too often
 * for it to count, and that nothing is written. */
bool mzp_wavefront_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                           mzp_status *status);
bool mzp_wavefront_field(const mzp_query *query, float *field, mzp_status *status);

/* The same three on a grid of one tile. The last two take any number of starts, and write all. */
double mzp_lone_tile_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                              mzp_status *status);
bool mzp_lone_tile_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                           mzp_status *status);
bool mzp_lone_tile_field(const mzp_query *query, float *field);

#endif
