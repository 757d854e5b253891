#include "search/jump/sweep.h"
#include <limits.h>

/* The distance from `at` to the next stop, or any number from `limit` up if none is nearer. */
MZP_INLINE int scan_stops(const uint8_t *plane, size_t at, int direction, int limit) {
  for (int gone = 1;; gone += MZP_RUN) {
    size_t from = at + (size_t)(direction * gone);
    if (direction > 0) {
      uint64_t word = mzp_load64(plane + from / 8) >> from % 8;
      if (word) return gone + __builtin_ctzll(word);
    } else {
      uint64_t word = mzp_load64(plane + from / 8 - 7) << (7 - from % 8);
      if (word) return gone + __builtin_clzll(word);
    }
    if (limit != INT_MAX && gone + MZP_RUN >= limit) return limit;
  }
}

/* A sweep's place on its spine. In a sweep, the directions and `eight` are constants. */
typedef struct {
  bool eight;
  int down, right;
  const uint8_t *free;
  size_t next_row, col_step;
  int row, col;
  size_t at, col_at; /* in the planes by row and by column */
} spine;

MZP_INLINE spine spine_from(const mzp_corners *corners, bool eight, mzp_short_cell from,
                            unsigned quadrant) {
  int down = quadrant & MZP_UPWARDS ? -1 : 1, right = quadrant & MZP_LEFTWARDS ? -1 : 1;
  return (spine){eight,
                 down,
                 right,
                 corners->free,
                 (size_t)down * corners->row_bits,
                 (size_t)right * corners->col_bits + (size_t)down,
                 from.row,
                 from.col,
                 mzp_row_position(corners, from.row, from.col),
                 mzp_col_position(corners, from.row, from.col)};
}

MZP_INLINE bool spine_is_free(const spine *s, int ahead, int aside) {
  return mzp_bit(s->free, s->at + (size_t)ahead * s->next_row + (size_t)(aside * s->right));
}

MZP_INLINE void spine_step(spine *s, int steps) {
  s->row += steps * s->down;
  s->col += s->eight ? steps * s->right : 0;
  s->at += (size_t)steps * (s->next_row + (size_t)(s->eight ? s->right : 0));
  s->col_at += (size_t)steps * s->col_step;
}

/* The cell so far ahead and aside of the spine's. */
MZP_INLINE mzp_sighting spine_sighting(const spine *s, int ahead, int aside, unsigned target) {
  return (mzp_sighting){
      target, {(int16_t)(s->row + ahead * s->down), (int16_t)(s->col + aside * s->right)}};
}

/* Gives the sightings, which hold only their quadrants so far, their corners' numbers. */
static size_t number_sightings(mzp_corners *corners, mzp_sighting *found, size_t count) {
  for (size_t i = 0; i < count; i++)
    found[i].target += MZP_QUADRANTS * mzp_corner_number(corners, found[i].point);
  return count;
}

/* Calls an inline sweep with constants for `eight` and the quadrant. */
#define SWEEP_SPECIALISED(sweep, eight, quadrant, ...)                                             \
  ((eight) ? SWEEP_BY_QUADRANT(sweep, true, quadrant, __VA_ARGS__)                                 \
           : SWEEP_BY_QUADRANT(sweep, false, quadrant, __VA_ARGS__))
#define SWEEP_BY_QUADRANT(sweep, eight, quadrant, ...)                                             \
  ((quadrant) == 0   ? sweep(eight, 0, __VA_ARGS__)                                                \
   : (quadrant) == 1 ? sweep(eight, 1, __VA_ARGS__)                                                \
   : (quadrant) == 2 ? sweep(eight, 2, __VA_ARGS__)                                                \
                     : sweep(eight, 3, __VA_ARGS__))

/* Notes a jump point so far ahead or aside, once for each side on which a wall ends there. With a
 * wall on neither, it is a patched stop, and any quadrant will do to go straight on. */
MZP_INLINE size_t note_jump(const spine *s, int ahead, int aside, unsigned quadrant,
                            mzp_sighting *found) {
  if (!spine_is_free(s, ahead, aside)) return 0;
  int back_ahead = ahead > 0 ? -1 : 0, back_aside = aside > 0 ? -1 : aside < 0;
  int side_ahead = !ahead, side_aside = !aside;
  size_t count = 0;
  for (int side = 1; side >= -1; side -= 2) {
    int beside_ahead = ahead + side * side_ahead, beside_aside = aside + side * side_aside;
    found[count] = spine_sighting(s, ahead, aside, quadrant);
    count += (size_t)spine_is_free(s, beside_ahead, beside_aside) &
             (size_t)!spine_is_free(s, beside_ahead + back_ahead, beside_aside + back_aside);
    quadrant ^= ahead ? MZP_LEFTWARDS : MZP_UPWARDS;
  }
  return MZP_MAX(count, 1);
}

MZP_INLINE size_t sweep_for_jumps(bool eight, unsigned quadrant, const mzp_corners *corners,
                                  mzp_short_cell from, mzp_sighting *found, mzp_extent *extent) {
  const bool left = quadrant & MZP_LEFTWARDS, up = quadrant & MZP_UPWARDS;
  const uint8_t *onwards = corners->by_row[MZP_WALL_ENDS].planes[left];
  const uint8_t *backwards = corners->by_row[MZP_WALL_ENDS].planes[!left];
  const uint8_t *vertical = corners->by_col[MZP_WALL_ENDS].planes[up];
  spine s = spine_from(corners, eight, from, quadrant);
  size_t count = 0;
  int steps = 0, rows = 0, cols = 0, cols_back = 1;
  for (bool blocked = false; !blocked;) {
    int gap = scan_stops(onwards, s.at, s.right, INT_MAX);
    count += note_jump(&s, 0, gap, quadrant, found + count);
    cols = MZP_MAX(cols, gap + (eight ? steps : 0));
    if (eight) {
      int drop = scan_stops(vertical, s.col_at, s.down, INT_MAX);
      count += note_jump(&s, drop, 0, quadrant, found + count);
      rows = MZP_MAX(rows, drop + steps);
      if ((gap == 1 || drop == 1) && !(spine_is_free(&s, 0, 1) && spine_is_free(&s, 1, 0))) break;
    } else if (steps) { /* with four moves a path may turn either way from the spine */
      gap = scan_stops(backwards, s.at, -s.right, INT_MAX);
      count += note_jump(&s, 0, -gap, quadrant ^ MZP_LEFTWARDS, found + count);
      cols_back = MZP_MAX(cols_back, gap);
    }
    spine_step(&s, 1);
    steps++;
    if (!((unsigned)mzp_bit(onwards, s.at) & (unsigned)mzp_bit(backwards, s.at))) continue;
    blocked = !spine_is_free(&s, 0, 0);
    found[count] = spine_sighting(&s, 0, 0, quadrant);
    count += !blocked && mzp_corners_is_end(corners, found[count].point);
  }
  rows = MZP_MAX(rows, steps);
  *extent = (mzp_extent){
      {(int16_t)(from.row - (up ? rows : 1)), (int16_t)(from.col - (left ? cols : cols_back))},
      {(int16_t)(from.row + (up ? 1 : rows)), (int16_t)(from.col + (left ? cols_back : cols))}};
  return count;
}

size_t mzp_sweep_jumps(mzp_corners *corners, bool eight, mzp_short_cell from, unsigned quadrant,
                       mzp_sighting *found, mzp_extent *extent, uint64_t *work) {
  size_t count = SWEEP_SPECIALISED(sweep_for_jumps, eight, quadrant, corners, from, found, extent);
  *work += 40 + 2 * (uint64_t)(extent->last.row - extent->first.row);
  return number_sightings(corners, found, count);
}

/* Where a wall begins beside the spine's first cell, the way along it leads round its far end into
 * another quadrant. A taut path changes quadrant nowhere else. */
MZP_INLINE size_t sweep_along_walls(const spine *s, const uint8_t *turned, unsigned quadrant,
                                    mzp_sighting *stops) {
  size_t count = 0;
  if (spine_is_free(s, -1, 0) && !spine_is_free(s, -1, 1))
    stops[count++] =
        spine_sighting(s, 0, scan_stops(turned, s->at, s->right, INT_MAX), quadrant ^ MZP_UPWARDS);
  if (spine_is_free(s, 0, -1) && !spine_is_free(s, 1, -1)) {
    int drop = 1;
    while (!mzp_bit(turned, s->at + (size_t)drop * s->next_row)) drop++;
    stops[count++] = spine_sighting(s, drop, 0, quadrant ^ MZP_LEFTWARDS);
  }
  return count;
}

/* A stop counts only if it is nearer the spine than every one before it: a way to any other is no
 * shorter than one by a corner that does count. Walls are among the stops that this writes. */
MZP_INLINE size_t sweep_for_taut(bool eight, unsigned quadrant, const mzp_corners *corners,
                                 const mzp_spines *spines, mzp_short_cell from, int most_steps,
                                 mzp_sighting *stops, uint64_t *work) {
  const unsigned plane = mzp_sides_plane(quadrant);
  const uint8_t *by_row = corners->by_row[MZP_WALL_SIDES].planes[plane];
  const uint8_t *by_col = corners->by_col[MZP_WALL_SIDES].planes[plane];
  spine s = spine_from(corners, eight, from, quadrant);
  size_t count =
      sweep_along_walls(&s, corners->by_row[MZP_WALL_SIDES].planes[!plane], quadrant, stops);
  size_t mark = spines ? mzp_spine_position(spines, quadrant, s.at) : 0;
  for (int across = MZP_CORNERS_MAX_SIDE + 1, along = across; most_steps >= 0;) {
    int gap = scan_stops(by_row, s.at, s.right, across);
    stops[count] = spine_sighting(&s, 0, gap, quadrant);
    count += gap < across;
    across = MZP_MIN(across, gap);
    if (eight) {
      int drop = scan_stops(by_col, s.col_at, s.down, along);
      stops[count] = spine_sighting(&s, drop, 0, quadrant);
      count += drop < along;
      along = MZP_MIN(along, drop);
      if ((gap == 1 || drop == 1) && !(spine_is_free(&s, 0, 1) && spine_is_free(&s, 1, 0))) break;
    }
    int steps = spines ? scan_stops(spines->planes[quadrant], mark, s.down, INT_MAX) : 1;
    mark += (size_t)(steps * s.down);
    most_steps -= steps;
    spine_step(&s, steps);
    if (!mzp_bit(by_row, s.at)) continue;
    stops[count++] = spine_sighting(&s, 0, 0, quadrant);
    break;
  }
  *work += 40 + (eight ? 4 : 2) * (uint64_t)abs(s.row - from.row);
  return count;
}

size_t mzp_sweep_taut_points(const mzp_corners *corners, const mzp_spines *spines, bool eight,
                             mzp_short_cell from, unsigned quadrant, int most_steps,
                             mzp_sighting *found, uint64_t *work) {
  size_t stops = spines ? SWEEP_SPECIALISED(sweep_for_taut, eight, quadrant, corners, spines, from,
                                            most_steps, found, work)
                        : SWEEP_SPECIALISED(sweep_for_taut, eight, quadrant, corners, nullptr, from,
                                            most_steps, found, work);
  size_t count = 0;
  for (size_t i = 0; i < stops; i++) {
    /* Read before the store, whose place hangs on the last stop and would hold the loads up. */
    const mzp_sighting stop = found[i];
    bool is_free =
        mzp_bit(corners->free, mzp_row_position(corners, stop.point.row, stop.point.col));
    found[count] = stop;
    count += is_free;
  }
  return count;
}

size_t mzp_sweep_taut(mzp_corners *corners, bool eight, mzp_short_cell from, unsigned quadrant,
                      mzp_sighting *found, uint64_t *work) {
  return number_sightings(corners, found,
                          mzp_sweep_taut_points(corners, nullptr, eight, from, quadrant,
                                                MZP_CORNERS_MAX_SIDE, found, work));
}

int mzp_taut_gap(const mzp_corners *corners, mzp_short_cell from, unsigned quadrant) {
  return scan_stops(corners->by_row[MZP_WALL_SIDES].planes[mzp_sides_plane(quadrant)],
                    mzp_row_position(corners, from.row, from.col),
                    quadrant & MZP_LEFTWARDS ? -1 : 1, INT_MAX);
}

bool mzp_way_is_clear(const mzp_corners *corners, bool eight, mzp_short_cell from,
                      mzp_short_cell to) {
  spine s = spine_from(corners, eight, from, mzp_quadrant_towards(from, mzp_lengthen(to)));
  for (; eight && s.row != to.row && s.col != to.col; spine_step(&s, 1))
    if (!spine_is_free(&s, 0, 1) || !spine_is_free(&s, 1, 0) || !spine_is_free(&s, 1, 1))
      return false;
  for (s.eight = false; s.row != to.row; spine_step(&s, 1))
    if (!spine_is_free(&s, 1, 0)) return false;
  size_t first = mzp_row_position(corners, s.row, MZP_MIN(s.col, to.col));
  for (size_t left = (size_t)abs(to.col - s.col) + 1, count; left; left -= count, first += count) {
    count = MZP_MIN(left, MZP_RUN);
    if (mzp_get_run(s.free, first, count) != mzp_low_bits(count)) return false;
  }
  return true;
}
