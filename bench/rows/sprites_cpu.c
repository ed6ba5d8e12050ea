#include "article/article.h"

enum { WIDTH = 1920, HEIGHT = 1080 };

typedef struct cpu_herd {
    demo_scene scene;
    myr_vec2 *positions, *velocities;
    myr_color *colors;
} cpu_herd;

static myr_status move(void *user) {
    cpu_herd *herd = user;
    myr_vec2 limit = herd->scene.half_world;
    for (uint32_t i = 0; i < herd->scene.sprites.count; i++) {
        myr_vec2 *position = &herd->positions[i], *velocity = &herd->velocities[i];
        position->x = demo_move(position->x, &velocity->x, limit.x, 1);
        position->y = demo_move(position->y, &velocity->y, limit.y, 1);
    }
    return MYR_OK;
}

static myr_status write_positions(void *user) {
    cpu_herd *herd = user;
    return myr_sprites_write(herd->scene.pool, herd->scene.sprites,
                             &(myr_sprite_arrays){.positions = herd->positions});
}

static myr_status play_herd(cpu_herd *herd) {
    demo_scene *scene = &herd->scene;
    bench_stage *stage = scene->stage;
    uint32_t count = stage->run->count;
    uint64_t state = DEMO_SEED;
    for (uint32_t i = 0; i < count; i++) {
        demo_sprite sprite = demo_next(&state, scene->half_world);
        herd->positions[i] = sprite.position;
        herd->velocities[i] = sprite.velocity;
        herd->colors[i] = demo_color(sprite.hue);
    }
    scene->sprites =
        myr_sprites_add(scene->pool, count, &(myr_sprite_desc){.image = scene->image},
                        &(myr_sprite_arrays){.positions = herd->positions, .colors = herd->colors});
    stage->think = (bench_hook){move, herd};
    stage->edit = (bench_hook){write_positions, herd};
    MYR_TRY(bench_stage_rehearse(stage));
    MYR_TRY(demo_check(scene));
    return article_compete(stage, &(article_cpu_sprites){herd->positions, herd->colors});
}

static myr_status play(bench_stage *stage) {
    myr_env *env = &stage->run->env;
    cpu_herd herd = {.scene = {stage, .half_world = {WIDTH / 2.0F, HEIGHT / 2.0F}}};
    MYR_TRY(demo_prepare(&herd.scene, herd.scene.half_world.y));
    herd.positions = myr_alloc(env, stage->run->count, sizeof *herd.positions);
    herd.velocities = myr_alloc(env, stage->run->count, sizeof *herd.velocities);
    herd.colors = myr_alloc(env, stage->run->count, sizeof *herd.colors);
    myr_status status =
        herd.positions && herd.velocities && herd.colors ? play_herd(&herd) : MYR_ERROR_MEMORY;
    myr_free(env, herd.positions);
    myr_free(env, herd.velocities);
    myr_free(env, herd.colors);
    return status;
}

static myr_status run_row(bench_run *run) {
    return bench_stage_run((bench_stage){run, WIDTH, HEIGHT, {MYR_SORT_Y}}, play);
}

const bench_row bench_row_sprites_cpu = {
    .name = "sprites-cpu",
    .work = "8 px sprites in view, their positions written from an array each frame, 1080p",
    .baseline = "every record uploaded whole; " ARTICLE_DESIGN,
    .count = 1000000,
    .software_count = 20000,
    .run = run_row,
};
