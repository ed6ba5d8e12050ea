/* Faults that people have met in other programs that draw Tiled and LDtk maps. */
#include "scene/map_stage.h"
#include "support/png.h"

static uint32_t paint_three(uint32_t x, uint32_t y) {
    (void)y;
    return 0xFF000000U >> (x / 16 * 8) | 0xFF;
}

static void no_seams_at_a_fractional_zoom(void **state) {
    (void)state;
    test_png_write("three.png", 48, 16, paint_three);
#define ROW "2,2,2,2,2,2,2,2"
    test_write_tmx("map.tmx", 8, 8, 16, "",
                   "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'>"
                   "<image source='three.png'/></tileset><layer width='8' height='8'>" CSV(
                       ROW "," ROW "," ROW "," ROW "," ROW "," ROW "," ROW "," ROW) "</layer>");
    for (myr_filter filter = MYR_FILTER_LINEAR; filter <= MYR_FILTER_NEAREST; filter++) {
        map_load("map.tmx", (myr_map_desc){.filter = filter});
        for (int step = 0; step < 8; step++) {
            map_draw((myr_camera){{20 + step * 11.137, 20 + step * 12.071}, 1.9392626F},
                     (myr_region){0, 0, STAGE_SIZE, STAGE_SIZE});
            for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++)
                assert_memory_equal(&stage.shown[i / STAGE_SIZE][i % STAGE_SIZE],
                                    &((myr_color){0, 255, 0, 255}), sizeof(myr_color));
        }
    }
}

static void the_three_flip_bits_give_eight_tiles(void **state) {
    (void)state;
    map_load_tmx(8, 1, 2, "",
                 QUAD_TILESET "<layer width='8' height='1'>" CSV(
                     "1,536870913,1073741825,1610612737,2147483649,2684354561,3221225473,"
                     "3758096385") "</layer>");
    assert_world(0, 0, "RGRBBWGWGRBRWBWG/BWGWRGRBWBWGGRBR");
}

static uint32_t paint_quarters(uint32_t x, uint32_t y) {
    static const uint32_t colors[] = {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFFFF};
    return colors[y / 16 * 2 + x / 16];
}

static void the_fourth_bit_turns_hexagons_and_nothing_else(void **state) {
    (void)state;
    map_load_tmx(1, 1, 2, "",
                 QUAD_TILESET "<layer width='1' height='1'>" CSV("268435457") "</layer>");
    assert_world(0, 0, "RG/BW");

    test_png_write("quarters.png", 32, 32, paint_quarters);
    map_load_tmx(1, 1, 32,
                 "orientation='hexagonal' hexsidelength='16' staggeraxis='y' staggerindex='odd'",
                 "<tileset firstgid='1' name='t' tilewidth='32' tileheight='32'>"
                 "<image source='quarters.png'/></tileset>"
                 "<layer width='1' height='1'>" CSV("268435457") "</layer>");
    /* Red's middle, at (-8, -8) from the centre, turns by 120° to (10.9, -2.9); and so on. */
    assert_world(26, 13, "R");
    assert_world(18, 26, "G");
    assert_world(13, 5, "B");
    assert_world(5, 18, "W");
}

static void a_picture_is_found_from_its_tileset(void **state) {
    (void)state;
    assert_runs("mkdir -p game/maps/img game/sets/img");
    test_write_art("game/sets/img/a.png", "G");
    test_write_art("game/maps/img/a.png", "R");
    test_write_json("game/sets/t.tsx", "<tileset name='t' tilewidth='1' tileheight='1'>"
                                       "<image source='img/a.png'/></tileset>");
    test_write_tmx("game/maps/m.tmx", 1, 1, 1, "",
                   "<tileset firstgid='1' source='../sets/t.tsx'/>"
                   "<layer width='1' height='1'>" CSV("1") "</layer>");
    assert_int_equal(map_load("game/maps/m.tmx", NEAREST)->file_count, 3);
    assert_world(0, 0, "G");
}

static void a_path_may_have_backslashes(void **state) {
    (void)state;
    assert_runs("mkdir levels images && cp quad.png images/a.png");
    test_write_ldtk("levels/p.ldtk",
                    (test_ldtk){"..\\\\images\\\\a.png", 2, 2, .columns = 1, 1, 2,
                                .members = "'gridTiles': [{'px': [0, 0], 'src': [0, 0], 'f': 0}]"});
    map_load("levels/p.ldtk", NEAREST);
    assert_world(0, 0, "RG/BW");
}

static void a_tall_tile_shows_while_its_cell_is_out_of_view(void **state) {
    (void)state;
    test_write_art("tall.png", "RG/BW/YY/YY");
    map_load_tmx(2, 2, 2, "",
                 "<tileset firstgid='1' name='t' tilewidth='2' tileheight='4'>"
                 "<image source='tall.png'/></tileset>"
                 "<layer width='2' height='2'>" CSV("0,0,1,0") "</layer>");
    assert_world(0, 0, "RG../BW../YY../YY..");
    assert_world(0, 0, "RG../BW..");
}

static void negative_chunks_lie_left_of_the_origin(void **state) {
    (void)state;
    const myr_map_info *info = map_load_tmx(
        4, 4, 2, "orientation='staggered' staggeraxis='y' staggerindex='odd' infinite='1'",
        QUAD_TILESET
        "<layer><data encoding='csv'>"
        "<chunk x='-16' y='0' width='16' height='1'>0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1</chunk>"
        "<chunk x='0' y='0' width='16' height='1'>1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</chunk>"
        "</data></layer>");
    assert_rect(info->bounds, -32, 0, 65, 17);
    assert_world(info->bounds.x + 29, 0, ".RGRG./.BWBW./......");
}

static void a_tile_object_stands_on_its_corner_and_turns_about_it(void **state) {
    (void)state;
    map_load_tmx(2, 2, 2, "",
                 QUAD_TILESET "<objectgroup><object gid='1' x='0' y='2' width='2' height='2'/>"
                              "</objectgroup>");
    assert_world(0, 0, "RG../BW../..../....");
    map_load_tmx(2, 2, 2, "",
                 QUAD_TILESET "<objectgroup><object gid='1' x='0' y='2' width='2' height='2' "
                              "rotation='90'/></objectgroup>");
    assert_world(0, 0, "..../..../BR../WG..");
}

static void spacing_picks_the_right_tile(void **state) {
    (void)state;
    test_write_art("spaced.png", "RRMGG/RRMGG/MMMMM/BBMWW/BBMWW");
    test_write_ldtk(
        "p.ldtk",
        (test_ldtk){"spaced.png", 5, 5, 1, 1, 1, 2,
                    .members = "'gridTiles': [{'px': [0, 0], 'src': [0, 3], 'f': 0, 't': 2}]"});
    map_load("p.ldtk", NEAREST);
    assert_world(0, 0, "BB/BB");
    uint32_t id = myr_grid_get(myr_map_find_layer(map, "Ground")->grid, (myr_cell){0, 0});
    assert_int_equal(myr_map_tile_of(map, id)->index, 2);

    map_load_tmx(1, 1, 2, "",
                 "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2' spacing='1'>"
                 "<image source='spaced.png'/></tileset>"
                 "<layer width='1' height='1'>" CSV("3") "</layer>");
    assert_world(0, 0, "BB/BB");
}

/* Red; clear and green; blue. */
static uint32_t paint_stack(uint32_t x, uint32_t y) {
    return x >= 16 && x < 24 ? 0 : paint_three(x, y);
}

static void ldtk_tiles_stack_and_leave_the_grid(void **state) {
    (void)state;
    test_png_write("stack.png", 48, 16, paint_stack);
    test_write_ldtk("p.ldtk",
                    (test_ldtk){"stack.png", 48, 16, 0, 3, 2, 16, "AutoLayer",
                                "'autoLayerTiles': [{'px': [0, 0], 'src': [0, 0], 'f': 0},"
                                " {'px': [0, 0], 'src': [16, 0], 'f': 0},"
                                " {'px': [24, 0], 'src': [32, 0], 'f': 0},"
                                " {'px': [-16, 0], 'src': [0, 0], 'f': 0},"
                                " {'px': [-16, 16], 'src': [0, 0], 'f': 0}]"});
    map_load("p.ldtk", NEAREST);
    /* The level's own colour is black. */
    assert_world(0, 15,
                 "RRRRRRRRGGGGGGGGKKKKKKKKBBBBBBBBBBBBBBBBKKKKKKKK/"
                 "KKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKKK");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_seams_at_a_fractional_zoom),
        cmocka_unit_test(the_three_flip_bits_give_eight_tiles),
        cmocka_unit_test(the_fourth_bit_turns_hexagons_and_nothing_else),
        cmocka_unit_test(a_picture_is_found_from_its_tileset),
        cmocka_unit_test(a_path_may_have_backslashes),
        cmocka_unit_test(a_tall_tile_shows_while_its_cell_is_out_of_view),
        cmocka_unit_test(negative_chunks_lie_left_of_the_origin),
        cmocka_unit_test(a_tile_object_stands_on_its_corner_and_turns_about_it),
        cmocka_unit_test(spacing_picks_the_right_tile),
        cmocka_unit_test(ldtk_tiles_stack_and_leave_the_grid),
    };
    return cmocka_run_group_tests(tests, map_stage_open, stage_close);
}
