/* maze_version, maze_build, maze_cache and maze_cache_limit: about the library, not a grid. */
#include "base/host.h"

#include "mazepath.h"
#include "sqlite/arguments.h"
#include "sqlite/connection.h"
#include "sqlite/results.h"
#include "sqlite/table.h"
#include <math.h>

static void sql_version(mzp_call *call) {
  sqlite3_result_text(call->context, MAZEPATH_VERSION, -1, SQLITE_STATIC);
}

static void sql_build(mzp_call *call) {
  static const char *const TRUTHS[] = {"false", "true"};
  sqlite3_str *json = sqlite3_str_new(call->status->db);
  sqlite3_str_appendf(json, "{\"png\":%s,\"yaml\":%s,\"isa\":\"%s\"}", TRUTHS[MAZEPATH_PNG],
                      TRUTHS[MAZEPATH_YAML], mzp_isa_name(call->isa));
  mzp_result_built_json(call, json);
}

static void sql_cache_limit(mzp_call *call) {
  const size_t greatest = SIZE_MAX / 2;
  mzp_connection *connection = call->connection;
  double bytes = 0;
  if (mzp_number_argument(call, 0, "bytes", &bytes)) {
    if (bytes < 0 || bytes != floor(bytes)) {
      mzp_fail(call->status, "bytes must be a whole number, 0 or more, not %.16g", bytes);
      return;
    }
    connection->byte_limit = bytes < (double)greatest ? (size_t)bytes : greatest;
    mzp_connection_trim(connection);
  }
  sqlite3_result_int64(call->context, (int64_t)connection->byte_limit);
}

enum { CACHE_COLUMNS = 5 };

/* A copy, since the statement that reads the cache may also change it. */
typedef struct {
  int64_t (*values)[CACHE_COLUMNS];
  size_t count, given;
} cache_rows;

static bool begin_cache_rows(void *state, mzp_call *call) {
  cache_rows *rows = state;
  mzp_cache *cache = &call->connection->cache;
  rows->values = mzp_alloc(cache->count, sizeof *rows->values, call->status);
  for (mzp_entry *entry = cache->newest; entry && rows->values; entry = entry->older) {
    mzp_cache_measure(cache, entry);
    int64_t values[CACHE_COLUMNS] = {entry->map.grid->rows, entry->map.grid->cols,
                                     (int64_t)entry->bytes, entry->hits,
                                     mzp_map_is_indexed(&entry->map)};
    memcpy(rows->values[rows->count++], values, sizeof values);
  }
  return rows->count;
}

static bool next_cache_row(void *state, mzp_status *) {
  cache_rows *rows = state;
  return rows->given++ < rows->count;
}

static void read_cache_row(void *state, int column, mzp_call *call) {
  const cache_rows *rows = state;
  sqlite3_result_int64(call->context, rows->values[rows->given - 1][column]);
}

static void end_cache_rows(void *state) {
  mzp_free(((cache_rows *)state)->values);
}

static const mzp_table CACHE_TABLE = {
    .columns = "\"rows\" INTEGER, cols INTEGER, bytes INTEGER, hits INTEGER, \"indexed\" INTEGER",
    .state_size = sizeof(cache_rows),
    .begin = begin_cache_rows,
    .next = next_cache_row,
    .column = read_cache_row,
    .end = end_cache_rows};

const mzp_function mzp_connection_functions[] = {
    {"maze_version", "", 0, 0, MZP_HARMLESS, .scalar = sql_version},
    {"maze_build", "", 0, 0, MZP_HARMLESS | MZP_GIVES_JSON, .scalar = sql_build},
    {"maze_cache_limit", "[bytes]", 0, 1, MZP_DIRECT_ONLY, .scalar = sql_cache_limit},
    {"maze_cache", "", 0, 0, 0, .table = &CACHE_TABLE},
    {}};
