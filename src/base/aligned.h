/* Blocks aligned as malloc's are, which may be twice SQLite's 8 bytes. libpng keeps a jmp_buf in
 * one, and on Windows setjmp faults unless that is aligned to 16. */
#ifndef MZP_BASE_ALIGNED_H
#define MZP_BASE_ALIGNED_H

#include "base/memory.h"

/* The byte before the block says how far it was moved. */
static inline void *mzp_alloc_aligned(size_t size, mzp_status *status) {
  enum { ALIGNMENT = 16 };
  uint8_t *block = mzp_alloc(size + ALIGNMENT, 1, status);
  if (!block) return nullptr;
  uint8_t shift = (uint8_t)(ALIGNMENT - (uintptr_t)block % ALIGNMENT);
  block[shift - 1] = shift;
  return block + shift;
}

/* Not for NULL. */
static inline void mzp_free_aligned(void *block) {
  uint8_t *bytes = block;
  mzp_free(bytes - bytes[-1]);
}

#endif
