#include "sqlite/table_run.h"
#include "sqlite/arguments.h"

void mzp_table_run_end(mzp_table_run *run) {
  if (run->begun && run->table->end) run->table->end(run->state);
  run->begun = run->reusable = false;
}

void mzp_table_run_release(mzp_table_run *run) {
  if (!run) return;
  mzp_table_run_end(run);
  if (run->call.lease) mzp_lease_close(run->call.lease);
  mzp_free(run->kept_bytes.items);
  mzp_free(run);
}

mzp_table_run *mzp_table_run_new(const mzp_registration *registration) {
  mzp_connection *connection = registration->connection;
  mzp_status status = {.db = connection->db};
  mzp_table_run *run =
      mzp_alloc(1, sizeof *run + registration->function->table->state_size, &status);
  if (!run) return NULL;
  *run = (mzp_table_run){
      .table = registration->function->table,
      .state = run + 1,
      .status = status,
      .call = {.connection = connection, .status = &run->status, .isa = connection->scratch.isa}};
  return run;
}

/* Keeps the arguments after the first, and says whether they were the ones kept before. */
static bool keep_arguments(mzp_table_run *run) {
  bool same = run->reusable;
  run->kept_bytes.count = 0;
  for (int i = 1; i < run->call.count; i++) {
    sqlite3_value *value = run->call.arguments[i];
    mzp_kept_value kept = {.type = sqlite3_value_type(value)};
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

void mzp_table_run_argument(const mzp_table_run *run, int argument, sqlite3_context *context) {
  if (argument >= run->call.count) return;
  const mzp_entry *entry = run->call.lease->entry;
  mzp_text text = {entry->key, entry->source_size};
  size_t offset = 0;
  for (int i = 1; i <= argument; i++) {
    if (run->kept[i].type != SQLITE_TEXT && run->kept[i].type != SQLITE_BLOB) continue;
    text = (mzp_text){run->kept_bytes.items + offset, (size_t)run->kept[i].integer};
    offset += text.size;
  }
  const mzp_kept_value *kept = &run->kept[argument];
  if (kept->type == SQLITE_INTEGER) sqlite3_result_int64(context, kept->integer);
  if (kept->type == SQLITE_FLOAT) sqlite3_result_double(context, kept->real);
  if (kept->type == SQLITE_BLOB)
    sqlite3_result_blob(context, text.bytes, (int)text.size, SQLITE_TRANSIENT);
  if (kept->type == SQLITE_TEXT)
    sqlite3_result_text(context, text.bytes, (int)text.size, SQLITE_TRANSIENT);
}

static bool has_same_grid(mzp_table_run *run) {
  mzp_text source;
  return mzp_text_argument(&run->call, 0, &source) &&
         mzp_entry_has_source(run->call.lease->entry, source);
}

bool mzp_table_run_start(mzp_table_run *run, int count, sqlite3_value **arguments,
                         uint64_t used_columns, bool seeking) {
  const mzp_table *table = run->table;
  mzp_call *call = &run->call;
  if (count != call->count || used_columns != call->used_columns) run->reusable = false;
  call->context = NULL;
  call->count = count;
  call->arguments = arguments;
  call->used_columns = used_columns;
  if (count) run->kept[0].type = sqlite3_value_type(arguments[0]);
  if (keep_arguments(run) && (seeking || table->rewind) && has_same_grid(run)) {
    if (!seeking) table->rewind(run->state);
    return mzp_ok(&run->status);
  }
  mzp_table_run_end(run);
  if (!mzp_ok(&run->status)) return false;
  memset(run->state, 0, table->state_size);
  run->begun = true;
  bool has_rows = table->begin(run->state, call) && mzp_ok(&run->status);
  run->reusable = has_rows && call->lease;
  return has_rows;
}
