/* The jump engine: A* from corner to corner, for equal costs with four moves or eight. */
#ifndef MZP_SEARCH_JUMP_H
#define MZP_SEARCH_JUMP_H

#include "search/corners.h"
#include "search/query.h"
#include <stdlib.h>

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

/* The length over open floor, in ticks with eight moves and in steps with four. */
MZP_INLINE uint64_t mzp_open_length(bool eight, int rows, int cols) {
  uint64_t both = (uint64_t)rows + (uint64_t)cols, diagonals = (uint64_t)MZP_MIN(rows, cols);
  if (!eight) return both;
  return both * MZP_STRAIGHT_TICKS - diagonals * (2 * MZP_STRAIGHT_TICKS - MZP_DIAGONAL_TICKS);
}

MZP_INLINE uint64_t mzp_length_between(bool eight, mzp_point from, mzp_point to) {
  return mzp_open_length(eight, abs(from.row - to.row), abs(from.col - to.col));
}

#endif
