#include "search/jump/corners.h"
#include "base/transpose.h"

static size_t whole_words(int32_t side) {
  return ((size_t)side + 2 + 63) / 64;
}

/* Scans read two words to either side of a plane. */
static size_t plane_bytes(const mzp_corners *corners) {
  return corners->row_bits * corners->col_bits / 8 + MZP_BITS_SLACK;
}

static void copy_free_rows(mzp_corners *corners, mzp_status *status) {
  const mzp_grid *grid = corners->grid;
  for (int32_t row = 0; row < grid->rows && mzp_keep_going(status, corners->row_bits / 64); row++) {
    uint8_t *line = corners->free + mzp_row_position(corners, row, -1) / 8;
    for (int32_t at = 0; at <= grid->cols; at += MZP_RUN)
      mzp_store64(line + at / 8, mzp_grid_run(grid, (mzp_cell){row, at - 1}, MZP_RUN));
  }
}

/* The first of `count` zeroed planes in a new block. */
static uint8_t *new_planes(const mzp_corners *corners, size_t count, uint8_t **block,
                           mzp_status *status) {
  *block = mzp_alloc_zeroed(1, MZP_BITS_SLACK + count * plane_bytes(corners), status);
  return *block ? *block + MZP_BITS_SLACK : nullptr;
}

/* For 64 cells: those that are walls, and those that are corners of a wall up-left and so on. */
typedef struct {
  uint64_t walls, up_left, up_right, down_left, down_right;
} corner_word;

MZP_INLINE corner_word corners_in_word(const uint8_t *free, size_t line) {
  uint64_t here[3], left[3], right[3];
#pragma GCC unroll 3
  for (size_t i = 0; i < 3; i++) {
    const uint8_t *word = free + i * line - line;
    here[i] = mzp_load64(word);
    left[i] = here[i] << 1 | word[-1] >> 7;
    right[i] = here[i] >> 1 | (uint64_t)word[8] << 63;
  }
  return (corner_word){~here[1], here[0] & left[1] & ~left[0], here[0] & right[1] & ~right[0],
                       here[2] & left[1] & ~left[2], here[2] & right[1] & ~right[2]};
}

static void number_corners(mzp_corners *corners, mzp_status *status) {
  size_t line = corners->row_bits / 8, end = line * (size_t)(corners->grid->rows + 1);
  uint32_t count = 0;
  for (size_t at = line; at < end && mzp_keep_going(status, 1); at += 8) {
    corner_word word = corners_in_word(corners->free + at, line);
    uint64_t numbered =
        (word.up_left | word.up_right | word.down_left | word.down_right) & ~word.walls;
    mzp_store64(corners->numbered + at, numbered);
    corners->numbers[at / 8] = count;
    count += (uint32_t)mzp_count_ones(numbered);
  }
  corners->count = count;
}

static mzp_corners *new_corners(const mzp_grid *grid, mzp_status *status) {
  mzp_corners *corners = mzp_alloc(1, sizeof *corners, status);
  if (!corners) return nullptr;
  memset(corners, 0, offsetof(mzp_corners, guests));
  corners->grid = grid;
  corners->row_bits = 64 * whole_words(grid->cols);
  corners->col_bits = 64 * whole_words(grid->rows);
  corners->free = new_planes(corners, 2, &corners->block, status);
  corners->numbers = mzp_alloc(plane_bytes(corners) / 8, sizeof *corners->numbers, status);
  if (mzp_ok(status)) {
    corners->numbered = corners->free + plane_bytes(corners);
    copy_free_rows(corners, status);
    number_corners(corners, status);
  }
  if (mzp_ok(status)) return corners;
  mzp_corners_release(corners);
  return nullptr;
}

/* From a plane of free cells with `lines` lines of the grid, each `line` bytes long. */
static void add_stops(const mzp_corners *corners, mzp_stops *stops, mzp_stop_kind kind,
                      const uint8_t *free, size_t line, int32_t lines, mzp_status *status) {
  uint8_t *block, *first = new_planes(corners, 2, &block, status);
  if (!first) return;
  uint8_t *second = first + plane_bytes(corners);
  size_t end = line * (size_t)(lines + 1);
  for (size_t at = line; at < end && mzp_keep_going(status, 1); at += 8) {
    corner_word word = corners_in_word(free + at, line);
    mzp_store64(first + at, word.walls | word.down_left |
                                (kind == MZP_WALL_ENDS ? word.up_left : word.up_right));
    mzp_store64(second + at, word.walls | word.down_right |
                                 (kind == MZP_WALL_ENDS ? word.up_right : word.up_left));
  }
  for (uint8_t *plane = first; plane <= second; plane += plane_bytes(corners)) {
    memset(plane, 0xFF, line);
    memset(plane + end, 0xFF, line);
  }
  if (mzp_ok(status))
    *stops = (mzp_stops){block, {first, second}};
  else
    mzp_free(block);
}

bool mzp_corners_prepare(mzp_corners **made, const mzp_grid *grid, mzp_stop_kind kind, bool eight,
                         mzp_status *status) {
  if (!*made) *made = new_corners(grid, status);
  mzp_corners *corners = *made;
  if (!corners) return false;
  if (!corners->by_row[kind].block)
    add_stops(corners, &corners->by_row[kind], kind, corners->free, corners->row_bits / 8,
              grid->rows, status);
  if (!eight || corners->by_col[kind].block) return mzp_ok(status);
  uint8_t *block, *transposed = new_planes(corners, 1, &block, status);
  if (!transposed) return false;
  mzp_transpose_bits(corners->free, corners->col_bits, corners->row_bits, transposed, status);
  add_stops(corners, &corners->by_col[kind], kind, transposed, corners->col_bits / 8, grid->cols,
            status);
  mzp_free(block);
  return mzp_ok(status);
}

static void patch_bit(mzp_corners *corners, uint8_t *plane, size_t at, bool value) {
  corners->patched.items[corners->patched.count++] =
      (mzp_patch_record){plane + at / 8, plane[at / 8]};
  mzp_put_bit(plane, at, value);
}

/* Puts a cell in one of the planes by row, and in one of those by column. */
static void patch_stop(mzp_corners *corners, mzp_stop_kind kind, mzp_cell cell, int by_row,
                       int by_col) {
  patch_bit(corners, corners->by_row[kind].planes[by_row],
            mzp_row_position(corners, cell.row, cell.col), true);
  if (corners->by_col[kind].block)
    patch_bit(corners, corners->by_col[kind].planes[by_col],
              mzp_col_position(corners, cell.row, cell.col), true);
}

/* A stop that is no corner does no harm, so a new wall gets all four without a look at them. */
bool mzp_corners_patch(mzp_corners *corners, mzp_stop_kind kind, const mzp_cells *ends,
                       const mzp_cells *walls, mzp_status *status) {
  enum { BITS_A_WALL = 13, BITS_AN_END = 4 };
  if (!MZP_RESERVE(&corners->patched, BITS_A_WALL * walls->count + BITS_AN_END * ends->count,
                   status))
    return false;
  corners->ends = ends;
  for (size_t i = 0; i < ends->count; i++)
    for (int plane = 0; plane < 2; plane++) patch_stop(corners, kind, ends->items[i], plane, plane);
  for (size_t i = 0; i < walls->count; i++) {
    mzp_cell wall = walls->items[i];
    patch_bit(corners, corners->free, mzp_row_position(corners, wall.row, wall.col), false);
    for (int up = 0; up < 2; up++) {
      patch_stop(corners, kind, wall, up, up);
      for (int left = 0; left < 2; left++)
        patch_stop(corners, kind, (mzp_cell){wall.row + 1 - 2 * up, wall.col + 1 - 2 * left}, left,
                   up);
    }
  }
  return true;
}

void mzp_corners_unpatch(mzp_corners *corners) {
  while (corners->patched.count) {
    mzp_patch_record record = corners->patched.items[--corners->patched.count];
    *record.byte = record.was;
  }
  corners->guest_count = 0;
}

bool mzp_corners_is_end(const mzp_corners *corners, mzp_short_cell cell) {
  for (size_t i = 0; i < corners->ends->count; i++)
    if (mzp_same_cell(corners->ends->items[i], mzp_lengthen(cell))) return true;
  return false;
}

uint32_t mzp_corners_guest(mzp_corners *corners, mzp_short_cell cell) {
  uint32_t at = 0;
  while (at < corners->guest_count && memcmp(&corners->guests[at], &cell, sizeof cell) != 0) at++;
  if (at == corners->guest_count) corners->guests[corners->guest_count++] = cell;
  return corners->count + at;
}

size_t mzp_corners_bytes(const mzp_corners *corners) {
  if (!corners) return 0;
  size_t bytes = sizeof *corners + mzp_block_bytes(corners->block) +
                 mzp_block_bytes(corners->numbers) +
                 corners->patched.capacity * sizeof *corners->patched.items;
  for (int kind = 0; kind < 2; kind++)
    bytes +=
        mzp_block_bytes(corners->by_row[kind].block) + mzp_block_bytes(corners->by_col[kind].block);
  return bytes;
}

void mzp_corners_release(mzp_corners *corners) {
  if (!corners) return;
  for (int kind = 0; kind < 2; kind++) {
    mzp_free(corners->by_row[kind].block);
    mzp_free(corners->by_col[kind].block);
  }
  mzp_free(corners->block);
  mzp_free(corners->numbers);
  mzp_free(corners->patched.items);
  mzp_free(corners);
}
