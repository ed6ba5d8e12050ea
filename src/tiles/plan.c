/* What one view needs of a tile layer. Everything that shaders get is measured from a site or
 * texel in view, so it is precise however far that is from the origin. */
#include "tiles/tiles.h"

#include <math.h>

/* A smaller cell shows little more than its tile's mean colour. */
#define LEAST_LOOKED_UP_PIXELS 2.0
/* Past this many sites for each pixel, quads cost less. */
#define MOST_CANDIDATES 40.0
/* On a software adapter they do much sooner, if they are not tiny. Square cells leave no seams. */
#define MOST_SOFTWARE_CANDIDATES 2.0
#define LEAST_SOFTWARE_QUAD_PIXELS 6.0
/* Across a pixel. The pyramid's texels straddle a pixel's edges, which with fewer than this many
 * cells to a pixel would show as shimmer. */
#define MOST_AVERAGED_CELLS 12.0
#define MOST_AVERAGED_TEXELS 8.0

/* From the origin of the tiles. */
static myr_dvec2 place_at(const myr_tiles_object *tiles, const myr_sight *sight, double x,
                          double y) {
    myr_dvec2 place = myr_transform_pixel(sight->transform, (myr_dvec2){x, y});
    return (myr_dvec2){place.x - tiles->desc.origin.x, place.y - tiles->desc.origin.y};
}

static myr_bounds bounds_of(const myr_dvec2 *corners) {
    myr_bounds bounds = {corners[0], corners[0]};
    for (size_t i = 1; i < 4; i++)
        bounds =
            (myr_bounds){{fmin(bounds.low.x, corners[i].x), fmin(bounds.low.y, corners[i].y)},
                         {fmax(bounds.high.x, corners[i].x), fmax(bounds.high.y, corners[i].y)}};
    return bounds;
}

/* With a margin of a pixel or two, for filtering. */
static myr_sites sites_in_view(const myr_tiles_object *tiles, const myr_sight *sight) {
    const myr_grid_object *grid = myr_tiles_grid(tiles);
    myr_region clip = sight->clip;
    myr_dvec2 corners[4];
    for (size_t i = 0; i < 4; i++)
        corners[i] = place_at(tiles, sight, i % 2 ? clip.x + clip.width + 2.0 : clip.x - 2.0,
                              i / 2 ? clip.y + clip.height + 2.0 : clip.y - 2.0);
    return myr_sites_touching(&tiles->lattice,
                              myr_sites_of_grid(&tiles->lattice, grid->width, grid->height),
                              tiles->survey.reach, bounds_of(corners));
}

static int32_t clamp_pixel(double pixel, uint32_t first, uint32_t count) {
    return (int32_t)fmin(fmax(pixel, first), first + count);
}

static void set_pixel_box(myr_tiles_object *tiles, const myr_sight *sight, myr_sites sites) {
    myr_dvec2 pitch = tiles->lattice.pitch;
    myr_bounds reach = tiles->survey.reach;
    myr_dvec2 corners[4];
    for (size_t i = 0; i < 4; i++) {
        double x = i % 2 ? (sites.last.column + 1.5) * pitch.x + fmax(reach.high.x, 0)
                         : sites.first.column * pitch.x + fmin(reach.low.x, 0);
        double y = i / 2 ? (sites.last.row + 2) * pitch.y + fmax(reach.high.y, 0)
                         : sites.first.row * pitch.y + fmin(reach.low.y, 0);
        corners[i] = myr_transform_point(
            sight->transform, (myr_dvec2){x + tiles->desc.origin.x, y + tiles->desc.origin.y});
    }
    myr_bounds pixels = bounds_of(corners);
    myr_region clip = sight->clip;
    int32_t *box = tiles->words.box;
    box[0] = clamp_pixel(floor(pixels.low.x) - 1, clip.x, clip.width);
    box[1] = clamp_pixel(floor(pixels.low.y) - 1, clip.y, clip.height);
    box[2] = clamp_pixel(ceil(pixels.high.x) + 1, clip.x, clip.width);
    box[3] = clamp_pixel(ceil(pixels.high.y) + 1, clip.y, clip.height);
    tiles->quad_count = box[0] < box[2] && box[1] < box[3];
}

/* Far from the origin, the difference of two pixels' places would have few digits. */
static void set_axes_in_units(myr_tile_words *words, const myr_transform *transform) {
    double square = transform->scale * transform->scale;
    words->x_axis =
        (myr_vec2){(float)(transform->x_axis.x / square), (float)(transform->y_axis.x / square)};
    words->y_axis =
        (myr_vec2){(float)(transform->x_axis.y / square), (float)(transform->y_axis.y / square)};
}

/* Returns its place. */
static myr_dvec2 set_base_site(myr_tiles_object *tiles, myr_sites sites) {
    myr_site base = {(sites.first.column + sites.last.column) / 2,
                     (sites.first.row + sites.last.row) / 2};
    tiles->words.base[0] = base.column;
    tiles->words.base[1] = base.row;
    return (myr_dvec2){base.column * tiles->lattice.pitch.x, base.row * tiles->lattice.pitch.y};
}

static void plan_look_up(myr_tiles_object *tiles, const myr_sight *sight, myr_sites sites) {
    tiles->method = MYR_METHOD_LOOK_UP;
    set_pixel_box(tiles, sight, sites);
    myr_dvec2 base = set_base_site(tiles, sites);
    myr_dvec2 corner = place_at(tiles, sight, 0, 0);
    tiles->words.offset = (myr_vec2){(float)(corner.x - base.x), (float)(corner.y - base.y)};
}

static void plan_quads(myr_tiles_object *tiles, const myr_sight *sight, myr_sites sites) {
    tiles->method = MYR_METHOD_QUADS;
    myr_tile_words *words = &tiles->words;
    myr_dvec2 base = set_base_site(tiles, sites);
    words->offset = (myr_vec2){(float)(tiles->desc.origin.x - sight->origin.x + base.x),
                               (float)(tiles->desc.origin.y - sight->origin.y + base.y)};
    words->box[0] = sites.first.column - words->base[0];
    words->box[1] = sites.first.row - words->base[1];
    words->box[2] = sites.last.column + 1 - words->base[0];
    words->box[3] = sites.last.row + 1 - words->base[1];
    uint64_t count =
        (uint64_t)(words->box[2] - words->box[0]) * (uint64_t)(words->box[3] - words->box[1]);
    tiles->quad_count = (uint32_t)MYR_MIN(count, UINT32_MAX);
}

static myr_dvec2 step_in_cells(const myr_lattice *lattice, myr_vec2 step) {
    myr_dvec2 from = myr_place_in_cells(lattice, (myr_dvec2){0});
    myr_dvec2 to = myr_place_in_cells(lattice, (myr_dvec2){step.x, step.y});
    return (myr_dvec2){to.x - from.x, to.y - from.y};
}

static void measure_in_texels(myr_tiles_object *tiles, const myr_sight *sight, myr_dvec2 across,
                              myr_dvec2 down) {
    myr_tile_words *words = &tiles->words;
    double texel = exp2(tiles->level);
    myr_dvec2 middle = myr_place_in_cells(
        &tiles->lattice, place_at(tiles, sight, (words->box[0] + words->box[2]) / 2.0,
                                  (words->box[1] + words->box[3]) / 2.0));
    myr_dvec2 corner = myr_place_in_cells(&tiles->lattice, place_at(tiles, sight, 0, 0));
    words->base[0] = clamp_pixel(middle.x / texel, 0, words->level_width);
    words->base[1] = clamp_pixel(middle.y / texel, 0, words->level_height);
    words->x_axis = (myr_vec2){(float)(across.x / texel), (float)(across.y / texel)};
    words->y_axis = (myr_vec2){(float)(down.x / texel), (float)(down.y / texel)};
    words->offset = (myr_vec2){(float)(corner.x / texel - words->base[0]),
                               (float)(corner.y / texel - words->base[1])};
}

/* A level of the pyramid is the grid shrunk towards the top of its first diamond. */
static void measure_in_sites(myr_tiles_object *tiles, const myr_sight *sight, myr_sites sites) {
    myr_tile_words *words = &tiles->words;
    int32_t texel = 1 << tiles->level;
    myr_dvec2 base =
        set_base_site(tiles, (myr_sites){{sites.first.column / texel, sites.first.row / texel},
                                         {sites.last.column / texel, sites.last.row / texel}});
    myr_dvec2 corner = place_at(tiles, sight, 0, 0);
    double top = tiles->lattice.size.x / 2;
    words->x_axis = (myr_vec2){words->x_axis.x / (float)texel, words->x_axis.y / (float)texel};
    words->y_axis = (myr_vec2){words->y_axis.x / (float)texel, words->y_axis.y / (float)texel};
    words->offset = (myr_vec2){(float)((corner.x - top) / texel + top - base.x),
                               (float)(corner.y / texel - base.y)};
}

bool myr_tiles_averages_sites(const myr_tiles_object *tiles) {
    return tiles->lattice.kind == MYR_LATTICE_DIAMOND ||
           (tiles->lattice.kind != MYR_LATTICE_SQUARE && tiles->level == 0);
}

static void plan_average(myr_tiles_object *tiles, const myr_sight *sight, myr_sites sites) {
    const myr_grid_object *grid = myr_tiles_grid(tiles);
    myr_tile_words *words = &tiles->words;
    set_pixel_box(tiles, sight, sites);
    myr_dvec2 across = step_in_cells(&tiles->lattice, words->x_axis);
    myr_dvec2 down = step_in_cells(&tiles->lattice, words->y_axis);
    double cells = fmax(hypot(across.x, down.x), hypot(across.y, down.y));
    tiles->method = MYR_METHOD_AVERAGE_CELLS;
    tiles->level = 0;
    if (cells > MOST_AVERAGED_CELLS) {
        double level = fmax(ceil(log2(cells / MOST_AVERAGED_TEXELS)), MYR_FIRST_PYRAMID_LEVEL);
        tiles->method = MYR_METHOD_AVERAGE_PYRAMID;
        tiles->level = (uint32_t)fmin(level, myr_pyramid_top(grid));
    }
    myr_pyramid_level level = myr_pyramid_level_of(grid, tiles->level);
    words->level_width = level.width;
    words->level_height = level.height;
    if (myr_tiles_averages_sites(tiles))
        measure_in_sites(tiles, sight, sites);
    else
        measure_in_texels(tiles, sight, across, down);
    /* Among sprites that sort by y, it is where its first row would be. */
    if (words->sorts_by_y)
        words->depth += (float)(tiles->desc.origin.y - sight->origin.y);
}

static bool is_whole(double pixels) {
    return fabs(pixels - round(pixels)) <= 1e-6 * pixels;
}

/* Puts the tiles' origin on a whole pixel, as a quad's corner would be. Unless cells are whole
 * pixels too, that would part the grid's far edge from a grid beside it. */
static myr_transform snap_origin(const myr_tiles_object *tiles, myr_transform transform) {
    myr_dvec2 size = tiles->lattice.size;
    if (!is_whole(size.x * transform.scale) || !is_whole(size.y * transform.scale))
        return transform;
    myr_dvec2 origin = myr_transform_point(&transform, tiles->desc.origin);
    transform.middle.x += floor(origin.x + 0.5) - origin.x;
    transform.middle.y += floor(origin.y + 0.5) - origin.y;
    return transform;
}

/* Looking up lays tiles one over another, and the layer's blend mode then gets only the result. */
static bool blends_tile_by_tile(const myr_tiles_object *tiles) {
    myr_bounds reach = tiles->survey.reach;
    myr_dvec2 size = tiles->lattice.size;
    bool overlaps =
        reach.high.x - reach.low.x > size.x * 1.002 || reach.high.y - reach.low.y > size.y * 1.002;
    return overlaps && tiles->source.layer->desc.blend != MYR_BLEND_NORMAL;
}

void myr_tiles_plan(myr_tiles_object *tiles, const myr_sight *sight) {
    myr_transform transform =
        sight->snaps ? snap_origin(tiles, *sight->transform) : *sight->transform;
    myr_sight snapped = *sight;
    snapped.transform = &transform;
    sight = &snapped;
    tiles->words = (myr_tile_words){.sorts_by_y = sight->sorts_by_y, .depth = tiles->desc.depth};
    myr_sites sites = sites_in_view(tiles, sight);
    if (sites.first.column > sites.last.column || sites.first.row > sites.last.row)
        return;
    set_axes_in_units(&tiles->words, sight->transform);
    myr_dvec2 pitch = tiles->lattice.pitch;
    myr_bounds reach = tiles->survey.reach;
    double pixel = 1 / sight->transform->scale;
    double candidates = ((reach.high.x - reach.low.x + pixel) / pitch.x) *
                        ((reach.high.y - reach.low.y + pixel) / pitch.y);
    bool quads_are_cheaper = candidates > MOST_CANDIDATES ||
                             (sight->favours_quads && tiles->lattice.kind == MYR_LATTICE_SQUARE &&
                              candidates > MOST_SOFTWARE_CANDIDATES &&
                              fmin(pitch.x, pitch.y) >= LEAST_SOFTWARE_QUAD_PIXELS * pixel);
    /* At a pixel to a unit or more, art keeps its own pixels however fine the grid is. */
    double least = pixel <= 1 ? 1 : LEAST_LOOKED_UP_PIXELS;
    if (sqrt(pitch.x * pitch.y) < least * pixel)
        plan_average(tiles, sight, sites);
    else if (sight->sorts_by_y || tiles->survey.glows || quads_are_cheaper ||
             blends_tile_by_tile(tiles))
        plan_quads(tiles, sight, sites);
    else
        plan_look_up(tiles, sight, sites);
}
