/* The connected regions of a grid's open cells, with every link taken both ways. */
#ifndef MZP_SEARCH_REGIONS_H
#define MZP_SEARCH_REGIONS_H

#include "search/rules.h"

typedef struct mzp_regions mzp_regions;

/* Keeps no pointer to the rules or their grid. It holds 3 bits a cell, and 4 bytes for each
 * region and each run of open cells in a row. */
mzp_regions *mzp_regions_new(const mzp_rules *rules, mzp_status *status);

/* From 1, in reading order of the regions' first cells; 0 for a cell that is not open. The cell
 * must be in the grid. */
uint32_t mzp_region_of(const mzp_regions *regions, mzp_cell cell);

/* The same for a run, by its position in reading order. */
uint32_t mzp_region_of_run(const mzp_regions *regions, uint32_t run);

size_t mzp_region_size(const mzp_regions *regions, uint32_t region);

/* NULL is allowed. */
size_t mzp_regions_bytes(const mzp_regions *regions);
void mzp_regions_release(mzp_regions *regions);

#endif
