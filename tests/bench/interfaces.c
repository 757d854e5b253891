/* Every function through every interface, on each kind of level. A call stands beside three costs:
 * SQLite's to read its input, SQLite's to give its rows from a table, and a queue search's. */
#include "bench/clients.h"
#include "bench/shelf.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

/* In `columns` and `table`, $x is the level's x, as a bound parameter or as a column. */
typedef struct {
  const char *name, *columns, *table;
  plain_job job;
  const char *form; /* the one table whose grids it takes, or NULL for any grid */
} call;

static const call CALLS[] = {
    {"shortest_path", "maze_shortest_path($grid, $r1, $c1, $r2, $c2)", "", TO_GOAL, nullptr},
    {"path_json", "maze_path_json($grid, $r1, $c1, $r2, $c2)", "", ROUTE_TO_GOAL, nullptr},
    {"path", "t.*", "maze_path($grid, $r1, $c1, $r2, $c2) t", ROUTE_TO_GOAL, nullptr},
    {"reachable", "maze_reachable($grid, $start, $goal)", "", TO_GOAL, nullptr},
    {"all_paths", "(SELECT path FROM maze_all_paths($grid, $r1, $c1, $r2, $c2))", "", ROUTE_TO_GOAL,
     nullptr},
    {"distances", "t.distance", "maze_distances($grid, $start) t", EVERY_CELL, nullptr},
    {"distance_blob", "maze_distance_blob($grid, $start)", "", EVERY_CELL, nullptr},
    {"flow", "t.next_row", "maze_flow($grid, $start) t", EVERY_CELL, nullptr},
    {"matrix", "t.distance", "maze_matrix($grid, $start, $goal) t", TO_GOAL, nullptr},
    {"regions", "t.region", "maze_regions($grid) t", EVERY_CELL, nullptr},
    {"tour", "t.distance", "maze_tour($grid, $stops) t", BETWEEN_STOPS, nullptr},
    {"visible", "maze_visible($grid, $r1, $c1, $r2, $c2)", "", NO_SEARCH, nullptr},
    {"grid", "maze_grid($grid)", "", NO_SEARCH, nullptr},
    {"set", "maze_set($grid, $start, 'wall')", "", NO_SEARCH, nullptr},
    {"inflate", "maze_inflate($grid, 1)", "", NO_SEARCH, nullptr},
    {"overlay", "maze_overlay($grid, '[[1]]', $r1, $c1)", "", NO_SEARCH, nullptr},
    {"cells", "t.cost", "maze_cells($grid) t", NO_SEARCH, nullptr},
    {"cost", "maze_cost($grid, $r2, $c2)", "", NO_SEARCH, nullptr},
    {"info", "maze_info($grid)", "", NO_SEARCH, nullptr},
    {"render", "maze_render($grid)", "", NO_SEARCH, nullptr},
    {"valid", "maze_valid($grid)", "", NO_SEARCH, "levels"},
    {"find", "maze_find($grid, 'E')", "", NO_SEARCH, "texts"},
    {"from_ros", "maze_from_ros($grid, " ROS_YAML ")", "", NO_SEARCH, "images"},
    {"to_cell", "maze_to_cell($grid, '[0.3,0.3]')", "", NO_SEARCH, "robot_maps"},
    {"to_world", "maze_to_world($grid, $stops)", "", NO_SEARCH, "robot_maps"},
    {"version", "maze_version()", "", NO_SEARCH, "levels"},
    {"build", "maze_build()", "", NO_SEARCH, "levels"},
    {"cache", "(SELECT count(*) FROM maze_cache)", "", NO_SEARCH, "levels"},
    {"cache_limit", "maze_cache_limit()", "", NO_SEARCH, "levels"}};

typedef enum { COLUMN, BOUND, TEXT, CELL_ROWS, PYTHON, SHELL, INTERFACE_COUNT } interface;

static const char *const INTERFACE_NAMES[] = {"column",    "bound",  "text",
                                              "cell rows", "Python", "shell"};

/* One statement over the first `count` levels. */
typedef struct {
  const shelf *shelf;
  call call;
  interface way;
  int count;
} trial;

static const call READ_GRID = {"", "length(hex($grid))", "", NO_SEARCH, nullptr};

/* A query for the levels' ends and grids. To read cell rows is to take three sum()s of them. */
static char *sql_of_levels(const trial *t) {
  const char *form = t->call.form ? t->call.form : t->way == TEXT ? "texts" : "levels";
  const char *grid =
      t->way != CELL_ROWS ? "grid"
      : *t->call.name
          ? "(SELECT maze_from_cells(row, col, 1, '{\"missing\":\"free\",\"rows\":%d,\"cols\":%d}')"
            " FROM walls WHERE id = levels.id)"
          : "(SELECT sum(row) + sum(col) + sum(1) FROM walls WHERE id = levels.id)";
  return sqlite3_mprintf("SELECT " SHELF_ENDS ", %z AS grid FROM %s WHERE id < %d",
                         sqlite3_mprintf(grid, t->shelf->side, t->shelf->side), form, t->count);
}

static char *sql_on_parameters(const call *c) {
  return sqlite3_mprintf("SELECT %s%s%s", c->columns, *c->table ? " FROM " : "", c->table);
}

static char *sql_on_columns(const call *c, const char *levels) {
  char *marked = sqlite3_mprintf("SELECT %s FROM (%s) l%s%s", c->columns, levels,
                                 *c->table ? ", " : "", c->table);
  sqlite3_str *sql = sqlite3_str_new(nullptr);
  for (const char *at = marked; *at; at++)
    sqlite3_str_append(sql, *at == '$' ? "l." : at, *at == '$' ? 2 : 1);
  sqlite3_free(marked);
  return sqlite3_str_finish(sql);
}

static double time_through(interface way, const char *sql) {
  return way == PYTHON ? time_in_python(sql) : way == SHELL ? time_in_shell(sql) : time_in_c(sql);
}

/* Seconds a level. */
static double time_trial(trial t) {
  if (t.way == CELL_ROWS && t.count > t.shelf->levels_as_rows) t.count = t.shelf->levels_as_rows;
  char *levels = sql_of_levels(&t);
  char *sql = t.way == BOUND ? sql_on_parameters(&t.call) : sql_on_columns(&t.call, levels);
  double seconds = t.way == BOUND ? time_bound(sql, levels) : time_through(t.way, sql);
  sqlite3_free(sql);
  sqlite3_free(levels);
  return seconds / t.count;
}

/* The best of three runs, since the first may pay for memory yet to be touched. */
static double best_trial_time(trial t) {
  return fmin(time_trial(t), fmin(time_trial(t), time_trial(t)));
}

/* On as many levels as take a fifth of a second if they are small, and a twentieth if not. */
static trial plan_trial(const shelf *s, const call *c) {
  trial t = {s, *c, COLUMN, s->levels / 100 + 1};
  t.count = s->levels == 1
                ? 1
                : (int)fmin(s->levels, ceil((s->side > 16 ? 0.05 : 0.2) / best_trial_time(t)));
  return t;
}

/* Stores the call's first rows as the table `results`. Returns how many levels' worth they are. */
static double store_results(const trial *t) {
  constexpr int MOST_ROWS = 500000;
  char *levels = sql_of_levels(t), *sql = sql_on_columns(&t->call, levels);
  char *counting = sqlite3_mprintf("SELECT count(*) FROM (%s)", sql);
  sqlite3 *db = open_shelf();
  execute_formatted(db, "DROP TABLE IF EXISTS results; CREATE TABLE shelf.results AS %s LIMIT %d",
                    sql, MOST_ROWS);
  sqlite3_stmt *statement = prepare(db, counting);
  double rows = drain(statement);
  sqlite3_finalize(statement);
  close_database(db);
  sqlite3_free(counting);
  sqlite3_free(sql);
  sqlite3_free(levels);
  return t->count * fmin(1, MOST_ROWS / rows);
}

/* A row's least times so far: the first two for a level, the others for the table `results`. */
typedef struct {
  double ours, input, scan, empty_scan;
} row_times;

/* A shared machine's speed changes from second to second, so the two sides take turns. */
static void take_turns(const trial *t, int most_turns, double seconds, row_times *best) {
  trial reading = {t->shelf, READ_GRID, t->way, t->count};
  reading.call.form = t->call.form;
  const double end = now() + seconds;
  for (int turn = 0; turn < most_turns && now() < end; turn++) {
    best->ours = fmin(best->ours, time_trial(*t));
    best->scan = fmin(best->scan, time_through(t->way, "SELECT * FROM results"));
    best->empty_scan =
        fmin(best->empty_scan, time_through(t->way, "SELECT * FROM results LIMIT 0"));
    best->input = fmin(best->input, time_trial(reading));
  }
}

static double output_time(const row_times *times, double levels_stored) {
  return fmax(0, times->scan - times->empty_scan) / levels_stored;
}

static void time_interfaces(const shelf *s, const call *c) {
  trial t = plan_trial(s, c);
  const double levels_stored = store_results(&t), search = s->search[c->job];
  for (t.way = 0; t.way < INTERFACE_COUNT; t.way++) {
    if (c->form && (t.way == TEXT || t.way == CELL_ROWS)) continue;
    row_times best = {INFINITY, INFINITY, INFINITY, INFINITY};
    take_turns(&t, 3, s->levels == 1 ? 1 : 0.3, &best);
    if (c->job && best.ours > best.input + output_time(&best, levels_stored) + search)
      take_turns(&t, 6, s->levels == 1 ? 5 : 1.5, &best);
    const double output = output_time(&best, levels_stored);
    printf("%-10s %-14s %-10s %12.2f %12.2f %12.2f %12.2f %9.2f\n", s->kind->name, c->name,
           INTERFACE_NAMES[t.way], best.ours * 1e6, best.input * 1e6, output * 1e6, search * 1e6,
           (best.input + output + search) / best.ours);
    fflush(stdout);
  }
}

static void time_shelves(int side, int levels, int levels_as_rows) {
  printf("%-10s %-14s %-10s %12s %12s %12s %12s %9s\n", "map", "function", "interface",
         "microseconds", "input", "output", "queue BFS", "speed-up");
  for (const level_kind *kind = LEVEL_KINDS; kind < LEVEL_KINDS + LEVEL_KIND_COUNT; kind++) {
    shelf s = {kind, side, levels, levels_as_rows, {}};
    stock_shelf(&s);
    for (const call *c = CALLS; c < CALLS + COUNT_OF(CALLS); c++)
      if (is_wanted(c->name)) time_interfaces(&s, c);
  }
  remove(SHELF_FILE);
}

void bench_small_levels() {
  time_shelves(16, 100000, 5000);
}

void bench_medium_levels() {
  time_shelves(512, 100, 10);
}

void bench_huge_level() {
  time_shelves(5000, 1, 1);
}

/* Which includes finding out that a map can have no index. */
static const call BUILD_INDEX = {"index",
                                 "maze_shortest_path($grid, $start, $goal, '{\"index\":true}')", "",
                                 NO_SEARCH, nullptr};

/* A job grows as its queue search does, or else with the cells. */
void bench_growth() {
  static const int SIDES[] = {500, 1581, 5000};
  for (const level_kind *kind = LEVEL_KINDS; kind < LEVEL_KINDS + LEVEL_KIND_COUNT; kind++) {
    double before[COUNT_OF(CALLS) + 1] = {};
    shelf smaller = {};
    for (int size = 0; size < COUNT_OF(SIDES); size++) {
      shelf s = {kind, SIDES[size], size < 2 ? 3 : 1, 0, {}};
      stock_shelf(&s);
      for (int i = 0; i < COUNT_OF(before); i++) {
        const call *c = i < COUNT_OF(CALLS) ? &CALLS[i] : &BUILD_INDEX;
        if (!is_wanted(c->name)) continue;
        plain_job job = c->job;
        double ours = best_trial_time((trial){&s, *c, COLUMN, s.levels});
        char task[40];
        sqlite3_snprintf(sizeof task, task, "%s, %d x %d", c->name, s.side, s.side);
        if (size)
          print_row(kind->name, task, ours, "a tenth, scaled",
                    before[i] * (job ? s.search[job] / smaller.search[job] : 10));
        before[i] = ours;
      }
      smaller = s;
    }
  }
  remove(SHELF_FILE);
}
