/* What a source has in one cell, before the legend gives it a meaning. */
#ifndef MZP_READ_VALUE_H
#define MZP_READ_VALUE_H

#include "base/text.h"
#include <string.h>

typedef enum { MZP_VALUE_NUMBER, MZP_VALUE_TEXT, MZP_VALUE_NULL, MZP_VALUE_ABSENT } mzp_value_kind;

typedef struct {
  mzp_value_kind kind;
  double number;
  mzp_text text; /* as the source spelt it, if it did */
} mzp_value;

/* NaN is NULL. */
mzp_value mzp_number_value(double number);

/* Numbers, true, false, inf, nan and null are known by their usual spellings; '' is absent. Blanks
 * round a value are no part of it. */
mzp_value mzp_text_value(mzp_text text);

/* Whether it is a text such as NA or #REF!, which programs write for a value that they lack. */
bool mzp_says_missing(mzp_value value);

/* By kind first, so numbers sort before all else. */
static inline int mzp_compare_values(const mzp_value *a, const mzp_value *b) {
  if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
  if (a->kind == MZP_VALUE_NUMBER) return (a->number > b->number) - (a->number < b->number);
  if (a->kind != MZP_VALUE_TEXT) return 0;
  if (a->text.size != b->text.size) return a->text.size < b->text.size ? -1 : 1;
  return memcmp(a->text.bytes, b->text.bytes, a->text.size);
}

static inline bool mzp_same_value(mzp_value a, mzp_value b) {
  return mzp_compare_values(&a, &b) == 0;
}

#endif
