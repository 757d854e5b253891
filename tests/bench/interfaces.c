/* Every function through every interface, each time on a new connection to a file of mazes. */
#include "bench/floors.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DATABASE "build/bench.db"
#define SCRIPT "build/bench.sql"

enum { STORED_STEPS = 200000 };

typedef enum {
  CHEAP,
  SEARCH,
  BULKY /* a search that on the huge level is timed as a packed column only */
} weight;

/* `grid` is a maze in which (0, 0) and (far, far) are connected. */
static const struct {
  const char *name, *columns, *table;
  weight weight;
} CALLS[] = {
    {"shortest_path", "maze_shortest_path(grid, 0, 0, far, far)", "", SEARCH},
    {"path_json", "maze_path_json(grid, 0, 0, far, far)", "", SEARCH},
    {"path", "t.*", ", maze_path(grid, 0, 0, far, far) t", SEARCH},
    {"reachable", "maze_reachable(grid, '[0,0]', json_array(far, far))", "", SEARCH},
    {"all_paths", "(SELECT path FROM maze_all_paths(grid, 0, 0, far, far))", "", BULKY},
    {"distances", "t.distance", ", maze_distances(grid, '[0,0]') t", BULKY},
    {"distance_blob", "maze_distance_blob(grid, '[0,0]')", "", BULKY},
    {"flow", "t.next_row", ", maze_flow(grid, '[0,0]') t", BULKY},
    {"matrix", "t.distance", ", maze_matrix(grid, '[0,0]', json_array(far, far)) t", SEARCH},
    {"regions", "t.region", ", maze_regions(grid) t", BULKY},
    {"tour", "t.distance", ", maze_tour(grid, printf('[[0,0],[0,%d],[%d,0]]', far, far)) t", BULKY},
    {"visible", "maze_visible(grid, 0, 0, far, far)", "", CHEAP},
    {"grid", "maze_grid(grid)", "", CHEAP},
    {"set", "maze_set(grid, '[0,0]', 'wall')", "", CHEAP},
    {"inflate", "maze_inflate(grid, 1)", "", CHEAP},
    {"overlay", "maze_overlay(grid, '[[1]]', 0, 0)", "", CHEAP},
    {"cells", "t.cost", ", maze_cells(grid) t", BULKY},
    {"cost", "maze_cost(grid, far, far)", "", CHEAP},
    {"info", "maze_info(grid)", "", CHEAP},
    {"valid", "maze_valid(grid)", "", CHEAP},
    {"render", "maze_render(grid)", "", CHEAP}};

typedef struct {
  int side, corridor, levels;
  int levels_as_rows; /* how many are also stored as the rows of their walls */
} shelf;

static void store_levels(const shelf *s, arena *a) {
  remove(DATABASE);
  execute(a->db, "ATTACH '" DATABASE "' AS file; PRAGMA file.synchronous = OFF; BEGIN;"
                 "CREATE TABLE file.levels (id INTEGER PRIMARY KEY, grid);"
                 "CREATE TABLE file.walls (id, row, col, PRIMARY KEY (id, row, col)) WITHOUT ROWID;"
                 "CREATE TABLE file.texts (id INTEGER PRIMARY KEY, grid)");
  time_once(a,
            "CREATE TABLE file.steps AS SELECT row step, row, col, col distance, 'right' move"
            " FROM maze_cells(zeroblob(%d), '{\"type\":\"uint8\",\"cols\":500}')",
            STORED_STEPS);
  sqlite3_stmt *insert = prepare(
      a->db,
      "INSERT INTO levels VALUES (?, maze_grid(?, json_object('type', 'uint8', 'cols', ?)))");
  for (int id = 0; id < s->levels; id++) {
    layout map = draw_map(map_kind_named("wide-maze"), s->side, s->side, s->corridor, &a->dice);
    sqlite3_bind_int(insert, 1, id);
    sqlite3_bind_blob(insert, 2, map.walls, cell_count(&map), free);
    sqlite3_bind_int(insert, 3, s->side);
    drain(insert);
  }
  sqlite3_finalize(insert);
  time_once(a,
            "INSERT INTO walls SELECT id, row, col FROM levels, maze_cells(grid)"
            " WHERE id < %d AND cost IS NULL",
            s->levels_as_rows);
  execute(a->db, "INSERT INTO texts SELECT id, maze_render(grid) FROM levels; COMMIT; DETACH file");
}

static sqlite3 *open_levels(void) {
  sqlite3 *db = open_database();
  execute(db, "ATTACH '" DATABASE "' AS file; SELECT 1 FROM levels LIMIT 1");
  return db;
}

static double time_in_c(const char *sql, int count) {
  (void)count;
  sqlite3 *db = open_levels();
  double start = now();
  sqlite3_stmt *statement = prepare(db, sql);
  drain(statement);
  double seconds = now() - start;
  sqlite3_finalize(statement);
  close_database(db);
  return seconds;
}

static double time_bound(const char *sql, int count) {
  sqlite3 *db = open_levels();
  sqlite3_stmt *levels = prepare(db, "SELECT grid FROM levels"), *statement = prepare(db, sql);
  double seconds = 0;
  for (int i = 0; i < count && sqlite3_step(levels) == SQLITE_ROW; i++) {
    const void *grid = sqlite3_column_blob(levels, 0);
    double start = now();
    sqlite3_bind_blob(statement, 1, grid, sqlite3_column_bytes(levels, 0), SQLITE_STATIC);
    drain(statement);
    seconds += now() - start;
  }
  sqlite3_finalize(statement);
  sqlite3_finalize(levels);
  close_database(db);
  return seconds;
}

static void write_script(const char *sql) {
  FILE *file = fopen(SCRIPT, "w");
  if (!file) die(SCRIPT, "cannot be written");
  fprintf(file, "%s;\n", sql);
  fclose(file);
}

static double time_in_python(const char *sql, int count) {
  (void)count;
  write_script(sql);
  return run_command("%s tests/bench/time_query.py " DATABASE " " SCRIPT, python());
}

/* The whole process, its start included. */
static double time_in_shell(const char *sql, int count) {
  (void)count;
  write_script(sql);
  double start = now();
  run_command(
      "sqlite3 -bail -init /dev/null -cmd \".load ${MAZEPATH_EXTENSION:-./mazepath}\" " DATABASE
      " <" SCRIPT " >/dev/null");
  return now() - start;
}

#define PACKED "SELECT grid FROM levels WHERE id < %d"

/* `source` is a format that may use the number of levels to take, and then their side twice. */
typedef struct {
  const char *name, *source;
  double (*time)(const char *sql, int count);
  bool from_rows;
} interface;

static const interface INTERFACES[] = {
    {"packed column", PACKED, time_in_c, false},
    {"bound parameter", "SELECT ?1 AS grid", time_bound, false},
    {"text", "SELECT grid FROM texts WHERE id < %d", time_in_c, false},
    {"cell rows",
     "WITH taken AS (SELECT * FROM walls WHERE id < %d) SELECT maze_from_cells(row, col, 1,"
     " '{\"missing\":\"free\",\"rows\":%d,\"cols\":%d}') AS grid FROM taken GROUP BY id",
     time_in_c, true},
    {"Python", PACKED, time_in_python, false},
    {"shell", PACKED, time_in_shell, false}};

static char *sql_of_call(const shelf *s, const interface *way, const char *columns,
                         const char *table, int count) {
  int far = (s->side - 1) / (s->corridor + 1) * (s->corridor + 1);
  return sqlite3_mprintf("SELECT %s FROM (SELECT grid, %d AS far FROM (%z))%s", columns, far,
                         sqlite3_mprintf(way->source, count, s->side, s->side), table);
}

/* The better of two runs, since the first may pay for memory that the process has yet to touch. */
static double time_twice(const interface *way, char *sql, int count) {
  double seconds = way->time(sql, count);
  if (seconds < 0.15) seconds = fmin(seconds, way->time(sql, count));
  sqlite3_free(sql);
  return seconds;
}

/* Seconds a level, over the first `count`. */
static double time_call(const shelf *s, const interface *way, const char *columns,
                        const char *table, int count) {
  if (way->from_rows && count > s->levels_as_rows) count = s->levels_as_rows;
  return time_twice(way, sql_of_call(s, way, columns, table, count), count) / count;
}

/* What it would take a level to give a table function's rows from a stored table. */
static double time_stored_rows(const interface *way, const char *columns, double rows) {
  char *sql = sqlite3_mprintf("SELECT %s FROM steps", strcmp(columns, "t.*") ? "distance" : "*");
  return time_twice(way, sql, 1) / STORED_STEPS * rows;
}

static double rows_a_level(const shelf *s, const char *table) {
  int count = s->levels / 100 + 1;
  sqlite3 *db = open_levels();
  char *sql = sql_of_call(s, INTERFACES, "count(*)", table, count);
  sqlite3_stmt *statement = prepare(db, sql);
  double rows = drain(statement) / fmin(count, s->levels);
  sqlite3_finalize(statement);
  sqlite3_free(sql);
  close_database(db);
  return rows;
}

/* As many levels as take about a fifth of a second. */
static int levels_to_take(const shelf *s, const char *columns, const char *table) {
  if (s->levels == 1) return 1;
  double each = time_call(s, INTERFACES, columns, table, s->levels / 200 + 1);
  return (int)fmin(s->levels, ceil(0.2 / each));
}

/* A row's floor is length(hex(grid)), or for a search past 16 x 16 a queue BFS. Cell rows add three
 * sum()s over them, and a table function a scan of as many stored rows. */
static void time_shelf(const shelf *s) {
  arena a = open_arena(
      "", draw_map(map_kind_named("wide-maze"), s->side, s->side, s->corridor, &(dice){0}));
  choose_pairs(&a, 1, 0);
  double search = time_plain(&a, QUEUE_FIELD, NULL, NULL);
  store_levels(s, &a);
  close_arena(&a);
  double hex[COUNT_OF(INTERFACES)];
  for (int i = 0; i < COUNT_OF(INTERFACES); i++)
    hex[i] = time_call(s, &INTERFACES[INTERFACES[i].from_rows ? 0 : i], "length(hex(grid))", "",
                       s->levels);
  double sums =
      time_twice(INTERFACES,
                 sqlite3_mprintf("SELECT sum(row), sum(col), sum(1) FROM walls GROUP BY id"), 1) /
      s->levels_as_rows;
  for (int c = 0; c < COUNT_OF(CALLS); c++) {
    int count = levels_to_take(s, CALLS[c].columns, CALLS[c].table);
    bool beside_search = CALLS[c].weight != CHEAP && s->side > 16;
    double rows = *CALLS[c].table ? rows_a_level(s, CALLS[c].table) : 0;
    for (int i = 0; i < (CALLS[c].weight == BULKY && s->levels == 1 ? 1 : COUNT_OF(INTERFACES));
         i++) {
      const interface *way = &INTERFACES[i];
      char name[40];
      sqlite3_snprintf(sizeof name, name, "%s%s%s", way->from_rows ? "sums, " : "",
                       beside_search ? "queue BFS" : "hex", rows > 0 ? ", scan" : "");
      print_row(way->name, CALLS[c].name,
                time_call(s, way, CALLS[c].columns, CALLS[c].table, count), name,
                (way->from_rows ? sums : 0) + (beside_search ? search : hex[i]) +
                    (rows > 0 ? time_stored_rows(way, CALLS[c].columns, rows) : 0));
    }
  }
  remove(DATABASE);
  remove(SCRIPT);
}

void bench_small_levels(void) {
  time_shelf(&(shelf){.side = 16, .corridor = 1, .levels = 100000, .levels_as_rows = 5000});
}

void bench_medium_levels(void) {
  time_shelf(&(shelf){.side = 512, .corridor = 8, .levels = 100, .levels_as_rows = 10});
}

void bench_huge_level(void) {
  time_shelf(&(shelf){.side = 5000, .corridor = 32, .levels = 1, .levels_as_rows = 1});
}
