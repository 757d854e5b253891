#include "fuzz/repair.h"
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static uint64_t little_endian(const uint8_t *bytes, size_t size, size_t at) {
  uint64_t word = 0;
  for (size_t i = 0; i < 8 && at + i < size; i++) word |= (uint64_t)bytes[at + i] << 8 * i;
  return word;
}

static uint64_t mix(uint64_t lane, uint64_t word) {
  uint64_t sum = lane + word * 0xBF58476D1CE4E5B9U;
  return (sum << 31 | sum >> 33) * 0x9E3779B97F4A7C15U;
}

/* As docs/format.md gives it. */
static void repair_packed(uint8_t *bytes, size_t size) {
  uint64_t lanes[4] = {little_endian(bytes, size, 0), size, 1, 2};
  for (size_t word = 0; word < (size - 12 + 31) / 32 * 4; word++)
    lanes[word % 4] = mix(lanes[word % 4], little_endian(bytes, size, 12 + 8 * word));
  uint64_t sum = mix(mix(lanes[0], lanes[1]), mix(lanes[2], lanes[3]));
  for (int i = 0; i < 4; i++) bytes[8 + i] = (uint8_t)((sum ^ sum >> 32) >> 8 * i);
}

static void put_big_endian(uint8_t *out, uLong value) {
  for (int i = 0; i < 4; i++) out[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* `out` has room for three times the size, and holds the signature. Returns the new size. */
static size_t repair_png(const uint8_t *bytes, size_t size, uint8_t *out) {
  size_t written = 8;
  for (size_t at = 8; at + 12 <= size;) {
    uLongf length = (uLongf)bytes[at + 2] << 8 | bytes[at + 3];
    if (length > size - at - 12) length = size - at - 12;
    const uint8_t *name = bytes + at + 4;
    uint8_t *chunk = out + written;
    at += 12 + length;
    memcpy(chunk + 4, name, 4 + length);
    if (memcmp(name, "IRAW", 4) == 0) {
      uLong raw = length;
      length = compressBound(raw);
      compress2(chunk + 8, &length, name + 4, raw, Z_NO_COMPRESSION);
      put_big_endian(chunk + 4, 0x49444154); /* IDAT */
    }
    put_big_endian(chunk, length);
    put_big_endian(chunk + 8 + length, crc32(0, chunk + 4, (uInt)length + 4));
    written += 12 + length;
  }
  return written;
}

uint8_t *repaired_copy(const uint8_t *bytes, size_t *size) {
  uint8_t *copy = malloc(3 * *size + 1);
  if (!copy) abort();
  memcpy(copy, bytes, *size);
  if (*size >= 12 && memcmp(bytes, "\x9AMZP", 4) == 0) repair_packed(copy, *size);
  if (*size >= 12 && memcmp(bytes, "\x89PNG", 4) == 0) *size = repair_png(bytes, *size, copy);
  uint8_t *exact = realloc(copy, *size ? *size : 1);
  if (!exact) abort();
  return exact;
}
