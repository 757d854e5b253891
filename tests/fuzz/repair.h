/* Puts right the checksums that would stop nearly every mutated input at the door. */
#ifndef TESTS_FUZZ_REPAIR_H
#define TESTS_FUZZ_REPAIR_H

#include <stddef.h>
#include <stdint.h>

/* A copy to be freed, in a block of exactly its new size. In a PNG, a chunk named IRAW is
 * compressed and becomes IDAT, so that mutations reach the pixels. */
uint8_t *repaired_copy(const uint8_t *bytes, size_t *size);

#endif
