/* Questions about the whole map. */
#include "bench/floors.h"
#include <stdio.h>
#include <stdlib.h>

#define STARTS "(SELECT json_group_array(json_array(r1, c1)) FROM pairs)"
#define GOALS "(SELECT json_group_array(json_array(r2, c2)) FROM pairs)"

#define LINK "(SELECT json_object('links', json_array(json_array(r1, c1, r2, c2, 30))) FROM pairs)"

static double time_scipy(const arena *a) {
  static const char path[] = "build/bench-walls";
  FILE *file = fopen(path, "wb");
  if (!file) die(path, "cannot be written");
  fwrite(a->map.walls, 1, (size_t)cell_count(&a->map), file);
  fclose(file);
  sqlite3_str *starts = sqlite3_str_new(nullptr);
  for (int i = 0; i < a->pair_count; i++) sqlite3_str_appendf(starts, " %d", a->pairs[i].start);
  double seconds = run_command("%s tests/bench/scipy_field.py %s %d%z", python(), path, a->map.cols,
                               sqlite3_str_finish(starts));
  remove(path);
  return seconds;
}

constexpr int FIELDS = 4;

static double time_a_field(arena *a, int moves) {
  return time_sql(
             a, "SELECT maze_distance_blob(:grid, json_array(r1, c1), '{\"moves\":%d}') FROM pairs",
             moves) /
         FIELDS;
}

static void race_field(arena *a, const char *task, plain_search search, const uint8_t *costs) {
  print_row(a->name, task, time_a_field(a, search == HEAP_EIGHT_MOVES ? 8 : 4),
            search == BUCKET_TERRAIN ? "bucket Dijkstra" : "heap Dijkstra",
            time_plain(a, search | WHOLE_FIELD, costs, nullptr) / FIELDS);
}

void bench_fields(arena *a) {
  choose_pairs(a, FIELDS, 0);
  double ours = time_a_field(a, 4);
  const char *const names[] = {"queue BFS", "libtcod Dijkstra", "scipy BFS"};
  const double floors[] = {time_plain(a, QUEUE_FIELD, nullptr, nullptr), time_libtcod(a, true),
                           time_scipy(a)};
  for (int i = 0; i < COUNT_OF(floors); i++)
    print_row(a->name, "four moves", ours, names[i], floors[i] / FIELDS);
  race_field(a, "eight moves", HEAP_EIGHT_MOVES, nullptr);
  uint8_t *costs = add_terrain(a);
  race_field(a, "costs, four moves", BUCKET_TERRAIN, costs);
  race_field(a, "costs, eight moves", HEAP_EIGHT_MOVES, costs);
  free(costs);
}

/* The floor is what SQLite takes to give the same rows from a table, and the search for them. */
void bench_rows(arena *a) {
  static const struct {
    const char *name, *query;
    plain_search search;
    bool with_costs;
  } CALLS[] = {
      {"maze_distances, three columns", "row, col, distance FROM maze_distances(:grid, " STARTS ")",
       QUEUE_FIELD, false},
      {"maze_distances", "* FROM maze_distances(:grid, " STARTS ")", QUEUE_FIELD, false},
      {"maze_flow", "* FROM maze_flow(:grid, " STARTS ")", QUEUE_FIELD, false},
      {"maze_regions", "* FROM maze_regions(:grid)", QUEUE_FIELD, false},
      {"maze_distances, eight moves", "* FROM maze_distances(:grid, " STARTS ", '{\"moves\":8}')",
       HEAP_EIGHT_MOVES, false},
      {"maze_distances, a link", "* FROM maze_distances(:grid, " STARTS ", " LINK ")",
       HEAP_FOUR_MOVES, false},
      {"maze_distances, turn_cost", "* FROM maze_distances(:grid, " STARTS ", '{\"turn_cost\":2}')",
       HEAP_TURNS, false},
      {"maze_flow, costs, a link", "* FROM maze_flow(:grid, " STARTS ", " LINK ")", HEAP_FOUR_MOVES,
       true},
      {"maze_distances, costs", "* FROM maze_distances(:grid, " STARTS ")", BUCKET_TERRAIN, true},
      {"maze_flow, costs, eight moves", "* FROM maze_flow(:grid, " STARTS ", '{\"moves\":8}')",
       HEAP_EIGHT_MOVES, true}};
  uint8_t *costs = nullptr;
  choose_pairs(a, 1, 2); /* the floors know no links, so the link must not open another region */
  for (int i = 0; i < COUNT_OF(CALLS); i++) {
    if (CALLS[i].with_costs && !costs) costs = add_terrain(a);
    time_once(a, "CREATE TABLE copy AS SELECT %s", CALLS[i].query);
    print_row(a->name, CALLS[i].name, time_sql(a, "SELECT %s", CALLS[i].query), "scan and search",
              time_sql(a, "SELECT * FROM copy") +
                  time_plain(a, CALLS[i].search | WHOLE_FIELD, costs, nullptr));
    execute(a->db, "DROP TABLE copy");
  }
  free(costs);
}

void bench_matrix(arena *a) {
  choose_pairs(a, 100, 0);
  print_row(a->name, "maze_matrix, from cold",
            time_once(a, "SELECT distance FROM maze_matrix(:grid, " STARTS ", " GOALS ")"),
            "100 queue BFS", time_plain(a, QUEUE_FIELD, nullptr, nullptr));
}

void bench_tours() {
  static const int STOPS[] = {5, 12, 16, 50, 200, 1000};
  for (int i = 0; i < COUNT_OF(STOPS); i++) {
    arena a = generated_arena("wide-maze", 256);
    choose_pairs(&a, STOPS[i], 0);
    char task[40];
    sqlite3_snprintf(sizeof task, task, "maze_tour, %d stops, from cold", STOPS[i]);
    print_row(a.name, task, time_once(&a, "SELECT * FROM maze_tour(:grid, " STARTS ")"),
              "a queue BFS a stop", time_plain(&a, QUEUE_FIELD, nullptr, nullptr));
    close_arena(&a);
  }
}

void bench_memory(arena *a) {
  static const char *const CALLS[][2] = {
      {"a distance", "maze_shortest_path(:grid, r1, c1, r2, c2)"},
      {"a path", "maze_path_json(:grid, r1, c1, r2, c2)"},
      {"a path, eight moves", "maze_path_json(:grid, r1, c1, r2, c2, '{\"moves\":8}')"},
      {"a path, turn_cost", "maze_path_json(:grid, r1, c1, r2, c2, '{\"turn_cost\":1}')"},
      {"a field", "maze_distance_blob(:grid, json_array(r1, c1))"}};
  choose_pairs(a, 5, 0);
  for (int i = 0; i < COUNT_OF(CALLS); i++) {
    arena fresh = *a;
    sqlite3_int64 peak = 0;
    for (const pair *p = a->pairs; p < a->pairs + a->pair_count; p++) {
      fresh.db = open_database();
      int cols = a->map.cols;
      sqlite3_int64 before = sqlite3_memory_used();
      sqlite3_memory_highwater(true);
      time_once(&fresh, "SELECT %s FROM (SELECT %d r1, %d c1, %d r2, %d c2)", CALLS[i][1],
                p->start / cols, p->start % cols, p->goal / cols, p->goal % cols);
      if (sqlite3_memory_highwater(false) - before > peak)
        peak = sqlite3_memory_highwater(false) - before;
      close_database(fresh.db);
    }
    print_figure(a->name, CALLS[i][0], (double)peak / cell_count(&a->map), "bytes a cell");
  }
}
