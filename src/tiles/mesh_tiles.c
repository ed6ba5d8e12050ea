#include "tiles/mesh_tiles.h"

#include "draw/scenery_pick.h"

#include <string.h>

static void destroy_tiles(myr_context *context, void *object) {
    myr_mesh_tiles_object *tiles = object;
    myr_body_detach(context, &tiles->body);
    myr_range_free(&context->gpu, &tiles->table.range);
    myr_free(&context->env, tiles->table.batches.items);
    myr_free(&context->env, tiles);
}

static const myr_object_type tiles_type = {"mesh tiles", destroy_tiles};

myr_dvec3 myr_mesh_tiles_place(const myr_mesh_tiles_desc *desc, myr_dvec3 cells) {
    return (myr_dvec3){desc->origin.x + cells.x * desc->cell_size.x,
                       desc->origin.y + cells.y * desc->cell_size.y,
                       desc->origin.z + cells.z * desc->cell_size.z};
}

static myr_status prepare(myr_body *body) {
    myr_mesh_tiles_object *tiles = (myr_mesh_tiles_object *)body;
    const myr_mesh_tiles_desc *desc = &tiles->desc;
    const myr_palette_object *palette = myr_object_find(&myr_palette_type, MYR_ID(desc->palette));
    tiles->grid = myr_object_find(&myr_grid_type, MYR_ID(desc->grid));
    body->bounds = MYR_EMPTY_BOX;
    if (!palette || !tiles->grid || desc->hidden)
        return MYR_OK;
    MYR_TRY(myr_grid_catch_up(desc->grid));
    MYR_TRY(myr_shape_table_update(body->id.context, &tiles->table, palette, desc->upright));
    myr_dvec3 first = myr_cell_corner(desc->upright, 0, 0);
    myr_dvec3 last =
        myr_cell_corner(desc->upright, tiles->grid->width - 1, tiles->grid->height - 1);
    myr_box overhang = tiles->table.overhang;
    body->bounds = (myr_box){
        myr_mesh_tiles_place(desc, myr_moved(myr_least(first, last), overhang.low, 1)),
        myr_mesh_tiles_place(desc, myr_moved(myr_greatest(first, last), overhang.high, 1))};
    return MYR_OK;
}

static const myr_body_type body_type = {prepare, myr_mesh_tiles_draw, myr_mesh_tiles_surfaces};

static myr_status check_part(myr_context *context, const myr_object_type *type, myr_id id) {
    if (MYR_IS_NULL(id))
        return myr_fail(&context->env, MYR_ERROR_STALE_ID, "the mesh tiles' %s is null",
                        type->name);
    if (id.context != context)
        return myr_fail(&context->env, MYR_ERROR_ARGUMENT, "the %s belongs to another context",
                        type->name);
    return myr_object_get(type, id) ? MYR_OK : MYR_ERROR_STALE_ID;
}

static myr_status settle(myr_context *context, myr_mesh_tiles_desc *desc) {
    myr_env *env = &context->env;
    MYR_TRY(check_part(context, &myr_grid_type, MYR_ID(desc->grid)));
    MYR_TRY(check_part(context, &myr_palette_type, MYR_ID(desc->palette)));
    if (!myr_is_finite(desc->origin))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the mesh tiles' origin is not finite");
    myr_vec3 size = desc->cell_size;
    if (!myr_is_finite(myr_widen(size)) || size.x < 0 || size.y < 0 || size.z < 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "the cell_size is %g by %g by %g; it must be finite and positive", size.x,
                        size.y, size.z);
    if (!(desc->corner_shade >= 0 && desc->corner_shade <= 1))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "corner_shade is %g; it must be from 0 to 1",
                        desc->corner_shade);
    desc->cell_size =
        (myr_vec3){size.x != 0 ? size.x : 1, size.y != 0 ? size.y : 1, size.z != 0 ? size.z : 1};
    return MYR_OK;
}

myr_mesh_tiles myr_mesh_tiles_create_sized(myr_layer layer, const myr_mesh_tiles_desc *given,
                                           size_t given_size) {
    myr_context *context = layer.context;
    myr_mesh_tiles_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    if (!myr_layer_get(layer) || settle(context, &desc) != MYR_OK)
        return (myr_mesh_tiles){0};
    myr_mesh_tiles_object *tiles = myr_alloc(&context->env, 1, sizeof *tiles);
    if (!tiles)
        return (myr_mesh_tiles){0};
    *tiles = (myr_mesh_tiles_object){{&body_type}, desc, {.range.width = 2}};
    myr_id id = myr_object_add(context, &tiles_type, tiles);
    if (MYR_IS_NULL(id))
        return (myr_mesh_tiles){0};
    tiles->body.id = id;
    if (myr_body_attach(&tiles->body, layer) == MYR_OK)
        return MYR_ID_AS(myr_mesh_tiles, id);
    myr_object_discard(id);
    return (myr_mesh_tiles){0};
}

myr_status myr_mesh_tiles_configure_sized(myr_mesh_tiles id, const myr_mesh_tiles_desc *given,
                                          size_t given_size) {
    myr_mesh_tiles_object *tiles = myr_object_get(&tiles_type, MYR_ID(id));
    if (!tiles)
        return MYR_ERROR_STALE_ID;
    myr_mesh_tiles_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    MYR_TRY(settle(id.context, &desc));
    if (!MYR_IS_SAME(desc.palette, tiles->desc.palette) || desc.upright != tiles->desc.upright)
        tiles->table.version = 0;
    tiles->desc = desc;
    return MYR_OK;
}

myr_status myr_mesh_tiles_destroy(myr_mesh_tiles id) {
    return myr_object_destroy(&tiles_type, MYR_ID(id));
}

static void report_hit(myr_body_hit hit, void *result) {
    myr_mesh_tile_hit found = {0};
    if (!MYR_IS_NULL(hit.body) && myr_object_find(&tiles_type, hit.body))
        found = (myr_mesh_tile_hit){MYR_ID_AS(myr_mesh_tiles, hit.body),
                                    {(int32_t)hit.label[0], (int32_t)hit.label[1]},
                                    hit.place};
    memcpy(result, &found, sizeof found);
}

myr_readback myr_mesh_tile_pick_sized(const myr_view *view, size_t view_size, myr_vec2 pixel) {
    return myr_scenery_pick(view, view_size, pixel, report_hit, sizeof(myr_mesh_tile_hit));
}
