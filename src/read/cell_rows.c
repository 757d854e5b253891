#include "read/cell_rows.h"
#include "read/byte_map.h"
#include <math.h>

static bool states_rectangle(const mzp_read_options *options) {
  return options->rows || options->cols || options->has_top_left;
}

/* The last coordinate along an axis, or `otherwise` if the options give no size for it. */
static int32_t stated_last(int32_t first, int32_t size, int32_t otherwise) {
  return size ? first + (size - 1) : otherwise;
}

bool mzp_cell_rows_init(mzp_cell_rows *rows, const mzp_read_options *options, mzp_status *status) {
  mzp_cell first = options->top_left;
  rows->options = *options;
  rows->allowed = (mzp_box){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
  if (!mzp_legend_init(&rows->legend, options, MZP_LEGEND_OF_VALUES, status)) return false;
  if (options->missing == MZP_AS_FREE && !(options->rows && options->cols))
    return mzp_fail(status, "\"missing\":\"free\" needs the options rows and cols, or the floor "
                            "beyond the outermost rows would be lost");
  if (!states_rectangle(options)) return true;
  if (!mzp_grid_check_extent(options->rows, options->cols, first.row, first.col, status))
    return false;
  rows->allowed = (mzp_box){first,
                            {stated_last(first.row, options->rows, MZP_MAX_COORDINATE),
                             stated_last(first.col, options->cols, MZP_MAX_COORDINATE)}};
  mzp_cell last = {stated_last(first.row, options->rows, first.row),
                   stated_last(first.col, options->cols, first.col)};
  return mzp_canvas_cover(&rows->canvas, (mzp_box){first, last}, status);
}

/* A text is known by 51 bits of its FNV-1a hash, which two share by chance once in 10^15. */
static uint64_t key_of_value(const mzp_value *value) {
  uint64_t key = 0xCBF29CE484222325U;
  if (value->kind == MZP_VALUE_NUMBER) {
    double number = value->number + 0.0; /* -0 + 0 is 0 */
    memcpy(&key, &number, sizeof key);
    return key;
  }
  key += value->kind;
  for (size_t i = 0; value->kind == MZP_VALUE_TEXT && i < value->text.size; i++)
    key = (key ^ (uint8_t)value->text.bytes[i]) * 0x100000001B3U;
  return (key ^ key >> 32) | 0xFFF8000000000000U;
}

/* The slot that holds the key's code, or else the empty one where it belongs. */
MZP_INLINE uint32_t *slot_of_key(const mzp_cell_rows *rows, uint64_t key) {
  size_t at = (size_t)((key ^ key >> 32) * 0x9E3779B97F4A7C15U >> 32);
  for (;; at++) {
    uint32_t *slot = &rows->slots[at & (rows->slot_count - 1)];
    if (!*slot || rows->values.items[*slot - 1].key == key) return slot;
  }
}

/* 0 for a value not met before. Most grids have one or two, which need no table. */
MZP_INLINE uint32_t code_of_key(const mzp_cell_rows *rows, uint64_t key) {
  if (rows->slots) return *slot_of_key(rows, key);
  uint32_t code = 0;
  for (uint32_t i = 0; i < rows->values.count; i++)
    code |= rows->values.items[i].key == key ? i + 1 : 0;
  return code;
}

static bool grow_value_slots(mzp_cell_rows *rows, mzp_status *status) {
  size_t count = MZP_MAX(rows->slot_count * 2, 64);
  uint32_t *slots = mzp_alloc_zeroed(count, sizeof *slots, status);
  if (!slots) return false;
  mzp_free(rows->slots);
  rows->slots = slots;
  rows->slot_count = count;
  for (uint32_t i = 0; i < rows->values.count && mzp_keep_going(status, 1); i++)
    *slot_of_key(rows, rows->values.items[i].key) = i + 1;
  return mzp_ok(status);
}

static mzp_shown_value show_value(const mzp_value *value) {
  mzp_shown_value shown = {key_of_value(value), "NULL"};
  if (value->kind == MZP_VALUE_NUMBER)
    sqlite3_snprintf(sizeof shown.text, shown.text, "%.15g", value->number);
  else if (value->kind != MZP_VALUE_NULL)
    sqlite3_snprintf(sizeof shown.text, shown.text, "'%.*s'", MZP_SHOWN(value->text));
  return shown;
}

[[gnu::noinline]] static bool refuse_second_value(const mzp_cell_rows *rows, mzp_cell cell,
                                                  uint32_t first_code, const mzp_value *second,
                                                  mzp_status *status) {
  mzp_shown_value first = {rows->values.items[first_code - 1].key, "an earlier text"};
  mzp_value number = {MZP_VALUE_NUMBER, 0, {}};
  memcpy(&number.number, &first.key, sizeof first.key);
  if (!isnan(number.number)) first = show_value(&number);
  for (size_t i = 0; i < rows->shown.count; i++)
    if (rows->shown.items[i].key == first.key) first = rows->shown.items[i];
  mzp_shown_value later = show_value(second);
  return mzp_fail(status,
                  "cell (%d, %d) has two different values, %s and %s; keep one level's rows with "
                  "WHERE or GROUP BY",
                  cell.row, cell.col, first.text, later.text);
}

/* The code of a value not met before; 0 on failure. */
[[gnu::noinline]] static uint32_t add_distinct_value(mzp_cell_rows *rows, mzp_cell cell,
                                                     const mzp_value *value, mzp_status *status) {
  enum { MOST_SHOWN = 256, MOST_WITHOUT_SLOTS = 2 };
  mzp_distinct_value distinct = {key_of_value(value), mzp_legend_meaning(&rows->legend, *value)};
  if (distinct.meaning < MZP_MEANS_WALL)
    return mzp_legend_refuse(&rows->legend, *value, cell, status);
  bool keeps_shown = value->kind != MZP_VALUE_NUMBER && rows->shown.count < MOST_SHOWN;
  if ((keeps_shown && !MZP_APPEND(&rows->shown, show_value(value), status)) ||
      (rows->values.count >= MOST_WITHOUT_SLOTS && 2 * rows->values.count >= rows->slot_count &&
       !grow_value_slots(rows, status)) ||
      (rows->values.count == UINT8_MAX && !mzp_canvas_widen(&rows->canvas, status)) ||
      !MZP_APPEND(&rows->values, distinct, status))
    return 0;
  if (rows->slots) *slot_of_key(rows, distinct.key) = (uint32_t)rows->values.count;
  if (value->kind == MZP_VALUE_NUMBER && value->number >= 0 &&
      value->number < sizeof rows->small_codes && value->number == (int)value->number &&
      rows->values.count <= UINT8_MAX)
    rows->small_codes[(int)value->number] = (uint8_t)rows->values.count;
  return (uint32_t)rows->values.count;
}

[[gnu::noinline]] static bool make_room_for_cell(mzp_cell_rows *rows, mzp_cell cell,
                                                 mzp_status *status) {
  mzp_box box = rows->allowed;
  if (cell.row < box.first.row || cell.row > box.last.row || cell.col < box.first.col ||
      cell.col > box.last.col)
    return mzp_fail(status,
                    "cell (%d, %d) is outside the rectangle that the options rows, cols and "
                    "top_left give (rows %d..%d, cols %d..%d)",
                    cell.row, cell.col, box.first.row, box.last.row, box.first.col, box.last.col);
  return mzp_canvas_cover(&rows->canvas, (mzp_box){cell, cell}, status);
}

bool mzp_cell_rows_add(mzp_cell_rows *rows, mzp_cell cell, const mzp_value *value,
                       mzp_status *status) {
  if (!mzp_canvas_uses(&rows->canvas, cell) && !make_room_for_cell(rows, cell, status))
    return false;
  uint32_t code = code_of_key(rows, key_of_value(value));
  if (!code) code = add_distinct_value(rows, cell, value, status);
  if (!code) return false;
  size_t index = mzp_canvas_index(&rows->canvas, cell);
  uint32_t before = mzp_canvas_get(&rows->canvas, index);
  mzp_canvas_set(&rows->canvas, index, code);
  return !before || before == code || refuse_second_value(rows, cell, before, value, status);
}

typedef struct {
  const mzp_cell_rows *rows;
  mzp_reader reader;
} cell_rows_filling;

static double meaning_of_code(const cell_rows_filling *filling, uint32_t code, size_t index) {
  if (code) return filling->rows->values.items[code - 1].meaning;
  return mzp_required_meaning(&filling->reader, (mzp_value){MZP_VALUE_ABSENT, 0, {}}, index);
}

static double meaning_of_byte_code(void *filling, uint8_t code, size_t index) {
  return meaning_of_code(filling, code, index);
}

static void fill_from_canvas(cell_rows_filling *filling) {
  mzp_reader *reader = &filling->reader;
  const mzp_canvas *canvas = &filling->rows->canvas;
  /* Rows that lie end to end go in one piece. */
  size_t size = mzp_grid_size(reader->grid),
         piece = canvas->cols == (size_t)reader->grid->cols ? size : (size_t)reader->grid->cols;
  size_t from = mzp_canvas_index(canvas, canvas->used.first);
  mzp_byte_map map;
  if (!canvas->wide) mzp_byte_map_init(&map, reader, meaning_of_byte_code, filling);
  for (size_t to = 0; to < size && mzp_ok(reader->status); to += piece, from += canvas->cols) {
    if (!canvas->wide) mzp_put_bytes(&map, to, canvas->codes + from, piece);
    for (size_t i = 0; canvas->wide && i < piece && mzp_keep_going(reader->status, 1); i++)
      mzp_put_meaning(reader, to + i,
                      meaning_of_code(filling, mzp_canvas_get(canvas, from + i), to + i));
  }
}

mzp_grid *mzp_cell_rows_finish(mzp_cell_rows *rows, mzp_isa isa, mzp_status *status) {
  mzp_box box = rows->canvas.used;
  rows->options.has_top_left = true;
  rows->options.top_left = box.first;
  cell_rows_filling filling = {rows, {&rows->options, false, isa, status, .legend = rows->legend}};
  rows->legend = (mzp_legend){}; /* the reader owns it now */
  if (mzp_reader_begin(&filling.reader, box.last.row - box.first.row + 1,
                       box.last.col - box.first.col + 1, false))
    fill_from_canvas(&filling);
  return mzp_reader_finish(&filling.reader);
}

void mzp_cell_rows_release(mzp_cell_rows *rows) {
  mzp_legend_release(&rows->legend);
  mzp_free(rows->canvas.codes);
  mzp_free(rows->values.items);
  mzp_free(rows->shown.items);
  mzp_free(rows->slots);
}
