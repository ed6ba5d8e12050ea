/* Myriad inside a program that has its own window, device, drawing and loop, and no myriad_app.
 * The host, in embed/, draws a landscape. This file is all that Myriad adds: snow over it. */
#include "embed/flags.h"
#include "embed/host.h"

#include <math.h>
#include <myriad/interop.h>
#include <myriad/myriad.h>
#include <stdio.h>

static const char snow_wgsl[] =
    "fn fill(flake: u32, n: u32) {\n"
    "    let place = vec2f(myr_random(n, 0u), myr_random(n, 1u)) - 0.5;\n"
    "    let nearness = pow(myr_random(n, 2u), 12.0) + 0.12 * myr_random(n, 3u);\n"
    "    let fall = vec2f(myr_random(n, 4u) - 0.8, 1.0) * (25.0 + 130.0 * nearness);\n"
    "    myr_set_position(flake, place * vec2f(1320.0, 760.0));\n"
    "    myr_set_velocity(flake, fall);\n"
    "    myr_set_spin(flake, 2.0 * myr_random(n, 5u) - 1.0);\n"
    "    myr_set_rotation(flake, myr_random(n, 6u));\n"
    "    myr_set_scale(flake, 0.05 + 0.3 * nearness);\n"
    "    myr_set_color(flake, vec4f(0.95, 0.97, 1.0, 0.45 + 0.45 * nearness));\n"
    "}\n";

static void add_snow(myr_context *context, uint32_t count) {
    myr_shape_desc flake = {.shape = MYR_SHAPE_STAR, .points = 6, .glow = 0.6F};
    myr_layer air = myr_layer_create(context, &(myr_layer_desc){.sort = MYR_SORT_NONE});
    myr_sprites snow = myr_sprites_create(
        air, &(myr_sprites_desc){.edge = MYR_EDGE_WRAP, .bounds = {-660, -380, 1320, 760}});
    myr_sprites_fill(snow, count,
                     &(myr_sprite_desc){.image = myr_image_create_shape(context, &flake)},
                     snow_wgsl);
}

/* Draws a frame into the host's texture, and saves it if there is a path. */
static void draw(host *program, myr_context *context, const flags *given, const char *path) {
    if (!given->has_background)
        host_draw_landscape(program);

    myr_target target = myr_target_wrap(context, program->texture);
    myr_draw(&(myr_view){.target = target,
                         .camera.zoom =
                             fmaxf((float)program->width / 1280, (float)program->height / 720),
                         .keep_target = !given->has_background,
                         .background = given->background,
                         .raster = given->raster});
    myr_submit(context);
    if (path)
        myr_target_save(target, path);
    myr_target_destroy(target);
}

static bool is_well(const myr_context *context) {
    return myr_last_error(context)->status == MYR_OK;
}

static bool wants_to_quit(void) {
    bool quit = false;
    for (SDL_Event event; SDL_PollEvent(&event);)
        quit |= event.type == SDL_QUIT ||
                (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
    return quit;
}

static void show_window(host *program, myr_context *context, const flags *given) {
    uint64_t before = SDL_GetTicks64();
    while (is_well(context) && !wants_to_quit()) {
        if (!host_begin_frame(program)) {
            SDL_Delay(10);
            continue;
        }
        uint64_t now = SDL_GetTicks64();
        myr_step(context, fmin((double)(now - before) / 1000, 0.1));
        before = now;
        draw(program, context, given, NULL);
        host_end_frame(program);
    }
}

/* Moves the clock on to `time`, a second at most in each submission. */
static bool run_until(myr_context *context, double time) {
    while (is_well(context) && time - myr_time(context) > 1e-9) {
        myr_step(context, fmin(time - myr_time(context), 1));
        myr_submit(context);
    }
    return is_well(context);
}

static bool write_files(host *program, myr_context *context, const flags *given) {
    if (SDL_max(given->width, given->height) > program->max_size) {
        fprintf(stderr, "embed: error: this adapter draws at most %u pixels a side\n",
                program->max_size);
        return false;
    }
    for (uint32_t frame = given->first_frame; frame <= given->last_frame; frame++) {
        char path[4096];
        if (!flags_name_frame(given, frame, path, sizeof path)) {
            fprintf(stderr, "embed: error: the output's name is too long\n");
            return false;
        }
        if (!run_until(context, given->time + frame / given->fps) || !host_begin_frame(program))
            return false;
        draw(program, context, given, path);
        host_end_frame(program);
    }
    return true;
}

/* Returns the exit status. */
static int run(host *program, const flags *given) {
    myr_wgpu wgpu = {program->instance, program->adapter, program->device};
    myr_context *context =
        myr_context_create_on(wgpu, &(myr_context_desc){.seed = given->seed}, NULL);
    if (!context)
        return 3;
    add_snow(context, given->count);

    bool is_done = run_until(context, given->time);
    if (is_done && given->output)
        is_done = write_files(program, context, given);
    else if (is_done)
        show_window(program, context, given);

    myr_status status = myr_last_error(context)->status;
    myr_context_destroy(context);
    if (status == MYR_ERROR_DEVICE_LOST)
        return 3;
    return is_done && status == MYR_OK ? 0 : 1;
}

int main(int argc, char **argv) {
    flags given = flags_parse(argc, argv);
    host program = host_create(given.width, given.height);
    if (!given.output && !host_open_window(&program)) {
        given.output = "embed.png";
        fprintf(stderr, "embed: there is no display, so writing %s\n", given.output);
    }
    int exit_status = host_open_device(&program, given.adapter) ? run(&program, &given) : 3;
    host_destroy(&program);
    return exit_status;
}
