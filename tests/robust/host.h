/* Loads the extension with a copy of SQLite's API table, in which a test may change entries. */
#ifndef TESTS_ROBUST_HOST_H
#define TESTS_ROBUST_HOST_H

#define SQLITE_CORE /* the table's type, without the macros that call through it */
#include "harness/harness.h"
#include <sqlite3ext.h>

extern sqlite3_api_routines host;

/* A database in memory. Makes `host` the real table again. */
sqlite3 *open_unloaded();

/* Calls the extension's entry point with `host`. */
int load_into(sqlite3 *db, char **error);

#endif
