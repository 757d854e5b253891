#include "base/transpose.h"

/* Swaps ever smaller quarters of a 64 x 64 block of bits. */
static void transpose_block(uint64_t *block) {
  uint64_t mask = 0xFFFFFFFFU;
#pragma GCC unroll 6
  for (size_t half = 32; half; half /= 2, mask ^= mask << half)
    for (size_t base = 0; base < 64; base += 2 * half)
      for (size_t i = base; i < base + half; i++) {
        uint64_t swapped = (block[i] >> half ^ block[i + half]) & mask;
        block[i] ^= swapped << half;
        block[i + half] ^= swapped;
      }
}

void mzp_transpose_bits(const uint8_t *from, size_t rows, size_t cols, uint8_t *to,
                        mzp_status *status) {
  uint64_t block[64];
  for (size_t row = 0; row < rows && mzp_keep_going(status, cols); row += 64)
    for (size_t col = 0; col < cols; col += 64) {
      for (size_t i = 0; i < 64; i++) block[i] = mzp_get64(from, (row + i) * cols + col);
      transpose_block(block);
      for (size_t i = 0; i < 64 && col + i < cols; i++)
        mzp_store64(to + ((col + i) * rows + row) / 8, block[i]);
    }
}
