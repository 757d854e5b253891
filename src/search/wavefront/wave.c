#include "search/wavefront/wave.h"
#include "base/aligned.h"

bool mzp_wave_begin(mzp_wave *w, const mzp_query *query, mzp_cell pole, mzp_wave_record record,
                    mzp_status *status) {
  if (!query->map->tiles) query->map->tiles = mzp_tiles_new(query->map->grid, status);
  mzp_tiles *tiles = query->map->tiles;
  if (!tiles) return false;
  if (record == MZP_RECORD_PARITY && !tiles->odd)
    tiles->odd = mzp_alloc_zeroed(tiles->count, sizeof *tiles->odd, status);
  if (record == MZP_RECORD_LEVELS && !tiles->levels)
    tiles->levels =
        mzp_alloc_aligned(tiles->count * MZP_TILE_CELLS * sizeof *tiles->levels, status);
  if (!mzp_ok(status)) return false;
  mzp_tiles_flip(tiles, &query->rules.avoid);
  *w = (mzp_wave){.tiles = *tiles,
                  .pole = pole,
                  .now = {tiles->lists[0], 0, 0, 0},
                  .next = {tiles->lists[1], 0, 0, 1}};
  mzp_cell start = query->starts.items[0];
  mzp_tile_bits first = {};
  first[mzp_tile_lane(start)] = mzp_tile_bit(start);
  mzp_wave_pass(w, mzp_tile_of(tiles, start), &first, &w->now, MZP_ISA_BASELINE);
  return true;
}

static void restore_tile(mzp_tiles *tiles, size_t at) {
  mzp_tile *tile = &tiles->tiles[at];
  tile->open = tile->free;
  tile->waiting[0] = tile->waiting[1] = (mzp_tile_bits){};
  tiles->flags[at] = (mzp_tile_flags){};
}

void mzp_wave_end(mzp_wave *w, const mzp_query *query) {
  for (size_t i = 0; i < w->touched_count; i++) restore_tile(&w->tiles, w->tiles.touched[i]);
  for (int list = 0; list < 2; list++, mzp_wave_next_level(w))
    while (mzp_wave_waits(w))
      restore_tile(&w->tiles, w->now.tiles[w->now.head++ & w->tiles.list_mask]);
  mzp_tiles_flip(&w->tiles, &query->rules.avoid);
}
