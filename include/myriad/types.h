/* Values that every part of the API shares. */
#ifndef MYRIAD_TYPES_H
#define MYRIAD_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MYR_VERSION_MAJOR 0
#define MYR_VERSION_MINOR 1
#define MYR_VERSION_PATCH 0

#if defined(_WIN32) && defined(MYR_EXPORTING)
#define MYR_API __declspec(dllexport)
#elif defined(__GNUC__)
#define MYR_API __attribute__((visibility("default")))
#else
#define MYR_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct myr_context myr_context;

/* Declares an id: a small value that names an object of one context. Using it after the object is
 * destroyed is an error, not a crash. No id may be used after its context is destroyed. */
#define MYR_DECLARE_ID(name)                                                                       \
    typedef struct name {                                                                          \
        myr_context *context;                                                                      \
        uint32_t index;                                                                            \
        uint32_t generation;                                                                       \
    } name

/* True for a zeroed id, and for one returned by a call that failed. */
#define MYR_IS_NULL(id) ((id).generation == 0)

/* True if two ids of one type and context name the same object. */
#define MYR_IS_SAME(a, b) ((a).index == (b).index && (a).generation == (b).generation)

typedef enum myr_status {
    MYR_OK = 0,
    MYR_ERROR_ARGUMENT,    /* a value that the call's contract rules out */
    MYR_ERROR_STALE_ID,    /* a null id, or one whose object is gone */
    MYR_ERROR_MEMORY,      /* CPU or GPU memory ran out */
    MYR_ERROR_LIMIT,       /* more than the adapter or the library can hold */
    MYR_ERROR_FILE,        /* a file could not be read or written */
    MYR_ERROR_FORMAT,      /* a file's content is broken or unsupported */
    MYR_ERROR_SHADER,      /* WGSL that does not compile */
    MYR_ERROR_NO_ADAPTER,  /* no usable GPU or software adapter */
    MYR_ERROR_DEVICE_LOST, /* only destroying the context is left to do */
    MYR_ERROR_GPU          /* WebGPU refused a command */
} myr_status;

/* An error or a warning. */
typedef struct myr_diagnostic {
    myr_status status;     /* MYR_OK for a warning */
    uint32_t line, column; /* from 1; 0 where unknown */
    char file[1024];       /* empty where no file is involved */
    char message[1024];
} myr_diagnostic;

typedef struct myr_vec2 {
    float x, y;
} myr_vec2;

/* A place in the world, precise however far it is from the origin. */
typedef struct myr_dvec2 {
    double x, y;
} myr_dvec2;

/* The same two in 3D, which is right-handed with y up. */
typedef struct myr_vec3 {
    float x, y, z;
} myr_vec3;

typedef struct myr_dvec3 {
    double x, y, z;
} myr_dvec3;

/* Top left corner and size. */
typedef struct myr_rect {
    float x, y, width, height;
} myr_rect;

/* The same in whole pixels. */
typedef struct myr_region {
    uint32_t x, y, width, height;
} myr_region;

typedef struct myr_color {
    uint8_t r, g, b, a;
} myr_color;

/* An opaque colour from 0xRRGGBB. */
MYR_API myr_color myr_rgb(uint32_t hex);

/* A colour from 0xRRGGBBAA. */
MYR_API myr_color myr_rgba(uint32_t hex);

/* An opaque colour from a hue in turns (it wraps), and saturation and value from 0 to 1. */
MYR_API myr_color myr_hsv(float hue, float saturation, float value);

/* The running library's version, such as "0.1.0". */
MYR_API const char *myr_version(void);

#ifdef __cplusplus
}
#endif
#endif
