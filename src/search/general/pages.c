#include "search/general/pages.h"
#include <math.h>

static void empty_pool(mzp_pages *pages) {
  while (pages->pool.count) mzp_free(pages->pool.items[--pages->pool.count]);
}

bool mzp_pages_reset(mzp_pages *pages, const mzp_grid *grid, size_t extra_bytes,
                     mzp_status *status) {
  while (pages->used) {
    const mzp_page *page = pages->pool.items[--pages->used];
    pages->directory.items[page->place] = NULL;
  }
  if (extra_bytes != pages->extra_bytes) empty_pool(pages);
  pages->extra_bytes = extra_bytes;

  int thin = MZP_PAGE_SHIFT / 2;
  while (thin && 1 << (thin - 1) >= MZP_MIN(grid->rows, grid->cols)) thin--;
  pages->row_shift = grid->rows < grid->cols ? thin : MZP_PAGE_SHIFT - thin;
  pages->col_shift = MZP_PAGE_SHIFT - pages->row_shift;
  pages->across = (size_t)(grid->cols >> pages->col_shift) + 1;
  size_t count = pages->across * ((size_t)(grid->rows >> pages->row_shift) + 1);
  if (count <= pages->directory.count) return true;
  if (!MZP_RESERVE(&pages->directory, count - pages->directory.count, status)) return false;
  while (pages->directory.count < count) pages->directory.items[pages->directory.count++] = NULL;
  return true;
}

mzp_page *mzp_pages_add(mzp_pages *pages, size_t place, mzp_status *status) {
  if (!mzp_keep_going(status, MZP_PAGE_CELLS / 8)) return NULL;
  if (pages->used == pages->pool.count) {
    if (!MZP_RESERVE(&pages->pool, 1, status)) return NULL;
    mzp_page *fresh = mzp_alloc(1, sizeof *fresh + pages->extra_bytes, status);
    if (!fresh) return NULL;
    pages->pool.items[pages->pool.count++] = fresh;
  }
  mzp_page *page = pages->pool.items[pages->used++];
  page->place = place;
  for (size_t at = 0; at < MZP_PAGE_CELLS; at++) page->lengths[at] = INFINITY;
  memset(page->marks, 0, sizeof page->marks);
  memset(page->extra, 0, pages->extra_bytes);
  return pages->directory.items[place] = page;
}

size_t mzp_pages_bytes(const mzp_pages *pages) {
  return (pages->directory.capacity + pages->pool.capacity) * sizeof(void *) +
         pages->pool.count * (sizeof(mzp_page) + pages->extra_bytes);
}

void mzp_pages_release(mzp_pages *pages) {
  empty_pool(pages);
  mzp_free(pages->pool.items);
  mzp_free(pages->directory.items);
  *pages = (mzp_pages){0};
}
