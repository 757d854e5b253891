#include "property/trial.h"
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void pack_world(trial *t) {
  const world *w = &t->world;
  int size = cell_count(&w->map) * 8;
  uint8_t *bytes = allocate((size_t)size, 1);
  for (int i = 0; i < size; i++) {
    double cost = w->map.walls[i / 8] ? -1 : w->costs[i / 8];
    uint64_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    bytes[i] = (uint8_t)(bits >> i % 8 * 8);
  }
  char *sql = sqlite3_mprintf("SELECT maze_grid(?, '{\"type\":\"float64\",\"costs\":\"values\","
                              "\"cols\":%d,\"top_left\":[%d,%d],\"resolution\":%g}')",
                              w->map.cols, w->top, w->left, w->resolution);
  sqlite3_stmt *statement = prepare(t->best, sql);
  sqlite3_bind_blob(statement, 1, bytes, size, free);
  if (sqlite3_step(statement) != SQLITE_ROW) die(sql, sqlite3_errmsg(t->best));
  t->grid = sqlite3_value_dup(sqlite3_column_value(statement, 0));
  sqlite3_finalize(statement);
  sqlite3_free(sql);
}

static void write_cell(sqlite3_str *out, const world *w, int cell) {
  sqlite3_str_appendf(out, "%d,%d", w->top + cell / w->map.cols, w->left + cell % w->map.cols);
}

static void write_list(sqlite3_str *out, const world *w, const int *cells, int count) {
  for (int i = 0; i < count; i++) {
    sqlite3_str_appendall(out, i == 0 ? "[[" : "],[");
    write_cell(out, w, cells[i]);
  }
  sqlite3_str_appendall(out, "]]");
}

static void write_places(sqlite3_str *out, const world *w, const places *list) {
  sqlite3_str_appendall(out, "'");
  write_list(out, w, list->cells, list->count);
  sqlite3_str_appendall(out, "'");
}

static void write_starts(sqlite3_str *out, const problem *p) {
  write_places(out, p->world, &p->starts);
}

static void write_goals(sqlite3_str *out, const problem *p) {
  if (p->to_edge)
    sqlite3_str_appendall(out, "'edge'");
  else
    write_places(out, p->world, &p->goals);
}

/* Two cells go as four numbers, but for one time in four. */
static void write_ends(sqlite3_str *out, const problem *p) {
  if (p->starts.count == 1 && p->goals.count == 1 && !p->to_edge && p->goals.cells[0] % 4 != 3) {
    write_cell(out, p->world, p->starts.cells[0]);
    sqlite3_str_appendall(out, ", ");
    write_cell(out, p->world, p->goals.cells[0]);
  } else {
    write_starts(out, p);
    sqlite3_str_appendall(out, ", ");
    write_goals(out, p);
  }
}

static void write_links(sqlite3_str *out, const problem *p) {
  for (const portal *link = p->links; link < p->links + p->link_count; link++) {
    sqlite3_str_appendall(out, link == p->links ? ",\"links\":[[" : "],[");
    write_cell(out, p->world, link->from);
    sqlite3_str_appendall(out, ",");
    write_cell(out, p->world, link->to);
    sqlite3_str_appendf(out, ",%g", link->price);
    if (link->price_back != link->price) sqlite3_str_appendf(out, ",%g", link->price_back);
  }
  sqlite3_str_appendall(out, "]]");
}

static void write_options(sqlite3_str *out, const problem *p) {
  static const char *const CORNERS[] = {"never", "one", "both"};
  static const char *const REACHES[] = {"exact", "adjacent", "closest"};
  sqlite3_str_appendf(out, "'{\"moves\":%d", p->diagonals ? 8 : 4);
  if (p->corners) sqlite3_str_appendf(out, ",\"corners\":\"%s\"", CORNERS[p->corners]);
  if (p->diagonal_cost > 0) sqlite3_str_appendf(out, ",\"diagonal_cost\":%g", p->diagonal_cost);
  if (p->turn_cost > 0) sqlite3_str_appendf(out, ",\"turn_cost\":%g", p->turn_cost);
  if (p->reach) sqlite3_str_appendf(out, ",\"reach\":\"%s\"", REACHES[p->reach]);
  if (p->limited) sqlite3_str_appendf(out, ",\"max_distance\":%!.17g", p->max_distance);
  if (p->index) sqlite3_str_appendf(out, ",\"index\":%s", p->index);
  if (p->link_count > 0) write_links(out, p);
  if (p->avoid_count > 0) {
    sqlite3_str_appendall(out, ",\"avoid\":");
    write_list(out, p->world, p->avoid, p->avoid_count);
  }
  sqlite3_str_appendall(out, "}'");
}

/* Writes the word that `sql` begins with, or else its first character. Returns what follows. */
static const char *write_next(sqlite3_str *out, const problem *p, const char *sql) {
  static const struct {
    const char *name;
    void (*write)(sqlite3_str *, const problem *);
  } WORDS[] = {{"$starts", write_starts},
               {"$goals", write_goals},
               {"$ends", write_ends},
               {"$options", write_options}};
  for (int i = 0; i < COUNT_OF(WORDS); i++)
    if (strncmp(sql, WORDS[i].name, strlen(WORDS[i].name)) == 0) {
      WORDS[i].write(out, p);
      return sql + strlen(WORDS[i].name);
    }
  sqlite3_str_append(out, sql, 1);
  return sql + 1;
}

void ask(trial *t, sqlite3 *db, const problem *p, const char *sql) {
  sqlite3_str *out = sqlite3_str_new(nullptr);
  while (*sql) sql = write_next(out, p, sql);
  char *text = sqlite3_str_finish(out);
  sqlite3_finalize(t->statement);
  t->statement = prepare(db, text);
  sqlite3_bind_value(t->statement, sqlite3_bind_parameter_index(t->statement, ":grid"), t->grid);
  sqlite3_free(text);
}

bool next_row(trial *t) {
  if (t->failed) return false;
  int code = sqlite3_step(t->statement);
  if (code == SQLITE_ROW) return true;
  expect(t, code == SQLITE_DONE, "%s", sqlite3_errmsg(sqlite3_db_handle(t->statement)));
  return false;
}

int cell_at(trial *t, int column) {
  int row = sqlite3_column_int(t->statement, column) - t->world.top;
  int col = sqlite3_column_int(t->statement, column + 1) - t->world.left;
  bool inside = expect(t, is_inside(&t->world.map, row, col), "a cell is outside the grid");
  return inside ? row * t->world.map.cols + col : 0;
}

double distance_at(trial *t, int column, int type) {
  int got = sqlite3_column_type(t->statement, column);
  double distance = sqlite3_column_double(t->statement, column);
  if (got == SQLITE_NULL || distance == -1) return INFINITY;
  expect(t, type == 0 || got == type, "%.17g should be %s", distance,
         type == SQLITE_FLOAT ? "REAL" : "INTEGER");
  return distance;
}

static void print_statement(const trial *t) {
  enum { LONGEST_PRINTED = 3000 };
  static const char path[] = "build/property-failure.sql";
  char *sql = sqlite3_expanded_sql(t->statement);
  if (sqlite3_db_handle(t->statement) == t->baseline) puts("-- under MAZEPATH_ISA=baseline");
  FILE *file = strlen(sql) > LONGEST_PRINTED ? fopen(path, "w") : nullptr;
  fprintf(file ? file : stdout, "%s;\n", sql);
  if (file) {
    printf("-- %.400s\n.read %s\n", sqlite3_sql(t->statement), path);
    fclose(file);
  }
  sqlite3_free(sql);
}

bool expect(trial *t, bool condition, const char *format, ...) {
  if (condition || t->failed) return condition;
  t->failed = true;
  va_list arguments;
  va_start(arguments, format);
  char *why = sqlite3_vmprintf(format, arguments);
  va_end(arguments);
  printf("-- %s, %d x %d: %s\n", t->world.kind, t->world.map.rows, t->world.map.cols, why);
  sqlite3_free(why);
  print_statement(t);
  return false;
}

void expect_distance(trial *t, double got, double wanted) {
  expect(t, got == wanted || nearly_equal(got, wanted), "distance %.17g should be %.17g", got,
         wanted);
}

void choose_limit(trial *t, problem *p, const double *field, int cell) {
  static const double FACTORS[] = {1, 1, 1, 0.9999, 0.5, 1.3};
  p->limited = chance(&t->dice, 15);
  p->max_distance = (isfinite(field[cell]) ? field[cell] : 20) * ONE_OF(&t->dice, FACTORS);
}
