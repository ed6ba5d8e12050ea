/* The fields of levels and entities, as properties. */
#include "formats/ldtk.h"

#include <string.h>

/* Whether a type, less any "Array<", starts with `name`. */
static bool is_type(const char *type, const char *name) {
    return strncmp(type, name, strlen(name)) == 0;
}

static myr_status copy_text(myr_map_model *model, const char *text, const char **copy) {
    *copy = myr_model_text(model, text);
    return *copy ? MYR_OK : MYR_ERROR_MEMORY;
}

/* "Item" of "LocalEnum.Item>" and "Enum(Item)"; any other type's own name. */
static myr_status name_class(myr_map_model *model, const char *type, myr_property *property) {
    const char *name = strpbrk(type, ".(");
    name = name ? name + 1 : type;
    size_t length = strcspn(name, ")>");
    char *copy = myr_model_allocate(model, length + 1, 1);
    if (!copy)
        return MYR_ERROR_MEMORY;
    property->class_name = memcpy(copy, name, length);
    return MYR_OK;
}

static myr_status read_text(myr_ldtk_reader *reader, const char *type, const char *text,
                            myr_property *property) {
    if (is_type(type, "FilePath") && text[0]) {
        property->kind = MYR_PROPERTY_FILE;
        char *path = myr_path_resolve(reader->model->env, reader->project, text);
        myr_status status =
            path ? copy_text(reader->model, path, &property->text) : MYR_ERROR_MEMORY;
        myr_free(reader->model->env, path);
        return status;
    }
    bool is_color = is_type(type, "Color") && myr_ldtk_parse_color(text, &property->color);
    property->kind = is_color                     ? MYR_PROPERTY_COLOR
                     : is_type(type, "EntityRef") ? MYR_PROPERTY_OBJECT
                                                  : MYR_PROPERTY_TEXT;
    if (strstr(type, "Enum"))
        MYR_TRY(name_class(reader->model, type, property));
    return copy_text(reader->model, text, &property->text);
}

static myr_status add_value(myr_ldtk_reader *reader, const myr_property ***end, const char *name,
                            const char *type, json_t *value);

static myr_status read_members(myr_ldtk_reader *reader, const char *type, json_t *value,
                               myr_property *property) {
    const myr_property **end = &property->members;
    for (myr_json_item item = {value}; myr_json_next(&item);) {
        char index[24];
        snprintf(index, sizeof index, "%zu", item.count - 1);
        MYR_TRY(
            add_value(reader, &end, item.key ? item.key : index, item.key ? "" : type, item.value));
    }
    /* A uid means nothing outside the file. */
    const json_t *uid = myr_json_at(value, "tilesetUid");
    const myr_ldtk_tileset *tileset =
        json_is_number(uid) ? myr_ldtk_find(&reader->tilesets, json_number_value(uid)) : NULL;
    if (!tileset)
        return MYR_OK;
    myr_property *name = myr_model_add_property(reader->model, &end, "tileset");
    if (!name)
        return MYR_ERROR_MEMORY;
    name->kind = MYR_PROPERTY_TEXT;
    name->text = tileset->model->name;
    return MYR_OK;
}

/* Goes by the value's shape, so that a type of a later LDtk loses nothing. */
static myr_status add_value(myr_ldtk_reader *reader, const myr_property ***end, const char *name,
                            const char *type, json_t *value) {
    myr_property *property = myr_model_add_property(reader->model, end, name);
    if (!property)
        return MYR_ERROR_MEMORY;
    if (is_type(type, "EntityRef") && json_is_object(value))
        value = myr_json_at(value, "entityIid");
    if (json_is_string(value))
        return read_text(reader, type, json_string_value(value), property);
    if (json_is_number(value) || json_is_boolean(value)) {
        property->kind = json_is_number(value) ? MYR_PROPERTY_NUMBER : MYR_PROPERTY_BOOL;
        property->number = json_is_true(value) ? 1 : json_number_value(value);
    } else if (json_is_array(value)) {
        property->kind = MYR_PROPERTY_LIST;
        return read_members(reader, type, value, property);
    } else if (json_is_object(value)) {
        property->kind = MYR_PROPERTY_RECORD;
        MYR_TRY(name_class(reader->model, type, property));
        return read_members(reader, type, value, property);
    }
    return MYR_OK;
}

myr_status myr_ldtk_read_fields(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                                const myr_property **list) {
    json_t *array = NULL;
    MYR_TRY(myr_ldtk_objects(part, object, "fieldInstances", &array));
    for (myr_json_item item = {array}; myr_json_next(&item);) {
        const char *name = NULL;
        const char *type = NULL;
        MYR_TRY(myr_json_text(part, item.value, "__identifier", &name));
        MYR_TRY(myr_json_text(part, item.value, "__type", &type));
        if (is_type(type, "Array<"))
            type += strlen("Array<");
        MYR_TRY(add_value(reader, &list, name, type, myr_json_at(item.value, "__value")));
    }
    MYR_TRY(myr_json_array(part, object, "__tags", &array));
    return json_array_size(array) ? add_value(reader, &list, "__tags", "", array) : MYR_OK;
}
