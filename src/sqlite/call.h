/* What an SQL function is, and what it is given when called. */
#ifndef MZP_SQLITE_CALL_H
#define MZP_SQLITE_CALL_H

#include "base/cpu.h"
#include "base/status.h"
#include "base/text.h"

typedef struct mzp_connection mzp_connection;

typedef struct {
  mzp_connection *connection;
  const struct mzp_function *function;
  sqlite3_context *context; /* NULL while a table function begins */
  int count;
  sqlite3_value **arguments;
  mzp_status *status;
  mzp_isa isa;
  struct mzp_lease *lease; /* a cursor's; a scalar finds its statement's when it first needs it */
  bool owns_lease;         /* which is then closed when the scalar returns */
  uint64_t used_columns;   /* of a table function: bit i is set if the statement reads column i */
  bool seeks;              /* of a table function: its rows will be sought by cell */
} mzp_call;

/* A function that sets no result gives NULL. Its caller turns a bad status into the SQL error,
 * with the function's name in front. */
typedef struct mzp_function {
  const char *name;
  const char *usage; /* the arguments, for errors that show how to call it */
  int least_arguments, most_arguments;
  int flags; /* MZP_PURE and so on */
  void (*scalar)(mzp_call *call);
  void (*step)(mzp_call *call), (*final)(mzp_call *call); /* an aggregate has these instead */
  const struct mzp_table *table;                          /* a table function has this instead */
} mzp_function;

enum {
  MZP_PURE = 1,       /* deterministic and innocuous */
  MZP_GIVES_JSON = 2, /* calls mzp_result_json */
  MZP_DIRECT_ONLY = 4,
  MZP_HARMLESS = 8 /* innocuous, but not deterministic */
};

/* The functions by family, each list ending with a zeroed entry. */
extern const mzp_function mzp_path_functions[], mzp_field_functions[], mzp_inspect_functions[],
    mzp_pair_functions[], mzp_connection_functions[], mzp_source_functions[], mzp_edit_functions[],
    mzp_render_functions[], mzp_question_functions[];

#endif
