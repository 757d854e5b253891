#include "read/table_layout.h"
#include "read/table_labels.h"

/* Tabs that only indent or trail a line part nothing. */
static bool has_inner_tab(mzp_lines lines, mzp_status *status) {
  if (!mzp_has_byte(lines.rest, '\t')) return false;
  for (mzp_text line; mzp_next_line(&lines, &line) && mzp_keep_going(status, 1);)
    if (mzp_has_byte(mzp_trim(line), '\t')) return true;
  return false;
}

/* Commas and semicolons are looked for at the end, since those in a title do not count. */
static char find_separator(const mzp_table_search *search, mzp_text text) {
  if (has_inner_tab(search->lines, search->reader->status)) return '\t';
  for (int count = 1; count <= 2; count++) {
    mzp_text tail = mzp_last_lines(&search->lines, count);
    if (mzp_has_byte(tail, ';')) return ';';
    if (mzp_has_byte(tail, ',')) return ',';
    if (mzp_has_byte(mzp_trim(tail), ' ')) return ' ';
  }
  return search->reader->options->missing && mzp_has_byte(text, '\t') ? '\t' : 0;
}

typedef struct {
  mzp_tally tally;
  size_t lines, least, most; /* fields in a line */
  bool equal_lengths;
} table_sample;

static bool is_mostly_cells(const mzp_table_search *search, const mzp_tally *tally) {
  size_t cells = tally->numbers;
  if (search->separator != ' ') cells += tally->named;
  if (search->reader->options->missing) cells += tally->empty;
  return 2 * cells > tally->fields;
}

/* Reads only until the answer is plain: the reader of rows checks the rest. */
static table_sample sample_table(const mzp_table_search *search, mzp_lines lines) {
  enum { ENOUGH_FIELDS = 256 };
  table_sample sample = {.least = SIZE_MAX, .equal_lengths = true};
  size_t length = 0;
  for (mzp_text line; mzp_next_line(&lines, &line) && mzp_keep_going(search->reader->status, 1);) {
    mzp_line_survey survey = mzp_survey_line(search->reader, line, search->separator);
    size_t fields = survey.tally.fields + survey.ends_empty;
    if (!lines.rest.bytes && fields + 1 == sample.least && search->separator != ' ') fields++;
    mzp_add_tally(&sample.tally, &survey.tally);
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

static bool refuse_either_way(const mzp_table_search *search) {
  const char *names = search->separator == ' '   ? "spaces"
                      : search->separator == ',' ? "commas"
                      : search->separator == ';' ? "semicolons"
                                                 : "tabs";
  return mzp_fail(search->reader->status,
                  "the %s in the source could part fields or be cells; set the option format to "
                  "\"table\" or \"characters\"",
                  names);
}

static bool is_table_of_spaces(const mzp_table_search *search, const table_sample *sample) {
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

static bool is_table(const mzp_table_search *search, mzp_lines lines) {
  table_sample sample = sample_table(search, lines);
  if (search->separator == ' ') return is_table_of_spaces(search, &sample);
  bool equal = sample.least == sample.most;
  bool mostly_cells = is_mostly_cells(search, &sample.tally) && sample.most >= 2;
  if (options_mention(&search->reader->legend, search->separator)) return equal && mostly_cells;
  if (mostly_cells) return true;
  if (!sample.tally.scenery && (equal || sample.tally.numbers + sample.tally.named_words))
    refuse_either_way(search);
  return false;
}

bool mzp_find_table(mzp_reader *reader, mzp_text text, mzp_table_layout *layout) {
  const mzp_read_options *options = reader->options;
  bool demanded = options->format || options->header || options->row_labels;
  mzp_table_search search = {.reader = reader, .lines = layout->lines = mzp_lines_of(text, false)};
  search.separator = find_separator(&search, text);
  if (!search.separator && demanded) search.separator = ',';
  if (!search.separator || !mzp_reader_use_legend(reader, MZP_LEGEND_OF_VALUES)) return false;
  if (search.separator == '\t' && options->missing) search.lines = mzp_lines_of(text, true);
  mzp_lines cells = mzp_pass_title(&search);
  if ((!demanded && !is_table(&search, cells)) || !mzp_settle_labels(&search)) return false;
  *layout = (mzp_table_layout){search.separator, search.lines};
  return true;
}
