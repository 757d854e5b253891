/* Work on long strings of bits, two words at a time: every target has vectors of that size, or its
 * compiler does without them. */
#ifndef MZP_BASE_BIT_STRINGS_H
#define MZP_BASE_BIT_STRINGS_H

#include "base/bits.h"

typedef uint64_t mzp_two_words __attribute__((vector_size(16)));

MZP_INLINE mzp_two_words mzp_load128(const void *bytes) {
  mzp_two_words words;
  memcpy(&words, bytes, sizeof words);
  return (mzp_two_words){mzp_little_endian(words[0]), mzp_little_endian(words[1])};
}

MZP_INLINE void mzp_store128(void *bytes, mzp_two_words words) {
  words = (mzp_two_words){mzp_little_endian(words[0]), mzp_little_endian(words[1])};
  memcpy(bytes, &words, sizeof words);
}

/* The 128 bits from `at` on. It reads 17 bytes. */
MZP_INLINE mzp_two_words mzp_get128(const uint8_t *bits, size_t at) {
  return mzp_load128(bits + at / 8) >> at % 8 | mzp_load128(bits + at / 8 + 1) << (8 - at % 8);
}

/* Writes the lowest 16 of some bits as a byte each. */
MZP_INLINE void mzp_spell_bits(uint64_t bits, uint8_t zero, uint8_t one, void *out) {
  typedef uint8_t sixteen_bytes __attribute__((vector_size(16)));
  const uint64_t each_byte = 0x0101010101010101U;
  const sixteen_bytes own_bit = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  mzp_two_words repeated = {(bits & 0xFF) * each_byte, (bits >> 8 & 0xFF) * each_byte};
  sixteen_bytes is_one = (sixteen_bytes)(((sixteen_bytes)repeated & own_bit) == own_bit);
  sixteen_bytes bytes = (is_one & (uint8_t)(zero ^ one)) ^ zero;
  memcpy(out, &bytes, sizeof bytes);
}

/* The bits that are set in `size` bytes. It reads no others. */
size_t mzp_count_bits(const uint8_t *bytes, size_t size);

typedef enum { MZP_BITS_COPY, MZP_BITS_AND } mzp_bit_operation;

/* Applies `count` bits of one string to those of another, and leaves the rest of it as it was.
 * It reads and writes whole words, so both strings need their slack. */
void mzp_apply_bits(uint8_t *to, size_t to_at, const uint8_t *from, size_t from_at, size_t count,
                    mzp_bit_operation operation);

#endif
