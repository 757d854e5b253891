/* The flood engine's inner loop for a thin front over costs, as in a corridor. Its lists hold a
 * cell or two, so a loop over each would mostly be mispredicted. This one loop takes a cell at a
 * time from whichever list is next, which it finds in a word with a bit for each. */
#ifndef MZP_SEARCH_TRICKLE_H
#define MZP_SEARCH_TRICKLE_H

#include "search/flood/front.h"

enum { MZP_TRICKLE_LISTS = 64, MZP_THIN_FRONT = 28, MZP_TRICKLE_CELLS = 96 };

/* Whether to trickle a front that must settle nothing beyond `limit`. */
MZP_INLINE bool mzp_front_is_thin(const mzp_front *front, const mzp_byte_plane *plane,
                                  uint64_t limit) {
  return front->waiting < MZP_THIN_FRONT && plane->weighted &&
         plane->most_toll < MZP_TRICKLE_LISTS &&
         front->length + (uint64_t)MZP_TRICKLE_CELLS * plane->most_toll <= limit;
}

/* Settles some cells, and may stop within a list. It stops once it sees a cell that the other front
 * has, and then returns that front's bit. Writes to `field` unless that is NULL. */
MZP_INLINE unsigned mzp_front_trickle(mzp_front *front, mzp_byte_plane *plane, uint8_t bit,
                                      bool for_path, const mzp_plane_field *field,
                                      mzp_status *status) {
  const uint64_t mask = plane->ring_mask;
  const uint32_t offsets[] = {1, 0 - 1U, plane->stride, 0 - plane->stride};
  uint8_t *bytes = plane->bytes.items;
  uint32_t *ends[MZP_TRICKLE_LISTS];
  uint64_t length = front->length, filled = 0; /* bit i is for the list of `length` + i */
  for (uint64_t i = 0; i <= mask; i++) {
    mzp_positions *list = mzp_front_list(front, plane, length + i);
    if (!MZP_RESERVE(list, (size_t)4 * MZP_TRICKLE_CELLS, status)) return 0;
    ends[(length + i) & mask] = list->items + list->count;
    filled |= (uint64_t)(list->count != 0) << i;
  }
  size_t met = 0, settled = 0;
  for (; filled && !met && settled < MZP_TRICKLE_CELLS; settled++) {
    int skip = __builtin_ctzll(filled);
    length += (uint64_t)skip;
    const uint32_t *top = --ends[length & mask];
    const uint32_t item = *top, position = for_path ? item & MZP_POSITION_MASK : item;
    filled = (filled >> skip) - (top == front->ring[length & mask].items);
    if (field) *mzp_plane_field_at(field, position) = mzp_plane_field_value(field, length);
    if (for_path) bytes[position] = (uint8_t)(MZP_SEEN_BY_BOTH | item >> MZP_HEADING_SHIFT);
#pragma GCC unroll 4
    for (uint32_t heading = 0; heading < 4; heading++) {
      uint32_t next = position + offsets[heading];
      size_t byte = bytes[next], is_new = !(byte & bit),
             toll = plane->tolls[byte % MZP_FRONT_KINDS];
      bytes[next] = (uint8_t)(byte | bit);
      uint32_t **end = &ends[(length + toll) & mask];
      **end = for_path ? next | heading << MZP_HEADING_SHIFT : next;
      *end += is_new;
      filled |= (uint64_t)is_new << toll;
      met |= field ? 0 : (byte & MZP_SEEN_BY_BOTH) == (bit ^ MZP_SEEN_BY_BOTH);
    }
  }
  front->length = length + (uint64_t)(filled ? __builtin_ctzll(filled) : 0);
  front->settled += settled;
  front->waiting = 0;
  for (size_t i = 0; i <= mask; i++)
    front->waiting += front->ring[i].count = (size_t)(ends[i] - front->ring[i].items);
  return mzp_keep_going(status, settled) && met ? bit ^ MZP_SEEN_BY_BOTH : 0;
}

#endif
