/* Streams of birds that follow the pointer, moved and drawn by WGSL of our own.
 *
 * Each stream is a queue of ranks. The front rank loops about the pointer, and every other bird
 * flies after a few birds of the rank ahead. */
#include <math.h>
#include <myriad/app.h>

/* As in the WGSL. */
typedef struct uniforms {
    myr_vec2 pointer;
    uint32_t count;
} uniforms;

static const char flock_wgsl[] =
    "struct Data { place: vec2f, wingbeat: f32 }\n"
    "struct Uniforms { pointer: vec2f, count: u32 }\n"
    "const STREAMS = 5u;\n"
    "const RANKS = 100u;\n"
    "const EAGERNESS = 30.0;\n" /* a rank is 1 / EAGERNESS seconds behind the one ahead */

    "fn stream_of(bird: u32) -> f32 { return f32(bird % STREAMS) / f32(STREAMS); }\n"
    "fn rank_of(bird: u32) -> u32 { return bird / STREAMS % RANKS; }\n"

    "fn route(bird: u32, time: f32) -> vec2f {\n"
    "    let turn = 6.2832 * stream_of(bird);\n"
    "    let wide = 0.4 * time + turn;\n"
    "    let tight = 1.7 * time + 3.0 * turn;\n"
    "    return myr_uniforms().pointer + vec2f(340.0 * cos(wide), 120.0 * sin(wide))\n"
    "                                  + vec2f(210.0 * cos(tight), 180.0 * sin(tight));\n"
    "}\n"

    /* Its own place in the stream, which is narrow in front and swells and twists behind. */
    "fn offset(bird: u32, time: f32) -> vec2f {\n"
    "    let back = f32(rank_of(bird)) / f32(RANKS);\n"
    "    let twist = 7.0 * back - 1.1 * time + 9.0 * stream_of(bird);\n"
    "    let place = myr_data(bird).place;\n"
    "    return (10.0 + 50.0 * back) * (place.x * vec2f(cos(twist), sin(twist))\n"
    "                                  + 0.4 * place.y * vec2f(-sin(twist), cos(twist)));\n"
    "}\n"

    "fn goal(bird: u32) -> vec2f {\n"
    "    if rank_of(bird) == 0u { return route(bird, myr_time()); }\n"
    "    let first_ahead = bird % (STREAMS * RANKS) - STREAMS;\n"
    "    let abreast = (myr_uniforms().count - 1u - first_ahead) / (STREAMS * RANKS) + 1u;\n"
    "    var sum = vec2f();\n"
    "    for (var i = 0u; i < 3u; i++) {\n"
    "        let other = first_ahead + STREAMS * RANKS * u32(myr_random(bird, i) * f32(abreast));\n"
    "        sum += myr_previous_position(other) - offset(other, myr_time());\n"
    "    }\n"
    "    return sum / 3.0;\n"
    "}\n"

    "fn fly(bird: u32, velocity: vec2f) {\n"
    "    myr_set_velocity(bird, velocity);\n"
    "    myr_set_rotation(bird, atan2(velocity.y, velocity.x));\n"
    "}\n"

    "fn update(bird: u32, dt: f32) {\n"
    "    let wish = EAGERNESS * (goal(bird) + offset(bird, myr_time()) - myr_position(bird));\n"
    "    fly(bird, wish * min(1.0, select(1500.0, 700.0, rank_of(bird) == 0u) / length(wish)));\n"
    "}\n"

    /* There is no image: this draws two swept wings that beat, and a body, heading right. */
    "fn shade(pixel: myr_pixel) -> vec4f {\n"
    "    let beat = sin(11.0 * myr_time() + myr_data(pixel.sprite).wingbeat);\n"
    "    let p = 2.0 * pixel.uv - 1.0;\n"
    "    let span = abs(p.y) / (0.75 + 0.2 * beat);\n"
    "    let wings = 0.26 * (1.0 - span) - abs(p.x - 0.25 + (0.7 - 0.2 * beat) * span * span);\n"
    "    let body = 0.13 * (1.0 - length(p / vec2f(0.7, 0.13)));\n"
    "    let cover = saturate(0.5 + max(wings, body) / (2.0 * length(pixel.uv_dx)));\n"
    "    return vec4f(pixel.color.rgb, pixel.color.a * cover);\n"
    "}\n";

/* The birds start along the route, as if they had always been flying. */
static const char fill_wgsl[] =
    "fn scatter(bird: u32, salt: u32) -> f32 {\n"
    "    return myr_random(bird, salt) - myr_random(bird, salt + 1u);\n"
    "}\n"
    "fn fill(bird: u32, n: u32) {\n"
    "    let place = 1.5 * vec2f(scatter(bird, 3u), scatter(bird, 5u));\n"
    "    myr_set_data(bird, Data(place, 6.2832 * myr_random(bird, 7u)));\n"
    "    let then = -f32(rank_of(bird)) / EAGERNESS;\n"
    "    myr_set_position(bird, route(bird, then) + offset(bird, 0.0));\n"
    "    fly(bird, (route(bird, then + 0.1) - route(bird, then)) / 0.1);\n"

    "    let back = f32(rank_of(bird)) / f32(RANKS);\n"
    "    let nearness = myr_random(bird, 8u);\n"
    "    let hue = 0.5 + 0.62 * stream_of(bird) + 0.14 * back + 0.03 * place.x;\n"
    "    myr_set_color(bird, myr_hsv(hue, 0.95 - 0.45 * nearness, 0.6 + 0.4 * nearness));\n"
    "    myr_set_scale(bird, 0.5 + 0.9 * pow(nearness, 4.0));\n"
    "    myr_set_depth(bird, nearness);\n"
    "}\n";

int main(int argc, char **argv) {
    myr_app *app = myr_app_open(&(myr_app_desc){.title = "Myriad: flock",
                                                .argc = argc,
                                                .argv = argv,
                                                .about = "Birds that follow the pointer.",
                                                .fit = {1280, 720},
                                                .background = myr_rgb(0x0B1026),
                                                .count = 20000,
                                                .software_count = 5000});
    uniforms shared = {.count = myr_app_count(app)};
    float wingspan = fminf(24, 1400 / sqrtf((float)shared.count + 1));

    myr_layer sky = myr_layer_create(myr_app_context(app), NULL);
    myr_sprites birds =
        myr_sprites_create(sky, &(myr_sprites_desc){.wgsl = flock_wgsl, .wgsl_name = "flock_wgsl"});
    myr_sprites_fill(birds, shared.count, &(myr_sprite_desc){.size = {wingspan, wingspan}},
                     fill_wgsl);

    while (myr_app_frame(app)) {
        shared.pointer = myr_app_pointer(app);
        myr_sprites_set_uniforms(birds, &shared, sizeof shared);
    }
    return myr_app_close(app);
}
