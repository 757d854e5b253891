/* A game's own array of tiles goes in as a BLOB, and the route comes out as rows. Also valid C++.
 *
 *   cc route.c $(pkg-config --cflags --libs mazepath) -o route
 */
#include "mazepath.h"
#include <stdio.h>

enum { FLOOR, WALL };
constexpr int ROWS = 3;
constexpr int COLS = 4;

static const unsigned char TILES[ROWS][COLS] = {
    {FLOOR, WALL, FLOOR, FLOOR},
    {FLOOR, WALL, FLOOR, WALL},
    {FLOOR, FLOOR, FLOOR, WALL},
};

static const char ROUTE[] =
    "SELECT row, col FROM maze_path(?1, 0, 0, 0, 3, json_object('type', 'uint8', 'cols', ?2))";

static int print_route(sqlite3 *db) {
  sqlite3_stmt *route = nullptr;
  int code = sqlite3_prepare_v2(db, ROUTE, -1, &route, nullptr);
  if (code != SQLITE_OK) return code;
  sqlite3_bind_blob(route, 1, TILES, sizeof TILES, SQLITE_STATIC);
  sqlite3_bind_int(route, 2, COLS);
  while (sqlite3_step(route) == SQLITE_ROW)
    printf("row %d, col %d\n", sqlite3_column_int(route, 0), sqlite3_column_int(route, 1));
  return sqlite3_finalize(route);
}

int main() {
  /* Every connection opened from here on has the maze_ functions. */
  sqlite3_auto_extension((void (*)(void))sqlite3_mazepath_init);

  sqlite3 *db = nullptr;
  int code = sqlite3_open(":memory:", &db);
  if (code == SQLITE_OK) code = print_route(db);
  if (code != SQLITE_OK) fprintf(stderr, "%s\n", sqlite3_errmsg(db));
  sqlite3_close(db);
  return code != SQLITE_OK;
}
