/* Times the extension through SQL, each row beside a floor:
 * bench [--maps FOLDER] [--functions NAME,...] [SECTION]... */
#include "bench/bench.h"
#include <stdio.h>
#include <string.h>

typedef struct {
  const char *name, *title;
  void (*on_each_map)(arena *);
  void (*once)(void);
} section;

static const section SECTIONS[] = {
    {"four", "four moves, a query, with no index", bench_four_moves, bench_recursive_cte},
    {"eight", "eight moves, a query, with no index", bench_eight_moves, nullptr},
    {"terrain", "costs of 1 to 9, a query", bench_terrain, nullptr},
    {"rules", "rarer rules, a query", bench_rules, nullptr},
    {"closest", "the way to the closest cell, where there is no path", bench_closest, nullptr},
    {"avoid", "three other cells avoided on each call", bench_avoid, nullptr},
    {"short", "short queries on 8192 x 8192", nullptr, bench_short_queries},
    {"batches", "many queries in a statement, a query", bench_batches, nullptr},
    {"fields", "the distance to every cell", bench_fields, nullptr},
    {"rows", "a field as rows", bench_rows, nullptr},
    {"matrix", "100 starts by 100 goals", bench_matrix, nullptr},
    {"tours", "tours of a 256 x 256 map", nullptr, bench_tours},
    {"readers", "packing 2048 x 2048 cells", nullptr, bench_readers},
    {"cells", "packing 512 x 512 cell rows", nullptr, bench_cell_rows},
    {"edits", "edits to 2048 x 2048 cells", nullptr, bench_edits},
    {"pictures", "pictures of 1000 x 1000 cells", nullptr, bench_pictures},
    {"memory", "peak memory of a first call, the decoded grid included", bench_memory, nullptr},
    {"small", "every function on 100,000 levels of 16 x 16, a level", nullptr, bench_small_levels},
    {"medium", "every function on levels of 512 x 512, a level", nullptr, bench_medium_levels},
    {"huge", "every function on a level of 5000 x 5000", nullptr, bench_huge_level},
    {"growth", "every function on ten times the cells", nullptr, bench_growth}};

static const section *section_named(const char *name) {
  for (int i = 0; i < COUNT_OF(SECTIONS); i++)
    if (strcmp(SECTIONS[i].name, name) == 0) return &SECTIONS[i];
  for (int i = 0; i < COUNT_OF(SECTIONS); i++)
    fprintf(stderr, "%-9s %s\n", SECTIONS[i].name, SECTIONS[i].title);
  die(name, "is none of these sections");
}

static void run_section(const section *s, const char *folder) {
  print_title(s->name, s->title);
  if (s->on_each_map) for_each_map(folder, s->on_each_map);
  if (s->once) s->once();
}

static const char *wanted_functions;

bool is_wanted(const char *function) {
  char *list = sqlite3_mprintf(",%s,", wanted_functions), *item = sqlite3_mprintf(",%s,", function);
  bool wanted = !wanted_functions || strstr(list, item);
  sqlite3_free(list);
  sqlite3_free(item);
  return wanted;
}

int main(int argc, char **argv) {
  const char *folder = nullptr;
  int first = 1;
  for (; first + 1 < argc; first += 2)
    if (strcmp(argv[first], "--maps") == 0)
      folder = argv[first + 1];
    else if (strcmp(argv[first], "--functions") == 0)
      wanted_functions = argv[first + 1];
    else
      break;
  printf("SQLite %s\n", sqlite3_libversion());
  for (int i = first; i < argc; i++) run_section(section_named(argv[i]), folder);
  for (int i = 0; first == argc && i < COUNT_OF(SECTIONS); i++) run_section(&SECTIONS[i], folder);
  return 0;
}
