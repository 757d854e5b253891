/* The jump engine's search, from corner to corner.
 *
 * A state is a corner and a quadrant, and its successors come from one sweep. The map remembers
 * each sweep with the cells that it looked at, and the memory serves any later query whose goals
 * and avoided cells lie clear of those. It is the same as sweeping again, to the order. */
#ifndef MZP_SEARCH_HOPS_H
#define MZP_SEARCH_HOPS_H

#include "search/jump/buckets.h"
#include "search/jump/sweep.h"
#include "search/query.h"

/* A label is a length, and below it a bit for each quadrant that has been queued at that length. */
enum { MZP_LABEL_SHIFT = 8 };

typedef struct {
  uint64_t label;
  uint32_t parent; /* a start is its own */
  mzp_short_cell point;
  uint32_t sweeps[MZP_QUADRANTS]; /* positions in `memory`; 0 if not remembered */
} mzp_hop;

/* A remembered sweep is its extent, its count, and that many sightings. */
typedef union {
  mzp_extent extent;
  uint64_t count;
  mzp_sighting sighting;
} mzp_sweep_memory;

typedef struct mzp_hops {
  MZP_ARRAY(mzp_sweep_memory) memory;
  mzp_hop nodes[]; /* the corners, then the guests */
} mzp_hops;

typedef struct mzp_hop_scratch {
  mzp_buckets queue;
  MZP_ARRAY(uint32_t) seen; /* the nodes that have a label */
} mzp_hop_scratch;

typedef struct {
  mzp_stop_kind kind;
  bool eight;
  mzp_corners *corners;
  mzp_hops *hops;
  mzp_hop_scratch *scratch;
  const mzp_cells *goals, *avoid;
  mzp_box aim;
  uint64_t bound; /* only a shorter length is of use; once a goal is found, its length */
  uint32_t best_goal;
  uint64_t work;
} mzp_hop_search;

/* Makes what searches of this kind need, and readies one. */
bool mzp_hops_begin(mzp_hop_search *search, const mzp_query *query, mzp_stop_kind kind,
                    mzp_status *status);

/* Over MZP_WALL_ENDS it searches for the nearest goal, with the `avoid` cells as walls. Over
 * MZP_WALL_SIDES there are neither, and it labels every corner that a shortest path bends at.
 * mzp_hops_end must follow. */
void mzp_hops_run(mzp_hop_search *search, const mzp_cells *starts, const mzp_cells *avoid,
                  mzp_status *status);
void mzp_hops_end(mzp_hop_search *search);

/* NULL is allowed. */
size_t mzp_hops_bytes(const mzp_hops *hops);
void mzp_hops_release(mzp_hops *hops);
size_t mzp_hop_scratch_bytes(const mzp_hop_scratch *scratch);
void mzp_hop_scratch_release(mzp_hop_scratch *scratch);

#endif
