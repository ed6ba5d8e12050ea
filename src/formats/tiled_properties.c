/* Tiled's custom properties. */
#include "formats/tiled.h"

#include <float.h>
#include <string.h>

static void read_value(myr_tiled *tiled, myr_property *property, const char *type,
                       const myr_node *value);

static myr_property *add(myr_tiled *tiled, const myr_property ***end, const char *name) {
    if (tiled->status != MYR_OK)
        return NULL;
    return myr_tiled_check(tiled, myr_model_add_property(tiled->model, end, name));
}

static void set_text(myr_tiled *tiled, myr_property *property, const char *text) {
    if (myr_tiled_check(tiled, text) && tiled->status == MYR_OK)
        property->text = myr_tiled_check(tiled, myr_model_text(tiled->model, text));
}

/* A <property> or an <item>, or the like in JSON. */
static void read_typed(myr_tiled *tiled, myr_property *property, const myr_node *record) {
    const myr_node *value = myr_node_find(record, "value");
    const char *type = myr_value_text(myr_node_find(record, "type"), "");
    bool has_members = strcmp(type, "class") == 0 || strcmp(type, "list") == 0;
    property->class_name = myr_tiled_text(tiled, record, "propertytype", "");
    /* In XML, members and text of several lines are inside the element. */
    if (record->tree->is_xml && (has_members || !value || (!value->text[0] && record->text[0])))
        value = record;
    read_value(tiled, property, type, value);
}

static const myr_property *read_items(myr_tiled *tiled, const myr_node *list) {
    const myr_property *items = NULL;
    const myr_property **end = &items;
    bool is_xml = list->tree->is_xml;
    size_t count = 0;
    for (const myr_node *node = list->members; node; node = node->next) {
        if (is_xml && strcmp(node->name, "item") != 0)
            continue;
        char name[24];
        snprintf(name, sizeof name, "%zu", count++);
        myr_property *item = add(tiled, &end, name);
        if (!item)
            break;
        if (is_xml || myr_node_find(node, "value"))
            read_typed(tiled, item, node);
        else
            read_value(tiled, item, "", node);
    }
    return items;
}

/* JSON does not give the types of a class's members. */
static myr_property_kind find_kind(const char *type, const myr_node *value) {
    static const struct {
        const char *type;
        myr_property_kind kind;
    } kinds[] = {{"string", MYR_PROPERTY_TEXT},   {"int", MYR_PROPERTY_NUMBER},
                 {"float", MYR_PROPERTY_NUMBER},  {"bool", MYR_PROPERTY_BOOL},
                 {"color", MYR_PROPERTY_COLOR},   {"file", MYR_PROPERTY_FILE},
                 {"object", MYR_PROPERTY_OBJECT}, {"class", MYR_PROPERTY_RECORD},
                 {"list", MYR_PROPERTY_LIST}};
    static const myr_property_kind by_node[] = {
        [MYR_NODE_RECORD] = MYR_PROPERTY_RECORD, [MYR_NODE_LIST] = MYR_PROPERTY_LIST,
        [MYR_NODE_TEXT] = MYR_PROPERTY_TEXT,     [MYR_NODE_NUMBER] = MYR_PROPERTY_NUMBER,
        [MYR_NODE_FLAG] = MYR_PROPERTY_BOOL,     [MYR_NODE_NULL] = MYR_PROPERTY_NULL,
        [MYR_NODE_CELLS] = MYR_PROPERTY_TEXT};
    for (size_t i = 0; i < MYR_COUNT_OF(kinds); i++)
        if (strcmp(type, kinds[i].type) == 0)
            return kinds[i].kind;
    return value && !value->tree->is_xml ? by_node[value->kind] : MYR_PROPERTY_TEXT;
}

static void read_path(myr_tiled *tiled, myr_property *property, const myr_node *value) {
    const char *name = myr_value_text(value, "");
    if (!name[0] || strstr(name, "://")) {
        set_text(tiled, property, name);
        return;
    }
    char *path = myr_path_resolve(tiled->model->env, value->tree->file, name);
    set_text(tiled, property, path);
    myr_free(tiled->model->env, path);
}

static void read_reference(myr_tiled *tiled, myr_property *property, const myr_node *value) {
    uint32_t id = (uint32_t)myr_value_whole(value, 0, UINT32_MAX, 0);
    char text[16];
    snprintf(text, sizeof text, "%u", id);
    property->number = id;
    set_text(tiled, property, id ? text : "");
}

static void read_value(myr_tiled *tiled, myr_property *property, const char *type,
                       const myr_node *value) {
    property->kind = find_kind(type, value);
    if (!value)
        return;
    switch (property->kind) {
    case MYR_PROPERTY_NULL:
        break;
    case MYR_PROPERTY_BOOL:
        property->number = myr_value_flag(value, false);
        break;
    case MYR_PROPERTY_NUMBER:
        property->number = myr_value_number(value, -DBL_MAX, DBL_MAX, 0);
        break;
    case MYR_PROPERTY_TEXT:
        set_text(tiled, property, myr_value_text(value, ""));
        break;
    case MYR_PROPERTY_COLOR:
        property->color = myr_value_color(value, (myr_color){0});
        break;
    case MYR_PROPERTY_FILE:
        read_path(tiled, property, value);
        break;
    case MYR_PROPERTY_OBJECT:
        read_reference(tiled, property, value);
        break;
    case MYR_PROPERTY_RECORD:
        property->members = value->tree->is_xml ? myr_tiled_read_properties(tiled, value)
                                                : myr_tiled_read_members(tiled, value, NULL);
        break;
    case MYR_PROPERTY_LIST:
        property->members = read_items(tiled, value);
        break;
    }
}

const myr_property *myr_tiled_read_members(myr_tiled *tiled, const myr_node *values,
                                           const myr_node *types) {
    const myr_property *list = NULL;
    const myr_property **end = &list;
    for (const myr_node *value = values->members; value; value = value->next) {
        myr_property *property = add(tiled, &end, value->name);
        if (!property)
            break;
        read_value(tiled, property, myr_value_text(myr_node_find(types, value->name), ""), value);
    }
    return list;
}

static void append_typed(myr_tiled *tiled, const myr_node *record, const myr_property ***end) {
    for (myr_node_walk walk = {record, "property", "properties"}; myr_node_next(&walk);) {
        myr_property *property =
            add(tiled, end, myr_value_text(myr_node_find(walk.node, "name"), ""));
        if (property)
            read_typed(tiled, property, walk.node);
    }
}

const myr_property *myr_tiled_read_properties(myr_tiled *tiled, const myr_node *record) {
    const myr_property *list = NULL;
    const myr_property **end = &list;
    if (record->tree->is_xml) {
        for (myr_node_walk walk = {record, "properties"}; myr_node_next(&walk);)
            append_typed(tiled, walk.node, &end);
        return list;
    }
    const myr_node *values = myr_node_find(record, "properties");
    if (values && values->kind == MYR_NODE_RECORD)
        return myr_tiled_read_members(tiled, values, myr_node_find(record, "propertytypes"));
    append_typed(tiled, record, &end);
    return list;
}
