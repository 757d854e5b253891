#include "read/legend.h"
#include "read/lines.h"
#include <math.h>
#include <stdlib.h>

/* Of the entries for one value, those from `costs` come first, and so are the ones found. */
static int compare_legend_entries(const void *left, const void *right) {
  const mzp_legend_entry *a = left, *b = right;
  int order = mzp_compare_values(&a->value, &b->value);
  return order ? order : b->from_costs - a->from_costs;
}

static const mzp_legend_entry *find_legend_entry(const mzp_legend *legend, const mzp_value *value) {
  const mzp_legend_entry *entries = legend->entries.items;
  size_t low = 0, high = legend->entries.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (mzp_compare_values(&entries[middle].value, value) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  bool found = low < legend->entries.count && mzp_compare_values(&entries[low].value, value) == 0;
  return found ? &entries[low] : nullptr;
}

static bool add_legend_characters(mzp_legend *legend, mzp_text set, mzp_legend_entry entry,
                                  mzp_status *status) {
  for (size_t size = 0; set.size; set = mzp_after(set, size)) {
    uint32_t character = 0;
    size = mzp_utf8_decode(set, &character);
    if (!size) return mzp_fail(status, "options must be UTF-8");
    entry.value = mzp_text_value((mzp_text){set.bytes, size});
    if (!MZP_APPEND(&legend->entries, entry, status)) return false;
  }
  return true;
}

/* Adds what one token of an option names, with the meaning that `entry` has. */
static bool add_legend_token(mzp_legend *legend, mzp_token token, mzp_legend_entry entry,
                             const char *option, mzp_status *status) {
  bool in_characters = legend->kind != MZP_LEGEND_OF_VALUES;
  if (token.kind < MZP_TOKEN_STRING)
    return mzp_fail(status, "option %s must be a number, a string or a list of those, not %.*s",
                    option, MZP_SHOWN(token.text));
  char *copy = legend->strings + legend->strings_size;
  mzp_text text = {copy, token.text.size};
  if (token.kind == MZP_TOKEN_STRING)
    text.size = mzp_unquote(token.text, copy);
  else
    memcpy(copy, token.text.bytes, text.size);
  legend->strings_size += text.size;
  if (in_characters && token.kind == MZP_TOKEN_STRING)
    return add_legend_characters(legend, text, entry, status);
  entry.value = mzp_text_value(text);
  double number = entry.value.number;
  if (in_characters && !(number >= 0 && number <= 9 && number == floor(number)))
    return mzp_fail(status,
                    "option %s has %.*s, but the source is read as characters, one a cell; put "
                    "characters in a string, or set format to \"table\"",
                    option, MZP_SHOWN(text));
  return MZP_APPEND(&legend->entries, entry, status);
}

static bool add_legend_option(mzp_legend *legend, mzp_text json, double meaning, const char *option,
                              mzp_status *status) {
  if (!json.bytes) return true;
  mzp_legend_entry entry = {.meaning = meaning};
  mzp_token token = mzp_next_token(&json);
  if (token.kind != MZP_TOKEN_OPEN_LIST) {
    token.text.size += json.size;
    return add_legend_token(legend, token, entry, option, status);
  }
  while ((token = mzp_next_token(&json)).kind != MZP_TOKEN_CLOSE_LIST)
    if (token.kind != MZP_TOKEN_COMMA && !add_legend_token(legend, token, entry, option, status))
      return false;
  return true;
}

static bool add_legend_costs(mzp_legend *legend, mzp_text json, mzp_status *status) {
  if (!json.bytes || legend->numbers_are_costs) return true;
  if (json.bytes[0] != '{')
    return mzp_fail(status,
                    "option costs must be \"values\" or an object such as {\"~\":5}, not %.*s",
                    MZP_SHOWN(json));
  while (mzp_next_token(&json).kind != MZP_TOKEN_CLOSE_OBJECT) {
    mzp_token key = mzp_next_token(&json);
    if (key.kind == MZP_TOKEN_CLOSE_OBJECT) break;
    mzp_next_token(&json);
    mzp_token cost = mzp_next_token(&json);
    if (cost.kind != MZP_TOKEN_NUMBER || cost.number < 0 || cost.number > MZP_MAX_COST)
      return mzp_fail(status,
                      "option costs gives %.*s the cost %.*s; a cost is a number from 0 to "
                      "10000000, and walls go in the option wall",
                      MZP_SHOWN(key.text), MZP_SHOWN(cost.text));
    mzp_legend_entry entry = {.meaning = cost.number, .from_costs = true};
    if (!add_legend_token(legend, key, entry, "costs", status)) return false;
  }
  return true;
}

static bool check_legend_entries(const mzp_legend *legend, mzp_status *status) {
  for (size_t i = 0; i < legend->entries.count; i++) {
    const mzp_legend_entry *entry = &legend->entries.items[i];
    if (legend->numbers_are_costs && entry->meaning >= 0 && entry->value.kind == MZP_VALUE_NUMBER)
      return mzp_fail(status,
                      "option free has %.*s, but \"costs\":\"values\" makes every number its own "
                      "cost; name the walls with the option wall",
                      MZP_SHOWN(entry->value.text));
    if (i && compare_legend_entries(entry - 1, entry) == 0 && entry[-1].meaning != entry->meaning)
      return mzp_fail(status, "'%.*s' %s", MZP_SHOWN(entry->value.text),
                      entry->from_costs ? "has two costs in the option costs"
                                        : "is in both the options wall and free");
  }
  return true;
}

/* From 0, or a number named near it such as a wall of 0 or 1, up to the next that is named. */
static void find_own_costs(mzp_legend *legend) {
  legend->own_costs_below = MZP_MAX_COST;
  for (size_t i = 0; i < legend->entries.count; i++) {
    mzp_value named = legend->entries.items[i].value;
    if (named.kind != MZP_VALUE_NUMBER) break;
    if (named.number <= 1)
      legend->own_costs_above = MZP_MAX(legend->own_costs_above, named.number);
    else
      legend->own_costs_below = MZP_MIN(legend->own_costs_below, named.number);
  }
}

bool mzp_legend_init(mzp_legend *legend, const mzp_read_options *options, mzp_legend_kind kind,
                     mzp_status *status) {
  *legend = (mzp_legend){.kind = kind,
                         .has_wall = options->wall.bytes != nullptr,
                         .has_free = options->free.bytes != nullptr,
                         .has_costs = options->costs.bytes != nullptr,
                         .missing = options->missing};
  size_t room = options->wall.size + options->free.size + options->costs.size;
  if (!room) return true;
  legend->numbers_are_costs = mzp_text_is(options->costs, "\"values\"");
  legend->strings = mzp_alloc(room, 1, status);
  if (!legend->strings ||
      !add_legend_option(legend, options->wall, MZP_MEANS_WALL, "wall", status) ||
      !add_legend_option(legend, options->free, 1, "free", status) ||
      !add_legend_costs(legend, options->costs, status))
    return false;
  if (legend->entries.count > 1)
    qsort(legend->entries.items, legend->entries.count, sizeof *legend->entries.items,
          compare_legend_entries);
  if (legend->numbers_are_costs) find_own_costs(legend);
  return check_legend_entries(legend, status);
}

void mzp_legend_release(mzp_legend *legend) {
  mzp_free(legend->entries.items);
  mzp_free(legend->strings);
  *legend = (mzp_legend){};
}

static double default_meaning(const mzp_legend *legend, const mzp_value *value) {
  bool moving_ai = legend->kind == MZP_LEGEND_OF_MOVING_AI;
  if (value->kind == MZP_VALUE_NUMBER) {
    if (moving_ai || (value->number != 0 && value->number != 1)) return MZP_MEANS_NOTHING;
    return value->number == 0 ? 1 : MZP_MEANS_WALL;
  }
  if (value->text.size != 1)
    return !moving_ai && mzp_text_is(value->text, "\xE2\x96\x88") ? MZP_MEANS_WALL
                                                                  : MZP_MEANS_NOTHING;
  char symbol = value->text.bytes[0];
  if (!symbol) return MZP_MEANS_NOTHING;
  if (strchr(moving_ai ? ".GS" : ". SEG", symbol)) return 1;
  return strchr(moving_ai ? "@OTW" : "#", symbol) ? MZP_MEANS_WALL : MZP_MEANS_NOTHING;
}

static double meaning_as_cost(double number) {
  if (number < 0 || isinf(number)) return MZP_MEANS_WALL;
  return number > MZP_MAX_COST ? MZP_MEANS_TOO_MUCH : number;
}

static double meaning_of_missing(const mzp_legend *legend, mzp_value_kind kind) {
  if (legend->missing == MZP_AS_WALL || (kind == MZP_VALUE_NULL && legend->numbers_are_costs))
    return MZP_MEANS_WALL;
  return legend->missing == MZP_AS_FREE ? 1 : MZP_MEANS_NOTHING;
}

double mzp_legend_meaning(const mzp_legend *legend, mzp_value value) {
  const mzp_legend_entry *entry = find_legend_entry(legend, &value);
  if (entry) return entry->meaning;
  if (value.kind >= MZP_VALUE_NULL || mzp_says_missing(value))
    return meaning_of_missing(legend, value.kind);
  if (legend->numbers_are_costs) {
    if (value.kind == MZP_VALUE_NUMBER) return meaning_as_cost(value.number);
    /* Among costs, a word that no option names is likelier a mistyped number than a floor. */
    if (!mzp_only_character(value.text)) return MZP_MEANS_NOTHING;
  }
  if (legend->has_wall) return legend->has_free ? MZP_MEANS_NOTHING : 1;
  return legend->has_free ? MZP_MEANS_WALL : default_meaning(legend, &value);
}

bool mzp_legend_names(const mzp_legend *legend, mzp_value value) {
  return find_legend_entry(legend, &value) != nullptr;
}

bool mzp_legend_has_default(const mzp_legend *legend, mzp_value value) {
  return default_meaning(legend, &value) != MZP_MEANS_NOTHING;
}

static const char *cure_for_unknown(const mzp_legend *legend, mzp_value value) {
  uint32_t symbol = mzp_only_character(value.text);
  if (legend->kind == MZP_LEGEND_OF_CHARACTERS && (symbol == ',' || symbol == ';'))
    return "; if it parts fields, set format to \"table\"";
  if (mzp_says_missing(value)) return ", or set the option missing to \"wall\" or \"free\"";
  if (legend->has_wall || legend->has_free || legend->numbers_are_costs) return "";
  if (legend->kind == MZP_LEGEND_OF_MOVING_AI) return " (by default @OTW are walls and .GS free)";
  return " (by default 1, # and \xE2\x96\x88 are walls, and 0, ., space, S, E and G free)";
}

bool mzp_legend_refuse(const mzp_legend *legend, mzp_value value, mzp_cell cell,
                       mzp_status *status) {
  if (value.kind >= MZP_VALUE_NULL)
    return mzp_fail(status, "cell (%d, %d) %s; set the option missing to \"wall\" or \"free\"",
                    cell.row, cell.col, value.kind == MZP_VALUE_NULL ? "is NULL" : "has no value");
  char spelt[32];
  if (!value.text.bytes) {
    sqlite3_snprintf(sizeof spelt, spelt, "%.15g", value.number);
    value.text = (mzp_text){spelt, strlen(spelt)};
  }
  if (mzp_legend_meaning(legend, value) == MZP_MEANS_TOO_MUCH)
    return mzp_fail(status,
                    "cost %.*s at (%d, %d) is past the limit of 10000000; if it marks a wall, name "
                    "it in the option wall",
                    MZP_SHOWN(value.text), cell.row, cell.col);
  return mzp_fail(status,
                  "value '%.*s' at (%d, %d) is neither a wall nor free; name it in the option "
                  "wall, free or costs%s",
                  MZP_SHOWN(value.text), cell.row, cell.col, cure_for_unknown(legend, value));
}
