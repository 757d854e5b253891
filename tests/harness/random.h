/* Seeded random numbers, the same on every platform (SplitMix64). */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

typedef struct {
  uint64_t state;
} dice;

static inline uint64_t roll(dice *d) {
  uint64_t z = d->state += 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31);
}

/* From 0 to count - 1. */
static inline int below(dice *d, int count) {
  return (int)((roll(d) >> 32) * (uint64_t)count >> 32);
}

/* Inclusive. */
static inline int between(dice *d, int low, int high) {
  return low + below(d, high - low + 1);
}

static inline bool chance(dice *d, int percent) {
  return below(d, 100) < percent;
}

#define ONE_OF(d, array) ((array)[below(d, (int)(sizeof(array) / sizeof *(array)))])

#endif
