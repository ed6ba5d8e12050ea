#include "formats/picture_file.h"

#include "base/text.h"

#include <spng.h>
#include <string.h>

/* Frames are saved by the hundred, so speed counts for more than the last few percent. */
enum { COMPRESSION_LEVEL = 2 };

static bool is_opaque(myr_pixels pixels) {
    for (uint32_t y = 0; y < pixels.height; y++)
        for (uint32_t x = 0; x < pixels.width; x++)
            if (myr_pixels_at(pixels, x, y)[3] != 255)
                return false;
    return true;
}

static int append(spng_ctx *png, void *user, void *bytes, size_t size) {
    (void)png;
    myr_string *out = user;
    myr_string_append(out, bytes, size);
    return out->status == MYR_OK ? 0 : SPNG_IO_ERROR;
}

static int start(spng_ctx *png, myr_pixels pixels, size_t channels, myr_string *out) {
    struct spng_ihdr header = {.width = pixels.width,
                               .height = pixels.height,
                               .bit_depth = 8,
                               .color_type = channels == 3 ? SPNG_COLOR_TYPE_TRUECOLOR
                                                           : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    int error = spng_set_png_stream(png, append, out);
    if (!error)
        error = spng_set_ihdr(png, &header);
    if (!error)
        error = spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, COMPRESSION_LEVEL);
    if (!error)
        error = spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    if (!error)
        error = spng_encode_image(png, NULL, 0, SPNG_FMT_PNG,
                                  SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    return error;
}

static int encode(spng_ctx *png, myr_pixels pixels, uint8_t *row, myr_string *out) {
    size_t channels = is_opaque(pixels) ? 3 : 4;
    int error = start(png, pixels, channels, out);
    for (uint32_t y = 0; y < pixels.height && !error; y++) {
        /* With three channels, each pixel overwrites the alpha of the one before. */
        for (uint32_t x = 0; x < pixels.width; x++)
            memcpy(row + x * channels, myr_pixels_at(pixels, x, y), 4);
        error = spng_encode_row(png, row, pixels.width * channels);
    }
    return error == SPNG_EOI ? 0 : error;
}

myr_status myr_png_encode(myr_env *env, myr_pixels pixels, myr_bytes *png) {
    MYR_TRY(myr_pixels_check(env, &pixels));
    uint8_t *row = myr_alloc(env, pixels.width, 4);
    if (!row)
        return MYR_ERROR_MEMORY;
    myr_string out = {.env = env};
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    int error = encoder ? encode(encoder, pixels, row, &out) : SPNG_EMEM;
    spng_ctx_free(encoder);
    myr_free(env, row);
    myr_status status = out.status;
    if (error && status == MYR_OK) /* with checked pixels, only memory can fail */
        status = myr_fail(env, MYR_ERROR_MEMORY, "cannot encode a PNG: %s", spng_strerror(error));
    if (status == MYR_OK)
        *png = (myr_bytes){(const uint8_t *)out.text, out.length};
    else
        myr_string_free(&out);
    return status;
}
