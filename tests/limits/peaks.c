/* The memory that searches take, by SQLite's count. The grids are those of robust/large.sql. */
#include "robust/script.h"
#include "robust/watch.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  const char *grid, *options;
  double distance_bytes, path_bytes; /* of scratch for each cell, at most */
} search;

/* The weighted searches touch every cell or nearly: most want the closest to a closed goal. */
static const search SEARCHES[] = {
    {"open", "NULL", 1, 2},      {"noisy", "NULL", 1, 2},     {"rooms", "NULL", 1, 2},
    {"winding", "NULL", 1, 2},   {"maze", "NULL", 1, 2},      {"terrain", ":closed4", 12, 12},
    {"mud", ":closed4", 12, 12}, {"mud", ":closed8", 12, 12}, {"mud", ":eight", 12, 12}};

constexpr int GIGABYTE = 1000000000;
constexpr int BYTES_A_STEP = 8;
constexpr int LARGEST_SIDE = 16384;

static int passed, failed;

static sqlite3_int64 first_value(sqlite3 *db, const char *format, const search *s) {
  char *sql = sqlite3_mprintf(format, s->grid, s->options);
  sqlite3_stmt *statement = prepare_bound(db, sql);
  sqlite3_memory_highwater(true);
  if (sqlite3_step(statement) != SQLITE_ROW) die(sql, sqlite3_errmsg(db));
  sqlite3_int64 value = sqlite3_column_int64(statement, 0);
  sqlite3_finalize(statement);
  sqlite3_free(sql);
  return value;
}

/* Scratch is the peak less the decoded grid and the path. At the largest size all but the path
 * is bounded, and the caller's copy of the grid counts too. */
static void measure(const search *s, int side, bool with_path) {
  sqlite3 *db = open_watched();
  execute(db, "SELECT maze_cache_limit(1e10)");
  double cells = (double)side * side;
  double packed = (double)first_value(db, "SELECT length(:%s)", s);
  first_value(db, "SELECT maze_cost(:%s, 0, 0)", s);
  double decoded = (double)sqlite3_memory_used();
  sqlite3_int64 result =
      first_value(db,
                  with_path ? "SELECT max(step) FROM maze_path(:%s, '[0,0]', :far, %s)"
                            : "SELECT maze_shortest_path(:%s, '[0,0]', :far, %s)",
                  s);
  double peak = (double)sqlite3_memory_highwater(false);
  double path = with_path ? (double)result * BYTES_A_STEP : 0;
  double scratch = (peak - decoded - path) / cells;
  bool good = result >= side - 2 &&
              (side == LARGEST_SIDE ? peak + packed - path < GIGABYTE
                                    : scratch <= (with_path ? s->path_bytes : s->distance_bytes));
  printf("%-4s %5d %-8s %-8s %-8s %10lld %7.1f MB in all %6.2f bytes a cell of scratch\n",
         good ? "ok" : "FAIL", side, s->grid, s->options, with_path ? "steps" : "distance", result,
         (peak + packed) / 1e6, scratch);
  fflush(stdout);
  *(good ? &passed : &failed) += 1;
  close_database(db);
}

int main(int count, char **words) {
  if (count != 3) die("usage", "peaks SCRIPT SIDE");
  int side = (int)strtol(words[2], nullptr, 10);
  read_script(words[1], side, "");
  for (const search *s = SEARCHES; s < SEARCHES + COUNT_OF(SEARCHES); s++) {
    if (side == LARGEST_SIDE && s->distance_bytes > 1) continue;
    measure(s, side, false);
    measure(s, side, true);
  }
  return report(passed, failed);
}
