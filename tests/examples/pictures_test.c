/* Runs each example without a window, and looks at what it writes. */
#include "support/png.h"
#include "support/shell.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static myr_color pixel_at(myr_pixels picture, uint32_t x, uint32_t y) {
    uint32_t rgba = test_png_color(picture, x, y);
    myr_color color = myr_rgb(rgba >> 8);
    color.a = (uint8_t)rgba;
    return color;
}

static int difference(myr_color a, myr_color b) {
    return MYR_MAX(MYR_MAX(abs(a.r - b.r), abs(a.g - b.g)), abs(a.b - b.b));
}

static myr_color mean_color(myr_pixels picture, myr_region region) {
    uint32_t r = 0, g = 0, b = 0, a = 0;
    for (uint32_t y = region.y; y < region.y + region.height; y++) {
        for (uint32_t x = region.x; x < region.x + region.width; x++) {
            myr_color color = pixel_at(picture, x, y);
            r += color.r, g += color.g, b += color.b, a += color.a;
        }
    }
    uint32_t n = MYR_MAX(1, region.width * region.height);
    return (myr_color){(uint8_t)(r / n), (uint8_t)(g / n), (uint8_t)(b / n), (uint8_t)(a / n)};
}

/* What was drawn over `--background none`: its area in pixels, and the box around it. */
typedef struct cover {
    double area;
    uint32_t left, top, right, bottom;
} cover;

static cover find_cover(myr_pixels picture) {
    cover found = {.left = picture.width, .top = picture.height};
    for (uint32_t y = 0; y < picture.height; y++) {
        for (uint32_t x = 0; x < picture.width; x++) {
            uint8_t alpha = pixel_at(picture, x, y).a;
            if (alpha)
                found = (cover){found.area + alpha / 255.0, MYR_MIN(found.left, x),
                                MYR_MIN(found.top, y), MYR_MAX(found.right, x + 1), y + 1};
        }
    }
    return found;
}

static uint32_t count_opaque(myr_pixels picture, uint32_t rgb) {
    uint32_t count = 0;
    for (uint32_t y = 0; y < picture.height; y++) {
        for (uint32_t x = 0; x < picture.width; x++) {
            myr_color color = pixel_at(picture, x, y);
            count += color.a == 255 && difference(color, myr_rgb(rgb)) <= 1;
        }
    }
    return count;
}

#define assert_between(value, low, high) assert_in_range(llround(value), low, high)
#define assert_same_bytes(a, b) assert_runs("cmp %s %s", a, b)
#define assert_other_bytes(a, b) assert_exit(1, "", "cmp %s %s", a, b)

static void readme_lists_hello(void **state) {
    (void)state;
    if (test_shell("test -f \"$SOURCE/README.md\"")->status)
        skip();
    assert_runs("awk '/^```/ && open { exit } open; /^```c$/ { open = 1 }' \"$SOURCE/README.md\" | "
                "diff - \"$SOURCE/examples/hello.c\"");
}

static void hello_writes_a_disc_of_stars_when_there_is_no_display(void **state) {
    (void)state;
    assert_exit(0, "hello.png", "hello --size 640x400 --background none");
    myr_pixels picture = test_png_read("hello.png", 640, 400);
    cover stars = find_cover(picture);
    assert_between(stars.right - stars.left, 330, 355);
    assert_between(stars.bottom - stars.top, 330, 355);
    myr_color middle = mean_color(picture, (myr_region){305, 185, 30, 30});
    myr_color rim = mean_color(picture, (myr_region){465, 190, 15, 20});
    assert_true(middle.r > middle.b + 50 && rim.b > rim.r + 50);
}

enum { ACROSS = 16, DOWN = 9, BLOCKS = ACROSS * DOWN };

static void read_blocks(const char *path, myr_color blocks[BLOCKS]) {
    myr_pixels picture = test_png_read(path, 192, 108);
    uint32_t side = picture.width / ACROSS;
    for (uint32_t i = 0; i < BLOCKS; i++)
        blocks[i] =
            mean_color(picture, (myr_region){i % ACROSS * side, i / ACROSS * side, side, side});
}

/* Grey noise would average out in every block. */
static int count_vivid(const myr_color blocks[BLOCKS]) {
    int count = 0;
    for (int i = 0; i < BLOCKS; i++)
        count += difference(blocks[i], (myr_color){blocks[i].g, blocks[i].b, blocks[i].r}) > 60;
    return count;
}

static void sprites_all_in_view_keep_their_pattern_as_they_bounce(void **state) {
    (void)state;
    assert_runs("sprites --count 8000 --zoom all --size 192x108 --background none --fps 0.1 "
                "--frames 0:1 -o all%%d.png");
    myr_color first[BLOCKS];
    myr_color later[BLOCKS];
    read_blocks("all0.png", first);
    read_blocks("all1.png", later);
    assert_other_bytes("all0.png", "all1.png");
    assert_between(count_vivid(first), BLOCKS * 6 / 10, BLOCKS);
    assert_between(count_vivid(later), BLOCKS * 6 / 10, BLOCKS);

    /* The crowd fills the picture, and after ten seconds none has left it. */
    cover crowd = find_cover(test_png_read("all1.png", 192, 108));
    assert_between(crowd.area, 192 * 108 / 2, 192 * 108);
    assert_between(crowd.left, 2, 12);
    assert_between(crowd.right, 180, 190);
    assert_between(crowd.top, 1, 8);
    assert_between(crowd.bottom, 100, 107);
}

static void sprites_lowers_its_count_on_a_software_adapter_and_repeats_its_bytes(void **state) {
    (void)state;
    bool is_software = strstr(assert_runs("myriad info")->out, "llvmpipe");
    const test_output *output = assert_runs("sprites --size 160x90 --time 0.05 -o a.png");
    assert_int_equal(strstr(output->err, "not 10,000,000") != NULL, is_software);
    assert_runs("sprites --size 160x90 --time 0.05 -o b.png");
    assert_same_bytes("a.png", "b.png");
    assert_runs("sprites --size 160x90 --time 0.05 -o c.png --seed 1");
    assert_other_bytes("a.png", "c.png");
}

enum { LEFT_COLOR = 0xE01030, RIGHT_COLOR = 0x20C0F0 };

/* Each is twice as long as it is wide, and half of it is in each colour. */
static uint32_t large_flag(uint32_t x, uint32_t y) {
    (void)y;
    return (uint32_t)(x < 600 ? LEFT_COLOR : RIGHT_COLOR) << 8 | 255;
}

static uint32_t tiny_flag(uint32_t x, uint32_t y) {
    return large_flag(600 * x, y);
}

static void sprites_shows_a_picture_of_any_size_untinted_and_count_times(void **state) {
    (void)state;
    const struct {
        uint32_t width, height, count;
        test_paint_fn paint;
    } cases[] = {{1200, 600, 3, large_flag}, {2, 4, 7, tiny_flag}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        test_png_write("my flag.png", cases[i].width, cases[i].height, cases[i].paint);
        assert_runs("sprites --image 'my flag.png' --count %u --zoom 0.5 --size 680x400 "
                    "--background none -o flags.png",
                    cases[i].count);
        myr_pixels picture = test_png_read("flags.png", 680, 400);
        uint32_t area = cases[i].count * 32 * 16;
        assert_between(find_cover(picture).area, area * 95 / 100, area * 105 / 100);
        assert_between(count_opaque(picture, LEFT_COLOR), area * 35 / 100, area * 55 / 100);
        assert_between(count_opaque(picture, RIGHT_COLOR), area * 35 / 100, area * 55 / 100);
    }
}

static void sprites_refuses_bad_input_and_writes_nothing(void **state) {
    (void)state;
    assert_exit(1, "missing.png", "sprites --image missing.png -o no.png");
    assert_exit(1, "text.png", "echo words >text.png; sprites --image text.png -o no.png");
    assert_exit(2, "--zoom", "sprites --count 1 --zoom -1 -o no.png");
    assert_exit(2, "--zoom", "sprites --count 1 --zoom near -o no.png");
    assert_exit(1, "4294967295", "sprites --count 4294967295 -o no.png");
    assert_runs("test ! -e no.png");
}

static void stress_turns_a_galaxy_with_a_warm_core(void **state) {
    (void)state;
    assert_runs("stress --size 320x180 --fps 1 --frames 0:1 -o galaxy%%d.png");
    assert_other_bytes("galaxy0.png", "galaxy1.png");
    myr_pixels picture = test_png_read("galaxy1.png", 320, 180);
    myr_color core = mean_color(picture, (myr_region){155, 87, 10, 6});
    myr_color arm = mean_color(picture, (myr_region){220, 60, 50, 30});
    myr_color corner = mean_color(picture, (myr_region){0, 0, 20, 10});
    assert_true(core.r > 200 && core.r >= core.b);
    assert_true(arm.b > arm.r + 10 && arm.b > corner.b + 20);
    assert_between(corner.b, 0, 20);
}

static void shapes_draws_its_chart_and_grows_the_one_that_is_picked(void **state) {
    (void)state;
    assert_runs("shapes --size 640x360 --count 0 --background none --fps 2 --frames 0:2 "
                "-o chart%%d.png");
    /* At this size a cell is 68 by 62 pixels, and a shape 38 across. */
    const double share_of_square[] = {0.785, 0.401, 0.331, 0.544, 0.5, 1, 0.946};
    myr_pixels picture = test_png_read("chart0.png", 640, 360);
    double alphas[3][7];
    for (uint32_t row = 0; row < 3; row++)
        for (uint32_t column = 0; column < 7; column++)
            alphas[row][column] =
                mean_color(picture, (myr_region){150 + 68 * column, 31 + 62 * row, 68, 50}).a;
    for (size_t i = 0; i < MYR_COUNT_OF(share_of_square); i++) {
        assert_float_equal(alphas[0][i], 255 * share_of_square[i] * 38 * 38 / (68 * 50), 2);
        assert_true(alphas[1][i] < alphas[0][i] && alphas[2][i] > alphas[0][i]);
    }
    assert_int_equal(mean_color(picture, (myr_region){172, 17, 24, 10}).a > 10,
                     myr_font_has_default());

    /* The pointer rests in the middle. */
    const myr_region picked = {286, 150, 68, 60};
    const myr_region other = {150, 150, 68, 60};
    myr_color before[] = {mean_color(picture, picked), mean_color(picture, other)};
    picture = test_png_read("chart2.png", 640, 360);
    assert_true(mean_color(picture, picked).a > 1.4 * before[0].a);
    assert_int_equal(mean_color(picture, other).a, before[1].a);
}

static void flock_keeps_circling_the_pointer(void **state) {
    (void)state;
    assert_runs("flock --count 1203 --size 320x180 --background none --fps 0.2 --frames 0:1 "
                "-o birds%%d.png");
    assert_other_bytes("birds0.png", "birds1.png");
    double at_first = find_cover(test_png_read("birds0.png", 320, 180)).area;
    cover birds = find_cover(test_png_read("birds1.png", 320, 180));
    assert_between(at_first, 1000, 320 * 180 / 3);
    assert_between(100 * birds.area / at_first, 80, 120);
    assert_between(birds.left, 0, 80);
    assert_between(birds.right, 240, 320);
    assert_between(birds.top, 0, 45);
    assert_between(birds.bottom, 135, 180);
}

/* How many pixels look like water, plants, and sand or snow. */
typedef struct landscape {
    uint32_t blue, green, pale;
} landscape;

static landscape find_landscape(myr_pixels picture, myr_region region) {
    landscape found = {0};
    for (uint32_t y = region.y; y < region.y + region.height; y++) {
        for (uint32_t x = region.x; x < region.x + region.width; x++) {
            myr_color color = pixel_at(picture, x, y);
            found.blue += color.b > color.r + 50 && color.b + 10 > color.g;
            found.green += color.g > color.b + 30 && color.g > color.r;
            found.pale += color.r > 210 && color.g > 210;
        }
    }
    return found;
}

static void tiles_shows_a_square_world_of_islands_that_depends_on_the_seed(void **state) {
    (void)state;
    const char *command = "tiles --zoom all --size 160x100 --background none";
    assert_runs("%s -o a.png && %s -o b.png && %s --seed 1 -o c.png", command, command, command);
    assert_same_bytes("a.png", "b.png");
    assert_other_bytes("a.png", "c.png");
    const char *paths[] = {"a.png", "c.png"};
    for (size_t i = 0; i < MYR_COUNT_OF(paths); i++) {
        myr_pixels picture = test_png_read(paths[i], 160, 100);
        cover world = find_cover(picture);
        assert_between(world.area, 9950, 10050);
        assert_between(world.left, 29, 30);
        assert_between(world.right, 130, 131);
        landscape all = find_landscape(picture, (myr_region){30, 0, 100, 100});
        assert_between(all.blue, 3000, 8500);
        assert_between(all.green, 1000, 6000);
        assert_int_equal(find_landscape(picture, (myr_region){30, 0, 100, 1}).blue, 100);
        assert_int_equal(find_landscape(picture, (myr_region){129, 0, 1, 100}).blue, 100);
    }
}

static void tiles_starts_on_a_coast_where_only_the_water_moves(void **state) {
    (void)state;
    enum { WIDTH = 320, HEIGHT = 180, AREA = WIDTH * HEIGHT };
    assert_runs("tiles --zoom 0.175 --size 320x180 --background none --fps 2 --frames 0:1 "
                "-o coast%%d.png");
    static myr_color first[HEIGHT][WIDTH];
    memcpy(first, test_png_read("coast0.png", WIDTH, HEIGHT).rgba, sizeof first);
    myr_pixels later = test_png_read("coast1.png", WIDTH, HEIGHT);
    assert_between(find_cover(later).area, AREA - 5, AREA);
    landscape seen = find_landscape(later, (myr_region){0, 0, WIDTH, HEIGHT});
    assert_between(seen.blue, AREA / 10, AREA / 2);
    assert_between(seen.green, AREA / 10, AREA / 2);
    assert_between(seen.pale, AREA / 10, AREA / 2);

    uint32_t moved = 0;
    for (uint32_t y = 0; y < HEIGHT; y++) {
        for (uint32_t x = 0; x < WIDTH; x++) {
            bool differs = difference(pixel_at(later, x, y), first[y][x]) > 8;
            assert_false(differs && first[y][x].b < 128);
            moved += differs;
        }
    }
    assert_between(moved, 200, seen.blue / 2);
}

static void tiles_refuses_bad_input_and_writes_nothing(void **state) {
    (void)state;
    assert_exit(1, "world.myrgrid", "tiles --load -o no.png");
    assert_exit(1, "notes", "echo words >notes; tiles --load --file notes -o no.png");
    assert_exit(2, "--zoom", "tiles --zoom 0 -o no.png");
    assert_runs("test ! -e no.png");
}

static void embed_draws_snow_over_the_hosts_own_picture(void **state) {
    (void)state;
    if (!TEST_HAS_WINDOW)
        skip();
    assert_runs("embed --size 320x180 --count 0 -o bare.png");
    assert_exit(0, "embed.png", "embed --size 320x180 --count 300 --time 0.5");
    static myr_color night[180][320];
    memcpy(night, test_png_read("bare.png", 320, 180).rgba, sizeof night);
    assert_true(night[45][227].r > 240 && night[2][10].r < 40); /* moon, sky */
    myr_pixels snowy = test_png_read("embed.png", 320, 180);
    int lighter = 0;
    int same = 0;
    for (uint32_t y = 0; y < 180; y++) {
        for (uint32_t x = 0; x < 320; x++) {
            lighter += pixel_at(snowy, x, y).g > night[y][x].g;
            same += difference(pixel_at(snowy, x, y), night[y][x]) == 0;
        }
    }
    assert_between(lighter, 300, 320 * 180 / 10);
    assert_between(same, 320 * 180 * 9 / 10, 320 * 180);

    assert_runs("embed --size=320x180 --count=300 --fps 4 --frames 1:2 -o snow%%02d.png");
    assert_same_bytes("snow02.png", "embed.png");
    assert_other_bytes("snow01.png", "embed.png");
}

static void embed_checks_its_own_flags(void **state) {
    (void)state;
    if (!TEST_HAS_WINDOW)
        skip();
    assert_runs("embed --size 8x8 --count 0 --background 336699 -o plain.png");
    assert_int_equal(count_opaque(test_png_read("plain.png", 8, 8), 0x336699), 64);
    assert_exit(2, "--background", "embed --background 33669");
    assert_exit(2, "--time", "embed --time nan");
    assert_exit(2, "%d", "embed --frames 0:3 -o one.png");
    assert_exit(3, "no-such-card", "embed --adapter no-such-card");
    assert_exit(1, "pixels a side", "embed --count 0 --size 60000x10");
}

static void every_example_explains_itself_and_refuses_bad_flags(void **state) {
    (void)state;
    const char *names[] = {"hello", "sprites", "stress", "shapes", "flock", "tiles", "embed"};
    for (size_t i = 0; i < MYR_COUNT_OF(names) - !TEST_HAS_WINDOW; i++) {
        const test_output *help = assert_runs("%s --help", names[i]);
        assert_contains(help->out, "--background");
        assert_string_equal(help->err, "");
        assert_exit(2, "--colour", "%s --colour red", names[i]);
        assert_exit(2, "--count", "%s --count many", names[i]);
        assert_exit(2, "--size", "%s --size 0x10", names[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(readme_lists_hello),
        cmocka_unit_test(hello_writes_a_disc_of_stars_when_there_is_no_display),
        cmocka_unit_test(sprites_all_in_view_keep_their_pattern_as_they_bounce),
        cmocka_unit_test(sprites_lowers_its_count_on_a_software_adapter_and_repeats_its_bytes),
        cmocka_unit_test(sprites_shows_a_picture_of_any_size_untinted_and_count_times),
        cmocka_unit_test(sprites_refuses_bad_input_and_writes_nothing),
        cmocka_unit_test(stress_turns_a_galaxy_with_a_warm_core),
        cmocka_unit_test(shapes_draws_its_chart_and_grows_the_one_that_is_picked),
        cmocka_unit_test(flock_keeps_circling_the_pointer),
        cmocka_unit_test(tiles_shows_a_square_world_of_islands_that_depends_on_the_seed),
        cmocka_unit_test(tiles_starts_on_a_coast_where_only_the_water_moves),
        cmocka_unit_test(tiles_refuses_bad_input_and_writes_nothing),
        cmocka_unit_test(embed_draws_snow_over_the_hosts_own_picture),
        cmocka_unit_test(embed_checks_its_own_flags),
        cmocka_unit_test(every_example_explains_itself_and_refuses_bad_flags),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
