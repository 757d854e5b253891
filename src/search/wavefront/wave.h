/* The wavefront engine's inner loop, in Hadlock's order.
 *
 * A wave has a pole. If that is the goal, steps towards it are *with* the wave; if it is the start,
 * steps away from it are. Level k holds the cells whose best path has k steps against the wave, and
 * a distance is the Manhattan distance plus 2k. Within a level each waiting tile is flooded with
 * the wave until it is still. What crosses its edge with the wave waits in this level, and every
 * other neighbour in the next. */
#ifndef MZP_SEARCH_WAVE_H
#define MZP_SEARCH_WAVE_H

#include "search/query.h"
#include "search/wavefront/tile_vectors.h"
#include <stdlib.h>

typedef struct {
  uint32_t *tiles;
  size_t head, tail;
  unsigned parity; /* of its level */
} mzp_wave_list;

typedef struct {
  mzp_tiles tiles;
  mzp_cell pole;
  mzp_wave_list now, next; /* the tiles that wait in this level and in the next */
  uint64_t level;
  size_t touched_count;
  uint64_t visits;
} mzp_wave;

enum { MZP_WORK_A_VISIT = 22 };

typedef enum { MZP_RECORD_NOTHING, MZP_RECORD_PARITY, MZP_RECORD_LEVELS } mzp_wave_record;

/* Puts the query's start in level 0. If this succeeds, mzp_wave_end must restore the tiles. */
bool mzp_wave_begin(mzp_wave *w, const mzp_query *query, mzp_cell pole, mzp_wave_record record,
                    mzp_status *status);
void mzp_wave_end(mzp_wave *w, const mzp_query *query);

MZP_INLINE uint64_t mzp_steps_between(mzp_cell a, mzp_cell b) {
  return (uint64_t)abs(a.row - b.row) + (uint64_t)abs(a.col - b.col);
}

/* XORed with a row, gives its place among the 16-bit words of a tile in memory. */
constexpr size_t MZP_ROW_SWAP = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 3 : 0;

/* XORs `flips` into those of a tile's MZP_TILE_CELLS levels whose cells are marked. `marked` is
 * read as a mzp_tile_bits. */
MZP_INLINE void mzp_flip_levels(uint16_t *levels, const void *marked, uint64_t flips, mzp_isa isa) {
  typedef uint16_t row_levels __attribute__((vector_size(32), aligned(2)));
  const row_levels to_top = {0x8000, 0x4000, 0x2000, 0x1000, 0x800, 0x400, 0x200, 0x100,
                             128,    64,     32,     16,     8,     4,     2,     1};
  uint16_t rows[MZP_TILE_SIDE];
  memcpy(rows, marked, sizeof rows);
  __asm__("" : "+m"(rows)); /* a row is spread fastest from memory */
#pragma GCC unroll 16
  for (size_t row = 0; row < MZP_TILE_SIDE; row++) {
    row_levels bits = (row_levels)MZP_EACH_ROW(isa, (int16_t)rows[row ^ MZP_ROW_SWAP]);
    mzp_tile_rows cells = (mzp_tile_rows)(to_top * bits) >> 15;
    ((row_levels *)levels)[row] ^= (row_levels)(cells & MZP_EACH_ROW(isa, (int16_t)flips));
  }
}

/* Counts of steps are below 2^24, so a float holds them exactly. -1 stays. */
MZP_INLINE void mzp_steps_to_distances(const mzp_rules *rules, float *steps, int32_t count) {
  for (int32_t i = 0; rules->unit != 1 && i < count; i++)
    steps[i] = mzp_field_distance(steps[i], rules->unit);
}

/* The order in which a trace tries the headings: straight on first, and back last. */
MZP_INLINE int mzp_trace_heading(int heading, int turn) {
  static const int TURNS[] = {0, 2, 3, 1};
  return heading ^ TURNS[turn];
}

/* Adds those of `bits` that are open to what waits in a tile, without a branch. */
MZP_INLINE void mzp_wave_pass(mzp_wave *w, size_t at, const mzp_tile_bits *bits,
                              mzp_wave_list *list, mzp_isa isa) {
  mzp_tile *tile = &w->tiles.tiles[at];
  mzp_tile_bits arriving = *bits & tile->open;
  tile->waiting[list->parity] |= arriving;
  uint16_t *listed = &w->tiles.flags[at].listed[list->parity];
  size_t was = *listed, is = was | mzp_tile_any(isa, &arriving);
  *listed = (uint16_t)is;
  list->tiles[list->tail & w->tiles.list_mask] = (uint32_t)at;
  list->tail += is - was;
}

MZP_INLINE void mzp_wave_cross(mzp_wave *w, size_t at, const mzp_tile_bits *bits, bool with_wave,
                               mzp_isa isa) {
  if (with_wave)
    mzp_wave_pass(w, at, bits, &w->now, isa);
  else
    mzp_wave_pass(w, at, bits, &w->next, isa);
}

/* The columns, or the rows, of a tile before the `count`th. */
MZP_INLINE uint64_t mzp_cols_before(int32_t count) {
  return mzp_low_bits((size_t)MZP_MIN(MZP_MAX(count, 0), MZP_TILE_SIDE)) * MZP_FIRST_COLS;
}

MZP_INLINE void mzp_rows_before(int32_t count, mzp_tile_bits *rows, mzp_isa isa) {
  const mzp_tile_bits numbers = (mzp_tile_bits){0, 4, 8, 12} * MZP_FIRST_COLS + 0x0003000200010000U;
  *rows = (mzp_tile_bits)(((mzp_tile_rows)numbers -
                           MZP_EACH_ROW(isa, (int16_t)MZP_MIN(MZP_MAX(count, 0), MZP_TILE_SIDE))) >>
                          15);
}

/* Floods `reached` with the wave, whose pole is at `pole` from the tile's first cell. */
MZP_INLINE void mzp_wave_flood(mzp_tile_bits *reached, const mzp_tile_bits *open, mzp_cell pole,
                               bool outwards, mzp_isa isa) {
  const uint64_t flip = outwards ? UINT64_MAX : 0;
  mzp_tile_bits down, up, bits = *reached;
  mzp_rows_before(pole.row + 1, &down, isa);
  mzp_rows_before(pole.row, &up, isa);
  down = *open & (down ^ flip);
  up = *open & ~(up ^ flip);
  mzp_tile_bits right =
      *open & MZP_EACH_LANE(isa, (mzp_cols_before(pole.col + 1) ^ flip) & ~MZP_FIRST_COLS);
  mzp_tile_bits left =
      *open & MZP_EACH_LANE(isa, ~((mzp_cols_before(pole.col) ^ flip) | MZP_LAST_COLS));
  mzp_tile_bits fresh;
  do {
    mzp_tile_bits before;
#pragma GCC unroll 4
    for (int step = 0; step < 2; step++) {
      before = bits;
      bits |= (bits << 1 & right) | (bits >> 1 & left) | (MZP_TILE_DOWN(isa, bits) & down) |
              (MZP_TILE_UP(isa, bits) & up);
    }
    fresh = bits ^ before;
  } while (mzp_tile_any(isa, &fresh));
  *reached = bits;
}

MZP_INLINE void mzp_wave_spread(mzp_wave *w, size_t at, mzp_cell pole, bool outwards,
                                mzp_tile_bits *reached, mzp_isa isa) {
  mzp_tile *tile = &w->tiles.tiles[at];
  mzp_tile_bits open = tile->open, bits = tile->waiting[w->now.parity] & open;
  tile->waiting[w->now.parity] = (mzp_tile_bits){};
  mzp_wave_flood(&bits, &open, pole, outwards, isa);
  tile->open = open & ~bits;
  *reached = bits;

  mzp_tile_bits inside = MZP_TILE_AROUND(isa, bits);
  mzp_tile_bits right = bits >> 15 & MZP_FIRST_COLS, left = bits << 15 & MZP_LAST_COLS;
  mzp_tile_bits below = MZP_TILE_LANES(isa, bits[3], 0, 0, 0) >> 48,
                above = MZP_TILE_LANES(isa, 0, 0, 0, bits[0]) << 48;
  mzp_wave_pass(w, at, &inside, &w->next, isa);
  mzp_wave_cross(w, at + 1, &right, outwards ^ (pole.col >= MZP_TILE_SIDE), isa);
  mzp_wave_cross(w, at - 1, &left, outwards ^ (pole.col < 0), isa);
  mzp_wave_cross(w, at + w->tiles.across, &below, outwards ^ (pole.row >= MZP_TILE_SIDE), isa);
  mzp_wave_cross(w, at - w->tiles.across, &above, outwards ^ (pole.row < 0), isa);
}

/* Floods a tile that was taken from `now`. `reached` gets the cells that this settles. Most tiles
 * lie wholly in one quadrant of the pole, where a constant pole lets half of the work fold away. */
MZP_INLINE void mzp_wave_visit(mzp_wave *w, size_t at, bool outwards, mzp_tile_bits *reached,
                               mzp_isa isa) {
  enum { BEFORE = -1, AFTER = MZP_TILE_SIDE };
  mzp_tile_flags *flags = &w->tiles.flags[at];
  flags->listed[w->now.parity] = 0;
  w->tiles.touched[w->touched_count] = (uint32_t)at;
  w->touched_count += !flags->touched;
  flags->touched = 1;
  w->visits++;
  mzp_cell pole = {w->pole.row - w->tiles.firsts[at].row, w->pole.col - w->tiles.firsts[at].col};
  if ((uint32_t)pole.row < MZP_TILE_SIDE || (uint32_t)pole.col < MZP_TILE_SIDE)
    mzp_wave_spread(w, at, pole, outwards, reached, isa);
  else if (pole.row < 0 && pole.col < 0)
    mzp_wave_spread(w, at, (mzp_cell){BEFORE, BEFORE}, outwards, reached, isa);
  else if (pole.row < 0)
    mzp_wave_spread(w, at, (mzp_cell){BEFORE, AFTER}, outwards, reached, isa);
  else if (pole.col < 0)
    mzp_wave_spread(w, at, (mzp_cell){AFTER, BEFORE}, outwards, reached, isa);
  else
    mzp_wave_spread(w, at, (mzp_cell){AFTER, AFTER}, outwards, reached, isa);
}

MZP_INLINE bool mzp_wave_waits(const mzp_wave *w) {
  return w->now.head != w->now.tail;
}

MZP_INLINE bool mzp_wave_goes_on(const mzp_wave *w, mzp_status *status) {
  enum { VISITS_BETWEEN_CHECKS = 1024 };
  return (w->visits + 1) % VISITS_BETWEEN_CHECKS || mzp_keep_going(status, VISITS_BETWEEN_CHECKS);
}

MZP_INLINE void mzp_wave_next_level(mzp_wave *w) {
  mzp_wave_list emptied = w->now;
  w->now = w->next;
  w->next = emptied;
  w->level++;
}

#endif
