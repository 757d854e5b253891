#include "read/reader.h"

bool mzp_read_table_or_characters(mzp_reader *reader, mzp_text text) {
  return mzp_read_characters(reader, mzp_lines_of(text, false));
}
