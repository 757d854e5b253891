/* Lists of cells, points and links, as users write them and as SQL's JSON functions make them:
 * any number or list may stand inside a string. */
#ifndef MZP_SQLITE_TUPLES_H
#define MZP_SQLITE_TUPLES_H

#include "base/tokenizer.h"

enum { MZP_LONGEST_TUPLE = 6 };

typedef struct {
  double numbers[MZP_LONGEST_TUPLE]; /* finite */
  int count;
  int depth;       /* how many lists are around it: 0 for '[2,3]', 1 in '[[2,3]]' */
  size_t position; /* in the list directly around it */
} mzp_tuple;

typedef struct {
  const char *name;     /* of the argument */
  const char *expected; /* completes the error "NAME must be " */
  int least, most;      /* numbers in a tuple */
  int deepest;          /* 0, 1, or 2 for a list of paths, in which a null is passed over */
  bool (*visit)(void *context, const mzp_tuple *tuple, mzp_status *status);
  void *context;
} mzp_tuple_reader;

/* Visits each tuple in order; '[]' has none. */
bool mzp_read_tuples(mzp_text text, const mzp_tuple_reader *reader, mzp_status *status);

/* What a JSON string stands for, borrowed if it has no escapes and else written to `*copy`, which
 * the caller frees with mzp_free. Absent on failure. */
mzp_text mzp_string_content(mzp_text quoted, char **copy, mzp_status *status);

#endif
