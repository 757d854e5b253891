/* Asks random questions about random grids through SQL, and holds the answers to a plain search.
 *
 *   property [--seed N] [--rounds N] [--large] [paths|detours|fields|flow|matrix|index]...
 *
 * Each round is one grid, of up to 310 cells a side or with --large about 1000. It has the seed
 * after that of the round before, and each check its own dice, so a failure can be rerun alone. */
#define _XOPEN_SOURCE 700
#include "property/trial.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  const char *name;
  void (*run)(trial *);
} CHECKS[] = {{"paths", check_paths}, {"detours", check_detours}, {"fields", check_fields},
              {"flow", check_flow},   {"matrix", check_matrix},   {"index", check_index}};

enum { MOST_FAILURES = 5 };

typedef struct {
  long seed, rounds;
  bool large;
  unsigned checks; /* a bit for each; none means all */
} settings;

static settings read_arguments(int argc, char **argv) {
  settings s = {.seed = 1, .rounds = 200};
  for (int i = 1; i < argc; i++) {
    int check = 0;
    while (check < COUNT_OF(CHECKS) && strcmp(argv[i], CHECKS[check].name) != 0) check++;
    if (check < COUNT_OF(CHECKS))
      s.checks |= 1U << check;
    else if (strcmp(argv[i], "--large") == 0)
      s.large = true;
    else if (strcmp(argv[i], "--seed") == 0 && i + 1 < argc)
      s.seed = strtol(argv[++i], nullptr, 10);
    else if (strcmp(argv[i], "--rounds") == 0 && i + 1 < argc)
      s.rounds = strtol(argv[++i], nullptr, 10);
    else
      die("usage", "property [--seed N] [--rounds N] [--large] [CHECK]...");
  }
  return s;
}

static sqlite3 *open_baseline_database() {
  static char setting[] = "MAZEPATH_ISA=baseline";
  putenv(setting);
  sqlite3 *db = open_database();
  sqlite3_stmt *statement = prepare(db, "SELECT 1 WHERE maze_build() NOT LIKE '%avx%'");
  if (sqlite3_step(statement) != SQLITE_ROW) die(setting, "has no effect");
  sqlite3_finalize(statement);
  return db;
}

/* Odd rounds go backwards, so that every check also meets grids that are already indexed. */
static void run_round(trial *t, const settings *s, long seed, int *passed, int *failed) {
  t->dice = (dice){(uint64_t)seed};
  t->world = random_world(s->large, &t->dice);
  pack_world(t);
  uint64_t base = roll(&t->dice);
  for (int i = 0; i < COUNT_OF(CHECKS); i++) {
    int check = seed % 2 ? COUNT_OF(CHECKS) - 1 - i : i;
    if (s->checks && !(s->checks >> check & 1)) continue;
    t->dice = (dice){base + (uint64_t)check};
    t->failed = false;
    CHECKS[check].run(t);
    ++*(t->failed ? failed : passed);
    if (t->failed)
      printf("-- again: property --seed %ld --rounds 1%s %s\n\n", seed, s->large ? " --large" : "",
             CHECKS[check].name);
    fflush(stdout);
  }
  sqlite3_finalize(t->statement);
  t->statement = nullptr;
  sqlite3_value_free(t->grid);
  release_world(&t->world);
}

int main(int argc, char **argv) {
  settings s = read_arguments(argc, argv);
  trial t = {.best = open_database(), .large = s.large};
  t.baseline = open_baseline_database();
  int passed = 0, failed = 0;
  for (long seed = s.seed; seed < s.seed + s.rounds && failed < MOST_FAILURES; seed++)
    run_round(&t, &s, seed, &passed, &failed);
  close_database(t.best);
  close_database(t.baseline);
  if (sqlite3_memory_used() != 0) die("property", "memory is still held after the last close");
  return report(passed, failed);
}
