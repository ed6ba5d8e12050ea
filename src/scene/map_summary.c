/* What a map holds, and whether it would load, without a GPU. */
#include "base/text.h"
#include "scene/map.h"
#include "scene/summary.h"

#include <math.h>

static void append_name(myr_string *name, const myr_map_layer *layer, bool with_level) {
    if (layer->group)
        append_name(name, layer->group, with_level);
    else if (with_level)
        myr_string_printf(name, "%s", layer->level->name);
    myr_string_printf(name, "%s%s", layer->group || with_level ? "/" : "", layer->name);
}

static myr_status note_layer(myr_env *env, const myr_map_layer *layer, myr_summary *summary) {
    MYR_TRY(MYR_RESERVE(env, summary->layers, summary->layers.count + 1));
    myr_string name = {.env = env};
    append_name(&name, layer, summary->level_count > 1);
    myr_layer_summary noted = {name.text, layer->kind, .hidden = myr_map_is_hidden(layer)};
    for (const myr_map_object *object = layer->objects; object; object = object->next)
        noted.object_count++;
    summary->layers.items[summary->layers.count++] = noted;
    return name.status;
}

static uint32_t whole_side(float side) {
    return (uint32_t)fmax(1, fmin(ceilf(side), INT32_MAX));
}

static myr_status note(const myr_map_data *map, myr_summary *summary) {
    const myr_map_info *info = &map->info;
    summary->format = info->format;
    summary->corner = (myr_vec2){info->bounds.x, info->bounds.y};
    summary->width = whole_side(info->bounds.width);
    summary->height = whole_side(info->bounds.height);
    summary->background = info->background;
    for (const myr_map_level *level = info->levels; level; level = level->next)
        summary->level_count++;
    for (const myr_map_layer *layer = info->layers; layer; layer = layer->next)
        if (layer->kind != MYR_MAP_GROUP)
            MYR_TRY(note_layer(map->env, layer, summary));
    return MYR_OK;
}

myr_status myr_map_summarize(myr_env *env, const char *path, myr_summary *summary) {
    myr_map_data map = {.env = env};
    myr_status status = myr_map_read(&map, path);
    myr_status listed = MYR_OK;
    for (size_t i = 1; i < map.model.files.count && listed == MYR_OK; i++)
        listed = myr_summary_add_file(env, map.model.files.items[i], summary);
    if (status == MYR_OK)
        status = listed == MYR_OK ? note(&map, summary) : listed;
    myr_map_free(&map);
    return status;
}
