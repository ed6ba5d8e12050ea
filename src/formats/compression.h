/* Base64 and compressed streams. These report only a lack of memory: for bad data they give
 * MYR_ERROR_FORMAT and a cause, which the caller reports with its place. */
#ifndef MYR_FORMATS_COMPRESSION_H
#define MYR_FORMATS_COMPRESSION_H

#include "base/file.h"

/* Start it zeroed, and free `items` even on failure. */
typedef struct myr_decoded {
    uint8_t *items;
    size_t count, capacity;
    const char *cause;
} myr_decoded;

/* Skips white space, and needs no padding. On bad data `*stop` is the character at fault. */
myr_status myr_base64_decode(myr_env *env, const char *text, size_t length, myr_decoded *decoded,
                             const char **stop);

/* These stop, with no error, once they have more than `limit` bytes. The first takes zlib and
 * gzip. */
myr_status myr_inflate(myr_env *env, myr_bytes stream, size_t limit, myr_decoded *decoded);
myr_status myr_unzstd(myr_env *env, myr_bytes stream, size_t limit, myr_decoded *decoded);

#endif
