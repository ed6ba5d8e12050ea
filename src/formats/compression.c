#include "formats/compression.h"

#define ZLIB_CONST
#include <limits.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { ZLIB_OR_GZIP = MAX_WBITS + 32, LEAST_GROWTH = 4096 };

static const char cut_short[] = "it is cut short";

static myr_status refuse(myr_decoded *decoded, const char *cause) {
    decoded->cause = cause;
    return MYR_ERROR_FORMAT;
}

static int base64_digit(char letter) {
    if (letter >= 'A' && letter <= 'Z')
        return letter - 'A';
    if (letter >= 'a' && letter <= 'z')
        return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9')
        return letter - '0' + 52;
    return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

myr_status myr_base64_decode(myr_env *env, const char *text, size_t length, myr_decoded *decoded,
                             const char **stop) {
    MYR_TRY(MYR_RESERVE(env, *decoded, length / 4 * 3 + 3));
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    bool is_padded = false;
    for (const char *at = text; at < text + length; at++) {
        int digit = base64_digit(*at);
        if (digit >= 0 && !is_padded) {
            bits = bits << 6 | (uint32_t)digit;
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                decoded->items[decoded->count++] = (uint8_t)(bits >> bit_count);
            }
        } else if (*at == '=') {
            is_padded = true;
        } else if (*at != ' ' && *at != '\n' && *at != '\r' && *at != '\t') {
            *stop = at;
            return refuse(decoded, digit < 0 ? "this character is not one of its 64"
                                             : "it goes on after the closing \"=\"");
        }
    }
    *stop = text + length;
    return bit_count == 6 ? refuse(decoded, cut_short) : MYR_OK;
}

/* Memory follows what the stream really holds, not what a file claims. */
static myr_status make_room(myr_env *env, size_t limit, myr_decoded *decoded) {
    return MYR_RESERVE(env, *decoded, MYR_MIN(decoded->count + LEAST_GROWTH, limit + 1));
}

static myr_status lack_memory(myr_env *env) {
    return myr_fail(env, MYR_ERROR_MEMORY, "out of memory while decompressing");
}

static myr_status inflate_all(myr_env *env, z_stream *zlib, size_t limit, myr_decoded *decoded) {
    while (decoded->count <= limit) {
        MYR_TRY(make_room(env, limit, decoded));
        zlib->next_out = decoded->items + decoded->count;
        zlib->avail_out = (uInt)MYR_MIN(decoded->capacity - decoded->count, UINT_MAX);
        int result = inflate(zlib, Z_NO_FLUSH);
        decoded->count = (size_t)(zlib->next_out - decoded->items);
        if (result == Z_STREAM_END)
            return zlib->avail_in ? refuse(decoded, "other data follows its end") : MYR_OK;
        if (result == Z_MEM_ERROR)
            return lack_memory(env);
        if (result == Z_BUF_ERROR)
            return refuse(decoded, cut_short);
        if (result != Z_OK)
            return refuse(decoded, zlib->msg ? zlib->msg : zError(result));
    }
    return MYR_OK;
}

myr_status myr_inflate(myr_env *env, myr_bytes stream, size_t limit, myr_decoded *decoded) {
    z_stream zlib = {.next_in = stream.data, .avail_in = (uInt)MYR_MIN(stream.size, UINT_MAX)};
    if (inflateInit2(&zlib, ZLIB_OR_GZIP) != Z_OK)
        return lack_memory(env);
    myr_status status = inflate_all(env, &zlib, limit, decoded);
    inflateEnd(&zlib);
    return status;
}

static myr_status unzstd_all(myr_env *env, ZSTD_DCtx *zstd, ZSTD_inBuffer in, size_t limit,
                             myr_decoded *decoded) {
    while (decoded->count <= limit) {
        MYR_TRY(make_room(env, limit, decoded));
        ZSTD_outBuffer out = {decoded->items, decoded->capacity, decoded->count};
        size_t result = ZSTD_decompressStream(zstd, &out, &in);
        decoded->count = out.pos;
        if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
            return lack_memory(env);
        if (ZSTD_isError(result))
            return refuse(decoded, ZSTD_getErrorName(result));
        if (in.pos == in.size && result == 0)
            return MYR_OK;
        if (in.pos == in.size && out.pos < out.size)
            return refuse(decoded, cut_short);
    }
    return MYR_OK;
}

myr_status myr_unzstd(myr_env *env, myr_bytes stream, size_t limit, myr_decoded *decoded) {
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    if (!zstd)
        return lack_memory(env);
    myr_status status =
        unzstd_all(env, zstd, (ZSTD_inBuffer){stream.data, stream.size, 0}, limit, decoded);
    ZSTD_freeDCtx(zstd);
    return status;
}
