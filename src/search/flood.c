/* Dial's algorithm: a ring of lists, one for each length still to come. A cell costs the same from
 * every side, so its first length is final and one bit of state is enough. A textbook search spends
 * its time on mispredicted branches; here each neighbour is always written to the end of a list,
 * and the list grows only if the neighbour was new. */
#include "search/flood.h"
#include <math.h>
#include <stdlib.h>

/* A cell's byte. Below the flags is its kind, and once it is settled the move that entered it. */
enum { FLOOD_SEEN = 128, FLOOD_GOAL = 64, FLOOD_KINDS = 64, FLOOD_SOURCE = 4, FLOOD_RING = 256 };

/* A list's item is a position in the plane, with the heading that entered it above. */
enum { FLOOD_HEADING_SHIFT = 30, FLOOD_POSITION = (1 << FLOOD_HEADING_SHIFT) - 1 };

typedef MZP_ARRAY(uint32_t) flood_list;

typedef struct {
  uint32_t position;
  uint64_t length;
} flood_hit;

typedef struct mzp_flood_scratch {
  MZP_ARRAY(uint8_t) plane; /* a row of walls, the rows with a wall after each, a row of walls */
  MZP_ARRAY(flood_hit) hits;
  size_t lists_used;
  flood_list fresh, ring[FLOOD_RING];
} mzp_flood_scratch;

typedef struct {
  const mzp_query *query;
  mzp_flood_scratch *scratch;
  uint32_t stride;
  uint32_t tolls[FLOOD_KINDS], ring_mask;
  size_t hits_wanted;
  uint64_t settled;
} flood;

typedef enum { FLOOD_FOR_LENGTHS, FLOOD_FOR_PATH, FLOOD_FOR_FIELD } flood_purpose;

bool mzp_flood_accepts(const mzp_rules *rules) {
  const mzp_grid *grid = rules->grid;
  if (!mzp_rules_are_plain(rules) || rules->headings != 4) return false;
  if (!rules->by_cell) return true;
  if (!grid->kinds || grid->palette->count > FLOOD_KINDS || grid->min_cost < 1 ||
      grid->max_cost >= FLOOD_RING)
    return false;
  for (int kind = 0; kind < grid->palette->count; kind++)
    if (grid->palette->costs[kind] != (int)grid->palette->costs[kind]) return false;
  return true;
}

static uint32_t position_of(const flood *f, mzp_cell cell) {
  return (uint32_t)(cell.row + 1) * f->stride + (uint32_t)cell.col;
}

static mzp_cell cell_at_position(const flood *f, uint32_t position) {
  return (mzp_cell){(int32_t)(position / f->stride) - 1, (int32_t)(position % f->stride)};
}

/* Writes up to MZP_RUN bytes too many, which the next row overwrites. */
MZP_INLINE void fill_plane_row(const mzp_grid *grid, size_t index, bool weighted, uint8_t *line) {
  for (size_t col = 0; col < (size_t)grid->cols; col += MZP_RUN) {
    uint64_t walls = ~mzp_get_run(grid->free_bits, index + col, MZP_RUN);
#pragma GCC unroll 7
    for (size_t i = 0; i < MZP_RUN; i += 8)
      mzp_store64(line + col + i, mzp_bits_to_bytes(walls >> i) * FLOOD_SEEN);
  }
  for (size_t col = 0; weighted && col < (size_t)grid->cols; col += 8)
    mzp_store64(line + col, mzp_load64(line + col) | mzp_load64(grid->kinds + index + col));
  line[grid->cols] = FLOOD_SEEN;
}

static bool fill_plane(flood *f, mzp_status *status) {
  const mzp_rules *rules = &f->query->rules;
  const mzp_grid *grid = rules->grid;
  size_t stride = f->stride, rows = (size_t)grid->rows;
  if (!MZP_RESERVE(&f->scratch->plane, (rows + 2) * stride + MZP_RUN, status)) return false;
  uint8_t *plane = f->scratch->plane.items;
  memset(plane, FLOOD_SEEN, stride);
  for (size_t row = 0; row < rows && mzp_keep_going(status, stride / 32 + 1); row++)
    fill_plane_row(grid, row * (size_t)grid->cols, rules->by_cell, plane + (row + 1) * stride);
  memset(plane + (rows + 1) * stride, FLOOD_SEEN, stride);
  for (size_t i = 0; i < rules->avoid.count; i++)
    plane[position_of(f, rules->avoid.items[i])] = FLOOD_SEEN;
  return mzp_ok(status);
}

static bool begin_flood(flood *f, const mzp_query *query, mzp_status *status) {
  const mzp_grid *grid = query->rules.grid;
  mzp_scratch *owner = query->scratch;
  if (!owner->flood) owner->flood = mzp_alloc_zeroed(1, sizeof *owner->flood, status);
  *f = (flood){
      .query = query, .scratch = owner->flood, .stride = (uint32_t)grid->cols + 1, .ring_mask = 1};
  if (!f->scratch || !fill_plane(f, status)) return false;
  for (int kind = 0; query->rules.by_cell && kind < grid->palette->count; kind++) {
    f->tolls[kind] = (uint32_t)grid->palette->costs[kind];
    while (f->ring_mask < f->tolls[kind]) f->ring_mask = 2 * f->ring_mask + 1;
  }
  f->scratch->lists_used = MZP_MAX(f->scratch->lists_used, f->ring_mask + 1);
  for (size_t i = 0; i <= f->ring_mask; i++) f->scratch->ring[i].count = 0;
  f->scratch->hits.count = 0;

  uint8_t *plane = f->scratch->plane.items;
  for (size_t i = 0; i < query->goals.count; i++) {
    uint8_t *byte = &plane[position_of(f, query->goals.items[i])];
    f->hits_wanted += !(*byte & FLOOD_GOAL);
    *byte |= FLOOD_GOAL;
  }
  for (size_t i = 0; i < query->starts.count; i++) {
    uint32_t position = position_of(f, query->starts.items[i]);
    if (plane[position] & FLOOD_SEEN) continue;
    plane[position] |= FLOOD_SEEN;
    if (!MZP_APPEND(&f->scratch->ring[0], position, status)) return false;
  }
  return true;
}

/* Notes the goals in a list. False once there are enough. */
static bool collect_hits(flood *f, const flood_list *list, uint64_t length, mzp_status *status) {
  for (size_t i = 0; i < list->count; i++) {
    flood_hit hit = {list->items[i] & FLOOD_POSITION, length};
    if (f->scratch->plane.items[hit.position] & FLOOD_GOAL &&
        (!MZP_APPEND(&f->scratch->hits, hit, status) || f->scratch->hits.count == f->hits_wanted))
      return false;
  }
  return true;
}

/* Writes the unseen neighbours of a list's cells to `fresh`. Returns the cells' bytes, ored. */
MZP_INLINE unsigned settle_list(const flood *f, const flood_list *list, flood_list *fresh,
                                flood_purpose purpose, float *field, float distance) {
  const uint32_t stride = f->stride, offsets[] = {1, UINT32_MAX, stride, 0 - stride};
  const unsigned shift = FLOOD_HEADING_SHIFT + 32 - (unsigned)__builtin_clz(stride);
  const uint64_t reciprocal = ((uint64_t)1 << shift) / stride + 1;
  uint8_t *restrict plane = f->scratch->plane.items;
  uint32_t *restrict out = fresh->items;
  size_t count = 0;
  unsigned flags = 0;
  for (const uint32_t *item = list->items, *end = item + list->count; item < end; item++) {
    uint32_t position = purpose == FLOOD_FOR_PATH ? *item & FLOOD_POSITION : *item;
    flags |= plane[position];
    if (purpose == FLOOD_FOR_PATH)
      plane[position] =
          (uint8_t)((plane[position] & (FLOOD_SEEN | FLOOD_GOAL)) | *item >> FLOOD_HEADING_SHIFT);
    if (purpose == FLOOD_FOR_FIELD)
      field[position - (position * reciprocal >> shift) - (stride - 1)] = distance;
#pragma GCC unroll 4
    for (uint32_t heading = 0; heading < 4; heading++) {
      uint32_t next = position + offsets[heading];
      size_t byte = plane[next];
      plane[next] = (uint8_t)(byte | FLOOD_SEEN);
      out[count] = purpose == FLOOD_FOR_PATH ? next | heading << FLOOD_HEADING_SHIFT : next;
      count += byte < FLOOD_SEEN;
    }
  }
  fresh->count = count;
  return flags;
}

MZP_INLINE bool deal_by_toll(const flood *f, uint64_t length, mzp_status *status) {
  mzp_flood_scratch *scratch = f->scratch;
  const uint8_t *plane = scratch->plane.items;
  for (const uint32_t *item = scratch->fresh.items, *end = item + scratch->fresh.count; item < end;
       item++) {
    uint32_t toll = f->tolls[plane[*item & FLOOD_POSITION] % FLOOD_KINDS];
    flood_list *list = &scratch->ring[(length + toll) & f->ring_mask];
    if (!MZP_APPEND(list, *item, status)) return false;
  }
  return true;
}

MZP_INLINE void run_flood(flood *f, flood_purpose purpose, float *field, mzp_status *status) {
  const mzp_rules *rules = &f->query->rules;
  mzp_flood_scratch *scratch = f->scratch;
  uint64_t limit = mzp_rules_whole_limit(rules);
  size_t waiting = scratch->ring[0].count;
  for (uint64_t length = 0; waiting && length <= limit; length++) {
    flood_list *list = &scratch->ring[length & f->ring_mask];
    flood_list *fresh = rules->by_cell ? &scratch->fresh : &scratch->ring[~length & 1];
    if (!list->count) continue;
    fresh->count = 0;
    if (!MZP_RESERVE(fresh, 4 * list->count + 1, status) || !mzp_keep_going(status, list->count))
      return;
    unsigned flags =
        settle_list(f, list, fresh, purpose, field, (float)((double)length * rules->unit));
    f->settled += list->count;
    if (flags & FLOOD_GOAL && !collect_hits(f, list, length, status)) return;
    if (rules->by_cell && !deal_by_toll(f, length, status)) return;
    waiting += fresh->count - list->count;
    list->count = 0;
  }
}

static void flood_for_lengths(flood *f, uint64_t *work, mzp_status *status) {
  run_flood(f, FLOOD_FOR_LENGTHS, NULL, status);
  *work += f->settled + mzp_grid_size(f->query->rules.grid) / 32;
}

static void trace_flood(const flood *f, mzp_path *path, mzp_status *status) {
  uint8_t *plane = f->scratch->plane.items;
  const mzp_cells *starts = &f->query->starts;
  for (size_t i = 0; i < starts->count; i++) plane[position_of(f, starts->items[i])] = FLOOD_SOURCE;
  mzp_cell cell = cell_at_position(f, f->scratch->hits.items[0].position);
  while (MZP_APPEND(&path->cells, cell, status) && mzp_keep_going(status, 1)) {
    int move = plane[position_of(f, cell)] % FLOOD_KINDS;
    if (move == FLOOD_SOURCE) break;
    cell = mzp_step(cell, move ^ 1);
  }
  mzp_path_reverse(path);
}

double mzp_flood_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                          mzp_status *status) {
  flood f;
  if (!begin_flood(&f, query, status)) return INFINITY;
  f.hits_wanted = 1;
  if (path)
    run_flood(&f, FLOOD_FOR_PATH, NULL, status);
  else
    flood_for_lengths(&f, work, status);
  if (!f.scratch->hits.count) return INFINITY;
  if (path) trace_flood(&f, path, status);
  return (double)f.scratch->hits.items[0].length;
}

static int compare_hits(const void *a, const void *b) {
  uint32_t left = ((const flood_hit *)a)->position, right = ((const flood_hit *)b)->position;
  return (left > right) - (left < right);
}

bool mzp_flood_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                       mzp_status *status) {
  flood f;
  if (!begin_flood(&f, query, status) || !MZP_RESERVE(&f.scratch->hits, 1, status)) return false;
  flood_for_lengths(&f, work, status);
  flood_hit *hits = f.scratch->hits.items;
  qsort(hits, f.scratch->hits.count, sizeof *hits, compare_hits);
  for (size_t i = 0; i < query->goals.count; i++) {
    flood_hit goal = {.position = position_of(&f, query->goals.items[i])};
    const flood_hit *hit = bsearch(&goal, hits, f.scratch->hits.count, sizeof *hits, compare_hits);
    lengths[i] = hit ? (double)hit->length : INFINITY;
  }
  return mzp_ok(status);
}

bool mzp_flood_field(const mzp_query *query, float *field, mzp_status *status) {
  flood f;
  if (begin_flood(&f, query, status)) run_flood(&f, FLOOD_FOR_FIELD, field, status);
  return mzp_ok(status);
}

size_t mzp_flood_scratch_bytes(const mzp_flood_scratch *scratch) {
  if (!scratch) return 0;
  size_t items = scratch->fresh.capacity;
  for (size_t i = 0; i < scratch->lists_used; i++) items += scratch->ring[i].capacity;
  return sizeof *scratch + scratch->plane.capacity + scratch->hits.capacity * sizeof(flood_hit) +
         items * sizeof(uint32_t);
}

void mzp_flood_scratch_release(mzp_flood_scratch *scratch) {
  if (!scratch) return;
  for (size_t i = 0; i < scratch->lists_used; i++) mzp_free(scratch->ring[i].items);
  mzp_free(scratch->fresh.items);
  mzp_free(scratch->hits.items);
  mzp_free(scratch->plane.items);
  mzp_free(scratch);
}
