/* One table function being read for one set of arguments. A run outlasts xFilter, and may outlast
 * a cursor, so that a join that brings the same arguments again does not begin again. */
#ifndef MZP_SQLITE_TABLE_RUN_H
#define MZP_SQLITE_TABLE_RUN_H

#include "sqlite/connection.h"
#include "sqlite/table.h"

enum { MZP_MOST_TABLE_ARGUMENTS = 6 };

typedef struct {
  int type;
  union {
    int64_t integer;
    double real;
  };
  mzp_text text; /* of a TEXT or BLOB */
} mzp_table_argument;

/* What xFilter asks for. */
typedef struct {
  int count;
  sqlite3_value **values;
  uint64_t used_columns;
  bool seeking;
} mzp_table_request;

typedef struct mzp_table_run {
  struct mzp_table_run *older; /* a cursor's runs are a list, the current one first */
  const mzp_table *table;
  void *state;
  mzp_status status;
  mzp_call call;
  bool begun;    /* `end` is owed */
  bool reusable; /* begun for `arguments` */
  bool empty;    /* known to have no rows */
  mzp_table_argument arguments[MZP_MOST_TABLE_ARGUMENTS];
  MZP_ARRAY(char) texts; /* of the arguments but the first, whose text is the map's source */
} mzp_table_run;

/* Puts first in `*runs` a run that stands before its first row, or is ready to seek. False if it
 * has no rows or `status` has gone bad. */
bool mzp_table_run_start(mzp_table_run **runs, const mzp_registration *registration,
                         const mzp_table_request *request, mzp_status *status);

/* Gives an argument back as the value of its hidden column. */
void mzp_table_run_argument(const mzp_table_run *run, int at, sqlite3_context *context);

/* Gives back a lone, small run that now holds nothing but its own memory, for mzp_table_run_start
 * to use again. Any other list is released, and gives NULL. */
mzp_table_run *mzp_table_runs_to_spare(mzp_table_run *runs);

/* The whole list. NULL is allowed. */
void mzp_table_runs_release(mzp_table_run *runs);

#endif
