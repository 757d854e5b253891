/* Interrupts a statement from inside one of its looks for an interrupt, so that no clock is
 * involved. The looks chosen are spread evenly, with more wherever the work moves on to another
 * function, which shows in the depth of the stack. */
#include "robust/checks.h"
#include "robust/watch.h"

enum { EVEN_POINTS = 6, MOST_POINTS = 400 };

typedef struct {
  uintptr_t from, to; /* the stack at the look before, and at this one */
  long long look;
} turning_point;

static turning_point points[MOST_POINTS];
static int point_count;
static long long looks, fatal_look;

static bool note_turning_point(sqlite3 *) {
  static uintptr_t from;
  uintptr_t to = (uintptr_t)__builtin_frame_address(0);
  int at = 0;
  while (at < point_count && (points[at].from != from || points[at].to != to)) at++;
  if (at == point_count && at < MOST_POINTS)
    points[point_count++] = (turning_point){from, to, looks};
  from = to;
  looks++;
  return false;
}

static bool interrupt_in_time(sqlite3 *db) {
  if (looks++ == fatal_look) sqlite3_interrupt(db);
  return looks > fatal_look;
}

static outcome run_watched(sqlite3_stmt *statement, bool (*watcher)(sqlite3 *)) {
  looks = 0;
  on_look = watcher;
  outcome got = run_statement(statement);
  on_look = nullptr;
  return got;
}

static void interrupt_at(const char *sql, outcome right, long long look) {
  sqlite3_stmt *statement = prepare_bound(open_watched(), sql);
  fatal_look = look;
  expect(run_watched(statement, interrupt_in_time).code == SQLITE_INTERRUPT, "SQLITE_INTERRUPT",
         sql, look);
  expect_recovery(statement, right, sql, look);
}

void check_interrupts(const script *statements) {
  for (int i = 0; i < statements->count; i++) {
    const char *sql = statements->statements[i];
    outcome right = undisturbed_outcome(sql);
    sqlite3_stmt *statement = prepare_bound(open_watched(), sql);
    point_count = 0;
    run_watched(statement, note_turning_point);
    long long total = looks;
    expect_recovery(statement, right, sql, -1);
    if (!expect(total > 0 || right.code == SQLITE_ERROR, "it looks for an interrupt", sql, -1))
      continue;
    for (int k = 0; k < point_count; k++) interrupt_at(sql, right, points[k].look);
    for (int k = 1; k <= EVEN_POINTS && total > point_count; k++)
      interrupt_at(sql, right, (total - 1) * k / EVEN_POINTS);
  }
}
