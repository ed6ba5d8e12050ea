/* What a view's pixels need of a palette is found first, once for each id. */
#include "draw/timeline.h"
#include "shaders.h"
#include "tiles/tiles.h"

/* As in tiles/look.wgsl. */
#define LOOK_PAIRS 6U

static myr_status make_room(myr_tiles_object *tiles, uint32_t id_count) {
    myr_gpu *gpu = &tiles->context->gpu;
    if (tiles->method == MYR_METHOD_LOOK_UP)
        return myr_range_grow(gpu, &tiles->looks, (uint64_t)id_count * LOOK_PAIRS, "tiles' looks");
    MYR_TRY(myr_range_grow(gpu, &tiles->means, id_count + 1, "tiles' mean colours"));
    if (tiles->method != MYR_METHOD_AVERAGE_PYRAMID)
        return MYR_OK;
    const myr_grid_object *grid = myr_tiles_grid(tiles);
    return myr_range_grow(gpu, &tiles->pyramid,
                          myr_pyramid_level_of(grid, myr_pyramid_top(grid) + 1).offset,
                          "a grid's pyramid");
}

static void resolve_palette(myr_tiles_object *tiles, uint32_t id_count) {
    myr_context *context = tiles->context;
    bool looks = tiles->method == MYR_METHOD_LOOK_UP;
    myr_program kernel = myr_images_program(context, tiles->survey.needs);
    myr_program sampling = myr_sampling_program(context);
    myr_program_add(&kernel, &sampling);
    myr_program_add(
        &kernel, &(myr_program){{{&myr_wgsl_draw_clock, &myr_wgsl_tiles_tile, &myr_wgsl_tiles_look,
                                  looks ? &myr_wgsl_tiles_find_looks : &myr_wgsl_tiles_find_means},
                                 {{"STILL", tiles->method == MYR_METHOD_AVERAGE_PYRAMID}}},
                                {myr_clock_now(context)}});
    myr_tiles_dispatch(tiles, kernel, id_count + 1);
}

/* A map's layers often share their palette, and then need it resolved only once. */
static const myr_tiles_object *find_lender(const myr_tiles_object *tiles) {
    for (myr_source *const *earlier = tiles->source.layer->sources; *earlier != &tiles->source;
         earlier++) {
        const myr_tiles_object *other = (const myr_tiles_object *)*earlier;
        if ((*earlier)->type == tiles->source.type && other->quad_count > 0 &&
            other->method == tiles->method &&
            myr_tiles_are_shaped_alike(&other->desc, &tiles->desc))
            return other->lender;
    }
    return tiles;
}

myr_status myr_tiles_prepare_draw(myr_source *source, const myr_sight *sight) {
    myr_tiles_object *tiles = (myr_tiles_object *)source;
    const myr_grid_object *grid = myr_tiles_grid(tiles);
    const myr_palette_object *palette = myr_tiles_palette(tiles);
    tiles->quad_count = 0;
    if (!grid || !palette || tiles->desc.hidden)
        return MYR_OK;
    MYR_TRY(myr_grid_catch_up(tiles->desc.grid));
    MYR_TRY(myr_heaps_flush(&tiles->context->gpu));
    myr_tiles_survey(tiles);
    if (tiles->survey.any)
        myr_tiles_plan(tiles, sight);
    if (tiles->survey.shows_targets)
        tiles->pyramid_version = 0;
    bool from_pyramid = tiles->method == MYR_METHOD_AVERAGE_PYRAMID;
    tiles->lender = from_pyramid ? tiles : find_lender(tiles);
    if (tiles->quad_count == 0 || tiles->method == MYR_METHOD_QUADS || tiles->lender != tiles ||
        (from_pyramid && tiles->pyramid_version == grid->version))
        return MYR_OK;
    myr_gpu *gpu = &tiles->context->gpu;
    MYR_TRY(make_room(tiles, (uint32_t)palette->tiles.count));
    myr_gpu_checkpoint(gpu);
    resolve_palette(tiles, (uint32_t)palette->tiles.count);
    if (from_pyramid)
        myr_pyramid_update(tiles);
    MYR_TRY(myr_gpu_check(gpu));
    if (from_pyramid)
        tiles->pyramid_version = grid->version;
    return MYR_OK;
}
