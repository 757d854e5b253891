#include "base/bit_strings.h"

/* How many bits are set in each four. */
MZP_INLINE mzp_two_words count_in_nibbles(const uint8_t *bytes) {
  mzp_two_words words = mzp_load128(bytes);
  words -= words >> 1 & 0x5555555555555555U;
  return (words & 0x3333333333333333U) + (words >> 2 & 0x3333333333333333U);
}

size_t mzp_count_bits(const uint8_t *bytes, size_t size) {
  enum { STEP = 3 * sizeof(mzp_two_words), STEPS = 10 }; /* as many as a nibble, and a byte, hold */
  size_t ones = 0, at = 0;
  while (at + STEP <= size) {
    mzp_two_words sums = {};
    for (int step = 0; step < STEPS && at + STEP <= size; step++, at += STEP) {
      mzp_two_words nibbles = count_in_nibbles(bytes + at) + count_in_nibbles(bytes + at + 16) +
                              count_in_nibbles(bytes + at + 32);
      sums += (nibbles & 0x0F0F0F0F0F0F0F0FU) + (nibbles >> 4 & 0x0F0F0F0F0F0F0F0FU);
    }
    sums = (sums & 0x00FF00FF00FF00FFU) + (sums >> 8 & 0x00FF00FF00FF00FFU);
    ones += (size_t)((sums[0] + sums[1]) * 0x0001000100010001U >> 48);
  }
  for (; at + 8 <= size; at += 8) ones += mzp_count_ones(mzp_load64(bytes + at));
  for (; at < size; at++) ones += mzp_count_ones(bytes[at]);
  return ones;
}

/* Of bits within one word of `to`. */
MZP_INLINE void apply_within_word(uint8_t *to, size_t to_at, const uint8_t *from, size_t from_at,
                                  size_t count, mzp_bit_operation operation) {
  const uint8_t *source = from + from_at / 8;
  uint64_t bits = mzp_load64(source) >> from_at % 8 | mzp_load64(source + 1) << (8 - from_at % 8);
  uint64_t mask = UINT64_MAX >> (64 - count) << to_at % 64, old = mzp_load64(to + to_at / 64 * 8);
  bits = bits << to_at % 64 & (operation == MZP_BITS_AND ? old : UINT64_MAX);
  mzp_store64(to + to_at / 64 * 8, (old & ~mask) | (bits & mask));
}

void mzp_apply_bits(uint8_t *to, size_t to_at, const uint8_t *from, size_t from_at, size_t count,
                    mzp_bit_operation operation) {
  for (size_t done = 0; done < count;) {
    size_t room = 64 - (to_at + done) % 64;
    if (room < 64 || count - done < 128) {
      size_t part = count - done < room ? count - done : room;
      apply_within_word(to, to_at + done, from, from_at + done, part, operation);
      done += part;
      continue;
    }
    uint8_t *out = to + (to_at + done) / 8;
    const uint8_t *in = from + (from_at + done) / 8;
    for (size_t shift = (from_at + done) % 8; count - done >= 128;
         done += 128, in += 16, out += 16) {
      mzp_two_words bits = mzp_get128(in, shift);
      mzp_store128(out, operation == MZP_BITS_AND ? bits & mzp_load128(out) : bits);
    }
  }
}
