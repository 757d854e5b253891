/* A picture as SVG, one unit a cell. A run of like cells in a row is a line one unit thick, and
 * thousands of runs share an element, which keeps the file small and quick to open. */
#include "draw/picture.h"
#include "grid/runs.h"

enum {
  SVG_MOST_SHADED_RUNS = 300000, /* beyond this, floor is shaded in blocks of cells */
  SVG_ELEMENT_BYTES = 1 << 14
};

/* The runs of one shade that are not yet written out. */
typedef struct {
  MZP_ARRAY(char) data;
  mzp_cell pen;
} svg_layer;

/* Shades, at one for each square block of cells. */
typedef struct {
  uint8_t *shades;
  size_t rows, cols;
  int32_t block;
} svg_floor;

static char *put_decimal(char *out, char before, int32_t number) {
  char digits[10];
  int count = 0;
  *out++ = before;
  if (number < 0) *out++ = '-';
  for (int32_t left = MZP_MAX(number, -number); left || !count; left /= 10)
    digits[count++] = (char)('0' + left % 10);
  while (count) *out++ = digits[--count];
  return out;
}

static void flush_layer(svg_layer *layer, uint32_t colour, sqlite3_str *out) {
  if (layer->data.count)
    sqlite3_str_appendf(out, "<path stroke=\"#%06x\" d=\"%.*s\"/>\n", colour,
                        (int)layer->data.count, layer->data.items);
  layer->data.count = 0;
  layer->pen = (mzp_cell){0, 0};
}

static void add_run(svg_layer *layer, uint32_t colour, mzp_cell first, int32_t length,
                    sqlite3_str *out, mzp_status *status) {
  enum { LONGEST_RUN_TEXT = 3 * 12 };
  if (!MZP_RESERVE(&layer->data, LONGEST_RUN_TEXT, status)) return;
  char *end = put_decimal(layer->data.items + layer->data.count, 'm', first.col - layer->pen.col);
  end = put_decimal(put_decimal(end, ' ', first.row - layer->pen.row), 'h', length);
  layer->data.count = (size_t)(end - layer->data.items);
  layer->pen = (mzp_cell){first.row, first.col + length};
  if (layer->data.count > SVG_ELEMENT_BYTES) flush_layer(layer, colour, out);
  if (sqlite3_str_errcode(out)) mzp_fail_code(status, sqlite3_str_errcode(out));
}

/* Walls are drawn over the floor, so a run of floor may pass beneath them. Returns the end of the
 * run that begins at `at`, which is no wall. */
static size_t end_of_shade(const uint8_t *row, size_t at, size_t cols, mzp_status *status) {
  size_t last = at;
  for (size_t col = at + 1; col < cols && mzp_keep_going(status, 1); col++) {
    if (row[col] == row[at]) last = col;
    if (row[col] != row[at] && row[col] != MZP_SHADE_WALL) break;
  }
  return last + 1;
}

/* Counts the runs of shaded floor, and writes them too if there are `layers`. */
static size_t trace_floor(const svg_floor *floor, const uint32_t *colours, svg_layer *layers,
                          sqlite3_str *out, mzp_status *status) {
  size_t runs = 0;
  for (size_t row = 0; row < floor->rows && mzp_ok(status); row++) {
    const uint8_t *shades = floor->shades + row * floor->cols;
    for (size_t col = 0, end; col < floor->cols && mzp_keep_going(status, 1); col = end) {
      uint8_t shade = shades[col];
      end = col + 1;
      if (shade == MZP_SHADE_FLOOR || shade == MZP_SHADE_WALL) continue;
      end = end_of_shade(shades, col, floor->cols, status);
      runs++;
      if (layers)
        add_run(&layers[shade], colours[shade], (mzp_cell){(int32_t)row, (int32_t)col},
                (int32_t)(end - col), out, status);
    }
  }
  return runs;
}

/* Merges blocks two by two, in place, keeping the highest shade that is no wall. */
static void coarsen_floor(svg_floor *floor, mzp_status *status) {
  uint8_t *merged = floor->shades;
  for (size_t row = 0; row < floor->rows && mzp_ok(status); row += 2)
    for (size_t col = 0; col < floor->cols && mzp_keep_going(status, 1); col += 2) {
      int highest = -1;
      for (size_t r = row; r < MZP_MIN(row + 2, floor->rows); r++)
        for (size_t c = col; c < MZP_MIN(col + 2, floor->cols); c++) {
          int shade = floor->shades[r * floor->cols + c];
          if (shade != MZP_SHADE_WALL) highest = MZP_MAX(highest, shade);
        }
      *merged++ = (uint8_t)(highest < 0 ? MZP_SHADE_WALL : highest);
    }
  *floor =
      (svg_floor){floor->shades, (floor->rows + 1) / 2, (floor->cols + 1) / 2, floor->block * 2};
}

static void open_cell_group(int32_t block, sqlite3_str *out) {
  sqlite3_str_appendf(
      out, "<g shape-rendering=\"crispEdges\" transform=\"scale(%d) translate(0 .5)\">\n", block);
}

static void close_cell_group(svg_layer *layers, const uint32_t *colours, sqlite3_str *out) {
  for (int shade = 0; shade < MZP_SHADE_COUNT; shade++)
    flush_layer(&layers[shade], colours[shade], out);
  sqlite3_str_appendall(out, "</g>\n");
}

static void write_svg_floor(mzp_picture *picture, svg_layer *layers, sqlite3_str *out,
                            mzp_status *status) {
  svg_floor floor = {picture->shades, (size_t)picture->rows, (size_t)picture->cols, 1};
  size_t runs;
  while ((runs = trace_floor(&floor, nullptr, nullptr, nullptr, status)) > SVG_MOST_SHADED_RUNS)
    coarsen_floor(&floor, status);
  if (!runs) return;
  open_cell_group(floor.block, out);
  trace_floor(&floor, picture->colours, layers, out, status);
  close_cell_group(layers, picture->colours, out);
}

static void write_svg_walls(const mzp_grid *grid, const uint32_t *colours, svg_layer *layers,
                            sqlite3_str *out, mzp_status *status) {
  open_cell_group(1, out);
  for (int32_t row = 0; row < grid->rows && mzp_ok(status); row++)
    for (int32_t end = 0; end < grid->cols && mzp_ok(status);) {
      mzp_cell first = {row, mzp_end_of_like_cells(grid, (mzp_cell){row, end}, true)};
      end = mzp_end_of_like_cells(grid, first, false);
      if (mzp_keep_going(status, 8) && end > first.col)
        add_run(&layers[MZP_SHADE_WALL], colours[MZP_SHADE_WALL], first, end - first.col, out,
                status);
    }
  close_cell_group(layers, colours, out);
}

static bool same_pen(const mzp_stroke *a, const mzp_stroke *b) {
  return a->colour == b->colour && a->width == b->width && a->dotted == b->dotted;
}

/* Writes strokes of one pen, from `first` on, as one element, and returns the first left over. */
static const mzp_stroke *write_svg_strokes(const mzp_stroke *first, const mzp_stroke *end,
                                           sqlite3_str *out) {
  enum { MOST_IN_ELEMENT = 2000 };
  sqlite3_str_appendf(out, "<path stroke=\"#%06x\" stroke-width=\"%.3g\"", first->colour,
                      (double)first->width);
  if (first->dotted)
    sqlite3_str_appendf(out, " stroke-dasharray=\"0 %.3g\"",
                        (double)first->width * MZP_DOT_SPACING);
  sqlite3_str_appendall(out, " d=\"");
  const mzp_stroke *stroke = first;
  for (; stroke < end && stroke - first < MOST_IN_ELEMENT && same_pen(stroke, first); stroke++) {
    mzp_cell from = stroke->from, to = stroke->to;
    if (stroke == first || stroke->dotted || !mzp_same_cell(stroke[-1].to, from))
      sqlite3_str_appendf(out, "M%d %d", from.col, from.row);
    sqlite3_str_appendf(out, "l%d %d", to.col - from.col, to.row - from.row);
  }
  sqlite3_str_appendall(out, "\"/>\n");
  return stroke;
}

static void write_svg_overlay(const mzp_picture *picture, sqlite3_str *out, mzp_status *status) {
  if (!picture->strokes.count) return;
  sqlite3_str_appendall(out, "<g stroke-linecap=\"round\" stroke-linejoin=\"round\" "
                             "transform=\"translate(.5 .5)\">\n");
  const mzp_stroke *stroke = picture->strokes.items, *end = stroke + picture->strokes.count;
  while (stroke < end && mzp_keep_going(status, 2000)) stroke = write_svg_strokes(stroke, end, out);
  sqlite3_str_appendall(out, "</g>\n");
}

void mzp_draw_svg(const mzp_scene *scene, sqlite3_str *out, mzp_status *status) {
  mzp_picture picture;
  svg_layer layers[MZP_SHADE_COUNT] = {};
  if (mzp_picture_compose(&picture, scene, status)) {
    int32_t rows = picture.rows, cols = picture.cols;
    sqlite3_str_appendf(out,
                        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%lld\" height=\"%lld\" "
                        "viewBox=\"0 0 %d %d\" fill=\"none\">\n"
                        "<rect width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n",
                        (long long)cols * scene->scale, (long long)rows * scene->scale, cols, rows,
                        cols, rows, picture.colours[MZP_SHADE_FLOOR]);
    write_svg_floor(&picture, layers, out, status);
    write_svg_walls(scene->grid, picture.colours, layers, out, status);
    write_svg_overlay(&picture, out, status);
    sqlite3_str_appendall(out, "</svg>");
  }
  for (int shade = 0; shade < MZP_SHADE_COUNT; shade++) mzp_free(layers[shade].data.items);
  mzp_picture_release(&picture);
}
