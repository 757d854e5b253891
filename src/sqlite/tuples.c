#include "sqlite/tuples.h"
#include "base/memory.h"
#include <math.h>
#include <string.h>

/* In this file, false with a good status means that the text has the wrong shape. */

mzp_text mzp_string_content(mzp_text quoted, char **copy, mzp_status *status) {
  *copy = nullptr;
  if (!memchr(quoted.bytes, '\\', quoted.size))
    return (mzp_text){quoted.bytes + 1, quoted.size - 2};
  *copy = mzp_alloc(quoted.size, 1, status);
  return (mzp_text){*copy, *copy ? mzp_unquote(quoted, *copy) : 0};
}

static bool token_holds_number(const mzp_token *token, double *number) {
  *number = token->number;
  if (token->kind != MZP_TOKEN_STRING) return token->kind == MZP_TOKEN_NUMBER;
  return mzp_parse_number((mzp_text){token->text.bytes + 1, token->text.size - 2}, number);
}

/* What follows the first number, which `tuple` already holds. */
static bool finish_tuple(mzp_text *rest, mzp_tuple *tuple, const mzp_tuple_reader *reader,
                         mzp_status *status) {
  for (tuple->count = 1; isfinite(tuple->numbers[tuple->count - 1]); tuple->count++) {
    mzp_token_kind after = mzp_next_token(rest).kind;
    if (after == MZP_TOKEN_CLOSE_LIST)
      return tuple->count >= reader->least && reader->visit(reader->context, tuple, status);
    mzp_token token = mzp_next_token(rest);
    if (after != MZP_TOKEN_COMMA || tuple->count == reader->most ||
        !token_holds_number(&token, &tuple->numbers[tuple->count]))
      break;
  }
  return false;
}

static bool read_tuple_text(mzp_text text, mzp_tuple *tuple, const mzp_tuple_reader *reader,
                            mzp_status *status);

/* The value that `token` begins. `tuple` comes with the value's depth and position. Lists nest no
 * deeper than the reader allows, and a string must hold a list. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool read_tuple_value(mzp_token token, mzp_text *rest, mzp_tuple *tuple,
                             const mzp_tuple_reader *reader, mzp_status *status) {
  if (token.kind == MZP_TOKEN_STRING) {
    char *copy = nullptr;
    mzp_text content = mzp_string_content(token.text, &copy, status);
    mzp_text ahead = content;
    bool sound = mzp_next_token(&ahead).kind == MZP_TOKEN_OPEN_LIST &&
                 read_tuple_text(content, tuple, reader, status);
    mzp_free(copy);
    return sound;
  }
  if (token.kind != MZP_TOKEN_OPEN_LIST)
    return reader->deepest == 2 && tuple->depth == 1 && mzp_text_is(token.text, "null");
  token = mzp_next_token(rest);
  if (token_holds_number(&token, tuple->numbers)) return finish_tuple(rest, tuple, reader, status);
  if (tuple->depth == reader->deepest) return false;
  if (token.kind == MZP_TOKEN_CLOSE_LIST) return true;
  for (mzp_tuple item = {.depth = tuple->depth + 1};; item.position++) {
    mzp_text onward = {token.text.bytes, token.text.size + rest->size};
    if (!mzp_keep_going(status, 2) || !read_tuple_value(token, rest, &item, reader, status))
      return item.position &&
             mzp_fail(status, "%s must be %s, but entry %llu of the list begins '%.*s'",
                      reader->name, reader->expected, (unsigned long long)item.position,
                      MZP_SHOWN(onward));
    mzp_token_kind after = mzp_next_token(rest).kind;
    if (after != MZP_TOKEN_COMMA) return after == MZP_TOKEN_CLOSE_LIST;
    token = mzp_next_token(rest);
  }
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool read_tuple_text(mzp_text text, mzp_tuple *tuple, const mzp_tuple_reader *reader,
                            mzp_status *status) {
  mzp_token token = mzp_next_token(&text);
  return read_tuple_value(token, &text, tuple, reader, status) &&
         mzp_next_token(&text).kind == MZP_TOKEN_END;
}

bool mzp_read_tuples(mzp_text text, const mzp_tuple_reader *reader, mzp_status *status) {
  mzp_tuple tuple = {};
  return read_tuple_text(text, &tuple, reader, status) ||
         mzp_fail(status, "%s must be %s, not '%.*s'", reader->name, reader->expected,
                  MZP_SHOWN(text));
}
