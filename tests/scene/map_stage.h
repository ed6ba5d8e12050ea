/* One map at a time on the stage, and what a part of the world shows. */
#ifndef TESTS_SCENE_MAP_STAGE_H
#define TESTS_SCENE_MAP_STAGE_H

#include "scene/stage.h"
#include "support/maps.h"

static myr_map map;

static inline int map_stage_open(void **state) {
    if (stage_open(state))
        return 1;
    test_write_art("quad.png", "RG/BW");
    return 0;
}

static inline void map_unload(void) {
    if (!MYR_IS_NULL(map))
        assert_ok(myr_map_destroy(map));
    map = (myr_map){0};
    test_seen.errors = test_seen.warnings = 0;
}

static inline const myr_map_info *map_load(const char *path, myr_map_desc desc) {
    map_unload();
    map = myr_map_load(stage.context, path, &desc);
    if (MYR_IS_NULL(map))
        fail_msg("%s", myr_last_error(stage.context)->message);
    return myr_map_describe(map);
}

#define NEAREST ((myr_map_desc){.filter = MYR_FILTER_NEAREST})

static inline const myr_map_info *map_load_tmx(uint32_t columns, uint32_t rows, uint32_t cell,
                                               const char *attributes, const char *content) {
    test_write_tmx("map.tmx", columns, rows, cell, attributes, content);
    return map_load("map.tmx", NEAREST);
}

/* Draws only this much of the world. */
static inline myr_pixels map_draw(myr_camera camera, myr_region size) {
    assert_ok(myr_draw(&(myr_view){.target = stage.target, .viewport = size, .camera = camera}));
    assert_ok(myr_readback_take(myr_target_read(stage.target), stage.shown, sizeof stage.shown));
    assert_ok(myr_submit(stage.context));
    return (myr_pixels){stage.shown, size.width, size.height, sizeof stage.shown[0]};
}

static inline myr_pixels map_draw_at(double x, double y, myr_region size) {
    return map_draw((myr_camera){.center = {x + size.width / 2.0, y + size.height / 2.0}}, size);
}

/* What the world shows from this top left corner. */
#define assert_world(x, y, art) assert_art(map_draw_at(x, y, test_art_size(art)), art)

#define assert_rect(rect, ...)                                                                     \
    assert_memory_equal(&(rect), &((myr_rect){__VA_ARGS__}), sizeof(rect))

#endif
