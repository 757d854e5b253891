/* Hosts that are not at hand, made by changing entries in the real table of SQLite's API: one that
 * is too old, one whose registrations fail, one that keeps no auxiliary data, and one with a
 * low limit on lengths. */
#include "robust/host.h"
#include <stdio.h>
#include <string.h>

typedef void row_callback(sqlite3_context *, int, sqlite3_value **);

static int passed, failed, registrations_left;

static void check(bool holds, const char *claim) {
  if (!holds) printf("not so: %s\n", claim);
  *(holds ? &passed : &failed) += 1;
}

static int ask(sqlite3 *db, const char *sql) {
  sqlite3_stmt *statement = prepare(db, sql);
  int answer = sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int(statement, 0) : -99;
  sqlite3_finalize(statement);
  return answer;
}

static int count_registered(sqlite3 *db) {
  return ask(db, "SELECT count(*) FROM (SELECT name FROM pragma_function_list UNION ALL "
                 "SELECT name FROM pragma_module_list) WHERE name GLOB 'maze_*'");
}

static int old_version() {
  return 3030001;
}

static void check_old_host() {
  sqlite3 *db = open_unloaded();
  char *error = nullptr;
  host.libversion_number = old_version;
  check(load_into(db, &error) == SQLITE_ERROR && error && strstr(error, "3.31"),
        "an old host is told which version is needed");
  check(load_into(db, nullptr) == SQLITE_ERROR && !count_registered(db), "it gets no functions");
  sqlite3_free(error);
  close_database(db);
}

static int rationed_function(sqlite3 *db, const char *name, int count, int flags, void *data,
                             row_callback *scalar, row_callback *step,
                             void (*final)(sqlite3_context *), void (*destroy)(void *)) {
  if (registrations_left-- > 0)
    return sqlite3_create_function_v2(db, name, count, flags, data, scalar, step, final, destroy);
  destroy(data);
  return SQLITE_NOMEM;
}

static void check_failed_registrations() {
  int code = SQLITE_NOMEM;
  for (int allowed = 0; code == SQLITE_NOMEM; allowed++) {
    sqlite3 *db = open_unloaded();
    host.create_function_v2 = rationed_function;
    registrations_left = allowed;
    code = load_into(db, nullptr);
    check((code == SQLITE_OK) == (count_registered(db) > 0), "a load is all or nothing");
    close_database(db);
  }
}

static void sql_load(sqlite3_context *context, int, sqlite3_value **) {
  sqlite3_result_int(context, load_into(sqlite3_context_db_handle(context), nullptr));
}

/* As by SELECT load_extension(...), during which no function can be taken back. */
static void check_failed_registrations_in_a_statement() {
  for (int allowed = 1, code = SQLITE_INTERRUPT; code == SQLITE_INTERRUPT; allowed++) {
    sqlite3 *db = open_unloaded();
    sqlite3_create_function(db, "load", 0, SQLITE_UTF8, nullptr, sql_load, nullptr, nullptr);
    host.create_function_v2 = rationed_function;
    registrations_left = allowed;
    code = sqlite3_exec(db, "SELECT load()", nullptr, nullptr, nullptr);
    check(code == (registrations_left < 0 ? SQLITE_INTERRUPT : SQLITE_OK), "a half load fails");
    int call =
        sqlite3_exec(db, "SELECT maze_shortest_path('.', 0, 0, 0, 0)", nullptr, nullptr, nullptr);
    check(code ? call && strstr(sqlite3_errmsg(db), "loading failed") : !call,
          "and so do the functions that it leaves");
    close_database(db);
  }
}

static void check_second_load() {
  sqlite3 *db = open_unloaded();
  load_into(db, nullptr);
  const char *sql = "SELECT count(*) + maze_cost('.', 0, 0) FROM maze_cells('...')";
  check(ask(db, sql) == 4 && load_into(db, nullptr) == SQLITE_OK && ask(db, sql) == 4,
        "a second load replaces the first");
  close_database(db);
}

static void refuse_auxdata(sqlite3_context *, int, void *data, void (*destroy)(void *)) {
  destroy(data);
}

/* As when SQLite, built with STAT4, calls a function while it plans. */
static void check_host_without_auxdata() {
  sqlite3 *db = open_unloaded();
  host.set_auxdata = refuse_auxdata;
  load_into(db, nullptr);
  execute(db, "SELECT maze_cache_limit(0)");
  check(ask(db, "SELECT maze_shortest_path(hex(zeroblob(400)), 0, 0, 0, 799)") == 799,
        "a call needs no auxiliary data");
  check(ask(db, "SELECT count(*) FROM maze_cache") == 0, "and gives back what it borrowed");
  close_database(db);
}

static void check_length_limit() {
  sqlite3 *db = open_unloaded();
  load_into(db, nullptr);
  sqlite3_limit(db, SQLITE_LIMIT_LENGTH, 601);
  check(ask(db, "SELECT length(maze_path_json(hex(zeroblob(80)), 0, 0, 0, 86))") == 600,
        "a path that just fits is given");
  static const char *const TOO_LONG[] = {"SELECT maze_path_json(hex(zeroblob(80)), 0, 0, 0, 87)",
                                         "SELECT maze_path_json(hex(zeroblob(80)), 0, 0, 0, 159)",
                                         "SELECT maze_distance_blob(hex(zeroblob(80)), '[0,0]')"};
  for (int i = 0; i < COUNT_OF(TOO_LONG); i++)
    check(sqlite3_exec(db, TOO_LONG[i], nullptr, nullptr, nullptr) == SQLITE_TOOBIG, TOO_LONG[i]);
  close_database(db);
}

int main() {
  check_old_host();
  check_failed_registrations();
  check_failed_registrations_in_a_statement();
  check_second_load();
  check_length_limit();
  check_host_without_auxdata();
  check(sqlite3_memory_used() == 0, "nothing leaks");
  return report(passed, failed);
}
