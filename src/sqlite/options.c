#include "sqlite/options.h"
#include "sqlite/tuples.h"
#include <math.h>

typedef enum {
  TAKES_CHOICE, /* stored as an enum: the word's position in `words` */
  TAKES_FLAG,   /* stored as an enum: 1 for false, 2 for true */
  TAKES_WHOLE,  /* stored as an int32_t */
  TAKES_NUMBER, /* stored as a double */
  TAKES_CELL,
  TAKES_LEGEND, /* stored as its JSON */
  TAKES_PLACES  /* read later, when the grid is known */
} option_type;

static_assert(sizeof(mzp_moves) == sizeof(int32_t), "enums are stored as int32_t");
static_assert(+MZP_INDEX_NEVER == +MZP_NO && +MZP_INDEX_NOW == +MZP_YES, "flags agree");

typedef struct {
  mzp_text name;
  option_type type;
  size_t offset;
  const char *expected;
  struct {
    double least, most;
  } range;
  const char *words[7];
} option_spec;

#define OPTION_SPEC(key, kind, field)                                                              \
  .name = {key, sizeof(key) - 1}, .type = (kind), .offset = offsetof(mzp_options, field)

/* In the order of mzp_option. */
static const option_spec OPTION_SPECS[MZP_OPTION_COUNT] = {
    {OPTION_SPEC("moves", TAKES_CHOICE, moves), .expected = "4, 8 or \"any\"",
     .words = {"4", "8", "any"}},
    {OPTION_SPEC("index", TAKES_FLAG, index), .expected = "true or false"},
    {OPTION_SPEC("corners", TAKES_CHOICE, corners), .expected = "\"never\", \"one\" or \"both\"",
     .words = {"never", "one", "both"}},
    {OPTION_SPEC("diagonal_cost", TAKES_NUMBER, diagonal_cost), .expected = "a number from 1 to 2",
     .range = {1, 2}},
    {OPTION_SPEC("turn_cost", TAKES_NUMBER, turn_cost), .expected = "a number from 0 to 1e12",
     .range = {0, MZP_MAX_PRICE}},
    {OPTION_SPEC("avoid", TAKES_PLACES, written)},
    {OPTION_SPEC("links", TAKES_PLACES, written)},
    {OPTION_SPEC("reach", TAKES_CHOICE, reach),
     .expected = "\"exact\", \"adjacent\" or \"closest\"",
     .words = {"exact", "adjacent", "closest"}},
    {OPTION_SPEC("max_distance", TAKES_NUMBER, max_distance), .expected = "a number, 0 or more",
     .range = {0, INFINITY}},
    {OPTION_SPEC("wall", TAKES_LEGEND, reading.wall)},
    {OPTION_SPEC("free", TAKES_LEGEND, reading.free)},
    {OPTION_SPEC("costs", TAKES_LEGEND, reading.costs)},
    {OPTION_SPEC("missing", TAKES_CHOICE, reading.missing), .expected = "\"wall\" or \"free\"",
     .words = {nullptr, "wall", "free"}},
    {OPTION_SPEC("rows", TAKES_WHOLE, reading.rows),
     .expected = "a whole number from 1 to the limit of 2^28", .range = {1, MZP_MAX_CELLS}},
    {OPTION_SPEC("cols", TAKES_WHOLE, reading.cols),
     .expected = "a whole number from 1 to the limit of 2^28", .range = {1, MZP_MAX_CELLS}},
    {OPTION_SPEC("top_left", TAKES_CELL, reading.top_left),
     .expected = "[row,col], whole numbers within the limit of +-2^30",
     .range = {-MZP_MAX_COORDINATE, MZP_MAX_COORDINATE}},
    {OPTION_SPEC("resolution", TAKES_NUMBER, reading.resolution),
     .expected = "a number from 1e-12 to 1e12", .range = {1e-12, 1e12}},
    {OPTION_SPEC("format", TAKES_CHOICE, reading.format),
     .expected = "\"characters\" or \"table\" (what maze_render draws is set by output)",
     .words = {nullptr, "characters", "table"}},
    {OPTION_SPEC("type", TAKES_CHOICE, reading.type),
     .expected = "\"uint8\", \"int8\", \"uint16\", \"int32\", \"float32\" or \"float64\"",
     .words = {nullptr, "uint8", "int8", "uint16", "int32", "float32", "float64"}},
    {OPTION_SPEC("header", TAKES_FLAG, reading.header), .expected = "true or false"},
    {OPTION_SPEC("row_labels", TAKES_FLAG, reading.row_labels), .expected = "true or false"},
    {OPTION_SPEC("threshold", TAKES_NUMBER, reading.threshold),
     .expected = "a number from 0 to 255", .range = {0, 255}},
    {OPTION_SPEC("unknown", TAKES_CHOICE, reading.unknown), .expected = "\"wall\" or \"free\"",
     .words = {nullptr, "wall", "free"}},
    {OPTION_SPEC("output", TAKES_CHOICE, output), .expected = "\"text\", \"svg\" or \"png\"",
     .words = {"text", "svg", "png"}},
    {OPTION_SPEC("scale", TAKES_WHOLE, scale), .expected = "a whole number from 1 to 1000",
     .range = {1, 1000}},
    {OPTION_SPEC("marks", TAKES_PLACES, written)},
    {OPTION_SPEC("heat", TAKES_PLACES, written)},
    {OPTION_SPEC("end", TAKES_CHOICE, end), .expected = "\"start\", \"last\" or \"any\"",
     .words = {"start", "last", "any"}},
    {OPTION_SPEC("order", TAKES_CHOICE, order), .expected = "\"best\" or \"given\"",
     .words = {"best", "given"}},
};

const char *mzp_option_name(mzp_option option) {
  return OPTION_SPECS[option].name.bytes;
}

bool mzp_refuse_options(const mzp_options *options, unsigned set, const char *reason,
                        mzp_status *status) {
  unsigned refused = options->given & set;
  return !refused ||
         mzp_fail(status, "option %s %s", OPTION_SPECS[__builtin_ctz(refused)].name.bytes, reason);
}

/* Room for any key, word or number with every character escaped. */
typedef struct {
  char bytes[128];
} option_word;

/* A token as it stands, or a string's content. */
static mzp_text option_word_of(const mzp_token *token, option_word *room) {
  if (token->kind != MZP_TOKEN_STRING || token->text.size > sizeof *room) return token->text;
  return (mzp_text){room->bytes, mzp_unquote(token->text, room->bytes)};
}

/* NAN if the value is neither a number nor a string that holds one. */
static double option_number(const mzp_token *value) {
  option_word room;
  double number = 0;
  if (value->kind == MZP_TOKEN_NUMBER) return value->number;
  return mzp_parse_number(option_word_of(value, &room), &number) ? number : NAN;
}

/* These two give the enum's value, or NAN. */
static double option_choice(const option_spec *spec, const mzp_token *value) {
  option_word room;
  mzp_text word = option_word_of(value, &room);
  if (value->kind == MZP_TOKEN_NUMBER && (value->number == 4 || value->number == 8))
    word = (mzp_text){value->number == 4 ? "4" : "8", 1};
  for (size_t i = 0; i < MZP_COUNT_OF(spec->words); i++)
    if (spec->words[i] && mzp_text_is(word, spec->words[i])) return (double)i;
  return NAN;
}

static double option_flag(const mzp_token *value) {
  option_word room;
  mzp_text word = option_word_of(value, &room);
  if (mzp_text_is(word, "false")) return MZP_NO;
  if (mzp_text_is(word, "true")) return MZP_YES;
  double number = option_number(value);
  return number == 0 || number == 1 ? (double)MZP_NO + number : NAN;
}

static bool option_is_whole(const option_spec *spec, double number) {
  return number >= spec->range.least && number <= spec->range.most && number == (int32_t)number;
}

static bool store_top_left(void *context, const mzp_tuple *tuple, mzp_status *) {
  mzp_read_options *reading = context;
  const option_spec *spec = &OPTION_SPECS[MZP_OPTION_TOP_LEFT];
  reading->has_top_left =
      option_is_whole(spec, tuple->numbers[0]) && option_is_whole(spec, tuple->numbers[1]);
  if (reading->has_top_left)
    reading->top_left = (mzp_cell){(int32_t)tuple->numbers[0], (int32_t)tuple->numbers[1]};
  return true;
}

/* False if the value is not one that the option takes. */
static bool store_option(const option_spec *spec, const mzp_token *value, mzp_options *options,
                         mzp_status *status) {
  char *field = (char *)options + spec->offset;
  double number = NAN;
  switch (spec->type) {
  case TAKES_PLACES:
    return true;
  case TAKES_LEGEND:
    memcpy(field, &value->text, sizeof value->text);
    return true;
  case TAKES_CELL: {
    mzp_tuple_reader reader = {"option top_left", spec->expected,   2, 2, 0,
                               store_top_left,    &options->reading};
    return mzp_read_tuples(value->text, &reader, status) && options->reading.has_top_left;
  }
  case TAKES_NUMBER:
    number = option_number(value) + 0.0; /* -0 + 0 is 0 */
    memcpy(field, &number, sizeof number);
    return number >= spec->range.least && number <= spec->range.most;
  case TAKES_WHOLE:
    number = option_number(value);
    if (!option_is_whole(spec, number)) return false;
    break;
  case TAKES_CHOICE:
    number = option_choice(spec, value);
    break;
  case TAKES_FLAG:
    number = option_flag(value);
    break;
  }
  if (isnan(number)) return false;
  int32_t whole = (int32_t)number;
  memcpy(field, &whole, sizeof whole);
  return true;
}

/* Names the options that would have done. */
static bool fail_option_key(const char *format, mzp_text key, unsigned accepted,
                            mzp_status *status) {
  char names[512] = "";
  size_t size = 0;
  for (int option = 0; option < MZP_OPTION_COUNT; option++) {
    if (!(accepted >> option & 1)) continue;
    sqlite3_snprintf((int)(sizeof names - size), names + size, "%s%s", size ? ", " : "",
                     OPTION_SPECS[option].name.bytes);
    size = strlen(names);
  }
  return mzp_fail(status, format, MZP_SHOWN(key), names);
}

/* Such a rule asks for nothing, so it is harmless even where the option does not apply. */
static bool is_idle_rule(int option, const mzp_token *value) {
  return (option == MZP_OPTION_CORNERS && mzp_text_is(value->text, "\"never\"")) ||
         (option == MZP_OPTION_TURN_COST && value->kind == MZP_TOKEN_NUMBER &&
          value->number == 0) ||
         (option == MZP_OPTION_LINKS && mzp_text_is(value->text, "[]"));
}

static bool read_option(const mzp_token *key, const mzp_token *value, unsigned accepted,
                        unsigned *seen, mzp_options *options, mzp_status *status) {
  option_word room;
  mzp_text name = option_word_of(key, &room);
  int option = 0;
  const option_spec *spec = OPTION_SPECS;
  for (; spec->name.size != name.size || memcmp(spec->name.bytes, name.bytes, name.size) != 0;
       spec++)
    if (++option == MZP_OPTION_COUNT)
      return fail_option_key("unknown option %.*s; this function takes %s", key->text, accepted,
                             status);
  if (*seen >> option & 1) return mzp_fail(status, "option %s is given twice", spec->name.bytes);
  *seen |= 1U << option;
  if (value->kind == MZP_TOKEN_WORD && value->text.bytes[0] == 'n') return true;
  if (accepted & MZP_TAKES(MOVES) && is_idle_rule(option, value)) return true;
  if (!(accepted >> option & 1))
    return fail_option_key("option %.*s does not apply to this function, which takes %s", name,
                           accepted, status);
  options->given |= 1U << option;
  options->written[option] = value->text;
  return store_option(spec, value, options, status) ||
         mzp_fail(status, "option %s must be %s, not %.*s", spec->name.bytes, spec->expected,
                  MZP_SHOWN(value->text));
}

/* False with a good status if the text is not an object. */
static bool read_option_object(mzp_text rest, unsigned accepted, mzp_options *options,
                               mzp_status *status) {
  if (mzp_next_token(&rest).kind != MZP_TOKEN_OPEN_OBJECT) return false;
  unsigned seen = 0;
  mzp_token key = mzp_next_token(&rest), value;
  while (seen || key.kind != MZP_TOKEN_CLOSE_OBJECT) {
    if (key.kind != MZP_TOKEN_STRING || key.text.bytes[0] != '"' ||
        mzp_next_token(&rest).kind != MZP_TOKEN_COLON ||
        !mzp_next_json(&rest, &value, "options", status) ||
        !read_option(&key, &value, accepted, &seen, options, status))
      return false;
    mzp_token_kind after = mzp_next_token(&rest).kind;
    if (after == MZP_TOKEN_CLOSE_OBJECT) break;
    if (after != MZP_TOKEN_COMMA) return false;
    key = mzp_next_token(&rest);
  }
  return !rest.size || mzp_next_token(&rest).kind == MZP_TOKEN_END;
}

static bool check_option_mix(const mzp_options *options, unsigned accepted, mzp_status *status) {
  enum { DIAGONALS = MZP_TAKES(CORNERS) | MZP_TAKES(DIAGONAL_COST) };
  bool any_angle = options->moves == MZP_MOVES_ANY;
  if (!(accepted & MZP_TAKES_PATH_VALUES) && (any_angle || options->reach == MZP_REACH_CLOSEST))
    return mzp_fail(status,
                    "option %s applies only to maze_shortest_path, maze_path and maze_path_json",
                    any_angle ? "moves \"any\"" : "reach \"closest\"");
  if (any_angle)
    return mzp_refuse_options(options, DIAGONALS | MZP_TAKES(TURN_COST) | MZP_TAKES(LINKS),
                              "cannot be combined with moves \"any\"; use moves 8", status);
  return options->moves == MZP_MOVES_8 ||
         mzp_refuse_options(options, DIAGONALS,
                            "needs \"moves\":8, since four moves have no diagonals", status);
}

bool mzp_parse_options(mzp_text json, unsigned accepted, mzp_options *options, mzp_status *status) {
  memset(options, 0, offsetof(mzp_options, reading));
  options->reading = (mzp_read_options){};
  if (!json.bytes) return true;
  if (!read_option_object(json, accepted, options, status))
    return mzp_fail(
        status,
        "options must be one JSON object, with its keys and strings in double quotes, not '%.*s'",
        MZP_SHOWN(json));
  options->reading.has_threshold = options->given & MZP_TAKES(THRESHOLD);
  return check_option_mix(options, accepted, status);
}
