/* What kind of place a grid is, which decides the engine for it. */
#ifndef MZP_SEARCH_SURVEY_H
#define MZP_SEARCH_SURVEY_H

#include "grid/grid.h"

/* Counts of the grid's 2 x 2 blocks. */
typedef struct {
  size_t corners; /* with one wall: no fewer than the corners of search/jump/corners.h */
  size_t open;    /* with none: each allows diagonal steps */
} mzp_survey;

mzp_survey mzp_survey_grid(const mzp_grid *grid);

#endif
