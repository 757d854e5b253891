#include "read/ros.h"
#include "read/image.h"
#include <math.h>

constexpr int ROS_UNKNOWN = -1;
constexpr int ROS_OCCUPIED = 100;
constexpr int ROS_SAVERS_UNKNOWN_GREY = 205;

typedef struct {
  mzp_ros_settings settings;
  bool unknown_is_free;
  bool trusts_saver;                    /* grey 205 is unknown, whatever the thresholds */
  bool overruled_thresholds, has_other; /* met so far: such a grey; one that no saver writes */
} ros_rule;

/* From 0 to 100. Nav2 works in single precision, which settles the greys just at a threshold. */
static int occupancy_of_grey(const mzp_ros_settings *settings, float grey) {
  if (settings->mode == MZP_ROS_RAW)
    return roundf(grey) <= ROS_OCCUPIED ? (int)roundf(grey) : ROS_UNKNOWN;
  float share = settings->negate ? grey / 255 : 1 - grey / 255;
  if (share <= (float)settings->free_thresh) return 0;
  if (share >= (float)settings->occupied_thresh) return ROS_OCCUPIED;
  if (settings->mode == MZP_ROS_TRINARY) return ROS_UNKNOWN;
  float range = (float)(settings->occupied_thresh - settings->free_thresh);
  return (int)roundf((share - (float)settings->free_thresh) / range * ROS_OCCUPIED);
}

static bool is_free_occupancy(const ros_rule *rule, int occupancy) {
  return occupancy == ROS_UNKNOWN ? rule->unknown_is_free : occupancy < ROS_OCCUPIED;
}

static bool is_free_for_robot(void *context, mzp_pixel pixel) {
  ros_rule *rule = context;
  if (pixel.alpha < pixel.maxval) return rule->unknown_is_free;
  float grey = (float)(pixel.sum * 85.0 / pixel.maxval);
  bool is_free = is_free_occupancy(rule, occupancy_of_grey(&rule->settings, grey));
  if (grey != ROS_SAVERS_UNKNOWN_GREY) {
    rule->has_other |= grey != 0 && grey != 254 && grey != 255;
  } else if (rule->trusts_saver && is_free != rule->unknown_is_free) {
    rule->overruled_thresholds = true;
    return !is_free;
  }
  return is_free;
}

static mzp_grid *read_ros_image(mzp_text image, ros_rule *rule, mzp_isa isa, mzp_status *status) {
  mzp_read_options options = {};
  mzp_reader reader = {.options = &options, .isa = isa, .status = status};
  if (mzp_read_image_by_rule(&reader, image, (mzp_pixel_rule){is_free_for_robot, rule}))
    reader.grid->frame = rule->settings.frame;
  return mzp_reader_finish(&reader);
}

static bool parse_yaml_unless_last(mzp_text yaml, mzp_last_yaml *last, mzp_status *status) {
  if (last->size && last->size == yaml.size && memcmp(last->text, yaml.bytes, yaml.size) == 0)
    return true;
  last->size = 0;
  if (!mzp_parse_ros_yaml(yaml, &last->settings, status)) return false;
  if (yaml.size <= sizeof last->text) memcpy(last->text, yaml.bytes, last->size = yaml.size);
  return true;
}

mzp_grid *mzp_read_ros(mzp_text image, mzp_text yaml, mzp_last_yaml *last, mzp_cell_fate unknown,
                       mzp_isa isa, mzp_status *status) {
  if (!mzp_is_image(image)) {
    if (mzp_is_image(yaml))
      mzp_fail(status,
               "the arguments are the wrong way round: the image comes first, then its YAML");
    else if (mzp_check_not_foreign(image, status))
      mzp_fail(status, "image is neither a PNG nor a Netpbm image (PGM); convert it to one");
    return nullptr;
  }
  if (!parse_yaml_unless_last(yaml, last, status)) return nullptr;
  ros_rule rule = {.settings = last->settings, .unknown_is_free = unknown == MZP_AS_FREE};
  rule.trusts_saver = rule.settings.mode == MZP_ROS_TRINARY;
  mzp_grid *grid = read_ros_image(image, &rule, isa, status);
  if (!grid || !rule.overruled_thresholds || !rule.has_other) return grid;
  mzp_grid_release(grid);
  rule.trusts_saver = false;
  return read_ros_image(image, &rule, isa, status);
}
