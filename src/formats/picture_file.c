#include "formats/picture_file.h"

#include "formats/stand_in.h"

#include <string.h>

typedef struct signature {
    const char *format;
    const char *extension;
    size_t offset, length;
    const char *bytes;
} signature;

#define AT(offset, literal) offset, sizeof(literal) - 1, literal

static const signature signatures[] = {
    {"PNG", ".png", AT(0, "\x89PNG")},
    {"JPEG", ".jpg", AT(0, "\xFF\xD8\xFF")},
    {"JPEG", ".jpeg"},
    /* It starts with its size, which can look like any of the short signatures below. */
    {"Aseprite", ".aseprite", AT(4, "\xE0\xA5")},
    {"Aseprite", ".ase"},
    {"GIF", ".gif", AT(0, "GIF8")},
    {"WebP", ".webp", AT(8, "WEBPVP8")},
    {"TIFF", ".tif", AT(0, "II*\0")},
    {"TIFF", ".tiff", AT(0, "MM\0*")},
    {"AVIF", ".avif", AT(4, "ftypavi")},
    {"HEIC", ".heic", AT(4, "ftyphei")},
    {"HEIC", ".heif", AT(4, "ftypmif1")},
    {"JPEG XL", ".jxl", AT(0, "\xFF\x0A")},
    {"JPEG XL", ".jxl", AT(4, "JXL \r\n")},
    {"JPEG 2000", ".jp2", AT(4, "jP  \r\n")},
    {"Photoshop", ".psd", AT(0, "8BPS")},
    {"GIMP", ".xcf", AT(0, "gimp xcf")},
    {"QOI", ".qoi", AT(0, "qoif")},
    {"DDS", ".dds", AT(0, "DDS |")},
    {"KTX", ".ktx", AT(0, "\xABKTX ")},
    {"OpenEXR", ".exr", AT(0, "v/1\x01")},
    {"Radiance HDR", ".hdr", AT(0, "#?RADIANCE")},
    {"ICO", ".ico", AT(0, "\0\0\1\0")},
    {"BMP", ".bmp", AT(0, "BM")},
    {"SVG", ".svg", AT(0, "<svg")},
    {"TGA", ".tga"},
    {"Netpbm", ".ppm", AT(0, "P6\n")},
};

static bool holds(myr_bytes bytes, size_t offset, size_t length, const char *expected) {
    return length && bytes.size >= offset + length &&
           memcmp(bytes.data + offset, expected, length) == 0;
}

const char *myr_picture_format(myr_bytes bytes) {
    for (const signature *s = signatures; s < signatures + MYR_COUNT_OF(signatures); s++)
        if (holds(bytes, s->offset, s->length, s->bytes))
            return s->format;
    return NULL;
}

const char *myr_picture_format_by_name(const char *path) {
    for (size_t i = 0; i < MYR_COUNT_OF(signatures); i++)
        if (myr_path_has_extension(path, signatures[i].extension))
            return signatures[i].format;
    return NULL;
}

static bool is_format(const char *format, const char *name) {
    return format && strcmp(format, name) == 0;
}

static bool is_read(const char *format) {
    return is_format(format, "PNG") || is_format(format, "JPEG") || is_format(format, "Aseprite");
}

static myr_status refuse(myr_env *env, const char *file, myr_bytes bytes) {
    const char *stand_in = myr_describe_stand_in(bytes);
    if (stand_in)
        return myr_fail_at(env, MYR_ERROR_FORMAT, file, 0, 0,
                           "not a PNG, JPEG or Aseprite file: %s", stand_in);
    const char *format = myr_picture_format(bytes);
    if (!format && file)
        format = myr_picture_format_by_name(file);
    if (!format || is_read(format))
        return myr_fail_at(env, MYR_ERROR_FORMAT, file, 0, 0, "not a PNG, JPEG or Aseprite file");
    return myr_fail_at(env, MYR_ERROR_FORMAT, file, 0, 0,
                       "%s files are not supported; save the picture as PNG or JPEG", format);
}

myr_status myr_picture_decode(myr_env *env, const char *file, myr_bytes bytes,
                              myr_picture *picture) {
    *picture = (myr_picture){0};
    const char *format = myr_picture_format(bytes);
    if (!is_read(format))
        return refuse(env, file, bytes);
    myr_orientation orientation = MYR_ORIENTATION_UPRIGHT;
    myr_picture stored = {0};
    myr_status status =
        is_format(format, "PNG")    ? myr_png_decode(env, file, bytes, &stored, &orientation)
        : is_format(format, "JPEG") ? myr_jpeg_decode(env, file, bytes, &stored, &orientation)
                                    : myr_aseprite_decode(env, file, bytes, &stored);
    if (status == MYR_OK && orientation == MYR_ORIENTATION_UPRIGHT) {
        *picture = stored;
    } else {
        if (status == MYR_OK)
            status = myr_picture_turn(env, myr_picture_pixels(&stored), orientation, picture);
        myr_picture_free(env, &stored);
    }
    picture->format = format;
    return status;
}

myr_status myr_picture_read(myr_env *env, const char *path, myr_picture *picture) {
    myr_bytes bytes;
    MYR_TRY(myr_file_read(env, path, MYR_MAX_PICTURE_FILE_BYTES, &bytes));
    myr_status status = myr_picture_decode(env, path, bytes, picture);
    myr_bytes_free(env, &bytes);
    return status;
}
