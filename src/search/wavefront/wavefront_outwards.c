/* A wave whose pole is the start, which keeps the level of every cell. */
#include "search/wavefront/wave.h"
#include "search/wavefront/wavefront.h"
#include <math.h>

/* A tile's levels are this from its first visit until they are reached. */
enum { NO_LEVEL = UINT16_MAX };

/* Spreads until all `goals` are reached, or everything if there are none. False if the levels run
 * out first. The tile queued first is visited first, so that it gathers from two sides. */
MZP_INLINE bool spread_outwards(mzp_wave *shared, const mzp_cells *goals, uint64_t last_level,
                                mzp_isa isa, mzp_status *status) {
  mzp_wave w = *shared;
  size_t goals_reached = 0;
  for (; w.level <= last_level && w.level < NO_LEVEL && mzp_wave_waits(&w) && mzp_ok(status);
       mzp_wave_next_level(&w)) {
    while (mzp_wave_waits(&w) && mzp_wave_goes_on(&w, status)) {
      size_t at = w.now.tiles[w.now.head++ & w.tiles.list_mask];
      uint16_t *levels = w.tiles.levels + at * MZP_TILE_CELLS;
      if (!w.tiles.flags[at].touched) memset(levels, 0xFF, MZP_TILE_CELLS * sizeof *levels);
      mzp_tile_bits reached;
      mzp_wave_visit(&w, at, true, &reached, isa);
      mzp_flip_levels(levels, &reached, NO_LEVEL ^ w.level, isa);
    }
    while (goals_reached < goals->count &&
           mzp_tiles_reached(&w.tiles, goals->items[goals_reached]) && mzp_keep_going(status, 1))
      goals_reached++;
    if (goals->count && goals_reached == goals->count) break;
  }
  *shared = w;
  return w.level < NO_LEVEL && mzp_ok(status);
}

static const uint16_t *levels_from(const mzp_tiles *tiles, mzp_cell cell) {
  return tiles->levels + mzp_tile_of(tiles, cell) * MZP_TILE_CELLS +
         cell.row % MZP_TILE_SIDE * MZP_TILE_SIDE + cell.col % MZP_TILE_SIDE;
}

/* The steps to a row of a tile, in a loop that compilers turn into vector instructions. */
MZP_INLINE void write_steps(const uint16_t *restrict levels, mzp_cell from_pole, int32_t limit,
                            float *restrict out) {
  for (int32_t i = 0; i < MZP_TILE_SIDE; i++) {
    int32_t steps = abs(from_pole.row) + abs(from_pole.col + i) + 2 * levels[i];
    out[i] = (float)(steps | -((levels[i] == NO_LEVEL) | (steps > limit)));
  }
}

MZP_INLINE void write_field(const mzp_wave *w, const mzp_rules *rules, float *field,
                            mzp_status *status) {
  const mzp_grid *grid = rules->grid;
  const int32_t limit = (int32_t)MZP_MIN(mzp_rules_whole_limit(rules), INT32_MAX);
  for (int32_t row = 0; row < grid->rows && mzp_keep_going(status, w->tiles.across); row++) {
    const mzp_tile_flags *flags = w->tiles.flags + mzp_tile_of(&w->tiles, (mzp_cell){row, 0});
    const uint16_t *levels = levels_from(&w->tiles, (mzp_cell){row, 0});
    float *line = field + mzp_grid_index(grid, (mzp_cell){row, 0}), last[MZP_TILE_SIDE];
    for (int32_t col = 0; col < grid->cols; col += MZP_TILE_SIDE, levels += MZP_TILE_CELLS) {
      float *out = grid->cols - col < MZP_TILE_SIDE ? last : line + col;
      if (flags++->touched)
        write_steps(levels, (mzp_cell){row - w->pole.row, col - w->pole.col}, limit, out);
      else
        for (int i = 0; i < MZP_TILE_SIDE; i++) out[i] = -1;
      if (out == last) memcpy(line + col, last, (size_t)(grid->cols - col) * sizeof *last);
    }
    mzp_steps_to_distances(rules, line, grid->cols);
  }
}

/* `field` may be NULL. */
MZP_INLINE bool run_outwards(mzp_isa isa, mzp_wave *w, const mzp_query *query, float *field,
                             mzp_status *status) {
  if (!spread_outwards(w, &query->goals, mzp_rules_whole_limit(&query->rules) / 2, isa, status))
    return false;
  if (field) write_field(w, &query->rules, field, status);
  return mzp_ok(status);
}

MZP_FOR_EACH_ISA(OUTWARDS, bool, run_outwards,
                 (mzp_wave * w, const mzp_query *query, float *field, mzp_status *status), w, query,
                 field, status)

bool mzp_wavefront_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                           mzp_status *status) {
  mzp_wave w;
  if (!mzp_wave_begin(&w, query, query->starts.items[0], MZP_RECORD_LEVELS, status)) return false;
  bool done = OUTWARDS[query->scratch->isa](&w, query, nullptr, status);
  for (size_t i = 0; done && i < query->goals.count && mzp_keep_going(status, 1); i++) {
    mzp_cell goal = query->goals.items[i];
    double steps = INFINITY;
    if (mzp_tiles_reached(&w.tiles, goal))
      steps = (double)mzp_steps_between(goal, w.pole) + 2 * *levels_from(&w.tiles, goal);
    lengths[i] = steps <= query->rules.limit ? steps : INFINITY;
  }
  mzp_wave_end(&w, query);
  *work += MZP_WORK_A_VISIT * w.visits;
  return done && mzp_ok(status);
}

bool mzp_wavefront_field(const mzp_query *query, float *field, mzp_status *status) {
  mzp_wave w;
  if (!mzp_wave_begin(&w, query, query->starts.items[0], MZP_RECORD_LEVELS, status)) return false;
  bool done = OUTWARDS[query->scratch->isa](&w, query, field, status);
  mzp_wave_end(&w, query);
  return done;
}
