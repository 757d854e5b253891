/* Lists of rows, and flat lists, as JSON, Python, NumPy and C print them. */
#include "read/fields.h"

typedef struct {
  mzp_text rest;
  mzp_token_kind opener, closer;
  char closing_byte;
  mzp_status *status;
  mzp_fields fields;
} list_reader;

/* NumPy's repr() wraps its list in array(...). */
static mzp_text without_array_call(mzp_text text) {
  if (mzp_begins_with(text, "np.array(")) text = mzp_after(text, 3);
  return mzp_begins_with(text, "array(") ? mzp_trim_start(mzp_after(text, 6)) : text;
}

bool mzp_is_list(mzp_text text) {
  text = without_array_call(text);
  return mzp_begins_with(text, "[") || mzp_begins_with(text, "{");
}

static bool refuse_list_token(const list_reader *list, mzp_token token, const char *wanted) {
  if (token.kind == MZP_TOKEN_END)
    return mzp_fail(list->status, "the list is cut short: it ends where %s should be", wanted);
  if (mzp_text_is(token.text, "..."))
    return mzp_fail(list->status, "the list has ... where NumPy left cells out; pass "
                                  "json.dumps(array.tolist()), or the array's bytes");
  if (token.kind == MZP_TOKEN_WORD && mzp_has_byte(token.text, ';'))
    return mzp_fail(list->status,
                    "the list has a semicolon in '%.*s', as in MATLAB; put each row in "
                    "brackets of its own, or save it with writematrix",
                    MZP_SHOWN(token.text));
  token.text.size += list->rest.size;
  return mzp_fail(list->status,
                  "the list has '%.*s' where %s should be; if this is a picture, set format to "
                  "\"characters\"",
                  MZP_SHOWN(token.text), wanted);
}

static bool put_list_string(list_reader *list, mzp_text token, mzp_text spelling) {
  mzp_text inside = {token.bytes + 1, token.size - 2};
  if (!mzp_has_byte(inside, '\\'))
    return mzp_put_field(&list->fields, mzp_text_value(inside), spelling);
  char *unquoted = mzp_alloc(token.size, 1, list->status);
  bool put =
      unquoted &&
      mzp_put_field(&list->fields,
                    mzp_text_value((mzp_text){unquoted, mzp_unquote(token, unquoted)}), spelling);
  mzp_free(unquoted);
  return put;
}

static bool put_list_value(list_reader *list, mzp_token token) {
  bool separated = list->rest.size && *list->rest.bytes == list->fields.separator;
  mzp_text spelling = {token.text.bytes, separated ? token.text.size + 1 : 0};
  if (token.kind == MZP_TOKEN_STRING) return put_list_string(list, token.text, spelling);
  mzp_value value = {MZP_VALUE_NUMBER, token.number, token.text};
  if (token.kind != MZP_TOKEN_NUMBER) value = mzp_text_value(token.text);
  if (value.kind == MZP_VALUE_TEXT || value.kind == MZP_VALUE_ABSENT)
    return refuse_list_token(list, token, "a number, a quoted string, true, false or null");
  return mzp_put_field(&list->fields, value, spelling);
}

static void skip_list_comma(list_reader *list) {
  list->rest = mzp_trim_start(list->rest);
  if (mzp_begins_with(list->rest, ",")) list->rest = mzp_after(list->rest, 1);
}

/* Reads through the closer of a list of values that is open, putting cells below `end_index`. */
static bool read_list_values(list_reader *list, size_t end_index) {
  for (;;) {
    list->rest = mzp_put_known_fields(&list->fields, list->rest, end_index);
    mzp_token token = mzp_next_token(&list->rest);
    if (token.kind == list->closer) return mzp_ok(list->status);
    if (list->fields.index == end_index && token.kind >= MZP_TOKEN_STRING) {
      list->fields.index++;
      return mzp_ok(list->status);
    }
    if (!put_list_value(list, token)) return false;
    skip_list_comma(list);
  }
}

/* Counts the values of a list that is open, and leaves it so. */
static bool count_list_values(list_reader *list, size_t *count) {
  mzp_text start = list->rest;
  if (!read_list_values(list, SIZE_MAX)) return false;
  *count = list->fields.index;
  list->rest = start;
  mzp_fields_init(&list->fields, list->fields.reader, list->fields.separator, start);
  return true;
}

static bool read_flat_list(list_reader *list, mzp_reader *reader) {
  size_t count = 0, cols = (size_t)reader->options->cols;
  if (!count_list_values(list, &count)) return false;
  mzp_text rest = list->rest;
  mzp_token first = mzp_next_token(&rest);
  if (!cols && first.kind == MZP_TOKEN_STRING && first.text.size > 3)
    return mzp_fail(list->status,
                    "a flat list needs the option cols; if its strings are the lines of a "
                    "picture, join them with group_concat(value, char(10))");
  if (count && !cols)
    return mzp_fail(list->status,
                    "a flat list needs the option cols; or nest each row's cells in a "
                    "list, as in [[0,1],[1,0]]");
  if (count && count % cols)
    return mzp_fail(list->status,
                    "the flat list has %lld values, which do not fill rows of cols %d",
                    (long long)count, reader->options->cols);
  return mzp_reader_begin(reader, count ? (int64_t)(count / cols) : 0, (int64_t)cols, true) &&
         read_list_values(list, count);
}

/* No fewer than the rows in what is left, and as many unless strings hold brackets. */
static size_t most_list_rows(const list_reader *list, size_t cols) {
  size_t closers = 0;
  const char *end = list->rest.bytes + list->rest.size;
  for (const char *at = list->rest.bytes;
       (at = memchr(at, list->closing_byte, (size_t)(end - at))) && mzp_keep_going(list->status, 1);
       at++)
    closers++;
  return MZP_MIN(MZP_MAX(closers, 2) - 1, list->rest.size / (2 * cols + 1) + 1);
}

/* The first row is open. */
static bool read_nested_lists(list_reader *list, mzp_reader *reader) {
  size_t cols = 0;
  if (!count_list_values(list, &cols) ||
      !mzp_reader_begin(reader, (int64_t)most_list_rows(list, cols), (int64_t)cols, true))
    return false;
  size_t room = mzp_grid_size(reader->grid);
  for (size_t rows = 1; mzp_keep_going(list->status, 1); rows++) {
    if (!read_list_values(list, MZP_MIN(rows * cols, room))) return false;
    if (list->fields.index > room && rows * cols > room)
      return mzp_fail(list->status, "the list is cut short, in or after row %lld",
                      (long long)rows - 1);
    if (list->fields.index != rows * cols)
      return mzp_fail(list->status, "row %lld of the list has %s values than the %lld of row 0",
                      (long long)rows - 1, list->fields.index < rows * cols ? "fewer" : "more",
                      (long long)cols);
    skip_list_comma(list);
    mzp_token token = mzp_next_token(&list->rest);
    if (token.kind == list->closer) {
      reader->grid->rows = cols ? (int32_t)rows : 0;
      return true;
    }
    if (token.kind != list->opener)
      return refuse_list_token(list, token, "a row or the list's end");
  }
  return false;
}

/* C's semicolon may follow, and the end of array(...), which may give a dtype. */
static bool check_list_end(list_reader *list, bool in_array_call) {
  mzp_text tail = mzp_trim(list->rest);
  if (!tail.size || mzp_text_is(tail, ";")) return true;
  if (in_array_call && tail.bytes[tail.size - 1] == ')' && !mzp_has_byte(tail, '[')) return true;
  return refuse_list_token(list, mzp_next_token(&list->rest), "the end of the text");
}

bool mzp_read_list(mzp_reader *reader, mzp_text text) {
  enum { HONOURED = MZP_HONOURS_LEGEND | MZP_HONOURS_MISSING | MZP_HONOURS_SIZE };
  if (!mzp_reader_honours(reader, HONOURED, "a list") ||
      !mzp_reader_use_legend(reader, MZP_LEGEND_OF_VALUES))
    return false;
  list_reader list;
  list.rest = without_array_call(text);
  bool in_array_call = list.rest.size < text.size;
  list.status = reader->status;
  list.opener = mzp_next_token(&list.rest).kind;
  list.closer = list.opener == MZP_TOKEN_OPEN_LIST ? MZP_TOKEN_CLOSE_LIST : MZP_TOKEN_CLOSE_OBJECT;
  list.closing_byte = list.opener == MZP_TOKEN_OPEN_LIST ? ']' : '}';
  mzp_fields_init(&list.fields, reader, mzp_has_byte(text, ',') ? ',' : ' ', text);
  mzp_text in_row = list.rest;
  bool nested = mzp_next_token(&in_row).kind == list.opener;
  if (nested) list.rest = in_row;
  return (nested ? read_nested_lists(&list, reader) : read_flat_list(&list, reader)) &&
         check_list_end(&list, in_array_call);
}
