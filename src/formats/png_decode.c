#include "formats/binary.h"
#include "formats/picture_file.h"

#include <spng.h>

enum {
    BEST_DEFLATE_RATIO = 1032,
    MAX_METADATA_BYTES = 256 << 20,
    FIRST_CHUNK_TYPE_AT = 12,
    APPLE_CHUNK_TYPE = 0x43674249 /* CgBI */
};

static myr_status check(myr_env *env, const char *file, int error) {
    if (!error)
        return MYR_OK;
    if (error == SPNG_EMEM)
        return myr_fail_at(env, MYR_ERROR_MEMORY, file, 0, 0, "out of memory, decoding the PNG");
    if (error == SPNG_IO_EOF || error == SPNG_EOF)
        return myr_fail_at(env, MYR_ERROR_FORMAT, file, 0, 0, "the PNG file is cut short");
    return myr_fail_at(env, MYR_ERROR_FORMAT, file, 0, 0, "the PNG file is damaged: %s",
                       spng_strerror(error));
}

static myr_status decode(myr_env *env, const char *file, spng_ctx *png, myr_bytes bytes,
                         myr_picture *picture) {
    struct spng_ihdr header = {0};
    MYR_TRY(check(env, file, spng_set_chunk_limits(png, MAX_METADATA_BYTES, MAX_METADATA_BYTES)));
    MYR_TRY(check(env, file, spng_set_png_buffer(png, bytes.data, bytes.size)));
    MYR_TRY(check(env, file, spng_get_ihdr(png, &header)));
    MYR_TRY(myr_picture_check_size(env, file, header.width, header.height));
    /* So that a few bytes cannot claim a gigabyte. */
    size_t pixel_count = (size_t)header.width * header.height;
    if (pixel_count / 8 * header.bit_depth / BEST_DEFLATE_RATIO > bytes.size)
        return check(env, file, SPNG_EOF);
    MYR_TRY(myr_picture_allocate(env, header.width, header.height, picture));
    return check(
        env, file,
        spng_decode_image(png, picture->rgba, pixel_count * 4, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
}

myr_status myr_png_decode(myr_env *env, const char *file, myr_bytes bytes, myr_picture *picture,
                          myr_orientation *orientation) {
    if (myr_read_u32(bytes, FIRST_CHUNK_TYPE_AT, true) == APPLE_CHUNK_TYPE)
        return myr_fail_at(env, MYR_ERROR_FORMAT, file, 0, 0,
                           "PNG files that Xcode compressed (CgBI) are not supported; use the "
                           "original picture");
    spng_ctx *png = spng_ctx_new(0);
    if (!png)
        return check(env, file, SPNG_EMEM);
    myr_status status = decode(env, file, png, bytes, picture);
    struct spng_exif exif;
    if (status == MYR_OK && spng_get_exif(png, &exif) == 0)
        *orientation = myr_exif_orientation((myr_bytes){(const uint8_t *)exif.data, exif.length});
    spng_ctx_free(png);
    return status;
}
