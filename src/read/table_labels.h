/* What lies above and beside a table's cells: a title, a header and row labels. */
#ifndef MZP_READ_TABLE_LABELS_H
#define MZP_READ_TABLE_LABELS_H

#include "read/table_line.h"

/* The caller sets the first three, and zeroes the rest. */
typedef struct {
  mzp_reader *reader;
  char separator;
  mzp_lines lines;       /* those not yet passed */
  mzp_text last_title;   /* the line last passed that is not blank, if any */
  mzp_lines below_first; /* the lines after the first that is no title */
  bool first_counts;     /* that one is 0, 1, 2... */
  bool first_is_empty;   /* its first field is */
  bool header_is_passed; /* the title's last line had a name for each column */
  bool has_empty_corner; /* the header has no field above the first column, as above row labels */
  int doubtful_line;     /* of words that may be a header or cells; 0 for none */
} mzp_table_search;

/* Passes any title, and returns the lines that are cells whatever the option header says. */
mzp_lines mzp_pass_title(mzp_table_search *search);

/* Then passes any header. An error if there may be one, or row labels, and no option says. */
bool mzp_settle_labels(mzp_table_search *search);

#endif
