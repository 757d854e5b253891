/* In each row a segment touches one stretch of cells, which is tested a word at a time. */
#include "search/any_angle/sight.h"
#include <stdlib.h>

static bool stretch_is_avoided(const mzp_rules *rules, size_t first, size_t end) {
  size_t low = 0, high = rules->avoid.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    size_t index = mzp_grid_index(rules->grid, rules->avoid.items[middle]);
    if (index < first)
      low = middle + 1;
    else if (index >= end)
      high = middle;
    else
      return true;
  }
  return false;
}

static bool stretch_is_open(const mzp_rules *rules, mzp_cell leftmost, size_t count) {
  size_t first = mzp_grid_index(rules->grid, leftmost), end = first + count;
  for (size_t at = first; at < end; at += MZP_RUN) {
    size_t width = MZP_MIN(end - at, MZP_RUN);
    if (mzp_get_run(rules->grid->free_bits, at, width) != mzp_low_bits(width)) return false;
  }
  return !stretch_is_avoided(rules, first, end);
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
