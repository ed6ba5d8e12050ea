/* Both rasterisers against the CPU one. */
#include "draw/context.h"
#include "support/scenery.h"

#include <math.h>

#define PILE 200000

static void add_layer(test_scenery *scenery, myr_layer_desc layer, uint32_t count, float largest) {
    test_scenery_add(scenery, layer, test_scatter(scenery, layer, count, largest), count, NULL);
}

static void assert_drawn(test_scenery *scenery) {
    assert_matches(test_draw(scenery->stage, &scenery->view), &scenery->canvas);
}

static void start_again(test_stage *stage) {
    myr_raster raster = stage->raster;
    assert_int_equal(test_clear_stage((void **)&stage), 0);
    stage->raster = raster;
}

static myr_layer_desc random_layer(uint64_t *seed) {
    myr_layer_desc layer = {.sort = (myr_sort)test_random_below(seed, 3)};
    if (test_random_below(seed, 2))
        layer.blend = (myr_blend)test_random_below(seed, 3);
    if (test_random_below(seed, 2)) {
        layer.parallax.x = test_random_between(seed, -0.5F, 1);
        layer.parallax.y = test_random_between(seed, -0.5F, 1);
    }
    if (test_random_below(seed, 3) == 0)
        layer.clip = (myr_rect){(float)test_random_below(seed, 40) - 10, 7, 61, 145};
    layer.screen_space = test_random_below(seed, 5) == 0;
    layer.point_sampled = test_random_below(seed, 4) == 0;
    return layer;
}

static test_scenery layered_scene(test_stage *stage, uint64_t seed) {
    myr_view view = test_random_view(stage, seed);
    test_scenery scenery = test_scenery_begin(stage, &view, seed * 1000);
    for (int i = 0; i < 4; i++)
        add_layer(&scenery, random_layer(&scenery.seed), 150, 40);
    return scenery;
}

/* Sprites of a low alpha, so that those at the back still show. */
static test_scenery deep_scene(test_stage *stage, myr_blend blend) {
    myr_view view = test_view(stage, 120, 90);
    view.background = myr_rgb(blend == MYR_BLEND_MULTIPLY ? 0xFFF0E0 : 0x102030);
    test_scenery scenery = test_scenery_begin(stage, &view, 64 + blend);
    myr_layer_desc layer = {.blend = blend};
    myr_sprite_desc *sprites = test_scatter(&scenery, layer, 3000, 64);
    test_canvas probe = test_canvas_begin(stage, &view);
    uint32_t count = 0;
    for (; count < 3000 && test_canvas_depth(&probe) < 64; count++) {
        sprites[count].color.a = (uint8_t)(1 + sprites[count].color.a / 12);
        test_canvas_draw(&probe, layer, &sprites[count], 1);
    }
    test_scenery_add(&scenery, layer, sprites, count, NULL);
    assert_int_equal(test_canvas_depth(&scenery.canvas), 64);
    return scenery;
}

static void fills_by_the_top_left_rule(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 16, 12);
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite sprite = test_add(pool, test_box((myr_rect){2.5F, 3.5F, 6, 4}, TEST_RED));
    test_picture expected = test_plain_picture(stage, 16, 12, TEST_BLACK);
    test_paint(expected, (myr_region){2, 3, 6, 4}, TEST_RED);
    for (int flip = MYR_FLIP_NONE; flip <= MYR_FLIP_XY; flip++) {
        assert_ok(myr_sprite_set_flip(pool, sprite, (myr_flip)flip));
        assert_same_picture(test_draw(stage, &view), expected, 0);
    }
}

static void turned_neighbours_cover_each_pixel_once(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 64, 64);
    myr_sprites pool = test_pool(stage, NULL);
    myr_color half_red = {255, 0, 0, 128};
    for (int y = -3; y < 11; y++)
        for (int x = -3; x < 11; x++)
            test_add(pool, test_box((myr_rect){(float)x * 8, (float)y * 8, 8, 8}, half_red));
    test_picture expected = test_plain_picture(stage, 64, 64, myr_rgb(0x800000));
    for (int eighths = 0; eighths < 8; eighths++) {
        view.camera.rotation = (float)(eighths * TEST_PI / 4);
        assert_same_picture(test_draw(stage, &view), expected, 0);
    }
}

static void matches_in_each_blend_mode(void **state) {
    for (int blend = MYR_BLEND_NORMAL; blend <= MYR_BLEND_MULTIPLY; blend++) {
        for (uint64_t seed = 0; seed < 3; seed++) {
            myr_view view = test_random_view(*state, seed + 10 * (uint64_t)blend);
            test_scenery scenery = test_scenery_begin(*state, &view, seed);
            add_layer(&scenery, (myr_layer_desc){.blend = (myr_blend)blend}, 400, 40);
            assert_drawn(&scenery);
            start_again(*state);
        }
    }
}

static void matches_with_several_layers(void **state) {
    for (uint64_t seed = 1; seed <= (test_is_long() ? 200 : 12); seed++) {
        test_scenery scenery = layered_scene(*state, seed);
        assert_drawn(&scenery);
        start_again(*state);
    }
}

static void matches_64_quads_deep(void **state) {
    for (int blend = MYR_BLEND_NORMAL; blend <= MYR_BLEND_MULTIPLY; blend++) {
        test_scenery scenery = deep_scene(*state, (myr_blend)blend);
        assert_drawn(&scenery);
        start_again(*state);
    }
}

static void matches_from_specks_to_quads_larger_than_the_view(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 611, 397);
    test_scenery scenery = test_scenery_begin(stage, &view, 5);
    myr_layer_desc layer = {0};
    myr_sprite_desc *sprites = test_scatter(&scenery, layer, 3000, 12);
    for (size_t i = 0; i < 3000; i++) {
        if (i % 100 == 0) {
            sprites[i].scale *= exp2f((float)i / 300);
            sprites[i].color.a = 60;
        } else if (i % 3 == 0) {
            sprites[i].image = (myr_image){0};
            sprites[i].size.x = test_random_between(&scenery.seed, 0.05F, 1.5F);
            sprites[i].size.y *= i % 2 ? 1 : 0.07F;
        }
    }
    test_scenery_add(&scenery, layer, sprites, 3000, NULL);
    assert_drawn(&scenery);
}

/* A layer this large gets shaders without whatever it and its view do not use. */
static void matches_with_a_large_layer_of_upright_quads(void **state) {
    enum { COUNT = 70000 };
    for (int turned = 0; turned < 2; turned++) {
        myr_view view = test_view(*state, 160, 120);
        view.camera.rotation = (float)turned;
        test_scenery scenery = test_scenery_begin(*state, &view, 7);
        myr_layer_desc layer = {.point_sampled = turned};
        myr_sprite_desc *sprites = test_scatter(&scenery, layer, COUNT, 30);
        for (size_t i = 0; i < COUNT; i++) {
            sprites[i].rotation = 0;
            sprites[i].hidden = i % 50 != 0;
            if (i % 150 == 0) {
                sprites[i].image = (myr_image){0};
                sprites[i].size.x = 0.3F;
            }
        }
        test_scenery_add(&scenery, layer, sprites, COUNT, NULL);
        assert_drawn(&scenery);
        start_again(*state);
    }
}

static void light_is_clamped_only_at_the_end(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 8, 8);
    myr_rect all = {0, 0, 8, 8};
    myr_sprites lights =
        test_pool_in(test_layer(stage, &(myr_layer_desc){.blend = MYR_BLEND_ADD}), NULL);
    for (int i = 0; i < 4; i++)
        test_add(lights, test_box(all, myr_rgb(0xC86432)));
    myr_layer shade = test_layer(stage, &(myr_layer_desc){.blend = MYR_BLEND_MULTIPLY});
    test_add(test_pool_in(shade, NULL), test_box(all, myr_rgb(0x333333)));
    assert_pixel_near(test_draw(stage, &view), 4, 4, myr_rgb(0xA05028), 1);
}

static int limit_pairs(void **state) {
    ((test_stage *)*state)->context->pair_limit = 1024;
    return test_use_compute(state);
}

static int restore_pairs(void **state) {
    ((test_stage *)*state)->context->pair_limit = 0;
    return test_clear_stage(state);
}

#define few_pairs_test(run)                                                                        \
    { #run " (1,024 tile pairs)", run, limit_pairs, restore_pairs, NULL }

/* The sprites lie within a pixel of one spot, in random order of depth. */
static myr_sprite_desc *pile(test_stage *stage, uint8_t alpha) {
    uint64_t seed = alpha;
    myr_sprite_desc *sprites = test_scratch(stage, PILE, sizeof *sprites);
    for (size_t i = 0; i < PILE; i++) {
        sprites[i] = test_box((myr_rect){6, 6, 4, 4}, myr_rgb(test_random(&seed)));
        sprites[i].position.x += test_random_between(&seed, -1, 1);
        sprites[i].position.y += test_random_between(&seed, -1, 1);
        sprites[i].depth = (float)test_random_below(&seed, 50000);
        sprites[i].color.a = alpha;
    }
    return sprites;
}

static void assert_pile_drawn(test_stage *stage, myr_blend blend, const myr_sprite_desc *sprites) {
    myr_view view = test_view(stage, 16, 16);
    view.background = myr_rgb(blend == MYR_BLEND_MULTIPLY ? 0xFFFFFF : 0x203040);
    test_scenery scenery = test_scenery_begin(stage, &view, 0);
    test_scenery_add(&scenery, (myr_layer_desc){.blend = blend}, sprites, PILE, NULL);
    assert_int_equal(test_canvas_depth(&scenery.canvas), PILE);
    assert_drawn(&scenery);
    start_again(stage);
}

static void matches_with_200000_on_one_spot(void **state) {
    assert_pile_drawn(*state, MYR_BLEND_NORMAL, pile(*state, 100));
}

/* Nothing here hides what is behind it, so a rasteriser must reach the end of the pile: all but
 * one in 5,000 are transparent, and those few are spread through every depth. */
static void matches_with_200000_faint_on_one_spot(void **state) {
    for (int blend = MYR_BLEND_NORMAL;
         blend <= (test_is_long() ? MYR_BLEND_MULTIPLY : MYR_BLEND_NORMAL); blend++) {
        test_stage *stage = *state;
        myr_sprite_desc *sprites = pile(stage, 255);
        /* Transparent texels, since a sprite of a transparent colour could be culled. */
        test_picture texels = test_plain_picture(stage, 16, 1, TEST_CLEAR);
        texels.pixels[0] = TEST_WHITE;
        myr_image gap = test_image(
            stage, texels, &(myr_image_desc){.filter = MYR_FILTER_NEAREST, .no_mipmaps = true});
        for (size_t i = 0; i < PILE; i++) {
            if (i % 5000 == 0) {
                sprites[i].color.a = 8;
            } else {
                sprites[i].image = gap;
                sprites[i].position = (myr_vec2){8, 8};
            }
        }
        assert_pile_drawn(stage, (myr_blend)blend, sprites);
    }
}

/* A wide view has several bins of every size, so a tile merges four lists. On a software adapter a
 * shaded layer is painted in short rounds, to leave loop iterations for the user's code. */
static void matches_when_deep_and_shaded_by_a_loop(void **state) {
    enum { COUNT = 1500 };
    static const char wgsl[] =
        "struct Uniforms { parts: u32 }\n"
        "fn shade(pixel: myr_pixel) -> vec4f {\n"
        "    var sum = vec4f();\n"
        "    for (var i = 0u; i < myr_uniforms().parts; i++) { sum += pixel.color / 64.0; }\n"
        "    return sum;\n"
        "}\n";
    test_stage *stage = *state;
    myr_view view = test_view(stage, 2100, 8);
    test_scenery scenery = test_scenery_begin(stage, &view, 6);
    myr_sprites pool = test_pool(stage, &(myr_sprites_desc){.wgsl = wgsl});
    assert_ok(myr_sprites_set_uniforms(pool, &(uint32_t){64}, sizeof(uint32_t)));
    myr_sprite_desc *sprites = test_scatter(&scenery, (myr_layer_desc){0}, COUNT, 6);
    for (size_t i = 0; i < COUNT; i++) {
        myr_color color = sprites[i].color;
        sprites[i] = (myr_sprite_desc){
            .position = {1026, 4},
            .size = {i % 50 ? 3 : exp2f(test_random_between(&scenery.seed, 4, 12)), 3},
            .color = {color.r, color.g, color.b, i % 50 ? 1 : 20},
            .depth = sprites[i].depth};
        test_add(pool, sprites[i]);
    }
    test_canvas_draw(&scenery.canvas, (myr_layer_desc){0}, sprites, COUNT);
    test_picture picture = test_draw(stage, &view);
    assert_matches(picture, &scenery.canvas);
    test_rgba deepest = scenery.canvas.colors[3 * 2100 + 1026];
    assert_near(test_at(picture, 1026, 3)->r, deepest.r * 255, 1);
    assert_near(test_at(picture, 1026, 3)->b, deepest.b * 255, 1);
}

/* Run first: where an image lies in the atlas, which earlier cases would change, can move the last
 * bit of its filtering. */
static void two_runs_give_identical_bytes(void **state) {
    test_stage *stage = *state;
    test_stage other = {0};
    myr_context_desc desc = test_stage_desc(&other);
    other.context = myr_context_create(&desc, NULL);
    test_scenery scenery = layered_scene(stage, 3), again = layered_scene(&other, 3);
    for (int raster = MYR_RASTER_HARDWARE; raster <= MYR_RASTER_COMPUTE; raster++) {
        scenery.view.raster = again.view.raster = (myr_raster)raster;
        test_picture first = test_draw(stage, &scenery.view);
        assert_same_picture(test_draw(stage, &scenery.view), first, 0);
        assert_same_picture(test_draw(&other, &again.view), first, 0);
    }
    void *other_state = &other;
    assert_int_equal(test_clear_stage(&other_state), 0);
    test_close_stage(&other_state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(two_runs_give_identical_bytes),
        stage_test_both(fills_by_the_top_left_rule),
        stage_test_both(turned_neighbours_cover_each_pixel_once),
        stage_test_both(matches_in_each_blend_mode),
        stage_test_both(matches_with_several_layers),
        stage_test(matches_with_several_layers),
        stage_test_both(matches_64_quads_deep),
        stage_test_both(matches_from_specks_to_quads_larger_than_the_view),
        stage_test(matches_with_a_large_layer_of_upright_quads),
        stage_test_both(light_is_clamped_only_at_the_end),
        stage_test_both(matches_with_200000_on_one_spot),
        stage_test_both(matches_with_200000_faint_on_one_spot),
        stage_test_with(matches_when_deep_and_shaded_by_a_loop, " (compute)", test_use_compute),
        few_pairs_test(matches_in_each_blend_mode),
        few_pairs_test(matches_with_several_layers),
        few_pairs_test(matches_64_quads_deep),
        few_pairs_test(matches_from_specks_to_quads_larger_than_the_view),
        few_pairs_test(matches_with_200000_faint_on_one_spot),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
