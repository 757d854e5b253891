/* Hub labels: each corner lists a few hubs with its lengths to them, such that a shortest path
 * between any two corners passes through a hub that both list. */
#ifndef MZP_SEARCH_HUBS_H
#define MZP_SEARCH_HUBS_H

#include "search/index/hierarchy.h"

typedef struct {
  const mzp_arc *entries; /* the last is the corner itself */
  size_t count;
} mzp_label;

/* Hubs are numbered from the top of the hierarchy, so those in use lie together in memory. */
typedef struct {
  uint32_t count, labelled;
  mzp_label *labels; /* by corner */
  uint32_t *candidates;
  MZP_ARRAY(mzp_arc *) blocks;
  mzp_arc *spare, *spare_end; /* the rest of the last block */
  size_t bytes;

  /* `base` plus the length from a source to each hub. Lowering `base` forgets them all at once. */
  uint64_t *reached, base;
} mzp_hubs;

/* No length is this great. */
constexpr uint64_t MZP_UNREACHED = (uint64_t)1 << (MZP_ARC_LENGTH_BITS + 2);

mzp_hubs *mzp_hubs_new(uint32_t count, mzp_status *status);

/* Labels one more corner, until `labelled` is `count`. Otherwise as mzp_hierarchy_step. */
uint64_t mzp_hubs_step(mzp_hubs *hubs, const mzp_hierarchy *hierarchy, mzp_status *status);

MZP_INLINE void mzp_hubs_prefetch(const mzp_hubs *hubs, uint32_t corner) {
  enum { ENTRIES_A_LINE = 8 };
  mzp_label label = hubs->labels[corner];
  for (size_t i = 0; i < label.count; i += ENTRIES_A_LINE)
    __builtin_prefetch(label.entries + i, 0, 2);
}

/* Forgets the sources. */
void mzp_hubs_forget(mzp_hubs *hubs);

/* Adds a source that is `length` from `corner`. */
void mzp_hubs_add_source(mzp_hubs *hubs, uint32_t corner, uint64_t length);

/* The least length from a source to `corner`; MZP_UNREACHED or more if there is no way. */
uint64_t mzp_hubs_length(const mzp_hubs *hubs, uint32_t corner);

/* NULL is allowed. */
void mzp_hubs_release(mzp_hubs *hubs);

#endif
