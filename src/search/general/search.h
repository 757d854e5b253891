/* The general engine: exact under every rule but "any" moves, and resumable. It settles cells one
 * at a time, and its memory is in proportion to the cells that it touches. A search with no
 * aim is handed to the ripple engine if that accepts the rules. */
#ifndef MZP_SEARCH_SEARCH_H
#define MZP_SEARCH_SEARCH_H

#include "search/query.h"

typedef struct mzp_search mzp_search;

typedef struct {
  const mzp_cells *sources; /* open cells */
  const mzp_cells *aim;     /* NULL, or one cell or more: settle in A* order towards them */
  bool backwards;           /* lengths are to the sources, not from them; not with `aim` */
  bool nearest_source;      /* work out `source` of each settled cell */
  bool seeks;               /* allow mzp_search_seek */
} mzp_search_plan;

typedef struct {
  mzp_cell cell;
  double length;
  uint32_t source; /* position of the nearest in `sources`, the first on a tie, if asked for */
  mzp_move move;   /* that entered it */
  bool is_aim;
  double key; /* in a search with an aim: the length, plus the least that the rest could be */
} mzp_settled;

/* The rules, their grid and the scratch must outlive the search; the plan need not. */
mzp_search *mzp_search_begin(const mzp_rules *rules, const mzp_search_plan *plan,
                             mzp_scratch *scratch, mzp_status *status);

/* The next cell, each once. False when none is left within the limit, or the status is bad. */
bool mzp_search_next(mzp_search *search, mzp_settled *settled, mzp_status *status);

/* Searches on until `cell`, any cell of the grid, is settled, if it is not yet. False as above. */
bool mzp_search_seek(mzp_search *search, mzp_cell cell, mzp_settled *settled, mzp_status *status);

/* The other end of the link by which a settled cell was entered. */
mzp_cell mzp_search_link_taken(const mzp_search *search, const mzp_settled *settled);

/* The cell before a settled one that is no source, so the next step in a backward search. */
static inline mzp_cell mzp_search_previous(const mzp_search *search, const mzp_settled *settled) {
  return settled->move == MZP_BY_LINK ? mzp_search_link_taken(search, settled)
                                      : mzp_step(settled->cell, (int)settled->move ^ 1);
}

/* The path from its source to a settled cell of a search with an aim. */
bool mzp_search_trace(const mzp_search *search, mzp_cell cell, mzp_path *path, mzp_status *status);

size_t mzp_search_settled_count(const mzp_search *search);

/* Hands the memory back to the scratch. NULL is allowed. */
void mzp_search_end(mzp_search *search, mzp_scratch *scratch);

/* For the scratch's idle searches. NULL is allowed. */
size_t mzp_search_bytes(const mzp_search *search);
void mzp_search_release(mzp_search *search);

#endif
