/* Answers from a finished index: sweeps join each end to the corners in sight, its gates, and the
 * gates' labels do the rest. */
#ifndef MZP_SEARCH_LOOKUP_H
#define MZP_SEARCH_LOOKUP_H

#include "search/index/hubs.h"
#include "search/query.h"

typedef struct {
  uint32_t corner;
  uint64_t length, least; /* from its end, and at least from end to end by this corner */
} mzp_gate;

typedef struct {
  MZP_ARRAY(mzp_gate) gates;
  mzp_box other_end;
} mzp_lookup_side;

/* Zeroed, it is ready. It keeps its arrays from one query to the next. */
typedef struct {
  MZP_ARRAY(mzp_sighting) sightings;
  mzp_lookup_side starts, goals;
  mzp_spines spines;
  mzp_hubs *hubs;
  mzp_corners *corners;
  bool eight;
  uint64_t best;
} mzp_lookup;

/* As in planner.h, with the query's own starts and goals. */
double mzp_lookup_shortest(mzp_lookup *lookup, mzp_hubs *hubs, const mzp_query *query,
                           mzp_status *status);
bool mzp_lookup_lengths(mzp_lookup *lookup, mzp_hubs *hubs, const mzp_query *query, double *lengths,
                        mzp_status *status);

size_t mzp_lookup_bytes(const mzp_lookup *lookup);
void mzp_lookup_release(mzp_lookup *lookup);

#endif
