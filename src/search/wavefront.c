/* Level k holds the cells whose best path takes k steps away from the goal, so the goal's distance
 * is the Manhattan distance plus 2k (Hadlock's order). Within a level each waiting tile is flooded
 * towards the goal until it is still. What crosses its edge towards the goal waits in this level,
 * and every other neighbour in the next.
 *
 * A tile is 16 x 16 bits on every instruction set, so all of them choose the same path. */
#include "search/wavefront.h"
#include <math.h>
#include <stdlib.h>

#if MZP_HAS_AVX2
#include <immintrin.h>
#endif

enum { TILE_SIDE = 16, TILE_LAST = TILE_SIDE - 1, TILE_ALIGNMENT = 64 };

/* Four rows a lane, 16 bits a row. */
typedef uint64_t tile_bits __attribute__((vector_size(32)));

#define TILE_FIRST_COL 0x0001000100010001U
#define TILE_LAST_COL (TILE_FIRST_COL << TILE_LAST)

/* Macros, because a function that returns a vector has a different ABI with AVX and without. */
#define TILE_DOWN(bits) ((bits) << 16 | (tile_bits){0, (bits)[0], (bits)[1], (bits)[2]} >> 48)
#define TILE_UP(bits) ((bits) >> 16 | (tile_bits){(bits)[1], (bits)[2], (bits)[3], 0} << 48)

typedef struct {
  tile_bits open;       /* free and not yet reached */
  tile_bits odd;        /* reached in an odd level: enough to trace a path */
  tile_bits waiting[2]; /* for the even levels and the odd */
} wave_tile;

enum { TILE_TOUCHED = 4 }; /* above a flag for each of the two work lists */

/* A ring of solid tiles surrounds the grid's. */
typedef struct mzp_tiles {
  size_t across;
  wave_tile *tiles;
  tile_bits *free;
  uint32_t *lists[2], *touched; /* each holds a tile at most once, and never one of the ring */
  uint8_t *flags;
} mzp_tiles;

typedef struct {
  mzp_tiles tiles;
  size_t counts[2], touched_count;
  mzp_cell goal;
  uint64_t last_level, visits;
} wave;

typedef bool (*tile_test)(const tile_bits *bits);

static size_t tiles_for(int32_t side) {
  return ((size_t)side + TILE_LAST) / TILE_SIDE + 2;
}

bool mzp_wavefront_accepts(const mzp_query *query) {
  const mzp_grid *grid = query->rules.grid;
  size_t bytes =
      tiles_for(grid->rows) * tiles_for(grid->cols) * (sizeof(wave_tile) + sizeof(tile_bits));
  return query->starts.count == 1 && query->goals.count == 1 &&
         bytes <= mzp_grid_size(grid) + (1 << 16);
}

static size_t tile_of(const mzp_tiles *tiles, mzp_cell cell) {
  return (size_t)(cell.row + TILE_SIDE) / TILE_SIDE * tiles->across +
         (size_t)(cell.col + TILE_SIDE) / TILE_SIDE;
}

static size_t lane_of(mzp_cell cell) {
  return (size_t)cell.row % TILE_SIDE / 4;
}

static unsigned bit_of(mzp_cell cell) {
  return (unsigned)cell.row % 4 * TILE_SIDE + (unsigned)cell.col % TILE_SIDE;
}

static uint64_t steps_between(mzp_cell a, mzp_cell b) {
  return (uint64_t)abs(a.row - b.row) + (uint64_t)abs(a.col - b.col);
}

static bool tile_has(const tile_bits *bits, mzp_cell cell) {
  return (*bits)[lane_of(cell)] >> bit_of(cell) & 1;
}

static void fill_tiles(mzp_tiles *tiles, const mzp_grid *grid, mzp_status *status) {
  for (int32_t row = 0; row < grid->rows && mzp_keep_going(status, tiles->across); row += 4)
    for (int32_t col = 0; col < grid->cols; col += TILE_SIDE) {
      mzp_cell first = {row, col};
      size_t index = mzp_grid_index(grid, first),
             width = (size_t)MZP_MIN(grid->cols - col, TILE_SIDE);
      uint64_t lane = 0;
      for (int32_t i = 0; i < MZP_MIN(grid->rows - row, 4); i++, index += (size_t)grid->cols)
        lane |= mzp_get_run(grid->free_bits, index, width) << TILE_SIDE * i;
      size_t at = tile_of(tiles, first);
      tiles->free[at][lane_of(first)] = tiles->tiles[at].open[lane_of(first)] = lane;
    }
}

static mzp_tiles *new_tiles(const mzp_grid *grid, mzp_status *status) {
  size_t across = tiles_for(grid->cols), count = across * tiles_for(grid->rows);
  size_t each = sizeof(wave_tile) + sizeof(tile_bits) + 3 * sizeof(uint32_t) + 1;
  mzp_tiles *tiles = mzp_alloc_zeroed(1, sizeof *tiles + TILE_ALIGNMENT + count * each, status);
  if (!tiles) return NULL;
  char *rest = (char *)(tiles + 1);
  tiles->across = across;
  tiles->tiles = (wave_tile *)(void *)(rest + (0 - (uintptr_t)rest) % TILE_ALIGNMENT);
  tiles->free = (tile_bits *)(tiles->tiles + count);
  tiles->lists[0] = (uint32_t *)(tiles->free + count);
  tiles->lists[1] = tiles->lists[0] + count;
  tiles->touched = tiles->lists[1] + count;
  tiles->flags = (uint8_t *)(tiles->touched + count);
  fill_tiles(tiles, grid, status);
  if (mzp_ok(status)) return tiles;
  mzp_free(tiles);
  return NULL;
}

/* Adds those of `bits` that are open to what waits in a tile, without a branch. */
MZP_INLINE void pass_wave(wave *w, size_t at, const tile_bits *bits, unsigned parity,
                          tile_test any) {
  wave_tile *tile = &w->tiles.tiles[at];
  tile_bits arriving = *bits & tile->open;
  tile->waiting[parity] |= arriving;
  unsigned flag = (unsigned)any(&arriving) << parity, flags = w->tiles.flags[at];
  w->tiles.flags[at] = (uint8_t)(flags | flag);
  w->tiles.lists[parity][w->counts[parity]] = (uint32_t)at;
  w->counts[parity] += (flag & ~flags) >> parity;
}

/* The columns, or the rows, of a tile before the `count`th. */
MZP_INLINE uint64_t cols_before(int32_t count) {
  return mzp_low_bits((size_t)MZP_MIN(MZP_MAX(count, 0), TILE_SIDE)) * TILE_FIRST_COL;
}

MZP_INLINE void rows_before(int32_t count, tile_bits *rows) {
  typedef int16_t row_numbers __attribute__((vector_size(32)));
  const tile_bits numbers = (tile_bits){0, 4, 8, 12} * TILE_FIRST_COL + 0x0003000200010000U;
  *rows =
      (tile_bits)(((row_numbers)numbers - (int16_t)MZP_MIN(MZP_MAX(count, 0), TILE_SIDE)) >> 15);
}

/* Floods `reached` towards the goal, which is at `goal` from the tile's first cell. */
MZP_INLINE void flood_tile(tile_bits *reached, const tile_bits *open, mzp_cell goal,
                           tile_test any) {
  tile_bits down, up, bits = *reached;
  rows_before(goal.row + 1, &down);
  rows_before(goal.row, &up);
  down &= *open;
  up = *open & ~up;
  tile_bits right = *open & (cols_before(goal.col + 1) & ~TILE_FIRST_COL);
  tile_bits left = *open & ~(cols_before(goal.col) | TILE_LAST_COL);
  for (tile_bits fresh = bits; any(&fresh);) {
    tile_bits before = bits;
    for (int step = 0; step < 2; step++)
      bits |= (bits << 1 & right) | (bits >> 1 & left) | (TILE_DOWN(bits) & down) |
              (TILE_UP(bits) & up);
    fresh = bits ^ before;
  }
  *reached = bits;
}

MZP_INLINE void visit_tile(wave *w, size_t at, unsigned parity, tile_test any) {
  wave_tile *tile = &w->tiles.tiles[at];
  unsigned flags = w->tiles.flags[at];
  w->tiles.flags[at] = (uint8_t)((flags & ~(1U << parity)) | TILE_TOUCHED);
  w->tiles.touched[w->touched_count] = (uint32_t)at;
  w->touched_count += !(flags & TILE_TOUCHED);
  tile_bits bits = tile->waiting[parity] & tile->open;
  tile->waiting[parity] = (tile_bits){0};

  uint32_t across = (uint32_t)w->tiles.across;
  mzp_cell goal = {w->goal.row - (int32_t)((uint32_t)at / across - 1) * TILE_SIDE,
                   w->goal.col - (int32_t)((uint32_t)at % across - 1) * TILE_SIDE};
  flood_tile(&bits, &tile->open, goal, any);
  tile->open &= ~bits;
  tile->odd |= bits & (0 - (uint64_t)parity);

  tile_bits inside = (bits << 1 & ~TILE_FIRST_COL) | (bits >> 1 & ~TILE_LAST_COL) |
                     TILE_DOWN(bits) | TILE_UP(bits);
  tile_bits right = bits >> TILE_LAST & TILE_FIRST_COL, left = bits << TILE_LAST & TILE_LAST_COL;
  tile_bits below = (tile_bits){bits[3], 0, 0, 0} >> 48,
            above = (tile_bits){0, 0, 0, bits[0]} << 48;
  pass_wave(w, at, &inside, parity ^ 1, any);
  pass_wave(w, at + 1, &right, parity ^ (goal.col < TILE_SIDE), any);
  pass_wave(w, at - 1, &left, parity ^ (goal.col >= 0), any);
  pass_wave(w, at + across, &below, parity ^ (goal.row < TILE_SIDE), any);
  pass_wave(w, at - across, &above, parity ^ (goal.row >= 0), any);
}

/* The goal's level, or -1. The last tile queued is visited first, which dives for the goal. */
MZP_INLINE int64_t spread_wave(wave *shared, tile_test any, mzp_status *status) {
  wave w = *shared;
  size_t goal_tile = tile_of(&w.tiles, w.goal);
  int64_t found = -1;
  for (uint64_t level = 0; level <= w.last_level && found < 0 && w.counts[level % 2]; level++) {
    unsigned parity = level % 2;
    while (w.counts[parity] && found < 0) {
      size_t at = w.tiles.lists[parity][--w.counts[parity]];
      visit_tile(&w, at, parity, any);
      w.visits++;
      if (at == goal_tile && !tile_has(&w.tiles.tiles[at].open, w.goal)) found = (int64_t)level;
      if (w.visits % 4096 == 0 && !mzp_keep_going(status, 4096)) break;
    }
    if (!mzp_ok(status)) break;
  }
  *shared = w;
  return found;
}

MZP_INLINE bool any_by_lanes(const tile_bits *bits) {
  return ((*bits)[0] | (*bits)[1] | (*bits)[2] | (*bits)[3]) != 0;
}

static int64_t spread_baseline(wave *w, mzp_status *status) {
  return spread_wave(w, any_by_lanes, status);
}

#if MZP_HAS_AVX2
MZP_AVX2 static inline bool any_by_avx2(const tile_bits *bits) {
  return !_mm256_testz_si256((__m256i)*bits, (__m256i)*bits);
}

MZP_AVX2 __attribute__((flatten)) static int64_t spread_avx2(wave *w, mzp_status *status) {
  return spread_wave(w, any_by_avx2, status);
}
#else
#define spread_avx2 spread_baseline
#endif

/* A neighbour came before a cell if it was reached, and in the same level when it lies farther from
 * the goal, or in the level before when nearer. Otherwise its level is the next or the same. */
static void trace_wave(const wave *w, size_t steps, mzp_path *path, mzp_status *status) {
  if (!MZP_RESERVE(&path->cells, steps + 1, status)) return;
  path->cells.count = steps + 1;
  const mzp_tiles *tiles = &w->tiles;
  mzp_cell cell = w->goal, *cells = path->cells.items;
  bool odd = tile_has(&tiles->tiles[tile_of(tiles, cell)].odd, cell);
  int heading = 0;
  for (cells[steps] = cell; steps && mzp_keep_going(status, 1); cells[--steps] = cell) {
    static const int TURNS[] = {0, 2, 3, 1}; /* straight on first, back last */
    for (const int *turn = TURNS;; turn++) {
      mzp_cell next = mzp_step(cell, heading ^ *turn);
      size_t at = tile_of(tiles, next);
      bool nearer = steps_between(next, w->goal) < steps_between(cell, w->goal);
      tile_bits reached = tiles->free[at] & ~tiles->tiles[at].open;
      if (!tile_has(&reached, next) || tile_has(&tiles->tiles[at].odd, next) != (odd ^ nearer))
        continue;
      odd ^= nearer;
      heading ^= *turn;
      cell = next;
      break;
    }
  }
}

/* Avoided cells are free to begin with, so flipping them twice restores the tiles. */
static void flip_avoided(mzp_tiles *tiles, const mzp_cells *avoid) {
  for (size_t i = 0; i < avoid->count; i++) {
    mzp_cell cell = avoid->items[i];
    size_t at = tile_of(tiles, cell);
    tiles->free[at][lane_of(cell)] ^= (uint64_t)1 << bit_of(cell);
    tiles->tiles[at].open = tiles->free[at];
  }
}

static void restore_tiles(mzp_tiles *tiles, const uint32_t *list, size_t count) {
  for (size_t i = 0; i < count; i++) {
    tiles->tiles[list[i]] = (wave_tile){.open = tiles->free[list[i]]};
    tiles->flags[list[i]] = 0;
  }
}

double mzp_wavefront_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                              mzp_status *status) {
  mzp_cell start = query->starts.items[0], goal = query->goals.items[0];
  uint64_t straight = steps_between(start, goal);
  uint64_t limit = mzp_rules_whole_limit(&query->rules);
  if (straight > limit) return INFINITY;
  if (!query->map->tiles) query->map->tiles = new_tiles(query->map->grid, status);
  mzp_tiles *tiles = query->map->tiles;
  if (!tiles) return INFINITY;

  flip_avoided(tiles, &query->rules.avoid);
  wave w = {.tiles = *tiles, .goal = goal, .last_level = (limit - straight) / 2};
  tile_bits first = {0};
  first[lane_of(start)] = (uint64_t)1 << bit_of(start);
  pass_wave(&w, tile_of(tiles, start), &first, 0, any_by_lanes);
  int64_t level = (query->scratch->isa == MZP_ISA_AVX2 ? spread_avx2 : spread_baseline)(&w, status);
  uint64_t steps = straight + 2 * (uint64_t)level;
  if (level >= 0 && path) trace_wave(&w, steps, path, status);

  restore_tiles(tiles, tiles->touched, w.touched_count);
  restore_tiles(tiles, tiles->lists[0], w.counts[0]);
  restore_tiles(tiles, tiles->lists[1], w.counts[1]);
  flip_avoided(tiles, &query->rules.avoid);
  *work += 25 * w.visits;
  return level < 0 ? INFINITY : (double)steps;
}
