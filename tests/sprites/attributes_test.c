/* Adding, changing, reading and removing sprites, against a CPU copy. */
#include "support/records.h"

#include <string.h>

static const myr_sprites_desc with_data = {.wgsl = TEST_DATA_WGSL, .data_size = sizeof(test_data)};

static test_scenery begin(test_stage *stage, uint64_t seed) {
    myr_view view = test_view(stage, 128, 96);
    return test_scenery_begin(stage, &view, seed);
}

/* The picture also checks what cannot be read back: images, and the order of creation. */
static void assert_shows(test_scenery *scenery, const test_record *records, size_t count) {
    test_canvas canvas = test_canvas_begin(scenery->stage, &scenery->view);
    test_canvas_draw_records(&canvas, records, count);
    test_picture picture = test_draw(scenery->stage, &scenery->view);
    if (test_canvas_depth(&canvas) > 0)
        assert_matches(picture, &canvas);
    else
        assert_int_equal(test_count_color(picture, TEST_BLACK), 128 * 96);
}

static void advance(test_record *records, size_t count, double seconds) {
    for (size_t i = 0; i < count; i++) {
        myr_sprite_desc *sprite = &records[i].sprite;
        sprite->position.x += sprite->velocity.x * (float)seconds;
        sprite->position.y += sprite->velocity.y * (float)seconds;
        sprite->rotation += sprite->spin * (float)seconds;
    }
}

static void zero_selects_the_defaults(void **state) {
    myr_sprites pool = test_pool(*state, &with_data);
    test_record expected = {.sprite = {.size = {-1, -1}, .scale = 1, .color = TEST_WHITE}};
    assert_records(*state, pool, test_span_of(myr_sprite_add(pool, NULL)), &expected);
    assert_records(*state, pool, test_add_run(pool, 1, NULL, NULL), &expected);
    expected.sprite.size.y = 3;
    assert_records(*state, pool, test_span_of(test_add(pool, (myr_sprite_desc){.size.y = 3})),
                   &expected);

    /* In arrays it is a value like any other. */
    test_record zeros = {0};
    myr_sprite_arrays arrays = test_strided_arrays(&zeros, TEST_ALL_ATTRIBUTES);
    assert_records(*state, pool, test_add_run(pool, 1, NULL, &arrays), &zeros);
}

static void an_empty_span_is_no_error(void **state) {
    myr_sprites pool = test_pool(*state, NULL);
    myr_sprite kept = test_add(pool, (myr_sprite_desc){0});
    myr_sprite_span none = test_add_run(pool, 0, NULL, NULL);
    assert_true(MYR_IS_NULL(myr_sprite_at(none, 0)));
    assert_ok(myr_sprites_write(pool, none, &(myr_sprite_arrays){.depths = &(float){1}}));
    assert_ok(myr_readback_take(myr_sprites_read(pool, none, MYR_ATTRIBUTE_DEPTH), NULL, 0));
    assert_ok(myr_sprites_remove(pool, none));
    assert_true(myr_sprite_is_alive(pool, kept));
}

static void a_few_far_apart_are_read_in_the_lists_order(void **state) {
    test_scenery scenery = begin(*state, 6);
    test_record *records = test_random_records(&scenery, 5000);
    myr_sprites pool = test_pool(*state, &with_data);
    myr_sprite_arrays arrays = test_strided_arrays(records, TEST_ALL_ATTRIBUTES);
    myr_sprite_span run = test_add_run(pool, 5000, NULL, &arrays);
    myr_sprite list[] = {myr_sprite_at(run, 4999), run.first, myr_sprite_at(run, 2345)};
    test_record expected[] = {records[4999], records[0], records[2345]};
    assert_records(*state, pool, ((myr_sprite_span){.count = 3, .list = list}), expected);
}

typedef enum way { SINGLY, BY_RUN, BY_STRIDE, BY_LIST, WAYS } way;

static void write_attribute(test_stage *stage, myr_sprites pool, myr_sprite_span span, way how,
                            uint32_t attribute, const test_record *values) {
    myr_sprite_arrays arrays = how == BY_STRIDE
                                   ? test_strided_arrays(values, 1U << attribute)
                                   : test_packed_arrays(stage, values, span.count, 1U << attribute);
    if (how != SINGLY)
        assert_ok(myr_sprites_write(pool, span, &arrays));
    for (uint32_t i = 0; i < span.count && how == SINGLY; i++)
        assert_ok(test_set_attribute(pool, myr_sprite_at(span, i), attribute, &values[i]));
}

/* Each pool starts with one value throughout, and so comes to store its attributes one by one. */
static void each_attribute_changes_alone_in_every_way(void **state) {
    enum { COUNT = 101, FIRST = 10, CHANGED = 70 };
    test_stage *stage = *state;
    test_scenery scenery = begin(stage, 1);
    for (way how = SINGLY; how < WAYS; how++) {
        test_record *records = test_random_records(&scenery, COUNT);
        for (size_t i = 1; i < COUNT; i++)
            records[i] = records[0];
        myr_sprites pool = test_pool(stage, &with_data);
        myr_sprite_span all = test_add_run(pool, COUNT, &records[0].sprite, NULL);
        myr_sprite list[CHANGED];
        uint32_t places[CHANGED];
        for (uint32_t i = 0; i < CHANGED; i++) {
            places[i] = how == BY_LIST ? i * 37 % COUNT : FIRST + i;
            list[i] = myr_sprite_at(all, places[i]);
        }
        myr_sprite_span span = {list[0], CHANGED, how == BY_LIST ? list : NULL};
        for (uint32_t attribute = 0; attribute < TEST_ATTRIBUTES; attribute++) {
            test_record *values = test_random_records(&scenery, CHANGED);
            write_attribute(stage, pool, span, how, attribute, values);
            for (size_t i = 0; i < CHANGED; i++)
                test_copy_attributes(&records[places[i]], &values[i], 1U << attribute);
            assert_records(stage, pool, all, records);
        }
        assert_shows(&scenery, records, COUNT);
        assert_ok(myr_sprites_destroy(pool));
    }
}

static void the_last_write_wins(void **state) {
    test_scenery scenery = begin(*state, 2);
    test_record *records = test_random_records(&scenery, 2000);
    myr_sprites pool = test_pool(*state, &with_data);
    myr_sprite_arrays arrays = test_strided_arrays(records, TEST_ALL_ATTRIBUTES);
    myr_sprite_span run = test_add_run(pool, 2000, NULL, &arrays);
    assert_ok(myr_sprite_set_depth(pool, run.first, 50));
    assert_ok(myr_sprites_write(pool, run, &arrays));
    for (int i = 0; i <= 500; i++)
        assert_ok(myr_sprite_set_depth(pool, myr_sprite_at(run, 1), (float)i));
    myr_sprite twice[] = {myr_sprite_at(run, 2), myr_sprite_at(run, 2)};
    assert_ok(myr_sprites_write(pool, (myr_sprite_span){.count = 2, .list = twice},
                                &(myr_sprite_arrays){.depths = (float[]){7, 8}}));
    records[1].sprite.depth = 500;
    records[2].sprite.depth = 8;

    myr_readback read = myr_sprites_read(pool, test_span_of(twice[0]), MYR_ATTRIBUTE_DEPTH);
    assert_records(*state, pool, run, records);
    assert_ok(myr_sprites_destroy(pool));
    float depth = 0;
    assert_ok(myr_readback_take(read, &depth, sizeof depth));
    assert_near(depth, 8, 0);
}

static uint64_t frame_upload(test_stage *stage, const myr_view *view) {
    assert_ok(myr_step(stage->context, TEST_STEP));
    assert_ok(myr_draw(view));
    return test_end_frame(stage).upload_bytes;
}

static void only_what_changed_is_uploaded(void **state) {
    enum { COUNT = 100000, CONSTANTS = 32768 };
    test_stage *stage = *state;
    test_scenery scenery = begin(stage, 3);
    myr_view view = scenery.view;
    view.camera.center.x = 5000;
    test_record *records = test_random_records(&scenery, COUNT);
    myr_sprites pool = test_pool(stage, &with_data);
    myr_sprite_arrays arrays = test_strided_arrays(records, TEST_ALL_ATTRIBUTES);
    myr_sprite_span run = test_add_run(pool, COUNT, NULL, &arrays);
    assert_true(frame_upload(stage, &view) > COUNT * 40);
    uint64_t idle = frame_upload(stage, &view);
    assert_in_range(idle, 0, CONSTANTS);

    for (uint32_t i = 0; i < COUNT; i += 100)
        assert_ok(myr_sprite_set_color(pool, myr_sprite_at(run, i), TEST_RED));
    assert_in_range(frame_upload(stage, &view), idle + 1000 * 4, idle + 1000 * 20);

    arrays = test_strided_arrays(records, 1U << MYR_ATTRIBUTE_POSITION);
    assert_ok(myr_sprites_write(pool, run, &arrays));
    assert_in_range(frame_upload(stage, &view), COUNT * 8, COUNT * 8 + CONSTANTS);

    /* Neither do growth, sprites that are all alike, a fill or removal cost anything each. */
    myr_sprite_span alike = test_add_run(pool, COUNT, &records[0].sprite, NULL);
    assert_int_equal(myr_sprites_fill(pool, COUNT, NULL,
                                      "fn fill(sprite: u32, n: u32) {"
                                      "    myr_set_depth(sprite, f32(n));"
                                      "}")
                         .count,
                     COUNT);
    assert_ok(myr_sprites_remove(pool, alike));
    assert_in_range(frame_upload(stage, &view), 0, 2 * CONSTANTS);
}

static void the_largest_data_joins_the_list_of_edits(void **state) {
    test_stage *stage = *state;
    myr_sprites pool =
        test_pool(stage, &(myr_sprites_desc){.wgsl = "struct Data { all: array<u32, 64> }"});
    myr_sprite_span run = test_add_run(pool, 50, NULL, NULL);
    test_end_frame(stage);
    uint32_t data[50][64], read[50][64];
    for (uint32_t i = 0; i < 50 * 64; i++)
        data[i / 64][i % 64] = i;
    for (uint32_t i = 0; i < 50; i++)
        assert_ok(myr_sprite_set_data(pool, myr_sprite_at(run, i), data[i]));
    assert_int_equal(test_end_frame(stage).dispatches, 1);
    test_read_sprites(pool, run, MYR_ATTRIBUTE_DATA, read, sizeof *read);
    assert_memory_equal(read, data, sizeof data);
}

static void removed_room_is_reused_and_its_ids_stay_stale(void **state) {
    myr_sprites pool = test_pool(*state, NULL);
    myr_sprite first = test_add(pool, (myr_sprite_desc){0}), sprite = first;
    myr_sprite_span run = test_add_run(pool, 1000, NULL, NULL);
    for (int i = 0; i < 70000; i++) {
        assert_ok(myr_sprite_remove(pool, sprite));
        sprite = test_add(pool, (myr_sprite_desc){0});
        assert_false(myr_sprite_is_alive(pool, first));
        if (i % 1000 == 0) {
            assert_ok(myr_sprites_remove(pool, run));
            run = test_add_run(pool, 1000, NULL, NULL);
        }
        assert_in_range(MYR_MAX(sprite.index, run.first.index), 0, 8000);
    }
    assert_int_equal(myr_sprites_count(pool), 1001);
    assert_false(myr_sprite_is_alive(test_pool(*state, NULL), sprite));
}

/* Large pools get shaders of their own, in which what varies is fixed. */
static void a_large_pool_shows_every_attribute(void **state) {
    enum { COUNT = 70000, SHOWN = 200 };
    test_stage *stage = *state;
    test_scenery scenery = begin(stage, 4);
    test_record *records = test_random_records(&scenery, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        records[i].sprite.position.x += i % (COUNT / SHOWN) ? 512 : 0;
    myr_sprites pool = test_pool(stage, &with_data);
    myr_sprite_arrays arrays = test_strided_arrays(records, TEST_ALL_ATTRIBUTES);
    myr_sprite_span gone = test_add_run(pool, COUNT / 2, NULL, NULL);
    myr_sprite_span older = test_add_run(pool, COUNT / 2, NULL, &arrays);
    assert_ok(myr_sprites_remove(pool, gone));
    arrays = test_strided_arrays(records + COUNT / 2, TEST_ALL_ATTRIBUTES);
    myr_sprite_span newer = test_add_run(pool, COUNT / 2, NULL, &arrays);

    assert_ok(myr_step(stage->context, TEST_STEP / 2));
    advance(records, COUNT, TEST_STEP / 2);
    assert_shows(&scenery, records, COUNT);
    advance(records, COUNT, TEST_STEP / 2);
    assert_records(stage, pool, older, records);
    assert_records(stage, pool, newer, records + COUNT / 2);
}

static void a_large_pool_shows_the_values_that_all_share(void **state) {
    enum { COUNT = 70000 };
    test_stage *stage = *state;
    test_scenery scenery = begin(stage, 5);
    test_record *record = test_random_records(&scenery, 1);
    record->sprite.image = scenery.images[6];
    record->sprite.flip = MYR_FLIP_Y;
    record->sprite.hidden = false;
    record->sprite.position = (myr_vec2){-500, 0};
    myr_sprites pool = test_pool(stage, &with_data);
    myr_sprite last = myr_sprite_at(test_add_run(pool, COUNT, &record->sprite, NULL), COUNT - 1);
    record->sprite.position = (myr_vec2){64, 48};
    assert_ok(myr_sprite_set_position(pool, last, record->sprite.position));
    assert_ok(myr_step(stage->context, 9.5 * TEST_STEP));
    advance(record, 1, 9.5 * TEST_STEP);
    assert_shows(&scenery, record, 1);
}

/* ---- Random calls on several pools, which share the GPU's buffers ---- */

#define POOLS 3
#define MOST_SPRITES 1200

/* Living sprites, oldest first. */
typedef struct model {
    myr_sprites pool;
    uint32_t count, runs_made;
    myr_sprite ids[MOST_SPRITES];
    uint32_t runs[MOST_SPRITES]; /* which call added it */
    test_record records[MOST_SPRITES];
    myr_sprite removed[64];
} model;

/* Some of a model's sprites. */
typedef struct choice {
    myr_sprite_span span;
    uint32_t places[MOST_SPRITES];
    myr_sprite list[MOST_SPRITES];
} choice;

static uint32_t random_count(uint64_t *seed) {
    return 1 + test_random_below(seed, test_random_below(seed, 3) ? 6 : 300);
}

static uint32_t random_attributes(uint64_t *seed) {
    uint32_t attributes = test_random(seed) & TEST_ALL_ATTRIBUTES;
    return test_random_below(seed, 2) ? attributes : attributes & test_random(seed);
}

static myr_sprite_arrays random_arrays(test_scenery *scenery, const test_record *values,
                                       uint32_t count, uint32_t attributes) {
    return test_random_below(&scenery->seed, 2)
               ? test_strided_arrays(values, attributes)
               : test_packed_arrays(scenery->stage, values, count, attributes);
}

static void add_some(test_scenery *scenery, model *copy) {
    uint32_t count = random_count(&scenery->seed);
    if (copy->count + count > MOST_SPRITES)
        return;
    test_record *values = test_random_records(scenery, count + 1), *common = &values[count];
    uint32_t attributes = count > 1 ? random_attributes(&scenery->seed) : 0;
    myr_sprite_arrays arrays = random_arrays(scenery, values, count, attributes);
    myr_sprite_span run = count > 1 ? test_add_run(copy->pool, count, &common->sprite, &arrays)
                                    : test_span_of(test_add(copy->pool, common->sprite));
    for (uint32_t i = 0; i < count; i++, copy->count++) {
        copy->ids[copy->count] = myr_sprite_at(run, i);
        copy->runs[copy->count] = copy->runs_made;
        copy->records[copy->count] = *common;
        test_copy_attributes(&copy->records[copy->count], &values[i], attributes);
    }
    copy->runs_made++;
}

/* Part of a run, or a list that goes backwards in strides. */
static void choose(uint64_t *seed, const model *copy, choice *chosen) {
    uint32_t first = test_random_below(seed, copy->count), wanted = random_count(seed), count = 0;
    uint32_t stride = test_random_below(seed, 2) ? 1 + test_random_below(seed, 5) : 0;
    for (; count < wanted; count++) {
        uint32_t place = stride ? first - count * stride : first + count;
        if (place >= copy->count)
            break;
        if (!stride && (copy->runs[place] != copy->runs[first] ||
                        copy->ids[place].index != copy->ids[first].index + count))
            break;
        chosen->places[count] = place;
        chosen->list[count] = copy->ids[place];
    }
    chosen->span = (myr_sprite_span){copy->ids[first], count, stride ? chosen->list : NULL};
}

static void write_some(test_scenery *scenery, model *copy, const choice *chosen) {
    uint32_t count = chosen->span.count, attributes = random_attributes(&scenery->seed);
    test_record *values = test_random_records(scenery, count);
    myr_sprite_arrays arrays = random_arrays(scenery, values, count, attributes);
    if (count > 1)
        assert_ok(myr_sprites_write(copy->pool, chosen->span, &arrays));
    for (uint32_t a = 0; a < TEST_ATTRIBUTES && count == 1; a++)
        if (attributes >> a & 1)
            assert_ok(test_set_attribute(copy->pool, chosen->list[0], a, values));
    for (uint32_t i = 0; i < count; i++)
        test_copy_attributes(&copy->records[chosen->places[i]], &values[i], attributes);
}

static void forget(uint64_t *seed, model *copy, uint32_t place) {
    copy->removed[test_random_below(seed, MYR_COUNT_OF(copy->removed))] = copy->ids[place];
    copy->ids[place] = (myr_sprite){0};
}

static void close_gaps(model *copy) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < copy->count; i++) {
        copy->ids[kept] = copy->ids[i];
        copy->runs[kept] = copy->runs[i];
        copy->records[kept] = copy->records[i];
        kept += !MYR_IS_NULL(copy->ids[i]);
    }
    copy->count = kept;
}

static void make_random_call(test_scenery *scenery, model *copy, choice *chosen) {
    uint64_t *seed = &scenery->seed;
    uint32_t what = test_random_below(seed, 100);
    if (what < 25 || copy->count == 0) {
        add_some(scenery, copy);
        return;
    }
    choose(seed, copy, chosen);
    if (what < 60) {
        write_some(scenery, copy, chosen);
    } else if (what < 99) {
        assert_ok(chosen->span.count == 1 ? myr_sprite_remove(copy->pool, chosen->list[0])
                                          : myr_sprites_remove(copy->pool, chosen->span));
        for (uint32_t i = 0; i < chosen->span.count; i++)
            forget(seed, copy, chosen->places[i]);
    } else {
        assert_ok(myr_sprites_clear(copy->pool));
        for (uint32_t i = 0; i < copy->count; i++)
            forget(seed, copy, i);
    }
    close_gaps(copy);
}

static void step_models(test_stage *stage, model *copies) {
    assert_ok(myr_step(stage->context, TEST_STEP));
    for (size_t i = 0; i < POOLS; i++)
        advance(copies[i].records, copies[i].count, TEST_STEP);
}

static void assert_models(test_scenery *scenery, const model *copies) {
    test_record *all = test_scratch(scenery->stage, (size_t)POOLS * MOST_SPRITES, sizeof *all);
    size_t count = 0;
    for (const model *copy = copies; copy < copies + POOLS; copy++) {
        assert_int_equal(myr_sprites_count(copy->pool), copy->count);
        for (uint32_t i = 0; i < copy->count; i++)
            assert_true(myr_sprite_is_alive(copy->pool, copy->ids[i]));
        for (size_t i = 0; i < MYR_COUNT_OF(copy->removed); i++)
            assert_false(myr_sprite_is_alive(copy->pool, copy->removed[i]));
        myr_sprite_span living = {.count = copy->count, .list = copy->ids};
        if (copy->count > 0)
            assert_records(scenery->stage, copy->pool, living, copy->records);
        memcpy(all + count, copy->records, copy->count * sizeof *all);
        count += copy->count;
    }
    assert_shows(scenery, all, count);
}

static void random_calls_agree_with_a_model(void **state) {
    test_stage *stage = *state;
    for (uint64_t seed = 1; seed <= (test_is_long() ? 40 : 4); seed++) {
        test_scenery scenery = begin(stage, seed);
        /* Plain images: hundreds of sprites may coincide, which multiplies a filter's rounding. */
        for (size_t i = 1; i < TEST_SCENE_IMAGES; i++)
            scenery.images[i] = test_image(
                stage, test_plain_picture(stage, 1, 1, test_random_color(&scenery.seed)), NULL);
        myr_layer layer = test_layer(stage, NULL);
        model *copies = test_scratch(stage, POOLS, sizeof *copies);
        choice *chosen = test_scratch(stage, 1, sizeof *chosen);
        for (size_t i = 0; i < POOLS; i++)
            copies[i].pool = test_pool_in(layer, &with_data);
        for (int call = 1; call <= 600; call++) {
            make_random_call(&scenery, &copies[test_random_below(&scenery.seed, POOLS)], chosen);
            if (test_random_below(&scenery.seed, 15) == 0)
                step_models(stage, copies);
            if (test_random_below(&scenery.seed, 15) == 0)
                assert_ok(myr_submit(stage->context));
            if (call % 100 == 0)
                assert_models(&scenery, copies);
        }
        assert_int_equal(test_clear_stage(state), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(zero_selects_the_defaults),
        stage_test(an_empty_span_is_no_error),
        stage_test(a_few_far_apart_are_read_in_the_lists_order),
        stage_test(each_attribute_changes_alone_in_every_way),
        stage_test(the_last_write_wins),
        stage_test(only_what_changed_is_uploaded),
        stage_test(the_largest_data_joins_the_list_of_edits),
        stage_test(removed_room_is_reused_and_its_ids_stay_stale),
        stage_test_both(a_large_pool_shows_every_attribute),
        stage_test(a_large_pool_shows_the_values_that_all_share),
        stage_test(random_calls_agree_with_a_model),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
