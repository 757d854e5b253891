/* A state is a corner and a quadrant, and its successors come from one sweep. The map remembers
 * each sweep with the cells that it looked at, and the memory serves any later query whose goals
 * and avoided cells lie clear of those. It is the same as sweeping again, to the order. */
#include "search/jump/jump.h"
#include "search/jump/buckets.h"
#include <math.h>

#define JUMP_UNSEEN UINT64_MAX

/* A label is a length, and below it a bit for each quadrant that has been queued at that length. */
enum { JUMP_LABEL_SHIFT = 8, JUMP_DONE_SHIFT = 4 };

typedef struct {
  uint64_t label;  /* JUMP_UNSEEN between queries */
  uint32_t parent; /* a start is its own */
  mzp_short_cell point;
  uint32_t sweeps[MZP_QUADRANTS]; /* positions in `memory`; 0 if not remembered */
} jump_node;

/* A remembered sweep is its extent, its count, and that many sightings. */
typedef union {
  mzp_extent extent;
  uint64_t count;
  mzp_sighting sighting;
} jump_memory;

enum { JUMP_HEADER = 2 };

typedef struct mzp_jumps {
  MZP_ARRAY(jump_memory) memory;
  size_t bytes;
  jump_node nodes[]; /* the corners, then the guests */
} mzp_jumps;

typedef struct mzp_jump_scratch {
  mzp_buckets queue;
  MZP_ARRAY(uint32_t) seen;
} mzp_jump_scratch;

typedef struct {
  mzp_corners *corners;
  mzp_jumps *jumps;
  mzp_jump_scratch *scratch;
  const mzp_cells *goals, *avoid;
  mzp_box aim;
  uint64_t bound; /* only a shorter length is of use */
  uint32_t best_goal;
  uint64_t work;
} jump_search;

bool mzp_jump_suits(const mzp_query *query) {
  const mzp_rules *rules = &query->rules;
  return mzp_rules_are_plain(rules) && !rules->by_cell &&
         (rules->headings == 4 || (rules->in_ticks && rules->corners == MZP_CORNERS_NEVER)) &&
         MZP_MAX(rules->grid->rows, rules->grid->cols) <= MZP_CORNERS_MAX_SIDE;
}

bool mzp_jump_accepts(const mzp_query *query) {
  return mzp_jump_suits(query) &&
         query->starts.count + query->goals.count + query->rules.avoid.count <=
             MZP_CORNERS_MAX_PATCHES &&
         mzp_map_survey(query->map).corners <= MZP_CORNERS_MAX_COUNT;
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

MZP_INLINE bool is_disturbed(const jump_search *search, mzp_extent extent) {
  bool disturbed = false;
  for (size_t i = 0; i < search->goals->count; i++)
    disturbed |= extent_meets(extent, search->goals->items[i], 0);
  for (size_t i = 0; i < search->avoid->count; i++)
    disturbed |= extent_meets(extent, search->avoid->items[i], 1);
  return disturbed;
}

/* Sweeps into the free end of the memory, and keeps the result if it will hold for other queries.
 */
static const jump_memory *sweep_anew(jump_search *search, bool eight, uint32_t state,
                                     mzp_status *status) {
  enum { MOST_REMEMBERED = 1 << 23 };
  mzp_jumps *jumps = search->jumps;
  if (!MZP_RESERVE(&jumps->memory, JUMP_HEADER + mzp_sweep_room(search->corners), status))
    return NULL;
  jump_memory *sweep = jumps->memory.items + jumps->memory.count;
  jump_node *node = &jumps->nodes[state / MZP_QUADRANTS];
  sweep[1].count = mzp_sweep_jumps(search->corners, eight, node->point, state % MZP_QUADRANTS,
                                   &sweep[JUMP_HEADER].sighting, &sweep->extent);
  if (state / MZP_QUADRANTS < search->corners->count && jumps->memory.count < MOST_REMEMBERED &&
      !is_disturbed(search, sweep->extent)) {
    node->sweeps[state % MZP_QUADRANTS] = (uint32_t)jumps->memory.count;
    jumps->memory.count += JUMP_HEADER + sweep[1].count;
  }
  size_t rows = (size_t)(sweep->extent.last.row - sweep->extent.first.row);
  search->work += 40 + 2 * rows;
  return mzp_keep_going(status, rows) ? sweep : NULL;
}

/* There must be room in the queue and in `seen`. */
MZP_INLINE void reach_corner(jump_search *search, bool eight, mzp_sighting sighting,
                             uint64_t length, uint32_t parent) {
  uint32_t number = sighting.target / MZP_QUADRANTS;
  jump_node *node = &search->jumps->nodes[number];
  uint64_t label = length << JUMP_LABEL_SHIFT, queued = 1U << sighting.target % MZP_QUADRANTS;
  if (label > node->label) return;
  mzp_cell gap = mzp_box_gap(search->aim, mzp_lengthen(sighting.point));
  uint64_t key = length + mzp_open_length(eight, gap.row, gap.col);
  if (key >= search->bound) return;
  if (node->label >> JUMP_LABEL_SHIFT == length) {
    if (node->label & queued) return;
    node->label |= queued;
  } else {
    search->scratch->seen.items[search->scratch->seen.count] = number;
    search->scratch->seen.count += node->label == JUMP_UNSEEN;
    node->label = label | queued;
    node->parent = parent;
    node->point = sighting.point;
  }
  if (key == length && mzp_corners_is_end(search->corners, sighting.point)) {
    search->bound = length;
    search->best_goal = number;
    return;
  }
  __builtin_prefetch(search->jumps->memory.items + node->sweeps[sighting.target % MZP_QUADRANTS]);
  mzp_buckets_push(&search->scratch->queue, bucket_of(eight, key), sighting.target);
}

MZP_INLINE bool make_room(jump_search *search, size_t count, mzp_status *status) {
  return mzp_buckets_reserve(&search->scratch->queue, count, status) &&
         MZP_RESERVE(&search->scratch->seen, count, status);
}

MZP_INLINE void run_jumps(jump_search *search, bool eight, mzp_status *status) {
  uint64_t bucket;
  uint32_t state;
  while (mzp_buckets_pop(&search->scratch->queue, &bucket, &state, status) &&
         bucket < bucket_of(eight, search->bound) + eight) {
    uint32_t number = state / MZP_QUADRANTS, quadrant = state % MZP_QUADRANTS;
    jump_node *node = &search->jumps->nodes[number];
    if (!((node->label & ~(node->label >> JUMP_DONE_SHIFT)) >> quadrant & 1)) continue;
    node->label |= (uint64_t)1 << (JUMP_DONE_SHIFT + quadrant);

    const jump_memory *sweep = search->jumps->memory.items + node->sweeps[quadrant];
    if (is_disturbed(search, sweep->extent)) sweep = sweep_anew(search, eight, state, status);
    if (!sweep) return;
    size_t count = sweep[1].count;
    if (!make_room(search, count, status) || !mzp_keep_going(status, 1)) return;
    uint64_t length = node->label >> JUMP_LABEL_SHIFT;
    mzp_short_cell from = node->point;
    for (size_t i = 0; i < count; i++) {
      mzp_sighting next = sweep[JUMP_HEADER + i].sighting;
      reach_corner(search, eight, next, length + mzp_length_between(eight, from, next.point),
                   number);
    }
    search->work += 16 + 4 * count;
  }
}

static bool queue_starts(jump_search *search, bool eight, const mzp_cells *starts,
                         mzp_status *status) {
  mzp_cell gap = {0, 0};
  if (starts->count == 1) gap = mzp_box_gap(search->aim, starts->items[0]);
  mzp_buckets_reset(&search->scratch->queue,
                    bucket_of(eight, mzp_open_length(eight, gap.row, gap.col)));
  if (!make_room(search, MZP_QUADRANTS * starts->count, status)) return false;
  for (size_t i = 0; i < starts->count; i++) {
    mzp_short_cell point = mzp_shorten(starts->items[i]);
    uint32_t number = mzp_corner_number(search->corners, point);
    unsigned towards = mzp_quadrant_towards(point, search->aim.last);
    /* The last queued is the first swept. With four moves, opposite quadrants cover the rest. */
    for (int turn = MZP_QUADRANTS - 1; turn >= 0; turn -= eight ? 1 : 3)
      reach_corner(search, eight,
                   (mzp_sighting){number * MZP_QUADRANTS + (towards ^ (unsigned)turn), point}, 0,
                   number);
  }
  return true;
}

/* Writes the way that a sweep takes, all but `to`, just before `out`. Returns where it begins. */
static mzp_cell *trace_jump(bool eight, mzp_short_cell from, mzp_short_cell to, mzp_cell *out) {
  int rows = abs(to.row - from.row), cols = abs(to.col - from.col);
  int up = from.row < to.row ? -1 : 1, left = from.col < to.col ? -1 : 1;
  int diagonals = eight ? MZP_MIN(rows, cols) : 0;
  mzp_cell cell = mzp_lengthen(to);
  for (int i = diagonals; i < cols; i++) *--out = (mzp_cell){cell.row, cell.col += left};
  for (int i = diagonals; i < rows; i++) *--out = (mzp_cell){cell.row += up, cell.col};
  for (int i = 0; i < diagonals; i++) *--out = (mzp_cell){cell.row += up, cell.col += left};
  return out;
}

static void trace_jumps(const jump_search *search, bool eight, mzp_path *path, mzp_status *status) {
  const jump_node *nodes = search->jumps->nodes, *goal = &nodes[search->best_goal];
  size_t steps = 0;
  for (const jump_node *node = goal; node != &nodes[node->parent]; node = &nodes[node->parent]) {
    size_t rows = (size_t)abs(node->point.row - nodes[node->parent].point.row),
           cols = (size_t)abs(node->point.col - nodes[node->parent].point.col);
    steps += eight ? MZP_MAX(rows, cols) : rows + cols;
    if (!mzp_keep_going(status, 1)) return;
  }
  if (!MZP_RESERVE(&path->cells, steps + 1, status)) return;
  path->cells.count = steps + 1;
  mzp_cell *out = path->cells.items + steps;
  *out = mzp_lengthen(goal->point);
  for (const jump_node *node = goal; node != &nodes[node->parent]; node = &nodes[node->parent]) {
    mzp_cell *before = out;
    out = trace_jump(eight, nodes[node->parent].point, node->point, out);
    if (!mzp_keep_going(status, (size_t)(before - out))) return;
  }
}

/* Position 0 of the memory is a sweep that every query disturbs, so it stands for none. */
static mzp_jumps *new_jumps(const mzp_corners *corners, mzp_status *status) {
  size_t count = corners->count + MZP_CORNERS_MAX_GUESTS;
  size_t bytes = sizeof(mzp_jumps) + count * sizeof(jump_node);
  mzp_jumps *jumps = mzp_alloc_zeroed(1, bytes, status);
  if (!jumps) return NULL;
  jumps->bytes = bytes;
  for (size_t i = 0; i < count; i++) jumps->nodes[i].label = JUMP_UNSEEN;
  jump_memory everywhere = {.extent = {{0, 0}, {INT16_MAX, INT16_MAX}}};
  if (MZP_APPEND(&jumps->memory, everywhere, status)) return jumps;
  mzp_jumps_release(jumps);
  return NULL;
}

static bool prepare_jumps(const mzp_query *query, bool eight, mzp_status *status) {
  mzp_map *map = query->map;
  mzp_scratch *scratch = query->scratch;
  if (!mzp_corners_prepare(&map->corners, map->grid, MZP_WALL_ENDS, eight, status)) return false;
  if (!map->jumps[eight]) map->jumps[eight] = new_jumps(map->corners, status);
  if (!scratch->jump) scratch->jump = mzp_alloc_zeroed(1, sizeof *scratch->jump, status);
  return mzp_ok(status);
}

/* Whether a wall at `cell` would block the way that a sweep takes. */
static bool blocks_jump(bool eight, mzp_short_cell from, mzp_short_cell to, mzp_cell cell) {
  int rows = abs(to.row - from.row), cols = abs(to.col - from.col);
  int row = to.row < from.row ? from.row - cell.row : cell.row - from.row;
  int col = to.col < from.col ? from.col - cell.col : cell.col - from.col;
  if ((unsigned)row > (unsigned)rows || (unsigned)col > (unsigned)cols) return false;
  if (!eight) return col == 0 || row == rows;
  return abs(row - col) <= 1 || (row == rows && col > row) || (col == cols && row > col);
}

static bool is_way_blocked(const jump_search *search, bool eight, const mzp_cells *walls) {
  const jump_node *nodes = search->jumps->nodes, *node = &nodes[search->best_goal];
  for (; walls->count && node != &nodes[node->parent]; node = &nodes[node->parent])
    for (size_t i = 0; i < walls->count; i++)
      if (blocks_jump(eight, nodes[node->parent].point, node->point, walls->items[i])) return true;
  return false;
}

/* Searches with the `avoid` cells as walls. NAN if the way that it finds meets one of `ignored`. */
static double search_by_jumps(const mzp_query *query, const mzp_cells *avoid,
                              const mzp_cells *ignored, mzp_path *path, uint64_t *work,
                              mzp_status *status) {
  bool eight = query->rules.headings == 8;
  uint64_t beyond = mzp_rules_whole_limit(&query->rules) + 1;
  jump_search search = {.corners = query->map->corners,
                        .jumps = query->map->jumps[eight],
                        .scratch = query->scratch->jump,
                        .goals = &query->goals,
                        .avoid = avoid,
                        .aim = mzp_box_around(&query->goals),
                        .bound = beyond};
  if (mzp_corners_patch(search.corners, MZP_WALL_ENDS, search.goals, avoid, status) &&
      queue_starts(&search, eight, &query->starts, status)) {
    if (eight)
      run_jumps(&search, true, status);
    else
      run_jumps(&search, false, status);
  }
  double length = search.bound < beyond && mzp_ok(status) ? (double)search.bound : INFINITY;
  if (isfinite(length) && is_way_blocked(&search, eight, ignored)) length = NAN;
  if (isfinite(length) && path) trace_jumps(&search, eight, path, status);
  for (size_t i = 0; i < search.scratch->seen.count; i++)
    search.jumps->nodes[search.scratch->seen.items[i]].label = JUMP_UNSEEN;
  search.scratch->seen.count = 0;
  mzp_corners_unpatch(search.corners);
  *work += search.work;
  return length;
}

/* Where corners are few, sweeps are long, and an avoided cell spoils many remembered ones though it
 * seldom lies on the way. There it pays to try without. */
double mzp_jump_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                         mzp_status *status) {
  enum { FEW_AVOIDED = 16, CELLS_A_CORNER = 100 };
  const mzp_cells *avoid = &query->rules.avoid, none = {0};
  if (!prepare_jumps(query, query->rules.headings == 8, status)) return INFINITY;
  double length = NAN;
  if (avoid->count <= FEW_AVOIDED &&
      query->map->corners->count < mzp_grid_size(query->map->grid) / CELLS_A_CORNER)
    length = search_by_jumps(query, &none, avoid, path, work, status);
  return isnan(length) ? search_by_jumps(query, avoid, &none, path, work, status) : length;
}

size_t mzp_jumps_bytes(const mzp_jumps *jumps) {
  return jumps ? jumps->bytes + jumps->memory.capacity * sizeof(jump_memory) : 0;
}

void mzp_jumps_release(mzp_jumps *jumps) {
  if (jumps) mzp_free(jumps->memory.items);
  mzp_free(jumps);
}

size_t mzp_jump_scratch_bytes(const mzp_jump_scratch *scratch) {
  if (!scratch) return 0;
  return sizeof *scratch + mzp_buckets_bytes(&scratch->queue) +
         scratch->seen.capacity * sizeof(uint32_t);
}

void mzp_jump_scratch_release(mzp_jump_scratch *scratch) {
  if (!scratch) return;
  mzp_buckets_release(&scratch->queue);
  mzp_free(scratch->seen.items);
  mzp_free(scratch);
}
