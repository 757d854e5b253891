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
    if (is_alphanumeric ? is_named_byte(legend, byte) && *byte > '9'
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

/* Such as a size, 5 3: no wall, and two letters or digits that nothing gives a meaning. */
static bool is_strange_floor(const mzp_legend *legend, mzp_text line) {
  size_t strange = 0;
  for (size_t at = 0; at < MZP_MIN(line.size, LONGEST_LOOK); at++) {
    const char *byte = line.bytes + at;
    if (*byte & 0x80 || mzp_legend_meaning(legend, value_of_byte(byte)) < 0) return false;
    strange += (mzp_is_letter(*byte) || mzp_is_digit(*byte)) && is_strange_byte(legend, byte);
  }
  return strange >= 2;
}

/* Two or more numbers parted by commas or semicolons. */
static bool is_row_of_table(const mzp_reader *reader, mzp_text line) {
  line.size = MZP_MIN(line.size, LONGEST_LOOK);
  for (const char *separator = ",;"; *separator; separator++) {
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
      line.size && line.size < LONGEST_LOOK ? memchr(line.bytes, '.', line.size) : NULL;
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
               : NULL;
  if (is_decimal_fraction(first) && is_decimal_fraction(last))
    return "the source looks like one column of numbers; set format to \"table\"";
  if (is_row_of_table(reader, first))
    return "the source begins as a table but does not go on as one; make its lines alike";
  return NULL;
}

bool mzp_check_is_picture(const mzp_reader *reader, mzp_lines lines, bool padded) {
  const mzp_legend *legend = &reader->legend;
  mzp_text first = lines.rest, last = mzp_trim(mzp_last_lines(&lines, 1));
  mzp_next_line(&lines, &first);
  first = mzp_trim(first);
  const char *doubt = doubt_about_ends(reader, first, last);
  if (doubt)
    return mzp_fail(reader->status, "%s, or if it is a picture set format to \"characters\"",
                    doubt);
  /* Padding would turn a line of words into a row of cells. */
  if (!padded) return true;
  bool has_title = is_prose(legend, first) || is_strange_floor(legend, first);
  mzp_text words = has_title ? first : last;
  return (!has_title && !is_prose(legend, last)) ||
         mzp_fail(
             reader->status,
             "the %s line, '%.*s', looks like a title; remove it, or if it is cells set format "
             "to \"characters\"",
             has_title ? "first" : "last", MZP_SHOWN(words));
}
