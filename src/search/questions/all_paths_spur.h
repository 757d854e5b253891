/* A tree of the prefixes of paths, and the search for a prefix's *spur*: the shortest way on to a
 * goal that enters no cell of the prefix, and does not begin with one of its children. */
#ifndef MZP_SEARCH_ALL_PATHS_SPUR_H
#define MZP_SEARCH_ALL_PATHS_SPUR_H

#include "search/general/pages.h"
#include "search/general/queue.h"
#include "search/general/search.h"

/* Prefix 0 is the empty one, so 0 also stands for no child or sibling. */
typedef struct {
  mzp_cell cell; /* its last */
  double length;
  uint32_t parent, first_child, next_sibling;
  uint32_t depth; /* how many cells it has */
} mzp_prefix;

typedef struct {
  uint32_t prefix;
  uint32_t goals_passed;
} mzp_trail_step;

typedef struct {
  const mzp_query *query;
  MZP_ARRAY(mzp_prefix) prefixes;

  /* For spurs; set up by mzp_spurs_begin. */
  mzp_search *to_goals;            /* NULL if there is a field */
  float *field;                    /* each cell's steps to a goal, or -1 */
  mzp_blocks pages;                /* with the lengths that have been read from either */
  uint32_t goal_count;             /* without repeats */
  MZP_ARRAY(mzp_trail_step) trail; /* by depth: the way to the prefix in hand, and maybe beyond */
  uint32_t depth;                  /* of the prefix in hand */
  mzp_queue frontier;
  mzp_queued_list settled; /* by the last search; `via` is the position of the cell before */
} mzp_prefix_tree;

/* `shortest` is the length of the shortest path. */
bool mzp_spurs_begin(mzp_prefix_tree *tree, double shortest, mzp_status *status);

/* Of the prefix with its spur: a length that it is not below, and its length. Both are INFINITY if
 * there is no spur within the rules' limit or the status is bad. The second leaves the spur in
 * `settled`, to be traced from the last entry back to entry 0, which is the prefix's end. */
double mzp_spur_bound(mzp_prefix_tree *tree, uint32_t prefix, mzp_status *status);
double mzp_spur_search(mzp_prefix_tree *tree, uint32_t prefix, mzp_status *status);

void mzp_prefix_tree_release(mzp_prefix_tree *tree);

#endif
