/* What Tiled's maps, tilesets, objects and properties become, alike from XML and JSON. */
#include "support/tiled.h"

#include <locale.h>
#include <string.h>

static void check_both(const char *xml, const char *json, const char *expected) {
    test_write_json("a.tmx", TEST_TMX "%s</map>", xml);
    test_write_json("a.tmj", TEST_TMJ ", %s}", json);
    assert_string_equal(test_tiled_describe("a.tmx"), expected);
    assert_string_equal(test_tiled_describe("a.tmj"), expected);
}

static void reads_each_layout(void **state) {
    (void)state;
    check_both(" orientation='orthogonal' renderorder='left-down' class='cave' staggeraxis='x'"
               " backgroundcolor='#80102030' parallaxoriginx='1.5' parallaxoriginy='-2'>",
               "'orientation': 'orthogonal', 'renderorder': 'left-down', 'class': 'cave',"
               "'backgroundcolor': '#80102030', 'parallaxoriginx': 1.5, 'parallaxoriginy': -2",
               TEST_MAP_WORDS " class=cave order=2 parallax_origin=1.5,-2 background=10203080");
    check_both(" orientation='isometric' renderorder='left-up'>",
               "'orientation': 'isometric', 'renderorder': 'left-up'", TEST_MAP_WORDS " layout=1");
    check_both(" orientation='staggered' staggeraxis='y' staggerindex='even' hexsidelength='3'>",
               "'orientation': 'staggered', 'staggeraxis': 'y', 'staggerindex': 'even'",
               TEST_MAP_WORDS " layout=2 stagger_even");
    check_both(" orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='3'>",
               "'orientation': 'hexagonal', 'staggeraxis': 'x', 'hexsidelength': 3",
               TEST_MAP_WORDS " layout=3 hex_side=3 stagger_columns");
    assert_int_equal(test_seen.warnings, 0);
}

static void warns_of_what_cannot_be_drawn(void **state) {
    (void)state;
    check_both(" orientation='oblique' skewx='4'>", "'orientation': 'oblique', 'skewy': 4",
               TEST_MAP_WORDS);
    assert_contains(test_seen.warning.message, "oblique");
    check_both("><group name='sky' mode='screen'/>",
               "'layers': [{'type': 'group', 'name': 'sky', 'mode': 'screen'}]",
               TEST_MAP_WORDS "\ngroup name=sky");
    assert_contains(test_seen.warning.message, "layer \"sky\": the blend mode \"screen\"");
    check_both("><editorsettings><export target='b'/></editorsettings>",
               "'layers': [{'type': 'voxels'}]", TEST_MAP_WORDS);
    assert_contains(test_seen.warning.message, "\"voxels\", is unknown");
    assert_string_equal(test_seen.warning.file, "a.tmj");
    assert_int_equal(test_seen.warnings, 5);
}

static void reads_groups_and_image_layers(void **state) {
    (void)state;
    check_both(
        "><group name='far' class='sky' offsetx='1.5' offsety='-2' opacity='0.5' visible='0'"
        " tintcolor='#ff8800' parallaxx='0' parallaxy='0.25'><group name='in'>"
        "<imagelayer name='clouds' repeatx='1' mode='add'>"
        "<image source='art\\wet clouds é.png' trans='ff00ff'/></imagelayer></group></group>"
        "<imagelayer x='3' y='4' repeaty='1' mode='multiply' opacity='7'/>",
        "'layers': [{'type': 'group', 'name': 'far', 'class': 'sky', 'offsetx': 1.5,"
        "'offsety': -2, 'opacity': 5e-1, 'visible': false, 'tintcolor': '#f80',"
        "'parallaxx': 0, 'parallaxy': 0.25, 'layers': [{'type': 'group',"
        "'name': 'in', 'layers': [{'type': 'imagelayer', 'name': 'clouds', 'repeatx': true,"
        "'mode': 'add', 'image': 'art\\/wet clouds \\u00e9.png',"
        "'transparentcolor': '#ff00ff'}]}]},"
        "{'type': 'imagelayer', 'image': '', 'x': 3, 'y': 4, 'repeaty': true,"
        "'mode': 'multiply', 'opacity': null}]",
        TEST_MAP_WORDS
        "\ngroup name=far class=sky hidden offset=1.5,-2 opacity=0.5 tint=ff8800ff"
        " parallax=0,0.25\ngroup name=in in=far"
        "\nimage name=clouds in=in blend=1 picture=art/wet clouds é.png key=ff00ffff repeat_x"
        "\nimage offset=3,4 blend=2 repeat_y");
}

static void reads_sheets_and_collections(void **state) {
    (void)state;
    check_both(
        "><tileset firstgid='1' name='sheet' tilewidth='8' tileheight='6' margin='1' spacing='2'"
        " objectalignment='right' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
        "<tileoffset x='-1' y='3'/><image source='a.png' trans='#010203'/>"
        "<tile id='3' type='water'><objectgroup><object id='1' x='1' y='2' width='3' height='4'/>"
        "</objectgroup><animation><frame tileid='4' duration='100'/>"
        "<frame tileid='3' duration='0'/></animation></tile></tileset>"
        "<tileset firstgid='32' objectalignment='topleft'>"
        "<tile id='3' class='tree' x='1' y='2' width='3' height='4'><image source='b.png'/></tile>"
        "<tile id='0'><image source='c.png' width='9' height='9'/></tile></tileset>",
        "'tilesets': [{'firstgid': 1, 'name': 'sheet', 'tilewidth': 8, 'tileheight': 6,"
        "'margin': 1, 'spacing': 2, 'objectalignment': 'right', 'tilerendersize': 'grid',"
        "'fillmode': 'preserve-aspect-fit', 'tileoffset': {'x': -1, 'y': 3}, 'image': 'a.png',"
        "'transparentcolor': '#010203', 'tiles': [{'id': 3, 'type': 'water', 'objectgroup':"
        "{'objects': [{'id': 1, 'x': 1, 'y': 2, 'width': 3, 'height': 4}]}, 'animation':"
        "[{'tileid': 4, 'duration': 100}, {'tileid': 3, 'duration': 0}]}]},"
        "{'firstgid': 32, 'objectalignment': 'topleft', 'tiles': [{'id': 3, 'class': 'tree',"
        "'x': 1, 'y': 2, 'width': 3, 'height': 4, 'image': 'b.png'},"
        "{'id': 0, 'image': 'c.png', 'imagewidth': 9}]}]",
        TEST_MAP_WORDS "\ntileset 1 name=sheet tile=8,6 picture=a.png key=010203ff margin=1"
                       " spacing=2 offset=-1,3 anchor=1,0.5 fits_grid keeps_aspect"
                       "\n tile 3 class=water 4:100ms 3:0ms\n  rectangle id=1 at=1,2 size=3,4"
                       "\ntileset 20 anchor=0,0\n tile 0 picture=c.png"
                       "\n tile 3 class=tree picture=b.png from=1,2 size=3,4");
}

static void a_tileset_without_tiles_gives_way(void **state) {
    (void)state;
    check_both("><tileset firstgid='1' name='empty'/><tileset firstgid='1' name='full'/>",
               "'tilesets': [{'firstgid': 1, 'name': 'empty'}, {'firstgid': 1, 'name': 'full'}]",
               TEST_MAP_WORDS "\ntileset 1 name=full");
}

static void reads_an_embedded_picture(void **state) {
    (void)state;
    test_write_json("a.tmx", TEST_TMX "><imagelayer><image format='png'>\n"
                                      "<data encoding='base64'>\n aGVs bG8=\n</data>"
                                      "</image></imagelayer></map>");
    myr_map_model model;
    assert_ok(test_tiled_read("a.tmx", &model));
    assert_string_equal(model.layers->picture.path, "a.tmx:2:1");
    assert_int_equal(model.layers->picture.embedded.size, 5);
    assert_memory_equal(model.layers->picture.embedded.data, "hello", 5);
    assert_int_equal(model.files.count, 1);
    myr_model_free(&model);
}

static void reads_every_shape(void **state) {
    (void)state;
    check_both(
        "><objectgroup draworder='index'>"
        "<object id='1' name='door' type='exit' x='1.5' y='-2' width='3' height='4' rotation='90'"
        " visible='0' opacity='0.5'/><object class='pond'><ellipse/></object>"
        "<object><capsule/></object><object><point/></object>"
        "<object><polygon points='0,0 1.5,-2  1e2,.5'/></object>"
        "<object><polyline points='1,2 3,4'/></object>"
        "<object><text wrap='1'> a &amp;\n<![CDATA[<b>]]></text></object>"
        "<object gid='3221225474'/><object gid='0'/></objectgroup>",
        "'layers': [{'type': 'objectgroup', 'draworder': 'index', 'objects': ["
        "{'id': 1, 'name': 'door', 'type': 'exit', 'x': 1.5, 'y': -2, 'width': 3, 'height': 4,"
        "'rotation': 90, 'visible': false, 'opacity': 0.5, 'ellipse': false},"
        "{'class': 'pond', 'ellipse': true}, {'capsule': true}, {'point': true},"
        "{'polygon': [{'x': 0, 'y': 0}, {'x': 1.5, 'y': -2}, {'x': 100, 'y': 0.5}]},"
        "{'polyline': [{'x': 1, 'y': 2}, {'x': 3, 'y': 4}]},"
        "{'text': {'text': ' a &\\n<b>', 'wrap': true}}, {'gid': 3221225474}, {'gid': 0}]}]",
        TEST_MAP_WORDS "\nobjects index_order\n  rectangle id=1 name=door class=exit at=1.5,-2"
                       " size=3,4 radians=1.5708 opacity=0.5 hidden\n  ellipse class=pond"
                       "\n  capsule\n  point\n  polygon 0,0 1.5,-2 100,0.5\n  polyline 1,2 3,4"
                       "\n  text text= a &\n<b>\n  tile gid=c0000002\n  rectangle");
}

static void reads_every_type_of_property(void **state) {
    (void)state;
    check_both(
        "><properties><property name='s' value='12'/><property name='lines'>a\nb</property>"
        "<property name='i' type='int' value='-2147483648'/>"
        "<property name='f' type='float' value='0.1'/><property name='b' type='bool' value='true'/>"
        "<property name='c' type='color' value='#40102030'/>"
        "<property name='unset' type='color' value=''/>"
        "<property name='p' type='file' value='.\\a\\b.ogg'/>"
        "<property name='o' type='object' value='7'/><property name='n' type='object' value='0'/>"
        "<property name='e' propertytype='Side' value='left'/>"
        "<property name='r' type='class' propertytype='Foe'><properties>"
        "<property name='hp' type='int' value='3'/><property name='bag' type='class'><properties>"
        "<property name='open' type='bool' value='true'/></properties></property>"
        "</properties></property><property name='plain' type='class'/>"
        "<property name='l' type='list'><item type='int' value='10'/>"
        "<item type='list'><item value='x'/></item></property></properties>",
        "'properties': [{'name': 's', 'type': 'string', 'value': '12'},"
        "{'name': 'lines', 'value': 'a\\nb'}, {'name': 'i', 'type': 'int', 'value': -2147483648},"
        "{'name': 'f', 'type': 'float', 'value': 0.1}, {'name': 'b', 'type': 'bool', 'value': "
        "true},"
        "{'name': 'c', 'type': 'color', 'value': '#40102030'},"
        "{'name': 'unset', 'type': 'color', 'value': ''},"
        "{'name': 'p', 'type': 'file', 'value': 'a/b.ogg'},"
        "{'name': 'o', 'type': 'object', 'value': 7}, {'name': 'n', 'type': 'object', 'value': 0},"
        "{'name': 'e', 'type': 'string', 'propertytype': 'Side', 'value': 'left'},"
        "{'name': 'r', 'type': 'class', 'propertytype': 'Foe',"
        "'value': {'hp': 3, 'bag': {'open': true}}}, {'name': 'plain', 'type': 'class', 'value': "
        "{}},"
        "{'name': 'l', 'type': 'list', 'value': [{'type': 'int', 'value': 10},"
        "{'type': 'list', 'value': [{'type': 'string', 'value': 'x'}]}]}]",
        TEST_MAP_WORDS " {s:text 12; lines:text a\nb; i:number -2147483648; f:number 0.1;"
                       " b:bool 1; c:color rgba=10203040; unset:color; p:file a/b.ogg;"
                       " o:object 7; n:object; e:text class=Side left;"
                       " r:record class=Foe {hp:number 3; bag:record {open:bool 1}}; plain:record;"
                       " l:list {0:number 10; 1:list {0:text x}}}");
}

static void reads_json_from_before_1_2(void **state) {
    (void)state;
    check_both(
        "><properties><property name='a' value='1'/>"
        "<property name='c' type='color' value='#010203'/></properties>"
        "<tileset firstgid='1'><tile id='12'><image source='a.png'/><properties>"
        "<property name='hp' type='int' value='3'/></properties></tile><tile id='2'><properties>"
        "<property name='data' value='[1]'/></properties></tile></tileset>",
        "'version': 1, 'properties': {'a': '1', 'c': '#010203'}, 'propertytypes': {'c': 'color'},"
        "'tilesets': [{'firstgid': 1, 'properties': {}, 'tiles': {'12': {'image': 'a.png'}},"
        "'tileproperties': {'2': {'data': '[1]'}, '12': {'hp': '3'}},"
        "'tilepropertytypes': {'12': {'hp': 'int'}}}]",
        TEST_MAP_WORDS " {a:text 1; c:color rgba=010203ff}\ntileset 1\n tile 2 {data:text [1]}"
                       "\n tile 12 picture=a.png {hp:number 3}");
}

static void write_project(void) {
    assert_runs("mkdir -p maps 'sets é' kit");
    test_write_json("sets é/a.tsx",
                    "<tileset name='a' tilewidth='8' tileheight='8'>"
                    "<image source='img/a.png'/><tile id='0'><objectgroup>"
                    "<object template='../kit/foe.tx'/></objectgroup></tile></tileset>");
    test_write_json("sets é/b.tsj", "{'type': 'tileset', 'name': 'b', 'tilewidth': 8,"
                                    "'tiles': [{'id': 1, 'image': '../b.png'}]}");
    test_write_json("kit/foe.tx",
                    "<template><tileset firstgid='5' source='.././sets é//a.tsx'/>"
                    "<object name='foe' type='bat' gid='2147483655' width='8' height='6'>"
                    "<properties><property name='hp' type='int' value='3'/>"
                    "<property name='cry' type='file' value='cry.ogg'/></properties>"
                    "</object></template>");
    test_write_json("kit/key.tj", "{'type': 'template', 'object': {'gid': 2, 'visible': false},"
                                  "'tileset': {'firstgid': 1, 'source': '../sets é/b.tsj'}}");
    test_write_json("kit/path.tj", "{'object': {'rotation': 180, 'polyline': [{'x': 1, 'y': 2}]}}");
    test_write_json(
        "maps/m.tmx",
        TEST_TMX "><tileset firstgid='16' source='..\\sets é\\a.tsx'/><objectgroup>"
                 "<object id='1' template='../kit/foe.tx' x='1' y='2'/>"
                 "<object id='2' template='../kit/foe.tx' name='boss' gid='17' width='9'>"
                 "<properties><property name='hp' type='int' value='9'/></properties></object>"
                 "<object template='../kit/key.tj'/><object template='../kit/key.tj' visible='1'/>"
                 "<object template='../kit/path.tj'/>"
                 "<object template='../kit/path.tj' rotation='0'><ellipse/></object>"
                 "</objectgroup><layer><data encoding='base64' compression='zlib'>"
                 "eJxjYEAFAAAQAAE=</data></layer></map>");
}

static void follows_tilesets_and_templates_in_either_format(void **state) {
    (void)state;
    write_project();
    assert_string_equal(
        test_tiled_describe("maps/m.tmx"), TEST_MAP_WORDS
        "\ntileset 10 name=a tile=8,8 picture=maps/../sets é/img/a.png\n tile 0"
        "\n  rectangle name=foe class=bat size=8,6"
        " {hp:number 3; cry:file maps/../sets é/../kit/cry.ogg}"
        "\ntileset 8000000 name=b tile=8,0\n tile 1 picture=maps/../kit/../sets é/../b.png"
        "\nobjects\n  tile id=1 name=foe class=bat gid=80000012 at=1,2 size=8,6"
        " {hp:number 3; cry:file maps/../kit/cry.ogg}"
        "\n  tile id=2 name=boss class=bat gid=11 size=9,6"
        " {hp:number 9; cry:file maps/../kit/cry.ogg}"
        "\n  tile gid=8000001 hidden\n  tile gid=8000001\n  polyline radians=3.14159 1,2"
        "\n  ellipse\ntiles\n chunk 0,0 2x2 0 0 0 0");
}

static void instances_of_a_template_inherit_apart(void **state) {
    (void)state;
    write_project();
    test_write_json("a.tmx", TEST_TMX "><objectgroup><object template='kit/foe.tx'/>"
                                      "<object template='kit/foe.tx'/></objectgroup></map>");
    myr_map_model model;
    assert_ok(test_tiled_read("a.tmx", &model));
    myr_map_object *first = (myr_map_object *)model.layers->info.objects;
    assert_ok(myr_model_inherit(&model, &first->properties, &(myr_property){.name = "of tile"}));
    assert_string_equal(first->properties->next->next->name, "of tile");
    assert_null(first->next->properties->next->next);
    myr_model_free(&model);
}

static myr_status read_project(void) {
    myr_map_model model;
    myr_status status = test_tiled_read("maps/m.tmx", &model);
    myr_model_free(&model);
    return status;
}

static void survives_a_lack_of_memory(void **state) {
    (void)state;
    write_project();
    test_starve(read_project);
}

static void check_saved_as(const char *path, const char *command) {
    assert_runs("(%s) < %s > saved", command, path);
    assert_string_equal(test_tiled_describe("saved"), TEST_MAP_WORDS " {é:text a\nb}");
    uint8_t buffer[256];
    myr_bytes start;
    assert_ok(myr_file_peek(&test_env, "saved", buffer, sizeof buffer, &start));
    assert_true(myr_tiled_recognizes(start));
}

static void reads_files_as_people_save_them(void **state) {
    (void)state;
    test_require_program("iconv");
    test_write_json("a.tmx", "<?xml version='1.0' encoding='UTF-8'?>\n<!-- <html> -->\n"
                             "<!DOCTYPE map SYSTEM 'map.dtd'>\n" TEST_TMX "><properties>\n"
                             "<property name='é'>a\nb</property></properties></map>\n");
    test_write_json("a.tmj", TEST_TMJ ",\n'layers': [], 'properties': {'é': 'a\\nb'}}\n");
    static const char *const ways[] = {"cat",
                                       "printf '\\357\\273\\277'; cat",
                                       "echo; cat",
                                       "awk '{ printf \"%s\\r\\n\", $0 }'",
                                       "tr '\\n' '\\r'",
                                       "iconv -f UTF-8 -t UTF-16",
                                       "iconv -f UTF-8 -t UTF-16BE"};
    for (size_t i = 0; i < MYR_COUNT_OF(ways); i++) {
        check_saved_as("a.tmx", ways[i]);
        check_saved_as("a.tmj", ways[i]);
    }
    check_saved_as("a.tmx", "sed s/UTF-8/utf-16/");
    check_saved_as("a.tmx", "sed s/UTF-8/ISO-8859-1/ | iconv -f UTF-8 -t ISO-8859-1");
}

static void tells_its_files_from_others(void **state) {
    (void)state;
    static const struct {
        const char *start;
        bool is_tiled;
    } files[] = {{"<map", true},
                 {"<?xml?><tileset ", true},
                 {"{ \"height\":9, \"layers\":[{\"data\":[1, 2", true},
                 {"{\"editorsettings\":{\"a\":\"}\\\"\"},\"infinite\" :", true},
                 {"<mapping>", false},
                 {"<!-- <map> ", false},
                 {"<TextureAtlas><map>", false},
                 {"{\"frames\": [], \"meta\": {\"layers\": []}}", false},
                 {"{\"name\": \"layers\", \"layers", false},
                 {"\x89PNG", false},
                 {"<", false},
                 {"", false}};
    for (size_t i = 0; i < MYR_COUNT_OF(files); i++) {
        myr_bytes start = {(const uint8_t *)files[i].start, strlen(files[i].start)};
        assert_int_equal(myr_tiled_recognizes(start), files[i].is_tiled);
    }
}

static void numbers_ignore_a_locale_with_a_decimal_comma(void **state) {
    (void)state;
    test_use_decimal_comma();
    check_both("><objectgroup opacity='0.25'><object><polygon points='1.5,2 3,4.5e-1'/></object>"
               "</objectgroup>",
               "'layers': [{'type': 'objectgroup', 'opacity': 0.25, 'objects':"
               "[{'polygon': [{'x': 1.5, 'y': 2}, {'x': 3, 'y': 4.5e-1}]}]}]",
               TEST_MAP_WORDS "\nobjects opacity=0,25\n  polygon 1,5,2 3,0,45");
    assert_non_null(setlocale(LC_NUMERIC, "C"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_watched(reads_each_layout),
        test_watched(warns_of_what_cannot_be_drawn),
        test_watched(reads_groups_and_image_layers),
        test_watched(reads_sheets_and_collections),
        test_watched(a_tileset_without_tiles_gives_way),
        test_watched(reads_an_embedded_picture),
        test_watched(reads_every_shape),
        test_watched(reads_every_type_of_property),
        test_watched(reads_json_from_before_1_2),
        test_watched(follows_tilesets_and_templates_in_either_format),
        test_watched(instances_of_a_template_inherit_apart),
        test_watched(survives_a_lack_of_memory),
        test_watched(reads_files_as_people_save_them),
        test_watched(tells_its_files_from_others),
        test_watched(numbers_ignore_a_locale_with_a_decimal_comma),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
