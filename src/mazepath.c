/* The entry point: registers every function, and stands between SQLite and each scalar. */
#include "base/host.h"

#include "mazepath.h"
#include "sqlite/connection.h"
#include "sqlite/results.h"
#include "sqlite/table.h"
#include <limits.h>

SQLITE_EXTENSION_INIT1

/* From SQLite 3.45. Older hosts ignore it. */
#ifndef SQLITE_RESULT_SUBTYPE
#define SQLITE_RESULT_SUBTYPE 0x001000000
#endif

#ifdef SQLITE_CORE
#define MZP_EXPORTED
#elifdef _WIN32
#define MZP_EXPORTED __declspec(dllexport)
/* The public header leaves it off, since programs that link mazepath in read that too. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wdll-attribute-on-redeclaration"
#endif
#else
#define MZP_EXPORTED [[gnu::visibility("default")]]
#endif

#ifdef SQLITE_CORE
static void adopt_host_api(const sqlite3_api_routines *) {}
#else
/* SQLITE_EXTENSION_INIT2 would write on every load, while other threads' connections read. */
static void adopt_host_api(const sqlite3_api_routines *api) {
  const sqlite3_api_routines *known = __atomic_load_n(&sqlite3_api, __ATOMIC_ACQUIRE);
  if (known != api)
    __atomic_compare_exchange_n(&sqlite3_api, &known, api, false, __ATOMIC_ACQ_REL,
                                __ATOMIC_ACQUIRE);
}
#endif

static const mzp_function *const FUNCTION_FAMILIES[] = {
    mzp_path_functions,       mzp_field_functions,
    mzp_pair_functions,       mzp_question_functions,
    mzp_inspect_functions,    mzp_source_functions,
    mzp_edit_functions,       mzp_render_functions,
    mzp_connection_functions, nullptr};

MZP_INLINE void dispatch_call(sqlite3_context *context, int count, sqlite3_value **arguments,
                              bool final) {
  const mzp_registration *registration = sqlite3_user_data(context);
  const mzp_function *function = registration->function;
  mzp_connection *connection = registration->connection;
  mzp_status status = {.db = connection->db};
  mzp_call call = {.connection = connection,
                   .function = function,
                   .context = context,
                   .count = count,
                   .arguments = arguments,
                   .status = &status,
                   .isa = connection->scratch.isa};
  if (final)
    function->final(&call);
  else if (mzp_check_argument_count(function, count, &status))
    (function->scalar ? function->scalar : function->step)(&call);
  if (call.owns_lease && call.lease) mzp_lease_close(call.lease);
  if (!mzp_ok(&status)) mzp_result_failure(context, function->name, &status);
}

static void dispatch_row(sqlite3_context *context, int count, sqlite3_value **arguments) {
  dispatch_call(context, count, arguments, false);
}

static void dispatch_final(sqlite3_context *context) {
  dispatch_call(context, 0, nullptr, true);
}

static void forget_registration(void *registration) {
  mzp_connection_release(((mzp_registration *)registration)->connection);
}

/* SQLite calls forget_registration even if this fails. */
static int register_function(sqlite3 *db, mzp_registration *registration) {
  const mzp_function *function = registration->function;
  registration->connection->references++;
  if (function->table)
    return sqlite3_create_module_v2(db, function->name, &mzp_table_module, registration,
                                    forget_registration);
  int flags = SQLITE_UTF8;
  if (function->flags & MZP_PURE) flags |= SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
  if (function->flags & MZP_GIVES_JSON) flags |= SQLITE_RESULT_SUBTYPE;
  if (function->flags & MZP_DIRECT_ONLY) flags |= SQLITE_DIRECTONLY;
  if (function->flags & MZP_HARMLESS) flags |= SQLITE_INNOCUOUS;
  return sqlite3_create_function_v2(db, function->name, -1, flags, registration,
                                    function->scalar ? dispatch_row : nullptr,
                                    function->step ? dispatch_row : nullptr,
                                    function->step ? dispatch_final : nullptr, forget_registration);
}

static void unregister_function(sqlite3 *db, const mzp_function *function) {
  if (function->table)
    sqlite3_create_module(db, function->name, nullptr, nullptr);
  else
    sqlite3_create_function(db, function->name, -1, SQLITE_UTF8, nullptr, nullptr, nullptr,
                            nullptr);
}

/* Counts the functions, and lists them in the connection if there is one. */
static size_t list_functions(mzp_connection *connection) {
  size_t count = 0;
  for (size_t family = 0; FUNCTION_FAMILIES[family]; family++)
    for (const mzp_function *function = FUNCTION_FAMILIES[family]; function->name;
         function++, count++)
      if (connection) connection->registrations[count] = (mzp_registration){connection, function};
  return count;
}

static void refuse_half_loaded(mzp_call *call) {
  mzp_fail(call->status, "loading failed part of the way; load it into a new connection");
}

/* A running statement keeps functions from being removed, so the library has to stay, and SQLite
 * unloads one that returns an error. The statement that is loading it is interrupted instead, and
 * the functions that are left give an error. */
static int stay_half_loaded(sqlite3 *db, mzp_connection *connection, size_t registered) {
  static const mzp_function HALF_LOADED = {
      "mazepath", "", 0, INT_MAX, .scalar = refuse_half_loaded, .final = refuse_half_loaded};
  for (size_t i = 0; i < registered; i++) connection->registrations[i].function = &HALF_LOADED;
  sqlite3_interrupt(db);
  return SQLITE_OK_LOAD_PERMANENTLY;
}

static int register_functions(sqlite3 *db, mzp_connection *connection) {
  size_t count = list_functions(connection), done = 0;
  int code = SQLITE_OK;
  while (done < count && !(code = register_function(db, &connection->registrations[done]))) done++;
  /* A running statement forbids only replacing a function, so they are all there already. */
  if (code == SQLITE_OK || (code == SQLITE_BUSY && !done)) return SQLITE_OK;
  /* After a failure SQLite unloads the library, so nothing may point into it. */
  for (size_t i = 0; i < done; i++) unregister_function(db, connection->registrations[i].function);
  return connection->references == 1 ? code : stay_half_loaded(db, connection, done);
}

MZP_EXPORTED int sqlite3_mazepath_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
  enum { OLDEST_HOST = 3031000 };
  adopt_host_api(api);
  if (sqlite3_libversion_number() < OLDEST_HOST) {
    if (error)
      *error = sqlite3_mprintf("mazepath needs SQLite 3.31.0 or later, and this is %s",
                               sqlite3_libversion());
    return SQLITE_ERROR;
  }
  mzp_connection *connection = mzp_connection_new(db, list_functions(nullptr));
  if (!connection) return SQLITE_NOMEM;
  int code = register_functions(db, connection);
  mzp_connection_release(connection);
  return code;
}
