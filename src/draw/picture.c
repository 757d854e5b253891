#include "draw/picture.h"
#include <math.h>

enum { INK_WALL = 0x2B303B, INK_CASING = 0xFFFFFF, INK_START = 0x12A150, INK_MARK = 0xFFB000 };
static const uint32_t COST_RAMP[] = {0xFFFFFF, 0xE6D3AE, 0xB58E5A};
static const uint32_t HEAT_RAMP[] = {0xFFF3A8, 0xB9E29B, 0x63C5B8, 0x4D97CF, 0x7468C0};
static const uint32_t PATH_INKS[] = {0xE0262F, 0x1558D6, 0xB81FB0, 0xF07400, 0x00808A, 0x7A4A1E};

int32_t mzp_default_scale(const mzp_grid *grid) {
  enum { PAGE = 1024, LARGEST = 32 };
  int32_t longest = MZP_MAX(grid->rows, grid->cols);
  return longest <= PAGE / LARGEST ? LARGEST : MZP_MAX(PAGE / longest, 1);
}

/* Spreads `count` colours evenly along a ramp. */
static void spread_ramp(const uint32_t *ramp, size_t stops, uint32_t *colours, size_t count) {
  size_t whole = count - 1;
  for (size_t i = 0; i < count; i++) {
    size_t stop = MZP_MIN(i * (stops - 1) / whole, stops - 2),
           part = i * (stops - 1) - stop * whole;
    colours[i] = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      size_t from = ramp[stop] >> shift & 0xFF, to = ramp[stop + 1] >> shift & 0xFF;
      colours[i] |= (uint32_t)((from * (whole - part) + to * part) / whole) << shift;
    }
  }
}

/* A palette is shaded by rank, so that costs of 1, 2 and 1000 can all be told apart. */
static void shade_costs(const mzp_grid *grid, uint8_t *shades, mzp_status *status) {
  constexpr int DEAREST = MZP_SHADE_HEAT - 1;
  uint8_t of_kind[MZP_MAX_KINDS] = {};
  for (int kind = 1; grid->kinds && kind < grid->palette->count; kind++)
    of_kind[kind] = (uint8_t)(1 + (kind * DEAREST - 1) / (grid->palette->count - 1));
  double range = grid->max_cost - grid->min_cost;
  for (size_t i = 0, size = mzp_grid_size(grid); i < size && mzp_keep_going(status, 1); i++) {
    if (grid->kinds)
      shades[i] = of_kind[grid->kinds[i]];
    else
      shades[i] = (uint8_t)ceil(MZP_MAX(grid->costs[i] - grid->min_cost, 0) / range * DEAREST);
  }
}

/* Eight at a time, over cells that are still MZP_SHADE_FLOOR: a wall's kind and cost are 0. */
static void shade_walls(const mzp_grid *grid, uint8_t *shades, mzp_status *status) {
  for (size_t i = 0, size = mzp_grid_size(grid); i < size && mzp_keep_going(status, 1); i += 8) {
    uint64_t is_wall = mzp_bits_to_bytes(~(uint64_t)grid->free_bits[i / 8]);
    mzp_store64(shades + i, mzp_load64(shades + i) | is_wall * MZP_SHADE_WALL);
  }
}

static void shade_heat(const float *heat, size_t size, uint8_t *shades, mzp_status *status) {
  constexpr int BANDS = MZP_SHADE_WALL - MZP_SHADE_HEAT;
  double farthest = 0;
  for (size_t i = 0; i < size && mzp_keep_going(status, 1); i++)
    farthest = MZP_MAX(farthest, heat[i]);
  for (size_t i = 0; i < size && mzp_keep_going(status, 1); i++) {
    double distance = heat[i];
    if (distance < 0) continue;
    int band = distance < farthest ? (int)(distance / farthest * BANDS) : BANDS - 1;
    shades[i] = (uint8_t)(MZP_SHADE_HEAT + (distance > 0 ? band : 0));
  }
}

/* A pen's width is a share of a cell, or on a large grid of `1 / across` of the picture, and at
 * least a pixel. */
static mzp_stroke pen_of(const mzp_picture *picture, uint32_t colour, double share, double across) {
  double unit = MZP_MAX(1, sqrt((double)picture->rows * picture->cols) / across);
  return (mzp_stroke){.colour = colour,
                      .width = (float)MZP_MAX(share * unit, 1.0 / picture->scale)};
}

static void add_stroke(mzp_picture *picture, mzp_stroke pen, mzp_cell from, mzp_cell to,
                       mzp_status *status) {
  pen.from = from;
  pen.to = to;
  (void)MZP_APPEND(&picture->strokes, pen, status);
}

/* Whether the point after `at` carries on in the same direction. */
static bool goes_straight_on(const mzp_point *at) {
  mzp_cell before = at[-1].cell, here = at->cell, after = at[1].cell;
  return at->arrival == MZP_POINT_WALKED && at[1].arrival == MZP_POINT_WALKED &&
         here.row - before.row == after.row - here.row &&
         here.col - before.col == after.col - here.col;
}

static uint32_t path_ink(size_t number) {
  return PATH_INKS[number % MZP_COUNT_OF(PATH_INKS)];
}

/* A casing is the wider white line beneath that sets a path off from any shade. */
static void add_lines(mzp_picture *picture, const mzp_points *points, bool casing,
                      mzp_status *status) {
  mzp_stroke pen = pen_of(picture, INK_CASING, casing ? 0.44 : 0.3, 70);
  mzp_cell from = {};
  for (size_t i = 0, paths = 0; i < points->count && mzp_keep_going(status, 1); i++) {
    const mzp_point *point = &points->items[i];
    if (point->arrival == MZP_POINT_START) {
      pen.colour = casing ? INK_CASING : path_ink(paths++);
    } else {
      if (!mzp_ends_path(points, i) && goes_straight_on(point)) continue;
      pen.dotted = point->arrival == MZP_POINT_JUMPED;
      if (!(casing && pen.dotted)) add_stroke(picture, pen, from, point->cell, status);
    }
    from = point->cell;
  }
}

static void add_ends(mzp_picture *picture, const mzp_points *points, bool casing,
                     mzp_status *status) {
  mzp_stroke pen = pen_of(picture, INK_CASING, casing ? 0.8 : 0.64, 38);
  for (size_t i = 0, paths = 0; i < points->count && mzp_keep_going(status, 1); i++) {
    const mzp_point *point = &points->items[i];
    bool is_start = point->arrival == MZP_POINT_START;
    paths += is_start;
    if (!casing) pen.colour = is_start ? INK_START : path_ink(paths - 1);
    if (is_start || mzp_ends_path(points, i))
      add_stroke(picture, pen, point->cell, point->cell, status);
  }
}

static void add_marks(mzp_picture *picture, const mzp_cells *marks, mzp_stroke pen,
                      mzp_status *status) {
  for (size_t i = 0; i < marks->count && mzp_keep_going(status, 1); i++)
    add_stroke(picture, pen, marks->items[i], marks->items[i], status);
}

bool mzp_picture_compose(mzp_picture *picture, const mzp_scene *scene, mzp_status *status) {
  const mzp_grid *grid = scene->grid;
  *picture = (mzp_picture){.rows = grid->rows, .cols = grid->cols, .scale = scene->scale};
  spread_ramp(COST_RAMP, MZP_COUNT_OF(COST_RAMP), picture->colours, MZP_SHADE_HEAT);
  spread_ramp(HEAT_RAMP, MZP_COUNT_OF(HEAT_RAMP), picture->colours + MZP_SHADE_HEAT,
              MZP_SHADE_WALL - MZP_SHADE_HEAT);
  picture->colours[MZP_SHADE_WALL] = INK_WALL;
  picture->shades = mzp_alloc_zeroed(mzp_grid_size(grid) + MZP_BITS_SLACK, 1, status);
  if (!picture->shades) return false;
  if (grid->min_cost < grid->max_cost) shade_costs(grid, picture->shades, status);
  shade_walls(grid, picture->shades, status);
  if (scene->heat) shade_heat(scene->heat, mzp_grid_size(grid), picture->shades, status);
  add_lines(picture, &scene->points, true, status);
  add_ends(picture, &scene->points, true, status);
  add_lines(picture, &scene->points, false, status);
  add_ends(picture, &scene->points, false, status);
  add_marks(picture, &scene->marks, pen_of(picture, INK_WALL, 0.54, 38), status);
  add_marks(picture, &scene->marks, pen_of(picture, INK_MARK, 0.42, 38), status);
  return mzp_ok(status);
}

void mzp_picture_release(mzp_picture *picture) {
  mzp_free(picture->shades);
  mzp_free(picture->strokes.items);
}
