#include "read/reader.h"

bool mzp_reader_honours(const mzp_reader *reader, int honoured, const char *source) {
  static const struct {
    const char *name;
    int group;
  } all[] = {{"wall", MZP_HONOURS_LEGEND},
             {"free", MZP_HONOURS_LEGEND},
             {"costs", MZP_HONOURS_LEGEND},
             {"missing", MZP_HONOURS_MISSING},
             {"format", MZP_HONOURS_FORMAT},
             {"header", MZP_HONOURS_LABELS},
             {"row_labels", MZP_HONOURS_LABELS},
             {"type", MZP_HONOURS_TYPE},
             {"threshold", MZP_HONOURS_THRESHOLD},
             {"rows", MZP_HONOURS_SIZE},
             {"cols", MZP_HONOURS_SIZE}};
  const mzp_read_options *options = reader->options;
  const bool given[MZP_COUNT_OF(all)] = {
      options->wall.size,     options->free.size, options->costs.size, options->missing,
      options->format,        options->header,    options->row_labels, options->type,
      options->has_threshold, options->rows,      options->cols};
  for (size_t i = 0; i < MZP_COUNT_OF(all); i++)
    if (given[i] && !(honoured & all[i].group))
      return mzp_fail(reader->status, "option %s does not apply to %s; leave it out", all[i].name,
                      source);
  return true;
}

bool mzp_reader_use_legend(mzp_reader *reader, mzp_legend_kind kind) {
  mzp_legend_release(&reader->legend);
  return mzp_legend_init(&reader->legend, reader->options, kind, reader->status);
}

bool mzp_reader_begin(mzp_reader *reader, int64_t rows, int64_t cols, bool has_symbols) {
  mzp_grid *grid = reader->grid = mzp_grid_new_reusing(reader->spare, rows, cols, reader->status);
  if (grid && has_symbols && reader->keep_symbols)
    grid->ascii_symbols = mzp_alloc_zeroed(mzp_grid_size(grid), 1, reader->status);
  return grid && mzp_ok(reader->status);
}

static bool check_stated_size(const char *option, int32_t stated, int32_t real,
                              mzp_status *status) {
  return !stated || stated == real ||
         mzp_fail(status, "option %s is %d, but the source has %d", option, stated, real);
}

bool mzp_place_grid(mzp_grid *grid, const mzp_read_options *options, mzp_status *status) {
  if (!check_stated_size("rows", options->rows, grid->rows, status) ||
      !check_stated_size("cols", options->cols, grid->cols, status))
    return false;
  if (options->resolution > 0) grid->frame.resolution = options->resolution;
  if (!options->has_top_left) return true;
  grid->frame.top = options->top_left.row;
  grid->frame.left = options->top_left.col;
  return mzp_grid_check_extent(grid->rows, grid->cols, grid->frame.top, grid->frame.left, status);
}

mzp_grid *mzp_reader_finish(mzp_reader *reader) {
  mzp_legend_release(&reader->legend);
  if (mzp_ok(reader->status)) mzp_place_grid(reader->grid, reader->options, reader->status);
  return mzp_grid_finish(reader->grid, reader->status);
}

mzp_cell mzp_reader_cell(const mzp_reader *reader, size_t index) {
  mzp_cell cell = mzp_grid_cell(reader->grid, index), first = reader->options->top_left;
  return (mzp_cell){first.row + cell.row, first.col + cell.col};
}

double mzp_required_meaning(const mzp_reader *reader, mzp_value value, size_t index) {
  double meaning = mzp_legend_meaning(&reader->legend, value);
  if (meaning < MZP_MEANS_WALL)
    mzp_legend_refuse(&reader->legend, value, mzp_reader_cell(reader, index), reader->status);
  return meaning;
}

/* Symbols come in reading order, so only those before `index` need be carried over. */
static bool widen_symbols(mzp_grid *grid, size_t index, mzp_status *status) {
  grid->wide_symbols = mzp_alloc_zeroed(mzp_grid_size(grid), sizeof *grid->wide_symbols, status);
  if (!grid->wide_symbols) return false;
  for (size_t i = 0; i < index && mzp_keep_going(status, 1); i++)
    grid->wide_symbols[i] = grid->ascii_symbols[i];
  mzp_free(grid->ascii_symbols);
  grid->ascii_symbols = nullptr;
  return mzp_ok(status);
}

bool mzp_put_symbol(mzp_reader *reader, size_t index, uint32_t symbol) {
  mzp_grid *grid = reader->grid;
  if (symbol >= 0x80 && grid->ascii_symbols && !widen_symbols(grid, index, reader->status))
    return false;
  if (grid->ascii_symbols) grid->ascii_symbols[index] = (uint8_t)symbol;
  if (grid->wide_symbols) grid->wide_symbols[index] = symbol;
  return true;
}
