/* A whole field from the lengths to the corners. From its last corner, some shortest path to any
 * cell runs along that corner's row and then only down, or only up. So a pass down the grid and a
 * pass up it, each a row at a time in vector instructions, find every length. */
#include "base/aligned.h"
#include "search/jump/field_line.h"
#include "search/jump/hops.h"
#include "search/jump/jump.h"

constexpr uint32_t ROW_END = UINT32_MAX;

typedef struct {
  const mzp_hop_search *search;
  double unit, limit;
  int32_t most_steps; /* the limit, with four moves */
  const mzp_cells *goals;
  /* Each row has a list of its labelled nodes, linked by `parent`, and one of its goals. */
  uint32_t *first_nodes, *first_goals, *next_goals;
  mzp_field_line lines[2]; /* the lengths in even rows and odd, with room on both sides */
  float *field;            /* NULL if only the goals are wanted */
  double *lengths;         /* to the goals */
} field_passes;

/* Runs along the row from each of its corners, in the quadrants that this pass is for. */
MZP_INLINE void run_from_corners(const field_passes *passes, int32_t row, bool eight, bool up,
                                 mzp_field_line line) {
  const mzp_hop *nodes = passes->search->hops->nodes;
  for (uint32_t at = passes->first_nodes[row]; at != ROW_END; at = nodes[at].parent)
    for (uint64_t quadrants = nodes[at].label & 3U << (up ? MZP_UPWARDS : 0); quadrants;
         quadrants &= quadrants - 1) {
      unsigned quadrant = (unsigned)__builtin_ctzll(quadrants);
      int64_t length = (int64_t)(nodes[at].label >> MZP_LABEL_SHIFT);
      int32_t col = nodes[at].point.col;
      for (int gap = mzp_taut_gap(passes->search->corners, nodes[at].point, quadrant); gap; gap--) {
        mzp_line_lower(line, col, length, eight);
        col += quadrant & MZP_LEFTWARDS ? -1 : 1;
        length += eight ? MZP_STRAIGHT_TICKS : 1;
      }
    }
}

/* Of the cells from column `col` of a row in the corners' plane, and the one left of them. */
MZP_INLINE uint64_t open_from(const mzp_corners *corners, int32_t row, int32_t col) {
  return mzp_load64(corners->free + mzp_row_position(corners, row, col - 1) / 8);
}

MZP_INLINE void step_line(const mzp_corners *corners, int32_t row, int32_t row_before, bool eight,
                          mzp_field_line before, mzp_field_line line) {
  for (int32_t col = 0, cols = corners->grid->cols; col < cols; col += MZP_LINE_BLOCK)
    if (eight)
      mzp_step_ticks(before.ticks + col, open_from(corners, row_before, col),
                     open_from(corners, row, col), line.ticks + col);
    else
      mzp_step_steps(before.steps + col, open_from(corners, row, col), line.steps + col);
}

MZP_INLINE void write_block(const field_passes *passes, mzp_cell first, bool eight, bool up,
                            mzp_field_line line, float *out) {
  if (!(open_from(passes->search->corners, first.row, first.col) >> 1 &
        mzp_low_bits(MZP_LINE_BLOCK)))
    for (int i = 0; !up && i < MZP_LINE_BLOCK; i++) out[i] = -1;
  else if (eight)
    mzp_write_ticks(line.ticks + first.col, passes->unit, passes->limit, up, out);
  else
    mzp_write_steps(line.steps + first.col, passes->unit, passes->most_steps, up, out);
}

MZP_INLINE void write_line(const field_passes *passes, int32_t row, bool eight, bool up,
                           mzp_field_line line) {
  const int32_t cols = passes->search->corners->grid->cols, whole = cols - cols % MZP_LINE_BLOCK;
  float *out = passes->field + (size_t)row * (size_t)cols;
  for (int32_t col = 0; col < whole; col += MZP_LINE_BLOCK)
    write_block(passes, (mzp_cell){row, col}, eight, up, line, out + col);
  if (whole == cols) return;
  float last[MZP_LINE_BLOCK] = {};
  if (up) memcpy(last, out + whole, (size_t)(cols - whole) * sizeof *last);
  write_block(passes, (mzp_cell){row, whole}, eight, up, line, last);
  memcpy(out + whole, last, (size_t)(cols - whole) * sizeof *last);
}

MZP_INLINE void pass_rows(const field_passes *passes, bool eight, bool up, mzp_status *status) {
  const mzp_corners *corners = passes->search->corners;
  const int32_t rows = corners->grid->rows, cols = corners->grid->cols;
  for (int parity = 0; parity < 2; parity++)
    for (int32_t col = -1; col <= cols + MZP_LINE_BLOCK; col++)
      mzp_line_clear(passes->lines[parity], col, eight);
  for (int32_t done = 0; done < rows && mzp_keep_going(status, (size_t)cols / 8 + 1); done++) {
    const int32_t row = up ? rows - 1 - done : done;
    const mzp_field_line line = passes->lines[done % 2];
    step_line(corners, row, up ? row + 1 : row - 1, eight, passes->lines[1 - done % 2], line);
    run_from_corners(passes, row, eight, up, line);
    for (uint32_t at = passes->first_goals[row]; at != ROW_END && mzp_keep_going(status, 1);
         at = passes->next_goals[at]) {
      double length = mzp_line_length(line, passes->goals->items[at].col, eight);
      if (length <= passes->limit) passes->lengths[at] = MZP_MIN(passes->lengths[at], length);
    }
    if (passes->field) write_line(passes, row, eight, up, line);
  }
}

MZP_INLINE bool pass_both_ways(mzp_isa, const field_passes *shared, mzp_status *status) {
  const field_passes own = *shared, *passes = &own; /* which no store can change */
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
  const size_t rows = (size_t)grid->rows,
               line = ((size_t)grid->cols / MZP_LINE_BLOCK + 3) * MZP_LINE_BLOCK;
  mzp_hop_search search;
  if (!mzp_hops_begin(&search, query, MZP_WALL_SIDES, status)) return false;
  mzp_hops_run(&search, &query->starts, &query->rules.avoid, status);
  double *lines = mzp_alloc_aligned(2 * line * sizeof *lines, status);
  uint32_t *lists = mzp_alloc(2 * rows + query->goals.count, sizeof *lists, status);
  if (mzp_ok(status)) {
    field_passes passes = {
        .search = &search,
        .unit = mzp_rules_field_unit(&query->rules),
        .limit = query->rules.limit,
        .most_steps = (int32_t)MZP_MIN(query->rules.limit, MZP_NO_STEPS - 1),
        .goals = &query->goals,
        .first_nodes = lists,
        .first_goals = lists + rows,
        .next_goals = lists + 2 * rows,
        .lines = {{lines + MZP_LINE_BLOCK / 2}, {lines + line + MZP_LINE_BLOCK / 2}}};
    passes.field = field;
    passes.lengths = lengths;
    list_by_row(&passes, status);
    FIELD_PASSES[query->scratch->isa](&passes, status);
  }
  mzp_free_aligned(lines);
  mzp_free(lists);
  mzp_hops_end(&search);
  *work += search.work + mzp_grid_size(grid) / (search.eight ? 2 : 4);
  return mzp_ok(status);
}
