/* Tiles of about a pixel and less, against supersampling on the CPU. With MYRIAD_TEST_FIGURES set,
 * each error is printed. */
#include "support/tile_world.h"

#include <math.h>
#include <stdlib.h>

enum { KINDS = 6, MOST_LAYERS = 4 };

typedef enum pattern { NOISE, TERRAIN } pattern;

typedef struct landscape {
    test_stage *stage;
    size_t count;
    test_world layers[MOST_LAYERS];
    test_picture pictures[MOST_LAYERS][KINDS + 1];
} landscape;

static uint64_t hash_of(uint64_t seed, uint32_t x, uint32_t y) {
    uint64_t state = (seed << 40) + ((uint64_t)y << 20) + x;
    return test_random(&state);
}

/* From 0 to 1, in blobs of about `size` cells. */
static double hills(uint64_t seed, uint32_t x, uint32_t y, uint32_t size) {
    double u = (double)(x % size) / size, v = (double)(y % size) / size, sum = 0;
    for (uint32_t i = 0; i < 4; i++)
        sum += (i % 2 ? u : 1 - u) * (i / 2 ? v : 1 - v) *
               (double)(hash_of(seed, x / size + i % 2, y / size + i / 2) % 256);
    return sum / 256;
}

static uint16_t id_in(pattern kind, uint64_t layer, uint32_t x, uint32_t y) {
    uint64_t random = hash_of(layer, x, y);
    if (kind == NOISE)
        return layer == 0 || random / KINDS % 4 == 0 ? (uint16_t)(1 + random % KINDS) : 0;
    double height = 0.6 * hills(layer + 10, x, y, 190) + 0.4 * hills(layer + 20, x, y, 13);
    if (layer == 0)
        return (uint16_t)(1 + fmin(fmax(2 * height - 0.5, 0), 0.99) * KINDS);
    return height > 0.55 && random % 3 ? (uint16_t)(1 + layer + random / 3 % 2) : 0;
}

/* A grainy colour. Those of the upper layers have a clear margin. */
static test_picture tile_picture(test_stage *stage, const myr_tiles_desc *desc, uint32_t id,
                                 size_t layer) {
    static const uint32_t colors[] = {0x2050B0, 0xD8C888, 0x48A038, 0x205828, 0x807068, 0xE0E0E0};
    test_picture picture = test_cell_picture(stage, desc, myr_rgb(colors[id - 1]));
    for (uint32_t y = 0; y < picture.height; y++) {
        for (uint32_t x = 0; x < picture.width; x++) {
            myr_color *texel = test_at(picture, x, y);
            int grain = (int)(hash_of(id, x, y) % 49) - 24;
            bool margin = layer > 0 && (x < 2 || x + 2 >= picture.width || y < 2);
            if (texel->a)
                *texel = (myr_color){texel->r + grain, texel->g + grain, texel->b + grain,
                                     margin ? 0 : 255};
        }
    }
    return picture;
}

static void begin(landscape *land, test_stage *stage, myr_tiles_desc desc, pattern kind,
                  size_t layers, uint32_t side) {
    *land = (landscape){stage, layers};
    myr_layer layer = test_layer(stage, NULL);
    for (size_t i = 0; i < layers; i++) {
        test_world *world = &land->layers[i];
        *world = test_world_begin(stage, layer, desc, side + 3, side - 5);
        for (uint32_t id = 1; id <= KINDS; id++) {
            land->pictures[i][id] = tile_picture(stage, &desc, id, i);
            test_world_define(world, id,
                              (myr_tile_desc){test_image(stage, land->pictures[i][id], NULL)});
        }
        for (uint32_t y = 0; y < world->height; y++)
            for (uint32_t x = 0; x < world->width; x++)
                world->ids[(size_t)y * world->width + x] = id_in(kind, i, x, y);
        test_world_write(world);
    }
}

static void end(landscape *land) {
    for (size_t i = 0; i < land->count; i++)
        test_world_end(&land->layers[i]);
}

static myr_color color_at(const landscape *land, myr_dvec2 place) {
    const myr_tiles_desc *desc = &land->layers[0].desc;
    /* The cell of the texel's middle, since the pictures' edges are steps. */
    place = (myr_dvec2){floor(place.x) + 0.5001, floor(place.y) + 0.501};
    myr_cell cell = test_cell_at(desc, place);
    myr_dvec2 corner = test_cell_corner(desc, cell);
    for (size_t i = land->count; i-- > 0;) {
        uint32_t id = test_world_id(&land->layers[i], cell);
        if (id == 0)
            continue;
        test_picture picture = land->pictures[i][id];
        myr_color texel = picture.pixels[(size_t)(place.y - corner.y) * picture.width +
                                         (size_t)(place.x - corner.x)];
        if (texel.a)
            return texel;
    }
    return TEST_BLACK;
}

/* The samples are a Fibonacci lattice, which is even at every scale. */
static test_picture supersample(const landscape *land, const myr_view *view, double cells) {
    myr_region whole = myr_target_region(view->target);
    test_picture picture = test_plain_picture(land->stage, whole.width, whole.height, TEST_BLACK);
    uint32_t samples = (uint32_t)(1000 + fmin(60 * cells * cells, 14000));
    myr_dvec2 origin = test_place_shown(view, picture, 0, 0);
    myr_dvec2 right = test_place_shown(view, picture, 1, 0);
    right = (myr_dvec2){right.x - origin.x, right.y - origin.y};
    for (uint32_t y = 0; y < whole.height; y++) {
        for (uint32_t x = 0; x < whole.width; x++) {
            double r = 0, g = 0, b = 0;
            for (uint32_t i = 0; i < samples; i++) {
                double u = x + (i + 0.5) / samples, v = y + (i * 0x9E3779B9U) / 4294967296.0;
                myr_color color = color_at(land, (myr_dvec2){origin.x + right.x * u - right.y * v,
                                                             origin.y + right.y * u + right.x * v});
                r += color.r;
                g += color.g;
                b += color.b;
            }
            *test_at(picture, x, y) =
                (myr_color){(uint8_t)lround(r / samples), (uint8_t)lround(g / samples),
                            (uint8_t)lround(b / samples), 255};
        }
    }
    return picture;
}

static double mean_difference(test_picture a, test_picture b) {
    double sum = 0;
    size_t count = (size_t)a.width * a.height;
    for (size_t i = 0; i < count; i++)
        sum += abs(a.pixels[i].r - b.pixels[i].r) + abs(a.pixels[i].g - b.pixels[i].g) +
               abs(a.pixels[i].b - b.pixels[i].b);
    return sum / 3 / (double)count;
}

/* `cells` is the square root of how many a pixel covers. The grid about fills the view. */
static myr_view view_at(const landscape *land, double cells, float rotation) {
    const test_world *world = &land->layers[0];
    myr_dvec2 first = test_cell_corner(&world->desc, (myr_cell){0});
    myr_dvec2 along = test_cell_corner(&world->desc, (myr_cell){2, 0});
    myr_dvec2 below = test_cell_corner(&world->desc, (myr_cell){0, 2});
    double area = fabs((along.x - first.x) * (below.y - first.y) -
                       (along.y - first.y) * (below.x - first.x)) /
                  4;
    uint32_t side = (uint32_t)fmin(test_is_long() ? 40 : 16, world->height / cells);
    myr_view view = test_view(land->stage, side, side);
    myr_dvec2 middle = test_cell_corner(
        &world->desc, (myr_cell){(int32_t)world->width / 2, (int32_t)world->height / 2});
    view.camera =
        (myr_camera){{middle.x + 3.3, middle.y + 1.7}, (float)(1 / cells / sqrt(area)), rotation};
    return view;
}

static bool is_near_supersampling(const landscape *land, const char *name, float rotation,
                                  double allowed) {
    static const double scales[] = {0.51, 1, 2, 3, 5, 8, 11, 16.5, 29, 100};
    double errors[MYR_COUNT_OF(scales)], worst = 0;
    size_t count = 0;
    for (; count < MYR_COUNT_OF(scales) && scales[count] * 8 < land->layers[0].height; count++) {
        myr_view view = view_at(land, scales[count], rotation);
        errors[count] =
            mean_difference(test_draw(land->stage, &view), supersample(land, &view, scales[count]));
        worst = fmax(worst, errors[count]);
    }
    if (worst > allowed || getenv("MYRIAD_TEST_FIGURES")) {
        print_message(
            "%s, layout %d%s, %zu layers, turned %.1f:", name, land->layers[0].desc.layout,
            land->layers[0].desc.stagger_columns ? " by columns" : "", land->count, rotation);
        for (size_t i = 0; i < count; i++)
            print_message(" %g=%.1f", scales[i], errors[i]);
        print_message("\n");
    }
    return worst <= allowed;
}

static void check(test_stage *stage, pattern kind, uint32_t layout, size_t layers, uint32_t side,
                  float rotation, double allowed) {
    landscape land;
    begin(&land, stage, test_layout(layout), kind, layers, side);
    bool near =
        is_near_supersampling(&land, kind == NOISE ? "noise" : "terrain", rotation, allowed);
    end(&land);
    assert_true(near);
}

static void squares_are_within_3(void **state) {
    check(*state, NOISE, 0, 1, 1024, 0, 3);
    check(*state, TERRAIN, 0, 1, 1024, 0, 3);
}

static void diamonds_and_hexagons_are_within_3(void **state) {
    for (uint32_t layout = 1; layout < TEST_LAYOUTS; layout++) {
        if (layout % 4 != 1 && layout != 6 && !test_is_long())
            continue;
        check(*state, NOISE, layout, 1, 150, 0, 3);
        check(*state, TERRAIN, layout, 1, layout == 1 ? 1024 : 150, 0, 3);
    }
}

/* A turned pixel is averaged as an upright one, which on noise is short of the aim of 3. */
static void turned_terrain_is_within_3_and_noise_within_5(void **state) {
    check(*state, TERRAIN, 0, 1, 150, 0.6F, 3);
    check(*state, TERRAIN, 1, 1, 150, 2, 3);
    check(*state, NOISE, 0, 1, 150, 0.6F, 5);
}

/* Each layer is averaged alone, so a tile hides a share of all the pixel's cells below it, and not
 * just its own. That too is short of the aim. */
static void four_layers_of_terrain_are_within_4_and_of_noise_within_12(void **state) {
    check(*state, TERRAIN, 0, 4, 280, 0, 4);
    check(*state, NOISE, 0, 4, 100, 0, 12);
}

/* The method changes at 2 pixels a cell, and at 12, 32 and 64 cells along a pixel's side. */
static void a_change_of_method_is_no_jump(void **state) {
    static const double changes[] = {0.5, 12, 32, 64};
    for (pattern kind = NOISE; kind <= TERRAIN; kind++) {
        landscape land;
        begin(&land, *state, (myr_tiles_desc){.cell_size = {16, 16}}, kind, 1, 600);
        for (size_t i = 0; i < MYR_COUNT_OF(changes); i++) {
            myr_view view = view_at(&land, changes[i] * 0.9999, 0);
            test_picture before = test_draw(land.stage, &view);
            view.camera.zoom *= 0.9998F;
            double jump = mean_difference(before, test_draw(land.stage, &view));
            if (getenv("MYRIAD_TEST_FIGURES"))
                print_message("the jump at %g cells a pixel is %.1f\n", changes[i], jump);
            assert_near(jump, 0, 3);
        }
        end(&land);
    }
}

static void a_grid_smaller_than_a_pixel_keeps_its_light(void **state) {
    for (uint32_t layout = 0; layout < TEST_LAYOUTS; layout += 1 + layout) {
        test_world world =
            test_world_begin(*state, test_layer(*state, NULL), test_layout(layout), 64, 64);
        myr_image image =
            test_image(*state, test_cell_picture(*state, &world.desc, TEST_RED), NULL);
        test_world_define(&world, 1, (myr_tile_desc){image});
        test_world_scatter(&world, 1, 1, 0);
        landscape land = {*state, 1, {world}};
        myr_view view = view_at(&land, 4, 0);
        float zoom = view.camera.zoom;
        for (int shrink = 4; shrink <= 1 << 20; shrink *= 8) {
            view.camera.zoom = zoom / (float)shrink;
            assert_near(test_measure_red(test_draw(*state, &view)).total, 256.0 / shrink / shrink,
                        0.05);
        }
        test_world_end(&world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(squares_are_within_3),
        stage_test(diamonds_and_hexagons_are_within_3),
        stage_test(turned_terrain_is_within_3_and_noise_within_5),
        stage_test(four_layers_of_terrain_are_within_4_and_of_noise_within_12),
        stage_test(a_change_of_method_is_no_jump),
        stage_test(a_grid_smaller_than_a_pixel_keeps_its_light),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
