/* A queue of cells by length, for a search whose steps and links are within some thousands of times
 * one another. It is a ring of buckets that spans the dearest step. Each is narrower than the
 * cheapest, so it is complete by the time that it is opened, and is sorted then. */
#ifndef MZP_SEARCH_CALENDAR_H
#define MZP_SEARCH_CALENDAR_H

#include "search/rules.h"

/* A way into a cell. */
typedef struct {
  mzp_cell cell;
  double length;
  uint32_t source; /* position in the list of sources */
  union {
    uint32_t move;
    uint32_t chain; /* while in a bucket: the move, and above it the next arrival's position */
  };
} mzp_arrival;

typedef MZP_ARRAY(mzp_arrival) mzp_arrivals;

enum {
  MZP_CALENDAR_WORDS = 64,
  MZP_CALENDAR_BUCKETS = 64 * MZP_CALENDAR_WORDS,
  MZP_CHAIN_SHIFT = 4
};

/* Zeroed, it is ready for mzp_calendar_reset. */
typedef struct {
  mzp_arrivals pool;  /* position 0 ends a list, and is endlessly long */
  uint32_t unused;    /* the list of those in the pool that are in no bucket */
  mzp_arrivals spare; /* for sorting */
  size_t count;       /* in all the buckets */
  double buckets_a_length;
  size_t buckets_a_step; /* at least */
  size_t word;           /* of `filled`, that has the last bucket opened; it counts on past a lap */
  uint64_t filled_words; /* a bit for each of `filled` */
  uint64_t filled[MZP_CALENDAR_WORDS]; /* a bit for each bucket */
  uint32_t *heads;                     /* of the buckets' lists */
} mzp_calendar;

bool mzp_calendar_suits(const mzp_rules *rules);

/* Empties the calendar, for arrivals from length 0 on. */
bool mzp_calendar_reset(mzp_calendar *calendar, const mzp_rules *rules, mzp_status *status);

/* Gives an empty calendar one or more arrivals, in order and within a step or link of the first. */
void mzp_calendar_fill(mzp_calendar *calendar, const mzp_arrival *arrivals, size_t count,
                       mzp_status *status);

/* For the inline functions. */
bool mzp_calendar_grow(mzp_calendar *calendar, mzp_status *status);
void mzp_calendar_sort(mzp_calendar *calendar, mzp_arrival *items, size_t count,
                       mzp_status *status);

size_t mzp_calendar_bytes(const mzp_calendar *calendar);
void mzp_calendar_release(mzp_calendar *calendar);

/* Member by member, since a processor stalls if it reads whole what was just written in parts. */
MZP_INLINE void mzp_write_arrival(mzp_arrival *out, mzp_cell cell, double length, uint32_t source,
                                  uint32_t move) {
  out->cell.row = cell.row;
  out->cell.col = cell.col;
  out->length = length;
  out->source = source;
  out->move = move;
}

/* Those of lengths from +0 up are in the same order, and are compared with no branch. */
MZP_INLINE uint64_t mzp_length_bits(double length) {
  uint64_t bits;
  memcpy(&bits, &length, sizeof bits);
  return bits;
}

MZP_INLINE bool mzp_arrives_before(const mzp_arrival *a, const mzp_arrival *b) {
  return mzp_length_bits(a->length) < mzp_length_bits(b->length) + (a->source < b->source);
}

/* At most one step past the last that was taken. */
MZP_INLINE void mzp_calendar_add(mzp_calendar *calendar, mzp_cell cell, double length,
                                 uint32_t source, uint32_t move, mzp_status *status) {
  if (!calendar->unused && !mzp_calendar_grow(calendar, status)) return;
  size_t bucket = (size_t)(int64_t)(length * calendar->buckets_a_length) % MZP_CALENDAR_BUCKETS;
  uint32_t at = calendar->unused, *head = &calendar->heads[bucket];
  calendar->unused = calendar->pool.items[at].chain;
  mzp_write_arrival(&calendar->pool.items[at], cell, length, source,
                    *head << MZP_CHAIN_SHIFT | move);
  *head = at;
  calendar->count++;
  calendar->filled[bucket / 64] |= (uint64_t)1 << bucket % 64;
  calendar->filled_words |= (uint64_t)1 << bucket / 64;
}

/* How many buckets the next one that has a list is after bucket 0 of the first lap. */
MZP_INLINE size_t mzp_calendar_next(const mzp_calendar *calendar) {
  uint64_t words = calendar->filled_words;
  size_t word = calendar->word, turn = word % 64;
  word += (size_t)__builtin_ctzll(words >> turn | words << (64 - turn) % 64);
  return 64 * word + (size_t)__builtin_ctzll(calendar->filled[word % 64]);
}

/* Takes that bucket's list. */
MZP_INLINE uint32_t mzp_calendar_open(mzp_calendar *calendar, size_t bucket) {
  uint32_t *head = &calendar->heads[bucket % MZP_CALENDAR_BUCKETS], first = *head;
  size_t word = (calendar->word = bucket / 64) % 64;
  calendar->filled[word] &= calendar->filled[word] - 1;
  calendar->filled_words ^= (uint64_t)!calendar->filled[word] << word;
  *head = 0;
  return first;
}

/* Moves the shortest arrivals to the end of `taken`, by length and then by source: as many as are
 * sure to be before any step from them. The calendar must not be empty. */
MZP_INLINE void mzp_calendar_take(mzp_calendar *calendar, mzp_arrivals *taken, mzp_status *status) {
  size_t bucket = mzp_calendar_next(calendar), last = bucket + calendar->buckets_a_step;
  do {
    bool in_order = true;
    size_t first = taken->count;
    for (uint32_t at = mzp_calendar_open(calendar, bucket); at;) {
      mzp_arrival *listed = &calendar->pool.items[at];
      if (!MZP_RESERVE(taken, 1, status)) return;
      uint32_t chain = listed->chain;
      mzp_write_arrival(&taken->items[taken->count++], listed->cell, listed->length, listed->source,
                        chain % (1U << MZP_CHAIN_SHIFT));
      listed->chain = calendar->unused;
      calendar->unused = at;
      calendar->count--;
      at = chain >> MZP_CHAIN_SHIFT;
      in_order &= !mzp_arrives_before(&calendar->pool.items[at], listed);
    }
    if (!in_order) mzp_calendar_sort(calendar, taken->items + first, taken->count - first, status);
  } while (calendar->filled_words && (bucket = mzp_calendar_next(calendar)) < last);
}

#endif
