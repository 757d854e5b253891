#include "search/ripple/spread.h"

/* Each neighbour is written to the queue's end, which moves on only if it was wanted. */
MZP_INLINE mzp_arrival *queue_neighbours(const mzp_arrival *from, uint8_t *const wanted[4],
                                         mzp_arrival *end) {
  typedef int32_t cell_vector __attribute__((vector_size(sizeof(mzp_cell))));
  const double farther = from->length + 1;
  const uint32_t source = from->source;
  cell_vector cell;
  memcpy(&cell, &from->cell, sizeof cell);
  const uint8_t is_new[] = {*wanted[0], *wanted[1], *wanted[2], *wanted[3]};
  *wanted[0] = *wanted[1] = *wanted[2] = *wanted[3] = 0;
#pragma GCC unroll 4
  for (int heading = 0; heading < 4; heading++) {
    mzp_cell step = mzp_step((mzp_cell){0, 0}, heading);
    cell_vector next = cell + (cell_vector){step.row, step.col};
    memcpy(&end->cell, &next, sizeof next);
    end->length = farther;
    end->source = source;
    end->move = (uint32_t)heading;
    end += is_new[heading];
  }
  return end;
}

static void expand_queue_head(mzp_ripple *ripple, mzp_status *status) {
  mzp_arrivals *queue = &ripple->ready;
  if (ripple->expanded > queue->count / 2) {
    ripple->given = queue->count -= ripple->expanded;
    memcpy(queue->items, queue->items + ripple->expanded, queue->count * sizeof *queue->items);
    ripple->expanded = 0;
  }
  if (!MZP_RESERVE(queue, 4 * MZP_RIPPLE_BATCH + 1, status)) return;
  const mzp_arrival *from = queue->items + ripple->expanded, *last = from + MZP_RIPPLE_BATCH;
  mzp_arrival *end = queue->items + queue->count;
  const mzp_blocks blocks = ripple->blocks;
  for (const double limit = ripple->rules->limit; from < end && from < last; from++) {
    if (from->length + 1 > limit) continue;
    mzp_ripple_spot spot = {*mzp_block_entry(&blocks, from->cell),
                            mzp_block_position(&blocks, from->cell)};
    uint8_t *wanted[4];
    if (mzp_block_surrounds(&blocks, spot.at)) {
#pragma GCC unroll 4
      for (int heading = 0; heading < 4; heading++)
        wanted[heading] = spot.block->wanted + mzp_block_beside(&blocks, spot.at, heading);
    } else {
#pragma GCC unroll 4
      for (int heading = 0; heading < 4; heading++) {
        mzp_ripple_spot beside =
            mzp_ripple_beside(ripple, from->cell, spot, heading, false, status);
        wanted[heading] = beside.block->wanted + beside.at;
      }
    }
    end = queue_neighbours(from, wanted, end);
  }
  ripple->expanded = (size_t)(from - queue->items);
  queue->count = (size_t)(end - queue->items);
}

void mzp_ripple_by_levels(mzp_ripple *ripple, mzp_status *status) {
  while (!mzp_ripple_has_ready(ripple) && ripple->expanded < ripple->ready.count &&
         mzp_keep_going(status, MZP_RIPPLE_BATCH))
    expand_queue_head(ripple, status);
}
