#include "search/flood/front.h"

/* The bytes of eight cells, by their wall bits. */
#define WALL_BYTES_1(n) (MZP_BITS_TO_BYTES(n) * MZP_SEEN_BY_BOTH)
#define WALL_BYTES_4(n)                                                                            \
  WALL_BYTES_1(n), WALL_BYTES_1((n) + 1), WALL_BYTES_1((n) + 2), WALL_BYTES_1((n) + 3)
#define WALL_BYTES_16(n)                                                                           \
  WALL_BYTES_4(n), WALL_BYTES_4((n) + 4), WALL_BYTES_4((n) + 8), WALL_BYTES_4((n) + 12)
#define WALL_BYTES_64(n)                                                                           \
  WALL_BYTES_16(n), WALL_BYTES_16((n) + 16), WALL_BYTES_16((n) + 32), WALL_BYTES_16((n) + 48)
static const uint64_t WALL_BYTES[] = {WALL_BYTES_64(0U), WALL_BYTES_64(64U), WALL_BYTES_64(128U),
                                      WALL_BYTES_64(192U)};

/* Writes up to MZP_RUN bytes too many, which the next row overwrites. */
MZP_INLINE void fill_plane_row(const mzp_grid *grid, size_t index, bool weighted, uint8_t *line) {
  const uint8_t *free_bits = grid->free_bits, *kinds = grid->kinds;
  size_t cols = (size_t)grid->cols;
  for (size_t col = 0; col < cols; col += MZP_RUN) {
    uint64_t walls = ~mzp_get_run(free_bits, index + col, MZP_RUN);
#pragma GCC unroll 7
    for (size_t i = 0; i < MZP_RUN; i += 8)
      mzp_store64(line + col + i,
                  WALL_BYTES[walls >> i & 0xFF] |
                      (weighted && col + i < cols ? mzp_load64(kinds + index + col + i) : 0));
  }
  line[cols] = MZP_SEEN_BY_BOTH;
}

bool mzp_plane_fill(mzp_byte_plane *plane, const mzp_rules *rules, mzp_status *status) {
  const mzp_grid *grid = rules->grid;
  size_t stride = plane->stride = (uint32_t)grid->cols + 1, rows = (size_t)grid->rows;
  plane->weighted = rules->by_cell;
  plane->most_toll = plane->ring_mask = 1;
  /* The heading in a settled cell is read as its kind, to no effect. */
  for (int kind = 0; kind <= MZP_UP; kind++) plane->tolls[kind] = 1;
  for (int kind = 0; plane->weighted && kind < grid->palette->count; kind++)
    plane->most_toll = plane->tolls[kind] = (uint32_t)grid->palette->costs[kind];
  while (plane->ring_mask < plane->most_toll) plane->ring_mask = 2 * plane->ring_mask + 1;

  plane->bytes.count = 0;
  if (!MZP_RESERVE(&plane->bytes, (rows + 2) * stride + MZP_RUN, status)) return false;
  plane->bytes.count = (rows + 2) * stride;
  uint8_t *bytes = plane->bytes.items;
  memset(bytes, MZP_SEEN_BY_BOTH, stride);
  for (size_t row = 0; row < rows && mzp_keep_going(status, stride / 32 + 1); row++)
    if (plane->weighted)
      fill_plane_row(grid, row * (stride - 1), true, bytes + (row + 1) * stride);
    else
      fill_plane_row(grid, row * (stride - 1), false, bytes + (row + 1) * stride);
  memset(bytes + (rows + 1) * stride, MZP_SEEN_BY_BOTH, stride);
  for (size_t i = 0; i < rules->avoid.count; i++)
    bytes[mzp_plane_position(plane, rules->avoid.items[i])] = MZP_SEEN_BY_BOTH;
  return mzp_ok(status);
}

unsigned mzp_front_begin(mzp_front *front, mzp_byte_plane *plane, uint8_t bit,
                         const mzp_cells *sources, bool charged, mzp_status *status) {
  front->lists_used = MZP_MAX(front->lists_used, plane->ring_mask + 1);
  for (size_t i = 0; i <= plane->ring_mask; i++) front->ring[i].count = 0;
  front->length = charged;
  front->waiting = front->settled = 0;
  unsigned seen = 0;
  for (size_t i = 0; i < sources->count && mzp_keep_going(status, 1); i++) {
    uint32_t position = mzp_plane_position(plane, sources->items[i]);
    uint8_t *byte = &plane->bytes.items[position];
    if (*byte & bit) continue;
    seen |= *byte |= bit;
    mzp_positions *list =
        mzp_front_list(front, plane, charged ? plane->tolls[*byte % MZP_FRONT_KINDS] : 0);
    front->waiting += MZP_APPEND(list, position, status);
  }
  return seen;
}
