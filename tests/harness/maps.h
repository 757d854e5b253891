/* Generated maps of many kinds. */
#ifndef TESTS_MAPS_H
#define TESTS_MAPS_H

#include "harness/random.h"

typedef struct {
  int rows, cols;
  uint8_t *walls; /* in reading order: 1 is a wall, 0 is free */
} layout;

/* `scale` is the width of rooms and corridors, or else the percentage or number of walls. */
typedef struct {
  const char *name;
  void (*draw)(layout *map, int scale, dice *d);
  int usual_scale, least_scale, greatest_scale;
} map_kind;

enum { MAP_KIND_COUNT = 11 };
extern const map_kind MAP_KINDS[MAP_KIND_COUNT];

const map_kind *map_kind_named(const char *name);

/* Free its `walls`. */
layout draw_map(const map_kind *kind, int rows, int cols, int scale, dice *d);

static inline bool is_inside(const layout *map, int row, int col) {
  return row >= 0 && row < map->rows && col >= 0 && col < map->cols;
}

static inline int cell_count(const layout *map) {
  return map->rows * map->cols;
}

/* The number of a free cell, unless there are next to none. */
int random_free_cell(const layout *map, dice *d);

/* Likewise, at most `radius` rows and columns from `cell`. */
int random_cell_near(const layout *map, int cell, int radius, dice *d);

#endif
