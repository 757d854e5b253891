/* The codec for one bit a cell, as "Planes" in docs/format.md specifies it. */
#ifndef MZP_GRID_PACKED_PLANE_H
#define MZP_GRID_PACKED_PLANE_H

#include "base/bits.h"
#include "base/memory.h"

/* The most bytes that a plane of this many cells takes. */
static inline size_t mzp_plane_bound(size_t cells) {
  return 1 + (cells + 7) / 8;
}

/* Codes a string of bits that is zero past its last cell, and returns the end of what it wrote. */
uint8_t *mzp_plane_write(const uint8_t *bits, size_t cells, size_t cols, uint8_t *out,
                         mzp_status *status);

/* The size of the plane that `in` begins with; 0 unless it is sound and within `available`. */
size_t mzp_plane_measure(const uint8_t *in, size_t available, size_t cells);

/* Decodes a plane that has been measured into a zeroed string of bits. */
bool mzp_plane_read(const uint8_t *in, size_t cells, size_t cols, uint8_t *bits,
                    mzp_status *status);

#endif
