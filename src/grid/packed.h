/* A grid as the BLOB that users store. docs/format.md specifies the bytes. */
#ifndef MZP_GRID_PACKED_H
#define MZP_GRID_PACKED_H

#include "base/text.h"
#include "grid/grid.h"

/* Whether the bytes begin as a packed grid of any version does, sound or not. */
bool mzp_is_packed(mzp_text bytes);

/* Equal grids give equal bytes. Release the result with mzp_free. */
uint8_t *mzp_pack(const mzp_grid *grid, size_t *size, mzp_status *status);

/* A finished grid. Damage is an error, found before more than a bit a cell is allocated. `spare` is
 * as for mzp_alloc_reusing. */
mzp_grid *mzp_unpack(mzp_text bytes, void **spare, mzp_status *status);

/* Fails just where mzp_unpack would for damage. */
bool mzp_check_packed(mzp_text bytes, mzp_status *status);

#endif
