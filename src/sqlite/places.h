/* From users' coordinates and places to cells counted from the grid's first. `name` is the
 * argument's, for errors. */
#ifndef MZP_SQLITE_PLACES_H
#define MZP_SQLITE_PLACES_H

#include "sqlite/options.h"

/* An error unless the numbers are whole and the cell is in the grid. */
bool mzp_locate(const mzp_grid *grid, double row, double col, const char *name, mzp_cell *cell,
                mzp_status *status);

typedef struct {
  const mzp_grid *grid;
  const char *name;
  const mzp_cells *starts; /* unless NULL, what 'edge' leaves out */
  bool refuse_wall_symbol; /* a symbol that the legend makes a wall is an error */
} mzp_place_reader;

/* Overwrites `cells`, reusing its memory. Any sound places on the empty grid are no cells. */
bool mzp_read_places(mzp_text places, const mzp_place_reader *reader, mzp_cells *cells,
                     mzp_status *status);

/* The same for the option avoid, marks or heat; no cells if it is not given. */
bool mzp_read_places_option(const mzp_options *options, mzp_option option,
                            const mzp_place_reader *reader, mzp_cells *cells, mzp_status *status);

/* Overwrites `cells` with those that show any of the characters, in reading order. */
bool mzp_find_symbols(const mzp_grid *grid, mzp_text characters, const char *name, mzp_cells *cells,
                      mzp_status *status);

/* Overwrites `links` with those of the option, each way on its own. */
bool mzp_read_links(const mzp_options *options, const mzp_grid *grid, mzp_links *links,
                    mzp_status *status);

#endif
