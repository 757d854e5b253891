#include "sqlite/connection.h"

mzp_connection *mzp_connection_new(sqlite3 *db, size_t registrations) {
  enum { DEFAULT_BYTE_LIMIT = 128 << 20 };
  mzp_status status = {.db = db};
  mzp_connection *connection =
      mzp_alloc_zeroed(1, sizeof *connection + registrations * sizeof(mzp_registration), &status);
  if (!connection) return nullptr;
  connection->db = db;
  connection->references = 1;
  connection->byte_limit = DEFAULT_BYTE_LIMIT;
  connection->scratch.isa = mzp_detect_isa();
  return connection;
}

static void release_idle_lease(mzp_connection *connection) {
  mzp_lease *lease = connection->idle_lease;
  if (!lease) return;
  mzp_query_release(&lease->query);
  mzp_path_release(&lease->path);
  mzp_free(lease);
  connection->idle_lease = nullptr;
}

void mzp_connection_release(mzp_connection *connection) {
  if (--connection->references) return;
  connection->byte_limit = 0;
  mzp_connection_trim(connection);
  mzp_free(connection);
}

static size_t lease_bytes(const mzp_lease *lease) {
  if (!lease) return 0;
  const mzp_query *query = &lease->query;
  size_t cells = query->listed_starts.capacity + query->listed_goals.capacity +
                 query->starts.capacity + query->goals.capacity + query->rules.avoid.capacity +
                 lease->path.cells.capacity;
  return sizeof *lease + cells * sizeof(mzp_cell) +
         (query->rules.links.capacity + query->rules.back_links.capacity) * sizeof(mzp_link) +
         lease->path.link_steps.capacity * sizeof(size_t);
}

/* A join over two grids, or two calls on different grids, must not decode on every row. */
enum { MAPS_SPARED_WHILE_RUNNING = 2 };

void mzp_connection_trim(mzp_connection *connection) {
  size_t limit = connection->byte_limit;
  size_t working = mzp_scratch_bytes(&connection->scratch) + lease_bytes(connection->idle_lease);
  if (connection->open_leases) {
    /* Working memory that cannot fit alone will be freed, so no map makes way for it. */
    mzp_cache_trim(&connection->cache, working < limit ? limit - working : limit,
                   MAPS_SPARED_WHILE_RUNNING);
  } else if (connection->cache.bytes + working > limit || !limit) {
    mzp_scratch_release(&connection->scratch);
    release_idle_lease(connection);
    mzp_cache_trim(&connection->cache, limit, 0);
  }
}

static mzp_lease *open_lease(mzp_connection *connection, mzp_status *status) {
  mzp_lease *lease = connection->idle_lease;
  connection->idle_lease = nullptr;
  if (!lease) lease = mzp_alloc_zeroed(1, sizeof *lease, status);
  if (!lease) return nullptr;
  lease->connection = connection;
  lease->serial = ++connection->last_serial;
  lease->uses = lease->pins = 0;
  lease->query.scratch = &connection->scratch;
  lease->query.account = &lease->account;
  connection->open_leases++;
  return lease;
}

/* The account waits with the map, in case the lease comes back to it. */
static void leave_entry(mzp_lease *lease) {
  mzp_entry *entry = lease->entry;
  if (!entry) return;
  if (lease->account.earned) {
    entry->account = lease->account;
    entry->account_owner = lease->serial;
  }
  mzp_cache_measure(&lease->connection->cache, entry);
  mzp_entry_release(entry);
  lease->entry = nullptr;
}

void mzp_lease_use(mzp_lease *lease, mzp_entry *entry) {
  enum { USES_BETWEEN_MEASURES = 256 };
  if (entry != lease->entry) {
    leave_entry(lease);
    entry->references++;
    lease->entry = entry;
    lease->account = entry->account_owner == lease->serial ? entry->account : (mzp_account){};
  } else if (++lease->uses % USES_BETWEEN_MEASURES == 0) {
    mzp_cache_measure(&lease->connection->cache, entry);
  } else {
    return;
  }
  mzp_connection_trim(lease->connection);
}

void mzp_lease_close(mzp_lease *lease) {
  mzp_connection *connection = lease->connection;
  leave_entry(lease);
  release_idle_lease(connection);
  connection->idle_lease = lease;
  connection->open_leases--;
  mzp_connection_trim(connection);
}

static void close_statement_lease(void *lease) {
  mzp_lease_close(lease);
}

/* Auxiliary data under a negative index is shared by all calls in a statement and lasts until the
 * statement stops. Only SQLite's source says so, but its JSON functions keep their cache there. */
enum { STATEMENT_LEASE_INDEX = -0x6D617A65 };

mzp_lease *mzp_lease_of(mzp_call *call) {
  if (call->lease) return call->lease;
  if (!call->context) return call->lease = open_lease(call->connection, call->status);
  call->lease = sqlite3_get_auxdata(call->context, STATEMENT_LEASE_INDEX);
  if (call->lease) return call->lease;
  mzp_lease *lease = open_lease(call->connection, call->status);
  if (!lease) return nullptr;
  sqlite3_set_auxdata(call->context, STATEMENT_LEASE_INDEX, lease, close_statement_lease);
  call->lease = sqlite3_get_auxdata(call->context, STATEMENT_LEASE_INDEX);
  if (call->lease) return call->lease;
  /* SQLite has refused the lease and closed it. With STAT4 it calls a function on constants while
   * it plans, when no statement is running. */
  call->owns_lease = true;
  return call->lease = open_lease(call->connection, call->status);
}
