/* PBM, PGM and PPM: P1 to P3 spell their samples in decimal, and P4 to P6 hold them in binary. */
#include "read/image.h"

enum { NETPBM_BATCH = 768 }; /* samples decoded at a time: whole pixels */

typedef struct {
  mzp_image *image;
  mzp_text rest;
  char kind; /* '1' to '6' */
  mzp_status *status;
} netpbm_reader;

static mzp_text skip_netpbm_comment(mzp_text text) {
  if (mzp_begins_with(text, "#"))
    while (text.size && *text.bytes != '\n' && *text.bytes != '\r') text = mzp_after(text, 1);
  return text;
}

static mzp_text skip_netpbm_blanks(mzp_text text) {
  while ((text = skip_netpbm_comment(text)).size && mzp_is_space(*text.bytes))
    text = mzp_after(text, 1);
  return text;
}

/* A number must follow, since a picture in characters may well begin "P1" or "P2#". */
bool mzp_is_netpbm(mzp_text bytes) {
  if (bytes.size < 3 || bytes.bytes[0] != 'P' || bytes.bytes[1] < '1' || bytes.bytes[1] > '6')
    return false;
  mzp_text rest = skip_netpbm_blanks(mzp_after(bytes, 2));
  if (!rest.size) return mzp_is_space(bytes.bytes[2]);
  return rest.size < bytes.size - 2 && (mzp_is_digit(*rest.bytes) || *rest.bytes == '-');
}

static bool take_netpbm_number(netpbm_reader *netpbm, size_t most_digits, const char *what,
                               int64_t *number) {
  mzp_text rest = skip_netpbm_blanks(netpbm->rest);
  size_t digits = 0;
  *number = 0;
  for (; digits < MZP_MIN(rest.size, most_digits) && mzp_is_digit(rest.bytes[digits]); digits++)
    *number = *number * 10 + (rest.bytes[digits] - '0');
  netpbm->rest = mzp_after(rest, digits);
  bool runs_on = most_digits > 1 && netpbm->rest.size && !mzp_is_space(*netpbm->rest.bytes) &&
                 *netpbm->rest.bytes != '#';
  if (digits && !runs_on) return true;
  return mzp_fail(netpbm->status, "the Netpbm image is %s where %s should be",
                  rest.size ? "damaged: it has no usable number" : "cut short: it ends", what);
}

enum { NETPBM_MOST_DIGITS = 15 };

/* The usual sample: one blank, then up to three digits, then another blank. */
MZP_INLINE bool take_short_sample(mzp_text *rest, int64_t *sample) {
  const char *at = rest->bytes;
  if (rest->size < 5 || !mzp_is_space(at[0]) || !mzp_is_digit(at[1])) return false;
  size_t size = 2;
  int value = at[1] - '0';
#pragma GCC unroll 2
  for (; size < 4; size++) {
    if (!mzp_is_digit(at[size])) break;
    value = value * 10 + (at[size] - '0');
  }
  if (!mzp_is_space(at[size])) return false;
  *sample = value;
  *rest = mzp_after(*rest, size);
  return true;
}

static bool take_plain_samples(netpbm_reader *netpbm, uint8_t *restrict out, size_t count) {
  bool is_bitmap = netpbm->kind == '1';
  uint32_t maxval = netpbm->image->maxval;
  for (size_t i = 0; i < count; i++) {
    int64_t sample = 0;
    if ((is_bitmap || !take_short_sample(&netpbm->rest, &sample)) &&
        !take_netpbm_number(netpbm, is_bitmap ? 1 : NETPBM_MOST_DIGITS, "a pixel", &sample))
      return false;
    if (sample > maxval)
      return mzp_fail(netpbm->status,
                      "the image is damaged: sample %lld is above its maximum of %u",
                      (long long)sample, maxval);
    if (maxval > 255) *out++ = (uint8_t)(sample >> 8);
    *out++ = (uint8_t)(sample ^ is_bitmap); /* in a bitmap 1 is black */
  }
  return true;
}

static void decode_plain_pixels(netpbm_reader *netpbm, size_t size) {
  mzp_image *image = netpbm->image;
  uint8_t samples[2 * NETPBM_BATCH];
  size_t batch = NETPBM_BATCH / image->channels;
  for (size_t index = 0; index < size && mzp_ok(netpbm->status); index += batch) {
    size_t count = MZP_MIN(size - index, batch);
    if (take_plain_samples(netpbm, samples, count * image->channels))
      mzp_image_put(image, index, samples, count);
  }
}

static void decode_binary_pixels(const netpbm_reader *netpbm, size_t rows, size_t cols) {
  const uint8_t *raster = (const uint8_t *)netpbm->rest.bytes;
  if (netpbm->kind != '4') {
    mzp_image_put(netpbm->image, 0, raster, rows * cols);
    return;
  }
  for (size_t row = 0; row < rows && mzp_ok(netpbm->status); row++, raster += (cols + 7) / 8)
    mzp_image_put_bits(netpbm->image, row * cols, raster, cols, true);
}

static bool read_netpbm_header(netpbm_reader *netpbm, int64_t *rows, int64_t *cols) {
  int64_t maxval = 1;
  bool is_bitmap = netpbm->kind == '1' || netpbm->kind == '4';
  if (!take_netpbm_number(netpbm, NETPBM_MOST_DIGITS, "the width", cols) ||
      !take_netpbm_number(netpbm, NETPBM_MOST_DIGITS, "the height", rows) ||
      (!is_bitmap && !take_netpbm_number(netpbm, NETPBM_MOST_DIGITS, "the maximum", &maxval)))
    return false;
  if (!*rows || !*cols || maxval < 1 || maxval > 65535)
    return mzp_fail(netpbm->status,
                    "the Netpbm image is damaged: it claims %lld x %lld pixels with a maximum of "
                    "%lld; none may be 0, nor the maximum above 65535",
                    (long long)*cols, (long long)*rows, (long long)maxval);
  netpbm->image->maxval = (uint32_t)maxval;
  netpbm->image->channels = netpbm->kind == '3' || netpbm->kind == '6' ? 3 : 1;
  return mzp_grid_check_extent(*rows, *cols, 0, 0, netpbm->status);
}

/* Exact for the binary kinds, and the least possible for the others. */
static size_t netpbm_raster_size(const netpbm_reader *netpbm, size_t rows, size_t cols) {
  if (netpbm->kind == '4') return rows * ((cols + 7) / 8);
  bool is_wide = netpbm->kind > '4' && netpbm->image->maxval > 255;
  return rows * cols * netpbm->image->channels * (is_wide ? 2 : 1);
}

/* One blank ends the header, and the next byte is a pixel even if it looks like a blank. A CRLF is
 * taken for one only if the pixels then end exactly with the data, or with another CRLF. */
static void step_to_raster(netpbm_reader *netpbm, size_t size) {
  mzp_text rest = skip_netpbm_comment(netpbm->rest);
  bool is_crlf = mzp_begins_with(rest, "\r\n") &&
                 (rest.size == size + 2 ||
                  (rest.size == size + 4 && mzp_text_is(mzp_after(rest, size + 2), "\r\n")));
  netpbm->rest = mzp_after(rest, MZP_MIN(rest.size, is_crlf ? 2U : 1U));
}

bool mzp_decode_netpbm(mzp_image *image, mzp_text bytes) {
  netpbm_reader netpbm = {image, mzp_after(bytes, 2), bytes.bytes[1], image->reader->status};
  int64_t rows = 0, cols = 0;
  if (!read_netpbm_header(&netpbm, &rows, &cols)) return false;
  size_t size = netpbm_raster_size(&netpbm, (size_t)rows, (size_t)cols);
  step_to_raster(&netpbm, size);
  if (netpbm.rest.size < size)
    return mzp_fail(netpbm.status,
                    "the Netpbm image is cut short: it claims %lld x %lld pixels, but only %lld "
                    "bytes follow",
                    (long long)cols, (long long)rows, (long long)netpbm.rest.size);
  if (!mzp_image_begin(image, rows, cols)) return false;
  if (netpbm.kind >= '4') {
    decode_binary_pixels(&netpbm, (size_t)rows, (size_t)cols);
    netpbm.rest = mzp_after(netpbm.rest, size);
  } else {
    decode_plain_pixels(&netpbm, (size_t)(rows * cols));
  }
  if (skip_netpbm_blanks(netpbm.rest).size)
    mzp_fail(netpbm.status, "the Netpbm image has more data than the %lld x %lld pixels it claims",
             (long long)cols, (long long)rows);
  return mzp_ok(netpbm.status);
}
