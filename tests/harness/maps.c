#include "harness/maps.h"
#include "harness/harness.h"
#include <stdlib.h>
#include <string.h>

enum { FLOOR, WALL };

/* Clipped to the map. */
static void fill(layout *map, int top, int left, int rows, int cols, uint8_t value) {
  for (int row = top; row < top + rows; row++)
    for (int col = left; col < left + cols; col++)
      if (is_inside(map, row, col)) map->walls[row * map->cols + col] = value;
}

static void draw_clutter(layout *map, int percent, dice *d) {
  for (int i = 0; i < cell_count(map); i++) map->walls[i] = chance(d, percent);
}

static void draw_blocks(layout *map, int count, dice *d) {
  for (int i = 0; i < count; i++) {
    int top = below(d, map->rows), left = below(d, map->cols);
    int rows = 1 + below(d, map->rows / 6 + 1), cols = 1 + below(d, map->cols / 6 + 1);
    fill(map, top, left, rows, cols, WALL);
  }
}

static void draw_rooms(layout *map, int side, dice *d) {
  for (int top = 0; top < map->rows; top += side + 1)
    for (int left = 0; left < map->cols; left += side + 1) {
      fill(map, top + side, left, 1, side + 1, WALL);
      fill(map, top, left + side, side, 1, WALL);
      if (chance(d, 80)) fill(map, top + side, left + below(d, side), 1, 1, FLOOR);
      if (chance(d, 80)) fill(map, top + below(d, side), left + side, 1, 1, FLOOR);
    }
}

/* A random depth-first walk over chambers `width` across, which leaves a tree of corridors. */
static void draw_maze(layout *map, int width, dice *d) {
  static const int DOWN[] = {0, 1, 0, -1}, ACROSS[] = {1, 0, -1, 0};
  int pitch = width + 1, depth = 1;
  int *trail =
      allocate((size_t)(map->rows / pitch + 1) * (size_t)(map->cols / pitch + 1), sizeof *trail);
  fill(map, 0, 0, map->rows, map->cols, WALL);
  fill(map, 0, 0, width, width, FLOOR);
  while (depth > 0) {
    int row = trail[depth - 1] / map->cols, col = trail[depth - 1] % map->cols;
    int ways[4], count = 0;
    for (int way = 0; way < 4; way++) {
      int r = row + DOWN[way] * pitch, c = col + ACROSS[way] * pitch;
      if (is_inside(map, r, c) && map->walls[r * map->cols + c]) ways[count++] = way;
    }
    if (count == 0) {
      depth--;
      continue;
    }
    int way = ways[below(d, count)], r = row + DOWN[way] * pitch, c = col + ACROSS[way] * pitch;
    fill(map, row + DOWN[way], col + ACROSS[way], width, width, FLOOR);
    fill(map, r, c, width, width, FLOOR);
    trail[depth++] = r * map->cols + c;
  }
  free(trail);
}

static int walls_around(const layout *map, int row, int col) {
  int count = 0;
  for (int r = row - 1; r <= row + 1; r++)
    for (int c = col - 1; c <= col + 1; c++)
      count += is_inside(map, r, c) && map->walls[r * map->cols + c];
  return count;
}

/* Noise, smoothed by giving each cell the majority of the nine around it. */
static void draw_caves(layout *map, int percent, dice *d) {
  draw_clutter(map, percent, d);
  for (int pass = 0; pass < 4; pass++) {
    uint8_t *next = allocate((size_t)cell_count(map), 1);
    for (int i = 0; i < cell_count(map); i++)
      next[i] = walls_around(map, i / map->cols, i % map->cols) >= 5;
    free(map->walls);
    map->walls = next;
  }
}

static void draw_spiral(layout *map, int width, dice *) {
  int pitch = width + 1;
  for (int in = width; 2 * in + pitch < map->rows && 2 * in + pitch < map->cols; in += pitch) {
    int rows = map->rows - 2 * in, cols = map->cols - 2 * in;
    fill(map, in, in - pitch, 1, cols + pitch, WALL);
    fill(map, in, in + cols - 1, rows, 1, WALL);
    fill(map, in + rows - 1, in, 1, cols, WALL);
    fill(map, in + pitch, in, rows - pitch, 1, WALL);
  }
}

/* Two combs with their teeth between each other's, lying or standing. */
static void draw_combs(layout *map, int width, dice *d) {
  bool lying = chance(d, 50);
  for (int at = width, shift = width; at < (lying ? map->rows : map->cols); at += width + 1) {
    if (lying)
      fill(map, at, shift, 1, map->cols, WALL);
    else
      fill(map, shift, at, map->rows, 1, WALL);
    shift = -shift;
  }
}

static void draw_diagonals(layout *map, int width, dice *d) {
  bool rising = chance(d, 50);
  for (int row = 0; row < map->rows; row++)
    for (int col = 0; col < map->cols; col++)
      if ((row + (rising ? col : map->cols - col)) % (width + 1) == 0 && chance(d, 97))
        fill(map, row, col, 1, 1, WALL);
}

static void draw_halves(layout *map, int percent, dice *d) {
  draw_clutter(map, percent, d);
  fill(map, 0, map->cols / 2, map->rows, 1, WALL);
}

const map_kind MAP_KINDS[MAP_KIND_COUNT] = {
    {"rooms", draw_rooms, 15, 2, 33},         {"narrow-maze", draw_maze, 1, 1, 2},
    {"wide-maze", draw_maze, 16, 3, 33},      {"clutter", draw_clutter, 10, 1, 20},
    {"thicket", draw_clutter, 35, 20, 70},    {"caves", draw_caves, 44, 35, 55},
    {"spiral", draw_spiral, 4, 1, 17},        {"combs", draw_combs, 4, 1, 17},
    {"diagonals", draw_diagonals, 12, 2, 30}, {"open", draw_blocks, 6, 0, 25},
    {"halves", draw_halves, 10, 0, 25}};

const map_kind *map_kind_named(const char *name) {
  for (int i = 0; i < MAP_KIND_COUNT; i++)
    if (strcmp(MAP_KINDS[i].name, name) == 0) return &MAP_KINDS[i];
  die("no such kind of map", name);
}

layout draw_map(const map_kind *kind, int rows, int cols, int scale, dice *d) {
  layout map = {rows, cols, allocate((size_t)rows, (size_t)cols)};
  kind->draw(&map, scale, d);
  return map;
}

int random_free_cell(const layout *map, dice *d) {
  int cell = below(d, cell_count(map));
  for (int tries = 0; tries < 100 && map->walls[cell]; tries++) cell = below(d, cell_count(map));
  return cell;
}

int random_cell_near(const layout *map, int cell, int radius, dice *d) {
  for (int tries = 0; tries < 100; tries++) {
    int row = cell / map->cols + between(d, -radius, radius);
    int col = cell % map->cols + between(d, -radius, radius);
    if (is_inside(map, row, col) && !map->walls[row * map->cols + col])
      return row * map->cols + col;
  }
  return cell;
}
