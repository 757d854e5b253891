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

/* A walk over the open cells in reading order. Zeroed, it stands before the first. */
typedef struct {
  mzp_cell cell;
  uint32_t region;
  uint32_t runs;       /* of open cells in a row, up to that of `cell` */
  uint64_t open_ahead; /* a bit for each cell after `cell` and before `unread` */
  mzp_cell unread;
} mzp_region_walk;

/* False after the last cell, or if the status is bad. */
bool mzp_region_walk_on(mzp_region_walk *walk, const mzp_regions *regions, mzp_status *status);

size_t mzp_region_size(const mzp_regions *regions, uint32_t region);

/* NULL is allowed. */
size_t mzp_regions_bytes(const mzp_regions *regions);
void mzp_regions_release(mzp_regions *regions);

#endif
