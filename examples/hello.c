#include <math.h>
#include <myriad/app.h>

int main(int argc, char **argv) {
    myr_app *app = myr_app_open(
        &(myr_app_desc){.argc = argc, .argv = argv, .count = 1000, .fit = {1280, 720}});
    myr_context *context = myr_app_context(app);

    myr_image star =
        myr_image_create_shape(context, &(myr_shape_desc){.shape = MYR_SHAPE_STAR, .glow = 1});
    myr_layer sky = myr_layer_create(context, NULL);
    myr_sprites stars = myr_sprites_create(
        sky, &(myr_sprites_desc){.edge = MYR_EDGE_BOUNCE, .bounds = {-640, -360, 1280, 720}});

    for (uint32_t i = 0; i < myr_app_count(app); i++) {
        float out = sqrtf((float)i / (float)myr_app_count(app));
        float angle = (float)i * 2.399963F; /* as a sunflower sets its seeds */
        myr_vec2 at = {330 * out * cosf(angle), 330 * out * sinf(angle)};
        myr_sprite_add(stars, &(myr_sprite_desc){.image = star,
                                                 .position = at,
                                                 .velocity = {-at.y / 3, at.x / 3},
                                                 .spin = myr_app_random(app, -2, 2),
                                                 .scale = 0.25F + 0.35F * out,
                                                 .color = myr_hsv(1.15F - 0.65F * out, 0.7F, 1)});
    }

    myr_sprite cursor = myr_sprite_add(stars, &(myr_sprite_desc){.image = star, .spin = 1});
    while (myr_app_frame(app))
        myr_sprite_set_position(stars, cursor, myr_app_pointer(app));
    return myr_app_close(app);
}
