/* A tile layer as shaders see it. */
#include "shaders.h"
#include "tiles/tiles.h"

#include <math.h>
#include <string.h>

#define GROUP_SIZE 64U
/* Texels to a pixel; as in tiles/find_looks.wgsl. */
#define SHRUNK 1.01F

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
    words.looks = place_of(&tiles->lender->looks);
    words.means = place_of(&tiles->lender->means);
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

static myr_shader shading_of(const myr_tiles_object *tiles) {
    const myr_tile_words *words = &tiles->words;
    myr_vec2 pixel = {hypotf(words->x_axis.x, words->y_axis.x),
                      hypotf(words->x_axis.y, words->y_axis.y)};
    if (tiles->method != MYR_METHOD_LOOK_UP) {
        bool pyramid = tiles->method == MYR_METHOD_AVERAGE_PYRAMID;
        if (myr_tiles_averages_sites(tiles))
            return (myr_shader){{&myr_wgsl_tiles_lattice, &myr_wgsl_tiles_average_sites},
                                {{"PYRAMID", pyramid}}};
        return (myr_shader){{&myr_wgsl_tiles_lattice, &myr_wgsl_tiles_average},
                            {{"PYRAMID", pyramid},
                             {"PER_WORD", pyramid || myr_tiles_grid(tiles)->wide ? 1 : 2},
                             {"WORDS", pixel.x <= 2 ? 2 : 3}}};
    }
    myr_vec2 cell = tiles->desc.cell_size;
    if (tiles->survey.uneven || tiles->lattice.kind != MYR_LATTICE_SQUARE || pixel.x > cell.x ||
        pixel.y > cell.y)
        return (myr_shader){
            {&myr_wgsl_tiles_lattice, &myr_wgsl_tiles_look, &myr_wgsl_tiles_look_up}};
    myr_vec2 texels = tiles->survey.most_texels;
    return (myr_shader){
        {&myr_wgsl_tiles_lattice, &myr_wgsl_tiles_look, &myr_wgsl_tiles_look_up_plain},
        {{"SOFT", pixel.x * texels.x > SHRUNK * cell.x || pixel.y * texels.y > SHRUNK * cell.y}}};
}

myr_status myr_tiles_describe(myr_source *source, myr_quads *quads) {
    static const myr_shader cells = {
        {&myr_wgsl_tiles_lattice, &myr_wgsl_tiles_tile, &myr_wgsl_tiles_cell_quads}};
    static const myr_shader whole = {{&myr_wgsl_tiles_lattice, &myr_wgsl_tiles_whole_quad}};
    myr_tiles_object *tiles = (myr_tiles_object *)source;
    if (tiles->quad_count == 0)
        return MYR_OK;
    bool by_cell = tiles->method == MYR_METHOD_QUADS;
    MYR_TRY(myr_code_assemble(&tiles->geometry, "tiles", by_cell ? &cells : &whole));
    if (!by_cell) {
        myr_shader shading = shading_of(tiles);
        MYR_TRY(myr_code_assemble(&tiles->shading, "tiles", &shading));
    }
    *quads = (myr_quads){
        .geometry = &tiles->geometry.part,
        .shading = by_cell ? NULL : &tiles->shading.part,
        .places = tiles->quad_count,
        .count = tiles->quad_count,
        .needs = by_cell || tiles->method == MYR_METHOD_LOOK_UP ? tiles->survey.needs : 0,
        .turns = by_cell && tiles->survey.turns,
        .one_depth = true,
        .depth = tiles->desc.depth,
        .fill = by_cell ? NULL : tiles->words.box,
        .typical_size = (float)(tiles->survey.reach.high.x - tiles->survey.reach.low.x)};
    write_words(tiles, quads->words);
    return MYR_OK;
}
