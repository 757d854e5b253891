/* A picture as a PNG, by libpng. */
#include "draw/picture.h"

#if defined(MAZEPATH_PNG) && MAZEPATH_PNG
#include "base/aligned.h"
#include <png.h>

/* libpng and most viewers refuse a longer side. */
enum { WRITER_LONGEST_SIDE = 1000000, WRITER_BAND_PIXELS = 1 << 21 };

bool mzp_check_png(const mzp_grid *grid, int32_t scale, mzp_status *status) {
  long long width = (long long)grid->cols * scale, height = (long long)grid->rows * scale;
  if (width > WRITER_LONGEST_SIDE || height > WRITER_LONGEST_SIDE || width * height > MZP_MAX_CELLS)
    return mzp_fail(status,
                    "at scale %d the PNG would be %lld x %lld pixels, past the limit of %d in all "
                    "and %d a side; lower \"scale\", or use {\"output\":\"svg\"}",
                    scale, width, height, MZP_MAX_CELLS, WRITER_LONGEST_SIDE);
  return true;
}

static png_voidp writer_allocate(png_structp png, png_alloc_size_t size) {
  return mzp_alloc_aligned(size, png_get_mem_ptr(png));
}

static void writer_free(png_structp, png_voidp block) {
  mzp_free_aligned(block);
}

static void writer_warning(png_structp png, png_const_charp message) {
  mzp_fail(png_get_error_ptr(png), "libpng: %s", message);
}

static void writer_error(png_structp png, png_const_charp message) {
  writer_warning(png, message);
  png_longjmp(png, 1);
}

static void writer_append(png_structp png, png_bytep bytes, size_t size) {
  sqlite3_str_append(png_get_io_ptr(png), (const char *)bytes, (int)size);
}

/* Without one, a libpng that flushes would take the text for a FILE. */
static void writer_flush(png_structp) {}

static void write_png_rows(png_structp png, png_infop info, const mzp_picture *picture,
                           uint8_t *band, mzp_status *status) {
  int32_t width = picture->cols * picture->scale, height = picture->rows * picture->scale;
  int32_t band_rows = WRITER_BAND_PIXELS / width;
  png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, 8, PNG_COLOR_TYPE_RGB,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter(png, 0, picture->scale > 1 ? PNG_FILTER_UP : PNG_FILTER_NONE);
  png_set_compression_level(png, 4);
  png_write_info(png, info);
  for (int32_t y = 0; y < height; y++) {
    if (y % band_rows == 0)
      mzp_picture_paint(picture, y, MZP_MIN(band_rows, height - y), band, status);
    if (!mzp_keep_going(status, (size_t)width) || sqlite3_str_errcode(png_get_io_ptr(png))) return;
    png_write_row(png, band + (size_t)(y % band_rows) * (size_t)width * 3);
  }
  png_write_end(png, info);
}

static void write_png_guarded(png_structp png, png_infop info, const mzp_picture *picture,
                              uint8_t *band, mzp_status *status) {
  if (setjmp(png_jmpbuf(png))) return;
  write_png_rows(png, info, picture, band, status);
}

void mzp_draw_png(const mzp_scene *scene, sqlite3_str *out, mzp_status *status) {
  size_t pixels = mzp_grid_size(scene->grid) * (size_t)scene->scale * (size_t)scene->scale;
  mzp_picture picture;
  mzp_picture_compose(&picture, scene, status);
  uint8_t *band = mzp_alloc(MZP_MIN(pixels, WRITER_BAND_PIXELS), 3, status);
  png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, status, writer_error,
                                              writer_warning, status, writer_allocate, writer_free);
  png_infop info = png_create_info_struct(png);
  if (mzp_ok(status)) {
    png_set_write_fn(png, out, writer_append, writer_flush);
    write_png_guarded(png, info, &picture, band, status);
  }
  png_destroy_write_struct(&png, &info);
  mzp_free(band);
  mzp_picture_release(&picture);
}

#else

bool mzp_check_png(const mzp_grid *, int32_t, mzp_status *status) {
  return mzp_fail(status, "output \"png\" needs libpng, and this build was made with PNG=0; use "
                          "{\"output\":\"svg\"}, or build again with PNG=1");
}

void mzp_draw_png(const mzp_scene *scene, sqlite3_str *, mzp_status *status) {
  mzp_check_png(scene->grid, scene->scale, status);
}

#endif
