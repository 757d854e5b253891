/* A contraction hierarchy over a grid's corners, built one corner at a time so that the work can
 * stop and go on. Corners are taken out, least important first; shortcuts keep the lengths between
 * those that remain; each keeps the arcs that it had when it went, which all lead upwards. */
#ifndef MZP_SEARCH_HIERARCHY_H
#define MZP_SEARCH_HIERARCHY_H

#include "search/general/queue.h"
#include "search/jump/sweep.h"

/* An arc, or an entry of a label, is a length above a node's number. */
typedef uint64_t mzp_arc;
enum { MZP_NODE_BITS = 20, MZP_ARC_LENGTH_BITS = 43 };

MZP_INLINE mzp_arc mzp_arc_to(uint32_t node, uint64_t length) {
  return length << MZP_NODE_BITS | node;
}

MZP_INLINE uint32_t mzp_arc_node(mzp_arc arc) {
  return (uint32_t)(arc & mzp_low_bits(MZP_NODE_BITS));
}

MZP_INLINE uint64_t mzp_arc_length(mzp_arc arc) {
  return arc >> MZP_NODE_BITS;
}

typedef struct {
  uint32_t first, count, capacity; /* its arcs in the pool */
  uint32_t depth;                  /* of the hierarchy below it */
  uint32_t priority;
} mzp_hierarchy_node;

typedef struct {
  bool eight;
  uint32_t count;
  uint32_t connected, contracted; /* progress, each up to `count` */
  uint32_t widest;                /* the most arcs that a node had when it went */
  size_t position;                /* of the next corner to connect, in the corners' planes */
  mzp_hierarchy_node *nodes;
  uint32_t *order;   /* the nodes, as they were taken out */
  uint64_t *lengths; /* from one node to each of its neighbours, and far for the rest */
  mzp_sighting *sightings;
  MZP_ARRAY(mzp_arc) pool, shortcuts;
  mzp_queue queue;
} mzp_hierarchy;

mzp_hierarchy *mzp_hierarchy_new(const mzp_corners *corners, bool eight, mzp_status *status);

/* Does a little more, until `contracted` is `count`, and returns the work done. A length too great
 * for an arc is SQLITE_TOOBIG. After a failure the hierarchy can only be released. */
uint64_t mzp_hierarchy_step(mzp_hierarchy *hierarchy, mzp_corners *corners, mzp_status *status);

/* NULL is allowed. */
size_t mzp_hierarchy_bytes(const mzp_hierarchy *hierarchy);
void mzp_hierarchy_release(mzp_hierarchy *hierarchy);

#endif
