#include "base/status.h"
#include <stdarg.h>

bool mzp_fail_code(mzp_status *status, int code) {
  if (mzp_ok(status)) status->code = code;
  return false;
}

bool mzp_fail(mzp_status *status, const char *format, ...) {
  if (!mzp_ok(status)) return false;
  va_list arguments;
  va_start(arguments, format);
  status->message = sqlite3_vmprintf(format, arguments);
  va_end(arguments);
  return mzp_fail_code(status, status->message ? SQLITE_ERROR : SQLITE_NOMEM);
}

void mzp_status_clear(mzp_status *status) {
  sqlite3_free(status->message);
  status->message = nullptr;
  status->code = SQLITE_OK;
}

/* sqlite3_is_interrupted needs 3.41. On every version the parser tests the same flag when it meets
 * the end of its input, so preparing the empty string asks the question. */
bool mzp_poll_interrupt(mzp_status *status) {
  sqlite3_stmt *none = nullptr;
  status->unpolled = 0;
  int code = sqlite3_prepare_v2(status->db, "", -1, &none, nullptr);
  if (code == SQLITE_INTERRUPT || code == SQLITE_NOMEM) mzp_fail_code(status, code);
  return mzp_ok(status);
}
