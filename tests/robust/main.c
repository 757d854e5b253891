/* robust CHECK SCRIPT [SIDE [FILTER]]: runs a script's statements in one adverse way. */
#include "robust/checks.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  const char *name;
  void (*run)(const script *);
} CHECKS[] = {{"allocations", check_allocations},
              {"heap", check_heap_limits},
              {"length", check_length_limits},
              {"interrupts", check_interrupts},
              {"cursors", check_abandoned_cursors},
              {"threads", check_threads},
              {"locale", check_locale}};

static int passed, failed;

bool expect(bool holds, const char *claim, const char *sql, long long attempt) {
  enum { MOST_PRINTED = 40 };
  if (!holds && failed < MOST_PRINTED) printf("not so at %lld: %s\n  %s\n", attempt, claim, sql);
  *(holds ? &passed : &failed) += 1;
  return holds;
}

void expect_recovery(sqlite3_stmt *statement, outcome right, const char *sql, long long attempt) {
  static sqlite3_int64 leaked;
  sqlite3 *db = sqlite3_db_handle(statement);
  expect(same_outcome(run_statement(statement), right), "the next run is right", sql, attempt);
  sqlite3_finalize(statement);
  close_database(db);
  expect(sqlite3_memory_used() == leaked, "nothing leaks", sql, attempt);
  leaked = sqlite3_memory_used();
}

int main(int count, char **words) {
  for (int i = 0; count > 2 && i < COUNT_OF(CHECKS); i++) {
    if (strcmp(words[1], CHECKS[i].name) != 0) continue;
    int side = count > 3 ? (int)strtol(words[3], nullptr, 10) : 0;
    CHECKS[i].run(read_script(words[2], side, count > 4 ? words[4] : ""));
    return report(passed, failed);
  }
  die("usage", "robust CHECK SCRIPT [SIDE [FILTER]]");
}
