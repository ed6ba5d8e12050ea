/* Ten million bouncing sprites, sorted by y. The GPU creates, moves, animates, culls and sorts
 * them; in each frame the CPU only moves the camera. */
#include "sprites/jelly.h"

#include <math.h>
#include <myriad/app.h>
#include <stdio.h>
#include <string.h>

#define JELLY_SIZE 32.0F
#define PICTURE_SIZE 64.0F
#define OVERHANG 32.0F /* of a sprite at the edge of the world */
#define FIRST_ZOOM 0.7F
#define CLOSEST_ZOOM 8.0F

#define UNIFORMS_WGSL "struct Uniforms { corner: vec2f }\n"

/* A jelly takes its colour from where it stands, so the pattern holds while they all wander. */
static const char marble_wgsl[] = UNIFORMS_WGSL
    "var<private> inks = array(\n"
    "    vec3f(0.29, 0.26, 0.80), vec3f(0.12, 0.52, 0.95), vec3f(0.18, 0.92, 0.84),\n"
    "    vec3f(1.00, 0.97, 0.80), vec3f(1.00, 0.72, 0.22), vec3f(1.00, 0.33, 0.44),\n"
    "    vec3f(0.68, 0.20, 0.82), vec3f(0.29, 0.26, 0.80));\n"
    "fn dye(sprite: u32) {\n"
    "    var p = 2.2 * myr_position(sprite) / myr_uniforms().corner.y - vec2f(1.1, 0.5);\n"
    "    var ripple = 1.0;\n"
    "    let drift = 0.01 * myr_time();\n"
    "    for (var i = 0.0; i < 7.0; i += 1.0) {\n" /* ever finer waves fold stripes into marble */
    "        p.x += 0.9 / ripple * sin(ripple * p.y + 1.7 * i + drift);\n"
    "        p.y += 0.9 / ripple * sin(ripple * p.x + 2.9 * i + drift);\n"
    "        ripple *= 1.6;\n"
    "    }\n"
    "    let luck = myr_random(sprite, 5u) - myr_random(sprite, 6u);\n"
    "    let whim = luck * (0.1 + 0.5 * luck * luck * luck * luck);\n" /* a few stand out */
    "    let tone = 6.999 * fract(0.25 * p.x + 0.125 * p.y + whim);\n"
    "    let ink = mix(inks[u32(tone)], inks[u32(tone) + 1u], fract(tone));\n"
    "    myr_set_color(sprite, vec4f(ink, 1.0));\n"
    "}\n"
    "fn update(sprite: u32, dt: f32) {\n" /* colours change slowly, so they take turns */
    "    if (sprite / 1024u + myr_step_number()) % 16u == 0u { dye(sprite); }\n"
    "}\n";

static const char undyed_wgsl[] = UNIFORMS_WGSL "fn dye(sprite: u32) {}\n";

static const char fill_wgsl[] =
    "fn anywhere(n: u32, salt: u32) -> vec2f {\n"
    "    return 2.0 * vec2f(myr_random(n, salt), myr_random(n, salt + 1u)) - 1.0;\n"
    "}\n"
    "fn fill(sprite: u32, n: u32) {\n"
    "    myr_set_position(sprite, anywhere(n, 0u) * myr_uniforms().corner);\n"
    "    myr_set_velocity(sprite, anywhere(n, 2u) * 60.0);\n"
    "    myr_set_animation_time(sprite, 2.0 * myr_random(n, 4u));\n"
    "    dye(sprite);\n"
    "}\n";

static float longer_side(myr_image image) {
    myr_vec2 size = myr_image_size(image);
    return fmaxf(fmaxf(size.x, size.y), 1);
}

/* A very small picture is pixel art, which should stay crisp when it is enlarged. */
static myr_image load_picture(myr_context *context, const char *path) {
    myr_image image = myr_image_load(context, path, NULL);
    if (MYR_IS_NULL(image) || longer_side(image) > 64)
        return image;
    myr_image_destroy(image);
    return myr_image_load(context, path, &(myr_image_desc){.filter = MYR_FILTER_NEAREST});
}

static bool is_software(const myr_app *app) {
    myr_adapter_info adapter = {0};
    myr_context_adapter(myr_app_context(app), &adapter);
    return adapter.software;
}

/* Adds the sprites, and returns the bottom right corner of their world. Its middle is the origin,
 * and it is as large as the count needs. */
static myr_vec2 add_crowd(myr_app *app) {
    myr_context *context = myr_app_context(app);
    uint32_t count = myr_app_count(app);
    const char *path = myr_app_option(app, "--image");
    myr_image image = path ? load_picture(context, path) : jelly_create(context);
    if (MYR_IS_NULL(image))
        return (myr_vec2){1, 1};

    /* A software adapter pays for every pixel of every sprite, so its window gets a thin crowd. */
    bool is_thin = path || (is_software(app) && myr_app_window(app));
    float size = path ? PICTURE_SIZE : JELLY_SIZE;
    float spacing = is_thin ? size : 0.47F * size;
    float half_height = fmaxf(360, spacing * sqrtf((float)count * 9 / 16) / 2);
    myr_vec2 corner = {half_height * 16 / 9, half_height};

    myr_layer layer = myr_layer_create(context, &(myr_layer_desc){.sort = MYR_SORT_Y});
    myr_sprites crowd = myr_sprites_create(
        layer, &(myr_sprites_desc){.edge = MYR_EDGE_BOUNCE,
                                   .bounds = {-corner.x, -corner.y, 2 * corner.x, 2 * corner.y},
                                   .wgsl = path ? undyed_wgsl : marble_wgsl});
    myr_sprites_set_uniforms(crowd, &corner, sizeof corner);
    myr_sprite_desc each = {.image = image, .scale = size / longer_side(image)};
    myr_sprites_fill(crowd, count, &each, fill_wgsl);
    return corner;
}

/* The zoom at which the whole world fits, with a narrow margin. */
static float widest_zoom(const myr_app *app, myr_vec2 corner) {
    myr_vec2 size = myr_app_size(app);
    return 0.97F * fminf(size.x / (corner.x + OVERHANG), size.y / (corner.y + OVERHANG)) / 2;
}

static float first_zoom(myr_app *app, float widest) {
    const char *text = myr_app_option(app, "--zoom");
    if (text && !strcmp(text, "all"))
        return widest;
    double zoom = myr_app_number(app, "--zoom", fmaxf(FIRST_ZOOM, widest));
    if (zoom >= 0.0001 && zoom <= 100)
        return (float)zoom;
    myr_app_usage_error(app, "--zoom takes a number from 0.0001 to 100, or 'all'");
    return 1;
}

/* Keeps the view on the world, so that zooming out always ends with every sprite in it. */
static void keep_on_world(myr_camera *camera, myr_vec2 size, myr_vec2 corner) {
    double reach_x = fmax(0, corner.x + OVERHANG - size.x / 2 / camera->zoom);
    double reach_y = fmax(0, corner.y + OVERHANG - size.y / 2 / camera->zoom);
    camera->center.x = fmin(fmax(camera->center.x, -reach_x), reach_x);
    camera->center.y = fmin(fmax(camera->center.y, -reach_y), reach_y);
}

/* Space starts a glide out to the whole world, or from there back in. Returns its goal, or 0. */
static float glide(myr_app *app, myr_camera *camera, float goal, float widest) {
    if (myr_app_key_pressed(app, "Space"))
        goal = (goal > 0 ? goal : camera->zoom) > 1.1F * widest ? widest : CLOSEST_ZOOM / 4;
    if (goal == 0 || myr_app_wheel(app) != 0)
        return 0;
    float left = logf(goal / camera->zoom);
    float speed = fminf(1.2F, 0.05F + 2 * fabsf(left));
    float step = fminf(fabsf(left), speed * myr_app_delta(app));
    camera->zoom *= expf(copysignf(step, left));
    return step < fabsf(left) ? goal : 0;
}

static void set_caption(myr_app *app) {
    char caption[256];
    uint32_t count = myr_app_count(app);
    bool in_millions = count > 0 && count % 1000000 == 0;
    snprintf(caption, sizeof caption, "%u%s sprites%s\nWASD or drag: move\nWheel or Space: zoom",
             in_millions ? count / 1000000 : count, in_millions ? " million" : "",
             is_software(app) ? " (software adapter)" : "");
    myr_app_set_caption(app, caption);
}

int main(int argc, char **argv) {
    static const myr_app_flag flags[] = {
        {"--image", "FILE",
         "show this PNG, JPEG or Aseprite picture, of any size, in place of the jelly"},
        {"--zoom", "N|all", "start at this zoom (default 0.7), or with every sprite in view"},
        {0}};
    myr_app *app = myr_app_open(&(myr_app_desc){
        .title = "Myriad: sprites",
        .argc = argc,
        .argv = argv,
        .about = "Ten million bouncing sprites. WASD or drag moves; the wheel or Space zooms.",
        .flags = flags,
        .background = myr_rgb(0x14102B),
        .count = 10000000,
        .software_count = 30000});
    myr_vec2 corner = add_crowd(app);
    set_caption(app);

    myr_camera *camera = &myr_app_view(app)->camera;
    float first = camera->zoom = first_zoom(app, widest_zoom(app, corner));
    float goal = 0;
    while (myr_app_frame(app)) {
        float widest = widest_zoom(app, corner);
        myr_app_control_camera(app, fminf(widest, first), fmaxf(CLOSEST_ZOOM, first));
        goal = glide(app, camera, goal, widest);
        keep_on_world(camera, myr_app_size(app), corner);
    }
    return myr_app_close(app);
}
