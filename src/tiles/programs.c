/* A tile layer as shaders see it. */
#include "draw/timeline.h"
#include "shaders.h"
#include "tiles/tiles.h"

#include <string.h>

#define GROUP_SIZE 64U
/* As in tiles/look.wgsl. */
#define LOOK_PAIRS 6U

_Static_assert(sizeof(myr_tile_words) <= MYR_SOURCE_WORDS * sizeof(uint32_t), "a source's room");

static myr_heap_place place_of(const myr_range *range) {
    return (myr_heap_place){range->bank, range->offset};
}

static myr_vec2 narrowed(myr_dvec2 vector) {
    return (myr_vec2){(float)vector.x, (float)vector.y};
}

/* Ranges may have moved since the plan was made. */
static void write_words(const myr_tiles_object *tiles, uint32_t *out) {
    const myr_grid_object *grid = myr_tiles_grid(tiles);
    const myr_palette_object *palette = myr_tiles_palette(tiles);
    myr_tile_words words = tiles->words;
    words.cells = place_of(&grid->range);
    words.palette = place_of(&palette->range);
    words.looks = place_of(&tiles->looks);
    words.means = place_of(&tiles->means);
    words.pyramid = place_of(&tiles->pyramid);
    words.pyramid.offset += myr_pyramid_level_of(grid, tiles->level).offset;
    words.width = grid->width;
    words.height = grid->height;
    words.row_words = grid->row_words;
    words.wide = grid->wide;
    words.id_count = (uint32_t)palette->tiles.count;
    words.lattice = tiles->lattice.kind;
    words.even = tiles->lattice.even;
    words.order = tiles->lattice.kind == MYR_LATTICE_SQUARE ? tiles->desc.order : 0;
    words.stretch = tiles->desc.stretch;
    words.cell_size = tiles->desc.cell_size;
    words.pitch = narrowed(tiles->lattice.pitch);
    words.reach_low = narrowed(tiles->survey.reach.low);
    words.reach_high = narrowed(tiles->survey.reach.high);
    words.color = tiles->desc.color;
    memcpy(out, &words, sizeof words);
}

void myr_tiles_dispatch(myr_tiles_object *tiles, myr_program kernel, uint32_t threads) {
    myr_gpu *gpu = &tiles->context->gpu;
    myr_source_record record = {0};
    write_words(tiles, record.words);
    myr_program_add(
        &kernel,
        &(myr_program){{{&myr_wgsl_gpu_groups, &myr_wgsl_gpu_heaps, &myr_wgsl_draw_source,
                         &myr_wgsl_tiles_lattice},
                        {{"WRITE_HEAPS", 1}, {"GROUP_SIZE", GROUP_SIZE}}},
                       {{"sources", .constants = myr_gpu_constants(gpu, &record, sizeof record)}}});
    myr_gpu_section(gpu, "tiles");
    myr_gpu_dispatch(gpu, &kernel, myr_divide_up(threads, GROUP_SIZE));
}

static myr_status make_room(myr_tiles_object *tiles, uint32_t id_count) {
    myr_gpu *gpu = &tiles->context->gpu;
    if (tiles->method == MYR_METHOD_LOOK_UP)
        return myr_range_grow(gpu, &tiles->looks, (uint64_t)id_count * LOOK_PAIRS, "tiles' looks");
    MYR_TRY(myr_range_grow(gpu, &tiles->means, id_count, "tiles' mean colours"));
    if (tiles->method != MYR_METHOD_AVERAGE_PYRAMID)
        return MYR_OK;
    const myr_grid_object *grid = myr_tiles_grid(tiles);
    return myr_range_grow(gpu, &tiles->pyramid,
                          myr_pyramid_level_of(grid, myr_pyramid_top(grid) + 1).offset,
                          "a grid's pyramid");
}

static void resolve_palette(myr_tiles_object *tiles, uint32_t id_count) {
    myr_context *context = tiles->context;
    bool looks = tiles->method == MYR_METHOD_LOOK_UP;
    myr_program kernel = myr_images_program(context, tiles->survey.needs);
    myr_program sampling = myr_sampling_program(context);
    myr_program_add(&kernel, &sampling);
    myr_program_add(
        &kernel, &(myr_program){{{&myr_wgsl_draw_clock, &myr_wgsl_tiles_tile, &myr_wgsl_tiles_look,
                                  looks ? &myr_wgsl_tiles_find_looks : &myr_wgsl_tiles_find_means},
                                 {{"STILL", tiles->method == MYR_METHOD_AVERAGE_PYRAMID}}},
                                {myr_clock_now(context)}});
    myr_tiles_dispatch(tiles, kernel, id_count);
}

myr_status myr_tiles_prepare_draw(myr_source *source, const myr_sight *sight) {
    myr_tiles_object *tiles = (myr_tiles_object *)source;
    const myr_grid_object *grid = myr_tiles_grid(tiles);
    const myr_palette_object *palette = myr_tiles_palette(tiles);
    tiles->quad_count = 0;
    if (!grid || !palette || tiles->desc.hidden)
        return MYR_OK;
    myr_tiles_survey(tiles);
    if (tiles->survey.any)
        myr_tiles_plan(tiles, sight);
    if (tiles->survey.shows_targets)
        tiles->pyramid_version = 0;
    bool from_pyramid = tiles->method == MYR_METHOD_AVERAGE_PYRAMID;
    if (tiles->quad_count == 0 || tiles->method == MYR_METHOD_QUADS ||
        (from_pyramid && tiles->pyramid_version == grid->version))
        return MYR_OK;
    myr_gpu *gpu = &tiles->context->gpu;
    MYR_TRY(make_room(tiles, (uint32_t)palette->tiles.count));
    myr_gpu_checkpoint(gpu);
    resolve_palette(tiles, (uint32_t)palette->tiles.count);
    if (from_pyramid)
        myr_pyramid_update(tiles);
    MYR_TRY(myr_gpu_check(gpu));
    if (from_pyramid)
        tiles->pyramid_version = grid->version;
    return MYR_OK;
}

static myr_status assemble(myr_code *code, const myr_shader *shader) {
    if (code->part.text)
        return MYR_OK;
    myr_string_free(&code->text);
    MYR_TRY(myr_append_assembled(&code->text, shader, NULL, NULL));
    code->part = myr_wgsl_from("tiles", &code->text);
    return MYR_OK;
}

myr_status myr_tiles_describe(myr_source *source, myr_quads *quads) {
    static const myr_shader cells = {
        {&myr_wgsl_tiles_lattice, &myr_wgsl_tiles_tile, &myr_wgsl_tiles_cell_quads}};
    static const myr_shader whole = {{&myr_wgsl_tiles_lattice, &myr_wgsl_tiles_whole_quad}};
    static const myr_shader shadings[] = {
        [MYR_METHOD_LOOK_UP] = {{&myr_wgsl_tiles_lattice, &myr_wgsl_tiles_look,
                                 &myr_wgsl_tiles_look_up}},
        [MYR_METHOD_AVERAGE_CELLS] = {{&myr_wgsl_tiles_lattice, &myr_wgsl_tiles_average},
                                      {{"PYRAMID", 0}}},
        [MYR_METHOD_AVERAGE_PYRAMID] = {{&myr_wgsl_tiles_lattice, &myr_wgsl_tiles_average},
                                        {{"PYRAMID", 1}}}};
    myr_tiles_object *tiles = (myr_tiles_object *)source;
    if (tiles->quad_count == 0)
        return MYR_OK;
    myr_tile_method method = tiles->method;
    bool by_cell = method == MYR_METHOD_QUADS;
    MYR_TRY(assemble(&tiles->geometry[method], by_cell ? &cells : &whole));
    if (!by_cell)
        MYR_TRY(assemble(&tiles->shading[method], &shadings[method]));
    *quads = (myr_quads){.geometry = &tiles->geometry[method].part,
                         .shading = by_cell ? NULL : &tiles->shading[method].part,
                         .places = tiles->quad_count,
                         .count = tiles->quad_count,
                         .needs = by_cell || method == MYR_METHOD_LOOK_UP ? tiles->survey.needs : 0,
                         .turns = by_cell && tiles->survey.turns,
                         .one_depth = true,
                         .depth = tiles->desc.depth,
                         .typical_size =
                             (float)(tiles->survey.reach.high.x - tiles->survey.reach.low.x)};
    write_words(tiles, quads->words);
    return MYR_OK;
}
