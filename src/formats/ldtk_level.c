/* One level: its background, then its layers. */
#include "formats/ldtk.h"

#include <math.h>
#include <string.h>

/* Levels that show one picture share a tileset. */
static myr_status find_picture(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                               myr_ldtk_tileset *picture) {
    myr_model_tileset wanted = {.name = part->name};
    const char *path = NULL;
    picture->model = &wanted;
    myr_status status = myr_json_text(part, object, "bgRelPath", &path);
    if (status == MYR_OK)
        status = myr_ldtk_set_picture(reader, "the background of level", path, picture);
    bool is_drawn = status == MYR_OK && myr_ldtk_use_tileset(reader, picture);
    picture->model = NULL;
    if (!is_drawn)
        return status;
    for (myr_model_tileset *known = reader->model->tilesets; known; known = known->next) {
        if (known->picture.path == wanted.picture.path) {
            picture->model = known;
            return MYR_OK;
        }
    }
    picture->model = myr_model_add_tileset(reader->model);
    if (!picture->model)
        return MYR_ERROR_MEMORY;
    /* Finding a line takes a walk through the file, so only the first fault gets one. */
    myr_json_position at = {0};
    if (!reader->has_missing_background && !myr_file_exists(wanted.picture.path)) {
        reader->has_missing_background = true;
        at = myr_json_locate(part->json, object, "bgRelPath");
    }
    picture->model->name = myr_path_name(wanted.picture.path);
    picture->model->place = (myr_file_place){part->json->file, at.line, at.column};
    picture->model->picture = (myr_model_picture){wanted.picture.path, picture->model->place};
    return MYR_OK;
}

static myr_status stamp_picture(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                                const double level_size[2]) {
    myr_ldtk_tileset picture = {0};
    MYR_TRY(find_picture(reader, part, object, &picture));
    if (!picture.model)
        return MYR_OK;
    if (!myr_json_at(object, "__bgPos")) {
        myr_warn(
            reader->model->env, part->json->file,
            "level \"%s\": its background is not drawn, as LDtk could not find %s when it saved",
            part->name, picture.model->picture.path);
        return MYR_OK;
    }
    double corner[2] = {0};
    double scale[2] = {0};
    double crop[4] = {0};
    MYR_TRY(myr_ldtk_numbers(part, object, "__bgPos.topLeftPx", 2, corner));
    MYR_TRY(myr_ldtk_numbers(part, object, "__bgPos.scale", 2, scale));
    MYR_TRY(myr_ldtk_numbers(part, object, "__bgPos.cropRect", 4, crop));
    const char *mode = json_string_value(myr_json_at(object, "bgPos"));
    for (int axis = 0; axis < 2; axis++) {
        /* Rounding may have taken the crop a hair past the picture. */
        double from = fmax(floor(crop[axis]), 0);
        double size = ceil(crop[axis] + crop[axis + 2] - 1e-3) - from;
        myr_ldtk_span span = {from, size, corner[axis] - (crop[axis] - from) * scale[axis],
                              size * scale[axis]};
        if (mode && strcmp(mode, "Repeat") == 0 && crop[axis + 2] < level_size[axis]) {
            double pivot = 0.5;
            MYR_TRY(myr_ldtk_number(part, object, axis ? "bgPivotY" : "bgPivotX", 0, 1, &pivot));
            span.at = pivot * (level_size[axis] - span.length);
            MYR_TRY(myr_ldtk_repeat_span(reader, part, object, axis, span, 0, level_size[axis]));
        } else {
            double end = fmin(corner[axis] + crop[axis + 2] * scale[axis], level_size[axis]);
            MYR_TRY(myr_ldtk_add_span(reader, axis, span, false, fmax(corner[axis], 0), end));
        }
    }
    return myr_ldtk_stamp(reader, part, object, &picture, 1, MYR_FLIP_NONE);
}

static myr_status read_background(myr_ldtk_reader *reader, const myr_json_part *part,
                                  json_t *object, myr_map_level *level) {
    level->background = reader->level_color;
    MYR_TRY(myr_ldtk_color(part, object, "bgColor", &level->background));
    MYR_TRY(myr_ldtk_color(part, object, "__bgColor", &level->background));
    myr_model_layer *layer = myr_model_add_layer(reader->model, MYR_MAP_IMAGE);
    if (!layer)
        return MYR_ERROR_MEMORY;
    myr_rect bounds = level->bounds;
    layer->info.name = "background";
    layer->place.file = part->json->file;
    layer->offset = (myr_dvec2){bounds.x, bounds.y};
    if (level->background.a) {
        MYR_TRY(MYR_RESERVE(reader->model->env, reader->stamps, 1));
        reader->stamps.items[reader->stamps.count++] = (myr_model_stamp){
            .box = {0, 0, bounds.width, bounds.height}, .color = level->background};
    }
    if (myr_json_at(object, "bgRelPath"))
        MYR_TRY(stamp_picture(reader, part, object, (double[]){bounds.width, bounds.height}));
    return myr_ldtk_take_stamps(reader, &layer->stamps, &layer->stamp_count);
}

myr_status myr_ldtk_read_level(myr_ldtk_reader *reader, const myr_json *json, json_t *object,
                               myr_map_level *level) {
    const myr_json_part part = {json, "level", level->name};
    json_t *layers = NULL;
    MYR_TRY(myr_ldtk_objects(&part, object, "layerInstances", &layers));
    if (!layers)
        return myr_json_fail(&part, object, "layerInstances", "\"layerInstances\" is missing");
    MYR_TRY(myr_ldtk_read_fields(reader, &part, object, &level->properties));
    MYR_TRY(read_background(reader, &part, object, level));
    for (size_t i = json_array_size(layers); i-- > 0;) /* The first is on top. */
        MYR_TRY(myr_ldtk_read_layer(reader, &part, json_array_get(layers, i)));
    return MYR_OK;
}
