/* Lines and blanks in a source's text. */
#ifndef MZP_READ_LINES_H
#define MZP_READ_LINES_H

#include "base/text.h"
#include <string.h>

/* A cursor, which may be copied to look ahead. */
typedef struct {
  mzp_text rest; /* `bytes` is NULL after the last line */
  char newline;  /* CR in a text that has no LF */
  int number;    /* of the line last taken, from 1 */
} mzp_lines;

/* The lines of a text that is not all blank, less the blank ones before and after. Tabs are blank
 * unless `keep_tabs`. */
mzp_lines mzp_lines_of(mzp_text text, bool keep_tabs);

/* The last `count` lines, or all if there are fewer. */
mzp_text mzp_last_lines(const mzp_lines *lines, int count);

/* The character if the text is exactly one, else 0. */
uint32_t mzp_only_character(mzp_text text);

/* Whether `part` is in the first few thousand bytes of the text. */
bool mzp_mentions_early(mzp_text text, const char *part);

static inline mzp_text mzp_after(mzp_text text, size_t count) {
  return (mzp_text){text.bytes + count, text.size - count};
}

static inline bool mzp_has_byte(mzp_text text, char byte) {
  return text.size && memchr(text.bytes, byte, text.size);
}

static inline bool mzp_begins_with(mzp_text text, const char *prefix) {
  return text.size >= strlen(prefix) && memcmp(text.bytes, prefix, strlen(prefix)) == 0;
}

static inline mzp_text mzp_without_bom(mzp_text text) {
  while (mzp_begins_with(text, "\xEF\xBB\xBF")) text = mzp_after(text, 3);
  return text;
}

/* Bytes of UTF-8 are letters, except those that begin box drawing, shapes and emoji. */
static inline bool mzp_is_letter(char byte) {
  uint8_t code = (uint8_t)byte;
  return (uint8_t)((code | 0x20) - 'a') < 26 || (code > 0xC2 && code < 0xF0 && code != 0xE2);
}

static inline bool mzp_is_blank(char byte) {
  return (uint8_t)byte <= ' ' && (byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n');
}

/* A blank beside a field. Spaces that part fields count, since a run of them is one separator. */
static inline bool mzp_is_padding(char byte, char separator) {
  return mzp_is_blank(byte) && (byte != '\t' || separator != '\t');
}

static inline mzp_text mzp_trim_start(mzp_text text) {
  while (text.size && mzp_is_blank(*text.bytes)) text = mzp_after(text, 1);
  return text;
}

static inline mzp_text mzp_trim_end(mzp_text text) {
  while (text.size && mzp_is_blank(text.bytes[text.size - 1])) text.size--;
  return text;
}

static inline mzp_text mzp_trim(mzp_text text) {
  return mzp_trim_start(mzp_trim_end(text));
}

/* The line keeps its blanks, and the CR of a CRLF. */
static inline bool mzp_next_line(mzp_lines *lines, mzp_text *line) {
  if (!lines->rest.bytes) return false;
  const char *end = memchr(lines->rest.bytes, lines->newline, lines->rest.size);
  *line = (mzp_text){lines->rest.bytes, end ? (size_t)(end - lines->rest.bytes) : lines->rest.size};
  lines->rest = end ? mzp_after(lines->rest, line->size + 1) : (mzp_text){};
  lines->number++;
  return true;
}

#endif
