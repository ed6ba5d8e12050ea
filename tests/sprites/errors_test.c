/* Bad calls name their cause, and change nothing. Mistakes in WGSL are in wgsl_test.c. */
#include "support/records.h"

#include <float.h>
#include <math.h>

#define COUNT 40

/* A pool that must come through whole. */
typedef struct witness {
    test_scenery scenery;
    test_record *records;
    myr_layer layer;
    myr_sprites pool;
    myr_sprite_span run;
    test_picture picture;
} witness;

static witness call_witness(test_stage *stage) {
    myr_view view = test_view(stage, 128, 96);
    witness kept = {.scenery = test_scenery_begin(stage, &view, 1),
                    .layer = test_layer(stage, NULL)};
    kept.records = test_random_records(&kept.scenery, COUNT);
    kept.pool = test_pool_in(kept.layer, &(myr_sprites_desc){.wgsl = TEST_DATA_WGSL});
    myr_sprite_arrays arrays = test_strided_arrays(kept.records, TEST_ALL_ATTRIBUTES);
    kept.run = test_add_run(kept.pool, COUNT, NULL, &arrays);
    kept.picture = test_draw(stage, &view);
    assert_in_range(test_count_color(kept.picture, TEST_BLACK), 0, 128 * 80);
    return kept;
}

static void assert_whole(const witness *kept) {
    test_stage *stage = kept->scenery.stage;
    assert_same_picture(test_read_target(stage, kept->scenery.view.target), kept->picture, 0);
    assert_int_equal(myr_sprites_count(kept->pool), COUNT);
    assert_records(stage, kept->pool, kept->run, kept->records);
    assert_same_picture(test_draw(stage, &kept->scenery.view), kept->picture, 0);
}

#define assert_stale(call, words) assert_refused(stage, call, MYR_ERROR_STALE_ID, words)
#define assert_bad(call, words) assert_refused(stage, call, MYR_ERROR_ARGUMENT, words)
#define assert_not_made(call, words) assert_no_id(stage, call, MYR_ERROR_ARGUMENT, words)

static void a_stale_sprite_is_refused(void **state) {
    test_stage *stage = *state;
    witness kept = call_witness(stage);
    myr_sprites pool = kept.pool;
    myr_sprite removed = test_add(pool, (myr_sprite_desc){0});
    assert_ok(myr_sprite_remove(pool, removed));
    myr_sprite heir = test_add(pool, (myr_sprite_desc){.hidden = true});
    myr_sprite stale[] = {removed, {0}, {UINT32_MAX, heir.generation}};
    myr_sprite_arrays depths = {.depths = (float[COUNT + 2]){0}};
    for (size_t i = 0; i < MYR_COUNT_OF(stale); i++) {
        assert_false(myr_sprite_is_alive(pool, stale[i]));
        for (uint32_t attribute = 0; attribute < TEST_ATTRIBUTES; attribute++)
            assert_stale(test_set_attribute(pool, stale[i], attribute, kept.records), "sprite");
        assert_stale(myr_sprite_set_animation_time(pool, stale[i], 1), "sprite");
        assert_stale(myr_sprite_remove(pool, stale[i]), "sprite");

        myr_sprite_span list = {.count = 2, .list = (myr_sprite[]){kept.run.first, stale[i]}};
        assert_stale(myr_sprites_write(pool, list, &depths), "sprite");
        assert_stale(myr_sprites_remove(pool, list), "sprite");
        assert_no_id(stage, myr_sprites_read(pool, list, MYR_ATTRIBUTE_DEPTH), MYR_ERROR_STALE_ID,
                     "sprite");
    }
    assert_stale(myr_sprites_write(pool, (myr_sprite_span){kept.run.first, COUNT + 1}, &depths),
                 "sprite");
    assert_stale(myr_sprites_remove(pool, (myr_sprite_span){heir, UINT32_MAX}), "sprite");

    myr_sprite_span holed = test_add_run(pool, 3, NULL, NULL);
    assert_ok(myr_sprite_remove(pool, myr_sprite_at(holed, 1)));
    assert_stale(myr_sprites_remove(pool, holed), "sprite");
    myr_sprite rest[] = {heir, myr_sprite_at(holed, 0), myr_sprite_at(holed, 2)};
    assert_ok(myr_sprites_remove(pool, (myr_sprite_span){.count = 3, .list = rest}));
    assert_whole(&kept);
}

static void a_sprite_listed_twice_is_removed_once(void **state) {
    test_stage *stage = *state;
    witness kept = call_witness(stage);
    myr_sprite twice[2] = {test_add(kept.pool, (myr_sprite_desc){0})};
    twice[1] = twice[0];
    assert_ok(myr_sprites_remove(kept.pool, (myr_sprite_span){.count = 2, .list = twice}));
    assert_whole(&kept);
    assert_int_not_equal(myr_sprite_add(kept.pool, NULL).index,
                         myr_sprite_add(kept.pool, NULL).index);
}

static void a_stale_object_is_refused(void **state) {
    test_stage *stage = *state;
    witness kept = call_witness(stage);
    myr_layer layer = test_layer(stage, NULL);
    myr_sprites pool = test_pool_in(layer, NULL);
    myr_sprite sprite = test_add(pool, (myr_sprite_desc){0});
    myr_image image = test_shape(stage, (myr_shape_desc){0});
    myr_view view = test_view(stage, 1, 1);
    assert_ok(myr_layer_destroy(layer));
    assert_ok(myr_image_destroy(image));
    assert_ok(myr_target_destroy(view.target));
    /* These may take the others' places. */
    test_pool(stage, NULL);
    test_shape(stage, (myr_shape_desc){0});
    test_view(stage, 1, 1);

    myr_status stale = MYR_ERROR_STALE_ID;
    assert_stale(myr_layer_configure(layer, NULL), "layer");
    assert_stale(myr_layer_destroy(layer), "layer");
    assert_no_id(stage, myr_sprites_create(layer, NULL), stale, "layer");
    assert_no_id(stage, myr_sprite_add(pool, NULL), stale, "pool");
    assert_stale(myr_sprite_set_depth(pool, sprite, 1), "pool");
    assert_stale(myr_sprites_clear(pool), "pool");
    assert_stale(myr_sprites_destroy(pool), "pool");
    assert_fails(stage, myr_sprites_count(pool) == 0, stale, "pool");

    assert_stale(myr_image_destroy(image), "image");
    assert_stale(myr_sprite_set_image(kept.pool, kept.run.first, image), "image");
    assert_no_id(stage, myr_sprite_add(kept.pool, &(myr_sprite_desc){.image = image}), stale,
                 "image");
    myr_image images[COUNT] = {[COUNT - 1] = image};
    assert_stale(myr_sprites_write(kept.pool, kept.run, &(myr_sprite_arrays){.images = images}),
                 "image");
    myr_animation_desc animation = {.frames = &image, .frame_count = 1};
    assert_no_id(stage, myr_image_create_animation(stage->context, &animation), stale, "image");

    assert_stale(myr_draw(&view), "target");
    assert_no_id(stage, myr_target_read(view.target), stale, "target");
    assert_no_id(stage, myr_sprite_pick(&view, (myr_vec2){0}), stale, "target");
    view = kept.scenery.view;
    view.background = TEST_RED;
    view.layers = (myr_layer[]){kept.layer, layer};
    view.layer_count = 2;
    assert_stale(myr_draw(&view), "layer");
    assert_whole(&kept);
}

/* Tries a record with one bad value in every way; in arrays it comes last, after good ones. */
static void assert_value_refused(witness *kept, uint32_t attribute, size_t offset, float value,
                                 const char *words) {
    test_stage *stage = kept->scenery.stage;
    test_record *records = test_random_records(&kept->scenery, COUNT), *bad = &records[COUNT - 1];
    *(float *)((char *)bad + offset) = value;
    myr_sprite_arrays strided = test_strided_arrays(records, TEST_ALL_ATTRIBUTES);
    myr_sprite_arrays packed = test_packed_arrays(stage, records, COUNT, TEST_ALL_ATTRIBUTES);
    assert_bad(test_set_attribute(kept->pool, kept->run.first, attribute, bad), words);
    assert_bad(myr_sprites_write(kept->pool, kept->run, &strided), words);
    assert_bad(myr_sprites_write(kept->pool, kept->run, &packed), words);
    assert_not_made(myr_sprite_add(kept->pool, &bad->sprite), words);
    assert_not_made(myr_sprites_add(kept->pool, COUNT, &bad->sprite, NULL).first, words);
    assert_not_made(myr_sprites_add(kept->pool, COUNT, NULL, &packed).first, words);
}

static void a_value_that_is_not_finite_is_refused(void **state) {
    static const struct {
        myr_attribute attribute;
        size_t offset;
        const char *words;
    } numbers[] = {
        {MYR_ATTRIBUTE_POSITION, offsetof(myr_sprite_desc, position.x), "position"},
        {MYR_ATTRIBUTE_POSITION, offsetof(myr_sprite_desc, position.y), "position"},
        {MYR_ATTRIBUTE_SIZE, offsetof(myr_sprite_desc, size.y), "size"},
        {MYR_ATTRIBUTE_SCALE, offsetof(myr_sprite_desc, scale), "scale"},
        {MYR_ATTRIBUTE_ROTATION, offsetof(myr_sprite_desc, rotation), "rotation"},
        {MYR_ATTRIBUTE_PIVOT, offsetof(myr_sprite_desc, pivot.y), "pivot"},
        {MYR_ATTRIBUTE_DEPTH, offsetof(myr_sprite_desc, depth), "depth"},
        {MYR_ATTRIBUTE_VELOCITY, offsetof(myr_sprite_desc, velocity.y), "velocit"},
        {MYR_ATTRIBUTE_SPIN, offsetof(myr_sprite_desc, spin), "spin"},
    };
    static const float values[] = {NAN, INFINITY, -INFINITY};
    test_stage *stage = *state;
    witness kept = call_witness(stage);
    for (size_t v = 0; v < MYR_COUNT_OF(values); v++) {
        for (size_t i = 0; i < MYR_COUNT_OF(numbers); i++)
            assert_value_refused(&kept, numbers[i].attribute, numbers[i].offset, values[v],
                                 numbers[i].words);
        assert_bad(myr_sprite_set_animation_time(kept.pool, kept.run.first, values[v]),
                   "animation");
        assert_bad(myr_sprites_set_gravity(kept.pool, (myr_vec2){0, values[v]}), "gravity");
        assert_bad(myr_sprites_set_bounds(kept.pool, MYR_EDGE_WRAP, (myr_rect){values[v], 0, 1, 1}),
                   "bounds");
        assert_bad(myr_step(stage->context, values[v]), "");
    }
    assert_value_refused(&kept, MYR_ATTRIBUTE_SIZE, offsetof(myr_sprite_desc, size), -2, "size");
    assert_value_refused(&kept, MYR_ATTRIBUTE_SCALE, offsetof(myr_sprite_desc, scale), -1, "scale");
    assert_whole(&kept);
}

static void extreme_finite_values_spoil_nothing_else(void **state) {
    test_stage *stage = *state;
    witness kept = call_witness(stage);
    myr_sprites pool = test_pool_in(kept.layer, NULL);
    test_add(pool, (myr_sprite_desc){.position = {FLT_MAX, -FLT_MAX}, .rotation = 1});
    test_add(pool, (myr_sprite_desc){.position = {-3e9F, 50}, .size = {1e9F, 1e9F}});
    test_add(pool, (myr_sprite_desc){.position = {50, 50}, .scale = FLT_MIN, .rotation = 1e30F});
    assert_whole(&kept);

    /* A backdrop far larger than any screen. */
    test_add(pool, (myr_sprite_desc){.size = {1e8F, 1e8F}, .rotation = 1, .depth = 9});
    assert_int_equal(test_count_color(test_draw(stage, &kept.scenery.view), TEST_WHITE), 128 * 96);
}

static void a_count_past_the_limits_is_refused(void **state) {
    test_stage *stage = *state;
    myr_context *context = stage->context;
    witness kept = call_witness(stage);
    myr_adapter_info info;
    assert_ok(myr_context_adapter(context, &info));
    myr_status limit = MYR_ERROR_LIMIT;
    const uint32_t counts[] = {info.max_sprites - COUNT + 1, UINT32_MAX - COUNT + 1, UINT32_MAX};
    for (size_t i = 0; i < MYR_COUNT_OF(counts); i++) {
        assert_no_id(stage, myr_sprites_add(kept.pool, counts[i], NULL, NULL).first, limit,
                     "sprite");
        assert_no_id(
            stage, myr_sprites_fill(kept.pool, counts[i], NULL, "fn fill(s: u32, n: u32) {}").first,
            limit, "sprite");
    }
    myr_sprites_desc roomy = {.capacity = info.max_sprites + 1};
    assert_no_id(stage, myr_sprites_create(kept.layer, &roomy), limit, "sprite");
    myr_target_desc wide = {info.max_target_size + 1, 1};
    assert_no_id(stage, myr_target_create(context, &wide), limit, "target");
    test_picture row = test_plain_picture(stage, MYR_MAX_IMAGE_SIZE + 1, 1, TEST_RED);
    assert_no_id(stage, myr_image_create(context, (myr_pixels){row.pixels, row.width, 1}, NULL),
                 limit, "image");
    assert_whole(&kept);
}

static void a_bad_pool_or_layer_is_refused(void **state) {
    test_stage *stage = *state;
    witness kept = call_witness(stage);
    myr_sprites pool = kept.pool, plain = test_pool_in(kept.layer, NULL);
    myr_sprite sprite = test_add(plain, (myr_sprite_desc){.hidden = true});
    assert_bad(myr_sprite_set_flip(pool, kept.run.first, (myr_flip)4), "flip");
    assert_bad(myr_sprite_set_data(pool, kept.run.first, NULL), "ata");
    assert_bad(myr_sprite_set_data(plain, sprite, &kept.records->data), "Data");
    assert_bad(myr_sprites_set_uniforms(pool, &(float){1}, sizeof(float)), "Uniforms");
    assert_bad(myr_sprites_set_bounds(pool, (myr_edge)3, (myr_rect){0, 0, 1, 1}), "edge");
    assert_bad(myr_sprites_set_bounds(pool, MYR_EDGE_BOUNCE, (myr_rect){0, 0, -1, 1}), "bounds");
    assert_not_made(myr_sprites_create(kept.layer, &(myr_sprites_desc){.edge = MYR_EDGE_WRAP}),
                    "bounds");
    assert_not_made(myr_sprites_read(pool, kept.run, (myr_attribute)99), "attribute");
    assert_not_made(myr_sprites_read(plain, test_span_of(sprite), MYR_ATTRIBUTE_DATA), "Data");

    static const struct {
        myr_layer_desc desc;
        const char *words;
    } layers[] = {{{.sort = (myr_sort)3}, "sort"},
                  {{.blend = (myr_blend)3}, "blend"},
                  {{.parallax.y = NAN}, "parallax"},
                  {{.clip = {0, 0, INFINITY, 1}}, "clip"},
                  {{.clip = {0, 0, 1, -1}}, "clip"}};
    for (size_t i = 0; i < MYR_COUNT_OF(layers); i++) {
        assert_not_made(myr_layer_create(stage->context, &layers[i].desc), layers[i].words);
        assert_bad(myr_layer_configure(kept.layer, &layers[i].desc), layers[i].words);
    }
    assert_whole(&kept);
}

static void a_bad_view_is_refused(void **state) {
    static const struct {
        myr_view view;
        const char *words;
    } views[] = {{{.viewport = {100, 0, 29, 96}}, "viewport"},
                 {{.viewport = {0, UINT32_MAX, 1, 2}}, "viewport"},
                 {{.camera.center.x = NAN}, "camera"},
                 {{.camera.zoom = -1}, "zoom"},
                 {{.camera.rotation = INFINITY}, "camera"},
                 {{.pixel_ratio = NAN}, "ratio"},
                 {{.raster = (myr_raster)3}, "raster"},
                 {{.layer_count = 1}, "layer"}};
    test_stage *stage = *state;
    witness kept = call_witness(stage);
    for (size_t i = 0; i < MYR_COUNT_OF(views); i++) {
        myr_view view = views[i].view;
        view.target = kept.scenery.view.target;
        assert_bad(myr_draw(&view), views[i].words);
        assert_not_made(myr_sprite_pick(&view, (myr_vec2){0}), views[i].words);
    }
    assert_not_made(myr_sprite_pick(&kept.scenery.view, (myr_vec2){NAN, 0}), "");
    assert_not_made(myr_target_create(stage->context, &(myr_target_desc){4, 0}), "target");
    assert_whole(&kept);
}

static void a_bad_image_is_refused(void **state) {
    static const myr_color texels[4];
    static const struct {
        myr_pixels pixels;
        myr_image_desc desc;
        const char *words;
    } pictures[] = {
        {{NULL, 2, 2}, {0}, "null"},
        {{texels, 0, 2}, {0}, "0"},
        {{texels, 2, 2, 7}, {0}, "stride"},
        {{texels, 2, 2}, {.filter = (myr_filter)2}, "filter"},
        {{texels, 2, 2}, {.pivot.x = NAN}, "pivot"},
        {{texels, 2, 2}, {.untrimmed_width = 4, .untrimmed_height = 4, .trim_left = 3}, "trim"},
        {{texels, 2, 2}, {.untrimmed_width = 4, .untrimmed_height = 4, .trim_top = ~0U}, "trim"},
    };
    static const struct {
        myr_shape_desc desc;
        const char *words;
    } shapes[] = {{{.shape = (myr_shape)5}, "shape"},
                  {{.shape = MYR_SHAPE_RING, .inner_radius = 1}, "inner"},
                  {{.shape = MYR_SHAPE_STAR, .points = 2}, "points"},
                  {{.shape = MYR_SHAPE_STAR, .points = 65}, "points"},
                  {{.shape = MYR_SHAPE_BOX, .corner_radius = 1.5F}, "corner"},
                  {{.softness = NAN}, "softness"},
                  {{.glow = 17}, "glow"}};
    test_stage *stage = *state;
    myr_context *context = stage->context;
    witness kept = call_witness(stage);
    for (size_t i = 0; i < MYR_COUNT_OF(pictures); i++)
        assert_not_made(myr_image_create(context, pictures[i].pixels, &pictures[i].desc),
                        pictures[i].words);
    for (size_t i = 0; i < MYR_COUNT_OF(shapes); i++)
        assert_not_made(myr_image_create_shape(context, &shapes[i].desc), shapes[i].words);

    const myr_image *frames = &kept.scenery.images[1];
    myr_image nested = test_keep_image(
        stage, myr_image_create_animation(context, &(myr_animation_desc){frames, 2}));
    const struct {
        myr_animation_desc desc;
        const char *words;
    } animations[] = {{{frames, 0}, "frame"},
                      {{NULL, 2}, "frame"},
                      {{&nested, 1}, "animation"},
                      {{frames, 2, .playback = (myr_playback)3}, "playback"},
                      {{frames, 2, .durations = (float[]){1, -1}}, "frame"},
                      {{frames, 2, .frames_per_second = NAN}, "second"}};
    for (size_t i = 0; i < MYR_COUNT_OF(animations); i++)
        assert_not_made(myr_image_create_animation(context, &animations[i].desc),
                        animations[i].words);
    assert_not_made(myr_image_load_memory(context, NULL, 4, NULL), "");
    assert_no_id(stage, myr_image_load_memory(context, "\x89PNG\r\n\x1A\n\0\0", 10, NULL),
                 MYR_ERROR_FORMAT, "PNG");
    assert_whole(&kept);
}

/* A long, packed array is checked as it is copied. */
static void a_bad_value_at_the_end_of_a_long_array_writes_nothing(void **state) {
    enum { LONG = 5000 };
    test_stage *stage = *state;
    myr_sprites pool = test_pool(stage, NULL);
    myr_vec2 *sizes = test_scratch(stage, LONG, sizeof *sizes);
    myr_vec2 *kept = test_scratch(stage, LONG, sizeof *kept);
    myr_sprite_span run = test_add_run(pool, LONG, NULL, &(myr_sprite_arrays){.sizes = sizes});
    for (size_t i = 0; i < LONG; i++)
        sizes[i] = (myr_vec2){-0.0F, 2};
    const float bad[] = {NAN, INFINITY, -1e-40F};
    for (size_t i = 0; i < MYR_COUNT_OF(bad); i++) {
        sizes[LONG - 1].y = bad[i];
        assert_refused(stage, myr_sprites_write(pool, run, &(myr_sprite_arrays){.sizes = sizes}),
                       MYR_ERROR_ARGUMENT, "size of sprite 4999");
        test_read_sprites(pool, run, MYR_ATTRIBUTE_SIZE, kept, sizeof *kept);
        assert_true(kept[0].y == 0 && kept[LONG - 1].y == 0);
    }
    sizes[LONG - 1].y = 3;
    assert_ok(myr_sprites_write(pool, run, &(myr_sprite_arrays){.sizes = sizes}));
    test_read_sprites(pool, run, MYR_ATTRIBUTE_SIZE, kept, sizeof *kept);
    assert_memory_equal((void *)kept, (void *)sizes, LONG * sizeof *kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_stale_sprite_is_refused),
        stage_test(a_sprite_listed_twice_is_removed_once),
        stage_test(a_stale_object_is_refused),
        stage_test(a_bad_value_at_the_end_of_a_long_array_writes_nothing),
        stage_test(a_value_that_is_not_finite_is_refused),
        stage_test_both(extreme_finite_values_spoil_nothing_else),
        stage_test(a_count_past_the_limits_is_refused),
        stage_test(a_bad_pool_or_layer_is_refused),
        stage_test(a_bad_view_is_refused),
        stage_test(a_bad_image_is_refused),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
