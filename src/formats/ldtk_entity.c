/* Entities, and how their tiles fit them. */
#include "formats/ldtk.h"

#include <math.h>

/* An entity and its tile, along one axis. */
typedef struct extent {
    double at, length, pivot;
    double from, size;
} extent;

static myr_status add_nine_slice(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                                 int axis, extent e, const double borders[2]) {
    double head = round(fmin(fmax(borders[0], 0), e.size));
    double tail = round(fmin(fmax(borders[1], 0), e.size));
    double middle = e.size - head - tail;
    double end = e.at + e.length;
    MYR_TRY(myr_ldtk_add_span(reader, axis, (myr_ldtk_span){e.from, head, e.at, head}, false, e.at,
                              end));
    MYR_TRY(myr_ldtk_repeat_span(reader, part, object, axis,
                                 (myr_ldtk_span){e.from + head, middle, e.at + head, middle},
                                 e.at + head, end - tail));
    return myr_ldtk_add_span(reader, axis,
                             (myr_ldtk_span){e.from + e.size - tail, tail, end - tail, tail}, false,
                             e.at, end);
}

static myr_status add_fitted(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                             const myr_ldtk_entity_def *def, const extent extents[2], int axis) {
    extent e = extents[axis];
    double own = e.length / e.size;
    double other = extents[!axis].length / extents[!axis].size;
    double scale = def->fit == MYR_LDTK_FIT_INSIDE ? fmin(own, other)
                   : def->fit == MYR_LDTK_COVER    ? fmax(own, other)
                   : def->fit == MYR_LDTK_STRETCH  ? own
                                                   : 1;
    myr_ldtk_span span = {e.from, e.size, e.at, e.size * scale};
    if (def->fit == MYR_LDTK_NINE_SLICE)
        return add_nine_slice(reader, part, object, axis, e, def->borders[axis]);
    if (def->fit == MYR_LDTK_REPEAT)
        return myr_ldtk_repeat_span(reader, part, object, axis, span, e.at, e.at + e.length);
    span.at += e.pivot * (e.length - span.length);
    bool crops = def->fit == MYR_LDTK_COVER || def->fit == MYR_LDTK_CROPPED;
    return myr_ldtk_add_span(reader, axis, span, false, crops ? e.at : span.at,
                             crops ? e.at + e.length : span.at + span.length);
}

static myr_status read_source(const myr_json_part *part, json_t *tile, double source[4]) {
    if (myr_json_at(tile, "srcRect")) /* before 1.0 */
        return myr_ldtk_numbers(part, tile, "srcRect", 4, source);
    static const char *const keys[] = {"x", "y", "w", "h"};
    for (int i = 0; i < 4; i++)
        MYR_TRY(myr_json_number(part, tile, keys[i], -MYR_LDTK_MOST_PIXELS, MYR_LDTK_MOST_PIXELS,
                                &source[i]));
    return MYR_OK;
}

static myr_status read_tile(myr_ldtk_reader *reader, const myr_json_part *part, json_t *tile,
                            const myr_ldtk_entity_def *def, extent extents[2]) {
    double uid = 0;
    MYR_TRY(myr_json_number(part, tile, "tilesetUid", INT32_MIN, INT32_MAX, &uid));
    myr_ldtk_tileset *tileset = myr_ldtk_find(&reader->tilesets, uid);
    if (!tileset)
        return myr_json_fail(part, tile, "tilesetUid", "there is no tileset with the uid %.0f",
                             uid);
    if (!myr_ldtk_use_tileset(reader, tileset))
        return MYR_OK;
    double source[4] = {0};
    MYR_TRY(read_source(part, tile, source));
    for (int axis = 0; axis < 2; axis++) {
        extents[axis].from = round(source[axis]);
        extents[axis].size = round(source[axis + 2]);
        if (extents[axis].size < 1 || !myr_ldtk_tileset_holds(tileset, axis, extents[axis].from))
            return myr_json_fail(
                part, tile, "", "the tile of %.0f by %.0f at (%.0f, %.0f) is not in tileset \"%s\"",
                source[2], source[3], source[0], source[1], tileset->model->name);
    }
    for (int axis = 0; axis < 2; axis++)
        MYR_TRY(add_fitted(reader, part, tile, def, extents, axis));
    return myr_ldtk_stamp(reader, part, tile, tileset, def->opacity, MYR_FLIP_NONE);
}

myr_status myr_ldtk_read_entity(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                                const myr_map_object ***end) {
    myr_model_object *entity = myr_model_add_object(reader->model, end);
    if (!entity)
        return MYR_ERROR_MEMORY;
    myr_map_object *info = &entity->info;
    entity->place.file = part->json->file;
    MYR_TRY(myr_ldtk_text(reader->model, part, object, "iid", &info->id));
    MYR_TRY(myr_ldtk_text(reader->model, part, object, "__identifier", &info->name));
    info->class_name = info->name;
    MYR_TRY(myr_ldtk_read_fields(reader, part, object, &info->properties));

    /* A newer file repeats in each entity what an older one has only in the definition. */
    double uid = MYR_LDTK_NO_UID;
    MYR_TRY(myr_ldtk_number(part, object, "defUid", INT32_MIN, INT32_MAX, &uid));
    const myr_ldtk_entity_def *found = myr_ldtk_find(&reader->entities, uid);
    myr_ldtk_entity_def def = found ? *found : (myr_ldtk_entity_def){.opacity = 1};
    MYR_TRY(myr_ldtk_number(part, object, "width", 0, MYR_LDTK_MOST_PIXELS, &def.size[0]));
    MYR_TRY(myr_ldtk_number(part, object, "height", 0, MYR_LDTK_MOST_PIXELS, &def.size[1]));
    if (myr_json_at(object, "__pivot"))
        MYR_TRY(myr_ldtk_numbers(part, object, "__pivot", 2, def.pivot));
    double place[2] = {0};
    MYR_TRY(myr_ldtk_numbers(part, object, "px", 2, place));
    extent extents[2];
    for (int axis = 0; axis < 2; axis++)
        extents[axis] = (extent){place[axis] - def.pivot[axis] * def.size[axis], def.size[axis],
                                 def.pivot[axis]};
    info->position = (myr_vec2){(float)place[0], (float)place[1]};
    info->box = (myr_rect){(float)extents[0].at, (float)extents[1].at, (float)def.size[0],
                           (float)def.size[1]};
    json_t *tile = myr_json_at(object, "__tile");
    if (tile && !json_is_object(tile))
        return myr_json_fail(part, object, "__tile", "\"__tile\" must be an object");
    if (tile)
        MYR_TRY(read_tile(reader, part, tile, &def, extents));
    return myr_ldtk_take_stamps(reader, &entity->stamps, &entity->stamp_count);
}
