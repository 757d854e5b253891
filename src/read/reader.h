/* What the readers of all formats share: the options, the legend, and the grid being filled. */
#ifndef MZP_READ_READER_H
#define MZP_READ_READER_H

#include "read/legend.h"
#include "read/lines.h"

/* A format's reader says which options it honours, begins the grid and puts its cells. Whoever made
 * the mzp_reader ends with mzp_reader_finish, whatever happened. */
typedef struct {
  const mzp_read_options *options;
  bool keep_symbols;
  mzp_isa isa;
  mzp_status *status;
  void **spare; /* memory for the grid, as for mzp_alloc_reusing */
  mzp_legend legend;
  mzp_grid *grid;
} mzp_reader;

enum {
  MZP_HONOURS_LEGEND = 1 << 0, /* wall, free and costs */
  MZP_HONOURS_MISSING = 1 << 1,
  MZP_HONOURS_FORMAT = 1 << 2,
  MZP_HONOURS_LABELS = 1 << 3, /* header and row_labels */
  MZP_HONOURS_TYPE = 1 << 4,
  MZP_HONOURS_THRESHOLD = 1 << 5,
  MZP_HONOURS_SIZE = 1 << 6 /* rows and cols */
};

/* An error if any other option is given, but for top_left and resolution, which suit all. `source`
 * is a phrase such as "a table". */
bool mzp_reader_honours(const mzp_reader *reader, int honoured, const char *source);

bool mzp_reader_use_legend(mzp_reader *reader, mzp_legend_kind kind);

/* Makes a grid of walls, with room for symbols if they are wanted and the format has them. */
bool mzp_reader_begin(mzp_reader *reader, int64_t rows, int64_t cols, bool has_symbols);

/* Checks the options rows and cols, and applies top_left and resolution. */
bool mzp_place_grid(mzp_grid *grid, const mzp_read_options *options, mzp_status *status);

/* Places and finishes the grid, and releases all else. */
mzp_grid *mzp_reader_finish(mzp_reader *reader);

/* In the user's coordinates. */
mzp_cell mzp_reader_cell(const mzp_reader *reader, size_t index);

/* The legend's meaning for a value in this cell. If that is an error, it fails the status. */
double mzp_required_meaning(const mzp_reader *reader, mzp_value value, size_t index);

bool mzp_put_symbol(mzp_reader *reader, size_t index, uint32_t symbol);

/* For a meaning that is no error. */
MZP_INLINE bool mzp_put_meaning(mzp_reader *reader, size_t index, double meaning) {
  if (reader->legend.has_costs)
    return meaning < 0 || mzp_grid_set_cost(reader->grid, index, meaning, reader->status);
  reader->grid->free_bits[index / 8] |= (uint8_t)((meaning >= 0) << index % 8);
  return true;
}

/* The formats. Text comes without its BOM. */
bool mzp_read_characters(mzp_reader *reader, mzp_lines lines);
bool mzp_read_raw(mzp_reader *reader, mzp_text bytes);

bool mzp_is_list(mzp_text text);
bool mzp_read_list(mzp_reader *reader, mzp_text text);

bool mzp_is_moving_ai(mzp_text text);
bool mzp_read_moving_ai(mzp_reader *reader, mzp_lines lines);

/* Reads the text as a table if it is one, and as characters if it is not. */
bool mzp_read_table_or_characters(mzp_reader *reader, mzp_text text);

/* An error if lines about to be read as characters were likelier meant otherwise. */
bool mzp_check_is_picture(const mzp_reader *reader, mzp_lines lines, size_t rows, bool padded);

/* An error that says what the bytes look like and what to do, if they are of a kind not read. */
bool mzp_check_not_foreign(mzp_text bytes, mzp_status *status);

#endif
