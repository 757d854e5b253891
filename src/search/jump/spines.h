/* For each quadrant, the cells of a taut sweep's spine that are worth a look: where a scan from it
 * ends at a corner, and where the spine ends. A scan that ends at a wall can be passed over, since
 * no later one gets by that wall without finding a corner that is nearer still.
 *
 * Spines lie along the lines of these planes, so one word shows many steps. */
#ifndef MZP_SEARCH_SPINES_H
#define MZP_SEARCH_SPINES_H

#include "search/jump/corners.h"

typedef struct {
  uint8_t *block; /* NULL if there are none */
  uint8_t *planes[MZP_QUADRANTS];
  uint32_t strides[MZP_QUADRANTS]; /* of a step along the spine, in a plane by row */
  size_t line_bits;
} mzp_spines;

/* The most bytes that mzp_spines_mark allocates. */
size_t mzp_spines_price(const mzp_corners *corners);

/* `corners` has MZP_WALL_SIDES ready, with nothing patched. Only `block` needs to be freed. */
mzp_spines mzp_spines_mark(const mzp_corners *corners, bool eight, mzp_status *status);

/* From a position in a plane by row. A step down the spine adds one. */
MZP_INLINE size_t mzp_spine_position(const mzp_spines *spines, unsigned quadrant, size_t at) {
  uint32_t stride = spines->strides[quadrant];
  return (uint32_t)at % stride * spines->line_bits + (uint32_t)at / stride;
}

#endif
