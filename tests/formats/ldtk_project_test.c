/* LDtk's worlds, levels and files, and their faults. */
#include "ldtk.h"

#include "formats/json.h"

#define LEVEL(name, members)                                                                       \
    "{'identifier':'" name "','pxWid':100,'pxHei':50,'layerInstances':[]" members "}"
#define UNPLACED(name) LEVEL(name, ",'worldX':-1,'worldY':-1")

static const char *places(const char *members) {
    test_write_json("p.ldtk", "{'jsonVersion':'1.5.3',%s}", members);
    assert_ok(ldtk_read("p.ldtk"));
    static char text[256];
    size_t used = 0;
    for (const myr_map_level *level = model.levels; level; level = level->next)
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%s(%g,%g)", level->class_name,
                                 level->name, (double)level->bounds.x, (double)level->bounds.y);
    return text;
}

static void levels_lie_where_their_world_puts_them(void **state) {
    (void)state;
    /* clang-format off */
    assert_string_equal(
        places("'worldLayout':'LinearHorizontal','levels':[" UNPLACED("a") "," UNPLACED("b") "]"),
        "a(0,0)b(148,0)");
    assert_string_equal(
        places("'worldLayout':'LinearVertical','levels':[" UNPLACED("a") "," UNPLACED("b") "]"),
        "a(0,0)b(0,98)");
    assert_string_equal(places("'levels':[" LEVEL("a", "") "," LEVEL("b", "") "]"),
                        "a(0,0)b(148,0)");
    assert_string_equal(
        places("'worldLayout':'GridVania','levels':["
               LEVEL("up", ",'worldX':0,'worldY':0,'worldDepth':1") "," UNPLACED("a") ","
               LEVEL("b", ",'worldX':-256,'worldY':512") ","
               LEVEL("down", ",'worldX':0,'worldY':0,'worldDepth':-1") "]"),
        "down(0,0)a(-1,-1)b(-256,512)up(0,0)");
    assert_string_equal(
        places("'worldLayout':null,'levels':[],'worlds':["
               "{'identifier':'V','worldLayout':'Free','levels':[" LEVEL("a", ",'worldY':-900") "]},"
               "{'identifier':'Empty','worldLayout':'Free','levels':[]},"
               "{'identifier':'W','worldLayout':'Free','levels':["
               LEVEL("b", ",'worldX':7,'worldY':30") "," LEVEL("c", ",'worldY':-70") "]}]"),
        "Va(0,-900)Wb(7,-494)Wc(0,-594)");
    /* clang-format on */
}

static void a_level_without_a_colour_takes_the_projects(void **state) {
    (void)state;
    places("'bgColor':'#010203','defaultLevelBgColor':'#040506','levels':[" LEVEL(
        "a", ",'bgColor':null") "," LEVEL("b", ",'bgColor':'#070809'") "]");
    assert_memory_equal(&model.background, "\1\2\3\xFF", 4);
    assert_memory_equal(&model.levels->background, "\4\5\6\xFF", 4);
    assert_memory_equal(&model.levels->next->background, "\7\x8\x9\xFF", 4);
}

/* A project with a little of everything, whose paths were written on Windows. */
static const char project[] =
    "{'jsonVersion':'1.5.3','bgColor':'#000000','defs':{'tilesets':[{'identifier':'Art','uid':7,"
    "'relPath':'..\\\\images\\\\a.png','pxWid':64,'pxHei':64,'tileGridSize':16,'spacing':0,"
    "'customData':[{'tileId':1,'data':'x'}],'enumTags':[{'enumValueId':'Wet','tileIds':[1]}]},"
    "{'identifier':'Old','uid':8,'relPath':'b.gif','tileGridSize':8}],"
    "'layers':[{'uid':1,'tilePivotX':0,'intGridValues':[{'value':1,'color':'#000000'}]}],"
    "'entities':[{'uid':2,'tileRenderMode':'NineSlice','nineSliceBorders':[2,2,2,2]}]},\n"
    "'levels':[{'identifier':'One','iid':'l-1','pxWid':32,'pxHei':16,'worldX':5,'worldY':0,"
    "'layerInstances':null,\n'externalRelPath':'p\\\\One.ldtkl'}]}";
static const char level_file[] =
    "{'identifier':'One','bgRelPath':'sky.png','bgPos':'Repeat','bgPivotX':0.5,"
    "'__bgPos':{'topLeftPx':[0,0],'scale':[1,1],'cropRect':[0,0,8,8]},'layerInstances':[\n"
    "{'__identifier':'Things','__type':'Entities','__gridSize':16,'entityInstances':[{'defUid':2,"
    "'px':[0,0],'width':40,'height':9,'__pivot':[0,0],"
    "'__tile':{'tilesetUid':7,'x':0,'y':0,'w':8,'h':8},'fieldInstances':["
    "{'__identifier':'f','__type':'Array<FilePath>','__value':['a.txt']}]}]},\n"
    "{'__identifier':'Main','__type':'IntGrid','__gridSize':16,'__cWid':2,'__cHei':1,"
    "'__opacity':1,'__pxTotalOffsetX':0,'layerDefUid':1,'intGridCsv':[1,0],'__tilesetDefUid':7,"
    "'autoLayerTiles':[{'px':[0,0],'src':[16,0],'f':0,'a':1}]}]}";

static void write_project(void) {
    assert_runs("mkdir -p levels/p");
    test_write_json("levels/p.ldtk", "%s", project);
    test_write_json("levels/p/One.ldtkl", "%s", level_file);
}

static void check_project(void) {
    assert_ok(ldtk_read("levels/p.ldtk"));
    assert_string_equal(model.format, "LDtk");
    assert_string_equal(model.levels->id, "l-1");
    assert_stamps(ldtk_layer(1), "16,0 16x16>0,0 16x16");
    assert_true(ldtk_layer(1)->offset.x == 5);
    assert_string_equal(ldtk_layer(1)->place.file, "levels/p/One.ldtkl");
    assert_string_equal(myr_property_text(ldtk_layer(2)->info.objects->properties, "f.0", ""),
                        "levels/a.txt");
    assert_int_equal(model.files.count, 4);
    assert_string_equal(model.files.items[1], "levels/../images/a.png");
    assert_string_equal(model.files.items[2], "levels/p/One.ldtkl");
    assert_string_equal(model.files.items[3], "levels/sky.png");
}

static void paths_are_from_the_project_even_in_a_level_file(void **state) {
    (void)state;
    write_project();
    check_project();
    test_require_program("iconv");
    assert_runs("cd levels && for f in p.ldtk p/One.ldtkl; do "
                "sed 's/$/\\r/' $f | iconv -t UTF-16 >new && mv new $f; done");
    check_project();
}

#define assert_fault(call, status, in_file, at_line, at_column, words)                             \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        assert_error(&test_env.error, status, words);                                              \
        assert_string_equal(test_env.error.file, in_file);                                         \
        assert_int_equal(test_env.error.line, at_line);                                            \
        assert_int_equal(test_env.error.column, at_column);                                        \
    } while (0)

static void a_level_file_that_is_missing_or_cut_is_named(void **state) {
    (void)state;
    write_project();
    assert_fault(ldtk_read("levels/p/One.ldtkl"), MYR_ERROR_FORMAT, "levels/p/One.ldtkl", 0, 0,
                 "open the project");
    test_write_json("levels/p/One.ldtkl", "{\n'layerInstances':[");
    assert_fault(ldtk_read("levels/p.ldtk"), MYR_ERROR_FORMAT, "levels/p/One.ldtkl", 2, 18,
                 "cut short");
    assert_runs("rm levels/p/One.ldtkl");
    assert_fault(ldtk_read("levels/p.ldtk"), MYR_ERROR_FILE, "levels/p.ldtk", 3, 19,
                 "level \"One\": its file levels/p/One.ldtkl is missing");
    assert_string_equal(model.files.items[model.files.count - 1], "levels/p/One.ldtkl");
}

/* Each puts what is wrong at the start of line 5. */
static void a_fault_in_a_layer_has_its_place_and_cause(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {TILES("{'px':[0,0],'src':\n[0,64]}"),
         "layer \"One/Main\": the tile at (0, 64) is not in tileset \"Art\", of 64 by 64"},
        {TILES("{'px':[0,0],'src':\n[-1,0]}"), "is not in tileset"},
        {TILES("\n{'src':[0,0]}"), "\"px\" is missing"},
        {TILES("{'src':[0,0],'px':\n[1]}"), "\"px\" must be an array of 2 numbers"},
        {TILES("{'src':[0,0],'px':\n[1e30,0]}"), "past the limit"},
        {TILES("{'src':[0,0],'px':[0,0],'f':\n4}"), "\"f\" is 4, but must be from 0 to 3"},
        {LAYER("Tiles", "'gridTiles':\n[null]"), "item 1 of \"gridTiles\" must be an object"},
        {LAYER("Tiles", "'gridTiles':[{}],'__tilesetDefUid':\n9"), "no tileset with the uid 9"},
        {LAYER("Tiles", "'__opacity':\n'half'"), "\"__opacity\" is \"half\""},
        {LAYER("IntGrid", "'intGridCsv':\n[1,2]"), "has 2 values, but 4 by 3 cells need 12"},
        {LAYER("IntGrid", "'__cWid':1,'__cHei':2,'intGridCsv':[0,\n-2]"), "cell (0, 1) must be"},
        {LAYER("IntGrid", "'intGrid':[{'v':0,'coordId':\n12}]"), "from 0 to 11"},
        {LAYER("IntGrid", "'__cHei':60000,'__cWid':\n60000"), "60000 by 60000 cells are past"},
        {LAYER("Entities", "'entityInstances':[{'px':[0,0],'__tile':{'tilesetUid':\n3}}]"),
         "no tileset with the uid 3"},
    };
    for (size_t i = 0; i < MYR_COUNT_OF(faults); i++)
        assert_fault(ldtk_layers(faults[i][0]), MYR_ERROR_FORMAT, "p.ldtk", 5, 1, faults[i][1]);
    assert_in_range(test_seen.largest, 0, 1 << 20);
}

static void a_project_that_cannot_be_read_says_why(void **state) {
    (void)state;
    assert_fault(ldtk_level("", "'__bgColor':\n'red',", ""), MYR_ERROR_FORMAT, "p.ldtk", 4, 1,
                 "level \"One\": \"__bgColor\" must be a colour");
    test_write_json("p.ldtk", "{'jsonVersion':'0.3.2'}");
    assert_fault(ldtk_read("p.ldtk"), MYR_ERROR_FORMAT, "p.ldtk", 1, 16, "version 0.3.2");
    test_write_json("p.ldtk", "{'jsonVersion':'0.10.0','levels':[]}");
    assert_fault(ldtk_read("p.ldtk"), MYR_ERROR_FORMAT, "p.ldtk", 1, 34, "has no levels");
}

static bool recognizes(const char *text) {
    return myr_ldtk_recognizes((myr_bytes){(const uint8_t *)text, strlen(text)});
}

static void only_ldtk_is_recognised(void **state) {
    (void)state;
    assert_true(recognizes("\xEF\xBB\xBF{\r\n\t\"__header__\": {\"app\" : \"LDtk\", \"do"));
    assert_false(recognizes(""));
    assert_false(recognizes("{\"frames\":{},\"meta\":{\"app\":\"https://www.aseprite.org/\"}}"));
    assert_false(recognizes("{\"layers\":[],\"properties\":[{\"name\":\"worldLayout\"}]}"));
    assert_false(recognizes("<map><!-- \"jsonVersion\": 1 --></map>"));
}

static myr_status read_and_free(void) {
    myr_status status = ldtk_read("levels/p.ldtk");
    myr_model_free(&model);
    return status;
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    write_project();
    test_starve(read_and_free);
}

/* Puts each odd value in place of each value within `container`, one at a time. */
static int try_odd_values(const char *path, json_t *root, json_t *container, json_t *odd) {
    int refused = 0;
    for (myr_json_item item = {container}; myr_json_next(&item);) {
        json_t *kept = json_incref(item.value);
        for (size_t i = 0; i <= json_array_size(odd); i++) {
            json_t *value = i < json_array_size(odd) ? json_array_get(odd, i) : kept;
            assert_int_equal(item.key ? json_object_iter_set(container, item.iterator, value)
                                      : json_array_set(container, item.count - 1, value),
                             0);
            assert_int_equal(json_dump_file(root, path, 0), 0);
            myr_status status = read_and_free();
            assert_true(value != kept || status == MYR_OK);
            assert_true(status == MYR_OK || (test_env.error.line && test_env.error.file[0]));
            refused += status != MYR_OK;
        }
        refused += try_odd_values(path, root, kept, odd);
        json_decref(kept);
    }
    return refused;
}

static void any_odd_value_is_read_or_refused_with_its_place(void **state) {
    (void)state;
    static const char *const paths[] = {"levels/p.ldtk", "levels/p/One.ldtkl"};
    json_t *odd = json_loads("[null,true,-1,0,1e-300,0.5,16000000,1e300,\"\",[],[[]],{}]", 0, NULL);
    write_project();
    for (size_t i = 0; i < MYR_COUNT_OF(paths); i++) {
        json_t *root = json_load_file(paths[i], 0, NULL);
        assert_true(try_odd_values(paths[i], root, root, odd) > 100);
        json_decref(root);
    }
    json_decref(odd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ldtk_case(levels_lie_where_their_world_puts_them),
        ldtk_case(a_level_without_a_colour_takes_the_projects),
        ldtk_case(paths_are_from_the_project_even_in_a_level_file),
        ldtk_case(a_level_file_that_is_missing_or_cut_is_named),
        ldtk_case(a_fault_in_a_layer_has_its_place_and_cause),
        ldtk_case(a_project_that_cannot_be_read_says_why),
        ldtk_case(only_ldtk_is_recognised),
        ldtk_case(running_out_of_memory_is_an_error),
        ldtk_case(any_odd_value_is_read_or_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
