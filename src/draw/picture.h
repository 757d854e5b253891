/* How a scene looks, whatever the file format: a shade for each cell, and strokes on top. */
#ifndef MZP_DRAW_PICTURE_H
#define MZP_DRAW_PICTURE_H

#include "draw/draw.h"

/* Shades ascend from the cheapest floor through dearer floor, then heat from near to far. */
enum {
  MZP_SHADE_FLOOR = 0,
  MZP_SHADE_HEAT = 32,
  MZP_SHADE_WALL = MZP_SHADE_HEAT + 48,
  MZP_SHADE_COUNT = MZP_SHADE_WALL + 1
};

/* A line with round ends between the centres of two cells, so a disc if they are the same. */
typedef struct {
  mzp_cell from, to;
  uint32_t colour; /* 0xRRGGBB */
  float width;     /* in cell sides */
  bool dotted;     /* discs MZP_DOT_SPACING widths apart in place of the line */
} mzp_stroke;

constexpr int MZP_DOT_SPACING = 2;

typedef struct {
  int32_t rows, cols, scale;
  uint8_t *shades;                   /* in reading order */
  uint32_t colours[MZP_SHADE_COUNT]; /* of each shade */
  MZP_ARRAY(mzp_stroke) strokes;     /* later ones cover earlier */
} mzp_picture;

/* Release the picture even if this fails. */
bool mzp_picture_compose(mzp_picture *picture, const mzp_scene *scene, mzp_status *status);
void mzp_picture_release(mzp_picture *picture);

/* Paints `count` rows of pixels from `top` on, as red, green and blue bytes. */
bool mzp_picture_paint(const mzp_picture *picture, int32_t top, int32_t count, uint8_t *pixels,
                       mzp_status *status);

#endif
