#include "search/ripple/ripple.h"
#include "search/ripple/spread.h"

static void remember_found_cells(const mzp_ripple *ripple, mzp_status *status) {
  for (size_t i = ripple->given; i < ripple->ready.count && mzp_keep_going(status, 1); i++) {
    const mzp_arrival *found = &ripple->ready.items[i];
    mzp_ripple_spot spot = mzp_ripple_find(ripple, found->cell);
    spot.block->lengths[spot.at] = found->length;
    if (ripple->remembers == MZP_REMEMBER_SOURCES) spot.block->sources[spot.at] = found->source;
    spot.block->moves[spot.at] = (uint8_t)(found->move + 1);
  }
}

bool mzp_ripple_spread(mzp_ripple *ripple, mzp_status *status) {
  if (ripple->method == MZP_RIPPLE_BY_LEVELS)
    mzp_ripple_by_levels(ripple, status);
  else
    mzp_ripple_by_calendar(ripple, status);
  if (ripple->remembers) remember_found_cells(ripple, status);
  return mzp_ripple_has_ready(ripple) && mzp_ok(status);
}

static void add_ripple_source(mzp_ripple *ripple, mzp_cell cell, uint32_t source,
                              mzp_status *status) {
  const mzp_grid *grid = ripple->rules->grid;
  mzp_ripple_spot spot = mzp_ripple_touch(ripple, cell, status);
  if (!spot.block || !spot.block->wanted[spot.at]) return;
  if (ripple->method == MZP_RIPPLE_BY_LENGTHS)
    spot.block->lengths[spot.at] = 0;
  else
    spot.block->wanted[spot.at] = 0;
  bool by_levels = ripple->method == MZP_RIPPLE_BY_LEVELS,
       back = ripple->method == MZP_RIPPLE_BY_FIRST_WAYS_BACK;
  if ((by_levels || back) && MZP_RESERVE(&ripple->ready, 1, status))
    mzp_write_arrival(&ripple->ready.items[ripple->ready.count++], cell, 0, source, MZP_NO_MOVE);
  double length = back ? mzp_grid_cost(grid, mzp_grid_index(grid, cell)) : 0;
  if (!by_levels && length <= ripple->rules->limit)
    mzp_calendar_add(&ripple->calendar, cell, length, source, MZP_NO_MOVE, status);
}

/* Two lengths that differ can round to one sum with a fraction, and then the later way into a cell
 * may be from the source that is listed first. */
static mzp_ripple_method choose_ripple_method(const mzp_ripple *ripple) {
  const mzp_rules *rules = ripple->rules;
  if (mzp_rules_count_steps(rules)) return MZP_RIPPLE_BY_LEVELS;
  if (rules->headings == 8 || rules->links.count) return MZP_RIPPLE_BY_LENGTHS;
  if (ripple->backwards) return MZP_RIPPLE_BY_FIRST_WAYS_BACK;
  return ripple->ties_matter && !rules->grid->whole_costs ? MZP_RIPPLE_BY_LENGTHS
                                                          : MZP_RIPPLE_BY_FIRST_WAYS;
}

static bool reset_ripple_blocks(mzp_ripple *ripple, mzp_status *status) {
  static const size_t BYTES[] = {offsetof(mzp_ripple_block, moves),
                                 offsetof(mzp_ripple_block, sources), sizeof(mzp_ripple_block)};
  bool bare = !ripple->remembers && ripple->method != MZP_RIPPLE_BY_LENGTHS;
  size_t bytes = bare ? (size_t)1 << MZP_RIPPLE_BARE_SHIFT : BYTES[ripple->remembers];
  return mzp_blocks_reset(&ripple->blocks, ripple->rules->grid,
                          bare ? MZP_RIPPLE_BARE_SHIFT : MZP_RIPPLE_SHIFT, bytes, status);
}

bool mzp_ripple_begin(mzp_ripple *ripple, const mzp_rules *rules, const mzp_cells *sources,
                      bool backwards, mzp_ripple_memory remembers, mzp_status *status) {
  ripple->rules = rules;
  ripple->backwards = backwards;
  ripple->remembers = remembers;
  ripple->ties_matter = sources->count > 1;
  ripple->method = choose_ripple_method(ripple);
  ripple->ready.count = ripple->short_list.count = ripple->given = ripple->expanded = 0;
  if (!reset_ripple_blocks(ripple, status) ||
      (ripple->method != MZP_RIPPLE_BY_LEVELS &&
       !mzp_calendar_reset(&ripple->calendar, rules, status)))
    return false;
  ripple->crossings.count = 0;
  while (ripple->crossings.count < rules->links.count && mzp_keep_going(status, 1))
    MZP_APPEND(&ripple->crossings, (mzp_arrival){}, status);
  for (uint32_t i = 0; i < sources->count && mzp_keep_going(status, 1); i++)
    add_ripple_source(ripple, sources->items[i], i, status);
  if (remembers) remember_found_cells(ripple, status);
  return mzp_ok(status);
}

bool mzp_ripple_recall(const mzp_ripple *ripple, mzp_cell cell, mzp_arrival *arrival) {
  mzp_ripple_spot spot = mzp_ripple_find(ripple, cell);
  if (!spot.block || !spot.block->moves[spot.at]) return false;
  mzp_write_arrival(arrival, cell, spot.block->lengths[spot.at],
                    ripple->remembers == MZP_REMEMBER_SOURCES ? spot.block->sources[spot.at] : 0,
                    spot.block->moves[spot.at] - 1U);
  return true;
}

bool mzp_ripple_crossed(const mzp_ripple *ripple, const mzp_link *link, double length,
                        uint32_t source) {
  const mzp_arrival *crossing =
      &ripple->crossings.items[link - mzp_rules_links(ripple->rules, ripple->backwards)->items];
  return crossing->length == length && crossing->source == source;
}

size_t mzp_ripple_bytes(const mzp_ripple *ripple) {
  return mzp_blocks_bytes(&ripple->blocks) +
         (ripple->ready.capacity + ripple->short_list.capacity + ripple->taken.capacity +
          ripple->crossings.capacity) *
             sizeof(mzp_arrival) +
         mzp_calendar_bytes(&ripple->calendar);
}

void mzp_ripple_release(mzp_ripple *ripple) {
  mzp_blocks_release(&ripple->blocks);
  mzp_free(ripple->ready.items);
  mzp_free(ripple->short_list.items);
  mzp_free(ripple->taken.items);
  mzp_free(ripple->crossings.items);
  mzp_calendar_release(&ripple->calendar);
}
