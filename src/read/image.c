#include "read/image.h"

static bool is_png(mzp_text bytes) {
  return mzp_begins_with(bytes, "\x89PNG");
}

bool mzp_is_image(mzp_text bytes) {
  return is_png(bytes) || mzp_is_netpbm(bytes);
}

static bool is_free_colour(const mzp_image *image, const uint8_t *samples, size_t index) {
  if (image->palette) return image->rule.is_free(image->rule.context, image->palette[*samples]);
  uint32_t values[4] = {};
  for (size_t i = 0; i < image->channels; i++) {
    values[i] = image->maxval > 255 ? samples[2 * i] * 256U + samples[2 * i + 1] : samples[i];
    if (values[i] <= image->maxval) continue;
    mzp_cell cell = mzp_reader_cell(image->reader, index);
    return mzp_fail(image->reader->status,
                    "the image is damaged: sample %u at (%d, %d) is above its maximum of %u",
                    values[i], cell.row, cell.col, image->maxval);
  }
  mzp_pixel pixel = {image->channels < 3 ? 3 * values[0] : values[0] + values[1] + values[2],
                     image->channels % 2 ? image->maxval : values[image->channels - 1],
                     image->maxval};
  return image->rule.is_free(image->rule.context, pixel);
}

static double meaning_of_pixel(void *image, const uint8_t *samples, size_t index) {
  return is_free_colour(image, samples, index) ? 1 : MZP_MEANS_WALL;
}

static double meaning_of_byte_pixel(void *image, uint8_t byte, size_t index) {
  uint8_t samples[8] = {byte};
  return meaning_of_pixel(image, samples, index);
}

bool mzp_image_begin(mzp_image *image, int64_t rows, int64_t cols) {
  size_t size = image->channels * (image->maxval > 255 ? 2 : 1);
  mzp_word_map_init(&image->words, image->reader, size, meaning_of_pixel, image);
  return mzp_reader_begin(image->reader, rows, cols, false) &&
         mzp_byte_map_init(&image->bytes, image->reader, meaning_of_byte_pixel, image);
}

bool mzp_image_put(mzp_image *image, size_t index, const uint8_t *samples, size_t count) {
  if (image->words.size == 1) return mzp_put_bytes(&image->bytes, index, samples, count);
  return mzp_put_words(&image->words, index, 1, samples, count);
}

bool mzp_image_put_bits(mzp_image *image, size_t index, const uint8_t *bits, size_t count,
                        bool flip) {
  uint8_t samples[1024];
  for (size_t done = 0; done < count; done += sizeof samples) {
    size_t size = MZP_MIN(count - done, sizeof samples);
    for (size_t at = 0; at < size; at += 8, bits++)
      mzp_store64(samples + at, __builtin_bswap64(mzp_bits_to_bytes(*bits ^ flip * 0xFFU)));
    if (!mzp_image_put(image, index + done, samples, size)) return false;
  }
  return true;
}

bool mzp_read_image_by_rule(mzp_reader *reader, mzp_text bytes, mzp_pixel_rule rule) {
  mzp_image image = {.reader = reader, .rule = rule};
  return is_png(bytes) ? mzp_decode_png(&image, bytes) : mzp_decode_netpbm(&image, bytes);
}

/* The numerator and denominator are exact, so a pixel just at the threshold is not above it. */
static bool is_lighter_over_white(void *threshold, mzp_pixel pixel) {
  double full = pixel.maxval, alpha = pixel.alpha;
  return (pixel.sum * alpha + 3 * full * (full - alpha)) * 255 / (3 * full * full) >
         *(double *)threshold;
}

bool mzp_read_image(mzp_reader *reader, mzp_text bytes) {
  double threshold = reader->options->has_threshold ? reader->options->threshold : 205;
  return mzp_reader_honours(reader, MZP_HONOURS_THRESHOLD | MZP_HONOURS_SIZE,
                            "an image, whose walls are set by threshold") &&
         mzp_read_image_by_rule(reader, bytes, (mzp_pixel_rule){is_lighter_over_white, &threshold});
}
