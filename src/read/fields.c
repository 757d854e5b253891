#include "read/fields.h"

void mzp_fields_init(mzp_fields *fields, mzp_reader *reader, char separator, mzp_text source) {
  fields->reader = reader;
  fields->separator = separator;
  fields->end = source.bytes + source.size;
  fields->index = 0;
  memset(fields->spellings, 0, sizeof fields->spellings);
}

MZP_INLINE size_t slot_of_spelling(uint64_t spelling) {
  return spelling * 0x9E3779B97F4A7C15U >> 56;
}

static void learn_field(mzp_fields *fields, mzp_text spelling, double meaning, uint32_t symbol) {
  mzp_text head = {spelling.bytes, MZP_MIN(spelling.size, 8)};
  if (!head.size || symbol >= 0x80 || (spelling.size > 8 && mzp_has_byte(head, fields->separator)))
    return;
  uint64_t bytes = 0;
  for (size_t i = 0; i < head.size; i++) bytes |= (uint64_t)(uint8_t)spelling.bytes[i] << 8 * i;
  size_t slot = slot_of_spelling(bytes);
  fields->spellings[slot] = bytes;
  fields->long_spellings[slot] = spelling;
  fields->meanings[slot] = meaning;
  fields->symbols[slot] = (uint8_t)symbol;
  fields->is_free[slot] = meaning >= 0;
}

bool mzp_put_field(mzp_fields *fields, mzp_value value, mzp_text spelling) {
  mzp_reader *reader = fields->reader;
  size_t index = fields->index++;
  double meaning = reader->grid ? mzp_required_meaning(reader, value, index) : 0;
  uint32_t symbol = reader->keep_symbols ? mzp_only_character(value.text) : 0;
  learn_field(fields, spelling, meaning, symbol);
  if (!mzp_keep_going(reader->status, 1)) return false;
  return !reader->grid ||
         (mzp_put_meaning(reader, index, meaning) && mzp_put_symbol(reader, index, symbol));
}

/* Cuts eight bytes after the first separator and returns how many are left; 0 if there is none. A
 * field of one character is tested for apart, so that the CPU can guess ahead. */
MZP_INLINE size_t cut_at_separator(uint64_t *bytes, uint64_t separators) {
  uint64_t differs = *bytes ^ separators;
  if (!(differs & 0xFF00) && (differs & 0xFF)) {
    *bytes &= 0xFFFF;
    return 2;
  }
  uint64_t found = (differs - 0x0101010101010101U) & ~differs & 0x8080808080808080U;
  *bytes &= found ^ (found - 1);
  return found ? (size_t)__builtin_ctzll(found) / 8 + 1 : 0;
}

/* The size of the slot's long spelling if the text at `at` has it, else 0. */
static size_t match_long_spelling(const mzp_fields *fields, size_t slot, const char *at) {
  mzp_text known = fields->long_spellings[slot];
  bool fits = known.size <= (size_t)(fields->end - at);
  return fits && memcmp(at, known.bytes, known.size) == 0 ? known.size : 0;
}

/* Writes the slots of up to `most` known fields, steps over them and returns how many. */
static size_t find_known_fields(const mzp_fields *fields, const char **cursor, const char *limit,
                                uint8_t *restrict slots, size_t most) {
  uint64_t separators = (uint8_t)fields->separator * 0x0101010101010101U;
  const char *at = *cursor, *taken = at;
  size_t count = 0;
  while (count < most && at < limit) {
    uint64_t bytes = mzp_load64(at);
    if (__builtin_expect((uint8_t)bytes <= ' ', 0) && mzp_is_blank(*at) &&
        (*at != '\t' || fields->separator != '\t')) {
      at++;
      continue;
    }
    size_t size = cut_at_separator(&bytes, separators), slot = slot_of_spelling(bytes);
    if (fields->spellings[slot] != bytes) break;
    if (__builtin_expect(!size, 0)) {
      size = bytes ? match_long_spelling(fields, slot, at) : 0;
      if (!size) break;
    }
    slots[count++] = (uint8_t)slot;
    taken = at += size;
  }
  *cursor = taken;
  return count;
}

static void put_slots(const mzp_fields *fields, const uint8_t *slots, size_t count) {
  mzp_reader *reader = fields->reader;
  if (reader->legend.has_costs) {
    for (size_t i = 0; i < count && mzp_ok(reader->status); i++)
      mzp_put_meaning(reader, fields->index + i, fields->meanings[slots[i]]);
  } else {
    uint64_t run = 0;
    for (size_t i = count; i > 0; i--) run = run * 2 + fields->is_free[slots[i - 1]];
    mzp_or_run(reader->grid->free_bits, fields->index, run);
  }
  if (!reader->keep_symbols) return;
  for (size_t i = 0; i < count; i++)
    mzp_put_symbol(reader, fields->index + i, fields->symbols[slots[i]]);
}

mzp_text mzp_put_known_fields(mzp_fields *fields, mzp_text rest, size_t end_index) {
  if (fields->end - rest.bytes < 8) return rest;
  const char *at = rest.bytes, *end = at + rest.size, *limit = MZP_MIN(end, fields->end - 7);
  uint8_t slots[MZP_RUN];
  size_t count = 0;
  do {
    count =
        find_known_fields(fields, &at, limit, slots, MZP_MIN(end_index - fields->index, MZP_RUN));
    if (count && fields->reader->grid) put_slots(fields, slots, count);
    fields->index += count;
  } while (count == MZP_RUN && mzp_keep_going(fields->reader->status, MZP_RUN));
  return at < end ? (mzp_text){at, (size_t)(end - at)} : (mzp_text){end, 0};
}
