#include "tiles/grid.h"
#include "tiles/mesh_tiles.h"

#include <math.h>
#include <string.h>

#define FULL_TURN 6.283185307179586
#define RECORD_PAIRS 4U

/* As in tiles/tile.wgsl. */
enum { TILE_SHOWN = 1, TILE_TRANSPOSED = 2, TILE_FLIPS = 4 };
typedef struct tile_record {
    uint32_t tag;
    myr_color color;
    myr_vec2 size, offset;
    uint32_t flags;
    float rotation;
} tile_record;

static void destroy_palette(myr_context *context, void *object) {
    myr_palette_object *palette = object;
    myr_range_free(&context->gpu, &palette->range);
    myr_free(&context->env, palette->tiles.items);
    myr_free(&context->env, palette);
}

const myr_object_type myr_palette_type = {"palette", destroy_palette};

myr_palette myr_palette_create(myr_context *context) {
    myr_palette_object *palette = context ? myr_alloc(&context->env, 1, sizeof *palette) : NULL;
    if (!palette)
        return (myr_palette){0};
    *palette = (myr_palette_object){.version = 1, .range.width = 2};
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
    MYR_TRY(myr_check_tile_shape(context, id, desc));
    return myr_image_get(context, desc->image) ? MYR_OK : env->error.status;
}

static myr_status make_room(myr_context *context, myr_palette_object *palette, uint32_t id) {
    MYR_TRY(MYR_RESERVE(&context->env, palette->tiles, id + 1));
    uint32_t held = palette->range.count;
    if (id < held / RECORD_PAIRS)
        return MYR_OK;
    MYR_TRY(myr_range_grow(&context->gpu, &palette->range,
                           MYR_MAX(palette->tiles.capacity, 256) * RECORD_PAIRS, "a palette"));
    myr_status status = myr_range_fill(&context->gpu, &palette->range, held,
                                       palette->range.count - held, (uint32_t[2]){0}, 1);
    if (status != MYR_OK)
        myr_range_shrink(&context->gpu, &palette->range, held);
    return status;
}

static myr_status send_tile(myr_gpu *gpu, const myr_palette_object *palette, uint32_t id,
                            const myr_tile *tile) {
    const myr_tile_desc *desc = &tile->desc;
    tile_record record = {tile->tag,
                          desc->color,
                          desc->size,
                          desc->offset,
                          (desc->hidden ? 0U : TILE_SHOWN) |
                              (desc->transpose ? TILE_TRANSPOSED : 0U) |
                              (uint32_t)desc->flip * TILE_FLIPS,
                          (float)remainder(desc->rotation, FULL_TURN)};
    uint32_t words[2 * RECORD_PAIRS];
    memcpy(words, &record, sizeof words);
    return myr_range_fill(gpu, &palette->range, id * RECORD_PAIRS, RECORD_PAIRS, words,
                          RECORD_PAIRS);
}

myr_status myr_palette_set_sized(myr_palette id, uint32_t tile, const myr_tile_desc *given,
                                 size_t given_size) {
    myr_palette_object *palette = myr_object_get(&myr_palette_type, MYR_ID(id));
    if (!palette)
        return MYR_ERROR_STALE_ID;
    myr_tile_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    MYR_TRY(check(id.context, tile, &desc));
    MYR_TRY(make_room(id.context, palette, tile));
    desc.color = myr_color_or_white(desc.color);
    myr_tile made = {desc, true, myr_image_get(id.context, desc.image)->record.tag};
    MYR_TRY(send_tile(&id.context->gpu, palette, tile, &made));
    palette->tiles.count = MYR_MAX(palette->tiles.count, tile + 1);
    palette->tiles.items[tile] = made;
    palette->version++;
    return MYR_OK;
}
