/* A wave on a grid of one tile. It stays in registers, so it sets nothing up and keeps nothing. */
#include "search/wavefront/wave.h"
#include "search/wavefront/wavefront.h"
#include <math.h>

enum { LONE_STEP_BITS = 8, LONE_WORK_A_STEP = 3 };

typedef struct {
  mzp_tile_bits reached;
  mzp_tile_bits steps[LONE_STEP_BITS]; /* each bit of the steps to the cells that were reached */
  uint64_t last;                       /* the steps to the farthest of them */
} lone_wave;

MZP_INLINE void mark_in_tile(const mzp_cells *cells, mzp_tile_bits *bits) {
  const mzp_tile_bits lanes = {0, 1, 2, 3};
  *bits = (mzp_tile_bits){};
  for (size_t i = 0; i < cells->count; i++)
    *bits |=
        (mzp_tile_bits)(lanes == mzp_tile_lane(cells->items[i])) & mzp_tile_bit(cells->items[i]);
}

MZP_INLINE bool is_marked(const mzp_tile_bits *bits, mzp_cell cell) {
  return (*bits)[mzp_tile_lane(cell)] & mzp_tile_bit(cell);
}

/* Spreads until all the goals are reached, or everything if there are none. Steps are counted in
 * Gray code, of which each flips just one bit, in all the cells that are still to be reached. */
MZP_INLINE bool spread_in_tile(mzp_isa isa, const mzp_query *query, lone_wave *wave) {
  mzp_tile_bits open, front, goals;
  mzp_tile_of_grid(query->rules.grid, (mzp_cell){0, 0}, &open);
  mark_in_tile(&query->rules.avoid, &front);
  const mzp_tile_bits free = open & ~front;
  mark_in_tile(&query->starts, &front);
  mark_in_tile(&query->goals, &goals);
  if (!query->goals.count) goals = free;
  for (int bit = 0; bit < LONE_STEP_BITS; bit++) wave->steps[bit] = (mzp_tile_bits){};
  open = free & ~front;
  goals &= open;
  uint64_t steps = 0;
  for (uint64_t limit = mzp_rules_whole_limit(&query->rules);
       steps < limit && mzp_tile_any(isa, &goals) && mzp_tile_any(isa, &front);) {
    wave->steps[__builtin_ctzll(++steps)] ^= open;
    front = MZP_TILE_AROUND(isa, front) & open;
    open ^= front;
    goals &= open;
  }
  for (int bit = LONE_STEP_BITS - 1; bit > 0; bit--) wave->steps[bit - 1] ^= wave->steps[bit];
  wave->reached = free ^ open;
  wave->last = steps;
  return !mzp_tile_any(isa, &goals);
}

MZP_FOR_EACH_ISA(SPREAD_IN_TILE, bool, spread_in_tile, (const mzp_query *query, lone_wave *wave),
                 query, wave)

/* A neighbour is one step nearer or one farther, which bit 1 of its steps tells apart. Like a wave
 * across many tiles, this goes straight on where it can. */
static void trace_in_tile(const lone_wave *wave, mzp_cell cell, mzp_cell *cells) {
  const mzp_tile_bits by_bit[] = {wave->reached & ~wave->steps[1], wave->reached & wave->steps[1]};
  int heading = 0;
  for (uint64_t steps = wave->last; cells[steps] = cell, steps--;)
    for (int turn = 0;; turn++) {
      mzp_cell next = mzp_step(cell, mzp_trace_heading(heading, turn));
      if ((uint32_t)(next.row | next.col) >= MZP_TILE_SIDE ||
          !is_marked(&by_bit[steps / 2 % 2], next))
        continue;
      heading = mzp_trace_heading(heading, turn);
      cell = next;
      break;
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
  mzp_tile_bits unreached = ~wave.reached;
  mzp_flip_levels(steps, &unreached, 0x8000, isa);
  float distances[MZP_TILE_CELLS];
  for (int i = 0; i < MZP_TILE_CELLS; i++)
    distances[i] = (float)(steps[i] | (int16_t)steps[i] >> 15);
  mzp_steps_to_distances(rules, distances, MZP_TILE_CELLS);
  size_t cols = (size_t)rules->grid->cols;
  for (size_t row = 0; row < (size_t)rules->grid->rows; row++)
    memcpy(field + row * cols, distances + row * MZP_TILE_SIDE, cols * sizeof *field);
  return true;
}

MZP_FOR_EACH_ISA(FILL_LONE_FIELD, bool, fill_lone_field, (const mzp_query *query, float *field),
                 query, field)

bool mzp_lone_tile_field(const mzp_query *query, float *field) {
  return FILL_LONE_FIELD[query->scratch->isa](query, field);
}
