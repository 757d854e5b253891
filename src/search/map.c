#include "search/map.h"
#include "search/bands/band.h"
#include "search/flood/flood.h"
#include "search/general/search.h"
#include "search/index/index.h"
#include "search/jump/hops.h"
#include "search/regions.h"
#include "search/wavefront/tiles.h"

/* Most small grids have nothing, and a scan meets millions of them. */
MZP_INLINE bool holds_derived_data(const mzp_map *map) {
  static_assert(offsetof(mzp_map, failures) == 10 * sizeof(void *), "list each pointer here");
  return map->tiles || map->corners || map->regions || map->indexes[0] || map->indexes[1] ||
         map->hops[0] || map->hops[1] || map->hops[2] || map->hops[3];
}

size_t mzp_map_bytes(const mzp_map *map) {
  if (!holds_derived_data(map)) return mzp_grid_bytes(map->grid);
  size_t bytes = mzp_grid_bytes(map->grid) + mzp_tiles_bytes(map->tiles) +
                 mzp_corners_bytes(map->corners) + mzp_regions_bytes(map->regions);
  for (int i = 0; i < 2; i++) bytes += mzp_index_bytes(map->indexes[i]);
  for (int i = 0; i < 4; i++) bytes += mzp_hops_bytes(map->hops[i]);
  return bytes;
}

mzp_survey mzp_map_survey(mzp_map *map) {
  if (!map->surveyed) map->survey = mzp_survey_grid(map->grid);
  map->surveyed = true;
  return map->survey;
}

bool mzp_map_is_indexed(const mzp_map *map) {
  return mzp_index_is_ready(map->indexes[0]) || mzp_index_is_ready(map->indexes[1]);
}

static void release_derived_data(const mzp_map *map) {
  mzp_tiles_release(map->tiles);
  mzp_corners_release(map->corners);
  mzp_regions_release(map->regions);
  for (int i = 0; i < 2; i++) mzp_index_release(map->indexes[i]);
  for (int i = 0; i < 4; i++) mzp_hops_release(map->hops[i]);
}

void mzp_map_shed(mzp_map *map) {
  if (holds_derived_data(map)) release_derived_data(map);
  *map = (mzp_map){.grid = map->grid, .unindexable = {map->unindexable[0], map->unindexable[1]}};
}

void *mzp_map_to_spare(mzp_map *map) {
  mzp_map_shed(map);
  return mzp_grid_to_spare(map->grid);
}

void mzp_map_release(mzp_map *map) {
  mzp_free(mzp_map_to_spare(map));
  map->grid = nullptr;
}

size_t mzp_scratch_bytes(const mzp_scratch *scratch) {
  return mzp_search_bytes(scratch->idle_searches[0]) + mzp_search_bytes(scratch->idle_searches[1]) +
         mzp_band_bytes(scratch->band) + mzp_flood_scratch_bytes(scratch->flood) +
         mzp_hop_scratch_bytes(scratch->hop);
}

void mzp_scratch_release(mzp_scratch *scratch) {
  mzp_search_release(scratch->idle_searches[0]);
  mzp_search_release(scratch->idle_searches[1]);
  mzp_band_release(scratch->band);
  mzp_flood_scratch_release(scratch->flood);
  mzp_hop_scratch_release(scratch->hop);
  *scratch = (mzp_scratch){.isa = scratch->isa};
}

void mzp_scratch_make_way(mzp_scratch *scratch) {
  enum { LARGE = 1 << 22 };
  if (mzp_scratch_bytes(scratch) > LARGE) mzp_scratch_release(scratch);
}
