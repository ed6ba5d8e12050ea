#include "support/scenery.h"

static bool hits(const myr_view *view, float x, float y, myr_sprites pool, myr_sprite sprite) {
    myr_sprite_hit hit = test_pick(view, x, y);
    return MYR_IS_SAME(hit.pool, pool) && MYR_IS_SAME(hit.sprite, sprite);
}

static bool misses(const myr_view *view, float x, float y) {
    myr_sprite_hit hit = test_pick(view, x, y);
    return MYR_IS_NULL(hit.pool) && MYR_IS_NULL(hit.sprite);
}

static void honours_rotation(void **state) {
    myr_view view = test_view(*state, 128, 128);
    view.camera.center = (myr_dvec2){0, 0};
    assert_true(misses(&view, 64, 64));
    myr_sprites pool = test_pool(*state, NULL);
    assert_true(misses(&view, 64, 64));
    myr_sprite bar =
        test_add(pool, (myr_sprite_desc){.size = {100, 10}, .rotation = (float)TEST_PI / 2});
    assert_true(hits(&view, 64, 64 + 40, pool, bar));
    assert_true(misses(&view, 64 + 40, 64));
    assert_int_equal(myr_sprites_count(test_pick(&view, 64, 64).pool), 1);
}

static void passes_through_what_is_transparent_or_hidden(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 40, 10);
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite_desc desc = test_box((myr_rect){0, 0, 40, 10}, TEST_WHITE);
    myr_sprite below = test_add(pool, desc);
    test_picture texels = {4, 1, (myr_color[]){TEST_RED, TEST_CLEAR, {9, 9, 9, 25}, {9, 9, 9, 26}}};
    desc.image = test_image(stage, texels, &(myr_image_desc){.filter = MYR_FILTER_NEAREST});
    myr_sprite above = test_add(pool, desc);
    assert_true(hits(&view, 9.9F, 5, pool, above));
    assert_true(hits(&view, 10, 5, pool, below));
    assert_true(hits(&view, 25, 5, pool, below));
    assert_true(hits(&view, 35, 5, pool, above));

    assert_ok(myr_sprite_set_image(pool, above, test_shape(stage, (myr_shape_desc){0})));
    assert_true(hits(&view, 20, 5, pool, above));
    assert_true(hits(&view, 1, 0, pool, below));
    assert_ok(myr_sprite_set_additive(pool, above, true));
    assert_true(hits(&view, 20, 5, pool, above));
    assert_ok(myr_sprite_set_color(pool, above, (myr_color){255, 255, 255, 20}));
    assert_true(hits(&view, 20, 5, pool, below));
    assert_ok(myr_sprite_set_hidden(pool, below, true));
    assert_true(misses(&view, 20, 5));
}

static void honours_layers_clips_and_the_viewport(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 64, 64);
    view.viewport = (myr_region){16, 16, 32, 32};
    myr_sprite_desc huge = test_box((myr_rect){-100, -100, 300, 300}, TEST_WHITE);
    myr_layer front = test_layer(stage, &(myr_layer_desc){.order = 1, .clip = {0, 0, 8, 32}});
    myr_layer back = test_layer(stage, NULL);
    myr_sprites front_pool = test_pool_in(front, NULL), back_pool = test_pool_in(back, NULL);
    myr_sprite front_sprite = test_add(front_pool, huge);
    huge.depth = 5;
    myr_sprite back_sprite = test_add(back_pool, huge);
    assert_true(hits(&view, 23, 20, front_pool, front_sprite));
    assert_true(hits(&view, 24, 20, back_pool, back_sprite));
    assert_true(misses(&view, 15.9F, 20));
    assert_true(misses(&view, 48, 20));
    assert_true(misses(&view, -1e9F, 1e9F));

    myr_view listed = view;
    listed.layers = &front;
    listed.layer_count = 1;
    assert_true(misses(&listed, 24, 20));
    assert_ok(myr_layer_configure(front, &(myr_layer_desc){.order = 1, .hidden = true}));
    assert_true(hits(&view, 23, 20, back_pool, back_sprite));
}

static void a_sprite_removed_since_is_not_reported(void **state) {
    myr_view view = test_view(*state, 8, 8);
    myr_sprites pool = test_pool(*state, NULL);
    myr_sprite_desc desc = test_box((myr_rect){0, 0, 8, 8}, TEST_WHITE);
    myr_sprite first = test_add(pool, desc);
    myr_readback picks[2] = {myr_sprite_pick(&view, (myr_vec2){4, 4})};
    assert_ok(myr_sprite_remove(pool, first));
    test_add(pool, desc);
    picks[1] = myr_sprite_pick(&view, (myr_vec2){4, 4});
    for (size_t i = 0; i < MYR_COUNT_OF(picks); i++) {
        myr_sprite_hit hit;
        assert_ok(myr_readback_take(picks[i], &hit, sizeof hit));
        assert_true(MYR_IS_NULL(hit.pool) && MYR_IS_NULL(hit.sprite));
        if (i == 0)
            assert_ok(myr_sprites_destroy(pool));
    }
}

static void finds_the_one_solid_sprite_under_a_faint_pile(void **state) {
    myr_view view = test_view(*state, 8, 8);
    myr_sprites pool = test_pool(*state, NULL);
    myr_sprite_desc faint = test_box((myr_rect){0, 0, 8, 8}, (myr_color){255, 255, 255, 3});
    myr_sprite solid = myr_sprite_at(test_add_run(pool, 200000, &faint, NULL), 77);
    assert_ok(myr_sprite_set_color(pool, solid, TEST_RED));
    assert_true(hits(&view, 4, 4, pool, solid));
}

static void agrees_with_the_cpu_on_random_scenes(void **state) {
    enum { SPRITES = 300, PICKS = 60 };
    for (uint64_t seed = 0; seed < 3; seed++) {
        myr_view view = test_random_view(*state, seed);
        test_scenery scenery = test_scenery_begin(*state, &view, seed);
        myr_layer_desc layer = {.sort = (myr_sort)seed, .parallax = {0.3F, 0.1F}};
        myr_sprite ids[1 + SPRITES] = {{0}};
        myr_sprites pool = test_scenery_add(
            &scenery, layer, test_scatter(&scenery, layer, SPRITES, 40), SPRITES, ids + 1);
        int found = 0;
        for (int i = 0; i < PICKS; i++) {
            uint32_t x = test_random_below(&scenery.seed, scenery.canvas.width);
            uint32_t y = test_random_below(&scenery.seed, scenery.canvas.height);
            myr_sprite expected = ids[scenery.canvas.fronts[y * scenery.canvas.width + x]];
            myr_sprite picked = test_pick(&view, (float)x + 0.9F, (float)y + 0.1F).sprite;
            assert_true(MYR_IS_SAME(picked, expected));
            found += !MYR_IS_NULL(picked);
        }
        assert_in_range(found, PICKS / 4, PICKS - 1);
        assert_ok(myr_sprites_destroy(pool));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(honours_rotation),
        stage_test(passes_through_what_is_transparent_or_hidden),
        stage_test(honours_layers_clips_and_the_viewport),
        stage_test(a_sprite_removed_since_is_not_reported),
        stage_test(finds_the_one_solid_sprite_under_a_faint_pile),
        stage_test(agrees_with_the_cpu_on_random_scenes),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
