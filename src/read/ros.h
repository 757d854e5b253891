/* A robot's occupancy map: an image, and the YAML that says how to take it. */
#ifndef MZP_READ_ROS_H
#define MZP_READ_ROS_H

#include "read/read.h"

typedef enum { MZP_ROS_TRINARY, MZP_ROS_SCALE, MZP_ROS_RAW } mzp_ros_mode;

typedef struct {
  mzp_frame frame;
  mzp_ros_mode mode;
  bool negate;
  double free_thresh, occupied_thresh;
} mzp_ros_settings;

bool mzp_parse_ros_yaml(mzp_text text, mzp_ros_settings *settings, mzp_status *status);

/* The YAML that was read last, if it was sound and short. A series of small images often shares
 * one, which takes longer to parse than they do to read. Zeroed, it holds none. */
typedef struct {
  size_t size;
  char text[512];
  mzp_ros_settings settings;
} mzp_last_yaml;

/* `unknown` is what becomes of cells whose occupancy is unknown. */
mzp_grid *mzp_read_ros(mzp_text image, mzp_text yaml, mzp_last_yaml *last, mzp_cell_fate unknown,
                       mzp_isa isa, mzp_status *status);

#endif
