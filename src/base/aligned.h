/* Blocks that begin on a line of the CPU's cache, where SQLite promises only 8 bytes. A vector that
 * straddles two lines is slow to store, and on Windows setjmp faults on a jmp_buf of libpng's that
 * is not aligned to 16. */
#ifndef MZP_BASE_ALIGNED_H
#define MZP_BASE_ALIGNED_H

#include "base/memory.h"
#include <stdint.h>

enum { MZP_ALIGNMENT = 64 };

/* Takes over a block that has MZP_ALIGNMENT bytes to spare, or NULL. The byte before the result
 * says how far it was moved. */
static inline void *mzp_align_block(uint8_t *block) {
  if (!block) return nullptr;
  uint8_t shift = (uint8_t)(MZP_ALIGNMENT - (uintptr_t)block % MZP_ALIGNMENT);
  block[shift - 1] = shift;
  return block + shift;
}

static inline void *mzp_alloc_aligned(size_t size, mzp_status *status) {
  return mzp_align_block(mzp_alloc(size + MZP_ALIGNMENT, 1, status));
}

/* The block that mzp_align_block was given. */
static inline void *mzp_unaligned_block(void *block) {
  uint8_t *bytes = block;
  return bytes ? bytes - bytes[-1] : nullptr;
}

static inline void mzp_free_aligned(void *block) {
  mzp_free(mzp_unaligned_block(block));
}

#endif
