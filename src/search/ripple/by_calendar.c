#include "search/ripple/spread.h"

/* Keeps, of `ready` from `first` on, the first arrival in each cell that is still wanted. */
MZP_INLINE void keep_wanted_arrivals(mzp_ripple *ripple, size_t first) {
  mzp_arrival *kept = ripple->ready.items + first, *end = ripple->ready.items + ripple->ready.count;
  for (const mzp_arrival *from = kept; from < end; from++) {
    mzp_ripple_spot spot = mzp_ripple_find(ripple, from->cell);
    mzp_write_arrival(kept, from->cell, from->length, from->source, from->move);
    kept += spot.block->wanted[spot.at];
    spot.block->wanted[spot.at] = 0;
  }
  ripple->ready.count = (size_t)(kept - ripple->ready.items);
}

/* The least that a cell's next step could cost for each unit of its length. */
MZP_INLINE double least_cost_onwards(const mzp_ripple *ripple, mzp_cell cell) {
  const mzp_grid *grid = ripple->rules->grid;
  if (!ripple->rules->by_cell) return 1;
  return ripple->backwards ? mzp_grid_cost(grid, mzp_grid_index(grid, cell)) : grid->min_cost;
}

/* Adds to a list the steps from a cell that are worth queueing, each as `tag` plus its heading. */
MZP_INLINE uint16_t *list_hopeful_steps(mzp_ripple *ripple, const mzp_arrival *from, size_t tag,
                                        mzp_ripple_spot spot, bool surrounded,
                                        mzp_ripple_method method, uint16_t *end,
                                        mzp_status *status) {
  const mzp_rules *rules = ripple->rules;
  const mzp_cell cell = from->cell;
  const unsigned allowed = method == MZP_RIPPLE_BY_LENGTHS ? mzp_rules_steps(rules, cell) : 0;
  const double cost = method == MZP_RIPPLE_BY_LENGTHS ? least_cost_onwards(ripple, cell) : 0;
  const double least[] = {from->length + rules->straight * cost,
                          from->length + rules->diagonal * cost};
#pragma GCC unroll 8
  for (int heading = 0; heading < 8; heading++) {
    if (heading == 4 && (method != MZP_RIPPLE_BY_LENGTHS || rules->headings == 4)) break;
    mzp_ripple_spot beside = mzp_ripple_beside(ripple, cell, spot, heading, surrounded, status);
    *end = (uint16_t)(tag + (size_t)heading);
    if (method == MZP_RIPPLE_BY_LENGTHS) {
      end += allowed >> heading & mzp_ripple_could_improve(ripple, least[heading / 4], beside);
    } else {
      end += beside.block->wanted[beside.at];
      beside.block->wanted[beside.at] = 0;
    }
  }
  return end;
}

MZP_INLINE void offer_arrival(mzp_ripple *ripple, mzp_arrival arrival, mzp_ripple_method method,
                              mzp_status *status) {
  if (arrival.length > ripple->rules->limit) return;
  if (method == MZP_RIPPLE_BY_LENGTHS) {
    mzp_ripple_spot spot = mzp_ripple_find(ripple, arrival.cell);
    if (!mzp_ripple_could_improve(ripple, arrival.length, spot)) return;
    spot.block->lengths[spot.at] = arrival.length;
  }
  mzp_calendar_add(&ripple->calendar, arrival.cell, arrival.length, arrival.source, arrival.move,
                   status);
}

/* In two loops, so that no branch hangs on how many steps a cell has. */
MZP_INLINE void queue_steps(mzp_ripple *ripple, const mzp_arrival *found, size_t count,
                            mzp_ripple_method method, mzp_status *status) {
  uint16_t steps[8 * MZP_RIPPLE_BATCH + 1], *end = steps;
  for (size_t i = 0; i < count; i++) {
    mzp_ripple_spot spot = mzp_ripple_find(ripple, found[i].cell);
    end = mzp_block_surrounds(&ripple->blocks, spot.at)
              ? list_hopeful_steps(ripple, &found[i], 8 * i, spot, true, method, end, status)
              : list_hopeful_steps(ripple, &found[i], 8 * i, spot, false, method, end, status);
  }
  if (method == MZP_RIPPLE_BY_FIRST_WAYS_BACK &&
      !MZP_RESERVE(&ripple->ready, (size_t)(end - steps), status))
    return;
  if (!mzp_ok(status)) return;
  for (const uint16_t *step = steps; step < end; step++) {
    const mzp_arrival *from = &found[*step / 8];
    int heading = *step % (method == MZP_RIPPLE_BY_LENGTHS ? 8 : 4);
    mzp_arrival next = mzp_ripple_step(ripple, from, heading, method);
    if (method == MZP_RIPPLE_BY_FIRST_WAYS_BACK) mzp_ripple_give(ripple, &next, from->length);
    offer_arrival(ripple, next, method, status);
  }
}

static void queue_links(mzp_ripple *ripple, const mzp_arrival *found, size_t count,
                        mzp_status *status) {
  const mzp_links *links = mzp_rules_links(ripple->rules, ripple->backwards);
  for (const mzp_arrival *from = found; from < found + count; from++) {
    size_t left;
    for (const mzp_link *link = mzp_links_from(links, from->cell, &left);
         left && mzp_keep_going(status, 1); left--, link++) {
      mzp_arrival next = {link->to, from->length + link->price, from->source, {MZP_BY_LINK}};
      ripple->crossings.items[link - links->items] = next;
      if (mzp_ripple_touch(ripple, next.cell, status).block)
        offer_arrival(ripple, next, MZP_RIPPLE_BY_LENGTHS, status);
    }
  }
}

MZP_INLINE void queue_ways_on(mzp_ripple *ripple, const mzp_arrivals *found, size_t done,
                              mzp_ripple_method method, mzp_status *status) {
  for (size_t count; done < found->count; done += count) {
    count = MZP_MIN(found->count - done, MZP_RIPPLE_BATCH);
    if (!mzp_keep_going(status, count)) return;
    queue_steps(ripple, found->items + done, count, method, status);
    if (method == MZP_RIPPLE_BY_LENGTHS && ripple->crossings.count)
      queue_links(ripple, found->items + done, count, status);
  }
}

/* The cells that end a batch are left to expand before the next, since they may be very many. */
MZP_INLINE void spread_forwards(mzp_ripple *ripple, mzp_ripple_method method, mzp_status *status) {
  mzp_arrivals *ready = &ripple->ready;
  while (ripple->calendar.count && mzp_ok(status)) {
    mzp_calendar_take(&ripple->calendar, ready, status);
    if (method == MZP_RIPPLE_BY_LENGTHS) keep_wanted_arrivals(ripple, ripple->expanded);
    if (ready->count >= MZP_RIPPLE_BATCH) return;
    queue_ways_on(ripple, ready, ripple->expanded, method, status);
    ripple->expanded = ready->count;
  }
}

static void spread_backwards(mzp_ripple *ripple, mzp_status *status) {
  while (ripple->ready.count < MZP_RIPPLE_BATCH && ripple->calendar.count && mzp_ok(status)) {
    ripple->taken.count = 0;
    mzp_calendar_take(&ripple->calendar, &ripple->taken, status);
    queue_ways_on(ripple, &ripple->taken, 0, MZP_RIPPLE_BY_FIRST_WAYS_BACK, status);
  }
}

MZP_INLINE void spread_by_calendar(mzp_ripple *ripple, mzp_ripple_method method,
                                   mzp_status *status) {
  mzp_arrivals *ready = &ripple->ready;
  if (method != MZP_RIPPLE_BY_FIRST_WAYS_BACK)
    queue_ways_on(ripple, ready, ripple->expanded, method, status);
  ripple->given = ready->count = 0;
  if (ripple->calendar.count <= MZP_RIPPLE_FEW) mzp_ripple_by_short_list(ripple, status);
  ripple->expanded = ready->count;
  if (ready->count) return;
  if (method == MZP_RIPPLE_BY_FIRST_WAYS_BACK)
    spread_backwards(ripple, status);
  else
    spread_forwards(ripple, method, status);
}

void mzp_ripple_by_calendar(mzp_ripple *ripple, mzp_status *status) {
  if (ripple->method == MZP_RIPPLE_BY_LENGTHS)
    spread_by_calendar(ripple, MZP_RIPPLE_BY_LENGTHS, status);
  else if (ripple->method == MZP_RIPPLE_BY_FIRST_WAYS_BACK)
    spread_by_calendar(ripple, MZP_RIPPLE_BY_FIRST_WAYS_BACK, status);
  else
    spread_by_calendar(ripple, MZP_RIPPLE_BY_FIRST_WAYS, status);
}
