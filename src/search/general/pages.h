/* What the general engine knows of each cell, in pages of 256 cells that exist once touched. */
#ifndef MZP_SEARCH_PAGES_H
#define MZP_SEARCH_PAGES_H

#include "search/rules.h"

enum { MZP_PAGE_SHIFT = 8, MZP_PAGE_CELLS = 1 << MZP_PAGE_SHIFT };

typedef struct {
  size_t place;                   /* in the directory */
  double lengths[MZP_PAGE_CELLS]; /* infinite at first */
  uint8_t marks[MZP_PAGE_CELLS];  /* 0 at first, like `extra` */
  uint32_t extra[];
} mzp_page;

/* Zeroed, it is ready for mzp_pages_reset. */
typedef struct {
  MZP_ARRAY(void *) directory; /* NULL where untouched */
  MZP_ARRAY(void *) pool;      /* the first `used` are in the directory */
  size_t used, extra_bytes, across;
  int row_shift, col_shift; /* a page is 16 x 16 unless the grid is thinner */
} mzp_pages;

typedef struct {
  mzp_page *page;
  size_t at;
} mzp_spot;

/* Forgets every cell, in time by the pages touched. `extra_bytes` is for each page. */
bool mzp_pages_reset(mzp_pages *pages, const mzp_grid *grid, size_t extra_bytes,
                     mzp_status *status);

mzp_page *mzp_pages_add(mzp_pages *pages, size_t place, mzp_status *status);
size_t mzp_pages_bytes(const mzp_pages *pages);
void mzp_pages_release(mzp_pages *pages);

MZP_INLINE size_t mzp_page_place(const mzp_pages *pages, mzp_cell cell) {
  return (size_t)(cell.row >> pages->row_shift) * pages->across +
         (size_t)(cell.col >> pages->col_shift);
}

/* The page is NULL if the cell is untouched. */
MZP_INLINE mzp_spot mzp_pages_find(const mzp_pages *pages, mzp_cell cell) {
  size_t at = (size_t)cell.row << pages->col_shift |
              ((size_t)cell.col & mzp_low_bits((size_t)pages->col_shift));
  return (mzp_spot){pages->directory.items[mzp_page_place(pages, cell)], at % MZP_PAGE_CELLS};
}

/* Whether the eight cells round a spot are on its page. */
MZP_INLINE bool mzp_pages_surround(const mzp_pages *pages, mzp_spot spot) {
  size_t cols = (size_t)1 << pages->col_shift;
  return ((spot.at + 1) & (cols - 1)) >= 2 && spot.at >= cols && spot.at + cols < MZP_PAGE_CELLS;
}

/* One step from a spot that its page surrounds. */
MZP_INLINE mzp_spot mzp_pages_beside(const mzp_pages *pages, mzp_spot spot, int heading) {
  mzp_cell step = mzp_step((mzp_cell){0, 0}, heading);
  return (mzp_spot){spot.page, spot.at + ((size_t)step.row << pages->col_shift) + (size_t)step.col};
}

/* The page is NULL if there is no memory for it. */
MZP_INLINE mzp_spot mzp_pages_touch(mzp_pages *pages, mzp_cell cell, mzp_status *status) {
  mzp_spot spot = mzp_pages_find(pages, cell);
  if (!spot.page) spot.page = mzp_pages_add(pages, mzp_page_place(pages, cell), status);
  return spot;
}

#endif
