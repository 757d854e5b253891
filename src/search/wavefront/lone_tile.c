/* A wave on a grid of one tile. It stays in registers, so it sets nothing up and keeps nothing. */
#include "search/wavefront/wave.h"
#include "search/wavefront/wavefront.h"
#include <math.h>

enum { LONE_STEP_BITS = 8, LONE_WORK_A_STEP = 3 };

typedef uint16_t eight_rows __attribute__((vector_size(16)));

/* With the even rows apart from the odd, most steps up or down move no bits, and none crosses from
 * one half of a wide register to the other, which is slow. */
typedef struct {
  eight_rows even, odd;
} lone_bits;

typedef struct {
  lone_bits reached;
  lone_bits steps[LONE_STEP_BITS]; /* each bit of the steps to the cells that were reached */
  uint64_t last;                   /* the steps to the farthest of them */
} lone_wave;

#define LONE_BITS(a, operator, b) ((lone_bits){(a).even operator(b).even, (a).odd operator(b).odd})

MZP_INLINE size_t lone_row_position(size_t row) {
  return row % 2 * (MZP_TILE_SIDE / 2) + row / 2;
}

MZP_INLINE lone_bits free_in_tile(const mzp_grid *grid) {
  lone_bits bits = {};
  const size_t cols = (size_t)grid->cols;
#pragma GCC unroll 16
  for (size_t row = 0; row < MZP_TILE_SIDE; row++)
    if (row < (size_t)grid->rows)
      (*(row % 2 ? &bits.odd : &bits.even))[row / 2] =
          (uint16_t)mzp_get_run(grid->free_bits, row * cols, MZP_TILE_SIDE);
  const uint16_t within = (uint16_t)mzp_low_bits(cols);
  return (lone_bits){bits.even & within, bits.odd & within};
}

MZP_INLINE lone_bits mark_in_tile(const mzp_cells *cells) {
  const eight_rows even = {0, 2, 4, 6, 8, 10, 12, 14};
  lone_bits bits = {};
  for (size_t i = 0; i < cells->count; i++) {
    const uint16_t row = (uint16_t)cells->items[i].row, bit = (uint16_t)(1U << cells->items[i].col);
    bits.even |= (eight_rows)(even == row) & bit;
    bits.odd |= (eight_rows)(even + 1 == row) & bit;
  }
  return bits;
}

MZP_INLINE bool is_marked(const lone_bits *bits, mzp_cell cell) {
  uint16_t row;
  memcpy(&row, (const char *)bits + sizeof row * lone_row_position((size_t)cell.row), sizeof row);
  return row >> cell.col & 1;
}

MZP_INLINE bool any_in_tile(lone_bits bits) {
  mzp_two_words words = (mzp_two_words)(bits.even | bits.odd);
  return words[0] | words[1];
}

MZP_INLINE lone_bits around_in_tile(lone_bits bits) {
  const eight_rows none = {}, even = bits.even, odd = bits.odd;
  return (lone_bits){(even << 1 | even >> 1) |
                         (odd | __builtin_shufflevector(none, odd, 7, 8, 9, 10, 11, 12, 13, 14)),
                     (odd << 1 | odd >> 1) |
                         (even | __builtin_shufflevector(even, none, 1, 2, 3, 4, 5, 6, 7, 8))};
}

/* Spreads until all the goals are reached, or everything if there are none. Steps are counted in
 * Gray code, of which each flips just one bit, in all the cells that are still to be reached. */
MZP_INLINE bool spread_in_tile([[maybe_unused]] mzp_isa isa, const mzp_query *query,
                               lone_wave *wave) {
  lone_bits open = free_in_tile(query->rules.grid), front = mark_in_tile(&query->rules.avoid);
  const lone_bits free = LONE_BITS(open, &~, front);
  front = mark_in_tile(&query->starts);
  lone_bits goals = query->goals.count ? mark_in_tile(&query->goals) : free;
  for (int bit = 0; bit < LONE_STEP_BITS; bit++) wave->steps[bit] = (lone_bits){};
  open = LONE_BITS(free, &~, front);
  uint64_t steps = 0;
  for (uint64_t limit = mzp_rules_whole_limit(&query->rules);
       steps < limit && any_in_tile(LONE_BITS(goals, &, open)) && any_in_tile(front);) {
    lone_bits *flipped = &wave->steps[__builtin_ctzll(++steps)];
    *flipped = LONE_BITS(*flipped, ^, open);
    front = around_in_tile(front);
    front = LONE_BITS(front, &, open);
    open = LONE_BITS(open, ^, front);
  }
  for (int bit = LONE_STEP_BITS - 1; bit > 0; bit--)
    wave->steps[bit - 1] = LONE_BITS(wave->steps[bit - 1], ^, wave->steps[bit]);
  wave->reached = LONE_BITS(free, ^, open);
  wave->last = steps;
  return !any_in_tile(LONE_BITS(goals, &, open));
}

MZP_FOR_EACH_ISA(SPREAD_IN_TILE, bool, spread_in_tile, (const mzp_query *query, lone_wave *wave),
                 query, wave)

/* A neighbour is one step nearer or one farther, which bit 1 of its steps tells apart. Like a wave
 * across many tiles, this goes straight on where it can. */
static void trace_in_tile(const lone_wave *wave, mzp_cell cell, mzp_cell *cells) {
  enum { STRIDE = 32 }; /* with a blank row above and below, so that no step needs a bound */
  static const int STEPS[] = {
      [MZP_RIGHT] = 1, [MZP_LEFT] = -1, [MZP_DOWN] = STRIDE, [MZP_UP] = -STRIDE};
  uint32_t by_bit[2][MZP_TILE_SIDE + 2];
  for (int bit = 0; bit < 2; bit++) {
    lone_bits these = bit ? LONE_BITS(wave->reached, &, wave->steps[1])
                          : LONE_BITS(wave->reached, &~, wave->steps[1]);
    by_bit[bit][0] = by_bit[bit][MZP_TILE_SIDE + 1] = 0;
    for (int i = 0; i < MZP_TILE_SIDE / 2; i++) {
      by_bit[bit][2 * i + 1] = these.even[i];
      by_bit[bit][2 * i + 2] = these.odd[i];
    }
  }
  unsigned at = (unsigned)((cell.row + 1) * STRIDE + cell.col);
  int heading = 0;
  for (uint64_t steps = wave->last;
       cells[steps] = (mzp_cell){(int32_t)(at / STRIDE) - 1, (int32_t)(at % STRIDE)}, steps--;) {
    const uint32_t *nearer = by_bit[steps / 2 % 2];
    int turn = 0;
    unsigned next = at + (unsigned)STEPS[heading];
    while (!(nearer[next / STRIDE] >> next % STRIDE & 1))
      next = at + (unsigned)STEPS[mzp_trace_heading(heading, ++turn)];
    heading = mzp_trace_heading(heading, turn);
    at = next;
  }
}

double mzp_lone_tile_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                              mzp_status *status) {
  lone_wave wave;
  bool found = SPREAD_IN_TILE[query->scratch->isa](query, &wave);
  *work += LONE_WORK_A_STEP * wave.last;
  if (found && path && MZP_RESERVE(&path->cells, wave.last + 1, status)) {
    path->cells.count = wave.last + 1;
    trace_in_tile(&wave, query->goals.items[0], path->cells.items);
  }
  return found ? (double)wave.last : INFINITY;
}

bool mzp_lone_tile_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                           mzp_status *status) {
  lone_wave wave;
  SPREAD_IN_TILE[query->scratch->isa](query, &wave);
  *work += LONE_WORK_A_STEP * wave.last;
  for (size_t i = 0; i < query->goals.count && mzp_keep_going(status, 1); i++) {
    int steps = 0;
    for (int bit = 0; bit < LONE_STEP_BITS; bit++)
      steps |= is_marked(&wave.steps[bit], query->goals.items[i]) << bit;
    lengths[i] = is_marked(&wave.reached, query->goals.items[i]) ? (double)steps : INFINITY;
  }
  return mzp_ok(status);
}

MZP_INLINE bool fill_lone_field(mzp_isa isa, const mzp_query *query, float *field) {
  const mzp_rules *rules = &query->rules;
  lone_wave wave;
  spread_in_tile(isa, query, &wave);
  uint16_t steps[MZP_TILE_CELLS] = {};
  for (int bit = 0; wave.last >> bit; bit++)
    mzp_flip_levels(steps, &wave.steps[bit], 1U << bit, isa);
  lone_bits unreached = {~wave.reached.even, ~wave.reached.odd};
  mzp_flip_levels(steps, &unreached, 0x8000, isa);
  float distances[MZP_TILE_CELLS];
  for (int i = 0; i < MZP_TILE_CELLS; i++)
    distances[i] = (float)(steps[i] | (int16_t)steps[i] >> 15);
  mzp_steps_to_distances(rules, distances, MZP_TILE_CELLS);
  /* mzp_flip_levels took the rows for those of a common tile, which gives them another order. */
  size_t cols = (size_t)rules->grid->cols;
  for (size_t row = 0; row < (size_t)rules->grid->rows; row++)
    memcpy(field + row * cols, distances + (lone_row_position(row) ^ MZP_ROW_SWAP) * MZP_TILE_SIDE,
           cols * sizeof *field);
  return true;
}

MZP_FOR_EACH_ISA(FILL_LONE_FIELD, bool, fill_lone_field, (const mzp_query *query, float *field),
                 query, field)

bool mzp_lone_tile_field(const mzp_query *query, float *field) {
  return FILL_LONE_FIELD[query->scratch->isa](query, field);
}
