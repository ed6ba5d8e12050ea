/* Pair kerning from OpenType's GPOS table. Most fonts of today have no other, and FreeType reads
 * only the older "kern" table. */
#ifndef MYR_FORMATS_KERNING_H
#define MYR_FORMATS_KERNING_H

#include "base/file.h"

/* The pair adjustments of the "kern" feature. They point into the table. */
typedef MYR_ARRAY(myr_bytes) myr_kerning;

/* A damaged table gives fewer pairs, not an error. The caller frees the array. */
myr_status myr_kerning_find(myr_env *env, myr_bytes gpos, myr_kerning *kerning);

/* What to add to the left glyph's advance, in font units. */
int32_t myr_kerning_between(const myr_kerning *kerning, uint32_t left, uint32_t right);

#endif
