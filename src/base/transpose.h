/* Turning a matrix of bits over, so that a word can scan what were its columns. */
#ifndef MZP_BASE_TRANSPOSE_H
#define MZP_BASE_TRANSPOSE_H

#include "base/bits.h"
#include "base/status.h"

/* `from` has `rows` lines of `cols` bits with no gaps between them, and its slack. `to` gets `cols`
 * lines of `rows` bits, which is a multiple of 64. */
void mzp_transpose_bits(const uint8_t *from, size_t rows, size_t cols, uint8_t *to,
                        mzp_status *status);

#endif
