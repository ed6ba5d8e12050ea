/* Tiled's tilesets, their tiles and their pictures. */
#include "formats/tiled.h"

#include <string.h>

#define LAST_GID (~MYR_GID_FLAGS)

/* A tileset that only a template names is numbered far above the map's own, so that no unknown id
 * of the map's falls in it. */
#define FIRST_ADDED_GID 0x08000000U

myr_model_picture myr_tiled_read_picture(myr_tiled *tiled, const myr_node *record) {
    bool is_xml = record->tree->is_xml;
    const myr_node *image = is_xml ? myr_node_record(record, "image") : record;
    const myr_node *source = myr_node_find(image, is_xml ? "source" : "image");
    const myr_node *data = is_xml ? myr_node_record(image, "data") : NULL;
    const char *name = myr_value_text(source, "");
    myr_model_picture picture = {0};
    if (source && name[0]) {
        picture.place = myr_node_place(source);
        picture.path =
            myr_tiled_check(tiled, myr_model_add_file(tiled->model, record->tree->file, name));
    } else if (data) {
        char label[1024];
        picture.place = myr_node_place(data);
        snprintf(label, sizeof label, "%.990s:%u:%u", picture.place.file, picture.place.line,
                 picture.place.column);
        picture.path = myr_tiled_check(tiled, myr_model_text(tiled->model, label));
        picture.embedded = myr_tiled_read_embedded(tiled, data);
    }
    picture.key =
        myr_value_color(myr_node_find(image, is_xml ? "trans" : "transparentcolor"), picture.key);
    return picture;
}

static uint32_t read_pixels(const myr_node *record, const char *name) {
    return (uint32_t)myr_value_whole(myr_node_find(record, name), 0, MYR_MAX_TILED_PIXELS, 0);
}

static uint32_t read_index(const myr_node *value) {
    return (uint32_t)myr_value_whole(value, 0, MYR_MAX_TILE_ID, 0);
}

static void read_animation(myr_tiled *tiled, const myr_node *record, myr_model_tile *tile) {
    const myr_node_walk start = {
        record->tree->is_xml ? myr_node_record(record, "animation") : record, "frame", "animation"};
    uint32_t count = 0;
    for (myr_node_walk walk = start; myr_node_next(&walk);)
        count++;
    myr_model_frame *frames =
        count ? myr_tiled_check(tiled, myr_model_allocate(tiled->model, count, sizeof *frames))
              : NULL;
    if (!frames)
        return;
    tile->frames = frames;
    tile->frame_count = count;
    for (myr_node_walk walk = start; myr_node_next(&walk); frames++) {
        frames->index = read_index(myr_node_require(walk.node, "tileid"));
        frames->milliseconds =
            (uint32_t)myr_value_whole(myr_node_require(walk.node, "duration"), 0, INT32_MAX, 0);
    }
}

/* JSON before Tiled 1.2 has a tile's id as its key, and may speak of it in two places. */
static myr_model_tile *find_tile(myr_tiled *tiled, myr_model_tileset *tileset,
                                 const myr_node *record) {
    const myr_node key = {.tree = record->tree,
                          .name = "id",
                          .text = record->name,
                          .at = record->at,
                          .kind = MYR_NODE_TEXT};
    bool is_keyed = !record->tree->is_xml && record->name[0];
    uint32_t index = read_index(is_keyed ? &key : myr_node_require(record, "id"));
    if (tiled->status != MYR_OK ||
        !myr_tiled_try(tiled, MYR_RESERVE(tiled->model->env, tiled->tiles, (size_t)index + 1)))
        return NULL;
    myr_model_tile **tile = &tiled->tiles.items[index];
    if (!*tile)
        *tile = myr_tiled_check(tiled, myr_model_add_tile(tiled->model, tileset));
    if (*tile) {
        (*tile)->info.index = index;
        (*tile)->place = myr_node_place(record);
    }
    return *tile;
}

static void read_tile(myr_tiled *tiled, const myr_node *record, myr_model_tile *tile) {
    tile->info.class_name = myr_tiled_class(tiled, record, "");
    tile->info.properties = myr_tiled_read_properties(tiled, record);
    tile->info.shapes =
        myr_tiled_read_objects(tiled, myr_node_record(record, "objectgroup"), false);
    tile->picture = myr_tiled_read_picture(tiled, record);
    tile->region.x = read_pixels(record, "x");
    tile->region.y = read_pixels(record, "y");
    tile->region.width = read_pixels(record, "width");
    tile->region.height = read_pixels(record, "height");
    read_animation(tiled, record, tile);
}

static void read_tiles(myr_tiled *tiled, const myr_node *record, myr_model_tileset *tileset) {
    const myr_node *types = myr_node_find(record, "tilepropertytypes");
    for (myr_node_walk walk = {record, "tile", "tiles"}; myr_node_next(&walk);) {
        myr_model_tile *tile = find_tile(tiled, tileset, walk.node);
        if (tile)
            read_tile(tiled, walk.node, tile);
    }
    for (myr_node_walk walk = {record, "", "tileproperties"}; myr_node_next(&walk);) {
        myr_model_tile *tile = find_tile(tiled, tileset, walk.node);
        if (tile)
            tile->info.properties =
                myr_tiled_read_members(tiled, walk.node, myr_node_find(types, walk.node->name));
    }
    for (const myr_model_tile *tile = tileset->tiles; tile; tile = tile->next)
        tiled->tiles.items[tile->info.index] = NULL;
}

static void read_tileset(myr_tiled *tiled, const myr_node *record, myr_model_tileset *tileset) {
    tileset->place = myr_node_place(record);
    tileset->name = myr_tiled_text(tiled, record, "name", "");
    tileset->picture = myr_tiled_read_picture(tiled, record);
    if (tileset->picture.path) {
        myr_value_whole(myr_node_require(record, "tilewidth"), 1, MYR_MAX_TILED_PIXELS, 1);
        myr_value_whole(myr_node_require(record, "tileheight"), 1, MYR_MAX_TILED_PIXELS, 1);
    }
    tileset->tile_width = read_pixels(record, "tilewidth");
    tileset->tile_height = read_pixels(record, "tileheight");
    tileset->margin = read_pixels(record, "margin");
    tileset->spacing = read_pixels(record, "spacing");
    const myr_node *offset = myr_node_record(record, "tileoffset");
    tileset->offset = (myr_vec2){myr_tiled_float(offset, "x", 0), myr_tiled_float(offset, "y", 0)};
    uint32_t alignment = myr_value_choice(myr_node_find(record, "objectalignment"),
                                          "unspecified, topleft, top, topright, left, center, "
                                          "right, bottomleft, bottom, bottomright");
    tileset->has_anchor = alignment != 0;
    if (tileset->has_anchor) {
        uint32_t row = (alignment - 1) / 3;
        tileset->anchor = (myr_vec2){(float)((alignment - 1) % 3) / 2, (float)row / 2};
    }
    tileset->fits_grid = myr_value_choice(myr_node_find(record, "tilerendersize"), "tile, grid");
    tileset->keeps_aspect =
        myr_value_choice(myr_node_find(record, "fillmode"), "stretch, preserve-aspect-fit");
    read_tiles(tiled, record, tileset);
}

/* A map and its templates reach one tileset by different paths. Changes `path` in place. */
static void remove_dots(char *path) {
    char *end = path;
    size_t depth = 0;
    for (const char *part = path; *part;) {
        size_t length = strcspn(part, "/");
        bool is_parent = length == 2 && part[0] == '.' && part[1] == '.';
        bool is_same = length == 1 ? part[0] == '.' : length == 0 && part != path;
        length += part[length] == '/';
        if (is_parent && depth) {
            for (depth--, end--; end > path && end[-1] != '/';)
                end--;
        } else if (!is_same) {
            depth += !is_parent;
            memmove(end, part, length);
            end += length;
        }
        part += length;
    }
    *end = '\0';
}

/* The entry of the file that `source` names; a new one has no tileset. Null on failure. */
static myr_tiled_source *find_source(myr_tiled *tiled, const myr_node *source) {
    myr_map_model *model = tiled->model;
    const char *name = myr_value_text(source, "");
    if (tiled->status != MYR_OK ||
        !myr_tiled_try(tiled, MYR_RESERVE(model->env, tiled->sources, tiled->sources.count + 1)))
        return NULL;
    char *path = myr_tiled_check(tiled, myr_path_resolve(model->env, source->tree->file, name));
    if (!path)
        return NULL;
    remove_dots(path);
    size_t i = 0;
    while (i < tiled->sources.count && strcmp(tiled->sources.items[i].path, path) != 0)
        i++;
    if (i == tiled->sources.count)
        tiled->sources.items[tiled->sources.count++].path =
            myr_tiled_check(tiled, myr_model_text(model, path));
    myr_free(model->env, path);
    return tiled->status == MYR_OK ? &tiled->sources.items[i] : NULL;
}

/* Tiled gives a tileset without tiles the same first gid as the next, which takes its place. */
static myr_model_tileset *make_room(myr_tiled *tiled, const myr_node *record, uint32_t first_gid) {
    size_t count = 0;
    myr_model_tileset *tileset = tiled->model->tilesets;
    for (; tileset && tileset->first_gid != first_gid; tileset = tileset->next)
        count++;
    if (count == MYR_MAX_TILED_TILESETS)
        myr_tree_fail(record->tree, MYR_ERROR_LIMIT, record->at,
                      "the map has more than the limit of %d tilesets", MYR_MAX_TILED_TILESETS);
    if (tiled->status != MYR_OK)
        return NULL;
    if (!tileset)
        tileset = myr_tiled_check(tiled, myr_model_add_tileset(tiled->model));
    if (tileset)
        *tileset = (myr_model_tileset){.next = tileset->next, .name = "", .first_gid = first_gid};
    for (size_t i = 0; i < tiled->sources.count; i++)
        if (tiled->sources.items[i].tileset == tileset)
            tiled->sources.items[i].tileset = NULL;
    return tileset;
}

static const myr_model_tileset *add_tileset(myr_tiled *tiled, const myr_node *record,
                                            uint32_t first_gid) {
    myr_model_tileset *tileset = make_room(tiled, record, first_gid);
    const myr_node *source = myr_node_find(record, "source");
    if (!tileset)
        return NULL;
    if (!myr_value_text(source, "")[0]) {
        read_tileset(tiled, record, tileset);
        return tileset;
    }
    myr_tiled_source *entry = find_source(tiled, source);
    if (entry)
        entry->tileset = tileset;
    myr_tree tree;
    const myr_node *root = myr_tiled_open(tiled, source, "tileset", &tree);
    if (root) {
        if (!tree.is_xml && !myr_node_find(root, "tiles"))
            myr_node_require(root, "tilewidth");
        read_tileset(tiled, root, tileset);
    }
    myr_tree_free(&tree);
    return tileset;
}

static uint32_t read_first_gid(const myr_node *record) {
    return (uint32_t)myr_value_whole(myr_node_require(record, "firstgid"), 1, LAST_GID, 1);
}

void myr_tiled_read_tilesets(myr_tiled *tiled, const myr_node *map) {
    for (myr_node_walk walk = {map, "tileset", "tilesets"}; myr_node_next(&walk);)
        add_tileset(tiled, walk.node, read_first_gid(walk.node));
}

static const myr_model_tileset *find_or_add(myr_tiled *tiled, const myr_node *reference) {
    const myr_tiled_source *entry = find_source(tiled, myr_node_require(reference, "source"));
    if (!entry || entry->tileset)
        return entry ? entry->tileset : NULL;
    uint32_t first_gid = FIRST_ADDED_GID;
    for (const myr_model_tileset *other = tiled->model->tilesets; other; other = other->next)
        first_gid = MYR_MAX(first_gid, other->first_gid + MYR_MAX_TILE_ID + 1);
    if (first_gid > LAST_GID - MYR_MAX_TILE_ID)
        myr_tree_fail(reference->tree, MYR_ERROR_LIMIT, reference->at,
                      "too many tilesets are named only by templates; add this one to the map");
    return add_tileset(tiled, reference, first_gid);
}

uint32_t myr_tiled_remap(myr_tiled *tiled, const myr_node *template_root, uint32_t gid) {
    myr_node_require(template_root, "tileset");
    const myr_node *reference = myr_node_record(template_root, "tileset");
    uint32_t index = (gid & LAST_GID) - read_first_gid(reference);
    const myr_model_tileset *tileset = reference ? find_or_add(tiled, reference) : NULL;
    if (!tileset || tiled->status != MYR_OK)
        return 0;
    /* Past this, the gid would show a tile of another tileset. */
    uint32_t end = MYR_MIN(tileset->first_gid + MYR_MAX_TILE_ID, LAST_GID) + 1;
    for (const myr_model_tileset *other = tiled->model->tilesets; other; other = other->next)
        if (other->first_gid > tileset->first_gid)
            end = MYR_MIN(end, other->first_gid);
    if (index >= end - tileset->first_gid) {
        const myr_node *value = myr_node_find(myr_node_find(template_root, "object"), "gid");
        myr_node_fail(value, "unknown tile id %u: the tileset \"%.300s\" has no such tile",
                      gid & LAST_GID, tileset->name);
    }
    return (gid & MYR_GID_FLAGS) | (tileset->first_gid + index);
}
