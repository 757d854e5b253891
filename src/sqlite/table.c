#include "sqlite/table.h"
#include "sqlite/connection.h"
#include "sqlite/results.h"
#include "sqlite/table_run.h"
#include <math.h>

typedef struct {
  sqlite3_vtab_cursor base;
  mzp_table_run *run;
  int first_argument, cell_columns;
  bool seeking, at_end;
  int bounded_column; /* -1 for none */
  double bound;
  int64_t rows;
} table_cursor;

typedef struct {
  sqlite3_vtab base;
  mzp_registration registration;
  int columns;          /* not counting the hidden ones */
  table_cursor *unused; /* the cursor opened last, until its first xFilter */
  table_cursor *closed; /* kept for the next, since allocations weigh on a small search */
} table_vtab;

/* The bits of idxNum. */
enum {
  PLAN_COLUMNS = 0xFFFF,
  PLAN_LOST_ARGUMENT = 1 << 16,
  PLAN_SEEK = 1 << 17,
  PLAN_BOUND = 1 << 18 /* times the bounded column plus 1 */
};

/* ---- Planning ---- */

static int connect_table(sqlite3 *db, void *data, int, const char *const *, sqlite3_vtab **vtab,
                         char **) {
  const mzp_registration *registration = data;
  const mzp_function *function = registration->function;
  /* A hidden column named like a user's column would capture it. */
  char schema[512];
  sqlite3_snprintf(sizeof schema, schema, "CREATE TABLE x(%s%.*s)", function->table->columns,
                   function->most_arguments * (int)strlen(", maze_arg1 HIDDEN"),
                   ", maze_arg1 HIDDEN, maze_arg2 HIDDEN, maze_arg3 HIDDEN"
                   ", maze_arg4 HIDDEN, maze_arg5 HIDDEN, maze_arg6 HIDDEN");
  int code = sqlite3_declare_vtab(db, schema);
  if (code != SQLITE_OK) return code;
  if (function->flags & MZP_PURE) sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
  table_vtab *table = sqlite3_malloc(sizeof *table);
  if (!table) return SQLITE_NOMEM;
  *table = (table_vtab){.registration = *registration, .columns = 1};
  for (const char *at = function->table->columns; *at; at++) table->columns += *at == ',';
  *vtab = &table->base;
  return SQLITE_OK;
}

static void release_cursor(table_cursor *cursor) {
  if (cursor) mzp_table_runs_release(cursor->run);
  mzp_free(cursor);
}

static int disconnect_table(sqlite3_vtab *vtab) {
  release_cursor(((table_vtab *)vtab)->closed);
  sqlite3_free(vtab);
  return SQLITE_OK;
}

/* The first usable constraint that sets the column, or -1. `present` says if there is any. */
static int find_equality(const sqlite3_index_info *info, int column, bool *present) {
  for (int i = 0; i < info->nConstraint; i++) {
    const struct sqlite3_index_constraint *constraint = &info->aConstraint[i];
    if (constraint->iColumn != column || (constraint->op != SQLITE_INDEX_CONSTRAINT_EQ &&
                                          constraint->op != SQLITE_INDEX_CONSTRAINT_IS))
      continue;
    *present = true;
    if (constraint->usable) return i;
  }
  return -1;
}

/* SQLite checks the row and column again, so a seek need not know its rules of comparison. */
static bool plan_table_seek(sqlite3_index_info *info, int count) {
  bool present = false;
  int row = find_equality(info, 0, &present), col = find_equality(info, 1, &present);
  if (row < 0 || col < 0) return false;
  info->aConstraintUsage[row].argvIndex = count + 1;
  info->aConstraintUsage[col].argvIndex = count + 2;
  info->idxNum |= PLAN_SEEK;
  info->estimatedCost = 10;
  info->estimatedRows = 1;
  return true;
}

static bool is_ascending(const mzp_table *table, int column) {
  return column >= 0 && table->ascending >> column & 1;
}

/* SQLite checks the bound again too. For each value of an IN it would begin anew, so equality is
 * taken only where there is no seek: such a table may have too many rows ever to finish. */
static void plan_table_bound(sqlite3_index_info *info, const mzp_table *table, int count) {
  for (int i = 0; table->value && i < info->nConstraint; i++) {
    const struct sqlite3_index_constraint *constraint = &info->aConstraint[i];
    bool bounds = constraint->op == SQLITE_INDEX_CONSTRAINT_LT ||
                  constraint->op == SQLITE_INDEX_CONSTRAINT_LE ||
                  (constraint->op == SQLITE_INDEX_CONSTRAINT_EQ && !table->seek);
    if (!bounds || !constraint->usable || !is_ascending(table, constraint->iColumn)) continue;
    info->aConstraintUsage[i].argvIndex = count + 1;
    info->idxNum |= PLAN_BOUND * (constraint->iColumn + 1);
    info->estimatedCost /= 2;
    return;
  }
}

static bool is_order_given(const sqlite3_index_info *info, const mzp_table *table) {
  for (int i = 0; i < info->nOrderBy; i++)
    if (info->aOrderBy[i].desc || !is_ascending(table, info->aOrderBy[i].iColumn)) return false;
  return true;
}

/* A missing argument is reported by xFilter, since SQLite also asks about plans it will not use. */
static int plan_table(sqlite3_vtab *vtab, sqlite3_index_info *info) {
  const table_vtab *table = (table_vtab *)vtab;
  const mzp_function *function = table->registration.function;
  int count = 0;
  bool lost = false;
  for (int argument = 0; argument < function->most_arguments; argument++) {
    bool present = false;
    int column = table->columns + argument, found = find_equality(info, column, &present);
    if (found < 0 && present) return SQLITE_CONSTRAINT;
    if (found < 0 || count < argument) {
      lost = lost || (info->colUsed >> column & 1);
      continue;
    }
    info->aConstraintUsage[found].argvIndex = ++count;
    info->aConstraintUsage[found].omit = 1;
  }
  info->idxNum =
      (int)(info->colUsed & mzp_low_bits((size_t)table->columns)) | (lost ? PLAN_LOST_ARGUMENT : 0);
  if (lost || count < function->least_arguments) {
    info->estimatedCost = 1e30;
    return SQLITE_OK;
  }
  if (function->table->seek && plan_table_seek(info, count)) return SQLITE_OK;
  info->estimatedRows = function->table->seek ? 100000 : 100;
  info->estimatedCost = 1e6;
  info->orderByConsumed = is_order_given(info, function->table);
  plan_table_bound(info, function->table, count);
  return SQLITE_OK;
}

/* ---- Cursors ---- */

static int open_cursor(sqlite3_vtab *vtab, sqlite3_vtab_cursor **opened) {
  table_vtab *table = (table_vtab *)vtab;
  const mzp_table *description = table->registration.function->table;
  table_cursor *cursor = table->closed ? table->closed : sqlite3_malloc(sizeof *cursor);
  if (!cursor) return SQLITE_NOMEM;
  *cursor = (table_cursor){.run = table->closed ? cursor->run : nullptr,
                           .first_argument = table->columns,
                           .cell_columns = description->seek ? 2 : 0};
  table->closed = nullptr;
  table->unused = cursor;
  *opened = &cursor->base;
  return SQLITE_OK;
}

/* For each row, a correlated subquery opens a new cursor and then closes the last one. The new one
 * takes over the run, which it can use if its arguments prove the same. */
static int close_cursor(sqlite3_vtab_cursor *base) {
  table_cursor *cursor = (table_cursor *)base;
  table_vtab *table = (table_vtab *)base->pVtab;
  if (table->unused == cursor) table->unused = nullptr;
  if (table->unused) {
    mzp_table_run *other = table->unused->run;
    table->unused->run = cursor->run;
    cursor->run = other;
  }
  cursor->run = mzp_table_runs_to_spare(cursor->run);
  release_cursor(table->closed);
  table->closed = cursor;
  return SQLITE_OK;
}

static const char *cursor_function_name(const table_cursor *cursor) {
  return ((table_vtab *)cursor->base.pVtab)->registration.function->name;
}

/* No more rows, for good or ill. */
static int stop_cursor(table_cursor *cursor, mzp_status *status) {
  cursor->at_end = true;
  if (mzp_ok(status)) return SQLITE_OK;
  sqlite3_vtab *vtab = cursor->base.pVtab;
  sqlite3_free(vtab->zErrMsg);
  vtab->zErrMsg = mzp_failure_message(cursor_function_name(cursor), status);
  int code = status->code;
  mzp_status_clear(status);
  mzp_table_runs_release(cursor->run);
  cursor->run = nullptr;
  return code;
}

static int advance_cursor(sqlite3_vtab_cursor *base) {
  table_cursor *cursor = (table_cursor *)base;
  mzp_table_run *run = cursor->run;
  cursor->rows++;
  if (!cursor->seeking && run->table->next(run->state, &run->status) && mzp_ok(&run->status) &&
      (cursor->bounded_column < 0 ||
       run->table->value(run->state, cursor->bounded_column) <= cursor->bound))
    return SQLITE_OK;
  return stop_cursor(cursor, &run->status);
}

/* False for a value that no coordinate in the range can equal. */
static bool sought_coordinate(sqlite3_value *value, int32_t first, int32_t count, int32_t *found) {
  double offset = sqlite3_value_double(value) - first;
  if (offset < 0 || offset >= count) return false;
  *found = (int32_t)offset;
  return true;
}

static bool seek_cursor(const table_cursor *cursor, sqlite3_value **values) {
  mzp_table_run *run = cursor->run;
  const mzp_grid *grid = run->call.lease->entry->map.grid;
  mzp_cell *cell = (mzp_cell *)run->state;
  return sought_coordinate(values[0], grid->frame.top, grid->rows, &cell->row) &&
         sought_coordinate(values[1], grid->frame.left, grid->cols, &cell->col) &&
         run->table->seek(run->state, &run->status) && mzp_ok(&run->status);
}

/* With room for rounding. What is no number is compared by other rules, and left to SQLite. */
static double bound_from(sqlite3_value *value) {
  int type = sqlite3_value_type(value);
  return type == SQLITE_INTEGER || type == SQLITE_FLOAT
             ? sqlite3_value_double(value) * (1 + MZP_TOLERANCE)
             : INFINITY;
}

static int filter_cursor(sqlite3_vtab_cursor *base, int plan, const char *, int count,
                         sqlite3_value **values) {
  table_cursor *cursor = (table_cursor *)base;
  table_vtab *table = (table_vtab *)base->pVtab;
  if (table->unused == cursor) table->unused = nullptr;
  cursor->seeking = plan & PLAN_SEEK;
  cursor->at_end = false;
  cursor->rows = 0;
  cursor->bounded_column = plan / PLAN_BOUND - 1;
  if (cursor->bounded_column >= 0) cursor->bound = bound_from(values[--count]);
  mzp_table_request request = {cursor->seeking ? count - 2 : count, values,
                               (uint64_t)plan & PLAN_COLUMNS, cursor->seeking};
  mzp_status status = {.db = table->registration.connection->db};
  if (plan & PLAN_LOST_ARGUMENT)
    mzp_fail(&status, "an argument is not available: put the table that it comes from to the left "
                      "of the function, and write its columns as table.column");
  mzp_check_argument_count(table->registration.function, request.count, &status);
  if (!mzp_ok(&status) ||
      !mzp_table_run_start(&cursor->run, &table->registration, &request, &status))
    return stop_cursor(cursor, mzp_ok(&status) ? &cursor->run->status : &status);
  if (!cursor->seeking) return advance_cursor(base);
  return seek_cursor(cursor, values + request.count) ? SQLITE_OK
                                                     : stop_cursor(cursor, &cursor->run->status);
}

static int cursor_at_end(sqlite3_vtab_cursor *base) {
  return ((table_cursor *)base)->at_end;
}

static int read_cursor(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
  const table_cursor *cursor = (table_cursor *)base;
  mzp_table_run *run = cursor->run;
  run->call.context = context;
  if (column < cursor->cell_columns) {
    mzp_result_coordinate(&run->call, run->call.lease->entry->map.grid, *(mzp_cell *)run->state,
                          column);
  } else if (column < cursor->first_argument) {
    run->table->column(run->state, column, &run->call);
    if (mzp_ok(&run->status)) return SQLITE_OK;
    run->reusable = false;
    mzp_result_failure(context, cursor_function_name(cursor), &run->status);
  } else {
    mzp_table_run_argument(run, column - cursor->first_argument, context);
  }
  return SQLITE_OK;
}

/* SQLite merges the branches of an OR by rowid, so a seek and a scan must agree on it. */
static int cursor_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
  const table_cursor *cursor = (table_cursor *)base;
  const mzp_table_run *run = cursor->run;
  *rowid = cursor->cell_columns ? (int64_t)mzp_grid_index(run->call.lease->entry->map.grid,
                                                          *(const mzp_cell *)run->state)
                                : cursor->rows;
  return SQLITE_OK;
}

const sqlite3_module mzp_table_module = {.xConnect = connect_table,
                                         .xBestIndex = plan_table,
                                         .xDisconnect = disconnect_table,
                                         .xOpen = open_cursor,
                                         .xClose = close_cursor,
                                         .xFilter = filter_cursor,
                                         .xNext = advance_cursor,
                                         .xEof = cursor_at_end,
                                         .xColumn = read_cursor,
                                         .xRowid = cursor_rowid};
