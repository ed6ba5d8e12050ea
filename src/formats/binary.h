/* Numbers from bytes that cannot be trusted: past the end, every one reads as 0. */
#ifndef MYR_FORMATS_BINARY_H
#define MYR_FORMATS_BINARY_H

#include "base/file.h"

static inline myr_bytes myr_bytes_from(myr_bytes bytes, size_t offset) {
    return offset < bytes.size ? (myr_bytes){bytes.data + offset, bytes.size - offset}
                               : (myr_bytes){0};
}

static inline uint32_t myr_read_u16(myr_bytes bytes, size_t offset, bool big_endian) {
    bytes = myr_bytes_from(bytes, offset);
    if (bytes.size < 2)
        return 0;
    return (uint32_t)bytes.data[!big_endian] << 8 | bytes.data[big_endian];
}

static inline uint32_t myr_read_u32(myr_bytes bytes, size_t offset, bool big_endian) {
    bytes = myr_bytes_from(bytes, offset);
    return myr_read_u16(bytes, big_endian ? 0 : 2, big_endian) << 16 |
           myr_read_u16(bytes, big_endian ? 2 : 0, big_endian);
}

#endif
