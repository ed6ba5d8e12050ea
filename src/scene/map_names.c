/* How a program names a map's layers. */
#include "scene/map.h"

#include <string.h>

static bool strip(const char *name, size_t *length, const char *ending) {
    size_t count = strlen(ending);
    if (count > *length || memcmp(name + *length - count, ending, count) != 0)
        return false;
    *length -= count;
    return true;
}

bool myr_map_is_called(const myr_map_layer *layer, const char *name, size_t length) {
    for (const myr_map_layer *part = layer; part; part = part->group) {
        if (!strip(name, &length, part->name))
            return false;
        if (length == 0)
            return true;
        if (!strip(name, &length, "/"))
            return false;
    }
    return layer->level && strip(name, &length, layer->level->name) && length == 0;
}

/* Takes the next name from a list with commas. */
static bool next_name(const char **list, const char **name, size_t *length) {
    if (!*list || !**list)
        return false;
    *name = *list + strspn(*list, " ");
    *length = strcspn(*name, ",");
    *list = *name + *length + ((*name)[*length] == ',');
    return true;
}

bool myr_map_is_listed(const myr_map_layer *layer, const char *list) {
    const char *name = NULL;
    for (size_t length = 0; next_name(&list, &name, &length);)
        for (const myr_map_layer *part = layer; part; part = part->group)
            if (myr_map_is_called(part, name, length))
                return true;
    return false;
}

myr_status myr_map_check_list(myr_map_data *map, const char *member, const char *list) {
    const char *name = NULL;
    for (size_t length = 0; next_name(&list, &name, &length);) {
        const myr_map_layer *layer = map->info.layers;
        while (layer && !myr_map_is_called(layer, name, length))
            layer = layer->next;
        if (!layer)
            return MYR_MAP_FAIL(map, MYR_ERROR_ARGUMENT, (myr_file_place){0},
                                "it has no layer '%.*s', which %s names", (int)length, name,
                                member);
    }
    return MYR_OK;
}
