/* Lavapipe silently ends a shader's loops after 65,535 iterations in all. On software adapters a
 * tile therefore paints a limited number of quads, and goes on in the next of several rounds. */
#include "draw/bins.h"
#include "draw/raster.h"
#include "shaders.h"

/* As in draw/raster_compute.wgsl. */
#define BATCH 64U
#define PROGRESS_BYTES_OF_A_TILE ((BATCH + 1) * 16)
#define ROUNDS_GROUP_SIDE 8U
#define DISPATCH_BYTES (3 * sizeof(uint32_t))

typedef struct tiling {
    uint32_t columns, rows, quads_in_a_round; /* as in draw/raster_rounds.wgsl */
    uint32_t rounds;
} tiling;

static tiling tiling_of(const myr_pass *pass) {
    myr_region viewport = pass->scene->view.viewport;
    /* Users' shading may have loops of its own. */
    tiling tiles = {(uint32_t)myr_divide_up(viewport.width, MYR_TILE_SIDE),
                    (uint32_t)myr_divide_up(viewport.height, MYR_TILE_SIDE),
                    BATCH * (pass->shaded ? 8 : 256), 1};
    if (pass->context->gpu.info.software)
        tiles.rounds = (uint32_t)myr_divide_up(pass->most, tiles.quads_in_a_round);
    return tiles;
}

static uint64_t progress_bytes(tiling tiles) {
    return tiles.rounds > 1 ? (uint64_t)tiles.columns * tiles.rows * PROGRESS_BYTES_OF_A_TILE : 0;
}

bool myr_raster_compute_has_room(const myr_pass *pass) {
    return progress_bytes(tiling_of(pass)) <= pass->context->gpu.info.max_binding_bytes;
}

static myr_program for_round(myr_gpu *gpu, const myr_program *raster, const myr_buffer *progress,
                             tiling tiles, bool is_first) {
    uint32_t round[] = {is_first, tiles.quads_in_a_round / BATCH};
    myr_program program = *raster;
    myr_program_add(&program,
                    &(myr_program){.bindings = {{"progress", progress},
                                                {"this_round", .constants = myr_gpu_constants(
                                                                   gpu, round, sizeof round)}}});
    return program;
}

static myr_status paint_in_rounds(myr_context *context, const myr_program *raster,
                                  myr_program *lists, tiling tiles) {
    myr_gpu *gpu = &context->gpu;
    myr_scratch *scratch = &context->scratch;
    uint64_t argument_bytes = tiles.rounds * DISPATCH_BYTES;
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->progress, "unfinished tiles", progress_bytes(tiles)));
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->rounds, "unfinished tiles", argument_bytes));
    wgpuCommandEncoderClearBuffer(myr_gpu_encoder(gpu), scratch->rounds.handle, 0, argument_bytes);
    myr_program_add(
        lists,
        &(myr_program){{{&myr_wgsl_draw_raster_rounds}, {{"GROUP_SIDE", ROUNDS_GROUP_SIDE}}},
                       {{"rounds", &scratch->rounds},
                        {"job", .constants = myr_gpu_constants(gpu, &tiles, sizeof tiles)}}});
    myr_gpu_dispatch_grid(gpu, lists, (uint32_t)myr_divide_up(tiles.columns, ROUNDS_GROUP_SIDE),
                          (uint32_t)myr_divide_up(tiles.rows, ROUNDS_GROUP_SIDE));

    myr_program program = for_round(gpu, raster, &scratch->progress, tiles, true);
    myr_gpu_dispatch_grid(gpu, &program, tiles.columns, tiles.rows);
    program = for_round(gpu, raster, &scratch->progress, tiles, false);
    for (uint32_t round = 1; round < tiles.rounds; round++)
        myr_gpu_dispatch_indirect(gpu, &program, &scratch->rounds, round * DISPATCH_BYTES);
    return MYR_OK;
}

myr_status myr_raster_compute(const myr_pass *pass, myr_canvas *canvas, bool to_target) {
    myr_gpu *gpu = &pass->context->gpu;
    const myr_texture *output = &pass->scene->target->texture;
    if (!to_target)
        MYR_TRY(myr_canvas_spare(canvas, &output));
    myr_program lists;
    MYR_TRY(myr_fill_bins(pass, &lists));

    tiling tiles = tiling_of(pass);
    myr_program raster = myr_canvas_program(canvas, output);
    myr_program_add(&raster, &lists);
    myr_shader_add_part(&raster.shader, &myr_wgsl_draw_front_to_back);
    myr_shader_add_part(&raster.shader, &myr_wgsl_draw_raster_compute);
    myr_shader_add_define(&raster.shader, "IN_ROUNDS", tiles.rounds > 1);
    raster = myr_pass_program(pass, true, &raster);
    myr_gpu_section(gpu, "raster");
    if (tiles.rounds > 1)
        MYR_TRY(paint_in_rounds(pass->context, &raster, &lists, tiles));
    else
        myr_gpu_dispatch_grid(gpu, &raster, tiles.columns, tiles.rows);
    canvas->painted = output;
    gpu->tally.compute_layers++;
    return myr_gpu_check(gpu);
}
