/* A galaxy of 20,000 sprites that the CPU moves: one array of positions goes up in each frame.
 *
 * Every star keeps to an ellipse, and each ellipse is turned a little further than the one inside
 * it. The arms are where they crowd together. */
#include <math.h>
#include <myriad/app.h>
#include <stdio.h>
#include <stdlib.h>

#define RADIUS 680.0F
#define TURN 6.2831853F

typedef struct orbit {
    myr_vec2 long_axis, short_axis;
    float phase, speed;
} orbit;

/* Turns a place in the galaxy's plane by an angle, and shows it from above at a slant. */
static myr_vec2 project(float x, float y, float angle) {
    myr_vec2 flat = {x * cosf(angle) - y * sinf(angle), x * sinf(angle) + y * cosf(angle)};
    return (myr_vec2){0.96F * flat.x + 0.16F * flat.y, 0.54F * flat.y - 0.28F * flat.x};
}

/* `out` is 0 in the core and 1 at the rim. */
static orbit random_orbit(myr_app *app, float out) {
    float angle = 6.5F * out + myr_app_random(app, -0.3F, 0.3F);
    float radius = RADIUS * out * myr_app_random(app, 0.96F, 1.04F);
    float phase = myr_app_random(app, 0, TURN);
    return (orbit){project(radius, 0, angle), project(0, 0.68F * radius, angle), phase,
                   -0.12F / (0.15F + out)};
}

static myr_vec2 place_at(const orbit *path, double time) {
    float angle = (float)fmod(path->phase + path->speed * time, TURN);
    float along = cosf(angle);
    float across = sinf(angle);
    return (myr_vec2){along * path->long_axis.x + across * path->short_axis.x,
                      along * path->long_axis.y + across * path->short_axis.y};
}

/* Gold in the core and blue at the rim. One in eight is a faint cloud of gas. */
static void dress(myr_app *app, myr_sprites pool, myr_sprite star, float out) {
    bool is_gas = star.index % 8 == 0;
    float hue = 1.13F - 0.55F * fminf(1, 1.8F * out) + myr_app_random(app, -0.04F, 0.04F);
    myr_color color = myr_hsv(hue, is_gas ? 0.8F : 0.45F, 1);
    color.a = (uint8_t)((is_gas ? 30 : 230) * (1 - 0.5F * out * out));
    float size = is_gas ? 14 + 18 * out : 2.6F + 6 * powf(myr_app_random(app, 0, 1), 14);
    myr_sprite_set_color(pool, star, color);
    myr_sprite_set_size(pool, star, (myr_vec2){size, size});
}

static void run(myr_app *app, uint32_t count, orbit *orbits, myr_vec2 *positions) {
    myr_context *context = myr_app_context(app);
    myr_image light = myr_image_create_shape(context, &(myr_shape_desc){.softness = 1});
    myr_layer layer =
        myr_layer_create(context, &(myr_layer_desc){.sort = MYR_SORT_NONE, .blend = MYR_BLEND_ADD});
    myr_sprites pool = myr_sprites_create(layer, NULL);
    myr_sprite_add(pool, &(myr_sprite_desc){.image = light,
                                            .size = {1100, 620},
                                            .rotation = -0.3F,
                                            .color = {110, 70, 220, 70}});
    myr_sprite_span stars = myr_sprites_add(pool, count, &(myr_sprite_desc){.image = light}, NULL);
    for (uint32_t i = 0; i < stars.count; i++) {
        float out = 1 - powf(myr_app_random(app, 0, 1), 0.6F);
        orbits[i] = random_orbit(app, out);
        dress(app, pool, myr_sprite_at(stars, i), out);
    }

    while (myr_app_frame(app)) {
        double time = myr_time(context);
        for (uint32_t i = 0; i < stars.count; i++)
            positions[i] = place_at(&orbits[i], time);
        myr_sprites_write(pool, stars, &(myr_sprite_arrays){.positions = positions});
    }
}

int main(int argc, char **argv) {
    myr_app *app = myr_app_open(&(myr_app_desc){.title = "Myriad: stress",
                                                .argc = argc,
                                                .argv = argv,
                                                .about = "A galaxy of sprites that the CPU moves.",
                                                .fit = {1280, 720},
                                                .background = myr_rgb(0x05040F),
                                                .count = 20000});
    uint32_t count = myr_app_count(app);
    orbit *orbits = calloc((size_t)count + 1, sizeof *orbits);
    myr_vec2 *positions = calloc((size_t)count + 1, sizeof *positions);
    if (orbits && positions) {
        run(app, count, orbits, positions);
    } else {
        fprintf(stderr, "stress: error: there is not enough memory for %u stars\n", count);
        myr_app_quit(app, 1);
    }
    free(orbits);
    free(positions);
    return myr_app_close(app);
}
