#include "formats/map.h"

#include <string.h>

#define BLOCK_BYTES ((size_t)64 << 10)

typedef struct myr_model_block {
    struct myr_model_block *next;
    size_t used, size; /* in units */
    max_align_t units[];
} block;

void *myr_model_allocate(myr_map_model *model, size_t count, size_t size) {
    if (size && count > PTRDIFF_MAX / size)
        return myr_alloc(model->env, count, size); /* which reports it */
    size_t units = myr_divide_up(count * size, sizeof(max_align_t));
    block *home = model->blocks;
    if (!home || home->size - home->used < units) {
        size_t room = MYR_MAX(units, BLOCK_BYTES / sizeof(max_align_t));
        home = myr_alloc(model->env, sizeof *home + room * sizeof(max_align_t), 1);
        if (!home)
            return NULL;
        home->size = room;
        /* A block that is full at once goes behind the one in use. */
        block **link = model->blocks && room == units ? &model->blocks->next : &model->blocks;
        home->next = *link;
        *link = home;
    }
    home->used += units;
    return home->units + home->used - units;
}

const char *myr_model_text(myr_map_model *model, const char *text) {
    if (!text || !text[0])
        return "";
    size_t size = strlen(text) + 1;
    char *copy = myr_model_allocate(model, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

static const char *list_file(myr_map_model *model, const char *path) {
    for (size_t i = model->files.count; i-- > 0;)
        if (strcmp(model->files.items[i], path) == 0)
            return model->files.items[i];
    const char *copy = myr_model_text(model, path);
    if (!copy || MYR_RESERVE(model->env, model->files, model->files.count + 1) != MYR_OK)
        return NULL;
    return model->files.items[model->files.count++] = copy;
}

const char *myr_model_add_file(myr_map_model *model, const char *referrer, const char *name) {
    char *path = myr_path_resolve(model->env, referrer, name);
    const char *listed = path ? list_file(model, path) : NULL;
    myr_free(model->env, path);
    return listed;
}

myr_status myr_model_begin(myr_env *env, const char *path, myr_map_model *model) {
    *model = (myr_map_model){.env = env};
    return list_file(model, path) ? MYR_OK : MYR_ERROR_MEMORY;
}

void myr_model_free(myr_map_model *model) {
    while (model->blocks) {
        block *next = model->blocks->next;
        myr_free(model->env, model->blocks);
        model->blocks = next;
    }
    myr_free(model->env, (void *)model->files.items);
    *model = (myr_map_model){.env = model->env};
}

myr_map_level *myr_model_add_level(myr_map_model *model) {
    myr_map_level *level = myr_model_allocate(model, 1, sizeof *level);
    if (!level)
        return NULL;
    *level = (myr_map_level){.id = "", .name = "", .class_name = ""};
    if (model->last_level)
        model->last_level->next = level;
    else
        model->levels = level;
    return model->last_level = level;
}

myr_model_layer *myr_model_add_layer(myr_map_model *model, myr_map_layer_kind kind) {
    myr_model_layer *layer = myr_model_allocate(model, 1, sizeof *layer);
    if (!layer)
        return NULL;
    *layer = (myr_model_layer){
        .info = {.name = "", .class_name = "", .kind = kind, .level = model->last_level},
        .opacity = 1,
        .tint = {255, 255, 255, 255},
        .parallax = {1, 1},
    };
    if (model->last_layer)
        model->last_layer->info.next = &layer->info;
    else
        model->layers = layer;
    return model->last_layer = layer;
}

myr_model_tileset *myr_model_add_tileset(myr_map_model *model) {
    myr_model_tileset *tileset = myr_model_allocate(model, 1, sizeof *tileset);
    if (!tileset)
        return NULL;
    tileset->name = "";
    if (model->last_tileset)
        model->last_tileset->next = tileset;
    else
        model->tilesets = tileset;
    return model->last_tileset = tileset;
}

myr_model_tile *myr_model_add_tile(myr_map_model *model, myr_model_tileset *tileset) {
    myr_model_tile *tile = myr_model_allocate(model, 1, sizeof *tile);
    if (!tile)
        return NULL;
    *tile = (myr_model_tile){.next = tileset->tiles, .info = {.class_name = ""}};
    return tileset->tiles = tile;
}

myr_model_object *myr_model_add_object(myr_map_model *model, const myr_map_object ***end) {
    myr_model_object *object = myr_model_allocate(model, 1, sizeof *object);
    if (!object)
        return NULL;
    object->info = (myr_map_object){.id = "", .name = "", .class_name = "", .text = ""};
    object->opacity = 1;
    **end = &object->info;
    *end = &object->info.next;
    return object;
}

myr_property *myr_model_add_property(myr_map_model *model, const myr_property ***end,
                                     const char *name) {
    myr_property *property = myr_model_allocate(model, 1, sizeof *property);
    const char *copy = property ? myr_model_text(model, name) : NULL;
    if (!copy)
        return NULL;
    *property = (myr_property){.name = copy, .class_name = "", .text = ""};
    **end = property;
    *end = &property->next;
    return property;
}

static bool has_property(const myr_property *list, const char *name) {
    while (list && strcmp(list->name, name) != 0)
        list = list->next;
    return list != NULL;
}

myr_status myr_model_inherit(myr_map_model *model, const myr_property **list,
                             const myr_property *defaults) {
    const myr_property **end = list;
    while (*end)
        end = &((myr_property *)*end)->next;
    for (; defaults; defaults = defaults->next) {
        if (has_property(*list, defaults->name))
            continue;
        myr_property *copy = myr_model_allocate(model, 1, sizeof *copy);
        if (!copy)
            return MYR_ERROR_MEMORY;
        *copy = *defaults;
        copy->next = NULL;
        *end = copy;
        end = &copy->next;
    }
    return MYR_OK;
}
