/* Tiled's objects and their templates. */
#include "formats/tiled.h"

#include <math.h>
#include <string.h>

#define SPACE " \t\r\n"
#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

/* These two count the points, and store them if `points` is not null. */
static uint32_t scan_xml_points(const myr_node *shape, myr_vec2 *points) {
    const myr_node *list = myr_node_find(shape, "points");
    if (!list)
        return 0;
    uint32_t count = 0;
    for (const char *at = list->text; *(at += strspn(at, SPACE)); count++) {
        double x = 0;
        double y = 0;
        const char *end = myr_parse_decimal(at, &x);
        end = end && *end == ',' ? myr_parse_decimal(end + 1 + strspn(end + 1, SPACE), &y) : NULL;
        if (!end || !strchr(SPACE, *end) || fmax(fabs(x), fabs(y)) > MYR_MAX_TILED_PLACE) {
            myr_tree_fail(list->tree, MYR_ERROR_FORMAT, myr_node_locate(list, at),
                          "a point is \"%.*s\", but must be two numbers such as \"8,-2.5\"",
                          (int)MYR_MIN(strcspn(at, SPACE), 60), at);
            break;
        }
        if (points)
            points[count] = (myr_vec2){(float)x, (float)y};
        at = end;
    }
    return count;
}

static uint32_t scan_points(const myr_node *record, const myr_node *shape, myr_vec2 *points) {
    if (record->tree->is_xml)
        return scan_xml_points(shape, points);
    uint32_t count = 0;
    for (myr_node_walk walk = {record, NULL, shape->name}; myr_node_next(&walk); count++)
        if (points)
            points[count] =
                (myr_vec2){myr_tiled_float(walk.node, "x", 0), myr_tiled_float(walk.node, "y", 0)};
    return count;
}

static void read_points(myr_tiled *tiled, const myr_node *record, const myr_node *shape,
                        myr_map_object *object) {
    object->point_count = scan_points(record, shape, NULL);
    myr_vec2 *points = myr_tiled_check(
        tiled, myr_model_allocate(tiled->model, object->point_count, sizeof *points));
    if (points && tiled->status == MYR_OK)
        scan_points(record, shape, points);
    object->points = points;
}

static void read_shape(myr_tiled *tiled, const myr_node *record, myr_map_object *object) {
    static const char *const names[] = {
        [MYR_MAP_ELLIPSE] = "ellipse", [MYR_MAP_CAPSULE] = "capsule",   [MYR_MAP_POINT] = "point",
        [MYR_MAP_POLYGON] = "polygon", [MYR_MAP_POLYLINE] = "polyline", [MYR_MAP_TEXT] = "text"};
    for (myr_map_shape shape = MYR_MAP_ELLIPSE; shape <= MYR_MAP_TEXT; shape++) {
        const myr_node *node = myr_node_find(record, names[shape]);
        if (!node || (node->kind == MYR_NODE_FLAG && !myr_value_flag(node, false)))
            continue;
        object->shape = shape;
        object->points = NULL;
        object->point_count = 0;
        if (shape == MYR_MAP_POLYGON || shape == MYR_MAP_POLYLINE)
            read_points(tiled, record, node, object);
        else if (shape == MYR_MAP_TEXT)
            object->text = myr_tiled_text(tiled, node->tree->is_xml ? record : node, "text", "");
    }
}

/* Changes only what the record gives, since the rest may be a template's. */
static void read_object(myr_tiled *tiled, const myr_node *record, myr_model_object *object) {
    myr_map_object *info = &object->info;
    object->place = myr_node_place(record);
    object->opacity = myr_tiled_opacity(record, object->opacity);
    info->name = myr_tiled_text(tiled, record, "name", info->name);
    info->class_name = myr_tiled_class(tiled, record, info->class_name);
    info->hidden = !myr_value_flag(myr_node_find(record, "visible"), !info->hidden);
    info->position = (myr_vec2){myr_tiled_float(record, "x", 0), myr_tiled_float(record, "y", 0)};
    info->box.x = info->position.x;
    info->box.y = info->position.y;
    info->box.width = myr_tiled_float(record, "width", info->box.width);
    info->box.height = myr_tiled_float(record, "height", info->box.height);
    if (myr_node_find(record, "rotation"))
        info->rotation = (float)(myr_tiled_number(record, "rotation", 0) * RADIANS_PER_DEGREE);
    read_shape(tiled, record, info);
    const myr_property *inherited = info->properties;
    info->properties = myr_tiled_read_properties(tiled, record);
    /* Copied, not shared: its tile's properties are appended later. */
    if (tiled->status == MYR_OK)
        tiled->status = myr_model_inherit(tiled->model, &info->properties, inherited);
}

/* 0 if it has no tile, whatever its flags. */
static uint32_t read_gid(const myr_node *record) {
    uint32_t gid = (uint32_t)myr_value_whole(myr_node_find(record, "gid"), 0, UINT32_MAX, 0);
    return gid & ~MYR_GID_FLAGS ? gid : 0;
}

static myr_tiled_template *load_template(myr_tiled *tiled, const myr_node *source) {
    myr_map_model *model = tiled->model;
    if (!myr_tiled_try(tiled,
                       MYR_RESERVE(model->env, tiled->templates, tiled->templates.count + 1)))
        return NULL;
    myr_tiled_template *loaded = myr_tiled_check(tiled, myr_alloc(model->env, 1, sizeof *loaded));
    if (!loaded)
        return NULL;
    tiled->templates.items[tiled->templates.count++] = loaded;
    const myr_node *root = myr_tiled_open(tiled, source, "template", &loaded->tree);
    myr_node_require(root, "object");
    const myr_node *record = myr_node_record(root, "object");
    if (!record)
        return NULL;
    loaded->referrer = source->tree->file;
    loaded->name = myr_tree_copy(&loaded->tree, source->text, strlen(source->text));
    loaded->object = (myr_model_object){
        .info = {.name = "", .class_name = "", .text = ""}, .gid = read_gid(record), .opacity = 1};
    read_object(tiled, record, &loaded->object);
    return loaded;
}

static myr_tiled_template *find_template(myr_tiled *tiled, const myr_node *record) {
    const myr_node *source = myr_node_find(record, "template");
    const char *name = myr_value_text(source, "");
    if (!name[0])
        return NULL;
    for (size_t i = 0; i < tiled->templates.count; i++) {
        myr_tiled_template *known = tiled->templates.items[i];
        if (known->referrer == record->tree->file && strcmp(known->name, name) == 0)
            return known;
    }
    return load_template(tiled, source);
}

void myr_tiled_free_templates(myr_tiled *tiled) {
    for (size_t i = 0; i < tiled->templates.count; i++) {
        myr_tree_free(&tiled->templates.items[i]->tree);
        myr_free(tiled->model->env, tiled->templates.items[i]);
    }
    myr_free(tiled->model->env, tiled->templates.items);
}

static uint32_t find_gid(myr_tiled *tiled, const myr_node *record, myr_tiled_template *base) {
    uint32_t gid = read_gid(record);
    if (gid || !base || !base->object.gid)
        return gid;
    if (!base->map_gid)
        base->map_gid = myr_tiled_remap(tiled, base->tree.root, base->object.gid);
    return base->map_gid;
}

const myr_map_object *myr_tiled_read_objects(myr_tiled *tiled, const myr_node *group,
                                             bool has_tiles) {
    const myr_map_object *objects = NULL;
    const myr_map_object **end = &objects;
    for (myr_node_walk walk = {group, "object", "objects"}; myr_node_next(&walk);) {
        myr_model_object *object = myr_tiled_check(tiled, myr_model_add_object(tiled->model, &end));
        if (!object)
            break;
        myr_tiled_template *base = find_template(tiled, walk.node);
        if (base)
            *object = base->object;
        object->info.id = myr_tiled_text(tiled, walk.node, "id", "");
        read_object(tiled, walk.node, object);
        object->gid = has_tiles ? find_gid(tiled, walk.node, base) : 0;
        if (object->gid)
            object->info.shape = MYR_MAP_TILE;
    }
    return objects;
}
