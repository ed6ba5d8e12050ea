/* A world of 4096 by 4096 cells to explore, paint, save and load. A grid of two-byte ids is all
 * that is stored of it, and a frame costs what the screen shows. */
#include "tiles/brush.h"
#include "tiles/palettes.h"
#include "tiles/world.h"

#include <math.h>
#include <myriad/app.h>
#include <stdio.h>
#include <string.h>

#define FIRST_ZOOM 0.7F
#define CLOSEST_ZOOM 3.0F
#define BRUSH_POINTS 24.0F
#define DEPTH_STEP 1000.0F /* more than any tile is tall, so y only sorts within a palette */

typedef struct editor {
    myr_app *app;
    const char *path;
    myr_grid grid;
    myr_palette palettes[PALETTES];
    myr_tiles tiles[PALETTES];
    bool is_far;
    myr_sprites sprites;
    myr_sprite cursor;
    brush brush;
    bool is_painting;
    myr_cell last_painted;
    char news[1024]; /* of the last save or load */
} editor;

/* ---- The world ---- */

static myr_tiles_desc describe_tiles(const editor *e, int i) {
    return (myr_tiles_desc){.grid = e->grid,
                            .palette = e->palettes[i],
                            .cell_size = {CELL_SIZE, CELL_SIZE},
                            .depth = DEPTH_STEP * (float)i,
                            .hidden = e->is_far && i != BASE && i != SCENERY};
}

static void update_tiles(const editor *e) {
    for (int i = 0; i < PALETTES; i++) {
        myr_tiles_desc desc = describe_tiles(e, i);
        myr_tiles_configure(e->tiles[i], &desc);
    }
}

/* Everything is in one layer, and so is one draw. */
static void create_scene(editor *e) {
    myr_context *context = myr_app_context(e->app);
    myr_layer layer = myr_layer_create(context, &(myr_layer_desc){.sort = MYR_SORT_Y});
    palettes_create(context, e->palettes);
    for (int i = 0; i < PALETTES; i++) {
        myr_tiles_desc desc = describe_tiles(e, i);
        e->tiles[i] = myr_tiles_create(layer, &desc);
    }

    myr_shape_desc ring = {.shape = MYR_SHAPE_RING, .inner_radius = 0.94F};
    e->sprites = myr_sprites_create(layer, NULL);
    e->cursor = myr_sprite_add(e->sprites,
                               &(myr_sprite_desc){.image = myr_image_create_shape(context, &ring),
                                                  .size = {CELL_SIZE, CELL_SIZE},
                                                  .depth = DEPTH_STEP * PALETTES,
                                                  .hidden = !myr_app_window(e->app)});
}

/* Where a cell is only a pixel or two, nobody sees its rounded edges. */
static void choose_detail(editor *e, float zoom) {
    bool is_far = CELL_SIZE * zoom < 2;
    if (is_far != e->is_far) {
        e->is_far = is_far;
        update_tiles(e);
    }
}

/* ---- Saving and loading ---- */

static bool load(editor *e) {
    myr_grid loaded = myr_grid_load(myr_app_context(e->app), e->path);
    if (MYR_IS_NULL(loaded))
        return false;
    myr_grid_destroy(e->grid);
    e->grid = loaded;
    update_tiles(e);
    return true;
}

/* An error would end the app, and the painting would be lost with it. */
static void report(editor *e, bool worked, const char *news) {
    snprintf(e->news, sizeof e->news, "%s",
             worked ? news : myr_last_error(myr_app_context(e->app))->message);
    myr_app_clear_error(e->app);
}

static void save_or_load(editor *e) {
    if (myr_app_key_pressed(e->app, "F5"))
        report(e, myr_grid_save(e->grid, e->path) == MYR_OK, "Saved");
    if (myr_app_key_pressed(e->app, "F9"))
        report(e, load(e), "Loaded");
}

/* ---- The camera ---- */

static myr_vec2 world_size(const editor *e) {
    myr_region cells = myr_grid_region(e->grid);
    return (myr_vec2){CELL_SIZE * (float)cells.width, CELL_SIZE * (float)cells.height};
}

static float zoom_to_fit(const editor *e) {
    myr_vec2 screen = myr_app_size(e->app), world = world_size(e);
    return fminf(screen.x / world.x, screen.y / world.y);
}

static float zoom_option(const editor *e) {
    const char *word = myr_app_option(e->app, "--zoom");
    if (word && !strcmp(word, "all"))
        return zoom_to_fit(e);
    float zoom = (float)myr_app_number(e->app, "--zoom", FIRST_ZOOM);
    if (zoom < 0.0001F || zoom > 100)
        myr_app_usage_error(e->app, "--zoom takes a number from 0.0001 to 100, or 'all'");
    return zoom;
}

/* Along one axis: keeps the view inside the world, or the world in the middle of the view. */
static double confine(double center, float view, float world) {
    double margin = fminf(view, world) / 2;
    return fmin(fmax(center, margin), world - margin);
}

static void keep_on_world(const editor *e, myr_camera *camera) {
    myr_vec2 screen = myr_app_size(e->app), world = world_size(e);
    camera->center.x = confine(camera->center.x, screen.x / camera->zoom, world.x);
    camera->center.y = confine(camera->center.y, screen.y / camera->zoom, world.y);
}

/* ---- Painting ---- */

/* The brush keeps its size on the screen, so it plants a grove close up and a forest from afar. */
static void choose_brush(editor *e, float zoom) {
    for (int i = 0; i < TERRAINS; i++)
        if (myr_app_key_pressed(e->app, (char[]){(char)('1' + i), 0}))
            e->brush.terrain = (terrain)i;
    float cells = BRUSH_POINTS / zoom / CELL_SIZE;
    e->brush.radius = (int32_t)fminf(fmaxf(cells, SMALLEST_BRUSH), LARGEST_BRUSH);
    myr_sprite_set_position(e->sprites, e->cursor, myr_app_pointer(e->app));
    myr_sprite_set_scale(e->sprites, e->cursor, (float)(2 * e->brush.radius + 1));
}

static void paint(editor *e) {
    if (!e->is_painting && !myr_app_button_pressed(e->app, MYR_BUTTON_LEFT))
        return;
    myr_vec2 pointer = myr_app_pointer(e->app);
    myr_cell here = myr_tiles_cell_at(e->tiles[BASE], (myr_dvec2){pointer.x, pointer.y});
    brush_stroke(e->grid, e->brush, e->is_painting ? e->last_painted : here, here);
    e->last_painted = here;
    e->is_painting = myr_app_button_held(e->app, MYR_BUTTON_LEFT);
}

static void show_help(const editor *e) {
    static const char *const names[TERRAINS] = {"sea",    "beach",     "meadow",
                                                "forest", "mountains", "snow"};
    myr_region cells = myr_grid_region(e->grid);
    char help[2048];
    snprintf(help, sizeof help,
             "%u × %u cells\nLeft button: paint %s\n"
             "1 sea, 2 beach, 3 meadow\n4 forest, 5 mountains, 6 snow\n"
             "WASD or right button: move\nWheel: zoom\nF5, F9: save, load %s%s%s",
             cells.width, cells.height, names[e->brush.terrain], e->path, *e->news ? "\n" : "",
             e->news);
    myr_app_set_caption(e->app, help);
}

int main(int argc, char **argv) {
    static const myr_app_flag flags[] = {
        {"--zoom", "N|all", "start at this zoom (default 0.7), or with the whole world in view"},
        {"--file", "FILE", "what F5 saves and F9 loads (default world.myrgrid)"},
        {"--load", NULL, "start from that file, not from a new world"},
        {0}};
    myr_app *app = myr_app_open(&(myr_app_desc){
        .title = "Myriad: tiles",
        .argc = argc,
        .argv = argv,
        .about = "A world of 16 million cells; --seed makes another. The left button paints,\n"
                 "1 to 6 choose what, WASD or the right button moves, and the wheel zooms.",
        .flags = flags,
        .keep_left_button = true,
        .background = myr_rgb(DEEP_SEA)});
    myr_context *context = myr_app_context(app);
    const char *path = myr_app_option(app, "--file");
    editor e = {.app = app, .path = path ? path : "world.myrgrid", .brush = {FOREST}};
    e.grid = myr_app_option(app, "--load") ? myr_grid_load(context, e.path)
                                           : world_generate(context, (uint32_t)myr_app_seed(app));
    if (MYR_IS_NULL(e.grid))
        return myr_app_close(app);
    create_scene(&e);

    myr_camera *camera = &myr_app_view(app)->camera;
    camera->center = myr_tiles_cell_center(e.tiles[BASE], world_find_view(e.grid));
    float first = camera->zoom = zoom_option(&e);
    while (myr_app_frame(app)) {
        save_or_load(&e);
        myr_app_control_camera(app, fminf(zoom_to_fit(&e), first), fmaxf(CLOSEST_ZOOM, first));
        keep_on_world(&e, camera);

        choose_detail(&e, camera->zoom);
        choose_brush(&e, camera->zoom);
        paint(&e);
        show_help(&e);
    }
    return myr_app_close(app);
}
