/* The lengths along one row of a field, a block at a time in vector instructions. Eight moves need
 * a double for their ticks. Four count steps, of which a vector holds twice as many. */
#ifndef MZP_SEARCH_FIELD_LINE_H
#define MZP_SEARCH_FIELD_LINE_H

#include "search/rules.h"
#include <math.h>

enum { MZP_LINE_BLOCK = 32, MZP_STEP_LANES = 8 };

/* A count of steps with this bit is infinite. */
constexpr int32_t MZP_NO_STEPS = 1 << 30;

typedef union {
  double *ticks;
  int32_t *steps;
} mzp_field_line;

MZP_INLINE void mzp_line_clear(mzp_field_line line, int32_t col, bool eight) {
  if (eight)
    line.ticks[col] = INFINITY;
  else
    line.steps[col] = MZP_NO_STEPS;
}

MZP_INLINE double mzp_line_length(mzp_field_line line, int32_t col, bool eight) {
  if (eight) return line.ticks[col];
  return line.steps[col] < MZP_NO_STEPS ? (double)line.steps[col] : INFINITY;
}

MZP_INLINE void mzp_line_lower(mzp_field_line line, int32_t col, int64_t length, bool eight) {
  if (eight)
    line.ticks[col] = MZP_MIN(line.ticks[col], (double)length);
  else
    line.steps[col] = MZP_MIN(line.steps[col], (int32_t)length);
}

/* What a step adds to the length of each of four cells, by the bits of those that it may enter. */
#define MZP_TOLL(open, ticks) ((open) ? (ticks) : (double)INFINITY)
#define MZP_TOLLS(n, ticks)                                                                        \
  {MZP_TOLL((n) & 1, ticks), MZP_TOLL((n) & 2, ticks), MZP_TOLL((n) & 4, ticks),                   \
   MZP_TOLL((n) & 8, ticks)}
#define MZP_TOLLS_4(n, ticks)                                                                      \
  MZP_TOLLS(n, ticks), MZP_TOLLS((n) + 1, ticks), MZP_TOLLS((n) + 2, ticks),                       \
      MZP_TOLLS((n) + 3, ticks)
#define MZP_TOLLS_16(ticks)                                                                        \
  {MZP_TOLLS_4(0, ticks), MZP_TOLLS_4(4, ticks), MZP_TOLLS_4(8, ticks), MZP_TOLLS_4(12, ticks)}
#define MZP_BITS_4(n) 1U << (n), 2U << (n), 4U << (n), 8U << (n)

/* These two give a block's lengths by one step from the row before. `open` and `open_before` begin
 * with the bit of the cell left of the block. */
MZP_INLINE void mzp_step_ticks(const double *restrict before, uint64_t open_before, uint64_t open,
                               double *restrict line) {
  enum { LANES = 4 };
  static const double STRAIGHT[16][LANES] = MZP_TOLLS_16(MZP_STRAIGHT_TICKS);
  static const double DIAGONAL[16][LANES] = MZP_TOLLS_16(MZP_DIAGONAL_TICKS);
  const uint64_t ahead = open >> 1, both = ahead & open_before >> 1;
  const uint64_t from_left = both & open, from_right = both & open >> 2;
#pragma GCC unroll 8
  for (int col = 0; col < MZP_LINE_BLOCK; col += LANES)
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++) {
      double straight = before[col + i] + STRAIGHT[ahead >> col & 15][i];
      double left = before[col + i - 1] + DIAGONAL[from_left >> col & 15][i];
      double right = before[col + i + 1] + DIAGONAL[from_right >> col & 15][i];
      double diagonal = MZP_MIN(left, right);
      line[col + i] = MZP_MIN(straight, diagonal);
    }
}

MZP_INLINE void mzp_step_steps(const int32_t *restrict before, uint64_t open,
                               int32_t *restrict line) {
  static const uint32_t OWN_BIT[MZP_LINE_BLOCK] = {MZP_BITS_4(0),  MZP_BITS_4(4),  MZP_BITS_4(8),
                                                   MZP_BITS_4(12), MZP_BITS_4(16), MZP_BITS_4(20),
                                                   MZP_BITS_4(24), MZP_BITS_4(28)};
  const uint32_t ahead = (uint32_t)(open >> 1);
#pragma GCC unroll 4
  for (int col = 0; col < MZP_LINE_BLOCK; col += MZP_STEP_LANES)
    for (int i = col; i < col + MZP_STEP_LANES; i++)
      line[i] = (before[i] + 1) | (ahead & OWN_BIT[i] ? 0 : MZP_NO_STEPS);
}

/* With these two, the pass down leaves its lengths in a block of the field. The pass up takes the
 * lesser, and writes distances, or -1 for a length past `limit`. */
MZP_INLINE void mzp_write_ticks(const double *restrict line, double unit, double limit, bool up,
                                float *restrict out) {
  double within[MZP_LINE_BLOCK];
  if (limit < INFINITY) {
    for (int i = 0; i < MZP_LINE_BLOCK; i++) within[i] = line[i] <= limit ? line[i] : INFINITY;
    line = within;
  }
  for (int i = 0; i < MZP_LINE_BLOCK; i++) {
    float distance = (float)(line[i] * unit);
    if (up) distance = MZP_MIN(distance, out[i]);
    out[i] = up && distance == INFINITY ? -1 : distance;
  }
}

MZP_INLINE void mzp_write_steps(const int32_t *restrict line, double unit, int32_t limit, bool up,
                                float *restrict out) {
  int32_t steps[MZP_LINE_BLOCK];
  if (!up) {
    memcpy(out, line, sizeof steps);
    return;
  }
#pragma GCC unroll 4
  for (int col = 0; col < MZP_LINE_BLOCK; col += MZP_STEP_LANES)
    for (int i = col; i < col + MZP_STEP_LANES; i++) {
      int32_t down;
      memcpy(&down, out + i, sizeof down);
      int32_t least = MZP_MIN(down, line[i]);
      steps[i] = least | -(least > limit);
      out[i] = (float)steps[i];
    }
  for (int i = 0; unit != 1 && i < MZP_LINE_BLOCK; i++) out[i] = mzp_field_distance(steps[i], unit);
}

#endif
