/* The one driver of table functions, and how each describes itself to it. */
#ifndef MZP_SQLITE_TABLE_H
#define MZP_SQLITE_TABLE_H

#include "grid/grid.h"
#include "sqlite/call.h"

/* `state` is `state_size` bytes, zeroed before each `begin`. The call and its arguments are gone
 * once `begin` returns. */
typedef struct mzp_table {
  const char *columns; /* as in CREATE TABLE: "row INTEGER, col INTEGER, distance" */
  unsigned ascending;  /* bit i is set if column i never falls from one row to the next */
  size_t state_size;

  /* Reads the arguments and stands before the first row. False for no rows at all. */
  bool (*begin)(void *state, mzp_call *call);

  /* Moves to the next row; false after the last. */
  bool (*next)(void *state, mzp_status *status);

  /* Sets the result of `call->context`, or leaves it NULL. */
  void (*column)(void *state, int column, mzp_call *call);

  /* Optional. Stands before the first row again, when the same arguments come again and this is
   * cheaper than `end` and `begin`. */
  void (*rewind)(void *state);

  /* Optional, for a table with at most one row a cell whose first columns are `row` and `col`. Its
   * state begins with the mzp_cell of the current row, from which the driver gives those two
   * columns. The driver puts a cell of the grid there and asks whether it has a row, any number of
   * times after one `begin`. */
  bool (*seek)(void *state, mzp_status *status);

  /* Optional. The value of an ascending column, so that a WHERE that bounds it can end the rows. */
  double (*value)(const void *state, int column);

  /* Optional. Follows every `begin`, whatever that returned. */
  void (*end)(void *state);
} mzp_table;

/* Its client data is an mzp_registration. */
extern const sqlite3_module mzp_table_module;

#endif
