/* What maps look like. */
#include "scene/map_stage.h"

#include <stdio.h>

#define LAYER_1X1(attributes, gid) "<layer width='1' height='1' " attributes ">" CSV(gid) "</layer>"

static void a_sheet_has_a_margin_a_key_and_an_offset(void **state) {
    (void)state;
    /* `columns` is stale, and the third column is partial. */
    test_write_art("sheet.png", "KKKKKKKK/KRMKGGKY/KKKKKKKK/KBBKMWKY");
    map_load_tmx(2, 1, 2, "",
                 "<tileset firstgid='5' name='t' tilewidth='2' tileheight='1' margin='1' "
                 "spacing='1' columns='3'><tileoffset x='1' y='-1'/>"
                 "<image source='sheet.png' trans='ff00ff'/></tileset>"
                 "<layer width='2' height='1'>" CSV("5,8") "</layer>");
    assert_world(0, 0, ".R..W/.....");
}

static void a_collection_has_parts_of_pictures_and_keys(void **state) {
    (void)state;
    test_write_art("wide.png", "YMC");
    map_load_tmx(3, 1, 2, "",
                 "<tileset firstgid='1' name='t' tilewidth='3' tileheight='2'>"
                 "<tile id='9' x='1' y='0' width='1' height='2'><image source='quad.png'/></tile>"
                 "<tile id='2'><image source='wide.png' trans='ff00ff'/></tile></tileset>"
                 "<layer width='3' height='1'>" CSV("10,536870915,3") "</layer>");
    assert_world(0, -1, "..Y..../G....../W.C.Y.C");
}

static void tiles_can_be_fitted_to_the_grid(void **state) {
    (void)state;
    test_write_art("pair.png", "RG");
#define FITTED(attributes)                                                                         \
    "<tileset firstgid='1' name='t' tilewidth='2' tileheight='1' "                                 \
    "tilerendersize='grid' " attributes "><image source='pair.png'/></tileset>" LAYER_1X1("", "1")
    map_load_tmx(1, 1, 4, "", FITTED(""));
    assert_world(0, 0, "RRGG/RRGG/RRGG/RRGG");
    map_load_tmx(1, 1, 4, "", FITTED("fillmode='preserve-aspect-fit'"));
    assert_world(0, 0, "..../RRGG/RRGG/....");
}

static void the_render_order_decides_overlaps(void **state) {
    (void)state;
    const char *content = QUAD_TILESET "<layer width='2' height='1'>" CSV("1,1") "</layer>";
    map_load_tmx(2, 1, 1, "", content);
    assert_world(0, -1, "RRG/BBW");
    map_load_tmx(2, 1, 1, "renderorder='left-up'", content);
    assert_world(0, -1, "RGG/BWW");
}

static void cells_lie_where_tiled_puts_them(void **state) {
    (void)state;
    static const struct {
        const char *attributes, *art;
    } cases[] = {
        {"orientation='isometric'", "....../....../....../..R.../....../B...G./....../..W..."},
        {"orientation='staggered' staggeraxis='y' staggerindex='even'",
         "........../........../........../..R...G.../........../B...W....."},
        {"orientation='hexagonal' hexsidelength='2' staggeraxis='x' staggerindex='odd'",
         "......./......./......./R....../......./...G.../......./B....../......./...W..."},
    };
    static const myr_rect bounds[] = {{0, 0, 8, 8}, {0, 0, 10, 6}, {0, 0, 7, 10}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        const myr_map_info *info =
            map_load_tmx(2, 2, 4, cases[i].attributes,
                         DOT_TILESET "<layer width='2' height='2'>" CSV("1,2,3,4") "</layer>");
        assert_memory_equal(&info->bounds, &bounds[i], sizeof bounds[i]);
        assert_world(0, 0, cases[i].art);
    }
}

static void an_infinite_isometric_map_is_never_cut_off(void **state) {
    (void)state;
#define ONE_CELL(place)                                                                            \
    DOT_TILESET "<layer><data encoding='csv'><chunk " place                                        \
                " width='1' height='1'>1</chunk></data></layer>"
    const char *attributes = "orientation='isometric' infinite='1'";
    assert_rect(map_load_tmx(2, 2, 4, attributes, ONE_CELL("x='3' y='1'"))->bounds, 0, 0, 64, 64);
    assert_rect(map_load_tmx(2, 2, 4, attributes, ONE_CELL("x='1' y='3'"))->bounds, -28, 0, 64, 64);
    assert_world(-2, 11, "R");
}

static void a_chunk_on_an_odd_row_keeps_its_stagger(void **state) {
    (void)state;
    map_load_tmx(1, 1, 2, "orientation='staggered' staggeraxis='y' staggerindex='odd' infinite='1'",
                 DOT_TILESET "<layer><data encoding='csv'>"
                             "<chunk x='0' y='-1' width='1' height='2'>1,2</chunk></data></layer>");
    assert_world(0, 0, ".R/G.");
}

static void groups_pass_on_offset_opacity_tint_and_hiding(void **state) {
    (void)state;
    const myr_map_info *info = map_load_tmx(
        1, 1, 1, "",
        DOT_TILESET
        "<group name='g' offsetx='1' tintcolor='#ffff00'><group offsetx='1' "
        "opacity='0.5'>" LAYER_1X1("offsetx='-3' tintcolor='#00ffff'", "4") "</group>" LAYER_1X1(
            "", "4") "</group>"
                     "<group name='secret' visible='0'>" LAYER_1X1(
                         "", "1") "<objectgroup><object gid='3' x='2' y='1'/><object gid='3' x='3' "
                                  "y='1' visible='0'/>"
                                  "</objectgroup></group>");
    assert_rect(info->bounds, -1, 0, 3, 1);
    assert_world(-1, 0, "g.Y..");
    assert_ok(myr_map_hide_layer(map, "secret", false));
    assert_ok(myr_map_hide_layer(map, "g", true));
    assert_world(-1, 0, ".R.B.");
}

static void a_tint_keeps_translucent_pixels_true(void **state) {
    (void)state;
    test_write_art("glass.png", "wW");
    map_load_tmx(2, 2, 1, "",
                 "<imagelayer tintcolor='#ff0000'><image source='glass.png'/></imagelayer>"
                 "<imagelayer tintcolor='#8000ff00' offsety='1'><image source='quad.png'/>"
                 "</imagelayer><imagelayer tintcolor='#000000' opacity='0'>"
                 "<image source='quad.png'/></imagelayer>");
    assert_world(0, 0, "rR/kg");
}

static void parallax_is_still_at_its_origin(void **state) {
    (void)state;
    map_load_tmx(1, 1, 1, "parallaxoriginx='4'",
                 DOT_TILESET "<group parallaxx='0.5'>" LAYER_1X1("offsetx='4'", "1")
                     LAYER_1X1("offsetx='5' parallaxx='0'", "2") "</group>");
    assert_world(0, 0, "....RG..");
    assert_world(4, 0, "..R..G..");
    map_load("map.tmx", (myr_map_desc){.no_parallax = true});
    assert_world(4, 0, "RG......");
}

static void an_image_layer_repeats_past_the_map(void **state) {
    (void)state;
    map_load_tmx(1, 1, 2, "",
                 "<imagelayer repeatx='1' offsetx='1'><image source='quad.png' trans='0000ff'/>"
                 "</imagelayer>");
    assert_world(-100, -1, "..../GRGR/W.W./....");
    map_load_tmx(1, 1, 2, "",
                 "<imagelayer repeatx='1' repeaty='1'><image source='quad.png'/></imagelayer>");
    assert_world(100, -101, "BWB/RGR/BWB");
}

static void an_animation_has_its_own_frames_and_times(void **state) {
    (void)state;
    map_load_tmx(1, 1, 1, "",
                 "<tileset firstgid='1' name='t' tilewidth='1' tileheight='1'>"
                 "<image source='quad.png'/><tile id='0'><animation>"
                 "<frame tileid='1' duration='100'/><frame tileid='2' duration='300'/>"
                 "</animation></tile></tileset>" LAYER_1X1(
                     "", "1") "<objectgroup><object gid='1' x='1' y='1'/></objectgroup>");
    const char *const shown[] = {"GG", "BB", "BB", "BB", "GG"};
    assert_ok(myr_step(stage.context, 0.05));
    for (size_t i = 0; i < MYR_COUNT_OF(shown); i++) {
        assert_world(0, 0, shown[i]);
        assert_ok(myr_step(stage.context, 0.1));
    }
}

static void objects_stretch_flip_align_and_sort(void **state) {
    (void)state;
    map_load_tmx(
        1, 1, 2, "",
        "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2' "
        "objectalignment='topright'><tileoffset x='1' y='0'/><image source='quad.png'/>"
        "</tileset><objectgroup><object gid='2147483649' x='4' y='0' width='4' height='2'/>"
        "<object gid='536870913' x='1' y='2'/></objectgroup>");
    assert_world(0, 0, "..GGRR/..WWBB/RB..../GW....");
#define OVERLAPPING(order)                                                                         \
    QUAD_TILESET "<objectgroup " order                                                             \
                 "><object gid='1' y='3'/><object gid='1' y='2'/></objectgroup>"
    map_load_tmx(1, 1, 2, "", OVERLAPPING(""));
    assert_world(0, 0, "RG/RG/BW");
    map_load_tmx(1, 1, 2, "", OVERLAPPING("draworder='index'"));
    assert_world(0, 0, "RG/BW/BW");
    map_load_tmx(2, 2, 2, "orientation='isometric'",
                 QUAD_TILESET "<objectgroup><object gid='1' x='4' y='2'/></objectgroup>");
    assert_world(0, 0, "..../..RG/..BW");
}

static void a_later_ldtk_tile_covers_one_off_the_grid(void **state) {
    (void)state;
    test_write_art("set.png", "RGYY/BWYY");
    test_write_ldtk("p.ldtk", (test_ldtk){"set.png", 4, 2, 0, 3, 1, 2,
                                          .members = "'gridTiles': ["
                                                     " {'px': [1, 0], 'src': [0, 0], 'f': 3},"
                                                     " {'px': [2, 0], 'src': [2, 0], 'f': 0},"
                                                     " {'px': [4, 0], 'src': [0, 0], 'f': 1}]"});
    map_load("p.ldtk", NEAREST);
    assert_world(0, 0, "KWYYGR/KGYYWB");
}

static void chunks_far_apart_need_no_great_grid(void **state) {
    (void)state;
    char content[8000];
    int length =
        snprintf(content, sizeof content, DOT_TILESET "<layer name='l'><data encoding='csv'>");
    for (int i = -20; i <= 20; i++)
        length += snprintf(content + length, sizeof content - (size_t)length,
                           "<chunk x='%d' y='%d' width='1' height='1'>1</chunk>"
                           "<chunk x='%d' y='%d' width='1' height='1'>2</chunk>",
                           i * 1000000, i * i * 7, i * 1000000 + 1, i * i * 7);
    snprintf(content + length, sizeof content - (size_t)length, "</data></layer>");
    map_load_tmx(1, 1, 1, "infinite='1'", content);
    int count = 0;
    for (const myr_map_patch *patch = myr_map_find_layer(map, "l")->patches; patch;
         patch = patch->next, count++) {
        assert_int_equal(myr_grid_region(patch->grid).width, 2);
        assert_int_equal(patch->corner.x % 1000000, 0);
    }
    assert_int_equal(count, 41);
    assert_world(-20000001, 2800, ".RG.");
    assert_world(2999999, 63, ".RG.");
}

/* Eight flips of each of 8,281 tiles. Only the last tile is not red. */
static void more_than_65535_ids(void **state) {
    (void)state;
    enum { SIDE = 91, COUNT = SIDE * SIDE };
    static myr_color pixels[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        pixels[i] = myr_rgb(i + 1 < COUNT ? 0xFF0000 : 0x00FF00);
    test_write_png("many.png", (myr_pixels){pixels, SIDE, SIDE});
    FILE *file = fopen("many.tmx", "w");
    assert_non_null(file);
    fprintf(file,
            "<map orientation='orthogonal' width='8' height='%d' tilewidth='1' tileheight='1'>"
            "<tileset firstgid='100000' name='t' tilewidth='1' tileheight='1'>"
            "<image source='many.png'/></tileset>"
            "<layer name='l' width='8' height='%d'><data encoding='csv'>",
            COUNT, COUNT);
    for (uint32_t i = 0; i < 8 * COUNT; i++)
        fprintf(file, "%s%u", i ? "," : "", i % 8 << 29 | (100000 + i / 8));
    fputs("</data></layer></map>", file);
    assert_int_equal(fclose(file), 0);
    map_load("many.tmx", NEAREST);
    uint32_t id = myr_grid_get(myr_map_find_layer(map, "l")->grid, (myr_cell){7, COUNT - 1});
    assert_true(id > 65535);
    assert_int_equal(myr_map_tile_of(map, id)->index, COUNT - 1);
    assert_world(0, COUNT - 2, "RRRRRRRR/GGGGGGGG");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_has_a_margin_a_key_and_an_offset),
        cmocka_unit_test(a_collection_has_parts_of_pictures_and_keys),
        cmocka_unit_test(tiles_can_be_fitted_to_the_grid),
        cmocka_unit_test(the_render_order_decides_overlaps),
        cmocka_unit_test(cells_lie_where_tiled_puts_them),
        cmocka_unit_test(an_infinite_isometric_map_is_never_cut_off),
        cmocka_unit_test(a_chunk_on_an_odd_row_keeps_its_stagger),
        cmocka_unit_test(groups_pass_on_offset_opacity_tint_and_hiding),
        cmocka_unit_test(a_tint_keeps_translucent_pixels_true),
        cmocka_unit_test(parallax_is_still_at_its_origin),
        cmocka_unit_test(an_image_layer_repeats_past_the_map),
        cmocka_unit_test(an_animation_has_its_own_frames_and_times),
        cmocka_unit_test(objects_stretch_flip_align_and_sort),
        cmocka_unit_test(a_later_ldtk_tile_covers_one_off_the_grid),
        cmocka_unit_test(chunks_far_apart_need_no_great_grid),
        cmocka_unit_test(more_than_65535_ids),
    };
    return cmocka_run_group_tests(tests, map_stage_open, stage_close);
}
