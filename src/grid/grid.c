#include "grid/grid.h"
#include "base/bit_strings.h"
#include <math.h>

bool mzp_grid_check_extent(int64_t rows, int64_t cols, int64_t top, int64_t left,
                           mzp_status *status) {
  if (rows < 0 || cols < 0 || rows > MZP_MAX_CELLS || cols > MZP_MAX_CELLS ||
      rows * cols > MZP_MAX_CELLS)
    return mzp_fail(status, "a grid of %lld x %lld cells is past the limit of %d (16384 x 16384)",
                    (long long)rows, (long long)cols, MZP_MAX_CELLS);
  if (top < -MZP_MAX_COORDINATE || top > MZP_MAX_COORDINATE + 1 - rows ||
      left < -MZP_MAX_COORDINATE || left > MZP_MAX_COORDINATE + 1 - cols)
    return mzp_fail(status,
                    "a grid of %lld x %lld cells from (%lld, %lld) is past the limit of +-%d on "
                    "coordinates",
                    (long long)rows, (long long)cols, (long long)top, (long long)left,
                    MZP_MAX_COORDINATE);
  return true;
}

mzp_grid *mzp_grid_new_reusing(void **spare, int64_t rows, int64_t cols, mzp_status *status) {
  if (!mzp_grid_check_extent(rows, cols, 0, 0, status)) return nullptr;
  size_t size = (size_t)(rows * cols);
  mzp_grid *grid = mzp_alloc_zeroed_reusing(spare, sizeof *grid + mzp_bits_size(size), status);
  if (!grid) return nullptr;
  grid->rows = size ? (int32_t)rows : 0;
  grid->cols = size ? (int32_t)cols : 0;
  grid->frame.resolution = grid->min_cost = grid->max_cost = 1;
  return grid;
}

mzp_grid *mzp_grid_new(int64_t rows, int64_t cols, mzp_status *status) {
  return mzp_grid_new_reusing(nullptr, rows, cols, status);
}

static void drop_kinds(mzp_grid *grid) {
  mzp_free(grid->kinds);
  mzp_free(grid->palette);
  grid->kinds = nullptr;
  grid->palette = nullptr;
}

bool mzp_grid_use_kinds(mzp_grid *grid, const double *costs, int count, mzp_status *status) {
  grid->palette = mzp_alloc_zeroed(1, sizeof *grid->palette, status);
  grid->kinds = mzp_alloc_zeroed(mzp_grid_size(grid) + MZP_BITS_SLACK, 1, status);
  if (!grid->palette || !grid->kinds) {
    drop_kinds(grid);
    return false;
  }
  grid->palette->count = count;
  memcpy(grid->palette->costs, costs, (size_t)count * sizeof *costs);
  return true;
}

/* The cost's place in the palette, where it is added if new; -1 if the palette is full. */
static int kind_of_cost(mzp_palette *palette, double cost) {
  uint64_t bits;
  memcpy(&bits, &cost, sizeof bits);
  uint8_t *recent = &palette->recent[((bits ^ bits >> 32) * 0x9E3779B97F4A7C15U) >> 52];
  if (palette->costs[*recent] == cost) return *recent;
  int kind = 0;
  while (kind < palette->count && palette->costs[kind] != cost) kind++;
  if (kind == MZP_MAX_KINDS) return -1;
  if (kind == palette->count) palette->costs[palette->count++] = cost;
  return *recent = (uint8_t)kind;
}

static bool spell_out_costs(mzp_grid *grid, mzp_status *status) {
  enum { SLICE = 1 << 12 };
  size_t size = mzp_grid_size(grid);
  double *costs = grid->costs = mzp_alloc(size, sizeof *costs, status);
  if (!costs) return false;
  for (size_t done = 0; done < size && mzp_keep_going(status, SLICE); done += SLICE)
    for (size_t i = done, end = MZP_MIN(done + SLICE, size); i < end; i++)
      costs[i] = grid->palette->costs[grid->kinds[i]];
  drop_kinds(grid);
  return mzp_ok(status);
}

bool mzp_grid_set_cost(mzp_grid *grid, size_t index, double cost, mzp_status *status) {
  mzp_put_bit(grid->free_bits, index, true);
  if (!grid->kinds && !grid->costs) {
    if (cost == grid->min_cost) return true;
    if (!mzp_grid_use_kinds(grid, &grid->min_cost, 1, status)) return false;
  }
  if (grid->kinds) {
    int kind = kind_of_cost(grid->palette, cost);
    if (kind >= 0) {
      grid->kinds[index] = (uint8_t)kind;
      return true;
    }
    if (!spell_out_costs(grid, status)) return false;
  }
  grid->costs[index] = cost;
  return true;
}

/* Finds the range of the costs, and turns them into kinds if they prove few enough. */
static void settle_costs(mzp_grid *grid, mzp_status *status) {
  size_t size = mzp_grid_size(grid);
  mzp_palette seen = {};
  bool few = true, whole = true;
  double *costs = grid->costs, least = INFINITY, most = 0;
  for (size_t first = 0; first < size && mzp_keep_going(status, 64); first += 64) {
    uint64_t bits = mzp_load64(grid->free_bits + first / 8);
    for (size_t i = first, end = MZP_MIN(first + 64, size); i < end; i++, bits >>= 1) {
      double cost = costs[i] = bits & 1 ? costs[i] + 0.0 : 0; /* -0 + 0 is 0 */
      if (!(bits & 1)) continue;
      least = MZP_MIN(least, cost);
      most = MZP_MAX(most, cost);
      if (!(few | whole)) continue;
      if (!seen.count) seen.costs[seen.count++] = cost;
      whole &= cost == (double)(int32_t)cost;
      few = few && kind_of_cost(&seen, cost) >= 0;
    }
  }
  grid->whole_costs = whole;
  grid->min_cost = least;
  grid->max_cost = most;
  if (!few || !mzp_grid_use_kinds(grid, seen.costs, seen.count, status)) return;
  for (size_t i = 0; i < size && mzp_keep_going(status, 1); i++)
    if (mzp_bit(grid->free_bits, i)) grid->kinds[i] = (uint8_t)kind_of_cost(&seen, grid->costs[i]);
  mzp_free(grid->costs);
  grid->costs = nullptr;
}

/* Keeps the costs that `used` marks, ascending and once each; `renamed` gets their new kinds. */
static void sort_palette(mzp_palette *palette, const bool *used, uint8_t *renamed) {
  double sorted[MZP_MAX_KINDS];
  int count = 0;
  for (;; count++) {
    double last = count ? sorted[count - 1] : -1, next = INFINITY;
    for (int kind = 0; kind < palette->count; kind++)
      if (used[kind] && palette->costs[kind] > last) next = MZP_MIN(next, palette->costs[kind]);
    if (next == INFINITY) break;
    sorted[count] = next + 0.0;
    for (int kind = 0; kind < palette->count; kind++)
      if (palette->costs[kind] == next) renamed[kind] = (uint8_t)count;
  }
  palette->count = count;
  memcpy(palette->costs, sorted, (size_t)count * sizeof *sorted);
  memset(palette->recent, 0, sizeof palette->recent);
}

/* Marks the kinds that free cells have. Most grids show them all in their first rows. */
static void find_used_kinds(const mzp_grid *grid, bool *used, mzp_status *status) {
  enum { SLICE = 1024 };
  size_t size = mzp_grid_size(grid), count = (size_t)grid->palette->count;
  for (size_t done = 0; done < size && memchr(used, false, count) && mzp_keep_going(status, SLICE);
       done += SLICE)
    for (size_t i = done; i < MZP_MIN(done + SLICE, size); i += 8)
      for (unsigned k = 0, eight = grid->free_bits[i / 8]; k < 8; k++)
        used[eight >> k & 1 ? grid->kinds[i + k] : MZP_MAX_KINDS] = true;
}

static void settle_kinds(mzp_grid *grid, mzp_status *status) {
  enum { SLICE = 1 << 16 };
  uint8_t *kinds = grid->kinds, renamed[MZP_MAX_KINDS] = {};
  bool used[MZP_MAX_KINDS + 1] = {false}, in_order = true;
  find_used_kinds(grid, used, status);
  sort_palette(grid->palette, used, renamed);
  int count = grid->palette->count;
  grid->min_cost = grid->palette->costs[0];
  grid->max_cost = grid->palette->costs[MZP_MAX(count - 1, 0)];
  if (count < 2) {
    drop_kinds(grid);
    return;
  }
  grid->whole_costs = true;
  for (int kind = 0; kind < count; kind++)
    grid->whole_costs &= grid->palette->costs[kind] == (int32_t)grid->palette->costs[kind];
  for (int kind = 0; kind < MZP_MAX_KINDS; kind++) in_order &= !used[kind] || renamed[kind] == kind;
  size_t size = mzp_grid_size(grid);
  for (size_t done = 0; done < size && mzp_keep_going(status, SLICE / 4); done += SLICE) {
    size_t end = MZP_MIN(done + SLICE, size);
    for (size_t i = done; !in_order && i < end; i++) kinds[i] = renamed[kinds[i]];
    for (size_t i = done; i < end; i += 8)
      mzp_store64(kinds + i,
                  mzp_load64(kinds + i) & mzp_bits_to_bytes(grid->free_bits[i / 8]) * 0xFF);
  }
}

mzp_grid *mzp_grid_finish(mzp_grid *grid, mzp_status *status) {
  if (grid && mzp_ok(status)) {
    grid->free_count = mzp_count_bits(grid->free_bits, (mzp_grid_size(grid) + 7) / 8);
    grid->max_cost = grid->min_cost += 0.0;
    if (grid->costs) settle_costs(grid, status);
    if (grid->kinds && mzp_ok(status)) settle_kinds(grid, status);
    if (!grid->free_count) grid->min_cost = grid->max_cost = 1;
    if (grid->ascii_symbols) {
      grid->ascii_rows = grid->ascii_symbols;
      grid->ascii_stride = (size_t)grid->cols;
    }
    if (mzp_ok(status)) return grid;
  }
  mzp_grid_release(grid);
  return nullptr;
}

mzp_grid *mzp_grid_crop(const mzp_grid *grid, mzp_box box, mzp_status *status) {
  mzp_grid *copy =
      mzp_grid_new(box.last.row - box.first.row + 1, box.last.col - box.first.col + 1, status);
  if (!copy) return nullptr;
  copy->min_cost = grid->min_cost;
  copy->max_cost = grid->max_cost;
  copy->whole_costs = grid->whole_costs;
  if (grid->kinds) mzp_grid_use_kinds(copy, grid->palette->costs, grid->palette->count, status);
  if (grid->costs) copy->costs = mzp_alloc(mzp_grid_size(copy), sizeof *copy->costs, status);
  /* Whole rows lie end to end in both grids, so they go many at a time. */
  size_t size = mzp_grid_size(copy), left_out = (size_t)(grid->cols - copy->cols);
  size_t piece = left_out ? (size_t)copy->cols : 1 << 16, from = mzp_grid_index(grid, box.first);
  for (size_t to = 0; to < size && mzp_keep_going(status, piece / 8 + 1);
       to += piece, from += piece + left_out) {
    size_t count = MZP_MIN(piece, size - to);
    mzp_apply_bits(copy->free_bits, to, grid->free_bits, from, count, MZP_BITS_COPY);
    if (grid->kinds && copy->kinds) memcpy(copy->kinds + to, grid->kinds + from, count);
    if (grid->costs && copy->costs)
      memcpy(copy->costs + to, grid->costs + from, count * sizeof *copy->costs);
  }
  if (mzp_ok(status)) return copy;
  mzp_grid_release(copy);
  return nullptr;
}

size_t mzp_grid_bytes(const mzp_grid *grid) {
  return mzp_block_bytes(grid) + mzp_block_bytes(grid->kinds) + mzp_block_bytes(grid->palette) +
         mzp_block_bytes(grid->costs) + mzp_block_bytes(grid->ascii_symbols) +
         mzp_block_bytes(grid->wide_symbols);
}

void *mzp_grid_to_spare(mzp_grid *grid) {
  if (!grid) return nullptr;
  drop_kinds(grid);
  mzp_free(grid->costs);
  mzp_free(grid->ascii_symbols);
  mzp_free(grid->wide_symbols);
  return grid;
}

void mzp_grid_release(mzp_grid *grid) {
  mzp_free(mzp_grid_to_spare(grid));
}
