/* Turns a few bytes a cell into the grid's cells: raw numbers and pixels. The meanings of the words
 * met lately are remembered, so a source with few values is seldom asked about one. */
#ifndef MZP_READ_WORD_MAP_H
#define MZP_READ_WORD_MAP_H

#include "read/reader.h"

enum { MZP_WORDS_REMEMBERED = 64 };

/* The meaning of the bytes of cell `index`. To refuse them, fail the status. */
typedef double mzp_word_meaning(void *context, const uint8_t *word, size_t index);

typedef struct {
  mzp_reader *reader;
  mzp_word_meaning *meaning;
  void *context;
  size_t size; /* of a word: 1, 2, 3, 4, 6 or 8 bytes */
  uint64_t words[MZP_WORDS_REMEMBERED];
  double meanings[MZP_WORDS_REMEMBERED];
  uint8_t is_free[MZP_WORDS_REMEMBERED];
} mzp_word_map;

void mzp_word_map_init(mzp_word_map *map, mzp_reader *reader, size_t size,
                       mzp_word_meaning *meaning, void *context);

/* Fills cell `index` and every `step` cells after it. Calls may come in any order. */
bool mzp_put_words(mzp_word_map *map, size_t index, size_t step, const uint8_t *words,
                   size_t count);

#endif
