#include "read/table_layout.h"

typedef struct {
  mzp_reader *reader;
  char separator;
  mzp_lines lines;
  bool demanded;         /* the options say that it is a table */
  bool header_is_passed; /* the title's last line had a name for each column */
  bool has_empty_corner; /* the header's first field is empty, as above row labels */
  int doubtful_line;     /* of words that may be a header or cells; 0 for none */
} table_search;

/* Tabs that only indent or trail a line part nothing. */
static bool has_inner_tab(mzp_lines lines, mzp_status *status) {
  if (!mzp_has_byte(lines.rest, '\t')) return false;
  for (mzp_text line; mzp_next_line(&lines, &line) && mzp_keep_going(status, 1);)
    if (mzp_has_byte(mzp_trim(line), '\t')) return true;
  return false;
}

/* Commas and semicolons are looked for at the end, since those in a title do not count. */
static char find_separator(const table_search *search, mzp_text text) {
  mzp_text tail = mzp_last_lines(&search->lines, 1);
  if (has_inner_tab(search->lines, search->reader->status)) return '\t';
  for (int count = 1; count <= 2; tail = mzp_last_lines(&search->lines, ++count)) {
    if (mzp_has_byte(tail, ';')) return ';';
    if (mzp_has_byte(tail, ',')) return ',';
    if (mzp_has_byte(mzp_trim(tail), ' ')) return ' ';
  }
  if (search->reader->options->missing && mzp_has_byte(text, '\t')) return '\t';
  return search->demanded ? ',' : 0;
}

static bool has_word(mzp_text line) {
  for (size_t at = 1; at < line.size; at++)
    if (mzp_is_letter(line.bytes[at - 1]) && line.bytes[at] != line.bytes[at - 1] &&
        (mzp_is_letter(line.bytes[at]) || line.bytes[at] & 0x80))
      return true;
  return false;
}

/* How often a value is among the first thousand fields, counting no further than two. */
static int occurrences(const table_search *search, mzp_value value) {
  mzp_lines lines = search->lines;
  int count = 0, budget = 1000;
  for (mzp_text line; budget > 0 && count < 2 && mzp_next_line(&lines, &line);) {
    line = mzp_table_line(line, search->separator);
    for (mzp_table_field field; budget-- > 0 && mzp_next_field(&line, search->separator, &field);)
      count += value.kind == MZP_VALUE_TEXT && mzp_same_value(field.value, value);
  }
  return count;
}

/* A line as wide as the table may be a row of cells, and to drop one would shift all below it. */
static bool is_wide_title(table_search *search, const mzp_line_survey *line,
                          const mzp_tally *last) {
  const mzp_tally *tally = &line->tally;
  if (tally->familiar || tally->lettered < tally->other || tally->numbers > tally->lettered)
    return false;
  bool names_columns = tally->other + 1 >= last->fields && tally->other > 1;
  if (names_columns && search->reader->options->header) return false;
  if (occurrences(search, line->first) > 1 || occurrences(search, line->last) > 1) return false;
  if (tally->numbers) {
    if (last->numbers == last->fields && has_word(line->first.text))
      search->doubtful_line = search->lines.number + 1;
    return false;
  }
  if (names_columns ? last->numbers > last->other + last->named
                    : !search->reader->options->missing) {
    search->header_is_passed = names_columns;
    search->has_empty_corner = names_columns && line->first.kind == MZP_VALUE_ABSENT;
    return true;
  }
  if (!names_columns && mzp_has_byte(line->first.text, ' ')) return true;
  search->doubtful_line = search->lines.number + 1;
  return false;
}

static size_t fields_with_empty_last(const mzp_tally *tally, mzp_text line, char separator) {
  line = mzp_table_line(line, separator);
  return tally->fields + (line.size && line.bytes[line.size - 1] == separator);
}

/* Such as SE111 above 1 0 1: capitals alone, and just as wide as the next line. */
static bool is_top_of_picture(const table_search *search, mzp_text line) {
  mzp_lines lines = search->lines;
  mzp_text next = {0};
  mzp_next_line(&lines, &next);
  mzp_next_line(&lines, &next);
  for (size_t at = 0; at < line.size; at++)
    if (line.bytes[at] >= 'a' && line.bytes[at] <= 'z') return false;
  return search->separator == ' ' && mzp_trim_end(line).size == mzp_trim_end(next).size;
}

static bool is_title(table_search *search, mzp_text line, const mzp_tally *last) {
  mzp_line_survey survey = mzp_survey_line(search->reader, line, search->separator);
  const mzp_tally *tally = &survey.tally;
  bool is_comment = mzp_begins_with(line, "# ") && has_word(line) && last->numbers == last->fields;
  if (is_comment && tally->lettered >= tally->numbers) return true;
  if (!tally->lettered || tally->named || is_top_of_picture(search, line)) return false;
  size_t fields = fields_with_empty_last(tally, line, search->separator);
  if (fields == last->fields || (fields == last->fields + 1 && search->separator != ' '))
    return is_wide_title(search, &survey, last);
  if (fields + 1 == last->fields && tally->lettered == fields && fields > 2 &&
      search->reader->options->row_labels == MZP_YES) {
    search->header_is_passed = true; /* R writes no field above the row labels */
    return true;
  }
  bool is_caption = fields < 4 && survey.first.kind == MZP_VALUE_TEXT; /* such as Size 20 30 */
  return has_word(line) && (tally->lettered >= tally->numbers || is_caption);
}

static bool has_letter_early(mzp_text line) {
  for (size_t at = 0; at < MZP_MIN(line.size, 64); at++)
    if (mzp_is_letter(line.bytes[at])) return true;
  return false;
}

/* A spreadsheet writes a blank line as its separators, but under `missing` those are cells. */
static bool is_gap_below_title(const table_search *search, mzp_text line) {
  if (search->reader->options->missing) return !mzp_table_line(line, search->separator).size;
  mzp_tally tally = mzp_survey_line(search->reader, line, search->separator).tally;
  return tally.empty == tally.fields;
}

static void pass_title(table_search *search) {
  enum { LONGEST_TITLE = 100 };
  mzp_lines below = search->lines;
  mzp_text line = {0};
  mzp_next_line(&below, &line);
  if (!below.rest.bytes || !has_letter_early(line)) return;
  mzp_tally last =
      mzp_survey_line(search->reader, mzp_last_lines(&below, 1), search->separator).tally;
  for (int count = 0; count < LONGEST_TITLE && below.rest.bytes; count++) {
    if (!(count && is_gap_below_title(search, line)) && !is_title(search, line, &last)) return;
    search->lines = below;
    mzp_next_line(&below, &line);
  }
}

typedef struct {
  mzp_tally tally;
  size_t lines, least, most; /* fields in a line */
  bool equal_lengths;
} table_sample;

static bool is_mostly_cells(const table_search *search, const mzp_tally *tally) {
  size_t cells = tally->numbers;
  if (search->separator != ' ') cells += tally->named;
  if (search->reader->options->missing) cells += tally->empty;
  return 2 * cells > tally->fields;
}

/* Reads only until the answer is plain: the reader of rows checks the rest. */
static table_sample sample_table(const table_search *search, mzp_lines lines) {
  enum { ENOUGH_FIELDS = 256 };
  table_sample sample = {.least = SIZE_MAX, .equal_lengths = true};
  size_t length = 0;
  for (mzp_text line; mzp_next_line(&lines, &line) && mzp_keep_going(search->reader->status, 1);) {
    mzp_tally tally = mzp_survey_line(search->reader, line, search->separator).tally;
    size_t fields = fields_with_empty_last(&tally, line, search->separator);
    if (!lines.rest.bytes && fields + 1 == sample.least && search->separator != ' ') fields++;
    mzp_add_tally(&sample.tally, &tally);
    sample.least = MZP_MIN(sample.least, fields);
    sample.most = MZP_MAX(sample.most, fields);
    sample.equal_lengths &= !sample.lines++ || length == mzp_trim_end(line).size;
    length = mzp_trim_end(line).size;
    if (is_mostly_cells(search, &sample.tally)
            ? sample.lines > 4 && sample.tally.fields > ENOUGH_FIELDS
            : sample.least < sample.most && (sample.tally.scenery || sample.lines > 16))
      break;
  }
  return sample;
}

static bool has_space_in_every_second_column(mzp_lines lines, mzp_status *status) {
  bool has_any = false;
  for (mzp_text line; mzp_next_line(&lines, &line);) {
    line = mzp_trim(line);
    for (size_t column = 0, size = 0; line.size; line = mzp_after(line, size), column++) {
      uint32_t character = 0;
      size = mzp_utf8_decode(line, &character);
      if (!size || (column % 2 && character != ' ') || !mzp_keep_going(status, 1)) return false;
      has_any |= column > 0;
    }
  }
  return has_any;
}

static bool refuse_either_way(const table_search *search) {
  const char *names = search->separator == ' '   ? "spaces"
                      : search->separator == ',' ? "commas"
                      : search->separator == ';' ? "semicolons"
                                                 : "tabs";
  return mzp_fail(search->reader->status,
                  "the %s in the source could part fields or be cells; set the option format to "
                  "\"table\" or \"characters\"",
                  names);
}

static bool is_table_of_spaces(const table_search *search, const table_sample *sample) {
  const mzp_tally *tally = &sample->tally;
  bool equal = sample->least == sample->most && sample->least >= 2;
  if (equal && is_mostly_cells(search, tally)) {
    bool draws_walls = tally->runs_of_ones && tally->ones + tally->runs_of_ones == tally->numbers;
    return !draws_walls || refuse_either_way(search);
  }
  bool numbers_with_a_gap = sample->least >= 2 && tally->numbers == tally->fields &&
                            !sample->equal_lengths && !tally->runs_of_ones;
  if (numbers_with_a_gap) return true; /* so that the reader of rows names the line */
  if ((equal && tally->named_words) ||
      has_space_in_every_second_column(search->lines, search->reader->status))
    refuse_either_way(search);
  return false;
}

static bool options_mention(const mzp_legend *legend, char byte) {
  for (size_t i = 0; i < legend->entries.count; i++)
    if (mzp_has_byte(legend->entries.items[i].value.text, byte)) return true;
  return false;
}

static bool is_table(const table_search *search, mzp_lines lines) {
  table_sample sample = sample_table(search, lines);
  if (search->separator == ' ') return is_table_of_spaces(search, &sample);
  bool equal = sample.least == sample.most;
  if (!equal && options_mention(&search->reader->legend, search->separator)) return false;
  if (is_mostly_cells(search, &sample.tally) && sample.most >= 2) return true;
  if (options_mention(&search->reader->legend, search->separator)) return false;
  if (!sample.tally.scenery && (equal || sample.tally.numbers + sample.tally.named_words))
    refuse_either_way(search);
  return false;
}

/* 0,1 is too common in cells to mean anything, unless it comes after a corner. */
static bool counts_columns(const mzp_line_survey *line, const mzp_read_options *options) {
  bool has_corner = line->first.kind != MZP_VALUE_NUMBER || options->row_labels == MZP_YES;
  size_t fields = line->tally.fields;
  if (line->counts_up) return fields >= 3;
  return has_corner && line->counts_after_first &&
         fields >= (line->first.kind == MZP_VALUE_ABSENT && !options->missing ? 3U : 4U);
}

static bool looks_like_row_labels(const table_search *search) {
  mzp_lines lines = search->lines;
  bool counts = true, names = true;
  mzp_value above = {MZP_VALUE_ABSENT, 0, {0}};
  size_t row = 0;
  for (mzp_text line; (counts || names) && mzp_next_line(&lines, &line); row++) {
    mzp_table_field first, second = {{MZP_VALUE_ABSENT, 0, {0}}, {0}, false};
    mzp_next_field(&line, search->separator, &first);
    mzp_next_field(&line, search->separator, &second);
    counts &= first.value.kind == MZP_VALUE_NUMBER && first.value.number == (double)row;
    names &= first.value.kind == MZP_VALUE_TEXT && second.value.kind == MZP_VALUE_NUMBER &&
             !mzp_same_value(first.value, above) &&
             !mzp_legend_names(&search->reader->legend, first.value) &&
             !mzp_legend_has_default(&search->reader->legend, first.value);
    names &= mzp_keep_going(search->reader->status, 1);
    counts &= mzp_ok(search->reader->status);
    above = first.value;
  }
  return search->has_empty_corner || (row >= 3 && (counts || names));
}

static bool settle_labels(table_search *search, const mzp_line_survey *first, mzp_lines below) {
  const mzp_read_options *options = search->reader->options;
  mzp_status *status = search->reader->status;
  bool counts = counts_columns(first, options);
  if (!options->header && (counts || search->doubtful_line))
    return mzp_fail(status,
                    "line %d %s; set the option header to true if it names the columns, or to "
                    "false if it is cells",
                    below.number, counts ? "counts 0, 1, 2..." : "has words found nowhere else");
  if (options->header == MZP_YES && (counts || !search->header_is_passed)) {
    search->lines = below;
    search->has_empty_corner = first->first.kind == MZP_VALUE_ABSENT;
  }
  if (options->row_labels || !looks_like_row_labels(search)) return mzp_ok(status);
  return mzp_fail(status, "the first column looks like labels, such as 0, 1, 2...; set the option "
                          "row_labels to true if it is, or to false if it is cells");
}

bool mzp_find_table(mzp_reader *reader, mzp_text text, mzp_table_layout *layout) {
  const mzp_read_options *options = reader->options;
  table_search search = {.reader = reader,
                         .lines = layout->lines = mzp_lines_of(text, false),
                         .demanded = options->format || options->header || options->row_labels};

  search.separator = find_separator(&search, text);
  if (!search.separator || !mzp_reader_use_legend(reader, MZP_LEGEND_OF_VALUES)) return false;
  if (search.separator == '\t' && options->missing) search.lines = mzp_lines_of(text, true);
  pass_title(&search);
  mzp_lines below = search.lines;
  mzp_text line = {0};
  mzp_next_line(&below, &line);
  mzp_line_survey first = mzp_survey_line(reader, line, search.separator);
  bool may_be_header = counts_columns(&first, options) && below.rest.bytes;
  if (!search.demanded && !is_table(&search, may_be_header ? below : search.lines)) return false;
  if (!settle_labels(&search, &first, below)) return false;
  *layout = (mzp_table_layout){search.separator, search.lines};
  return true;
}
