/* Pictures from and to files.
 *
 * A file is recognised by its content, whatever its name. It is written under a temporary name
 * and then renamed, so a write that fails leaves the old file whole. */
#ifndef MYRIAD_FILES_H
#define MYRIAD_FILES_H

#include <myriad/view.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Of a picture that is read from a file: as many as 16,384 × 16,384. */
#define MYR_MAX_FILE_PIXELS 268435456

MYR_API myr_image myr_image_load_sized(myr_context *context, const char *path,
                                       const myr_image_desc *desc, size_t desc_size);
/* An image from a PNG, JPEG or Aseprite file. Its colours are taken as sRGB, and a photograph is
 * turned upright as its EXIF data says. */
static inline myr_image myr_image_load(myr_context *context, const char *path,
                                       const myr_image_desc *desc) {
    return myr_image_load_sized(context, path, desc, sizeof *desc);
}

MYR_API myr_image myr_image_load_memory_sized(myr_context *context, const void *bytes, size_t size,
                                              const myr_image_desc *desc, size_t desc_size);
/* The same from a file's bytes, which are not kept. */
static inline myr_image myr_image_load_memory(myr_context *context, const void *bytes, size_t size,
                                              const myr_image_desc *desc) {
    return myr_image_load_memory_sized(context, bytes, size, desc, sizeof *desc);
}

/* Writes pixels as a PNG file: RGB if all are opaque, else RGBA. The context only lends its
 * allocator and log. */
MYR_API myr_status myr_pixels_save(myr_context *context, myr_pixels pixels, const char *path);

/* Waits for what was drawn into the target, and writes it as a PNG file. To save frames without
 * stalling the GPU, use myr_target_read and myr_pixels_save. */
MYR_API myr_status myr_target_save(myr_target target, const char *path);

#ifdef __cplusplus
}
#endif
#endif
