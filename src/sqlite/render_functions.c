#include "sqlite/call.h"

const mzp_function mzp_render_functions[] = {{0}};
