#include "search/rules.h"
#include "base/sort.h"
#include <math.h>
#include <stdlib.h>

constexpr double SQRT_2 = 1.41421356237309504880;

static uint64_t reading_order(mzp_cell cell) {
  return (uint64_t)(uint32_t)(cell.row + 1) << 32 | (uint32_t)(cell.col + 1); /* -1 sorts first */
}

static int compare_cells(const void *a, const void *b) {
  uint64_t left = reading_order(*(const mzp_cell *)a), right = reading_order(*(const mzp_cell *)b);
  return (left > right) - (left < right);
}

static int compare_link_ends(const void *a, const void *b) {
  const mzp_link *left = a, *right = b;
  int order = compare_cells(&left->from, &right->from);
  return order ? order : compare_cells(&left->to, &right->to);
}

static int compare_links(const void *a, const void *b) {
  const mzp_link *left = a, *right = b;
  int order = compare_link_ends(a, b);
  return order ? order : (left->price > right->price) - (left->price < right->price);
}

/* The position of the first item not before `cell`, among sorted items that begin with a cell. */
MZP_INLINE size_t first_from(const void *items, size_t count, size_t size, mzp_cell cell) {
  size_t low = 0;
  while (low < count) {
    size_t middle = (low + count) / 2;
    if (compare_cells((const char *)items + middle * size, &cell) < 0)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

static size_t first_avoided_from(const mzp_cells *avoid, mzp_cell cell) {
  return first_from(avoid->items, avoid->count, sizeof *avoid->items, cell);
}

/* The position of `cell` in `avoid`, or the count. */
static size_t find_avoided(const mzp_cells *avoid, mzp_cell cell) {
  size_t at = first_avoided_from(avoid, cell);
  return at < avoid->count && mzp_same_cell(avoid->items[at], cell) ? at : avoid->count;
}

bool mzp_rules_is_open(const mzp_rules *rules, mzp_cell cell) {
  return mzp_grid_is_free(rules->grid, cell) &&
         find_avoided(&rules->avoid, cell) == rules->avoid.count;
}

static bool prepare_avoid(mzp_rules *rules, const mzp_cells *spared, mzp_status *status) {
  mzp_cells *avoid = &rules->avoid;
  size_t count = avoid->count, kept = 0;
  mzp_room room;
  uint8_t *is_spared = mzp_room_take_zeroed(&room, count + 1, 1, status);
  if (!is_spared) return false;
  mzp_sort(avoid->items, count, sizeof *avoid->items, compare_cells, status);
  for (size_t i = 0; spared && i < spared->count && mzp_keep_going(status, 1); i++)
    is_spared[find_avoided(avoid, spared->items[i])] = 1;
  mzp_cell previous = {-1, -1};
  for (size_t i = 0; i < count && mzp_keep_going(status, 1); i++) {
    mzp_cell cell = avoid->items[i];
    if (!is_spared[i] && !mzp_same_cell(cell, previous) && mzp_grid_is_free(rules->grid, cell))
      avoid->items[kept++] = cell;
    previous = cell;
  }
  avoid->count = kept;
  mzp_room_release(&room);
  return mzp_ok(status);
}

/* Of several links between the same two cells, only the cheapest can matter. */
static bool prepare_links(mzp_rules *rules, mzp_status *status) {
  mzp_links *links = &rules->links, *back = &rules->back_links;
  if (!MZP_RESERVE(back, links->count, status)) return false;
  mzp_sort(links->items, links->count, sizeof *links->items, compare_links, status);
  mzp_link previous = {{-1, -1}, {-1, -1}, 0};
  for (size_t i = 0; i < links->count && mzp_keep_going(status, 2); i++) {
    mzp_link link = links->items[i];
    bool repeats = mzp_same_cell(link.from, previous.from) && mzp_same_cell(link.to, previous.to);
    previous = link;
    if (repeats || !mzp_rules_is_open(rules, link.from) || !mzp_rules_is_open(rules, link.to))
      continue;
    links->items[back->count] = link;
    back->items[back->count++] = (mzp_link){link.to, link.from, link.price};
  }
  links->count = back->count;
  return mzp_sort(back->items, back->count, sizeof *back->items, compare_links, status);
}

static bool is_whole_number(double number) {
  return number >= 0x1p53 || number == (double)(int64_t)number;
}

static bool steps_are_whole(const mzp_rules *rules, double cost) {
  double straight = cost * rules->grid->frame.resolution;
  if (rules->moves == MZP_MOVES_4 || cost == 0) return is_whole_number(straight);
  return rules->diagonal_cost != 0 && is_whole_number(straight) &&
         is_whole_number(straight * rules->diagonal_cost);
}

static bool distances_are_whole(const mzp_rules *rules) {
  const mzp_grid *grid = rules->grid;
  bool whole = is_whole_number(rules->turn_cost) && steps_are_whole(rules, grid->max_cost);
  for (size_t i = 0; whole && i < rules->links.count; i++)
    whole = is_whole_number(rules->links.items[i].price);
  for (int kind = 0; whole && grid->kinds && kind < grid->palette->count; kind++)
    whole = steps_are_whole(rules, grid->palette->costs[kind]);
  if (whole && grid->costs) whole = grid->whole_costs && steps_are_whole(rules, 1);
  return whole;
}

void mzp_rules_choose_lengths(mzp_rules *rules) {
  const mzp_grid *grid = rules->grid;
  rules->headings = rules->moves == MZP_MOVES_4 ? 4 : 8;
  bool has_prices = !mzp_rules_are_plain(rules);
  rules->by_cell =
      grid->min_cost != grid->max_cost || (grid->min_cost == 0 && rules->moves != MZP_MOVES_ANY);
  double side = grid->frame.resolution * (rules->by_cell ? 1 : grid->min_cost);
  rules->in_ticks =
      rules->moves == MZP_MOVES_8 && rules->diagonal_cost == 0 && !rules->by_cell && !has_prices;
  rules->unit = has_prices ? 1 : side;
  rules->straight = has_prices ? side : 1;
  rules->diagonal = rules->straight * (rules->diagonal_cost != 0 ? rules->diagonal_cost : SQRT_2);
  if (rules->in_ticks) {
    rules->straight = MZP_STRAIGHT_TICKS;
    rules->diagonal = MZP_DIAGONAL_TICKS;
  }
  rules->limit = INFINITY;
  if (rules->has_max_distance && rules->unit > 0)
    rules->limit = rules->max_distance * (1 + MZP_TOLERANCE) / rules->unit *
                   (rules->in_ticks ? MZP_STRAIGHT_TICKS : 1);
}

bool mzp_rules_prepare(mzp_rules *rules, const mzp_grid *grid, const mzp_cells *spared,
                       mzp_status *status) {
  rules->grid = grid;

  rules->whole = distances_are_whole(rules);
  rules->back_links.count = 0;
  if (rules->avoid.count && !prepare_avoid(rules, spared, status)) return false;
  if (rules->links.count && !prepare_links(rules, status)) return false;
  mzp_rules_choose_lengths(rules);
  return true;
}

void mzp_rules_release(mzp_rules *rules) {
  mzp_free(rules->avoid.items);
  mzp_free(rules->links.items);
  mzp_free(rules->back_links.items);
  *rules = (mzp_rules){};
}

/* A length in ticks is s * STRAIGHT + d * DIAGONAL. As DIAGONAL^2 = 2 * STRAIGHT^2 + 1, DIAGONAL is
 * its own inverse modulo STRAIGHT, which gives d back. */
double mzp_ticks_as_steps(double length) {
  int64_t ticks = (int64_t)length;
  int64_t diagonals = ticks % MZP_STRAIGHT_TICKS * MZP_DIAGONAL_TICKS % MZP_STRAIGHT_TICKS;
  int64_t straights = (ticks - diagonals * MZP_DIAGONAL_TICKS) / MZP_STRAIGHT_TICKS;
  return (double)straights + (double)diagonals * SQRT_2;
}

uint64_t mzp_rules_open_run(const mzp_rules *rules, mzp_cell cell, int32_t count) {
  const mzp_cells *avoid = &rules->avoid;
  uint64_t open = mzp_grid_run(rules->grid, cell, count);
  for (size_t at = first_avoided_from(avoid, cell);
       at < avoid->count && avoid->items[at].row == cell.row &&
       avoid->items[at].col < cell.col + count;
       at++)
    open &= ~((uint64_t)1 << (avoid->items[at].col - cell.col));
  return open;
}

static bool avoids_within_a_row(const mzp_cells *avoid, int32_t row) {
  size_t at = first_avoided_from(avoid, (mzp_cell){row - 1, 0});
  return at < avoid->count && avoid->items[at].row <= row + 1;
}

/* The 3 x 3 cells around `cell`, in reading order from bit 0. */
static unsigned open_around(const mzp_rules *rules, mzp_cell cell) {
  const mzp_grid *grid = rules->grid;
  const uint8_t *bits = grid->free_bits;
  size_t cols = (size_t)grid->cols, left = mzp_grid_index(grid, cell) - 1;
  if (cell.row > 0 && cell.row < grid->rows - 1 && cell.col > 0 && cell.col < grid->cols - 1 &&
      !avoids_within_a_row(&rules->avoid, cell.row))
    return (unsigned)(mzp_get_run(bits, left - cols, 3) | mzp_get_run(bits, left, 3) << 3 |
                      mzp_get_run(bits, left + cols, 3) << 6);
  unsigned open = 0;
  for (int row = 0; row < 3; row++)
    open |= (unsigned)mzp_rules_open_run(rules, (mzp_cell){cell.row + row - 1, cell.col - 1}, 3)
            << 3 * row;
  return open;
}

unsigned mzp_rules_steps(const mzp_rules *rules, mzp_cell cell) {
  unsigned open = open_around(rules, cell);
  unsigned right = open >> 5 & 1, left = open >> 3 & 1, down = open >> 7 & 1, up = open >> 1 & 1;
  unsigned steps = right << MZP_RIGHT | left << MZP_LEFT | down << MZP_DOWN | up << MZP_UP;
  if (rules->headings == 4) return steps;
  unsigned needed = 2 - (unsigned)rules->corners; /* open cells beside a diagonal step */
  return steps | (open >> 8 & (down + right >= needed)) << MZP_DOWN_RIGHT |
         (open & (up + left >= needed)) << MZP_UP_LEFT |
         (open >> 6 & (down + left >= needed)) << MZP_DOWN_LEFT |
         (open >> 2 & (up + right >= needed)) << MZP_UP_RIGHT;
}

const mzp_link *mzp_links_from(const mzp_links *links, mzp_cell cell, size_t *count) {
  *count = 0;
  if (!links->count) return nullptr;
  size_t at = first_from(links->items, links->count, sizeof *links->items, cell);
  while (at + *count < links->count && mzp_same_cell(links->items[at + *count].from, cell))
    ++*count;
  return links->items + at;
}

const mzp_link *mzp_link_between(const mzp_links *links, mzp_cell from, mzp_cell to) {
  mzp_link wanted = {from, to, 0};
  return bsearch(&wanted, links->items, links->count, sizeof wanted, compare_link_ends);
}

int mzp_rules_stand_ins(const mzp_rules *rules, mzp_cell place, mzp_cell stand_ins[4]) {
  static const int READING_ORDER[] = {MZP_UP, MZP_LEFT, MZP_RIGHT, MZP_DOWN};
  stand_ins[0] = place;
  if (mzp_rules_is_open(rules, place)) return 1;
  int count = 0;
  for (int i = 0; rules->reach == MZP_REACH_ADJACENT && i < 4; i++) {
    stand_ins[count] = mzp_step(place, READING_ORDER[i]);
    count += mzp_rules_is_open(rules, stand_ins[count]);
  }
  return count;
}
