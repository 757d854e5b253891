/* Little-endian words and strings of bits, the same on every CPU. Bit i of a string is bit i % 8 of
 * byte i / 8. Words are read and written whole, so a string needs MZP_BITS_SLACK bytes after it. */
#ifndef MZP_BASE_BITS_H
#define MZP_BASE_BITS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
  MZP_BITS_SLACK = 16,
  MZP_RUN = 56 /* the most bits that one unaligned word is sure to hold */
};

/* For a function written once and specialised by its constant arguments. */
#define MZP_INLINE [[gnu::always_inline]] static inline

MZP_INLINE uint64_t mzp_little_endian(uint64_t word) {
  return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

MZP_INLINE uint64_t mzp_load64(const void *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return mzp_little_endian(word);
}

MZP_INLINE void mzp_store64(void *bytes, uint64_t word) {
  word = mzp_little_endian(word);
  memcpy(bytes, &word, sizeof word);
}

/* __builtin_popcountll is a library call on baseline x86-64; compilers know this form too. */
MZP_INLINE size_t mzp_count_ones(uint64_t word) {
  word -= word >> 1 & 0x5555555555555555U;
  word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
  return (size_t)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* The lowest `count` bits, for a count below 64. */
MZP_INLINE uint64_t mzp_low_bits(size_t count) {
  return ((uint64_t)1 << count) - 1;
}

/* Bytes to allocate for a string of `count` bits. */
MZP_INLINE size_t mzp_bits_size(size_t count) {
  return (count + 7) / 8 + MZP_BITS_SLACK;
}

MZP_INLINE bool mzp_bit(const uint8_t *bits, size_t at) {
  return bits[at / 8] >> (at % 8) & 1;
}

MZP_INLINE void mzp_put_bit(uint8_t *bits, size_t at, bool value) {
  bits[at / 8] = (uint8_t)((bits[at / 8] & ~(1U << at % 8)) | (unsigned)value << at % 8);
}

/* The `count` bits from `at` on, at most MZP_RUN. */
MZP_INLINE uint64_t mzp_get_run(const uint8_t *bits, size_t at, size_t count) {
  return mzp_load64(bits + at / 8) >> (at % 8) & mzp_low_bits(count);
}

/* The 64 bits from `at` on. It reads 9 bytes. */
MZP_INLINE uint64_t mzp_get64(const uint8_t *bits, size_t at) {
  return mzp_load64(bits + at / 8) >> at % 8 | mzp_load64(bits + at / 8 + 1) << (8 - at % 8);
}

/* Sets the bits from `at` on that are set in `run`, which has at most MZP_RUN. */
MZP_INLINE void mzp_or_run(uint8_t *bits, size_t at, uint64_t run) {
  mzp_store64(bits + at / 8, mzp_load64(bits + at / 8) | run << (at % 8));
}

/* Eight bits as eight bytes of 0 or 1, and back. */
#define MZP_BITS_TO_BYTES(eight)                                                                   \
  ((((eight) * 0x0101010101010101U & 0x8040201008040201U) + 0x7F7F7F7F7F7F7F7FU) >> 7 &            \
   0x0101010101010101U)

MZP_INLINE uint64_t mzp_bits_to_bytes(uint64_t eight) {
  return MZP_BITS_TO_BYTES(eight & 0xFF);
}

MZP_INLINE uint64_t mzp_bytes_to_bits(uint64_t bytes) {
  return (bytes & 0x0101010101010101U) * 0x0102040810204080U >> 56;
}

#endif
