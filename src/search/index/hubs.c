#include "search/index/hubs.h"

mzp_hubs *mzp_hubs_new(uint32_t count, mzp_status *status) {
  mzp_hubs *hubs = mzp_alloc_zeroed(1, sizeof *hubs, status);
  if (!hubs) return nullptr;
  hubs->count = count;
  hubs->labels = mzp_alloc(count, sizeof *hubs->labels, status);
  hubs->candidates = mzp_alloc(count + 1, sizeof *hubs->candidates, status);
  hubs->reached = mzp_alloc(count, sizeof *hubs->reached, status);
  hubs->bytes = sizeof *hubs + count * (sizeof(mzp_label) + sizeof(uint32_t) + sizeof(uint64_t));
  if (mzp_ok(status)) return hubs;
  mzp_hubs_release(hubs);
  return nullptr;
}

void mzp_hubs_forget(mzp_hubs *hubs) {
  if (!hubs->base) {
    hubs->base = (uint64_t)1 << 62;
    for (uint32_t i = 0; i < hubs->count; i++) hubs->reached[i] = hubs->base;
  }
  hubs->base -= MZP_UNREACHED;
}

void mzp_hubs_add_source(mzp_hubs *hubs, uint32_t corner, uint64_t length) {
  mzp_label label = hubs->labels[corner];
  uint64_t *reached = hubs->reached, offset = hubs->base + length;
  for (size_t i = 0; i < label.count; i++) {
    uint64_t *at = &reached[mzp_arc_node(label.entries[i])],
             through = offset + mzp_arc_length(label.entries[i]);
    *at = MZP_MIN(*at, through);
  }
}

static uint64_t least_through(const mzp_hubs *hubs, const mzp_arc *entries, size_t count) {
  uint64_t least[2] = {UINT64_MAX, UINT64_MAX}; /* two chains, to overlap their latencies */
  for (size_t i = 0; i < count; i += 2) {
    mzp_arc a = entries[i], b = entries[MZP_MIN(i + 1, count - 1)];
    least[0] = MZP_MIN(least[0], hubs->reached[mzp_arc_node(a)] + mzp_arc_length(a));
    least[1] = MZP_MIN(least[1], hubs->reached[mzp_arc_node(b)] + mzp_arc_length(b));
  }
  return MZP_MIN(least[0], least[1]) - hubs->base;
}

uint64_t mzp_hubs_length(const mzp_hubs *hubs, uint32_t corner) {
  return least_through(hubs, hubs->labels[corner].entries, hubs->labels[corner].count);
}

static bool reserve_entries(mzp_hubs *hubs, size_t count, mzp_status *status) {
  enum { LARGEST_BLOCK = 1 << 16 };
  if (hubs->spare && count <= (size_t)(hubs->spare_end - hubs->spare)) return true;
  size_t size = count + MZP_MIN(4 * (size_t)hubs->count, LARGEST_BLOCK);
  if (!MZP_RESERVE(&hubs->blocks, 1, status)) return false;
  mzp_arc *block = mzp_alloc(size, sizeof *block, status);
  if (!block) return false;
  hubs->blocks.items[hubs->blocks.count++] = hubs->spare = block;
  hubs->spare_end = block + size;
  hubs->bytes += size * sizeof *block + 2 * sizeof block;
  return true;
}

/* Makes the corner's upward neighbours the sources, and lists the hubs that they reach. */
static size_t gather_candidates(mzp_hubs *hubs, const mzp_hierarchy *hierarchy, uint32_t corner,
                                uint64_t *work) {
  const mzp_hierarchy_node *node = &hierarchy->nodes[corner];
  uint64_t *reached = hubs->reached;
  size_t count = 0;
  mzp_hubs_forget(hubs);
  for (uint32_t k = 0; k < node->count; k++) {
    mzp_arc arc = hierarchy->pool.items[node->first + k];
    mzp_label label = hubs->labels[mzp_arc_node(arc)];
    uint64_t offset = hubs->base + mzp_arc_length(arc), stale = hubs->base + MZP_UNREACHED;
    if (reached[mzp_arc_node(label.entries[label.count - 1])] <= offset) continue;
    for (size_t i = 0; i < label.count; i++) {
      uint32_t hub = hubs->candidates[count] = mzp_arc_node(label.entries[i]);
      uint64_t through = offset + mzp_arc_length(label.entries[i]);
      count += reached[hub] >= stale;
      reached[hub] = MZP_MIN(reached[hub], through);
    }
    *work += 30 + 3 * label.count / 2;
  }
  return count;
}

/* A candidate is needless if a hub above it lies on a way to it that is no longer. */
uint64_t mzp_hubs_step(mzp_hubs *hubs, const mzp_hierarchy *hierarchy, mzp_status *status) {
  const uint32_t *top = hierarchy->order + hubs->count - 1;
  uint32_t corner = *(top - hubs->labelled);
  uint64_t work = 40;
  size_t candidates = gather_candidates(hubs, hierarchy, corner, &work), count = 0;
  if (!reserve_entries(hubs, candidates + 1, status)) return work;
  for (size_t i = 0; i < candidates; i++) {
    uint32_t hub = hubs->candidates[i];
    mzp_label label = hubs->labels[*(top - hub)];
    uint64_t length = hubs->reached[hub] - hubs->base;
    if (length >> MZP_ARC_LENGTH_BITS) mzp_fail_code(status, SQLITE_TOOBIG);
    hubs->spare[count] = mzp_arc_to(hub, length);
    count += least_through(hubs, label.entries, label.count - 1) > length;
    work += 12 + 3 * label.count / 4;
  }
  hubs->spare[count++] = mzp_arc_to(hubs->labelled++, 0);
  hubs->labels[corner] = (mzp_label){hubs->spare, count};
  hubs->spare += count;
  return work;
}

void mzp_hubs_release(mzp_hubs *hubs) {
  if (!hubs) return;
  for (size_t i = 0; i < hubs->blocks.count; i++) mzp_free(hubs->blocks.items[i]);
  mzp_free(hubs->blocks.items);
  mzp_free(hubs->labels);
  mzp_free(hubs->candidates);
  mzp_free(hubs->reached);
  mzp_free(hubs);
}
