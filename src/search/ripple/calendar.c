#include "search/ripple/calendar.h"
#include <math.h>

typedef struct {
  double buckets_a_length, buckets_a_step;
} calendar_scale;

/* The ring spans the dearest step or link and a word's worth more, so that no word has buckets of
 * two laps. The cheapest loses a margin for rounding, in lengths of up to 2^40 buckets. */
static calendar_scale scale_calendar(const mzp_rules *rules) {
  double least = mzp_rules_least_length(rules, 1, 0);
  double most = (rules->headings == 8 ? rules->diagonal : rules->straight) *
                (rules->by_cell ? rules->grid->max_cost : 1);
  for (size_t i = 0; i < rules->links.count; i++) {
    least = MZP_MIN(least, rules->links.items[i].price);
    most = MZP_MAX(most, rules->links.items[i].price);
  }
  if (least < 1e-100) return (calendar_scale){0, 0};
  double buckets_a_length = (MZP_CALENDAR_BUCKETS - 64 - 4) / most;
  return (calendar_scale){buckets_a_length, 0.99 * least * buckets_a_length};
}

bool mzp_calendar_suits(const mzp_rules *rules) {
  return scale_calendar(rules).buckets_a_step >= 1;
}

bool mzp_calendar_reset(mzp_calendar *calendar, const mzp_rules *rules, mzp_status *status) {
  if (!calendar->heads)
    calendar->heads = mzp_alloc_zeroed(MZP_CALENDAR_BUCKETS, sizeof *calendar->heads, status);
  while (calendar->filled_words) mzp_calendar_open(calendar, mzp_calendar_next(calendar));
  calendar->count = calendar->pool.count = calendar->word = calendar->unused = 0;
  calendar_scale scale = scale_calendar(rules);
  calendar->buckets_a_length = scale.buckets_a_length;
  calendar->buckets_a_step = (size_t)scale.buckets_a_step;
  return calendar->heads && MZP_APPEND(&calendar->pool, (mzp_arrival){.length = INFINITY}, status);
}

void mzp_calendar_fill(mzp_calendar *calendar, const mzp_arrival *arrivals, size_t count,
                       mzp_status *status) {
  calendar->word = (size_t)(int64_t)(arrivals->length * calendar->buckets_a_length) / 64;
  for (const mzp_arrival *next = arrivals; next < arrivals + count; next++)
    mzp_calendar_add(calendar, next->cell, next->length, next->source, next->move, status);
}

bool mzp_calendar_grow(mzp_calendar *calendar, mzp_status *status) {
  enum { MORE = 32 };
  mzp_arrivals *pool = &calendar->pool;
  if (pool->count + MORE > UINT32_MAX >> MZP_CHAIN_SHIFT)
    return mzp_fail_code(status, SQLITE_NOMEM);
  if (!MZP_RESERVE(pool, MORE, status)) return false;
  for (int i = 0; i < MORE; i++) {
    pool->items[pool->count].chain = calendar->unused;
    calendar->unused = (uint32_t)pool->count++;
  }
  return true;
}

static const mzp_arrival *end_of_rising_run(const mzp_arrival *first, const mzp_arrival *end) {
  if (first == end) return end;
  for (first++; first < end && !mzp_arrives_before(first, first - 1);) first++;
  return first;
}

/* Merges the runs of a list in pairs. Returns whether that leaves one. */
static bool merge_rising_runs(const mzp_arrival *left, size_t count, mzp_arrival *out) {
  size_t runs = 0;
  for (const mzp_arrival *end = left + count; left < end; runs++) {
    const mzp_arrival *middle = end_of_rising_run(left, end), *right = middle;
    const mzp_arrival *last = end_of_rising_run(right, end);
    while (left < middle && right < last) {
      bool from_right = mzp_arrives_before(right, left);
      *out++ = *(from_right ? right : left);
      right += from_right;
      left += !from_right;
    }
    while (left < middle) *out++ = *left++;
    while (right < last) *out++ = *right++;
    left = last;
  }
  return runs == 1;
}

/* A list holds its newest first, so turned round it is mostly a few runs that are in order. */
void mzp_calendar_sort(mzp_calendar *calendar, mzp_arrival *items, size_t count,
                       mzp_status *status) {
  if (!MZP_RESERVE(&calendar->spare, count, status)) return;
  mzp_arrival *spare = calendar->spare.items;
  for (size_t i = 0; i < count; i++) spare[i] = items[count - 1 - i];
  while (!merge_rising_runs(spare, count, items) && mzp_keep_going(status, count))
    memcpy(spare, items, count * sizeof *items);
}

size_t mzp_calendar_bytes(const mzp_calendar *calendar) {
  return sizeof(mzp_arrival) * (calendar->pool.capacity + calendar->spare.capacity) +
         mzp_block_bytes(calendar->heads);
}

void mzp_calendar_release(mzp_calendar *calendar) {
  mzp_free(calendar->pool.items);
  mzp_free(calendar->spare.items);
  mzp_free(calendar->heads);
}
