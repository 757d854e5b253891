/* Included ahead of every source file of the "eager" build, in which each loop looks for an
 * interrupt on every turn. Small grids then reach every way out that large ones have. */
#include "base/status.h"

#define mzp_keep_going(status, work) ((void)(work), mzp_poll_interrupt(status))
