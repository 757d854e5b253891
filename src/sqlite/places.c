#include "sqlite/places.h"
#include "sqlite/tuples.h"
#include <math.h>
#include <stdlib.h>

bool mzp_locate(const mzp_grid *grid, double row, double col, const char *name, mzp_cell *cell,
                mzp_status *status) {
  int32_t top = grid->frame.top, left = grid->frame.left;
  if (row >= top && row < top + grid->rows && col >= left && col < left + grid->cols &&
      row == (int32_t)row && col == (int32_t)col) {
    *cell = (mzp_cell){(int32_t)row - top, (int32_t)col - left};
    return true;
  }
  if (row != floor(row) || col != floor(col))
    return mzp_fail(
        status, "%s (%.16g, %.16g) is not a cell: coordinates are whole numbers%s", name, row, col,
        grid->frame.in_world ? ", which maze_to_cell makes of a point in the world" : "");
  if (!grid->rows)
    return mzp_fail(status, "%s (%.16g, %.16g) is outside the grid, which is empty", name, row,
                    col);
  return mzp_fail(status, "%s (%.16g, %.16g) is outside the grid (rows %d..%d, cols %d..%d)", name,
                  row, col, top, top + grid->rows - 1, left, left + grid->cols - 1);
}

/* ---- Symbols ---- */

/* Between the rows there may be blanks, which are no cells. */
static bool append_showing_ascii(const mzp_grid *grid, uint8_t symbol, mzp_cells *cells,
                                 mzp_status *status) {
  const uint8_t *end = mzp_grid_ascii_from(grid, (mzp_cell){grid->rows - 1, grid->cols});
  for (const uint8_t *at = grid->ascii_rows;
       (at = memchr(at, symbol, (size_t)(end - at))) && mzp_keep_going(status, 1); at++) {
    size_t offset = (size_t)(at - grid->ascii_rows);
    mzp_cell cell = {(int32_t)(offset / grid->ascii_stride),
                     (int32_t)(offset % grid->ascii_stride)};
    if (cell.col < grid->cols) (void)MZP_APPEND(cells, cell, status);
  }
  return mzp_ok(status);
}

static bool append_showing(const mzp_grid *grid, uint32_t symbol, mzp_cells *cells,
                           mzp_status *status) {
  if (grid->ascii_rows)
    return symbol >= 0x80 || append_showing_ascii(grid, (uint8_t)symbol, cells, status);
  for (size_t at = 0, size = mzp_grid_size(grid); at < size && mzp_keep_going(status, 1); at++)
    if (grid->wide_symbols[at] == symbol) (void)MZP_APPEND(cells, mzp_grid_cell(grid, at), status);
  return mzp_ok(status);
}

static int compare_reading_order(const void *a, const void *b) {
  const mzp_cell *first = a, *second = b;
  return first->row != second->row ? first->row - second->row : first->col - second->col;
}

static bool append_showing_any(const mzp_grid *grid, mzp_text characters, mzp_cells *cells,
                               mzp_status *status) {
  enum { CHARACTERS = 0x110000 };
  mzp_room room;
  uint8_t *wanted =
      mzp_room_take_zeroed(&room, (grid->wide_symbols ? CHARACTERS : 0x80) / 8, 1, status);
  if (!wanted) return false;
  for (size_t at = 0; at < characters.size && mzp_keep_going(status, 1);) {
    uint32_t symbol = 0;
    size_t size = mzp_utf8_decode((mzp_text){characters.bytes + at, characters.size - at}, &symbol);
    if (!size) mzp_fail(status, "symbols must be UTF-8 text, which byte %llu is not", at + 1ULL);
    if (size && symbol && (grid->wide_symbols || symbol < 0x80)) mzp_put_bit(wanted, symbol, true);
    at += size;
  }
  for (mzp_cell cell = {0, 0}; cell.row < grid->rows && mzp_keep_going(status, 1);
       cell = mzp_grid_next(grid, cell))
    if (mzp_bit(wanted, mzp_grid_symbol(grid, cell))) (void)MZP_APPEND(cells, cell, status);
  mzp_room_release(&room);
  return mzp_ok(status);
}

/* 0 unless the text is one character. */
static uint32_t sole_symbol(mzp_text text) {
  uint32_t symbol = 0;
  return text.size && mzp_utf8_decode(text, &symbol) == text.size ? symbol : 0;
}

bool mzp_find_symbols(const mzp_grid *grid, mzp_text characters, const char *name, mzp_cells *cells,
                      mzp_status *status) {
  cells->count = 0;
  if (!grid->rows) return true;
  if (!mzp_grid_has_symbols(grid))
    return mzp_fail(status,
                    "%s '%.*s': this grid has no symbols, which only a text source keeps; give "
                    "cells as [row,col], such as maze_find makes from the text",
                    name, MZP_SHOWN(characters));
  uint32_t symbol = sole_symbol(characters);
  if (symbol) return append_showing(grid, symbol, cells, status);
  return append_showing_any(grid, characters, cells, status);
}

static bool read_symbol_place(mzp_text symbol, const mzp_place_reader *reader, mzp_cells *cells,
                              mzp_status *status) {
  if (!mzp_find_symbols(reader->grid, symbol, reader->name, cells, status)) return false;
  if (!reader->refuse_wall_symbol || !cells->count ||
      mzp_grid_is_free(reader->grid, cells->items[0]))
    return true;
  return mzp_fail(status,
                  "%s '%.*s' is a wall under this legend; make it free with the option free or "
                  "costs, or stand beside it with {\"reach\":\"adjacent\"}",
                  reader->name, MZP_SHOWN(symbol));
}

/* ---- The edge ---- */

static bool read_edge_place(const mzp_place_reader *reader, mzp_cells *cells, mzp_status *status) {
  const mzp_grid *grid = reader->grid;
  for (mzp_cell cell = {0, 0}; cell.row < grid->rows; cell.row++) {
    bool whole_row = cell.row == 0 || cell.row == grid->rows - 1;
    int32_t stride = whole_row ? 1 : MZP_MAX(grid->cols - 1, 1);
    for (cell.col = 0; cell.col < grid->cols; cell.col += stride)
      if (!mzp_keep_going(status, 1) ||
          (mzp_grid_is_free(grid, cell) && !MZP_APPEND(cells, cell, status)))
        return false;
  }
  if (!reader->starts || !cells->count) return true;
  uint8_t *is_start = mzp_alloc_zeroed(mzp_bits_size(cells->count), 1, status);
  if (!is_start) return false;
  for (size_t i = 0; i < reader->starts->count && mzp_keep_going(status, 1); i++) {
    const mzp_cell *found = bsearch(&reader->starts->items[i], cells->items, cells->count,
                                    sizeof *cells->items, compare_reading_order);
    if (found) mzp_put_bit(is_start, (size_t)(found - cells->items), true);
  }
  size_t kept = 0;
  for (size_t i = 0; i < cells->count; i++)
    if (!mzp_bit(is_start, i)) cells->items[kept++] = cells->items[i];
  cells->count = kept;
  mzp_free(is_start);
  return mzp_ok(status);
}

/* ---- Lists ---- */

typedef struct {
  const mzp_place_reader *reader;
  mzp_cells *cells;
} place_list;

static bool append_place(void *context, const mzp_tuple *tuple, mzp_status *status) {
  const place_list *list = context;
  const mzp_grid *grid = list->reader->grid;
  mzp_cell cell;
  return !grid->rows || (mzp_locate(grid, tuple->numbers[0], tuple->numbers[1], list->reader->name,
                                    &cell, status) &&
                         MZP_APPEND(list->cells, cell, status));
}

bool mzp_read_places(mzp_text places, const mzp_place_reader *reader, mzp_cells *cells,
                     mzp_status *status) {
  cells->count = 0;
  if (sole_symbol(places)) return read_symbol_place(places, reader, cells, status);
  if (mzp_text_is(places, "edge")) return read_edge_place(reader, cells, status);
  place_list list = {reader, cells};
  mzp_tuple_reader tuples = {.name = reader->name,
                             .expected = "a cell [row,col], a list of cells, one symbol or 'edge'",
                             .least = 2,
                             .most = 2,
                             .deepest = 1,
                             .visit = append_place,
                             .context = &list};
  return mzp_read_tuples(places, &tuples, status);
}

bool mzp_read_places_option(const mzp_options *options, mzp_option option,
                            const mzp_place_reader *reader, mzp_cells *cells, mzp_status *status) {
  cells->count = 0;
  if (!(options->given >> option & 1)) return true;
  char *copy = nullptr;
  mzp_text places = options->written[option];
  if (places.bytes[0] == '"') places = mzp_string_content(places, &copy, status);
  bool read = places.bytes && mzp_read_places(places, reader, cells, status);
  mzp_free(copy);
  return read;
}

/* ---- Links ---- */

typedef struct {
  const mzp_grid *grid;
  mzp_links *links;
} link_list;

static bool append_link(void *context, const mzp_tuple *tuple, mzp_status *status) {
  const link_list *list = context;
  const double *numbers = tuple->numbers;
  mzp_link there = {.price = numbers[4] + 0.0};
  double back = numbers[tuple->count - 1] + 0.0;
  if (there.price < 0 || there.price > MZP_MAX_PRICE || back > MZP_MAX_PRICE)
    return mzp_fail(status, "a price in option links must be from 0 to 1e12, not %.16g",
                    back > MZP_MAX_PRICE ? back : there.price);
  if (!list->grid->rows) return true;
  if (!mzp_locate(list->grid, numbers[0], numbers[1], "option links: cell", &there.from, status) ||
      !mzp_locate(list->grid, numbers[2], numbers[3], "option links: cell", &there.to, status) ||
      !MZP_APPEND(list->links, there, status))
    return false;
  return back < 0 || MZP_APPEND(list->links, ((mzp_link){there.to, there.from, back}), status);
}

bool mzp_read_links(const mzp_options *options, const mzp_grid *grid, mzp_links *links,
                    mzp_status *status) {
  links->count = 0;
  if (!(options->given & MZP_TAKES(LINKS))) return true;
  link_list list = {grid, links};
  mzp_tuple_reader tuples = {
      .name = "option links",
      .expected = "a list of [row,col,to_row,to_col,price], each with or without a price back",
      .least = 5,
      .most = 6,
      .deepest = 1,
      .visit = append_link,
      .context = &list};
  return mzp_read_tuples(options->written[MZP_OPTION_LINKS], &tuples, status);
}
