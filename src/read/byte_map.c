#include "read/byte_map.h"

enum { BYTE_IS_FREE = 1, BYTE_IS_MET = 1 << 8, BYTES_IN_VECTOR = 32 };

bool mzp_byte_map_init(mzp_byte_map *map, mzp_reader *reader, mzp_byte_meaning *meaning,
                       void *context) {
  static const double not_yet_known[MZP_MAX_KINDS] = {};
  *map = (mzp_byte_map){.reader = reader, .meaning = meaning, .context = context};
  /* With costs, each byte is its own kind. */
  return !reader->legend.has_costs ||
         mzp_grid_use_kinds(reader->grid, not_yet_known, MZP_MAX_KINDS, reader->status);
}

static bool meet_byte(mzp_byte_map *map, uint8_t byte, size_t index) {
  double meaning = map->meaning(map->context, byte, index);
  unsigned item = byte / 128U * 16 + byte % 16U, bit = 1U << (byte / 16 % 8);
  map->classes[byte] = BYTE_IS_MET | (meaning >= 0);
  map->met_set[item] |= (uint8_t)bit;
  if (meaning >= 0) {
    map->free_set[item] |= (uint8_t)bit;
    if (map->reader->grid->palette) map->reader->grid->palette->costs[byte] = meaning;
  }
  return mzp_ok(map->reader->status);
}

/* The kernels fill whole groups of cells until one has a byte not yet met, and return how many. */
static size_t put_bytes_by_eights(const mzp_byte_map *map, uint8_t *bits, size_t index,
                                  const uint8_t *bytes, size_t count) {
  size_t done = 0;
  for (; done + 8 <= count; done += 8) {
    unsigned eight = 0;
#pragma GCC unroll 8
    for (size_t k = 8; k > 0; k--) eight = eight * 2 + map->classes[bytes[done + k - 1]];
    if (eight < 0xFF00) break;
    unsigned shifted = (eight & 0xFF) << index % 8;
    bits[(index + done) / 8] |= (uint8_t)shifted;
    bits[(index + done) / 8 + 1] |= (uint8_t)(shifted >> 8);
  }
  return done;
}

#if MZP_HAS_AVX2
#include <immintrin.h>

MZP_AVX2 MZP_INLINE __m256i set_half(const uint8_t *half) {
  return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)half));
}

/* A shuffle gives 0 for an index with its top bit set, which picks the half of the set. */
MZP_AVX2 MZP_INLINE uint32_t members_of_set(const uint8_t *set, __m256i bytes) {
  __m256i upper = _mm256_xor_si256(bytes, _mm256_set1_epi8(-128));
  __m256i items = _mm256_or_si256(_mm256_shuffle_epi8(set_half(set), bytes),
                                  _mm256_shuffle_epi8(set_half(set + 16), upper));
  __m256i places = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(7));
  __m256i bits = _mm256_shuffle_epi8(_mm256_set1_epi64x((long long)0x8040201008040201U), places);
  return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(items, bits), bits));
}

MZP_AVX2 static size_t put_bytes_by_vectors(const mzp_byte_map *restrict map,
                                            uint8_t *restrict bits, size_t index,
                                            const uint8_t *bytes, size_t count) {
  size_t done = 0;
  uint8_t *out = bits + index / 8;
  uint64_t pending = *out; /* cells come in order, so nothing after them is set yet */
  for (; done + BYTES_IN_VECTOR <= count; done += BYTES_IN_VECTOR) {
    __m256i vector = _mm256_loadu_si256((const __m256i *)(bytes + done));
    if (members_of_set(map->met_set, vector) != UINT32_MAX) break;
    pending |= (uint64_t)members_of_set(map->free_set, vector) << index % 8;
    mzp_store64(out + done / 8, pending);
    pending >>= BYTES_IN_VECTOR;
  }
  return done;
}
#else
#define put_bytes_by_vectors put_bytes_by_eights
#endif

static bool put_slice_of_bytes(mzp_byte_map *map, size_t index, const uint8_t *bytes,
                               size_t count) {
  uint8_t *bits = map->reader->grid->free_bits;
  for (size_t done = 0; done < count;) {
    if (map->reader->isa >= MZP_ISA_AVX2 && count - done >= BYTES_IN_VECTOR)
      done += put_bytes_by_vectors(map, bits, index + done, bytes + done, count - done);
    done += put_bytes_by_eights(map, bits, index + done, bytes + done, count - done);
    if (done == count) break;
    uint64_t run = 0;
    size_t singles = MZP_MIN(count - done, 8);
    for (size_t k = 0; k < singles; k++) {
      uint8_t byte = bytes[done + k];
      if (!map->classes[byte] && !meet_byte(map, byte, index + done + k)) return false;
      run |= (uint64_t)(map->classes[byte] & BYTE_IS_FREE) << k;
    }
    mzp_or_run(bits, index + done, run);
    done += singles;
  }
  return true;
}

bool mzp_put_bytes(mzp_byte_map *map, size_t index, const void *bytes, size_t count) {
  enum { SLICE = 1 << 16 };
  mzp_grid *grid = map->reader->grid;
  for (size_t done = 0; done < count; done += SLICE) {
    const uint8_t *slice = (const uint8_t *)bytes + done;
    size_t size = MZP_MIN(count - done, SLICE);
    if (!put_slice_of_bytes(map, index + done, slice, size) ||
        !mzp_keep_going(map->reader->status, size / 32 + 1))
      return false;
    if (grid->kinds) memcpy(grid->kinds + index + done, slice, size);
    if (grid->ascii_symbols) memcpy(grid->ascii_symbols + index + done, slice, size);
  }
  return true;
}
