#include "search/index/index.h"
#include "search/index/hubs.h"
#include "search/jump/jump.h"
#include <math.h>

#define ENDLESS_BUDGET (UINT64_MAX / 2)

/* A corner in sight of one end of a query. */
typedef struct {
  uint32_t corner;
  uint64_t length, least; /* from that end, and at least from end to end by this corner */
} index_gate;

typedef MZP_ARRAY(index_gate) index_gates;

struct mzp_index {
  mzp_hierarchy *hierarchy; /* only while it is being built */
  mzp_hubs *hubs;
  size_t refused_limit; /* a limit on the map's bytes that it is known not to fit */
  MZP_ARRAY(mzp_sighting) sightings;
  index_gates entrances, exits;
};

bool mzp_index_is_ready(const mzp_index *index) {
  return index && index->hubs && !index->hierarchy;
}

static void demolish_index(mzp_index *index) {
  mzp_hierarchy_release(index->hierarchy);
  mzp_hubs_release(index->hubs);
  index->hierarchy = NULL;
  index->hubs = NULL;
}

/* Does a little more of the build and returns the work done. */
static uint64_t build_step(mzp_index *index, mzp_map *map, bool eight, mzp_status *status) {
  mzp_hierarchy *hierarchy = index->hierarchy;
  if (!hierarchy) {
    if (mzp_corners_prepare(&map->corners, map->grid, MZP_WALL_SIDES, eight, status))
      index->hierarchy = mzp_hierarchy_new(map->corners, eight, status);
    return 0;
  }
  if (hierarchy->contracted < hierarchy->count)
    return mzp_hierarchy_step(hierarchy, map->corners, status);
  if (!index->hubs) index->hubs = mzp_hubs_new(hierarchy->count, status);
  if (!index->hubs) return 0;
  if (index->hubs->labelled < hierarchy->count)
    return mzp_hubs_step(index->hubs, hierarchy, status);
  mzp_hierarchy_release(hierarchy);
  index->hierarchy = NULL;
  return 0;
}

/* Labels come out one to three times as long as the widest node, which shows early that they will
 * not fit. */
static uint64_t expected_bytes(const mzp_index *index) {
  const mzp_hierarchy *hierarchy = index->hierarchy;
  uint64_t labels = hierarchy && !index->hubs
                        ? (uint64_t)hierarchy->count * hierarchy->widest * 3 / 2 * sizeof(mzp_arc)
                        : 0;
  return MZP_MAX(labels, mzp_index_bytes(index));
}

/* Builds until the account has spent `budget` in all. */
static void build_index(mzp_index *index, const mzp_query *query, uint64_t budget,
                        mzp_status *status) {
  mzp_status own = {.db = status->db};
  size_t besides = mzp_map_bytes(query->map) - mzp_index_bytes(index);
  while (query->account->spent < budget && !mzp_index_is_ready(index)) {
    bool is_first = !index->hierarchy;
    uint64_t work = build_step(index, query->map, query->rules.headings == 8, &own);
    query->account->spent += work;
    if (is_first) besides = mzp_map_bytes(query->map) - mzp_index_bytes(index);
    if (besides + expected_bytes(index) > query->byte_limit) mzp_fail_code(&own, SQLITE_TOOBIG);
    if (!mzp_ok(&own)) {
      demolish_index(index);
      if (own.code == SQLITE_INTERRUPT) mzp_fail_code(status, own.code);
      if (own.code == SQLITE_TOOBIG) index->refused_limit = query->byte_limit;
      if (own.code == SQLITE_NOMEM)
        query->account->spent = ENDLESS_BUDGET; /* till the next statement */
      return;
    }
    if (!mzp_keep_going(status, work)) return; /* between steps, so that the build can go on */
  }
}

/* A build begins once the searches have cost about what the cheapest builds do, and then takes less
 * than they do, so a guess that proves too low cannot double a statement's time. */
static uint64_t automatic_budget(const mzp_query *query) {
  enum { WORK_A_CORNER = 2000, WORK_A_MAZE_CORNER = 500, LEAST_WORK = 50000 };
  const mzp_account *account = query->account;
  uint64_t setting_out = LEAST_WORK + mzp_grid_size(query->map->grid) / 4;
  if (account->earned < setting_out) return 0;
  mzp_survey survey = mzp_map_survey(query->map);
  uint64_t price = (uint64_t)survey.corners * (survey.open ? WORK_A_CORNER : WORK_A_MAZE_CORNER);
  if (account->earned < setting_out + price) return 0;
  return (account->earned - setting_out) / 4 * 3;
}

bool mzp_index_ready_for(const mzp_query *query, mzp_status *status) {
  enum { LEAST_BYTES_A_CORNER = 100 };
  if (query->index == MZP_INDEX_NEVER || query->rules.avoid.count ||
      query->starts.count > MZP_CORNERS_MAX_PATCHES || !mzp_jump_suits(query))
    return false;
  mzp_index **index = &query->map->indexes[query->rules.headings == 8];
  if (mzp_index_is_ready(*index)) return true;
  uint64_t budget = query->index == MZP_INDEX_NOW ? ENDLESS_BUDGET : automatic_budget(query);
  if (budget <= query->account->spent) return false;
  size_t corners = mzp_map_survey(query->map).corners;
  if (corners >> MZP_NODE_BITS ||
      LEAST_BYTES_A_CORNER * corners + mzp_grid_size(query->map->grid) / 2 >= query->byte_limit)
    return false;
  mzp_status ignored = {.db = status->db};
  if (!*index) *index = mzp_alloc_zeroed(1, sizeof **index, &ignored);
  if (*index && query->byte_limit > (*index)->refused_limit)
    build_index(*index, query, budget, status);
  return mzp_index_is_ready(*index);
}

typedef struct {
  mzp_index *index;
  mzp_corners *corners;
  bool eight;
  mzp_box starts;
  uint64_t best;
} index_lookup;

/* Adds the gates of one end, the most promising first. Returns the length to the nearest start that
 * is in sight and is no corner, or MZP_UNREACHED. */
static uint64_t find_gates(index_lookup *lookup, mzp_cell end, mzp_box other_end,
                           index_gates *gates, mzp_status *status) {
  mzp_corners *corners = lookup->corners;
  mzp_sighting *found = lookup->index->sightings.items;
  mzp_short_cell from = mzp_shorten(end);
  size_t count = 0;
  uint64_t direct = MZP_UNREACHED, work = 0;
  size_t at = mzp_row_position(corners, end.row, end.col);
  if (mzp_bit(corners->numbered, at) || mzp_corners_is_end(corners, from))
    found[count++] = (mzp_sighting){MZP_QUADRANTS * mzp_corner_number(corners, from), from};
  for (unsigned quadrant = 0; quadrant < MZP_QUADRANTS; quadrant++)
    count += mzp_sweep_taut(corners, lookup->eight, from, quadrant, found + count, &work);
  if (!MZP_RESERVE(gates, count, status) || !mzp_keep_going(status, work)) return direct;
  for (size_t i = 0; i < count; i++) {
    index_gate gate = {found[i].target / MZP_QUADRANTS,
                       mzp_length_between(lookup->eight, from, found[i].point), 0};
    if (gate.corner >= corners->count) {
      direct = MZP_MIN(direct, gate.length);
      continue;
    }
    mzp_cell gap = mzp_box_gap(other_end, mzp_lengthen(found[i].point));
    gate.least = gate.length + mzp_open_length(lookup->eight, gap.row, gap.col);
    __builtin_prefetch(&lookup->index->hubs->labels[gate.corner]);
    gates->items[gates->count++] = gate;
  }
  return direct;
}

static void put_best_gate_first(index_gates *gates) {
  size_t best = 0;
  for (size_t i = 1; i < gates->count; i++)
    if (gates->items[i].least < gates->items[best].least) best = i;
  index_gate first = gates->items[0];
  gates->items[0] = gates->items[best];
  gates->items[best] = first;
}

/* Makes sources of those of the first `count` entrances, from `first` on, that could beat `best`.
 */
static void enter_by(index_lookup *lookup, size_t first, size_t count) {
  const index_gate *gates = lookup->index->entrances.items;
  for (size_t i = first; i < count; i++)
    if (gates[i].least < lookup->best)
      mzp_hubs_add_source(lookup->index->hubs, gates[i].corner, gates[i].length);
}

static void leave_by(index_lookup *lookup, size_t count) {
  const index_gate *gates = lookup->index->exits.items;
  for (size_t i = 0; i < count; i++) {
    if (gates[i].least >= lookup->best) continue;
    uint64_t length = gates[i].length + mzp_hubs_length(lookup->index->hubs, gates[i].corner);
    lookup->best = MZP_MIN(lookup->best, length);
  }
}

/* The starts stop sweeps until the lookup ends, which is how a goal sees one with no corner
 * between. */
static bool begin_lookup(index_lookup *lookup, const mzp_query *query, mzp_status *status) {
  bool eight = query->rules.headings == 8;
  mzp_index *index = query->map->indexes[eight];
  *lookup = (index_lookup){index, query->map->corners, eight, mzp_box_around(&query->starts),
                           MZP_UNREACHED};
  mzp_box goals = mzp_box_around(&query->goals);
  index->entrances.count = index->exits.count = 0;
  mzp_hubs_forget(index->hubs);
  if (!MZP_RESERVE(&index->sightings, MZP_QUADRANTS * mzp_sweep_room(lookup->corners), status) ||
      !mzp_corners_patch(lookup->corners, MZP_WALL_SIDES, &query->starts, &query->rules.avoid,
                         status))
    return false;
  for (size_t i = 0; i < query->starts.count && mzp_ok(status); i++)
    find_gates(lookup, query->starts.items[i], goals, &index->entrances, status);
  return mzp_ok(status);
}

static void add_exits(index_lookup *lookup, mzp_cell goal, mzp_status *status) {
  uint64_t direct = find_gates(lookup, goal, lookup->starts, &lookup->index->exits, status);
  lookup->best = MZP_MIN(lookup->best, direct);
}

static double length_within(uint64_t length, const mzp_rules *rules) {
  return length < MZP_UNREACHED && length <= mzp_rules_whole_limit(rules) ? (double)length
                                                                          : INFINITY;
}

/* The most promising pair of gates gives a length that rules out most of the others. */
double mzp_index_shortest(const mzp_query *query, mzp_status *status) {
  bool eight = query->rules.headings == 8;
  mzp_short_cell start = mzp_shorten(query->starts.items[0]),
                 goal = mzp_shorten(query->goals.items[0]);
  if (query->starts.count + query->goals.count == 2 &&
      mzp_way_is_clear(query->map->corners, eight, start, goal))
    return length_within(mzp_length_between(eight, start, goal), &query->rules);
  index_lookup lookup;
  begin_lookup(&lookup, query, status);
  mzp_index *index = lookup.index;
  for (size_t i = 0; i < query->goals.count && mzp_ok(status); i++)
    add_exits(&lookup, query->goals.items[i], status);
  if (index->entrances.count && index->exits.count) {
    put_best_gate_first(&index->entrances);
    put_best_gate_first(&index->exits);
    enter_by(&lookup, 0, 1);
    leave_by(&lookup, 1);
    enter_by(&lookup, 1, index->entrances.count);
    leave_by(&lookup, index->exits.count);
  }
  mzp_corners_unpatch(lookup.corners);
  return length_within(lookup.best, &query->rules);
}

bool mzp_index_lengths(const mzp_query *query, double *lengths, mzp_status *status) {
  index_lookup lookup;
  begin_lookup(&lookup, query, status);
  enter_by(&lookup, 0, lookup.index->entrances.count);
  for (size_t i = 0; i < query->goals.count && mzp_ok(status); i++) {
    lookup.best = MZP_UNREACHED;
    lookup.index->exits.count = 0;
    add_exits(&lookup, query->goals.items[i], status);
    leave_by(&lookup, lookup.index->exits.count);
    lengths[i] = length_within(lookup.best, &query->rules);
  }
  mzp_corners_unpatch(lookup.corners);
  return mzp_ok(status);
}

size_t mzp_index_bytes(const mzp_index *index) {
  if (!index) return 0;
  return sizeof *index + mzp_hierarchy_bytes(index->hierarchy) +
         (index->hubs ? index->hubs->bytes : 0) + index->sightings.capacity * sizeof(mzp_sighting) +
         (index->entrances.capacity + index->exits.capacity) * sizeof(index_gate);
}

void mzp_index_release(mzp_index *index) {
  if (!index) return;
  demolish_index(index);
  mzp_free(index->sightings.items);
  mzp_free(index->entrances.items);
  mzp_free(index->exits.items);
  mzp_free(index);
}
