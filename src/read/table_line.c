#include "read/table_line.h"

mzp_text mzp_table_line(mzp_text line, char separator) {
  while (line.size && mzp_is_padding(line.bytes[line.size - 1], separator)) line.size--;
  return line;
}

/* The size of the quoted text that the line begins with, quotes included; 0 if there is none. */
static size_t quoted_size(mzp_text line, char separator) {
  char quote = *line.bytes;
  for (size_t at = 1; at < line.size; at++) {
    if (line.bytes[at] != quote) continue;
    size_t next = at + 1;
    if (next < line.size && line.bytes[next] == quote) {
      at++;
      continue;
    }
    while (next < line.size && line.bytes[next] == ' ' && separator != ' ') next++;
    return next == line.size || line.bytes[next] == separator ? at + 1 : 0;
  }
  return 0;
}

static mzp_value value_of_field(mzp_text text, char separator) {
  char respelt[64];
  mzp_value value = mzp_text_value(text);
  if (value.kind != MZP_VALUE_TEXT || !mzp_allows_decimal_comma(separator) ||
      text.size > sizeof respelt)
    return value;
  for (size_t i = 0; i < text.size; i++)
    respelt[i] = (char)(text.bytes[i] == ',' ? '.' : text.bytes[i]);
  if (mzp_parse_number((mzp_text){respelt, text.size}, &value.number))
    value.kind = MZP_VALUE_NUMBER;
  return value;
}

bool mzp_next_field(mzp_text *line, char separator, mzp_table_field *field) {
  if (!line->bytes) return false;
  mzp_text rest = *line;
  while (rest.size && mzp_is_padding(*rest.bytes, separator)) rest = mzp_after(rest, 1);
  bool has_quote = rest.size && (*rest.bytes == '"' || *rest.bytes == '\'');
  size_t quoted = has_quote ? quoted_size(rest, separator) : 0, size = quoted;
  while (size < rest.size && rest.bytes[size] != separator) size++;
  mzp_text text =
      quoted ? (mzp_text){rest.bytes + 1, quoted - 2} : mzp_trim_end((mzp_text){rest.bytes, size});
  if (quoted == 4 && text.bytes[0] == *rest.bytes) text.size = 1; /* a quote, doubled */
  bool separated = size < rest.size;
  field->value = value_of_field(text, separator);
  field->bad_quotes = has_quote && !quoted && text.size > 1;
  field->spelling = (mzp_text){rest.bytes, separated && (quoted || !has_quote) ? size + 1 : 0};
  *line = separated ? mzp_after(rest, size + 1) : (mzp_text){};
  return true;
}

static void tally_other(mzp_tally *tally, const mzp_legend *legend, mzp_value value) {
  bool has_letter = false;
  for (size_t i = 0; i < value.text.size && !has_letter; i++)
    has_letter = mzp_is_letter(value.text.bytes[i]);
  bool is_familiar = mzp_legend_has_default(legend, value);
  char first = *value.text.bytes;
  tally->other++;
  tally->familiar += is_familiar;
  tally->lettered += has_letter;
  tally->scenery += !mzp_only_character(value.text) && !mzp_is_digit(first) &&
                    (!has_letter || mzp_has_byte(value.text, '#') || first == '.');
}

static void tally_value(mzp_tally *tally, const mzp_legend *legend, mzp_value value) {
  tally->fields++;
  if (value.kind == MZP_VALUE_ABSENT) {
    tally->empty++;
  } else if (value.kind != MZP_VALUE_TEXT) {
    size_t ones = 0;
    while (ones < value.text.size && value.text.bytes[ones] == '1') ones++;
    tally->numbers++;
    tally->ones += ones == 1 && value.text.size == 1;
    tally->runs_of_ones += ones > 1 && ones == value.text.size;
  } else if (mzp_legend_names(legend, value)) {
    tally->named++;
    tally->named_words += !mzp_only_character(value.text);
  } else {
    tally_other(tally, legend, value);
  }
}

mzp_line_survey mzp_survey_line(const mzp_reader *reader, mzp_text line, char separator) {
  mzp_line_survey survey = {.counts_up = true, .counts_after_first = true, .counts_from_one = true};
  line = mzp_table_line(line, separator);
  survey.ends_empty = line.size && line.bytes[line.size - 1] == separator;
  for (mzp_table_field field; mzp_next_field(&line, separator, &field);) {
    mzp_value value = field.value;
    if ((!line.bytes && value.kind == MZP_VALUE_ABSENT) || !mzp_keep_going(reader->status, 1))
      break;
    double place = (double)survey.tally.fields;
    bool is_number = value.kind == MZP_VALUE_NUMBER;
    survey.counts_up &= is_number && value.number == place;
    survey.counts_after_first &= place == 0 || (is_number && value.number == place - 1);
    survey.counts_from_one &= is_number && value.number == place + 1;
    if (place == 0) survey.first = value;
    survey.last = value;
    tally_value(&survey.tally, &reader->legend, value);
  }
  return survey;
}

void mzp_add_tally(mzp_tally *sum, const mzp_tally *part) {
  sum->fields += part->fields;
  sum->numbers += part->numbers;
  sum->named += part->named;
  sum->empty += part->empty;
  sum->other += part->other;
  sum->familiar += part->familiar;
  sum->lettered += part->lettered;
  sum->scenery += part->scenery;
  sum->named_words += part->named_words;
  sum->ones += part->ones;
  sum->runs_of_ones += part->runs_of_ones;
}
