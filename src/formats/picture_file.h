/* Picture files. In each call `file` names the bytes in errors, and may be null. */
#ifndef MYR_FORMATS_PICTURE_FILE_H
#define MYR_FORMATS_PICTURE_FILE_H

#include "base/file.h"
#include "formats/picture.h"

#define MYR_MAX_PICTURE_FILE_BYTES ((size_t)INT32_MAX)

/* The name of the picture format that the bytes start like, read here or not; else null. */
const char *myr_picture_format(myr_bytes bytes);

/* The same by a path's extension. */
const char *myr_picture_format_by_name(const char *path);

/* An upright picture from PNG, JPEG or Aseprite. On failure there is nothing to free. */
myr_status myr_picture_decode(myr_env *env, const char *file, myr_bytes bytes,
                              myr_picture *picture);
myr_status myr_picture_read(myr_env *env, const char *path, myr_picture *picture);

/* The decoders behind those: the pixels as stored, which the caller frees even on failure. */
myr_status myr_png_decode(myr_env *env, const char *file, myr_bytes bytes, myr_picture *picture,
                          myr_orientation *orientation);
myr_status myr_jpeg_decode(myr_env *env, const char *file, myr_bytes bytes, myr_picture *picture,
                           myr_orientation *orientation);
myr_status myr_aseprite_decode(myr_env *env, const char *file, myr_bytes bytes,
                               myr_picture *picture);

/* From EXIF data, starting at its TIFF header. Upright where it is missing or damaged. */
myr_orientation myr_exif_orientation(myr_bytes exif);

/* RGB if every pixel is opaque, else RGBA. */
myr_status myr_png_encode(myr_env *env, myr_pixels pixels, myr_bytes *png);

#endif
