/* A grid with what the engines derive from it on demand, and the scratch that they share. */
#ifndef MZP_SEARCH_MAP_H
#define MZP_SEARCH_MAP_H

#include "base/cpu.h"
#include "search/survey.h"

/* Zeroed but for `grid`, which it owns, a map is ready. Nothing derived shows in any result. An
 * engine may mark its derived data while it runs, and leaves it as it was found. */
typedef struct {
  mzp_grid *grid;
  struct mzp_tiles *tiles;
  struct mzp_corners *corners;
  struct mzp_index *indexes[2]; /* for four moves and for eight */
  struct mzp_hops *hops[4];     /* such a pair for each mzp_stop_kind */
  struct mzp_regions *regions;  /* under four moves, with nothing avoided */
  size_t failures;              /* searches that found no path. All the pointers come before this */
  bool unindexable[2]; /* as `indexes`, under any limit. It is slow to learn, so a shed keeps it */
  bool surveyed;
  mzp_survey survey; /* through mzp_map_survey */
} mzp_map;

/* Everything that the map holds now. It grows as queries derive more. */
size_t mzp_map_bytes(const mzp_map *map);

mzp_survey mzp_map_survey(mzp_map *map);

bool mzp_map_is_indexed(const mzp_map *map);

/* Frees what is derived and keeps the grid. Safe between calls, even under an open mzp_search. */
void mzp_map_shed(mzp_map *map);

void mzp_map_release(mzp_map *map);

/* Likewise, but as mzp_grid_to_spare. */
void *mzp_map_to_spare(mzp_map *map);

/* A connection's working memory, kept between calls so that none has to allocate or clear it.
 * Zeroed but for `isa`, it is ready. */
typedef struct {
  mzp_isa isa;
  struct mzp_search *idle_searches[2];
  struct mzp_band *band;
  struct mzp_flood_scratch *flood;
  struct mzp_hop_scratch *hop;
} mzp_scratch;

size_t mzp_scratch_bytes(const mzp_scratch *scratch);

/* Frees the memory and leaves the scratch ready for use. */
void mzp_scratch_release(mzp_scratch *scratch);

/* The same if it is large: for when another engine is about to cover the same cells. */
void mzp_scratch_make_way(mzp_scratch *scratch);

#endif
