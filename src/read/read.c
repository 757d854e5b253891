#include "grid/packed.h"
#include "read/image.h"

static mzp_grid *read_packed_grid(mzp_reader *reader, mzp_text bytes) {
  if (!mzp_reader_honours(reader, 0, "a packed grid, which is already read")) return nullptr;
  mzp_grid *grid = mzp_unpack(bytes, reader->spare, reader->status);
  if (!grid || mzp_place_grid(grid, reader->options, reader->status)) return grid;
  mzp_grid_release(grid);
  return nullptr;
}

static bool read_any_format(mzp_reader *reader, mzp_text source) {
  mzp_format format = reader->options->format;
  if (reader->options->type && source.size) return mzp_read_raw(reader, source);
  source = mzp_without_bom(source);
  mzp_text start = mzp_trim_start(source);
  if (!start.size)
    return mzp_fail(reader->status, "the source is empty or blank; a grid of no cells is '[]'");
  if (format == MZP_FORMAT_CHARACTERS)
    return mzp_read_characters(reader, mzp_lines_of(source, false));
  if (mzp_is_image(start)) return mzp_read_image(reader, start);
  if (mzp_is_moving_ai(start)) return mzp_read_moving_ai(reader, mzp_lines_of(source, false));
  if (!mzp_check_not_foreign(start, reader->status)) return false;
  if (!format && mzp_is_list(start)) return mzp_read_list(reader, start);
  return mzp_read_table_or_characters(reader, source);
}

mzp_grid *mzp_read_grid(mzp_text source, const mzp_read_options *options, bool keep_symbols,
                        void **spare, mzp_isa isa, mzp_status *status) {
  mzp_reader reader = {options, keep_symbols, isa, status, .spare = spare};
  if (mzp_is_packed(source)) return read_packed_grid(&reader, source);
  read_any_format(&reader, source);
  return mzp_reader_finish(&reader);
}
