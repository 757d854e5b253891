/* One line of a table: its fields, and a tally of what kinds they are. */
#ifndef MZP_READ_TABLE_LINE_H
#define MZP_READ_TABLE_LINE_H

#include "read/reader.h"

typedef struct {
  mzp_value value;
  mzp_text spelling; /* for mzp_put_field */
  bool bad_quotes;
} mzp_table_field;

/* The line without the blanks at its end that are not separators. */
mzp_text mzp_table_line(mzp_text line, char separator);

/* Takes a field off the front of such a line, whose `bytes` become NULL after the last. A separator
 * that is a space stands for any run of blanks. */
bool mzp_next_field(mzp_text *line, char separator, mzp_table_field *field);

/* A number, named, empty or other: each field is one of these four. */
typedef struct {
  size_t fields, numbers, named, empty, other;
  size_t familiar;           /* other, but with a meaning by default */
  size_t lettered;           /* other, and with a letter */
  size_t scenery;            /* other, and a run of signs such as #..# */
  size_t named_words;        /* named, and longer than a character */
  size_t ones, runs_of_ones; /* 1; and 11, 111 and so on */
} mzp_tally;

typedef struct {
  mzp_tally tally;
  mzp_value first, last;
  bool ends_empty;         /* a separator ends the line */
  bool counts_up;          /* 0, 1, 2... */
  bool counts_after_first; /* likewise, from the second field on */
  bool counts_from_one;    /* 1, 2, 3... */
} mzp_line_survey;

/* An empty last field is left out of the survey. */
mzp_line_survey mzp_survey_line(const mzp_reader *reader, mzp_text line, char separator);

void mzp_add_tally(mzp_tally *sum, const mzp_tally *part);

static inline bool mzp_allows_decimal_comma(char separator) {
  return separator == '\t' || separator == ';';
}

#endif
