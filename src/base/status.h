/* The outcome of one SQL call. The first failure sticks and later ones are dropped, so a caller may
 * make several calls and check once. A function that takes one fails with false or NULL. */
#ifndef MZP_BASE_STATUS_H
#define MZP_BASE_STATUS_H

#include "base/host.h"
#include <stddef.h>

typedef struct {
  int code;        /* SQLITE_OK, SQLITE_ERROR, SQLITE_NOMEM, SQLITE_TOOBIG or SQLITE_INTERRUPT */
  char *message;   /* only with SQLITE_ERROR; lacks the SQL function's name */
  sqlite3 *db;     /* whose interrupts and limits to heed */
  size_t unpolled; /* work done since the last look for an interrupt */
} mzp_status;

static inline bool mzp_ok(const mzp_status *status) {
  return status->code == SQLITE_OK;
}

/* Both return false. The format is that of sqlite3_mprintf. */
bool mzp_fail(mzp_status *status, const char *format, ...);
bool mzp_fail_code(mzp_status *status, int code);

/* Frees the message and makes the status good again. */
void mzp_status_clear(mzp_status *status);

bool mzp_poll_interrupt(mzp_status *status);

/* Every long loop reports its work here, a unit being 1 to 100 ns, and stops on false. */
static inline bool mzp_keep_going(mzp_status *status, size_t work) {
  enum { WORK_BETWEEN_POLLS = 1 << 16 };
  status->unpolled += work;
  return status->unpolled < WORK_BETWEEN_POLLS ? mzp_ok(status) : mzp_poll_interrupt(status);
}

#endif
