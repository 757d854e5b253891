/* The SQLite API as a loadable extension sees it, or directly under -DSQLITE_CORE. */
#ifndef MZP_BASE_HOST_H
#define MZP_BASE_HOST_H

#include "base/language.h"
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3

#endif
