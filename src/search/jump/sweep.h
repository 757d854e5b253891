/* Sweeps: the corners that can come next on a shortest path that heads into a given quadrant.
 *
 * A sweep walks a spine, diagonal with eight moves and vertical with four, and scans sideways from
 * each cell of it to the first stop. The way to what it finds is along the spine, then straight. */
#ifndef MZP_SEARCH_SWEEP_H
#define MZP_SEARCH_SWEEP_H

#include "search/jump/spines.h"
#include "search/rules.h"
#include <stdlib.h>

typedef struct {
  uint32_t target; /* the corner's number * MZP_QUADRANTS + the quadrant in which to go on */
  mzp_short_cell point;
} mzp_sighting;

/* Inclusive at both corners. */
typedef struct {
  mzp_short_cell first, last;
} mzp_extent;

/* The most sightings that a sweep can write. */
static inline size_t mzp_sweep_room(const mzp_corners *corners) {
  return 5 * (size_t)corners->grid->rows + 8;
}

/* Both write their sightings from the free cell `from`, return how many, and add to `work`. */

/* Finds jump points, over MZP_WALL_ENDS: few, but they lead only to ends that are patched in.
 * `extent` gets the cells that it looked at. */
size_t mzp_sweep_jumps(mzp_corners *corners, bool eight, mzp_short_cell from, unsigned quadrant,
                       mzp_sighting *found, mzp_extent *extent, uint64_t *work);

/* Finds every corner that a taut path could touch next, over MZP_WALL_SIDES. These link any two
 * corners by a shortest path, and serve from either end of it. */
size_t mzp_sweep_taut(mzp_corners *corners, bool eight, mzp_short_cell from, unsigned quadrant,
                      mzp_sighting *found, uint64_t *work);

/* The same, from at most so many steps along the spine. A target is only the quadrant, so any
 * number of ends may be patched in; if none are, `spines` may be given to save time. */
size_t mzp_sweep_taut_points(const mzp_corners *corners, const mzp_spines *spines, bool eight,
                             mzp_short_cell from, unsigned quadrant, int most_steps,
                             mzp_sighting *found, uint64_t *work);

/* How far along its row a taut sweep from `from` finds its first stop. */
int mzp_taut_gap(const mzp_corners *corners, mzp_short_cell from, unsigned quadrant);

/* Whether the way that a sweep would take between two free cells is free. */
bool mzp_way_is_clear(const mzp_corners *corners, bool eight, mzp_short_cell from,
                      mzp_short_cell to);

MZP_INLINE unsigned mzp_quadrant_towards(mzp_short_cell from, mzp_cell to) {
  return (to.row < from.row ? MZP_UPWARDS : 0) | (to.col < from.col ? MZP_LEFTWARDS : 0);
}

/* The length over open floor, in ticks with eight moves and in steps with four. */
MZP_INLINE uint64_t mzp_open_length(bool eight, int rows, int cols) {
  uint64_t both = (uint64_t)rows + (uint64_t)cols, diagonals = (uint64_t)MZP_MIN(rows, cols);
  if (!eight) return both;
  return both * MZP_STRAIGHT_TICKS - diagonals * (2 * MZP_STRAIGHT_TICKS - MZP_DIAGONAL_TICKS);
}

MZP_INLINE uint64_t mzp_length_between(bool eight, mzp_short_cell from, mzp_short_cell to) {
  return mzp_open_length(eight, abs(from.row - to.row), abs(from.col - to.col));
}

#endif
