/* Hiding and showing a map's layers. */
#include "scene/map.h"

bool myr_map_is_hidden(const myr_map_layer *layer) {
    while (layer && !layer->hidden)
        layer = layer->group;
    return layer != NULL;
}

static myr_status refresh(const myr_map_parts *parts) {
    const myr_map_layer *layer = &parts->layer->info;
    bool hidden = myr_map_is_hidden(layer);
    for (myr_map_shown_grid *grid = parts->grids; grid; grid = grid->next) {
        myr_tiles_desc settings;
        MYR_TRY(myr_tiles_settings(grid->patch.tiles, &settings));
        settings.hidden = hidden || !grid->is_drawn;
        MYR_TRY(myr_tiles_configure(grid->patch.tiles, &settings));
    }
    for (const myr_map_shown_sprite *shown = parts->sprites; shown; shown = shown->next)
        if (myr_sprite_is_alive(layer->sprites, shown->sprite))
            MYR_TRY(myr_sprite_set_hidden(layer->sprites, shown->sprite, hidden));
    return MYR_OK;
}

static bool is_within(const myr_map_layer *layer, const myr_map_layer *group) {
    while (layer && layer != group)
        layer = layer->group;
    return layer != NULL;
}

myr_status myr_map_set_hidden(myr_map_data *map, myr_map_layer *layer, bool hidden) {
    if (layer->hidden == hidden)
        return MYR_OK;
    layer->hidden = hidden;
    for (const myr_map_layer *member = layer; is_within(member, layer); member = member->next) {
        const myr_map_parts *parts =
            myr_map_recall(&map->table, (myr_map_key){MYR_TOPIC_PARTS, member});
        if (parts)
            MYR_TRY(refresh(parts));
    }
    return MYR_OK;
}
