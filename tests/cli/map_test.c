/* view, render and check with maps and grid files. */
#include "formats/grid_file.h"
#include "support/display.h"
#include "support/maps.h"
#include "support/png.h"

#include <jansson.h>

#define assert_png(path, art)                                                                      \
    assert_art(test_png_read(path, test_art_size(art).width, test_art_size(art).height), art)

static int enter_with_map(void **state) {
    if (test_enter_scratch(state))
        return 1;
    test_write_art("quad.png", "RG/BW");
    test_write_tmx(
        "town.tmx", 2, 1, 2, "backgroundcolor='#ffff00'",
        QUAD_TILESET
        "<group name='Near'><layer name='Ground' width='2' height='1' "
        "offsetx='-0.5' parallaxy='3'>" CSV(
            "1,0") "</layer></group>"
                   "<objectgroup name='Marks' visible='0'><object id='1'/></objectgroup>");
    return 0;
}

static void render_draws_on_tileds_canvas_without_parallax(void **state) {
    (void)state;
    assert_runs("myriad render town.tmx -o town.png");
    assert_png("town.png", "YRGYY/YBWYY");
    assert_runs("myriad render town.tmx --size 5x6 --background none -o sized.png");
    assert_png("sized.png", ".RG../.BW../...../...../...../.....");
    assert_exit(2, "quad.png", "myriad render town.tmx -o quad.png");
}

static void render_shrinks_an_object_to_its_nearest_pixels(void **state) {
    (void)state;
    test_write_art("ring.png", "RRR/RGR/RRR");
    test_write_tmx("ring.tmx", 1, 1, 1, "",
                   "<tileset firstgid='1' name='t' tilewidth='3' tileheight='3'>"
                   "<image source='ring.png'/></tileset>"
                   "<objectgroup><object gid='1' y='1' width='1' height='1'/></objectgroup>");
    assert_runs("myriad render ring.tmx -o shrunk.png");
    assert_png("shrunk.png", "G");
}

/* As tmxrasterizer 1.8 draws them: halved, stretched by a half, and on part of a pixel. */
static void render_samples_a_stretched_object_as_tiled_does(void **state) {
    (void)state;
    test_write_tmx("stretched.tmx", 3, 1, 3, "",
                   QUAD_TILESET "<objectgroup><object gid='1' y='1' width='1' height='1'/>"
                                "<object gid='1' x='1' y='3' width='3' height='3'/>"
                                "<object gid='1' x='4.6' y='2' width='3.2' height='2'/>"
                                "</objectgroup>");
    assert_runs("myriad render stretched.tmx --background none -o stretched.png");
    assert_png("stretched.png", "RRRG.RGG./.RRG.BWW./.BBW.....");
}

static void render_rounds_odd_diamonds_as_tiled_does(void **state) {
    (void)state;
    test_write_art("dot.png", ".../.R./...");
    test_write_json("odd.tmx",
                    "<map orientation='isometric' width='2' height='2' tilewidth='3' "
                    "tileheight='3'><tileset firstgid='1' name='t' tilewidth='3' tileheight='3'>"
                    "<image source='dot.png'/></tileset>"
                    "<layer width='2' height='2'>" CSV("1,1,1,1") "</layer></map>");
    assert_runs("myriad render odd.tmx --background none -o odd.png");
    assert_png("odd.png", "....../....../...R../.R..R./....../...R..");
}

static uint32_t paint_road(uint32_t x, uint32_t y) {
    static const uint32_t colors[] = {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFFFF};
    return colors[y * 2 + x % 2];
}

static void a_map_wider_than_any_texture_is_drawn_in_pieces(void **state) {
    (void)state;
    test_write_json("road.tmx", "<map orientation='orthogonal' width='7' height='1' "
                                "tilewidth='2343' tileheight='2'><imagelayer repeatx='1'>"
                                "<image source='quad.png'/></imagelayer></map>");
    assert_string_equal(assert_runs("myriad render road.tmx -o road.png")->err, "");
    test_png_check("road.png", 16401, 2, paint_road);
}

static void check_sums_up_a_map_without_a_gpu(void **state) {
    (void)state;
    assert_string_equal(assert_runs(TEST_NO_ADAPTER "myriad check town.tmx")->out,
                        "town.tmx: Tiled map, 5x2, 1 level, 2 layers\n"
                        "  Near/Ground: tiles\n  Marks: 1 object, hidden\n");
    json_t *report = json_loads(assert_runs("myriad check town.tmx --json")->out, 0, NULL);
    json_t *expected = json_loads(
        "{\"kind\": \"map\", \"format\": \"Tiled\", \"x\": -1, \"y\": 0, \"width\": 5, "
        "\"height\": 2, \"levels\": 1, \"files\": [\"town.tmx\", \"quad.png\"], \"layers\": ["
        "{\"name\": \"Near/Ground\", \"kind\": \"tiles\", \"objects\": 0, \"hidden\": false},"
        "{\"name\": \"Marks\", \"kind\": \"objects\", \"objects\": 1, \"hidden\": true}]}",
        0, NULL);
    assert_true(json_equal(json_object_get(report, "summary"), expected));
    json_decref(expected);
    json_decref(report);
}

static void a_map_is_known_by_its_content(void **state) {
    (void)state;
    test_write_json("map.json", "{'width': 1, 'height': 1, 'tilewidth': 2, 'tileheight': 2,"
                                " 'orientation': 'orthogonal', 'type': 'map', 'tilesets': [],"
                                " 'layers': [{'name': 'frames', 'type': 'objectgroup',"
                                " 'objects': []}]}");
    test_write_ldtk("world.json", (test_ldtk){"quad.png", 2, 2, 0, 2, 1, 2,
                                              .members = "'gridTiles': [{'px': [2, 0], "
                                                         "'src': [0, 0], 'f': 2}]"});
    assert_contains(assert_runs("myriad check map.json")->out, "Tiled map, 2x2");
    assert_contains(assert_runs("cp town.tmx town && myriad check town")->out, "Tiled map");
    assert_runs("myriad render world.json -o world.png");
    assert_png("world.png", "KKBW/KKRG");
}

static void a_bad_map_is_status_1(void **state) {
    (void)state;
    assert_runs("sed s/quad.png/gone.png/ town.tmx > gone.tmx; head -c 200 town.tmx > cut.tmx; "
                ": > empty.ldtk; echo hello > bad.myrgrid");
    const char *const cases[][2] = {
        {"gone.tmx", "gone.tmx:2:"},
        {"cut.tmx", "cut.tmx:2:"},
        {"empty.ldtk", "empty.ldtk: error: not a map of Tiled or LDtk: it is empty"},
        {"bad.myrgrid", "bad.myrgrid: error: not a grid file"},
        {"town.tmx --grid 2x2", "only a picture can be cut"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        assert_exit(1, cases[i][1], "myriad check %s", cases[i][0]);
        assert_exit(1, cases[i][1], "myriad render %s -o out.png", cases[i][0]);
    }
    assert_runs("test ! -e out.png");
}

static void a_grid_file_has_a_colour_for_each_id(void **state) {
    (void)state;
    const uint32_t ids[] = {1, 0, 2, 300, 1, 2};
    myr_grid_writer writer = {&test_env, 3, 2};
    myr_bytes file;
    assert_ok(myr_grid_writer_add(&writer, ids, MYR_COUNT_OF(ids)));
    assert_ok(myr_grid_writer_finish(&writer, &file));
    test_write_file("cells", file.data, file.size);
    myr_grid_writer_free(&writer);
    assert_string_equal(assert_runs("myriad check cells")->out,
                        "cells: Myriad grid, 3x2, ids up to 300\n");
    assert_runs("myriad render cells -o cells.png");
    myr_pixels shown = test_png_read("cells.png", 3, 2);
    for (uint32_t a = 0; a < 6; a++) {
        uint32_t color = test_png_color(shown, a % 3, a / 3);
        assert_int_equal(color & 0xFF, ids[a] ? 0xFF : 0);
        for (uint32_t b = 0; b < a; b++)
            assert_int_equal(color == test_png_color(shown, b % 3, b / 3), ids[a] == ids[b]);
    }
}

static void await_color(uint32_t color) {
    for (int tries = 0; !test_screen_find(test_screenshot(), color).width; test_wait(&tries))
        assert_runs("test ! -e status || { cat log; false; }");
}

static void view_follows_a_maps_picture(void **state) {
    (void)state;
    test_require_display();
    assert_runs("(myriad view town.tmx --size 100x200; echo $? > status) >log 2>&1 &");
    await_color(0x00FF00);
    test_write_art("quad.png", "MM/MM");
    await_color(0xFF00FF);
    assert_runs("xdotool search --name '^town.tmx$' windowfocus && xdotool key Escape");
    for (int tries = 0; test_shell("grep -q . status")->status;)
        test_wait(&tries);
    assert_string_equal(assert_runs("cat status")->out, "0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(render_draws_on_tileds_canvas_without_parallax),
        cmocka_unit_test(render_shrinks_an_object_to_its_nearest_pixels),
        cmocka_unit_test(render_rounds_odd_diamonds_as_tiled_does),
        cmocka_unit_test(render_samples_a_stretched_object_as_tiled_does),
        cmocka_unit_test(a_map_wider_than_any_texture_is_drawn_in_pieces),
        cmocka_unit_test(check_sums_up_a_map_without_a_gpu),
        cmocka_unit_test(a_map_is_known_by_its_content),
        cmocka_unit_test(a_bad_map_is_status_1),
        cmocka_unit_test(a_grid_file_has_a_colour_for_each_id),
        cmocka_unit_test(view_follows_a_maps_picture),
    };
    return cmocka_run_group_tests(tests, enter_with_map, test_leave_display);
}
