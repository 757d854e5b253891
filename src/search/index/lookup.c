#include "search/index/lookup.h"
#include <math.h>

static void begin_lookup(mzp_lookup *lookup, mzp_hubs *hubs, const mzp_query *query) {
  lookup->hubs = hubs;
  lookup->corners = query->map->corners;
  lookup->eight = query->rules.headings == 8;
  lookup->best = MZP_UNREACHED;
  lookup->starts.other_end = mzp_box_around(&query->goals);
  lookup->goals.other_end = mzp_box_around(&query->starts);
  lookup->starts.gates.count = lookup->goals.gates.count = 0;
  mzp_hubs_forget(hubs);
}

MZP_INLINE uint64_t least_onward(const mzp_lookup *lookup, const mzp_lookup_side *side,
                                 mzp_short_cell from) {
  mzp_cell gap = mzp_box_gap(side->other_end, mzp_lengthen(from));
  return mzp_open_length(lookup->eight, gap.row, gap.col);
}

/* How far along a spine a gate could still beat `best`. Each step that leads away from the other
 * end, in rows or in columns, adds at least `loss` to the shortest way that there could be. */
static int useful_steps(const mzp_lookup *lookup, const mzp_lookup_side *side, mzp_short_cell from,
                        unsigned quadrant) {
  mzp_box box = side->other_end;
  bool rows_away = quadrant & MZP_UPWARDS ? from.row <= box.first.row : from.row >= box.last.row;
  bool cols_away = quadrant & MZP_LEFTWARDS ? from.col <= box.first.col : from.col >= box.last.col;
  uint64_t loss = rows_away ? 2 : 0;
  if (lookup->eight && (rows_away || cols_away))
    loss = 2 * (uint64_t)(MZP_DIAGONAL_TICKS - (rows_away && cols_away ? 0 : MZP_STRAIGHT_TICKS));
  uint64_t least = least_onward(lookup, side, from);
  if (least >= lookup->best) return -1;
  return (int)MZP_MIN(loss ? (lookup->best - least) / loss : UINT64_MAX, MZP_CORNERS_MAX_SIDE);
}

/* Lists the corners in sight of an end, in the quadrants of turns `first` to `last`. Turn 0 is that
 * towards the other end, and has the end itself if it is a corner. */
static size_t sight_corners(mzp_lookup *lookup, const mzp_lookup_side *side, mzp_short_cell from,
                            unsigned first, unsigned last, uint64_t *work) {
  const mzp_corners *corners = lookup->corners;
  const mzp_spines *spines = lookup->spines.block ? &lookup->spines : nullptr;
  mzp_sighting *found = lookup->sightings.items;
  found->point = from;
  size_t count =
      !first && mzp_bit(corners->numbered, mzp_row_position(corners, from.row, from.col));
  for (unsigned turn = first; turn <= last; turn++) {
    unsigned quadrant = mzp_quadrant_towards(from, side->other_end.last) ^ turn;
    int steps = useful_steps(lookup, side, from, quadrant);
    if (steps >= 0)
      count += mzp_sweep_taut_points(corners, spines, lookup->eight, from, quadrant, steps,
                                     found + count, work);
  }
  return count;
}

static void add_gates(mzp_lookup *lookup, mzp_lookup_side *side, mzp_cell end, unsigned first,
                      unsigned last, mzp_status *status) {
  if (!MZP_RESERVE(&lookup->sightings, MZP_QUADRANTS * mzp_sweep_room(lookup->corners) + 1, status))
    return;
  const mzp_short_cell from = mzp_shorten(end);
  uint64_t work = 0;
  size_t count = sight_corners(lookup, side, from, first, last, &work);
  if (!MZP_RESERVE(&side->gates, count, status) || !mzp_keep_going(status, work)) return;
  mzp_gate *gate = side->gates.items + side->gates.count;
  for (size_t i = 0; i < count; i++) {
    mzp_short_cell point = lookup->sightings.items[i].point;
    uint64_t length = mzp_length_between(lookup->eight, from, point),
             least = length + least_onward(lookup, side, point);
    uint32_t corner = mzp_corner_number(lookup->corners, point);
    __builtin_prefetch(&lookup->hubs->labels[corner]);
    *gate = (mzp_gate){corner, length, least};
    gate += least < lookup->best;
  }
  side->gates.count = (size_t)(gate - side->gates.items);
}

/* For turns `first` to `last`. */
static void add_all_gates(mzp_lookup *lookup, mzp_lookup_side *side, const mzp_cells *ends,
                          unsigned first, unsigned last, mzp_status *status) {
  for (size_t i = 0; i < ends->count && mzp_ok(status); i++)
    add_gates(lookup, side, ends->items[i], first, last, status);
}

static void put_best_gate_first(mzp_lookup_side *side) {
  mzp_gate *gates = side->gates.items;
  size_t best = 0;
  for (size_t i = 1; i < side->gates.count; i++)
    if (gates[i].least < gates[best].least) best = i;
  mzp_gate first = gates[0];
  gates[0] = gates[best];
  gates[best] = first;
}

/* Labels lie far apart in memory, so it pays to ask for them all before reading any. */
MZP_INLINE void prefetch_labels(const mzp_lookup *lookup, const mzp_gate *gates, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (gates[i].least < lookup->best) mzp_hubs_prefetch(lookup->hubs, gates[i].corner);
}

/* Makes sources of the starts' gates, from `first` up to `end`, that could beat `best`. */
static void enter_by(mzp_lookup *lookup, size_t first, size_t end) {
  const mzp_gate *gates = lookup->starts.gates.items;
  prefetch_labels(lookup, gates + first, end - first);
  for (size_t i = first; i < end; i++)
    if (gates[i].least < lookup->best)
      mzp_hubs_add_source(lookup->hubs, gates[i].corner, gates[i].length);
}

static void leave_by(mzp_lookup *lookup, size_t end) {
  const mzp_gate *gates = lookup->goals.gates.items;
  prefetch_labels(lookup, gates, end);
  for (size_t i = 0; i < end; i++) {
    if (gates[i].least >= lookup->best) continue;
    uint64_t length = gates[i].length + mzp_hubs_length(lookup->hubs, gates[i].corner);
    lookup->best = MZP_MIN(lookup->best, length);
  }
}

/* A shortest way that touches no corner is as good as any that open floor allows. */
static void try_direct_ways(mzp_lookup *lookup, const mzp_cells *starts, mzp_cell goal,
                            mzp_status *status) {
  const mzp_short_cell to = mzp_shorten(goal);
  for (size_t i = 0; i < starts->count && mzp_keep_going(status, 1); i++) {
    mzp_short_cell from = mzp_shorten(starts->items[i]);
    uint64_t length = mzp_length_between(lookup->eight, from, to);
    if (length < lookup->best && mzp_keep_going(status, (size_t)abs(from.row - to.row)) &&
        mzp_way_is_clear(lookup->corners, lookup->eight, from, to))
      lookup->best = length;
  }
}

static double length_within(uint64_t length, const mzp_rules *rules) {
  return length < MZP_UNREACHED && length <= mzp_rules_whole_limit(rules) ? (double)length
                                                                          : INFINITY;
}

/* The most promising pair of gates gives a length that cuts the other sweeps short, and rules out
 * most of the other gates. */
double mzp_lookup_shortest(mzp_lookup *lookup, mzp_hubs *hubs, const mzp_query *query,
                           mzp_status *status) {
  const bool is_pair = query->starts.count + query->goals.count == 2;
  begin_lookup(lookup, hubs, query);
  if (is_pair) try_direct_ways(lookup, &query->starts, query->goals.items[0], status);
  add_all_gates(lookup, &lookup->starts, &query->starts, 0, 0, status);
  add_all_gates(lookup, &lookup->goals, &query->goals, 0, 0, status);
  size_t entered = lookup->starts.gates.count && lookup->goals.gates.count;
  if (entered) {
    put_best_gate_first(&lookup->starts);
    put_best_gate_first(&lookup->goals);
    enter_by(lookup, 0, 1);
    leave_by(lookup, 1);
  }
  add_all_gates(lookup, &lookup->starts, &query->starts, 1, MZP_QUADRANTS - 1, status);
  add_all_gates(lookup, &lookup->goals, &query->goals, 1, MZP_QUADRANTS - 1, status);
  enter_by(lookup, entered, lookup->starts.gates.count);
  leave_by(lookup, lookup->goals.gates.count);
  if (!is_pair)
    for (size_t i = 0; i < query->goals.count; i++)
      try_direct_ways(lookup, &query->starts, query->goals.items[i], status);
  return length_within(lookup->best, &query->rules);
}

bool mzp_lookup_lengths(mzp_lookup *lookup, mzp_hubs *hubs, const mzp_query *query, double *lengths,
                        mzp_status *status) {
  begin_lookup(lookup, hubs, query);
  add_all_gates(lookup, &lookup->starts, &query->starts, 0, MZP_QUADRANTS - 1, status);
  enter_by(lookup, 0, lookup->starts.gates.count);
  for (size_t i = 0; i < query->goals.count && mzp_ok(status); i++) {
    lookup->best = MZP_UNREACHED;
    for (unsigned turn = 0; turn < MZP_QUADRANTS; turn++) {
      lookup->goals.gates.count = 0;
      add_gates(lookup, &lookup->goals, query->goals.items[i], turn, turn, status);
      leave_by(lookup, lookup->goals.gates.count);
    }
    try_direct_ways(lookup, &query->starts, query->goals.items[i], status);
    lengths[i] = length_within(lookup->best, &query->rules);
  }
  return mzp_ok(status);
}

size_t mzp_lookup_bytes(const mzp_lookup *lookup) {
  return mzp_block_bytes(lookup->spines.block) + lookup->sightings.capacity * sizeof(mzp_sighting) +
         (lookup->starts.gates.capacity + lookup->goals.gates.capacity) * sizeof(mzp_gate);
}

void mzp_lookup_release(mzp_lookup *lookup) {
  mzp_free(lookup->spines.block);
  mzp_free(lookup->sightings.items);
  mzp_free(lookup->starts.gates.items);
  mzp_free(lookup->goals.gates.items);
}
