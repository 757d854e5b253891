/* The decimal numbers that people and programs usually write, read quickly and rounded correctly.
 * mzp_parse_number reads all the others too. */
#ifndef MZP_BASE_DECIMAL_H
#define MZP_BASE_DECIMAL_H

#include "base/bits.h"

enum { MZP_DECIMAL_SLACK = 8 };

/* The double nearest to whole / power, where `whole` has too many bits for a double and `power` is
 * 10^places; 0 if that is not settled here. Floating point gives a quotient m / 2^(shift + places)
 * that is out by (whole * 2^shift - m * 5^places) / 5^places steps, less than 1.5. That numerator
 * is small, so arithmetic modulo 2^64 finds it; and as 5^places is odd there is never a tie. */
MZP_INLINE double mzp_corrected_quotient(uint64_t whole, uint64_t places, double power) {
  double quotient = (double)whole / power;
  uint64_t bits, power_bits, one = (uint64_t)1 << 52;
  memcpy(&bits, &quotient, sizeof bits);
  memcpy(&power_bits, &power, sizeof power_bits);
  uint64_t fives = (power_bits % one + one) >> (1075 + places - (power_bits >> 52));
  uint64_t shift = 1075 - (bits >> 52) - places;
  if (shift > 63) return 0;
  uint64_t error = 2 * ((whole << shift) - (bits % one + one) * fives);
  if ((bits + 1) % one < 3 && error) return 0; /* steps change size at a power of two */
  bits += ((fives - error) >> 63) - ((fives + error) >> 63);
  memcpy(&quotient, &bits, sizeof bits);
  return quotient;
}

/* These two append digits to `whole`, modulo 2^64, and return where they stop. */
MZP_INLINE const char *mzp_scan_digits(const char *at, uint64_t *whole) {
  for (uint64_t digit; (digit = (uint64_t)(uint8_t)*at - '0') < 10; at++)
    *whole = *whole * 10 + digit;
  return at;
}

MZP_INLINE const char *mzp_scan_eights(const char *at, uint64_t *whole) {
  for (; at[7] >= '0'; at += 8) {
    uint64_t eight = mzp_load64(at) - 0x3030303030303030U;
    if (((eight + 0x7676767676767676U) | eight) & 0x8080808080808080U) break;
    eight = (eight * 2561 >> 8 & 0x00FF00FF00FF00FFU) * 6553601 >> 16 & 0x0000FFFF0000FFFFU;
    *whole = *whole * 100000000 + (eight * 42949672960001U >> 32);
  }
  return at;
}

/* Reads a number such as 3, 0.5 or 1.25e+02, with `mark` for its point, and returns where it ends;
 * NULL if there is none, or it has over 19 digits or a far exponent. Some byte must end it, and
 * MZP_DECIMAL_SLACK more must follow that. */
MZP_INLINE const char *mzp_scan_unsigned(const char *first, char mark, double *number) {
  static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  uint64_t whole = 0, places = 0;
  const char *at = mzp_scan_digits(first, &whole);
  if (*at == mark) {
    const char *fraction = at + 1;
    at = mzp_scan_digits(mzp_scan_eights(fraction, &whole), &whole);
    places = (uint64_t)(at - fraction);
    first++;
  }
  if ((size_t)(at - first - 1) >= 19) return nullptr;
  if (*at > ';') {
    uint64_t tens = (uint64_t)(uint8_t)at[2] - '0', ones = (uint64_t)(uint8_t)at[3] - '0';
    if ((*at | 0x20) != 'e' || tens > 9 || ones > 9 || (at[1] != '+' && at[1] != '-'))
      return nullptr;
    places += at[1] == '-' ? tens * 10 + ones : -(tens * 10 + ones);
    at += 4;
    if (places >= sizeof powers / sizeof *powers) return nullptr;
  }
  if (whole >> 53) {
    *number = mzp_corrected_quotient(whole, places, powers[places]);
    return *number > 0 ? at : nullptr;
  }
  /* One operation on two exact doubles rounds correctly. */
  *number = (double)(int64_t)whole / powers[places];
  return at;
}

/* Likewise, but a minus may come first. */
MZP_INLINE const char *mzp_scan_decimal(const char *at, char mark, double *number) {
  if (*at != '-') return mzp_scan_unsigned(at, mark, number);
  at = mzp_scan_unsigned(at + 1, mark, number);
  if (at) *number = -*number;
  return at;
}

#endif
