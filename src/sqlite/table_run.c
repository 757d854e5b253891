#include "sqlite/table_run.h"
#include "sqlite/arguments.h"

static void end_table_run(mzp_table_run *run) {
  if (run->begun && run->table->end) run->table->end(run->state);
  run->begun = run->reusable = false;
}

static void empty_table_run(mzp_table_run *run) {
  end_table_run(run);
  if (run->call.lease) mzp_lease_close(run->call.lease);
  run->call.lease = nullptr;
}

void mzp_table_runs_release(mzp_table_run *runs) {
  while (runs) {
    mzp_table_run *run = runs;
    runs = run->older;
    empty_table_run(run);
    mzp_free(run->texts.items);
    mzp_free(run);
  }
}

mzp_table_run *mzp_table_runs_to_spare(mzp_table_run *runs) {
  enum { LONG_TEXTS = 256 };
  if (runs && !runs->older && runs->texts.capacity <= LONG_TEXTS) {
    empty_table_run(runs);
    return runs;
  }
  mzp_table_runs_release(runs);
  return nullptr;
}

static mzp_table_run *new_table_run(const mzp_registration *registration, mzp_status *status) {
  mzp_connection *connection = registration->connection;
  const mzp_table *table = registration->function->table;
  mzp_table_run *run = mzp_alloc(1, sizeof *run + table->state_size, status);
  if (!run) return nullptr;
  *run = (mzp_table_run){.table = table,
                         .state = run + 1,
                         .status = {.db = connection->db},
                         .call = {.connection = connection,
                                  .function = registration->function,
                                  .status = &run->status,
                                  .isa = connection->scratch.isa}};
  return run;
}

static bool read_table_arguments(const mzp_table_request *request, mzp_table_argument *arguments,
                                 mzp_status *status) {
  mzp_call call = {.count = request->count, .arguments = request->values, .status = status};
  for (int i = 0; i < request->count; i++) {
    sqlite3_value *value = request->values[i];
    arguments[i] = (mzp_table_argument){.type = sqlite3_value_type(value)};
    if (arguments[i].type == SQLITE_INTEGER)
      arguments[i].integer = sqlite3_value_int64(value);
    else if (arguments[i].type == SQLITE_FLOAT)
      arguments[i].real = sqlite3_value_double(value);
    else if (!mzp_text_argument(&call, i, &arguments[i].text) || !arguments[i].text.size)
      arguments[i].text.bytes = "";
  }
  return mzp_ok(status);
}

/* The grid, which is the longest, is compared last. */
static bool run_serves(const mzp_table_run *run, const mzp_table_request *request,
                       const mzp_table_argument *arguments) {
  if (!run->reusable || run->call.count != request->count ||
      run->call.used_columns != request->used_columns || (request->seeking && !run->call.seeks) ||
      !(run->empty || request->seeking || run->table->rewind))
    return false;
  for (int i = request->count - 1; i >= 0; i--) {
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): xFilter has checked the count */
    const mzp_table_argument *kept = &run->arguments[i], *given = &arguments[i];
    if (kept->type != given->type || kept->integer != given->integer ||
        kept->text.size != given->text.size ||
        (given->text.size && memcmp(kept->text.bytes, given->text.bytes, given->text.size) != 0))
      return false;
  }
  return true;
}

static bool keep_table_arguments(mzp_table_run *run, const mzp_table_argument *arguments) {
  size_t size = 0;
  for (int i = 1; i < run->call.count; i++) size += arguments[i].text.size;
  if (!MZP_RESERVE(&run->texts, size, &run->status)) return false;
  memcpy(run->arguments, arguments, (size_t)run->call.count * sizeof *arguments);
  run->arguments[0].text.bytes = run->call.lease->entry->key;
  char *end = run->texts.items;
  for (int i = 1; i < run->call.count; i++) {
    mzp_text text = arguments[i].text;
    if (!text.size) continue;
    run->arguments[i].text.bytes = memcpy(end, text.bytes, text.size);
    end += text.size;
  }
  return true;
}

/* A run that met a NULL may have stopped before it read its grid. */
static bool run_holds_grid(const mzp_table_run *run, mzp_text source) {
  const mzp_lease *lease = run->call.lease;
  return lease && lease->entry && mzp_entry_has_source(lease->entry, source);
}

static bool begin_table_run(mzp_table_run *run, const mzp_table_request *request,
                            const mzp_table_argument *arguments) {
  end_table_run(run);
  run->call.context = nullptr;
  run->call.count = request->count;
  run->call.arguments = request->values;
  run->call.used_columns = request->used_columns;
  run->call.seeks = request->seeking;
  memset(run->state, 0, run->table->state_size);
  run->begun = true;
  run->empty = !run->table->begin(run->state, &run->call);
  if (!mzp_ok(&run->status) || (run->empty && !run_holds_grid(run, arguments[0].text)))
    return false;
  run->reusable = request->count && keep_table_arguments(run, arguments);
  return !run->empty && mzp_ok(&run->status);
}

/* Where in the list the run to use is, or is to be added. A join that seeks may bring a few grids
 * in any order, such as the floor of each desk, so it keeps as many as the cache's limit allows. */
static mzp_table_run **choose_table_run(mzp_table_run **link, const mzp_table_request *request,
                                        const mzp_table_argument *arguments, bool *serves) {
  enum { MOST_RUNS = 16, BYTES_A_CELL = 16 };
  uint64_t bytes = 0;
  for (int count = 1; *link; link = &(*link)->older, count++) {
    const mzp_table_run *run = *link;
    *serves = run_serves(run, request, arguments);
    if (*serves || !request->seeking) break;
    if (run->reusable)
      bytes += (uint64_t)mzp_grid_size(run->call.lease->entry->map.grid) * BYTES_A_CELL;
    if (!run->older && (count == MOST_RUNS || bytes > run->call.connection->byte_limit)) break;
  }
  return link;
}

bool mzp_table_run_start(mzp_table_run **runs, const mzp_registration *registration,
                         const mzp_table_request *request, mzp_status *status) {
  mzp_table_argument arguments[MZP_MOST_TABLE_ARGUMENTS] = {};
  bool serves = false;
  if (!read_table_arguments(request, arguments, status)) return false;
  mzp_table_run **link = choose_table_run(runs, request, arguments, &serves);
  mzp_table_run *run = *link ? *link : new_table_run(registration, status);
  if (!run) return false;
  *link = run->older;
  run->older = *runs;
  *runs = run;
  if (!serves) return begin_table_run(run, request, arguments);
  if (run->empty) return false;
  if (!request->seeking) run->table->rewind(run->state);
  return true;
}

void mzp_table_run_argument(const mzp_table_run *run, int at, sqlite3_context *context) {
  const mzp_table_argument *argument = &run->arguments[at];
  int size = (int)argument->text.size;
  if (argument->type == SQLITE_INTEGER) sqlite3_result_int64(context, argument->integer);
  if (argument->type == SQLITE_FLOAT) sqlite3_result_double(context, argument->real);
  if (argument->type == SQLITE_BLOB)
    sqlite3_result_blob(context, argument->text.bytes, size, SQLITE_TRANSIENT);
  if (argument->type == SQLITE_TEXT)
    sqlite3_result_text(context, argument->text.bytes, size, SQLITE_TRANSIENT);
}
