/* Where every step is alike this is breadth-first search, and `ready` is its queue. Otherwise it is
 * Dijkstra's search on a calendar. */
#include "search/ripple/ripple.h"
#include "base/bit_strings.h"
#include <math.h>

enum { RIPPLE_SHIFT = 10, RIPPLE_CELLS = 1 << RIPPLE_SHIFT, RIPPLE_BATCH = 128 };

/* A block ends after the last member that its ripple needs. */
typedef struct {
  uint8_t wanted[RIPPLE_CELLS]; /* 1 if the cell is open, and its best way in is yet to be known */
  double lengths[RIPPLE_CELLS]; /* with eight moves, the least so far */
  uint32_t sources[RIPPLE_CELLS];
  uint8_t moves[RIPPLE_CELLS]; /* plus 1, or 0 until the cell is found */
} ripple_block;

typedef struct {
  ripple_block *block;
  size_t at;
} ripple_spot;

static ripple_block *add_ripple_block(mzp_ripple *ripple, mzp_cell cell, mzp_status *status) {
  enum { CHUNK = 32 };
  ripple_block *block = mzp_blocks_add(&ripple->blocks, cell, status);
  if (!block) return NULL;
  memset(block->wanted, 0, sizeof block->wanted);
  if (ripple->rules->headings == 8)
    for (size_t at = 0; at < RIPPLE_CELLS; at++) block->lengths[at] = INFINITY;
  if (ripple->remembers) memset(block->moves, 0, sizeof block->moves);
  const mzp_grid *grid = ripple->rules->grid;
  int32_t rows = 1 << ripple->blocks.row_shift, cols = 1 << ripple->blocks.col_shift;
  mzp_cell first = {cell.row & -rows, cell.col & -cols};
  for (int32_t row = 0; row < MZP_MIN(rows, grid->rows - first.row); row++)
    for (int32_t col = 0; col < MZP_MIN(cols, grid->cols - first.col); col += CHUNK) {
      int32_t count = MZP_MIN(cols, CHUNK);
      uint64_t open =
          mzp_rules_open_run(ripple->rules, (mzp_cell){first.row + row, first.col + col}, count);
      uint8_t bytes[CHUNK];
      mzp_spell_bits(open, 0, 1, bytes);
      mzp_spell_bits(open >> 16, 0, 1, bytes + 16);
      memcpy(block->wanted + row * cols + col, bytes, (size_t)count);
    }
  return block;
}

/* The block is NULL if the cell is untouched. */
MZP_INLINE ripple_spot find_ripple_spot(const mzp_ripple *ripple, mzp_cell cell) {
  return (ripple_spot){*mzp_block_entry(&ripple->blocks, cell),
                       mzp_block_position(&ripple->blocks, RIPPLE_SHIFT, cell)};
}

/* The block is NULL outside the grid, and on failure. */
MZP_INLINE ripple_spot touch_ripple_spot(mzp_ripple *ripple, mzp_cell cell, mzp_status *status) {
  if (!mzp_grid_has(ripple->rules->grid, cell)) return (ripple_spot){NULL, 0};
  ripple_spot spot = find_ripple_spot(ripple, cell);
  if (!spot.block) spot.block = add_ripple_block(ripple, cell, status);
  return spot;
}

/* A cell that has been found is not wanted, so it stands in for a neighbour that it lacks. */
MZP_INLINE ripple_spot spot_beside(mzp_ripple *ripple, mzp_cell cell, ripple_spot spot, int heading,
                                   bool surrounded, mzp_status *status) {
  if (surrounded)
    return (ripple_spot){spot.block, mzp_block_beside(&ripple->blocks, spot.at, heading)};
  ripple_spot beside = touch_ripple_spot(ripple, mzp_step(cell, heading), status);
  return beside.block ? beside : spot;
}

/* Each neighbour is written to the queue's end, which moves on only if it was wanted. */
MZP_INLINE mzp_arrival *queue_neighbours(const mzp_arrival *from, uint8_t *const wanted[4],
                                         mzp_arrival *end) {
  typedef int32_t cell_vector __attribute__((vector_size(sizeof(mzp_cell))));
  const double farther = from->length + 1;
  const uint32_t source = from->source;
  cell_vector cell;
  memcpy(&cell, &from->cell, sizeof cell);
  const uint8_t is_new[] = {*wanted[0], *wanted[1], *wanted[2], *wanted[3]};
  *wanted[0] = *wanted[1] = *wanted[2] = *wanted[3] = 0;
#pragma GCC unroll 4
  for (int heading = 0; heading < 4; heading++) {
    mzp_cell step = mzp_step((mzp_cell){0, 0}, heading);
    cell_vector next = cell + (cell_vector){step.row, step.col};
    memcpy(&end->cell, &next, sizeof next);
    end->length = farther;
    end->source = source;
    end->move = (uint32_t)heading;
    end += is_new[heading];
  }
  return end;
}

static void spread_by_levels(mzp_ripple *ripple, mzp_status *status) {
  mzp_arrivals *queue = &ripple->ready;
  if (ripple->expanded > queue->count / 2) {
    ripple->given = queue->count -= ripple->expanded;
    memcpy(queue->items, queue->items + ripple->expanded, queue->count * sizeof *queue->items);
    ripple->expanded = 0;
  }
  if (!MZP_RESERVE(queue, 4 * RIPPLE_BATCH + 1, status)) return;
  const mzp_arrival *from = queue->items + ripple->expanded, *last = from + RIPPLE_BATCH;
  mzp_arrival *end = queue->items + queue->count;
  const mzp_blocks blocks = ripple->blocks;
  for (const double limit = ripple->rules->limit; from < end && from < last; from++) {
    if (from->length + 1 > limit) continue;
    ripple_spot spot = {*mzp_block_entry(&blocks, from->cell),
                        mzp_block_position(&blocks, RIPPLE_SHIFT, from->cell)};
    uint8_t *wanted[4];
    if (mzp_block_surrounds(&blocks, RIPPLE_SHIFT, spot.at)) {
#pragma GCC unroll 4
      for (int heading = 0; heading < 4; heading++)
        wanted[heading] = spot.block->wanted + mzp_block_beside(&blocks, spot.at, heading);
    } else {
#pragma GCC unroll 4
      for (int heading = 0; heading < 4; heading++) {
        ripple_spot beside = spot_beside(ripple, from->cell, spot, heading, false, status);
        wanted[heading] = beside.block->wanted + beside.at;
      }
    }
    end = queue_neighbours(from, wanted, end);
  }
  ripple->expanded = (size_t)(from - queue->items);
  queue->count = (size_t)(end - queue->items);
}

/* With four moves forwards a cell costs the same from every side, so its first way in is its best.
 * Backwards the same holds of its length plus its own cost, so it waits in the calendar under that,
 * and is ready as soon as it is seen. */
typedef enum { FOUR_FORWARDS, FOUR_BACKWARDS, EIGHT_ALIKE, EIGHT_BY_COST } ripple_kind;

/* Keeps, of `ready` from `first` on, the first arrival in each cell that is still wanted. */
MZP_INLINE void keep_wanted_arrivals(mzp_ripple *ripple, size_t first) {
  mzp_arrival *kept = ripple->ready.items + first, *end = ripple->ready.items + ripple->ready.count;
  for (const mzp_arrival *from = kept; from < end; from++) {
    ripple_spot spot = find_ripple_spot(ripple, from->cell);
    mzp_write_arrival(kept, from->cell, from->length, from->source, from->move);
    kept += spot.block->wanted[spot.at];
    spot.block->wanted[spot.at] = 0;
  }
  ripple->ready.count = (size_t)(kept - ripple->ready.items);
}

/* The least that a cell's next step could cost for each unit of its length. */
MZP_INLINE double least_cost_onwards(const mzp_ripple *ripple, mzp_cell cell) {
  const mzp_grid *grid = ripple->rules->grid;
  return ripple->backwards ? mzp_grid_cost(grid, mzp_grid_index(grid, cell)) : grid->min_cost;
}

/* Adds to a list the steps from a cell that are worth queueing, each as `tag` plus its heading. */
MZP_INLINE uint16_t *list_hopeful_steps(mzp_ripple *ripple, const mzp_arrival *from, size_t tag,
                                        ripple_spot spot, bool surrounded, ripple_kind kind,
                                        uint16_t *end, mzp_status *status) {
  const mzp_rules *rules = ripple->rules;
  const mzp_cell cell = from->cell;
  const bool eight = kind >= EIGHT_ALIKE;
  const unsigned allowed = eight ? mzp_rules_steps(rules, cell) : 0;
  const double length = from->length,
               cost = kind == EIGHT_BY_COST ? least_cost_onwards(ripple, cell) : 1;
  const uint64_t least[] = {mzp_length_bits(length + rules->straight * cost) - ripple->ties_matter,
                            mzp_length_bits(length + rules->diagonal * cost) - ripple->ties_matter};
#pragma GCC unroll 8
  for (int heading = 0; heading < 8; heading++) {
    if (heading == 4 && !eight) break;
    ripple_spot beside = spot_beside(ripple, cell, spot, heading, surrounded, status);
    *end = (uint16_t)(tag + (size_t)heading);
    end += eight ? allowed >> heading &
                       (least[heading / 4] < mzp_length_bits(beside.block->lengths[beside.at]))
                 : beside.block->wanted[beside.at];
    if (!eight) beside.block->wanted[beside.at] = 0;
  }
  return end;
}

/* In two loops, so that no branch hangs on how many steps a cell has. */
MZP_INLINE void queue_steps(mzp_ripple *ripple, const mzp_arrival *found, size_t count,
                            ripple_kind kind, mzp_status *status) {
  const mzp_rules *rules = ripple->rules;
  uint16_t steps[8 * RIPPLE_BATCH + 1], *end = steps;
  for (size_t i = 0; i < count; i++) {
    ripple_spot spot = find_ripple_spot(ripple, found[i].cell);
    end = mzp_block_surrounds(&ripple->blocks, RIPPLE_SHIFT, spot.at)
              ? list_hopeful_steps(ripple, &found[i], 8 * i, spot, true, kind, end, status)
              : list_hopeful_steps(ripple, &found[i], 8 * i, spot, false, kind, end, status);
  }
  if (kind == FOUR_BACKWARDS && !MZP_RESERVE(&ripple->ready, (size_t)(end - steps), status)) return;
  for (const uint16_t *step = steps; step < end; step++) {
    const mzp_arrival *from = &found[*step / 8];
    int heading = *step % (kind >= EIGHT_ALIKE ? 8 : 4);
    mzp_cell next = mzp_step(from->cell, heading);
    if (kind == FOUR_BACKWARDS)
      mzp_write_arrival(&ripple->ready.items[ripple->ready.count++], next, from->length,
                        from->source, (uint32_t)heading);
    double length =
        from->length +
        mzp_rules_step_length(rules, heading,
                              kind == EIGHT_BY_COST && ripple->backwards ? from->cell : next);
    if (length > rules->limit) continue;
    if (kind >= EIGHT_ALIKE) {
      ripple_spot spot = find_ripple_spot(ripple, next);
      if (mzp_length_bits(length) - ripple->ties_matter >=
          mzp_length_bits(spot.block->lengths[spot.at]))
        continue;
      spot.block->lengths[spot.at] = length;
    }
    mzp_calendar_add(&ripple->calendar, next, length, from->source, (uint32_t)heading, status);
  }
}

MZP_INLINE void spread_by_calendar(mzp_ripple *ripple, ripple_kind kind, mzp_status *status) {
  mzp_arrivals *ready = &ripple->ready, *taken = kind == FOUR_BACKWARDS ? &ripple->taken : ready;
  ripple->given = ready->count = 0;
  while (ready->count < RIPPLE_BATCH && ripple->calendar.filled_words && mzp_ok(status)) {
    ripple->taken.count = 0;
    size_t done = taken->count;
    mzp_calendar_take(&ripple->calendar, taken, status);
    if (kind >= EIGHT_ALIKE) keep_wanted_arrivals(ripple, done);
    while (done < taken->count) {
      size_t count = MZP_MIN(taken->count - done, RIPPLE_BATCH);
      if (!mzp_keep_going(status, count)) return;
      queue_steps(ripple, taken->items + done, count, kind, status);
      done += count;
    }
  }
}

static void remember_found_cells(const mzp_ripple *ripple, mzp_status *status) {
  for (size_t i = ripple->given; i < ripple->ready.count && mzp_keep_going(status, 1); i++) {
    const mzp_arrival *found = &ripple->ready.items[i];
    ripple_spot spot = find_ripple_spot(ripple, found->cell);
    spot.block->lengths[spot.at] = found->length;
    spot.block->sources[spot.at] = found->source;
    spot.block->moves[spot.at] = (uint8_t)(found->move + 1);
  }
}

bool mzp_ripple_spread(mzp_ripple *ripple, mzp_status *status) {
  if (mzp_rules_count_steps(ripple->rules))
    while (ripple->given == ripple->ready.count && ripple->expanded < ripple->ready.count &&
           mzp_keep_going(status, RIPPLE_BATCH))
      spread_by_levels(ripple, status);
  else if (ripple->rules->headings == 8)
    if (ripple->rules->by_cell)
      spread_by_calendar(ripple, EIGHT_BY_COST, status);
    else
      spread_by_calendar(ripple, EIGHT_ALIKE, status);
  else if (ripple->backwards)
    spread_by_calendar(ripple, FOUR_BACKWARDS, status);
  else
    spread_by_calendar(ripple, FOUR_FORWARDS, status);
  if (ripple->remembers) remember_found_cells(ripple, status);
  return ripple->given < ripple->ready.count && mzp_ok(status);
}

static void add_ripple_source(mzp_ripple *ripple, mzp_cell cell, uint32_t source,
                              mzp_status *status) {
  const mzp_rules *rules = ripple->rules;
  ripple_spot spot = touch_ripple_spot(ripple, cell, status);
  if (!spot.block || !spot.block->wanted[spot.at]) return;
  bool by_levels = mzp_rules_count_steps(rules),
       is_ready = by_levels || (rules->headings == 4 && ripple->backwards);
  if (rules->headings == 8)
    spot.block->lengths[spot.at] = 0;
  else
    spot.block->wanted[spot.at] = 0;
  if (is_ready && MZP_RESERVE(&ripple->ready, 1, status))
    mzp_write_arrival(&ripple->ready.items[ripple->ready.count++], cell, 0, source, MZP_NO_MOVE);
  double length = is_ready ? mzp_rules_step_length(rules, MZP_RIGHT, cell) : 0;
  if (!by_levels && length <= rules->limit)
    mzp_calendar_add(&ripple->calendar, cell, length, source, MZP_NO_MOVE, status);
}

bool mzp_ripple_begin(mzp_ripple *ripple, const mzp_rules *rules, const mzp_cells *sources,
                      bool backwards, bool remembers, mzp_status *status) {
  ripple->rules = rules;
  ripple->backwards = backwards;
  ripple->remembers = remembers;
  ripple->ties_matter = sources->count > 1;
  ripple->ready.count = ripple->given = ripple->expanded = 0;
  size_t block_bytes = remembers              ? sizeof(ripple_block)
                       : rules->headings == 8 ? offsetof(ripple_block, sources)
                                              : offsetof(ripple_block, lengths);
  if (!mzp_blocks_reset(&ripple->blocks, rules->grid, RIPPLE_SHIFT, block_bytes, status) ||
      (!mzp_rules_count_steps(rules) && !mzp_calendar_reset(&ripple->calendar, rules, status)))
    return false;
  for (uint32_t i = 0; i < sources->count && mzp_keep_going(status, 1); i++)
    add_ripple_source(ripple, sources->items[i], i, status);
  if (remembers) remember_found_cells(ripple, status);
  return mzp_ok(status);
}

bool mzp_ripple_recall(const mzp_ripple *ripple, mzp_cell cell, mzp_arrival *arrival) {
  ripple_spot spot = find_ripple_spot(ripple, cell);
  if (!spot.block || !spot.block->moves[spot.at]) return false;
  mzp_write_arrival(arrival, cell, spot.block->lengths[spot.at], spot.block->sources[spot.at],
                    spot.block->moves[spot.at] - 1U);
  return true;
}

size_t mzp_ripple_bytes(const mzp_ripple *ripple) {
  return mzp_blocks_bytes(&ripple->blocks) +
         (ripple->ready.capacity + ripple->taken.capacity) * sizeof(mzp_arrival) +
         mzp_calendar_bytes(&ripple->calendar);
}

void mzp_ripple_release(mzp_ripple *ripple) {
  mzp_blocks_release(&ripple->blocks);
  mzp_free(ripple->ready.items);
  mzp_free(ripple->taken.items);
  mzp_calendar_release(&ripple->calendar);
}
