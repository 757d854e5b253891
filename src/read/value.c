#include "read/value.h"
#include "base/memory.h"
#include "read/lines.h"
#include <math.h>

mzp_value mzp_number_value(double number) {
  return (mzp_value){isnan(number) ? MZP_VALUE_NULL : MZP_VALUE_NUMBER, number, {}};
}

static bool parse_number_word(mzp_text text, double *number) {
  static const struct {
    char word[10];
    double number;
  } words[] = {{"true", 1},
               {"false", 0},
               {"null", NAN},
               {"none", NAN},
               {"nan", NAN},
               {"inf", INFINITY},
               {"+inf", INFINITY},
               {"-inf", -INFINITY},
               {"infinity", INFINITY},
               {"-infinity", -INFINITY}};
  if (text.size < 3 || text.size >= sizeof words->word) return false;
  for (size_t i = 0; i < MZP_COUNT_OF(words); i++) {
    const char *word = words[i].word;
    if ((text.bytes[0] | 0x20) != word[0] || strlen(word) != text.size) continue;
    *number = words[i].number;
    if (sqlite3_strnicmp(word, text.bytes, (int)text.size) == 0) return true;
  }
  return false;
}

/* No-break spaces come with whatever is pasted from a web page. */
static mzp_text without_any_spaces(mzp_text text) {
  while ((text = mzp_trim(text)).size > 2) {
    if (mzp_begins_with(text, "\xC2\xA0"))
      text = mzp_after(text, 2);
    else if (mzp_begins_with(mzp_after(text, text.size - 2), "\xC2\xA0"))
      text.size -= 2;
    else
      break;
  }
  return text;
}

mzp_value mzp_text_value(mzp_text text) {
  if (text.size == 1) {
    bool is_digit = mzp_is_digit(*text.bytes);
    return (mzp_value){is_digit ? MZP_VALUE_NUMBER : MZP_VALUE_TEXT,
                       is_digit ? *text.bytes - '0' : 0, text};
  }
  mzp_value value = {text.size ? MZP_VALUE_TEXT : MZP_VALUE_ABSENT, 0, {}};
  mzp_text bare = without_any_spaces(text);
  double number = 0;
  if (mzp_parse_number(bare, &number) || parse_number_word(bare, &number))
    value = mzp_number_value(number);
  value.text = bare.size ? bare : text;
  return value;
}

bool mzp_says_missing(mzp_value value) {
  static const char *const words[] = {"NA",    "<NA>",    "N/A",     "n/a",    "#N/A",   "#REF!",
                                      "#NUM!", "#DIV/0!", "#VALUE!", "#NAME?", "#NULL!", "#ERROR!"};
  if (value.kind != MZP_VALUE_TEXT || value.text.size < 2) return false;
  for (size_t i = 0; i < MZP_COUNT_OF(words); i++)
    if (mzp_text_is(value.text, words[i])) return true;
  return false;
}
