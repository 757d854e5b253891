#include "search/map.h"
#include "search/search.h"

size_t mzp_map_bytes(const mzp_map *map) {
  return mzp_grid_bytes(map->grid);
}

bool mzp_map_is_indexed(const mzp_map *map) {
  return map->indexes[0] || map->indexes[1];
}

void mzp_map_shed(mzp_map *map) {
  *map = (mzp_map){.grid = map->grid};
}

void mzp_map_release(mzp_map *map) {
  mzp_map_shed(map);
  mzp_grid_release(map->grid);
  map->grid = NULL;
}

size_t mzp_scratch_bytes(const mzp_scratch *scratch) {
  return mzp_search_bytes(scratch->idle_search);
}

void mzp_scratch_release(mzp_scratch *scratch) {
  mzp_search_release(scratch->idle_search);
  *scratch = (mzp_scratch){.isa = scratch->isa};
}
