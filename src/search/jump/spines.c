#include "search/jump/spines.h"
#include "base/transpose.h"

/* A plane by row, cut into lines as long as a spine's stride, has spines for its columns. */
static size_t spine_line_bits(const mzp_corners *corners) {
  size_t bits = corners->row_bits * (size_t)(corners->grid->rows + 2);
  return (bits / (corners->row_bits - 1) / 64 + 1) * 64;
}

static size_t spine_plane_bytes(const mzp_corners *corners) {
  return (corners->row_bits + 1) * spine_line_bits(corners) / 8 + MZP_BITS_SLACK;
}

size_t mzp_spines_price(const mzp_corners *corners) {
  enum { WORKING_PLANES = 2 }; /* `marks`, and more than enough for `by_col` and the slack */
  return (MZP_QUADRANTS + WORKING_PLANES) * spine_plane_bytes(corners);
}

/* Moves bits against the direction of a scan. */
MZP_INLINE uint64_t shift_back(uint64_t bits, int count, bool left) {
  return left ? bits << count : bits >> count;
}

/* Spreads `seen` back over the cells that are `clear`. */
MZP_INLINE uint64_t spread_back(uint64_t seen, uint64_t clear, bool left) {
#pragma GCC unroll 6
  for (int count = 1; count < 64; count *= 2) {
    seen |= clear & shift_back(seen, count, left);
    clear &= shift_back(clear, count, left);
  }
  return seen;
}

/* Fills `marks` by row. It works against the scans, so each word needs only those just done.
 * `by_col` holds a row: the cells from which a scan along their column ends at a corner. */
static void mark_quadrant(const mzp_corners *corners, bool eight, unsigned quadrant, uint8_t *marks,
                          uint64_t *by_col, mzp_status *status) {
  const bool left = quadrant & MZP_LEFTWARDS, up = quadrant & MZP_UPWARDS;
  const uint8_t *stops = corners->by_row[MZP_WALL_SIDES].planes[mzp_sides_plane(quadrant)];
  const size_t words = corners->row_bits / 64, rows = (size_t)corners->grid->rows;
  memset(marks, 0xFF, spine_plane_bytes(corners));
  memset(by_col, 0, words * sizeof *by_col);
  for (size_t done = 0; done < rows && mzp_keep_going(status, words); done++) {
    uint64_t by_row = 0;
    for (size_t i = 0; i < words; i++) {
      size_t word = left ? i : words - 1 - i;
      size_t at = (up ? done + 1 : rows - done) * corners->row_bits + 64 * word;
      uint64_t clear = ~mzp_get64(stops, at), found = ~clear & mzp_get64(corners->free, at);
      by_row = spread_back(found | (clear & shift_back(by_row, 63, !left)), clear, left);
      by_col[word] = found | (clear & by_col[word]);
      uint64_t can_step =
          mzp_get64(corners->free, left ? at - 1 : at + 1) &
          mzp_get64(corners->free, up ? at - corners->row_bits : at + corners->row_bits);
      mzp_store64(marks + at / 8, ~clear | by_row | (eight ? by_col[word] | ~can_step : 0));
    }
  }
}

mzp_spines mzp_spines_mark(const mzp_corners *corners, bool eight, mzp_status *status) {
  const size_t bytes = spine_plane_bytes(corners);
  mzp_spines spines = {mzp_alloc_zeroed(1, MZP_BITS_SLACK + MZP_QUADRANTS * bytes, status),
                       .line_bits = spine_line_bits(corners)};
  uint8_t *marks = mzp_alloc(1, bytes, status);
  uint64_t *by_col = mzp_alloc(corners->row_bits / 64, sizeof *by_col, status);
  for (unsigned quadrant = 0; quadrant < MZP_QUADRANTS && mzp_ok(status); quadrant++) {
    size_t stride = corners->row_bits;
    if (eight) stride = mzp_sides_plane(quadrant) ? stride - 1 : stride + 1;
    spines.strides[quadrant] = (uint32_t)stride;
    spines.planes[quadrant] = spines.block + MZP_BITS_SLACK + quadrant * bytes;
    mark_quadrant(corners, eight, quadrant, marks, by_col, status);
    mzp_transpose_bits(marks, spines.line_bits, stride, spines.planes[quadrant], status);
  }
  mzp_free(marks);
  mzp_free(by_col);
  if (mzp_ok(status)) return spines;
  mzp_free(spines.block);
  return (mzp_spines){};
}
