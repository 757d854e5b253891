#include "search/index/lookup.h"
#include <math.h>

/* The starts stop sweeps until mzp_corners_unpatch, which is how a goal sees one directly. */
static void begin_lookup(mzp_lookup *lookup, mzp_hubs *hubs, const mzp_query *query,
                         mzp_status *status) {
  lookup->hubs = hubs;
  lookup->corners = query->map->corners;
  lookup->eight = query->rules.headings == 8;
  lookup->best = MZP_UNREACHED;
  lookup->starts.other_end = mzp_box_around(&query->goals);
  lookup->goals.other_end = mzp_box_around(&query->starts);
  lookup->starts.gates.count = lookup->goals.gates.count = 0;
  mzp_hubs_forget(hubs);
  if (MZP_RESERVE(&lookup->sightings, mzp_sweep_room(lookup->corners) + 1, status))
    mzp_corners_patch(lookup->corners, MZP_WALL_SIDES, &query->starts, &query->rules.avoid, status);
}

static uint64_t least_onward(const mzp_lookup *lookup, const mzp_lookup_side *side,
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

/* Adds the gates of an end in one quadrant: turn 0 is that towards the other end, and has the end
 * itself if it is a corner. A start that a goal sees is a way in itself. */
static void add_gates(mzp_lookup *lookup, mzp_lookup_side *side, mzp_cell end, unsigned turn,
                      mzp_status *status) {
  mzp_corners *corners = lookup->corners;
  mzp_sighting *found = lookup->sightings.items;
  mzp_short_cell from = mzp_shorten(end);
  unsigned quadrant = mzp_quadrant_towards(from, side->other_end.last) ^ turn;
  int steps = useful_steps(lookup, side, from, quadrant);
  if (steps < 0 || !mzp_ok(status)) return;
  uint64_t work = 0;
  size_t count = mzp_sweep_taut(corners, lookup->eight, from, quadrant, steps, found, &work);
  if (!turn && (mzp_bit(corners->numbered, mzp_row_position(corners, end.row, end.col)) ||
                mzp_corners_is_end(corners, from)))
    found[count++] = (mzp_sighting){MZP_QUADRANTS * mzp_corner_number(corners, from), from};
  if (!MZP_RESERVE(&side->gates, count, status) || !mzp_keep_going(status, work)) return;
  for (size_t i = 0; i < count; i++) {
    mzp_gate gate = {found[i].target / MZP_QUADRANTS,
                     mzp_length_between(lookup->eight, from, found[i].point), 0};
    if (gate.corner >= corners->count) {
      if (side == &lookup->goals) lookup->best = MZP_MIN(lookup->best, gate.length);
      continue;
    }
    gate.least = gate.length + least_onward(lookup, side, found[i].point);
    if (gate.least >= lookup->best) continue;
    __builtin_prefetch(&lookup->hubs->labels[gate.corner]);
    side->gates.items[side->gates.count++] = gate;
  }
}

/* For turns `first` to `last`. */
static void add_all_gates(mzp_lookup *lookup, mzp_lookup_side *side, const mzp_cells *ends,
                          unsigned first, unsigned last, mzp_status *status) {
  for (size_t i = 0; i < ends->count && mzp_ok(status); i++)
    for (unsigned turn = first; turn <= last; turn++)
      add_gates(lookup, side, ends->items[i], turn, status);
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

/* Makes sources of the starts' gates, from `first` up to `end`, that could beat `best`. */
static void enter_by(mzp_lookup *lookup, size_t first, size_t end) {
  const mzp_gate *gates = lookup->starts.gates.items;
  for (size_t i = first; i < end; i++)
    if (gates[i].least < lookup->best)
      mzp_hubs_add_source(lookup->hubs, gates[i].corner, gates[i].length);
}

static void leave_by(mzp_lookup *lookup, size_t end) {
  const mzp_gate *gates = lookup->goals.gates.items;
  for (size_t i = 0; i < end; i++) {
    if (gates[i].least >= lookup->best) continue;
    uint64_t length = gates[i].length + mzp_hubs_length(lookup->hubs, gates[i].corner);
    lookup->best = MZP_MIN(lookup->best, length);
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
  bool eight = query->rules.headings == 8;
  mzp_short_cell start = mzp_shorten(query->starts.items[0]),
                 goal = mzp_shorten(query->goals.items[0]);
  if (query->starts.count + query->goals.count == 2 &&
      mzp_way_is_clear(query->map->corners, eight, start, goal))
    return length_within(mzp_length_between(eight, start, goal), &query->rules);
  begin_lookup(lookup, hubs, query, status);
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
  mzp_corners_unpatch(lookup->corners);
  return length_within(lookup->best, &query->rules);
}

bool mzp_lookup_lengths(mzp_lookup *lookup, mzp_hubs *hubs, const mzp_query *query, double *lengths,
                        mzp_status *status) {
  begin_lookup(lookup, hubs, query, status);
  add_all_gates(lookup, &lookup->starts, &query->starts, 0, MZP_QUADRANTS - 1, status);
  enter_by(lookup, 0, lookup->starts.gates.count);
  for (size_t i = 0; i < query->goals.count && mzp_ok(status); i++) {
    lookup->best = MZP_UNREACHED;
    for (unsigned turn = 0; turn < MZP_QUADRANTS; turn++) {
      lookup->goals.gates.count = 0;
      add_gates(lookup, &lookup->goals, query->goals.items[i], turn, status);
      leave_by(lookup, lookup->goals.gates.count);
    }
    lengths[i] = length_within(lookup->best, &query->rules);
  }
  mzp_corners_unpatch(lookup->corners);
  return mzp_ok(status);
}

size_t mzp_lookup_bytes(const mzp_lookup *lookup) {
  return lookup->sightings.capacity * sizeof(mzp_sighting) +
         (lookup->starts.gates.capacity + lookup->goals.gates.capacity) * sizeof(mzp_gate);
}

void mzp_lookup_release(mzp_lookup *lookup) {
  mzp_free(lookup->sightings.items);
  mzp_free(lookup->starts.gates.items);
  mzp_free(lookup->goals.gates.items);
}
