#include "demo.h"

#include "base/text.h"
#include "bench_shaders.h"

#include <math.h>

myr_color demo_texel(int x, int y) {
    float radius = DEMO_SPRITE_SIZE / 2.0F;
    float distance = hypotf((float)x + 0.5F - radius, (float)y + 0.5F - radius);
    return (myr_color){255, 255, 255, (uint8_t)lroundf(255 * fmaxf(0, 1 - distance / radius))};
}

myr_status demo_prepare(demo_scene *scene, float half_view) {
    bench_stage *stage = scene->stage;
    stage->view.camera.zoom = (float)stage->height / (2 * half_view);
    stage->run->sprites = stage->run->count;

    myr_color disc[DEMO_SPRITE_SIZE * DEMO_SPRITE_SIZE];
    for (int i = 0; i < DEMO_SPRITE_SIZE * DEMO_SPRITE_SIZE; i++)
        disc[i] = demo_texel(i % DEMO_SPRITE_SIZE, i / DEMO_SPRITE_SIZE);
    myr_image_desc nearest = {.filter = MYR_FILTER_NEAREST, .no_mipmaps = true};
    scene->image =
        myr_image_create(stage->context, (myr_pixels){disc, DEMO_SPRITE_SIZE, DEMO_SPRITE_SIZE},
                         scene->by_area ? &(myr_image_desc){0} : &nearest);
    scene->pool =
        myr_sprites_create(stage->layer, &(myr_sprites_desc){.capacity = stage->run->count});
    return stage->run->error.status;
}

static myr_status fill(demo_scene *scene) {
    bench_run *run = scene->stage->run;
    myr_string wgsl = {.env = &run->env};
    myr_string_printf(&wgsl, "%s%s", myr_wgsl_demo.text, myr_wgsl_demo_fill.text);
    if (wgsl.status == MYR_OK)
        scene->sprites = myr_sprites_fill(scene->pool, run->count,
                                          &(myr_sprite_desc){.image = scene->image}, wgsl.text);
    myr_string_free(&wgsl);
    return run->error.status;
}

myr_status demo_start(demo_scene *scene, bench_stage *stage, float half_view, bool by_area) {
    const float half = DEMO_HALF_WORLD;
    *scene = (demo_scene){.stage = stage, .half_world = {half, half}, .by_area = by_area};
    MYR_TRY(demo_prepare(scene, half_view));
    MYR_TRY(myr_sprites_set_bounds(scene->pool, MYR_EDGE_BOUNCE,
                                   (myr_rect){-half, -half, 2 * half, 2 * half}));
    MYR_TRY(fill(scene));
    MYR_TRY(bench_stage_rehearse(stage));
    return demo_check(scene);
}
