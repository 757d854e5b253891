#include "read/word_map.h"

void mzp_word_map_init(mzp_word_map *map, mzp_reader *reader, size_t size,
                       mzp_word_meaning *meaning, void *context) {
  /* No slot starts with a word that hashes to it: 0 goes to slot 0. */
  *map = (mzp_word_map){reader, meaning, context, size, .words = {1}};
}

/* In two pieces if the size is no power of two, since each is then one load. */
MZP_INLINE uint64_t load_cell_word(const uint8_t *bytes, size_t size) {
  size_t head_size = size % 3 ? size : size / 3 * 2;
  uint64_t head = 0, tail = 0;
  memcpy(&head, bytes, head_size);
  memcpy(&tail, bytes + head_size, size - head_size);
  return mzp_little_endian(head) | mzp_little_endian(tail) << 8 * head_size % 64;
}

MZP_INLINE size_t slot_of_word(mzp_word_map *map, const uint8_t *bytes, size_t size, size_t index) {
  uint64_t word = load_cell_word(bytes, size);
  size_t slot = word * 0x9E3779B97F4A7C15U >> 58;
  if (__builtin_expect(map->words[slot] != word, 0)) {
    map->words[slot] = word;
    map->meanings[slot] = map->meaning(map->context, bytes, index);
    map->is_free[slot] = map->meanings[slot] >= 0;
  }
  return slot;
}

/* At most MZP_RUN words. */
MZP_INLINE void put_run_of_words(mzp_word_map *map, size_t index, size_t step, const uint8_t *words,
                                 size_t count, size_t size) {
  mzp_reader *reader = map->reader;
  if (step > 1 || reader->legend.has_costs) {
    for (size_t i = 0; i < count; i++, index += step) {
      size_t slot = slot_of_word(map, words + i * size, size, index);
      if (!mzp_put_meaning(reader, index, map->meanings[slot])) return;
    }
    return;
  }
  uint64_t run = 0;
  for (size_t i = 0; i < count; i++)
    run |= (uint64_t)map->is_free[slot_of_word(map, words + i * size, size, index + i)] << i;
  mzp_or_run(reader->grid->free_bits, index, run);
}

bool mzp_put_words(mzp_word_map *map, size_t index, size_t step, const uint8_t *words,
                   size_t count) {
  for (size_t run = 0; count && mzp_keep_going(map->reader->status, MZP_RUN); count -= run) {
    run = MZP_MIN(count, MZP_RUN);
    if (map->size == 1) put_run_of_words(map, index, step, words, run, 1);
    if (map->size == 2) put_run_of_words(map, index, step, words, run, 2);
    if (map->size == 3) put_run_of_words(map, index, step, words, run, 3);
    if (map->size == 4) put_run_of_words(map, index, step, words, run, 4);
    if (map->size == 6) put_run_of_words(map, index, step, words, run, 6);
    if (map->size == 8) put_run_of_words(map, index, step, words, run, 8);
    index += run * step;
    words += run * map->size;
  }
  return mzp_ok(map->reader->status);
}
