#include "search/survey.h"

mzp_survey mzp_survey_grid(const mzp_grid *grid) {
  enum { BLOCKS = MZP_RUN - 1 };
  mzp_survey survey = {0, 0};
  size_t cols = (size_t)grid->cols;
  for (size_t row = 0; row + 1 < (size_t)grid->rows && cols > 1; row++)
    for (size_t col = 0; col + 1 < cols; col += BLOCKS) {
      size_t count = MZP_MIN(cols - col, MZP_RUN);
      uint64_t upper = mzp_get_run(grid->free_bits, row * cols + col, count);
      uint64_t lower = mzp_get_run(grid->free_bits, (row + 1) * cols + col, count);
      uint64_t both = upper & lower, one = upper ^ lower;
      survey.corners += mzp_count_ones((both & one >> 1) | (one & both >> 1));
      survey.open += mzp_count_ones(both & both >> 1);
    }
  return survey;
}
