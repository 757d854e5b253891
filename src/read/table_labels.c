#include "read/table_labels.h"

static bool has_word(mzp_text line) {
  for (size_t at = 1; at < line.size; at++)
    if (mzp_is_letter(line.bytes[at - 1]) && line.bytes[at] != line.bytes[at - 1] &&
        (mzp_is_letter(line.bytes[at]) || line.bytes[at] & 0x80))
      return true;
  return false;
}

/* How often a value is among the first thousand fields, counting no further than two. */
static int occurrences(const mzp_table_search *search, mzp_value value) {
  mzp_lines lines = search->lines;
  int count = 0, budget = 1000;
  for (mzp_text line; budget > 0 && count < 2 && mzp_next_line(&lines, &line);) {
    line = mzp_table_line(line, search->separator);
    for (mzp_table_field field; budget-- > 0 && mzp_next_field(&line, search->separator, &field);)
      count += value.kind == MZP_VALUE_TEXT && mzp_same_value(field.value, value);
  }
  return count;
}

/* Whether the first thousand fields below the top line have a word for a cell, as a plan has that
 * names its racks. A first column without numbers may be labels. */
static bool has_word_cells_below(const mzp_table_search *search) {
  const mzp_legend *legend = &search->reader->legend;
  mzp_lines lines = search->lines;
  mzp_text line;
  bool first_has_word = false, first_has_number = false;
  mzp_next_line(&lines, &line);
  for (int budget = 1000; budget > 0 && mzp_next_line(&lines, &line);) {
    line = mzp_table_line(line, search->separator);
    mzp_table_field field;
    for (bool first = true; budget-- > 0 && mzp_next_field(&line, search->separator, &field);
         first = false) {
      bool is_word = field.value.kind == MZP_VALUE_TEXT && !mzp_only_character(field.value.text) &&
                     !mzp_says_missing(field.value) && !mzp_legend_names(legend, field.value);
      if (is_word && !first) return true;
      first_has_word |= is_word;
      first_has_number |= first && field.value.kind == MZP_VALUE_NUMBER;
    }
  }
  return first_has_word && first_has_number && search->reader->options->row_labels != MZP_YES;
}

static mzp_text second_line(const mzp_table_search *search) {
  mzp_lines lines = search->lines;
  mzp_text line = {};
  mzp_next_line(&lines, &line);
  mzp_next_line(&lines, &line);
  return mzp_trim_end(line);
}

/* A line as wide as the table may be a row of cells, and to drop one would shift all below it. */
static bool is_wide_title(mzp_table_search *search, const mzp_line_survey *line,
                          const mzp_tally *last) {
  const mzp_tally *tally = &line->tally;
  if (tally->familiar || tally->lettered < tally->other || tally->numbers > tally->lettered)
    return false;
  bool names_columns = tally->other + 1 >= last->fields && tally->other > 1;
  if (names_columns && search->reader->options->header) return false;
  if (occurrences(search, line->first) > 1 || occurrences(search, line->last) > 1) return false;
  if (tally->numbers) {
    bool stands_apart = tally->lettered > tally->numbers || !second_line(search).size;
    if (search->separator == ' ' && has_word(line->first.text) && stands_apart) return true;
    if (last->numbers == last->fields && has_word(line->first.text))
      search->doubtful_line = search->lines.number + 1;
    return false;
  }
  if (names_columns ? last->numbers > last->other + last->named && !has_word_cells_below(search)
                    : !search->reader->options->missing) {
    search->header_is_passed = names_columns;
    search->has_empty_corner = names_columns && line->first.kind == MZP_VALUE_ABSENT;
    return true;
  }
  if (!names_columns && mzp_has_byte(line->first.text, ' ')) return true;
  search->doubtful_line = search->lines.number + 1;
  return false;
}

/* Such as SE111 above 1 0 1: capitals alone, and just as wide as the next line. */
static bool is_top_of_picture(const mzp_table_search *search, mzp_text line) {
  for (size_t at = 0; at < line.size; at++)
    if (line.bytes[at] >= 'a' && line.bytes[at] <= 'z') return false;
  return search->separator == ' ' && mzp_trim_end(line).size == second_line(search).size;
}

/* A heading with no word in it, such as B2, A = or c0 c1 c2, that is unlike a line of a picture. */
static bool is_label(const mzp_table_search *search, mzp_text line, const mzp_tally *tally) {
  return tally->other == tally->fields && !tally->familiar &&
         (search->separator != ' ' || mzp_has_byte(line, '=') || tally->lettered > 1);
}

static bool is_title(mzp_table_search *search, mzp_text line, const mzp_tally *last) {
  mzp_line_survey survey = mzp_survey_line(search->reader, line, search->separator);
  const mzp_tally *tally = &survey.tally;
  size_t fields = tally->fields + survey.ends_empty;
  bool above_numbers = last->numbers == last->fields;
  bool is_comment =
      mzp_begins_with(line, "# ") && above_numbers && (has_word(line) || tally->lettered > 1);
  if (is_comment && tally->lettered >= tally->numbers) return true;
  if (!tally->lettered || tally->named || is_top_of_picture(search, line)) return false;
  if (fields == last->fields || (fields == last->fields + 1 && search->separator != ' '))
    return is_wide_title(search, &survey, last);
  /* R quotes the names of columns, and writes no field above the row labels. */
  if (fields + 1 == last->fields && tally->lettered == fields && fields > 1 &&
      (*line.bytes == '"' || (fields > 2 && search->reader->options->row_labels == MZP_YES)))
    return search->header_is_passed = search->has_empty_corner = true;
  bool is_caption = fields < 4 && survey.first.kind == MZP_VALUE_TEXT; /* such as Size 20 30 */
  return (above_numbers && is_label(search, line, tally)) ||
         (has_word(line) && (tally->lettered >= tally->numbers || is_caption));
}

static bool has_letter_early(mzp_text line) {
  for (size_t at = 0; at < MZP_MIN(line.size, 64); at++)
    if (mzp_is_letter(line.bytes[at])) return true;
  return false;
}

/* A spreadsheet writes a blank line as its separators, but under `missing` those are cells. */
static bool is_gap_below_title(const mzp_table_search *search, mzp_text line) {
  if (search->reader->options->missing) return !mzp_table_line(line, search->separator).size;
  mzp_tally tally = mzp_survey_line(search->reader, line, search->separator).tally;
  return tally.empty == tally.fields;
}

static void pass_title_lines(mzp_table_search *search) {
  enum { LONGEST_TITLE = 100 };
  mzp_lines below = search->lines;
  mzp_text line = {};
  mzp_next_line(&below, &line);
  if (!below.rest.bytes || !has_letter_early(line)) return;
  mzp_tally last =
      mzp_survey_line(search->reader, mzp_last_lines(&below, 1), search->separator).tally;
  for (int count = 0; count < LONGEST_TITLE && below.rest.bytes; count++) {
    if (!count || !is_gap_below_title(search, line)) {
      if (!is_title(search, line, &last)) return;
      search->last_title = line;
    }
    search->lines = below;
    mzp_next_line(&below, &line);
  }
}

/* 0,1 is too common in cells to mean anything, unless it comes after a corner, and 1,2,3 is too
 * common in costs. */
static bool counts_columns(const mzp_line_survey *line, const mzp_read_options *options) {
  bool has_corner = line->first.kind != MZP_VALUE_NUMBER || options->row_labels == MZP_YES;
  size_t fields = line->tally.fields;
  if (line->counts_up) return fields >= 3;
  if (line->counts_from_one) return fields >= 8;
  return has_corner && line->counts_after_first &&
         fields >= (line->first.kind == MZP_VALUE_ABSENT && !options->missing ? 3U : 4U);
}

mzp_lines mzp_pass_title(mzp_table_search *search) {
  pass_title_lines(search);
  mzp_text line = {};
  search->below_first = search->lines;
  mzp_next_line(&search->below_first, &line);
  mzp_line_survey first = mzp_survey_line(search->reader, line, search->separator);
  search->first_counts = counts_columns(&first, search->reader->options);
  search->first_is_empty = first.first.kind == MZP_VALUE_ABSENT;
  return search->first_counts && search->below_first.rest.bytes ? search->below_first
                                                                : search->lines;
}

static bool is_one_of_names(mzp_table_field field, const char *const *names) {
  mzp_text text = field.value.text;
  for (; *names; names++)
    if (strlen(*names) == text.size && sqlite3_strnicmp(*names, text.bytes, (int)text.size) == 0)
      return true;
  return false;
}

/* Such as row,col,value or X;Y;Wall, but not x,y,z. */
static bool names_cell_rows(mzp_text header, char separator) {
  static const char *const axes[] = {"row", "col", "column", "x", "y", nullptr};
  mzp_table_field first, second, third;
  return mzp_next_field(&header, separator, &first) && is_one_of_names(first, axes) &&
         mzp_next_field(&header, separator, &second) && is_one_of_names(second, axes) &&
         mzp_next_field(&header, separator, &third) && has_word(third.value.text);
}

/* Whether a header calls the first column an index, or as pandas prints it, begins to its right. */
static bool names_an_index(const mzp_table_search *search, mzp_text header) {
  static const char *const names[] = {"id", "index", "row", "Unnamed: 0", nullptr};
  if (!header.size || !search->lines.rest.size) return false;
  mzp_text row = mzp_last_lines(&search->lines, 1), rest = header;
  mzp_table_field first;
  mzp_next_field(&rest, search->separator, &first);
  return is_one_of_names(first, names) ||
         (header.size - mzp_trim_start(header).size > row.size - mzp_trim_start(row).size &&
          mzp_survey_line(search->reader, header, search->separator).tally.fields + 1 ==
              mzp_survey_line(search->reader, row, search->separator).tally.fields);
}

/* Two rows that begin 0 and 1 are too common in cells to mean anything without a header's word. */
static bool looks_like_row_labels(const mzp_table_search *search, mzp_text header) {
  mzp_lines lines = search->lines;
  bool counts = true, names = true, from_one = false; /* as ids do, below a header */
  mzp_value above = {MZP_VALUE_ABSENT, 0, {}};
  size_t row = 0;
  for (mzp_text line; (counts || names) && mzp_next_line(&lines, &line); row++) {
    mzp_table_field first, second = {{MZP_VALUE_ABSENT, 0, {}}, {}, false};
    mzp_next_field(&line, search->separator, &first);
    mzp_next_field(&line, search->separator, &second);
    if (!row) from_one = search->header_is_passed && first.value.number == 1;
    counts &=
        first.value.kind == MZP_VALUE_NUMBER && first.value.number == (double)(row + from_one);
    names &= first.value.kind == MZP_VALUE_TEXT && second.value.kind == MZP_VALUE_NUMBER &&
             !mzp_same_value(first.value, above) &&
             !mzp_legend_names(&search->reader->legend, first.value) &&
             !mzp_legend_has_default(&search->reader->legend, first.value);
    names &= mzp_keep_going(search->reader->status, 1);
    counts &= mzp_ok(search->reader->status);
    above = first.value;
  }
  return search->has_empty_corner ||
         ((counts || names) && (row >= 3 || names_an_index(search, header)));
}

bool mzp_settle_labels(mzp_table_search *search) {
  const mzp_read_options *options = search->reader->options;
  mzp_status *status = search->reader->status;
  bool counts = search->first_counts;
  if (!options->header && (counts || search->doubtful_line))
    return mzp_fail(status,
                    "line %d %s; set the option header to true if it names the columns, or to "
                    "false if it is cells",
                    search->below_first.number,
                    counts ? "counts 0, 1, 2... or 1, 2, 3..." : "has words found nowhere else");
  mzp_text header = search->last_title;
  if (!options->header && names_cell_rows(header, search->separator))
    return mzp_fail(status, "the source looks like cell rows; import them into a table and pack "
                            "that with maze_from_cells, or if it is a grid set header to true");
  if (options->header == MZP_YES && (counts || !search->header_is_passed)) {
    mzp_next_line(&search->lines, &header);
    search->has_empty_corner = search->first_is_empty;
  }
  if (options->row_labels || !looks_like_row_labels(search, header)) return mzp_ok(status);
  return mzp_fail(status, "the first column looks like labels, such as 0, 1, 2...; set the option "
                          "row_labels to true if it is, or to false if it is cells");
}
