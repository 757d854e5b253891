/* Lines of sight between cell centres, in exact integer arithmetic. */
#ifndef MZP_SEARCH_SIGHT_H
#define MZP_SEARCH_SIGHT_H

#include "search/rules.h"

/* Whether every cell that the segment touches, if only at a corner, is open. Both ends are in the
 * grid. False too if the status is bad. */
bool mzp_in_sight(const mzp_rules *rules, mzp_cell from, mzp_cell to, mzp_status *status);

#endif
