/* In each row a segment touches one stretch of cells, which is tested a word at a time. */
#include "search/any_angle/sight.h"
#include <stdlib.h>

MZP_INLINE bool stretch_is_open(const mzp_rules *rules, mzp_cell leftmost, size_t count) {
  size_t first = mzp_grid_index(rules->grid, leftmost);
  for (size_t done = 0; done < count; done += MZP_RUN) {
    size_t width = MZP_MIN(count - done, MZP_RUN);
    uint64_t open =
        rules->avoid.count
            ? mzp_rules_open_run(rules, (mzp_cell){leftmost.row, leftmost.col + (int32_t)done},
                                 (int32_t)width)
            : mzp_get_run(rules->grid->free_bits, first + done, width);
    if (open != mzp_low_bits(width)) return false;
  }
  return true;
}

bool mzp_in_sight(const mzp_rules *rules, mzp_cell from, mzp_cell to, mzp_status *status) {
  int32_t rows = abs(to.row - from.row), cols = abs(to.col - from.col);
  int32_t row_step = to.row < from.row ? -1 : 1;
  /* The segment leaves its k-th row in column ((2k + 1) cols + rows) / (2 rows), counted from
   * `from`. With no remainder it leaves by a corner, and so touches the column before as well. */
  int32_t divisor = MZP_MAX(2 * rows, 1), first = 0;
  int32_t leaves = (cols + rows) / divisor, remainder = (cols + rows) % divisor;
  int32_t stride = 2 * cols / divisor, stride_remainder = 2 * cols % divisor;
  for (int32_t k = 0; k <= rows; k++) {
    int32_t last = MZP_MIN(leaves, cols);
    mzp_cell leftmost = {from.row + k * row_step, from.col + (to.col < from.col ? -last : first)};
    size_t count = (size_t)(last - first) + 1;
    if (!mzp_keep_going(status, 1 + count / MZP_RUN) || !stretch_is_open(rules, leftmost, count))
      return false;
    first = leaves - (remainder == 0);
    remainder += stride_remainder;
    leaves += stride + (remainder >= divisor);
    if (remainder >= divisor) remainder -= divisor;
  }
  return true;
}
