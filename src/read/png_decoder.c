/* PNG by libpng, a row at a time. Samples are taken as stored: no gamma, profile or background. */
#include "read/image.h"

#if MAZEPATH_PNG
#include "base/aligned.h"
#include <png.h>

typedef struct {
  mzp_image *image;
  mzp_status *status;
  mzp_text rest;
  png_structp png;
  png_infop info;
  uint8_t *row;
  mzp_pixel palette[PNG_MAX_PALETTE_LENGTH];
} png_decoding;

static void on_png_error(png_structp png, png_const_charp message) {
  mzp_fail(png_get_error_ptr(png), "the PNG is damaged: %s", message);
  png_longjmp(png, 1);
}

static void on_png_warning(png_structp, png_const_charp) {}

static png_voidp allocate_for_png(png_structp png, png_alloc_size_t size) {
  return mzp_alloc_aligned(size, png_get_mem_ptr(png));
}

static void free_for_png(png_structp, png_voidp block) {
  mzp_free_aligned(block);
}

static void feed_png(png_structp png, png_bytep out, size_t size) {
  png_decoding *decoding = png_get_io_ptr(png);
  if (size > decoding->rest.size || !mzp_keep_going(decoding->status, size))
    png_error(png, "it is cut short");
  memcpy(out, decoding->rest.bytes, size);
  decoding->rest = mzp_after(decoding->rest, size);
}

static bool check_png_size(const png_decoding *decoding, uint32_t rows, uint32_t cols) {
  enum { BEST_DEFLATE_RATIO = 1032 };
  if (!mzp_grid_check_extent(rows, cols, 0, 0, decoding->status)) return false;
  uint64_t bits = (uint64_t)rows * cols * png_get_channels(decoding->png, decoding->info) *
                  png_get_bit_depth(decoding->png, decoding->info);
  return bits / 8 / BEST_DEFLATE_RATIO <= decoding->rest.size ||
         mzp_fail(decoding->status,
                  "the PNG is cut short: it claims %u x %u pixels, but only %lld bytes follow",
                  cols, rows, (long long)decoding->rest.size);
}

/* A place past the palette's end is black, as libpng would show it. */
static void take_png_palette(png_decoding *decoding) {
  png_colorp colours = nullptr;
  png_bytep alphas = nullptr;
  int colour_count = 0, alpha_count = 0;
  png_get_PLTE(decoding->png, decoding->info, &colours, &colour_count);
  png_get_tRNS(decoding->png, decoding->info, &alphas, &alpha_count, nullptr);
  for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
    int sum = i < colour_count ? colours[i].red + colours[i].green + colours[i].blue : 0;
    decoding->palette[i] = (mzp_pixel){(uint32_t)sum, i < alpha_count ? alphas[i] : 255U, 255};
  }
  decoding->image->palette = decoding->palette;
  png_set_check_for_invalid_index(decoding->png, 0);
}

/* libpng's conversions take longer than all else, so only those that are needed are asked for. */
static void choose_png_samples(png_decoding *decoding, bool interlaced) {
  png_structp png = decoding->png;
  bool keeps_bits = png_get_bit_depth(png, decoding->info) == 1 && !interlaced;
  if (png_get_color_type(png, decoding->info) == PNG_COLOR_TYPE_PALETTE) {
    take_png_palette(decoding);
    if (!keeps_bits) png_set_packing(png);
  } else if (!keeps_bits || png_get_valid(png, decoding->info, PNG_INFO_tRNS)) {
    png_set_expand(png);
  }
  png_read_update_info(png, decoding->info);
  decoding->image->channels = png_get_channels(png, decoding->info);
  decoding->image->maxval = (1U << png_get_bit_depth(png, decoding->info)) - 1;
}

static void decode_png_rows(png_decoding *decoding, size_t rows, size_t cols) {
  for (size_t row = 0; row < rows && mzp_ok(decoding->status); row++) {
    png_read_row(decoding->png, decoding->row, nullptr);
    if (decoding->image->maxval == 1)
      mzp_image_put_bits(decoding->image, row * cols, decoding->row, cols, false);
    else
      mzp_image_put(decoding->image, row * cols, decoding->row, cols);
  }
}

/* Each pass is a small image of its own; libpng could merge them only in a buffer for the whole. */
static void decode_png_passes(png_decoding *decoding, int rows, int cols) {
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
    int count = PNG_PASS_COLS(cols, pass);
    for (int row = PNG_PASS_START_ROW(pass); count && row < rows && mzp_ok(decoding->status);
         row += PNG_PASS_ROW_OFFSET(pass)) {
      png_read_row(decoding->png, decoding->row, nullptr);
      mzp_put_words(&decoding->image->words,
                    (size_t)row * (size_t)cols + (size_t)PNG_PASS_START_COL(pass),
                    (size_t)PNG_PASS_COL_OFFSET(pass), decoding->row, (size_t)count);
    }
  }
}

static void decode_whole_png(png_decoding *decoding) {
  png_structp png = decoding->png;
  png_set_read_fn(png, decoding, feed_png);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
  /* Skips every chunk but IHDR, PLTE, tRNS, IDAT and IEND. */
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  png_read_info(png, decoding->info);
  uint32_t rows = png_get_image_height(png, decoding->info);
  uint32_t cols = png_get_image_width(png, decoding->info);
  if (!check_png_size(decoding, rows, cols)) return;
  bool interlaced = png_get_interlace_type(png, decoding->info) != PNG_INTERLACE_NONE;
  choose_png_samples(decoding, interlaced);
  decoding->row = mzp_alloc(png_get_rowbytes(png, decoding->info), 1, decoding->status);
  if (!decoding->row || !mzp_image_begin(decoding->image, rows, cols)) return;
  if (interlaced)
    decode_png_passes(decoding, (int)rows, (int)cols);
  else
    decode_png_rows(decoding, rows, cols);
  if (mzp_ok(decoding->status)) png_read_end(png, nullptr);
}

/* Errors jump back to here, so all that must then be released is in the caller's struct. */
static void decode_png_or_jump(png_decoding *decoding) {
  if (!setjmp(png_jmpbuf(decoding->png))) decode_whole_png(decoding);
}

bool mzp_decode_png(mzp_image *image, mzp_text bytes) {
  mzp_status *status = image->reader->status;
  png_decoding decoding = {.image = image, .status = status, .rest = bytes};
  decoding.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, status, on_png_error,
                                          on_png_warning, status, allocate_for_png, free_for_png);
  decoding.info = png_create_info_struct(decoding.png);
  if (decoding.info)
    decode_png_or_jump(&decoding);
  else
    mzp_fail(status, "libpng could not start; it may not be the version that was built against");
  png_destroy_read_struct(&decoding.png, &decoding.info, nullptr);
  mzp_free(decoding.row);
  return mzp_ok(status);
}

#else

bool mzp_decode_png(mzp_image *image, mzp_text) {
  return mzp_fail(image->reader->status,
                  "the source is a PNG, but this build has no libpng (PNG=0); "
                  "convert it to PGM, or build with PNG=1");
}

#endif
