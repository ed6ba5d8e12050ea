/* Writes small LDtk projects, with ' for ", and reads them into `model`. */
#ifndef TESTS_FORMATS_LDTK_H
#define TESTS_FORMATS_LDTK_H

#include "formats/map.h"
#include "support/files.h"

#include <stdio.h>
#include <string.h>

#define TILESET(members) "{'identifier':'Art','uid':7," members "}"
#define ART TILESET("'relPath':'a.png','pxWid':64,'pxHei':64,'tileGridSize':16")
#define LAYER(type, members)                                                                       \
    "{'__identifier':'Main','__type':'" type "','__gridSize':16,'layerDefUid':1," members "}"
#define TILES(list) LAYER("Tiles", "'__tilesetDefUid':7,'gridTiles':[" list "]")

static myr_map_model model;

static inline myr_status ldtk_read(const char *path) {
    myr_bytes bytes = {0};
    assert_ok(myr_file_read(&(myr_env){0}, path, 1 << 20, &bytes));
    assert_true(myr_ldtk_recognizes(bytes));
    if (model.env)
        myr_model_free(&model);
    test_seen.errors = test_seen.warnings = 0;
    myr_status status = myr_model_begin(&test_env, path, &model);
    if (status == MYR_OK)
        status = myr_ldtk_read(&model, bytes);
    myr_bytes_free(&(myr_env){0}, &bytes);
    assert_int_equal(test_seen.errors, status != MYR_OK);
    return status;
}

/* A level of 64 by 48. Its own members are on line 3 of the file, and its layers on line 4. */
static inline myr_status ldtk_level(const char *defs, const char *members, const char *layers) {
    test_write_json("p.ldtk",
                    "{'jsonVersion':'1.5.3','worldLayout':'Free','defs':{\n%s},\n"
                    "'levels':[{'identifier':'One','pxWid':64,'pxHei':48,%s'layerInstances':[\n"
                    "%s]}]}",
                    defs, members, layers);
    return ldtk_read("p.ldtk");
}

static inline myr_status ldtk_layers(const char *layers) {
    return ldtk_level("'tilesets':[" ART "]", "", layers);
}

/* 0 is the first level's background. */
static inline const myr_model_layer *ldtk_layer(int index) {
    const myr_model_layer *layer = model.layers;
    for (; index; index--)
        layer = (const myr_model_layer *)layer->info.next;
    assert_non_null(layer);
    return layer;
}

/* Each as "source>box", with any flip and alpha. */
static inline const char *ldtk_describe(const myr_model_stamp *stamps, uint32_t count) {
    static char text[4096];
    text[0] = '\0';
    for (const myr_model_stamp *s = stamps; count--; s++) {
        char alpha[8] = "";
        if (s->color.a != 255)
            snprintf(alpha, sizeof alpha, " a%d", s->color.a);
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%u,%u %ux%u>%g,%g %gx%g%s%s%s",
                 used ? "; " : "", s->source.x, s->source.y, s->source.width, s->source.height,
                 (double)s->box.x, (double)s->box.y, (double)s->box.width, (double)s->box.height,
                 s->flip & MYR_FLIP_X ? " X" : "", s->flip & MYR_FLIP_Y ? " Y" : "", alpha);
    }
    return text;
}

#define assert_stamps(owner, expected)                                                             \
    assert_string_equal(ldtk_describe((owner)->stamps, (owner)->stamp_count), expected)

#define assert_warned(count, words)                                                                \
    do {                                                                                           \
        assert_int_equal(test_seen.warnings, count);                                               \
        assert_contains(test_seen.warning.message, words);                                         \
    } while (0)

static inline int ldtk_end(void **state) {
    if (model.env)
        myr_model_free(&model);
    return test_watch_end(state);
}

#define ldtk_case(name) cmocka_unit_test_setup_teardown(name, test_watch_start, ldtk_end)

#endif
