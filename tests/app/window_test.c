/* One app in a real window, driven by xdotool. The cases share it, since shaders compile slowly. */
#include "support/display.h"

#include <myriad/app.h>

#include <math.h>
#include <string.h>
#include <sys/resource.h>

enum { BACKGROUND = 0x204060, SQUARE = 0xFF8000, SIDE = 20, WIDTH = 320, HEIGHT = 240 };

#define WINDOW "$(xdotool search --name '^Under test$')"

/* Runs frames until the condition holds. */
#define AWAIT(condition)                                                                           \
    for (int tries = 0; assert_true(myr_app_frame(app)), !(condition); test_wait(&tries))

static myr_app *app;
static bool hides_events, keeps_left_button;

static bool on_event(void *user, const union SDL_Event *event) {
    (void)event;
    return *(bool *)user;
}

static myr_camera *camera(void) {
    return &myr_app_view(app)->camera;
}

static bool is_at(myr_vec2 point, float x, float y) {
    return point.x == x && point.y == y;
}

/* Once the pointer has arrived, so has every earlier event. */
static void point_at(int x, int y) {
    assert_runs("xdotool mousemove --window " WINDOW " %d %d", x, y);
    AWAIT(is_at(myr_app_pointer_pixel(app), (float)x + 0.5F, (float)y + 0.5F));
}

static void open_app(void) {
    test_require_display();
    if (!app) {
        app = myr_app_open(&(myr_app_desc){.title = "Under test",
                                           .width = WIDTH,
                                           .height = HEIGHT,
                                           .background = myr_rgb(BACKGROUND),
                                           .no_overlay = true,
                                           .keep_left_button = keeps_left_button,
                                           .on_event = on_event,
                                           .user = &hides_events});
        assert_non_null(myr_app_window(app));
        myr_sprites pool = myr_sprites_create(myr_layer_create(myr_app_context(app), NULL), NULL);
        myr_sprite_add(pool, &(myr_sprite_desc){.size = {SIDE, SIDE}, .color = myr_rgb(SQUARE)});
        myr_app_control_camera(app, 0.5F, 4);
        assert_runs("xdotool windowmove " WINDOW " 0 0 windowfocus " WINDOW);
    }
    *camera() = (myr_camera){.zoom = 1};
    point_at(100, 50);
}

static bool shows(uint32_t rgb, myr_region expected) {
    myr_region found = test_screen_find(test_screenshot(), rgb);
    return !memcmp(&found, &expected, sizeof found);
}

static void the_window_shows_the_view(void **state) {
    (void)state;
    open_app();
    AWAIT(shows(SQUARE, (myr_region){150, 110, SIDE, SIDE}) &&
          shows(BACKGROUND, (myr_region){0, 0, WIDTH, HEIGHT}));
    assert_true(is_at(myr_app_size(app), WIDTH, HEIGHT));
    assert_true(is_at(myr_app_pointer(app), -59.5F, -69.5F));
}

static long peak_kilobytes_after(int frames) {
    for (int i = 0; i < frames; i++)
        assert_true(myr_app_frame(app));
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss;
}

static void memory_does_not_grow_with_the_frames(void **state) {
    (void)state;
#if defined(__SANITIZE_ADDRESS__) || !defined(__linux__)
    skip(); /* the sanitizer holds on to freed memory, and other systems count in bytes */
#endif
    open_app();
    long before = peak_kilobytes_after(10);
    assert_in_range(peak_kilobytes_after(200) - before, 0, 20000);
}

static void the_picture_follows_a_resize(void **state) {
    (void)state;
    open_app();
    const uint32_t sizes[][2] = {{500, 300}, {2, 2}, {WIDTH, HEIGHT}};
    for (size_t i = 0; i < MYR_COUNT_OF(sizes); i++) {
        uint32_t width = sizes[i][0], height = sizes[i][1], side = MYR_MIN(SIDE, width);
        assert_runs("xdotool windowsize " WINDOW " %u %u", width, height);
        AWAIT(is_at(myr_app_size(app), (float)width, (float)height) &&
              shows(SQUARE, (myr_region){(width - side) / 2, (height - side) / 2, side, side}));
    }
}

static void a_key_is_pressed_once_and_then_held(void **state) {
    (void)state;
    open_app();
    assert_runs("xdotool keydown space");
    AWAIT(myr_app_key_held(app, "Space"));
    assert_true(myr_app_key_pressed(app, "Space"));
    assert_true(myr_app_frame(app));
    assert_true(myr_app_key_held(app, "Space"));
    assert_false(myr_app_key_pressed(app, "Space"));
    assert_false(myr_app_key_held(app, "No such key") || myr_app_key_held(app, NULL));
    assert_runs("xdotool keyup space");
    AWAIT(!myr_app_key_held(app, "Space"));
}

static int sign(double value) {
    return (value > 0) - (value < 0);
}

static void a_tap_on_a_key_moves_the_camera(void **state) {
    (void)state;
    const struct {
        const char *key;
        int x, y;
    } cases[] = {{"w", 0, -1}, {"a", -1, 0},  {"s", 0, 1},
                 {"d", 1, 0},  {"Up", 0, -1}, {"Right", 1, 0}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        open_app();
        assert_runs("xdotool key %s", cases[i].key);
        point_at(101, 50);
        assert_int_equal(sign(camera()->center.x), cases[i].x);
        assert_int_equal(sign(camera()->center.y), cases[i].y);
    }
}

static void dragging_carries_the_world_with_the_pointer(void **state) {
    (void)state;
    open_app();
    camera()->zoom = 2;
    assert_runs("xdotool mousedown 1");
    AWAIT(myr_app_button_pressed(app, MYR_BUTTON_LEFT));
    point_at(130, 40);
    assert_true(myr_app_button_held(app, MYR_BUTTON_LEFT));
    assert_false(myr_app_button_pressed(app, MYR_BUTTON_LEFT) ||
                 myr_app_button_held(app, MYR_BUTTON_RIGHT));
    assert_runs("xdotool mouseup 1");
    point_at(10, 10);
    AWAIT(shows(SQUARE, (myr_region){170, 90, 2 * SIDE, 2 * SIDE}));
}

static void close_app(void) {
    assert_int_equal(myr_app_close(app), 0);
    app = NULL;
}

static void a_left_button_that_is_kept_does_not_drag(void **state) {
    (void)state;
    open_app();
    close_app();
    keeps_left_button = true;
    open_app();
    keeps_left_button = false;
    for (int button = 1; button <= 3; button++) {
        assert_runs("xdotool mousedown %d", button);
        point_at(100 + 10 * button, 50);
        assert_int_equal(myr_app_button_held(app, MYR_BUTTON_LEFT), button == 1);
        assert_runs("xdotool mouseup %d", button);
        assert_float_equal(camera()->center.x, -10 * (button - 1), 0.01);
    }
    close_app();
}

static void the_wheel_zooms_about_the_pointer_within_limits(void **state) {
    (void)state;
    open_app();
    assert_runs("xdotool click 4");
    AWAIT(myr_app_wheel(app) == 1);
    assert_true(camera()->zoom > 1);
    assert_runs("xdotool click --repeat 12 --delay 2 4");
    point_at(101, 50);
    assert_true(camera()->zoom == 4);

    myr_vec2 before = myr_app_pointer(app);
    assert_runs("xdotool click --repeat 20 --delay 2 5");
    AWAIT(camera()->zoom == 0.5F);
    myr_vec2 after = myr_app_pointer(app);
    assert_true(fabsf(after.x - before.x) < 0.01F && fabsf(after.y - before.y) < 0.01F);
    point_at(102, 50);
}

static void the_program_can_hide_events(void **state) {
    (void)state;
    open_app();
    hides_events = true;
    assert_runs("xdotool key Escape d click 4");
    for (int i = 0; i < 5; i++)
        assert_true(myr_app_frame(app));
    hides_events = false;
    point_at(101, 50);
    assert_true(camera()->center.x == 0 && camera()->zoom == 1);
}

/* In the top left corner, where only the overlay's text is that bright. */
static int count_text_pixels(void) {
    const test_screen *screen = test_screenshot();
    int count = 0;
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 140; x++)
            count += screen->rgb[y][x] >> 16 > 0xA0;
    return count;
}

static void f1_shows_the_times_and_a_caption_stays(void **state) {
    (void)state;
    if (!myr_font_has_default())
        skip();
    open_app();
    assert_runs("xdotool key F1");
    AWAIT(count_text_pixels() > 200);
    myr_app_set_caption(app, "Hi");
    assert_runs("xdotool key F1");
    AWAIT(count_text_pixels() > 0 && count_text_pixels() < 100);
    myr_app_set_caption(app, NULL);
    AWAIT(test_screenshot()->rgb[2][2] == BACKGROUND);
}

static void escape_ends_the_loop(void **state) {
    (void)state;
    open_app();
    assert_runs("xdotool key Escape");
    for (int tries = 0; myr_app_frame(app);)
        test_wait(&tries);
    assert_false(myr_app_frame(app));
    int exit_status = myr_app_close(app);
    app = NULL;
    assert_int_equal(exit_status, 0);
}

static void a_fit_scales_the_world_but_not_the_caption(void **state) {
    (void)state;
    if (!myr_font_has_default())
        skip();
    test_require_display();
    app = myr_app_open(&(myr_app_desc){.title = "Under test",
                                       .width = WIDTH,
                                       .height = HEIGHT,
                                       .background = myr_rgb(BACKGROUND),
                                       .no_overlay = true,
                                       .fit = {160, 60}});
    myr_sprites pool = myr_sprites_create(myr_layer_create(myr_app_context(app), NULL), NULL);
    myr_sprite_add(pool, &(myr_sprite_desc){.size = {SIDE, SIDE}, .color = myr_rgb(SQUARE)});
    myr_app_set_caption(app, "Hi");
    assert_runs("xdotool windowmove " WINDOW " 0 0");
    AWAIT(shows(SQUARE, (myr_region){140, 100, 2 * SIDE, 2 * SIDE}) && count_text_pixels() > 0);
    assert_true(is_at(myr_app_size(app), 160, 120));
    int text_pixels = count_text_pixels();

    assert_runs("xdotool windowsize " WINDOW " 640 180");
    AWAIT(shows(SQUARE, (myr_region){290, 60, 3 * SIDE, 3 * SIDE}));
    assert_int_equal(count_text_pixels(), text_pixels);
    point_at(321, 94);
    assert_true(is_at(myr_app_pointer(app), 0.5F, 1.5F) && camera()->zoom == 1);
    myr_app_close(app);
    app = NULL;

    assert_int_equal(myr_app_close(myr_app_open(&(myr_app_desc){.fit = {-1, NAN}})), 1);
}

static void a_high_dpi_desktop_doubles_the_pixels(void **state) {
    (void)state;
    test_require_display();
    test_require_program("xprop");
    assert_runs("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: 192'");
    app = myr_app_open(&(myr_app_desc){
        .width = 200, .height = 100, .background = myr_rgb(BACKGROUND), .no_overlay = true});
    AWAIT(shows(BACKGROUND, (myr_region){120, 140, 400, 200}));
    assert_true(is_at(myr_app_size(app), 200, 100));
    assert_true(myr_app_view(app)->pixel_ratio == 2);
}

static int tear_down(void **state) {
    myr_app_close(app);
    return test_leave_display(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_shows_the_view),
        cmocka_unit_test(memory_does_not_grow_with_the_frames),
        cmocka_unit_test(the_picture_follows_a_resize),
        cmocka_unit_test(a_key_is_pressed_once_and_then_held),
        cmocka_unit_test(a_tap_on_a_key_moves_the_camera),
        cmocka_unit_test(dragging_carries_the_world_with_the_pointer),
        cmocka_unit_test(a_left_button_that_is_kept_does_not_drag),
        cmocka_unit_test(the_wheel_zooms_about_the_pointer_within_limits),
        cmocka_unit_test(the_program_can_hide_events),
        cmocka_unit_test(f1_shows_the_times_and_a_caption_stays),
        cmocka_unit_test(escape_ends_the_loop),
        cmocka_unit_test(a_fit_scales_the_world_but_not_the_caption),
        cmocka_unit_test(a_high_dpi_desktop_doubles_the_pixels),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, tear_down);
}
