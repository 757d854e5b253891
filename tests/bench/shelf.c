#include "bench/shelf.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const level_kind LEVEL_KINDS[LEVEL_KIND_COUNT] = {
    {"maze", "wide-maze", 1, 0, true}, {"spiral", "spiral", 1, 3, true},
    {"combs", "combs", 1, 3, true},    {"diagonals", "diagonals", 4, 3, true},
    {"open", "open", 6, 0, true},      {"no path", "halves", 10, 0, false}};

static const dice FIRST_DICE = {1};

typedef struct {
  layout map;
  int start, goal, stops[2];
} level;

static layout draw_level_map(const shelf *s, dice *d) {
  const map_kind *kind = map_kind_named(s->kind->drawn_as);
  layout map =
      draw_map(kind, s->side, s->side, s->side > 16 ? kind->usual_scale : s->kind->small_scale, d);
  for (int holes = 0; holes < s->kind->holes;) {
    uint8_t *wall = &map.walls[below(d, cell_count(&map))];
    holes += *wall;
    *wall = 0;
  }
  return map;
}

/* The start is not in a small pocket. With no path, the goal is across the middle from it. */
static level draw_level(const shelf *s, dice *d) {
  level l = {.map = draw_level_map(s, d)};
  int *reached = allocate((size_t)cell_count(&l.map), sizeof *reached), count = 0;
  while (count < cell_count(&l.map) / 16)
    count = list_reached_cells(&l.map, l.start = random_free_cell(&l.map, d), reached);
  l.stops[0] = reached[count / 4];
  l.stops[1] = l.goal = reached[count / 2];
  while (!s->kind->has_path &&
         (l.goal % s->side < s->side / 2) == (l.start % s->side < s->side / 2))
    l.goal = random_free_cell(&l.map, d);
  free(reached);
  return l;
}

/* Adds a share of the time for one of these levels. */
static void add_search_times(shelf *s, dice *d, int count, double share) {
  arena *ends = allocate(2 * (size_t)count, sizeof *ends), *legs = ends + count;
  pair(*pairs)[3] = allocate((size_t)count, sizeof *pairs);
  for (int i = 0; i < count; i++) {
    level l = draw_level(s, d);
    pairs[i][0] = (pair){l.start, l.goal};
    pairs[i][1] = (pair){l.start, l.stops[1]};
    pairs[i][2] = (pair){l.stops[0], l.stops[1]};
    ends[i] = (arena){.map = l.map, .pairs = pairs[i], .pair_count = 1};
    legs[i] = (arena){.map = l.map, .pairs = pairs[i] + 1, .pair_count = 2};
  }
  share /= count;
  s->search[TO_GOAL] += share * time_plain_in_turn(ends, count, QUEUE_DISTANCE);
  s->search[ROUTE_TO_GOAL] += share * time_plain_in_turn(ends, count, QUEUE_ROUTE);
  s->search[EVERY_CELL] += share * time_plain_in_turn(ends, count, QUEUE_FIELD);
  s->search[BETWEEN_STOPS] += share * time_plain_in_turn(legs, count, QUEUE_DISTANCE);
  for (int i = 0; i < count; i++) free(ends[i].map.walls);
  free(ends);
  free(pairs);
}

/* On the shelf's first levels. A CPU learns every branch of one small search that is repeated, so
 * those are timed many in turn, as the functions are. */
static void time_searches(shelf *s) {
  enum { SMALL_LEVELS_IN_TURN = 500 };
  dice d = FIRST_DICE;
  const int rounds = s->levels < 3 ? s->levels : 3;
  for (int round = 0; round < rounds; round++)
    add_search_times(s, &d, s->side > 16 ? 1 : SMALL_LEVELS_IN_TURN, 1.0 / rounds);
}

static void store_levels(const shelf *s, sqlite3 *db) {
  sqlite3_stmt *insert = prepare(
      db, "INSERT INTO levels SELECT ?1, r1, c1, r2, c2, json_array(r1, c1), json_array(r2, c2),"
          " printf('[[%d,%d],[%d,%d],[%d,%d]]', r1, c1, ?5 / ?2, ?5 % ?2, ?6 / ?2, ?6 % ?2),"
          " maze_grid(?7, json_object('type', 'uint8', 'cols', ?2))"
          " FROM (SELECT ?3 / ?2 AS r1, ?3 % ?2 AS c1, ?4 / ?2 AS r2, ?4 % ?2 AS c2)");
  dice d = FIRST_DICE;
  for (int id = 0; id < s->levels; id++) {
    level l = draw_level(s, &d);
    const int values[] = {id, s->side, l.start, l.goal, l.stops[0], l.stops[1]};
    for (int i = 0; i < COUNT_OF(values); i++) sqlite3_bind_int(insert, i + 1, values[i]);
    sqlite3_bind_blob(insert, COUNT_OF(values) + 1, l.map.walls, cell_count(&l.map), free);
    drain(insert);
  }
  sqlite3_finalize(insert);
}

/* Of a square grid that is drawn in text. */
static void sql_as_pgm(sqlite3_context *context, int, sqlite3_value **values) {
  const char *text = (const char *)sqlite3_value_text(values[0]);
  int side = (int)strcspn(text, "\n");
  sqlite3_str *image = sqlite3_str_new(nullptr);
  sqlite3_str_appendf(image, "P5 %d %d 255\n", side, side);
  for (; *text; text++) sqlite3_str_appendchar(image, *text != '\n', *text == '#' ? '\0' : '\376');
  int size = sqlite3_str_length(image);
  sqlite3_result_blob(context, sqlite3_str_finish(image), size, sqlite3_free);
}

static const char *const FORMS[][2] = {
    {"texts", "maze_render(grid) FROM levels"},
    {"images", "as_pgm(grid) FROM texts"},
    {"robot_maps", "maze_from_ros(grid, " ROS_YAML ") FROM images"}};

void stock_shelf(shelf *s) {
  remove(SHELF_FILE);
  sqlite3 *db = open_shelf();
  execute(
      db,
      "BEGIN; CREATE TABLE shelf.levels (id INTEGER PRIMARY KEY, " SHELF_ENDS ", grid);"
      "CREATE TABLE shelf.walls (id INTEGER, row, col, PRIMARY KEY (id, row, col)) WITHOUT ROWID");
  time_searches(s);
  store_levels(s, db);
  sqlite3_create_function(db, "as_pgm", 1, SQLITE_UTF8, nullptr, sql_as_pgm, nullptr, nullptr);
  for (int i = 0; i < COUNT_OF(FORMS); i++)
    execute_formatted(db,
                      "CREATE TABLE shelf.%s (id INTEGER PRIMARY KEY, " SHELF_ENDS ", grid);"
                      "INSERT INTO %s SELECT id, " SHELF_ENDS ", %s",
                      FORMS[i][0], FORMS[i][0], FORMS[i][1]);
  execute_formatted(db,
                    "INSERT INTO walls SELECT id, row, col FROM levels, maze_cells(grid)"
                    " WHERE id < %d AND cost IS NULL; COMMIT",
                    s->levels_as_rows);
  close_database(db);
}

sqlite3 *open_shelf() {
  sqlite3 *db = open_database();
  execute(db, "ATTACH '" SHELF_FILE "' AS shelf; PRAGMA shelf.synchronous = OFF;"
              "PRAGMA shelf.journal_mode = OFF");
  return db;
}
