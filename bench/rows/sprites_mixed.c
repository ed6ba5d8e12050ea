#include "demo.h"

#include <math.h>

enum { WIDTH = 1920, HEIGHT = 1080, ANIMATIONS = 10, FRAMES = 7, SIDE = 64, BATCH = 1024 };

#define TURN 6.2831853F

/* A flower whose petals open from frame to frame. It covers about half of its quad. */
static myr_image create_frame(myr_context *context, int animation, int frame) {
    myr_color texels[SIDE][SIDE];
    float depth = 0.05F + 0.15F * (float)frame / FRAMES;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            float x = (float)(2 * column + 1) / SIDE - 1, y = (float)(2 * row + 1) / SIDE - 1;
            float radius = hypotf(x, y);
            float edge = 1 - depth * (1 + cosf((float)(animation + 3) * atan2f(y, x)));
            myr_color *texel = &texels[row][column];
            *texel = myr_hsv((float)animation / ANIMATIONS + 0.2F * radius, 0.6F * radius, 1);
            texel->a = (uint8_t)(255 * fminf(fmaxf((edge - radius) * 12, 0), 1));
        }
    }
    return myr_image_create(context, (myr_pixels){texels, SIDE, SIDE}, &(myr_image_desc){0});
}

static myr_image create_animation(myr_context *context, int animation) {
    myr_image frames[FRAMES];
    for (int i = 0; i < FRAMES; i++)
        frames[i] = create_frame(context, animation, i);
    return myr_image_create_animation(
        context, &(myr_animation_desc){.frames = frames, .frame_count = FRAMES});
}

static myr_sprite_desc next_sprite(uint64_t *state, const myr_image *animations) {
    demo_sprite made = demo_next(state, (myr_vec2){WIDTH / 2.0F, HEIGHT / 2.0F});
    myr_sprite_desc sprite = {
        .position = made.position, .velocity = made.velocity, .color = demo_color(made.hue)};
    sprite.image = animations[(int)(demo_random(state) * ANIMATIONS)];
    sprite.size.x = sprite.size.y = 4 + 60 * demo_random(state);
    sprite.color.a = (uint8_t)lroundf(255 * (0.1F + 0.4F * demo_random(state)));
    sprite.rotation = TURN * demo_random(state);
    sprite.spin = demo_spread(state, 3);
    sprite.depth = demo_random(state);
    sprite.animation_time = demo_random(state);
    return sprite;
}

static myr_status add_sprites(bench_run *run, myr_sprites pool, const myr_image *animations) {
    myr_sprite_desc batch[BATCH];
    const myr_sprite_arrays arrays = {.stride = sizeof *batch,
                                      .images = &batch->image,
                                      .positions = &batch->position,
                                      .sizes = &batch->size,
                                      .rotations = &batch->rotation,
                                      .colors = &batch->color,
                                      .depths = &batch->depth,
                                      .velocities = &batch->velocity,
                                      .spins = &batch->spin,
                                      .animation_times = &batch->animation_time};
    uint64_t state = DEMO_SEED;
    while (run->sprites < run->count && run->error.status == MYR_OK) {
        uint32_t count = MYR_MIN(run->count - run->sprites, BATCH);
        for (uint32_t i = 0; i < count; i++)
            batch[i] = next_sprite(&state, animations);
        myr_sprites_add(pool, count, &(myr_sprite_desc){0}, &arrays);
        run->sprites += count;
    }
    return run->error.status;
}

static myr_status play(bench_stage *stage) {
    myr_image animations[ANIMATIONS];
    for (int i = 0; i < ANIMATIONS; i++)
        animations[i] = create_animation(stage->context, i);
    myr_sprites pool = myr_sprites_create(
        stage->layer,
        &(myr_sprites_desc){.capacity = stage->run->count,
                            .edge = MYR_EDGE_BOUNCE,
                            .bounds = {-WIDTH / 2.0F, -HEIGHT / 2.0F, WIDTH, HEIGHT}});
    MYR_TRY(add_sprites(stage->run, pool, animations));
    MYR_TRY(bench_stage_rehearse(stage));
    MYR_TRY(bench_stage_compare_rasterisers(stage));
    return bench_stage_compete_with_hardware(stage);
}

static myr_status run_row(bench_run *run) {
    return bench_stage_run((bench_stage){run, WIDTH, HEIGHT}, play);
}

const bench_row bench_row_sprites_mixed = {
    .name = "sprites-mixed",
    .work = "4 to 64 px sprites in view, rotating, animated, alpha 0.1 to 0.5, 70 images, 1080p",
    .baseline = BENCH_OUR_HARDWARE,
    .count = 1000000,
    .software_count = 5000,
    .run = run_row,
};
