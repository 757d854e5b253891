/* What each fuzzer does with an input: some lines of text, then a source of any bytes. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <stddef.h>

enum { MOST_CHECKS = 24 };

/* In the SQL, ?1 is the source, ?2 the packed grid, and ?3 onwards the lines, NULL if empty. */
typedef struct {
  const char *name;
  int lines;
  const char *makers[3];           /* each gives a packed grid, or fails */
  const char *checks[MOST_CHECKS]; /* run on each small grid made; none may give 0 */
} fuzz_target;

/* Ends with a target that has no name. */
extern const fuzz_target FUZZ_TARGETS[];

#endif
