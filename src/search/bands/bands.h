/* The band engine: any costs, moves, corner rule and links, but no turn costs. */
#ifndef MZP_SEARCH_BANDS_H
#define MZP_SEARCH_BANDS_H

#include "search/query.h"

bool mzp_bands_accept(const mzp_rules *rules);

/* As in engines.h. */
double mzp_bands_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                          mzp_status *status);
bool mzp_bands_lengths(const mzp_query *query, double *lengths, uint64_t *work, mzp_status *status);

/* Writes the distance of each cell that it reaches. */
bool mzp_bands_field(const mzp_query *query, float *field, mzp_status *status);

#endif
