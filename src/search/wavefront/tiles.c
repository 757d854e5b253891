#include "search/wavefront/tiles.h"
#include "base/aligned.h"

enum {
  TILE_BYTES = sizeof(mzp_tile) + sizeof(mzp_cell) + sizeof(uint32_t) + sizeof(mzp_tile_flags)
};

static size_t tiles_along(int32_t side) {
  return ((size_t)side + MZP_TILE_SIDE - 1) / MZP_TILE_SIDE + 2;
}

bool mzp_tiles_suit(const mzp_grid *grid) {
  return tiles_along(grid->rows) * tiles_along(grid->cols) * (TILE_BYTES + 4 * sizeof(uint32_t)) <=
         mzp_grid_size(grid) + (1 << 16);
}

/* The free cells of the tile that begins at `first`. */
static void read_tile(const mzp_grid *grid, mzp_cell first, mzp_tile_bits *bits) {
  size_t index = mzp_grid_index(grid, first);
  size_t width = (size_t)MZP_MIN(grid->cols - first.col, MZP_TILE_SIDE);
  size_t height = (size_t)MZP_MIN(grid->rows - first.row, MZP_TILE_SIDE);
  uint64_t lanes[4] = {};
#pragma GCC unroll 16
  for (size_t row = 0; row < MZP_TILE_SIDE; row++, index += (size_t)grid->cols)
    if (row < height)
      lanes[row / 4] |= mzp_get_run(grid->free_bits, index, width) << MZP_TILE_SIDE * (row % 4);
  *bits = (mzp_tile_bits){lanes[0], lanes[1], lanes[2], lanes[3]};
}

static void fill_tile(mzp_tiles *tiles, const mzp_grid *grid, mzp_cell first) {
  size_t at = mzp_tile_of(tiles, first);
  read_tile(grid, first, &tiles->tiles[at].free);
  tiles->tiles[at].open = tiles->tiles[at].free;
  tiles->firsts[at] = first;
}

mzp_tiles *mzp_tiles_new(const mzp_grid *grid, mzp_status *status) {
  size_t across = tiles_along(grid->cols), count = across * tiles_along(grid->rows), places = 1;
  while (places < count) places *= 2;
  mzp_tiles *tiles = mzp_alloc_zeroed(
      1, sizeof *tiles + MZP_ALIGNMENT + count * TILE_BYTES + 2 * places * sizeof(uint32_t),
      status);
  if (!tiles) return nullptr;
  tiles->across = across;
  tiles->count = count;
  tiles->list_mask = places - 1;
  tiles->tiles = mzp_align_block((uint8_t *)(tiles + 1));
  tiles->firsts = (mzp_cell *)(tiles->tiles + count);
  tiles->lists[0] = (uint32_t *)(tiles->firsts + count);
  tiles->lists[1] = tiles->lists[0] + places;
  tiles->touched = tiles->lists[1] + places;
  tiles->flags = (mzp_tile_flags *)(tiles->touched + count);
  for (int32_t row = 0; row < grid->rows && mzp_keep_going(status, across); row += MZP_TILE_SIDE)
    for (int32_t col = 0; col < grid->cols; col += MZP_TILE_SIDE)
      fill_tile(tiles, grid, (mzp_cell){row, col});
  if (mzp_ok(status)) return tiles;
  mzp_free(tiles);
  return nullptr;
}

void mzp_tiles_flip(mzp_tiles *tiles, const mzp_cells *cells) {
  for (size_t i = 0; i < cells->count; i++) {
    size_t at = mzp_tile_of(tiles, cells->items[i]);
    tiles->tiles[at].free[mzp_tile_lane(cells->items[i])] ^= mzp_tile_bit(cells->items[i]);
    tiles->tiles[at].open = tiles->tiles[at].free;
  }
}

size_t mzp_tiles_bytes(const mzp_tiles *tiles) {
  return tiles ? mzp_block_bytes(tiles) + mzp_block_bytes(tiles->odd) +
                     mzp_block_bytes(mzp_unaligned_block(tiles->levels))
               : 0;
}

void mzp_tiles_release(mzp_tiles *tiles) {
  if (!tiles) return;
  mzp_free(tiles->odd);
  mzp_free_aligned(tiles->levels);
  mzp_free(tiles);
}
