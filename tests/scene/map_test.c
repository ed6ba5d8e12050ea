/* What a program can read from a map and do with it, and what is refused. */
#include "scene/map_stage.h"
#include "scene/summary.h"

/* Red is plain, green has a shape, blue says that it is solid, and white that it is not. */
#define GAME                                                                                       \
    "<properties><property name='music' type='file' value='a.ogg'/>"                               \
    " <property name='v1.2' type='int' value='12'/>"                                               \
    " <property name='boss' type='class' propertytype='Foe'><properties>"                          \
    "  <property name='hp' type='float' value='7.5'/></properties></property></properties>"        \
    "<tileset firstgid='1' name='dots' tilewidth='1' tileheight='1'><image source='quad.png'/>"    \
    " <tile id='1' type='Bush'><properties><property name='berries' type='int' value='3'/>"        \
    "  <property name='ripe' type='bool' value='false'/></properties>"                             \
    "  <objectgroup><object x='0' y='0.5' width='1' height='0.5'/></objectgroup></tile>"           \
    " <tile id='2'><properties><property name='solid' type='bool' value='true'/></properties>"     \
    " </tile><tile id='3'><properties><property name='solid' type='bool' value='false'/>"          \
    " </properties><objectgroup><object width='1' height='1'/></objectgroup></tile></tileset>"     \
    "<layer name='Ground' width='3' height='1'><data encoding='csv'>1,2,0</data></layer>"          \
    "<group name='Town' offsetx='10'>"                                                             \
    " <layer name='Walls' width='3' height='1'><data encoding='csv'>1,0,0</data></layer>"          \
    " <objectgroup name='Things' offsety='20'>"                                                    \
    "  <object id='4' name='start' type='Spawn' x='1' y='2'><point/></object>"                     \
    "  <object id='5' x='1' y='1'><polygon points='0,0 4,-1 -2,3'/></object>"                      \
    "  <object id='6' gid='2' x='5' y='5' width='2' height='3'>"                                   \
    "   <properties><property name='ripe' type='bool' value='true'/></properties></object>"        \
    "  <object id='7' name='sign'><text>Hello</text></object></objectgroup></group>"

static void layers_objects_and_properties_can_be_read(void **state) {
    (void)state;
    const myr_map_info *info = map_load_tmx(3, 1, 1, "backgroundcolor='#102030'", GAME);
    assert_string_equal(info->format, "Tiled");
    assert_int_equal(info->background.g, 0x20);
    assert_rect(info->levels->bounds, 0, 0, 13, 21);
    assert_true(myr_property_number(info->properties, "boss.hp", 0) == 7.5);
    assert_true(myr_property_number(info->properties, "v1.2", 0) == 12);
    assert_true(myr_property_number(info->properties, "music", -1) == -1);
    assert_string_equal(myr_property_text(info->properties, "music", ""), "a.ogg");
    assert_string_equal(myr_property_text(info->properties, "boss.name", "none"), "none");
    assert_null(myr_property_find(info->properties, "bos"));

    const myr_map_layer *things = myr_map_find_layer(map, "Town/Things");
    assert_ptr_equal(things, myr_map_find_layer(map, "Things"));
    assert_int_equal(things->kind, MYR_MAP_OBJECTS);
    assert_string_equal(things->group->name, "Town");
    assert_null(myr_map_find_layer(map, "own/Things"));
    assert_error(myr_last_error(stage.context), MYR_ERROR_ARGUMENT, "no layer 'own/Things'");

    const myr_map_object *start = myr_map_find_object(map, "start");
    assert_ptr_equal(start, myr_map_find_object(map, "Spawn"));
    assert_ptr_equal(start->layer, things);
    assert_true(start->position.x == 11 && start->position.y == 22);
    assert_rect(myr_map_find_object(map, "5")->box, 9, 20, 6, 4);
    assert_null(myr_map_find_object(map, "nobody"));
    /* An unset reference is "", and must not find an object that has no name. */
    assert_null(myr_map_find_object(map, ""));

    const myr_map_object *bush = myr_map_find_object(map, "Bush");
    assert_rect(bush->box, 15, 22, 2, 3);
    assert_true(myr_property_number(bush->properties, "berries", 0) == 3);
    assert_true(myr_property_number(bush->properties, "ripe", 0) == 1);
    assert_world(15, 22, "GG.");
    assert_ok(myr_sprites_remove(things->sprites, bush->sprites));
    assert_ok(myr_map_hide_layer(map, "Things", true));
    assert_ok(myr_map_hide_layer(map, "Things", false));
    assert_world(15, 22, "...");

    assert_int_equal(test_seen.warnings, 1);
    assert_contains(test_seen.warning.message, "layer 'Things': text is not drawn: object 'sign'");
}

static void hiding_a_layer_keeps_what_the_program_set(void **state) {
    (void)state;
    map_load_tmx(3, 1, 1, "", GAME);
    myr_tiles walls = myr_map_find_layer(map, "Walls")->tiles;
    myr_tiles_desc settings;
    assert_ok(myr_tiles_settings(walls, &settings));
    settings.origin.x = 77;
    assert_ok(myr_tiles_configure(walls, &settings));
    assert_ok(myr_map_hide_layer(map, "Walls", true));
    assert_ok(myr_tiles_settings(walls, &settings));
    assert_true(settings.hidden && settings.origin.x == 77);
}

static void an_isometric_rectangle_is_a_diamond(void **state) {
    (void)state;
    test_write_json("map.tmx", "<map orientation='isometric' width='2' height='3' tilewidth='8' "
                               "tileheight='4'><objectgroup><object id='1' x='4' y='0' width='4' "
                               "height='4'/></objectgroup></map>");
    const myr_map_object *cell = map_load("map.tmx", NEAREST)->layers->objects;
    assert_int_equal(cell->shape, MYR_MAP_POLYGON);
    assert_int_equal(cell->point_count, 4);
    assert_true(cell->points[1].x == 4 && cell->points[1].y == 2);
    assert_rect(cell->box, 12, 2, 8, 4);
}

static void cells_can_be_edited_and_collided_with(void **state) {
    (void)state;
    test_write_tmx("map.tmx", 3, 1, 1, "", GAME);
    map_load("map.tmx", (myr_map_desc){.solid = "Town"});
    const myr_map_layer *ground = myr_map_find_layer(map, "Ground");
    assert_false(myr_tiles_is_solid(ground->tiles, (myr_cell){0, 0}));
    assert_true(myr_tiles_is_solid(ground->tiles, (myr_cell){1, 0}));
    assert_true(myr_tiles_overlaps_solid(myr_map_find_layer(map, "Walls")->tiles,
                                         (myr_rect){10.2F, 0, 0.5F, 0.5F}));
    const myr_map_tile *bush = myr_map_tile_of(map, myr_grid_get(ground->grid, (myr_cell){1, 0}));
    assert_string_equal(bush->tileset, "dots");
    assert_rect(bush->shapes->box, 0, 0.5F, 1, 0.5F);

    /* Only the two tiles that the map uses were loaded. */
    assert_null(myr_map_tile_of(map, 3));
    assert_int_equal(myr_map_load_tile(map, "dots", 1), 2);
    assert_ok(myr_grid_set(ground->grid, (myr_cell){2, 0}, myr_map_load_tile(map, "dots", 2)));
    assert_ok(myr_grid_set(ground->grid, (myr_cell){1, 0}, myr_map_load_tile(map, "dots", 3)));
    assert_true(myr_tiles_is_solid(ground->tiles, (myr_cell){2, 0}));
    assert_false(myr_tiles_is_solid(ground->tiles, (myr_cell){1, 0}));
    assert_world(0, 0, "RWB");

    assert_int_equal(myr_map_load_tile(map, "dots", 4), 0);
    assert_error(myr_last_error(stage.context), MYR_ERROR_ARGUMENT, "'dots' has no tile 4");
    assert_int_equal(myr_map_load_tile(map, "spots", 0), 0);
    assert_error(myr_last_error(stage.context), MYR_ERROR_ARGUMENT, "no tileset 'spots'");
}

static void a_hero_walks_behind_and_before_a_tile(void **state) {
    (void)state;
    test_write_tmx(
        "map.tmx", 1, 2, 1, "",
        QUAD_TILESET "<layer name='Trees' width='1' height='2'>" CSV(
            "0,1") "</layer>"
                   "<objectgroup name='People'/><objectgroup name='A'/><objectgroup name='B'/>");
    map_load("map.tmx", (myr_map_desc){MYR_FILTER_NEAREST, .y_sorted = "Trees, People"});
    const myr_map_layer *people = myr_map_find_layer(map, "People");
    assert_false(MYR_IS_SAME(people->layer, people->next->layer));
    assert_true(MYR_IS_SAME(people->next->layer, people->next->next->layer));
    myr_sprites pool = myr_sprites_create(people->layer, NULL);
    myr_sprite hero = myr_sprite_add(pool, &(myr_sprite_desc){.position = {0, 1},
                                                              .size = {1, 2},
                                                              .pivot = {-0.5F, 0.5F},
                                                              .color = myr_rgb(0xFFFF00),
                                                              .depth = people->depth});
    assert_world(0, -1, "Y./RG/BW/..");
    assert_ok(myr_sprite_set_position(pool, hero, (myr_vec2){0, 3}));
    assert_world(0, -1, "../RG/YW/Y.");

    myr_map old = map;
    map_unload();
    assert_world(0, -1, "../../../..");
    assert_null(myr_map_describe(old));
    assert_null_id(
        myr_map_load(stage.context, "map.tmx", &(myr_map_desc){.y_sorted = "Trees,Tres"}),
        MYR_ERROR_ARGUMENT, "no layer 'Tres', which y_sorted names");
}

static void ldtk_values_are_a_grid(void **state) {
    (void)state;
    test_write_ldtk("p.ldtk",
                    (test_ldtk){.columns = 3, 1, 1, "IntGrid", "'intGridCsv': [1, 0, 9]"});
    map_load("p.ldtk", NEAREST);
    const myr_map_layer *values = myr_map_find_layer(map, "Level_0/Ground");
    assert_int_equal(values->kind, MYR_MAP_VALUES);
    assert_int_equal(myr_grid_get(values->grid, (myr_cell){2, 0}), 9);
    assert_true(myr_property_number(values->legend, "wall", 0) == 1);
    for (int32_t x = 0; x < 3; x++)
        assert_int_equal(myr_tiles_is_solid(values->tiles, (myr_cell){x, 0}), x != 1);
    assert_world(0, 0, "YKK");
}

#define LEVEL(name, x, color)                                                                      \
    "{'identifier': '" name "', 'worldX': " #x ", 'worldY': 0, 'pxWid': 2, 'pxHei': 1,"            \
    " '__bgColor': '" color "', 'layerInstances': [{'__identifier': 'People',"                     \
    " '__type': 'Entities', '__cWid': 2, '__cHei': 1, '__gridSize': 1, 'layerDefUid': 1,"          \
    " 'entityInstances': []}]}"

static void a_hero_walks_into_the_next_level_and_under_a_higher_one(void **state) {
    (void)state;
    test_write_json("p.ldtk",
                    "{'jsonVersion': '1.5.3', 'worldLayout': 'Free', 'defs': {'layers': [{'uid': 1,"
                    " 'identifier': 'People', '__type': 'Entities'}]}, 'levels': [%s, %s, %s]}",
                    LEVEL("A", 0, "#FF0000"), LEVEL("B", 2, "#00FF00"), LEVEL("C", 3, "#0000FF"));
    for (int sorts = 0; sorts < 2; sorts++) {
        map_load("p.ldtk", (myr_map_desc){.y_sorted = sorts ? "People" : NULL});
        const myr_map_layer *people = myr_map_find_layer(map, "A/People");
        myr_sprite_add(
            myr_sprites_create(people->layer, NULL),
            &(myr_sprite_desc){.position = {2.5F, 0.5F}, .size = {3, 1}, .depth = people->depth});
        assert_world(0, 0, "RWWBB");
    }
}

/* Loading and checking must say the same. */
static void refuse(const char *content, myr_status status, uint32_t line, const char *words) {
    test_write_tmx("bad.tmx", 2, 1, 1, "", content);
    test_seen.errors = 0;
    assert_null_id(myr_map_load(stage.context, "bad.tmx", NULL), status, words);
    myr_summary summary;
    assert_int_equal(myr_file_summarize(&test_env, "bad.tmx", NULL, &summary), status);
    myr_summary_free(&test_env, &summary);
    assert_int_equal(test_seen.errors, 2);
    assert_string_equal(test_env.error.message, myr_last_error(stage.context)->message);
    assert_string_equal(test_env.error.file, "bad.tmx");
    assert_int_equal(test_env.error.line, line);
}

#define USING(gids) "\n<layer name='L' width='2' height='1'>" CSV(gids) "</layer>"
#define SET(inside)                                                                                \
    "<tileset firstgid='2' name='t' tilewidth='1' tileheight='1'>" inside "</tileset>"

static void errors_name_the_file_the_place_and_the_cause(void **state) {
    (void)state;
    map_unload();
    refuse(DOT_TILESET USING("1,5"), MYR_ERROR_FORMAT, 3,
           "layer 'L', cell (1, 0): unknown tile id 5: tileset 'dots' has no tile 4; its picture "
           "of 2x2 holds 4");
    refuse(SET("<image source='quad.png'/>") USING("1,2"), MYR_ERROR_FORMAT, 3,
           "cell (0, 0): unknown tile id 1: no tileset holds it");
    refuse(DOT_TILESET "\n\n<objectgroup><object id='3' gid='9'/></objectgroup>", MYR_ERROR_FORMAT,
           4, "object '3': unknown tile id 9");
    refuse(SET("<image source='gone.png'/>") USING("2,2"), MYR_ERROR_FILE, 2,
           "tileset 't': its picture is missing: there is no file gone.png");
    refuse("<imagelayer name='sky'><image source='gone.png'/></imagelayer>", MYR_ERROR_FILE, 2,
           "layer 'sky': its picture is missing");
    refuse(SET("<tile id='0' x='2' width='1' height='1'><image source='quad.png'/></tile>")
               USING("2,2"),
           MYR_ERROR_FORMAT, 3, "at (2, 0) is not within the 2x2 picture of tileset 't'");
    refuse(SET("<image source='quad.png'/><tile id='0'><animation><frame tileid='7' "
               "duration='9'/></animation></tile>") USING("2,2"),
           MYR_ERROR_FORMAT, 2, "the animation of tile '0'");
    refuse(DOT_TILESET USING("1,1,1"), MYR_ERROR_FORMAT, 3, "L");
    assert_world(0, 0, "..");
    assert_null_id(myr_map_load(stage.context, "quad.png", NULL), MYR_ERROR_FORMAT, "not a map");
    assert_null_id(myr_map_load(stage.context, NULL, NULL), MYR_ERROR_ARGUMENT, "path");
}

static void a_missing_picture_that_is_not_shown_is_a_warning(void **state) {
    (void)state;
    map_load_tmx(2, 1, 1, "",
                 SET("<image source='gone.png'/>") "<imagelayer visible='0'>"
                                                   "<image source='sketch.png'/></imagelayer>");
    assert_int_equal(test_seen.warnings, 2);
    assert_contains(test_seen.warning.message, "tileset 't': there is no file gone.png");
}

static myr_status check_game(void) {
    myr_summary summary;
    myr_status status = myr_file_summarize(&test_env, "map.tmx", NULL, &summary);
    myr_summary_free(&test_env, &summary);
    return status;
}

static void memory_may_run_out_anywhere(void **state) {
    (void)state;
    test_write_tmx("map.tmx", 3, 1, 1, "", GAME);
    int held = test_seen.blocks; /* by the stage */
    test_starve(check_game);
    test_seen.blocks = held;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_objects_and_properties_can_be_read),
        cmocka_unit_test(hiding_a_layer_keeps_what_the_program_set),
        cmocka_unit_test(an_isometric_rectangle_is_a_diamond),
        cmocka_unit_test(cells_can_be_edited_and_collided_with),
        cmocka_unit_test(a_hero_walks_behind_and_before_a_tile),
        cmocka_unit_test(ldtk_values_are_a_grid),
        cmocka_unit_test(a_hero_walks_into_the_next_level_and_under_a_higher_one),
        cmocka_unit_test(errors_name_the_file_the_place_and_the_cause),
        cmocka_unit_test(a_missing_picture_that_is_not_shown_is_a_warning),
        cmocka_unit_test(memory_may_run_out_anywhere),
    };
    return cmocka_run_group_tests(tests, map_stage_open, stage_close);
}
