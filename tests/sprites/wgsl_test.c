/* Users' WGSL, as docs/wgsl.md describes it. */
#include "support/records.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static myr_sprite_span fill(myr_sprites pool, uint32_t count, const myr_sprite_desc *common,
                            const char *wgsl) {
    myr_sprite_span run = myr_sprites_fill(pool, count, common, wgsl);
    assert_false(MYR_IS_NULL(run.first));
    assert_int_equal(run.count, count);
    return run;
}

static void update_gets_and_sets_every_attribute(void **state) {
    static const char wgsl[] =
        TEST_DATA_WGSL "fn update(s: u32, dt: f32) {\n"
                       "    myr_set_position(s, myr_position(s).yx);\n"
                       "    myr_set_velocity(s, myr_velocity(s) * dt * 128.0);\n"
                       "    myr_set_size(s, myr_size(s).yx);\n"
                       "    myr_set_pivot(s, -myr_pivot(s));\n"
                       "    myr_set_rotation(s, myr_rotation(s) * 0.5);\n"
                       "    myr_set_spin(s, myr_spin(s) + 2.0);\n"
                       "    myr_set_scale(s, myr_scale(s) * 2.0);\n"
                       "    myr_set_depth(s, -myr_depth(s));\n"
                       "    myr_set_color(s, myr_color(s).gbra);\n"
                       "    myr_set_flip(s, myr_flip(s) ^ 1u);\n"
                       "    myr_set_additive(s, !myr_additive(s));\n"
                       "    myr_set_hidden(s, !myr_hidden(s));\n"
                       "    let data = myr_data(s);\n"
                       "    myr_set_data(s, Data(myr_image(s), data.place.zxy, data.level - 1));\n"
                       "    myr_set_image(s, data.tag);\n"
                       "}\n";
    enum { COUNT = 300 };
    myr_view view = test_view(*state, 128, 128);
    test_scenery scenery = test_scenery_begin(*state, &view, 1);
    test_record *records = test_random_records(&scenery, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        records[i].data.tag = scenery.images[i % TEST_SCENE_IMAGES].index;
    myr_sprites pool = test_pool(*state, &(myr_sprites_desc){.wgsl = wgsl});
    myr_sprite_arrays arrays = test_strided_arrays(records, TEST_ALL_ATTRIBUTES);
    myr_sprite_span run = test_add_run(pool, COUNT, NULL, &arrays);
    assert_ok(myr_step(scenery.stage->context, TEST_STEP));

    for (size_t i = 0; i < COUNT; i++) {
        myr_sprite_desc old = records[i].sprite;
        test_data data = records[i].data;
        records[i].sprite =
            (myr_sprite_desc){.image = scenery.images[i % TEST_SCENE_IMAGES],
                              .position = {old.position.y + old.velocity.x / 32,
                                           old.position.x + old.velocity.y / 32},
                              .velocity = {old.velocity.x * 2, old.velocity.y * 2},
                              .size = {old.size.y, old.size.x},
                              .pivot = {-old.pivot.x, -old.pivot.y},
                              .rotation = old.rotation / 2 + (old.spin + 2) / 64,
                              .spin = old.spin + 2,
                              .scale = old.scale * 2,
                              .depth = -old.depth,
                              .color = {old.color.g, old.color.b, old.color.r, old.color.a},
                              .flip = (myr_flip)(old.flip ^ 1),
                              .additive = !old.additive,
                              .hidden = !old.hidden};
        records[i].data = (test_data){
            old.image.index, {data.place[2], data.place[0], data.place[1]}, data.level - 1};
    }
    assert_records(*state, pool, run, records);
    test_canvas_draw_records(&scenery.canvas, records, COUNT);
    assert_matches(test_draw(*state, &view), &scenery.canvas);
}

static void structs_lie_in_order_without_padding(void **state) {
    static const char wgsl[] =
        "/* struct Data { wrong: f32 } */\n"
        "struct Uniforms { one: f32, three: vec3f, pairs: array<vec2<i32>, 2>, // a, b: f32\n"
        "                  rest: array<u32, 1016>, }\n"
        "struct Data {\r\n  tag: u32,\r\n  places: array<vec3<f32>, 2>,\r\n  sums: vec4i,\r\n"
        "  rest: array<f32, 53>\r\n}\r\n"
        "fn update(sprite: u32, dt: f32) {\n"
        "    var data = myr_data(sprite);\n"
        "    let given = myr_uniforms();\n"
        "    data.tag += given.rest[1015];\n"
        "    data.places[1] += data.places[0] + given.three * given.one;\n"
        "    data.sums += vec4i(given.pairs[0], given.pairs[1]);\n"
        "    data.rest[52] += 1.0;\n"
        "    myr_set_data(sprite, data);\n"
        "}\n";
    struct {
        float one, three[3];
        int32_t pairs[2][2];
        uint32_t rest[1016];
    } uniforms = {2, {10, 20, 30}, {{-1, 2}, {-3, 4}}, {[1015] = 1000}};
    struct {
        uint32_t tag;
        float places[2][3];
        int32_t sums[4];
        float rest[53];
    } data = {7, {{1, 2, 3}}, {0}, {9}},
      expected = {1007, {{1, 2, 3}, {22, 44, 66}}, {-1, 2, -3, 4}, {9, [52] = 2}};
    test_stage *stage = *state;
    myr_sprites pool = test_pool(stage, &(myr_sprites_desc){.wgsl = wgsl, .data_size = 256});
    myr_sprite sprite =
        myr_sprite_at(test_add_run(pool, 9, &(myr_sprite_desc){.data = &data}, 0), 8);
    /* The first step sees zeros. */
    assert_ok(myr_step(stage->context, TEST_STEP));
    assert_ok(myr_sprites_set_uniforms(pool, &uniforms, sizeof uniforms));
    assert_ok(myr_step(stage->context, TEST_STEP));
    assert_refused(stage, myr_sprites_set_uniforms(pool, &uniforms, 12), MYR_ERROR_ARGUMENT,
                   "4096");
    test_read_sprites(pool, test_span_of(sprite), MYR_ATTRIBUTE_DATA, &data, sizeof data);
    assert_memory_equal(&data, &expected, sizeof data);
}

static void update_sees_the_clock_and_its_neighbours(void **state) {
    static const char wgsl[] =
        "struct Data { next: u32, living: u32, step: u32, time: f32 }\n"
        "var<private> living = 0u;\n"
        "fn update(sprite: u32, dt: f32) {\n"
        "    for (var i = 0u; i < myr_sprite_limit(); i++) { living += u32(myr_is_alive(i)); }\n"
        "    let next = myr_data(sprite).next;\n"
        "    myr_set_position(sprite, myr_previous_position(next));\n"
        "    myr_set_data(sprite, Data(next, living, myr_step_number(), myr_time()));\n"
        "}\n";
    enum { RING = 600 };
    test_stage *stage = *state;
    struct {
        uint32_t next, living, step;
        float time;
    } data[RING] = {{0}};
    myr_vec2 positions[RING];
    myr_sprites pool = test_pool(stage, &(myr_sprites_desc){.wgsl = wgsl});
    myr_sprite_span gone = test_add_run(pool, 50, NULL, NULL);
    myr_sprite_span ring = test_add_run(pool, RING, NULL, NULL);
    assert_ok(myr_sprites_remove(pool, gone));
    for (uint32_t i = 0; i < RING; i++) {
        data[i].next = myr_sprite_at(ring, (i + RING - 1) % RING).index;
        positions[i] = (myr_vec2){(float)i, 0};
    }
    assert_ok(
        myr_sprites_write(pool, ring, &(myr_sprite_arrays){.positions = positions, .data = data}));
    assert_ok(myr_step(stage->context, 2.5 * TEST_STEP));
    test_read_sprites(pool, ring, MYR_ATTRIBUTE_POSITION, positions, sizeof *positions);
    test_read_sprites(pool, ring, MYR_ATTRIBUTE_DATA, data, sizeof *data);
    double steps = ceil(myr_time(stage->context) / TEST_STEP);
    for (uint32_t i = 0; i < RING; i++) {
        assert_near(positions[i].x, (i + RING - 3) % RING, 0);
        assert_int_equal(data[i].living, RING);
        assert_near(data[i].step, steps, 0);
        assert_near(data[i].time, steps * TEST_STEP, 0);
    }
}

static void fill_sets_up_new_sprites_only(void **state) {
    enum { COUNT = 70000 };
    test_stage *stage = *state;
    myr_sprites pool =
        test_pool(stage, &(myr_sprites_desc){.wgsl = TEST_DATA_WGSL
                                             "fn twice(n: u32) -> u32 { return 2 * n; }"});
    myr_view view = test_view(stage, 1, 1);
    test_scenery scenery = test_scenery_begin(stage, &view, 1);
    test_record *olds = test_random_records(&scenery, 2), *common = &olds[1];
    myr_sprite old = test_add(pool, olds[0].sprite);
    myr_sprite_span run =
        fill(pool, COUNT, &common->sprite,
             "fn fill(sprite: u32, n: u32) {\n"
             "    myr_set_position(sprite, myr_position(sprite) + f32(n));\n"
             "    if n % 2 == 1 { myr_set_color(sprite, myr_hsv(0.5, 1.0, 0.2)); }\n"
             "    myr_set_data(sprite, Data(twice(n), vec3f(), i32(sprite)));\n"
             "}\n");
    assert_ok(myr_sprite_set_color(pool, myr_sprite_at(run, 1), TEST_RED));
    test_record *expected = test_scratch(stage, COUNT, sizeof *expected);
    for (uint32_t n = 0; n < COUNT; n++) {
        expected[n] = (test_record){common->sprite, {2 * n, {0}, (int32_t)(run.first.index + n)}};
        expected[n].sprite.position.x += (float)n;
        expected[n].sprite.position.y += (float)n;
        if (n % 2)
            expected[n].sprite.color = n == 1 ? TEST_RED : myr_hsv(0.5F, 1, 0.2F);
    }
    assert_records(stage, pool, run, expected);
    assert_records(stage, pool, test_span_of(old), olds);
}

static void filled_sprites_are_in_place_between_steps(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 16, 2);
    myr_image frames[] = {test_image(stage, test_plain_picture(stage, 2, 2, TEST_BLUE), NULL),
                          test_image(stage, test_plain_picture(stage, 2, 2, TEST_RED), NULL)};
    myr_sprite_desc common = {.velocity = {640, 0}, .animation_time = 0.08F};
    common.image = test_keep_image(
        stage, myr_image_create_animation(
                   stage->context, &(myr_animation_desc){.frames = frames, .frame_count = 2}));
    myr_sprites pool = test_pool(stage, NULL);
    test_add(pool, (myr_sprite_desc){.position = {-99, 0}, .velocity = {1, 0}});
    assert_ok(myr_step(stage->context, 7.5 * TEST_STEP));
    fill(pool, 2, &common,
         "fn fill(sprite: u32, n: u32) {\n"
         "    myr_set_position(sprite, vec2f(5.0 + 6.0 * f32(n), 1.0));\n"
         "    myr_set_animation_time(sprite, myr_animation_time(sprite) * f32(n + 1));\n"
         "}\n");
    test_picture picture = test_draw(stage, &view);
    assert_pixel(picture, 4, 0, TEST_BLUE);
    assert_red_bounds(picture, 10, 0, 2, 2);
}

/* Shaders leave out the kinds of image that a layer's pools were never given. */
static void code_may_set_an_image_that_the_pool_has_not_met(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 64, 32);
    myr_layer layer = test_layer(stage, NULL);
    myr_sprites_desc desc = {.wgsl = "struct Data { image: u32 }"};
    myr_sprites filled = test_pool_in(layer, &desc);
    desc.wgsl = "struct Data { image: u32 }\n"
                "fn update(s: u32, dt: f32) { myr_set_image(s, myr_data(s).image); }";
    myr_sprites updated = test_pool_in(layer, &desc);
    test_add(test_pool_in(layer, NULL), test_box((myr_rect){0, 0, 1, 1}, TEST_GREEN));

    myr_image star = test_shape(stage, (myr_shape_desc){.shape = MYR_SHAPE_STAR});
    myr_sprite_span run =
        fill(filled, 1, &(myr_sprite_desc){.position = {16, 16}, .data = &star.index},
             "fn fill(s: u32, n: u32) { myr_set_image(s, myr_data(s).image); }");
    assert_near(test_measure_red(test_draw(stage, &view)).total,
                5 * 0.45 * 16 * 16 * sin(TEST_PI / 5), 5);
    assert_ok(myr_sprites_remove(filled, run));

    myr_sprite sprite = test_add(updated, (myr_sprite_desc){.position = {48, 16}});
    test_draw(stage, &view);
    myr_image red = test_image(stage, test_plain_picture(stage, 6, 4, TEST_RED), NULL);
    assert_ok(myr_sprite_set_data(updated, sprite, &red.index));
    assert_ok(myr_step(stage->context, TEST_STEP));
    assert_int_equal(test_count_color(test_draw(stage, &view), TEST_RED), 6 * 4);
}

#define RANDOMS 4096

static myr_vec2 *random_numbers(test_stage *stage, myr_layer layer) {
    myr_sprites pool = test_pool_in(layer, NULL);
    myr_vec2 *numbers = test_scratch(stage, RANDOMS, sizeof *numbers);
    myr_sprite_span run =
        fill(pool, RANDOMS, NULL,
             "fn fill(sprite: u32, n: u32) {\n"
             "    myr_set_position(sprite, vec2f(myr_random(n, 0), myr_random(n, 1)));\n"
             "}\n");
    test_read_sprites(pool, run, MYR_ATTRIBUTE_POSITION, numbers, sizeof *numbers);
    return numbers;
}

static void random_numbers_are_even_and_follow_the_seed(void **state) {
    myr_vec2 *numbers = random_numbers(*state, test_layer(*state, NULL));
    assert_memory_equal(random_numbers(*state, test_layer(*state, NULL)), numbers,
                        RANDOMS * sizeof *numbers);
    myr_context *other = myr_context_create(&(myr_context_desc){.seed = 1ULL << 40}, NULL);
    myr_vec2 *others = random_numbers(*state, myr_layer_create(other, NULL));
    myr_context_destroy(other);

    int cells[4][4] = {{0}}, shared = 0;
    for (size_t i = 0; i < RANDOMS; i++) {
        assert_true(numbers[i].x >= 0 && numbers[i].x < 1 && numbers[i].y >= 0 && numbers[i].y < 1);
        cells[(int)(numbers[i].x * 4)][(int)(numbers[i].y * 4)]++;
        shared += numbers[i].x == others[i].x;
    }
    for (int i = 0; i < 16; i++)
        assert_in_range(cells[i / 4][i % 4], 256 - 64, 256 + 64);
    assert_in_range(shared, 0, 1);
}

/* The uniform chooses what to show. */
static void shade_is_told_about_its_pixel(void **state) {
    static const char wgsl[] =
        "struct Data { level: f32 }\n"
        "struct Uniforms { show: u32, start: f32 }\n"
        "fn shade(pixel: myr_pixel) -> vec4f {\n"
        "    switch myr_uniforms().show {\n"
        "        case 0u: { return vec4f(pixel.uv, myr_data(pixel.sprite).level, 1.0); }\n"
        "        case 1u: { return vec4f(pixel.position * 2.0 / 255.0, 0.0, 1.0); }\n"
        "        case 2u: { return vec4f(-pixel.uv_dx.y, pixel.uv_dy.x, pixel.uv_dx.x, 1.0); }\n"
        "        case 3u: { return vec4f(pixel.color.rga, 1.0); }\n"
        "        case 4u: { return myr_sample(pixel, vec2f(1.0 - pixel.uv.x, 0.5)); }\n"
        "        default: { return vec4f(1.0, 1.0, 1.0, myr_time() - myr_uniforms().start); }\n"
        "    }\n"
        "}\n";
    static const myr_color expected[] = {{32, 217, 51, 255},  {15, 13, 0, 255}, {26, 64, 0, 255},
                                         {200, 50, 102, 255}, {0, 0, 51, 255},  {30, 30, 30, 255}};
    test_stage *stage = *state;
    myr_view view = test_view(stage, 32, 32);
    view.viewport = (myr_region){8, 4, 20, 20};
    view.camera.center = (myr_dvec2){10, 10};
    myr_sprites pool = test_pool(stage, &(myr_sprites_desc){.wgsl = wgsl});
    test_add(pool, (myr_sprite_desc){.hidden = true});
    test_picture texels = {2, 1, (myr_color[]){{200, 100, 0, 204}, {0, 0, 255, 51}}};
    /* Turned, it covers x from 6 to 16, and y from 6 to 10. */
    test_add(pool,
             (myr_sprite_desc){.image = test_image(stage, texels,
                                                   &(myr_image_desc){.filter = MYR_FILTER_NEAREST}),
                               .position = {11, 8},
                               .size = {4, 10},
                               .rotation = (float)TEST_PI / 2,
                               .color = {255, 128, 255, 128},
                               .data = &(float){0.2F}});
    struct {
        uint32_t show;
        float start;
    } uniforms = {0, (float)myr_time(stage->context)};
    assert_ok(myr_step(stage->context, 7.5 * TEST_STEP));
    for (; uniforms.show < MYR_COUNT_OF(expected); uniforms.show++) {
        assert_ok(myr_sprites_set_uniforms(pool, &uniforms, sizeof uniforms));
        assert_pixel_near(test_draw(stage, &view), 8 + 7, 4 + 6, expected[uniforms.show], 1);
    }
}

static void a_pick_passes_through_what_shade_clears(void **state) {
    myr_view view = test_view(*state, 8, 8);
    myr_sprites_desc desc = {.wgsl = "fn shade(pixel: myr_pixel) -> vec4f {"
                                     "    return vec4f(1.0, 0.0, 0.0, step(0.5, pixel.uv.x));"
                                     "}"};
    myr_sprite sprite =
        test_add(test_pool(*state, &desc), test_box((myr_rect){0, 0, 8, 8}, TEST_WHITE));
    assert_true(MYR_IS_SAME(test_pick(&view, 4, 4).sprite, sprite));
    assert_true(MYR_IS_NULL(test_pick(&view, 3, 4).sprite));
}

/* The library's own names, those of another pool, and words that only look forbidden. */
static void ordinary_names_and_comments_are_the_users(void **state) {
    static const char wgsl[] =
        "\xEF\xBB\xBF// No @group(0), discard or myr_nothing here: déjà vu.\n"
        "/* nested /* fn update( */ dpdx(&a[i]) */\n"
        "alias Quad = vec4f;\n"
        "struct Sprite { position: vec2f, main: f32 }\n"
        "const view = 2; const index = 1u; const discarded = 0.0;\n"
        "var<private> pool: array<f32, view>;\n"
        "fn main(at: ptr<function, Sprite>) { (*at).main = 1.0; }\n"
        "fn update_later(my_myr_count: u32) -> u32 { return my_myr_count & index; }\n"
        "fn update(s: u32, dt: f32) { myr_set_depth(s, f32(update_later(s))); }\n"
        "fn shade(p: myr_pixel) -> Quad {\n"
        "    var sprite = Sprite(p.position, discarded);\n"
        "    main(&sprite);\n"
        "    let masks = array(1u, 3u);\n"
        "    pool[update_later(3u & masks[1])] = sprite.main;\n"
        "    return Quad(pool[0], pool[1], f32(p.uv.x > 2.0 && p.uv.y > 2.0), 1.0);\n"
        "}";
    myr_view view = test_view(*state, 2, 2);
    test_add(test_pool(*state, &(myr_sprites_desc){.wgsl = wgsl}), (myr_sprite_desc){.scale = 9});
    assert_pixel(test_draw(*state, &view), 1, 1, TEST_GREEN);
}

/* The library calls WGSL's own functions of these names. */
static void a_built_in_functions_name_is_the_users_too(void **state) {
    static const char wgsl[] =
        "const length = 3.0; const max = 0.25;\n"
        "fn saturate(x: f32) -> f32 { return min(x, max); }\n"
        "fn update(s: u32, dt: f32) { myr_set_depth(s, myr_depth(s) + saturate(length)); }\n"
        "fn shade(p: myr_pixel) -> vec4f { return myr_hsv(1.0 / length, 1.0, 1.0); }";
    test_stage *stage = *state;
    myr_view view = test_view(stage, 2, 2);
    myr_sprites pool = test_pool(stage, &(myr_sprites_desc){.wgsl = wgsl});
    myr_sprite_span run = fill(pool, 1, &(myr_sprite_desc){.scale = 9},
                               "fn round() -> f32 { return length; }\n"
                               "fn fill(s: u32, n: u32) { myr_set_depth(s, round()); }");
    assert_ok(myr_step(stage->context, TEST_STEP));
    float depth = 0;
    test_read_sprites(pool, run, MYR_ATTRIBUTE_DEPTH, &depth, sizeof depth);
    assert_near(depth, 3.25, 0);
    assert_pixel(test_draw(stage, &view), 1, 1, TEST_GREEN);
}

static void values_that_are_not_numbers_hide_only_their_sprite(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 8, 8);
    myr_sprites pool = test_pool(stage, &(myr_sprites_desc){.wgsl = "struct Data { bits: u32 }"});
    test_add(pool, test_box((myr_rect){1, 1, 2, 2}, TEST_RED));
    static const uint32_t bits[] = {0x7FC00000, 0x7F800000, 0xFF800000};
    for (size_t i = 0; i < MYR_COUNT_OF(bits); i++)
        fill(pool, 4, &(myr_sprite_desc){.position = {4, 4}, .scale = 4, .data = &bits[i]},
             "fn fill(sprite: u32, n: u32) {\n"
             "    let bad = bitcast<f32>(myr_data(sprite).bits);\n"
             "    if n == 0 { myr_set_position(sprite, vec2f(bad, 4.0)); }\n"
             "    if n == 1 { myr_set_rotation(sprite, bad); }\n"
             "    if n == 2 { myr_set_scale(sprite, bad); }\n"
             "    if n == 3 { myr_set_image(sprite, myr_data(sprite).bits | 0xFFFFFF); }\n"
             "}\n");
    assert_red_bounds(test_draw(stage, &view), 1, 1, 2, 2);
}

/* See draw/clock.wgsl. */
static void a_branch_on_the_time_takes_no_more_memory_with_each_frame(void **state) {
#if defined(__SANITIZE_ADDRESS__) || !defined(__linux__)
    skip(); /* the sanitizer holds on to freed memory, and other systems count in bytes */
#endif
#define STIR "    c = sin(3.0 * c + c.yzwx) + myr_random(u32(c.x), 1u);\n"
    static const char wgsl[] = "fn shade(pixel: myr_pixel) -> vec4f {\n"
                               "    var c = pixel.color;\n"
                               "    if myr_time() < 1e6 { return c; }\n" STIR STIR STIR STIR STIR
                                   STIR STIR STIR STIR STIR STIR STIR "    return c;\n}";
    test_stage *stage = *state;
    myr_view view = test_view(stage, 2, 2);
    test_add(test_pool(stage, &(myr_sprites_desc){.wgsl = wgsl}), (myr_sprite_desc){.scale = 9});
    long peak_kilobytes[2];
    for (int half = 0; half < 2; half++) {
        for (int frame = 0; frame < 60; frame++) {
            assert_ok(myr_step(stage->context, TEST_STEP));
            assert_pixel(test_draw(stage, &view), 1, 1, TEST_WHITE);
        }
        struct rusage usage;
        assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
        peak_kilobytes[half] = usage.ru_maxrss;
    }
    assert_in_range(peak_kilobytes[1] - peak_kilobytes[0], 0, 10000);
}

/* ---- Mistakes ---- */

typedef struct mistake {
    const char *wgsl;
    const char *place; /* the text that the error points at, where it first occurs */
    const char *words;
} mistake;

#define UPDATE "fn update(sprite: u32, dt: f32) {\n"
#define SHADE "fn shade(pixel: myr_pixel) -> vec4f {\n"

static const mistake mistakes[] = {
    {UPDATE "    let a = 1.0\n    let b = a;\n}", "let b", "expected"},
    {"// déjà\r\n" UPDATE "\t/* é */ myr_set_depth(sprite, hieght);\r\n}", "hieght", "hieght"},
    {UPDATE "    let a = myr_positon(sprite);\n}", "myr_positon", "myr_positon"},
    {UPDATE "    myr_set_depth(sprite, myr_position(sprite));\n}", NULL, "rgument"},
    {UPDATE "    let a = myr_data(sprite);\n}", "myr_data", "ata"},
    {SHADE "    return pixel.colour;\n}", "colour", "colour"},
    {SHADE "    return pixel.color;\n", NULL, "expected"},
    {"\nfn update(sprite: u32) {}", NULL, "update"},
    {"\nfn shade(pixel: myr_pixel) -> f32 { return 1.0; }", NULL, "shade"},
    {SHADE "    myr_set_depth(pixel.sprite, 1.0);\n    return pixel.color;\n}", "myr_set_depth",
     "shade"},
    {"fn mark(s: u32) { myr_set_hidden(s, true); }\nfn help(s: u32) { mark(s); mark(s); }\n" SHADE
     "    help(pixel.sprite);\n    return pixel.color;\n}",
     "myr_set_hidden", "shade"},
    {SHADE "    if pixel.uv.x < 0.5 { discard; }\n    return pixel.color;\n}", "discard",
     "discard"},
    {SHADE "    return dpdx(pixel.color);\n}", "dpdx", "derivatives"},
    {SHADE "    return fwidthFine(pixel.color);\n}", "fwidthFine", "derivatives"},
    {SHADE "    return quadSwapX(pixel.color);\n}", "quadSwapX", "subgroup"},
    {"\nfn myr_mine() {}", "myr_mine", "myr_"},
    {"\n@group(0) @binding(9) var<uniform> level: f32;", NULL, "inding"},
    {"\n@compute @workgroup_size(1) fn main() {}", NULL, "ntry point"},
    {"\nvar<workgroup> total: f32;", NULL, "workgroup"},
    {"fn bump(x: ptr<function, f32>) { *x += 1.0; }\n" UPDATE
     "    var a = array(1.0, 2.0);\n    bump(&a[sprite % 2]);\n    myr_set_depth(sprite, a[0]);\n}",
     "&a", "address"},
    {"struct Pair { x: f32 }\nfn bump(x: ptr<function, f32>) { *x += 1.0; }\n" UPDATE
     "    var v = Pair(dt);\n    bump( & (v.x));\n    myr_set_depth(sprite, v.x);\n}",
     "& (v", "address"},
    {"struct Pair { x: f32 }\nfn bump(x: ptr<function, f32>) { *x += 1.0; }\n" UPDATE
     "    var v = Pair(dt);\n    let at = &v.x; bump(at);\n    myr_set_depth(sprite, v.x);\n}",
     NULL, "address"},
    {"struct Data {\n    on: bool\n}", "on:", "f32"},
    {"struct Uniforms {\n    turn: mat2x2f\n}", "turn", "f32"},
};

/* Without a place, any in the text will do. */
static void assert_points_at(const myr_diagnostic *error, const char *text, const char *place) {
    const char *end = place ? strstr(text, place) : strchr(text, '\0');
    uint32_t line = 1, column = 1;
    for (const char *at = text; at < end; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
    }
    if (place ? error->line != line || error->column != column
              : error->line < 1 || error->line > line || error->column < 1)
        fail_msg("\"%s\" is at %u:%u, not %u:%u, in\n%s", error->message, error->line,
                 error->column, line, column, text);
}

static void names_the_mistake_and_its_place(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 2, 2);
    myr_layer layer = test_layer(stage, NULL);
    test_add(test_pool_in(layer, NULL), test_box((myr_rect){0, 0, 2, 2}, TEST_RED));
    for (size_t i = 0; i < MYR_COUNT_OF(mistakes); i++) {
        myr_sprites_desc desc = {.wgsl = mistakes[i].wgsl, .wgsl_name = i ? "birds.wgsl" : NULL};
        assert_no_id(stage, myr_sprites_create(layer, &desc), MYR_ERROR_SHADER, mistakes[i].words);
        const myr_diagnostic *error = myr_last_error(stage->context);
        assert_string_equal(error->file, i ? "birds.wgsl" : "wgsl");
        assert_points_at(error, desc.wgsl, mistakes[i].place);
    }
    myr_sprites_desc large = {.wgsl = "struct Data { a: f32,\n all: array<f32, 64> }"};
    assert_no_id(stage, myr_sprites_create(layer, &large), MYR_ERROR_LIMIT, "256");
    assert_points_at(myr_last_error(stage->context), large.wgsl, "all");
    large.wgsl = "struct Uniforms { all: array<vec4f, 257> }";
    assert_no_id(stage, myr_sprites_create(layer, &large), MYR_ERROR_LIMIT, "4096");
    myr_sprites_desc padded = {.wgsl = TEST_DATA_WGSL, .data_size = 32};
    assert_no_id(stage, myr_sprites_create(layer, &padded), MYR_ERROR_ARGUMENT, "20");
    assert_ok(myr_step(stage->context, TEST_STEP));
    assert_pixel(test_draw(stage, &view), 1, 1, TEST_RED);
}

static void a_bad_fill_adds_nothing(void **state) {
    static const char typo[] = "fn fill(sprite: u32, n: u32) {\n    myr_set_depth(sprite, m);\n}";
    test_stage *stage = *state;
    myr_view view = test_view(stage, 4, 4);
    myr_sprites pool = test_pool(stage, &(myr_sprites_desc){.wgsl = "\n\n\n" TEST_DATA_WGSL});
    test_add(pool, test_box((myr_rect){2, 2, 1, 1}, TEST_RED));
    myr_sprite_desc large = {.scale = 20};
    assert_no_id(stage, myr_sprites_fill(pool, 9, &large, typo).first, MYR_ERROR_SHADER, "m");
    assert_points_at(myr_last_error(stage->context), typo, "m)");
    assert_no_id(stage, myr_sprites_fill(pool, 9, &large, "fn other() {}").first, MYR_ERROR_SHADER,
                 "fill");
    assert_no_id(stage, myr_sprites_fill(pool, 9, &large, NULL).first, MYR_ERROR_ARGUMENT, "");
    assert_int_equal(myr_sprites_count(pool), 1);
    assert_red_bounds(test_draw(stage, &view), 2, 2, 1, 1);
}

static void private_variables_start_afresh_for_each_shaded_pixel(void **state) {
    static const char wgsl[] =
        "var<private> calls: array<vec2<f32>, 2>; var<private> level = 2; // of green\n"
        "const FULL = 1.0; var<private> blue: f32 = FULL - 1.0;\n"
        "fn shade(pixel: myr_pixel) -> vec4f {\n"
        "    let color = vec4f(calls[1].y, f32(level) / 2.0, blue, 1.0 - f32(pixel.sprite));\n"
        "    calls[1].y += 1.0; level = 0; blue = FULL;\n"
        "    return color;\n"
        "}";
    myr_view view = test_view(*state, 2, 2);
    test_add_run(test_pool(*state, &(myr_sprites_desc){.wgsl = wgsl}), 2,
                 &(myr_sprite_desc){.scale = 9}, NULL);
    assert_pixel(test_draw(*state, &view), 1, 1, TEST_GREEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(update_gets_and_sets_every_attribute),
        stage_test(structs_lie_in_order_without_padding),
        stage_test(update_sees_the_clock_and_its_neighbours),
        stage_test(fill_sets_up_new_sprites_only),
        stage_test(filled_sprites_are_in_place_between_steps),
        stage_test(code_may_set_an_image_that_the_pool_has_not_met),
        stage_test(random_numbers_are_even_and_follow_the_seed),
        stage_test_both(shade_is_told_about_its_pixel),
        stage_test(a_pick_passes_through_what_shade_clears),
        stage_test(ordinary_names_and_comments_are_the_users),
        stage_test(a_built_in_functions_name_is_the_users_too),
        stage_test_both(values_that_are_not_numbers_hide_only_their_sprite),
        stage_test_both(a_branch_on_the_time_takes_no_more_memory_with_each_frame),
        stage_test(names_the_mistake_and_its_place),
        stage_test(a_bad_fill_adds_nothing),
        stage_test_both(private_variables_start_afresh_for_each_shaded_pixel),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
