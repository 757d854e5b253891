#include "sqlite/call.h"

const mzp_function mzp_source_functions[] = {{0}};
