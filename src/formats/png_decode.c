#include "formats/binary.h"
#include "formats/picture_file.h"

#include <spng.h>
#include <string.h>

enum {
    BEST_DEFLATE_RATIO = 1032,
    SIGNATURE_SIZE = 8,
    CHUNK_TYPE_AT = 4,
    CHUNK_OVERHEAD = 12, /* its length, type and checksum */
    ANCILLARY_BIT = 0x20
};

typedef struct png_source {
    myr_bytes rest;
    uint64_t left_in_chunk;
} png_source;

static bool is_chunk(myr_bytes chunk, const char *type) {
    return chunk.size >= CHUNK_TYPE_AT + 4 && memcmp(chunk.data + CHUNK_TYPE_AT, type, 4) == 0;
}

static bool is_metadata(myr_bytes chunk) {
    return chunk.size > CHUNK_TYPE_AT && chunk.data[CHUNK_TYPE_AT] & ANCILLARY_BIT &&
           !is_chunk(chunk, "tRNS") && !is_chunk(chunk, "eXIf");
}

static uint64_t chunk_size(myr_bytes chunk) {
    return (uint64_t)myr_read_u32(chunk, 0, true) + CHUNK_OVERHEAD;
}

/* Keeps metadata from libspng, which would inflate it all, and refuses more than 1,000 chunks. */
static int read_without_metadata(spng_ctx *png, void *user, void *out, size_t size) {
    (void)png;
    png_source *source = user;
    myr_bytes *rest = &source->rest;
    for (size_t done = 0, part = 0; done < size; done += part) {
        if (!source->left_in_chunk) {
            while (is_metadata(*rest))
                *rest = myr_bytes_from(*rest, (size_t)MYR_MIN(chunk_size(*rest), rest->size));
            source->left_in_chunk = chunk_size(*rest);
        }
        part = (size_t)MYR_MIN(size - done, source->left_in_chunk);
        if (!rest->size || part > rest->size)
            return SPNG_IO_EOF;
        memcpy((uint8_t *)out + done, rest->data, part);
        *rest = myr_bytes_from(*rest, part);
        source->left_in_chunk -= part;
    }
    return 0;
}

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

static myr_status decode(myr_env *env, const char *file, spng_ctx *png, png_source *source,
                         myr_picture *picture) {
    struct spng_ihdr header = {0};
    size_t file_size = source->rest.size;
    MYR_TRY(check(env, file, spng_set_png_stream(png, read_without_metadata, source)));
    MYR_TRY(check(env, file, spng_get_ihdr(png, &header)));
    MYR_TRY(myr_picture_check_size(env, file, header.width, header.height));
    /* So that a few bytes cannot claim a gigabyte. */
    size_t pixel_count = (size_t)header.width * header.height;
    if (pixel_count / 8 * header.bit_depth / BEST_DEFLATE_RATIO > file_size)
        return check(env, file, SPNG_EOF);
    MYR_TRY(myr_picture_allocate(env, header.width, header.height, picture));
    return check(
        env, file,
        spng_decode_image(png, picture->rgba, pixel_count * 4, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
}

myr_status myr_png_decode(myr_env *env, const char *file, myr_bytes bytes, myr_picture *picture,
                          myr_orientation *orientation) {
    if (is_chunk(myr_bytes_from(bytes, SIGNATURE_SIZE), "CgBI"))
        return myr_fail_at(env, MYR_ERROR_FORMAT, file, 0, 0,
                           "PNG files that Xcode compressed (CgBI) are not supported; use the "
                           "original picture");
    spng_ctx *png = spng_ctx_new(0);
    if (!png)
        return check(env, file, SPNG_EMEM);
    png_source source = {bytes, SIGNATURE_SIZE};
    myr_status status = decode(env, file, png, &source, picture);
    struct spng_exif exif;
    if (status == MYR_OK && spng_get_exif(png, &exif) == 0)
        *orientation = myr_exif_orientation((myr_bytes){(const uint8_t *)exif.data, exif.length});
    spng_ctx_free(png);
    return status;
}
