/* An LDtk project: its worlds, and where their levels lie. */
#include "formats/ldtk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Between the levels of a linear world, as in the editor; and between worlds. */
enum { LEVEL_GAP = 48, WORLD_GAP = 256 };

bool myr_ldtk_recognizes(myr_bytes start) {
    /* Leaving out all but visible ASCII undoes byte order marks, UTF-16 and indentation. */
    char text[4096];
    size_t length = 0;
    for (size_t i = 0; i < MYR_MIN(start.size, sizeof text - 1); i++)
        if (start.data[i] > ' ' && start.data[i] < 0x7F)
            text[length++] = (char)start.data[i];
    text[length] = '\0';
    /* Several, as a program that rewrites a project may drop the header and reorder the rest. */
    static const char *const signs[] = {
        "\"app\":\"LDtk\"", "\"jsonVersion\":",  "\"appBuildId\":",     "\"defaultGridSize\":",
        "\"worldLayout\":", "\"tileGridSize\":", "\"layerInstances\":", "\"pxWid\":"};
    for (size_t i = 0; text[0] == '{' && i < MYR_COUNT_OF(signs); i++)
        if (strstr(text, signs[i]))
            return true;
    return false;
}

typedef struct placed_level {
    json_t *object;
    size_t index;
    double depth;
    double corner[2], size[2];
} placed_level;

static int compare_depths(const void *left, const void *right) {
    const placed_level *a = left;
    const placed_level *b = right;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static myr_status place_level(const myr_json *json, placed_level *level) {
    const double most = MYR_LDTK_MOST_PIXELS;
    myr_json_part part = {json, "level", ""};
    json_t *object = level->object;
    MYR_TRY(myr_json_text(&(myr_json_part){json}, object, "identifier", &part.name));
    MYR_TRY(myr_json_number(&part, object, "pxWid", 1, most, &level->size[0]));
    MYR_TRY(myr_json_number(&part, object, "pxHei", 1, most, &level->size[1]));
    MYR_TRY(myr_ldtk_number(&part, object, "worldX", -most, most, &level->corner[0]));
    MYR_TRY(myr_ldtk_number(&part, object, "worldY", -most, most, &level->corner[1]));
    return myr_ldtk_number(&part, object, "worldDepth", INT32_MIN, INT32_MAX, &level->depth);
}

/* Each world has places of its own, so a later one is moved to below `bottom`, which moves on. */
static myr_status place_levels(const myr_json *json, json_t *world, json_t *array,
                               placed_level *levels, double *bottom) {
    const char *layout = json_string_value(myr_json_at(world, "worldLayout"));
    size_t count = json_array_size(array);
    if (!layout) /* Before 0.6, levels had no places. */
        layout = myr_json_at(json_array_get(array, 0), "worldX") ? "Free" : "LinearHorizontal";
    int axis = strcmp(layout, "LinearVertical") == 0;
    bool is_linear = axis || strcmp(layout, "LinearHorizontal") == 0;
    double along = 0;
    double top = HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        levels[i] = (placed_level){json_array_get(array, i), i};
        MYR_TRY(place_level(json, &levels[i]));
        if (is_linear) {
            levels[i].corner[axis] = along;
            levels[i].corner[!axis] = 0;
            along += levels[i].size[axis] + LEVEL_GAP;
        }
        top = fmin(top, levels[i].corner[1]);
    }
    double shift = isinf(*bottom) ? 0 : *bottom + WORLD_GAP - top;
    for (size_t i = 0; i < count; i++) {
        levels[i].corner[1] += shift;
        *bottom = fmax(*bottom, levels[i].corner[1] + levels[i].size[1]);
    }
    qsort(levels, count, sizeof *levels, compare_depths);
    return MYR_OK;
}

static myr_status read_level_file(myr_ldtk_reader *reader, const myr_json_part *part,
                                  json_t *object, myr_map_level *level) {
    const char *name = NULL;
    MYR_TRY(myr_json_text(part, object, "externalRelPath", &name));
    const char *path = myr_model_add_file(reader->model, reader->project, name);
    if (!path)
        return MYR_ERROR_MEMORY;
    if (!myr_file_exists(path)) {
        myr_json_position at = myr_json_locate(part->json, object, "externalRelPath");
        return myr_fail_at(reader->model->env, MYR_ERROR_FILE, reader->project, at.line, at.column,
                           "level \"%s\": its file %s is missing", level->name, path);
    }
    myr_json json;
    myr_status status = myr_json_read(reader->model->env, path, &json);
    if (status == MYR_OK)
        status = myr_ldtk_read_level(reader, &json, json.root, level);
    myr_json_free(&json);
    return status;
}

static myr_status add_level(myr_ldtk_reader *reader, const myr_json *json, const char *world_name,
                            const placed_level *placed) {
    myr_map_level *level = myr_model_add_level(reader->model);
    if (!level)
        return MYR_ERROR_MEMORY;
    json_t *object = placed->object;
    MYR_TRY(
        myr_ldtk_text(reader->model, &(myr_json_part){json}, object, "identifier", &level->name));
    const myr_json_part part = {json, "level", level->name};
    MYR_TRY(myr_ldtk_text(reader->model, &part, object, "iid", &level->id));
    level->class_name = world_name;
    level->bounds = (myr_rect){(float)placed->corner[0], (float)placed->corner[1],
                               (float)placed->size[0], (float)placed->size[1]};
    return !myr_json_at(object, "layerInstances") && myr_json_at(object, "externalRelPath")
               ? read_level_file(reader, &part, object, level)
               : myr_ldtk_read_level(reader, json, object, level);
}

static myr_status read_world(myr_ldtk_reader *reader, const myr_json *json, json_t *world,
                             double *bottom) {
    const myr_json_part top = {json};
    const char *name = "";
    json_t *array = NULL;
    MYR_TRY(myr_ldtk_text(reader->model, &top, world, "identifier", &name));
    MYR_TRY(myr_ldtk_objects(&top, world, "levels", &array));
    placed_level *levels = myr_alloc(reader->model->env, json_array_size(array), sizeof *levels);
    if (!levels)
        return MYR_ERROR_MEMORY;
    myr_status status = place_levels(json, world, array, levels, bottom);
    for (size_t i = 0; status == MYR_OK && i < json_array_size(array); i++)
        status = add_level(reader, json, name, &levels[i]);
    myr_free(reader->model->env, levels);
    return status;
}

static myr_status check_kind(const myr_json_part *top, json_t *root) {
    if (myr_json_at(root, "layerInstances"))
        return myr_fail_at(top->json->env, MYR_ERROR_FORMAT, top->json->file, 0, 0,
                           "this is one level of an LDtk project, without its tilesets; open the "
                           "project, the .ldtk file named like the level's folder");
    const char *version = json_string_value(myr_json_at(root, "jsonVersion"));
    if (version && strncmp(version, "0.", 2) == 0 && strtoul(version + 2, NULL, 10) < 4)
        return myr_json_fail(top, root, "jsonVersion",
                             "the project is of version %s, and 0.4 is the oldest that is read; "
                             "open it in LDtk and save it again",
                             version);
    return MYR_OK;
}

static myr_status read_project(myr_ldtk_reader *reader, const myr_json *json) {
    const myr_json_part top = {json};
    myr_map_model *model = reader->model;
    MYR_TRY(check_kind(&top, json->root));
    MYR_TRY(myr_ldtk_color(&top, json->root, "bgColor", &model->background));
    reader->level_color = model->background;
    MYR_TRY(myr_ldtk_color(&top, json->root, "defaultLevelBgColor", &reader->level_color));
    MYR_TRY(myr_ldtk_read_definitions(reader, json));
    double bottom = -HUGE_VAL;
    MYR_TRY(read_world(reader, json, json->root, &bottom));
    json_t *worlds = NULL;
    MYR_TRY(myr_ldtk_objects(&top, json->root, "worlds", &worlds));
    for (myr_json_item item = {worlds}; myr_json_next(&item);)
        MYR_TRY(read_world(reader, json, item.value, &bottom));
    return model->levels ? MYR_OK
                         : myr_json_fail(&top, json->root, "levels", "the project has no levels");
}

myr_status myr_ldtk_read(myr_map_model *model, myr_bytes bytes) {
    model->format = "LDtk";
    myr_ldtk_reader reader = {model, model->files.items[0]};
    myr_json json;
    myr_status status = myr_json_parse(model->env, reader.project, bytes, &json);
    if (status == MYR_OK)
        status = read_project(&reader, &json);
    myr_json_free(&json);
    myr_free(model->env, reader.spans[0].items);
    myr_free(model->env, reader.spans[1].items);
    myr_free(model->env, reader.stamps.items);
    return status;
}
