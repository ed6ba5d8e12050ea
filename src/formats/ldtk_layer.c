/* One layer of a level: its tiles, its IntGrid values or its entities. */
#include "formats/ldtk.h"

#include <math.h>
#include <string.h>

/* Before 0.8 only the cells that are set were listed, so a file's size does not bound these. */
enum { MOST_SPARSE_CELLS = 1 << 24 };

typedef struct layer_reader {
    myr_ldtk_reader *reader;
    myr_json_part part;
    json_t *object;
    myr_ldtk_layer_def def;
    myr_model_layer *layer;
    double cell_size;
    double low[2], high[2]; /* the level's sides, from the layer's offset */
} layer_reader;

static myr_status read_tile(const layer_reader *in, const myr_ldtk_tileset *tileset, json_t *tile) {
    double place[2] = {0};
    double source[2] = {0};
    double flips = 0;
    double opacity = 1;
    MYR_TRY(myr_ldtk_numbers(&in->part, tile, "px", 2, place));
    MYR_TRY(myr_ldtk_numbers(&in->part, tile, "src", 2, source));
    MYR_TRY(myr_ldtk_number(&in->part, tile, "f", 0, 3, &flips));
    MYR_TRY(myr_ldtk_number(&in->part, tile, "a", 0, 1, &opacity));
    double size = tileset->model->tile_width;
    bool flipped[2] = {(unsigned)flips & 1, (unsigned)flips & 2};
    for (int axis = 0; axis < 2; axis++) {
        if (!myr_ldtk_tileset_holds(tileset, axis, round(source[axis])))
            return myr_json_fail(
                &in->part, tile, "src",
                "the tile at (%.0f, %.0f) is not in tileset \"%s\", of %.0f by %.0f", source[0],
                source[1], tileset->model->name, tileset->size[0], tileset->size[1]);
        double pivot = flipped[axis] ? 1 - in->def.pivot[axis] : in->def.pivot[axis];
        myr_ldtk_span span = {round(source[axis]), size,
                              place[axis] + pivot * (in->cell_size - size), size};
        MYR_TRY(myr_ldtk_add_span(in->reader, axis, span, flipped[axis], in->low[axis],
                                  in->high[axis]));
    }
    return myr_ldtk_stamp(in->reader, &in->part, tile, tileset, opacity,
                          (flipped[0] ? MYR_FLIP_X : 0) | (flipped[1] ? MYR_FLIP_Y : 0));
}

static myr_status read_tiles(const layer_reader *in, const char *key) {
    json_t *tiles = NULL;
    MYR_TRY(myr_ldtk_objects(&in->part, in->object, key, &tiles));
    double uid = json_object_get(in->object, "__tilesetDefUid") ? MYR_LDTK_NO_UID : in->def.tileset;
    MYR_TRY(myr_ldtk_number(&in->part, in->object, "__tilesetDefUid", 0, INT32_MAX, &uid));
    myr_ldtk_tileset *tileset = myr_ldtk_find(&in->reader->tilesets, uid);
    bool has_values = in->layer->info.kind == MYR_MAP_VALUES;
    in->layer->shows_values = has_values && !(tileset && tileset->model->picture.path);
    if (json_array_size(tiles) == 0)
        return MYR_OK;
    if (!tileset && uid != MYR_LDTK_NO_UID)
        return myr_json_fail(&in->part, in->object, "__tilesetDefUid",
                             "there is no tileset with the uid %.0f", uid);
    if (!tileset && !has_values)
        myr_warn(in->reader->model->env, in->part.json->file,
                 "layer \"%s\": its tiles are not drawn, as it has no tileset", in->part.name);
    if (!tileset || !myr_ldtk_use_tileset(in->reader, tileset))
        return MYR_OK;
    for (myr_json_item item = {tiles}; myr_json_next(&item);)
        MYR_TRY(read_tile(in, tileset, item.value));
    return myr_ldtk_take_stamps(in->reader, &in->layer->stamps, &in->layer->stamp_count);
}

static myr_status read_dense_values(const layer_reader *in, json_t *values, uint32_t *cells) {
    for (size_t i = 0; i < json_array_size(values); i++) {
        json_t *item = json_array_get(values, i);
        double value = json_is_number(item) ? json_number_value(item) : -1;
        if (value < 0 || value > MYR_MAX_TILE_ID || value != floor(value))
            return myr_json_fail(&in->part, json_is_number(item) ? item : values, "",
                                 "the value of cell (%zu, %zu) must be a whole number from 0 to %u",
                                 i % in->layer->columns, i / in->layer->columns, MYR_MAX_TILE_ID);
        cells[i] = (uint32_t)value;
    }
    return MYR_OK;
}

static myr_status read_sparse_values(const layer_reader *in, size_t count, uint32_t *cells) {
    json_t *values = NULL;
    MYR_TRY(myr_ldtk_objects(&in->part, in->object, "intGrid", &values));
    for (myr_json_item item = {values}; myr_json_next(&item);) {
        double cell = 0;
        double value = 0;
        MYR_TRY(myr_json_number(&in->part, item.value, "coordId", 0, (double)count - 1, &cell));
        MYR_TRY(myr_json_number(&in->part, item.value, "v", -1, MYR_MAX_TILE_ID - 1, &value));
        cells[(size_t)cell] = (uint32_t)(value + 1);
    }
    return MYR_OK;
}

static myr_status read_values(const layer_reader *in) {
    myr_model_layer *layer = in->layer;
    uint64_t count = (uint64_t)layer->columns * layer->rows;
    json_t *values = NULL;
    MYR_TRY(myr_json_array(&in->part, in->object, "intGridCsv", &values));
    if (values && json_array_size(values) != count)
        return myr_json_fail(&in->part, values, "",
                             "\"intGridCsv\" has %zu values, but %u by %u cells need %.0f",
                             json_array_size(values), layer->columns, layer->rows, (double)count);
    if (!values && count > MOST_SPARSE_CELLS)
        return myr_json_fail(&in->part, in->object, "__cWid",
                             "%u by %u cells are past the limit of %d", layer->columns, layer->rows,
                             MOST_SPARSE_CELLS);
    myr_model_chunk *chunk = myr_model_allocate(in->reader->model, 1, sizeof *chunk);
    uint32_t *cells =
        chunk ? myr_model_allocate(in->reader->model, (size_t)count, sizeof *cells) : NULL;
    if (!cells)
        return MYR_ERROR_MEMORY;
    *chunk = (myr_model_chunk){
        .place = layer->place, .width = layer->columns, .height = layer->rows, .cells = cells};
    layer->chunks = chunk;
    layer->info.legend = in->def.legend;
    return values ? read_dense_values(in, values, cells)
                  : read_sparse_values(in, (size_t)count, cells);
}

static myr_status read_entities(const layer_reader *in) {
    json_t *entities = NULL;
    MYR_TRY(myr_ldtk_objects(&in->part, in->object, "entityInstances", &entities));
    const myr_map_object **end = &in->layer->info.objects;
    for (myr_json_item item = {entities}; myr_json_next(&item);)
        MYR_TRY(myr_ldtk_read_entity(in->reader, &in->part, item.value, &end));
    in->layer->index_order = true;
    return MYR_OK;
}

static myr_status read_placement(layer_reader *in) {
    static const char *const own_offset[] = {"pxOffsetX", "pxOffsetY"};
    static const char *const total_offset[] = {"__pxTotalOffsetX", "__pxTotalOffsetY"};
    static const char *const cell_count[] = {"__cWid", "__cHei"};
    const double most = MYR_LDTK_MOST_PIXELS;
    myr_model_layer *layer = in->layer;
    myr_rect bounds = layer->info.level->bounds;
    double size[2] = {bounds.width, bounds.height};
    double offset[2] = {0};
    double cells[2] = {0};
    MYR_TRY(myr_json_number(&in->part, in->object, "__gridSize", 1, most, &in->cell_size));
    for (int axis = 0; axis < 2; axis++) {
        const char *key =
            myr_json_at(in->object, total_offset[axis]) ? total_offset[axis] : own_offset[axis];
        MYR_TRY(myr_ldtk_number(&in->part, in->object, key, -most, most, &offset[axis]));
        cells[axis] = ceil(size[axis] / in->cell_size);
        MYR_TRY(myr_ldtk_number(&in->part, in->object, cell_count[axis], 1, MYR_MAX_GRID_SIZE,
                                &cells[axis]));
        in->low[axis] = -offset[axis];
        in->high[axis] = size[axis] - offset[axis];
    }
    layer->offset = (myr_dvec2){(double)bounds.x + offset[0], (double)bounds.y + offset[1]};
    layer->cell_size = (myr_vec2){(float)in->cell_size, (float)in->cell_size};
    layer->columns = (uint32_t)cells[0];
    layer->rows = (uint32_t)cells[1];
    layer->parallax =
        (myr_vec2){(float)(1 - in->def.parallax[0]), (float)(1 - in->def.parallax[1])};
    layer->parallax_origin =
        (myr_dvec2){(double)bounds.x + size[0] / 2, (double)bounds.y + size[1] / 2};
    return MYR_OK;
}

static myr_status read_content(const layer_reader *in) {
    const char *type = NULL;
    MYR_TRY(myr_json_text(&in->part, in->object, "__type", &type));
    if (strcmp(type, "Tiles") == 0)
        return read_tiles(in, "gridTiles");
    if (strcmp(type, "AutoLayer") == 0)
        return read_tiles(in, "autoLayerTiles");
    if (strcmp(type, "IntGrid") == 0) {
        in->layer->info.kind = MYR_MAP_VALUES;
        MYR_TRY(read_values(in));
        return read_tiles(in, "autoLayerTiles");
    }
    if (strcmp(type, "Entities") == 0) {
        in->layer->info.kind = MYR_MAP_OBJECTS;
        return read_entities(in);
    }
    myr_warn(in->reader->model->env, in->part.json->file,
             "layer \"%s\": not drawn, as its type \"%s\" is unknown", in->part.name, type);
    return MYR_OK;
}

myr_status myr_ldtk_read_layer(myr_ldtk_reader *reader, const myr_json_part *level_part,
                               json_t *object) {
    myr_model_layer *layer = myr_model_add_layer(reader->model, MYR_MAP_TILES);
    if (!layer)
        return MYR_ERROR_MEMORY;
    layer->place.file = level_part->json->file;
    MYR_TRY(myr_ldtk_text(reader->model, level_part, object, "__identifier", &layer->info.name));
    char name[400];
    snprintf(name, sizeof name, "%.199s/%.199s", level_part->name, layer->info.name);
    layer_reader in = {
        reader, {level_part->json, "layer", name}, object, {.tileset = MYR_LDTK_NO_UID}, layer};

    double uid = MYR_LDTK_NO_UID;
    MYR_TRY(myr_ldtk_number(&in.part, object, "layerDefUid", INT32_MIN, INT32_MAX, &uid));
    const myr_ldtk_layer_def *def = myr_ldtk_find(&reader->layers, uid);
    if (def)
        in.def = *def;
    double opacity = 1;
    bool visible = true;
    MYR_TRY(myr_ldtk_number(&in.part, object, "__opacity", 0, 1, &opacity));
    MYR_TRY(myr_json_flag(&in.part, object, "visible", &visible));
    layer->opacity = (float)opacity;
    layer->info.hidden = !visible;
    MYR_TRY(read_placement(&in));
    return read_content(&in);
}
