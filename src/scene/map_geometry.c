/* Where a map's layers, cells and objects lie in the world. */
#include "scene/map.h"

#include <math.h>

/* Tiled keeps an infinite map in squares of this many cells a side, whatever its file does. */
#define TILED_CHUNK 16

myr_cell_range myr_cell_range_join(myr_cell_range a, myr_cell_range b) {
    if (a.left == a.right)
        return b;
    return (myr_cell_range){MYR_MIN(a.left, b.left), MYR_MIN(a.top, b.top),
                            MYR_MAX(a.right, b.right), MYR_MAX(a.bottom, b.bottom)};
}

void myr_map_flatten(myr_map_model *model) {
    for (myr_model_layer *layer = model->layers; layer;
         layer = (myr_model_layer *)layer->info.next) {
        const myr_model_layer *group = (const myr_model_layer *)layer->info.group;
        if (!group)
            continue;
        layer->offset.x += group->offset.x;
        layer->offset.y += group->offset.y;
        layer->parallax.x *= group->parallax.x;
        layer->parallax.y *= group->parallax.y;
        layer->opacity *= group->opacity;
        layer->tint = myr_map_multiply(layer->tint, group->tint);
    }
}

/* Tiled works in whole pixels: it makes the cells' sides even, and rounds the rows' pitch down. */
static myr_tiles_desc staggered_layout(const myr_map_model *model, myr_cell corner) {
    bool columns = model->stagger_columns;
    myr_vec2 size = {(float)MYR_MAX(model->cell_width & ~1U, 2),
                     (float)MYR_MAX(model->cell_height & ~1U, 2)};
    float across = columns ? size.x : size.y;
    float side = model->layout == MYR_LAYOUT_HEXAGONAL ? (float)(model->hex_side & ~1U) : 0;
    side = fminf(side, across);
    double pitch = (across + side) / 2;
    bool starts_odd = (columns ? corner.x : corner.y) % 2 != 0;
    return (myr_tiles_desc){
        .cell_size = size,
        .origin = {corner.x * (columns ? pitch : size.x), corner.y * (columns ? size.y : pitch)},
        .layout = side > 0 ? MYR_LAYOUT_HEXAGONAL : MYR_LAYOUT_STAGGERED,
        .stagger_columns = columns,
        .stagger_even = model->stagger_even != starts_odd,
        .hex_side = side};
}

/* Of the top corner of an isometric map's cell (0, 0). */
static double isometric_top_x(const myr_map_model *model) {
    return floor((double)model->rows * model->cell_width / 2);
}

myr_tiles_desc myr_map_grid_layout(const myr_map_model *model, myr_cell corner) {
    double width = model->cell_width;
    double height = model->cell_height;
    double x = corner.x;
    double y = corner.y;
    myr_tiles_desc desc = {.cell_size = {(float)width, (float)height}, .layout = model->layout};
    if (model->layout == MYR_LAYOUT_ORTHOGONAL) {
        desc.origin = (myr_dvec2){x * width, y * height};
        desc.order = model->order;
    } else if (model->layout == MYR_LAYOUT_ISOMETRIC) {
        /* Tiled draws cells of an odd height half a pixel low. */
        desc.origin = (myr_dvec2){(x - y - 1) * width / 2 + isometric_top_x(model),
                                  ((x + y) * height + model->cell_height % 2) / 2};
    } else {
        desc = staggered_layout(model, corner);
    }
    return desc;
}

/* What the cells of an infinite map that are not empty span. */
typedef struct extent {
    myr_cell_range chunks;
    double least_across, most_across; /* of x - y */
} extent;

static int64_t chunk_start(double cell) {
    return (int64_t)floor(cell / TILED_CHUNK) * TILED_CHUNK;
}

static void extend(extent *used, const myr_model_chunk *chunk) {
    for (size_t i = 0; i < (size_t)chunk->width * chunk->height; i++) {
        if (!(chunk->cells[i] & ~MYR_GID_FLAGS))
            continue;
        size_t row = i / chunk->width;
        double x = chunk->corner.x + (double)(i % chunk->width);
        double y = chunk->corner.y + (double)row;
        int64_t left = chunk_start(x);
        int64_t top = chunk_start(y);
        used->chunks = myr_cell_range_join(
            used->chunks, (myr_cell_range){left, top, left + TILED_CHUNK, top + TILED_CHUNK});
        used->least_across = fmin(used->least_across, x - y);
        used->most_across = fmax(used->most_across, x - y);
    }
}

static extent extent_of(const myr_map_model *model) {
    extent used = {.least_across = INFINITY, .most_across = -INFINITY};
    if (!model->infinite) {
        used.chunks = (myr_cell_range){0, 0, model->columns, model->rows};
        return used;
    }
    for (const myr_map_layer *layer = (const myr_map_layer *)model->layers; layer;
         layer = layer->next)
        for (const myr_model_chunk *chunk = ((const myr_model_layer *)layer)->chunks; chunk;
             chunk = chunk->next)
            extend(&used, chunk);
    if (used.chunks.left == used.chunks.right)
        used.chunks = (myr_cell_range){0, 0, 1, 1};
    return used;
}

/* Tiled 1.8 starts its picture at the first of these, which can cut an infinite map's side off.
 * Where it would, the second is taken, as later versions do. */
static double isometric_left(const myr_map_model *model, extent used, double width) {
    double half = model->cell_width / 2.0;
    double top_x = isometric_top_x(model);
    double left = trunc((double)(used.chunks.left + used.chunks.top) * half);
    if (left <= top_x + (used.least_across - 1) * half &&
        left + width >= top_x + (used.most_across + 1) * half)
        return left;
    return top_x + trunc((double)(used.chunks.left - used.chunks.bottom) * half);
}

static myr_rect measure_cells(const myr_map_model *model) {
    extent used = extent_of(model);
    myr_cell_range range = used.chunks;
    myr_tiles_desc grid =
        myr_map_grid_layout(model, (myr_cell){(int32_t)range.left, (int32_t)range.top});
    float columns = (float)(range.right - range.left);
    float rows = (float)(range.bottom - range.top);
    myr_vec2 cell = grid.cell_size;
    myr_rect box = {(float)grid.origin.x, (float)grid.origin.y, columns * cell.x, rows * cell.y};
    float rounded_off = model->layout == MYR_LAYOUT_HEXAGONAL ? (float)(model->hex_side % 2) : 0;
    if (grid.layout == MYR_LAYOUT_ISOMETRIC) {
        box.width = floorf((columns + rows) * cell.x / 2);
        box.height = floorf((columns + rows) * cell.y / 2);
        box.x = (float)isometric_left(model, used, box.width);
        box.y -= (float)(model->cell_height % 2) / 2;
    } else if (grid.stagger_columns) {
        box.width = cell.x + (columns - 1) * (cell.x + grid.hex_side) / 2 - rounded_off;
        box.height += columns > 1 ? cell.y / 2 : 0;
        box.y += columns == 1 && grid.stagger_even ? cell.y / 2 : 0;
    } else if (grid.layout != MYR_LAYOUT_ORTHOGONAL) {
        box.height = cell.y + (rows - 1) * (cell.y + grid.hex_side) / 2 - rounded_off;
        box.width += rows > 1 ? cell.x / 2 : 0;
        box.x += rows == 1 && grid.stagger_even ? cell.x / 2 : 0;
    }
    return box;
}

static myr_rect join(myr_rect a, myr_rect b) {
    float x = fminf(a.x, b.x);
    float y = fminf(a.y, b.y);
    return (myr_rect){x, y, fmaxf(a.x + a.width, b.x + b.width) - x,
                      fmaxf(a.y + a.height, b.y + b.height) - y};
}

/* The cells' box, with room for each layer's offset. */
static myr_rect measure_tiled(const myr_map_model *model) {
    myr_rect cells = measure_cells(model);
    myr_rect bounds = cells;
    for (const myr_map_layer *layer = (const myr_map_layer *)model->layers; layer;
         layer = layer->next) {
        myr_dvec2 offset = ((const myr_model_layer *)layer)->offset;
        myr_rect moved = cells;
        moved.x += (float)copysign(ceil(fabs(offset.x)), offset.x);
        moved.y += (float)copysign(ceil(fabs(offset.y)), offset.y);
        if (layer->kind != MYR_MAP_GROUP)
            bounds = join(bounds, moved);
    }
    return bounds;
}

myr_rect myr_map_measure(myr_map_model *model) {
    if (!model->levels)
        return (myr_rect){0};
    if (myr_map_is_tiled(model))
        model->levels->bounds = measure_tiled(model);
    myr_rect bounds = model->levels->bounds;
    for (const myr_map_level *level = model->levels->next; level; level = level->next)
        bounds = join(bounds, level->bounds);
    return bounds;
}

/* On an isometric map, objects are measured along the cells' sides, in cell heights. */
static myr_vec2 project(const myr_map_model *model, myr_vec2 point) {
    float aspect = (float)model->cell_width / (float)model->cell_height;
    return (myr_vec2){(point.x - point.y) * aspect / 2, (point.x + point.y) / 2};
}

static myr_status project_outline(myr_map_model *model, myr_map_object *object) {
    myr_vec2 size = {object->box.width, object->box.height};
    const myr_vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    const myr_vec2 *outline = object->points;
    if (object->shape <= MYR_MAP_CAPSULE) {
        outline = corners;
        object->point_count = MYR_COUNT_OF(corners);
    }
    if (object->shape == MYR_MAP_RECTANGLE)
        object->shape = MYR_MAP_POLYGON;
    myr_vec2 *points = myr_model_allocate(model, object->point_count, sizeof *points);
    if (!points)
        return MYR_ERROR_MEMORY;
    for (uint32_t i = 0; i < object->point_count; i++)
        points[i] = project(model, outline[i]);
    object->points = object->point_count ? points : NULL;
    return MYR_OK;
}

myr_status myr_map_place_object(myr_map_model *model, myr_map_object *object, myr_dvec2 offset,
                                bool isometric) {
    myr_vec2 given = object->position;
    myr_vec2 at = given;
    if (isometric) {
        MYR_TRY(project_outline(model, object));
        at = project(model, given);
        offset.x += isometric_top_x(model);
    }
    at = object->position = (myr_vec2){(float)(at.x + offset.x), (float)(at.y + offset.y)};
    object->box.x = object->box.x - given.x + at.x;
    object->box.y = object->box.y - given.y + at.y;
    for (uint32_t i = 0; i < object->point_count; i++) {
        myr_rect point = {at.x + object->points[i].x, at.y + object->points[i].y};
        object->box = i ? join(object->box, point) : point;
    }
    return MYR_OK;
}
