/* One question about one map, and its answer as a path. */
#ifndef MZP_SEARCH_QUERY_H
#define MZP_SEARCH_QUERY_H

#include "search/map.h"
#include "search/rules.h"

typedef enum { MZP_INDEX_AUTOMATIC, MZP_INDEX_NEVER, MZP_INDEX_NOW } mzp_index_wish;

/* What a running statement's calls have spent on one map. An index is built out of that and no
 * more, so the statement takes about twice as long at worst. Zeroed, it is a new account. */
typedef struct {
  uint64_t earned, spent; /* work, counted and not timed; a unit is about a nanosecond */
} mzp_account;

typedef struct {
  mzp_map *map;
  mzp_scratch *scratch;
  mzp_rules rules;
  mzp_cells listed_starts, listed_goals; /* as the user gave them: walls and repeats included */
  mzp_cells starts, goals;               /* their stand-ins, in the same order */
  mzp_index_wish index;
  mzp_account *account;
  size_t byte_limit; /* the most that the map may hold with its indexes */
} mzp_query;

/* Prepares the rules and finds `starts` and `goals`, once all else is filled in. A query may be
 * filled and prepared again and again: its arrays keep their memory. */
bool mzp_query_prepare(mzp_query *query, mzp_status *status);

/* Whether its paths stay within the map's regions, and it may use them. */
static inline bool mzp_keeps_to_regions(const mzp_query *query) {
  return query->index != MZP_INDEX_NEVER && !query->rules.links.count &&
         query->rules.corners != MZP_CORNERS_BOTH;
}

/* Frees the arrays, those of the rules too. */
void mzp_query_release(mzp_query *query);

/* Consecutive cells are one step or one link apart, or in sight of each other if moves is "any". */
typedef struct {
  mzp_cells cells;
  MZP_ARRAY(size_t) link_steps; /* ascending positions in `cells` that were entered by a link */
} mzp_path;

void mzp_path_release(mzp_path *path);

/* Adds a cell, and the move that entered it, to a path that is traced from its goal. Returns
 * whether to go on: not after the start, nor on failure. */
static inline bool mzp_path_trace(mzp_path *path, mzp_cell cell, int move, mzp_status *status) {
  return (move != MZP_BY_LINK || MZP_APPEND(&path->link_steps, path->cells.count, status)) &&
         MZP_APPEND(&path->cells, cell, status) && move != MZP_NO_MOVE;
}

/* Turns round a path that was traced from its goal. */
bool mzp_path_reverse(mzp_path *path, mzp_status *status);

/* A position along a path. Zeroed, it is at the start. */
typedef struct {
  size_t step;
  double length; /* from the start */
  mzp_move move; /* not meaningful at step 0 */
  size_t links_passed;
} mzp_walk;

/* Moves on one step, which must exist. The length at the end is that of the search, to the bit. */
void mzp_walk_on(mzp_walk *walk, const mzp_path *path, const mzp_rules *rules);

#endif
