/* The band engine's inner loops. Each does one thing to a slice of cells, so that none needs a
 * branch for each cell or neighbour. */
#ifndef MZP_SEARCH_EXPAND_H
#define MZP_SEARCH_EXPAND_H

#include "search/bands/band.h"

/* Offers an open cell a length, by that move. False unless it is the least so far. */
bool mzp_band_arrive(mzp_band *band, mzp_cell cell, double length, size_t move, mzp_status *status);

/* Expands the near cells, and those that this makes near, until there are none or it has repeated
 * more than `patience`. */
void mzp_band_expand(mzp_band *band, uint64_t patience, mzp_status *status);

/* Makes far those near cells that a lowered threshold leaves out. */
void mzp_band_refile(mzp_band *band, mzp_status *status);

#endif
