#include "base/tokenizer.h"
#include <string.h>

enum { LEX_BLANK = MZP_TOKEN_WORD + 1, JSON_DEEPEST = 16 };

/* The token that a byte is or begins; 0 for a byte of a word or number. */
static const uint8_t lex_classes[256] = {
    ['['] = MZP_TOKEN_OPEN_LIST,
    [']'] = MZP_TOKEN_CLOSE_LIST,
    ['{'] = MZP_TOKEN_OPEN_OBJECT,
    ['}'] = MZP_TOKEN_CLOSE_OBJECT,
    [','] = MZP_TOKEN_COMMA,
    [':'] = MZP_TOKEN_COLON,
    [' '] = LEX_BLANK,
    ['\t'] = LEX_BLANK,
    ['\n'] = LEX_BLANK,
    ['\r'] = LEX_BLANK,
};

/* Just past the quote that closes the string at `at`; NULL if none does. */
static const char *end_of_string(const char *at, const char *end) {
  char quote = *at++;
  for (; at < end; at++) {
    if (*at == quote) return at + 1;
    if (*at == '\\' && at + 1 < end) at++;
  }
  return nullptr;
}

static mzp_token word_or_number(const char *first, const char *end) {
  enum { MOST_EXACT_DIGITS = 15 };
  const char *at = first;
  uint64_t whole = 0;
  for (; at < end && mzp_is_digit(*at); at++) whole = whole * 10 + (uint64_t)(*at - '0');
  const char *digits_end = at;
  while (at < end && !lex_classes[(uint8_t)*at]) at++;
  mzp_token token = {MZP_TOKEN_NUMBER, {first, (size_t)(at - first)}, 0};
  if (at == digits_end && token.text.size <= MOST_EXACT_DIGITS)
    token.number = (double)(int64_t)whole;
  else if (!mzp_parse_number(token.text, &token.number))
    token.kind = MZP_TOKEN_WORD;
  return token;
}

mzp_token mzp_next_token(mzp_text *rest) {
  while (rest->size && lex_classes[(uint8_t)*rest->bytes] == LEX_BLANK) {
    rest->bytes++;
    rest->size--;
  }
  if (!rest->size) return (mzp_token){MZP_TOKEN_END, *rest, 0};
  const char *at = rest->bytes, *end = at + rest->size;
  mzp_token token = {(mzp_token_kind)lex_classes[(uint8_t)*at], {at, 1}, 0};
  if (!token.kind) {
    const char *closed = *at == '"' || *at == '\'' ? end_of_string(at, end) : nullptr;
    token = closed ? (mzp_token){MZP_TOKEN_STRING, {at, (size_t)(closed - at)}, 0}
                   : word_or_number(at, end);
  }
  rest->bytes += token.text.size;
  rest->size -= token.text.size;
  return token;
}

/* The value of the \uXXXX at `at`; -1 if there is none before `end`. */
static int32_t escaped_unit(const char *at, const char *end) {
  if (end - at < 6 || at[0] != '\\' || at[1] != 'u') return -1;
  int32_t unit = 0;
  for (int i = 2; i < 6; i++) {
    int letter = at[i] | 0x20;
    bool is_digit = mzp_is_digit(at[i]);
    if (!is_digit && (letter < 'a' || letter > 'f')) return -1;
    unit = unit * 16 + (is_digit ? at[i] - '0' : letter - 'a' + 10);
  }
  return unit;
}

static bool is_json_string(mzp_token token) {
  if (token.kind != MZP_TOKEN_STRING || token.text.bytes[0] != '"') return false;
  const char *end = token.text.bytes + token.text.size - 1;
  for (const char *at = token.text.bytes + 1; at < end; at++) {
    if ((uint8_t)*at < ' ') return false;
    if (*at != '\\') continue;
    if (!(at[1] && strchr("\"\\/bfnrt", at[1])) && escaped_unit(at, end) < 0) return false;
    at++;
  }
  return true;
}

/* JSON has no +1, .5, 01 or 1. */
static bool is_json_number(mzp_text text) {
  if (text.size == 1) return true;
  const char *at = text.bytes + (text.bytes[0] == '-'), *end = text.bytes + text.size;
  if (*at < '0' || (*at == '0' && at + 1 < end && mzp_is_digit(at[1]))) return false;
  while (at < end && *at != '.') at++;
  return at == end || (at + 1 < end && at[1] <= '9');
}

static bool is_json_scalar(mzp_token token) {
  if (token.kind == MZP_TOKEN_NUMBER) return is_json_number(token.text);
  if (token.kind != MZP_TOKEN_WORD) return is_json_string(token);
  return mzp_text_is(token.text, "true") || mzp_text_is(token.text, "false") ||
         mzp_text_is(token.text, "null");
}

typedef struct {
  mzp_text *rest;
  mzp_token token;
  const char *what;
  mzp_status *status;
} json_walk;

static bool json_expected(const json_walk *walk, const char *wanted) {
  if (walk->token.kind == MZP_TOKEN_END)
    return mzp_fail(walk->status, "%s is not valid JSON: it ends where %s should be", walk->what,
                    wanted);
  return mzp_fail(walk->status, "%s is not valid JSON: found %.*s where %s should be", walk->what,
                  MZP_SHOWN(walk->token.text), wanted);
}

/* Steps from a member's key to its value. */
static bool json_pass_key(json_walk *walk) {
  if (!is_json_string(walk->token)) return json_expected(walk, "a key in double quotes");
  walk->token = mzp_next_token(walk->rest);
  if (walk->token.kind != MZP_TOKEN_COLON) return json_expected(walk, "a colon");
  walk->token = mzp_next_token(walk->rest);
  return true;
}

/* Steps from a value's first token to its last. */
static bool json_pass_value(json_walk *walk, int depth) { /* NOLINT(misc-no-recursion): bounded */
  bool is_object = walk->token.kind == MZP_TOKEN_OPEN_OBJECT;
  if (!is_object && walk->token.kind != MZP_TOKEN_OPEN_LIST)
    return is_json_scalar(walk->token) || json_expected(walk, "a value");
  if (depth == JSON_DEEPEST)
    return mzp_fail(walk->status, "%s is nested more than %d deep", walk->what, JSON_DEEPEST);
  mzp_token_kind closer = is_object ? MZP_TOKEN_CLOSE_OBJECT : MZP_TOKEN_CLOSE_LIST;
  walk->token = mzp_next_token(walk->rest);
  if (walk->token.kind == closer) return true;
  while (mzp_keep_going(walk->status, 1) && (!is_object || json_pass_key(walk)) &&
         json_pass_value(walk, depth + 1)) {
    walk->token = mzp_next_token(walk->rest);
    if (walk->token.kind == closer) return true;
    if (walk->token.kind != MZP_TOKEN_COMMA)
      return json_expected(walk, is_object ? "a comma or }" : "a comma or ]");
    walk->token = mzp_next_token(walk->rest);
  }
  return false;
}

bool mzp_next_json(mzp_text *rest, mzp_token *value, const char *what, mzp_status *status) {
  *value = mzp_next_token(rest);
  json_walk walk = {rest, *value, what, status};
  if (!json_pass_value(&walk, 0)) return false;
  value->text.size = (size_t)(rest->bytes - value->text.bytes);
  return true;
}

/* Steps over a \uXXXX, or two that make a surrogate pair. Half a pair stands for U+FFFD. */
static uint32_t take_escaped_character(const char **at, const char *end) {
  int32_t high = escaped_unit(*at, end), low = escaped_unit(*at += 6, end);
  if (high < 0xD800 || high > 0xDFFF) return (uint32_t)high;
  if (high > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return 0xFFFD;
  *at += 6;
  return (uint32_t)(0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00));
}

size_t mzp_unquote(mzp_text token, char *out) {
  static const char letters[] = "bfnrt", controls[] = "\b\f\n\r\t";
  const char *at = token.bytes + 1, *end = token.bytes + token.size - 1;
  size_t size = 0;
  while (at < end) {
    if (*at != '\\') {
      out[size++] = *at++;
    } else if (escaped_unit(at, end) >= 0) {
      size += mzp_utf8_encode(take_escaped_character(&at, end), out + size);
    } else {
      const char *letter = memchr(letters, at[1], sizeof letters - 1);
      out[size++] = *(letter ? &controls[letter - letters] : &at[1]);
      at += 2;
    }
  }
  return size;
}
