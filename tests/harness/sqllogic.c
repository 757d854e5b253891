/* Runs files of SQL and expected results, each on a new connection: sqllogic FILE...
 *
 * Records are parted by a blank line, and lines that begin with # above one are comments.
 *   statement ok       SQL that must succeed.
 *   statement error    SQL that must fail; after ----, a part of the message.
 *   query TYPES        SQL; after ----, its rows, with tabs between columns. TYPES has a letter a
 *                      column: I and T print the value as it is, R to three decimals. */
#include "harness/harness.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int line;
  const char *heading, *sql, *expected;
} record;

/* Ends `text` at the first `separator` and returns what follows it, which may be nothing. */
static char *cut(char *text, const char *separator) {
  char *found = strstr(text, separator);
  if (!found) return text + strlen(text);
  *found = '\0';
  return found + strlen(separator);
}

static void append_row(sqlite3_str *out, sqlite3_stmt *statement, const char *types) {
  for (int i = 0; types[i]; i++) {
    if (i > 0) sqlite3_str_appendall(out, "\t");
    if (sqlite3_column_type(statement, i) == SQLITE_NULL)
      sqlite3_str_appendall(out, "NULL");
    else if (types[i] == 'R')
      sqlite3_str_appendf(out, "%.3f", sqlite3_column_double(statement, i));
    else
      sqlite3_str_appendf(out, "%s", sqlite3_column_text(statement, i));
  }
}

/* Leaves the rows in `out`, or returns false and ends it with the error. */
static bool run_query(sqlite3 *db, const char *sql, const char *types, sqlite3_str *out) {
  sqlite3_stmt *statement = nullptr;
  const char *rest = "";
  int code = sqlite3_prepare_v2(db, sql, -1, &statement, &rest);
  if (code != SQLITE_OK) {
    sqlite3_str_appendall(out, sqlite3_errmsg(db));
  } else if (*rest || (size_t)sqlite3_column_count(statement) != strlen(types)) {
    sqlite3_str_appendall(out, "a query is one statement, with a letter for each column");
  } else {
    for (int row = 0; (code = sqlite3_step(statement)) == SQLITE_ROW; row++) {
      if (row > 0) sqlite3_str_appendall(out, "\n");
      append_row(out, statement, types);
    }
    if (code != SQLITE_DONE) sqlite3_str_appendall(out, sqlite3_errmsg(db));
  }
  sqlite3_finalize(statement);
  return code == SQLITE_DONE;
}

static bool holds(sqlite3 *db, const record *test, sqlite3_str *out) {
  static const char query[] = "query ";
  if (strncmp(test->heading, query, strlen(query)) == 0) {
    bool ran = run_query(db, test->sql, test->heading + strlen(query), out);
    const char *rows = sqlite3_str_value(out);
    return ran && strcmp(rows ? rows : "", test->expected) == 0;
  }
  bool must_fail = strcmp(test->heading, "statement error") == 0;
  if (!must_fail && strcmp(test->heading, "statement ok") != 0) die("not a record", test->heading);
  bool failed = sqlite3_exec(db, test->sql, nullptr, nullptr, nullptr) != SQLITE_OK;
  sqlite3_str_appendall(out, sqlite3_errmsg(db));
  return failed == must_fail && strstr(sqlite3_errmsg(db), test->expected);
}

static bool run_record(sqlite3 *db, const char *path, const record *test) {
  sqlite3_str *out = sqlite3_str_new(nullptr);
  bool passed = holds(db, test, out);
  char *got = sqlite3_str_finish(out);
  if (!passed)
    printf("%s:%d: %s\n%s\n-- expected:\n%s\n-- got:\n%s\n\n", path, test->line, test->heading,
           test->sql, test->expected, got ? got : "");
  sqlite3_free(got);
  return passed;
}

/* Takes the next record out of `*text`, which begins on line `*line`. */
static bool next_record(char **text, int *line, record *test) {
  for (; **text == '\n' || **text == '#'; ++*line) *text = cut(*text, "\n");
  char *heading = *text;
  if (!*heading) return false;
  *text = cut(heading, "\n\n");
  test->line = *line;
  for (const char *at = heading; *at; at++) *line += *at == '\n';
  *line += 2;
  char *sql = cut(heading, "\n"), *expected = cut(sql, "\n----");
  test->heading = heading;
  test->sql = sql;
  test->expected = expected + (*expected == '\n');
  return true;
}

int main(int argc, char **argv) {
  int passed = 0, failed = 0;
  for (int i = 1; i < argc; i++) {
    size_t size = 0;
    char *text = read_file(argv[i], &size), *rest = text;
    while (size > 0 && text[size - 1] == '\n') text[--size] = '\0';
    sqlite3 *db = open_database();
    record test;
    for (int line = 1; next_record(&rest, &line, &test);)
      ++*(run_record(db, argv[i], &test) ? &passed : &failed);
    close_database(db);
    free(text);
  }
  if (sqlite3_memory_used() != 0) die("sqllogic", "memory is still held after the last close");
  return report(passed, failed);
}
