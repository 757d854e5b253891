/* The .map files of the Moving AI benchmarks: "type octile", "height H", "width W" and "map", each
 * on a line, then H lines of W characters. */
#include "read/byte_map.h"

bool mzp_is_moving_ai(mzp_text text) {
  return mzp_begins_with(text, "type") && mzp_mentions_early(text, "height") &&
         mzp_mentions_early(text, "width");
}

static bool read_map_header(mzp_lines *lines, int64_t *height, int64_t *width, mzp_status *status) {
  mzp_text line;
  mzp_next_line(lines, &line);
  while (mzp_next_line(lines, &line) && mzp_keep_going(status, 1)) {
    mzp_text rest = line, key = mzp_next_token(&rest).text;
    if (mzp_text_is(key, "map") && *height >= 0 && *width >= 0) return true;
    double size = -1;
    mzp_parse_number(mzp_trim(rest), &size);
    bool is_height = mzp_text_is(key, "height");
    if (!(is_height || mzp_text_is(key, "width")) || size < 0 || size > 1e15 ||
        size != (double)(int64_t)size)
      return mzp_fail(status,
                      "line %d of the Moving AI map is '%.*s'; the header is type, height and "
                      "width with whole numbers, then map",
                      lines->number, MZP_SHOWN(mzp_trim(line)));
    *(is_height ? height : width) = (int64_t)size;
  }
  return mzp_fail(status, "the Moving AI map ends in its header");
}

static bool put_map_lines(mzp_reader *reader, mzp_lines lines) {
  mzp_byte_map map;
  if (!mzp_byte_map_init(&map, reader, mzp_character_meaning, reader)) return false;
  size_t cols = (size_t)reader->grid->cols, rows = (size_t)reader->grid->rows, row = 0;
  for (mzp_text line; row < rows && mzp_next_line(&lines, &line); row++) {
    line = mzp_trim(line);
    if (line.size != cols)
      return mzp_fail(reader->status,
                      "line %d of the Moving AI map has %lld characters, but its width is %lld",
                      lines.number, (long long)line.size, (long long)cols);
    if (!mzp_put_bytes(&map, row * cols, line.bytes, cols)) return false;
  }
  return (row == rows && !lines.rest.bytes) ||
         mzp_fail(reader->status, "the Moving AI map has %s lines than its height of %lld",
                  row < rows ? "fewer" : "more", (long long)rows);
}

bool mzp_read_moving_ai(mzp_reader *reader, mzp_lines lines) {
  int64_t height = -1, width = -1;
  if (!mzp_reader_honours(reader, MZP_HONOURS_LEGEND | MZP_HONOURS_SIZE, "a Moving AI map") ||
      !mzp_reader_use_legend(reader, MZP_LEGEND_OF_MOVING_AI) ||
      !read_map_header(&lines, &height, &width, reader->status) ||
      !mzp_grid_check_extent(height, width, 0, 0, reader->status))
    return false;
  if ((size_t)(height * width) > lines.rest.size)
    return mzp_fail(reader->status,
                    "the Moving AI map is cut short: its height and width claim %lld x %lld cells, "
                    "but %lld bytes follow",
                    (long long)height, (long long)width, (long long)lines.rest.size);
  return mzp_reader_begin(reader, height, width, false) && put_map_lines(reader, lines);
}
