#include "search/flood/flood.h"
#include "base/sort.h"
#include "search/flood/trickle.h"
#include <math.h>
#include <stdlib.h>

/* A cell that the goals' side has seen, and its length from the starts. */
typedef struct {
  uint32_t position;
  uint64_t length;
} flood_hit;

typedef struct mzp_flood_scratch {
  mzp_byte_plane plane;
  mzp_front forward, backward;
  MZP_ARRAY(flood_hit) hits;
} flood;

bool mzp_flood_accepts(const mzp_rules *rules) {
  const mzp_grid *grid = rules->grid;
  enum { LONGEST_ROW = 1 << 22 }; /* a row is filled with no look for an interrupt */
  if (!mzp_rules_are_plain(rules) || rules->headings != 4 || grid->cols > LONGEST_ROW) return false;
  if (!rules->by_cell) return true;
  return grid->kinds && grid->palette->count <= MZP_FRONT_KINDS && grid->whole_costs &&
         grid->min_cost >= 1 && grid->max_cost < MZP_FRONT_RING;
}

/* `met` gets whether a start is a goal. The goals' front counts the toll of each cell that it is
 * on, goals included, so that it can run just as the other does. */
static flood *begin_flood(const mzp_query *query, bool *met, mzp_status *status) {
  mzp_scratch *scratch = query->scratch;
  if (!scratch->flood) scratch->flood = mzp_alloc_zeroed(1, sizeof *scratch->flood, status);
  flood *f = scratch->flood;
  if (!f || !mzp_plane_fill(&f->plane, &query->rules, status)) return nullptr;
  mzp_front_begin(&f->backward, &f->plane, MZP_SEEN_BY_GOALS, &query->goals, true, status);
  *met =
      mzp_front_begin(&f->forward, &f->plane, MZP_SEEN_BY_STARTS, &query->starts, false, status) &
      MZP_SEEN_BY_GOALS;
  f->hits.count = 0;
  return MZP_RESERVE(&f->hits, 1, status) && mzp_ok(status) ? f : nullptr;
}

static uint64_t flood_work(const flood *f) {
  return 3 * (f->forward.settled + f->backward.settled) / 2 + f->plane.bytes.count / 32;
}

/* Notes the hits in the list that the forward front settles next. */
static void collect_hits(flood *f, mzp_status *status) {
  const mzp_positions *list = mzp_front_list(&f->forward, &f->plane, f->forward.length);
  for (size_t i = 0; i < list->count && mzp_keep_going(status, 1); i++) {
    flood_hit hit = {list->items[i] & MZP_POSITION_MASK, f->forward.length};
    if (f->plane.bytes.items[hit.position] & MZP_SEEN_BY_GOALS &&
        !MZP_APPEND(&f->hits, hit, status))
      return;
  }
}

static int compare_hits(const void *a, const void *b) {
  uint32_t left = ((const flood_hit *)a)->position, right = ((const flood_hit *)b)->position;
  return (left > right) - (left < right);
}

static void sort_hits(flood *f, mzp_status *status) {
  mzp_sort(f->hits.items, f->hits.count, sizeof *f->hits.items, compare_hits, status);
}

static const flood_hit *find_hit(const flood *f, uint32_t position) {
  flood_hit wanted = {.position = position};
  return bsearch(&wanted, f->hits.items, f->hits.count, sizeof wanted, compare_hits);
}

/* Settles a list, or some cells of a thin front. As mzp_front_advance. */
MZP_INLINE unsigned flood_on(flood *f, uint8_t bit, uint64_t limit, bool for_path,
                             mzp_status *status) {
  mzp_front *front = bit == MZP_SEEN_BY_STARTS ? &f->forward : &f->backward;
  return mzp_front_is_thin(front, &f->plane, limit)
             ? mzp_front_trickle(front, &f->plane, bit, for_path, nullptr, status)
             : mzp_front_advance(front, &f->plane, bit, for_path, status);
}

/* Advances the thinner front until one sees a cell that the other has. The forward front then goes
 * on alone for as long as a later hit could still lie on a shorter path. */
MZP_INLINE void meet_fronts(flood *f, bool met, uint64_t limit, bool for_path, mzp_status *status) {
  mzp_front *forward = &f->forward, *backward = &f->backward;
  while (!met) {
    if (!forward->waiting || !backward->waiting || forward->length + backward->length > limit ||
        !mzp_ok(status))
      return;
    met = forward->waiting <= backward->waiting
              ? flood_on(f, MZP_SEEN_BY_STARTS, limit, for_path, status) & MZP_SEEN_BY_GOALS
              : flood_on(f, MZP_SEEN_BY_GOALS, limit, for_path, status) & MZP_SEEN_BY_STARTS;
  }
  while (mzp_ok(status) && forward->waiting &&
         (!f->hits.count || forward->length < f->hits.items[0].length + f->plane.most_toll)) {
    collect_hits(f, status);
    mzp_front_advance(forward, &f->plane, MZP_SEEN_BY_STARTS, for_path, status);
  }
}

/* The least length by a hit that waits in the backward front; `best` gets that front's item. */
static uint64_t join_fronts(flood *f, const mzp_grid *grid, uint32_t *best, mzp_status *status) {
  uint64_t least = UINT64_MAX, first = f->backward.length;
  sort_hits(f, status);
  for (uint64_t onward = first; onward <= first + f->plane.most_toll; onward++) {
    const mzp_positions *list = mzp_front_list(&f->backward, &f->plane, onward);
    for (size_t i = 0; i < list->count && mzp_keep_going(status, 1); i++) {
      uint32_t position = list->items[i] & MZP_POSITION_MASK;
      const flood_hit *hit =
          f->plane.bytes.items[position] & MZP_SEEN_BY_STARTS ? find_hit(f, position) : nullptr;
      if (!hit) continue;
      size_t index = mzp_grid_index(grid, mzp_plane_cell(&f->plane, position));
      uint64_t length =
          hit->length + onward - f->plane.tolls[f->plane.weighted ? grid->kinds[index] : 0];
      if (length < least) least = length, *best = list->items[i];
    }
  }
  return least;
}

/* Appends the cells after `position` on its way back to one of a front's sources. */
static void trace_front(flood *f, const mzp_cells *sources, uint32_t position, mzp_path *path,
                        mzp_status *status) {
  uint8_t *bytes = f->plane.bytes.items;
  for (size_t i = 0; i < sources->count; i++)
    bytes[mzp_plane_position(&f->plane, sources->items[i])] = MZP_NO_MOVE;
  for (mzp_cell cell = mzp_plane_cell(&f->plane, position); mzp_keep_going(status, 1);) {
    int move = bytes[mzp_plane_position(&f->plane, cell)] % MZP_FRONT_KINDS;
    if (move == MZP_NO_MOVE) return;
    cell = mzp_step(cell, move ^ 1);
    if (!MZP_APPEND(&path->cells, cell, status)) return;
  }
}

static void trace_flood(flood *f, const mzp_query *query, uint32_t item, mzp_path *path,
                        mzp_status *status) {
  uint32_t meeting = item & MZP_POSITION_MASK;
  if (!MZP_APPEND(&path->cells, mzp_plane_cell(&f->plane, meeting), status)) return;
  trace_front(f, &query->starts, meeting, path, status);
  mzp_path_reverse(path, status);
  f->plane.bytes.items[meeting] = (uint8_t)(item >> MZP_HEADING_SHIFT);
  trace_front(f, &query->goals, meeting, path, status);
}

double mzp_flood_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                          mzp_status *status) {
  bool met;
  flood *f = begin_flood(query, &met, status);
  if (!f) return INFINITY;
  uint64_t limit = mzp_rules_whole_limit(&query->rules);
  if (path)
    meet_fronts(f, met, limit, true, status);
  else
    meet_fronts(f, met, limit, false, status);
  *work += flood_work(f);
  uint32_t item = 0;
  uint64_t length = f->hits.count && mzp_ok(status)
                        ? join_fronts(f, query->rules.grid, &item, status)
                        : UINT64_MAX;
  if (length > limit || !mzp_ok(status)) return INFINITY;
  if (path) trace_flood(f, query, item, path, status);
  return (double)length;
}

static bool flood_goes_on(const flood *f, uint64_t limit, const mzp_status *status) {
  return f->forward.waiting && f->forward.length <= limit && mzp_ok(status);
}

bool mzp_flood_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                       mzp_status *status) {
  bool met;
  flood *f = begin_flood(query, &met, status);
  if (!f) return false;
  uint64_t limit = mzp_rules_whole_limit(&query->rules), last_hit = 0;
  while (f->hits.count < f->backward.waiting && flood_goes_on(f, limit, status)) {
    bool hits_wait = f->forward.length <= last_hit; /* so each list must be looked at whole */
    if (hits_wait) collect_hits(f, status);
    if (flood_on(f, MZP_SEEN_BY_STARTS, hits_wait ? 0 : limit, false, status) & MZP_SEEN_BY_GOALS)
      last_hit = f->forward.length + f->plane.most_toll;
  }
  *work += flood_work(f);
  sort_hits(f, status);
  for (size_t i = 0; i < query->goals.count && mzp_keep_going(status, 1); i++) {
    const flood_hit *hit = find_hit(f, mzp_plane_position(&f->plane, query->goals.items[i]));
    lengths[i] = hit ? (double)hit->length : INFINITY;
  }
  return mzp_ok(status);
}

bool mzp_flood_field(const mzp_query *query, float *field, mzp_status *status) {
  bool met;
  flood *f = begin_flood(query, &met, status);
  if (!f) return false;
  const mzp_plane_field out = mzp_plane_field_of(&f->plane, field, query->rules.unit);
  for (uint64_t limit = mzp_rules_whole_limit(&query->rules); flood_goes_on(f, limit, status);) {
    if (mzp_front_is_thin(&f->forward, &f->plane, limit)) {
      mzp_front_trickle(&f->forward, &f->plane, MZP_SEEN_BY_STARTS, false, &out, status);
      continue;
    }
    const mzp_positions *list = mzp_front_list(&f->forward, &f->plane, f->forward.length);
    const float distance = mzp_plane_field_value(&out, f->forward.length);
    for (size_t done = 0; done < list->count && mzp_keep_going(status, done ? MZP_FRONT_SLICE : 0);
         done += MZP_FRONT_SLICE)
      for (size_t i = done, end = MZP_MIN(done + MZP_FRONT_SLICE, list->count); i < end; i++)
        *mzp_plane_field_at(&out, list->items[i]) = distance;
    if (f->plane.weighted)
      mzp_front_advance(&f->forward, &f->plane, MZP_SEEN_BY_STARTS, false, status);
    else
      mzp_front_advance(&f->forward, &f->plane, MZP_SEEN_BY_BOTH, false, status);
  }
  return mzp_ok(status);
}

size_t mzp_flood_scratch_bytes(const flood *f) {
  if (!f) return 0;
  size_t items = f->plane.fresh.capacity;
  for (size_t i = 0; i < f->forward.lists_used; i++)
    items += f->forward.ring[i].capacity + f->backward.ring[i].capacity;
  return sizeof *f + f->plane.bytes.capacity + f->hits.capacity * sizeof(flood_hit) +
         items * sizeof(uint32_t);
}

void mzp_flood_scratch_release(flood *f) {
  if (!f) return;
  for (size_t i = 0; i < f->forward.lists_used; i++) {
    mzp_free(f->forward.ring[i].items);
    mzp_free(f->backward.ring[i].items);
  }
  mzp_free(f->plane.fresh.items);
  mzp_free(f->plane.bytes.items);
  mzp_free(f->hits.items);
  mzp_free(f);
}
