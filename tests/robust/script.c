#include "robust/script.h"
#include "harness/maps.h"
#include "robust/watch.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *name, *expression;
  sqlite3_int64 integer;
  char *bytes;
  int size;
  int type; /* 0 until it is computed */
} parameter;

static parameter parameters[MOST_STATEMENTS];
static int parameter_count;

const script *read_script(const char *path, int side, const char *filter) {
  static script read;
  static char *text;
  size_t size = 0;
  text = read_file(path, &size);
  parameters[parameter_count++] = (parameter){":side", .type = SQLITE_INTEGER, .integer = side};
  for (char *at = text, *end = nullptr; (end = strstr(at, ";\n")); at = end + 2) {
    while (*at == '\n' || *at == '-') at = strchr(at, '\n') + 1;
    if (read.count == MOST_STATEMENTS || parameter_count == MOST_STATEMENTS) die(path, "too long");
    *end = 0;
    if (*at == ':') {
      char *equals = strstr(at, " = ");
      *equals = 0;
      parameters[parameter_count++] = (parameter){at, .expression = equals + 3};
    } else if (strstr(at, filter)) {
      read.statements[read.count++] = at;
    }
  }
  return &read;
}

static void sql_map(sqlite3_context *context, int count, sqlite3_value **values) {
  enum { CLEARING = 3 };
  const map_kind *kind = map_kind_named((const char *)sqlite3_value_text(values[0]));
  int rows = sqlite3_value_int(values[1]), cols = sqlite3_value_int(values[2]);
  int scale = count > 3 ? sqlite3_value_int(values[3]) : kind->usual_scale;
  layout map = draw_map(kind, rows, cols, scale, &(dice){1});
  char *text = allocate((size_t)rows, (size_t)cols + 1), *out = text;
  for (int row = 0; row < rows; row++) {
    for (int col = 0; col < cols; col++) {
      bool clear =
          (row < CLEARING || row >= rows - CLEARING) && (col < CLEARING || col >= cols - CLEARING);
      *out++ = ".#"[map.walls[row * cols + col] && !clear];
    }
    *out++ = '\n';
  }
  free(map.walls);
  sqlite3_result_text(context, text, (int)(out - text), free);
}

static void sql_scatter(sqlite3_context *context, int, sqlite3_value **values) {
  int cells = sqlite3_value_int(values[0]), side = sqlite3_value_int(values[1]);
  dice d = {(uint64_t)cells};
  sqlite3_str *list = sqlite3_str_new(nullptr);
  for (int i = 0; i < cells; i++) {
    int row = below(&d, side), col = below(&d, side);
    sqlite3_str_appendf(list, "%c[%d,%d]", i ? ',' : '[', row, col);
  }
  sqlite3_str_appendall(list, "]");
  sqlite3_result_text(context, sqlite3_str_finish(list), -1, sqlite3_free);
}

/* NOLINTBEGIN(misc-no-recursion): a parameter may be defined by others */
static void compute_parameter(parameter *p) {
  sqlite3 *db = open_watched();
  sqlite3_create_function(db, "map", -1, SQLITE_UTF8, nullptr, sql_map, nullptr, nullptr);
  sqlite3_create_function(db, "scatter", 2, SQLITE_UTF8, nullptr, sql_scatter, nullptr, nullptr);
  char *sql = sqlite3_mprintf("SELECT %s", p->expression);
  sqlite3_stmt *statement = prepare_bound(db, sql);
  if (sqlite3_step(statement) != SQLITE_ROW) die(sql, sqlite3_errmsg(db));
  p->type = sqlite3_column_type(statement, 0);
  if (p->type == SQLITE_NULL) die(sql, "is NULL");
  p->integer = sqlite3_column_int64(statement, 0);
  const void *bytes = sqlite3_column_blob(statement, 0);
  p->size = sqlite3_column_bytes(statement, 0);
  p->bytes = memcpy(allocate((size_t)p->size + 1, 1), bytes, (size_t)p->size);
  sqlite3_finalize(statement);
  sqlite3_free(sql);
  close_database(db);
}

static const parameter *parameter_named(const char *name) {
  for (parameter *p = parameters; p < parameters + parameter_count; p++) {
    if (strcmp(p->name, name) != 0) continue;
    if (!p->type) compute_parameter(p);
    return p;
  }
  die(name, "is not defined");
}

sqlite3_stmt *prepare_bound(sqlite3 *db, const char *sql) {
  sqlite3_stmt *statement = prepare(db, sql);
  for (int i = 1; i <= sqlite3_bind_parameter_count(statement); i++) {
    const parameter *p = parameter_named(sqlite3_bind_parameter_name(statement, i));
    if (p->type == SQLITE_INTEGER)
      sqlite3_bind_int64(statement, i, p->integer);
    else if (p->type == SQLITE_BLOB)
      sqlite3_bind_blob(statement, i, p->bytes, p->size, SQLITE_STATIC);
    else
      sqlite3_bind_text(statement, i, p->bytes, -1, SQLITE_STATIC);
  }
  return statement;
}
/* NOLINTEND(misc-no-recursion) */

static void digest_bytes(outcome *result, const void *bytes, int size) {
  for (int i = 0; i < size; i++)
    result->digest = (result->digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U + 1;
}

outcome run_statement(sqlite3_stmt *statement) {
  outcome result = {};
  while ((result.code = sqlite3_step(statement)) == SQLITE_ROW) {
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
      int type = sqlite3_column_type(statement, i);
      digest_bytes(&result, &type, sizeof type);
      if (type == SQLITE_TEXT || type == SQLITE_BLOB) {
        const void *bytes = sqlite3_column_blob(statement, i);
        int size = sqlite3_column_bytes(statement, i);
        digest_bytes(&result, bytes, size);
        if (size > result.longest) result.longest = size;
      } else {
        double number = sqlite3_column_double(statement, i);
        digest_bytes(&result, &number, sizeof number);
      }
    }
  }
  sqlite3_reset(statement);
  return result;
}

outcome undisturbed_outcome(const char *sql) {
  sqlite3 *db = open_watched();
  sqlite3_stmt *statement = prepare_bound(db, sql);
  outcome result = run_statement(statement);
  if (result.code != (strstr(sql, "/* refused */") ? SQLITE_ERROR : SQLITE_DONE))
    die(sql, sqlite3_errmsg(db));
  sqlite3_finalize(statement);
  close_database(db);
  return result;
}
