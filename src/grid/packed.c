/* Version 1 of the packed format: a fixed header; the resolution, origin and palette where there
 * are any; a plane of free bits; a plane for each bit of the kinds, or the free cells' costs. */
#include "grid/packed.h"
#include "base/bit_strings.h"
#include "grid/packed_plane.h"
#include <math.h>

static const uint8_t PACKED_MAGIC[] = {0x9A, 'M', 'Z', 'P'};

enum {
  PACKED_VERSION = 1,
  PACKED_AT_VERSION = 4,
  PACKED_AT_FLAGS = 5,
  PACKED_AT_PALETTE_COUNT = 6,
  PACKED_AT_CHECKSUM = 8,
  PACKED_AT_SIZE = 12,
  PACKED_AT_TOP_LEFT = 20,
  PACKED_HEADER = 28,
  PACKED_MAX_KIND_BITS = 8
};

enum { PACKED_RESOLUTION = 1, PACKED_ORIGIN = 2, PACKED_CELL_COSTS = 4, PACKED_KNOWN_FLAGS = 7 };

static uint64_t mix_word(uint64_t state, uint64_t word) {
  state += word * 0xBF58476D1CE4E5B9U;
  return (state << 31 | state >> 33) * 0x9E3779B97F4A7C15U;
}

/* Of all but its own four bytes. Four lanes keep the multiplier busy. */
static uint32_t packed_checksum(const uint8_t *bytes, size_t size) {
  uint64_t a = mzp_load64(bytes), b = size, c = 1, d = 2;
  uint8_t padded[32] = {};
  for (size_t at = PACKED_AT_SIZE; at < size; at += sizeof padded) {
    const uint8_t *block =
        size - at < sizeof padded ? memcpy(padded, bytes + at, size - at) : bytes + at;
    a = mix_word(a, mzp_load64(block));
    b = mix_word(b, mzp_load64(block + 8));
    c = mix_word(c, mzp_load64(block + 16));
    d = mix_word(d, mzp_load64(block + 24));
  }
  uint64_t sum = mix_word(mix_word(a, b), mix_word(c, d));
  return (uint32_t)(sum ^ sum >> 32);
}

static int kind_bits_for(int palette_count) {
  int bits = 0;
  while (1 << bits < palette_count) bits++;
  return bits;
}

bool mzp_is_packed(mzp_text bytes) {
  return bytes.size >= sizeof PACKED_MAGIC &&
         memcmp(bytes.bytes, PACKED_MAGIC, sizeof PACKED_MAGIC) == 0;
}

/* Packing. */

static uint8_t *put_doubles(uint8_t *out, const double *values, int count) {
  for (int i = 0; i < count; i++, out += 8) {
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): a lone value has a count of 1 */
    double value = values[i] + 0.0; /* -0 + 0 is 0 */
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    mzp_store64(out, bits);
  }
  return out;
}

static void put_int32_pair(uint8_t *out, int32_t first, int32_t second) {
  mzp_store64(out, (uint32_t)first | (uint64_t)(uint32_t)second << 32);
}

/* All that comes before the planes, but for the checksum. */
static uint8_t *put_header(const mzp_grid *grid, int palette_count, uint8_t *bytes) {
  const mzp_frame *frame = &grid->frame;
  bool scaled = frame->resolution != 1;
  memcpy(bytes, PACKED_MAGIC, sizeof PACKED_MAGIC);
  bytes[PACKED_AT_VERSION] = PACKED_VERSION;
  bytes[PACKED_AT_FLAGS] =
      (uint8_t)((scaled ? PACKED_RESOLUTION : 0) | (frame->in_world ? PACKED_ORIGIN : 0) |
                (grid->costs ? PACKED_CELL_COSTS : 0));
  bytes[PACKED_AT_PALETTE_COUNT] = (uint8_t)palette_count;
  bytes[PACKED_AT_PALETTE_COUNT + 1] = (uint8_t)(palette_count >> 8);
  put_int32_pair(bytes + PACKED_AT_SIZE, grid->rows, grid->cols);
  put_int32_pair(bytes + PACKED_AT_TOP_LEFT, frame->top, frame->left);
  uint8_t *out = put_doubles(bytes + PACKED_HEADER, &frame->resolution, scaled);
  out = put_doubles(out, frame->origin, frame->in_world ? 3 : 0);
  return put_doubles(out, grid->kinds ? grid->palette->costs : &grid->min_cost, palette_count);
}

static uint8_t *put_kinds(const mzp_grid *grid, uint8_t *out, mzp_status *status) {
  size_t cells = mzp_grid_size(grid);
  const uint8_t *kinds = grid->kinds;
  uint8_t *plane = mzp_alloc(mzp_bits_size(cells), 1, status);
  for (int bit = 0; bit < kind_bits_for(grid->palette->count) && mzp_ok(status); bit++) {
    for (size_t at = 0; at < cells && mzp_keep_going(status, 1); at += 8)
      plane[at / 8] = (uint8_t)mzp_bytes_to_bits(mzp_load64(kinds + at) >> bit);
    if (mzp_ok(status)) out = mzp_plane_write(plane, cells, (size_t)grid->cols, out, status);
  }
  mzp_free(plane);
  return out;
}

static uint8_t *put_cell_costs(const mzp_grid *grid, uint8_t *out, mzp_status *status) {
  size_t cells = mzp_grid_size(grid);
  for (size_t at = 0; at < cells && mzp_keep_going(status, 64); at += 64) {
    const double *costs = grid->costs + at;
    for (uint64_t bits = mzp_load64(grid->free_bits + at / 8); bits; bits &= bits - 1)
      out = put_doubles(out, costs + __builtin_ctzll(bits), 1);
  }
  return out;
}

uint8_t *mzp_pack(const mzp_grid *grid, size_t *size, mzp_status *status) {
  size_t cells = mzp_grid_size(grid), cost_bytes = grid->costs ? grid->free_count * 8 : 0;
  int palette_count = grid->kinds ? grid->palette->count : !grid->costs && grid->min_cost != 1;
  if (cost_bytes && cost_bytes > (size_t)sqlite3_limit(status->db, SQLITE_LIMIT_LENGTH, -1)) {
    mzp_fail_code(status, SQLITE_TOOBIG);
    return nullptr;
  }
  size_t most = PACKED_HEADER + 8 * (size_t)(4 + palette_count) + cost_bytes +
                (size_t)(1 + kind_bits_for(palette_count)) * mzp_plane_bound(cells);
  uint8_t *bytes = mzp_alloc(most, 1, status);
  if (!bytes) return nullptr;
  uint8_t *out = put_header(grid, palette_count, bytes);
  out = mzp_plane_write(grid->free_bits, cells, (size_t)grid->cols, out, status);
  if (grid->kinds) out = put_kinds(grid, out, status);
  if (grid->costs) out = put_cell_costs(grid, out, status);
  if (!mzp_ok(status)) {
    mzp_free(bytes);
    return nullptr;
  }
  *size = (size_t)(out - bytes);
  put_int32_pair(bytes + PACKED_AT_CHECKSUM, (int32_t)packed_checksum(bytes, *size), grid->rows);
  return bytes;
}

/* Unpacking. */

/* Where the parts of a blob lie. `at` is the first byte not yet accounted for. */
typedef struct {
  const uint8_t *at, *end;
  int32_t rows, cols;
  mzp_frame frame;
  int flags, palette_count;
  const uint8_t *palette, *planes[1 + PACKED_MAX_KIND_BITS];
} packed_parts;

static double double_at(const uint8_t *bytes, size_t position) {
  uint64_t bits = mzp_load64(bytes + 8 * position);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static mzp_cell int32_pair_at(const uint8_t *bytes) {
  uint64_t both = mzp_load64(bytes);
  return (mzp_cell){(int32_t)(uint32_t)both, (int32_t)(uint32_t)(both >> 32)};
}

static bool fail_damaged(mzp_status *status, const char *how) {
  mzp_fail(status, "the packed grid is damaged (%s); make it again from its source with maze_grid",
           how);
  return false;
}

static bool check_envelope(const uint8_t *bytes, size_t size, mzp_status *status) {
  if (size > PACKED_AT_VERSION && bytes[PACKED_AT_VERSION] > PACKED_VERSION)
    return mzp_fail(status,
                    "the packed grid has format version %d, and this release reads up to %d: it "
                    "needs a newer mazepath, or is damaged",
                    bytes[PACKED_AT_VERSION], PACKED_VERSION);
  if (size < PACKED_HEADER) return fail_damaged(status, "it is cut short");
  if ((uint32_t)mzp_load64(bytes + PACKED_AT_CHECKSUM) != packed_checksum(bytes, size))
    return fail_damaged(status, "its checksum is wrong");
  return true;
}

static bool take_header(packed_parts *parts, mzp_status *status) {
  const uint8_t *bytes = parts->at;
  mzp_cell size = int32_pair_at(bytes + PACKED_AT_SIZE);
  mzp_cell first = int32_pair_at(bytes + PACKED_AT_TOP_LEFT);
  parts->at += PACKED_HEADER;
  parts->rows = size.row;
  parts->cols = size.col;
  parts->flags = bytes[PACKED_AT_FLAGS];
  parts->frame = (mzp_frame){first.row, first.col, 1, parts->flags & PACKED_ORIGIN, {}};
  parts->palette_count = bytes[PACKED_AT_PALETTE_COUNT] | bytes[PACKED_AT_PALETTE_COUNT + 1] << 8;
  if (!bytes[PACKED_AT_VERSION] || parts->flags > PACKED_KNOWN_FLAGS || !size.row != !size.col ||
      parts->palette_count > (parts->flags & PACKED_CELL_COSTS ? 0 : MZP_MAX_KINDS))
    return fail_damaged(status, "its header is impossible");
  return mzp_grid_check_extent(size.row, size.col, first.row, first.col, status);
}

static inline bool check_costs(const uint8_t *costs, size_t count, mzp_status *status) {
  for (size_t i = 0; i < count && mzp_keep_going(status, 1); i++)
    if (!(double_at(costs, i) >= 0 && double_at(costs, i) <= MZP_MAX_COST))
      return fail_damaged(status, "a cost is out of range");
  return mzp_ok(status);
}

static bool take_doubles(packed_parts *parts, mzp_status *status) {
  mzp_frame *frame = &parts->frame;
  size_t scaled = parts->flags & PACKED_RESOLUTION,
         frame_count = scaled + (frame->in_world ? 3 : 0);
  size_t size = 8 * (frame_count + (size_t)parts->palette_count);
  if (size > (size_t)(parts->end - parts->at)) return fail_damaged(status, "it is cut short");
  for (size_t i = 0; i < frame_count; i++) {
    double value = double_at(parts->at, i);
    if (!isfinite(value) || (i < scaled && (value < 1e-12 || value > 1e12)))
      return fail_damaged(status, "its resolution or origin is out of range");
    *(i < scaled ? &frame->resolution : &frame->origin[i - scaled]) = value;
  }
  parts->palette = parts->at + 8 * frame_count;
  parts->at += size;
  return check_costs(parts->palette, (size_t)parts->palette_count, status);
}

static bool take_planes(packed_parts *parts, mzp_status *status) {
  size_t cells = (size_t)parts->rows * (size_t)parts->cols;
  for (int plane = 0; plane <= kind_bits_for(parts->palette_count); plane++) {
    size_t size = mzp_plane_measure(parts->at, (size_t)(parts->end - parts->at), cells);
    if (!size) return fail_damaged(status, "its cells do not match its size");
    parts->planes[plane] = parts->at;
    parts->at += size;
  }
  size_t rest = (size_t)(parts->end - parts->at);
  if (parts->flags & PACKED_CELL_COSTS ? rest % 8 || rest / 8 <= MZP_MAX_KINDS : rest > 0)
    return fail_damaged(status, "its length is wrong");
  return check_costs(parts->at, rest / 8, status);
}

/* A kind past the palette's end takes its last cost, so that any bits at all make a sound grid. */
static void get_kinds(const packed_parts *parts, mzp_grid *grid, mzp_status *status) {
  size_t cells = mzp_grid_size(grid);
  int bits = kind_bits_for(parts->palette_count);
  double costs[MZP_MAX_KINDS];
  for (int kind = 0; kind < 1 << bits; kind++)
    costs[kind] = double_at(parts->palette, (size_t)MZP_MIN(kind, parts->palette_count - 1));
  mzp_grid_use_kinds(grid, costs, 1 << bits, status);
  uint8_t *kinds = grid->kinds;
  for (int bit = 0; bit < bits && mzp_ok(status); bit++) {
    uint8_t *plane = mzp_alloc_zeroed(mzp_bits_size(cells), 1, status);
    if (plane && mzp_plane_read(parts->planes[1 + bit], cells, (size_t)grid->cols, plane, status))
      for (size_t at = 0; at < cells && mzp_keep_going(status, 1); at += 8)
        mzp_store64(kinds + at, mzp_load64(kinds + at) | mzp_bits_to_bytes(plane[at / 8]) << bit);
    mzp_free(plane);
  }
}

static void get_cell_costs(const packed_parts *parts, mzp_grid *grid, mzp_status *status) {
  size_t cells = mzp_grid_size(grid);
  if (mzp_count_bits(grid->free_bits, (cells + 7) / 8) != (size_t)(parts->end - parts->at) / 8) {
    fail_damaged(status, "its costs do not match its free cells");
    return;
  }
  grid->costs = mzp_alloc(cells, sizeof *grid->costs, status);
  for (size_t i = 0, next = 0; i < cells && mzp_keep_going(status, 1); i++)
    grid->costs[i] = mzp_bit(grid->free_bits, i) ? double_at(parts->at, next++) : 0;
}

static bool take_parts(mzp_text bytes, packed_parts *parts, mzp_status *status) {
  const uint8_t *start = (const uint8_t *)bytes.bytes;
  *parts = (packed_parts){.at = start, .end = start + bytes.size};
  if (!mzp_is_packed(bytes)) return fail_damaged(status, "it does not begin as one");
  return check_envelope(start, bytes.size, status) && take_header(parts, status) &&
         take_doubles(parts, status) && take_planes(parts, status);
}

/* Only costs for each cell have to be counted against the decoded cells. */
bool mzp_check_packed(mzp_text bytes, mzp_status *status) {
  packed_parts parts;
  if (take_parts(bytes, &parts, status) && parts.flags & PACKED_CELL_COSTS)
    mzp_grid_release(mzp_unpack(bytes, nullptr, status));
  return mzp_ok(status);
}

mzp_grid *mzp_unpack(mzp_text bytes, void **spare, mzp_status *status) {
  packed_parts parts;
  if (!take_parts(bytes, &parts, status)) return nullptr;
  mzp_grid *grid = mzp_grid_new_reusing(spare, parts.rows, parts.cols, status);
  if (!grid) return nullptr;
  grid->frame = parts.frame;
  if (mzp_plane_read(parts.planes[0], mzp_grid_size(grid), (size_t)grid->cols, grid->free_bits,
                     status)) {
    if (parts.palette_count == 1) grid->min_cost = double_at(parts.palette, 0);
    if (parts.palette_count > 1) get_kinds(&parts, grid, status);
    if (parts.flags & PACKED_CELL_COSTS) get_cell_costs(&parts, grid, status);
  }
  return mzp_grid_finish(grid, status);
}
