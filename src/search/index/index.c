#include "search/index/index.h"
#include "search/index/lookup.h"
#include "search/jump/jump.h"

constexpr uint64_t ENDLESS_BUDGET = UINT64_MAX / 2;

struct mzp_index {
  mzp_hierarchy *hierarchy; /* only while it is being built */
  mzp_hubs *hubs;
  size_t refused_limit; /* a limit on the map's bytes that it is known not to fit */
  mzp_lookup lookup;
};

bool mzp_index_is_ready(const mzp_index *index) {
  return index && index->hubs && !index->hierarchy;
}

static void demolish_index(mzp_index *index) {
  mzp_hierarchy_release(index->hierarchy);
  mzp_hubs_release(index->hubs);
  index->hierarchy = nullptr;
  index->hubs = nullptr;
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
  index->hierarchy = nullptr;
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

/* On scattered obstacles the nodes that remain get ever more arcs, so the build's time grows much
 * faster than the map. */
static bool is_too_dense(const mzp_hierarchy *h) {
  enum { WIDE = 32, FEW_ARCS = 1 << 18, ARCS_A_NODE = 6 };
  if (!h) return false;
  uint64_t arcs = (uint64_t)(h->count - h->contracted) * h->widest;
  return h->widest >= WIDE && arcs > FEW_ARCS && arcs > (uint64_t)ARCS_A_NODE * h->count;
}

/* Spines only save time, so a finished index does without if there is no room for them. */
static void add_spines(mzp_index *index, const mzp_query *query, mzp_status *status) {
  const mzp_map *map = query->map;
  if (mzp_map_bytes(map) + mzp_spines_price(map->corners) > query->byte_limit) return;
  mzp_status own = {.db = status->db};
  index->lookup.spines = mzp_spines_mark(map->corners, query->rules.headings == 8, &own);
  if (own.code == SQLITE_INTERRUPT) mzp_fail_code(status, own.code);
}

/* Builds until the account has spent `budget` in all. */
static void build_index(mzp_index *index, const mzp_query *query, uint64_t budget,
                        mzp_status *status) {
  mzp_status own = {.db = status->db};
  const bool eight = query->rules.headings == 8;
  size_t besides = mzp_map_bytes(query->map) - mzp_index_bytes(index);
  while (query->account->spent < budget && !mzp_index_is_ready(index)) {
    bool is_first = !index->hierarchy;
    uint64_t work = build_step(index, query->map, eight, &own);
    query->account->spent += work;
    if (is_first) besides = mzp_map_bytes(query->map) - mzp_index_bytes(index);
    query->map->unindexable[eight] = own.code == SQLITE_TOOBIG || is_too_dense(index->hierarchy);
    if (query->map->unindexable[eight] || besides + expected_bytes(index) > query->byte_limit)
      mzp_fail_code(&own, SQLITE_TOOBIG);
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
  if (mzp_index_is_ready(index)) add_spines(index, query, status);
}

/* A build begins once the searches have cost about what the cheapest builds do, and then takes less
 * than they do, so a guess that proves too low at worst about doubles a statement's time. */
static uint64_t automatic_budget(const mzp_query *query) {
  enum { WORK_A_CORNER = 2000, WORK_A_MAZE_CORNER = 500, LEAST_WORK = 50000 };
  const mzp_account *account = query->account;
  uint64_t setting_out = LEAST_WORK + mzp_grid_size(query->map->grid) / 2;
  if (account->earned < setting_out) return 0;
  mzp_survey survey = mzp_map_survey(query->map);
  uint64_t price = (uint64_t)survey.corners * (survey.open ? WORK_A_CORNER : WORK_A_MAZE_CORNER);
  if (account->earned < setting_out + price) return 0;
  return (account->earned - setting_out) / 4 * 3;
}

/* A lookup sweeps from each end, and tries the direct way between each pair of them. With many of
 * both, one search from all the starts is quicker. */
static bool has_few_ends(const mzp_query *query) {
  enum { MOST_STARTS = 128, FEW_STARTS = 8, FEW_PAIRS = 4096 };
  const uint64_t starts = query->starts.count;
  return starts <= FEW_STARTS ||
         (starts <= MOST_STARTS && starts * query->goals.count <= FEW_PAIRS);
}

bool mzp_index_ready_for(const mzp_query *query, mzp_status *status) {
  enum { LEAST_BYTES_A_CORNER = 100 };
  if (query->index == MZP_INDEX_NEVER || query->rules.avoid.count || !has_few_ends(query) ||
      !mzp_jump_suits(query))
    return false;
  const bool eight = query->rules.headings == 8;
  mzp_index **index = &query->map->indexes[eight];
  if (mzp_index_is_ready(*index)) return true;
  if (query->map->unindexable[eight]) return false;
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

double mzp_index_shortest(const mzp_query *query, mzp_status *status) {
  mzp_index *index = query->map->indexes[query->rules.headings == 8];
  return mzp_lookup_shortest(&index->lookup, index->hubs, query, status);
}

bool mzp_index_lengths(const mzp_query *query, double *lengths, mzp_status *status) {
  mzp_index *index = query->map->indexes[query->rules.headings == 8];
  return mzp_lookup_lengths(&index->lookup, index->hubs, query, lengths, status);
}

size_t mzp_index_bytes(const mzp_index *index) {
  if (!index) return 0;
  return sizeof *index + mzp_hierarchy_bytes(index->hierarchy) +
         (index->hubs ? index->hubs->bytes : 0) + mzp_lookup_bytes(&index->lookup);
}

void mzp_index_release(mzp_index *index) {
  if (!index) return;
  demolish_index(index);
  mzp_lookup_release(&index->lookup);
  mzp_free(index);
}
