/* A ROS map's YAML, by libyaml. Keys that Nav2 does not read are passed over, as they are there. */
#include "read/ros.h"

#if MAZEPATH_YAML
#include <string.h>
#include <yaml.h>

enum {
  ROS_RESOLUTION,
  ROS_ORIGIN,
  ROS_FREE_THRESH,
  ROS_OCCUPIED_THRESH,
  ROS_NEGATE,
  ROS_MODE,
  ROS_KEYS
};

static const struct {
  const char *name, *expected;
} ros_keys[] = {{"resolution", "a number of metres from 1e-9 to 1e9"},
                {"origin", "three numbers, [x, y, yaw]"},
                {"free_thresh", "a number from 0 to 1"},
                {"occupied_thresh", "a number from 0 to 1"},
                {"negate", "0, 1, true or false"},
                {"mode", "trinary, scale or raw"}};

typedef struct {
  yaml_parser_t parser;
  yaml_event_t event;
  int depth; /* of the lists and mappings that are open after the event */
  mzp_status *status;
} ros_yaml;

static bool next_yaml_event(ros_yaml *yaml) {
  enum { DEEPEST = 16 };
  yaml_event_delete(&yaml->event);
  if (!yaml_parser_parse(&yaml->parser, &yaml->event)) {
    if (yaml->parser.error == YAML_MEMORY_ERROR) return mzp_fail_code(yaml->status, SQLITE_NOMEM);
    return mzp_fail(yaml->status, "yaml is not valid YAML at line %d: %s",
                    (int)yaml->parser.problem_mark.line + 1, yaml->parser.problem);
  }
  yaml_event_type_t type = yaml->event.type;
  yaml->depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
  yaml->depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
  return yaml->depth <= DEEPEST ||
         mzp_fail(yaml->status, "yaml is nested more than %d deep", DEEPEST);
}

/* Ends with a NUL; empty if the event is not a scalar. */
static mzp_text yaml_scalar(const ros_yaml *yaml) {
  if (yaml->event.type != YAML_SCALAR_EVENT) return (mzp_text){"", 0};
  return (mzp_text){(const char *)yaml->event.data.scalar.value, yaml->event.data.scalar.length};
}

static bool yaml_number(const ros_yaml *yaml, double least, double most, double *number) {
  return mzp_parse_number(yaml_scalar(yaml), number) && *number >= least && *number <= most;
}

/* The scalar's place among the words, in any case; -1 if it is none of them. */
static int yaml_word(const ros_yaml *yaml, const char *const *words) {
  for (int i = 0; words[i]; i++)
    if (sqlite3_stricmp(yaml_scalar(yaml).bytes, words[i]) == 0) return i;
  return -1;
}

static bool read_ros_origin(ros_yaml *yaml, double *origin) {
  if (yaml->event.type != YAML_SEQUENCE_START_EVENT) return false;
  for (int i = 0; i < 3; i++)
    if (!next_yaml_event(yaml) || !yaml_number(yaml, -1e15, 1e15, &origin[i])) return false;
  return next_yaml_event(yaml) && yaml->event.type == YAML_SEQUENCE_END_EVENT;
}

static bool read_ros_value(ros_yaml *yaml, int key, mzp_ros_settings *settings) {
  static const char *const answers[] = {"0",   "1",   "false", "true", "no",
                                        "yes", "off", "on",    nullptr};
  static const char *const modes[] = {"trinary", "scale", "raw", nullptr};
  if (key == ROS_RESOLUTION) return yaml_number(yaml, 1e-9, 1e9, &settings->frame.resolution);
  if (key == ROS_ORIGIN) return read_ros_origin(yaml, settings->frame.origin);
  if (key == ROS_FREE_THRESH) return yaml_number(yaml, 0, 1, &settings->free_thresh);
  if (key == ROS_OCCUPIED_THRESH) return yaml_number(yaml, 0, 1, &settings->occupied_thresh);
  int word = yaml_word(yaml, key == ROS_NEGATE ? answers : modes);
  if (key == ROS_NEGATE)
    settings->negate = word % 2;
  else
    settings->mode = (mzp_ros_mode)MZP_MAX(word, 0);
  return word >= 0;
}

/* Steps to the last event of a key or value of the outermost mapping. */
static bool pass_yaml_node(ros_yaml *yaml) {
  while (yaml->depth > 1)
    if (!next_yaml_event(yaml)) return false;
  return true;
}

static bool read_ros_pair(ros_yaml *yaml, bool *met, mzp_ros_settings *settings) {
  int key = 0;
  while (key < ROS_KEYS && !mzp_text_is(yaml_scalar(yaml), ros_keys[key].name)) key++;
  if (!pass_yaml_node(yaml) || !next_yaml_event(yaml)) return false;
  if (key == ROS_KEYS) return pass_yaml_node(yaml);
  if (met[key]) return mzp_fail(yaml->status, "yaml has %s twice", ros_keys[key].name);
  met[key] = true;
  return read_ros_value(yaml, key, settings) ||
         mzp_fail(yaml->status, "%s in yaml must be %s; line %d has '%.*s'", ros_keys[key].name,
                  ros_keys[key].expected, (int)yaml->event.start_mark.line + 1,
                  MZP_SHOWN(yaml_scalar(yaml)));
}

static bool read_ros_mapping(ros_yaml *yaml, mzp_text text, mzp_ros_settings *settings) {
  bool met[ROS_KEYS] = {false};
  for (int i = 0; i < 3; i++) /* the starts of the stream, the document and the mapping */
    if (!next_yaml_event(yaml)) return false;
  if (yaml->event.type != YAML_MAPPING_START_EVENT)
    return mzp_fail(yaml->status,
                    "yaml must be the contents of the map's .yaml file, as readfile() gives them, "
                    "not '%.*s'",
                    MZP_SHOWN(text));
  while (next_yaml_event(yaml) && yaml->depth)
    if (!read_ros_pair(yaml, met, settings)) return false;
  for (int key = 0; key < ROS_MODE; key++)
    if (!met[key])
      return mzp_fail(yaml->status, "yaml has no %s, which must be %s", ros_keys[key].name,
                      ros_keys[key].expected);
  return mzp_ok(yaml->status);
}

/* One that was pasted from a web page looks like a space, and YAML takes it for a letter. */
static void blame_no_break_space(mzp_text text, mzp_status *status) {
  int line = 1;
  for (size_t at = 1; status->code == SQLITE_ERROR && at < text.size; at++) {
    line += text.bytes[at - 1] == '\n';
    if (memcmp(text.bytes + at - 1, "\xC2\xA0", 2) != 0) continue;
    char *cause = status->message;
    status->code = SQLITE_OK;
    mzp_fail(status, "%s; line %d has a no-break space, so type a plain one there", cause, line);
    sqlite3_free(cause);
    return;
  }
}

bool mzp_parse_ros_yaml(mzp_text text, mzp_ros_settings *settings, mzp_status *status) {
  enum { LONGEST = 1 << 16 }; /* libyaml allocates past SQLite's heap limit */
  if (text.size > LONGEST)
    return mzp_fail(status, "yaml has %lld bytes, past the limit of %d", (long long)text.size,
                    LONGEST);
  ros_yaml yaml = {.status = status};
  *settings = (mzp_ros_settings){.frame.in_world = true};
  if (!yaml_parser_initialize(&yaml.parser)) return mzp_fail_code(status, SQLITE_NOMEM);
  yaml_parser_set_input_string(&yaml.parser, (const unsigned char *)text.bytes, text.size);
  read_ros_mapping(&yaml, text, settings);
  blame_no_break_space(text, status);
  yaml_event_delete(&yaml.event);
  yaml_parser_delete(&yaml.parser);
  if (settings->mode != MZP_ROS_RAW && settings->free_thresh > settings->occupied_thresh)
    mzp_fail(status, "free_thresh %.15g in yaml is above occupied_thresh %.15g; swap them",
             settings->free_thresh, settings->occupied_thresh);
  return mzp_ok(status);
}

#else

bool mzp_parse_ros_yaml(mzp_text, mzp_ros_settings *, mzp_status *status) {
  return mzp_fail(status,
                  "this build has no libyaml (YAML=0), which ROS maps need; build it with YAML=1");
}

#endif
