/* A chart of the shapes, which need no texture: plain, soft, glowing, and shaded by WGSL.
 * The GPU picks the one under the pointer, which grows and turns. */
#include <math.h>
#include <myriad/app.h>
#include <stdio.h>

enum { COLUMNS = 7, ROWS = 5 };

#define SHAPE_SIZE 76.0F

static const struct column {
    const char *name;
    myr_shape_desc shape;
    uint32_t color;
} columns[COLUMNS] = {
    {"circle", {.shape = MYR_SHAPE_CIRCLE}, 0xFF5470},
    {"ring", {.shape = MYR_SHAPE_RING}, 0xFF9440},
    {"star", {.shape = MYR_SHAPE_STAR}, 0xFFD84D},
    {"12 points", {.shape = MYR_SHAPE_STAR, .points = 12, .inner_radius = 0.7F}, 0x6BE585},
    {"diamond", {.shape = MYR_SHAPE_DIAMOND}, 0x2FE0D0},
    {"box", {.shape = MYR_SHAPE_BOX}, 0x4D9DFF},
    {"rounded box", {.shape = MYR_SHAPE_BOX, .corner_radius = 0.5F}, 0xB57BFF},
};

static const struct row {
    const char *name;
    float softness, glow;
    const char *wgsl;
} rows[ROWS] = {
    {"plain"},
    {"softness", .softness = 0.22F},
    {"glow", .glow = 0.9F},
    {"shade: candy",
     .wgsl = "fn shade(pixel: myr_pixel) -> vec4f {\n"
             "    let wave = sin(26.0 * (pixel.uv.x + pixel.uv.y) - 3.0 * myr_time());\n"
             "    let light = smoothstep(-0.3, 0.3, wave);\n"
             "    return vec4f(mix(pixel.color.rgb, vec3f(1.0), 0.7 * light), pixel.color.a);\n"
             "}\n"},
    {"shade: opal", .wgsl = "fn shade(pixel: myr_pixel) -> vec4f {\n"
                            "    var p = 4.0 * pixel.uv + 5.0 * f32(pixel.sprite);\n"
                            "    p += 0.8 * sin(1.3 * p.yx + myr_time());\n"
                            "    p += 0.4 * sin(2.9 * p.yx - myr_time());\n"
                            "    let sheen = myr_hsv(0.2 * (p.x + p.y), 0.65, 1.0).rgb;\n"
                            "    return vec4f(mix(sheen, pixel.color.rgb, 0.15), pixel.color.a);\n"
                            "}\n"},
};

typedef struct cell {
    myr_sprites pool;
    myr_sprite sprite;
    float lift; /* eases from 0 to 1 while the pointer is on it */
} cell;

static myr_vec2 place_of(int column, int row) {
    return (myr_vec2){136 * (float)(column - 2), 124 * (float)(row - 2)};
}

/* Each row is a pool, since a pool has one shade function. */
static void add_row(myr_layer layer, int row, cell *cells) {
    myr_sprites pool = myr_sprites_create(layer, &(myr_sprites_desc){.wgsl = rows[row].wgsl});
    for (int column = 0; column < COLUMNS; column++) {
        myr_shape_desc shape = columns[column].shape;
        shape.softness = rows[row].softness;
        shape.glow = rows[row].glow;
        myr_sprite_desc sprite = {.image = myr_image_create_shape(layer.context, &shape),
                                  .position = place_of(column, row),
                                  .size = {SHAPE_SIZE, SHAPE_SIZE},
                                  .color = myr_rgb(columns[column].color)};
        cells[column] = (cell){pool, myr_sprite_add(pool, &sprite)};
    }
}

static void add_labels(myr_layer layer) {
    if (!myr_font_has_default()) {
        if (layer.context)
            fprintf(stderr, "shapes: DejaVu Sans is not installed, so there are no labels\n");
        return;
    }
    myr_font font = myr_font_load(layer.context, NULL, &(myr_font_desc){.size = 40});
    myr_sprites pool = myr_sprites_create(layer, NULL);
    myr_text_desc label = {.size = 20, .color = myr_rgb(0xC9CCE8), .anchor = MYR_ANCHOR_MIDDLE};
    label.align = MYR_ALIGN_CENTER;
    for (int column = 0; column < COLUMNS; column++) {
        label.position = (myr_vec2){place_of(column, 0).x, -318};
        myr_text_add(pool, font, columns[column].name, &label);
    }
    label.align = MYR_ALIGN_LEFT;
    label.size = 26;
    for (int row = 0; row < ROWS; row++) {
        label.position = (myr_vec2){-580, place_of(0, row).y};
        myr_text_add(pool, font, rows[row].name, &label);
    }
}

/* Faint specks that drift behind the chart, in a layer of their own. */
static void add_dust(myr_app *app, myr_layer layer) {
    myr_image speck = myr_image_create_shape(layer.context, &(myr_shape_desc){.softness = 0.6F});
    myr_sprites pool = myr_sprites_create(
        layer, &(myr_sprites_desc){.edge = MYR_EDGE_WRAP, .bounds = {-660, -380, 1320, 760}});
    myr_sprites_fill(pool, myr_app_count(app),
                     &(myr_sprite_desc){.image = speck, .color = {150, 160, 255, 60}},
                     "fn fill(sprite: u32, n: u32) {\n"
                     "    let place = vec2f(myr_random(n, 0u), myr_random(n, 1u)) - 0.5;\n"
                     "    let nearness = pow(myr_random(n, 2u), 3.0);\n"
                     "    myr_set_position(sprite, place * vec2f(1320.0, 760.0));\n"
                     "    myr_set_velocity(sprite, vec2f(4.0, -9.0) * (0.3 + nearness));\n"
                     "    myr_set_scale(sprite, 0.06 + 0.14 * nearness);\n"
                     "}\n");
}

/* A pick comes back a frame or two later. A window keeps the old answer until then; files wait for
 * the new one, so that they never depend on how fast the GPU is. */
static void pick(myr_app *app, const myr_layer *layer, myr_readback *asked, myr_sprite_hit *hit) {
    if (!MYR_IS_NULL(*asked)) {
        if (myr_app_window(app) && !myr_readback_is_ready(*asked))
            return;
        myr_readback_take(*asked, hit, sizeof *hit);
    }
    myr_view view = *myr_app_view(app);
    view.layers = layer;
    view.layer_count = 1;
    *asked = myr_sprite_pick(&view, myr_app_pointer_pixel(app));
}

static void animate(cell *shape, myr_sprite_hit hit, float seconds) {
    bool is_hit = MYR_IS_SAME(hit.pool, shape->pool) && MYR_IS_SAME(hit.sprite, shape->sprite);
    shape->lift += ((is_hit ? 1.0F : 0.0F) - shape->lift) * (1 - expf(-12 * seconds));
    myr_sprite_set_scale(shape->pool, shape->sprite, 1 + 0.45F * shape->lift);
    myr_sprite_set_rotation(shape->pool, shape->sprite, 0.26F * shape->lift);
}

int main(int argc, char **argv) {
    myr_app *app = myr_app_open(
        &(myr_app_desc){.title = "Myriad: shapes",
                        .argc = argc,
                        .argv = argv,
                        .about = "The shapes; point at one. --count is of the specks behind them.",
                        .fit = {1280, 720},
                        .background = myr_rgb(0x12122A),
                        .count = 400,
                        .no_overlay = true});
    myr_layer backdrop = myr_layer_create(myr_app_context(app), NULL);
    myr_layer chart = myr_layer_create(myr_app_context(app), NULL);
    add_dust(app, backdrop);
    add_labels(chart);
    cell cells[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++)
        add_row(chart, row, cells[row]);

    myr_readback asked = {0};
    myr_sprite_hit hit = {0};
    while (myr_app_frame(app)) {
        pick(app, &chart, &asked, &hit);
        for (int row = 0; row < ROWS; row++)
            for (int column = 0; column < COLUMNS; column++)
                animate(&cells[row][column], hit, myr_app_delta(app));
    }
    return myr_app_close(app);
}
