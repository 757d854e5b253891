#include "bench/floors.h"
#include <libtcod/fov.h>
#include <libtcod/path.h>

typedef struct {
  const arena *arena;
  bool fields;
  TCOD_path_t path;
  TCOD_dijkstra_t dijkstra;
} tcod_search;

static void solve_pairs(void *context) {
  const tcod_search *s = context;
  int cols = s->arena->map.cols;
  for (const pair *p = s->arena->pairs; p < s->arena->pairs + s->arena->pair_count; p++) {
    if (s->fields)
      TCOD_dijkstra_compute(s->dijkstra, p->start % cols, p->start / cols);
    else
      TCOD_path_compute(s->path, p->start % cols, p->start / cols, p->goal % cols, p->goal / cols);
  }
}

double time_libtcod(const arena *a, bool fields) {
  static const float NO_DIAGONALS = 0;
  TCOD_Map *map = TCOD_map_new(a->map.cols, a->map.rows);
  for (int i = 0; i < cell_count(&a->map); i++)
    TCOD_map_set_properties(map, i % a->map.cols, i / a->map.cols, true, !a->map.walls[i]);
  tcod_search s = {a, fields, TCOD_path_new_using_map(map, NO_DIAGONALS),
                   TCOD_dijkstra_new(map, NO_DIAGONALS)};
  double seconds = best_time(solve_pairs, &s);
  TCOD_dijkstra_delete(s.dijkstra);
  TCOD_path_delete(s.path);
  TCOD_map_delete(map);
  return seconds;
}
