/* Hosts with habits of their own: they drop cursors, run threads, or write a decimal comma. */
#include "robust/checks.h"
#include "robust/host.h"
#include "robust/watch.h"
#include <locale.h>
#include <pthread.h>
#include <string.h>

/* The library is loaded again, and the connection closed, while a cursor is half read. */
void check_abandoned_cursors(const script *statements) {
  for (int i = 0; i < statements->count; i++) {
    const char *sql = statements->statements[i];
    outcome right = undisturbed_outcome(sql);
    sqlite3 *db = open_watched();
    sqlite3_stmt *half_read = prepare_bound(db, sql), *other = prepare_bound(db, sql);
    bool running = sqlite3_step(half_read) == SQLITE_ROW;
    expect(!running || load_into(db, nullptr) == SQLITE_OK, "it loads again", sql, 0);
    expect(same_outcome(run_statement(other), right), "a second cursor is right", sql, 0);
    sqlite3_finalize(other);
    expect(sqlite3_close(db) == SQLITE_BUSY, "sqlite3_close refuses", sql, running);
    expect(sqlite3_close_v2(db) == SQLITE_OK, "sqlite3_close_v2 waits", sql, running);
    sqlite3_finalize(half_read);
    expect(sqlite3_memory_used() == 0, "nothing leaks", sql, running);
  }
}

enum { THREADS = 8 };

typedef struct {
  pthread_t thread;
  const script *statements;
  int first;
  outcome outcomes[MOST_STATEMENTS];
} worker;

/* Each thread starts elsewhere in the script, and opens new connections while the others work. */
static void *work(void *argument) {
  enum { STATEMENTS_A_CONNECTION = 10 };
  worker *self = argument;
  sqlite3 *db = nullptr;
  for (int done = 0; done < self->statements->count; done++) {
    if (done % STATEMENTS_A_CONNECTION == 0) {
      close_database(db);
      db = open_database();
    }
    int at = (self->first + done) % self->statements->count;
    sqlite3_stmt *statement = prepare_bound(db, self->statements->statements[at]);
    self->outcomes[at] = run_statement(statement);
    sqlite3_finalize(statement);
  }
  close_database(db);
  return nullptr;
}

void check_threads(const script *statements) {
  static worker workers[THREADS];
  outcome right[MOST_STATEMENTS];
  /* The lock on SQLite's statistics would order the threads, and so hide races. */
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  int count = statements->count;
  for (int i = 0; i < count; i++) right[i] = undisturbed_outcome(statements->statements[i]);
  for (int t = 0; t < THREADS; t++) {
    workers[t] = (worker){.statements = statements, .first = t / 2 * count / (THREADS / 2)};
    if (pthread_create(&workers[t].thread, nullptr, work, &workers[t]))
      die("thread", "not started");
  }
  for (int t = 0; t < THREADS; t++) {
    pthread_join(workers[t].thread, nullptr);
    for (int i = 0; i < count; i++)
      expect(same_outcome(workers[t].outcomes[i], right[i]), "right", statements->statements[i], t);
  }
}

/* The environment names the locale. */
void check_locale(const script *statements) {
  for (int i = 0; i < statements->count; i++) {
    const char *sql = statements->statements[i];
    setlocale(LC_ALL, "C");
    outcome right = undisturbed_outcome(sql);
    if (!setlocale(LC_ALL, "") || strcmp(localeconv()->decimal_point, ",") != 0)
      die("the locale", "has no decimal comma");
    expect(same_outcome(undisturbed_outcome(sql), right), "the locale changes nothing", sql, 0);
  }
}
