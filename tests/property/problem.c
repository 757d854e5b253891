#include "property/problem.h"
#include <stdlib.h>

static int random_side(dice *d) {
  static const int WORD_EDGES[] = {8, 16, 24, 32, 56, 64, 112, 128, 192, 256};
  int kind = below(d, 100);
  if (kind < 8) return between(d, 1, 2);
  if (kind < 35) return between(d, 3, 14);
  if (kind < 65) return ONE_OF(d, WORD_EDGES) + between(d, -2, 2);
  return kind < 92 ? between(d, 15, 90) : between(d, 91, 310);
}

typedef enum {
  PLAIN,
  ALIKE,
  SMALL_WHOLE,
  WIDE_WHOLE,
  ZERO_OR_ONE,
  FRACTIONAL,
  LARGE,
  COUNTLESS_WHOLE,
  COUNTLESS,
  NEVER_ZERO,
  SLOPES,
  COST_KIND_COUNT
} cost_kind;

static double random_cost(cost_kind kind, dice *d) {
  static const double ALIKE_COSTS[] = {0, 0.1, 0.5, 2, 7, 1e7};
  static const double FRACTIONS[] = {0, 0.001, 0.1, 0.25, 0.7, 1, 1.5, 3.3};
  static const double LARGE_COSTS[] = {1, 2, 255, 256, 1000, 65536, 9999999, 1e7};
  switch (kind) {
  case ALIKE:
    return ONE_OF(d, ALIKE_COSTS);
  case SMALL_WHOLE:
    return between(d, 1, 9);
  case WIDE_WHOLE:
    return between(d, 0, 255);
  case ZERO_OR_ONE:
    return between(d, 0, 1);
  case FRACTIONAL:
    return ONE_OF(d, FRACTIONS);
  case LARGE:
    return ONE_OF(d, LARGE_COSTS);
  case COUNTLESS_WHOLE:
    return between(d, 1, 5000);
  case COUNTLESS:
    return between(d, 0, 1000000) / 65537.0;
  case NEVER_ZERO:
    return chance(d, 80) ? between(d, 1, 3) : between(d, 1, 3000);
  case SLOPES:
    return between(d, 30000, 200000) / 65537.0;
  default:
    return 1;
  }
}

/* In square patches, or else each cell on its own. */
static void choose_costs(world *w, dice *d) {
  cost_kind kind = chance(d, 55) ? PLAIN : (cost_kind)below(d, COST_KIND_COUNT);
  int patch = chance(d, 60) ? 1 : between(d, 2, 12), cols = w->map.cols;
  w->equal_costs = kind <= ALIKE;
  w->costs = allocate((size_t)cell_count(&w->map), sizeof *w->costs);
  for (int i = 0; i < cell_count(&w->map); i++) {
    int like = w->equal_costs ? 0 : i - i / cols % patch * cols - i % cols % patch;
    w->costs[i] = like == i ? random_cost(kind, d) : w->costs[like];
  }
}

/* Walls that only touch at a corner, lone pillars and gaps are what pruning rules get wrong. */
static void add_blemishes(layout *map, dice *d) {
  for (int count = between(d, 1, 2 + cell_count(map) / 100); count > 0; count--)
    map->walls[below(d, cell_count(map))] ^= 1;
}

world random_world(bool large, dice *d) {
  static const int OFFSETS[] = {0, 1, -1, -37, 1000, -(1 << 30), (1 << 30) - 3000};
  static const double RESOLUTIONS[] = {0.05, 0.5, 2, 3};
  const map_kind *kind = &ONE_OF(d, MAP_KINDS);
  bool roomy = chance(d, 12);
  int rows = large ? between(d, 960, 1060) : roomy ? between(d, 130, 310) : random_side(d);
  int cols = large ? between(d, 960, 1060) : roomy ? between(d, 130, 310) : random_side(d);
  if (large && roomy) cols += 1250; /* past 2^21 cells */
  int scale = between(d, kind->least_scale, kind->greatest_scale);
  world w = {.map = draw_map(kind, rows, cols, scale, d), .kind = kind->name};
  if (chance(d, 35)) add_blemishes(&w.map, d);
  choose_costs(&w, d);
  if (chance(d, 25)) w.top = ONE_OF(d, OFFSETS);
  if (chance(d, 25)) w.left = ONE_OF(d, OFFSETS);
  w.resolution = chance(d, 15) ? ONE_OF(d, RESOLUTIONS) : 1;
  return w;
}

void release_world(world *w) {
  free(w->map.walls);
  free(w->costs);
}

/* Now and then a wall, or a cell of the rim. */
static int random_cell(const layout *map, dice *d) {
  int kind = below(d, 100);
  if (kind < 85) return random_free_cell(map, d);
  int row = below(d, map->rows), col = below(d, map->cols);
  if (kind < 93 && chance(d, 70)) row = below(d, 2) * (map->rows - 1);
  if (kind < 93 && chance(d, 70)) col = below(d, 2) * (map->cols - 1);
  return row * map->cols + col;
}

static const int RADII[] = {1, 2, 4, 9, 20, 70};

/* Near the first start with that chance, and otherwise anywhere. */
static int random_place(const problem *p, int percent, dice *d) {
  if (!p->radius && !chance(d, percent)) return random_cell(&p->world->map, d);
  int radius = p->radius ? p->radius : ONE_OF(d, RADII);
  return random_cell_near(&p->world->map, p->starts.cells[0], radius, d);
}

/* Lone cells, and now and then whole fences. */
static void choose_avoided(problem *p, dice *d) {
  const layout *map = &p->world->map;
  int longest = chance(d, 25) ? 12 : 1;
  for (int count = between(d, 1, 12); count > 0; count--) {
    int cell = random_place(p, 60, d),
        stride = between(d, 0, 1) ? 1 : map->cols + between(d, -1, 1);
    for (int length = between(d, 1, longest); length > 0 && cell < cell_count(map); length--) {
      add_avoided(p, cell);
      cell += stride;
    }
  }
}

static void choose_links(problem *p, dice *d) {
  static const double PRICES[] = {0, 1, 2, 5, 40, 0.5, 2.75};
  p->link_count = between(d, 1, MOST_LINKS);
  for (int i = 0; i < p->link_count; i++) {
    portal *link = &p->links[i];
    link->from = random_place(p, 40, d);
    link->to = random_cell(&p->world->map, d);
    link->price = link->price_back = ONE_OF(d, PRICES);
    if (chance(d, 50)) link->price_back = chance(d, 50) ? -1 : ONE_OF(d, PRICES);
  }
}

static void choose_rare_options(problem *p, dice *d) {
  static const double DIAGONAL_COSTS[] = {1, 1.25, 1.4, 1.5, 2};
  static const double TURN_COSTS[] = {0.001, 0.5, 1, 3, 100};
  if (p->diagonals) p->corners = below(d, 3);
  if (p->diagonals && chance(d, 35)) p->diagonal_cost = ONE_OF(d, DIAGONAL_COSTS);
  if (chance(d, 25) && cell_count(&p->world->map) < 40000) p->turn_cost = ONE_OF(d, TURN_COSTS);
  if (chance(d, 30)) choose_links(p, d);
  if (chance(d, 40)) p->reach = chance(d, 50) ? ADJACENT : CLOSEST;
}

problem random_problem(const world *w, dice *d) {
  problem p = {.world = w, .starts = {.count = 1}, .diagonals = chance(d, 50)};
  p.starts.cells[0] = random_cell(&w->map, d);
  if (chance(d, 30)) p.radius = ONE_OF(d, RADII);
  if (chance(d, 30)) choose_avoided(&p, d);
  if (chance(d, 40)) choose_rare_options(&p, d);
  if (chance(d, 20)) p.starts.count = between(d, 2, 4);
  for (int i = 1; i < p.starts.count; i++) p.starts.cells[i] = random_place(&p, 40, d);
  return p;
}

void choose_goals(problem *p, int count, dice *d) {
  p->to_edge = false;
  p->goals.count = count;
  for (int i = 0; i < p->goals.count; i++) p->goals.cells[i] = random_place(p, 15, d);
  if (p->avoid_count > 0 && chance(d, 20))
    p->goals.cells[0] = random_cell_near(&p->world->map, p->avoid[below(d, p->avoid_count)], 2, d);
}

void add_avoided(problem *p, int cell) {
  if (p->avoid_count == MOST_AVOIDED) return;
  p->avoid[p->avoid_count++] = cell;
  p->avoid_hashes[cell % HASH_SIZE] = true;
}

bool is_avoided(const problem *p, int cell) {
  for (int i = 0; p->avoid_hashes[cell % HASH_SIZE] && i < p->avoid_count; i++)
    if (p->avoid[i] == cell) return true;
  return false;
}

bool is_listed(const places *list, int cell) {
  for (int i = 0; i < list->count; i++)
    if (list->cells[i] == cell) return true;
  return false;
}
