/* Turns a byte a cell into the grid's bits, for every format that can be seen that way. A byte's
 * meaning is asked for when it is first met, so a small grid pays only for its own bytes. */
#ifndef MZP_READ_BYTE_MAP_H
#define MZP_READ_BYTE_MAP_H

#include "read/reader.h"

/* The meaning of a byte that is first met in cell `index`. To refuse it, fail the status. */
typedef double mzp_byte_meaning(void *context, uint8_t byte, size_t index);

typedef struct {
  mzp_reader *reader;
  mzp_byte_meaning *meaning;
  void *context;
  uint16_t classes[256]; /* bit 0 for free, bit 8 for met */
  /* The same for vector look-up: byte b is bit b / 16 % 8 of item b / 128 * 16 + b % 16. */
  uint8_t free_set[32], met_set[32];
} mzp_byte_map;

/* For a grid that is begun, and that gets all its costs through the map. */
bool mzp_byte_map_init(mzp_byte_map *map, mzp_reader *reader, mzp_byte_meaning *meaning,
                       void *context);

/* Fills the cells from `index` on, and their symbols if the grid has room for them. Calls must come
 * in reading order. */
bool mzp_put_bytes(mzp_byte_map *map, size_t index, const void *bytes, size_t count);

/* For bytes that are ASCII characters; the context is the reader. */
mzp_byte_meaning mzp_character_meaning;

#endif
