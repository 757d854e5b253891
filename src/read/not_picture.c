/* Any text at all is a picture once the option wall or free gives every character a meaning. These
 * checks find the texts that would then be read as something their author did not mean. */
#include "read/table_line.h"

enum { LONGEST_LOOK = 4096 };

static mzp_value value_of_byte(const char *byte) {
  return mzp_text_value((mzp_text){byte, 1});
}

static bool is_named_byte(const mzp_legend *legend, const char *byte) {
  return mzp_legend_names(legend, value_of_byte(byte));
}

static bool is_strange_byte(const mzp_legend *legend, const char *byte) {
  return !is_named_byte(legend, byte) && !mzp_legend_has_default(legend, value_of_byte(byte));
}

/* Words with no scenery among them, or a comment as in Sokoban's and NumPy's files. */
static bool is_prose(const mzp_legend *legend, mzp_text line) {
  if (mzp_begins_with(line, "; ")) return is_strange_byte(legend, line.bytes);
  if (mzp_begins_with(line, "# ") && mzp_legend_meaning(legend, value_of_byte("#")) >= 0)
    line = mzp_after(line, 2);
  size_t run = 0, longest = 0;
  for (size_t at = 0; at < MZP_MIN(line.size, LONGEST_LOOK); at++) {
    const char *byte = line.bytes + at;
    bool is_alphanumeric = mzp_is_digit(*byte) || (!(*byte & 0x80) && mzp_is_letter(*byte));
    if (is_alphanumeric ? *byte > '9' && is_named_byte(legend, byte)
                        : !mzp_has_byte((mzp_text){" .,:'()-", 8}, *byte))
      return false;
    if (*byte < 'a')
      run = 0;
    else
      run += !run || *byte != byte[-1];
    longest = MZP_MAX(longest, run);
  }
  return longest >= 3;
}

/* No wall, and two letters or digits that nothing gives a meaning. */
static bool is_strange_floor(const mzp_legend *legend, mzp_text line) {
  size_t strange = 0;
  for (size_t at = 0; at < MZP_MIN(line.size, LONGEST_LOOK); at++) {
    const char *byte = line.bytes + at;
    if (*byte & 0x80 || mzp_legend_meaning(legend, value_of_byte(byte)) < 0) return false;
    bool is_sign = mzp_is_letter(*byte) || (mzp_is_digit(*byte) && !legend->numbers_are_costs);
    strange += is_sign && is_strange_byte(legend, byte);
  }
  return strange >= 2;
}

static bool is_all_wall(const mzp_legend *legend, mzp_text line) {
  line.size = MZP_MIN(line.size, LONGEST_LOOK);
  uint32_t character = 0, wall = UINT32_MAX;
  for (size_t size; (size = mzp_utf8_decode(line, &character)); line = mzp_after(line, size)) {
    if (character != wall &&
        mzp_legend_meaning(legend, mzp_text_value((mzp_text){line.bytes, size})) != MZP_MEANS_WALL)
      return false;
    wall = character;
  }
  return true;
}

/* Two or more numbers parted by a sign that the options do not name, as in 0,1 (0, 1) or |0|1|. */
static bool is_row_of_table(const mzp_reader *reader, mzp_text line) {
  if (line.size > 2 && (*line.bytes == '(' || *line.bytes == '|'))
    line = (mzp_text){line.bytes + 1, line.size - 2};
  line.size = MZP_MIN(line.size, LONGEST_LOOK);
  for (const char *separator = ",;:|"; *separator; separator++) {
    if (!mzp_has_byte(line, *separator) || is_named_byte(&reader->legend, separator)) continue;
    mzp_tally tally = mzp_survey_line(reader, line, *separator).tally;
    if (tally.numbers >= 2 && tally.numbers == tally.fields) return true;
  }
  return false;
}

/* Such as 0.0 or 1.5e+00, but not 1.1, which is two walls. */
static bool is_decimal_fraction(mzp_text line) {
  double number = 0;
  const char *point =
      line.size && line.size < LONGEST_LOOK ? memchr(line.bytes, '.', line.size) : nullptr;
  return point && point > line.bytes && point + 1 < line.bytes + line.size && point[1] != '1' &&
         mzp_parse_number(line, &number);
}

static bool is_in_quotes(const mzp_legend *legend, mzp_text line) {
  if (line.size < 3) return false;
  line.size -= line.bytes[line.size - 1] == ',';
  return (*line.bytes == '"' || *line.bytes == '\'') && line.bytes[line.size - 1] == *line.bytes &&
         !is_named_byte(legend, line.bytes);
}

/* What is wrong with a text, by its first and last lines; NULL for nothing. */
static const char *doubt_about_ends(const mzp_reader *reader, mzp_text first, mzp_text last) {
  const mzp_legend *legend = &reader->legend;
  if (is_in_quotes(legend, first) && is_in_quotes(legend, last))
    return "the lines are in quotes; remove those";
  if (first.bytes == last.bytes)
    return mzp_mentions_early(first, "\\n") && !is_named_byte(legend, "\\")
               ? "the source has \\n, which in SQL is no line break; use a real one or char(10)"
               : nullptr;
  if (is_decimal_fraction(first) && is_decimal_fraction(last))
    return "the source looks like one column of numbers; set format to \"table\"";
  if (is_row_of_table(reader, last))
    return "the source ends as a table; leave only its fields, parted by commas";
  if (is_row_of_table(reader, first))
    return "the source begins as a table but does not go on as one; make its lines alike";
  return nullptr;
}

/* The first or last line of a picture of several, the one next to it, and the other end. */
typedef struct {
  const char *name;
  mzp_text line, neighbour, opposite;
} picture_end;

/* The number of the other lines and the width of the next, in either order, as in 10 20. */
static bool states_size(picture_end end, size_t other_rows) {
  if (end.line.size > 24 || !mzp_is_digit(*end.line.bytes)) return false;
  mzp_token a = mzp_next_token(&end.line), b = mzp_next_token(&end.line);
  double rows = (double)other_rows, cols = (double)end.neighbour.size;
  return !end.line.size &&
         ((a.number == rows && b.number == cols) || (a.number == cols && b.number == rows));
}

static bool has_digit_early(mzp_text line) {
  for (size_t at = 0; at < MZP_MIN(line.size, LONGEST_LOOK); at++)
    if (mzp_is_digit(line.bytes[at])) return true;
  return false;
}

/* Words and numbers are suspect where they lie outside the walls, or padding made them a row. But
 * below a picture, stray letters are likelier to mark its exits, and digits under digits to be
 * cells. */
static bool is_picture_caption(const mzp_legend *legend, picture_end end, size_t rows,
                               bool padded) {
  if (rows > 2 && states_size(end, rows - 1)) return true;
  bool is_shut_out =
      rows > 3 && is_all_wall(legend, end.neighbour) && is_all_wall(legend, end.opposite);
  if (!is_shut_out && !padded) return false;
  bool may_be_marks = !is_shut_out && end.line.bytes > end.neighbour.bytes &&
                      (!mzp_is_digit(*end.line.bytes) || has_digit_early(end.neighbour));
  return is_prose(legend, end.line) || (!may_be_marks && is_strange_floor(legend, end.line));
}

/* Its numbered columns, and its first two numbered rows. */
static bool is_printed_data_frame(mzp_text text) {
  return mzp_begins_with(text, "   ") && mzp_begins_with(mzp_trim_start(text), "0  ") &&
         mzp_mentions_early(text, "\n0  ") && mzp_mentions_early(text, "\n1  ");
}

bool mzp_check_is_picture(const mzp_reader *reader, mzp_lines lines, size_t rows, bool padded) {
  bool is_data_frame = is_printed_data_frame(lines.rest);
  mzp_text first = lines.rest, second = first;
  mzp_text last = mzp_last_lines(&lines, 1), before_last = mzp_last_lines(&lines, 2);
  before_last.size -= last.size;
  mzp_next_line(&lines, &first);
  mzp_next_line(&lines, &second);
  first = mzp_trim(first);
  last = mzp_trim(last);
  const char *doubt =
      is_data_frame ? "the source looks like a data frame as pandas prints it; save it with to_csv"
                    : doubt_about_ends(reader, first, last);
  if (doubt)
    return mzp_fail(reader->status, "%s, or if it is a picture set format to \"characters\"",
                    doubt);
  picture_end top = {"first", first, mzp_trim(second), last};
  picture_end bottom = {"last", last, mzp_trim(before_last), first};
  bool has_title = is_picture_caption(&reader->legend, top, rows, padded);
  picture_end end = has_title ? top : bottom;
  return (!has_title && !is_picture_caption(&reader->legend, bottom, rows, padded)) ||
         mzp_fail(
             reader->status,
             "the %s line, '%.*s', looks like a title; remove it, or if it is cells set format "
             "to \"characters\"",
             end.name, MZP_SHOWN(end.line));
}
