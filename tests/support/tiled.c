#include "support/tiled.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

static myr_env plain_env;
static myr_string words = {.env = &plain_env};

#define say(...) myr_string_printf(&words, __VA_ARGS__)

static void say_text(const char *label, const char *text) {
    if (text[0])
        say(" %s=%s", label, text);
}

static void say_flag(const char *label, bool flag) {
    if (flag)
        say(" %s", label);
}

static void say_number(const char *label, double number, double usual) {
    if (number != usual)
        say(" %s=%g", label, number);
}

static void say_pair(const char *label, double x, double y, double usual) {
    if (x != usual || y != usual)
        say(" %s=%g,%g", label, x, y);
}

static void say_color(const char *label, myr_color color, uint8_t usual) {
    if (memcmp(&color, &(myr_color){usual, usual, usual, usual}, sizeof color) != 0)
        say(" %s=%02x%02x%02x%02x", label, color.r, color.g, color.b, color.a);
}

static void say_properties(const myr_property *list) {
    static const char *const kinds[] = {"null", "bool",   "number", "text", "color",
                                        "file", "object", "record", "list"};
    for (const myr_property *property = list; property; property = property->next) {
        say("%s%s:%s", property == list ? " {" : "; ", property->name, kinds[property->kind]);
        say_text("class", property->class_name);
        if (property->text[0])
            say(" %s", property->text);
        else if (property->number != 0)
            say(" %.15g", property->number);
        say_color("rgba", property->color, 0);
        say_properties(property->members);
    }
    say("%s", list ? "}" : "");
}

static void say_picture(const myr_model_picture *picture) {
    say_text("picture", picture->path ? picture->path : "");
    say_number("embedded", (double)picture->embedded.size, 0);
    say_color("key", picture->key, 0);
}

static void say_objects(const myr_map_object *object) {
    static const char *const shapes[] = {"rectangle", "ellipse",  "capsule", "point",
                                         "polygon",   "polyline", "text",    "tile"};
    for (; object; object = object->next) {
        const myr_model_object *model = (const myr_model_object *)object;
        say("\n  %s", shapes[object->shape]);
        say_text("id", object->id);
        say_text("name", object->name);
        say_text("class", object->class_name);
        if (model->gid)
            say(" gid=%x", model->gid);
        say_pair("at", (double)object->position.x, (double)object->position.y, 0);
        say_pair("size", (double)object->box.width, (double)object->box.height, 0);
        say_number("radians", (double)object->rotation, 0);
        say_number("opacity", (double)model->opacity, 1);
        say_flag("hidden", object->hidden);
        for (uint32_t i = 0; i < object->point_count; i++)
            say(" %g,%g", (double)object->points[i].x, (double)object->points[i].y);
        say_text("text", object->text);
        say_properties(object->properties);
    }
}

static void say_tile(const myr_model_tile *tile) {
    say("\n tile %u", tile->info.index);
    say_text("class", tile->info.class_name);
    say_picture(&tile->picture);
    say_pair("from", tile->region.x, tile->region.y, 0);
    say_pair("size", tile->region.width, tile->region.height, 0);
    for (uint32_t i = 0; i < tile->frame_count; i++)
        say(" %u:%ums", tile->frames[i].index, tile->frames[i].milliseconds);
    say_properties(tile->info.properties);
    say_objects(tile->info.shapes);
}

static void say_tileset(const myr_model_tileset *tileset) {
    say("\ntileset %x", tileset->first_gid);
    say_text("name", tileset->name);
    say_pair("tile", tileset->tile_width, tileset->tile_height, 0);
    say_picture(&tileset->picture);
    say_number("margin", tileset->margin, 0);
    say_number("spacing", tileset->spacing, 0);
    say_pair("offset", (double)tileset->offset.x, (double)tileset->offset.y, 0);
    if (tileset->has_anchor)
        say_pair("anchor", (double)tileset->anchor.x, (double)tileset->anchor.y, -1);
    say_flag("fits_grid", tileset->fits_grid);
    say_flag("keeps_aspect", tileset->keeps_aspect);
    for (const myr_model_tile *tile = tileset->tiles; tile; tile = tile->next)
        say_tile(tile);
}

static void say_layer(const myr_model_layer *layer) {
    static const char *const kinds[] = {"tiles", "values", "objects", "image", "group"};
    say("\n%s", kinds[layer->info.kind]);
    say_text("name", layer->info.name);
    say_text("class", layer->info.class_name);
    say_text("in", layer->info.group ? layer->info.group->name : "");
    say_flag("hidden", layer->info.hidden);
    say_pair("offset", layer->offset.x, layer->offset.y, 0);
    say_number("opacity", (double)layer->opacity, 1);
    say_color("tint", layer->tint, 255);
    say_pair("parallax", (double)layer->parallax.x, (double)layer->parallax.y, 1);
    say_number("blend", layer->blend, 0);
    say_flag("index_order", layer->index_order);
    say_picture(&layer->picture);
    say_flag("repeat_x", layer->repeat_x);
    say_flag("repeat_y", layer->repeat_y);
    say_properties(layer->info.properties);
    for (const myr_model_chunk *chunk = layer->chunks; chunk; chunk = chunk->next) {
        say("\n chunk %d,%d %ux%u", chunk->corner.x, chunk->corner.y, chunk->width, chunk->height);
        for (size_t i = 0; i < (size_t)chunk->width * chunk->height; i++)
            say(" %x", chunk->cells[i]);
    }
    say_objects(layer->info.objects);
}

static void say_map(const myr_map_model *model) {
    say("map %ux%u cell=%u,%u", model->columns, model->rows, model->cell_width, model->cell_height);
    say_text("class", model->levels->class_name);
    say_number("layout", model->layout, 0);
    say_number("order", model->order, 0);
    say_number("hex_side", model->hex_side, 0);
    say_flag("stagger_columns", model->stagger_columns);
    say_flag("stagger_even", model->stagger_even);
    say_flag("infinite", model->infinite);
    say_pair("parallax_origin", model->parallax_origin.x, model->parallax_origin.y, 0);
    say_color("background", model->background, 0);
    say_properties(model->properties);
    for (const myr_model_tileset *tileset = model->tilesets; tileset; tileset = tileset->next)
        say_tileset(tileset);
    for (const myr_model_layer *layer = model->layers; layer;
         layer = (const myr_model_layer *)layer->info.next)
        say_layer(layer);
}

myr_status test_tiled_read(const char *path, myr_map_model *model) {
    MYR_TRY(myr_model_begin(&test_env, path, model));
    myr_bytes bytes;
    MYR_TRY(myr_file_read(&test_env, path, SIZE_MAX, &bytes));
    myr_status status = myr_tiled_read(model, bytes);
    myr_bytes_free(&test_env, &bytes);
    return status;
}

const char *test_tiled_describe(const char *path) {
    myr_map_model model;
    myr_status status = test_tiled_read(path, &model);
    words.length = 0;
    if (status == MYR_OK)
        say_map(&model);
    else
        myr_diagnostic_print(&test_env.error);
    myr_model_free(&model);
    return status == MYR_OK ? words.text : "refused";
}

void test_check_refused(const char *path, myr_status status, const char *place, const char *cause,
                        const char *file, int line) {
    myr_map_model model;
    test_seen.errors = 0;
    myr_status found = test_tiled_read(path, &model);
    myr_model_free(&model);
    _assert_int_equal(found, status, file, line);
    test_check_error(&test_env.error, status, cause, file, line);
    _assert_int_equal((uintmax_t)test_seen.errors, 1, file, line);
    char found_place[sizeof test_env.error.file + 32];
    snprintf(found_place, sizeof found_place, "%s:%u:%u", test_env.error.file, test_env.error.line,
             test_env.error.column);
    _assert_string_equal(found_place, place, file, line);
}
