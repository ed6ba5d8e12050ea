/* A grid file: a pixel for each cell, and a colour for each id. */
#include "kind.h"

#include <math.h>

static myr_vec2 measure(const scene_source *source) {
    return image_kind.measure(source);
}

/* Steps of the golden ratio keep the hues of neighbouring ids far apart. */
static myr_color color_of(uint32_t id) {
    return myr_hsv((float)fmod(id * 0.6180339887, 1), id % 2 ? 0.55F : 0.75F,
                   0.95F - 0.15F * (float)(id % 3));
}

static bool build(file_scene *scene, const scene_source *source) {
    myr_context *context = scene->layer.context;
    scene->grid = myr_grid_load(context, source->request->path);
    if (MYR_IS_NULL(scene->grid))
        return false;
    scene->palette = myr_palette_create(context);
    for (uint32_t id = source->summary->greatest_id; id > 0; id--)
        if (myr_palette_set(scene->palette, id, &(myr_tile_desc){.color = color_of(id)}) != MYR_OK)
            return false;
    myr_tiles_desc desc = {.grid = scene->grid, .palette = scene->palette, .cell_size = {1, 1}};
    return !MYR_IS_NULL(myr_tiles_create(scene->layer, &desc));
}

static void print(const myr_summary *summary) {
    printf("%s grid, %ux%u, ids up to %u\n", summary->format, summary->width, summary->height,
           summary->greatest_id);
}

static void describe(const myr_summary *summary, json_t *object) {
    image_kind.describe(summary, object);
    json_object_set_new(object, "greatest_id", json_integer(summary->greatest_id));
}

const file_kind grid_kind = {"grid", measure, build, print, describe};
