#include "tiles/grid.h"

#include <math.h>

static void destroy_palette(myr_context *context, void *object) {
    myr_palette_object *palette = object;
    myr_free(&context->env, palette->tiles.items);
    myr_free(&context->env, palette);
}

const myr_object_type myr_palette_type = {"palette", destroy_palette};

myr_palette myr_palette_create(myr_context *context) {
    myr_palette_object *palette = context ? myr_alloc(&context->env, 1, sizeof *palette) : NULL;
    if (!palette)
        return (myr_palette){0};
    palette->version = 1;
    myr_id id = myr_object_add(context, &myr_palette_type, palette);
    return MYR_ID_AS(myr_palette, id);
}

myr_status myr_palette_destroy(myr_palette id) {
    return myr_object_destroy(&myr_palette_type, MYR_ID(id));
}

static myr_status check(myr_context *context, uint32_t id, const myr_tile_desc *desc) {
    myr_env *env = &context->env;
    if (id == 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "tile id 0 is the empty cell, and has no tile");
    if (id > MYR_MAX_TILE_ID)
        return myr_fail(env, MYR_ERROR_LIMIT, "tile id %u is past the limit of %u", id,
                        MYR_MAX_TILE_ID);
    if (!isfinite(desc->size.x + desc->size.y) || desc->size.x < 0 || desc->size.y < 0 ||
        (desc->size.x == 0) != (desc->size.y == 0))
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "tile %u has a size of %g by %g; both must be positive, or both 0", id,
                        desc->size.x, desc->size.y);
    if (!isfinite(desc->offset.x) || !isfinite(desc->offset.y) || !isfinite(desc->rotation))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the offset or rotation of tile %u is not finite",
                        id);
    if ((uint32_t)desc->flip > MYR_FLIP_XY)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is no myr_flip", (int)desc->flip);
    return myr_image_get(context, desc->image) ? MYR_OK : env->error.status;
}

myr_status myr_palette_set_sized(myr_palette id, uint32_t tile, const myr_tile_desc *given,
                                 size_t given_size) {
    myr_palette_object *palette = myr_object_get(&myr_palette_type, MYR_ID(id));
    if (!palette)
        return MYR_ERROR_STALE_ID;
    myr_tile_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    MYR_TRY(check(id.context, tile, &desc));
    MYR_TRY(MYR_RESERVE(&id.context->env, palette->tiles, tile + 1));
    desc.color = myr_color_or_white(desc.color);
    palette->tiles.count = MYR_MAX(palette->tiles.count, tile + 1);
    palette->tiles.items[tile] = (myr_tile){desc, true};
    palette->version++;
    return MYR_OK;
}
