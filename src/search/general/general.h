/* The questions of engines.h as loops over the general engine. */
#ifndef MZP_SEARCH_GENERAL_H
#define MZP_SEARCH_GENERAL_H

#include "search/query.h"

/* How many cells a search may settle: while it has met nothing that makes the way longer than over
 * open floor, and after that. */
typedef struct {
  size_t diving, otherwise;
} mzp_patience;

double mzp_general_shortest(const mzp_query *query, mzp_path *path, uint64_t *work,
                            mzp_status *status);

/* The same, or NAN if it runs out of patience. */
double mzp_general_try(const mzp_query *query, mzp_patience patience, mzp_path *path,
                       uint64_t *work, mzp_status *status);

/* Whether a search back from `goals`, of at most `budget` cells, proves that no start reaches them.
 * A goal in a closed room would otherwise cost a search of everything outside it. */
bool mzp_general_is_sealed(const mzp_query *query, const mzp_cells *goals, size_t budget,
                           mzp_status *status);

/* The budget for such a look, now and then as a search goes on, and otherwise 0. */
size_t mzp_budget_to_look_back(const struct mzp_search *search);

bool mzp_general_field(const mzp_query *query, float *field, mzp_status *status);

bool mzp_general_lengths(const mzp_query *query, double *lengths, uint64_t *work,
                         mzp_status *status);

#endif
