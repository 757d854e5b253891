#include "search/ripple/spread.h"
#include "base/bit_strings.h"
#include <math.h>

mzp_ripple_block *mzp_ripple_add_block(mzp_ripple *ripple, mzp_cell cell, mzp_status *status) {
  enum { CHUNK = 32 };
  mzp_ripple_block *block = mzp_blocks_add(&ripple->blocks, cell, status);
  if (!block) return nullptr;
  memset(block->wanted, 0, ripple->blocks.cells_each);
  if (ripple->method == MZP_RIPPLE_BY_LENGTHS)
    for (size_t at = 0; at < MZP_RIPPLE_CELLS; at++) block->lengths[at] = INFINITY;
  if (ripple->remembers) memset(block->moves, 0, sizeof block->moves);
  const mzp_grid *grid = ripple->rules->grid;
  int32_t rows = 1 << ripple->blocks.row_shift, cols = 1 << ripple->blocks.col_shift;
  mzp_cell first = {cell.row & -rows, cell.col & -cols};
  for (int32_t row = 0; row < MZP_MIN(rows, grid->rows - first.row); row++)
    for (int32_t col = 0; col < MZP_MIN(cols, grid->cols - first.col); col += CHUNK) {
      int32_t count = MZP_MIN(cols, CHUNK);
      uint64_t open =
          mzp_rules_open_run(ripple->rules, (mzp_cell){first.row + row, first.col + col}, count);
      uint8_t bytes[CHUNK];
      mzp_spell_bits(open, 0, 1, bytes);
      mzp_spell_bits(open >> 16, 0, 1, bytes + 16);
      memcpy(block->wanted + row * cols + col, bytes, (size_t)count);
    }
  return block;
}
