/* Too little memory: allocations that fail, a limit on the heap, and a limit on lengths. */
#include "robust/checks.h"
#include "robust/host.h"
#include "robust/watch.h"

static sqlite3_mem_methods real_heap;
static long long allocations, first_failure, last_failure = -1;

static bool is_refused() {
  long long number = allocations++;
  return number >= first_failure && number <= last_failure;
}

static void *failing_malloc(int size) {
  return is_refused() ? nullptr : real_heap.xMalloc(size);
}

static void *failing_realloc(void *block, int size) {
  return is_refused() ? nullptr : real_heap.xRealloc(block, size);
}

/* Without lookaside, what SQLite allocates on the extension's behalf fails too. */
static void install_failing_heap() {
  sqlite3_config(SQLITE_CONFIG_GETMALLOC, &real_heap);
  sqlite3_mem_methods failing = real_heap;
  failing.xMalloc = failing_malloc;
  failing.xRealloc = failing_realloc;
  if (sqlite3_config(SQLITE_CONFIG_MALLOC, &failing) ||
      sqlite3_config(SQLITE_CONFIG_LOOKASIDE, 0, 0))
    die("sqlite3_config", "failed");
}

static void expect_right_or_nomem(outcome got, outcome right, const char *sql, long long attempt) {
  expect(got.code == SQLITE_NOMEM || same_outcome(got, right), "right, or SQLITE_NOMEM", sql,
         attempt);
}

/* False if the statement makes no more than `first` allocations. */
static bool fail_allocations(const char *sql, outcome right, long long first, long long last) {
  sqlite3_stmt *statement = prepare_bound(open_watched(), sql);
  allocations = 0;
  first_failure = first;
  last_failure = last;
  outcome got = run_statement(statement);
  last_failure = -1;
  bool reached = allocations > first;
  expect_right_or_nomem(got, right, sql, first);
  expect_recovery(statement, right, sql, first);
  return reached;
}

/* The same for loading, and for the first use of a table, which SQLite then sets up. */
static bool fail_first_steps(long long first, long long last) {
  const char *sql = "SELECT * FROM maze_cells('.#')";
  outcome right = undisturbed_outcome(sql);
  sqlite3 *db = open_unloaded();
  sqlite3_stmt *statement = nullptr;
  allocations = 0;
  first_failure = first;
  last_failure = last;
  int code = load_into(db, nullptr);
  if (code == SQLITE_OK) sqlite3_prepare_v2(db, sql, -1, &statement, nullptr);
  last_failure = -1;
  bool reached = allocations > first;
  sqlite3_finalize(statement);
  expect(code == SQLITE_OK || (code == SQLITE_NOMEM && load_into(db, nullptr) == SQLITE_OK),
         "it loads, or fails with SQLITE_NOMEM and loads the next time", sql, first);
  expect_recovery(prepare(db, sql), right, sql, first);
  return reached;
}

void check_allocations(const script *statements) {
  install_failing_heap();
  for (long long first = 0; fail_first_steps(first, first); first++)
    fail_first_steps(first, INT64_MAX);
  for (int i = 0; i < statements->count; i++) {
    const char *sql = statements->statements[i];
    outcome right = undisturbed_outcome(sql);
    for (long long first = 0; fail_allocations(sql, right, first, first); first++)
      fail_allocations(sql, right, first, INT64_MAX);
  }
}

/* Raises the limit by half each time, until the statement has room. */
void check_heap_limits(const script *statements) {
  for (int i = 0; i < statements->count; i++) {
    const char *sql = statements->statements[i];
    outcome right = undisturbed_outcome(sql), got = {.code = SQLITE_NOMEM};
    for (sqlite3_int64 room = 1000; got.code == SQLITE_NOMEM; room += room / 2) {
      sqlite3_stmt *statement = prepare_bound(open_watched(), sql);
      sqlite3_int64 limit = sqlite3_memory_used() + room;
      sqlite3_hard_heap_limit64(limit);
      sqlite3_memory_highwater(true);
      got = run_statement(statement);
      /* SQLite tests a size before the allocator rounds it up, and before 3.34 not in realloc. */
      if (sqlite3_libversion_number() >= 3034000)
        expect(sqlite3_memory_highwater(false) <= limit + 4096, "the limit holds", sql, room);
      sqlite3_hard_heap_limit64(0);
      expect_right_or_nomem(got, right, sql, room);
      expect_recovery(statement, right, sql, room);
    }
  }
}

void check_length_limits(const script *statements) {
  enum { LEAST_LIMIT = 30 }; /* SQLite's own */
  for (int i = 0; i < statements->count; i++) {
    const char *sql = statements->statements[i];
    outcome right = undisturbed_outcome(sql);
    const int limits[] = {right.longest / 8, right.longest / 2, right.longest - 1};
    for (int k = 0; k < COUNT_OF(limits); k++) {
      if (limits[k] < LEAST_LIMIT) continue;
      sqlite3 *db = open_watched();
      sqlite3_stmt *statement = prepare_bound(db, sql);
      int usual = sqlite3_limit(db, SQLITE_LIMIT_LENGTH, limits[k]);
      expect(run_statement(statement).code == SQLITE_TOOBIG, "SQLITE_TOOBIG", sql, limits[k]);
      sqlite3_limit(db, SQLITE_LIMIT_LENGTH, usual);
      expect_recovery(statement, right, sql, limits[k]);
    }
  }
}
