/* Scripts of statements for the tests that run each of them in many adverse ways.
 *
 * A script is SQL whose statements end with a semicolon at the end of a line. One that reads
 * `:name = expression;` defines a parameter, which is computed on first use and kept outside
 * SQLite's heap. Such expressions may call map(kind, rows, cols [, scale]), a map of
 * harness/maps.h in characters whose corners are clear, and scatter(count, side), a list of random
 * cells. :side is given by the program. */
#ifndef TESTS_ROBUST_SCRIPT_H
#define TESTS_ROBUST_SCRIPT_H

#include "harness/harness.h"

enum { MOST_STATEMENTS = 256 };

typedef struct {
  const char *statements[MOST_STATEMENTS];
  int count;
} script;

/* Keeps the statements that contain `filter`. A program reads one script. */
const script *read_script(const char *path, int side, const char *filter);

/* Prepares a statement and binds its parameters. */
sqlite3_stmt *prepare_bound(sqlite3 *db, const char *sql);

typedef struct {
  int code;        /* of the last step */
  int longest;     /* of the values, in bytes */
  uint64_t digest; /* of every bit of every row */
} outcome;

/* Steps to the end, and resets. */
outcome run_statement(sqlite3_stmt *statement);

/* On a new connection. Only a statement marked "refused" in a comment may fail, and it must. */
outcome undisturbed_outcome(const char *sql);

static inline bool same_outcome(outcome a, outcome b) {
  return a.code == b.code && a.digest == b.digest;
}

#endif
