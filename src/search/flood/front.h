/* The flood engine's inner loop: Dial's algorithm, with a ring of lists, one for each length still
 * to come. A cell costs the same from every side, so its first length is final and one bit of state
 * is enough. A textbook search spends its time on mispredicted branches; here each neighbour is
 * always written to the end of a list, and the list grows only if the neighbour was new. */
#ifndef MZP_SEARCH_FRONT_H
#define MZP_SEARCH_FRONT_H

#include "search/rules.h"

/* A cell's byte has a bit for each of two fronts that has seen it; a wall has both. Below them is
 * its kind, and once it is settled on the way to a path, the heading that entered it. */
constexpr int MZP_SEEN_BY_STARTS = 128;
constexpr int MZP_SEEN_BY_GOALS = 64;
constexpr int MZP_SEEN_BY_BOTH = 192;
constexpr int MZP_FRONT_KINDS = 64;
constexpr int MZP_FRONT_RING = 256;
constexpr int MZP_FRONT_SLICE = 1 << 14; /* cells of a list between looks for an interrupt */

/* A list's item is a position in the plane, and for a path the heading that entered it above. */
enum { MZP_HEADING_SHIFT = 30, MZP_POSITION_MASK = (1 << MZP_HEADING_SHIFT) - 1 };

typedef MZP_ARRAY(uint32_t) mzp_positions;

/* The grid as a row of walls, its rows with a wall after each, and a row of walls. */
typedef struct {
  MZP_ARRAY(uint8_t) bytes;
  uint32_t stride;
  bool weighted;
  uint32_t tolls[MZP_FRONT_KINDS], most_toll;
  uint32_t ring_mask;
  mzp_positions fresh;
} mzp_byte_plane;

typedef struct {
  uint64_t length; /* of the next list */
  size_t waiting;  /* in all lists */
  uint64_t settled;
  size_t lists_used;
  mzp_positions ring[MZP_FRONT_RING];
} mzp_front;

bool mzp_plane_fill(mzp_byte_plane *plane, const mzp_rules *rules, mzp_status *status);

/* Starts a front from `sources`, at length 0 or at their own tolls. Returns their bytes, ored. */
unsigned mzp_front_begin(mzp_front *front, mzp_byte_plane *plane, uint8_t bit,
                         const mzp_cells *sources, bool charged, mzp_status *status);

static inline uint32_t mzp_plane_position(const mzp_byte_plane *plane, mzp_cell cell) {
  return (uint32_t)(cell.row + 1) * plane->stride + (uint32_t)cell.col;
}

static inline mzp_cell mzp_plane_cell(const mzp_byte_plane *plane, uint32_t position) {
  return (mzp_cell){(int32_t)(position / plane->stride) - 1, (int32_t)(position % plane->stride)};
}

/* A field of distances, to be written by position in the plane. */
typedef struct {
  float *distances;
  double unit;
  uint64_t reciprocal; /* with `shift`, divides a position by the stride */
  unsigned shift;
  uint32_t cols;
} mzp_plane_field;

static inline mzp_plane_field mzp_plane_field_of(const mzp_byte_plane *plane, float *distances,
                                                 double unit) {
  unsigned shift = MZP_HEADING_SHIFT + 32 - (unsigned)__builtin_clz(plane->stride);
  return (mzp_plane_field){distances, unit, ((uint64_t)1 << shift) / plane->stride + 1, shift,
                           plane->stride - 1};
}

MZP_INLINE float *mzp_plane_field_at(const mzp_plane_field *field, uint32_t position) {
  return &field->distances[position - (position * field->reciprocal >> field->shift) - field->cols];
}

MZP_INLINE float mzp_plane_field_value(const mzp_plane_field *field, uint64_t length) {
  return (float)((double)(int64_t)length * field->unit);
}

MZP_INLINE mzp_positions *mzp_front_list(mzp_front *front, const mzp_byte_plane *plane,
                                         uint64_t length) {
  return &front->ring[length & plane->ring_mask];
}

/* Writes the cells' unseen neighbours in two opposite headings to `out`, and returns its new end.
 * Two passes are faster than one over all four, whose stores go to more lines of the cache.
 *
 * A CPU may hold a load back until it knows where each earlier store goes, and where `out` is hangs
 * on the bytes. So a lone front, whose lists are long, reads those of two cells first. An odd cell
 * is taken twice, and finds its neighbours seen. Such a front cannot keep a path. */
MZP_INLINE uint32_t *mzp_front_pass(uint8_t *restrict bytes, const uint32_t *items, size_t count,
                                    uint32_t heading, uint32_t offset, uint8_t bit, bool for_path,
                                    uint32_t *restrict out) {
  const size_t group = bit == MZP_SEEN_BY_BOTH ? 2 : 1;
  for (size_t first = 0; first < count; first += group) {
    uint32_t next[4];
    size_t was[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < group; i++) {
      uint32_t item = items[i ? MZP_MIN(first + i, count - 1) : first];
      uint32_t position = for_path ? item & MZP_POSITION_MASK : item;
      next[2 * i] = position + offset;
      next[2 * i + 1] = position - offset;
      if (for_path && heading == MZP_RIGHT)
        bytes[position] = (uint8_t)(MZP_SEEN_BY_BOTH | item >> MZP_HEADING_SHIFT);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < 2 * group; i++) {
      was[i] = bytes[next[i]];
      bytes[next[i]] = bit == MZP_SEEN_BY_BOTH ? bit : (uint8_t)(was[i] | bit);
    }
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 2 * group; i++) {
      *out = for_path ? next[i] | (heading + i % 2) << MZP_HEADING_SHIFT : next[i];
      out += bit == MZP_SEEN_BY_GOALS ? !(was[i] & bit) : was[i] < MZP_SEEN_BY_STARTS;
    }
  }
  return out;
}

/* Returns the bytes of the cells, ored. With costs, it also lists each by its length. */
MZP_INLINE unsigned mzp_front_deal(mzp_front *front, const mzp_byte_plane *plane,
                                   const uint32_t *item, const uint32_t *end, mzp_status *status) {
  const uint8_t *bytes = plane->bytes.items;
  unsigned seen = 0;
  for (; item < end; item++) {
    unsigned byte = bytes[*item & MZP_POSITION_MASK];
    seen |= byte;
    if (!plane->weighted) continue;
    mzp_positions *later =
        mzp_front_list(front, plane, front->length + plane->tolls[byte % MZP_FRONT_KINDS]);
    if (!MZP_APPEND(later, *item, status)) break;
  }
  return seen;
}

/* Settles the next list. Returns the bytes of the cells that this brings into sight, ored. A lone
 * front on equal costs may use both bits: it then overwrites bytes without waiting to read them,
 * which is half as fast again. */
MZP_INLINE unsigned mzp_front_advance(mzp_front *front, mzp_byte_plane *plane, uint8_t bit,
                                      bool for_path, mzp_status *status) {
  mzp_positions *list = mzp_front_list(front, plane, front->length);
  mzp_positions *fresh =
      plane->weighted ? &plane->fresh : mzp_front_list(front, plane, front->length + 1);
  uint8_t *bytes = plane->bytes.items;
  unsigned seen = 0;
  for (size_t done = 0; done < list->count; done += MZP_FRONT_SLICE) {
    size_t count = MZP_MIN(list->count - done, MZP_FRONT_SLICE);
    if (!MZP_RESERVE(fresh, 4 * count + 1, status) || !mzp_keep_going(status, count)) return 0;
    uint32_t *first = fresh->items + fresh->count;
    uint32_t *end =
        mzp_front_pass(bytes, list->items + done, count, MZP_RIGHT, 1, bit, for_path, first);
    end = mzp_front_pass(bytes, list->items + done, count, MZP_DOWN, plane->stride, bit, for_path,
                         end);
    front->waiting += (size_t)(end - first) - count;
    if (!plane->weighted) fresh->count += (size_t)(end - first);
    if (bit != MZP_SEEN_BY_BOTH) seen |= mzp_front_deal(front, plane, first, end, status);
  }
  front->settled += list->count;
  list->count = 0;
  do front->length++;
  while (front->waiting && !mzp_front_list(front, plane, front->length)->count && mzp_ok(status));
  return seen;
}

#endif
