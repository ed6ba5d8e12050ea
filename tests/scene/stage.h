/* A small target whose top left corner is the world's origin, and what it should show. */
#ifndef TESTS_SCENE_STAGE_H
#define TESTS_SCENE_STAGE_H

#include "support/files.h"

#include <stdlib.h>
#include <string.h>

enum { STAGE_SIZE = 64 };

static struct {
    myr_context *context;
    myr_target target;
    myr_sprites pool;
    myr_color expected[STAGE_SIZE][STAGE_SIZE];
    myr_color shown[STAGE_SIZE][STAGE_SIZE];
} stage;

static inline int stage_open(void **state) {
    if (test_enter_scratch(state))
        return 1;
    stage.context = myr_context_create(
        &(myr_context_desc){.allocate = test_env.allocate, .log = test_env.log}, NULL);
    stage.target = myr_target_create(stage.context, &(myr_target_desc){STAGE_SIZE, STAGE_SIZE});
    stage.pool = myr_sprites_create(myr_layer_create(stage.context, NULL), NULL);
    return MYR_IS_NULL(stage.target) || MYR_IS_NULL(stage.pool);
}

static inline int stage_close(void **state) {
    myr_context_destroy(stage.context);
    if (test_leave_scratch(state) == 0 && test_seen.blocks == 0)
        return 0;
    print_error("the tear-down failed, with %d blocks not freed\n", test_seen.blocks);
    exit(EXIT_FAILURE); /* cmocka does not count a group's tear-down */
}

static inline void stage_add(myr_sprite_desc desc) {
    assert_false(MYR_IS_NULL(desc.image));
    assert_false(MYR_IS_NULL(myr_sprite_add(stage.pool, &desc)));
}

static inline void stage_expect(myr_region box, myr_color color) {
    for (uint32_t y = box.y; y < box.y + box.height; y++)
        for (uint32_t x = box.x; x < box.x + box.width; x++)
            stage.expected[y][x] = color;
}

static inline void stage_draw(void) {
    assert_ok(myr_draw(&(myr_view){.target = stage.target,
                                   .camera.center = {STAGE_SIZE / 2.0, STAGE_SIZE / 2.0}}));
    assert_ok(myr_readback_take(myr_target_read(stage.target), stage.shown, sizeof stage.shown));
    assert_ok(myr_submit(stage.context));
}

static inline void stage_clear(void) {
    assert_ok(myr_sprites_clear(stage.pool));
    memset(stage.expected, 0, sizeof stage.expected);
}

static inline bool stage_is_alike(myr_color a, myr_color b) {
    bool has_color = b.a > 0;
    return abs(a.a - b.a) <= 1 &&
           (!has_color || (abs(a.r - b.r) <= 2 && abs(a.g - b.g) <= 2 && abs(a.b - b.b) <= 2));
}

/* Draws, compares every pixel with what is expected, and leaves the stage empty. */
#define stage_check() stage_check_at(__FILE__, __LINE__)
static inline void stage_check_at(const char *file, int line) {
    stage_draw();
    int wrong = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        myr_color a = stage.shown[i / STAGE_SIZE][i % STAGE_SIZE];
        myr_color b = stage.expected[i / STAGE_SIZE][i % STAGE_SIZE];
        if (!stage_is_alike(a, b) && wrong++ < 4)
            print_error("(%d, %d) is %d %d %d %d, not %d %d %d %d\n", i % STAGE_SIZE,
                        i / STAGE_SIZE, a.r, a.g, a.b, a.a, b.r, b.g, b.b, b.a);
    }
    stage_clear();
    if (wrong)
        _fail(file, line);
}

/* Checks that a call returned a null id, and why. */
#define assert_null_id(id, status, words)                                                          \
    do {                                                                                           \
        assert_true(MYR_IS_NULL(id));                                                              \
        assert_error(myr_last_error(stage.context), status, words);                                \
    } while (0)

#endif
