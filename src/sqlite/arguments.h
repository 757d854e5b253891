/* The arguments of a call, by position. Each function gives false or NULL either for SQL's NULL,
 * with the status still good, or on failure: so its caller just returns. `name` is for errors. */
#ifndef MZP_SQLITE_ARGUMENTS_H
#define MZP_SQLITE_ARGUMENTS_H

#include "sqlite/call.h"
#include "sqlite/options.h"

/* An argument that was left out is NULL too. */
static inline bool mzp_is_null(const mzp_call *call, int at) {
  return at >= call->count || sqlite3_value_type(call->arguments[at]) == SQLITE_NULL;
}

/* The bytes of a TEXT or BLOB, or a number as text, valid until the call returns. */
bool mzp_text_argument(mzp_call *call, int at, mzp_text *text);

/* The same for a grid or places, which must be there and for which a number is an error. */
bool mzp_written_argument(mzp_call *call, int at, const char *name, mzp_text *text);

/* A finite number, or a text that is one. */
bool mzp_number_argument(mzp_call *call, int at, const char *name, double *number);

/* A whole number within MZP_MAX_COORDINATE. */
bool mzp_coordinate_argument(mzp_call *call, int at, const char *name, int32_t *coordinate);

/* The row at `at` and the column after it, as a cell in the grid. The empty grid gives false. */
bool mzp_cell_argument(mzp_call *call, int at, const mzp_grid *grid, mzp_cell *cell);

/* Returns false. The bytes of a number must not pass for its digits. */
bool mzp_refuse_blob_number(mzp_call *call, const char *name);

/* Options from their text, with no parsing if it is that of `last`, in which they stay until it is
 * next used. */
const mzp_options *mzp_options_like_last(mzp_call *call, mzp_text json, unsigned accepted,
                                         mzp_last_options *last);

/* Unlike the others, true for NULL, which is no options. */
bool mzp_options_argument(mzp_call *call, int at, unsigned accepted, mzp_options *options);

/* The map of the first argument, through the cache, with its symbols if it has any. It is borrowed
 * until a scalar returns, or until a table's `end`. */
mzp_map *mzp_map_argument(mzp_call *call, const mzp_options *options);

/* A grid read afresh and past the cache, without symbols, for the caller to release. */
mzp_grid *mzp_grid_argument(mzp_call *call, int at, const mzp_read_options *options);

#endif
