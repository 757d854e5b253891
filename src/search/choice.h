/* Which engine suits a query. Every answer depends on the query alone, so the same query always
 * gets the same one of equally short paths. */
#ifndef MZP_SEARCH_CHOICE_H
#define MZP_SEARCH_CHOICE_H

#include "search/query.h"

/* As mzp_engines_shortest. */
typedef double (*mzp_engine)(const mzp_query *, mzp_path *, uint64_t *work, mzp_status *);

mzp_engine mzp_choose_engine(const mzp_query *query);

/* An engine that spreads from the starts cell by cell, and so can answer every question. */
typedef struct {
  mzp_engine shortest;
  bool (*lengths)(const mzp_query *, double *lengths, uint64_t *work, mzp_status *);
  bool (*field)(const mzp_query *, float *field, mzp_status *); /* writes only the cells reached */
} mzp_spreader;

const mzp_spreader *mzp_choose_spreader(const mzp_rules *rules);

/* Whether its engine prepares the whole grid, and so could gain by a window. */
bool mzp_suits_windows(const mzp_query *query);

/* Whether that engine would spend on the whole grid more than a window costs. */
bool mzp_wants_windows(const mzp_query *query);

/* Whether it has eight moves on a maze in which no diagonal step fits anywhere. */
bool mzp_wants_four_moves(const mzp_query *query);

/* Whether a search for each goal is quicker than one for them all. */
bool mzp_wants_goals_singly(const mzp_query *query);

/* Whether it counts steps on a grid of one tile. */
bool mzp_wants_lone_tile(const mzp_query *query);

/* For lengths to many goals, and for fields. */
bool mzp_wants_outward_wave(const mzp_query *query);
bool mzp_wants_field_by_jumps(const mzp_query *query);

#endif
