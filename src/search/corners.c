#include "search/corners.h"

size_t mzp_count_corners(const mzp_grid *grid) {
  enum { BLOCKS = MZP_RUN - 1 };
  size_t corners = 0, cols = (size_t)grid->cols;
  for (size_t row = 0; row + 1 < (size_t)grid->rows; row++)
    for (size_t col = 0; col + 1 < cols; col += BLOCKS) {
      size_t count = MZP_MIN(cols - col, MZP_RUN);
      uint64_t upper = mzp_get_run(grid->free_bits, row * cols + col, count);
      uint64_t lower = mzp_get_run(grid->free_bits, (row + 1) * cols + col, count);
      uint64_t both = upper & lower, one = upper ^ lower;
      corners += mzp_count_ones((both & one >> 1) | (one & both >> 1));
    }
  return corners;
}

static size_t whole_words(int32_t side) {
  return ((size_t)side + 2 + 63) / 64;
}

/* Scans read a word to either side of a plane. */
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

typedef struct {
  uint64_t left, here, right; /* whether the cell to the left is free, and so on */
} free_across;

static free_across free_word_at(const uint8_t *word) {
  uint64_t here = mzp_load64(word);
  return (free_across){here << 1 | word[-1] >> 7, here, here >> 1 | (uint64_t)word[8] << 63};
}

static void mark_corners(mzp_corners *corners, mzp_status *status) {
  size_t line = corners->row_bits / 8, end = line * (size_t)(corners->grid->rows + 1);
  for (int kind = 0; kind < 2; kind++) {
    memset(corners->row_stops[kind], 0xFF, line);
    memset(corners->row_stops[kind] + end, 0xFF, line);
  }
  uint32_t count = 0;
  for (size_t at = line; at < end && mzp_keep_going(status, 1); at += 8) {
    free_across up = free_word_at(corners->free + at - line),
                row = free_word_at(corners->free + at);
    free_across down = free_word_at(corners->free + at + line);
    uint64_t falling = (up.here & row.right & ~up.right) | (down.here & row.left & ~down.left);
    uint64_t rising = (up.here & row.left & ~up.left) | (down.here & row.right & ~down.right);
    uint64_t numbered = (falling | rising) & row.here;
    mzp_store64(corners->row_stops[0] + at, falling | ~row.here);
    mzp_store64(corners->row_stops[1] + at, rising | ~row.here);
    mzp_store64(corners->numbered + at, numbered);
    corners->numbers[at / 8] = count;
    count += (uint32_t)mzp_count_ones(numbered);
  }
  corners->count = count;
}

static mzp_corners *new_corners(const mzp_grid *grid, mzp_status *status) {
  mzp_corners *corners = mzp_alloc(1, sizeof *corners, status);
  if (!corners) return NULL;
  memset(corners, 0, offsetof(mzp_corners, guests));
  corners->grid = grid;
  corners->row_bits = 64 * whole_words(grid->cols);
  corners->col_bits = 64 * whole_words(grid->rows);
  size_t plane = plane_bytes(corners);
  corners->by_row = mzp_alloc_zeroed(1, MZP_BITS_SLACK + 4 * plane + plane / 2, status);
  if (corners->by_row) {
    corners->free = corners->by_row + MZP_BITS_SLACK;
    corners->numbered = corners->free + plane;
    corners->row_stops[0] = corners->free + 2 * plane;
    corners->row_stops[1] = corners->free + 3 * plane;
    corners->numbers = (uint32_t *)(void *)(corners->free + 4 * plane);
    copy_free_rows(corners, status);
    mark_corners(corners, status);
  }
  if (mzp_ok(status)) return corners;
  mzp_corners_release(corners);
  return NULL;
}

/* Swaps ever smaller quarters of a 64 x 64 block of bits. */
static void transpose_block(uint64_t *block) {
  uint64_t mask = 0xFFFFFFFFU;
#pragma GCC unroll 6
  for (size_t half = 32; half; half /= 2, mask ^= mask << half)
    for (size_t base = 0; base < 64; base += 2 * half)
      for (size_t i = base; i < base + half; i++) {
        uint64_t swapped = (block[i] >> half ^ block[i + half]) & mask;
        block[i] ^= swapped << half;
        block[i + half] ^= swapped;
      }
}

static void transpose_plane(const mzp_corners *corners, const uint8_t *from, uint8_t *to,
                            mzp_status *status) {
  size_t row_bits = corners->row_bits, col_bits = corners->col_bits;
  uint64_t block[64];
  for (size_t row = 0; row < col_bits && mzp_keep_going(status, row_bits); row += 64)
    for (size_t col = 0; col < row_bits; col += 64) {
      for (size_t i = 0; i < 64; i++)
        block[i] = mzp_load64(from + ((row + i) * row_bits + col) / 8);
      transpose_block(block);
      for (size_t i = 0; i < 64; i++) mzp_store64(to + ((col + i) * col_bits + row) / 8, block[i]);
    }
}

static bool add_columns(mzp_corners *corners, mzp_status *status) {
  size_t plane = plane_bytes(corners);
  uint8_t *block = mzp_alloc_zeroed(1, MZP_BITS_SLACK + 2 * plane, status);
  for (size_t kind = 0; block && kind < 2; kind++) {
    corners->col_stops[kind] = block + MZP_BITS_SLACK + kind * plane;
    transpose_plane(corners, corners->row_stops[kind], corners->col_stops[kind], status);
  }
  if (mzp_ok(status))
    corners->by_col = block;
  else
    mzp_free(block);
  return mzp_ok(status);
}

bool mzp_corners_prepare(mzp_corners **corners, const mzp_grid *grid, bool eight,
                         mzp_status *status) {
  if (!*corners) *corners = new_corners(grid, status);
  return *corners && (!eight || (*corners)->by_col || add_columns(*corners, status));
}

static void patch_bit(mzp_corners *corners, uint8_t *plane, size_t at, bool value) {
  corners->patched.items[corners->patched.count++] =
      (mzp_patch_record){plane + at / 8, plane[at / 8]};
  mzp_put_bit(plane, at, value);
}

static void patch_stop(mzp_corners *corners, unsigned kind, int row, int col) {
  patch_bit(corners, corners->row_stops[kind], mzp_row_position(corners, row, col), true);
  if (corners->by_col)
    patch_bit(corners, corners->col_stops[kind], mzp_col_position(corners, row, col), true);
}

/* A stop that is no corner does no harm, so a new wall gets all four without a look at them. */
bool mzp_corners_patch(mzp_corners *corners, const mzp_cells *walls, const mzp_cells *stops,
                       mzp_status *status) {
  enum { BITS_A_WALL = 13, BITS_A_STOP = 4 };
  if (!MZP_RESERVE(&corners->patched, BITS_A_WALL * walls->count + BITS_A_STOP * stops->count,
                   status))
    return false;
  for (size_t i = 0; i < walls->count; i++) {
    mzp_cell wall = walls->items[i];
    patch_bit(corners, corners->free, mzp_row_position(corners, wall.row, wall.col), false);
    for (unsigned kind = 0; kind < 2; kind++) {
      int aside = kind ? -1 : 1;
      patch_stop(corners, kind, wall.row, wall.col);
      patch_stop(corners, kind, wall.row - 1, wall.col + aside);
      patch_stop(corners, kind, wall.row + 1, wall.col - aside);
    }
  }
  for (size_t i = 0; i < 2 * stops->count; i++)
    patch_stop(corners, i % 2, stops->items[i / 2].row, stops->items[i / 2].col);
  return true;
}

void mzp_corners_unpatch(mzp_corners *corners) {
  while (corners->patched.count) {
    mzp_patch_record record = corners->patched.items[--corners->patched.count];
    *record.byte = record.was;
  }
  corners->guest_count = 0;
}

uint32_t mzp_corners_guest(mzp_corners *corners, mzp_point point) {
  uint32_t at = 0;
  while (at < corners->guest_count && memcmp(&corners->guests[at], &point, sizeof point) != 0) at++;
  if (at == corners->guest_count) corners->guests[corners->guest_count++] = point;
  return corners->count + at;
}

size_t mzp_corners_bytes(const mzp_corners *corners) {
  if (!corners) return 0;
  return sizeof *corners + mzp_block_bytes(corners->by_row) + mzp_block_bytes(corners->by_col) +
         corners->patched.capacity * sizeof *corners->patched.items;
}

void mzp_corners_release(mzp_corners *corners) {
  if (!corners) return;
  mzp_free(corners->by_row);
  mzp_free(corners->by_col);
  mzp_free(corners->patched.items);
  mzp_free(corners);
}
