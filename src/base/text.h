/* Borrowed runs of bytes, and the characters and numbers in them. Nothing heeds the locale. */
#ifndef MZP_BASE_TEXT_H
#define MZP_BASE_TEXT_H

#include <stddef.h>
#include <stdint.h>

/* Not terminated by a NUL. `bytes` is NULL for a text that is absent. */
typedef struct {
  const char *bytes;
  size_t size;
} mzp_text;

/* The arguments for "%.*s" in a message, cut to a readable length between two characters. */
#define MZP_SHOWN(text) mzp_shown_size(text), (text).bytes
int mzp_shown_size(mzp_text text);

static inline bool mzp_is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

/* As isspace in the C locale. */
static inline bool mzp_is_space(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

bool mzp_text_is(mzp_text text, const char *literal);

/* The size of the UTF-8 character that `text` begins with; 0 if there is no sound one. */
size_t mzp_utf8_decode(mzp_text text, uint32_t *character);

/* Writes one to four bytes and returns how many. */
size_t mzp_utf8_encode(uint32_t character, char *out);

/* Whether all of `text` is one decimal number, such as 3, -0.5, +1., .5 or 1e-3, which is then
 * correctly rounded. */
bool mzp_parse_number(mzp_text text, double *number);

#endif
