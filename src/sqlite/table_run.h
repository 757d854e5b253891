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
    int64_t integer; /* or the size of a TEXT or BLOB */
    double real;
  };
} mzp_kept_value;

typedef struct {
  const mzp_table *table;
  void *state;
  mzp_status status;
  mzp_call call;
  bool begun;    /* `end` is owed */
  bool reusable; /* begun with rows, for the arguments kept here and the lease's map */
  mzp_kept_value kept[MZP_MOST_TABLE_ARGUMENTS]; /* of the first, the grid, only the type */
  MZP_ARRAY(char) kept_bytes;                    /* of each TEXT and BLOB in turn */
} mzp_table_run;

/* NULL if memory is short. */
mzp_table_run *mzp_table_run_new(const mzp_registration *registration);

/* Stands before the first row, or ready to seek. False if there are no rows. */
bool mzp_table_run_start(mzp_table_run *run, int count, sqlite3_value **arguments,
                         uint64_t used_columns, bool seeking);

/* Gives an argument back as the value of its hidden column. */
void mzp_table_run_argument(const mzp_table_run *run, int argument, sqlite3_context *context);

void mzp_table_run_end(mzp_table_run *run);

/* NULL is allowed. */
void mzp_table_run_release(mzp_table_run *run);

#endif
