/* The rows of a table: CSV and its kin. */
#include "read/fields.h"
#include "read/table_layout.h"
#include <math.h>

typedef struct {
  mzp_reader *reader;
  mzp_table_layout layout;
  size_t rows, cols;
  size_t labels;    /* fields before the cells: 0 or 1 */
  bool drops_last;  /* every line but perhaps the last ends in an empty field that is no cell */
  size_t width;     /* all the fields of the first line */
  int first_number; /* of that line */
  bool has_mark[2]; /* whether a number so far has had a point; a comma */
  mzp_text maybe_thousands[2]; /* one that has just three digits after it */
  mzp_fields *fields;
} table_reader;

static size_t count_table_fields(const table_reader *table, mzp_text line) {
  size_t count = 0;
  for (mzp_table_field field; mzp_next_field(&line, table->layout.separator, &field) &&
                              mzp_keep_going(table->reader->status, 1);)
    count++;
  return count;
}

static bool refuse_table_line(const table_reader *table, mzp_text line, int number) {
  return mzp_fail(table->reader->status,
                  "line %d has %lld fields but line %d has %lld; make them equal, or if this is a "
                  "picture set format to \"characters\"",
                  number, (long long)count_table_fields(table, line), table->first_number,
                  (long long)table->width);
}

static bool measure_table(table_reader *table) {
  mzp_status *status = table->reader->status;
  char separator = table->layout.separator;
  mzp_lines lines = table->layout.lines;
  table->drops_last =
      !table->reader->options->missing &&
      !mzp_legend_names(&table->reader->legend, (mzp_value){MZP_VALUE_ABSENT, 0, {}});
  table->first_number = lines.number + 1;

  for (mzp_text line; mzp_next_line(&lines, &line) && mzp_keep_going(status, 1); table->rows++) {
    line = mzp_table_line(line, separator);
    if (!line.size)
      return mzp_fail(status, "line %d is blank, inside the table; remove it", lines.number);
    if (!table->rows) table->width = count_table_fields(table, line);
    if (line.size + 2 < table->width) return refuse_table_line(table, line, lines.number);
    if (lines.rest.bytes || !table->rows)
      table->drops_last &= line.bytes[line.size - 1] == separator;
  }
  size_t not_cells = table->labels + table->drops_last;
  if (table->width <= not_cells) return mzp_fail(status, "the table has labels but no cells");
  table->cols = table->width - not_cells;
  return mzp_ok(status);
}

/* Beside 1,5 the number 1.200 may well be twelve hundred, and so may 1,200 beside 1.5. */
static bool check_decimal_mark(table_reader *table, mzp_value value) {
  if (value.kind != MZP_VALUE_NUMBER || table->fields->mark) return true;
  for (int mark = 0; mark < 2; mark++) {
    char byte = mark ? ',' : '.';
    table->has_mark[mark] |= mzp_has_byte(value.text, byte);
    if (value.text.size > 4 && value.text.bytes[value.text.size - 4] == byte &&
        fabs(value.number) >= 1)
      table->maybe_thousands[mark] = value.text;
  }
  mzp_text doubtful = table->maybe_thousands[!table->maybe_thousands[0].size];
  return !table->has_mark[0] || !table->has_mark[1] || !doubtful.size ||
         mzp_fail(table->reader->status,
                  "numbers have both points and commas, so %.*s may be in thousands; save them "
                  "with one decimal mark and no grouping",
                  MZP_SHOWN(doubtful));
}

static bool put_table_line(table_reader *table, mzp_text line, int number) {
  mzp_fields *fields = table->fields;
  mzp_table_field field;
  mzp_text rest = line;
  if (table->labels) mzp_next_field(&rest, fields->separator, &field);
  size_t end = fields->index + table->cols;
  while (fields->index < end && rest.bytes) {
    rest = mzp_put_known_fields(fields, rest, end - 1);
    if (!rest.size && fields->separator == ' ') break;
    mzp_next_field(&rest, fields->separator, &field);
    if (field.bad_quotes)
      return mzp_fail(table->reader->status, "line %d has a quote that is not closed, in %.*s",
                      number, MZP_SHOWN(field.value.text));
    if (!check_decimal_mark(table, field.value) ||
        !mzp_put_field(fields, field.value, field.spelling))
      return false;
  }
  bool ends_well = !rest.bytes || (table->drops_last && !rest.size);
  return (fields->index == end && ends_well) || refuse_table_line(table, line, number);
}

static bool read_table(mzp_reader *reader, mzp_table_layout layout) {
  enum {
    HONOURED = MZP_HONOURS_LEGEND | MZP_HONOURS_MISSING | MZP_HONOURS_FORMAT | MZP_HONOURS_LABELS |
               MZP_HONOURS_SIZE
  };
  mzp_fields fields;
  table_reader table = {.reader = reader,
                        .layout = layout,
                        .labels = reader->options->row_labels == MZP_YES,
                        .fields = &fields};
  if (!mzp_reader_honours(reader, HONOURED, "a table") || !measure_table(&table) ||
      !mzp_reader_begin(reader, (int64_t)table.rows, (int64_t)table.cols, true))
    return false;

  mzp_fields_init(&fields, reader, layout.separator, layout.lines.rest);
  if (mzp_allows_decimal_comma(layout.separator) && mzp_has_byte(layout.lines.rest, ','))
    fields.mark = mzp_has_byte(layout.lines.rest, '.') ? 0 : ',';
  for (mzp_text line; mzp_next_line(&layout.lines, &line);)
    if (!put_table_line(&table, mzp_table_line(line, layout.separator), layout.lines.number))
      return false;
  return true;
}

bool mzp_read_table_or_characters(mzp_reader *reader, mzp_text text) {
  mzp_table_layout layout;
  if (mzp_find_table(reader, text, &layout)) return read_table(reader, layout);
  return mzp_ok(reader->status) && mzp_read_characters(reader, layout.lines);
}
