#include "property/reference.h"
#include <math.h>
#include <stdlib.h>

static const int DOWN[HEADINGS] = {-1, 0, 1, 0, -1, 1, 1, -1};
static const int ACROSS[HEADINGS] = {0, 1, 0, -1, 1, 1, -1, -1};
const char *const HEADING_NAMES[HEADINGS] = {"up",       "right",      "down",      "left",
                                             "up-right", "down-right", "down-left", "up-left"};

bool is_open(const problem *p, int cell) {
  return !p->world->map.walls[cell] && (!is_avoided(p, cell) || is_listed(&p->starts, cell));
}

int step_to(const problem *p, int cell, int heading) {
  const layout *map = &p->world->map;
  int down = DOWN[heading], across = ACROSS[heading], next = cell + down * map->cols + across;
  if (heading >= 4 && !p->diagonals) return -1;
  if (!is_inside(map, cell / map->cols + down, cell % map->cols + across)) return -1;
  if (!is_open(p, next)) return -1;
  if (heading < 4) return next;
  return !is_open(p, cell + across) + !is_open(p, next - across) <= p->corners ? next : -1;
}

double step_price(const problem *p, int cell, int heading) {
  double diagonal = p->diagonal_cost > 0 ? p->diagonal_cost : sqrt(2);
  return (heading < 4 ? 1 : diagonal) * p->world->resolution * p->world->costs[cell];
}

double turn_price(const problem *p, int last_heading, int heading) {
  return last_heading == NO_HEADING || last_heading == heading ? 0 : p->turn_cost;
}

double link_price(const problem *p, int from, int to) {
  double price = INFINITY;
  for (const portal *link = p->links; link < p->links + p->link_count; link++) {
    if (link->from == from && link->to == to) price = fmin(price, link->price);
    if (link->to == from && link->from == to && link->price_back >= 0)
      price = fmin(price, link->price_back);
  }
  return isfinite(price) && is_open(p, from) && is_open(p, to) ? price : INFINITY;
}

places stand_ins(const problem *p, int place) {
  if (is_open(p, place)) return (places){1, {place}};
  places beside = {};
  for (int heading = 0; heading < 4 && p->reach == ADJACENT; heading++) {
    int next = step_to(p, place, heading);
    if (next >= 0) beside.cells[beside.count++] = next;
  }
  return beside;
}

bool stands_for(const problem *p, const places *list, int cell) {
  for (int i = 0; i < list->count; i++) {
    places cells = stand_ins(p, list->cells[i]);
    if (is_listed(&cells, cell)) return true;
  }
  return false;
}

typedef struct {
  double distance;
  int cell, heading;
} entry;

typedef struct {
  const problem *problem;
  bool backwards;
  int states; /* a cell has: one, or one for each heading if turns cost */
  double *best;
  entry *heap;
  size_t count, capacity;
} search;

static double *best_of(const search *s, entry e) {
  return &s->best[e.cell * s->states + e.heading % s->states];
}

static void offer(search *s, entry e) {
  if (!(e.distance < *best_of(s, e))) return;
  *best_of(s, e) = e.distance;
  if (s->count == s->capacity) {
    s->capacity = 2 * s->capacity + 64;
    entry *grown = realloc(s->heap, s->capacity * sizeof *grown);
    if (!grown) die("realloc", "out of memory");
    s->heap = grown;
  }
  size_t at = s->count++;
  for (; at > 0 && s->heap[(at - 1) / 2].distance > e.distance; at = (at - 1) / 2)
    s->heap[at] = s->heap[(at - 1) / 2];
  s->heap[at] = e;
}

static entry take_nearest(search *s) {
  entry nearest = s->heap[0], last = s->heap[--s->count];
  size_t at = 0;
  for (size_t child = 1; child < s->count; at = child, child = 2 * at + 1) {
    if (child + 1 < s->count && s->heap[child + 1].distance < s->heap[child].distance) child++;
    if (s->heap[child].distance >= last.distance) break;
    s->heap[at] = s->heap[child];
  }
  s->heap[at] = last;
  return nearest;
}

static void expand(search *s, entry e) {
  const problem *p = s->problem;
  for (int heading = 0; heading < HEADINGS; heading++) {
    int next = step_to(p, e.cell, heading);
    if (next < 0) continue;
    double price = step_price(p, s->backwards ? e.cell : next, heading);
    offer(s, (entry){e.distance + price + turn_price(p, e.heading, heading), next, heading});
  }
  for (const portal *link = p->links; link < p->links + p->link_count; link++) {
    if (link->from != e.cell && link->to != e.cell) continue;
    int next = link->from + link->to - e.cell;
    double price = s->backwards ? link_price(p, next, e.cell) : link_price(p, e.cell, next);
    offer(s, (entry){e.distance + price, next, NO_HEADING});
  }
}

static double *search_field(const problem *p, const places *sources, bool backwards, int effort) {
  int cells = cell_count(&p->world->map);
  search s = {.problem = p, .backwards = backwards, .states = p->turn_cost > 0 ? HEADINGS + 1 : 1};
  s.best = allocate((size_t)cells * (size_t)s.states, sizeof *s.best);
  for (int i = 0; i < cells * s.states; i++) s.best[i] = INFINITY;
  for (int i = 0; i < sources->count; i++) {
    places seeds = stand_ins(p, sources->cells[i]);
    for (int j = 0; j < seeds.count; j++) offer(&s, (entry){0, seeds.cells[j], NO_HEADING});
  }
  for (; s.count > 0 && effort > 0; effort--) {
    entry e = take_nearest(&s);
    if (e.distance == *best_of(&s, e)) expand(&s, e);
  }
  double horizon = s.count > 0 ? s.heap[0].distance : INFINITY;
  free(s.heap);
  for (int i = 0; i < cells * s.states; i++) {
    double *field = &s.best[i / s.states];
    if (i % s.states == 0 || s.best[i] < *field) *field = s.best[i];
  }
  for (int i = 0; i < cells; i++)
    if (s.best[i] > horizon) s.best[i] = NAN;
  return s.best;
}

double *reference_field(const problem *p, const places *sources, bool backwards) {
  return search_field(p, sources, backwards, INT32_MAX);
}

double *partial_field(const problem *p, int effort) {
  return search_field(p, &p->starts, false, effort);
}

bool in_range(const problem *p, double distance) {
  return isfinite(distance) && (!p->limited || distance <= p->max_distance * (1 + 1e-9));
}

double distance_to_place(const problem *p, const double *field, int place) {
  places cells = stand_ins(p, place);
  double least = INFINITY;
  for (int i = 0; i < cells.count; i++) least = fmin(least, field[cells.cells[i]]);
  return in_range(p, least) ? least : INFINITY;
}

/* Tighter than the 1e-9 promised, so that one step too many shows among large costs. */
bool nearly_equal(double a, double b) {
  return fabs(a - b) <= 1e-11 * fmin(a, b);
}

/* By more than rounding: 1.4 * 3 * 1e7 is whole. */
static bool is_fractional(double price) {
  return fabs(price - round(price)) > 1e-14 * price;
}

int distance_type(const problem *p) {
  const layout *map = &p->world->map;
  bool whole = !is_fractional(p->turn_cost) && !is_fractional(p->world->resolution) &&
               (!p->diagonals || (p->diagonal_cost > 0 && !is_fractional(p->diagonal_cost)));
  for (const portal *link = p->links; link < p->links + p->link_count; link++) {
    if (is_fractional(link_price(p, link->from, link->to))) return SQLITE_FLOAT;
    whole = whole && !is_fractional(link->price) && !is_fractional(link->price_back);
  }
  for (int cell = 0; cell < cell_count(map); cell++) {
    if (map->walls[cell] || (whole && !is_fractional(p->world->costs[cell]))) continue;
    whole = false;
    for (int heading = 0; heading < HEADINGS && is_open(p, cell); heading++)
      if (step_to(p, cell, heading) >= 0 && is_fractional(step_price(p, cell, heading)))
        return SQLITE_FLOAT;
  }
  return whole ? SQLITE_INTEGER : 0;
}
