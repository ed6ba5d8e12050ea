/* What is drawn in front of what. */
#include "draw/context.h"
#include "support/scenery.h"

#include <float.h>
#include <stdio.h>

#define SHADED_POOLS 20

static const myr_rect all = {0, 0, 8, 8};

static myr_color front_color(test_stage *stage, const myr_view *view) {
    return *test_at(test_draw(stage, view), 4, 4);
}

#define assert_front(stage, view, color)                                                           \
    assert_int_equal(test_color_distance(front_color(stage, view), color), 0)

static myr_sprite add_at_depth(myr_sprites pool, myr_color color, float depth) {
    myr_sprite_desc sprite = test_box(all, color);
    sprite.depth = depth;
    return test_add(pool, sprite);
}

static void any_greater_depth_is_in_front(void **state) {
    static const float rising[] = {-FLT_MAX, -1e9F, -1.0000001F, -1,         -FLT_MIN, 0,
                                   FLT_MIN,  1e-9F, 1,           1.0000001F, 16777216, FLT_MAX};
    myr_view view = test_view(*state, 8, 8);
    myr_sprites pool = test_pool(*state, NULL);
    myr_sprite sprites[MYR_COUNT_OF(rising)];
    for (uint32_t i = MYR_COUNT_OF(rising); i-- > 0;)
        sprites[i] = add_at_depth(pool, myr_rgb(i + 1), rising[i]);
    for (uint32_t i = MYR_COUNT_OF(rising); i-- > 0;) {
        assert_front(*state, &view, myr_rgb(i + 1));
        assert_ok(myr_sprite_remove(pool, sprites[i]));
    }
    add_at_depth(pool, TEST_RED, 0.0F);
    add_at_depth(pool, TEST_GREEN, -0.0F);
    assert_front(*state, &view, TEST_GREEN);
}

static void ties_go_to_the_later_pool(void **state) {
    myr_view view = test_view(*state, 8, 8);
    myr_layer layer = test_layer(*state, NULL);
    myr_sprites first = test_pool_in(layer, NULL), second = test_pool_in(layer, NULL);
    add_at_depth(second, TEST_GREEN, 1);
    myr_sprite red = add_at_depth(first, TEST_RED, 1);
    assert_front(*state, &view, TEST_GREEN);
    assert_ok(myr_sprite_set_depth(first, red, 2));
    assert_front(*state, &view, TEST_RED);

    /* A new pool is the later one, though it may take the room of the first. */
    assert_ok(myr_sprites_destroy(first));
    add_at_depth(test_pool_in(layer, NULL), TEST_BLUE, 1);
    assert_front(*state, &view, TEST_BLUE);
    add_at_depth(test_pool_in(layer, NULL), TEST_WHITE, 0.5F);
    assert_front(*state, &view, TEST_BLUE);
}

static void ties_go_to_the_later_sprite_through_reuse_and_growth(void **state) {
    static const myr_sort sorts[] = {MYR_SORT_DEPTH, MYR_SORT_Y, MYR_SORT_NONE};
    test_stage *stage = *state;
    myr_view view = test_view(stage, 8, 8);
    for (size_t s = 0; s < MYR_COUNT_OF(sorts); s++) {
        myr_layer layer = test_layer(stage, &(myr_layer_desc){.sort = sorts[s]});
        myr_sprites pool = test_pool_in(layer, &(myr_sprites_desc){.capacity = 4});
        myr_sprite oldest = add_at_depth(pool, TEST_RED, 0);
        add_at_depth(pool, TEST_GREEN, 0);
        assert_front(stage, &view, TEST_GREEN);
        assert_ok(myr_sprite_remove(pool, oldest));
        myr_sprite blue = add_at_depth(pool, TEST_BLUE, 0);
        assert_front(stage, &view, TEST_BLUE);

        myr_sprite_span far = test_add_run(pool, 70000, &(myr_sprite_desc){.position.x = 99}, NULL);
        assert_front(stage, &view, TEST_BLUE);
        myr_sprite white = add_at_depth(pool, TEST_WHITE, 0);
        assert_ok(myr_sprites_remove(pool, far));
        myr_sprite_desc red = test_box(all, TEST_RED);
        myr_sprite_span reds = test_add_run(pool, 300, &red, NULL);
        assert_front(stage, &view, TEST_RED);
        assert_ok(myr_sprites_remove(pool, reds));
        assert_front(stage, &view, TEST_WHITE);
        assert_ok(myr_sprite_remove(pool, white));
        assert_ok(myr_sprite_remove(pool, blue));
        assert_front(stage, &view, TEST_GREEN);
        assert_ok(myr_layer_destroy(layer));
    }
}

static void sorts_by_the_pivots_y_plus_depth_or_not_at_all(void **state) {
    myr_view view = test_view(*state, 8, 8);
    myr_layer layer = test_layer(*state, &(myr_layer_desc){.sort = MYR_SORT_Y});
    myr_sprites pool = test_pool_in(layer, NULL);
    /* The red one's foot is lower, though its centre is higher. */
    myr_sprite_desc red = {
        .position = {4, 10}, .size = {40, 40}, .pivot = {0, 0.5F}, .color = TEST_RED, .depth = 1};
    test_add(pool, red);
    myr_sprite green = test_add(
        pool, (myr_sprite_desc){.position = {4, 6}, .size = {40, 40}, .color = TEST_GREEN});
    assert_front(*state, &view, TEST_RED);
    view.camera.rotation = (float)TEST_PI;
    assert_front(*state, &view, TEST_RED);
    assert_ok(myr_sprite_set_depth(pool, green, 4.5F));
    assert_front(*state, &view, TEST_RED);
    assert_ok(myr_sprite_set_depth(pool, green, 5.5F));
    assert_front(*state, &view, TEST_GREEN);

    assert_ok(myr_sprite_set_depth(pool, green, -1));
    assert_ok(myr_layer_configure(layer, &(myr_layer_desc){.sort = MYR_SORT_NONE}));
    assert_front(*state, &view, TEST_GREEN);
    assert_ok(myr_layer_configure(layer, NULL));
    assert_front(*state, &view, TEST_RED);
}

static void layers_go_by_order_then_creation_or_by_the_views_list(void **state) {
    myr_view view = test_view(*state, 8, 8);
    myr_layer red = test_layer(*state, &(myr_layer_desc){.order = 5});
    myr_layer green = test_layer(*state, &(myr_layer_desc){.order = INT32_MIN});
    add_at_depth(test_pool_in(red, NULL), TEST_RED, -100);
    add_at_depth(test_pool_in(green, NULL), TEST_GREEN, 100);
    assert_front(*state, &view, TEST_RED);
    assert_ok(myr_layer_configure(green, &(myr_layer_desc){.order = 5}));
    assert_front(*state, &view, TEST_GREEN);
    assert_ok(myr_layer_configure(green, &(myr_layer_desc){.order = 5, .hidden = true}));
    assert_front(*state, &view, TEST_RED);
    assert_ok(myr_layer_configure(green, &(myr_layer_desc){.order = 5}));

    myr_view listed = view;
    listed.layers = (myr_layer[]){green, red};
    listed.layer_count = 2;
    assert_front(*state, &listed, TEST_RED);
    listed.layer_count = 1;
    assert_front(*state, &listed, TEST_GREEN);

    assert_ok(myr_layer_destroy(red));
    myr_layer blue = test_layer(*state, &(myr_layer_desc){.order = 5});
    add_at_depth(test_pool_in(blue, NULL), TEST_BLUE, 0);
    assert_front(*state, &view, TEST_BLUE);
}

static void a_layer_holds_its_most_pools(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, MYR_MAX_LAYER_SOURCES, 1);
    myr_layer layer = test_layer(stage, NULL);
    test_picture expected = test_plain_picture(stage, MYR_MAX_LAYER_SOURCES, 1, TEST_BLACK);
    for (uint32_t i = 0; i < MYR_MAX_LAYER_SOURCES; i++) {
        expected.pixels[i] = myr_rgb(0x800000 + i);
        test_add(test_pool_in(layer, NULL),
                 test_box((myr_rect){(float)i, 0, 3, 1}, expected.pixels[i]));
    }
    assert_no_id(stage, myr_sprites_create(layer, NULL), MYR_ERROR_LIMIT, "256");
    assert_same_picture(test_draw(stage, &view), expected, 0);
}

/* Pool number p swizzles its colours in one of six ways, and dims them by its own constant. All
 * use the same names. The canvas is given tints that are already changed so. */
static void interleaves_20_differently_shaded_pools(void **state) {
    static const char *const swizzles[] = {"rgb", "rbg", "grb", "gbr", "brg", "bgr"};
    enum { EACH = 40 };
    test_stage *stage = *state;
    myr_view view = test_view(stage, 160, 120);
    test_scenery scenery = test_scenery_begin(stage, &view, 20);
    myr_layer layer = test_layer(stage, NULL);
    myr_sprite_desc *sprites = test_scatter(&scenery, (myr_layer_desc){0}, SHADED_POOLS * EACH, 40);
    for (size_t p = 0; p < SHADED_POOLS; p++) {
        const char *swizzle = swizzles[p % 6];
        size_t parts = SHADED_POOLS + 5 - p;
        char wgsl[256];
        snprintf(wgsl, sizeof wgsl,
                 "const level = %zu.0 / 25.0;\n"
                 "fn dim(color: vec3f) -> vec3f { return color.%s * level; }\n"
                 "fn shade(pixel: myr_pixel) -> vec4f {\n"
                 "    return vec4f(dim(pixel.color.rgb), pixel.color.a);\n"
                 "}\n",
                 parts, swizzle);
        myr_sprites pool = test_pool_in(layer, &(myr_sprites_desc){.wgsl = wgsl});
        for (myr_sprite_desc *sprite = &sprites[p * EACH]; sprite < &sprites[(p + 1) * EACH];
             sprite++) {
            uint8_t levels['r' + 1] = {0};
            for (size_t c = 0; c < 3; c++)
                levels[(size_t) "rgb"[c]] = (uint8_t)test_random_below(&scenery.seed, 11);
            uint8_t alpha = sprite->color.a;
            sprite->image = (myr_image){0};
            sprite->color =
                (myr_color){25 * levels['r'], 25 * levels['g'], 25 * levels['b'], alpha};
            test_add(pool, *sprite);
            sprite->color =
                (myr_color){parts * levels[(size_t)swizzle[0]], parts * levels[(size_t)swizzle[1]],
                            parts * levels[(size_t)swizzle[2]], alpha};
        }
    }
    test_canvas_draw(&scenery.canvas, (myr_layer_desc){0}, sprites, (size_t)SHADED_POOLS * EACH);
    assert_matches(test_draw(stage, &view), &scenery.canvas);
}

/* Each sprite takes a generation, so a busy program runs through them all in hours. */
static void layers_tie_in_order_when_generations_wrap(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 1, 1);
    stage->context->ids.last_generation = UINT32_MAX - 3;
    test_add(test_pool(stage, NULL), test_box((myr_rect){0, 0, 1, 1}, TEST_RED));
    test_add(test_pool(stage, NULL), test_box((myr_rect){0, 0, 1, 1}, TEST_GREEN));
    assert_pixel(test_draw(stage, &view), 0, 0, TEST_GREEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test_both(any_greater_depth_is_in_front),
        stage_test_both(ties_go_to_the_later_pool),
        stage_test_both(ties_go_to_the_later_sprite_through_reuse_and_growth),
        stage_test_both(sorts_by_the_pivots_y_plus_depth_or_not_at_all),
        stage_test_both(layers_go_by_order_then_creation_or_by_the_views_list),
        stage_test_both(a_layer_holds_its_most_pools),
        stage_test_both(interleaves_20_differently_shaded_pools),
        stage_test(layers_tie_in_order_when_generations_wrap),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
