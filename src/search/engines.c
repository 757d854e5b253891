#include "search/engines.h"
#include "search/aim.h"
#include "search/choice.h"
#include "search/general/general.h"
#include "search/jump/jump.h"
#include "search/wavefront/wavefront.h"
#include "search/window.h"
#include <math.h>

static double shortest_in_window(const mzp_windows *series, mzp_path *path, uint64_t *work,
                                 mzp_status *status) {
  mzp_window window;
  double length = INFINITY;
  if (mzp_window_open(&window, series, status))
    length = mzp_choose_engine(&window.query)(&window.query, path, work, status);
  mzp_window_close(&window, path);
  return length;
}

static double shortest_by_windows(const mzp_query *query, mzp_path *path, uint64_t *work,
                                  mzp_status *status) {
  const mzp_rules *rules = &query->rules;
  if (!mzp_wants_windows(query)) return mzp_choose_engine(query)(query, path, work, status);
  mzp_windows series = mzp_windows_around(query);
  while (mzp_windows_next(&series)) {
    double length = shortest_in_window(&series, path, work, status);
    if (!isinf(length) || !mzp_ok(status) || series.limit == rules->limit ||
        mzp_general_is_sealed(query, &query->goals, mzp_box_size(series.box) / 32, status))
      return length;
  }
  if (rules->headings == 4 || rules->avoid.count <= MZP_CORNERS_MAX_PATCHES / 2)
    return mzp_choose_engine(query)(query, path, work, status);
  /* More avoided cells than sweeps can be patched for: search a copy that has them as walls. */
  series = mzp_windows_whole(query);
  return shortest_in_window(&series, path, work, status);
}

/* Whether the ends are so far apart that even open floor would be past the limit. */
static bool is_out_of_range(const mzp_query *query) {
  const mzp_rules *rules = &query->rules;
  if (!rules->has_max_distance || rules->links.count) return false;
  mzp_box goals = mzp_box_around(&query->goals);
  for (size_t i = 0; i < query->starts.count; i++)
    if (mzp_least_to_box(rules, goals, query->starts.items[i]) <= rules->limit) return false;
  return true;
}

double mzp_engines_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                            mzp_status *status) {
  if (is_out_of_range(query)) return INFINITY;
  if (!mzp_wants_four_moves(query)) return shortest_by_windows(query, path, work, status);
  mzp_query four = *query;
  four.rules.moves = MZP_MOVES_4;
  mzp_rules_choose_lengths(&four.rules);
  return MZP_STRAIGHT_TICKS * shortest_by_windows(&four, path, work, status);
}

/* Taut sweeps cannot be patched, so avoided cells become the walls of a copy. */
static bool field_by_jumps(const mzp_query *query, float *field, double *lengths, uint64_t *work,
                           mzp_status *status) {
  if (!query->rules.avoid.count) return mzp_jump_field(query, field, lengths, work, status);
  mzp_windows whole = mzp_windows_whole(query);
  mzp_window window;
  if (mzp_window_open(&window, &whole, status))
    mzp_jump_field(&window.query, field, lengths, work, status);
  mzp_window_close(&window, nullptr);
  return mzp_ok(status);
}

static bool lengths_by_spreading(const mzp_query *query, double *lengths, uint64_t *work,
                                 mzp_status *status) {
  return mzp_choose_spreader(&query->rules)->lengths(query, lengths, work, status);
}

bool mzp_engines_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                         mzp_status *status) {
  if (mzp_wants_lone_tile(query)) return mzp_lone_tile_lengths(query, lengths, work, status);
  if (!mzp_suits_windows(query)) return lengths_by_spreading(query, lengths, work, status);
  for (mzp_windows series = mzp_windows_around(query); mzp_windows_next(&series);) {
    mzp_window window;
    bool sound = mzp_window_open(&window, &series, status) &&
                 lengths_by_spreading(&window.query, lengths, work, status);
    mzp_window_close(&window, nullptr);
    size_t found = 0;
    while (sound && found < query->goals.count && !isinf(lengths[found])) found++;
    if (!sound || found == query->goals.count || series.limit == query->rules.limit) return sound;
  }
  if (mzp_wants_field_by_jumps(query)) return field_by_jumps(query, nullptr, lengths, work, status);
  if (mzp_wants_outward_wave(query) && mzp_wavefront_lengths(query, lengths, work, status))
    return true;
  return mzp_ok(status) && lengths_by_spreading(query, lengths, work, status);
}

static bool mark_unreached(float *field, size_t size, mzp_status *status) {
  enum { SLICE = 1024 };
  for (size_t i = 0; i < MZP_MIN(size, SLICE); i++) field[i] = -1;
  for (size_t done = SLICE; done < size && mzp_keep_going(status, SLICE / 16); done += SLICE)
    memcpy(field + done, field, MZP_MIN(size - done, SLICE) * sizeof *field);
  return mzp_ok(status);
}

bool mzp_distance_field(const mzp_query *query, float *field, mzp_status *status) {
  if (mzp_wants_lone_tile(query)) return mzp_lone_tile_field(query, field);
  if (mzp_wants_field_by_jumps(query))
    return field_by_jumps(query, field, nullptr, &(uint64_t){}, status);
  if (mzp_wants_outward_wave(query) && mzp_wavefront_field(query, field, status)) return true;
  return mark_unreached(field, mzp_grid_size(query->rules.grid), status) &&
         mzp_choose_spreader(&query->rules)->field(query, field, status);
}
