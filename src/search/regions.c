/* A run is a stretch of open cells in one row. Runs are numbered in reading order, so counting the
 * run heads up to a cell gives its run; runs that touch are then merged by union-find. */
#include "search/regions.h"

struct mzp_regions {
  size_t rows, cols;
  uint8_t *open, *heads; /* strings of bits; a head is the first cell of a run */
  uint32_t *runs_before; /* for each word of `heads` */
  uint32_t *labels;      /* a run's region; until they are numbered, an earlier run or itself */
  uint32_t *sizes;       /* by region */
};

enum { REGION_WORD = 64 };

static uint64_t region_word(const uint8_t *bits, size_t word) {
  return mzp_load64(bits + word * sizeof(uint64_t));
}

/* Of an open cell; of a wall, the last run before it, or UINT32_MAX. */
static uint32_t run_holding(const mzp_regions *regions, size_t index) {
  size_t word = index / REGION_WORD;
  uint64_t heads = region_word(regions->heads, word) << (REGION_WORD - 1 - index % REGION_WORD);
  return regions->runs_before[word] + (uint32_t)mzp_count_ones(heads) - 1;
}

static uint32_t root_run(uint32_t *parents, uint32_t run) {
  for (; parents[run] != run; run = parents[run]) parents[run] = parents[parents[run]];
  return run;
}

/* The earliest run stays the root, which numbers regions in reading order. */
static void merge_runs(uint32_t *parents, uint32_t one, uint32_t other) {
  uint32_t a = root_run(parents, one), b = root_run(parents, other);
  parents[one] = parents[other] = parents[MZP_MAX(a, b)] = MZP_MIN(a, b);
}

static void merge_runs_if_open(mzp_regions *regions, size_t index, size_t other) {
  if (mzp_bit(regions->open, index) && mzp_bit(regions->open, other))
    merge_runs(regions->labels, run_holding(regions, index), run_holding(regions, other));
}

/* Returns how many runs there are. */
static uint32_t mark_run_heads(mzp_regions *regions, size_t cells, mzp_status *status) {
  uint32_t runs = 0;
  uint64_t carry = 0;
  for (size_t word = 0, row_start = 0; word * REGION_WORD < cells; word++) {
    uint64_t open = region_word(regions->open, word), continued = open << 1 | carry;
    for (; row_start / REGION_WORD == word; row_start += regions->cols)
      continued &= ~((uint64_t)1 << row_start % REGION_WORD);
    mzp_store64(regions->heads + word * sizeof(uint64_t), open & ~continued);
    regions->runs_before[word] = runs;
    runs += (uint32_t)mzp_count_ones(open & ~continued);
    carry = open >> (REGION_WORD - 1);
    if (!mzp_keep_going(status, 1)) break;
  }
  return runs;
}

/* Two runs in neighbouring rows first meet at the head of one of them. Each run hangs from one that
 * it meets above, with no look for roots; only a run that meets several has them merged. */
static void merge_stacked_runs(mzp_regions *regions, size_t cells, mzp_status *status) {
  if (!cells) return;
  uint32_t *parents = regions->labels;
  uint32_t upper = UINT32_MAX, lower = run_holding(regions, regions->cols - 1);
  for (size_t below = regions->cols; below < cells && mzp_keep_going(status, 8); below += MZP_RUN) {
    size_t above = below - regions->cols, count = MZP_MIN(cells - below, MZP_RUN);
    uint64_t both =
        mzp_get_run(regions->open, above, count) & mzp_get_run(regions->open, below, count);
    uint64_t upper_heads = mzp_get_run(regions->heads, above, count),
             lower_heads = mzp_get_run(regions->heads, below, count);
    for (uint64_t heads = upper_heads | lower_heads; heads; heads &= heads - 1) {
      uint64_t head = heads & (0 - heads);
      upper += (upper_heads & head) != 0;
      lower += (lower_heads & head) != 0;
      if (!(both & head)) continue;
      uint32_t theirs = parents[parents[upper]], own = parents[lower];
      if (own == lower || own == theirs)
        parents[lower] = theirs;
      else
        merge_runs(parents, upper, lower);
    }
  }
}

/* Only a step between two walls joins what straight steps do not, and it ends on a head. */
static void merge_runs_at_corners(mzp_regions *regions, size_t cells, mzp_status *status) {
  size_t cols = regions->cols;
  for (size_t word = 0; word * REGION_WORD < cells && mzp_keep_going(status, 16); word++) {
    for (uint64_t heads = region_word(regions->heads, word); heads; heads &= heads - 1) {
      size_t head = word * REGION_WORD + (size_t)__builtin_ctzll(heads);
      if (head % cols == 0) continue;
      if (head > cols) merge_runs_if_open(regions, head, head - 1 - cols);
      if (head + cols < cells) merge_runs_if_open(regions, head, head - 1 + cols);
    }
  }
}

/* Returns how many regions there are. */
static uint32_t number_regions(uint32_t *labels, uint32_t runs, mzp_status *status) {
  uint32_t count = 0;
  for (uint32_t run = 0; run < runs && mzp_keep_going(status, 1); run++)
    labels[run] = labels[run] == run ? ++count : labels[labels[run]];
  return count;
}

static void measure_regions(mzp_regions *regions, size_t cells, mzp_status *status) {
  const uint32_t *next_label = regions->labels;
  uint32_t region = 0;
  for (size_t word = 0; word * REGION_WORD < cells && mzp_keep_going(status, 8); word++) {
    uint64_t open = region_word(regions->open, word);
    for (uint64_t heads = region_word(regions->heads, word); heads; heads &= heads - 1) {
      uint64_t before_head = ~heads & (heads - 1);
      regions->sizes[region] += (uint32_t)mzp_count_ones(open & before_head);
      open &= ~before_head;
      region = *next_label++;
    }
    regions->sizes[region] += (uint32_t)mzp_count_ones(open);
  }
}

static bool find_regions(mzp_regions *regions, const mzp_rules *rules, mzp_status *status) {
  const mzp_grid *grid = rules->grid;
  size_t cells = mzp_grid_size(grid);
  regions->rows = (size_t)grid->rows;
  regions->cols = (size_t)grid->cols;
  regions->open = mzp_alloc_zeroed(mzp_bits_size(cells), 1, status);
  regions->heads = mzp_alloc_zeroed(mzp_bits_size(cells), 1, status);
  regions->runs_before = mzp_alloc(cells / REGION_WORD + 1, sizeof(uint32_t), status);
  if (!mzp_ok(status)) return false;
  memcpy(regions->open, grid->free_bits, (cells + 7) / 8);
  for (size_t i = 0; i < rules->avoid.count; i++)
    mzp_put_bit(regions->open, mzp_grid_index(grid, rules->avoid.items[i]), false);

  uint32_t runs = mark_run_heads(regions, cells, status);
  regions->labels = mzp_alloc(runs, sizeof(uint32_t), status);
  for (uint32_t run = 0; run < runs && mzp_keep_going(status, 1); run++) regions->labels[run] = run;
  if (!mzp_ok(status)) return false;
  merge_stacked_runs(regions, cells, status);
  if (rules->moves == MZP_MOVES_8 && rules->corners == MZP_CORNERS_BOTH)
    merge_runs_at_corners(regions, cells, status);
  for (size_t i = 0; i < rules->links.count && mzp_keep_going(status, 1); i++) {
    const mzp_link *link = &rules->links.items[i];
    merge_runs_if_open(regions, mzp_grid_index(grid, link->from), mzp_grid_index(grid, link->to));
  }

  size_t count = number_regions(regions->labels, runs, status);
  regions->sizes = mzp_alloc_zeroed(count + 1, sizeof(uint32_t), status);
  measure_regions(regions, cells, status);
  return mzp_ok(status);
}

mzp_regions *mzp_regions_new(const mzp_rules *rules, mzp_status *status) {
  mzp_regions *regions = mzp_alloc_zeroed(1, sizeof *regions, status);
  if (regions && find_regions(regions, rules, status)) return regions;
  mzp_regions_release(regions);
  return nullptr;
}

uint32_t mzp_region_of(const mzp_regions *regions, mzp_cell cell) {
  size_t index = (size_t)cell.row * regions->cols + (size_t)cell.col;
  return mzp_bit(regions->open, index) ? regions->labels[run_holding(regions, index)] : 0;
}

bool mzp_region_walk_on(mzp_region_walk *walk, const mzp_regions *regions, mzp_status *status) {
  const mzp_cell last = walk->cell;
  for (; !walk->open_ahead; walk->unread.col += MZP_RUN) {
    if ((size_t)walk->unread.col >= regions->cols)
      walk->unread = (mzp_cell){walk->unread.row + 1, 0};
    size_t row = (size_t)walk->unread.row, col = (size_t)walk->unread.col;
    if (row >= regions->rows || !mzp_keep_going(status, MZP_RUN)) return false;
    walk->open_ahead = mzp_get_run(regions->open, row * regions->cols + col,
                                   MZP_MIN(regions->cols - col, MZP_RUN));
    walk->cell = mzp_step(walk->unread, MZP_LEFT);
  }
  int steps = __builtin_ctzll(walk->open_ahead) + 1;
  walk->open_ahead >>= steps;
  walk->cell.col += steps;
  walk->runs += (walk->cell.row != last.row) | (walk->cell.col != last.col + 1) | !walk->runs;
  walk->region = regions->labels[walk->runs - 1];
  return true;
}

size_t mzp_region_size(const mzp_regions *regions, uint32_t region) {
  return regions->sizes[region];
}

size_t mzp_regions_bytes(const mzp_regions *regions) {
  if (!regions) return 0;
  return mzp_block_bytes(regions) + mzp_block_bytes(regions->open) +
         mzp_block_bytes(regions->heads) + mzp_block_bytes(regions->runs_before) +
         mzp_block_bytes(regions->labels) + mzp_block_bytes(regions->sizes);
}

void mzp_regions_release(mzp_regions *regions) {
  if (!regions) return;
  mzp_free(regions->open);
  mzp_free(regions->heads);
  mzp_free(regions->runs_before);
  mzp_free(regions->labels);
  mzp_free(regions->sizes);
  mzp_free(regions);
}
