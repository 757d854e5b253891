/* The tokens of JSON and of lists as Python, NumPy and C print them. */
#ifndef MZP_BASE_TOKENIZER_H
#define MZP_BASE_TOKENIZER_H

#include "base/status.h"
#include "base/text.h"

typedef enum {
  MZP_TOKEN_END,
  MZP_TOKEN_OPEN_LIST,
  MZP_TOKEN_CLOSE_LIST,
  MZP_TOKEN_OPEN_OBJECT,
  MZP_TOKEN_CLOSE_OBJECT,
  MZP_TOKEN_COMMA,
  MZP_TOKEN_COLON,
  MZP_TOKEN_STRING, /* in either kind of quotes */
  MZP_TOKEN_NUMBER,
  MZP_TOKEN_WORD /* any other run up to a blank or punctuation: true, None, ..., an open quote */
} mzp_token_kind;

typedef struct {
  mzp_token_kind kind;
  mzp_text text; /* as written, quotes and escapes included */
  double number;
} mzp_token;

/* Takes the next token off the front of `rest`. */
mzp_token mzp_next_token(mzp_text *rest);

/* Takes one whole value of strict JSON, nested at most 16 deep, off the front of `rest`. The token
 * is the value's first, with `text` widened to all of the value. An error begins with `what`. */
bool mzp_next_json(mzp_text *rest, mzp_token *value, const char *what, mzp_status *status);

/* Writes what a string token stands for, which is shorter than the token, and returns its size. */
size_t mzp_unquote(mzp_text token, char *out);

#endif
