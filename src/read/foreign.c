/* Things that users pass for a grid but that are not read. Taken for characters, most would give a
 * puzzling error, and under the option wall some would give a grid. */
#include "read/reader.h"

typedef struct {
  const char *mark, *advice;
} foreign_sign;

#define FOREIGN_UTF16 "UTF-16 or UTF-32 text; save it as UTF-8"
#define FOREIGN_IMAGE(name) "a " name " image; export it as PNG"
#define FOREIGN_TILED                                                                              \
  "; sql/tiled.sql turns a map saved as JSON into cell rows, or export a layer as CSV"
#define FOREIGN_LDTK                                                                               \
  "an LDtk project or level; sql/ldtk.sql turns it into cell rows, or export an IntGrid as CSV"
#define FOREIGN_TUPLES "Python tuples; pass json.dumps() of them"

static const foreign_sign foreign_beginnings[] = {
    {"\xFF\xFE", FOREIGN_UTF16},
    {"\xFE\xFF", FOREIGN_UTF16},
    {"\xFF\xD8\xFF", FOREIGN_IMAGE("JPEG")},
    {"GIF8", FOREIGN_IMAGE("GIF")},
    {"RIFF", FOREIGN_IMAGE("WebP")},
    {"P7\n", FOREIGN_IMAGE("PAM")},
    {"%PDF", "a PDF document; export its page as PNG"},
    {"PK\x03\x04", "a zip archive, such as .xlsx, .ods or .npz; unpack it, or export it as CSV"},
    {"\xD0\xCF\x11\xE0", "an Excel .xls file; export it as CSV"},
    {"\x1F\x8B", "a gzip file; unpack it first"},
    {"\x93NUMPY", "a NumPy .npy file; pass the array's tobytes() with the options cols and type"},
    {"SQLite format 3", "a SQLite database; attach it and select the grid from it"},
    {"version https://git-lfs", "a Git LFS pointer; fetch the file with git lfs pull"},
    {"image:", "a ROS map's YAML; pass it to maze_from_ros, after the image"},
    {"\"[", "a list inside a JSON string; take it out with json_extract(value, '$')"},
    {"[(", FOREIGN_TUPLES},
    {"[,1]", "a matrix as R prints it; save it with write.csv(m, row.names = FALSE)"},
    {"```", "Markdown; remove the fence around the grid"},
};

static const foreign_sign foreign_xml[] = {
    {"<map", "a Tiled map in XML (.tmx)" FOREIGN_TILED},
    {"<svg", "an SVG drawing; export it as PNG"},
    {"<", "XML or HTML; export the grid as CSV or PNG"},
};

static const foreign_sign foreign_json[] = {
    {"LDtk", FOREIGN_LDTK},
    {"\"layerInstances\"", FOREIGN_LDTK},
    {"\"layers\"", "a Tiled map in JSON" FOREIGN_TILED},
    {"{", "a JSON object; take the list of cells out of it with json_extract"},
};

/* The last sign is sure to be there. */
static const char *advice_for_first_sign(mzp_text text, const foreign_sign *signs) {
  while (!mzp_mentions_early(text, signs->mark)) signs++;
  return signs->advice;
}

static bool is_file_name(mzp_text line) {
  static const char endings[][6] = {"txt", "csv",  "tsv", "map", "png",  "pgm",   "pbm",  "ppm",
                                    "pnm", "json", "tmj", "tmx", "ldtk", "ldtkl", "yaml", "yml",
                                    "npy", "xlsx", "jpg", "bmp", "dat",  "bin",   "maze"};
  size_t size = 0;
  while (size < line.size && size < sizeof *endings && line.bytes[line.size - size - 1] != '.')
    size++;
  if (size < 3 || size + 1 >= line.size) return false;
  for (size_t i = 0; i < MZP_COUNT_OF(endings); i++)
    if (strlen(endings[i]) == size &&
        sqlite3_strnicmp(endings[i], line.bytes + line.size - size, (int)size) == 0)
      return true;
  return false;
}

static const char *advice_for_binary(mzp_text bytes) {
  if (mzp_begins_with(bytes, "BM")) return FOREIGN_IMAGE("BMP");
  if (mzp_begins_with(bytes, "II*") || mzp_begins_with(bytes, "MM")) return FOREIGN_IMAGE("TIFF");
  uint8_t head[4] = {};
  memcpy(head, bytes.bytes, MZP_MIN(bytes.size, sizeof head));
  if (MZP_MIN(head[0], head[2]) >= '\n' && (head[1] | head[3]) == 0) return FOREIGN_UTF16;
  return "binary data; for raw cells give the options cols and type";
}

/* As the sqlite3 shell prints them, 0|1|0, or with spaces. */
static bool is_line_of_piped_numbers(mzp_text text) {
  size_t at = 0, end = MZP_MIN(text.size, 1U << 16), pipes = 0;
  for (char last = '|'; at < end && text.bytes[at] != '\n' && text.bytes[at] != '\r'; at++) {
    char byte = text.bytes[at];
    if (byte == ' ') continue;
    if (!mzp_is_digit(byte) && (byte != '|' || last == '|')) return false;
    pipes += byte == '|';
    last = byte;
  }
  return pipes && mzp_is_digit(text.bytes[mzp_trim_end((mzp_text){text.bytes, at}).size - 1]);
}

static const char *advice_for_text(mzp_text text) {
  if (mzp_begins_with(text, "<?xml") || mzp_begins_with(text, "<map ") ||
      mzp_begins_with(text, "<svg") || mzp_begins_with(text, "<!") ||
      mzp_begins_with(text, "<html") || mzp_begins_with(text, "<table"))
    return advice_for_first_sign(text, foreign_xml);
  if (mzp_begins_with(text, "{")) {
    mzp_text rest = mzp_after(text, 1);
    mzp_token key = mzp_next_token(&rest);
    if (key.kind == MZP_TOKEN_STRING && mzp_next_token(&rest).kind == MZP_TOKEN_COLON)
      return advice_for_first_sign(text, foreign_json);
  }
  if (mzp_is_list(text)) return nullptr;
  if (mzp_begins_with(text, "(") &&
      (mzp_mentions_early(text, "0, ") || mzp_mentions_early(text, "1),") ||
       mzp_mentions_early(text, "0),")))
    return FOREIGN_TUPLES;
  if (is_line_of_piped_numbers(text))
    return "a table parted by |; replace that with a comma, or set format to \"characters\"";
  if (mzp_mentions_early(text, "= [") || mzp_mentions_early(text, "= {") ||
      mzp_mentions_early(text, "=[[") || mzp_mentions_early(text, "([[") ||
      ((*text.bytes == '/' || mzp_begins_with(text, "# ")) && mzp_mentions_early(text, "\n[")))
    return "source code; with no comments, pass only the list, from its first bracket to its last";
  if (mzp_begins_with(text, "version 1") && mzp_mentions_early(text, ".map"))
    return "a Moving AI scenario; pass the .map file that it names";
  return nullptr;
}

bool mzp_check_not_foreign(mzp_text bytes, mzp_status *status) {
  enum { HEAD = 256 };
  const char *advice = nullptr;
  for (size_t i = 0; i < MZP_COUNT_OF(foreign_beginnings); i++)
    if (bytes.size && *bytes.bytes == *foreign_beginnings[i].mark &&
        mzp_begins_with(bytes, foreign_beginnings[i].mark))
      advice = foreign_beginnings[i].advice;
  mzp_text head = {bytes.bytes, MZP_MIN(bytes.size, HEAD)};
  if (!advice) advice = mzp_has_byte(head, 0) ? advice_for_binary(bytes) : advice_for_text(bytes);
  if (advice) return mzp_fail(status, "the source looks like %s", advice);
  bytes = mzp_trim_end(bytes);
  if (mzp_has_byte(bytes, '\n') || !is_file_name(bytes)) return true;
  return mzp_fail(status,
                  "the source '%.*s' looks like the name of a file; pass its contents, as "
                  "readfile() does in the shell",
                  MZP_SHOWN(bytes));
}
