#include "search/jump/hops.h"

constexpr uint64_t HOP_UNSEEN = UINT64_MAX; /* every label between searches */

/* Above a label's bits for queued quadrants are those for swept ones. */
enum { HOP_DONE_SHIFT = 4, SWEEP_HEADER = 2 };

static mzp_hops *new_hops(const mzp_corners *corners, mzp_status *status) {
  size_t count = corners->count + MZP_CORNERS_MAX_GUESTS;
  mzp_hops *hops = mzp_alloc_zeroed(1, sizeof *hops + count * sizeof *hops->nodes, status);
  if (!hops) return nullptr;
  for (size_t i = 0; i < count; i++) hops->nodes[i].label = HOP_UNSEEN;
  if (MZP_APPEND(&hops->memory, (mzp_sweep_memory){}, status)) return hops;
  mzp_free(hops);
  return nullptr;
}

bool mzp_hops_begin(mzp_hop_search *search, const mzp_query *query, mzp_stop_kind kind,
                    mzp_status *status) {
  mzp_map *map = query->map;
  mzp_scratch *scratch = query->scratch;
  bool eight = query->rules.headings == 8;
  if (!mzp_corners_prepare(&map->corners, map->grid, kind, eight, status)) return false;
  mzp_hops **kept = &map->hops[2 * kind + eight];
  if (!*kept) *kept = new_hops(map->corners, status);
  if (!scratch->hop) scratch->hop = mzp_alloc_zeroed(1, sizeof *scratch->hop, status);
  static const mzp_cells NO_GOALS;
  *search = (mzp_hop_search){.kind = kind,
                             .eight = eight,
                             .corners = map->corners,
                             .hops = *kept,
                             .scratch = scratch->hop,
                             .goals = kind == MZP_WALL_ENDS ? &query->goals : &NO_GOALS,
                             .aim = {{0, 0}, {INT16_MAX, INT16_MAX}},
                             .bound = mzp_rules_whole_limit(&query->rules) + 1};
  if (search->goals->count) search->aim = mzp_box_around(search->goals);
  return mzp_ok(status);
}

/* A bucket is a sixteenth of a step wide with eight moves. Lengths within one come in any order, so
 * a corner may be reached again by a shorter way, and is then swept again. */
MZP_INLINE uint64_t bucket_of(bool eight, uint64_t length) {
  return eight ? length >> 20 : length;
}

MZP_INLINE bool extent_meets(mzp_extent extent, mzp_cell cell, int margin) {
  return (cell.row + margin >= extent.first.row) & (cell.row - margin <= extent.last.row) &
         (cell.col + margin >= extent.first.col) & (cell.col - margin <= extent.last.col);
}

MZP_INLINE bool is_disturbed(const mzp_hop_search *search, mzp_extent extent) {
  bool disturbed = false;
  for (size_t i = 0; i < search->goals->count; i++)
    disturbed |= extent_meets(extent, search->goals->items[i], 0);
  for (size_t i = 0; i < search->avoid->count; i++)
    disturbed |= extent_meets(extent, search->avoid->items[i], 1);
  return disturbed;
}

/* Sweeps into the free end of the memory, and keeps the result if it holds for other queries. */
static const mzp_sweep_memory *sweep_anew(mzp_hop_search *search, bool eight, uint32_t state,
                                          mzp_status *status) {
  enum { MOST_REMEMBERED = 1 << 23 };
  mzp_hops *hops = search->hops;
  if (!MZP_RESERVE(&hops->memory, SWEEP_HEADER + mzp_sweep_room(search->corners), status))
    return nullptr;
  mzp_sweep_memory *sweep = hops->memory.items + hops->memory.count;
  mzp_hop *node = &hops->nodes[state / MZP_QUADRANTS];
  mzp_sighting *found = &sweep[SWEEP_HEADER].sighting;
  uint64_t work = 0;
  sweep[1].count = search->kind == MZP_WALL_ENDS
                       ? mzp_sweep_jumps(search->corners, eight, node->point, state % MZP_QUADRANTS,
                                         found, &sweep->extent, &work)
                       : mzp_sweep_taut(search->corners, eight, node->point, state % MZP_QUADRANTS,
                                        found, &work);
  if (state / MZP_QUADRANTS < search->corners->count && hops->memory.count < MOST_REMEMBERED &&
      !is_disturbed(search, sweep->extent)) {
    node->sweeps[state % MZP_QUADRANTS] = (uint32_t)hops->memory.count;
    hops->memory.count += SWEEP_HEADER + sweep[1].count;
  }
  search->work += work;
  return mzp_keep_going(status, (size_t)work / 2) ? sweep : nullptr;
}

/* There must be room in the queue and in `seen`. */
MZP_INLINE void reach_corner(mzp_hop_search *search, bool eight, mzp_sighting sighting,
                             uint64_t length, uint32_t parent) {
  uint32_t number = sighting.target / MZP_QUADRANTS;
  mzp_hop *node = &search->hops->nodes[number];
  uint64_t label = length << MZP_LABEL_SHIFT, queued = 1U << sighting.target % MZP_QUADRANTS;
  if (label > node->label) return;
  mzp_cell gap = mzp_box_gap(search->aim, mzp_lengthen(sighting.point));
  uint64_t key = length + mzp_open_length(eight, gap.row, gap.col);
  if (key >= search->bound) return;
  if (node->label >> MZP_LABEL_SHIFT == length) {
    if (node->label & queued) return;
    node->label |= queued;
  } else {
    search->scratch->seen.items[search->scratch->seen.count] = number;
    search->scratch->seen.count += node->label == HOP_UNSEEN;
    node->label = label | queued;
    node->parent = parent;
    node->point = sighting.point;
  }
  if (key == length && mzp_corners_is_end(search->corners, sighting.point)) {
    search->bound = length;
    search->best_goal = number;
    return;
  }
  __builtin_prefetch(search->hops->memory.items + node->sweeps[sighting.target % MZP_QUADRANTS]);
  mzp_buckets_push(&search->scratch->queue, bucket_of(eight, key), sighting.target);
}

MZP_INLINE bool make_room(mzp_hop_search *search, size_t count, mzp_status *status) {
  return mzp_buckets_reserve(&search->scratch->queue, count, status) &&
         MZP_RESERVE(&search->scratch->seen, count, status);
}

MZP_INLINE void run_hops(mzp_hop_search *search, bool eight, mzp_status *status) {
  uint64_t bucket;
  uint32_t state;
  while (mzp_buckets_pop(&search->scratch->queue, &bucket, &state, status) &&
         bucket < bucket_of(eight, search->bound) + eight) {
    uint32_t number = state / MZP_QUADRANTS, quadrant = state % MZP_QUADRANTS;
    mzp_hop *node = &search->hops->nodes[number];
    if (!((node->label & ~(node->label >> HOP_DONE_SHIFT)) >> quadrant & 1)) continue;
    node->label |= (uint64_t)1 << (HOP_DONE_SHIFT + quadrant);

    const mzp_sweep_memory *sweep = search->hops->memory.items + node->sweeps[quadrant];
    if (!node->sweeps[quadrant] || is_disturbed(search, sweep->extent))
      sweep = sweep_anew(search, eight, state, status);
    if (!sweep) return;
    size_t count = sweep[1].count;
    if (!make_room(search, count, status) || !mzp_keep_going(status, 1)) return;
    uint64_t length = node->label >> MZP_LABEL_SHIFT;
    mzp_short_cell from = node->point;
    for (size_t i = 0; i < count; i++) {
      mzp_sighting next = sweep[SWEEP_HEADER + i].sighting;
      reach_corner(search, eight, next, length + mzp_length_between(eight, from, next.point),
                   number);
    }
    search->work += 16 + 4 * count;
  }
}

static bool queue_starts(mzp_hop_search *search, const mzp_cells *starts, mzp_status *status) {
  bool eight = search->eight;
  mzp_cell gap = {0, 0};
  if (starts->count == 1) gap = mzp_box_gap(search->aim, starts->items[0]);
  mzp_buckets_reset(&search->scratch->queue,
                    bucket_of(eight, mzp_open_length(eight, gap.row, gap.col)));
  if (!make_room(search, MZP_QUADRANTS * starts->count, status)) return false;
  for (size_t i = 0; i < starts->count; i++) {
    mzp_short_cell point = mzp_shorten(starts->items[i]);
    uint32_t number = mzp_corner_number(search->corners, point);
    unsigned towards = mzp_quadrant_towards(point, search->aim.last);
    /* The last queued is the first swept. Jumps with four moves scan both ways, so opposite
     * quadrants cover the rest. */
    for (int turn = MZP_QUADRANTS - 1; turn >= 0;
         turn -= eight || search->kind == MZP_WALL_SIDES ? 1 : 3)
      reach_corner(search, eight,
                   (mzp_sighting){number * MZP_QUADRANTS + (towards ^ (unsigned)turn), point}, 0,
                   number);
  }
  return true;
}

void mzp_hops_run(mzp_hop_search *search, const mzp_cells *starts, const mzp_cells *avoid,
                  mzp_status *status) {
  search->avoid = avoid;
  if (!mzp_corners_patch(search->corners, search->kind, search->goals, avoid, status) ||
      !queue_starts(search, starts, status))
    return;
  if (search->eight)
    run_hops(search, true, status);
  else
    run_hops(search, false, status);
}

void mzp_hops_end(mzp_hop_search *search) {
  mzp_hop_scratch *scratch = search->scratch;
  for (size_t i = 0; i < scratch->seen.count; i++)
    search->hops->nodes[scratch->seen.items[i]].label = HOP_UNSEEN;
  scratch->seen.count = 0;
  mzp_corners_unpatch(search->corners);
}

size_t mzp_hops_bytes(const mzp_hops *hops) {
  return hops ? mzp_block_bytes(hops) + mzp_block_bytes(hops->memory.items) : 0;
}

void mzp_hops_release(mzp_hops *hops) {
  if (hops) mzp_free(hops->memory.items);
  mzp_free(hops);
}

size_t mzp_hop_scratch_bytes(const mzp_hop_scratch *scratch) {
  if (!scratch) return 0;
  return sizeof *scratch + mzp_buckets_bytes(&scratch->queue) +
         scratch->seen.capacity * sizeof(uint32_t);
}

void mzp_hop_scratch_release(mzp_hop_scratch *scratch) {
  if (!scratch) return;
  mzp_buckets_release(&scratch->queue);
  mzp_free(scratch->seen.items);
  mzp_free(scratch);
}
