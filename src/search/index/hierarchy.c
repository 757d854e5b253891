#include "search/index/hierarchy.h"

constexpr uint64_t NO_NEIGHBOUR = (uint64_t)1 << 60;
enum { TAKEN_OUT = INT32_MAX }; /* as a priority */

mzp_hierarchy *mzp_hierarchy_new(const mzp_corners *corners, bool eight, mzp_status *status) {
  mzp_hierarchy *h = mzp_alloc_zeroed(1, sizeof *h, status);
  if (!h) return nullptr;
  h->eight = eight;
  h->count = corners->count;
  h->nodes = mzp_alloc_zeroed(h->count, sizeof *h->nodes, status);
  h->order = mzp_alloc(h->count, sizeof *h->order, status);
  h->lengths = mzp_alloc(h->count, sizeof *h->lengths, status);
  h->sightings = mzp_alloc(mzp_sweep_room(corners), sizeof *h->sightings, status);
  if (!mzp_ok(status) || !MZP_RESERVE(&h->pool, 1, status)) {
    mzp_hierarchy_release(h);
    return nullptr;
  }
  for (uint32_t i = 0; i < h->count; i++) h->lengths[i] = NO_NEIGHBOUR;
  return h;
}

static mzp_arc *arcs_of(const mzp_hierarchy *h, uint32_t node) {
  return h->pool.items + h->nodes[node].first;
}

/* Adds an arc one way, or shortens the one that there is. May move the pool. */
static bool put_arc(mzp_hierarchy *h, uint32_t from, mzp_arc arc, mzp_status *status) {
  mzp_hierarchy_node *node = &h->nodes[from];
  mzp_arc *arcs = arcs_of(h, from);
  for (uint32_t i = 0; i < node->count; i++)
    if (mzp_arc_node(arcs[i]) == mzp_arc_node(arc)) {
      arcs[i] = MZP_MIN(arcs[i], arc);
      return true;
    }
  if (node->count == node->capacity) {
    node->capacity = MZP_MAX(2 * node->count, 4);
    if (!MZP_RESERVE(&h->pool, node->capacity, status)) return false;
    memcpy(h->pool.items + h->pool.count, arcs_of(h, from), node->count * sizeof arc);
    node->first = (uint32_t)h->pool.count;
    h->pool.count += node->capacity;
  }
  arcs_of(h, from)[node->count++] = arc;
  return true;
}

static bool join_nodes(mzp_hierarchy *h, uint32_t a, uint32_t b, uint64_t length,
                       mzp_status *status) {
  if (length >> MZP_ARC_LENGTH_BITS) return mzp_fail_code(status, SQLITE_TOOBIG);
  return put_arc(h, a, mzp_arc_to(b, length), status) &&
         put_arc(h, b, mzp_arc_to(a, length), status);
}

/* Few arcs mean few shortcuts, and a shallow hierarchy means short labels. Ranks scatter ties. */
static void queue_node(mzp_hierarchy *h, uint32_t number, mzp_status *status) {
  mzp_hierarchy_node *node = &h->nodes[number];
  uint32_t priority = 1 + node->count + node->depth;
  if (priority == node->priority) return;
  node->priority = priority;
  mzp_queued entry = {.key = priority, .rank = number * 0x9E3779B1U, .via = number};
  mzp_queue_push(&h->queue, entry, 0, status);
}

/* Joins the next corner to those that can follow it in the quadrants that a taut path can have. */
static uint64_t connect_corner(mzp_hierarchy *h, mzp_corners *corners, mzp_status *status) {
  uint64_t work = 0, run;
  while (!(run = mzp_get_run(corners->numbered, h->position, MZP_RUN))) h->position += MZP_RUN;
  size_t at = h->position + (size_t)__builtin_ctzll(run);
  h->position = at + 1;
  mzp_short_cell from = {(int16_t)(at / corners->row_bits - 1),
                         (int16_t)(at % corners->row_bits - 1)};
  for (unsigned quadrant = 0; quadrant < MZP_QUADRANTS; quadrant++) {
    if (!mzp_bit(corners->by_row[MZP_WALL_SIDES].planes[mzp_sides_plane(quadrant)], at)) continue;
    size_t count = mzp_sweep_taut(corners, h->eight, from, quadrant, h->sightings, &work);
    for (size_t i = 0; i < count; i++)
      join_nodes(h, h->connected, h->sightings[i].target / MZP_QUADRANTS,
                 mzp_length_between(h->eight, from, h->sightings[i].point), status);
    work += count * (20 + count);
  }
  if (++h->connected < h->count) return work;
  for (uint32_t i = 0; i < h->count; i++) queue_node(h, i, status);
  return work + 20 * (uint64_t)h->count;
}

static void drop_arc(mzp_hierarchy *h, uint32_t from, uint32_t to) {
  mzp_arc *arcs = arcs_of(h, from), *arc = arcs;
  while (mzp_arc_node(*arc) != to) arc++;
  *arc = arcs[--h->nodes[from].count];
}

/* Whether the node in `lengths` reaches `to` within `length` by one arc or two. */
static bool has_witness(const mzp_hierarchy *h, uint32_t to, uint64_t length, uint64_t *work) {
  if (h->lengths[to] <= length) return true;
  const mzp_arc *arcs = arcs_of(h, to);
  uint32_t i = 0, count = h->nodes[to].count;
  while (i < count && h->lengths[mzp_arc_node(arcs[i])] + mzp_arc_length(arcs[i]) > length) i++;
  *work += 12 + i / 2;
  return i < count;
}

/* Adds the shortcuts from the `first`th neighbour of a node that is gone to the later ones. */
static uint64_t bypass_node(mzp_hierarchy *h, uint32_t gone, uint32_t first, mzp_status *status) {
  uint32_t count = h->nodes[gone].count;
  const mzp_arc *around = arcs_of(h, gone);
  uint32_t from = mzp_arc_node(around[first]), degree = h->nodes[from].count;
  uint64_t work = 60 + 2 * (uint64_t)degree;
  const mzp_arc *arcs = arcs_of(h, from);
  for (uint32_t i = 0; i < degree; i++) h->lengths[mzp_arc_node(arcs[i])] = mzp_arc_length(arcs[i]);
  h->shortcuts.count = 0;
  for (uint32_t i = first + 1; i < count; i++) {
    uint64_t length = mzp_arc_length(around[first]) + mzp_arc_length(around[i]);
    if (!has_witness(h, mzp_arc_node(around[i]), length, &work))
      h->shortcuts.items[h->shortcuts.count++] = mzp_arc_to(mzp_arc_node(around[i]), length);
  }
  for (uint32_t i = 0; i < degree; i++) h->lengths[mzp_arc_node(arcs[i])] = NO_NEIGHBOUR;
  for (size_t i = 0; i < h->shortcuts.count; i++)
    join_nodes(h, from, mzp_arc_node(h->shortcuts.items[i]), mzp_arc_length(h->shortcuts.items[i]),
               status);
  return work + 2 * (uint64_t)(count - first) + h->shortcuts.count * (20 + degree);
}

static void sort_arcs(mzp_arc *arcs, uint32_t count) {
  for (uint32_t i = 1; i < count; i++) {
    mzp_arc arc = arcs[i];
    uint32_t at = i;
    for (; at && arcs[at - 1] > arc; at--) arcs[at] = arcs[at - 1];
    arcs[at] = arc;
  }
}

static uint64_t contract_node(mzp_hierarchy *h, mzp_status *status) {
  mzp_queued next = {};
  uint64_t work = 0;
  while (mzp_queue_pop(&h->queue, &next) && next.key != h->nodes[next.via].priority) work += 40;
  mzp_hierarchy_node *node = &h->nodes[next.via];
  node->priority = TAKEN_OUT;
  h->widest = MZP_MAX(h->widest, node->count);
  h->order[h->contracted++] = next.via;
  h->shortcuts.count = 0;
  if (!MZP_RESERVE(&h->shortcuts, node->count, status)) return work;
  sort_arcs(arcs_of(h, next.via), node->count);
  for (uint32_t i = 0; i < node->count; i++)
    drop_arc(h, mzp_arc_node(arcs_of(h, next.via)[i]), next.via);
  for (uint32_t i = 0; i < node->count && mzp_ok(status); i++) {
    uint32_t neighbour = mzp_arc_node(arcs_of(h, next.via)[i]);
    work += bypass_node(h, next.via, i, status);
    h->nodes[neighbour].depth = MZP_MAX(h->nodes[neighbour].depth, node->depth + 1);
    queue_node(h, neighbour, status);
  }
  return work + 60;
}

uint64_t mzp_hierarchy_step(mzp_hierarchy *h, mzp_corners *corners, mzp_status *status) {
  return h->connected < h->count ? connect_corner(h, corners, status) : contract_node(h, status);
}

size_t mzp_hierarchy_bytes(const mzp_hierarchy *h) {
  if (!h) return 0;
  return sizeof *h + h->count * (sizeof *h->nodes + sizeof *h->order + sizeof *h->lengths) +
         mzp_block_bytes(h->sightings) + mzp_queue_bytes(&h->queue) +
         (h->pool.capacity + h->shortcuts.capacity) * sizeof(mzp_arc);
}

void mzp_hierarchy_release(mzp_hierarchy *h) {
  if (!h) return;
  mzp_free(h->nodes);
  mzp_free(h->order);
  mzp_free(h->lengths);
  mzp_free(h->sightings);
  mzp_free(h->pool.items);
  mzp_free(h->shortcuts.items);
  mzp_queue_release(&h->queue);
  mzp_free(h);
}
