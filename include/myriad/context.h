/* The context: a GPU, a clock, and everything made on them.
 *
 * A frame is: change things, myr_step, myr_draw for each view, myr_submit. */
#ifndef MYRIAD_CONTEXT_H
#define MYRIAD_CONTEXT_H

#include <myriad/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Like realloc, but size 0 frees `memory` and returns null. */
typedef void *(*myr_allocate_fn)(void *user, void *memory, size_t size);

/* Receives each error and warning. It must not call into the context. */
typedef void (*myr_log_fn)(void *user, const myr_diagnostic *diagnostic);

typedef struct myr_context_desc {
    const char *adapter;      /* part of a name in any case, or an index; default: the fastest */
    double steps_per_second;  /* rate of the fixed simulation step; default 60 */
    uint64_t seed;            /* of myr_random in WGSL */
    myr_allocate_fn allocate; /* default: realloc. Drivers and decoders may use their own. */
    myr_log_fn log;           /* default: myr_diagnostic_print */
    void *user;               /* passed to both hooks */
} myr_context_desc;

MYR_API myr_context *myr_context_create_sized(const myr_context_desc *desc, size_t desc_size,
                                              myr_diagnostic *error);
/* Opens an adapter; no display is needed. On failure returns null and fills `error`, if given.
 * Every call accepts a null context, and fails without logging. */
static inline myr_context *myr_context_create(const myr_context_desc *desc, myr_diagnostic *error) {
    return myr_context_create_sized(desc, sizeof *desc, error);
}

/* Waits for the GPU, then destroys the context and all that was made on it. */
MYR_API void myr_context_destroy(myr_context *context);

/* The most recent error; its status is MYR_OK if there was none. Never null. */
MYR_API const myr_diagnostic *myr_last_error(const myr_context *context);

/* Writes "file:line:column: error: cause" to standard error, leaving out what is unknown. */
MYR_API void myr_diagnostic_print(const myr_diagnostic *diagnostic);

/* Advances the clock, and runs the fixed steps that reach or first pass the new time. Drawing
 * interpolates back to the clock, so motion is smooth at any frame rate. */
MYR_API myr_status myr_step(myr_context *context, double seconds);

/* The sum of all the seconds given to myr_step. */
MYR_API double myr_time(const myr_context *context);

/* Ends a frame: sends all changes, steps and draws to the GPU. It waits only while the GPU is more
 * than two frames behind. */
MYR_API myr_status myr_submit(myr_context *context);

/* Sends what is recorded, and waits until the GPU has done it. */
MYR_API myr_status myr_wait(myr_context *context);

typedef struct myr_adapter_info {
    char name[256];
    char driver[256];
    char backend[16];           /* "Vulkan", "Metal" or "D3D12" */
    bool software;              /* runs on the CPU */
    bool subgroups;             /* the sort can use subgroup operations */
    bool timers;                /* GPU times are measured */
    uint32_t max_target_size;   /* pixels a side */
    uint32_t max_sprites;       /* in one pool, memory allowing */
    uint64_t max_binding_bytes; /* of one storage buffer */
} myr_adapter_info;

MYR_API myr_status myr_context_adapter_sized(myr_context *context, myr_adapter_info *info,
                                             size_t info_size);
/* Describes the adapter in use. */
static inline myr_status myr_context_adapter(myr_context *context, myr_adapter_info *info) {
    return myr_context_adapter_sized(context, info, sizeof *info);
}

#define MYR_MAX_PASSES 32

typedef struct myr_pass_time {
    const char *name; /* such as "cull" or "sort"; valid for good */
    double gpu_ms;    /* summed over the frame's steps, layers and views */
} myr_pass_time;

typedef struct myr_stats {
    uint64_t frame;        /* how many calls of myr_submit it took to end this frame; 0: none yet */
    double gpu_ms;         /* the sum of the passes; 0 without timers */
    double cpu_ms;         /* spent in myr_step, myr_draw and myr_submit, waiting apart */
    uint64_t gpu_bytes;    /* buffers and textures held, scratch included */
    uint64_t upload_bytes; /* sent to the GPU, per-pass constants included */
    uint64_t visible_quads; /* left after culling, summed over layers and views */
    uint32_t dispatches;
    uint32_t draws;
    uint32_t hardware_layers; /* layers drawn by each rasteriser */
    uint32_t compute_layers;
    uint32_t pass_count;
    myr_pass_time passes[MYR_MAX_PASSES];
} myr_stats;

MYR_API myr_status myr_context_stats_sized(myr_context *context, myr_stats *stats,
                                           size_t stats_size);
/* The figures of the latest frame that the GPU has finished. Never waits; after myr_submit and
 * myr_wait they are that frame's. */
static inline myr_status myr_context_stats(myr_context *context, myr_stats *stats) {
    return myr_context_stats_sized(context, stats, sizeof *stats);
}

#ifdef __cplusplus
}
#endif
#endif
