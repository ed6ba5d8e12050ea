/* A map of Tiled or LDtk, with all its levels. */
#include "kind.h"

static myr_vec2 measure(const scene_source *source) {
    return image_kind.measure(source);
}

static bool build(file_scene *scene, const scene_source *source) {
    const file_request *request = source->request;
    scene->map = myr_map_load(scene->layer.context, request->path,
                              &(myr_map_desc){.filter = request->sheet.filter,
                                              .no_mipmaps = request->is_own_size,
                                              .no_parallax = request->is_own_size});
    return !MYR_IS_NULL(scene->map);
}

static const char *kind_name(myr_map_layer_kind kind) {
    static const char *const names[] = {[MYR_MAP_TILES] = "tiles",
                                        [MYR_MAP_VALUES] = "values",
                                        [MYR_MAP_OBJECTS] = "objects",
                                        [MYR_MAP_IMAGE] = "image",
                                        [MYR_MAP_GROUP] = "group"};
    return names[kind];
}

static void print(const myr_summary *summary) {
    printf("%s map, %ux%u, %u level%s, %zu layer%s\n", summary->format, summary->width,
           summary->height, summary->level_count, plural(summary->level_count),
           summary->layers.count, plural(summary->layers.count));
    for (size_t i = 0; i < summary->layers.count; i++) {
        const myr_layer_summary *layer = &summary->layers.items[i];
        printf("  %s: ", layer->name);
        if (layer->kind == MYR_MAP_OBJECTS)
            printf("%u object%s", layer->object_count, plural(layer->object_count));
        else
            fputs(kind_name(layer->kind), stdout);
        puts(layer->hidden ? ", hidden" : "");
    }
}

static void describe(const myr_summary *summary, json_t *object) {
    json_t *layers = json_array();
    for (size_t i = 0; i < summary->layers.count; i++) {
        const myr_layer_summary *layer = &summary->layers.items[i];
        json_array_append_new(layers,
                              json_pack("{so ss sI sb}", "name", json_text(layer->name), "kind",
                                        kind_name(layer->kind), "objects",
                                        (json_int_t)layer->object_count, "hidden", layer->hidden));
    }
    json_object_set_new(object, "x", json_integer((json_int_t)summary->corner.x));
    json_object_set_new(object, "y", json_integer((json_int_t)summary->corner.y));
    image_kind.describe(summary, object);
    json_object_set_new(object, "levels", json_integer(summary->level_count));
    json_object_set_new(object, "layers", layers);
}

const file_kind map_kind = {"map", measure, build, print, describe};
