#include "base/sort.h"
#include "base/memory.h"
#include <stdlib.h>
#include <string.h>

/* A merge sort, whose short runs go to qsort. */
/* NOLINTNEXTLINE(misc-no-recursion) */
bool mzp_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *),
              mzp_status *status) {
  enum { SHORT_RUN = 1 << 14 };
  if (count <= SHORT_RUN) {
    qsort(items, count, size, compare);
    return mzp_keep_going(status, 4 * count);
  }
  size_t half = count / 2;
  char *out = items, *right = out + half * size, *end = out + count * size;
  if (!mzp_sort(out, half, size, compare, status) ||
      !mzp_sort(right, count - half, size, compare, status))
    return false;
  char *spare = mzp_alloc(half, size, status);
  if (!spare) return false;
  char *left = memcpy(spare, out, half * size);
  for (; out < right && right < end && mzp_keep_going(status, 1); out += size) {
    char **least = compare(right, left) < 0 ? &right : &left;
    memcpy(out, *least, size);
    *least += size;
  }
  memcpy(out, left, (size_t)(right - out));
  mzp_free(spare);
  return mzp_ok(status);
}
