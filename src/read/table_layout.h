/* Whether a text is a table, and where in it the cells are. */
#ifndef MZP_READ_TABLE_LAYOUT_H
#define MZP_READ_TABLE_LAYOUT_H

#include "read/table_line.h"

typedef struct {
  char separator;
  mzp_lines lines; /* the rows of cells: below the title and the header */
} mzp_table_layout;

/* False with a good status if the text is not a table, and then `lines` are all its lines. A text
 * that could be read in two ways is an error. Leaves the reader with a legend of values. */
bool mzp_find_table(mzp_reader *reader, mzp_text text, mzp_table_layout *layout);

#endif
