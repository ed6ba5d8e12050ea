#include "kind.h"

#include <stdlib.h>
#include <string.h>

const file_kind *kind_of(const file_request *request, const myr_summary *summary) {
    static const file_kind *const kinds[] = {
        [MYR_FILE_IMAGE] = &image_kind,
        [MYR_FILE_SHEET] = &sheet_kind,
        [MYR_FILE_MAP] = &map_kind,
        [MYR_FILE_GRID] = &grid_kind,
    };
    return request->is_cut ? &sheet_kind : kinds[summary->kind];
}

bool scene_create(file_scene *scene, myr_context *context, const scene_source *source) {
    *scene = (file_scene){.layer = myr_layer_create(context, NULL)};
    if (!MYR_IS_NULL(scene->layer) &&
        kind_of(source->request, source->summary)->build(scene, source))
        return true;
    scene_destroy(scene);
    return false;
}

void scene_destroy(file_scene *scene) {
    if (!MYR_IS_NULL(scene->layer))
        myr_layer_destroy(scene->layer);
    if (!MYR_IS_NULL(scene->image))
        myr_image_destroy(scene->image);
    if (!MYR_IS_NULL(scene->sheet))
        myr_sheet_destroy(scene->sheet);
    if (!MYR_IS_NULL(scene->map))
        myr_map_destroy(scene->map);
    if (!MYR_IS_NULL(scene->grid))
        myr_grid_destroy(scene->grid);
    if (!MYR_IS_NULL(scene->palette))
        myr_palette_destroy(scene->palette);
    *scene = (file_scene){0};
}

json_t *json_text(const char *text) {
    json_t *string = json_string(text);
    size_t length = strlen(text);
    char *plain = string ? NULL : malloc(length + 1);
    if (!plain)
        return string;
    for (size_t i = 0; i <= length; i++)
        plain[i] = (unsigned char)text[i] < 128 ? text[i] : '?';
    string = json_string(plain);
    free(plain);
    return string;
}
