/* A picture as pixels, a band of rows at a time, with smooth edges on the strokes. */
#include "draw/picture.h"
#include <math.h>

typedef struct {
  uint8_t *pixels;
  int32_t top, rows, cols;
} raster_band;

/* In pixels, whose centres have whole coordinates. */
typedef struct {
  double x, y, dx, dy; /* the start, and the direction as a unit vector */
  double length;
  double reach;   /* from the axis to the centre of the first pixel left untouched */
  double spacing; /* of dots; 0 for a line */
  uint32_t colour;
} raster_line;

static void paint_cells(const mzp_picture *picture, int32_t row, uint8_t *out) {
  const uint8_t *shades = picture->shades + (size_t)row * (size_t)picture->cols;
  for (int32_t col = 0, cols = picture->cols, scale = picture->scale; col < cols; col++) {
    uint32_t colour = picture->colours[shades[col]];
    for (int32_t k = 0; k < scale; k++)
      for (int shift = 16; shift >= 0; shift -= 8) *out++ = (uint8_t)(colour >> shift);
  }
}

static raster_line line_in_pixels(const mzp_stroke *stroke, double scale) {
  double dx = (stroke->to.col - stroke->from.col) * scale;
  double dy = (stroke->to.row - stroke->from.row) * scale;
  double length = sqrt(dx * dx + dy * dy), width = stroke->width * scale;
  return (raster_line){.x = (stroke->from.col + 0.5) * scale - 0.5,
                       .y = (stroke->from.row + 0.5) * scale - 0.5,
                       .dx = dx / MZP_MAX(length, 1),
                       .dy = dy / MZP_MAX(length, 1),
                       .length = length,
                       .reach = (width + 1) / 2,
                       .spacing = stroke->dotted ? width * MZP_DOT_SPACING : 0,
                       .colour = stroke->colour};
}

static double clamped(double value, double least, double most) {
  return value < least ? least : MZP_MIN(value, most);
}

static void paint_pixel(const raster_line *line, double x, double y, uint8_t *pixel) {
  x -= line->x;
  y -= line->y;
  double along = x * line->dx + y * line->dy;
  if (line->spacing > 0) along = floor(along / line->spacing + 0.5) * line->spacing;
  along = clamped(along, 0, line->length);
  x -= along * line->dx;
  y -= along * line->dy;
  double cover = clamped(line->reach - sqrt(x * x + y * y), 0, 1);
  for (int shift = 16; shift >= 0; shift -= 8, pixel++)
    *pixel = (uint8_t)lround(*pixel * (1 - cover) + (line->colour >> shift & 0xFF) * cover);
}

/* The x of the line's axis at height `y`, or of its nearer end; `level` of the way along if the
 * line is level. */
static double axis_x(const raster_line *line, double y, double level) {
  double along = line->dy != 0 ? (y - line->y) / line->dy : level * line->length;
  return line->x + clamped(along, 0, line->length) * line->dx;
}

/* Visits only the pixels near the line, so that a long slanting one costs its length. */
static void paint_line(const raster_line *line, const raster_band *band, mzp_status *status) {
  double end_y = line->y + line->dy * line->length;
  double top = MZP_MAX(ceil(MZP_MIN(line->y, end_y) - line->reach), band->top);
  double bottom = MZP_MIN(MZP_MAX(line->y, end_y) + line->reach, band->top + band->rows - 1);
  for (int32_t y = (int32_t)top; y <= bottom && mzp_ok(status); y++) {
    double a = axis_x(line, y - line->reach, 0), b = axis_x(line, y + line->reach, 1);
    double left = MZP_MAX(ceil(MZP_MIN(a, b) - line->reach), 0);
    double right = MZP_MIN(MZP_MAX(a, b) + line->reach, band->cols - 1);
    uint8_t *row = band->pixels + (size_t)(y - band->top) * (size_t)band->cols * 3;
    for (int32_t x = (int32_t)left; x <= right && mzp_keep_going(status, 1); x++)
      paint_pixel(line, x, y, row + (size_t)x * 3);
  }
}

bool mzp_picture_paint(const mzp_picture *picture, int32_t top, int32_t count, uint8_t *pixels,
                       mzp_status *status) {
  raster_band band = {pixels, top, count, picture->cols * picture->scale};
  size_t row_bytes = (size_t)band.cols * 3;
  for (int32_t y = top; y < top + count; y++, pixels += row_bytes) {
    if (y > top && y % picture->scale)
      memcpy(pixels, pixels - row_bytes, row_bytes);
    else
      paint_cells(picture, y / picture->scale, pixels);
  }
  for (size_t i = 0; i < picture->strokes.count && mzp_keep_going(status, 1); i++) {
    raster_line line = line_in_pixels(&picture->strokes.items[i], picture->scale);
    paint_line(&line, &band, status);
  }
  return mzp_ok(status);
}
