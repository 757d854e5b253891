#include "sqlite/call.h"

const mzp_function mzp_edit_functions[] = {{0}};
