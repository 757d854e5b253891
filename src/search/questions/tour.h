/* The shortest walk through a list of stops. */
#ifndef MZP_SEARCH_TOUR_H
#define MZP_SEARCH_TOUR_H

#include "search/query.h"

enum { MZP_MOST_EXACT_STOPS = 16, MZP_MOST_STOPS = 1000 };

typedef enum { MZP_TOUR_RETURNS, MZP_TOUR_ENDS_LAST, MZP_TOUR_ENDS_ANYWHERE } mzp_tour_end;

typedef struct {
  const mzp_cells *stops; /* as the user listed them */
  mzp_tour_end end;
  bool keep_order;
} mzp_tour_plan;

typedef struct {
  int stop;      /* position in the list */
  mzp_cell cell; /* the stop, or the side from which it is served */
  double length; /* from the first visit */
} mzp_visit;

typedef struct {
  mzp_visit *items;
  size_t count;
  mzp_room room; /* for the caller to release */
} mzp_visits;

/* Fills in zeroed visits. The query gives the rules, whose limit holds for each leg; its starts and
 * goals play no part. A stop that cannot be reached is an error. */
bool mzp_tour(const mzp_query *query, const mzp_tour_plan *plan, mzp_visits *visits,
              mzp_status *status);

#endif
