#include "sqlite/table.h"
#include "sqlite/arguments.h"
#include "sqlite/connection.h"
#include "sqlite/results.h"

enum { MOST_TABLE_ARGUMENTS = 6 };

typedef struct {
  int type;
  union {
    int64_t integer; /* or the size of a TEXT or BLOB */
    double real;
  };
} kept_value;

/* One table being read for one set of arguments. It outlasts xFilter, and may outlast a cursor. */
typedef struct {
  mzp_status status;
  mzp_call call;
  bool begun;    /* `end` is owed */
  bool reusable; /* begun with rows, for the arguments kept here and the lease's map */
  int plan;
  kept_value kept[MOST_TABLE_ARGUMENTS]; /* the first, the grid, is kept by the lease */
  MZP_ARRAY(char) kept_bytes;            /* of each TEXT and BLOB in turn */
  int64_t state[];
} table_run;

typedef struct {
  sqlite3_vtab_cursor base;
  const mzp_table *table;
  table_run *run;
  int first_argument, cell_columns;
  bool seeking, at_end;
  int64_t rows;
} table_cursor;

typedef struct {
  sqlite3_vtab base;
  mzp_registration registration;
  int columns;          /* not counting the hidden ones */
  table_cursor *unused; /* the cursor opened last, until its first xFilter */
} table_vtab;

/* The bits of idxNum. */
enum {
  PLAN_COLUMNS = 0xFFFF,
  PLAN_COUNT_SHIFT = 16,
  PLAN_COUNT = 0xF << PLAN_COUNT_SHIFT,
  PLAN_LOST_ARGUMENT = 1 << 20,
  PLAN_SEEK = 1 << 21
};

/* ---- Planning ---- */

static int connect_table(sqlite3 *db, void *data, int count, const char *const *words,
                         sqlite3_vtab **vtab, char **error) {
  (void)count, (void)words, (void)error;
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
  sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
  table_vtab *table = sqlite3_malloc(sizeof *table);
  if (!table) return SQLITE_NOMEM;
  *table = (table_vtab){.registration = *registration, .columns = 1};
  for (const char *at = function->table->columns; *at; at++) table->columns += *at == ',';
  *vtab = &table->base;
  return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *vtab) {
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
  info->idxNum = (int)(info->colUsed & mzp_low_bits((size_t)table->columns)) |
                 count << PLAN_COUNT_SHIFT | (lost ? PLAN_LOST_ARGUMENT : 0);
  if (lost || count < function->least_arguments) {
    info->estimatedCost = 1e30;
    return SQLITE_OK;
  }
  if (function->table->seek && plan_table_seek(info, count)) return SQLITE_OK;
  info->estimatedRows = function->table->seek ? 100000 : 100;
  info->estimatedCost = 1e6;
  info->orderByConsumed = info->nOrderBy == 1 && !info->aOrderBy->desc &&
                          info->aOrderBy->iColumn >= 0 &&
                          (function->table->ascending >> info->aOrderBy->iColumn & 1);
  return SQLITE_OK;
}

/* ---- Runs ---- */

static void end_run(table_run *run, const mzp_table *table) {
  if (run->begun && table->end) table->end(run->state);
  run->begun = run->reusable = false;
}

static void release_run(table_run *run, const mzp_table *table) {
  if (!run) return;
  end_run(run, table);
  if (run->call.lease) mzp_lease_close(run->call.lease);
  mzp_free(run->kept_bytes.items);
  mzp_free(run);
}

static table_run *new_run(const mzp_registration *registration) {
  mzp_connection *connection = registration->connection;
  mzp_status status = {.db = connection->db};
  table_run *run = mzp_alloc(1, sizeof *run + registration->function->table->state_size, &status);
  if (!run) return NULL;
  *run = (table_run){
      .status = status,
      .call = {.connection = connection, .status = &run->status, .isa = connection->scratch.isa}};
  return run;
}

/* Keeps the arguments after the first, and says whether they were the ones kept before. */
static bool keep_arguments(table_run *run) {
  bool same = run->reusable;
  run->kept_bytes.count = 0;
  for (int i = 1; i < run->call.count; i++) {
    sqlite3_value *value = run->call.arguments[i];
    kept_value kept = {.type = sqlite3_value_type(value)};
    mzp_text text = {0};
    if (kept.type == SQLITE_INTEGER)
      kept.integer = sqlite3_value_int64(value);
    else if (kept.type == SQLITE_FLOAT)
      kept.real = sqlite3_value_double(value);
    else if (mzp_text_argument(&run->call, i, &text))
      kept.integer = (int64_t)text.size;
    same = same && kept.type == run->kept[i].type && kept.integer == run->kept[i].integer;
    run->kept[i] = kept;
    if (!text.size) continue;
    if (!MZP_RESERVE(&run->kept_bytes, text.size, &run->status)) return false;
    char *bytes = run->kept_bytes.items + run->kept_bytes.count;
    same = same && memcmp(bytes, text.bytes, text.size) == 0;
    if (!same) memcpy(bytes, text.bytes, text.size);
    run->kept_bytes.count += text.size;
  }
  return same;
}

static void give_kept_argument(const table_run *run, int argument, sqlite3_context *context) {
  if (argument >= run->call.count) return;
  const mzp_entry *entry = run->call.lease->entry;
  mzp_text text = {entry->key, entry->source_size};
  size_t offset = 0;
  for (int i = 1; i <= argument; i++) {
    if (run->kept[i].type != SQLITE_TEXT && run->kept[i].type != SQLITE_BLOB) continue;
    text = (mzp_text){run->kept_bytes.items + offset, (size_t)run->kept[i].integer};
    offset += text.size;
  }
  const kept_value *kept = &run->kept[argument];
  if (kept->type == SQLITE_INTEGER) sqlite3_result_int64(context, kept->integer);
  if (kept->type == SQLITE_FLOAT) sqlite3_result_double(context, kept->real);
  if (kept->type == SQLITE_BLOB)
    sqlite3_result_blob(context, text.bytes, (int)text.size, SQLITE_TRANSIENT);
  if (kept->type == SQLITE_TEXT)
    sqlite3_result_text(context, text.bytes, (int)text.size, SQLITE_TRANSIENT);
}

static bool has_same_grid(table_run *run) {
  mzp_text source;
  return mzp_text_argument(&run->call, 0, &source) &&
         mzp_entry_has_source(run->call.lease->entry, source);
}

/* Stands before the first row, or ready to seek. False if there are no rows. */
static bool start_run(table_run *run, const mzp_table *table, int plan, sqlite3_value **values) {
  mzp_call *call = &run->call;
  call->context = NULL;
  call->arguments = values;
  call->count = (plan & PLAN_COUNT) >> PLAN_COUNT_SHIFT;
  call->used_columns = (uint64_t)plan & PLAN_COLUMNS;
  if (call->count) run->kept[0].type = sqlite3_value_type(values[0]);
  if (plan != run->plan) run->reusable = false;
  run->plan = plan;
  bool seeking = plan & PLAN_SEEK;
  if (keep_arguments(run) && (seeking || table->rewind) && has_same_grid(run)) {
    if (!seeking) table->rewind(run->state);
    return true;
  }
  end_run(run, table);
  if (!mzp_ok(&run->status)) return false;
  memset(run->state, 0, table->state_size);
  run->begun = true;
  bool has_rows = table->begin(run->state, call) && mzp_ok(&run->status);
  run->reusable = has_rows && call->lease;
  return has_rows;
}

/* ---- Cursors ---- */

static int open_cursor(sqlite3_vtab *vtab, sqlite3_vtab_cursor **opened) {
  table_vtab *table = (table_vtab *)vtab;
  const mzp_table *description = table->registration.function->table;
  table_cursor *cursor = sqlite3_malloc(sizeof *cursor);
  if (!cursor) return SQLITE_NOMEM;
  *cursor = (table_cursor){.table = description,
                           .first_argument = table->columns,
                           .cell_columns = description->seek ? 2 : 0};
  table->unused = cursor;
  *opened = &cursor->base;
  return SQLITE_OK;
}

/* For each row, a correlated subquery opens a new cursor and then closes the last one. The new one
 * takes over the run, which it can use if its arguments prove the same. */
static int close_cursor(sqlite3_vtab_cursor *base) {
  table_cursor *cursor = (table_cursor *)base;
  table_vtab *table = (table_vtab *)base->pVtab;
  if (table->unused == cursor) table->unused = NULL;
  if (table->unused && !table->unused->run)
    table->unused->run = cursor->run;
  else
    release_run(cursor->run, cursor->table);
  sqlite3_free(cursor);
  return SQLITE_OK;
}

static const char *cursor_function_name(const table_cursor *cursor) {
  return ((table_vtab *)cursor->base.pVtab)->registration.function->name;
}

/* No more rows, for good or ill. */
static int stop_cursor(table_cursor *cursor) {
  mzp_status *status = &cursor->run->status;
  cursor->at_end = true;
  if (mzp_ok(status)) return SQLITE_OK;
  sqlite3_vtab *vtab = cursor->base.pVtab;
  sqlite3_free(vtab->zErrMsg);
  vtab->zErrMsg = mzp_failure_message(cursor_function_name(cursor), status);
  int code = status->code;
  end_run(cursor->run, cursor->table);
  mzp_status_clear(status);
  return code;
}

static int advance_cursor(sqlite3_vtab_cursor *base) {
  table_cursor *cursor = (table_cursor *)base;
  table_run *run = cursor->run;
  cursor->rows++;
  if (!cursor->seeking && cursor->table->next(run->state, &run->status) && mzp_ok(&run->status))
    return SQLITE_OK;
  return stop_cursor(cursor);
}

/* False for a value that no coordinate in the range can equal. */
static bool sought_coordinate(sqlite3_value *value, int32_t first, int32_t count, int32_t *found) {
  double offset = sqlite3_value_double(value) - first;
  if (offset < 0 || offset >= count) return false;
  *found = (int32_t)offset;
  return true;
}

static bool seek_cursor(const table_cursor *cursor, sqlite3_value **values) {
  table_run *run = cursor->run;
  const mzp_grid *grid = run->call.lease->entry->map.grid;
  mzp_cell *cell = (mzp_cell *)run->state;
  return sought_coordinate(values[0], grid->frame.top, grid->rows, &cell->row) &&
         sought_coordinate(values[1], grid->frame.left, grid->cols, &cell->col) &&
         cursor->table->seek(run->state, &run->status) && mzp_ok(&run->status);
}

static int filter_cursor(sqlite3_vtab_cursor *base, int plan, const char *unused, int count,
                         sqlite3_value **values) {
  (void)unused;
  table_cursor *cursor = (table_cursor *)base;
  table_vtab *table = (table_vtab *)base->pVtab;
  if (table->unused == cursor) table->unused = NULL;
  if (!cursor->run) cursor->run = new_run(&table->registration);
  table_run *run = cursor->run;
  if (!run) return SQLITE_NOMEM;
  cursor->seeking = plan & PLAN_SEEK;
  cursor->at_end = false;
  cursor->rows = 0;
  if (cursor->seeking) count -= 2;
  if (plan & PLAN_LOST_ARGUMENT)
    mzp_fail(&run->status,
             "an argument is not available: put the table that it comes from to the left of the "
             "function, and write its columns as table.column");
  if (!mzp_check_argument_count(table->registration.function, count, &run->status) ||
      !mzp_ok(&run->status) || !start_run(run, cursor->table, plan, values))
    return stop_cursor(cursor);
  if (!cursor->seeking) return advance_cursor(base);
  return seek_cursor(cursor, values + count) ? SQLITE_OK : stop_cursor(cursor);
}

static int cursor_at_end(sqlite3_vtab_cursor *base) {
  return ((table_cursor *)base)->at_end;
}

static int read_cursor(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
  const table_cursor *cursor = (table_cursor *)base;
  table_run *run = cursor->run;
  run->call.context = context;
  if (column < cursor->cell_columns) {
    mzp_result_coordinate(&run->call, run->call.lease->entry->map.grid, *(mzp_cell *)run->state,
                          column);
  } else if (column < cursor->first_argument) {
    cursor->table->column(run->state, column, &run->call);
    if (mzp_ok(&run->status)) return SQLITE_OK;
    run->reusable = false;
    mzp_result_failure(context, cursor_function_name(cursor), &run->status);
  } else {
    give_kept_argument(run, column - cursor->first_argument, context);
  }
  return SQLITE_OK;
}

/* SQLite merges the branches of an OR by rowid, so a seek and a scan must agree on it. */
static int cursor_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
  const table_cursor *cursor = (table_cursor *)base;
  const table_run *run = cursor->run;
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
