/* qsort for lists so long that an interrupt must not wait for the end. */
#ifndef MZP_BASE_SORT_H
#define MZP_BASE_SORT_H

#include "base/status.h"

/* After a failure the items are all there, in any order. */
bool mzp_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *),
              mzp_status *status);

#endif
