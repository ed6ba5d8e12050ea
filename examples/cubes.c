/* Islands of 4096 × 4096 cubes, with woods and cottages, under a sun that casts shadows.
 * The land is one grid of 16-bit ids, and what stands on it another. */
#include "cubes/world.h"

#include <math.h>
#include <myriad/app.h>

#define WALKING_SPEED 1.2 /* in distances to the camera, a second */

/* The camera circles a place on the ground. */
typedef struct orbit {
    myr_dvec3 focus;
    double heading, pitch, distance;
    bool by_itself;
    myr_vec2 pointer;
} orbit;

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static double key_axis(const myr_app *app, const char *less, const char *more) {
    return (double)myr_app_key_held(app, more) - myr_app_key_held(app, less);
}

static void steer(orbit *camera, myr_app *app, const world *land) {
    double seconds = myr_app_delta(app);
    myr_vec2 pointer = myr_app_pointer_pixel(app);
    myr_dvec2 turn = {1.5 * seconds * key_axis(app, "Right", "Left"),
                      seconds * key_axis(app, "Down", "Up")};
    if (myr_app_button_held(app, MYR_BUTTON_LEFT) && !myr_app_button_pressed(app, MYR_BUTTON_LEFT))
        turn = (myr_dvec2){0.005 * (camera->pointer.x - pointer.x),
                           0.005 * (pointer.y - camera->pointer.y)};
    myr_dvec2 walk = {key_axis(app, "A", "D"), key_axis(app, "W", "S")};
    camera->pointer = pointer;
    camera->by_itself &= turn.x == 0 && turn.y == 0 && walk.x == 0 && walk.y == 0;
    camera->by_itself ^= myr_app_key_pressed(app, "Space");
    camera->heading += turn.x + (camera->by_itself ? 0.06 * seconds : 0);
    camera->pitch = clamp(camera->pitch + turn.y, 0.02, 1.5);
    camera->distance = clamp(camera->distance * pow(0.88, myr_app_wheel(app)), 3, 160);

    double stride = WALKING_SPEED * camera->distance * seconds;
    double sine = sin(camera->heading), cosine = cos(camera->heading);
    camera->focus.x += stride * (walk.x * cosine + walk.y * sine);
    camera->focus.z += stride * (walk.y * cosine - walk.x * sine);
    camera->focus.y +=
        (world_height(land, camera->focus) + 1 - camera->focus.y) * (1 - exp(-3 * seconds));
}

static void aim(myr_camera_3d *camera, const orbit *from, const world *land) {
    double across = from->distance * cos(from->pitch);
    myr_dvec3 eye = {from->focus.x + across * sin(from->heading),
                     from->focus.y + from->distance * sin(from->pitch),
                     from->focus.z + across * cos(from->heading)};
    eye.y = fmax(eye.y, world_height(land, eye) + 1.5);
    camera->position = eye;
    camera->look_at = from->focus;
}

/* A 2D layer behind the land, which fades into it. */
static myr_sprite add_sky(myr_context *context, myr_sprites *pool) {
    const myr_color colors[] = {myr_rgb(0x3F7FD0), myr_rgb(0x5494DC), myr_rgb(0x70ACE8),
                                myr_rgb(0xACD2F0), myr_rgb(0xFAECD8), myr_rgb(0xC4DDE6),
                                myr_rgb(0xA4CCE0), myr_rgb(0xA4CCE0), myr_rgb(0xA4CCE0)};
    myr_image gradient = myr_image_create(context, (myr_pixels){colors, 1, 9}, NULL);
    *pool = myr_sprites_create(myr_layer_create(context, NULL), NULL);
    return myr_sprite_add(*pool, &(myr_sprite_desc){.image = gradient});
}

static void place_sky(myr_sprites pool, myr_sprite sky, const myr_camera_3d *camera,
                      myr_vec2 size) {
    double slope =
        (camera->position.y - camera->look_at.y) /
        hypot(camera->position.x - camera->look_at.x, camera->position.z - camera->look_at.z);
    double horizon = -slope * size.y / 2 / tan(camera->field_of_view / 2.0);
    myr_sprite_set_position(pool, sky, (myr_vec2){0, (float)horizon});
    myr_sprite_set_size(pool, sky, (myr_vec2){size.x, 1.1F * size.y});
}

/* A pick is answered a frame or two later, so nothing waits for the GPU. */
static void dig(myr_app *app, const world *land, myr_readback *pick) {
    myr_mesh_tile_hit hit;
    if (!MYR_IS_NULL(*pick) && myr_readback_is_ready(*pick)) {
        if (myr_readback_take(*pick, &hit, sizeof hit) == MYR_OK)
            world_raise(land, hit, myr_app_key_held(app, "Left Shift") ? -1 : 1);
        *pick = (myr_readback){0};
    }
    if (MYR_IS_NULL(*pick) && myr_app_button_pressed(app, MYR_BUTTON_RIGHT))
        *pick = myr_mesh_tile_pick(myr_app_view(app), myr_app_pointer_pixel(app));
}

int main(int argc, char **argv) {
    myr_app *app = myr_app_open(&(myr_app_desc){
        .title = "Myriad: cubes",
        .argc = argc,
        .argv = argv,
        .about = "Islands of --count cubes, drawn straight from a grid.",
        .flags = (const myr_app_flag[]){{"--distance", "CELLS", "how far the camera sees"}, {0}},
        .background = myr_rgb(0xA4CCE0),
        .count = 4096 * 4096,
        .software_count = 512 * 512});
    myr_context *context = myr_app_context(app);
    myr_adapter_info adapter = {0};
    myr_context_adapter(context, &adapter);
    bool hurried = adapter.software && myr_app_window(app);
    float distance = (float)myr_app_number(app, "--distance", hurried ? 110 : 256);
    if (!(distance >= 1 && distance <= 10000))
        myr_app_usage_error(app, "--distance must be from 1 to 10000");

    myr_sprites sky_pool;
    myr_sprite sky = add_sky(context, &sky_pool);
    world land =
        world_create(myr_layer_create(context, NULL), (uint32_t)fmax(sqrt(myr_app_count(app)), 1),
                     (uint32_t)myr_app_seed(app));
    orbit camera = {.heading = 0.6, .pitch = 0.3, .distance = 34, .by_itself = true};
    camera.focus.y = world_height(&land, camera.focus) + 1;
    myr_view *view = myr_app_view(app);
    view->camera_3d = (myr_camera_3d){.field_of_view = 0.9F,
                                      .far_distance = distance,
                                      .fade_distance = 0.3F * distance,
                                      .point_sampled = hurried};
    view->sun = (myr_sun){{4, -3, -1.6F}, myr_rgb(0xFFF0C8), myr_rgb(0xA8B4D8)};
    myr_app_set_caption(app, "WASD: walk   drag or arrows: turn   wheel: zoom   space: circle\n"
                             "right click: raise the land, or with shift lower it");

    myr_readback pick = {0};
    while (myr_app_frame(app)) {
        steer(&camera, app, &land);
        aim(&view->camera_3d, &camera, &land);
        place_sky(sky_pool, sky, &view->camera_3d, myr_app_size(app));
        dig(app, &land, &pick);
    }
    return myr_app_close(app);
}
