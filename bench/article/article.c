#include "article/article.h"

#include "bench_shaders.h"
#include "gpu/dispatch.h"
#include "shaders.h"

#include <string.h>

#define GROUP_SIZE 256
#define KEY_BITS 32

/* These three are as in common.wgsl. */
typedef struct record {
    myr_vec2 position, size;
    float rotation, depth, padding[2];
    float uv_rect[4], color[4];
    uint32_t atlas_layer, end_padding[3];
} record;
_Static_assert(sizeof(record) == 80, "the article's record is 80 bytes");

typedef struct frame_constants {
    myr_vec2 half_view;
    float seconds;
    uint32_t capacity;
} frame_constants;

enum { DRAW_ARGUMENTS = 0, SORT_ARGUMENTS = 16, ARGUMENTS_BYTES = 28 };

enum { RECORDS, ALIVE, VELOCITIES, KEYS, SLOTS = KEYS + 2, ZEROS = SLOTS + 2 };
enum { SURVIVORS = ZEROS + 1, ARGUMENTS, BUFFER_COUNT };

typedef struct rival {
    bench_stage *stage;
    const article_cpu_sprites *moved;
    record *records; /* the CPU's copy, for sprites that it moves */
    myr_gpu gpu;
    myr_buffer buffers[BUFFER_COUNT];
    myr_texture atlas, target;
    WGPUSampler sampler;
} rival;

static uint64_t group_count(const rival *self) {
    return myr_divide_up(self->stage->run->count, GROUP_SIZE);
}

static uint32_t frame_of(rival *self) {
    const bench_stage *stage = self->stage;
    float scale = 0.5F / stage->view.camera.zoom;
    frame_constants frame = {{(float)stage->width * scale, (float)stage->height * scale},
                             (float)BENCH_STEP_SECONDS,
                             stage->run->count};
    return myr_gpu_constants(&self->gpu, &frame, sizeof frame);
}

/* Each pass declares what it needs of these. Keys and slots are read from `side`. */
static myr_program program_of(rival *self, const myr_wgsl *pass, uint32_t constants,
                              uint32_t side) {
    const myr_buffer *buffers = self->buffers;
    return (myr_program){{{&myr_wgsl_gpu_groups, &myr_wgsl_parallel_float_key, &myr_wgsl_demo,
                           &myr_wgsl_article_common, pass},
                          {{"GROUP_SIZE", GROUP_SIZE}}},
                         {{"frame", .constants = constants},
                          {"bit", .constants = constants},
                          {"records", &buffers[RECORDS]},
                          {"alive", &buffers[ALIVE]},
                          {"velocities", &buffers[VELOCITIES]},
                          {"keys", &buffers[KEYS + side]},
                          {"slots", &buffers[SLOTS + side]},
                          {"next_keys", &buffers[KEYS + !side]},
                          {"next_slots", &buffers[SLOTS + !side]},
                          {"zeros", &buffers[ZEROS]},
                          {"survivors", &buffers[SURVIVORS]},
                          {"arguments", &buffers[ARGUMENTS]},
                          {"visible_quads", &self->gpu.timers.counters},
                          {"atlas", .texture = &self->atlas},
                          {"nearest", .sampler = self->sampler}}};
}

static void dispatch(rival *self, const myr_wgsl *pass, uint32_t constants, uint64_t groups) {
    myr_program program = program_of(self, pass, constants, 0);
    myr_gpu_dispatch(&self->gpu, &program, groups);
}

static myr_status create_textures(rival *self) {
    myr_gpu *gpu = &self->gpu;
    MYR_TRY(myr_texture_create(
        gpu, &self->target,
        &(myr_texture_desc){"the baseline's target", WGPUTextureFormat_RGBA8Unorm,
                            WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
                            self->stage->width, self->stage->height}));
    MYR_TRY(myr_texture_create(
        gpu, &self->atlas,
        &(myr_texture_desc){"the baseline's atlas", WGPUTextureFormat_RGBA8Unorm,
                            WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst,
                            DEMO_SPRITE_SIZE, DEMO_SPRITE_SIZE, .layers = 1}));
    size_t stride = 0;
    myr_color *texels = myr_gpu_stage_texels(
        gpu, &self->atlas, 0, (myr_region){0, 0, DEMO_SPRITE_SIZE, DEMO_SPRITE_SIZE}, &stride);
    if (!texels)
        return gpu->env->error.status;
    for (int y = 0; y < DEMO_SPRITE_SIZE; y++, texels += stride / sizeof *texels)
        for (int x = 0; x < DEMO_SPRITE_SIZE; x++)
            texels[x] = demo_texel(x, y);
    myr_gpu_begin_scope(gpu);
    self->sampler = wgpuDeviceCreateSampler(gpu->wgpu.device, NULL);
    return myr_gpu_end_scope(gpu, "create a sampler");
}

static myr_status create_records(rival *self) {
    bench_run *run = self->stage->run;
    self->records = myr_alloc(&run->env, run->count, sizeof(record));
    if (!self->records)
        return MYR_ERROR_MEMORY;
    for (uint32_t i = 0; i < run->count; i++) {
        myr_color color = self->moved->colors[i];
        self->records[i] = (record){
            .size = {DEMO_SPRITE_SIZE, DEMO_SPRITE_SIZE},
            .uv_rect = {0, 0, 1, 1},
            .color = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1}};
    }
    return MYR_OK;
}

static myr_status open_article(rival *self) {
    bench_run *run = self->stage->run;
    MYR_TRY(myr_gpu_adopt(&self->gpu, &run->env, run->wgpu));
    uint64_t count = run->count, words = count * sizeof(uint32_t);
    const uint64_t sizes[BUFFER_COUNT] = {[RECORDS] = count * sizeof(record),
                                          [ALIVE] = words,
                                          [VELOCITIES] = count * sizeof(myr_vec2),
                                          [KEYS] = words,
                                          [KEYS + 1] = words,
                                          [SLOTS] = words,
                                          [SLOTS + 1] = words,
                                          [ZEROS] = (group_count(self) + 1) * sizeof(uint32_t),
                                          [SURVIVORS] = sizeof(uint32_t),
                                          [ARGUMENTS] = ARGUMENTS_BYTES};
    for (size_t i = 0; i < BUFFER_COUNT; i++)
        MYR_TRY(
            myr_buffer_ensure(&self->gpu, &self->buffers[i], "the baseline's sprites", sizes[i]));
    MYR_TRY(create_textures(self));
    dispatch(self, &myr_wgsl_article_fill, frame_of(self), group_count(self));
    return self->moved ? create_records(self) : MYR_OK;
}

static void close_article(rival *self) {
    for (size_t i = 0; i < BUFFER_COUNT; i++)
        myr_buffer_release(&self->gpu, &self->buffers[i]);
    myr_texture_release(&self->gpu, &self->atlas);
    myr_texture_release(&self->gpu, &self->target);
    if (self->sampler)
        wgpuSamplerRelease(self->sampler);
    myr_gpu_close(&self->gpu);
    myr_free(&self->stage->run->env, self->records);
}

static myr_status move(rival *self, uint32_t frame) {
    if (!self->moved) {
        myr_gpu_section(&self->gpu, "simulate");
        dispatch(self, &myr_wgsl_article_simulate, frame, group_count(self));
        return MYR_OK;
    }
    uint32_t count = self->stage->run->count;
    for (uint32_t i = 0; i < count; i++) {
        self->records[i].position = self->moved->positions[i];
        self->records[i].depth = self->moved->positions[i].y;
    }
    return myr_gpu_upload(&self->gpu, &self->buffers[RECORDS], 0, self->records,
                          count * sizeof(record));
}

static void sort_by_bit(rival *self, uint32_t bit) {
    myr_gpu *gpu = &self->gpu;
    const myr_buffer *arguments = &self->buffers[ARGUMENTS];
    uint32_t constants = myr_gpu_constants(gpu, &bit, sizeof bit);
    myr_program program = program_of(self, &myr_wgsl_article_histogram, constants, bit % 2);
    myr_gpu_dispatch_indirect(gpu, &program, arguments, SORT_ARGUMENTS);
    dispatch(self, &myr_wgsl_article_scan, constants, 1);
    program = program_of(self, &myr_wgsl_article_scatter, constants, bit % 2);
    myr_gpu_dispatch_indirect(gpu, &program, arguments, SORT_ARGUMENTS);
}

static myr_status record_frame(void *user) {
    rival *self = user;
    myr_gpu *gpu = &self->gpu;
    uint32_t frame = frame_of(self);
    MYR_TRY(move(self, frame));

    myr_gpu_section(gpu, "cull");
    dispatch(self, &myr_wgsl_article_cull, frame, group_count(self));
    dispatch(self, &myr_wgsl_article_prepare, frame, 1);

    myr_gpu_section(gpu, "sort");
    for (uint32_t bit = 0; bit < KEY_BITS; bit++)
        sort_by_bit(self, bit);

    myr_gpu_section(gpu, "draw");
    myr_color color = BENCH_BACKGROUND;
    const float clear[] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1};
    myr_program program = program_of(self, &myr_wgsl_article_draw, frame, 0);
    myr_gpu_render(gpu, &program,
                   &(myr_render){.target = &self->target,
                                 .combine = MYR_COMBINE_OVER,
                                 .clear = clear,
                                 .scissor = {0, 0, self->target.width, self->target.height},
                                 .arguments = &self->buffers[ARGUMENTS],
                                 .arguments_offset = DRAW_ARGUMENTS});
    return myr_gpu_check(gpu);
}

static myr_status read_target(rival *self, myr_color *picture) {
    myr_gpu *gpu = &self->gpu;
    uint32_t width = self->target.width, height = self->target.height;
    size_t stride = myr_round_up(width * sizeof *picture, MYR_ROW_ALIGNMENT);
    myr_mapping *download = myr_download_create(gpu, stride * height);
    if (!download)
        return gpu->env->error.status;
    wgpuCommandEncoderCopyTextureToBuffer(
        myr_gpu_encoder(gpu), &(WGPUTexelCopyTextureInfo){.texture = self->target.handle},
        &(WGPUTexelCopyBufferInfo){{0, (uint32_t)stride, height}, download->buffer.handle},
        &(WGPUExtent3D){width, height, 1});
    const char *rows = myr_download_wait(gpu, download);
    for (size_t y = 0; rows && y < height; y++)
        memcpy(picture + y * width, rows + y * stride, width * sizeof *picture);
    myr_download_abandon(gpu, download);
    return rows ? MYR_OK : gpu->env->error.status;
}

static myr_status check_and_measure(rival *self) {
    bench_stage *stage = self->stage;
    MYR_TRY(open_article(self));
    for (int i = 1; i < BENCH_REHEARSAL_STEPS && !self->moved; i++)
        MYR_TRY(move(self, frame_of(self)));
    MYR_TRY(record_frame(self));
    MYR_TRY(read_target(self, stage->expected));
    /* It interpolates where we compute, so samples lie up to 1/256 of a pixel apart: the smaller a
     * texel is drawn, the more of them fall in the next. */
    double tolerance = BENCH_TOLERANCE + 0.2 / stage->view.camera.zoom;
    MYR_TRY(bench_stage_compare(stage, "the baseline", tolerance, 1));
    bench_subject subject = {
        .gpu = &self->gpu, .think = stage->think, .record = {record_frame, self}};
    return bench_measure(stage->run, &subject, &stage->run->baseline);
}

myr_status article_compete(bench_stage *stage, const article_cpu_sprites *moved) {
    if (stage->run->settings.baselines) {
        rival self = {.stage = stage, .moved = moved};
        myr_status status = check_and_measure(&self);
        close_article(&self);
        MYR_TRY(bench_excuse_baseline(stage->run, status));
    }
    return bench_stage_measure(stage);
}
