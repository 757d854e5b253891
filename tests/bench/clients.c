#include "bench/clients.h"
#include "bench/shelf.h"
#include <stdio.h>

#define SCRIPT "build/bench.sql"

double time_in_c(const char *sql) {
  sqlite3 *db = open_shelf();
  double start = now();
  sqlite3_stmt *statement = prepare(db, sql);
  drain(statement);
  double seconds = now() - start;
  sqlite3_finalize(statement);
  close_database(db);
  return seconds;
}

static void bind_column(sqlite3_stmt *statement, sqlite3_stmt *rows, int column) {
  char name[16];
  sqlite3_snprintf(sizeof name, name, "$%s", sqlite3_column_name(rows, column));
  int parameter = sqlite3_bind_parameter_index(statement, name);
  if (!parameter) return;
  if (sqlite3_column_type(rows, column) == SQLITE_BLOB)
    sqlite3_bind_blob(statement, parameter, sqlite3_column_blob(rows, column),
                      sqlite3_column_bytes(rows, column), SQLITE_STATIC);
  else
    sqlite3_bind_value(statement, parameter, sqlite3_column_value(rows, column));
}

double time_bound(const char *sql, const char *parameters) {
  sqlite3 *db = open_shelf();
  sqlite3_stmt *rows = prepare(db, parameters), *statement = prepare(db, sql);
  double seconds = 0;
  while (sqlite3_step(rows) == SQLITE_ROW) {
    for (int i = 0; i < sqlite3_column_count(rows); i++) bind_column(statement, rows, i);
    double start = now();
    drain(statement);
    seconds += now() - start;
  }
  sqlite3_finalize(statement);
  sqlite3_finalize(rows);
  close_database(db);
  return seconds;
}

static void write_script(const char *sql) {
  FILE *file = fopen(SCRIPT, "w");
  if (!file) die(SCRIPT, "cannot be written");
  fprintf(file, "%s;\n", sql);
  fclose(file);
}

double time_in_python(const char *sql) {
  write_script(sql);
  return run_command("%s tests/bench/time_query.py " SHELF_FILE " " SCRIPT, python());
}

double time_in_shell(const char *sql) {
  write_script(sql);
  double start = now();
  run_command(
      "sqlite3 -bail -init /dev/null -cmd \".load ${MAZEPATH_EXTENSION:-./mazepath}\" " SHELF_FILE
      " <" SCRIPT " >/dev/null");
  return now() - start;
}
