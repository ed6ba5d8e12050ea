/* Running shaders. A call says everything that it needs; pipelines and bind groups are cached.
 * Failures are remembered, for myr_gpu_check. */
#ifndef MYR_GPU_DISPATCH_H
#define MYR_GPU_DISPATCH_H

#include "gpu/gpu.h"
#include "gpu/shader.h"

/* Gives a shader's resource of this name its value: one of the four. */
typedef struct myr_binding {
    const char *name;
    const myr_buffer *buffer;
    const myr_texture *texture;
    WGPUSampler sampler;
    uint32_t constants; /* from myr_gpu_constants */
} myr_binding;

/* A shader and its resources. Bindings that it does not declare are passed over; the heaps of
 * gpu/heaps.wgsl are bound without asking. */
typedef struct myr_program {
    myr_shader shader;
    myr_binding bindings[MYR_MAX_BINDINGS];
} myr_program;

/* Adds the parts, defines and bindings of `more`. */
void myr_program_add(myr_program *program, const myr_program *more);

/* These run `fn main`. A count past WebGPU's limit is folded into two dimensions, and a few
 * workgroups more may then run: see gpu/groups.wgsl. */
void myr_gpu_dispatch(myr_gpu *gpu, const myr_program *program, uint64_t groups);
void myr_gpu_dispatch_grid(myr_gpu *gpu, const myr_program *program, uint32_t columns,
                           uint32_t rows);

/* The program must not also bind `arguments` for writing. */
void myr_gpu_dispatch_indirect(myr_gpu *gpu, const myr_program *program,
                               const myr_buffer *arguments, uint64_t offset);

/* Compiles a compute shader now, so that its errors are reported now. */
myr_status myr_gpu_compile(myr_gpu *gpu, const myr_shader *shader);

/* Only checks WGSL, which needs no entry point. With `quiet`, MYR_ERROR_SHADER is not reported. */
myr_status myr_gpu_validate(myr_gpu *gpu, const myr_shader *shader, bool quiet);

/* How a premultiplied colour meets the target. */
typedef enum myr_combine {
    MYR_COMBINE_REPLACE,
    MYR_COMBINE_OVER,
    MYR_COMBINE_MULTIPLY
} myr_combine;

/* How vertices make triangles. A front is anticlockwise. */
typedef enum myr_primitive {
    MYR_PRIMITIVE_STRIP,
    MYR_PRIMITIVE_LIST,
    MYR_PRIMITIVE_LIST_FRONTS
} myr_primitive;

typedef struct myr_render {
    const myr_texture *target; /* may be null if there is `depth` */
    myr_combine combine;
    const float *clear; /* four values for the whole target; null keeps it */
    myr_region scissor;
    const myr_buffer *arguments; /* of an indirect draw; null draws one strip of four vertices */
    uint64_t arguments_offset;
    const myr_buffer *indices; /* of 32 bits, for an indirect draw; may be null */
    myr_primitive primitive;
    myr_region viewport;      /* default: all of the attachments */
    const myr_texture *depth; /* may be null. The greater depth wins, and is written. */
    bool clear_depth;         /* all of it, to 0 */
    bool no_fragments;        /* the shader has no fragment_main, and there is no target */
} myr_render;

/* Draws with `fn vertex_main` and `fn fragment_main`, in a pass of its own. */
void myr_gpu_render(myr_gpu *gpu, const myr_program *program, const myr_render *render);

/* The same in three parts, for several draws with the same attachments, viewport and scissor.
 * Until the pass ends, nothing else may be recorded; constants may be passed. */
WGPURenderPassEncoder myr_gpu_begin_render(myr_gpu *gpu, const myr_render *render);
void myr_gpu_draw(myr_gpu *gpu, WGPURenderPassEncoder pass, const myr_program *program,
                  const myr_render *render);
void myr_gpu_end_render(WGPURenderPassEncoder pass);

#endif
