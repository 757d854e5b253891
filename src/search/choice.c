#include "search/choice.h"
#include "search/bands/bands.h"
#include "search/flood/flood.h"
#include "search/general/general.h"
#include "search/jump/jump.h"
#include "search/wavefront/tiles.h"
#include "search/wavefront/wavefront.h"
#include <math.h>

enum { SMALL_GRID = 1 << 12, HUGE_GRID = 1 << 21 };

/* With four moves, jumps beat tiles where walls are long and straight. On a huge grid they must
 * also keep within a byte a cell. */
static bool has_few_corners(mzp_map *map) {
  size_t size = mzp_grid_size(map->grid);
  return size > SMALL_GRID && mzp_map_survey(map).corners <= size / (size > HUGE_GRID ? 256 : 24);
}

/* In winding corridors one cell wide, a tile or a jump gains only a few cells at a time. The flood
 * takes all of the byte a cell that is allowed, so a huge grid does without it. */
static bool is_winding(mzp_map *map) {
  size_t size = mzp_grid_size(map->grid);
  return size > SMALL_GRID && size <= HUGE_GRID && mzp_map_survey(map).corners > size / 64;
}

static bool is_narrow(mzp_map *map, size_t corners_an_open_block) {
  return is_winding(map) &&
         mzp_map_survey(map).open <= mzp_map_survey(map).corners / corners_an_open_block;
}

static bool suits_waves(const mzp_query *query) {
  const mzp_rules *rules = &query->rules;
  return query->starts.count == 1 && mzp_flood_accepts(rules) && !rules->by_cell &&
         mzp_tiles_suit(rules->grid);
}

bool mzp_wants_lone_tile(const mzp_query *query) {
  const mzp_grid *grid = query->rules.grid;
  return grid->rows <= MZP_TILE_SIDE && grid->cols <= MZP_TILE_SIDE &&
         mzp_rules_count_steps(&query->rules);
}

bool mzp_wants_outward_wave(const mzp_query *query) {
  return suits_waves(query) && !is_narrow(query->map, 1);
}

const mzp_spreader *mzp_choose_spreader(const mzp_rules *rules) {
  static const mzp_spreader FLOOD = {mzp_flood_shortest, mzp_flood_lengths, mzp_flood_field},
                            BANDS = {mzp_bands_shortest, mzp_bands_lengths, mzp_bands_field},
                            GENERAL = {mzp_general_shortest, mzp_general_lengths,
                                       mzp_general_field};
  if (mzp_flood_accepts(rules)) return &FLOOD;
  return mzp_bands_accept(rules) ? &BANDS : &GENERAL;
}

mzp_engine mzp_choose_engine(const mzp_query *query) {
  const mzp_rules *rules = &query->rules;
  if (query->starts.count == 1 && query->goals.count == 1 && mzp_wants_lone_tile(query))
    return mzp_lone_tile_shortest;
  if (rules->headings == 8 && mzp_jump_accepts(query)) return mzp_jump_shortest;
  if (!mzp_flood_accepts(rules) || rules->by_cell || is_narrow(query->map, 8))
    return mzp_choose_spreader(rules)->shortest;
  if (has_few_corners(query->map) && mzp_jump_accepts(query)) return mzp_jump_shortest;
  return query->goals.count == 1 && suits_waves(query) ? mzp_wavefront_shortest
                                                       : mzp_flood_shortest;
}

bool mzp_suits_windows(const mzp_query *query) {
  return mzp_flood_accepts(&query->rules) || mzp_jump_suits(query);
}

/* The flood fills a plane for each query, sweeps run on until they meet a wall, and the rest is set
 * up once. */
bool mzp_wants_windows(const mzp_query *query) {
  enum { OPEN_FLOOR = 1 << 12 }; /* cells for each corner */
  size_t size = mzp_grid_size(query->rules.grid);
  if (size <= SMALL_GRID || !mzp_suits_windows(query)) return false;
  if (size > HUGE_GRID || query->rules.avoid.count > MZP_CORNERS_MAX_PATCHES / 2) return true;
  return mzp_choose_engine(query) == mzp_flood_shortest ||
         mzp_map_survey(query->map).corners < size / OPEN_FLOOR;
}

bool mzp_wants_four_moves(const mzp_query *query) {
  return query->rules.headings == 8 && mzp_jump_suits(query) && is_winding(query->map) &&
         !mzp_map_survey(query->map).open;
}

bool mzp_wants_goals_singly(const mzp_query *query) {
  enum { FEW_GOALS = 8 };
  size_t size = mzp_grid_size(query->rules.grid);
  return query->goals.count == 1 ||
         (query->goals.count <= FEW_GOALS && size > SMALL_GRID && size <= HUGE_GRID &&
          mzp_choose_engine(query) == mzp_jump_shortest);
}

/* Jumps cost by the corner and then little for each cell of the grid, however short the limit.
 * Among lone pillars they sweep far, while a search with four moves has an easy time. */
bool mzp_wants_field_by_jumps(const mzp_query *query) {
  enum { WALLS_A_CORNER = 4 };
  const mzp_rules *rules = &query->rules;
  size_t size = mzp_grid_size(rules->grid), free = rules->grid->free_count;
  if (size <= SMALL_GRID || !mzp_jump_suits(query) ||
      query->starts.count > MZP_CORNERS_MAX_PATCHES ||
      4 * rules->limit < rules->straight * sqrt((double)size))
    return false;
  size_t corners = mzp_map_survey(query->map).corners + rules->avoid.count;
  size_t cells_a_corner = rules->headings == 8 ? 8 : suits_waves(query) ? 96 : 32;
  if (rules->avoid.count) cells_a_corner *= 2; /* a copy of the grid remembers no sweeps */
  return corners <= free / cells_a_corner &&
         (rules->headings == 8 || corners <= (size - free) / WALLS_A_CORNER);
}
