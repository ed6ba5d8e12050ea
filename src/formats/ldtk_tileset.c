/* LDtk's tilesets: their pictures, and what is said of single tiles. */
#include "formats/ldtk.h"

#include "formats/binary.h"

#include <math.h>
#include <string.h>

/* Whether there is a PNG file here, of the size that the tileset should have. */
static bool is_export(const myr_ldtk_tileset *tileset, const char *path) {
    enum { WIDTH_AT = 16, HEIGHT_AT = 20 };
    uint8_t buffer[HEIGHT_AT + 4];
    myr_bytes start = {0};
    if (!myr_file_exists(path) ||
        myr_file_peek(&(myr_env){0}, path, buffer, sizeof buffer, &start) != MYR_OK)
        return false;
    return start.size == sizeof buffer && memcmp(buffer, "\x89PNG", 4) == 0 &&
           myr_read_u32(start, WIDTH_AT, true) == tileset->size[0] &&
           myr_read_u32(start, HEIGHT_AT, true) == tileset->size[1];
}

/* LDtk opens GIF files, and Myriad does not. */
static myr_status look_for_export(myr_ldtk_reader *reader, const char *name,
                                  myr_ldtk_tileset *tileset, myr_string *warning) {
    myr_string png = {.env = reader->model->env};
    myr_string_printf(&png, "%.*s.png", (int)(myr_path_extension(name) - name), name);
    char *path = png.status == MYR_OK ? myr_path_resolve(png.env, reader->project, png.text) : NULL;
    myr_status status = path ? MYR_OK : MYR_ERROR_MEMORY;
    if (path && is_export(tileset, path)) {
        tileset->model->picture.path = myr_model_add_file(reader->model, reader->project, png.text);
        status = tileset->model->picture.path ? MYR_OK : MYR_ERROR_MEMORY;
    }
    if (status == MYR_OK && tileset->model->picture.path)
        myr_string_printf(warning, "%s is drawn in place of %s, which is a GIF", png.text, name);
    else if (status == MYR_OK)
        myr_string_printf(warning, "not drawn, as %s is a GIF; export it as PNG%s", name,
                          tileset->size[0] > 0 ? ", under the same name" : "");
    myr_free(png.env, path);
    myr_string_free(&png);
    return status;
}

myr_status myr_ldtk_set_picture(myr_ldtk_reader *reader, const char *kind, const char *name,
                                myr_ldtk_tileset *tileset) {
    if (name[0] && !myr_path_has_extension(name, ".gif")) {
        tileset->model->picture.path = myr_model_add_file(reader->model, reader->project, name);
        return tileset->model->picture.path ? MYR_OK : MYR_ERROR_MEMORY;
    }
    myr_string warning = {.env = reader->model->env};
    myr_string_printf(&warning, "%s \"%s\": ", kind, tileset->model->name);
    myr_status status = warning.status;
    if (status == MYR_OK && name[0])
        status = look_for_export(reader, name, tileset, &warning);
    else
        myr_string_printf(&warning, "not drawn, as it has no picture file (LDtk's built-in icons "
                                    "have none)");
    if (status == MYR_OK && warning.status == MYR_OK)
        tileset->warning = myr_model_text(reader->model, warning.text);
    myr_string_free(&warning);
    return tileset->warning ? MYR_OK : MYR_ERROR_MEMORY;
}

bool myr_ldtk_use_tileset(const myr_ldtk_reader *reader, myr_ldtk_tileset *tileset) {
    if (tileset->warning)
        myr_warn(reader->model->env, reader->project, "%s", tileset->warning);
    tileset->warning = NULL;
    return tileset->model->picture.path != NULL;
}

/* The tiles of one tileset that have properties so far. */
typedef struct tile_notes {
    myr_map_model *model;
    const myr_json_part *part;
    myr_model_tileset *tileset;
    MYR_ARRAY(myr_model_tile *) by_index;
} tile_notes;

/* `index` is within `owner`. */
static myr_status add_note(tile_notes *notes, json_t *owner, const json_t *index, const char *name,
                           myr_property value) {
    double number = json_is_number(index) ? json_number_value(index) : -1;
    if (number < 0 || number > MYR_MAX_TILE_ID)
        return myr_json_fail(notes->part, owner, "", "a tile id must be a number from 0 to %u",
                             MYR_MAX_TILE_ID);
    MYR_TRY(MYR_RESERVE(notes->model->env, notes->by_index, (size_t)number + 1));
    myr_model_tile **tile = &notes->by_index.items[(size_t)number];
    if (!*tile)
        *tile = myr_model_add_tile(notes->model, notes->tileset);
    if (!*tile)
        return MYR_ERROR_MEMORY;
    (*tile)->info.index = (uint32_t)number;
    (*tile)->place = notes->tileset->place;
    const myr_property **end = &(*tile)->info.properties;
    while (*end)
        end = &((myr_property *)*end)->next;
    myr_property *property = myr_model_add_property(notes->model, &end, name);
    if (!property)
        return MYR_ERROR_MEMORY;
    property->kind = value.kind;
    property->number = value.number;
    property->text = value.text;
    return MYR_OK;
}

/* Custom data becomes the text "data", and each enum tag a flag of its own name. */
static myr_status read_notes(tile_notes *notes, json_t *object) {
    json_t *array = NULL;
    MYR_TRY(myr_ldtk_objects(notes->part, object, "customData", &array));
    for (myr_json_item item = {array}; myr_json_next(&item);) {
        myr_property data = {.kind = MYR_PROPERTY_TEXT, .text = ""};
        MYR_TRY(myr_ldtk_text(notes->model, notes->part, item.value, "data", &data.text));
        MYR_TRY(add_note(notes, item.value, myr_json_at(item.value, "tileId"), "data", data));
    }
    MYR_TRY(myr_ldtk_objects(notes->part, object, "enumTags", &array));
    for (myr_json_item item = {array}; myr_json_next(&item);) {
        const char *name = NULL;
        json_t *tiles = NULL;
        MYR_TRY(myr_json_text(notes->part, item.value, "enumValueId", &name));
        MYR_TRY(myr_json_array(notes->part, item.value, "tileIds", &tiles));
        for (myr_json_item tile = {tiles}; myr_json_next(&tile);)
            MYR_TRY(add_note(notes, item.value, tile.value, name,
                             (myr_property){.kind = MYR_PROPERTY_BOOL, .number = 1, .text = ""}));
    }
    return MYR_OK;
}

static myr_status read_grid(const myr_json_part *part, json_t *object, myr_ldtk_tileset *tileset) {
    double side = 0;
    double spacing = 0;
    double padding = 0;
    MYR_TRY(myr_json_number(part, object, "tileGridSize", 1, MYR_LDTK_MOST_PIXELS, &side));
    MYR_TRY(myr_ldtk_number(part, object, "spacing", 0, MYR_LDTK_MOST_PIXELS, &spacing));
    MYR_TRY(myr_ldtk_number(part, object, "padding", 0, MYR_LDTK_MOST_PIXELS, &padding));
    MYR_TRY(myr_ldtk_number(part, object, "pxWid", 0, MYR_LDTK_MOST_PIXELS, &tileset->size[0]));
    MYR_TRY(myr_ldtk_number(part, object, "pxHei", 0, MYR_LDTK_MOST_PIXELS, &tileset->size[1]));
    myr_model_tileset *model = tileset->model;
    model->tile_width = model->tile_height = (uint32_t)side;
    model->spacing = (uint32_t)spacing;
    model->margin = (uint32_t)padding;
    model->columns = (uint32_t)ceil(fmax(tileset->size[0] - 2 * padding, 0) / (side + spacing));
    return MYR_OK;
}

myr_status myr_ldtk_read_tileset(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                                 void *tileset) {
    myr_model_tileset *model = myr_model_add_tileset(reader->model);
    if (!model)
        return MYR_ERROR_MEMORY;
    ((myr_ldtk_tileset *)tileset)->model = model;
    myr_json_position at = myr_json_locate(part->json, object, "relPath");
    model->place = model->picture.place = (myr_file_place){reader->project, at.line, at.column};
    model->name = part->name;
    const char *path = "";
    MYR_TRY(myr_ldtk_text(reader->model, part, object, "relPath", &path));
    MYR_TRY(read_grid(part, object, tileset));
    MYR_TRY(myr_ldtk_set_picture(reader, "tileset", path, tileset));
    tile_notes notes = {reader->model, part, model};
    myr_status status = read_notes(&notes, object);
    myr_free(reader->model->env, notes.by_index.items);
    return status;
}
