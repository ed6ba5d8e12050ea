/* LDtk's tiles, IntGrid values, tilesets and backgrounds. */
#include "ldtk.h"

static void tiles_stack_lie_off_the_grid_and_end_with_the_level(void **state) {
    (void)state;
    assert_ok(ldtk_layers(LAYER("AutoLayer", "'__tilesetDefUid':7,'autoLayerTiles':["
                                             "{'px':[0,0],'src':[0,0],'f':0},"
                                             "{'px':[0,0],'src':[16,0],'f':3,'a':0.5},"
                                             "{'px':[24,0],'src':[32,0],'f':2},"
                                             "{'px':[-16,0],'src':[0,0]},"
                                             "{'px':[0,48],'src':[0,0]}]")));
    assert_stamps(ldtk_layer(1), "0,0 16x16>0,0 16x16; 16,0 16x16>0,0 16x16 X Y a128; "
                                 "32,0 16x16>24,0 16x16 Y");
    assert_string_equal(ldtk_layer(1)->stamps[0].tileset->picture.path, "a.png");
    assert_ok(ldtk_layers(TILES("{'px':[-4,0],'src':[16,16]},{'px':[-4,0],'src':[16,16],'f':1},"
                                "{'px':[0,42],'src':[16,16]},{'px':[0,42],'src':[16,16],'f':2}")));
    assert_stamps(ldtk_layer(1), "20,16 12x16>0,0 12x16; 16,16 12x16>0,0 12x16 X; "
                                 "16,16 16x6>0,42 16x6; 16,26 16x6>0,42 16x6 Y");
}

static void a_sheet_with_spacing_goes_by_src(void **state) {
    (void)state;
    assert_ok(ldtk_level("'tilesets':[" TILESET("'relPath':'a.png','pxWid':5,'pxHei':5,"
                                                "'tileGridSize':2,'spacing':1,'padding':0") "]",
                         "", TILES("{'px':[0,0],'src':[0,3],'t':2}")));
    assert_stamps(ldtk_layer(1), "0,3 2x2>0,0 2x2");
    assert_int_equal(model.tilesets->columns, 2);
    assert_int_equal(model.tilesets->spacing, 1);
}

static void a_partial_tile_shows_what_the_picture_has(void **state) {
    (void)state;
    assert_ok(ldtk_level(
        "'tilesets':[" TILESET("'relPath':'a.png','pxWid':20,'pxHei':26,'tileGridSize':16") "]", "",
        TILES("{'px':[0,0],'src':[16,16]},{'px':[16,0],'src':[16,16],'f':3}")));
    assert_stamps(ldtk_layer(1), "16,16 4x10>0,0 4x10; 16,16 4x10>28,6 4x10 X Y");
    assert_int_equal(model.tilesets->columns, 2);
}

static void a_tile_of_another_size_sits_at_the_layers_pivot(void **state) {
    (void)state;
    assert_ok(ldtk_level("'layers':[{'uid':1,'tilePivotX':0,'tilePivotY':0.5}],"
                         "'tilesets':[" TILESET("'relPath':'a.png','tileGridSize':32") "]",
                         "", TILES("{'px':[16,16],'src':[0,0]},{'px':[16,16],'src':[0,0],'f':3}")));
    assert_stamps(ldtk_layer(1), "0,0 32x32>16,8 32x32; 0,0 32x32>0,8 32x32 X Y");
}

static void layers_go_from_back_to_front_with_their_settings(void **state) {
    (void)state;
    assert_ok(ldtk_level(
        "'tilesets':[" ART "],'layers':[{'identifier':'Main','uid':1,'parallaxFactorX':0.25,"
        "'parallaxFactorY':-0.5,'parallaxScaling':true}]",
        "'worldX':100,'worldY':-200,",
        "{'__identifier':'Top','__type':'Entities','__gridSize':10,'visible':false}," LAYER(
            "Tiles", "'__opacity':0.75,'pxOffsetX':1,'__pxTotalOffsetX':8,'__pxTotalOffsetY':-3,"
                     "'__tilesetDefUid':7,'gridTiles':[{'px':[48,0],'src':[0,0]}]")));
    assert_warned(1, "layer \"Main\": it moves with its parallax, but is not scaled");
    const myr_model_layer *back = ldtk_layer(1);
    assert_string_equal(back->info.name, "Main");
    assert_true(back->offset.x == 108 && back->offset.y == -203 && back->opacity == 0.75F);
    assert_true(back->parallax.x == 0.75F && back->parallax.y == 1.5F && !back->info.hidden);
    assert_true(back->parallax_origin.x == 132 && back->parallax_origin.y == -176);
    assert_stamps(back, "0,3 8x13>48,3 8x13");
    const myr_model_layer *front = ldtk_layer(2);
    assert_true(front->info.hidden && front->info.kind == MYR_MAP_OBJECTS && front->index_order);
    assert_true(front->cell_size.x == 10 && front->columns == 7 && front->rows == 5);
    assert_true(front->parallax.x == 1 && front->opacity == 1 && !front->info.next);
}

#define VALUES "'__cWid':3,'__cHei':2,'intGridCsv':[0,1,0,70000,0,2]"
static const uint32_t values[] = {0, 1, 0, 70000, 0, 2};

static void values_come_with_their_legend(void **state) {
    (void)state;
    const char *defs = "'tilesets':[" ART "],'layers':[{'uid':1,'intGridValues':["
                       "{'value':2,'identifier':'water','color':'#1020fF'},"
                       "{'value':1,'identifier':null,'color':'#000000'}]}]";
    assert_ok(ldtk_level(defs, "", LAYER("IntGrid", VALUES ",'__tilesetDefUid':null")));
    const myr_model_layer *layer = ldtk_layer(1);
    assert_true(layer->info.kind == MYR_MAP_VALUES && layer->shows_values);
    assert_true(layer->chunks->width == 3 && layer->chunks->height == 2);
    assert_memory_equal(layer->chunks->cells, values, sizeof values);
    const myr_property *water = layer->info.legend;
    assert_string_equal(water->name, "water");
    assert_true(water->number == 2 && water->next->number == 1 && !water->next->name[0]);
    assert_memory_equal(&water->color, "\x10\x20\xFF\xFF", 4);

    assert_ok(ldtk_level(defs, "",
                         LAYER("IntGrid", VALUES ",'__tilesetDefUid':7,"
                                                 "'autoLayerTiles':[{'px':[16,0],'src':[0,0]}]")));
    assert_false(ldtk_layer(1)->shows_values);
    assert_stamps(ldtk_layer(1), "0,0 16x16>16,0 16x16");
}

static void an_old_layer_lists_its_cells_and_leaves_its_tileset_to_the_definition(void **state) {
    (void)state;
    assert_ok(ldtk_level(
        "'tilesets':[" ART "],'layers':[{'uid':1,'autoTilesetDefUid':7,'tilesetDefUid':null,"
        "'intGridValues':[{'identifier':'a'},{'identifier':'b'}]}]",
        "",
        LAYER("IntGrid", "'__cWid':3,'__cHei':2,'pxOffsetX':5,'intGrid':[{'coordId':5,'v':1},"
                         "{'coordId':1,'v':0},{'coordId':3,'v':69999}],"
                         "'autoLayerTiles':[{'px':[16,0],'src':[0,0],'f':0,'d':[1,2,3]}]")));
    assert_memory_equal(ldtk_layer(1)->chunks->cells, values, sizeof values);
    assert_true(myr_property_number(ldtk_layer(1)->info.legend, "b", 0) == 2);
    assert_true(ldtk_layer(1)->offset.x == 5);
    assert_stamps(ldtk_layer(1), "0,0 16x16>16,0 16x16");
}

static void tiles_have_their_data_and_tags(void **state) {
    (void)state;
    assert_ok(ldtk_level(
        "'tilesets':[" TILESET("'relPath':'a.png','tileGridSize':8,"
                               "'customData':[{'tileId':9,'data':'hot'}],"
                               "'enumTags':[{'enumValueId':'Lava','tileIds':[9,4]}]") "]",
        "", ""));
    int seen = 0;
    for (const myr_model_tile *tile = model.tilesets->tiles; tile; tile = tile->next) {
        seen += (int)tile->info.index;
        assert_true(myr_property_number(tile->info.properties, "Lava", 0) == 1);
        assert_string_equal(myr_property_text(tile->info.properties, "data", "none"),
                            tile->info.index == 9 ? "hot" : "none");
    }
    assert_int_equal(seen, 9 + 4);
}

#define ONE_TILE TILES("{'px':[0,0],'src':[0,0]}")

static void what_cannot_be_drawn_is_named_once(void **state) {
    (void)state;
    const char *icons = "'tilesets':[" TILESET("'relPath':null,'tileGridSize':16") "]";
    assert_ok(ldtk_level(icons, "", TILES("")));
    assert_int_equal(test_seen.warnings, 0);
    assert_ok(ldtk_level(icons, "", ONE_TILE "," ONE_TILE));
    assert_warned(1, "tileset \"Art\": not drawn, as it has no picture file");
    assert_string_equal(test_seen.warning.file, "p.ldtk");
    assert_stamps(ldtk_layer(1), "");
    assert_ok(ldtk_layers(LAYER("Tiles", "'__tilesetDefUid':null,'gridTiles':[{'src':[-1,-1]}]")));
    assert_warned(1, "layer \"One/Main\": its tiles are not drawn");
    assert_ok(ldtk_layers(LAYER("Voxels", "'seed':1")));
    assert_warned(1, "\"Voxels\" is unknown");
    assert_ok(ldtk_level("'tilesets':[" TILESET("'relPath':'a.gif','tileGridSize':16") "]", "",
                         ONE_TILE));
    assert_warned(1, "tileset \"Art\": not drawn, as a.gif is a GIF");
    assert_ok(ldtk_level("", "'bgRelPath':'sky.GIF',", ""));
    assert_warned(1, "background of level \"One\": not drawn, as sky.GIF is a GIF");
    assert_ok(ldtk_level("", "'bgRelPath':'sky.png','__bgPos':null,", ""));
    assert_warned(1, "could not find sky.png");
}

static void a_gif_tileset_is_drawn_only_from_an_export_of_its_size(void **state) {
    (void)state;
    static const uint32_t pixels[16 * 32];
    const char *defs =
        "'tilesets':[" TILESET("'relPath':'b.gif','pxWid':32,'pxHei':16,'tileGridSize':16") "]";
    const char *layer = LAYER("IntGrid", VALUES ",'__tilesetDefUid':7,"
                                                "'autoLayerTiles':[{'px':[0,0],'src':[0,0]}]");
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_ok(ldtk_level(defs, "", layer));
        assert_warned(1, "tileset \"Art\": not drawn, as b.gif is a GIF");
        assert_true(ldtk_layer(1)->shows_values && ldtk_layer(1)->stamp_count == 0);
        test_write_png("b.png", (myr_pixels){pixels, 16, 32});
    }
    test_write_png("b.png", (myr_pixels){pixels, 32, 16});
    assert_ok(ldtk_level(defs, "", layer));
    assert_warned(1, "b.png is drawn in place of b.gif");
    assert_string_equal(ldtk_layer(1)->stamps[0].tileset->picture.path, "b.png");
}

static void an_aseprite_file_is_a_picture_like_any_other(void **state) {
    (void)state;
    assert_ok(ldtk_level(
        "'tilesets':[" TILESET("'relPath':'b.aseprite','tileGridSize':16") "]",
        "'bgRelPath':'sky.ASE','__bgPos':{'topLeftPx':[0,0],'scale':[1,1],'cropRect':[0,0,8,8]},",
        ONE_TILE));
    assert_int_equal(test_seen.warnings, 0);
    const myr_model_layer *back = ldtk_layer(0);
    assert_string_equal(back->stamps[back->stamp_count - 1].tileset->picture.path, "sky.ASE");
    assert_string_equal(ldtk_layer(1)->stamps[0].tileset->picture.path, "b.aseprite");
}

static const char *background(const char *mode, const char *corner, const char *scale,
                              const char *crop) {
    char members[512];
    snprintf(members, sizeof members,
             "'__bgColor':'#102030','bgRelPath':'sky.png','bgPos':'%s','bgPivotX':0.5,"
             "'bgPivotY':1,'__bgPos':{'topLeftPx':[%s],'scale':[%s],'cropRect':[%s]},",
             mode, corner, scale, crop);
    assert_ok(ldtk_level("", members, ""));
    const myr_model_layer *layer = ldtk_layer(0);
    assert_int_equal(layer->info.kind, MYR_MAP_IMAGE);
    assert_null(layer->stamps[0].tileset);
    assert_memory_equal(&layer->stamps[0].color, "\x10\x20\x30\xFF", 4);
    assert_string_equal(ldtk_describe(layer->stamps, 1), "0,0 0x0>0,0 64x48");
    assert_string_equal(layer->stamps[1].tileset->picture.path, "sky.png");
    assert_int_equal(layer->stamps[1].tileset->picture.place.line, 3);
    return ldtk_describe(layer->stamps + 1, layer->stamp_count - 1);
}

static void a_background_is_a_colour_and_a_picture(void **state) {
    (void)state;
    assert_string_equal(background("Contain", "8,0", "3,3", "0,0,16,16.0000001"),
                        "0,0 16x16>8,0 48x48");
    /* Half a pixel of the picture is left at each side. */
    assert_string_equal(background("Cover", "0,0", "8,8", "1.5,0,8,6"),
                        "1,0 1x6>0,0 4x48; 2,0 7x6>4,0 56x48; 9,0 1x6>60,0 4x48");
    assert_string_equal(background("Repeat", "12,0", "1,1", "0,52,40,48"),
                        "28,52 12x48>0,0 12x48; 0,52 40x48>12,0 40x48; 0,52 12x48>52,0 12x48");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ldtk_case(tiles_stack_lie_off_the_grid_and_end_with_the_level),
        ldtk_case(a_sheet_with_spacing_goes_by_src),
        ldtk_case(a_partial_tile_shows_what_the_picture_has),
        ldtk_case(a_tile_of_another_size_sits_at_the_layers_pivot),
        ldtk_case(layers_go_from_back_to_front_with_their_settings),
        ldtk_case(values_come_with_their_legend),
        ldtk_case(an_old_layer_lists_its_cells_and_leaves_its_tileset_to_the_definition),
        ldtk_case(tiles_have_their_data_and_tags),
        ldtk_case(what_cannot_be_drawn_is_named_once),
        ldtk_case(a_gif_tileset_is_drawn_only_from_an_export_of_its_size),
        ldtk_case(an_aseprite_file_is_a_picture_like_any_other),
        ldtk_case(a_background_is_a_colour_and_a_picture),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
