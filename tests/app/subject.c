/* A program on the shared myriad_app, for the tests to run. It prints what the app tells it.
 * With --squares the GPU moves a red square right at 60 units a second, and the loop moves a green
 * one a random step in each frame. The picture's top left corner is the origin. */
#include <myriad/app.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const myr_app_flag flags[] = {
    {"--squares", NULL, "draw two squares"},
    {"--image", "FILE", "only printed"},
    {"--fail-at", "FRAME", "make an error in this frame"},
    {"--forgive", NULL, "clear that error"},
    {"--quit-at", "FRAME", "quit in this frame, with status 7"},
    {"--dawdle", NULL, "take a second over frame 1"},
    {0},
};

static void print_settings(myr_app *app) {
    const char *image = myr_app_option(app, "--image");
    printf("count %u, seed %llu, size %gx%g, image [%s], others", myr_app_count(app),
           (unsigned long long)myr_app_seed(app), myr_app_size(app).x, myr_app_size(app).y,
           image ? image : "none");
    for (int i = 0; myr_app_argument(app, i); i++)
        printf(" [%s]", myr_app_argument(app, i));
    putchar('\n');
}

static myr_sprite add_square(myr_sprites pool, uint32_t rgb, float y, float speed) {
    return myr_sprite_add(pool, &(myr_sprite_desc){.position = {0, y},
                                                   .size = {4, 4},
                                                   .pivot = {-0.5F, -0.5F},
                                                   .color = myr_rgb(rgb),
                                                   .velocity = {speed, 0}});
}

int main(int argc, char **argv) {
    myr_app *app = myr_app_open(&(myr_app_desc){.argc = argc,
                                                .argv = argv,
                                                .about = "Is tested.",
                                                .flags = flags,
                                                .pass_unknown = getenv("PASS_UNKNOWN") != NULL,
                                                .width = 32,
                                                .height = 16,
                                                .background = myr_rgb(0x000080),
                                                .count = 2000000,
                                                .software_count = 1000});
    double fail_at = myr_app_number(app, "--fail-at", -1);
    double quit_at = myr_app_number(app, "--quit-at", -1);
    if (quit_at > 1000)
        myr_app_usage_error(app, "--quit-at is too late");
    print_settings(app);

    myr_context *context = myr_app_context(app);
    myr_app_view(app)->camera.center =
        (myr_dvec2){myr_app_size(app).x / 2, myr_app_size(app).y / 2};
    myr_sprites pool = {0};
    myr_sprite green = {0};
    if (myr_app_option(app, "--squares")) {
        pool = myr_sprites_create(myr_layer_create(context, NULL), NULL);
        add_square(pool, 0xFF0000, 2, 60);
        green = add_square(pool, 0x00FF00, 10, 0);
    }
    float x = 0;
    for (int frame = 0; myr_app_frame(app); frame++) {
        x += myr_app_random(app, 0, 3);
        printf("frame %d at %.3f after %.3f, x %.3f\n", frame, myr_time(context),
               myr_app_delta(app), x);
        if (!MYR_IS_NULL(green))
            myr_sprite_set_position(pool, green, (myr_vec2){x, 10});
        if (frame == fail_at)
            myr_image_load(context, "absent.png", NULL);
        if (myr_app_option(app, "--forgive"))
            myr_app_clear_error(app);
        if (frame == 1 && myr_app_option(app, "--dawdle"))
            sleep(1);
        if (frame == quit_at)
            myr_app_quit(app, 7);
    }
    return myr_app_close(app);
}
