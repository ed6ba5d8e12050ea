/* Places and collisions, on the CPU. A cell of any layout is symmetric about its middle, so it is
 * what four slabs have in common; and a box is separate from it if it is outside one of them. */
#include "tiles/tiles.h"

#include <float.h>
#include <math.h>

#define SLABS 4
/* Keeps sites and their cells within 32 bits. */
#define MOST_SITES (1 << 29)
/* Of a cell. Rounding may leave what was moved up to a cell this far inside it; that is touching.
 */
#define SKIN (1.0 / 8192)
/* Only what is deeper in a cell than this is stuck, and let through. */
#define STUCK (1.0 / 64)

typedef struct slab {
    myr_dvec2 normal;
    double half_width;
    myr_dvec2 to_neighbor; /* the one beyond the side that `normal` points out of */
} slab;

static double dot(myr_dvec2 a, myr_dvec2 b) {
    return a.x * b.x + a.y * b.y;
}

static void find_slabs(const myr_lattice *lattice, slab *slabs) {
    myr_dvec2 half = {lattice->size.x / 2, lattice->size.y / 2};
    slabs[0] = slabs[2] = (slab){{1, 0}, half.x, {2 * half.x, 0}};
    slabs[1] = slabs[3] = (slab){{0, 1}, half.y, {0, 2 * half.y}};
    if (lattice->kind == MYR_LATTICE_SQUARE)
        return;
    /* The ends of the slanting side at the bottom right. */
    bool flat_topped = lattice->kind == MYR_LATTICE_SHIFTED_COLUMNS;
    myr_dvec2 right = {half.x, flat_topped ? 0 : lattice->side / 2};
    myr_dvec2 bottom = {flat_topped ? lattice->side / 2 : 0, half.y};
    double length = hypot(right.x - bottom.x, right.y - bottom.y);
    myr_dvec2 normal = {(bottom.y - right.y) / length, (right.x - bottom.x) / length};
    slabs[2] = (slab){normal, dot(normal, right), {right.x + bottom.x, right.y + bottom.y}};
    slabs[3] = (slab){
        {-normal.x, normal.y}, slabs[2].half_width, {-right.x - bottom.x, right.y + bottom.y}};
}

static myr_dvec2 from_middle_of(const myr_lattice *lattice, myr_site site, myr_dvec2 place) {
    myr_dvec2 corner = myr_site_place(lattice, site);
    return (myr_dvec2){place.x - corner.x - lattice->size.x / 2,
                       place.y - corner.y - lattice->size.y / 2};
}

static myr_cell cell_holding(const myr_lattice *lattice, myr_dvec2 place) {
    slab slabs[SLABS];
    find_slabs(lattice, slabs);
    myr_sites near = myr_sites_touching(
        lattice, (myr_sites){{-MOST_SITES, -MOST_SITES}, {MOST_SITES, MOST_SITES}},
        (myr_bounds){{0}, lattice->size}, (myr_bounds){place, place});
    /* The cell that would have to grow least to hold it; on an edge, the later one. */
    myr_site best = near.last;
    double least = INFINITY;
    for (myr_site site = near.first; site.row <= near.last.row; site.row++) {
        for (site.column = near.first.column; site.column <= near.last.column; site.column++) {
            double growth = 0;
            for (size_t i = 0; i < SLABS; i++)
                growth =
                    fmax(growth, fabs(dot(slabs[i].normal, from_middle_of(lattice, site, place))) /
                                     slabs[i].half_width);
            best = growth <= least ? site : best;
            least = fmin(growth, least);
        }
    }
    return myr_site_cell(lattice, best);
}

myr_cell myr_tiles_cell_at(myr_tiles id, myr_dvec2 place) {
    const myr_tiles_object *tiles = myr_tiles_get(id);
    if (!tiles)
        return (myr_cell){0};
    if (!isfinite(place.x) || !isfinite(place.y)) {
        myr_fail(&id.context->env, MYR_ERROR_ARGUMENT, "the place is not finite");
        return (myr_cell){0};
    }
    const myr_lattice *lattice = &tiles->lattice;
    myr_dvec2 most = {lattice->pitch.x * MOST_SITES / 2, lattice->pitch.y * MOST_SITES / 2};
    place = (myr_dvec2){fmin(fmax(place.x - tiles->desc.origin.x, -most.x), most.x),
                        fmin(fmax(place.y - tiles->desc.origin.y, -most.y), most.y)};
    return cell_holding(lattice, place);
}

myr_dvec2 myr_tiles_cell_center(myr_tiles id, myr_cell cell) {
    const myr_tiles_object *tiles = myr_tiles_get(id);
    if (!tiles)
        return (myr_dvec2){0};
    myr_dvec2 center = myr_cell_center(&tiles->lattice, cell);
    return (myr_dvec2){center.x + tiles->desc.origin.x, center.y + tiles->desc.origin.y};
}

static bool is_solid(const myr_grid_object *grid, const myr_palette_object *palette,
                     myr_cell cell) {
    if (!grid || !palette || (uint32_t)cell.x >= grid->width || (uint32_t)cell.y >= grid->height)
        return false;
    uint32_t id = myr_grid_id(grid, (uint32_t)cell.x, (uint32_t)cell.y);
    return id < palette->tiles.count && palette->tiles.items[id].desc.solid;
}

bool myr_tiles_is_solid(myr_tiles id, myr_cell cell) {
    const myr_tiles_object *tiles = myr_tiles_get(id);
    return tiles && is_solid(myr_tiles_grid(tiles), myr_tiles_palette(tiles), cell);
}

typedef struct sweep {
    const myr_lattice *lattice;
    const myr_grid_object *grid;
    const myr_palette_object *palette;
    slab slabs[SLABS]; /* widened by the box, which is then a point */
    myr_dvec2 center, half_size, motion;
    double skin, stuck; /* depths, in units */
    bool is_ray;        /* it has no width across its motion */
    myr_tile_hit hit;
    bool starts_inside;
} sweep;

/* Whether another solid cell lies against one side of a slab. */
static bool is_joint(const sweep *moving, myr_site site, const slab *across, double sign) {
    myr_dvec2 middle = from_middle_of(moving->lattice, site, (myr_dvec2){0});
    myr_dvec2 beyond = {sign * across->to_neighbor.x - middle.x,
                        sign * across->to_neighbor.y - middle.y};
    return is_solid(moving->grid, moving->palette, cell_holding(moving->lattice, beyond));
}

static double half_size_along(const sweep *moving, myr_dvec2 normal) {
    return fabs(normal.x) * moving->half_size.x + fabs(normal.y) * moving->half_size.y;
}

/* For a slab that the motion runs along. What has no width would slip along a joint in a wall. */
static bool stays_within(const sweep *moving, myr_site site, const slab *along, double offset) {
    double depth = along->half_width - fabs(offset);
    return depth > moving->skin ||
           (depth > -moving->skin && half_size_along(moving, along->normal) < moving->skin &&
            is_joint(moving, site, along, copysign(1, offset)));
}

/* Times are fractions of the motion. */
static void meet_site(sweep *moving, myr_site site) {
    myr_dvec2 start = from_middle_of(moving->lattice, site, moving->center);
    double skin = moving->skin;
    /* A box slides past a corner that it touches; a ray must not slip between two. */
    double margin = moving->is_ray ? -skin : skin;
    double enters = -INFINITY;
    double leaves = INFINITY;
    double last_side = -INFINITY;
    bool arrives = false;
    bool is_stuck = true;
    myr_tile_hit hit = {true, .cell = myr_site_cell(moving->lattice, site)};
    for (const slab *each = moving->slabs; each < moving->slabs + SLABS; each++) {
        double speed = dot(each->normal, moving->motion);
        /* Motion along a slope is only as parallel as floats can make it. */
        if (fabs(speed) <= fmin(skin / 4, 1e-6 * hypot(moving->motion.x, moving->motion.y))) {
            if (!stays_within(moving, site, each, dot(each->normal, start)))
                return;
            continue;
        }
        double sign = -copysign(1, speed); /* of the side that faces the box */
        double gap = sign * dot(each->normal, start) - each->half_width;
        double to_far_side = gap + 2 * each->half_width;
        if (to_far_side <= skin)
            return;
        speed = fabs(speed);
        enters = fmax(enters, (gap + margin) / speed);
        leaves = fmin(leaves, (to_far_side - margin) / speed);
        is_stuck &= gap < -moving->stuck;
        /* At a corner, the side that is hit is the open one. */
        bool joint = moving->is_ray && is_joint(moving, site, each, sign);
        double reached = (gap + (joint ? -skin : skin)) / speed;
        if (reached <= last_side)
            continue;
        last_side = reached;
        arrives = gap + skin / 2 < speed;
        hit.fraction = (float)fmax(gap / speed, 0);
        hit.normal =
            (myr_vec2){(float)(0 + sign * each->normal.x), (float)(0 + sign * each->normal.y)};
    }
    moving->starts_inside |= enters < 0;
    if (arrives && !is_stuck && enters < leaves &&
        (!moving->hit.hit || hit.fraction < moving->hit.fraction))
        moving->hit = hit;
}

/* What the box passes over between two fractions of its motion. */
static myr_bounds swept_area(const sweep *moving, double from, double to) {
    myr_dvec2 motion = moving->motion;
    myr_dvec2 half = {moving->half_size.x + moving->skin, moving->half_size.y + moving->skin};
    return (myr_bounds){{moving->center.x - half.x + fmin(motion.x * from, motion.x * to),
                         moving->center.y - half.y + fmin(motion.y * from, motion.y * to)},
                        {moving->center.x + half.x + fmax(motion.x * from, motion.x * to),
                         moving->center.y + half.y + fmax(motion.y * from, motion.y * to)}};
}

/* Only the part of the motion that is level with the row counts, so a long slanting one is cheap.
 */
static void meet_row(sweep *moving, myr_sites all, int32_t row) {
    const myr_lattice *lattice = moving->lattice;
    double from = 0;
    double to = 1;
    if (moving->motion.y != 0) {
        double middle = row * lattice->pitch.y + lattice->size.y / 2 - moving->center.y;
        double spread = (moving->slabs[1].half_width + moving->skin) / fabs(moving->motion.y);
        from = fmax(middle / moving->motion.y - spread, 0);
        to = fmin(middle / moving->motion.y + spread, 1);
    }
    myr_sites near = myr_sites_touching(lattice, all, (myr_bounds){{0}, lattice->size},
                                        swept_area(moving, from, to));
    for (myr_site site = {near.first.column, row}; site.column <= near.last.column; site.column++)
        if (is_solid(moving->grid, moving->palette, myr_site_cell(lattice, site)))
            meet_site(moving, site);
}

static void start_sweep(sweep *moving, const myr_tiles_object *tiles, myr_rect box) {
    double far = fmaxf(fabsf(box.x) + box.width, fabsf(box.y) + box.height);
    double cell = fmin(tiles->lattice.size.x, tiles->lattice.size.y);
    moving->skin = 2 * FLT_EPSILON * far + SKIN * cell;
    moving->stuck = moving->skin + STUCK * cell;
    moving->half_size = (myr_dvec2){box.width / 2.0, box.height / 2.0};
    myr_dvec2 across = {moving->motion.y, moving->motion.x};
    moving->is_ray = half_size_along(moving, across) < moving->skin * hypot(across.x, across.y);
    moving->center = (myr_dvec2){box.x - tiles->desc.origin.x + moving->half_size.x,
                                 box.y - tiles->desc.origin.y + moving->half_size.y};
    find_slabs(moving->lattice, moving->slabs);
    for (slab *each = moving->slabs; each < moving->slabs + SLABS; each++)
        each->half_width += half_size_along(moving, each->normal);
}

static sweep run_sweep(myr_tiles id, myr_rect box, myr_vec2 motion) {
    sweep moving = {.motion = {motion.x, motion.y}, .hit.fraction = 1};
    const myr_tiles_object *tiles = myr_tiles_get(id);
    if (!tiles)
        return moving;
    if (!isfinite(box.x + box.width) || !isfinite(box.y + box.height) || box.width < 0 ||
        box.height < 0 || !isfinite(motion.x) || !isfinite(motion.y)) {
        myr_fail(&id.context->env, MYR_ERROR_ARGUMENT,
                 "the box and its motion must be finite, and its size not negative");
        return moving;
    }
    moving.lattice = &tiles->lattice;
    moving.grid = myr_tiles_grid(tiles);
    moving.palette = myr_tiles_palette(tiles);
    if (!moving.grid)
        return moving;
    start_sweep(&moving, tiles, box);
    myr_sites all = myr_sites_of_grid(moving.lattice, moving.grid->width, moving.grid->height);
    myr_sites near = myr_sites_touching(moving.lattice, all, (myr_bounds){{0}, tiles->lattice.size},
                                        swept_area(&moving, 0, 1));
    for (int32_t row = near.first.row; row <= near.last.row; row++)
        meet_row(&moving, all, row);
    /* After a long way, the fraction's own rounding would carry the box into the cell. */
    double way = moving.hit.fraction * hypot(moving.motion.x, moving.motion.y);
    if (moving.hit.hit &&
        8 * FLT_EPSILON * way > SKIN * fmin(tiles->lattice.size.x, tiles->lattice.size.y))
        moving.hit.fraction *= 1 - 2 * FLT_EPSILON;
    return moving;
}

bool myr_tiles_overlaps_solid(myr_tiles tiles, myr_rect box) {
    return run_sweep(tiles, box, (myr_vec2){0}).starts_inside;
}

myr_tile_hit myr_tiles_sweep(myr_tiles tiles, myr_rect box, myr_vec2 motion) {
    return run_sweep(tiles, box, motion).hit;
}
