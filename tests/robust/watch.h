/* Lets a test see each look that the extension takes for an interrupt. */
#ifndef TESTS_ROBUST_WATCH_H
#define TESTS_ROBUST_WATCH_H

#include "harness/harness.h"

/* As open_database. */
sqlite3 *open_watched();

/* If set, it is called each time the extension looks for an interrupt, which it does by preparing
 * an empty statement. False answers "none" without asking SQLite. */
extern bool (*on_look)(sqlite3 *db);

#endif
