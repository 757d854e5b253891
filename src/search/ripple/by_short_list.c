/* For a thin front, as in a corridor. The calendar then gives a few cells at a time, and each waits
 * for the last. A short list in order is quicker, and so are branches, which a corridor repeats. */
#include "search/ripple/spread.h"

typedef struct {
  mzp_arrival *head, *tail;
} short_list;

MZP_INLINE void insert_in_order(short_list *list, mzp_arrival arrival) {
  mzp_arrival *at = list->tail++;
  for (; at > list->head && mzp_arrives_before(&arrival, at - 1); at--)
    mzp_write_arrival(at, at[-1].cell, at[-1].length, at[-1].source, at[-1].move);
  mzp_write_arrival(at, arrival.cell, arrival.length, arrival.source, arrival.move);
}

MZP_INLINE void list_steps(mzp_ripple *ripple, mzp_arrival from, mzp_ripple_spot spot,
                           bool surrounded, mzp_ripple_method method, short_list *list,
                           mzp_status *status) {
  const mzp_rules *rules = ripple->rules;
  unsigned allowed = 0;
#pragma GCC unroll 8
  for (int heading = 0; heading < 8; heading++) {
    if (heading == 4 && (method != MZP_RIPPLE_BY_LENGTHS || rules->headings == 4)) break;
    mzp_ripple_spot beside =
        mzp_ripple_beside(ripple, from.cell, spot, heading, surrounded, status);
    if (!beside.block->wanted[beside.at]) continue;
    mzp_arrival next = mzp_ripple_step(ripple, &from, heading, method);
    if (method == MZP_RIPPLE_BY_LENGTHS) {
      if (!mzp_ripple_could_improve(ripple, next.length, beside)) continue;
      if (heading >= 4 && !allowed) allowed = mzp_rules_steps(rules, from.cell);
      if (heading >= 4 && !(allowed >> heading & 1)) continue;
      beside.block->lengths[beside.at] = next.length;
    } else {
      beside.block->wanted[beside.at] = 0;
    }
    if (method == MZP_RIPPLE_BY_FIRST_WAYS_BACK) mzp_ripple_give(ripple, &next, from.length);
    if (next.length <= rules->limit) insert_in_order(list, next);
  }
}

static bool has_links(const mzp_ripple *ripple, mzp_cell cell) {
  size_t count;
  mzp_links_from(mzp_rules_links(ripple->rules, ripple->backwards), cell, &count);
  return count;
}

/* Returns false if it stops at what needs the calendar: a long list, or a cell with links. */
MZP_INLINE bool spread_by_short_list(mzp_ripple *ripple, mzp_ripple_method method, short_list *list,
                                     mzp_status *status) {
  while (ripple->ready.count < MZP_RIPPLE_BATCH && list->head < list->tail) {
    const mzp_arrival *first = list->head;
    mzp_arrival from = {first->cell, first->length, first->source, {first->move}};
    if (list->tail - list->head > MZP_RIPPLE_MANY ||
        (method == MZP_RIPPLE_BY_LENGTHS && ripple->crossings.count &&
         has_links(ripple, from.cell)))
      return false;
    list->head++;
    mzp_ripple_spot spot = mzp_ripple_find(ripple, from.cell);
    if (method == MZP_RIPPLE_BY_LENGTHS && !spot.block->wanted[spot.at]) continue;
    spot.block->wanted[spot.at] = 0;
    if (method != MZP_RIPPLE_BY_FIRST_WAYS_BACK) mzp_ripple_give(ripple, &from, from.length);
    if (mzp_block_surrounds(&ripple->blocks, spot.at))
      list_steps(ripple, from, spot, true, method, list, status);
    else
      list_steps(ripple, from, spot, false, method, list, status);
  }
  return true;
}

void mzp_ripple_by_short_list(mzp_ripple *ripple, mzp_status *status) {
  mzp_arrivals *waiting = &ripple->short_list;
  while (ripple->calendar.count && mzp_ok(status))
    mzp_calendar_take(&ripple->calendar, waiting, status);
  /* A cell that is given lists at most eight. Backwards, the last step gives up to four at once. */
  if (!MZP_RESERVE(waiting, (size_t)8 * MZP_RIPPLE_BATCH, status) ||
      !MZP_RESERVE(&ripple->ready, MZP_RIPPLE_BATCH + 4, status) ||
      !mzp_keep_going(status, MZP_RIPPLE_BATCH))
    return;
  short_list list = {waiting->items, waiting->items + waiting->count};
  bool stays_short =
      ripple->method == MZP_RIPPLE_BY_LENGTHS
          ? spread_by_short_list(ripple, MZP_RIPPLE_BY_LENGTHS, &list, status)
      : ripple->method == MZP_RIPPLE_BY_FIRST_WAYS
          ? spread_by_short_list(ripple, MZP_RIPPLE_BY_FIRST_WAYS, &list, status)
          : spread_by_short_list(ripple, MZP_RIPPLE_BY_FIRST_WAYS_BACK, &list, status);
  size_t count = (size_t)(list.tail - list.head);
  waiting->count = stays_short ? count : 0;
  if (stays_short)
    memmove(waiting->items, list.head, count * sizeof *list.head);
  else
    mzp_calendar_fill(&ripple->calendar, list.head, count, status);
}
