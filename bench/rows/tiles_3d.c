/* Rough hills of textured cubes, under a camera that walks and turns. The baseline draws the 36
 * vertices of every cell within the view distance, lit in the fragment shader. It has no shadows
 * and one sample a pixel; ours is compared with it so, and then timed with shadows and four
 * samples. */
#include "stage.h"

#include "bench_shaders.h"
#include "draw/view.h"
#include "shaders.h"
#include "tiles/grid.h"

#include <math.h>
#include <string.h>

enum { LEVELS = 32, MATERIALS = 4, IMAGE_SIDE = 16, VIEW_DISTANCE = 256, CUBE_VERTICES = 36 };
enum { CHECKED_ROWS = 8 };
#define SHADOW_TOLERANCE 2.0

/* As in rows/tiles_3d.wgsl. */
typedef struct rival_constants {
    float view_projection[16];
    uint32_t corner[2], columns, row_words;
    uint32_t bank, offset, padding[2];
    uint32_t images[MATERIALS];
} rival_constants;

typedef struct landscape {
    bench_stage *stage;
    uint32_t side, steps;
    myr_grid grid;
    myr_image images[MATERIALS];
    myr_texture depth;
    myr_buffer arguments;
} landscape;

static uint32_t scramble(uint32_t x, uint32_t y) {
    uint32_t bits = (x * 0x9E3779B1U ^ y * 0x85EBCA77U) * 0x2C1B3C6DU;
    return (bits ^ bits >> 15) * 0x297A2D39U >> 24;
}

/* Also the cell's id. The middle of the grid is a hilltop. */
static uint16_t height_at(uint32_t side, uint32_t x, uint32_t y) {
    float u = (float)x - (float)side / 2, v = (float)y - (float)side / 2;
    float hills = 9 * cosf(u / 31) * cosf(v / 37) + 4 * cosf((u + v) / 11) * cosf((u - v) / 13);
    return (uint16_t)(15.5F + hills + (float)scramble(x, y) / 255);
}

static myr_image create_image(myr_context *context, uint32_t material) {
    myr_color texels[IMAGE_SIDE * IMAGE_SIDE];
    for (uint32_t i = 0; i < MYR_COUNT_OF(texels); i++)
        texels[i] = myr_hsv(0.55F - 0.15F * (float)material, 0.5F,
                            0.7F + (float)scramble(i, material) / 850);
    return myr_image_create(context, (myr_pixels){texels, IMAGE_SIDE, IMAGE_SIDE}, NULL);
}

static myr_status build(landscape *land) {
    bench_stage *stage = land->stage;
    land->grid = myr_grid_create(stage->context, land->side, land->side);
    MYR_TRY(stage->run->error.status);
    uint16_t *row = myr_alloc(&stage->run->env, land->side, sizeof *row);
    for (uint32_t y = 0; row && y < land->side; y++) {
        for (uint32_t x = 0; x < land->side; x++)
            row[x] = height_at(land->side, x, y);
        myr_grid_write(land->grid, (myr_region){0, y, land->side, 1}, row, sizeof *row);
    }
    myr_free(&stage->run->env, row);
    for (uint32_t i = 0; i < MATERIALS; i++)
        land->images[i] = create_image(stage->context, i);
    myr_palette palette = myr_palette_create(stage->context);
    for (uint32_t id = 1; id < LEVELS; id++)
        myr_palette_set(
            palette, id,
            &(myr_tile_desc){land->images[id * MATERIALS / LEVELS], .height = (float)id});
    myr_mesh_tiles_create(stage->layer, &(myr_mesh_tiles_desc){land->grid, palette});
    return stage->run->error.status;
}

static myr_status walk(void *user) {
    landscape *land = user;
    double heading = 0.02 * land->steps++;
    myr_dvec3 eye = {land->side / 2.0 + 2 * sin(heading), 31, land->side / 2.0 + 2 * cos(heading)};
    myr_camera_3d *camera = &land->stage->view.camera_3d;
    camera->position = eye;
    camera->look_at = (myr_dvec3){eye.x + cos(heading), eye.y - 0.2, eye.z - sin(heading)};
    camera->far_distance = VIEW_DISTANCE;
    return MYR_OK;
}

static myr_status draw_rival(landscape *land) {
    myr_context *context = land->stage->context;
    myr_gpu *gpu = &context->gpu;
    myr_scene scene;
    MYR_TRY(myr_scene_from_view(&scene, &land->stage->view, sizeof land->stage->view));
    const myr_grid_object *grid = myr_object_get(&myr_grid_type, MYR_ID(land->grid));
    const myr_texture *target = &scene.target->texture;
    uint32_t span = MYR_MIN(2 * VIEW_DISTANCE, land->side);
    myr_dvec3 eye = scene.eye.position;
    rival_constants constants = {
        .corner = {(uint32_t)fmin(fmax(eye.x - VIEW_DISTANCE, 0), land->side - span),
                   (uint32_t)fmin(fmax(eye.z - VIEW_DISTANCE, 0), land->side - span)},
        span,
        grid->row_words,
        grid->range.bank,
        grid->range.offset};
    scene.eye.position =
        (myr_dvec3){eye.x - constants.corner[0], eye.y, eye.z - constants.corner[1]};
    myr_eye_world_matrix(&scene.eye, constants.view_projection);
    for (size_t i = 0; i < MATERIALS; i++)
        constants.images[i] = land->images[i].index;
    if (!land->arguments.handle) {
        const uint32_t draw[4] = {CUBE_VERTICES, span * span};
        MYR_TRY(myr_buffer_ensure(gpu, &land->arguments, "a draw", sizeof draw));
        MYR_TRY(myr_gpu_upload(gpu, &land->arguments, 0, draw, sizeof draw));
    }
    MYR_TRY(myr_texture_ensure(gpu, &land->depth,
                               (myr_texture_desc){"a depth buffer", WGPUTextureFormat_Depth32Float,
                                                  WGPUTextureUsage_RenderAttachment, target->width,
                                                  target->height}));
    myr_gpu_checkpoint(gpu);
    myr_gpu_section(gpu, "draw");
    myr_program program = myr_images_program(context, MYR_NEEDS_ATLAS | MYR_NEEDS_MIPMAPS);
    myr_program sampling = myr_sampling_program(context);
    myr_program_add(&program, &sampling);
    myr_program_add(
        &program,
        &(myr_program){
            {{&myr_wgsl_gpu_heaps, &myr_wgsl_rows_tiles_3d},
             {{"WRITE_HEAPS", 0}, {"LEVELS", LEVELS}, {"MATERIALS", MATERIALS}}},
            {{"frame", .constants = myr_gpu_constants(gpu, &constants, sizeof constants)}}});
    myr_color back = BENCH_BACKGROUND;
    myr_gpu_render(gpu, &program,
                   &(myr_render){.target = target,
                                 .clear = (float[]){(float)back.r / 255, (float)back.g / 255,
                                                    (float)back.b / 255, 1},
                                 .scissor = scene.view.viewport,
                                 .arguments = &land->arguments,
                                 .primitive = MYR_PRIMITIVE_LIST_FRONTS,
                                 .depth = &land->depth,
                                 .clear_depth = true});
    return myr_gpu_check(gpu);
}

typedef struct landing {
    myr_dvec3 place, normal; /* both zero if the ray meets nothing */
} landing;

/* Steps from cell to cell, for a ray that starts in the air. */
static landing march(uint32_t side, myr_dvec3 at, myr_dvec3 direction) {
    myr_dvec3 normal = {0};
    while (fmin(at.x, at.z) >= 0 && fmax(at.x, at.z) < side && (at.y < LEVELS || direction.y < 0)) {
        double top = height_at(side, (uint32_t)at.x, (uint32_t)at.z);
        if (at.y < top)
            return (landing){at, normal};
        double to_x = fabs((floor(at.x) + (direction.x > 0) - at.x) / direction.x);
        double to_z = fabs((floor(at.z) + (direction.z > 0) - at.z) / direction.z);
        double to_top = direction.y < 0 ? (top - at.y) / direction.y : INFINITY;
        if (to_top < fmin(to_x, to_z))
            return (landing){myr_moved(at, direction, to_top), {0, 1, 0}};
        normal = to_x < to_z ? (myr_dvec3){-copysign(1, direction.x), 0, 0}
                             : (myr_dvec3){0, 0, -copysign(1, direction.z)};
        at = myr_moved(at, direction, fmin(to_x, to_z) + 1e-9);
    }
    return (landing){{0}};
}

static myr_status read_picture(const bench_stage *stage, myr_color *picture) {
    return myr_readback_take(myr_target_read(stage->view.target), picture,
                             sizeof *picture * stage->width * stage->height);
}

/* Darkens the picture without shadows where rays find them. Ours have soft edges. */
static myr_status check_shadows(const landscape *land) {
    bench_stage *stage = land->stage;
    memcpy(stage->first, stage->latest, sizeof(myr_color) * stage->width * stage->height);
    memcpy(stage->expected, stage->latest, sizeof(myr_color) * stage->width * stage->height);
    myr_scene scene;
    MYR_TRY(myr_scene_from_view(&scene, &stage->view, sizeof stage->view));
    myr_dvec3 eye = scene.eye.position;
    myr_dvec3 to_sun = myr_scaled(myr_unit_or(myr_widen(stage->view.sun.direction), eye), -1);
    for (uint32_t y = 0; y < stage->height; y += CHECKED_ROWS) {
        for (uint32_t x = 0; x < stage->width; x++) {
            myr_dvec3 through = myr_eye_place(&scene.eye, (2 * x + 1.0) / stage->width - 1,
                                              1 - (2 * y + 1.0) / stage->height, 1);
            landing seen = march(land->side, eye, myr_minus(through, eye));
            double direct = pow(0.8, 2.2) * myr_dot(seen.normal, to_sun);
            if (direct <= 0 ||
                myr_dot(myr_minus(seen.place, eye), scene.eye.forward) > VIEW_DISTANCE ||
                myr_length(
                    march(land->side, myr_moved(seen.place, seen.normal, 1e-6), to_sun).normal) ==
                    0)
                continue;
            double ambient = pow(0.6, 2.2) * (3 + seen.normal.y) / 4;
            double left = pow(ambient / (ambient + direct), 1 / 2.2);
            myr_color *pixel = &stage->expected[y * stage->width + x];
            *pixel = (myr_color){(uint8_t)lround(pixel->r * left), (uint8_t)lround(pixel->g * left),
                                 (uint8_t)lround(pixel->b * left), 255};
        }
    }
    stage->view.sun.no_shadows = false;
    MYR_TRY(myr_draw(&stage->view));
    MYR_TRY(read_picture(stage, stage->latest));
    return bench_stage_compare(stage, "the CPU's shadows", SHADOW_TOLERANCE, CHECKED_ROWS);
}

static myr_status record_ours(void *user) {
    landscape *land = user;
    MYR_TRY(walk(land));
    return myr_draw(&land->stage->view);
}

static myr_status record_rival(void *user) {
    MYR_TRY(walk(user));
    return draw_rival(user);
}

static myr_status compete(landscape *land) {
    bench_stage *stage = land->stage;
    bench_run *run = stage->run;
    stage->edit = (bench_hook){walk, land};
    stage->view.sun =
        (myr_sun){{-2, -1, -3}, myr_rgb(0xCCCCCC), myr_rgb(0x999999), .no_shadows = true};
    stage->view.camera_3d.point_sampled = true;
    MYR_TRY(build(land));
    MYR_TRY(walk(land));
    MYR_TRY(bench_stage_rehearse(stage));
    MYR_TRY(draw_rival(land));
    MYR_TRY(read_picture(stage, stage->expected));
    MYR_TRY(bench_stage_compare(stage, "the baseline", BENCH_TOLERANCE, 1));
    MYR_TRY(check_shadows(land));

    stage->view.camera_3d.point_sampled = false;
    myr_texture_release(&stage->context->gpu, &land->depth);
    bench_subject subject = {.context = stage->context, .record = {record_ours, land}};
    MYR_TRY(bench_measure(run, &subject, &run->ours));
    subject.record.call = record_rival;
    return run->settings.baselines ? bench_measure(run, &subject, &run->baseline) : MYR_OK;
}

static myr_status play(bench_stage *stage) {
    landscape land = {stage, (uint32_t)sqrt(stage->run->count)};
    myr_status status = compete(&land);
    myr_texture_release(&stage->context->gpu, &land.depth);
    myr_buffer_release(&stage->context->gpu, &land.arguments);
    return status;
}

static myr_status run_row(bench_run *run) {
    uint32_t shrink = run->settings.software ? 3 : 1;
    return bench_stage_run((bench_stage){run, 1920 / shrink, 1080 / shrink}, play);
}

const bench_row bench_row_tiles_3d = {
    .name = "tiles-3d",
    .work =
        "cubes seen from the ground for 256 cells, shadows, 4 samples, 1080p (360p in software)",
    .baseline = "every cell in range, in one draw; no shadows, 1 sample",
    .count = 4096 * 4096,
    .software_count = 128 * 128,
    .run = run_row,
};
