#include "base/text.h"
#include "base/decimal.h"
#include "base/host.h"
#include <stdlib.h>
#include <string.h>

int mzp_shown_size(mzp_text text) {
  enum { LONGEST_SHOWN = 60 };
  if (text.size <= LONGEST_SHOWN) return (int)text.size;
  int size = LONGEST_SHOWN;
  while (size > 0 && (text.bytes[size] & 0xC0) == 0x80) size--;
  return size;
}

bool mzp_text_is(mzp_text text, const char *literal) {
  size_t same = 0;
  while (same < text.size && literal[same] && literal[same] == text.bytes[same]) same++;
  return same == text.size && !literal[same];
}

size_t mzp_utf8_decode(mzp_text text, uint32_t *character) {
  static const uint32_t least_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
  if (!text.size) return 0;
  uint32_t value = *character = (uint8_t)text.bytes[0];
  if (value < 0x80) return 1;
  size_t size = 2U + (value >= 0xE0) + (value >= 0xF0);
  if (value < 0xC0 || value >= 0xF8 || size > text.size) return 0;
  value &= 0x7FU >> size;
  for (size_t i = 1; i < size; i++) {
    if ((text.bytes[i] & 0xC0) != 0x80) return 0;
    value = value << 6 | (uint32_t)(text.bytes[i] & 0x3F);
  }
  if (value < least_of_size[size] || value > 0x10FFFF || value >> 11 == 0xD800 >> 11) return 0;
  *character = value;
  return size;
}

size_t mzp_utf8_encode(uint32_t character, char *out) {
  static const uint32_t lead_of_size[] = {0, 0, 0xC0, 0xE0, 0xF0};
  size_t size = 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  for (size_t i = size - 1; i > 0; i--, character >>= 6) out[i] = (char)(0x80 | (character & 0x3F));
  out[0] = (char)(lead_of_size[size] | character);
  return size;
}

/* No double lies so near a tie that digits after these could matter, except by not being zero. */
enum { DECIMAL_MOST_DIGITS = 780 };

/* digits * 10^exponent, with no leading zero. */
typedef struct {
  int count;
  int64_t exponent;
  char digits[DECIMAL_MOST_DIGITS + 32];
} decimal_number;

/* Reads digits and at most one point. Returns where they end, or NULL if there is no digit. */
static const char *scan_mantissa(const char *at, const char *end, decimal_number *decimal) {
  const char *first = at;
  bool after_point = false;
  int count = 0;
  int64_t exponent = 0;
  for (; at < end; at++) {
    if (*at == '.' && !after_point) {
      after_point = true;
      continue;
    }
    if (!mzp_is_digit(*at)) break;
    exponent -= after_point;
    if (count == DECIMAL_MOST_DIGITS) {
      exponent++;
      if (*at != '0') decimal->digits[count - 1] = '1';
    } else if (count || *at != '0') {
      decimal->digits[count++] = *at;
    }
  }
  decimal->count = count;
  decimal->exponent = exponent;
  return at - first > after_point ? at : nullptr;
}

/* Steps over a sign, and returns whether it is a minus. */
static bool scan_sign(const char **at, const char *end) {
  if (*at == end || (**at != '-' && **at != '+')) return false;
  return *(*at)++ == '-';
}

/* Whether all that is left is an exponent, which is then added to the number's. */
static bool scan_exponent(const char *at, const char *end, decimal_number *decimal) {
  if ((*at++ | 0x20) != 'e') return false;
  bool negative = scan_sign(&at, end);
  const char *first = at;
  int64_t exponent = 0;
  for (; at < end && mzp_is_digit(*at); at++)
    if (exponent < UINT32_MAX) exponent = exponent * 10 + (*at - '0');
  decimal->exponent += negative ? -exponent : exponent;
  return at > first && at == end;
}

/* strtod gets no radix character, which is the only part that a locale changes. */
static double nearest_double(decimal_number *decimal) {
  if (!decimal->count) return 0;
  sqlite3_snprintf(32, decimal->digits + decimal->count, "e%lld", (long long)decimal->exponent);
  return strtod(decimal->digits, nullptr);
}

static bool parse_usual_number(mzp_text text, double *number) {
  enum { LONGEST = 31 };
  char padded[LONGEST + 1 + MZP_DECIMAL_SLACK] = {};
  double usual = 0;
  if (text.size > LONGEST) return false;
  memcpy(padded, text.bytes, text.size);
  if (mzp_scan_decimal(padded, '.', &usual) != padded + text.size) return false;
  *number = usual;
  return true;
}

bool mzp_parse_number(mzp_text text, double *number) {
  if (!text.size || *text.bytes > '9') return false;
  if (parse_usual_number(text, number)) return true;
  const char *at = text.bytes, *end = at + text.size;
  bool negative = scan_sign(&at, end);
  decimal_number decimal;
  at = scan_mantissa(at, end, &decimal);
  if (!at || (at < end && !scan_exponent(at, end, &decimal))) return false;
  double magnitude = nearest_double(&decimal);
  *number = negative ? -magnitude : magnitude;
  return true;
}
