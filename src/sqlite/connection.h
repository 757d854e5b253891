/* What the extension keeps for one database connection, and what it lends to running statements. */
#ifndef MZP_SQLITE_CONNECTION_H
#define MZP_SQLITE_CONNECTION_H

#include "read/ros.h"
#include "sqlite/cache.h"
#include "sqlite/call.h"

/* The scalars of one running statement share a lease, and each cursor has its own. */
typedef struct mzp_lease {
  mzp_connection *connection;
  uint64_t serial;
  mzp_entry *entry;    /* the map in use, referenced; NULL before the first */
  mzp_account account; /* on that map */
  unsigned uses, pins;
  mzp_last_options last;
  mzp_query query;
  mzp_path path;
} mzp_lease;

/* What SQLite is given with each function. */
typedef struct {
  mzp_connection *connection;
  const mzp_function *function;
} mzp_registration;

struct mzp_connection {
  sqlite3 *db;
  size_t references; /* one for each registration that SQLite holds */
  size_t byte_limit;
  size_t open_leases;
  uint64_t last_serial;
  mzp_lease *idle_lease;
  mzp_last_options cell_options; /* of maze_from_cells, which has no lease */
  mzp_last_yaml ros_yaml;
  mzp_scratch scratch;
  mzp_cache cache;
  mzp_registration registrations[];
};

/* With one reference, and room for that many registrations. NULL if memory is short. */
mzp_connection *mzp_connection_new(sqlite3 *db, size_t registrations);
void mzp_connection_release(mzp_connection *connection);

/* Brings the cache within its limit, as far as the running statements allow. */
void mzp_connection_trim(mzp_connection *connection);

/* The call's lease, which is opened if it has none. */
mzp_lease *mzp_lease_of(mzp_call *call);

/* Makes `entry` the map in use. */
void mzp_lease_use(mzp_lease *lease, mzp_entry *entry);

void mzp_lease_close(mzp_lease *lease);

#endif
