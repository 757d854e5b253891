/* libFuzzer's entry points. $MAZEPATH_FUZZ names the target. */
#include "fuzz/repair.h"
#include "fuzz/targets.h"
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int sqlite3_mazepath_init(sqlite3 *db, char **error, const sqlite3_api_routines *api);

enum { HEAP_LIMIT = 24 << 20, MOST_CELLS_CHECKED = 2500, MOST_ARGUMENTS = 8 };
enum { SOURCE = 1, PACKED = 2, FIRST_LINE = 3 };

typedef struct {
  const uint8_t *bytes;
  size_t size;
} argument;

static sqlite3 *db;
static const fuzz_target *target;
static sqlite3_stmt *makers[3], *checks[MOST_CHECKS], *soundness, *forgetting;
static argument arguments[MOST_ARGUMENTS];

static void require(bool holds, const char *what, sqlite3_stmt *statement) {
  if (holds) return;
  fprintf(stderr, "%s\n  in: %s\n  last message: %s\n", what, sqlite3_sql(statement),
          sqlite3_errmsg(db));
  abort();
}

static sqlite3_stmt *prepared(const char *sql) {
  sqlite3_stmt *statement = nullptr;
  require(!sql || sqlite3_prepare_v2(db, sql, -1, &statement, nullptr) == SQLITE_OK, sql, nullptr);
  return statement;
}

/* Only a format that compresses, a rectangle given by numbers, or a picture's scale can rightly
 * ask for much memory in a few bytes. */
static bool may_be_large(sqlite3_stmt *statement) {
  argument source = arguments[SOURCE];
  return statement != makers[0] ||
         (source.size && source.bytes[0] >= 0x89 && source.bytes[0] <= 0x9A);
}

/* True if there is a row. The statement is left to be reset. */
static bool run(sqlite3_stmt *statement) {
  for (int at = 1; at <= sqlite3_bind_parameter_count(statement); at++) {
    argument value = arguments[at];
    if (at < FIRST_LINE)
      sqlite3_bind_blob(statement, at, value.bytes, (int)value.size, SQLITE_STATIC);
    else
      sqlite3_bind_text(statement, at, value.size ? (const char *)value.bytes : nullptr,
                        (int)value.size, SQLITE_STATIC);
  }
  int code = sqlite3_step(statement);
  if (code == SQLITE_NOMEM || code == SQLITE_TOOBIG)
    require(may_be_large(statement), "a small source needs much memory", statement);
  else if (code != SQLITE_ROW && code != SQLITE_DONE)
    require(code == SQLITE_ERROR && sqlite3_strglob("maze_*: ?*", sqlite3_errmsg(db)) == 0,
            "the error does not name a function", statement);
  return code == SQLITE_ROW && sqlite3_column_type(statement, 0) != SQLITE_NULL;
}

/* Returns whether the grid is small enough for the target's checks. */
static bool check_sound() {
  bool small = false;
  if (run(soundness)) {
    require(sqlite3_column_int(soundness, 0), "the grid does not repack to itself", soundness);
    small = sqlite3_column_int64(soundness, 1) <= MOST_CELLS_CHECKED;
  } else {
    require(sqlite3_errcode(db) == SQLITE_NOMEM, "the grid is not sound", soundness);
  }
  sqlite3_reset(soundness);
  return small;
}

static void check_grid_of(sqlite3_stmt *maker) {
  if (run(maker)) {
    arguments[PACKED].bytes = sqlite3_column_blob(maker, 0);
    arguments[PACKED].size = (size_t)sqlite3_column_bytes(maker, 0);
    bool small = check_sound();
    for (sqlite3_stmt **check = checks; small && *check; check++) {
      require(!run(*check) || sqlite3_column_int(*check, 0), "a check gives 0", *check);
      sqlite3_reset(*check);
    }
  }
  sqlite3_reset(maker);
}

static void start() {
  const char *name = getenv("MAZEPATH_FUZZ");
  for (target = FUZZ_TARGETS; target->name && name && strcmp(target->name, name) != 0;) target++;
  require(name && target->name, "MAZEPATH_FUZZ must name a target", nullptr);
  sqlite3_auto_extension((void (*)(void))sqlite3_mazepath_init);
  require(sqlite3_open(":memory:", &db) == SQLITE_OK, "no database", nullptr);
  sqlite3_hard_heap_limit64(HEAP_LIMIT);
  sqlite3_limit(db, SQLITE_LIMIT_LENGTH, HEAP_LIMIT / 8);
  for (int i = 0; target->makers[i]; i++) makers[i] = prepared(target->makers[i]);
  for (int i = 0; target->checks[i]; i++) checks[i] = prepared(target->checks[i]);
  forgetting = prepared("SELECT maze_cache_limit(0), maze_cache_limit(8000000)");
  soundness = prepared("SELECT maze_grid(?2) = ?2, json_extract(info, '$.rows') * "
                       "json_extract(info, '$.cols') FROM (SELECT maze_info(?2) info LIMIT 1)");
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  if (!db) start();
  for (int line = 0; line < target->lines; line++) {
    const uint8_t *end = memchr(bytes, '\n', size);
    if (!end) return 0;
    arguments[FIRST_LINE + line] = (argument){bytes, (size_t)(end - bytes)};
    size -= (size_t)(end + 1 - bytes);
    bytes = end + 1;
  }
  uint8_t *source = repaired_copy(bytes, &size);
  arguments[SOURCE] = (argument){source, size};
  for (sqlite3_stmt **maker = makers; *maker; maker++) check_grid_of(*maker);
  sqlite3_step(forgetting); /* so that no input depends on the one before */
  sqlite3_reset(forgetting);
  free(source);
  return 0;
}
