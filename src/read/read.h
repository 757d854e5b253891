/* From a user's source, in any format, to a finished grid. */
#ifndef MZP_READ_READ_H
#define MZP_READ_READ_H

#include "base/cpu.h"
#include "base/tokenizer.h"
#include "grid/grid.h"

/* In each of these, 0 means that the option was not given. */
typedef enum { MZP_UNSAID, MZP_NO, MZP_YES } mzp_answer;
typedef enum { MZP_AS_UNSAID, MZP_AS_WALL, MZP_AS_FREE } mzp_cell_fate;
typedef enum { MZP_FORMAT_UNSAID, MZP_FORMAT_CHARACTERS, MZP_FORMAT_TABLE } mzp_format;
typedef enum {
  MZP_RAW_UNSAID,
  MZP_RAW_UINT8,
  MZP_RAW_INT8,
  MZP_RAW_UINT16,
  MZP_RAW_INT32,
  MZP_RAW_FLOAT32,
  MZP_RAW_FLOAT64
} mzp_raw_type;

/* The reading options, each already within its range. Zeroed, none is given. */
typedef struct {
  mzp_text wall, free, costs; /* whole values of sound JSON, whose shape the legend checks */
  mzp_cell_fate missing, unknown;
  mzp_format format;
  mzp_raw_type type;
  mzp_answer header, row_labels;
  int32_t rows, cols;
  bool has_top_left, has_threshold;
  mzp_cell top_left;
  double threshold;
  double resolution;
} mzp_read_options;

/* Recognises the format, the packed one included. An option that the format cannot honour is an
 * error. Symbols can take time and a byte a cell, so they are kept only on request. They may be
 * left in the source: see mzp_grid_follow_source. `spare` is as for mzp_alloc_reusing. */
mzp_grid *mzp_read_grid(mzp_text source, const mzp_read_options *options, bool keep_symbols,
                        void **spare, mzp_isa isa, mzp_status *status);

#endif
