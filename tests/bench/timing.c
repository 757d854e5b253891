#define _XOPEN_SOURCE 700
#include "bench/bench.h"
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double now() {
  struct timespec moment;
  clock_gettime(CLOCK_MONOTONIC, &moment);
  return (double)moment.tv_sec + (double)moment.tv_nsec * 1e-9;
}

static double best_time_within(double budget, void (*run)(void *), void *context) {
  double best = INFINITY, end = now() + budget;
  do {
    double start = now();
    run(context);
    best = fmin(best, now() - start);
  } while (now() < end);
  return best;
}

constexpr double BUDGET = 0.05;

double best_time(void (*run)(void *), void *context) {
  return best_time_within(BUDGET, run, context);
}

double drain(sqlite3_stmt *statement) {
  double total = 0;
  int columns = sqlite3_column_count(statement);
  while (sqlite3_step(statement) == SQLITE_ROW) {
    if (sqlite3_column_type(statement, 0) <= SQLITE_FLOAT)
      total += sqlite3_column_double(statement, 0);
    for (int i = 1; i < columns; i++) sqlite3_column_type(statement, i);
  }
  if (sqlite3_reset(statement) != SQLITE_OK)
    die(sqlite3_sql(statement), sqlite3_errmsg(sqlite3_db_handle(statement)));
  return total;
}

typedef struct {
  sqlite3_stmt *statement;
  double *total;
} timed_statement;

static void run_statement(void *context) {
  timed_statement *timed = context;
  *timed->total = drain(timed->statement);
}

static double time_statement(arena *a, double budget, const char *format, va_list arguments) {
  char *sql = sqlite3_vmprintf(format, arguments);
  sqlite3_stmt *statement = prepare(a->db, sql);
  sqlite3_bind_value(statement, sqlite3_bind_parameter_index(statement, ":grid"), a->grid);
  if (a->source)
    sqlite3_bind_value(statement, sqlite3_bind_parameter_index(statement, ":source"), a->source);
  double seconds =
      best_time_within(budget, run_statement, &(timed_statement){statement, &a->total});
  sqlite3_finalize(statement);
  sqlite3_free(sql);
  return seconds;
}

double time_once(arena *a, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  double seconds = time_statement(a, 0, format, arguments);
  va_end(arguments);
  return seconds;
}

double time_sql(arena *a, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  double seconds = time_statement(a, BUDGET, format, arguments);
  va_end(arguments);
  return seconds;
}

void execute_formatted(sqlite3 *db, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *sql = sqlite3_vmprintf(format, arguments);
  va_end(arguments);
  execute(db, sql);
  sqlite3_free(sql);
}

double run_command(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *command = sqlite3_vmprintf(format, arguments), line[64] = "";
  va_end(arguments);
  /* NOLINTNEXTLINE(cert-env33-c,bugprone-command-processor): the benchmark's own commands */
  FILE *output = popen(command, "r");
  double number = output && fgets(line, sizeof line, output) ? strtod(line, nullptr) : 0;
  if (!output || pclose(output) != 0) die(command, "failed");
  sqlite3_free(command);
  return number;
}

const char *python() {
  const char *chosen = getenv("PYTHON");
  return chosen ? chosen : "/usr/bin/python3";
}

static bool has_headings;

void print_title(const char *name, const char *title) {
  printf("\n== %s: %s\n", name, title);
  has_headings = false;
}

void print_row(const char *map, const char *task, double ours, const char *floor_name,
               double floor) {
  if (!has_headings)
    printf("%-18s %-36s %12s   %-22s %12s %9s\n", "map", "task", "microseconds", "floor",
           "microseconds", "speed-up");
  has_headings = true;
  printf("%-18s %-36s %12.2f   %-22s %12.2f %9.2f\n", map, task, ours * 1e6, floor_name,
         floor * 1e6, floor / ours);
  fflush(stdout);
}

void print_figure(const char *map, const char *task, double figure, const char *unit) {
  printf("%-18s %-36s %12.2f   %s\n", map, task, figure, unit);
}

void check_total(const arena *a, double total) {
  if (fabs(a->total - total) > 1e-9 * fabs(total)) die(a->name, "the floor gives other distances");
}
