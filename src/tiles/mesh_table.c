/* A palette as the shaders of mesh tiles read it: a record for each id, then one for each batch. */
#include "tiles/mesh_tiles.h"

#include <string.h>

/* These are as in tiles/mesh_tiles.wgsl. */
enum { SHOWN = 1, QUAD = 2, MESH = 4, OPAQUE_CUBE = 8, FLIP_SHIFT = 4, TRANSPOSE = 64 };
enum { BATCH_SHIFT = 8, PAIRS_IN_A_RECORD = 4 };

typedef union record {
    struct {
        uint32_t flags;
        myr_color color;
        float low, high;
        uint32_t image, side_image;
        float cosine, sine;
    } tile;
    struct {
        uint32_t address[2];
        uint32_t index_count;
        float radius, bottom, top;
    } batch;
} record;

myr_status myr_check_tile_shape(myr_context *context, uint32_t id, const myr_tile_desc *desc) {
    myr_env *env = &context->env;
    if (!isfinite(desc->elevation + desc->height) || desc->height < 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "tile %u has an elevation of %g and a height of %g; both must be finite, "
                        "and the height not negative",
                        id, desc->elevation, desc->height);
    if (!myr_image_get(context, desc->side_image))
        return env->error.status;
    if (MYR_IS_NULL(desc->mesh))
        return MYR_OK;
    if (desc->quad)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "tile %u is a quad, and also has a mesh", id);
    if (desc->mesh.context != context)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the mesh belongs to another context");
    return myr_object_get(&myr_mesh_type, MYR_ID(desc->mesh)) ? MYR_OK : MYR_ERROR_STALE_ID;
}

static const myr_image_object *find_image(myr_context *context, myr_image image) {
    return MYR_IS_NULL(image) ? myr_image_get(context, image)
                              : myr_object_find(&myr_image_type, MYR_ID(image));
}

static const myr_mesh_object *find_mesh(myr_mesh mesh) {
    return MYR_IS_NULL(mesh) ? NULL : myr_object_find(&myr_mesh_type, MYR_ID(mesh));
}

static bool is_opaque(const myr_context *context, const myr_image_object *image) {
    for (uint32_t i = 0; image->frames && i < image->record.count; i++) {
        const myr_image_object *frame = myr_image_with_tag(context, image->frames[i].tag);
        if (!frame || !is_opaque(context, frame))
            return false;
    }
    const myr_image_record *picture = &image->record;
    bool trimmed = picture->width && ((float)picture->width < picture->size.x ||
                                      (float)picture->height < picture->size.y);
    return picture->kind < MYR_KIND_FIRST_SHAPE && picture->mean[3] == 1 && !trimmed;
}

static myr_box box_of(const record *made, const myr_mesh_object *mesh, bool upright) {
    myr_box unit = {{0}, {1, 1, 1}};
    if (mesh)
        unit = (myr_box){{0.5 - mesh->radius, mesh->bottom, 0.5 - mesh->radius},
                         {0.5 + mesh->radius, mesh->top, 0.5 + mesh->radius}};
    double *ends[] = {upright ? &unit.low.z : &unit.low.y, upright ? &unit.high.z : &unit.high.y};
    for (size_t i = 0; i < 2; i++)
        *ends[i] = made->tile.low + *ends[i] * ((double)made->tile.high - made->tile.low);
    return unit;
}

static myr_status add_tile(myr_context *context, myr_shape_table *table, const myr_tile *tile,
                           bool upright, record *made) {
    const myr_tile_desc *desc = &tile->desc;
    if (!tile->defined || desc->hidden)
        return MYR_OK;
    const myr_mesh_object *mesh = find_mesh(desc->mesh);
    const myr_image_object *image = find_image(context, desc->image);
    bool is_cube = MYR_IS_NULL(desc->mesh) && !desc->quad;
    const myr_image_object *side =
        is_cube && !MYR_IS_NULL(desc->side_image) ? find_image(context, desc->side_image) : image;
    if (!image || !side || (!mesh && !MYR_IS_NULL(desc->mesh)))
        return MYR_OK;

    size_t number = 0;
    while (number < table->batches.count &&
           !MYR_IS_SAME(table->batches.items[number].mesh, desc->mesh))
        number++;
    if (number == table->batches.count) {
        MYR_TRY(MYR_RESERVE(&context->env, table->batches, number + 1));
        table->batches.items[table->batches.count++] = (myr_batch){desc->mesh, false, {UINT32_MAX}};
    }
    bool opaque = desc->color.a == 255 && is_opaque(context, image) && is_opaque(context, side);
    uint32_t flags = SHOWN | (desc->quad ? QUAD : 0) | (mesh ? MESH : 0) |
                     (is_cube && opaque ? OPAQUE_CUBE : 0) | (desc->transpose ? TRANSPOSE : 0);
    float high = desc->elevation + (desc->height != 0 ? desc->height : 1);
    *made = (record){
        .tile = {flags | (uint32_t)desc->flip << FLIP_SHIFT | (uint32_t)number << BATCH_SHIFT,
                 desc->color, desc->quad ? high : desc->elevation, high, image->record.tag,
                 side->record.tag, cosf(desc->rotation), sinf(desc->rotation)}};
    table->batches.items[number].has_holes |= !opaque;
    table->needs |= image->needs | side->needs;
    table->has_cubes |= !mesh;
    table->has_meshes |= mesh != NULL;
    table->overhang = myr_box_join(table->overhang, box_of(made, mesh, upright));
    return MYR_OK;
}

static myr_status send(myr_gpu *gpu, const myr_range *range, size_t first, const record *records,
                       size_t count) {
    MYR_TRY(myr_heaps_flush(gpu));
    return myr_gpu_upload(gpu, &myr_heap_of(gpu, range)->buffer,
                          myr_range_byte(range, first * PAIRS_IN_A_RECORD), records,
                          count * sizeof *records);
}

myr_status myr_shape_table_update(myr_context *context, myr_shape_table *table,
                                  const myr_palette_object *palette, bool upright) {
    bool current =
        table->version == palette->version && table->removals == context->images.removals;
    for (size_t i = 0; i < table->batches.count; i++)
        current &=
            MYR_IS_NULL(table->batches.items[i].mesh) || find_mesh(table->batches.items[i].mesh);
    if (current)
        return MYR_OK;
    table->version = table->batches.count = table->needs = 0;
    table->removals = context->images.removals;
    table->has_cubes = table->has_meshes = false;
    table->overhang = MYR_EMPTY_BOX;
    table->tile_count = (uint32_t)MYR_MAX(palette->tiles.count, 1);
    record *records = myr_alloc(&context->env, table->tile_count, sizeof *records);
    myr_status status = records ? MYR_OK : MYR_ERROR_MEMORY;
    for (size_t id = 1; id < palette->tiles.count && status == MYR_OK; id++)
        status = add_tile(context, table, &palette->tiles.items[id], upright, &records[id]);
    if (status == MYR_OK)
        status = myr_range_grow(&context->gpu, &table->range,
                                (table->tile_count + table->batches.count) * PAIRS_IN_A_RECORD,
                                "a palette");
    if (status == MYR_OK)
        status = send(&context->gpu, &table->range, 0, records, table->tile_count);
    myr_free(&context->env, records);
    table->version = status == MYR_OK ? palette->version : 0;
    return status;
}

myr_status myr_shape_table_locate_meshes(myr_context *context, myr_shape_table *table) {
    for (size_t i = 0; i < table->batches.count; i++) {
        myr_batch *batch = &table->batches.items[i];
        const myr_mesh_object *mesh = find_mesh(batch->mesh);
        record made = {.batch.index_count = 4};
        if (mesh)
            made = (record){.batch = {{mesh->vertices.bank, mesh->vertices.offset},
                                      mesh->index_count,
                                      mesh->radius,
                                      mesh->bottom,
                                      mesh->top}};
        if (memcmp(batch->address, made.batch.address, sizeof batch->address) == 0)
            continue;
        MYR_TRY(send(&context->gpu, &table->range, table->tile_count + i, &made, 1));
        memcpy(batch->address, made.batch.address, sizeof batch->address);
    }
    return MYR_OK;
}
