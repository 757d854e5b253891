#include "search/engines.h"
#include "search/bands/bands.h"
#include "search/flood/flood.h"
#include "search/general/general.h"
#include "search/jump/jump.h"
#include "search/wavefront/tiles.h"
#include "search/wavefront/wavefront.h"
#include "search/window.h"
#include <math.h>

typedef double (*shortest_engine)(const mzp_query *, mzp_path *, uint64_t *work, mzp_status *);

enum { SMALL_GRID = 1 << 12, HUGE_GRID = 1 << 21 };

/* With four moves, jumps beat tiles where walls are long and straight. On a huge grid they must
 * also keep within a byte a cell. */
static bool has_few_corners(mzp_map *map) {
  size_t size = mzp_grid_size(map->grid);
  return size > SMALL_GRID && mzp_map_survey(map).corners <= size / (size > HUGE_GRID ? 256 : 24);
}

/* In winding corridors one cell wide, a tile or a jump gains only a few cells at a time. The flood
 * takes all of the byte a cell that is allowed, so a huge grid does without it. */
static bool is_narrow(mzp_map *map, size_t corners_an_open_block) {
  size_t size = mzp_grid_size(map->grid);
  if (size <= SMALL_GRID || size > HUGE_GRID) return false;
  mzp_survey survey = mzp_map_survey(map);
  return survey.open <= survey.corners / corners_an_open_block && survey.corners > size / 64;
}

static bool suits_waves(const mzp_query *query) {
  const mzp_rules *rules = &query->rules;
  return query->starts.count == 1 && mzp_flood_accepts(rules) && !rules->by_cell &&
         mzp_tiles_suit(rules->grid);
}

static bool wants_outward_wave(const mzp_query *query) {
  return suits_waves(query) && !is_narrow(query->map, 1);
}

/* On open floor the general engine dives for the goal, where bands would cover every path that
 * ties. So it goes first, for a share of what that would cost. */
static double shortest_by_any_rules(const mzp_query *query, mzp_path *path, uint64_t *work,
                                    mzp_status *status) {
  mzp_cell gap = mzp_box_gap(mzp_box_around(&query->goals), query->starts.items[0]);
  size_t rows = (size_t)gap.row, cols = (size_t)gap.col;
  size_t most_cells =
      mzp_bands_accept(&query->rules) ? 32 + 2 * (rows + cols) + rows * cols / 32 : SIZE_MAX;
  double length = mzp_general_shortest(query, most_cells, path, work, status);
  return isnan(length) ? mzp_bands_shortest(query, path, work, status) : length;
}

static shortest_engine choose_engine(const mzp_query *query) {
  if (query->rules.headings == 8)
    return mzp_jump_accepts(query) ? mzp_jump_shortest : shortest_by_any_rules;
  if (!mzp_flood_accepts(&query->rules)) return shortest_by_any_rules;
  if (query->rules.by_cell) return mzp_flood_shortest;
  if (is_narrow(query->map, 8)) return mzp_flood_shortest;
  if (has_few_corners(query->map) && mzp_jump_accepts(query)) return mzp_jump_shortest;
  return query->goals.count == 1 && suits_waves(query) ? mzp_wavefront_shortest
                                                       : mzp_flood_shortest;
}

/* Windows of growing size round the ends of a query. */
typedef struct {
  const mzp_query *query;
  mzp_box ends, box;
  int64_t margin;
  size_t largest; /* in cells */
  double limit;   /* no path within this length, or within the query's limit, leaves `box` */
} window_series;

static window_series first_window(const mzp_query *query) {
  enum { WINDOWS_A_GRID = 32 };
  mzp_box goals = mzp_box_around(&query->goals);
  mzp_box ends =
      mzp_box_with(mzp_box_with(mzp_box_around(&query->starts), goals.first), goals.last);
  int64_t span = ends.last.row - ends.first.row + ends.last.col - ends.first.col;
  return (window_series){
      query, ends, ends, span / 4 + 2, mzp_grid_size(query->rules.grid) / WINDOWS_A_GRID, -1};
}

static size_t cells_in_box(mzp_box box) {
  return (size_t)(box.last.row - box.first.row + 1) * (size_t)(box.last.col - box.first.col + 1);
}

/* False if it would be too large to be worth copying. */
static bool next_window(window_series *series) {
  const mzp_rules *rules = &series->query->rules;
  int64_t margin = series->margin *= 3;
  mzp_box box = {{(int32_t)MZP_MAX(series->ends.first.row - margin, 0),
                  (int32_t)MZP_MAX(series->ends.first.col - margin, 0)},
                 {(int32_t)MZP_MIN(series->ends.last.row + margin, rules->grid->rows - 1),
                  (int32_t)MZP_MIN(series->ends.last.col + margin, rules->grid->cols - 1)}};
  if (cells_in_box(box) > series->largest) return false;
  series->box = box;
  series->limit = MZP_MIN(rules->limit, 2 * mzp_rules_least_length(rules, (int32_t)margin, 0));
  return true;
}

static bool open_window(mzp_window *window, const window_series *series, mzp_status *status) {
  bool opened = mzp_window_open(window, series->query, series->box, status);
  window->query.rules.limit = series->limit;
  return opened;
}

static double shortest_in_window(const window_series *series, mzp_path *path, uint64_t *work,
                                 mzp_status *status) {
  mzp_window window;
  double length = INFINITY;
  if (open_window(&window, series, status))
    length = choose_engine(&window.query)(&window.query, path, work, status);
  mzp_window_close(&window, path);
  return length;
}

/* Whether a fast engine would spend on the whole grid more than a window costs: the flood fills a
 * plane for each query, sweeps run on until they meet a wall, and the rest is set up once. */
static bool wants_windows(const mzp_query *query) {
  enum { OPEN_FLOOR = 1 << 12 }; /* cells for each corner */
  size_t size = mzp_grid_size(query->rules.grid);
  if (size <= SMALL_GRID || !(mzp_flood_accepts(&query->rules) || mzp_jump_suits(query)))
    return false;
  if (size > HUGE_GRID || query->rules.avoid.count > MZP_CORNERS_MAX_PATCHES / 2) return true;
  return choose_engine(query) == mzp_flood_shortest ||
         mzp_map_survey(query->map).corners < size / OPEN_FLOOR;
}

static double shortest_by_windows(const mzp_query *query, mzp_path *path, uint64_t *work,
                                  mzp_status *status) {
  const mzp_rules *rules = &query->rules;
  if (!wants_windows(query)) return choose_engine(query)(query, path, work, status);
  window_series series = first_window(query);
  while (next_window(&series)) {
    double length = shortest_in_window(&series, path, work, status);
    if (!isinf(length) || !mzp_ok(status) || series.limit == rules->limit ||
        mzp_general_is_sealed(query, &query->goals, cells_in_box(series.box) / 32, status))
      return length;
  }
  if (rules->headings == 4 || rules->avoid.count <= MZP_CORNERS_MAX_PATCHES / 2)
    return choose_engine(query)(query, path, work, status);
  /* More avoided cells than sweeps can be patched for: search a copy that has them as walls. */
  series.box = (mzp_box){{0, 0}, {rules->grid->rows - 1, rules->grid->cols - 1}};
  series.limit = rules->limit;
  return shortest_in_window(&series, path, work, status);
}

/* Whether the ends are so far apart that even open floor would be past the limit. */
static bool is_out_of_range(const mzp_query *query) {
  const mzp_rules *rules = &query->rules;
  if (!rules->has_max_distance || rules->links.count) return false;
  mzp_box goals = mzp_box_around(&query->goals);
  for (size_t i = 0; i < query->starts.count; i++) {
    mzp_cell gap = mzp_box_gap(goals, query->starts.items[i]);
    if (mzp_rules_least_length(rules, gap.row, gap.col) <= rules->limit) return false;
  }
  return true;
}

double mzp_engines_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                            mzp_status *status) {
  if (is_out_of_range(query)) return INFINITY;
  if (query->rules.headings == 4 || !mzp_jump_suits(query) || !is_narrow(query->map, SIZE_MAX))
    return shortest_by_windows(query, path, work, status);
  mzp_query four = *query; /* no diagonal step fits anywhere */
  four.rules.moves = MZP_MOVES_4;
  mzp_rules_choose_lengths(&four.rules);
  return MZP_STRAIGHT_TICKS * shortest_by_windows(&four, path, work, status);
}

bool mzp_engines_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                         mzp_status *status) {
  if (!mzp_flood_accepts(&query->rules))
    return (mzp_bands_accept(&query->rules) ? mzp_bands_lengths
                                            : mzp_general_lengths)(query, lengths, work, status);
  for (window_series series = first_window(query); next_window(&series);) {
    mzp_window window;
    bool sound = open_window(&window, &series, status) &&
                 mzp_flood_lengths(&window.query, lengths, work, status);
    mzp_window_close(&window, NULL);
    size_t found = 0;
    while (sound && found < query->goals.count && !isinf(lengths[found])) found++;
    if (!sound || found == query->goals.count || series.limit == query->rules.limit) return sound;
  }
  if (wants_outward_wave(query) && mzp_wavefront_lengths(query, lengths, work, status)) return true;
  return mzp_ok(status) && mzp_flood_lengths(query, lengths, work, status);
}

static bool mark_unreached(float *field, size_t size, mzp_status *status) {
  enum { SLICE = 1024 };
  for (size_t i = 0; i < MZP_MIN(size, SLICE); i++) field[i] = -1;
  for (size_t done = SLICE; done < size && mzp_keep_going(status, SLICE / 16); done += SLICE)
    memcpy(field + done, field, MZP_MIN(size - done, SLICE) * sizeof *field);
  return mzp_ok(status);
}

/* Jumps cost by the corner and then little for each cell of the grid, however short the limit. */
static bool wants_field_by_jumps(const mzp_query *query) {
  const mzp_rules *rules = &query->rules;
  size_t size = mzp_grid_size(rules->grid);
  if (size <= SMALL_GRID || rules->avoid.count || !mzp_jump_accepts(query) ||
      4 * rules->limit < rules->straight * sqrt((double)size))
    return false;
  size_t cells_a_corner = rules->headings == 8 ? 8 : suits_waves(query) ? 96 : 32;
  return mzp_map_survey(query->map).corners <= rules->grid->free_count / cells_a_corner;
}

bool mzp_engines_field(const mzp_query *query, float *field, mzp_status *status) {
  if (wants_field_by_jumps(query)) return mzp_jump_field(query, field, status);
  if (wants_outward_wave(query) && mzp_wavefront_field(query, field, status)) return true;
  if (!mark_unreached(field, mzp_grid_size(query->rules.grid), status)) return false;
  if (mzp_flood_accepts(&query->rules)) return mzp_flood_field(query, field, status);
  return (mzp_bands_accept(&query->rules) ? mzp_bands_field : mzp_general_field)(query, field,
                                                                                 status);
}
