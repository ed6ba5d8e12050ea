/* What the clock does to sprites: built-in motion, interpolation and frame animation. */
#include "support/scenery.h"

#include <math.h>

static void run_steps(test_stage *stage, double steps) {
    assert_ok(myr_step(stage->context, steps * TEST_STEP));
}

static myr_vec2 read_vec2(myr_sprites pool, myr_sprite sprite, myr_attribute attribute) {
    myr_vec2 value = {0};
    test_read_sprites(pool, test_span_of(sprite), attribute, &value, sizeof value);
    return value;
}

#define assert_vec2(pool, sprite, attribute, expected_x, expected_y)                               \
    do {                                                                                           \
        myr_vec2 value = read_vec2(pool, sprite, MYR_ATTRIBUTE_##attribute);                       \
        assert_near(value.x, expected_x, 0);                                                       \
        assert_near(value.y, expected_y, 0);                                                       \
    } while (0)

/* One axis of one step. */
static void move(myr_edge edge, float low, float size, float gravity, float *position,
                 float *velocity) {
    *velocity += gravity * (float)TEST_STEP;
    *position += *velocity * (float)TEST_STEP;
    bool below = *position<low, above = *position> low + size;
    if (edge == MYR_EDGE_BOUNCE && (below || above)) {
        *position = below ? low : low + size;
        *velocity = below ? fabsf(*velocity) : -fabsf(*velocity);
    } else if (edge == MYR_EDGE_WRAP && (below || above)) {
        *position -= size * floorf((*position - low) / size);
    }
}

/* Positions are odd multiples of 1/256 and move by even ones, so none lands on an edge.
 */
static void follows_the_edge_rules_and_gravity(void **state) {
    enum { COUNT = 70000, STEPS = 50 };
    test_stage *stage = *state;
    myr_vec2 *positions = test_scratch(stage, 4 * (size_t)COUNT, sizeof *positions);
    myr_vec2 *velocities = positions + COUNT, *read = velocities + COUNT;
    for (uint32_t round = 0; round < 6; round++) {
        /* A large pool gets shaders of its own. */
        uint32_t edge = round % 3, count = round < 3 ? 1000 : COUNT;
        uint64_t seed = round;
        for (size_t i = 0; i < count; i++) {
            positions[i].x = (float)test_random_below(&seed, 200) - 100 + 1.0F / 256;
            positions[i].y = (float)test_random_below(&seed, 50) + 1.0F / 256;
            velocities[i].x = (float)test_random_below(&seed, i % 9 ? 400 : 20000) - 200;
            velocities[i].y = (float)test_random_below(&seed, 400) - 200;
        }
        myr_sprites_desc desc = {
            .edge = (myr_edge)edge, .bounds = {-20, 10, 64, 32}, .gravity = {-32, 128}};
        myr_sprites pool = test_pool(stage, &desc);
        myr_sprite_span run =
            test_add_run(pool, count, &(myr_sprite_desc){.hidden = edge == MYR_EDGE_WRAP},
                         &(myr_sprite_arrays){.positions = positions, .velocities = velocities});
        run_steps(stage, STEPS);
        test_read_sprites(pool, run, MYR_ATTRIBUTE_POSITION, read, sizeof *read);
        test_read_sprites(pool, run, MYR_ATTRIBUTE_VELOCITY, read + COUNT, sizeof *read);
        for (size_t i = 0; i < count; i++) {
            for (int step = 0; step < STEPS; step++) {
                move(desc.edge, -20, 64, desc.gravity.x, &positions[i].x, &velocities[i].x);
                move(desc.edge, 10, 32, desc.gravity.y, &positions[i].y, &velocities[i].y);
            }
            assert_near(read[i].x, positions[i].x, 0);
            assert_near(read[i].y, positions[i].y, 0);
            assert_near(read[COUNT + i].x, velocities[i].x, 0);
            assert_near(read[COUNT + i].y, velocities[i].y, 0);
        }
        assert_ok(myr_sprites_destroy(pool));
    }
}

static void gravity_and_bounds_can_change(void **state) {
    myr_sprites pool = test_pool(*state, NULL);
    myr_sprite sprite = test_add(pool, (myr_sprite_desc){.position = {5, 5}});
    run_steps(*state, 3);
    assert_ok(myr_sprites_set_gravity(pool, (myr_vec2){0, 4096}));
    run_steps(*state, 2);
    assert_ok(myr_sprites_set_gravity(pool, (myr_vec2){0, 0}));
    assert_vec2(pool, sprite, POSITION, 5, 5 + 1 + 2);
    assert_ok(myr_sprites_set_bounds(pool, MYR_EDGE_BOUNCE, (myr_rect){6, 0, 9, 9}));
    run_steps(*state, 1);
    assert_vec2(pool, sprite, POSITION, 6, 9);
    assert_vec2(pool, sprite, VELOCITY, 0, -128);
}

static void runs_the_steps_that_reach_the_clock(void **state) {
    myr_sprites pool = test_pool(*state, NULL);
    myr_sprite sprite = test_add(pool, (myr_sprite_desc){.velocity = {64, 0}, .spin = 8});
    static const double steps[] = {0, 0.25, 0.5, 0.25, 0.125, 2.875, 300};
    double clock = 0;
    for (size_t i = 0; i < MYR_COUNT_OF(steps); i++) {
        run_steps(*state, steps[i]);
        clock += steps[i];
        assert_vec2(pool, sprite, POSITION, ceil(clock), 0);
    }
    float rotation;
    test_read_sprites(pool, test_span_of(sprite), MYR_ATTRIBUTE_ROTATION, &rotation, sizeof(float));
    assert_near(remainder(rotation - clock / 8, 2 * TEST_PI), 0, 1e-4);
}

static void sixtieths_of_a_second_run_one_step_each_by_default(void **state) {
    (void)state;
    myr_context *context = myr_context_create(NULL, NULL);
    myr_sprites pool = test_pool_in(myr_layer_create(context, NULL), NULL);
    myr_sprite sprite = test_add(pool, (myr_sprite_desc){.velocity = {60, 0}});
    for (int frame = 1; frame <= 200; frame++) {
        assert_ok(myr_step(context, 1.0 / 60));
        assert_near(read_vec2(pool, sprite, MYR_ATTRIBUTE_POSITION).x, frame, 0.01);
    }
    myr_context_destroy(context);
}

static void edits_do_not_disturb_simulated_values(void **state) {
    myr_sprites pool = test_pool(*state, &(myr_sprites_desc){.gravity = {0, 4096}});
    myr_sprite_span run = test_add_run(pool, 3, &(myr_sprite_desc){.velocity = {64, 0}}, NULL);
    myr_sprite tinted = myr_sprite_at(run, 0), moved = myr_sprite_at(run, 1);
    myr_sprite stopped = myr_sprite_at(run, 2);
    run_steps(*state, 2);
    assert_ok(myr_sprite_set_color(pool, tinted, TEST_RED));
    assert_ok(myr_sprite_set_position(pool, moved, (myr_vec2){100, 100}));
    assert_ok(myr_sprite_set_velocity(pool, stopped, (myr_vec2){0, -64}));
    myr_sprite late = myr_sprite_at(test_add_run(pool, 100000, NULL, NULL), 99999);
    run_steps(*state, 1);
    assert_vec2(pool, tinted, POSITION, 3, 1 + 2 + 3);
    assert_vec2(pool, moved, POSITION, 101, 103);
    assert_vec2(pool, stopped, POSITION, 2, 1 + 2);
    assert_vec2(pool, late, POSITION, 0, 1);
}

static void drawing_interpolates_between_steps(void **state) {
    myr_view view = test_view(*state, 64, 8);
    myr_sprites pool = test_pool(*state, NULL);
    myr_sprite_desc desc = test_box((myr_rect){0, 2, 2, 2}, TEST_RED);
    desc.velocity.x = 8 / TEST_STEP;
    myr_sprite sprite = test_add(pool, desc);
    for (uint32_t quarter = 1; quarter <= 9; quarter++) {
        run_steps(*state, 0.25);
        assert_red_bounds(test_draw(*state, &view), 2 * quarter, 2, 2, 2);
        assert_true(MYR_IS_SAME(test_pick(&view, (float)(2 * quarter), 2).sprite, sprite));
    }

    /* A quarter into a step: other edits leave it where it is, but a new position holds at once. */
    assert_ok(myr_sprite_set_velocity(pool, sprite, (myr_vec2){0, 0}));
    assert_red_bounds(test_draw(*state, &view), 18, 2, 2, 2);
    assert_ok(myr_sprite_set_position(pool, sprite, (myr_vec2){51, 5}));
    assert_red_bounds(test_draw(*state, &view), 50, 4, 2, 2);
    assert_ok(myr_sprite_remove(pool, sprite));
    desc.position.x = 31;
    myr_sprite_span run = test_add_run(pool, 500, &desc, NULL);
    assert_red_bounds(test_draw(*state, &view), 30, 2, 2, 2);
    myr_vec2 *positions = test_scratch(*state, 500, sizeof *positions);
    assert_ok(myr_sprites_write(pool, run, &(myr_sprite_arrays){.positions = positions}));
    assert_red_bounds(test_draw(*state, &view), 0, 0, 1, 1);
}

static void spin_is_interpolated_too(void **state) {
    myr_view view = test_view(*state, 32, 32);
    myr_sprite_desc hand = {.position = {16, 16}, .size = {12, 2}, .pivot = {-0.5F, 0}};
    hand.spin = (float)(TEST_PI * 2 / 3 / TEST_STEP);
    test_add(test_pool(*state, NULL), hand);
    run_steps(*state, 0.75);
    assert_red_bounds(test_draw(*state, &view), 15, 16, 2, 12);
    run_steps(*state, 0.75);
    assert_red_bounds(test_draw(*state, &view), 4, 15, 12, 2);
    run_steps(*state, 0.75);
    assert_red_bounds(test_draw(*state, &view), 15, 4, 2, 12);
}

static void a_wrapping_sprite_does_not_cross_the_middle(void **state) {
    myr_view view = test_view(*state, 64, 8);
    myr_sprites pool =
        test_pool(*state, &(myr_sprites_desc){.edge = MYR_EDGE_WRAP, .bounds = {8, 0, 48, 8}});
    test_add(pool, (myr_sprite_desc){.position = {53, 4}, .scale = 2, .velocity.x = 4 / TEST_STEP});
    for (int quarter = 1; quarter <= 8; quarter++) {
        run_steps(*state, 0.25);
        double x = test_measure_red(test_draw(*state, &view)).center.x;
        assert_near(remainder(x - (53 + quarter), 48), 0, 0);
    }
}

/* ---- Animation ---- */

/* Frame n is red, at level n + 1. */
static myr_image animation(test_stage *stage, myr_animation_desc desc) {
    myr_image *frames = test_scratch(stage, desc.frame_count, sizeof *frames);
    for (uint32_t i = 0; i < desc.frame_count; i++)
        frames[i] =
            test_image(stage, test_plain_picture(stage, 1, 1, myr_rgb((i + 1) << 16)), NULL);
    desc.frames = frames;
    return test_keep_image(stage, myr_image_create_animation(stage->context, &desc));
}

static myr_sprite add_player(myr_sprites pool, myr_image image, uint32_t x, float time) {
    return test_add(pool, (myr_sprite_desc){.image = image,
                                            .position = {(float)x + 0.5F, 0.5F},
                                            .animation_time = time});
}

static int frame_at(test_picture picture, uint32_t x) {
    return test_at(picture, x, 0)->r - 1;
}

static void plays_looped_once_and_ping_pong(void **state) {
    static const float durations[] = {0.1F, 0.2F, 0.3F};
    /* The frame in each tenth of a second. */
    static const struct {
        myr_animation_desc desc;
        char frames[19];
    } plays[] = {
        {{.frame_count = 3, .durations = durations}, "011222011222011222"},
        {{.frame_count = 3, .durations = durations, .playback = MYR_PLAY_ONCE},
         "011222222222222222"},
        {{.frame_count = 3, .durations = durations, .playback = MYR_PLAY_PING_PONG},
         "011222110112221101"},
        {{.frame_count = 4}, "012301230123012301"},
        {{.frame_count = 4, .playback = MYR_PLAY_PING_PONG}, "012321012321012321"},
        {{.frame_count = 2, .frames_per_second = 5, .playback = MYR_PLAY_PING_PONG},
         "001100110011001100"},
        {{.frame_count = 1, .playback = MYR_PLAY_PING_PONG}, "000000000000000000"},
    };
    test_stage *stage = *state;
    myr_view view = test_view(stage, MYR_COUNT_OF(plays), 1);
    myr_sprites pool = test_pool(stage, NULL);
    /* A sprite's clock starts when it is added. */
    run_steps(stage, 23);
    for (uint32_t i = 0; i < MYR_COUNT_OF(plays); i++)
        add_player(pool, animation(stage, plays[i].desc), i, 0);
    for (size_t tenth = 0; tenth < 18; tenth++) {
        assert_ok(myr_step(stage->context, tenth ? 0.1 : 0.05));
        test_picture picture = test_draw(stage, &view);
        for (uint32_t i = 0; i < MYR_COUNT_OF(plays); i++)
            assert_int_equal(frame_at(picture, i), plays[i].frames[tenth] - '0');
    }
}

static void each_sprite_has_its_own_clock(void **state) {
    enum { FRAMES = 200 };
    test_stage *stage = *state;
    myr_view view = test_view(stage, FRAMES, 1);
    myr_sprites pool = test_pool(stage, NULL);
    myr_image image = animation(stage, (myr_animation_desc){.frame_count = FRAMES});
    myr_sprite sprites[FRAMES];
    float times[FRAMES];
    for (uint32_t i = 0; i < FRAMES; i++) {
        sprites[i] = add_player(pool, image, i, 0.1F * (float)i + 0.05F);
        times[i] = -0.1F * (float)i + 0.05F + (float)FRAMES * 0.1F;
    }
    assert_ok(myr_step(stage->context, 0.5));
    assert_ok(myr_sprite_set_image(pool, sprites[1], image));
    assert_ok(myr_sprite_set_animation_time(pool, sprites[0], 0));
    test_picture picture = test_draw(stage, &view);
    assert_int_equal(frame_at(picture, 0), 0);
    for (uint32_t i = 1; i < FRAMES; i++)
        assert_int_equal(frame_at(picture, i), (i + 5) % FRAMES);

    assert_ok(myr_sprites_write(pool, (myr_sprite_span){.count = FRAMES, .list = sprites},
                                &(myr_sprite_arrays){.animation_times = times}));
    picture = test_draw(stage, &view);
    for (uint32_t i = 0; i < FRAMES; i++)
        assert_int_equal(frame_at(picture, i), (FRAMES - i) % FRAMES);
}

static void frames_change_exactly_on_time(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 1, 1);
    add_player(test_pool(stage, NULL),
               animation(stage, (myr_animation_desc){.frame_count = 7, .frames_per_second = 60}), 0,
               0);
    for (int frame = 0; frame < 30; frame++) {
        assert_int_equal(frame_at(test_draw(stage, &view), 0), frame % 7);
        assert_ok(myr_step(stage->context, 1.0 / 60));
    }
}

static void a_large_pool_animates_on_a_shared_clock(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 1, 1);
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite_desc common = {.image = animation(stage, (myr_animation_desc){.frame_count = 5}),
                              .position = {0.5F, 0.5F},
                              .animation_time = 0.15F};
    test_add_run(pool, 70000, &common, NULL);
    for (int frame = 1; frame < 4; frame++) {
        assert_int_equal(frame_at(test_draw(stage, &view), 0), frame);
        assert_ok(myr_step(stage->context, 0.1));
    }
}

static void frames_keep_their_own_size_and_may_be_shapes(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 64, 64);
    myr_image frames[] = {test_image(stage, test_plain_picture(stage, 8, 4, TEST_RED), NULL),
                          test_image(stage, test_plain_picture(stage, 2, 10, TEST_RED),
                                     &(myr_image_desc){.pivot = {0, 0.5F}}),
                          test_shape(stage, (myr_shape_desc){0})};
    myr_image image = test_keep_image(
        stage, myr_image_create_animation(
                   stage->context, &(myr_animation_desc){.frames = frames, .frame_count = 3}));
    assert_near(myr_image_size(image).x, 8, 0);
    test_add(test_pool(stage, NULL), (myr_sprite_desc){.image = image, .position = {32, 32}});
    assert_red_bounds(test_draw(stage, &view), 28, 30, 8, 4);
    assert_ok(myr_step(stage->context, 0.125));
    assert_red_bounds(test_draw(stage, &view), 31, 22, 2, 10);
    assert_ok(myr_step(stage->context, 0.125));
    assert_near(test_measure_red(test_draw(stage, &view)).total, TEST_PI * 16 * 16, 4);
    assert_ok(myr_image_destroy(frames[2]));
    assert_near(test_measure_red(test_draw(stage, &view)).total, 0, 0);
}

static void a_sprite_that_has_spun_for_days_still_turns_evenly(void **state) {
    test_stage *stage = *state;
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite_span run = test_add_run(
        pool, 2, NULL,
        &(myr_sprite_arrays){.rotations = (float[]){4e5F, -4e5F}, .spins = (float[]){1, -1}});
    float before[2], after[2];
    assert_ok(myr_step(stage->context, TEST_STEP));
    test_read_sprites(pool, run, MYR_ATTRIBUTE_ROTATION, before, sizeof(float));
    assert_ok(myr_step(stage->context, 1));
    test_read_sprites(pool, run, MYR_ATTRIBUTE_ROTATION, after, sizeof(float));
    assert_near(after[0] - before[0], 1, 1e-4);
    assert_near(after[1] - before[1], -1, 1e-4);
    assert_near(remainder(before[0] - 4e5, 2 * TEST_PI), 0, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(follows_the_edge_rules_and_gravity),
        stage_test(gravity_and_bounds_can_change),
        stage_test(runs_the_steps_that_reach_the_clock),
        stage_test(sixtieths_of_a_second_run_one_step_each_by_default),
        stage_test(edits_do_not_disturb_simulated_values),
        stage_test_both(drawing_interpolates_between_steps),
        stage_test(spin_is_interpolated_too),
        stage_test(a_wrapping_sprite_does_not_cross_the_middle),
        stage_test_both(plays_looped_once_and_ping_pong),
        stage_test(each_sprite_has_its_own_clock),
        stage_test(frames_change_exactly_on_time),
        stage_test(a_large_pool_animates_on_a_shared_clock),
        stage_test(frames_keep_their_own_size_and_may_be_shapes),
        stage_test(a_sprite_that_has_spun_for_days_still_turns_evenly),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
