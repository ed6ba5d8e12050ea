/* Levels that lie side by side share their depths: all the backgrounds, then all the first layers,
 * and so on. A sprite at one level's depth can then walk into the next. */
#include "scene/map.h"

#include <stdlib.h>

static bool overlap(myr_rect a, myr_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static bool covers_any(const myr_map_level *level, const myr_map_level *first) {
    while (first && first != level && !overlap(first->bounds, level->bounds))
        first = first->next;
    return first != level;
}

static int by_depth(const void *a, const void *b) {
    const myr_map_rank *first = a;
    const myr_map_rank *second = b;
    if (first->depth != second->depth)
        return first->depth < second->depth ? -1 : 1;
    return (first->number > second->number) - (first->number < second->number);
}

myr_status myr_map_rank_layers(myr_map_model *model, myr_map_rank **ranks, size_t *count) {
    const myr_map_layer *layers = (const myr_map_layer *)model->layers;
    *count = 0;
    for (const myr_map_layer *layer = layers; layer; layer = layer->next)
        *count += layer->kind != MYR_MAP_GROUP;
    *ranks = myr_model_allocate(model, *count, sizeof **ranks);
    if (!*ranks)
        return MYR_ERROR_MEMORY;
    const myr_map_level *level = model->levels;
    const myr_map_level *first = level; /* of those that share depths */
    uint32_t base = 0;
    uint32_t depth = 0;
    uint32_t end = 0;
    uint32_t number = 0;
    for (const myr_map_layer *layer = layers; layer; layer = layer->next) {
        if (layer->level != level) {
            level = layer->level;
            if (covers_any(level, first)) {
                first = level;
                base = end;
            }
            depth = base;
        }
        if (layer->kind == MYR_MAP_GROUP)
            continue;
        (*ranks)[number] = (myr_map_rank){(myr_model_layer *)layer, depth++, number};
        end = MYR_MAX(end, depth);
        number++;
    }
    qsort(*ranks, *count, sizeof **ranks, by_depth);
    return MYR_OK;
}
