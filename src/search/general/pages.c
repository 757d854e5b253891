#include "search/general/pages.h"
#include <math.h>

mzp_page *mzp_pages_add(mzp_blocks *pages, mzp_cell cell, mzp_status *status) {
  mzp_page *page = mzp_blocks_add(pages, cell, status);
  if (!page) return nullptr;
  for (size_t at = 0; at < MZP_PAGE_CELLS; at++) page->lengths[at] = INFINITY;
  memset(page->marks, 0, sizeof page->marks);
  memset(page->extra, 0, pages->pool.bytes_each - sizeof *page);
  return page;
}
