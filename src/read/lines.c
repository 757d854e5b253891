#include "read/lines.h"
#include "base/bits.h"
#include "base/memory.h"

static bool is_margin(char byte, bool keep_tabs) {
  return mzp_is_blank(byte) && !(keep_tabs && byte == '\t');
}

mzp_lines mzp_lines_of(mzp_text text, bool keep_tabs) {
  while (text.size && is_margin(text.bytes[text.size - 1], keep_tabs)) text.size--;

  mzp_lines lines = {text, mzp_has_byte(text, '\n') ? '\n' : '\r', 0};
  for (size_t at = 0; is_margin(text.bytes[at], keep_tabs); at++) {
    if (text.bytes[at] != lines.newline) continue;
    lines.rest = mzp_after(text, at + 1);
    lines.number++;
  }
  return lines;
}

static bool has_byte_in_eight(const char *eight, char byte) {
  const uint64_t each_byte = 0x0101010101010101U;
  uint64_t unlike = mzp_load64(eight) ^ (uint8_t)byte * each_byte;
  return (unlike - each_byte) & ~unlike & each_byte << 7;
}

mzp_text mzp_last_lines(const mzp_lines *lines, int count) {
  const char *bytes = lines->rest.bytes;
  size_t start = lines->rest.size;
  for (;; start--) {
    while (start >= 8 && !has_byte_in_eight(bytes + start - 8, lines->newline)) start -= 8;
    while (start && bytes[start - 1] != lines->newline) start--;
    if (!start || !--count) return mzp_after(lines->rest, start);
  }
}

uint32_t mzp_only_character(mzp_text text) {
  uint32_t character = 0;
  return mzp_utf8_decode(text, &character) == text.size ? character : 0;
}

bool mzp_mentions_early(mzp_text text, const char *part) {
  enum { EARLY = 4096 };
  text.size = MZP_MIN(text.size, EARLY);
  for (const char *found; text.size && (found = memchr(text.bytes, *part, text.size));
       text = mzp_after(text, 1)) {
    text = mzp_after(text, (size_t)(found - text.bytes));
    if (mzp_begins_with(text, part)) return true;
  }
  return false;
}
