#include "world.h"

#include "base/hash.h"

#include <math.h>

static myr_color texel_of(uint32_t picture, uint32_t x, uint32_t y) {
    uint64_t noise = myr_hash_mix(picture, y * WORLD_TILE_SIZE + x);
    myr_color color = myr_hsv((float)picture * 0.37F, 0.6F, 0.6F + (float)(noise % 100) / 250);
    if (picture >= WORLD_GROUND_PICTURES && hypot(x - 6.5, y - 8.5) > 4 + picture % 5)
        color = (myr_color){0};
    return color;
}

/* Patches of eight by eight cells have a kind of tile in common, and are more or less full. */
static uint16_t id_of(uint32_t layer, uint32_t x, uint32_t y) {
    static const uint32_t percent_full[WORLD_LAYERS] = {100, 60, 30, 10};
    uint64_t patch = myr_hash_mix(layer, (uint64_t)(y / 8) << 32 | x / 8);
    uint64_t own = myr_hash_mix(patch, y % 8 * 8 + x % 8);
    if ((own & 1 ? own >> 8 : patch >> 8) % 100 >= percent_full[layer])
        return 0;
    uint32_t picture = (uint32_t)((patch >> 32) + (own >> 32) % 3) % WORLD_GROUND_PICTURES;
    return (uint16_t)(1 + 4 * (layer * WORLD_GROUND_PICTURES + picture) + (own >> 1) % 4);
}

static myr_palette make_palette(tile_world *world) {
    myr_context *context = world->stage->context;
    myr_image images[WORLD_PICTURES];
    for (uint32_t picture = 0; picture < WORLD_PICTURES; picture++) {
        for (uint32_t i = 0; i < WORLD_TILE_SIZE * WORLD_TILE_SIZE; i++)
            world->pictures[picture][i] =
                texel_of(picture, i % WORLD_TILE_SIZE, i / WORLD_TILE_SIZE);
        images[picture] = myr_image_create(
            context, (myr_pixels){world->pictures[picture], WORLD_TILE_SIZE, WORLD_TILE_SIZE},
            NULL);
    }
    myr_palette palette = myr_palette_create(context);
    for (uint32_t picture = 0; picture < WORLD_PICTURES; picture++) {
        myr_image image = images[picture];
        if (picture < WORLD_ANIMATED_PICTURES)
            image = myr_image_create_animation(
                context, &(myr_animation_desc){&images[picture], 2,
                                               .frames_per_second = WORLD_FRAMES_PER_SECOND});
        for (uint32_t flip = 0; flip < 4; flip++)
            myr_palette_set(palette, 1 + 4 * picture + flip,
                            &(myr_tile_desc){image, .flip = (myr_flip)flip});
    }
    return palette;
}

myr_status world_generate(tile_world *world) {
    bench_stage *stage = world->stage;
    myr_palette palette = make_palette(world);
    uint16_t *cell = world->cells;
    for (uint32_t layer = 0; layer < WORLD_LAYERS; layer++) {
        const uint16_t *first = cell;
        for (uint32_t y = 0; y < world->side; y++)
            for (uint32_t x = 0; x < world->side; x++)
                *cell++ = id_of(layer, x, y);
        myr_grid grid = myr_grid_create(stage->context, world->side, world->side);
        myr_grid_write(grid, myr_grid_region(grid), first, sizeof *first);
        myr_tiles_create(stage->layer,
                         &(myr_tiles_desc){grid, palette, {WORLD_TILE_SIZE, WORLD_TILE_SIZE}});
        MYR_TRY(stage->run->error.status);
    }
    return MYR_OK;
}

/* Adds up a square of a layer's texels, each weighted by its alpha. */
static void add_texels(const tile_world *world, uint32_t layer, int64_t left, int64_t top,
                       int64_t size, double *sum) {
    uint32_t frame =
        (uint32_t)(myr_time(world->stage->context) * WORLD_FRAMES_PER_SECOND + 1e-6) % 2;
    int64_t end = (int64_t)world->side * WORLD_TILE_SIZE;
    for (int64_t y = MYR_MAX(top, 0); y < MYR_MIN(top + size, end); y++) {
        for (int64_t x = MYR_MAX(left, 0); x < MYR_MIN(left + size, end); x++) {
            uint32_t id =
                world->cells[((int64_t)layer * world->side + y / WORLD_TILE_SIZE) * world->side +
                             x / WORLD_TILE_SIZE];
            if (id-- == 0)
                continue;
            uint32_t picture = id / 4 + (id / 4 < WORLD_ANIMATED_PICTURES ? frame : 0);
            int64_t u = (id & MYR_FLIP_X ? ~x : x) & (WORLD_TILE_SIZE - 1);
            int64_t v = (id & MYR_FLIP_Y ? ~y : y) & (WORLD_TILE_SIZE - 1);
            myr_color texel = world->pictures[picture][v * WORLD_TILE_SIZE + u];
            double channels[] = {texel.r, texel.g, texel.b, 1};
            for (size_t i = 0; i < 4; i++)
                sum[i] += channels[i] * texel.a / 255;
        }
    }
}

void world_draw_on_cpu(const tile_world *world, uint32_t row_stride) {
    bench_stage *stage = world->stage;
    int64_t size = lround(1.0 / stage->view.camera.zoom);
    double area = (double)(size * size);
    myr_dvec2 corner = myr_view_to_world(&stage->view, (myr_vec2){0});
    for (int64_t y = 0; y < stage->height; y += row_stride) {
        for (int64_t x = 0; x < stage->width; x++) {
            double color[] = {BENCH_BACKGROUND.r, BENCH_BACKGROUND.g, BENCH_BACKGROUND.b};
            for (uint32_t layer = 0; layer < WORLD_LAYERS; layer++) {
                double sum[4] = {0};
                add_texels(world, layer, lround(corner.x) + x * size, lround(corner.y) + y * size,
                           size, sum);
                for (size_t i = 0; i < 3; i++)
                    color[i] += (sum[i] - color[i] * sum[3]) / area;
            }
            stage->expected[y * stage->width + x] =
                (myr_color){(uint8_t)lround(color[0]), (uint8_t)lround(color[1]),
                            (uint8_t)lround(color[2]), 255};
        }
    }
}
