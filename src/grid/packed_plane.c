/* A sparse plane holds the bits that differ from the row above, as a pyramid: level 0 is those
 * changes, and each higher level has a bit for every byte of the one below that is not zero. Only
 * such bytes are stored, from the top down. */
#include "grid/packed_plane.h"
#include "base/bit_strings.h"

enum { PLANE_RAW, PLANE_SPARSE };
enum { PLANE_ALWAYS_RAW = 64, PYRAMID_TOP_BYTES = 8, PYRAMID_MAX_LEVELS = 9 };

typedef struct {
  int top;
  size_t sizes[PYRAMID_MAX_LEVELS];
  uint8_t *levels[PYRAMID_MAX_LEVELS];
} plane_pyramid;

static void shape_pyramid(plane_pyramid *pyramid, size_t cells) {
  size_t size = pyramid->sizes[0] = (cells + 7) / 8;
  for (pyramid->top = 0; size > PYRAMID_TOP_BYTES;)
    pyramid->sizes[++pyramid->top] = size = (size + 7) / 8;
}

/* Gives zeroed memory to the levels from `first` up, as one block that the caller frees. */
static uint8_t *allocate_pyramid(plane_pyramid *pyramid, int first, mzp_status *status) {
  size_t total = 0;
  for (int level = first; level <= pyramid->top; level++)
    total += pyramid->sizes[level] + MZP_BITS_SLACK;
  uint8_t *block = mzp_alloc_zeroed(total, 1, status);
  for (int level = pyramid->top; block && level >= first; level--) {
    total -= pyramid->sizes[level] + MZP_BITS_SLACK;
    pyramid->levels[level] = block + total;
  }
  return block;
}

/* Puts back the bits past `count` in the word that holds bit `count`. */
static void restore_tail(uint8_t *bits, size_t count, uint64_t saved) {
  uint8_t *word = bits + count / 64 * 8;
  uint64_t head = mzp_low_bits(count % 64);
  mzp_store64(word, (mzp_load64(word) & head) | (saved & ~head));
}

/* For a word from word `stride` / 64 on: the 64 bits that lie `stride` before it, 0 before all. */
static uint64_t word_before(const uint8_t *bits, size_t word, size_t stride) {
  size_t back = word - stride / 64, shift = stride % 64;
  return mzp_load64(bits + back * 8) << shift |
         (back ? mzp_load64(bits + back * 8 - 8) >> 1 >> (63 - shift) : 0);
}

/* XORs each of the first `count` bits with the one `stride` before it. */
static void take_changes(uint8_t *bits, size_t count, size_t stride) {
  uint64_t tail = mzp_load64(bits + count / 64 * 8);
  size_t word = count / 64 + 1;
  for (; word > stride / 64 + 2; word -= 2)
    mzp_store128(bits + word * 8 - 16,
                 mzp_load128(bits + word * 8 - 16) ^ mzp_get128(bits, word * 64 - 128 - stride));
  while (word-- > stride / 64)
    mzp_store64(bits + word * 8, mzp_load64(bits + word * 8) ^ word_before(bits, word, stride));
  restore_tail(bits, count, tail);
}

/* The inverse. Under a stride shorter than a word, a word's bits depend on one another. */
static void undo_changes(uint8_t *bits, size_t count, size_t stride) {
  size_t back = stride / 64, shift = stride % 64;
  uint64_t tail = mzp_load64(bits + count / 64 * 8), older = 0;
  for (size_t word = back; word <= count / 64; word++) {
    uint64_t value = mzp_load64(bits + word * 8) ^ older >> 1 >> (63 - shift);
    if (back) {
      older = mzp_load64(bits + (word - back) * 8);
      value ^= older << shift;
    } else {
      for (size_t reach = shift; reach < 64; reach *= 2) value ^= value << reach;
      older = value;
    }
    mzp_store64(bits + word * 8, value);
  }
  restore_tail(bits, count, tail);
}

/* Fills the levels above 0, and returns how many bytes the pyramid takes when stored. */
static size_t raise_pyramid(const plane_pyramid *pyramid) {
  const uint64_t sevens = 0x7F7F7F7F7F7F7F7FU;
  /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): top is never negative */
  size_t stored = pyramid->sizes[pyramid->top];
  for (int level = 1; level <= pyramid->top; level++) {
    const uint8_t *below = pyramid->levels[level - 1];
    uint8_t *present = pyramid->levels[level];
    size_t size = pyramid->sizes[level];
    for (size_t at = 0; at < size; at++) {
      uint64_t eight = mzp_load64(below + at * 8);
      present[at] = (uint8_t)mzp_bytes_to_bits((((eight & sevens) + sevens) | eight) >> 7);
    }
    stored += mzp_count_bits(present, size);
  }
  return stored;
}

static uint8_t *write_pyramid(const plane_pyramid *pyramid, uint8_t *out, mzp_status *status) {
  memcpy(out, pyramid->levels[pyramid->top], pyramid->sizes[pyramid->top]);
  out += pyramid->sizes[pyramid->top];
  for (int level = pyramid->top; level > 0; level--)
    for (size_t at = 0; at < pyramid->sizes[level] && mzp_keep_going(status, 1); at += 8) {
      const uint8_t *below = pyramid->levels[level - 1] + at * 8;
      for (uint64_t left = mzp_load64(pyramid->levels[level] + at); left; left &= left - 1)
        *out++ = below[__builtin_ctzll(left)];
    }
  return out;
}

static void read_pyramid(const plane_pyramid *pyramid, const uint8_t *in, mzp_status *status) {
  memcpy(pyramid->levels[pyramid->top], in, pyramid->sizes[pyramid->top]);
  in += pyramid->sizes[pyramid->top];
  for (int level = pyramid->top; level > 0; level--)
    for (size_t at = 0; at < pyramid->sizes[level] && mzp_keep_going(status, 1); at += 8) {
      uint8_t *below = pyramid->levels[level - 1] + at * 8;
      for (uint64_t left = mzp_load64(pyramid->levels[level] + at); left; left &= left - 1)
        below[__builtin_ctzll(left)] = *in++;
    }
}

/* NULL if the sparse form is no smaller than the raw, or the status is bad. */
static uint8_t *write_sparse(const uint8_t *bits, size_t cells, size_t cols, uint8_t *out,
                             mzp_status *status) {
  plane_pyramid pyramid = {};
  shape_pyramid(&pyramid, cells);
  uint8_t *changes = allocate_pyramid(&pyramid, 0, status), *end = nullptr;
  if (!changes) return nullptr;
  memcpy(changes, bits, pyramid.sizes[0]);
  take_changes(changes, cells, cols);
  take_changes(changes, cols, 1);
  if (mzp_keep_going(status, cells / 64) && raise_pyramid(&pyramid) < pyramid.sizes[0])
    end = write_pyramid(&pyramid, out, status);
  mzp_free(changes);
  return end;
}

uint8_t *mzp_plane_write(const uint8_t *bits, size_t cells, size_t cols, uint8_t *out,
                         mzp_status *status) {
  size_t size = (cells + 7) / 8;
  uint8_t *end =
      size > PLANE_ALWAYS_RAW ? write_sparse(bits, cells, cols, out + 1, status) : nullptr;
  *out++ = end ? PLANE_SPARSE : PLANE_RAW;
  if (end) return end;
  memcpy(out, bits, size);
  return out + size;
}

/* Whether the final byte of a string of `count` bits has none set past the end. */
static bool ends_cleanly(unsigned final_byte, size_t count) {
  return final_byte >> (count - 1) % 8 <= 1;
}

/* Follows the final byte of each level down the pyramid, since only it could point outside. */
static size_t measure_sparse(const uint8_t *in, size_t available, size_t cells) {
  plane_pyramid pyramid = {};
  shape_pyramid(&pyramid, cells);
  size_t at = 1, stored = pyramid.sizes[pyramid.top];
  bool final_is_stored = true;
  for (int level = pyramid.top;; level--) {
    if (stored > available - at) return 0;
    size_t count = level ? pyramid.sizes[level - 1] : cells, end = at + stored;
    unsigned final_byte = final_is_stored ? in[end - 1] : 0;
    if (!ends_cleanly(final_byte, count)) return 0;
    if (!level) return end;
    final_is_stored = final_byte >> (count - 1) % 8;
    stored = mzp_count_bits(in + at, stored);
    at = end;
  }
}

size_t mzp_plane_measure(const uint8_t *in, size_t available, size_t cells) {
  size_t raw = mzp_plane_bound(cells);
  if (!available) return 0;
  if (*in == PLANE_SPARSE && raw - 1 > PLANE_ALWAYS_RAW)
    return measure_sparse(in, available, cells);
  return *in == PLANE_RAW && raw <= available && ends_cleanly(in[raw - 1], cells) ? raw : 0;
}

bool mzp_plane_read(const uint8_t *in, size_t cells, size_t cols, uint8_t *bits,
                    mzp_status *status) {
  if (*in == PLANE_RAW) {
    memcpy(bits, in + 1, (cells + 7) / 8);
    return mzp_keep_going(status, cells / 64);
  }
  plane_pyramid pyramid = {.levels = {bits}};
  shape_pyramid(&pyramid, cells);
  uint8_t *upper_levels = allocate_pyramid(&pyramid, 1, status);
  if (!upper_levels) return false;
  read_pyramid(&pyramid, in + 1, status);
  mzp_free(upper_levels);
  undo_changes(bits, cols, 1);
  undo_changes(bits, cells, cols);
  return mzp_keep_going(status, cells / 64);
}
