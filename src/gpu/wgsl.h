/* A piece of WGSL: an embedded file, generated code, or a user's. */
#ifndef MYR_GPU_WGSL_H
#define MYR_GPU_WGSL_H

#include <stdbool.h>
#include <stdint.h>

typedef struct myr_wgsl {
    const char *name; /* the file that errors name */
    const char *text;
    uint64_t hash; /* of the text; pipelines are cached by it */
    bool verbatim; /* a user's code: none of the directives in gpu/shader.h apply */
} myr_wgsl;

#endif
