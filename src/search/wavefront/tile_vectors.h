/* Operations on a whole tile of bits. Each takes the instruction set, which is
 * a constant once it is inlined. Those that give a vector are macros, because a function that
 * returns one has one ABI with AVX and another without. */
#ifndef MZP_SEARCH_TILE_VECTORS_H
#define MZP_SEARCH_TILE_VECTORS_H

#include "base/bit_strings.h"
#include "base/cpu.h"
#include "search/wavefront/tiles.h"

constexpr uint64_t MZP_FIRST_COLS = 0x0001000100010001U;
constexpr uint64_t MZP_LAST_COLS = MZP_FIRST_COLS << 15;

#if MZP_HAS_AVX2
#include <immintrin.h>
MZP_AVX2 static inline bool mzp_tile_any_avx2(const mzp_tile_bits *bits) {
  return !_mm256_testz_si256((__m256i)*bits, (__m256i)*bits);
}
#endif

/* Whether any bit is set: the one operation that compilers do not find the instruction for. */
MZP_INLINE bool mzp_tile_any([[maybe_unused]] mzp_isa isa, const mzp_tile_bits *bits) {
#if MZP_HAS_AVX2
  if (isa != MZP_ISA_BASELINE) return mzp_tile_any_avx2(bits);
#endif
  return ((*bits)[0] | (*bits)[1] | (*bits)[2] | (*bits)[3]) != 0;
}

typedef int16_t mzp_tile_rows __attribute__((vector_size(32)));
typedef int16_t mzp_half_of_rows __attribute__((vector_size(16)));

/* Where a tile is wider than a register, GCC would build it in memory a piece at a time and stall
 * on reading it back, which makes a wave four times as slow. So there it is built by halves. */
typedef union {
  mzp_two_words lanes[2];
  mzp_half_of_rows rows[2];
  mzp_tile_bits as_bits;
  mzp_tile_rows as_rows;
} mzp_tile_halves;

#define MZP_TILE_LANES(isa, a, b, c, d)                                                            \
  ((isa) == MZP_ISA_BASELINE ? (mzp_tile_halves){.lanes = {{a, b}, {c, d}}}.as_bits                \
                             : (mzp_tile_bits){a, b, c, d})
#define MZP_EACH_LANE(isa, lane) MZP_TILE_LANES(isa, lane, lane, lane, lane)
#define MZP_EACH_ROW(isa, row)                                                                     \
  ((isa) == MZP_ISA_BASELINE                                                                       \
       ? (mzp_tile_halves){.rows = {(mzp_half_of_rows){} + (row), (mzp_half_of_rows){} + (row)}}   \
             .as_rows                                                                              \
       : (mzp_tile_rows){} + (row))

#define MZP_TILE_DOWN(isa, bits)                                                                   \
  ((bits) << 16 | MZP_TILE_LANES(isa, 0, (bits)[0], (bits)[1], (bits)[2]) >> 48)
#define MZP_TILE_UP(isa, bits)                                                                     \
  ((bits) >> 16 | MZP_TILE_LANES(isa, (bits)[1], (bits)[2], (bits)[3], 0) << 48)

#define MZP_TILE_AROUND(isa, bits)                                                                 \
  (((bits) << 1 & ~MZP_FIRST_COLS) | ((bits) >> 1 & ~MZP_LAST_COLS) | MZP_TILE_DOWN(isa, bits) |   \
   MZP_TILE_UP(isa, bits))

#endif
