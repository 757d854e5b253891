/* Images: decoders hand rows of samples to an mzp_image, and a rule says which pixels are free. */
#ifndef MZP_READ_IMAGE_H
#define MZP_READ_IMAGE_H

#include "read/byte_map.h"
#include "read/word_map.h"

typedef struct {
  uint32_t sum;    /* of red, green and blue */
  uint32_t alpha;  /* `maxval` if opaque */
  uint32_t maxval; /* of one sample */
} mzp_pixel;

/* Asked at least once about each colour that the image has, and about no other. */
typedef struct {
  bool (*is_free)(void *context, mzp_pixel pixel);
  void *context;
} mzp_pixel_rule;

typedef struct {
  mzp_reader *reader;
  mzp_pixel_rule rule;
  size_t channels;          /* grey, grey and alpha, RGB, or RGBA */
  uint32_t maxval;          /* above 255, a sample is two bytes, the high one first */
  const mzp_pixel *palette; /* if not NULL, a pixel is one byte: its place among these 256 */
  mzp_byte_map bytes;
  mzp_word_map words;
} mzp_image;

bool mzp_is_image(mzp_text bytes);

/* By the option threshold. */
bool mzp_read_image(mzp_reader *reader, mzp_text bytes);

bool mzp_read_image_by_rule(mzp_reader *reader, mzp_text bytes, mzp_pixel_rule rule);

/* For decoders, which first set `channels` and `maxval`, and check that the data could hold as many
 * pixels. Those that do not come in reading order go through mzp_put_words, with `words`. */
bool mzp_image_begin(mzp_image *image, int64_t rows, int64_t cols);

/* Puts pixels that follow those put before, from cell `index` on. */
bool mzp_image_put(mzp_image *image, size_t index, const uint8_t *samples, size_t count);

/* Likewise, for pixels of one bit, the first in the top of a byte. Each is XORed with `flip`. */
bool mzp_image_put_bits(mzp_image *image, size_t index, const uint8_t *bits, size_t count,
                        bool flip);

bool mzp_is_netpbm(mzp_text bytes);
bool mzp_decode_netpbm(mzp_image *image, mzp_text bytes);
bool mzp_decode_png(mzp_image *image, mzp_text bytes);

#endif
