/* A sweep walks a spine, diagonal with eight moves and vertical with four, and from each cell of it
 * scans sideways, a word at a time, to the first stop. A corner counts only if it is nearer the
 * spine than every stop before it: a way to any other is no shorter than one by such a corner. */
#include "search/corners.h"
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
    if (gone + MZP_RUN >= limit) return limit;
  }
}

MZP_INLINE mzp_sighting stop_at(int row, int col, unsigned quadrant) {
  return (mzp_sighting){quadrant, {(int16_t)row, (int16_t)col}};
}

typedef struct {
  size_t count;   /* of stops, walls among them */
  int rows, cols; /* how far from the first cell it looked */
} swept;

MZP_INLINE swept sweep_spine(const mzp_corners *corners, bool eight, mzp_point from,
                             unsigned quadrant, mzp_sighting *stops) {
  const int down = quadrant & MZP_UPWARDS ? -1 : 1, right = quadrant & MZP_LEFTWARDS ? -1 : 1;
  const uint8_t *free = corners->free, *row_stops = corners->row_stops[mzp_stop_kind(quadrant)];
  const uint8_t *col_stops = corners->col_stops[mzp_stop_kind(quadrant)];
  const size_t next_row = (size_t)down * corners->row_bits, next_col = (size_t)right;
  const size_t col_step = (size_t)right * corners->col_bits + (size_t)down;
  size_t at = mzp_row_position(corners, from.row, from.col);
  size_t col_at = mzp_col_position(corners, from.row, from.col);
  swept done = {0, 0, 0};
  for (int steps = 0, across = INT_MAX, along = INT_MAX;;) {
    int row = from.row + down * steps, col = from.col + (eight ? right * steps : 0);
    int gap = scan_stops(row_stops, at, right, across);
    stops[done.count] = stop_at(row, col + right * gap, quadrant);
    done.count += gap < across;
    across = MZP_MIN(across, gap);
    done.cols = MZP_MAX(done.cols, across + (eight ? steps : 0));
    bool blocked = false;
    if (eight) {
      int drop = scan_stops(col_stops, col_at, down, along);
      stops[done.count] = stop_at(row + down * drop, col, quadrant);
      done.count += drop < along;
      along = MZP_MIN(along, drop);
      done.rows = MZP_MAX(done.rows, along + steps);
      if (gap == 1 || drop == 1)
        blocked = !(mzp_bit(free, at + next_col) && mzp_bit(free, at + next_row));
    }
    steps++;
    at += next_row + (eight ? next_col : 0);
    col_at += col_step;
    if (!blocked && !mzp_bit(row_stops, at)) continue;
    stops[done.count] = stop_at(row + down, col + (eight ? right : 0), quadrant);
    done.count += !blocked;
    done.rows = MZP_MAX(done.rows, steps);
    return done;
  }
}

/* Where a wall begins beside `from`, the way along it leads into the quadrant round its far end. */
MZP_INLINE void sweep_along_walls(const mzp_corners *corners, mzp_point from, unsigned quadrant,
                                  mzp_sighting *stops, swept *done) {
  const int down = quadrant & MZP_UPWARDS ? -1 : 1, right = quadrant & MZP_LEFTWARDS ? -1 : 1;
  const uint8_t *free = corners->free, *turned = corners->row_stops[mzp_stop_kind(quadrant) ^ 1];
  const size_t next_row = (size_t)down * corners->row_bits, next_col = (size_t)right;
  size_t at = mzp_row_position(corners, from.row, from.col);
  if (mzp_bit(free, at - next_row) && !mzp_bit(free, at - next_row + next_col)) {
    int gap = scan_stops(turned, at, right, INT_MAX);
    stops[done->count++] = stop_at(from.row, from.col + right * gap, quadrant ^ MZP_UPWARDS);
    done->cols = MZP_MAX(done->cols, gap);
  }
  if (mzp_bit(free, at - next_col) && !mzp_bit(free, at - next_col + next_row)) {
    int drop = 1;
    while (!mzp_bit(turned, at + (size_t)drop * next_row)) drop++;
    stops[done->count++] = stop_at(from.row + down * drop, from.col, quadrant ^ MZP_LEFTWARDS);
    done->rows = MZP_MAX(done->rows, drop);
  }
}

MZP_INLINE swept sweep_quadrant(const mzp_corners *corners, bool eight, mzp_point from,
                                unsigned quadrant, mzp_sighting *stops, mzp_extent *extent) {
  swept done = eight ? sweep_spine(corners, true, from, quadrant, stops)
                     : sweep_spine(corners, false, from, quadrant, stops);
  sweep_along_walls(corners, from, quadrant, stops, &done);
  bool up = quadrant & MZP_UPWARDS, left = quadrant & MZP_LEFTWARDS;
  *extent = (mzp_extent){
      {(int16_t)(from.row - (up ? done.rows : 1)), (int16_t)(from.col - (left ? done.cols : 1))},
      {(int16_t)(from.row + (up ? 1 : done.rows)), (int16_t)(from.col + (left ? 1 : done.cols))}};
  return done;
}

size_t mzp_sweep(mzp_corners *corners, bool eight, mzp_point from, unsigned quadrant,
                 mzp_sighting *found, mzp_extent *extent) {
  swept done = quadrant == 0   ? sweep_quadrant(corners, eight, from, 0, found, extent)
               : quadrant == 1 ? sweep_quadrant(corners, eight, from, 1, found, extent)
               : quadrant == 2 ? sweep_quadrant(corners, eight, from, 2, found, extent)
                               : sweep_quadrant(corners, eight, from, 3, found, extent);
  size_t count = 0;
  for (size_t i = 0; i < done.count; i++) {
    mzp_sighting stop = found[count] = found[i];
    count += mzp_bit(corners->free, mzp_row_position(corners, stop.point.row, stop.point.col));
  }
  for (size_t i = 0; i < count; i++)
    found[i].target += MZP_QUADRANTS * mzp_corner_number(corners, found[i].point);
  return count;
}
