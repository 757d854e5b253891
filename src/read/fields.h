/* The cells of lists and tables. These spell the same few values again and again, so a field
 * is parsed once, and from then on known by its bytes. Where they prove to have many values, plain
 * numbers are parsed in bulk instead. */
#ifndef MZP_READ_FIELDS_H
#define MZP_READ_FIELDS_H

#include "read/reader.h"

enum { MZP_KNOWN_FIELDS = 256 };

typedef struct {
  mzp_reader *reader; /* while it has no grid, fields are only counted */
  char separator;
  char mark;       /* the decimal point of numbers that may be parsed in bulk; 0 if none may */
  size_t learnt;   /* how many times a spelling has been stored */
  const char *end; /* of the source */
  const char *numbers_end; /* a separator not too near it, which no number can run past */
  size_t index;            /* of the next cell */
  uint64_t spellings[MZP_KNOWN_FIELDS];      /* the first eight bytes at most; 0 for none */
  mzp_text long_spellings[MZP_KNOWN_FIELDS]; /* all of one that has more */
  double meanings[MZP_KNOWN_FIELDS];
  uint8_t symbols[MZP_KNOWN_FIELDS];
  uint8_t is_free[MZP_KNOWN_FIELDS];
} mzp_fields;

void mzp_fields_init(mzp_fields *fields, mzp_reader *reader, char separator, mzp_text source);

/* Puts the next cell. `spelling` is its field as written, from its first byte that is not blank
 * through the separator; the same bytes must mean the same anywhere. Empty if there is none. */
bool mzp_put_field(mzp_fields *fields, mzp_value value, mzp_text spelling);

/* Puts the fields that `rest` begins with, for as long as they are known or plain and the next cell
 * is below `end_index`, and returns what follows the last one's separator. Callers check the
 * status. */
mzp_text mzp_put_known_fields(mzp_fields *fields, mzp_text rest, size_t end_index);

#endif
