/* One path at a time, and batches of them. */
#include "bench/floors.h"
#include <stdlib.h>

enum { PAIRS = 100, PAIRS_FOR_SLOW_FLOORS = 20 };

/* `options` is an SQL expression. */
static double time_a_query(arena *a, const char *function, const char *options) {
  return time_sql(a, "SELECT %s(:grid, r1, c1, r2, c2, %s) FROM pairs", function, options) /
         a->pair_count;
}

static void race(arena *a, const char *options, plain_search search, const uint8_t *costs,
                 const char *floor_name) {
  double total = 0, floor = time_plain(a, search, costs, &total) / a->pair_count;
  print_row(a->name, "maze_shortest_path", time_a_query(a, "maze_shortest_path", options),
            floor_name, floor);
  check_total(a, total);
  if (search == QUEUE_DISTANCE)
    floor = time_plain(a, QUEUE_ROUTE, nullptr, nullptr) / a->pair_count;
  print_row(a->name, "maze_path_json", time_a_query(a, "maze_path_json", options), floor_name,
            floor);
}

#define NO_INDEX "'{\"index\":false}'"

void bench_four_moves(arena *a) {
  choose_pairs(a, PAIRS, 0);
  race(a, NO_INDEX, QUEUE_DISTANCE, nullptr, "queue BFS");
  choose_pairs(a, PAIRS_FOR_SLOW_FLOORS, 0);
  print_row(a->name, "maze_path_json", time_a_query(a, "maze_path_json", NO_INDEX), "libtcod A*",
            time_libtcod(a, false) / a->pair_count);
}

/* SQL keeps no set of visited cells, so this bounds the walk by the greatest distance sought. */
void bench_recursive_cte() {
  arena a = generated_arena("clutter", 32);
  choose_pairs(&a, 5, 0);
  execute(a.db, "CREATE TABLE free (row, col, PRIMARY KEY (row, col)) WITHOUT ROWID");
  time_once(&a, "INSERT INTO free SELECT row, col FROM maze_cells(:grid) WHERE cost NOT NULL");
  double floor = time_sql(
      &a,
      "SELECT coalesce((WITH RECURSIVE moves(down, across) AS (VALUES (0,1),(1,0),(0,-1),(-1,0)),"
      " walk(r, c, d) AS (SELECT r1, c1, 0 UNION SELECT row, col, d + 1 FROM walk"
      "  CROSS JOIN moves CROSS JOIN free WHERE row = r + down AND col = c + across AND d < 99)"
      " SELECT d FROM walk WHERE r = r2 AND c = c2 LIMIT 1), -1) FROM pairs");
  double total = a.total;
  print_row("clutter, 32 x 32", "maze_shortest_path",
            time_a_query(&a, "maze_shortest_path", NO_INDEX), "recursive CTE",
            floor / a.pair_count);
  check_total(&a, total);
  close_arena(&a);
}

void bench_eight_moves(arena *a) {
  choose_pairs(a, PAIRS / 2, 0);
  race(a, "'{\"moves\":8,\"index\":false}'", HEAP_EIGHT_MOVES, nullptr, "heap Dijkstra");
}

void bench_terrain(arena *a) {
  uint8_t *costs = add_terrain(a);
  choose_pairs(a, PAIRS / 2, 0);
  race(a, "NULL", BUCKET_TERRAIN, costs, "bucket Dijkstra");
  free(costs);
}

/* The floors know no links or corner rules, so they do less than a user's search would. */
void bench_rules(arena *a) {
  static const struct {
    const char *name, *options;
    plain_search search;
    bool with_costs;
  } RULES[] = {
      {"a link", "json_object('links', json_array(json_array(r1, c2, r2, c1, 300)))",
       HEAP_FOUR_MOVES, false},
      {"turn_cost", "'{\"turn_cost\":2}'", HEAP_TURNS, false},
      {"eight moves, corners one", "'{\"moves\":8,\"corners\":\"one\"}'", HEAP_EIGHT_MOVES, false},
      {"eight moves, diagonal_cost 1", "'{\"moves\":8,\"diagonal_cost\":1}'", HEAP_EIGHT_MOVES,
       false},
      {"any angle", "'{\"moves\":\"any\"}'", LAZY_THETA, false},
      {"costs, eight moves", "'{\"moves\":8}'", HEAP_EIGHT_MOVES, true},
      {"costs, a link", "json_object('links', json_array(json_array(r1, c2, r2, c1, 900)))",
       HEAP_FOUR_MOVES, true}};
  uint8_t *costs = nullptr;
  choose_pairs(a, PAIRS_FOR_SLOW_FLOORS, 0);
  for (int i = 0; i < COUNT_OF(RULES); i++) {
    if (RULES[i].with_costs && !costs) costs = add_terrain(a);
    print_row(a->name, RULES[i].name, time_a_query(a, "maze_shortest_path", RULES[i].options),
              RULES[i].search == LAZY_THETA ? "Lazy Theta*" : "heap Dijkstra",
              time_plain(a, RULES[i].search, costs, nullptr) / a->pair_count);
  }
  free(costs);
}

/* The goal is avoided, and the floor searches on past it as a user's search would have to. */
void bench_closest(arena *a) {
  static const char *const TASKS[][2] = {
      {"the goal a wall", "json_array(r2, c2)"},
      {"the goal walled in",
       "(SELECT json_group_array(json_array(row, col)) FROM ring WHERE ring.n = pairs.n)"}};
  choose_pairs(a, PAIRS_FOR_SLOW_FLOORS, 0);
  time_once(a, "CREATE TABLE ring AS SELECT n, row, col FROM pairs, maze_cells(:grid) WHERE "
               "max(abs(row - r2), abs(col - c2)) = 4");
  execute(a->db, "ALTER TABLE pairs ADD options");
  for (int i = 0; i < COUNT_OF(TASKS); i++) {
    time_once(a, "UPDATE pairs SET options = json_object('reach', 'closest', 'avoid', json(%s))",
              TASKS[i][1]);
    print_row(a->name, TASKS[i][0], time_a_query(a, "maze_path_json", "options"), "queue BFS",
              time_plain(a, QUEUE_FIELD, nullptr, nullptr) / a->pair_count);
  }
}

/* Fills pairs.avoid with options to avoid cells between the ends, and pairs.plain without. */
static void add_options(arena *a, int moves) {
  time_once(a,
            "UPDATE pairs SET plain = '{\"index\":false,\"moves\":%d}', avoid = printf("
            " '{\"index\":false,\"moves\":%d,\"avoid\":[[%%d,%%d],[%%d,%%d],[%%d,%%d]]}',"
            " (r1 + r2) / 2, (c1 + c2) / 2, r1, c2, r2, c1)",
            moves, moves);
}

void bench_avoid(arena *a) {
  choose_pairs(a, PAIRS, 0);
  execute(a->db, "ALTER TABLE pairs ADD plain; ALTER TABLE pairs ADD avoid");
  for (int moves = 4; moves <= 8; moves += 4) {
    add_options(a, moves);
    print_row(a->name, moves == 4 ? "four moves" : "eight moves",
              time_a_query(a, "maze_shortest_path", "avoid"), "without avoid",
              time_a_query(a, "maze_shortest_path", "plain"));
  }
}

void bench_short_queries() {
  static const char *const TASKS[][2] = {
      {"four moves", NO_INDEX},
      {"eight moves", "'{\"moves\":8,\"index\":false}'"},
      {"any angle", "'{\"moves\":\"any\"}'"},
      {"turn_cost", "'{\"turn_cost\":1}'"},
      {"max_distance", "'{\"max_distance\":50}'"},
      {"avoid", "printf('{\"avoid\":[[%d,%d]]}', r1 / 2, c1 / 2)"}};
  arena arenas[] = {generated_arena("open", 8192), generated_arena("open", 128)};
  for (int i = 0; i < COUNT_OF(arenas); i++) {
    choose_pairs(&arenas[i], 5000, 10);
    time_a_query(&arenas[i], "maze_path_json", NO_INDEX);
  }
  for (int i = 0; i < COUNT_OF(TASKS); i++)
    print_row("open", TASKS[i][0], time_a_query(&arenas[0], "maze_path_json", TASKS[i][1]),
              "on 128 x 128", time_a_query(&arenas[1], "maze_path_json", TASKS[i][1]));
  for (int i = 0; i < COUNT_OF(arenas); i++) close_arena(&arenas[i]);
}

static void empty_cache(arena *a) {
  execute(a->db, "SELECT maze_cache_limit(0); SELECT maze_cache_limit(128 << 20)");
}

static double time_batch(arena *a, int count, int moves, const char *index) {
  return time_once(a,
                   "SELECT maze_shortest_path(:grid, r1, c1, r2, c2, '{\"moves\":%d%s}')"
                   " FROM pairs WHERE n < %d",
                   moves, index, count) /
         count;
}

/* Where no index pays, it stops before a very long batch, and does not force one to be built. */
static void time_batches(arena *a, int moves) {
  static const char NEVER[] = ",\"index\":false", AT_ONCE[] = ",\"index\":true";
  char task[40];
  empty_cache(a);
  double online = time_batch(a, PAIRS, moves, NEVER);
  bool indexed = false;
  for (int count = 1000; count <= a->pair_count && (indexed || count * online < 30); count *= 10) {
    empty_cache(a);
    sqlite3_snprintf(sizeof task, task, "%d moves, %d from cold", moves, count);
    print_row(a->name, task, time_batch(a, count, moves, ""), "no index", online);
    time_once(a, "SELECT indexed FROM maze_cache");
    indexed = a->total > 0;
  }
  if (!indexed) return;
  empty_cache(a);
  sqlite3_snprintf(sizeof task, task, "%d moves, building the index", moves);
  print_row(a->name, task, time_batch(a, 1, moves, AT_ONCE), "1000 with no index", 1000 * online);
  double bare = time_sql(a, "SELECT max(r1, c1, r2, c2) FROM pairs") / a->pair_count;
  sqlite3_snprintf(sizeof task, task, "%d moves, warm", moves);
  print_row(a->name, task, time_batch(a, 10000, moves, AT_ONCE), "max() of the ends", bare);
  time_once(a, "SELECT bytes FROM maze_cache");
  sqlite3_snprintf(sizeof task, task, "%d moves, kept with the index", moves);
  print_figure(a->name, task, a->total / 1e6, "MB");
}

void bench_batches(arena *a) {
  choose_pairs(a, 100000, 0);
  time_batches(a, 4);
  time_batches(a, 8);
}
