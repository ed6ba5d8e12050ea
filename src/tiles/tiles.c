/* Making tile layers, and their settings. */
#include "tiles/tiles.h"

#include <math.h>

static void destroy_tiles(myr_context *context, void *object) {
    myr_tiles_object *tiles = object;
    myr_source_detach(&tiles->source);
    myr_range_free(&context->gpu, &tiles->looks);
    myr_range_free(&context->gpu, &tiles->means);
    myr_range_free(&context->gpu, &tiles->pyramid);
    myr_string_free(&tiles->geometry.text);
    myr_string_free(&tiles->shading.text);
    myr_free(&context->env, tiles);
}

static const myr_object_type tiles_type = {"tiles", destroy_tiles};
static const myr_source_type source_type = {.describe = myr_tiles_describe,
                                            .prepare_draw = myr_tiles_prepare_draw};

myr_tiles_object *myr_tiles_get(myr_tiles tiles) {
    return myr_object_get(&tiles_type, MYR_ID(tiles));
}

const myr_grid_object *myr_tiles_grid(const myr_tiles_object *tiles) {
    return myr_object_find(&myr_grid_type, MYR_ID(tiles->desc.grid));
}

const myr_palette_object *myr_tiles_palette(const myr_tiles_object *tiles) {
    return myr_object_find(&myr_palette_type, MYR_ID(tiles->desc.palette));
}

bool myr_tiles_are_shaped_alike(const myr_tiles_desc *a, const myr_tiles_desc *b) {
    myr_lattice first = myr_lattice_of(a);
    myr_lattice second = myr_lattice_of(b);
    return MYR_IS_SAME(a->palette, b->palette) && a->stretch == b->stretch &&
           first.size.x == second.size.x && first.size.y == second.size.y &&
           first.pitch.x == second.pitch.x && first.pitch.y == second.pitch.y;
}

static myr_status check_part(myr_context *context, const myr_object_type *type, myr_id id) {
    if (!MYR_IS_NULL(id) && id.context != context)
        return myr_fail(&context->env, MYR_ERROR_ARGUMENT, "the %s belongs to another context",
                        type->name);
    id.context = context;
    return myr_object_get(type, id) ? MYR_OK : MYR_ERROR_STALE_ID;
}

static myr_status check(myr_context *context, const myr_tiles_desc *desc) {
    myr_env *env = &context->env;
    MYR_TRY(check_part(context, &myr_grid_type, MYR_ID(desc->grid)));
    MYR_TRY(check_part(context, &myr_palette_type, MYR_ID(desc->palette)));
    myr_vec2 size = desc->cell_size;
    if (!(size.x > 0 && size.y > 0 && isnormal(size.x * size.y)))
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "the cell_size is %g by %g; both must be finite and positive", size.x,
                        size.y);
    if (!isfinite(desc->origin.x) || !isfinite(desc->origin.y) || !isfinite(desc->depth))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the tiles' origin or depth is not finite");
    if ((uint32_t)desc->layout > MYR_LAYOUT_HEXAGONAL)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is no myr_layout", (int)desc->layout);
    if ((uint32_t)desc->order > MYR_ORDER_LEFT_UP)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is no myr_tile_order", (int)desc->order);
    float longest = desc->stagger_columns ? size.x : size.y;
    if (desc->layout == MYR_LAYOUT_HEXAGONAL && !(desc->hex_side >= 0 && desc->hex_side <= longest))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the hex_side is %g; it must be from 0 to %g",
                        desc->hex_side, longest);
    return MYR_OK;
}

static myr_status configure(myr_tiles_object *tiles, const myr_tiles_desc *given,
                            size_t given_size) {
    myr_tiles_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    MYR_TRY(check(tiles->context, &desc));
    desc.color = myr_color_or_white(desc.color);
    /* Moving, tinting and hiding may happen every frame, and outdate nothing. */
    if (!MYR_IS_SAME(desc.grid, tiles->desc.grid) ||
        !myr_tiles_are_shaped_alike(&desc, &tiles->desc))
        tiles->survey.palette_version = 0;
    tiles->desc = desc;
    tiles->lattice = myr_lattice_of(&desc);
    return MYR_OK;
}

myr_tiles myr_tiles_create_sized(myr_layer layer, const myr_tiles_desc *desc, size_t desc_size) {
    myr_context *context = layer.context;
    myr_tiles_object *tiles = context ? myr_alloc(&context->env, 1, sizeof *tiles) : NULL;
    if (!tiles)
        return (myr_tiles){0};
    *tiles = (myr_tiles_object){
        {&source_type}, context, .looks.width = 2, .means.width = 1, .pyramid.width = 1};
    tiles->geometry.text.env = tiles->shading.text.env = &context->env;
    if (myr_source_attach(&tiles->source, layer) != MYR_OK ||
        configure(tiles, desc, desc_size) != MYR_OK) {
        destroy_tiles(context, tiles);
        return (myr_tiles){0};
    }
    myr_id id = myr_object_add(context, &tiles_type, tiles);
    if (!MYR_IS_NULL(id))
        tiles->source.id = id;
    return MYR_ID_AS(myr_tiles, id);
}

myr_status myr_tiles_configure_sized(myr_tiles id, const myr_tiles_desc *desc, size_t desc_size) {
    myr_tiles_object *tiles = myr_tiles_get(id);
    return tiles ? configure(tiles, desc, desc_size) : MYR_ERROR_STALE_ID;
}

myr_status myr_tiles_settings_sized(myr_tiles id, myr_tiles_desc *desc, size_t desc_size) {
    const myr_tiles_object *tiles = myr_tiles_get(id);
    return tiles ? myr_give_struct(id.context, desc, desc_size, &tiles->desc, sizeof tiles->desc)
                 : MYR_ERROR_STALE_ID;
}

myr_status myr_tiles_destroy(myr_tiles id) {
    return myr_object_destroy(&tiles_type, MYR_ID(id));
}
