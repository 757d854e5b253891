#include "sqlite/results.h"
#include "grid/packed.h"

enum { JSON_SUBTYPE = 'J' };

bool mzp_result_make_room(mzp_call *call, uint64_t size) {
  /* Frees the last row's result, so that this one can have its memory. */
  sqlite3_result_null(call->context);
  if (size > (uint64_t)sqlite3_limit(call->status->db, SQLITE_LIMIT_LENGTH, -1))
    mzp_fail_code(call->status, SQLITE_TOOBIG);
  return mzp_ok(call->status);
}

void mzp_result_blob(mzp_call *call, void *block, size_t size) {
  if (mzp_ok(call->status))
    sqlite3_result_blob64(call->context, block, size, sqlite3_free);
  else
    mzp_free(block);
}

void mzp_result_grid(mzp_call *call, mzp_grid *grid) {
  size_t size = 0;
  uint8_t *bytes = grid ? mzp_pack(grid, &size, call->status) : nullptr;
  mzp_grid_release(grid);
  if (bytes) mzp_result_blob(call, bytes, size);
}

/* Given a size, SQLite would not know of the NUL, and would copy the text to add one. */
void mzp_result_text(mzp_call *call, char *block) {
  if (mzp_ok(call->status))
    sqlite3_result_text(call->context, block, -1, sqlite3_free);
  else
    mzp_free(block);
}

void mzp_result_json(mzp_call *call, char *block) {
  mzp_result_text(call, block);
  sqlite3_result_subtype(call->context, JSON_SUBTYPE);
}

void mzp_result_built_json(mzp_call *call, sqlite3_str *json) {
  mzp_fail_code(call->status, sqlite3_str_errcode(json));
  mzp_result_json(call, sqlite3_str_finish(json));
}

/* The digits of each number below 1000 from the lowest byte up, and their count in the highest. */
#define NUMERAL_PADDED(n) (0x303030U | (n) / 100 | (n) / 10 % 10 << 8 | (n) % 10 << 16)
#define NUMERAL_SIZE(n) (1U + ((n) > 9) + ((n) > 99))
#define NUMERAL(n) (NUMERAL_PADDED(n) >> 8 * (3 - NUMERAL_SIZE(n)) | NUMERAL_SIZE(n) << 24)
#define NUMERALS_5(n)                                                                              \
  NUMERAL(n), NUMERAL((n) + 1), NUMERAL((n) + 2), NUMERAL((n) + 3), NUMERAL((n) + 4)
#define NUMERALS_25(n)                                                                             \
  NUMERALS_5(n), NUMERALS_5((n) + 5), NUMERALS_5((n) + 10), NUMERALS_5((n) + 15),                  \
      NUMERALS_5((n) + 20)
#define NUMERALS_100(n)                                                                            \
  NUMERALS_25(n), NUMERALS_25((n) + 25), NUMERALS_25((n) + 50), NUMERALS_25((n) + 75)
static const uint32_t NUMERALS[1000] = {NUMERALS_100(0U),   NUMERALS_100(100U), NUMERALS_100(200U),
                                        NUMERALS_100(300U), NUMERALS_100(400U), NUMERALS_100(500U),
                                        NUMERALS_100(600U), NUMERALS_100(700U), NUMERALS_100(800U),
                                        NUMERALS_100(900U)};

/* These write up to 8 bytes past the end that they return. */
MZP_INLINE char *write_small_numeral(char *out, uint32_t number) {
  uint32_t numeral = NUMERALS[number];
  mzp_store64(out, numeral);
  return out + (numeral >> 24);
}

static char *write_any_numeral(char *out, int32_t number) {
  if (number < 0) *out++ = '-';
  uint32_t rest = (uint32_t)(number < 0 ? -number : number), groups[3];
  int count = 0;
  for (; rest >= 1000; rest /= 1000) groups[count++] = rest % 1000;
  for (out = write_small_numeral(out, rest); count--; out += 3) {
    uint32_t numeral = NUMERALS[groups[count]];
    mzp_store64(out, numeral << 8 * (3 - (numeral >> 24)) | NUMERAL_PADDED(0));
  }
  return out;
}

MZP_INLINE char *write_numeral(char *out, int32_t number) {
  return __builtin_expect((uint32_t)number < 1000, 1) ? write_small_numeral(out, (uint32_t)number)
                                                      : write_any_numeral(out, number);
}

static size_t widest_numeral(int32_t first, int32_t count) {
  char room[24];
  char *first_end = write_numeral(room, first), *last_end = write_numeral(room, first + count);
  return (size_t)(MZP_MAX(first_end, last_end) - room);
}

void mzp_result_cells(mzp_call *call, const mzp_grid *grid, const mzp_cells *cells) {
  enum { SHORTEST_CELL = sizeof "[0,0]", PUNCTUATION = sizeof "[,]", SLICE = 1 << 14, SLACK = 16 };
  int32_t top = grid->frame.top, left = grid->frame.left;
  if (!mzp_result_make_room(call, (uint64_t)cells->count * SHORTEST_CELL)) return;
  size_t widest = widest_numeral(top, grid->rows) + widest_numeral(left, grid->cols) + PUNCTUATION;
  char *json = mzp_alloc(cells->count + SLACK / SHORTEST_CELL, widest, call->status);
  if (!json) return;
  json[0] = json[1] = '[';
  char *out = json + 2;
  for (size_t done = 0; done < cells->count; done += SLICE) {
    size_t count = MZP_MIN(cells->count - done, SLICE);
    if (!mzp_keep_going(call->status, count)) {
      mzp_free(json);
      return;
    }
    for (const mzp_cell *cell = cells->items + done, *end = cell + count; cell < end; cell++) {
      out = write_numeral(out, cell->row + top);
      *out++ = ',';
      out = write_numeral(out, cell->col + left);
      memcpy(out, "],[", 4);
      out += 3;
    }
  }
  memcpy(cells->count ? out - 2 : out - 1, "]", 2);
  mzp_result_json(call, json);
}

char *mzp_failure_message(const char *function, mzp_status *status) {
  if (status->code != SQLITE_ERROR) return nullptr;
  char *message = sqlite3_mprintf("%s: %s", function, status->message);
  if (!message) status->code = SQLITE_NOMEM;
  return message;
}

void mzp_result_failure(sqlite3_context *context, const char *function, mzp_status *status) {
  char *message = mzp_failure_message(function, status);
  if (status->code == SQLITE_NOMEM) {
    sqlite3_result_error_nomem(context);
  } else if (message) {
    sqlite3_result_error(context, message, -1);
  } else {
    sqlite3_result_null(context);
    sqlite3_result_error_code(context, status->code);
  }
  sqlite3_free(message);
  mzp_status_clear(status);
}
