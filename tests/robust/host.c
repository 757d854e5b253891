#include "robust/host.h"
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

sqlite3_api_routines host;
static sqlite3_api_routines real_api;
static int (*entry_point)(sqlite3 *, char **, const sqlite3_api_routines *);

static int copy_api(sqlite3 *, char **, const sqlite3_api_routines *api) {
  /* The table of an older SQLite is shorter than this header's. */
  memcpy(&real_api, api, offsetof(sqlite3_api_routines, uri_key));
  return SQLITE_OK;
}

static void find_entry_point() {
  const char *extension = getenv("MAZEPATH_EXTENSION");
  char path[1024];
  sqlite3_snprintf(sizeof path, path, "%s.so", extension ? extension : "./mazepath");
  void *library = dlopen(path, RTLD_NOW);
  void *symbol = library ? dlsym(library, "sqlite3_mazepath_init") : nullptr;
  if (!symbol) die(path, dlerror());
  memcpy(&entry_point, &symbol, sizeof entry_point);
}

sqlite3 *open_unloaded() {
  sqlite3 *db = nullptr;
  if (!entry_point) {
    find_entry_point();
    sqlite3_auto_extension((void (*)(void))copy_api);
  }
  if (sqlite3_open(":memory:", &db) != SQLITE_OK) die("sqlite3_open", sqlite3_errmsg(db));
  sqlite3_reset_auto_extension();
  host = real_api;
  return db;
}

int load_into(sqlite3 *db, char **error) {
  return entry_point(db, error, &host);
}
