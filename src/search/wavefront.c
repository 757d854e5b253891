#include "search/wavefront.h"
#include "search/wave.h"
#include <math.h>
#include <stdlib.h>

enum { WORK_A_VISIT = 22, NO_LEVEL = UINT16_MAX };

static uint64_t steps_between(mzp_cell a, mzp_cell b) {
  return (uint64_t)abs(a.row - b.row) + (uint64_t)abs(a.col - b.col);
}

typedef enum { RECORD_NOTHING, RECORD_PARITY, RECORD_LEVELS } wave_record;

static bool begin_wave(mzp_wave *w, const mzp_query *query, mzp_cell pole, wave_record record,
                       mzp_status *status) {
  if (!query->map->tiles) query->map->tiles = mzp_tiles_new(query->map->grid, status);
  mzp_tiles *tiles = query->map->tiles;
  if (!tiles) return false;
  if (record == RECORD_PARITY && !tiles->odd)
    tiles->odd = mzp_alloc_zeroed(tiles->count, sizeof *tiles->odd, status);
  if (record == RECORD_LEVELS && !tiles->levels)
    tiles->levels = mzp_alloc(tiles->count, MZP_TILE_CELLS * sizeof *tiles->levels, status);
  if (!mzp_ok(status)) return false;
  mzp_tiles_flip(tiles, &query->rules.avoid);
  *w = (mzp_wave){.tiles = *tiles,
                  .pole = pole,
                  .now = {tiles->lists[0], 0, 0, 0},
                  .next = {tiles->lists[1], 0, 0, 1}};
  mzp_cell start = query->starts.items[0];
  mzp_tile_bits first = {0};
  first[mzp_tile_lane(start)] = mzp_tile_bit(start);
  mzp_wave_pass(w, mzp_tile_of(tiles, start), &first, &w->now, mzp_any_baseline);
  return true;
}

static void restore_tile(mzp_tiles *tiles, size_t at) {
  mzp_tile *tile = &tiles->tiles[at];
  tile->open = tile->free;
  tile->waiting[0] = tile->waiting[1] = (mzp_tile_bits){0};
  tiles->flags[at] = (mzp_tile_flags){0};
}

static void end_wave(mzp_wave *w, const mzp_query *query) {
  for (size_t i = 0; i < w->touched_count; i++) restore_tile(&w->tiles, w->tiles.touched[i]);
  for (int list = 0; list < 2; list++, mzp_wave_next_level(w))
    while (mzp_wave_waits(w))
      restore_tile(&w->tiles, w->now.tiles[w->now.head++ & w->tiles.list_mask]);
  mzp_tiles_flip(&w->tiles, &query->rules.avoid);
}

MZP_INLINE bool wave_goes_on(const mzp_wave *w, mzp_status *status) {
  enum { VISITS_BETWEEN_CHECKS = 1024 };
  return (w->visits + 1) % VISITS_BETWEEN_CHECKS || mzp_keep_going(status, VISITS_BETWEEN_CHECKS);
}

/* ---- Towards one goal ---- */

/* The goal's level, or -1. The tile queued last is visited first, which dives for the goal. */
MZP_INLINE int64_t spread_inwards(mzp_tile_test any, mzp_wave *shared, uint64_t last_level,
                                  mzp_status *status) {
  mzp_wave w = *shared;
  size_t goal_tile = mzp_tile_of(&w.tiles, w.pole);
  int64_t found = -1;
  for (; w.level <= last_level && found < 0 && mzp_wave_waits(&w) && mzp_ok(status);
       mzp_wave_next_level(&w))
    while (found < 0 && mzp_wave_waits(&w) && wave_goes_on(&w, status)) {
      size_t at = w.now.tiles[--w.now.tail];
      mzp_tile_bits reached;
      mzp_wave_visit(&w, at, false, &reached, any);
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
  static const int TURNS[] = {0, 2, 3, 1}; /* straight on first, back last */
  if (!MZP_RESERVE(&path->cells, steps + 1, status)) return;
  path->cells.count = steps + 1;
  mzp_cell cell = w->pole, *cells = path->cells.items;
  bool odd = is_in_odd_level(&w->tiles, cell);
  int heading = 0;
  for (cells[steps] = cell; steps && mzp_keep_going(status, 1); cells[--steps] = cell)
    for (const int *turn = TURNS;; turn++) {
      mzp_cell next = mzp_step(cell, heading ^ *turn);
      bool nearer = steps_between(next, w->pole) < steps_between(cell, w->pole);
      if (!mzp_tiles_reached(&w->tiles, next) || is_in_odd_level(&w->tiles, next) != (odd ^ nearer))
        continue;
      odd ^= nearer;
      heading ^= *turn;
      cell = next;
      break;
    }
}

double mzp_wavefront_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                              mzp_status *status) {
  uint64_t straight = steps_between(query->starts.items[0], query->goals.items[0]);
  uint64_t limit = mzp_rules_whole_limit(&query->rules);
  mzp_wave w;
  if (straight > limit ||
      !begin_wave(&w, query, query->goals.items[0], path ? RECORD_PARITY : RECORD_NOTHING, status))
    return INFINITY;
  int64_t level = INWARDS[query->scratch->isa](&w, (limit - straight) / 2, status);
  uint64_t steps = straight + 2 * (uint64_t)level;
  if (level >= 0 && path) trace_wave(&w, steps, path, status);
  end_wave(&w, query);
  *work += WORK_A_VISIT * w.visits;
  return level < 0 ? INFINITY : (double)steps;
}

/* ---- Outwards from the start ---- */

/* A tile's levels are NO_LEVEL from its first visit until they are reached. */
MZP_INLINE void record_level(uint16_t *levels, const mzp_tile_bits *reached, uint64_t level) {
  typedef uint16_t row_levels __attribute__((vector_size(32), aligned(2)));
  const row_levels to_top = {0x8000, 0x4000, 0x2000, 0x1000, 0x800, 0x400, 0x200, 0x100,
                             128,    64,     32,     16,     8,     4,     2,     1};
  const size_t swap = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 3 : 0;
  uint16_t rows[MZP_TILE_SIDE];
  memcpy(rows, reached, sizeof rows);
  __asm__("" : "+m"(rows)); /* a row is spread fastest from memory */
#pragma GCC unroll 16
  for (size_t row = 0; row < MZP_TILE_SIDE; row++) {
    row_levels cells = (row_levels)((mzp_tile_rows)(to_top * rows[row ^ swap]) >> 15);
    ((row_levels *)levels)[row] ^= cells & (uint16_t)~level;
  }
}

/* Spreads until all `goals` are reached, or everything if there are none. False if the levels run
 * out first. The tile queued first is visited first, so that it gathers from two sides. */
MZP_INLINE bool spread_outwards(mzp_wave *shared, const mzp_cells *goals, uint64_t last_level,
                                mzp_tile_test any, mzp_status *status) {
  mzp_wave w = *shared;
  size_t goals_reached = 0;
  for (; w.level <= last_level && w.level < NO_LEVEL && mzp_wave_waits(&w) && mzp_ok(status);
       mzp_wave_next_level(&w)) {
    while (mzp_wave_waits(&w) && wave_goes_on(&w, status)) {
      size_t at = w.now.tiles[w.now.head++ & w.tiles.list_mask];
      uint16_t *levels = w.tiles.levels + at * MZP_TILE_CELLS;
      if (!w.tiles.flags[at].touched) memset(levels, 0xFF, MZP_TILE_CELLS * sizeof *levels);
      mzp_tile_bits reached;
      mzp_wave_visit(&w, at, true, &reached, any);

      record_level(levels, &reached, w.level);
    }
    while (goals_reached < goals->count && mzp_tiles_reached(&w.tiles, goals->items[goals_reached]))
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
    /* Counts of steps are below 2^24, so a float holds them exactly. */
    for (int32_t col = 0; rules->unit != 1 && col < grid->cols; col++)
      line[col] = line[col] < 0 ? -1 : (float)(line[col] * rules->unit);
  }
}

/* `field` may be NULL. */
MZP_INLINE bool run_outwards(mzp_tile_test any, mzp_wave *w, const mzp_query *query, float *field,
                             mzp_status *status) {
  if (!spread_outwards(w, &query->goals, mzp_rules_whole_limit(&query->rules) / 2, any, status))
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
  if (!begin_wave(&w, query, query->starts.items[0], RECORD_LEVELS, status)) return false;
  bool done = OUTWARDS[query->scratch->isa](&w, query, NULL, status);
  for (size_t i = 0; done && i < query->goals.count; i++) {
    mzp_cell goal = query->goals.items[i];
    double steps = INFINITY;
    if (mzp_tiles_reached(&w.tiles, goal))
      steps = (double)steps_between(goal, w.pole) + 2 * *levels_from(&w.tiles, goal);
    lengths[i] = steps <= query->rules.limit ? steps : INFINITY;
  }
  end_wave(&w, query);
  *work += WORK_A_VISIT * w.visits;
  return done;
}

bool mzp_wavefront_field(const mzp_query *query, float *field, mzp_status *status) {
  mzp_wave w;
  if (!begin_wave(&w, query, query->starts.items[0], RECORD_LEVELS, status)) return false;
  bool done = OUTWARDS[query->scratch->isa](&w, query, field, status);
  end_wave(&w, query);
  return done;
}
