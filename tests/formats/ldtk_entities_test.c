/* LDtk's entities: their boxes, tiles and fields. */
#include "ldtk.h"

static const myr_model_object *first_entity(void) {
    assert_non_null(ldtk_layer(1)->info.objects);
    return (const myr_model_object *)ldtk_layer(1)->info.objects;
}

/* An entity that stands on (40, 40), with a tile of 8 by 8 from (16, 32). */
static myr_status fit(const char *mode, int width, int height, const char *more) {
    char defs[512];
    char layer[512];
    snprintf(defs, sizeof defs,
             "'tilesets':[" ART "],'entities':[{'identifier':'Door','uid':2,%s"
             "'tileRenderMode':'%s'}]",
             more, mode);
    snprintf(layer, sizeof layer,
             LAYER("Entities", "'entityInstances':[{'defUid':2,'px':[40,40],'__pivot':[0.5,1],"
                               "'width':%d,'height':%d,"
                               "'__tile':{'tilesetUid':7,'x':16,'y':32,'w':8,'h':8}}]"),
             width, height);
    return ldtk_level(defs, "", layer);
}

#define assert_fit(mode, width, height, more, expected)                                            \
    do {                                                                                           \
        assert_ok(fit(mode, width, height, more));                                                 \
        assert_stamps(first_entity(), expected);                                                   \
    } while (0)

static void a_tile_fits_its_entity_in_seven_ways(void **state) {
    (void)state;
    assert_fit("Stretch", 32, 16, "'tileOpacity':0.2,", "16,32 8x8>24,24 32x16 a51");
    assert_fit("FitInside", 32, 16, "", "16,32 8x8>32,24 16x16");
    assert_fit("FitInside", 16, 32, "", "16,32 8x8>32,24 16x16");
    assert_fit("Cover", 32, 16, "", "16,36 8x4>24,24 32x16");
    assert_fit("Cover", 16, 32, "", "18,32 4x8>32,8 16x32");
    assert_fit("Crop", 16, 32, "", "18,32 4x8>32,8 16x32");
    assert_fit("FullSizeCropped", 4, 32, "", "18,32 4x8>38,32 4x8");
    assert_fit("FullSizeCropped", 32, 3, "", "16,37 8x3>36,37 8x3");
    assert_fit("FullSizeUncropped", 4, 2, "", "16,32 8x8>36,32 8x8");
    assert_fit("Repeat", 12, 10, "",
               "16,32 8x8>34,30 8x8; 16,32 4x8>42,30 4x8; "
               "16,32 8x2>34,38 8x2; 16,32 4x2>42,38 4x2");
    /* Borders of 1 at the top, 2 at the right, 4 at the bottom and none at the left. */
    assert_fit("NineSlice", 10, 8, "'nineSliceBorders':[1,2,4,0],",
               "16,32 6x1>35,32 6x1; 16,32 2x1>41,32 2x1; 22,32 2x1>43,32 2x1; "
               "16,33 6x3>35,33 6x3; 16,33 2x3>41,33 2x3; 22,33 2x3>43,33 2x3; "
               "16,36 6x4>35,36 6x4; 16,36 2x4>41,36 2x4; 22,36 2x4>43,36 2x4");
    assert_int_equal(test_seen.warnings, 0);
    assert_fit("Swirl", 32, 16, "", "16,32 8x8>32,24 16x16");
    assert_warned(1, "entity \"Door\": the tile render mode \"Swirl\" is unknown");
}

static void odd_sizes_stay_within_bounds(void **state) {
    (void)state;
    assert_fit("Cover", 0, 0, "", "");
    assert_fit("Repeat", 0, 9, "", "");
    assert_fit("NineSlice", 8, 8, "'nineSliceBorders':[0,0,-5,99],", "16,32 8x8>36,32 8x8");
    assert_int_equal(fit("Repeat", 16000000, 8, ""), MYR_ERROR_FORMAT);
    assert_error(&test_env.error, MYR_ERROR_FORMAT, "repeats 2000000 times");
    assert_int_equal(fit("Repeat", 80000, 80000, ""), MYR_ERROR_FORMAT);
    assert_error(&test_env.error, MYR_ERROR_FORMAT, "repeats 10000 by 10000 times");
    assert_in_range(test_seen.largest, 0, 4 << 20);
}

static void an_old_entity_takes_its_box_from_its_definition(void **state) {
    (void)state;
    assert_ok(ldtk_level(
        "'tilesets':[" ART "],'entities':[{'uid':9},{'uid':2,'width':10,'height':20,'pivotX':0.5,"
        "'pivotY':1,'tileRenderMode':'Stretch'},{'uid':1}]",
        "",
        LAYER("Entities", "'entityInstances':[{'__identifier':'Hero','defUid':2,'px':[30,40],"
                          "'__tile':{'tilesetUid':7,'srcRect':[0,16,16,32]}},"
                          "{'__identifier':'Mark','iid':'a-b','defUid':2,'px':[1,2],'width':4,"
                          "'__pivot':[0,0],'__tile':null}]")));
    const myr_map_object *hero = &first_entity()->info;
    assert_string_equal(hero->name, "Hero");
    assert_string_equal(hero->class_name, "Hero");
    assert_true(hero->position.x == 30 && hero->position.y == 40);
    assert_memory_equal(&hero->box, (&(myr_rect){25, 20, 10, 20}), sizeof hero->box);
    assert_stamps(first_entity(), "0,16 16x32>25,20 10x20");
    assert_string_equal(hero->next->id, "a-b");
    assert_memory_equal(&hero->next->box, (&(myr_rect){1, 2, 4, 20}), sizeof hero->box);
    assert_stamps((const myr_model_object *)hero->next, "");
}

#define FIELD(name, type, value)                                                                   \
    "{'__identifier':'" name "','__type':'" type "','__value':" value "}"

static const myr_property *field(const char *path, myr_property_kind kind) {
    const myr_property *found = myr_property_find(first_entity()->info.properties, path);
    assert_non_null(found);
    assert_int_equal(found->kind, kind);
    return found;
}

static void fields_of_every_type_are_properties(void **state) {
    (void)state;
    /* clang-format off */
    assert_ok(ldtk_level("'tilesets':[" ART "]",
        "'fieldInstances':[" FIELD("music", "String", "'calm'") "],",
        LAYER("Entities", "'entityInstances':[{'px':[0,0],'__tags':['actor'],'fieldInstances':["
              FIELD("life", "Int", "-3") ","
              FIELD("speed", "Float", "0.1") ","
              FIELD("awake", "Bool", "true") ","
              FIELD("hex", "String", "'#112233'") ","
              FIELD("talk", "Multilines", "'été\\nà'") ","
              FIELD("tint", "Color", "'#FF8000'") ","
              FIELD("sound", "FilePath", "'sfx\\\\a.wav'") ","
              FIELD("mood", "ExternEnum.Mood", "'Sad'") ","
              FIELD("loot", "Array<LocalEnum.Item>", "['Axe',null]") ","
              FIELD("path", "Array<Point>", "[{'cx':1,'cy':2},{'cx':3,'cy':4}]") ","
              FIELD("icon", "Tile", "{'tilesetUid':7,'x':16,'y':0,'w':16,'h':32}") ","
              FIELD("keys", "Array<EntityRef>", "[{'entityIid':'e-1','levelIid':'l-1'}]") ","
              FIELD("none", "Array<Int>", "[]") ","
              FIELD("unset", "Point", "null") "]}]")));
    /* clang-format on */
    assert_string_equal(myr_property_text(model.levels->properties, "music", ""), "calm");
    assert_true(field("life", MYR_PROPERTY_NUMBER)->number == -3);
    assert_true(field("speed", MYR_PROPERTY_NUMBER)->number == 0.1);
    assert_true(field("awake", MYR_PROPERTY_BOOL)->number == 1);
    assert_string_equal(field("hex", MYR_PROPERTY_TEXT)->text, "#112233");
    assert_string_equal(field("talk", MYR_PROPERTY_TEXT)->text, "été\nà");
    assert_memory_equal(&field("tint", MYR_PROPERTY_COLOR)->color, "\xFF\x80\0\xFF", 4);
    assert_string_equal(field("sound", MYR_PROPERTY_FILE)->text, "sfx/a.wav");
    assert_string_equal(field("mood", MYR_PROPERTY_TEXT)->class_name, "Mood");
    assert_string_equal(field("loot.0", MYR_PROPERTY_TEXT)->text, "Axe");
    assert_string_equal(field("loot.0", MYR_PROPERTY_TEXT)->class_name, "Item");
    field("loot.1", MYR_PROPERTY_NULL);
    assert_string_equal(field("path.1", MYR_PROPERTY_RECORD)->class_name, "Point");
    assert_true(field("path.1.cy", MYR_PROPERTY_NUMBER)->number == 4);
    assert_true(field("icon.h", MYR_PROPERTY_NUMBER)->number == 32);
    assert_string_equal(field("icon.tileset", MYR_PROPERTY_TEXT)->text, "Art");
    assert_string_equal(field("keys.0", MYR_PROPERTY_OBJECT)->text, "e-1");
    assert_null(field("none", MYR_PROPERTY_LIST)->members);
    field("unset", MYR_PROPERTY_NULL);
    assert_string_equal(field("__tags.0", MYR_PROPERTY_TEXT)->text, "actor");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ldtk_case(a_tile_fits_its_entity_in_seven_ways),
        ldtk_case(odd_sizes_stay_within_bounds),
        ldtk_case(an_old_entity_takes_its_box_from_its_definition),
        ldtk_case(fields_of_every_type_are_properties),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
