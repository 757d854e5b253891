/* A whole field from the lengths to the corners. From its last corner, some shortest path to any
 * cell runs along that corner's row and then only down, or only up. So a pass down the grid and a
 * pass up it, each a row at a time in vector instructions, find every length. */
#include "search/jump/hops.h"
#include "search/jump/jump.h"
#include <math.h>

enum { PASS_LANES = 4, PASS_BLOCK = 32 };

constexpr uint32_t ROW_END = UINT32_MAX;

typedef struct {
  const mzp_hop_search *search;
  const mzp_rules *rules;
  const mzp_cells *goals;
  /* Each row has a list of its labelled nodes, linked by `parent`, and one of its goals. */
  uint32_t *first_nodes, *first_goals, *next_goals;
  double *lines[2]; /* the lengths in even rows and odd, with room on both sides */
  float *field;     /* NULL if only the goals are wanted */
  double *lengths;  /* to the goals */
} field_passes;

/* What a step adds to its length in each of four cells, by the bits of those that it may enter. */
#define BARS(n)                                                                                    \
  {(n) & 1 ? 0 : INFINITY, (n) & 2 ? 0 : INFINITY, (n) & 4 ? 0 : INFINITY, (n) & 8 ? 0 : INFINITY}
#define BARS_4(n) BARS(n), BARS((n) + 1), BARS((n) + 2), BARS((n) + 3)
static const double STEP_BARS[16][PASS_LANES] = {BARS_4(0), BARS_4(4), BARS_4(8), BARS_4(12)};

/* The lengths of a block of cells, by one step from the row before. `open` and `open_before` begin
 * with the bit of the cell left of the block. */
MZP_INLINE void step_block(const double *restrict before, uint64_t open_before, uint64_t open,
                           bool eight, double *restrict line) {
  const double straight = eight ? MZP_STRAIGHT_TICKS : 1;
  const uint64_t ahead = open >> 1, both = ahead & open_before >> 1;
  const uint64_t from_left = both & open, from_right = both & open >> 2;
#pragma GCC unroll 8
  for (int col = 0; col < PASS_BLOCK; col += PASS_LANES)
    for (int i = 0; i < PASS_LANES; i++) {
      double length = before[col + i] + straight + STEP_BARS[ahead >> col & 15][i];
      if (eight) {
        double left = before[col + i - 1] + STEP_BARS[from_left >> col & 15][i];
        double right = before[col + i + 1] + STEP_BARS[from_right >> col & 15][i];
        double diagonal = MZP_MIN(left, right) + MZP_DIAGONAL_TICKS;
        length = MZP_MIN(length, diagonal);
      }
      line[col + i] = length;
    }
}

/* Runs along the row from each of its corners, in the quadrants that this pass is for. */
MZP_INLINE void run_from_corners(const field_passes *passes, int32_t row, bool up, double *line) {
  const mzp_hop *nodes = passes->search->hops->nodes;
  const double straight = passes->rules->straight;
  for (uint32_t at = passes->first_nodes[row]; at != ROW_END; at = nodes[at].parent)
    for (uint64_t quadrants = nodes[at].label & 3U << (up ? MZP_UPWARDS : 0); quadrants;
         quadrants &= quadrants - 1) {
      unsigned quadrant = (unsigned)__builtin_ctzll(quadrants);
      double length = (double)(int64_t)(nodes[at].label >> MZP_LABEL_SHIFT),
             *cell = line + nodes[at].point.col;
      for (int gap = mzp_taut_gap(passes->search->corners, nodes[at].point, quadrant); gap; gap--) {
        *cell = MZP_MIN(*cell, length);
        cell += quadrant & MZP_LEFTWARDS ? -1 : 1;
        length += straight;
      }
    }
}

/* Of the cells from column `col` of a row in the corners' plane, and the one left of them. */
MZP_INLINE uint64_t open_from(const mzp_corners *corners, int32_t row, int32_t col) {
  return mzp_load64(corners->free + mzp_row_position(corners, row, col - 1) / 8);
}

MZP_INLINE bool is_solid_block(uint64_t open) {
  return !(open >> 1 & mzp_low_bits(PASS_BLOCK));
}

/* The pass down writes distances; the pass up lowers them, and puts -1 where there is none. */
MZP_INLINE void write_block(const double *restrict line, uint64_t open, double unit, bool up,
                            float *restrict out) {
  if (is_solid_block(open)) {
    for (int i = 0; !up && i < PASS_BLOCK; i++) out[i] = -1;
    return;
  }
  for (int i = 0; i < PASS_BLOCK; i++) {
    float distance = (float)(line[i] * unit);
    if (up) distance = MZP_MIN(distance, out[i]);
    out[i] = up && distance == INFINITY ? -1 : distance;
  }
}

MZP_INLINE void write_line(const field_passes *passes, int32_t row, bool up, double *line) {
  const mzp_corners *corners = passes->search->corners;
  const int32_t cols = corners->grid->cols, whole = cols - cols % PASS_BLOCK;
  const double unit = mzp_rules_field_unit(passes->rules), limit = passes->rules->limit;
  for (int32_t col = 0; limit < INFINITY && col < cols; col++)
    line[col] = line[col] <= limit ? line[col] : INFINITY;
  float *out = passes->field + (size_t)row * (size_t)cols;
  for (int32_t col = 0; col < whole; col += PASS_BLOCK)
    write_block(line + col, open_from(corners, row, col), unit, up, out + col);
  if (whole == cols) return;
  float last[PASS_BLOCK] = {};
  if (up) memcpy(last, out + whole, (size_t)(cols - whole) * sizeof *last);
  write_block(line + whole, open_from(corners, row, whole), unit, up, last);
  memcpy(out + whole, last, (size_t)(cols - whole) * sizeof *last);
}

MZP_INLINE void pass_rows(const field_passes *passes, bool eight, bool up, mzp_status *status) {
  const mzp_corners *corners = passes->search->corners;
  const int32_t rows = corners->grid->rows, cols = corners->grid->cols;
  for (int32_t col = -1; col <= cols + PASS_BLOCK; col++)
    passes->lines[0][col] = passes->lines[1][col] = INFINITY;
  for (int32_t done = 0; done < rows && mzp_keep_going(status, (size_t)cols / 8 + 1); done++) {
    const int32_t row = up ? rows - 1 - done : done, row_before = up ? row + 1 : row - 1;
    double *line = passes->lines[done % 2], *before = passes->lines[1 - done % 2];
    for (int32_t col = 0; col < cols; col += PASS_BLOCK)
      step_block(before + col, open_from(corners, row_before, col), open_from(corners, row, col),
                 eight, line + col);
    run_from_corners(passes, row, up, line);
    for (uint32_t at = passes->first_goals[row]; at != ROW_END && mzp_keep_going(status, 1);
         at = passes->next_goals[at]) {
      double length = line[passes->goals->items[at].col];
      if (length <= passes->rules->limit)
        passes->lengths[at] = MZP_MIN(passes->lengths[at], length);
    }
    if (passes->field) write_line(passes, row, up, line);
  }
}

MZP_INLINE bool pass_both_ways(mzp_isa, const field_passes *passes, mzp_status *status) {
  if (passes->search->eight) {
    pass_rows(passes, true, false, status);
    pass_rows(passes, true, true, status);
  } else {
    pass_rows(passes, false, false, status);
    pass_rows(passes, false, true, status);
  }
  return mzp_ok(status);
}

MZP_FOR_EACH_ISA(FIELD_PASSES, bool, pass_both_ways,
                 (const field_passes *passes, mzp_status *status), passes, status)

static void list_by_row(field_passes *passes, mzp_status *status) {
  const mzp_hop_search *search = passes->search;
  memset(passes->first_nodes, 0xFF, 2 * (size_t)search->corners->grid->rows * sizeof(uint32_t));
  for (size_t i = 0; i < search->scratch->seen.count && mzp_keep_going(status, 1); i++) {
    uint32_t number = search->scratch->seen.items[i];
    mzp_hop *node = &search->hops->nodes[number];
    node->parent = passes->first_nodes[node->point.row];
    passes->first_nodes[node->point.row] = number;
  }
  for (uint32_t i = 0; i < passes->goals->count && mzp_keep_going(status, 1); i++) {
    passes->next_goals[i] = passes->first_goals[passes->goals->items[i].row];
    passes->first_goals[passes->goals->items[i].row] = i;
    passes->lengths[i] = INFINITY;
  }
}

bool mzp_jump_field(const mzp_query *query, float *field, double *lengths, uint64_t *work,
                    mzp_status *status) {
  const mzp_grid *grid = query->rules.grid;
  const size_t rows = (size_t)grid->rows, line = (size_t)grid->cols + 2 * (size_t)PASS_BLOCK;
  mzp_hop_search search;
  if (!mzp_hops_begin(&search, query, MZP_WALL_SIDES, status)) return false;
  mzp_hops_run(&search, &query->starts, &query->rules.avoid, status);
  double *lines = mzp_alloc(2 * line, sizeof *lines, status);
  uint32_t *lists = mzp_alloc(2 * rows + query->goals.count, sizeof *lists, status);
  if (mzp_ok(status)) {
    field_passes passes = {.search = &search,
                           .rules = &query->rules,
                           .goals = &query->goals,
                           .first_nodes = lists,
                           .first_goals = lists + rows,
                           .next_goals = lists + 2 * rows,
                           .lines = {lines + PASS_BLOCK / 2, lines + line + PASS_BLOCK / 2}};
    passes.field = field;
    passes.lengths = lengths;
    list_by_row(&passes, status);
    FIELD_PASSES[query->scratch->isa](&passes, status);
  }
  mzp_free(lines);
  mzp_free(lists);
  mzp_hops_end(&search);
  *work += search.work + mzp_grid_size(grid) / (search.eight ? 2 : 4);
  return mzp_ok(status);
}
