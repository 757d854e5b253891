#include "sqlite/call.h"

const mzp_function mzp_question_functions[] = {{0}};
