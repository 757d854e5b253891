/* Reading, editing and drawing grids. Nothing is cached, so each run does all of the work. */
#include "bench/bench.h"

typedef struct {
  const char *name, *head, *before_row, *values[2], *separator, *after_row, *between_rows, *tail;
} text_format;

static arena uncached_arena(const char *kind, int side) {
  arena a = generated_arena(kind, side);
  execute(a.db, "SELECT maze_cache_limit(0)");
  return a;
}

static void set_source(arena *a, sqlite3_value *source) {
  sqlite3_value_free(a->source);
  a->source = source;
}

/* The head may use the side twice. */
static void write_source(arena *a, const text_format *f) {
  sqlite3_str *out = sqlite3_str_new(nullptr);
  sqlite3_str_appendf(out, f->head, a->map.rows, a->map.cols);
  for (int row = 0; row < a->map.rows; row++) {
    sqlite3_str_appendf(out, "%s%s", row ? f->between_rows : "", f->before_row);
    for (int col = 0; col < a->map.cols; col++) {
      if (col) sqlite3_str_appendall(out, f->separator);
      sqlite3_str_appendall(out, f->values[a->map.walls[row * a->map.cols + col]]);
    }
    sqlite3_str_appendall(out, f->after_row);
  }
  sqlite3_str_appendall(out, f->tail);
  set_source(
      a, value_of(a, "SELECT CAST(?1 AS TEXT)", sqlite3_str_value(out), sqlite3_str_length(out)));
  sqlite3_free(sqlite3_str_finish(out));
}

static const char PACK[] = "SELECT maze_grid(:source)";

#define FROM_ROS "maze_from_ros(:source, " ROS_YAML ")"

static void time_world_frame(arena *a) {
  static const char *const FUNCTIONS[] = {"maze_to_world", "maze_to_cell"};
  choose_pairs(a, 1000, 0);
  time_once(a, "CREATE TABLE robot AS SELECT " FROM_ROS " AS grid, (SELECT"
               " json_group_array(json_array(r1 %% 100, c1 %% 100)) FROM pairs) AS points");
  double floor = time_sql(a, "SELECT length(hex(grid)), json(points) FROM robot");
  for (int i = 0; i < COUNT_OF(FUNCTIONS); i++)
    print_row("1000 points", FUNCTIONS[i],
              time_sql(a, "SELECT %s(grid, points) FROM robot", FUNCTIONS[i]), "hex() and json()",
              floor);
}

void bench_readers() {
  static const text_format CHARACTERS = {"characters", "", "", {".", "#"}, "", "\n", "", ""};
  static const text_format BYTE_A_CELL[] = {
      {"Moving AI map",
       "type octile\nheight %d\nwidth %d\nmap\n",
       "",
       {".", "@"},
       "",
       "\n",
       "",
       ""},
      {"PGM", "P5 %d %d 255\n", "", {"\376", "\1"}, "", "", "", ""}};
  static const text_format LISTS[] = {{"nested lists", "[", "[", {"0", "1"}, ",", "]", ",", "]"},
                                      {"CSV", "", "", {"0", "1"}, ",", "\r\n", "", ""},
                                      {"decimals", "", "", {"0.0", "1.0"}, " ", "\n", "", ""}};
  arena a = uncached_arena("caves", 2048);
  write_source(&a, &CHARACTERS);
  double floor = time_sql(&a, "SELECT length(:source)");
  print_row(a.name, CHARACTERS.name, time_sql(&a, PACK), "length()", floor);
  print_row(a.name, "maze_find", time_sql(&a, "SELECT maze_find(:source, 'E')"), "length()", floor);
  for (int i = 0; i < COUNT_OF(BYTE_A_CELL); i++) {
    write_source(&a, &BYTE_A_CELL[i]);
    print_row(a.name, BYTE_A_CELL[i].name, time_sql(&a, PACK), "length()", floor);
  }
  print_row(a.name, "ROS map, PGM", time_sql(&a, "SELECT " FROM_ROS), "length()", floor);
  time_world_frame(&a);
  set_source(&a, value_of(&a, "SELECT ?1", a.map.walls, cell_count(&a.map)));
  print_row(a.name, "raw cells",
            time_sql(&a, "SELECT maze_grid(:source, '{\"type\":\"uint8\",\"cols\":2048}')"),
            "length()", floor);
  set_source(&a, value_of(&a, "SELECT maze_render(?1, NULL, '{\"output\":\"png\",\"scale\":1}')",
                          sqlite3_value_blob(a.grid), sqlite3_value_bytes(a.grid)));
  print_row(a.name, "PNG", time_sql(&a, PACK), "length()", floor);
  for (int i = 0; i < COUNT_OF(LISTS); i++) {
    write_source(&a, &LISTS[i]);
    if (i == 0) floor = time_sql(&a, "SELECT json_valid(:source)");
    print_row(a.name, LISTS[i].name, time_sql(&a, PACK), "json_valid()", floor);
  }
  close_arena(&a);
}

void bench_cell_rows() {
  static const char *const ORDERS[][2] = {
      {"reading order", "row, col"}, {"by columns", "col, row"}, {"random order", "random()"}};
  arena a = uncached_arena("caves", 512);
  for (int i = 0; i < COUNT_OF(ORDERS); i++) {
    time_once(&a,
              "CREATE TABLE cells AS SELECT row, col, cost IS NULL AS wall"
              " FROM maze_cells(:grid) ORDER BY %s",
              ORDERS[i][1]);
    print_row(a.name, ORDERS[i][0],
              time_sql(&a, "SELECT maze_from_cells(row, col, wall) FROM cells"), "three sum()s",
              time_sql(&a, "SELECT sum(row), sum(col), sum(wall) FROM cells"));
    execute(a.db, "DROP TABLE cells");
  }
  close_arena(&a);
}

void bench_edits() {
  static const char *const EDITS[] = {
      "maze_set(:grid, '[9,9]', 'wall')", "maze_set(:grid, '[9,9]', 5)",
      "maze_inflate(:grid, 1)",           "maze_inflate(:grid, 10)",
      "maze_inflate(:grid, 500)",         "maze_overlay(:grid, :grid, 5, 5)"};
  arena a = uncached_arena("rooms", 2048);
  double floor = time_sql(&a, "SELECT length(hex(:grid))");
  for (int i = 0; i < COUNT_OF(EDITS); i++)
    print_row(a.name, EDITS[i], time_sql(&a, "SELECT %s", EDITS[i]), "length(hex(grid))", floor);
  close_arena(&a);
}

void bench_pictures() {
  static const char *const PICTURES[][2] = {
      {"text", "{}"},
      {"SVG", "{\"output\":\"svg\"}"},
      {"SVG with heat", "{\"output\":\"svg\",\"heat\":[0,0]}"},
      {"PNG", "{\"output\":\"png\",\"scale\":1}"},
      {"PNG with heat", "{\"output\":\"png\",\"scale\":1,\"heat\":[0,0]}"}};
  arena a = uncached_arena("wide-maze", 1000);
  set_source(&a, value_of(&a, "SELECT maze_path_json(?1, 0, 0, 986, 986)",
                          sqlite3_value_blob(a.grid), sqlite3_value_bytes(a.grid)));
  double floor = time_sql(&a, "SELECT length(hex(zeroblob(%d)))", cell_count(&a.map));
  for (int i = 0; i < COUNT_OF(PICTURES); i++) {
    double ours = time_sql(&a, "SELECT length(CAST(maze_render(:grid, :source, %Q) AS BLOB))",
                           PICTURES[i][1]);
    print_row(a.name, PICTURES[i][0], ours, "hex() of a byte a cell", floor);
    print_figure(a.name, PICTURES[i][0], a.total / 1e6, "MB");
  }
  close_arena(&a);
}
