/* gaps SCRIPT SIDE [FILTER]: the longest time for which each statement does not look for an
 * interrupt. It counts the thread's CPU time, so other work on the machine matters little. */
#define _XOPEN_SOURCE 700
#include "robust/script.h"
#include "robust/watch.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

constexpr int ALLOWED_MS = 100;
constexpr int SECONDS_A_STATEMENT = 3;

static double began, last_look, longest_gap, end_of_longest;

static double cpu_ms() {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* A statement that outlasts its time is interrupted, and its way out is then the last gap. */
static bool note_look(sqlite3 *db) {
  double now = cpu_ms();
  if (now - last_look > longest_gap) {
    longest_gap = now - last_look;
    end_of_longest = now - began;
  }
  if (now - began > SECONDS_A_STATEMENT * 1e3) sqlite3_interrupt(db);
  last_look = now;
  return true;
}

static bool measure(const char *sql) {
  sqlite3 *db = open_watched();
  sqlite3_stmt *statement = prepare_bound(db, sql);
  int code = SQLITE_ROW;
  longest_gap = 0;
  began = last_look = cpu_ms();
  on_look = note_look;
  while (code == SQLITE_ROW) {
    code = sqlite3_step(statement);
    note_look(db);
  }
  on_look = nullptr;
  bool good = longest_gap <= ALLOWED_MS && (code == SQLITE_DONE || code == SQLITE_INTERRUPT);
  printf("%-4s %6.0f %8.0f %8.0f  %s%s%s\n", good ? "ok" : "FAIL", longest_gap, end_of_longest,
         last_look - began, sql, code == SQLITE_DONE ? "" : " -- ",
         code == SQLITE_DONE ? "" : sqlite3_errmsg(db));
  fflush(stdout);
  sqlite3_finalize(statement);
  close_database(db);
  return good;
}

int main(int count, char **words) {
  if (count < 3) die("usage", "gaps SCRIPT SIDE [FILTER]");
  const script *statements =
      read_script(words[1], (int)strtol(words[2], nullptr, 10), count > 3 ? words[3] : "");
  int passed = 0;
  puts("     gap ms  ends at   of all");
  for (int i = 0; i < statements->count; i++) passed += measure(statements->statements[i]);
  return report(passed, statements->count - passed);
}
