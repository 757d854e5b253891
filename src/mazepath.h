/* mazepath: pathfinding on grids, in SQL.
 *
 * Link libmazepath.a, or compile mazepath.c with -DSQLITE_CORE, and before opening a database call
 *
 *   sqlite3_auto_extension((void (*)(void))sqlite3_mazepath_init);
 */
#ifndef MAZEPATH_H
#define MAZEPATH_H

/* In quotes, so that a copy of SQLite in the same folder goes before the system's. */
#include "sqlite3.h"

#define MAZEPATH_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif

/* Registers every function on `db`. Under SQLITE_CORE, `error` and `api` may be NULL. */
int sqlite3_mazepath_init(sqlite3 *db, char **error, const sqlite3_api_routines *api);

#ifdef __cplusplus
}
#endif

#endif
