#include "sqlite/arguments.h"
#include "base/tokenizer.h"
#include "sqlite/connection.h"
#include "sqlite/places.h"
#include <math.h>

static bool text_of_value(sqlite3_value *value, int type, mzp_text *text, mzp_status *status) {
  if (type == SQLITE_NULL) return false;
  text->bytes = type == SQLITE_BLOB ? sqlite3_value_blob(value) : (void *)sqlite3_value_text(value);
  text->size = (size_t)sqlite3_value_bytes(value);
  if (text->bytes) return true;
  text->bytes = "";
  /* An empty BLOB has no address. One that could not be expanded has become NULL. */
  return (!text->size && sqlite3_value_type(value) == SQLITE_BLOB) ||
         mzp_fail_code(status, SQLITE_NOMEM);
}

bool mzp_text_argument(mzp_call *call, int at, mzp_text *text) {
  if (at >= call->count) return false;
  sqlite3_value *value = call->arguments[at];
  return text_of_value(value, sqlite3_value_type(value), text, call->status);
}

bool mzp_written_argument(mzp_call *call, int at, const char *name, mzp_text *text) {
  sqlite3_value *value = call->arguments[at];
  int type = sqlite3_value_type(value);
  if (type != SQLITE_INTEGER && type != SQLITE_FLOAT)
    return text_of_value(value, type, text, call->status);
  return mzp_fail(call->status, "%s must be TEXT or a BLOB, not the number %.16g", name,
                  sqlite3_value_double(value));
}

bool mzp_refuse_blob_number(mzp_call *call, const char *name) {
  return mzp_fail(
      call->status,
      "%s is a BLOB, as Python makes of a NumPy number; convert it with int() or float()", name);
}

bool mzp_number_argument(mzp_call *call, int at, const char *name, double *number) {
  if (at >= call->count) return false;
  sqlite3_value *value = call->arguments[at];
  int type = sqlite3_value_type(value);
  if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
    *number = sqlite3_value_double(value);
    if (isfinite(*number)) return true;
  }
  if (type == SQLITE_BLOB) return mzp_refuse_blob_number(call, name);
  mzp_text text;
  if (!text_of_value(value, type, &text, call->status)) return false;
  mzp_text bare = text;
  while (bare.size && mzp_is_space(bare.bytes[bare.size - 1])) bare.size--;
  for (; bare.size && mzp_is_space(bare.bytes[0]); bare.size--) bare.bytes++;
  return (mzp_parse_number(bare, number) && isfinite(*number)) ||
         mzp_fail(call->status, "%s must be a number, not '%.*s'", name, MZP_SHOWN(text));
}

bool mzp_coordinate_argument(mzp_call *call, int at, const char *name, int32_t *coordinate) {
  double number = 0;
  if (!mzp_number_argument(call, at, name, &number)) return false;
  if (fabs(number) > MZP_MAX_COORDINATE)
    return mzp_fail(call->status, "%s %.16g is outside the limit of +-%d on coordinates", name,
                    number, MZP_MAX_COORDINATE);
  *coordinate = (int32_t)number;
  return *coordinate == number ||
         mzp_fail(call->status, "%s must be a whole number, not %.16g", name, number);
}

bool mzp_cell_argument(mzp_call *call, int at, const mzp_grid *grid, mzp_cell *cell) {
  double row = 0, col = 0;
  return mzp_number_argument(call, at, "row", &row) &&
         mzp_number_argument(call, at + 1, "col", &col) && grid->rows &&
         mzp_locate(grid, row, col, "cell", cell, call->status);
}

/* As mzp_parse_options. Text that is no object at all is taken for a misplaced argument. */
static bool options_from_text(mzp_call *call, mzp_text json, unsigned accepted,
                              mzp_options *options) {
  mzp_text rest = json;
  if (!json.bytes || mzp_next_token(&rest).kind == MZP_TOKEN_OPEN_OBJECT)
    return mzp_parse_options(json, accepted, options, call->status);
  return mzp_fail(call->status,
                  "options must be one JSON object, not '%.*s'; call it as %s(%s), where places "
                  "are one argument such as '[2,3]'",
                  MZP_SHOWN(json), call->function->name, call->function->usage);
}

const mzp_options *mzp_options_like_last(mzp_call *call, mzp_text json, unsigned accepted,
                                         mzp_last_options *last) {
  bool keepable = json.bytes && json.size <= sizeof last->json;
  if (keepable) {
    if (last->accepted == accepted && last->size == json.size &&
        memcmp(last->json, json.bytes, json.size) == 0)
      return &last->options;
    json.bytes = memcpy(last->json, json.bytes, json.size);
    last->size = json.size;
  }
  bool parsed = options_from_text(call, json, accepted, &last->options);
  last->accepted = parsed && keepable ? accepted : 0;
  return parsed ? &last->options : nullptr;
}

bool mzp_options_argument(mzp_call *call, int at, unsigned accepted, mzp_options *options) {
  mzp_text json = {};
  return (mzp_text_argument(call, at, &json) || mzp_ok(call->status)) &&
         options_from_text(call, json, accepted, options);
}

static void unpin_entry(void *entry) {
  mzp_entry_release(entry);
}

/* SQLite keeps auxiliary data only for a literal or a bound parameter, whose bytes then need no
 * comparing. For a column it is an allocation wasted, so a statement soon stops trying. */
static void pin_entry(mzp_call *call, mzp_entry *entry) {
  enum { MOST_PINS = 16, SMALLEST_PINNED = 512 };
  if (entry->source_size < SMALLEST_PINNED || call->lease->pins == MOST_PINS) return;
  call->lease->pins++;
  entry->references++;
  sqlite3_set_auxdata(call->context, 0, entry, unpin_entry);
}

mzp_map *mzp_map_argument(mzp_call *call, const mzp_options *options) {
  mzp_lease *lease = mzp_lease_of(call);
  if (!lease) return nullptr;
  mzp_cache *cache = &call->connection->cache;
  mzp_entry *entry = lease->pins ? sqlite3_get_auxdata(call->context, 0) : nullptr;
  if (entry && mzp_entry_has_options(entry, options)) {
    mzp_cache_touch(cache, entry);
  } else {
    mzp_text source = {};
    if (!mzp_written_argument(call, 0, "grid", &source)) return nullptr;
    entry = mzp_cache_get(cache, lease->entry, source, options, call->isa, call->status);
    if (!entry) return nullptr;
    if (call->context) pin_entry(call, entry);
  }
  mzp_lease_use(lease, entry);
  return &entry->map;
}

mzp_grid *mzp_grid_argument(mzp_call *call, int at, const mzp_read_options *options) {
  mzp_text source = {};
  if (!mzp_written_argument(call, at, "grid", &source)) return nullptr;
  return mzp_read_grid(source, options, false, nullptr, call->isa, call->status);
}
