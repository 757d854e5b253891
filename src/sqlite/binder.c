#include "sqlite/binder.h"
#include "base/tokenizer.h"
#include "sqlite/connection.h"
#include "sqlite/places.h"

static mzp_query *begin_query(const mzp_call *call, const mzp_options *options) {
  mzp_query *query = &call->lease->query;
  query->map = &call->lease->entry->map;
  query->index = options->index;
  query->byte_limit = call->connection->byte_limit;
  query->listed_starts.count = query->listed_goals.count = 0;
  mzp_rules *rules = &query->rules;
  rules->moves = options->moves;
  rules->corners = options->corners;
  rules->reach = options->reach;
  rules->diagonal_cost = options->diagonal_cost;
  rules->turn_cost = options->turn_cost;
  rules->has_max_distance = options->given & MZP_TAKES(MAX_DISTANCE);
  rules->max_distance = options->max_distance;
  rules->avoid.count = rules->links.count = 0;
  return query;
}

static mzp_query *finish_query(mzp_query *query, const mzp_options *options, mzp_status *status) {
  const mzp_grid *grid = query->map->grid;
  if (options->given & (MZP_TAKES(AVOID) | MZP_TAKES(LINKS))) {
    mzp_place_reader avoided = {.grid = grid, .name = "option avoid"};
    if (!mzp_read_places_option(options, MZP_OPTION_AVOID, &avoided, &query->rules.avoid, status) ||
        !mzp_read_links(options, grid, &query->rules.links, status))
      return nullptr;
  }
  if (options->moves == MZP_MOVES_ANY && grid->min_cost != grid->max_cost) {
    mzp_fail(status,
             "option moves \"any\" needs equal costs, but this grid's costs run from %.15g to "
             "%.15g; use moves 8",
             grid->min_cost, grid->max_cost);
    return nullptr;
  }
  return mzp_query_prepare(query, status) ? query : nullptr;
}

static mzp_query *bind_four_numbers(mzp_call *call, mzp_form form, const mzp_options *options) {
  static const struct {
    const char *numbers[4], *start, *goal;
  } NAMES[] = {{{"start_row", "start_col", "goal_row", "goal_col"}, "start", "goal"},
               {{"row1", "col1", "row2", "col2"}, "first cell", "second cell"}};
  const bool sight = form == MZP_FORM_SIGHT;
  mzp_status *status = call->status;
  double numbers[4];
  for (int i = 0; i < 4; i++)
    if (!mzp_number_argument(call, 1 + i, NAMES[sight].numbers[i], &numbers[i])) return nullptr;
  if (!mzp_map_argument(call, options)) return nullptr;
  mzp_query *query = begin_query(call, options);
  const mzp_grid *grid = query->map->grid;
  mzp_cell start, goal;
  if (grid->rows &&
      !(mzp_locate(grid, numbers[0], numbers[1], NAMES[sight].start, &start, status) &&
        mzp_locate(grid, numbers[2], numbers[3], NAMES[sight].goal, &goal, status) &&
        MZP_APPEND(&query->listed_starts, start, status) &&
        MZP_APPEND(&query->listed_goals, goal, status)))
    return nullptr;
  return finish_query(query, options, status);
}

static bool list_starts(mzp_query *query, mzp_text places, mzp_status *status) {
  mzp_place_reader reader = {query->map->grid, "start", nullptr,
                             query->rules.reach != MZP_REACH_ADJACENT};
  return mzp_read_places(places, &reader, &query->listed_starts, status);
}

static bool list_goals(mzp_query *query, mzp_text places, const char *name, mzp_status *status) {
  mzp_place_reader reader = {query->map->grid, name, &query->listed_starts,
                             query->rules.reach == MZP_REACH_EXACT};
  return mzp_read_places(places, &reader, &query->listed_goals, status);
}

/* What json_array(row, col) makes of a NULL coordinate. */
static bool is_null_cell(mzp_text text) {
  if (!text.size || !memchr(text.bytes, 'n', text.size)) return false;
  int nulls = 0;
  if (mzp_next_token(&text).kind != MZP_TOKEN_OPEN_LIST) return false;
  for (int i = 0; i < 2; i++) {
    mzp_token token = mzp_next_token(&text);
    bool is_null = mzp_text_is(token.text, "null");
    nulls += is_null;
    if (!(is_null || token.kind == MZP_TOKEN_NUMBER) ||
        mzp_next_token(&text).kind != (i ? MZP_TOKEN_CLOSE_LIST : MZP_TOKEN_COMMA))
      return false;
  }
  return nulls && mzp_next_token(&text).kind == MZP_TOKEN_END;
}

static mzp_query *bind_places(mzp_call *call, mzp_form form, const mzp_options *options) {
  mzp_status *status = call->status;
  static const char STARTS[] = "starts, such as '[2,3]' or 'S',",
                    GOALS[] = "goals or stops, such as '[2,3]' or 'G',";
  mzp_text starts = {}, goals = {};
  bool has_starts = form == MZP_FORM_STARTS || form == MZP_FORM_ENDS;
  bool has_goals = form != MZP_FORM_BARE && form != MZP_FORM_STARTS;
  const char *goal = form == MZP_FORM_STOPS ? "stop" : "goal";
  if ((has_starts && !mzp_written_argument(call, 1, STARTS, &starts)) ||
      (has_goals && !mzp_written_argument(call, 1 + has_starts, GOALS, &goals)) ||
      is_null_cell(starts) || is_null_cell(goals) || !mzp_map_argument(call, options))
    return nullptr;
  mzp_query *query = begin_query(call, options);
  if ((has_starts && !list_starts(query, starts, status)) ||
      (has_goals && !list_goals(query, goals, goal, status)))
    return nullptr;
  if (form == MZP_FORM_STOPS && query->listed_goals.count &&
      !MZP_APPEND(&query->listed_starts, query->listed_goals.items[0], status))
    return nullptr;
  return finish_query(query, options, status);
}

static const mzp_options *query_options(mzp_call *call, int at, unsigned accepted) {
  mzp_text json = {};
  mzp_lease *lease = mzp_lease_of(call);
  if (!lease || (!mzp_text_argument(call, at, &json) && !mzp_ok(call->status))) return nullptr;
  return mzp_options_like_last(call, json, accepted, &lease->last);
}

mzp_query *mzp_bind_query(mzp_call *call, mzp_form form, unsigned accepted, mzp_options *copy) {
  bool four_numbers = form >= MZP_FORM_ENDS && call->count >= 5;
  int between = form >= MZP_FORM_ENDS ? 2 + 2 * four_numbers : form != MZP_FORM_BARE;
  const mzp_options *options = query_options(call, 1 + between, accepted | MZP_TAKES_READING);
  if (!options) return nullptr;
  if (copy) *copy = *options;
  return four_numbers ? bind_four_numbers(call, form, options) : bind_places(call, form, options);
}

mzp_query *mzp_bind_query_from(mzp_call *call, const mzp_options *options, mzp_option starts) {
  mzp_query *query = begin_query(call, options);
  mzp_place_reader reader = {query->map->grid, mzp_option_name(starts), nullptr,
                             options->reach != MZP_REACH_ADJACENT};
  if (!mzp_read_places_option(options, starts, &reader, &query->listed_starts, call->status))
    return nullptr;
  return finish_query(query, options, call->status);
}
