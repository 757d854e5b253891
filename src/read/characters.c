/* Pictures in text, one character a cell. */
#include "read/byte_map.h"

typedef struct {
  mzp_lines lines;
  bool ascii;
  size_t rows, indent; /* the indent is common to all lines */
  size_t least, most;  /* characters in a line, the indent included */
  size_t stride;       /* bytes from line to line if all are equally long and wide; else 0 */
} text_picture;

static bool is_all_ascii(mzp_text text) {
  uint64_t seen = 0;
  size_t at = 0;
  for (; at + 64 <= text.size; at += 64)
#pragma GCC unroll 8
    for (size_t k = 0; k < 64; k += 8) seen |= mzp_load64(text.bytes + at + k);
  for (; at < text.size; at++) seen |= (uint8_t)text.bytes[at];
  return !(seen & 0x8080808080808080U);
}

static size_t width_of_line(const text_picture *picture, mzp_text line) {
  if (picture->ascii) return line.size;
  size_t width = line.size, at = 0;
  for (; at + 8 <= line.size; at += 8) {
    uint64_t eight = mzp_load64(line.bytes + at);
    uint64_t continuations = (eight & ~(eight << 1)) >> 7 & 0x0101010101010101U;
    width -= (size_t)(continuations * 0x0101010101010101U >> 56);
  }
  for (; at < line.size; at++) width -= (line.bytes[at] & 0xC0) == 0x80;
  return width;
}

/* Tabs and spaces are not the same indent. */
static size_t shared_indent(mzp_text line, mzp_text indent) {
  size_t size = 0;
  while (size < indent.size && line.bytes[size] == indent.bytes[size]) size++;
  return size;
}

static bool measure_picture(text_picture *picture, mzp_status *status) {
  mzp_lines lines = picture->lines;
  mzp_text indent = {lines.rest.bytes, lines.rest.size - mzp_trim_start(lines.rest).size};
  bool first_stands_out = !indent.size && !lines.number;
  picture->least = SIZE_MAX;
  for (mzp_text line; mzp_next_line(&lines, &line); picture->rows++) {
    if (!picture->rows) picture->stride = line.size + 1;
    if (line.size + 1 != picture->stride && lines.rest.bytes) picture->stride = 0;
    line = mzp_trim_end(line);
    if (!line.size)
      return mzp_fail(status, "line %d is blank, inside the grid; remove it, or draw its cells",
                      lines.number);
    size_t width = width_of_line(picture, line);
    indent.size = shared_indent(line, indent);
    first_stands_out &= !picture->rows || mzp_is_blank(*line.bytes);
    picture->least = MZP_MIN(picture->least, width);
    picture->most = MZP_MAX(picture->most, width);
    if (!mzp_keep_going(status, line.size / 32 + 1)) return false;
  }
  picture->indent = indent.size;
  if (picture->least < picture->most) picture->stride = 0;
  return picture->rows == 1 || !first_stands_out ||
         mzp_fail(status, "line 1 is not indented but all below it are, which would shift it; "
                          "begin the text with a newline");
}

MZP_INLINE bool next_picture_line(const text_picture *picture, mzp_lines *lines, mzp_text *line) {
  if (!mzp_next_line(lines, line)) return false;
  *line = mzp_after(mzp_trim_end(*line), picture->indent);
  return true;
}

static bool may_pad_with_spaces(const text_picture *picture, const mzp_reader *reader) {
  if (mzp_legend_meaning(&reader->legend, mzp_text_value((mzp_text){" ", 1})) < 0) return false;
  mzp_lines lines = picture->lines;
  for (mzp_text line;
       next_picture_line(picture, &lines, &line) && mzp_keep_going(reader->status, 1);)
    if (mzp_has_byte(line, ' ')) return true;
  return false;
}

static bool refuse_unequal_lines(const text_picture *picture, mzp_status *status) {
  mzp_lines lines = picture->lines;
  mzp_text line = {};
  next_picture_line(picture, &lines, &line);
  size_t first = width_of_line(picture, line);
  while (width_of_line(picture, line) == first && mzp_keep_going(status, 1))
    next_picture_line(picture, &lines, &line);
  bool has_separator = mzp_has_byte(lines.rest, ',') || mzp_has_byte(line, ',');
  return mzp_fail(status, "line %d has %lld characters but line %d has %lld; make them equal%s",
                  lines.number, (long long)width_of_line(picture, line), picture->lines.number + 1,
                  (long long)first, has_separator ? ", or set format to \"table\"" : "");
}

/* Controls, combining marks, joiners and the like fill no column, so what the author saw is not
 * what would be read. */
static bool takes_no_column(uint32_t character) {
  static const uint32_t ranges[][2] = {{0, 0x1F},        {0x7F, 0x9F},     {0x300, 0x36F},
                                       {0x200B, 0x200F}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}};
  for (size_t i = 0; i < MZP_COUNT_OF(ranges) && character >= ranges[i][0]; i++)
    if (character <= ranges[i][1]) return true;
  return false;
}

/* Of the character that `text` begins with. */
static double meaning_of_character(const mzp_reader *reader, mzp_text text, size_t index) {
  uint32_t character = 0;
  text.size = mzp_utf8_decode(text, &character);
  if (text.size && !takes_no_column(character))
    return mzp_required_meaning(reader, mzp_text_value(text), index);
  mzp_cell cell = mzp_reader_cell(reader, index);
  if (!text.size)
    mzp_fail(reader->status,
             "byte 0x%02X at (%d, %d) is not UTF-8; save text as UTF-8, or for raw cells give the "
             "options cols and type",
             (uint8_t)*text.bytes, cell.row, cell.col);
  else if (character == '\t')
    mzp_fail(reader->status,
             "a tab at (%d, %d) has no one width; use spaces, or set format to "
             "\"table\"",
             cell.row, cell.col);
  else
    mzp_fail(reader->status,
             "invisible character U+%04X at (%d, %d) cannot be a cell; remove it, or for raw cells "
             "give the options cols and type",
             character, cell.row, cell.col);
  return MZP_MEANS_NOTHING;
}

double mzp_character_meaning(void *context, uint8_t byte, size_t index) {
  return meaning_of_character(context, (mzp_text){(const char *)&byte, 1}, index);
}

enum { SHORT_LINE = 64 };

/* Short lines are put end to end first, so that they fill the vectors. */
static bool put_short_lines(mzp_byte_map *map, const text_picture *picture, size_t cols) {
  char joined[64 * SHORT_LINE];
  mzp_text rest = mzp_after(picture->lines.rest, picture->indent);
  size_t size = 0, index = 0;
  for (size_t row = 0, at = 0; row < picture->rows; at += picture->stride) {
    if (rest.size - at >= SHORT_LINE)
      memcpy(joined + size, rest.bytes + at, SHORT_LINE);
    else
      memcpy(joined + size, rest.bytes + at, cols);
    size += cols;
    if (++row < picture->rows && size + SHORT_LINE <= sizeof joined) continue;
    if (!mzp_put_bytes(map, index, joined, size)) return false;
    index += size;
    size = 0;
  }
  return true;
}

static bool put_ascii_picture(mzp_reader *reader, text_picture *picture) {
  static const char spaces[] = "                                                                ";
  mzp_byte_map map;
  if (!mzp_byte_map_init(&map, reader, mzp_character_meaning, reader)) return false;
  size_t cols = (size_t)reader->grid->cols, index = 0;
  if (picture->stride && cols <= SHORT_LINE) return put_short_lines(&map, picture, cols);
  for (mzp_text line; next_picture_line(picture, &picture->lines, &line); index += cols) {
    if (!mzp_put_bytes(&map, index, line.bytes, line.size)) return false;
    for (size_t col = line.size; col < cols; col += sizeof spaces - 1)
      if (!mzp_put_bytes(&map, index + col, spaces, MZP_MIN(cols - col, sizeof spaces - 1)))
        return false;
  }
  return true;
}

typedef struct {
  uint32_t spelling; /* its bytes of UTF-8, as a little-endian word */
  uint32_t character;
  uint64_t free_bit; /* the top one, or none */
  double meaning;
} met_character;

enum { MET_CHARACTERS = 256 };

/* Takes a character off a line that is not empty; NULL on failure. No branch depends on which
 * character it is, once that has been met. */
MZP_INLINE const met_character *take_character(const mzp_reader *reader, met_character *met,
                                               mzp_text *line, size_t index) {
  static const uint8_t sizes[16] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4};
  static const uint32_t masks[] = {0, 0xFF, 0xFFFF, 0xFFFFFF, 0xFFFFFFFF};
  size_t size = sizes[(uint8_t)*line->bytes >> 4];
  uint64_t bytes = 0;
  if (__builtin_expect(line->size >= 8, 1))
    bytes = mzp_load64(line->bytes);
  else
    for (size_t i = line->size; i > 0; i--) bytes = bytes << 8 | (uint8_t)line->bytes[i - 1];
  uint32_t spelling = (uint32_t)bytes & masks[size];
  met_character *known = &met[spelling * 0x9E3779B1U >> 24];
  if (__builtin_expect(known->spelling != spelling, 0)) {
    double meaning = meaning_of_character(reader, *line, index);
    if (meaning < MZP_MEANS_WALL) return nullptr;
    *known = (met_character){spelling, mzp_only_character((mzp_text){line->bytes, size}),
                             (uint64_t)(meaning >= 0) << 63, meaning};
  }
  *line = mzp_after(*line, size);
  return known;
}

MZP_INLINE bool put_wide_line(mzp_reader *reader, met_character *met, size_t index, mzp_text line,
                              bool bits_only) {
  for (size_t end = index + (size_t)reader->grid->cols; index < end;) {
    uint64_t run = 0;
    size_t first = index, count = MZP_MIN(end - index, MZP_RUN);
    for (; index < first + count; index++) {
      if (__builtin_expect(!line.size, 0)) line = (mzp_text){" ", 1};
      const met_character *known = take_character(reader, met, &line, index);
      if (!known) return false;
      run = run >> 1 | known->free_bit;
      if (!bits_only && !(mzp_put_meaning(reader, index, known->meaning) &&
                          mzp_put_symbol(reader, index, known->character)))
        return false;
    }
    mzp_or_run(reader->grid->free_bits, first, run >> (64 - count));
    if (!mzp_keep_going(reader->status, count)) return false;
  }
  /* Only a stray continuation byte, which has no width, can be left. */
  return !line.size || meaning_of_character(reader, line, index - 1) >= 0;
}

static bool put_wide_picture(mzp_reader *reader, text_picture *picture) {
  met_character met[MET_CHARACTERS] = {{.spelling = 1}}; /* or slot 0 would seem to know NUL */
  bool bits_only = !reader->legend.has_costs && !reader->keep_symbols;
  size_t cols = (size_t)reader->grid->cols, index = 0;
  for (mzp_text line; next_picture_line(picture, &picture->lines, &line); index += cols)
    if (!(bits_only ? put_wide_line(reader, met, index, line, true)
                    : put_wide_line(reader, met, index, line, false)))
      return false;
  return true;
}

bool mzp_read_characters(mzp_reader *reader, mzp_lines lines) {
  enum { HONOURED = MZP_HONOURS_LEGEND | MZP_HONOURS_FORMAT | MZP_HONOURS_SIZE };
  text_picture picture = {.lines = lines, .ascii = is_all_ascii(lines.rest)};
  if (!mzp_reader_honours(reader, HONOURED, "a source in characters") ||
      !mzp_reader_use_legend(reader, MZP_LEGEND_OF_CHARACTERS) ||
      !measure_picture(&picture, reader->status))
    return false;
  bool padded = picture.least < picture.most;
  if (padded && !may_pad_with_spaces(&picture, reader))
    return refuse_unequal_lines(&picture, reader->status);
  if (!reader->options->format && !mzp_check_is_picture(reader, lines, picture.rows, padded))
    return false;
  size_t cols = MZP_MAX(picture.most - picture.indent, 1); /* stray bytes need a cell to fail in */
  bool lends_symbols = picture.ascii && picture.stride && reader->keep_symbols;
  if (!mzp_reader_begin(reader, (int64_t)picture.rows, (int64_t)cols, !lends_symbols)) return false;
  if (lends_symbols) {
    reader->grid->ascii_rows = (const uint8_t *)lines.rest.bytes + picture.indent;
    reader->grid->ascii_stride = picture.stride;
  }
  reader->grid->drawn_in_characters = true;
  return picture.ascii ? put_ascii_picture(reader, &picture) : put_wide_picture(reader, &picture);
}
