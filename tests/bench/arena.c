#define _XOPEN_SOURCE 700
#include "bench/bench.h"
#include <glob.h>
#include <stdlib.h>
#include <string.h>

sqlite3_value *value_of(arena *a, const char *sql, const void *bytes, int size) {
  sqlite3_stmt *statement = prepare(a->db, sql);
  sqlite3_bind_blob(statement, 1, bytes, size, SQLITE_STATIC);
  sqlite3_bind_int(statement, sqlite3_bind_parameter_index(statement, ":cols"), a->map.cols);
  if (sqlite3_step(statement) != SQLITE_ROW) die(sql, sqlite3_errmsg(a->db));
  sqlite3_value *value = sqlite3_value_dup(sqlite3_column_value(statement, 0));
  sqlite3_finalize(statement);
  return value;
}

arena open_arena(const char *name, layout map) {
  arena a = {.name = name, .map = map, .db = open_database()};
  a.grid = value_of(&a, "SELECT maze_grid(?1, json_object('type', 'uint8', 'cols', :cols))",
                    map.walls, cell_count(&map));
  execute(a.db, "CREATE TABLE pairs (n INTEGER PRIMARY KEY, r1, c1, r2, c2)");
  return a;
}

arena generated_arena(const char *kind, int side) {
  const map_kind *found = map_kind_named(kind);
  return open_arena(kind, draw_map(found, side, side, found->usual_scale, &(dice){1}));
}

void close_arena(arena *a) {
  sqlite3_value_free(a->grid);
  sqlite3_value_free(a->source);
  close_database(a->db);
  free(a->pairs);
  free(a->map.walls);
}

void choose_pairs(arena *a, int count, int radius) {
  free(a->pairs);
  a->pairs = allocate((size_t)count, sizeof *a->pairs);
  a->pair_count = count;
  execute(a->db, "BEGIN; DELETE FROM pairs");
  sqlite3_stmt *insert =
      prepare(a->db, "INSERT INTO pairs VALUES (?1, ?2 / ?4, ?2 % ?4, ?3 / ?4, ?3 % ?4)");
  for (int n = 0; n < count; n++) {
    int start = random_free_cell(&a->map, &a->dice);
    int goal = radius ? random_cell_near(&a->map, start, radius, &a->dice)
                      : random_free_cell(&a->map, &a->dice);
    a->pairs[n] = (pair){start, goal};
    const int values[] = {n, start, goal, a->map.cols};
    for (int i = 0; i < COUNT_OF(values); i++) sqlite3_bind_int(insert, i + 1, values[i]);
    drain(insert);
  }
  sqlite3_finalize(insert);
  execute(a->db, "COMMIT");
}

static layout read_moving_ai_map(const char *path) {
  size_t size = 0;
  char *text = read_file(path, &size);
  const char *height = strstr(text, "height"), *width = strstr(text, "width");
  const char *at = strstr(text, "\nmap");
  if (!height || !width || !at) die(path, "is not a Moving AI map");
  layout map = {.rows = (int)strtol(height + strlen("height"), nullptr, 10),
                .cols = (int)strtol(width + strlen("width"), nullptr, 10)};
  map.walls = allocate((size_t)map.rows, (size_t)map.cols);
  at += strlen("\nmap");
  for (int cell = 0; cell < cell_count(&map); cell++) {
    at += strspn(at, "\r\n");
    if (!*at) die(path, "ends too soon");
    map.walls[cell] = !strchr(".GS", *at++);
  }
  free(text);
  return map;
}

void for_each_map(const char *folder, void (*run)(arena *)) {
  glob_t files = {};
  char *pattern = sqlite3_mprintf("%s/*.map", folder);
  if (folder && glob(pattern, 0, nullptr, &files) != 0) die(folder, "has no .map files");
  for (size_t i = 0; i < (folder ? files.gl_pathc : MAP_KIND_COUNT); i++) {
    const char *path = folder ? files.gl_pathv[i] : nullptr;
    arena a = path ? open_arena(strrchr(path, '/') + 1, read_moving_ai_map(path))
                   : generated_arena(MAP_KINDS[i].name, 512);
    run(&a);
    close_arena(&a);
  }
  globfree(&files);
  sqlite3_free(pattern);
}

uint8_t *add_terrain(arena *a) {
  uint8_t *costs = allocate((size_t)cell_count(&a->map), 1);
  for (int i = 0; i < cell_count(&a->map); i++)
    costs[i] = a->map.walls[i] ? 0 : (uint8_t)between(&a->dice, 1, 9);
  sqlite3_value_free(a->grid);
  a->grid = value_of(a,
                     "SELECT maze_grid(?1, json_object('type', 'uint8', 'cols', :cols,"
                     " 'costs', 'values', 'wall', 0))",
                     costs, cell_count(&a->map));
  return costs;
}
