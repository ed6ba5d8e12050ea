/* What a project's levels share: its definitions of layers, entities and tilesets. */
#include "formats/ldtk.h"

#include <stdlib.h>
#include <string.h>

static myr_status read_legend(myr_map_model *model, const myr_json_part *part, json_t *object,
                              const myr_property **end) {
    json_t *values = NULL;
    MYR_TRY(myr_ldtk_objects(part, object, "intGridValues", &values));
    for (myr_json_item item = {values}; myr_json_next(&item);) {
        myr_property *entry = myr_model_add_property(model, &end, "");
        if (!entry)
            return MYR_ERROR_MEMORY;
        entry->kind = MYR_PROPERTY_NUMBER;
        entry->number = (double)item.count; /* before 0.8 */
        entry->color = myr_rgb(0);
        MYR_TRY(myr_ldtk_text(model, part, item.value, "identifier", &entry->name));
        MYR_TRY(myr_ldtk_number(part, item.value, "value", 0, MYR_MAX_TILE_ID, &entry->number));
        MYR_TRY(myr_ldtk_color(part, item.value, "color", &entry->color));
    }
    return MYR_OK;
}

static myr_status read_layer_def(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                                 void *item) {
    myr_ldtk_layer_def *def = item;
    def->tileset = MYR_LDTK_NO_UID;
    /* Before 1.2, automatic tiles had a member of their own. */
    MYR_TRY(myr_ldtk_number(part, object, "tilesetDefUid", 0, INT32_MAX, &def->tileset));
    MYR_TRY(myr_ldtk_number(part, object, "autoTilesetDefUid", 0, INT32_MAX, &def->tileset));
    MYR_TRY(myr_ldtk_number(part, object, "tilePivotX", -100, 100, &def->pivot[0]));
    MYR_TRY(myr_ldtk_number(part, object, "tilePivotY", -100, 100, &def->pivot[1]));
    MYR_TRY(myr_ldtk_number(part, object, "parallaxFactorX", -100, 100, &def->parallax[0]));
    MYR_TRY(myr_ldtk_number(part, object, "parallaxFactorY", -100, 100, &def->parallax[1]));
    bool scales = false;
    MYR_TRY(myr_json_flag(part, object, "parallaxScaling", &scales));
    if (scales && def->parallax[0] != 0)
        myr_warn(reader->model->env, reader->project,
                 "layer \"%s\": it moves with its parallax, but is not scaled by it", part->name);
    return read_legend(reader->model, part, object, &def->legend);
}

static myr_status read_fit(const myr_json_part *part, json_t *object, myr_ldtk_fit *fit) {
    static const struct {
        const char *name;
        myr_ldtk_fit fit;
    } modes[] = {
        {"FitInside", MYR_LDTK_FIT_INSIDE},
        {"Cover", MYR_LDTK_COVER},
        {"Crop", MYR_LDTK_COVER}, /* before 0.8.1 */
        {"Stretch", MYR_LDTK_STRETCH},
        {"Repeat", MYR_LDTK_REPEAT},
        {"FullSizeCropped", MYR_LDTK_CROPPED},
        {"FullSizeUncropped", MYR_LDTK_UNCROPPED},
        {"NineSlice", MYR_LDTK_NINE_SLICE},
    };
    const char *name = "FitInside";
    if (myr_json_at(object, "tileRenderMode"))
        MYR_TRY(myr_json_text(part, object, "tileRenderMode", &name));
    for (size_t i = 0; i < MYR_COUNT_OF(modes); i++) {
        if (strcmp(name, modes[i].name) == 0) {
            *fit = modes[i].fit;
            return MYR_OK;
        }
    }
    myr_warn(part->json->env, part->json->file,
             "entity \"%s\": the tile render mode \"%s\" is unknown, and drawn as FitInside",
             part->name, name);
    return MYR_OK;
}

static myr_status read_entity_def(myr_ldtk_reader *reader, const myr_json_part *part,
                                  json_t *object, void *item) {
    (void)reader;
    myr_ldtk_entity_def *def = item;
    def->opacity = 1;
    MYR_TRY(myr_ldtk_number(part, object, "width", 0, MYR_LDTK_MOST_PIXELS, &def->size[0]));
    MYR_TRY(myr_ldtk_number(part, object, "height", 0, MYR_LDTK_MOST_PIXELS, &def->size[1]));
    MYR_TRY(myr_ldtk_number(part, object, "pivotX", -100, 100, &def->pivot[0]));
    MYR_TRY(myr_ldtk_number(part, object, "pivotY", -100, 100, &def->pivot[1]));
    MYR_TRY(myr_ldtk_number(part, object, "tileOpacity", 0, 1, &def->opacity));
    MYR_TRY(read_fit(part, object, &def->fit));
    if (def->fit != MYR_LDTK_NINE_SLICE)
        return MYR_OK;
    double clockwise[4] = {0}; /* from the top */
    MYR_TRY(myr_ldtk_numbers(part, object, "nineSliceBorders", 4, clockwise));
    def->borders[0][0] = clockwise[3];
    def->borders[0][1] = clockwise[1];
    def->borders[1][0] = clockwise[0];
    def->borders[1][1] = clockwise[2];
    return MYR_OK;
}

static int compare_uids(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

void *myr_ldtk_find(const myr_ldtk_table *table, double uid) {
    return bsearch(&uid, table->items, table->count, table->item_size, compare_uids);
}

typedef myr_status read_fn(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                           void *item);

static myr_status read_table(myr_ldtk_reader *reader, const myr_json *json, const char *path,
                             const char *kind, read_fn *read, size_t item_size,
                             myr_ldtk_table *table) {
    const myr_json_part top = {json};
    json_t *array = NULL;
    MYR_TRY(myr_ldtk_objects(&top, json->root, path, &array));
    size_t count = json_array_size(array);
    char *items = myr_model_allocate(reader->model, count, item_size);
    if (!items)
        return MYR_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        json_t *object = json_array_get(array, i);
        void *item = items + i * item_size;
        myr_json_part part = {json, kind, ""};
        MYR_TRY(myr_ldtk_text(reader->model, &top, object, "identifier", &part.name));
        MYR_TRY(myr_json_number(&part, object, "uid", 0, INT32_MAX, item));
        MYR_TRY(read(reader, &part, object, item));
    }
    qsort(items, count, item_size, compare_uids);
    *table = (myr_ldtk_table){items, count, item_size};
    return MYR_OK;
}

myr_status myr_ldtk_read_definitions(myr_ldtk_reader *reader, const myr_json *json) {
    MYR_TRY(read_table(reader, json, "defs.tilesets", "tileset", myr_ldtk_read_tileset,
                       sizeof(myr_ldtk_tileset), &reader->tilesets));
    MYR_TRY(read_table(reader, json, "defs.layers", "layer", read_layer_def,
                       sizeof(myr_ldtk_layer_def), &reader->layers));
    return read_table(reader, json, "defs.entities", "entity", read_entity_def,
                      sizeof(myr_ldtk_entity_def), &reader->entities);
}
