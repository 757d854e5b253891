/* Dijkstra's search, or A* when it has an aim. Without turn costs a state is a cell. With them it
 * is a cell and the move that entered it; only a cell's first state may turn, since any later one
 * would turn at a greater length. Lengths of states travel in the queue, so a cell needs one. */
#include "search/general/search.h"
#include "search/aim.h"
#include "search/general/pages.h"
#include "search/general/queue.h"
#include "search/ripple/ripple.h"
#include <math.h>

/* A cell's mark. "Unturned" is the state of a start or a link's end, which has no heading. */
enum {
  MARK_MOVE = 15, /* that entered the first state */
  MARK_SETTLED = 16,
  MARK_AIM = 32,
  MARK_UNTURNED = 64,
  MARK_UNTURNED_BY_LINK = 128
};

/* Which state of the cell before led to a heading's state; two bits a heading, 0 if unsettled. */
enum { AFTER_SAME = 1, AFTER_FIRST, AFTER_UNTURNED };

/* A queued `via` is a move, and above it one of AFTER_* or the position of a link. */
enum { VIA_SHIFT = 4 };

struct mzp_search {
  const mzp_rules *rules;
  const mzp_links *links_out, *links_in;
  size_t settled_count;
  bool by_ripple; /* which then stands for all that follows it */
  mzp_ripple ripple;

  bool backwards, aimed, turns, keeps_sources;
  bool ties_matter; /* an equal length may come later from a source listed earlier */
  mzp_aim aim;
  double least_step;
  mzp_blocks pages;
  mzp_queue queue;
  MZP_ARRAY(bool) taken; /* for each of `links_in`: whether its cell was entered by it */
};

static uint16_t *afters_at(const mzp_search *search, mzp_spot spot) {
  return (uint16_t *)(spot.page->extra + (search->keeps_sources ? MZP_PAGE_CELLS : 0)) + spot.at;
}

/* Whether a state of this length could be of use, where the cell's least so far is `best`. */
MZP_INLINE bool is_promising(const mzp_search *search, double length, double best) {
  double bar = best + search->rules->turn_cost;
  /* A goal of a backward search stays its own nearest, whatever ties with it at length 0. */
  return length < bar ||
         (search->ties_matter && length == bar && !(search->backwards && length == 0));
}

MZP_INLINE void offer_state(mzp_search *search, mzp_queued state, mzp_spot spot, int lane,
                            mzp_status *status) {
  if (!spot.page || !is_promising(search, state.length, spot.page->lengths[spot.at])) return;
  state.key = search->aimed
                  ? state.length + mzp_least_to_aim(&search->aim, search->rules, state.cell)
                  : state.length;
  if (state.key > search->rules->limit) return;
  if (search->aimed && search->turns) { /* turn as near the aim as can be, or every line is tried */
    mzp_cell gap = mzp_box_gap(search->aim.goals, state.cell);
    state.rank = (uint32_t)(gap.row + gap.col);
  }
  double *best = &spot.page->lengths[spot.at];
  if (state.length < *best && !(spot.page->marks[spot.at] & MARK_SETTLED)) *best = state.length;
  mzp_queue_push(&search->queue, state, lane, status);
}

static void offer_anywhere(mzp_search *search, mzp_queued state, int lane, mzp_status *status) {
  offer_state(search, state, mzp_pages_touch(&search->pages, state.cell, status), lane, status);
}

static void offer_links(mzp_search *search, mzp_queued from, mzp_status *status) {
  size_t count;
  const mzp_link *links = mzp_links_from(search->links_out, from.cell, &count);
  for (size_t i = 0; i < count && mzp_keep_going(status, 1); i++) {
    uint32_t position = (uint32_t)(&links[i] - search->links_out->items);
    mzp_queued next = {.rank = from.rank,
                       .via = position << VIA_SHIFT | MZP_BY_LINK,
                       .length = from.length + links[i].price,
                       .cell = links[i].to};
    offer_anywhere(search, next, 1, status);
  }
}

/* Most neighbours are no better for the step, which shows before anything branches on them. */
MZP_INLINE unsigned hopeful_steps(const mzp_search *search, const mzp_queued *state,
                                  mzp_spot spot) {
  const double least = state->length + search->least_step, turn = search->rules->turn_cost;
  unsigned hopeful = 0;
#pragma GCC unroll 8
  for (int heading = 0; heading < 8; heading++) {
    if (heading == 4 && search->rules->headings == 4) break;
    double best = spot.page->lengths[mzp_block_beside(&search->pages, spot.at, heading)];
    hopeful |= (unsigned)(best + turn >= least) << heading;
  }
  return hopeful;
}

MZP_INLINE void offer_steps(mzp_search *search, const mzp_queued *state, mzp_spot spot,
                            bool is_first, mzp_status *status) {
  const mzp_rules *rules = search->rules;
  int move = (int)(state->via & MARK_MOVE);
  bool on_page = mzp_block_surrounds(&search->pages, spot.at);
  unsigned steps = mzp_rules_steps(rules, state->cell);
  if (on_page) steps &= hopeful_steps(search, state, spot);
  if (!is_first && move < MZP_BY_LINK) steps &= 1U << move;
  for (; steps; steps &= steps - 1) {
    int heading = __builtin_ctz(steps);
    mzp_queued next = {
        .rank = state->rank, .via = (uint32_t)heading, .cell = mzp_step(state->cell, heading)};
    next.length = state->length + mzp_rules_step_length(
                                      rules, heading, search->backwards ? state->cell : next.cell);
    if (search->turns) {
      uint32_t after = move >= MZP_BY_LINK ? AFTER_UNTURNED
                       : move == heading   ? AFTER_SAME
                                           : AFTER_FIRST;
      if (after == AFTER_FIRST) next.length += rules->turn_cost;
      next.via |= after << VIA_SHIFT;
    }
    mzp_spot there = on_page
                         ? (mzp_spot){spot.page, mzp_block_beside(&search->pages, spot.at, heading)}
                         : mzp_pages_touch(&search->pages, next.cell, status);
    offer_state(search, next, there,
                search->queue.never_dives ? next.length == state->length
                                          : heading >= MZP_DOWN_RIGHT,
                status);
  }
}

/* Records how the state was reached. False if it was settled already. */
MZP_INLINE bool settle_state(mzp_search *search, const mzp_queued *state, mzp_spot spot) {
  uint8_t *mark = &spot.page->marks[spot.at];
  unsigned move = state->via & MARK_MOVE, detail = state->via >> VIA_SHIFT;
  if (!search->turns && *mark & MARK_SETTLED) return false;
  if (move >= MZP_BY_LINK) {
    if (*mark & MARK_UNTURNED) return false;
    *mark |= MARK_UNTURNED;
  } else if (search->turns) {
    uint16_t *afters = afters_at(search, spot);
    if (*afters >> 2 * move & 3) return false;
    *afters |= (uint16_t)(detail << 2 * move);
  }
  if (move == MZP_BY_LINK) {
    mzp_cell from = search->links_out->items[detail].from;
    const mzp_link *link = mzp_link_between(search->links_in, state->cell, from);
    search->taken.items[link - search->links_in->items] = true;
    *mark |= MARK_UNTURNED_BY_LINK;
  }
  return true;
}

static void settle_arrival(const mzp_arrival *arrival, mzp_settled *settled) {
  *settled = (mzp_settled){.cell = arrival->cell,
                           .length = arrival->length,
                           .source = arrival->source,
                           .move = (mzp_move)arrival->move};
}

[[gnu::noinline]] static bool next_by_keys(mzp_search *search, mzp_settled *settled,
                                           mzp_status *status) {
  mzp_queued state;
  while (mzp_keep_going(status, 1) && mzp_queue_pop(&search->queue, &state)) {
    mzp_spot spot = mzp_pages_find(&search->pages, state.cell);
    uint8_t *mark = &spot.page->marks[spot.at];
    bool is_first = !(*mark & MARK_SETTLED);
    if (!settle_state(search, &state, spot)) continue;
    if (is_first) {
      *mark |= (uint8_t)(MARK_SETTLED | (state.via & MARK_MOVE));
      spot.page->lengths[spot.at] = state.length;
      if (search->keeps_sources) spot.page->extra[spot.at] = state.rank;
      if (search->links_out->count) offer_links(search, state, status);
    }
    offer_steps(search, &state, spot, is_first, status);
    if (!is_first) continue;
    search->settled_count++;
    *settled = (mzp_settled){state.cell,        state.length,     state.rank,
                             *mark & MARK_MOVE, *mark & MARK_AIM, state.key};
    return mzp_ok(status);
  }
  return false;
}

MZP_INLINE bool next_ready(mzp_search *search, mzp_settled *settled) {
  search->settled_count++;
  settle_arrival(mzp_ripple_take(&search->ripple), settled);
  return true;
}

[[gnu::noinline]] static bool next_by_spreading(mzp_search *search, mzp_settled *settled,
                                                mzp_status *status) {
  return mzp_ripple_spread(&search->ripple, status) && next_ready(search, settled);
}

/* Whatever calls a function is kept out of line, so that a ready cell costs no saved registers. */
bool mzp_search_next(mzp_search *search, mzp_settled *settled, mzp_status *status) {
  if (!search->by_ripple) return next_by_keys(search, settled, status);
  if (!mzp_ripple_has_ready(&search->ripple)) return next_by_spreading(search, settled, status);
  return next_ready(search, settled);
}

/* False if the search has yet to settle the cell. */
static bool recall_cell(const mzp_search *search, mzp_cell cell, mzp_settled *settled) {
  if (search->by_ripple) {
    mzp_arrival arrival;
    if (!mzp_ripple_recall(&search->ripple, cell, &arrival)) return false;
    settle_arrival(&arrival, settled);
    return true;
  }
  mzp_spot spot = mzp_pages_find(&search->pages, cell);
  unsigned mark = spot.page ? spot.page->marks[spot.at] : 0;
  if (!(mark & MARK_SETTLED)) return false;
  *settled = (mzp_settled){.cell = cell,
                           .length = spot.page->lengths[spot.at],
                           .source = search->keeps_sources ? spot.page->extra[spot.at] : 0,
                           .move = mark & MARK_MOVE,
                           .is_aim = mark & MARK_AIM};
  return true;
}

bool mzp_search_seek(mzp_search *search, mzp_cell cell, mzp_settled *settled, mzp_status *status) {
  if (recall_cell(search, cell, settled)) return true;
  if (!mzp_rules_is_open(search->rules, cell)) return false;
  while (mzp_search_next(search, settled, status))
    if (mzp_same_cell(settled->cell, cell)) return true;
  return false;
}

static bool take_aim(mzp_search *search, const mzp_cells *aim, mzp_status *status) {
  for (size_t i = 0; i < aim->count; i++) {
    mzp_spot spot = mzp_pages_touch(&search->pages, aim->items[i], status);
    if (!spot.page || !mzp_keep_going(status, 1)) return false;
    spot.page->marks[spot.at] |= MARK_AIM;
  }
  search->aim = mzp_aim_at(search->rules, aim);
  return true;
}

static void begin_by_keys(mzp_search *search, const mzp_search_plan *plan, mzp_status *status) {
  const mzp_rules *rules = search->rules;
  bool several = plan->sources->count > 1;
  search->backwards = plan->backwards;
  search->aimed = plan->aim;
  search->turns = rules->turn_cost > 0;
  search->least_step = mzp_rules_least_length(rules, 1, 0);
  search->keeps_sources = several && plan->nearest_source;
  search->ties_matter = several && !search->aimed;
  mzp_queue_clear(&search->queue);
  /* Over cells that cost nothing, a dive would wind through them all and stack up the rest. */
  search->queue.never_dives = search->least_step == 0;
  search->taken.count = 0;
  if (!MZP_RESERVE(&search->taken, rules->links.count, status)) return;
  for (size_t i = 0; i < rules->links.count; i++) search->taken.items[i] = false;
  size_t extra =
      (search->keeps_sources ? sizeof(uint32_t) : 0) + (search->turns ? sizeof(uint16_t) : 0);
  if (!mzp_pages_reset(&search->pages, rules->grid, extra * MZP_PAGE_CELLS, status) ||
      (plan->aim && !take_aim(search, plan->aim, status)))
    return;
  for (size_t i = 0; i < plan->sources->count && mzp_keep_going(status, 1); i++) {
    mzp_queued source = {.rank = search->aimed ? 0 : (uint32_t)i,
                         .via = MZP_NO_MOVE,
                         .cell = plan->sources->items[i]};
    offer_anywhere(search, source, 0, status);
  }
}

/* The link that was taken is known by its source. */
static mzp_ripple_memory memory_for_plan(const mzp_search_plan *plan, const mzp_rules *rules) {
  if (!plan->seeks) return MZP_REMEMBER_NOTHING;
  return plan->nearest_source || rules->links.count ? MZP_REMEMBER_SOURCES : MZP_REMEMBER_WAYS;
}

mzp_search *mzp_search_begin(const mzp_rules *rules, const mzp_search_plan *plan,
                             mzp_scratch *scratch, mzp_status *status) {
  mzp_search *search = scratch->idle_searches[0];
  scratch->idle_searches[0] = scratch->idle_searches[1];
  scratch->idle_searches[1] = nullptr;
  if (!search) search = mzp_alloc_zeroed(1, sizeof *search, status);
  if (!search) return nullptr;
  search->rules = rules;
  search->links_out = mzp_rules_links(rules, plan->backwards);
  search->links_in = mzp_rules_links(rules, !plan->backwards);
  search->settled_count = 0;
  search->by_ripple = !plan->aim && mzp_ripple_accepts(rules);
  if (search->by_ripple)
    mzp_ripple_begin(&search->ripple, rules, plan->sources, plan->backwards,
                     memory_for_plan(plan, rules), status);
  else
    begin_by_keys(search, plan, status);
  if (mzp_ok(status)) return search;
  mzp_search_release(search);
  return nullptr;
}

static int first_move_at(const mzp_search *search, mzp_cell cell) {
  mzp_spot spot = mzp_pages_find(&search->pages, cell);
  return spot.page->marks[spot.at] & MARK_MOVE;
}

/* `link` leads back from the settled cell. */
static bool was_link_taken(const mzp_search *search, const mzp_link *link,
                           const mzp_settled *settled) {
  if (!search->by_ripple) return search->taken.items[link - search->links_in->items];
  return mzp_ripple_crossed(&search->ripple,
                            mzp_link_between(search->links_out, link->to, link->from),
                            settled->length, settled->source);
}

mzp_cell mzp_search_link_taken(const mzp_search *search, const mzp_settled *settled) {
  size_t count;
  const mzp_link *link = mzp_links_from(search->links_in, settled->cell, &count);
  while (!was_link_taken(search, link, settled)) link++;
  return link->to;
}

/* The move that entered `before`, on the way to the state (cell, move). */
static int move_before(const mzp_search *search, mzp_cell cell, int move, mzp_cell before) {
  int after = AFTER_FIRST;
  if (search->turns && move != MZP_BY_LINK)
    after = *afters_at(search, mzp_pages_find(&search->pages, cell)) >> 2 * move & 3;
  if (after != AFTER_UNTURNED) return after == AFTER_SAME ? move : first_move_at(search, before);
  mzp_spot spot = mzp_pages_find(&search->pages, before);
  return spot.page->marks[spot.at] & MARK_UNTURNED_BY_LINK ? MZP_BY_LINK : MZP_NO_MOVE;
}

bool mzp_search_trace(const mzp_search *search, mzp_cell cell, mzp_path *path, mzp_status *status) {
  path->cells.count = path->link_steps.count = 0;
  for (int move = first_move_at(search, cell);
       mzp_keep_going(status, 1) && mzp_path_trace(path, cell, move, status);) {
    mzp_cell before =
        mzp_search_previous(search, &(mzp_settled){.cell = cell, .move = (mzp_move)move});
    move = move_before(search, cell, move, before);
    cell = before;
  }
  return mzp_path_reverse(path, status);
}

size_t mzp_search_settled_count(const mzp_search *search) {
  return search->settled_count;
}

void mzp_search_end(mzp_search *search, mzp_scratch *scratch) {
  if (!search) return;
  mzp_search_release(scratch->idle_searches[1]);
  scratch->idle_searches[1] = scratch->idle_searches[0];
  scratch->idle_searches[0] = search;
}

size_t mzp_search_bytes(const mzp_search *search) {
  if (!search) return 0;
  return sizeof *search + mzp_blocks_bytes(&search->pages) + mzp_queue_bytes(&search->queue) +
         search->taken.capacity + mzp_ripple_bytes(&search->ripple);
}

void mzp_search_release(mzp_search *search) {
  if (!search) return;
  mzp_blocks_release(&search->pages);
  mzp_queue_release(&search->queue);
  mzp_free(search->taken.items);
  mzp_ripple_release(&search->ripple);
  mzp_free(search);
}
