#include "support/maps.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static myr_color color_of(char letter) {
    static const char by_bits[] = "KBGCRMYW";
    const char *found = strchr(by_bits, toupper((unsigned char)letter));
    if (!found)
        return (myr_color){0};
    ptrdiff_t bits = found - by_bits;
    return (myr_color){bits & 4 ? 255 : 0, bits & 2 ? 255 : 0, bits & 1 ? 255 : 0,
                       *found == letter ? 255 : 128};
}

static bool is_letter(myr_color color, char letter) {
    myr_color wanted = color_of(letter);
    int most =
        MYR_MAX(MYR_MAX(abs(color.r - wanted.r), abs(color.g - wanted.g)), abs(color.b - wanted.b));
    return letter == '?' || (abs(color.a - wanted.a) <= 1 && (!wanted.a || most <= 2));
}

myr_region test_art_size(const char *art) {
    size_t width = strcspn(art, "/");
    assert_int_equal((strlen(art) + 1) % (width + 1), 0);
    return (myr_region){0, 0, (uint32_t)width, (uint32_t)((strlen(art) + 1) / (width + 1))};
}

void test_write_art(const char *path, const char *art) {
    myr_region size = test_art_size(art);
    myr_color colors[1024];
    size_t count = 0;
    assert_true(strlen(art) <= MYR_COUNT_OF(colors));
    for (; *art; art++)
        if (*art != '/')
            colors[count++] = color_of(*art);
    test_write_png(path, (myr_pixels){colors, size.width, size.height});
}

void test_check_art(myr_pixels pixels, const char *art, const char *file, int line) {
    myr_region size = test_art_size(art);
    assert_int_equal(pixels.width, size.width);
    assert_int_equal(pixels.height, size.height);
    size_t stride = pixels.stride ? pixels.stride : (size_t)pixels.width * 4;
    char shown[1024] = "";
    assert_true(strlen(art) < sizeof shown);
    bool is_alike = true;
    for (size_t i = 0; art[i]; i++) {
        shown[i] = '/';
        if (art[i] == '/')
            continue;
        myr_color color;
        memcpy(&color,
               (const char *)pixels.rgba + i / (size.width + 1) * stride + i % (size.width + 1) * 4,
               sizeof color);
        const char *letter = ".KBGCRMYWkbgcrmyw?";
        while (!is_letter(color, *letter))
            letter++;
        shown[i] = *letter;
        is_alike &= is_letter(color, art[i]);
    }
    if (is_alike)
        return;
    print_error("shown    %s\nexpected %s\n", shown, art);
    _fail(file, line);
}

void test_write_tmx(const char *path, uint32_t columns, uint32_t rows, uint32_t cell,
                    const char *attributes, const char *content) {
    test_write_json(path,
                    "<map version='1.10' width='%u' height='%u' tilewidth='%u' tileheight='%u' %s "
                    "%s>\n%s\n</map>",
                    columns, rows, cell, cell,
                    strstr(attributes, "orientation") ? "" : "orientation='orthogonal'", attributes,
                    content);
}

void test_write_ldtk(const char *path, test_ldtk project) {
    const char *type = project.type ? project.type : "Tiles";
    test_write_json(
        path,
        "{'__header__': {'fileType': 'LDtk Project JSON'}, 'jsonVersion': '1.5.3',"
        " 'worldLayout': 'Free', 'bgColor': '#000000', 'defs': {'entities': [], 'enums': [],"
        "  'layers': [{'uid': 2, 'identifier': 'Ground', '__type': '%s', 'gridSize': %u,"
        "   'intGridValues': [{'value': 1, 'identifier': 'wall', 'color': '#FFFF00'}]}],"
        "  'tilesets': [{'uid': 1, 'identifier': 'Set', 'relPath': '%s', 'pxWid': %u, 'pxHei': %u,"
        "   'tileGridSize': %u, 'spacing': %u, 'padding': 0}]},\n"
        " 'levels': [{'identifier': 'Level_0', 'iid': 'l0', 'worldX': 0, 'worldY': 0,"
        "  'pxWid': %u, 'pxHei': %u, '__bgColor': '#000000', 'fieldInstances': [],\n"
        "  'layerInstances': [{'__identifier': 'Ground', '__type': '%s', 'layerDefUid': 2,"
        "   '__cWid': %u, '__cHei': %u, '__gridSize': %u, '__opacity': 1, 'visible': true,"
        "   '__pxTotalOffsetX': 0, '__pxTotalOffsetY': 0, '__tilesetDefUid': %s, %s}]}]}",
        type, project.cell, project.picture ? project.picture : "quad.png", project.picture_width,
        project.picture_height, project.cell, project.spacing, project.columns * project.cell,
        project.rows * project.cell, type, project.columns, project.rows, project.cell,
        project.picture ? "1" : "null", project.members);
}
