#include "robust/watch.h"
#include "robust/host.h"

bool (*on_look)(sqlite3 *db);

static int watched_prepare(sqlite3 *db, const char *sql, int size, sqlite3_stmt **statement,
                           const char **tail) {
  if (on_look && !on_look(db)) return SQLITE_OK;
  return sqlite3_prepare_v2(db, sql, size, statement, tail);
}

sqlite3 *open_watched() {
  sqlite3 *db = open_unloaded();
  host.prepare_v2 = watched_prepare;
  if (load_into(db, nullptr) != SQLITE_OK) die("sqlite3_mazepath_init", "failed");
  return db;
}
