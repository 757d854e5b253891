/* A wave whose pole is the goal. */
#include "search/wavefront/wave.h"
#include "search/wavefront/wavefront.h"
#include <math.h>

/* The goal's level, or -1. The tile queued last is visited first, which dives for the goal. */
MZP_INLINE int64_t spread_inwards(mzp_isa isa, mzp_wave *shared, uint64_t last_level,
                                  mzp_status *status) {
  mzp_wave w = *shared;
  size_t goal_tile = mzp_tile_of(&w.tiles, w.pole);
  int64_t found = -1;
  for (; w.level <= last_level && found < 0 && mzp_wave_waits(&w) && mzp_ok(status);
       mzp_wave_next_level(&w))
    while (found < 0 && mzp_wave_waits(&w) && mzp_wave_goes_on(&w, status)) {
      size_t at = w.now.tiles[--w.now.tail];
      mzp_tile_bits reached;
      mzp_wave_visit(&w, at, false, &reached, isa);
      if (w.tiles.odd)
        w.tiles.odd[at] = (w.tiles.odd[at] & ~reached) | (reached & (0 - (uint64_t)w.now.parity));
      if (at == goal_tile && mzp_tiles_reached(&w.tiles, w.pole)) found = (int64_t)w.level;
    }
  *shared = w;
  return found;
}

MZP_FOR_EACH_ISA(INWARDS, int64_t, spread_inwards,
                 (mzp_wave * w, uint64_t last_level, mzp_status *status), w, last_level, status)

static bool is_in_odd_level(const mzp_tiles *tiles, mzp_cell cell) {
  return tiles->odd[mzp_tile_of(tiles, cell)][mzp_tile_lane(cell)] & mzp_tile_bit(cell);
}

/* A neighbour came before a cell if it was reached, and in the same level when it lies farther from
 * the goal, or in the level before when nearer. Otherwise its level is the next or the same. */
static void trace_wave(const mzp_wave *w, size_t steps, mzp_path *path, mzp_status *status) {
  if (!MZP_RESERVE(&path->cells, steps + 1, status)) return;
  path->cells.count = steps + 1;
  mzp_cell cell = w->pole, *cells = path->cells.items;
  bool odd = is_in_odd_level(&w->tiles, cell);
  int heading = 0;
  for (cells[steps] = cell; steps && mzp_keep_going(status, 1); cells[--steps] = cell)
    for (int turn = 0;; turn++) {
      mzp_cell next = mzp_step(cell, mzp_trace_heading(heading, turn));
      bool nearer = mzp_steps_between(next, w->pole) < mzp_steps_between(cell, w->pole);
      if (!mzp_tiles_reached(&w->tiles, next) || is_in_odd_level(&w->tiles, next) != (odd ^ nearer))
        continue;
      odd ^= nearer;
      heading = mzp_trace_heading(heading, turn);
      cell = next;
      break;
    }
}

double mzp_wavefront_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                              mzp_status *status) {
  uint64_t straight = mzp_steps_between(query->starts.items[0], query->goals.items[0]);
  uint64_t limit = mzp_rules_whole_limit(&query->rules);
  mzp_wave w;
  if (straight > limit || !mzp_wave_begin(&w, query, query->goals.items[0],
                                          path ? MZP_RECORD_PARITY : MZP_RECORD_NOTHING, status))
    return INFINITY;
  int64_t level = INWARDS[query->scratch->isa](&w, (limit - straight) / 2, status);
  uint64_t steps = straight + 2 * (uint64_t)level;
  if (level >= 0 && path) trace_wave(&w, steps, path, status);
  mzp_wave_end(&w, query);
  *work += MZP_WORK_A_VISIT * w.visits;
  return level < 0 ? INFINITY : (double)steps;
}
