/* Assembling a shader from pieces of WGSL.
 *
 * Our own pieces may use, each at the start of a line after any indentation:
 *   #if NAME | #if !NAME … [#else …] #end
 *   #unroll i N … #end     N copies, with $i from 0; the compiler guards every real loop
 * and $NAME anywhere. NAME is one of the shader's defines; N is one too, or a number.
 *
 * A resource is declared on one line, from the first column, with no attributes:
 *   var<storage, read> keys: array<u32>;
 * It is numbered here, and bound by its name. */
#ifndef MYR_GPU_SHADER_H
#define MYR_GPU_SHADER_H

#include "base/text.h"
#include "gpu/wgsl.h"

#include <webgpu.h>

#define MYR_MAX_PARTS 24
#define MYR_MAX_DEFINES 28
#define MYR_MAX_BINDINGS 32

typedef struct myr_define {
    const char *name;
    uint32_t value;
} myr_define;

/* Null parts and unnamed defines are passed over. */
typedef struct myr_shader {
    const myr_wgsl *parts[MYR_MAX_PARTS];
    myr_define defines[MYR_MAX_DEFINES];
} myr_shader;

/* Append to a shader that another module began. */
void myr_shader_add_part(myr_shader *shader, const myr_wgsl *part);
void myr_shader_add_define(myr_shader *shader, const char *name, uint32_t value);

uint64_t myr_shader_hash(const myr_shader *shader);

typedef struct myr_line_origin {
    const myr_wgsl *part;
    uint32_t line;
} myr_line_origin;

typedef struct myr_resource {
    char name[32];
    WGPUBindGroupLayoutEntry layout;
} myr_resource;

typedef struct myr_assembly {
    myr_string code;
    MYR_ARRAY(myr_line_origin) origins; /* of each line of the code */
    myr_resource resources[MYR_MAX_BINDINGS];
    uint32_t resource_count;
} myr_assembly;

/* `assembly` is to be freed even after a failure. */
myr_status myr_assemble(myr_env *env, const myr_shader *shader, myr_assembly *assembly);
void myr_assembly_free(myr_assembly *assembly);

/* Reports the compiler's `message` at its place in the piece that it is about. */
myr_status myr_assembly_report(const myr_assembly *assembly, const char *message);

myr_status myr_append_assembled(myr_string *out, const myr_shader *shader);

/* A generated piece that owns its text. */
typedef struct myr_code {
    myr_string text;
    myr_wgsl part;
    uint64_t key; /* of what it was made from, if it is kept up to date; 0: nothing yet */
} myr_code;

/* Makes `code` the assembled `shader`, unless it already is. */
myr_status myr_code_assemble(myr_code *code, const char *name, const myr_shader *shader);

/* Generated code as a piece, which borrows the string. */
myr_wgsl myr_wgsl_from(const char *name, const myr_string *code);

#endif
