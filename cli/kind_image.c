/* A picture, shown whole. */
#include "kind.h"

#include <myriad/files.h>

static myr_vec2 measure(const scene_source *source) {
    return (myr_vec2){(float)source->summary->width, (float)source->summary->height};
}

static bool build(file_scene *scene, const scene_source *source) {
    const file_request *request = source->request;
    scene->image =
        myr_image_load(scene->layer.context, request->path,
                       &(myr_image_desc){.filter = request->sheet.filter, .pivot = {-0.5F, -0.5F}});
    if (MYR_IS_NULL(scene->image))
        return false;
    myr_sprites pool = myr_sprites_create(scene->layer, NULL);
    return !MYR_IS_NULL(myr_sprite_add(pool, &(myr_sprite_desc){.image = scene->image}));
}

static void print(const myr_summary *summary) {
    printf("%s image, %ux%u\n", summary->format, summary->width, summary->height);
}

static void describe(const myr_summary *summary, json_t *object) {
    json_object_set_new(object, "width", json_integer(summary->width));
    json_object_set_new(object, "height", json_integer(summary->height));
}

const file_kind image_kind = {"image", measure, build, print, describe};
