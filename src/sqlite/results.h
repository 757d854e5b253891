/* The results of scalars and of tables' columns. Each does nothing if the status is bad, except to
 * free what it was handed. */
#ifndef MZP_SQLITE_RESULTS_H
#define MZP_SQLITE_RESULTS_H

#include "search/rules.h"
#include "sqlite/call.h"

/* Call before allocating a large result. SQLITE_TOOBIG unless it is within SQLITE_LIMIT_LENGTH. */
bool mzp_result_make_room(mzp_call *call, uint64_t size);

/* The distance of a length, INTEGER if the rules are whole; NULL for INFINITY. */
static inline void mzp_result_distance(mzp_call *call, const mzp_rules *rules, double length) {
  if (length == INFINITY || !mzp_ok(call->status)) return;
  double distance = mzp_rules_distance(rules, length);
  if (rules->whole && distance < 0x1p63)
    sqlite3_result_int64(call->context, (int64_t)(distance < 0x1p52 ? distance + 0.5 : distance));
  else
    sqlite3_result_double(call->context, distance);
}

/* The user's row (axis 0) or column (axis 1) of a cell. */
static inline void mzp_result_coordinate(mzp_call *call, const mzp_grid *grid, mzp_cell cell,
                                         int axis) {
  sqlite3_result_int(call->context,
                     axis ? cell.col + grid->frame.left : cell.row + grid->frame.top);
}

/* These take over a block from mzp_alloc or sqlite3_malloc. A text ends with a NUL. */
void mzp_result_blob(mzp_call *call, void *block, size_t size);
void mzp_result_text(mzp_call *call, char *block);
void mzp_result_json(mzp_call *call, char *block);

/* Packs the grid, and releases it. NULL, from a failure or a NULL argument, gives no result. */
void mzp_result_grid(mzp_call *call, mzp_grid *grid);

/* Finishes a string from sqlite3_str_new(call->status->db), heeding its error. */
void mzp_result_built_json(mzp_call *call, sqlite3_str *json);

/* The cells, all in the grid, as [[row,col],...] in the user's coordinates. */
void mzp_result_cells(mzp_call *call, const mzp_grid *grid, const mzp_cells *cells);

/* The text of an SQLITE_ERROR, to be freed with sqlite3_free; NULL for any other code. */
char *mzp_failure_message(const char *function, mzp_status *status);

static inline bool mzp_check_argument_count(const mzp_function *function, int count,
                                            mzp_status *status) {
  return (count >= function->least_arguments && count <= function->most_arguments) ||
         mzp_fail(status, "wrong number of arguments (%d); call it as %s(%s)", count,
                  function->name, function->usage);
}

/* Makes a bad status the call's error, with the function's name in front, and clears it. */
void mzp_result_failure(sqlite3_context *context, const char *function, mzp_status *status);

#endif
