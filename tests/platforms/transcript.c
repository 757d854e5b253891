/* Prints a digest of the result of each of many seeded queries, to compare platforms by.
 *
 *   transcript            a line a query: seed, rows, digest, and the beginning of the SQL
 *   transcript --build    maze_build(), which is all that may differ
 *
 * A digest covers the type and every bit of each value. */
#include "property/trial.h"
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 150, HUGE_CELLS = 1 << 21, SMALL_CELLS = 2500 };

/* What a question cannot take, or needs. A PATH may end at the closest cell, and on a huge grid. */
enum { PLAIN = 0, NO_TURNS = 1, MANY_GOALS = 2, SMALL = 4, SLOW = 8, PATH = 16 };

static const struct {
  unsigned traits;
  int times;
  const char *sql;
} QUESTIONS[] = {
    {PATH, 12,
     "SELECT maze_shortest_path(:grid, $ends, $options), maze_path_json(:grid, $ends, $options)"},
    {PATH, 4, "SELECT * FROM maze_path(:grid, $ends, $options)"},
    {PATH | MANY_GOALS, 2, "SELECT maze_path_json(:grid, $ends, $options)"},
    {PLAIN, 2, "SELECT * FROM maze_path(:grid, $starts, 'edge')"},
    {PLAIN, 1, "SELECT maze_render(:grid), maze_grid(maze_render(:grid))"},
    {PLAIN, 3,
     "SELECT * FROM maze_path(:walls, $ends, '{\"moves\":\"any\",\"reach\":\"closest\"}')"},
    {PLAIN, 3,
     "SELECT maze_visible(:grid, a.row, a.col, b.row, b.col) FROM"
     " maze_path(:grid, $ends) a, maze_path(:grid, $ends) b WHERE a.step = 0"},
    {PLAIN, 1, "SELECT * FROM maze_distances(:grid, $starts, $options) LIMIT 3000"},
    {NO_TURNS, 2, "SELECT maze_distance_blob(:grid, $starts, $options)"},
    {NO_TURNS, 1, "SELECT * FROM maze_flow(:grid, $goals, $options) LIMIT 3000"},
    {MANY_GOALS, 1, "SELECT * FROM maze_matrix(:grid, $starts, $goals, $options)"},
    {NO_TURNS | MANY_GOALS, 1, "SELECT maze_reachable(:grid, $starts, $goals, $options)"},
    {PLAIN, 1, "SELECT * FROM maze_regions(:grid) LIMIT 3000"},
    {SMALL, 2, "SELECT * FROM maze_all_paths(:grid, $ends) LIMIT 6"},
    {SMALL | SLOW, 2,
     "SELECT * FROM maze_tour(:grid, (SELECT json_group_array(json_array(row, col)) FROM"
     " (SELECT row, col FROM maze_distances(:grid, json_extract($starts, '$[0]'))"
     " ORDER BY (row % 97 * 31 + col % 89) * 7919 % 101, row, col LIMIT 2 + :number % 10 * 4)),"
     " '{\"moves\":8}')"},
    {SLOW, 1,
     "SELECT maze_shortest_path(:walls, json_array(row, col), $goals, json_object('moves', column1,"
     " 'index', json('true'))) FROM (VALUES (4), (8)) CROSS JOIN (SELECT row, col FROM"
     " maze_cells(:grid) LIMIT 500)"},
    {PLAIN, 1, "SELECT :grid, maze_valid(:grid), maze_info(:grid)"},
    {PLAIN, 1, "SELECT maze_set(:grid, $goals, 0.3), maze_inflate(:grid, 2.3)"},
    {PLAIN, 1, "SELECT maze_overlay(:grid, maze_set(:walls, $goals, 4))"},
    {SMALL, 1,
     "SELECT maze_from_cells(row, col, cost, '{\"costs\":\"values\"}') FROM maze_cells(:grid)"},
    {SMALL, 1,
     "SELECT maze_render(:grid, maze_path_json(:grid, $ends), json_object('output', column1,"
     " 'heat', $starts)) FROM (VALUES ('svg'), ('png'))"},
    {SMALL, 1,
     "SELECT maze_grid(maze_render(:grid, NULL, '{\"output\":\"png\"}'), '{\"threshold\":128}')"},
    {PLAIN, 4,
     "SELECT m, maze_info(m), maze_to_world(m, '[[0,0],[1,2]]'),"
     " maze_to_cell(m, maze_to_world(m, '[1,1]')) FROM (SELECT maze_from_ros('P2 3 2 255 254 0 254"
     " 254 254 205', printf('{resolution: 0.0%d, origin: [-%d.%d, 7.%d, 1.%d], negate: 0,"
     " occupied_thresh: 0.65, free_thresh: 0.196}', :number + 1, :number % 50, :number, :number,"
     " :number)) AS m)"},
};

/* FNV-1a, over a word's bytes from the lowest. */
static uint64_t mix(uint64_t digest, uint64_t word, int bytes) {
  for (int i = 0; i < bytes; i++) digest = (digest ^ (word >> 8 * i & 0xFF)) * 0x100000001B3U;
  return digest;
}

static uint64_t mix_column(uint64_t digest, sqlite3_stmt *statement, int column) {
  int type = sqlite3_column_type(statement, column);
  digest = mix(digest, (uint64_t)type, 1);
  if (type == SQLITE_FLOAT) {
    double value = sqlite3_column_double(statement, column);
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return mix(digest, bits, 8);
  }
  const uint8_t *bytes = sqlite3_column_blob(statement, column);
  int size = sqlite3_column_bytes(statement, column);
  for (int i = 0; i < size; i++) digest = mix(digest, bytes[i], 1);
  return mix(digest, (uint64_t)size, 4);
}

static void print_result(trial *t, int seed) {
  uint64_t digest = 0xCBF29CE484222325U;
  int rows = 0;
  for (; next_row(t); rows++)
    for (int column = 0; column < sqlite3_column_count(t->statement); column++)
      digest = mix_column(digest, t->statement, column);
  if (t->failed) die("transcript", "a query failed");
  printf("%d\t%d\t%08x%08x\t%.300s\n", seed, rows, (unsigned)(digest >> 32), (unsigned)digest,
         sqlite3_sql(t->statement));
}

static problem problem_for(trial *t, unsigned traits) {
  problem p = random_problem(&t->world, &t->dice);
  choose_goals(&p, traits & MANY_GOALS ? between(&t->dice, 2, MOST_PLACES) : 1, &t->dice);
  if (traits & NO_TURNS) p.turn_cost = 0;
  if (!(traits & PATH) && p.reach == CLOSEST) p.reach = EXACT;
  p.limited = chance(&t->dice, 10);
  p.max_distance = between(&t->dice, 1, 200);
  return p;
}

/* The world packed with every free cell at cost 1, as the index and any-angle paths need. */
static sqlite3_value *pack_walls(trial *t) {
  for (int i = 0; i < cell_count(&t->world.map); i++) t->world.costs[i] = 1;
  pack_world(t);
  return t->grid;
}

static bool is_asked(const trial *t, unsigned traits, int seed) {
  if (t->large) return traits & PATH;
  if (traits & SLOW && seed % 5 != 0) return false;
  return !(traits & SMALL) || cell_count(&t->world.map) <= SMALL_CELLS;
}

static void print_round(trial *t, int seed) {
  pack_world(t);
  sqlite3_value *grid = t->grid, *walls = pack_walls(t);
  t->grid = grid;
  for (int i = 0; i < COUNT_OF(QUESTIONS); i++) {
    unsigned traits = QUESTIONS[i].traits;
    if (!is_asked(t, traits, seed)) continue;
    for (int time = 0; time < QUESTIONS[i].times; time++) {
      problem p = problem_for(t, traits);
      ask(t, t->best, &p, QUESTIONS[i].sql);
      sqlite3_stmt *asked = t->statement;
      sqlite3_bind_value(asked, sqlite3_bind_parameter_index(asked, ":walls"), walls);
      sqlite3_bind_int(asked, sqlite3_bind_parameter_index(asked, ":number"),
                       below(&t->dice, 1000000));
      print_result(t, seed);
    }
  }
  sqlite3_value_free(grid);
  sqlite3_value_free(walls);
}

/* The last round is on a grid so large that the planner treats it differently. */
static void print_rounds(trial *t) {
  for (int seed = 1; seed <= ROUNDS; seed++) {
    t->dice = (dice){(uint64_t)seed};
    t->large = seed == ROUNDS;
    t->world = random_world(t->large, &t->dice);
    while (t->large && (cell_count(&t->world.map) <= HUGE_CELLS || !t->world.equal_costs)) {
      release_world(&t->world);
      t->world = random_world(true, &t->dice);
    }
    print_round(t, seed);
    release_world(&t->world);
  }
}

static void print_build(trial *t) {
  t->statement = prepare(t->best, "SELECT maze_build()");
  if (next_row(t)) puts((const char *)sqlite3_column_text(t->statement, 0));
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "--build") != 0) die("usage", "transcript [--build]");
  trial t = {.best = open_database()};
  (argc > 1 ? print_build : print_rounds)(&t);
  sqlite3_finalize(t.statement);
  close_database(t.best);
  return 0;
}
