#include "harness/harness.h"
#include <stdio.h>
#include <stdlib.h>

void die(const char *what, const char *why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(2);
}

void *allocate(size_t count, size_t size) {
  void *block = calloc(count ? count : 1, size);
  if (!block) die("calloc", "out of memory");
  return block;
}

char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  if (length < 0 || fseek(file, 0, SEEK_SET) != 0) die(path, "cannot be read");
  char *bytes = allocate((size_t)length + 1, 1);
  *size = fread(bytes, 1, (size_t)length, file);
  fclose(file);
  return bytes;
}

sqlite3 *open_database() {
  const char *extension = getenv("MAZEPATH_EXTENSION");
  if (!extension) extension = "./mazepath";
  sqlite3 *db = nullptr;
  char *message = nullptr;
  if (sqlite3_open(":memory:", &db) != SQLITE_OK) die("sqlite3_open", sqlite3_errmsg(db));
  sqlite3_enable_load_extension(db, 1);
  if (sqlite3_load_extension(db, extension, nullptr, &message) != SQLITE_OK)
    die(extension, message);
  return db;
}

void close_database(sqlite3 *db) {
  if (sqlite3_close(db) != SQLITE_OK) die("sqlite3_close", sqlite3_errmsg(db));
}

void execute(sqlite3 *db, const char *sql) {
  if (sqlite3_exec(db, sql, nullptr, nullptr, nullptr) != SQLITE_OK) die(sql, sqlite3_errmsg(db));
}

sqlite3_stmt *prepare(sqlite3 *db, const char *sql) {
  sqlite3_stmt *statement = nullptr;
  if (sqlite3_prepare_v2(db, sql, -1, &statement, nullptr) != SQLITE_OK)
    die(sql, sqlite3_errmsg(db));
  return statement;
}

int report(int passed, int failed) {
  printf("%d passed, %d failed\n", passed, failed);
  return failed != 0 || passed == 0;
}
