/* Debian's Tcl binding does not load without these functions, which SQLite gained by 3.38. The
 * extension never sees them: it reaches SQLite through the table that the host hands it. */
#include <sqlite3.h>
#include <stdlib.h>

sqlite3_int64 sqlite3_changes64(sqlite3 *db) {
  return sqlite3_changes(db);
}

sqlite3_int64 sqlite3_total_changes64(sqlite3 *db) {
  return sqlite3_total_changes(db);
}

int sqlite3_error_offset(sqlite3 *) {
  return -1;
}

/* The linker gives this the names of the functions that no test calls. */
void never_called() {
  abort();
}
