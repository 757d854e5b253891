/* The ripple engine: gives the cells that some sources reach, nearest first, and can stop after
 * any. For the blocks that it touches it keeps a byte a cell, or nine if it has lengths to compare.
 */
#ifndef MZP_SEARCH_RIPPLE_H
#define MZP_SEARCH_RIPPLE_H

#include "search/blocks.h"
#include "search/ripple/calendar.h"

typedef enum {
  /* Breadth-first search, where every step is alike. `ready` is its queue. */
  MZP_RIPPLE_BY_LEVELS,
  /* With four moves a cell costs the same from every side, so its first way in is its best. */
  MZP_RIPPLE_BY_FIRST_WAYS,
  /* Backwards, that holds of its length plus its own cost. It waits in the calendar under that, and
   * is ready as soon as it is seen. */
  MZP_RIPPLE_BY_FIRST_WAYS_BACK,
  /* Dijkstra's search, which compares each way into a cell with the best so far. */
  MZP_RIPPLE_BY_LENGTHS
} mzp_ripple_method;

/* What mzp_ripple_recall can tell of a cell: at 10 bytes a cell, or with its source 14. */
typedef enum { MZP_REMEMBER_NOTHING, MZP_REMEMBER_WAYS, MZP_REMEMBER_SOURCES } mzp_ripple_memory;

/* Zeroed, it is ready for mzp_ripple_begin. */
typedef struct {
  const mzp_rules *rules;
  mzp_ripple_method method;
  mzp_ripple_memory remembers;
  bool backwards;
  bool ties_matter; /* an equal length may come later from a source listed earlier */
  mzp_blocks blocks;
  mzp_arrivals ready; /* found in batches; the first `given` have been taken */
  size_t given;
  size_t expanded; /* of `ready`, those whose ways on have been queued */
  mzp_calendar calendar;
  mzp_arrivals short_list; /* in order; if it has any, the calendar has none */
  mzp_arrivals taken;      /* from the calendar, where those are not the ones to give */
  mzp_arrivals crossings;  /* by each link, in the direction of the search; of length 0 if none */
} mzp_ripple;

static inline bool mzp_ripple_accepts(const mzp_rules *rules) {
  return rules->turn_cost == 0 && mzp_calendar_suits(rules);
}

/* `sources` are open cells. If `backwards`, lengths are to them. */
bool mzp_ripple_begin(mzp_ripple *ripple, const mzp_rules *rules, const mzp_cells *sources,
                      bool backwards, mzp_ripple_memory remembers, mzp_status *status);

static inline bool mzp_ripple_has_ready(const mzp_ripple *ripple) {
  return ripple->given < ripple->ready.count;
}

/* When no cell is ready, finds the next batch. False after the last, or if the status is bad. */
bool mzp_ripple_spread(mzp_ripple *ripple, mzp_status *status);

/* The next ready cell's way in from its nearest source, the first on a tie. */
static inline const mzp_arrival *mzp_ripple_take(mzp_ripple *ripple) {
  return &ripple->ready.items[ripple->given++];
}

/* The same for any cell of the grid that has been found, given or not; otherwise false. */
bool mzp_ripple_recall(const mzp_ripple *ripple, mzp_cell cell, mzp_arrival *arrival);

/* Whether the search has crossed one of its links to arrive with that length, from that source. */
bool mzp_ripple_crossed(const mzp_ripple *ripple, const mzp_link *link, double length,
                        uint32_t source);

size_t mzp_ripple_bytes(const mzp_ripple *ripple);
void mzp_ripple_release(mzp_ripple *ripple);

#endif
