#include "read/fields.h"
#include "base/decimal.h"

void mzp_fields_init(mzp_fields *fields, mzp_reader *reader, char separator, mzp_text source) {
  fields->reader = reader;
  fields->separator = separator;
  fields->end = source.bytes + source.size;
  size_t last = source.size - MZP_MIN(source.size, MZP_DECIMAL_SLACK + 1);
  while (last && source.bytes[last] != separator) last--;
  fields->numbers_end = source.bytes + last;
  fields->mark = '.';
  fields->index = fields->learnt = 0;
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
  fields->learnt += fields->spellings[slot] != bytes || spelling.size > 8;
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
    if (__builtin_expect((uint8_t)bytes <= ' ', 0) && mzp_is_padding(*at, fields->separator)) {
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

/* Likewise while they take `size` bytes each, as in most tables. The CPU can then run ahead. */
static size_t find_fields_of_size(const mzp_fields *fields, const char **cursor, size_t size,
                                  uint8_t *restrict slots, size_t most) {
  uint64_t mask = UINT64_MAX >> (64 - 8 * size);
  const char *last_byte = *cursor + size - 1, *at = *cursor;
  size_t count = 0;
  for (; count < most && last_byte[count * size] == fields->separator; count++, at += size) {
    uint64_t bytes = mzp_load64(at) & mask;
    size_t slot = slot_of_spelling(bytes);
    if (fields->spellings[slot] != bytes) break;
    slots[count] = (uint8_t)slot;
  }
  *cursor = at;
  return count;
}

static void put_slots(const mzp_fields *fields, const uint8_t *slots, size_t count) {
  mzp_reader *reader = fields->reader;
  if (reader->legend.has_costs) {
    for (size_t i = 0; i < count && mzp_ok(reader->status); i++)
      mzp_put_meaning(reader, fields->index + i, fields->meanings[slots[i]]);
  } else {
    uint64_t run = 0;
#pragma GCC unroll 4
    for (size_t i = count; i > 0; i--) run = run * 2 + fields->is_free[slots[i - 1]];
    mzp_or_run(reader->grid->free_bits, fields->index, run);
  }
  if (!reader->keep_symbols) return;
  for (size_t i = 0; i < count; i++)
    mzp_put_symbol(reader, fields->index + i, fields->symbols[slots[i]]);
}

/* Parses up to `most` fields that are plain numbers, and returns how many. `ends` gets what follows
 * each one's separator. */
[[gnu::noinline]] static size_t scan_plain_numbers(const mzp_fields *fields, const char *at,
                                                   const char *end, double *restrict numbers,
                                                   const char **restrict ends, size_t most) {
  char separator = fields->separator, mark = fields->mark;
  size_t count = 0;
  end = MZP_MIN(end, fields->numbers_end);
  while (count < most && at < end) {
    if (mzp_is_padding(*at, separator)) {
      at++;
      continue;
    }
    at = mzp_scan_decimal(at, mark, &numbers[count]);
    if (!at || *at != separator) break;
    ends[count++] = ++at;
  }
  return count;
}

/* A digit is a symbol if it is all of its field, which ends at `end`. */
static uint32_t symbol_of_number(const char *first, const char *end) {
  mzp_text text = mzp_trim((mzp_text){first, (size_t)(end - 1 - first)});
  return text.size == 1 ? (uint8_t)*text.bytes : 0;
}

/* Returns how many were put: a number with no meaning is left for mzp_put_field to refuse. */
static size_t put_plain_numbers(const mzp_fields *fields, const double *numbers, size_t count) {
  mzp_reader *reader = fields->reader;
  const mzp_legend *legend = &reader->legend;
  double above = legend->own_costs_above, below = legend->own_costs_below;
  double *restrict costs = reader->grid->costs ? reader->grid->costs + fields->index : nullptr;
  uint64_t spelt_out = 0;
  size_t done = 0;
  for (; done < count; done++) {
    double meaning = numbers[done];
    bool is_own_cost = meaning > above && meaning < below;
    if (is_own_cost && costs) {
      costs[done] = meaning;
      spelt_out |= (uint64_t)1 << done;
      continue;
    }
    if (!is_own_cost)
      meaning = mzp_legend_meaning(legend, (mzp_value){MZP_VALUE_NUMBER, meaning, {}});
    if (meaning < MZP_MEANS_WALL || !mzp_put_meaning(reader, fields->index + done, meaning)) break;
  }
  mzp_or_run(reader->grid->free_bits, fields->index, spelt_out);
  return done;
}

/* These two put up to `most` fields, step over them and return how many. */
static size_t put_run_of_numbers(const mzp_fields *fields, const char **at, const char *end,
                                 size_t most) {
  mzp_reader *reader = fields->reader;
  double numbers[MZP_RUN];
  const char *starts[MZP_RUN + 1];
  starts[0] = *at;
  size_t count = scan_plain_numbers(fields, *at, end, numbers, starts + 1, most);
  for (size_t i = 0; reader->grid && reader->keep_symbols && i < count; i++)
    if (starts[i + 1][-2] == '0' + numbers[i])
      mzp_put_symbol(reader, fields->index + i, symbol_of_number(starts[i], starts[i + 1]));
  size_t done = reader->grid && count ? put_plain_numbers(fields, numbers, count) : count;
  *at = starts[MZP_MIN(done, count)];
  return done;
}

static size_t put_run_of_known(const mzp_fields *fields, const char **at, const char *end,
                               size_t most) {
  uint8_t slots[MZP_RUN];
  if (fields->end - *at < 8) return 0;
  const char *limit = MZP_MIN(end, fields->end - 7);
  uint64_t first = mzp_load64(*at);
  size_t size = cut_at_separator(&first, (uint8_t)fields->separator * 0x0101010101010101U);
  size_t count = 0;
  if (size && *at < limit)
    count =
        find_fields_of_size(fields, at, size, slots, MZP_MIN(most, (size_t)(limit - *at) / size));
  count += find_known_fields(fields, at, limit, slots + count, most - count);
  if (count && fields->reader->grid) put_slots(fields, slots, count);
  return count;
}

mzp_text mzp_put_known_fields(mzp_fields *fields, mzp_text rest, size_t end_index) {
  enum { MANY_SPELLINGS = 24 };
  bool has_many = fields->learnt > MANY_SPELLINGS && fields->mark;
  const char *at = rest.bytes, *end = at + rest.size;
  size_t count = 0;
  do {
    size_t most = MZP_MIN(end_index - fields->index, MZP_RUN);
    count = has_many ? put_run_of_numbers(fields, &at, end, most) : 0;
    if (!count) count = put_run_of_known(fields, &at, end, most);
    fields->index += count;
  } while ((has_many ? count : count == MZP_RUN) && mzp_keep_going(fields->reader->status, count));
  return at < end ? (mzp_text){at, (size_t)(end - at)} : (mzp_text){end, 0};
}
