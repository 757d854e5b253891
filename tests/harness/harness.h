/* What the test programs and the benchmark share. A failure here ends the program. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <sqlite3.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

[[noreturn]] void die(const char *what, const char *why);

/* Zeroed, and outside SQLite's allocator, so that its counters see the extension alone. */
void *allocate(size_t count, size_t size);

/* The file's bytes and a NUL, to be freed. */
char *read_file(const char *path, size_t *size);

/* A database in memory with $MAZEPATH_EXTENSION, or else ./mazepath, loaded. */
sqlite3 *open_database();

/* An error if a statement is still open. */
void close_database(sqlite3 *db);

void execute(sqlite3 *db, const char *sql);
sqlite3_stmt *prepare(sqlite3 *db, const char *sql);

/* Prints the line that tests/run.sh adds up, and returns the program's exit status. */
int report(int passed, int failed);

#endif
