/* Tiled's maps and their layers. */
#include "formats/tiled.h"

#include <string.h>

enum { OBLIQUE = MYR_LAYOUT_HEXAGONAL + 1 };

const char *myr_tiled_text(myr_tiled *tiled, const myr_node *record, const char *name,
                           const char *otherwise) {
    const char *text = myr_value_text(myr_node_find(record, name), "");
    text = text[0] ? myr_tiled_check(tiled, myr_model_text(tiled->model, text)) : NULL;
    return text ? text : otherwise;
}

const char *myr_tiled_class(myr_tiled *tiled, const myr_node *record, const char *otherwise) {
    return myr_tiled_text(tiled, record, "class", myr_tiled_text(tiled, record, "type", otherwise));
}

double myr_tiled_number(const myr_node *record, const char *name, double otherwise) {
    return myr_value_number(myr_node_find(record, name), -MYR_MAX_TILED_PLACE, MYR_MAX_TILED_PLACE,
                            otherwise);
}

float myr_tiled_float(const myr_node *record, const char *name, float otherwise) {
    return (float)myr_tiled_number(record, name, (double)otherwise);
}

float myr_tiled_opacity(const myr_node *record, float otherwise) {
    float opacity = myr_tiled_float(record, "opacity", otherwise);
    return MYR_MIN(MYR_MAX(opacity, 0), 1);
}

static const myr_node *parse(myr_tiled *tiled, myr_bytes bytes, const char *kind, myr_tree *tree) {
    const myr_node *root = myr_tree_parse(tree, bytes);
    if (!root)
        return NULL;
    const char *found =
        tree->is_xml ? root->name : myr_value_text(myr_node_find(root, "type"), kind);
    if (strcmp(found, kind) != 0)
        myr_node_fail(root, "this is not a Tiled %s: it holds a \"%.100s\"", kind, found);
    return tiled->status == MYR_OK ? root : NULL;
}

const myr_node *myr_tiled_open(myr_tiled *tiled, const myr_node *source, const char *kind,
                               myr_tree *tree) {
    myr_env *env = tiled->model->env;
    *tree = (myr_tree){.storage.env = env, .status = &tiled->status};
    const char *name = myr_value_text(source, "");
    if (tiled->status != MYR_OK)
        return NULL;
    tree->file = myr_tiled_check(tiled, myr_model_add_file(tiled->model, source->tree->file, name));
    if (tree->file && !myr_file_exists(tree->file))
        myr_tree_fail(source->tree, MYR_ERROR_FILE, source->at,
                      "the %s \"%.300s\" is missing: there is no file %.600s", kind, name,
                      tree->file);
    myr_bytes bytes = {0};
    if (tiled->status != MYR_OK ||
        !myr_tiled_try(tiled, myr_file_read(env, tree->file, MYR_MAX_TILED_BYTES, &bytes)))
        return NULL;
    const myr_node *root = parse(tiled, bytes, kind, tree);
    myr_bytes_free(env, &bytes);
    return root;
}

static myr_blend read_blend(myr_tiled *tiled, const myr_node *record, const char *layer_name) {
    const char *mode = myr_value_text(myr_node_find(record, "mode"), "");
    if (strcmp(mode, "add") == 0)
        return MYR_BLEND_ADD;
    if (strcmp(mode, "multiply") == 0)
        return MYR_BLEND_MULTIPLY;
    if (mode[0] && strcmp(mode, "normal") != 0)
        myr_warn(tiled->model->env, record->tree->file,
                 "layer \"%.300s\": the blend mode \"%.100s\" is drawn as \"normal\"", layer_name,
                 mode);
    return MYR_BLEND_NORMAL;
}

static void read_layer_look(myr_tiled *tiled, const myr_node *record, myr_model_layer *layer) {
    layer->place = myr_node_place(record);
    layer->info.name = myr_tiled_text(tiled, record, "name", "");
    layer->info.class_name = myr_tiled_text(tiled, record, "class", "");
    layer->info.hidden = !myr_value_flag(myr_node_find(record, "visible"), true);
    layer->info.properties = myr_tiled_read_properties(tiled, record);
    /* Before Tiled 0.15 an image layer's offset was its position. */
    if (layer->info.kind == MYR_MAP_IMAGE && !myr_node_find(record, "offsetx"))
        layer->offset =
            (myr_dvec2){myr_tiled_number(record, "x", 0), myr_tiled_number(record, "y", 0)};
    layer->offset.x = myr_tiled_number(record, "offsetx", layer->offset.x);
    layer->offset.y = myr_tiled_number(record, "offsety", layer->offset.y);
    layer->opacity = myr_tiled_opacity(record, 1);
    layer->tint = myr_value_color(myr_node_find(record, "tintcolor"), layer->tint);
    layer->parallax.x = myr_tiled_float(record, "parallaxx", 1);
    layer->parallax.y = myr_tiled_float(record, "parallaxy", 1);
    layer->blend = read_blend(tiled, record, layer->info.name);
}

/* False for an element that is no layer. */
static bool find_layer_kind(myr_tiled *tiled, const myr_node *record, myr_map_layer_kind *kind) {
    static const struct {
        const char *element, *type;
        myr_map_layer_kind kind;
    } kinds[] = {{"layer", "tilelayer", MYR_MAP_TILES},
                 {"objectgroup", "objectgroup", MYR_MAP_OBJECTS},
                 {"imagelayer", "imagelayer", MYR_MAP_IMAGE},
                 {"group", "group", MYR_MAP_GROUP}};
    bool is_xml = record->tree->is_xml;
    const char *word = is_xml ? record->name : myr_value_text(myr_node_require(record, "type"), "");
    for (size_t i = 0; i < MYR_COUNT_OF(kinds); i++) {
        *kind = kinds[i].kind;
        if (strcmp(word, is_xml ? kinds[i].element : kinds[i].type) == 0)
            return true;
    }
    if (!is_xml && tiled->status == MYR_OK)
        myr_warn(tiled->model->env, record->tree->file,
                 "the layer at line %u is left out: its type, \"%.100s\", is unknown",
                 record->at.line, word);
    return false;
}

static void read_layers(myr_tiled *tiled, const myr_node *parent, const myr_map_layer *group) {
    for (myr_node_walk walk = {parent, NULL, "layers"}; myr_node_next(&walk);) {
        const myr_node *record = walk.node;
        myr_map_layer_kind kind = MYR_MAP_TILES;
        if (!find_layer_kind(tiled, record, &kind))
            continue;
        myr_model_layer *layer = myr_tiled_check(tiled, myr_model_add_layer(tiled->model, kind));
        if (!layer)
            return;
        layer->info.group = group;
        read_layer_look(tiled, record, layer);
        if (kind == MYR_MAP_TILES) {
            myr_tiled_read_cells(tiled, record, layer);
        } else if (kind == MYR_MAP_OBJECTS) {
            layer->index_order =
                myr_value_choice(myr_node_find(record, "draworder"), "topdown, index");
            layer->info.objects = myr_tiled_read_objects(tiled, record, true);
        } else if (kind == MYR_MAP_IMAGE) {
            layer->picture = myr_tiled_read_picture(tiled, record);
            layer->repeat_x = myr_value_flag(myr_node_find(record, "repeatx"), false);
            layer->repeat_y = myr_value_flag(myr_node_find(record, "repeaty"), false);
        } else {
            read_layers(tiled, record, &layer->info);
        }
    }
}

static void read_layout(myr_map_model *model, const myr_node *map) {
    uint32_t layout = myr_value_choice(myr_node_find(map, "orientation"),
                                       "orthogonal, isometric, staggered, hexagonal, oblique");
    model->layout = layout == OBLIQUE ? MYR_LAYOUT_ORTHOGONAL : (myr_layout)layout;
    if (layout == OBLIQUE &&
        (myr_tiled_number(map, "skewx", 0) != 0 || myr_tiled_number(map, "skewy", 0) != 0))
        myr_warn(model->env, map->tree->file, "an oblique map is drawn without its skew");
    if (model->layout == MYR_LAYOUT_ORTHOGONAL)
        model->order = (myr_tile_order)myr_value_choice(myr_node_find(map, "renderorder"),
                                                        "right-down, right-up, left-down, left-up");
    if (layout == MYR_LAYOUT_STAGGERED || layout == MYR_LAYOUT_HEXAGONAL) {
        model->stagger_columns = myr_value_choice(myr_node_find(map, "staggeraxis"), "y, x");
        model->stagger_even = myr_value_choice(myr_node_find(map, "staggerindex"), "odd, even");
    }
    if (layout == MYR_LAYOUT_HEXAGONAL)
        model->hex_side = (uint32_t)myr_value_whole(myr_node_find(map, "hexsidelength"), 0,
                                                    MYR_MAX_TILED_PIXELS, 0);
}

static uint32_t read_size(const myr_node *map, const char *name, int64_t least, int64_t most) {
    return (uint32_t)myr_value_whole(myr_node_require(map, name), least, most, least);
}

static void read_map(myr_tiled *tiled, const myr_node *map) {
    myr_map_model *model = tiled->model;
    myr_map_level *level = myr_tiled_check(tiled, myr_model_add_level(model));
    if (!level)
        return;
    model->cell_width = read_size(map, "tilewidth", 1, MYR_MAX_TILED_PIXELS);
    model->cell_height = read_size(map, "tileheight", 1, MYR_MAX_TILED_PIXELS);
    model->infinite = myr_value_flag(myr_node_find(map, "infinite"), false);
    model->columns = read_size(map, "width", 0, model->infinite ? INT32_MAX : MYR_MAX_GRID_SIZE);
    model->rows = read_size(map, "height", 0, model->infinite ? INT32_MAX : MYR_MAX_GRID_SIZE);
    read_layout(model, map);
    model->parallax_origin.x = myr_tiled_number(map, "parallaxoriginx", 0);
    model->parallax_origin.y = myr_tiled_number(map, "parallaxoriginy", 0);
    model->background = myr_value_color(myr_node_find(map, "backgroundcolor"), (myr_color){0});
    model->properties = myr_tiled_read_properties(tiled, map);
    level->class_name = myr_tiled_text(tiled, map, "class", "");
    level->background = model->background;
    level->properties = model->properties;
    myr_tiled_read_tilesets(tiled, map);
    read_layers(tiled, map, NULL);
}

myr_status myr_tiled_read(myr_map_model *model, myr_bytes bytes) {
    model->format = "Tiled";
    myr_tiled tiled = {.model = model};
    myr_tree tree = {
        .storage.env = model->env, .status = &tiled.status, .file = model->files.items[0]};
    const myr_node *map = parse(&tiled, bytes, "map", &tree);
    if (map)
        read_map(&tiled, map);
    myr_tiled_free_templates(&tiled);
    myr_free(model->env, tiled.sources.items);
    myr_free(model->env, tiled.tiles.items);
    myr_tree_free(&tree);
    return tiled.status;
}
