/* `view` and `render`: the same scene, in a window or in files. */
#include "commands.h"
#include "document.h"
#include "kind.h"

#include "app/state.h"
#include "base/file.h"

#include <math.h>

#define WINDOW_BACKGROUND 0x30343a
#define LABEL_FONT_SIZE 32.0F
#define WINDOW_FILL 0.94F
/* In pixels: the least step of a quad's corner. */
#define TIE_BREAK (1.0 / 256)

typedef struct file_viewer {
    myr_app *app;
    file_document document;
    file_scene scene;
    myr_font label_font;
    myr_vec2 corner, size; /* of the scene */
    myr_camera fitted;     /* while the camera is still this, it follows the window and the file */
} file_viewer;

static scene_source source_of(const file_viewer *viewer) {
    return (scene_source){&viewer->document.request, &viewer->document.summary, viewer->label_font};
}

static myr_vec2 measure(const file_viewer *viewer) {
    scene_source source = source_of(viewer);
    return kind_of(source.request, source.summary)->measure(&source);
}

/* The scene on show stays unless the new one is whole. */
static bool load(file_viewer *viewer) {
    scene_source source = source_of(viewer);
    file_scene scene;
    if (!scene_create(&scene, myr_app_context(viewer->app), &source))
        return false;
    scene_destroy(&viewer->scene);
    viewer->scene = scene;
    viewer->size = measure(viewer);
    viewer->corner = source.summary->corner;
    myr_color background = source.summary->background;
    bool needs_one = !background.a && myr_app_window(viewer->app);
    myr_app_view(viewer->app)->background = needs_one ? myr_rgb(WINDOW_BACKGROUND) : background;
    return true;
}

static void reload(file_viewer *viewer) {
    bool is_loaded = document_read(&viewer->document) && load(viewer);
    myr_app_clear_error(viewer->app);
    myr_app_set_caption(viewer->app, is_loaded ? NULL
                                               : "The file has an error; see the terminal.\n"
                                                 "This is its last good version.");
}

/* The editors sample a stretched picture where it truly lies, which snapping would not, and give
 * a tie to the texel before it. */
static void sample_as_editors_do(myr_view *view) {
    double step = TIE_BREAK / (view->camera.zoom * view->pixel_ratio);
    view->camera.center.x -= step;
    view->camera.center.y -= step;
    view->camera.pixel_snap = false;
}

static void fit_camera(file_viewer *viewer) {
    myr_view *view = myr_app_view(viewer->app);
    myr_vec2 room = myr_app_size(viewer->app);
    float zoom = fminf(room.x / viewer->size.x, room.y / viewer->size.y);
    if (myr_app_window(viewer->app)) {
        /* Enlarged by a whole number, all of the file's pixels come out the same size. */
        float pixels = zoom * view->pixel_ratio;
        float padded = pixels * WINDOW_FILL;
        zoom = (pixels < 1 ? padded : fmaxf(1, floorf(padded))) / view->pixel_ratio;
        myr_app_control_camera(viewer->app, fminf(zoom, 1) / 8, fmaxf(zoom, 16) * 8);
    }
    view->camera = viewer->fitted =
        (myr_camera){.center = {viewer->corner.x + viewer->size.x / 2.0,
                                viewer->corner.y + viewer->size.y / 2.0},
                     .zoom = zoom,
                     .pixel_snap = true};
    const file_request *request = &viewer->document.request;
    if (viewer->document.summary.kind == MYR_FILE_MAP && request->is_own_size &&
        request->sheet.filter == MYR_FILTER_NEAREST)
        sample_as_editors_do(view);
}

static void follow(file_viewer *viewer) {
    if (document_has_changed(&viewer->document))
        reload(viewer);
    const myr_camera *camera = &myr_app_view(viewer->app)->camera;
    bool is_fitted = camera->zoom == viewer->fitted.zoom &&
                     camera->center.x == viewer->fitted.center.x &&
                     camera->center.y == viewer->fitted.center.y;
    if (is_fitted || myr_app_key_pressed(viewer->app, "Home"))
        fit_camera(viewer);
}

static int play(file_viewer *viewer, myr_options *options, myr_app_desc desc) {
    bool has_window = !options->output;
    desc.title = myr_path_name(viewer->document.request.path);
    desc.no_overlay = true;
    if (!has_window) {
        myr_vec2 size = measure(viewer);
        desc.width = (uint32_t)size.x;
        desc.height = (uint32_t)size.y;
        myr_file_kind kind = viewer->document.summary.kind;
        options->in_pieces =
            viewer->document.request.is_own_size && (kind == MYR_FILE_MAP || kind == MYR_FILE_GRID);
    }
    myr_app *app = viewer->app = myr_app_start(options, &desc, true);
    if (has_window && myr_font_has_default())
        viewer->label_font =
            myr_font_load(myr_app_context(app), NULL, &(myr_font_desc){.size = LABEL_FONT_SIZE});
    if (load(viewer))
        fit_camera(viewer);
    while (myr_app_frame(app))
        if (has_window)
            follow(viewer);
    return myr_app_close(app);
}

static int show(file_viewer *viewer, myr_options *options, myr_app_desc desc) {
    file_document *document = &viewer->document;
    if (!request_read(&document->request, options))
        return MYR_EXIT_USAGE;
    if (!document_read(document))
        return MYR_EXIT_FAILED;
    if (document->request.animation &&
        kind_of(&document->request, &document->summary) != &sheet_kind) {
        myr_usage_error(options, "--animation needs a sheet; --grid, --cell or --gaps makes one");
        return MYR_EXIT_USAGE;
    }
    for (size_t i = 0; i < document->summary.files.count; i++)
        if (!myr_options_spare(options, document->summary.files.items[i]))
            return MYR_EXIT_USAGE;
    return play(viewer, options, desc);
}

int command_view(myr_options *options, myr_app_desc desc) {
    file_viewer viewer = {0};
    int exit_status = show(&viewer, options, desc);
    document_free(&viewer.document);
    return exit_status;
}

int command_render(myr_options *options, myr_app_desc desc) {
    if (options->output)
        return command_view(options, desc);
    myr_usage_error(options, "-o OUT is needed, such as -o out.png");
    return MYR_EXIT_USAGE;
}
