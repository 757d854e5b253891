/* A scene as text, one character a cell. */
#include "base/bit_strings.h"
#include "base/text.h"
#include "draw/draw.h"

/* Each cell's place in `marked`, the text at one byte a cell with its newlines. */
static char *place_in_text(char *marked, const mzp_grid *grid, mzp_cell cell) {
  return marked + mzp_grid_index(grid, cell) + cell.row;
}

/* A wide symbol is 0 for now. It may write 15 bytes too many. */
static void write_row_piece(const mzp_grid *grid, mzp_cell first, size_t count, char *out) {
  size_t index = mzp_grid_index(grid, first);
  const uint8_t *bits = grid->free_bits + index / 8;
  if (!grid->drawn_in_characters)
    for (size_t col = 0; col < count; col += 16)
      mzp_spell_bits(mzp_load64(bits + col / 8) >> index % 8, '#', '.', out + col);
  else if (grid->ascii_rows)
    memcpy(out, mzp_grid_ascii_from(grid, first), count);
  else
    memset(out, 0, count);
}

static void write_cells(const mzp_grid *grid, char *out, mzp_status *status) {
  enum { PIECE = 1 << 16 };
  size_t cols = (size_t)grid->cols;
  for (int32_t row = 0; row < grid->rows; row++) {
    for (size_t col = 0; col < cols; col += PIECE) {
      size_t count = MZP_MIN(cols - col, PIECE);
      if (!mzp_keep_going(status, count / 8 + 1)) return;
      write_row_piece(grid, (mzp_cell){row, (int32_t)col}, count, out + col);
    }
    out += cols;
    *out++ = '\n';
  }
}

static char end_marker(const mzp_grid *grid, mzp_cell cell, char letter) {
  if (!grid->drawn_in_characters) return letter;
  return (char)(grid->ascii_rows ? *mzp_grid_ascii_from(grid, cell) : 0);
}

/* The ends come last, so that they show where a path crosses them, and a start over a goal. */
static void write_paths(const mzp_scene *scene, char *marked) {
  const mzp_grid *grid = scene->grid;
  const mzp_point *points = scene->points.items;
  for (size_t i = 0; i < scene->points.count; i++)
    *place_in_text(marked, grid, points[i].cell) = '+';
  for (size_t i = 0; i < scene->points.count; i++)
    if (mzp_ends_path(&scene->points, i))
      *place_in_text(marked, grid, points[i].cell) = end_marker(grid, points[i].cell, 'G');
  for (size_t i = 0; i < scene->points.count; i++)
    if (points[i].arrival == MZP_POINT_START)
      *place_in_text(marked, grid, points[i].cell) = end_marker(grid, points[i].cell, 'S');
}

/* Fills in the source's wide symbols. */
static size_t write_symbols(const mzp_grid *grid, const char *marked, size_t size, char *out,
                            mzp_status *status) {
  size_t written = 0;
  for (size_t at = 0, index = 0; at < size && mzp_keep_going(status, 1); at++) {
    bool is_cell = marked[at] != '\n';
    uint32_t character = marked[at] ? (uint32_t)marked[at] : grid->wide_symbols[index];
    written += mzp_utf8_encode(character, out + written);
    index += is_cell;
  }
  return written;
}

char *mzp_draw_text(const mzp_scene *scene, mzp_status *status) {
  const mzp_grid *grid = scene->grid;
  size_t size = mzp_grid_size(grid) + (size_t)grid->rows - 1;
  if (size > (size_t)sqlite3_limit(status->db, SQLITE_LIMIT_LENGTH, -1)) {
    mzp_fail_code(status, SQLITE_TOOBIG);
    return nullptr;
  }
  char *marked = mzp_alloc(size + MZP_BITS_SLACK, 1, status), *text = marked;
  if (!marked) return nullptr;
  write_cells(grid, marked, status);
  write_paths(scene, marked);
  if (grid->drawn_in_characters && grid->wide_symbols) {
    text = mzp_alloc(size + 1, 4, status);
    size = write_symbols(grid, marked, size, text, status);
  }
  if (text != marked) mzp_free(marked);
  if (!mzp_ok(status)) {
    mzp_free(text);
    return nullptr;
  }
  text[size] = 0;
  return text;
}
