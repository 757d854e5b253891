/* What the general engine knows of each cell, in pages of 256 cells that exist once touched. */
#ifndef MZP_SEARCH_PAGES_H
#define MZP_SEARCH_PAGES_H

#include "search/blocks.h"

enum { MZP_PAGE_SHIFT = 8, MZP_PAGE_CELLS = 1 << MZP_PAGE_SHIFT };

typedef struct {
  double lengths[MZP_PAGE_CELLS]; /* infinite at first */
  uint8_t marks[MZP_PAGE_CELLS];  /* 0 at first, like `extra` */
  uint32_t extra[];
} mzp_page;

typedef struct {
  mzp_page *page;
  size_t at;
} mzp_spot;

/* `extra_bytes` is for each page. */
static inline bool mzp_pages_reset(mzp_blocks *pages, const mzp_grid *grid, size_t extra_bytes,
                                   mzp_status *status) {
  return mzp_blocks_reset(pages, grid, MZP_PAGE_SHIFT, sizeof(mzp_page) + extra_bytes, status);
}

mzp_page *mzp_pages_add(mzp_blocks *pages, mzp_cell cell, mzp_status *status);

/* The page is NULL if the cell is untouched. */
MZP_INLINE mzp_spot mzp_pages_find(const mzp_blocks *pages, mzp_cell cell) {
  return (mzp_spot){*mzp_block_entry(pages, cell), mzp_block_position(pages, cell)};
}

/* The page is NULL if there is no memory for it. */
MZP_INLINE mzp_spot mzp_pages_touch(mzp_blocks *pages, mzp_cell cell, mzp_status *status) {
  mzp_spot spot = mzp_pages_find(pages, cell);
  if (!spot.page) spot.page = mzp_pages_add(pages, cell, status);
  return spot;
}

#endif
