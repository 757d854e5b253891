/* What the ripple engine knows of each cell, and its ways to find the next batch. */
#ifndef MZP_SEARCH_RIPPLE_SPREAD_H
#define MZP_SEARCH_RIPPLE_SPREAD_H

#include "search/ripple/ripple.h"

enum { MZP_RIPPLE_SHIFT = 8, MZP_RIPPLE_CELLS = 1 << MZP_RIPPLE_SHIFT, MZP_RIPPLE_BATCH = 128 };

/* A block ends after the last member that its ripple needs. If that is `wanted`, it is for four
 * times as many cells, since the edges of blocks are slow. */
enum { MZP_RIPPLE_BARE_SHIFT = MZP_RIPPLE_SHIFT + 2 };

typedef union {
  uint8_t
      wanted[1 << MZP_RIPPLE_BARE_SHIFT]; /* 1 if the cell is open and its best way in unknown */
  struct {
    uint8_t room_for_wanted[MZP_RIPPLE_CELLS];
    double lengths[MZP_RIPPLE_CELLS]; /* under MZP_RIPPLE_BY_LENGTHS, the least so far */
    uint8_t moves[MZP_RIPPLE_CELLS];  /* plus 1, or 0 until the cell is found */
    uint32_t sources[MZP_RIPPLE_CELLS];
  };
} mzp_ripple_block;

typedef struct {
  mzp_ripple_block *block;
  size_t at;
} mzp_ripple_spot;

/* Each finds the next batch. The first is for MZP_RIPPLE_BY_LEVELS, and the second for the rest. */
void mzp_ripple_by_levels(mzp_ripple *ripple, mzp_status *status);
void mzp_ripple_by_calendar(mzp_ripple *ripple, mzp_status *status);

/* For the second, from when few cells wait until many do. If it finds none, those that wait are in
 * the calendar. */
enum { MZP_RIPPLE_FEW = 12, MZP_RIPPLE_MANY = 24 };
void mzp_ripple_by_short_list(mzp_ripple *ripple, mzp_status *status);

/* For an untouched cell; NULL on failure. */
mzp_ripple_block *mzp_ripple_add_block(mzp_ripple *ripple, mzp_cell cell, mzp_status *status);

/* The block is NULL if the cell is untouched. */
MZP_INLINE mzp_ripple_spot mzp_ripple_find(const mzp_ripple *ripple, mzp_cell cell) {
  return (mzp_ripple_spot){*mzp_block_entry(&ripple->blocks, cell),
                           mzp_block_position(&ripple->blocks, cell)};
}

/* The block is NULL outside the grid, and on failure. */
MZP_INLINE mzp_ripple_spot mzp_ripple_touch(mzp_ripple *ripple, mzp_cell cell, mzp_status *status) {
  if (!mzp_grid_has(ripple->rules->grid, cell)) return (mzp_ripple_spot){nullptr, 0};
  mzp_ripple_spot spot = mzp_ripple_find(ripple, cell);
  if (!spot.block) spot.block = mzp_ripple_add_block(ripple, cell, status);
  return spot;
}

/* A cell that has been found is not wanted, so it stands in for a neighbour that it lacks. */
MZP_INLINE mzp_ripple_spot mzp_ripple_beside(mzp_ripple *ripple, mzp_cell cell,
                                             mzp_ripple_spot spot, int heading, bool surrounded,
                                             mzp_status *status) {
  if (surrounded)
    return (mzp_ripple_spot){spot.block, mzp_block_beside(&ripple->blocks, spot.at, heading)};
  mzp_ripple_spot beside = mzp_ripple_touch(ripple, mzp_step(cell, heading), status);
  return beside.block ? beside : spot;
}

/* Makes an arrival ready at that length. There must be room. */
MZP_INLINE void mzp_ripple_give(mzp_ripple *ripple, const mzp_arrival *arrival, double length) {
  mzp_write_arrival(&ripple->ready.items[ripple->ready.count++], arrival->cell, length,
                    arrival->source, arrival->move);
}

/* For a length above 0. */
MZP_INLINE bool mzp_ripple_could_improve(const mzp_ripple *ripple, double length,
                                         mzp_ripple_spot spot) {
  return mzp_length_bits(length) - ripple->ties_matter <
         mzp_length_bits(spot.block->lengths[spot.at]);
}

/* The way on from an arrival into an open cell beside it. */
MZP_INLINE mzp_arrival mzp_ripple_step(const mzp_ripple *ripple, const mzp_arrival *from,
                                       int heading, mzp_ripple_method method) {
  mzp_cell cell = mzp_step(from->cell, heading);
  double step = mzp_rules_step_length(
      ripple->rules, heading,
      method == MZP_RIPPLE_BY_LENGTHS && ripple->backwards ? from->cell : cell);
  return (mzp_arrival){cell, from->length + step, from->source, {(uint32_t)heading}};
}

#endif
