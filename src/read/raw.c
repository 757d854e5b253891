/* An application's own cells: little-endian numbers of one type, in reading order. */
#include "read/byte_map.h"
#include "read/word_map.h"

static const struct {
  const char *name;
  size_t size;
} raw_types[] = {
    [MZP_RAW_UINT8] = {"uint8", 1},     [MZP_RAW_INT8] = {"int8", 1},
    [MZP_RAW_UINT16] = {"uint16", 2},   [MZP_RAW_INT32] = {"int32", 4},
    [MZP_RAW_FLOAT32] = {"float32", 4}, [MZP_RAW_FLOAT64] = {"float64", 8},
};

static double raw_number(mzp_raw_type type, uint64_t bits) {
  uint32_t low = (uint32_t)bits;
  float single;
  double whole;
  memcpy(&single, &low, sizeof single);
  memcpy(&whole, &bits, sizeof whole);
  if (type == MZP_RAW_FLOAT32) return single;
  if (type == MZP_RAW_FLOAT64) return whole;
  return type == MZP_RAW_INT8 ? (int8_t)low : (int32_t)low;
}

/* The options spell numbers in decimal, and the 0.1 there is not the float nearest to it. */
static double as_the_options_spell(const mzp_legend *legend, double number) {
  for (size_t i = 0; i < legend->entries.count; i++) {
    const mzp_value *named = &legend->entries.items[i].value;
    if (named->kind == MZP_VALUE_NUMBER && (float)named->number == number) return named->number;
  }
  return number;
}

static double meaning_of_raw(const mzp_reader *reader, uint64_t bits, size_t index) {
  double number = raw_number(reader->options->type, bits);
  if (reader->options->type == MZP_RAW_FLOAT32) {
    number = as_the_options_spell(&reader->legend, number);
    mzp_keep_going(reader->status, reader->legend.entries.count);
  }
  return mzp_required_meaning(reader, mzp_number_value(number), index);
}

static double meaning_of_raw_byte(void *reader, uint8_t byte, size_t index) {
  return meaning_of_raw(reader, byte, index);
}

static double meaning_of_raw_word(void *context, const uint8_t *word, size_t index) {
  const mzp_reader *reader = context;
  uint64_t bits = 0;
  memcpy(&bits, word, raw_types[reader->options->type].size);
  return meaning_of_raw(reader, mzp_little_endian(bits), index);
}

static bool put_raw_cells(mzp_reader *reader, const void *bytes, size_t size) {
  if (size == 1) {
    mzp_byte_map map;
    return mzp_byte_map_init(&map, reader, meaning_of_raw_byte, reader) &&
           mzp_put_bytes(&map, 0, bytes, mzp_grid_size(reader->grid));
  }
  mzp_word_map map;
  mzp_word_map_init(&map, reader, size, meaning_of_raw_word, reader);
  return mzp_put_words(&map, 0, 1, bytes, mzp_grid_size(reader->grid));
}

bool mzp_read_raw(mzp_reader *reader, mzp_text bytes) {
  enum {
    HONOURED = MZP_HONOURS_LEGEND | MZP_HONOURS_MISSING | MZP_HONOURS_TYPE | MZP_HONOURS_SIZE
  };
  const mzp_read_options *options = reader->options;
  if (!mzp_reader_honours(reader, HONOURED, "raw cells") ||
      !mzp_reader_use_legend(reader, MZP_LEGEND_OF_VALUES))
    return false;
  if (!options->cols) return mzp_fail(reader->status, "raw cells need the option cols beside type");
  uint64_t row_size = (uint64_t)options->cols * raw_types[options->type].size;
  if (bytes.size % row_size)
    return mzp_fail(
        reader->status, "%lld bytes do not fill rows of cols %d and type %s, which take %lld each",
        (long long)bytes.size, options->cols, raw_types[options->type].name, (long long)row_size);
  return mzp_reader_begin(reader, (int64_t)(bytes.size / row_size), options->cols, false) &&
         put_raw_cells(reader, bytes.bytes, raw_types[options->type].size);
}
