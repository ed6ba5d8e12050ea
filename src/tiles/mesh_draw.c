/* Drawing mesh tiles. The cells that an eye may see are a window of the grid. A compaction lists
 * its visible meshes and faces, a sort groups them by batch, and each batch is an indirect draw. */
#include "draw/timeline.h"
#include "shaders.h"
#include "tiles/mesh_tiles.h"

/* An eye sees at most this many faces of a cube. */
#define FACES_IN_SIGHT 3U
/* A list has room for all that its cells could show. A window that needs more is drawn in bands. */
#define MOST_ENTRIES (1U << 26)
/* Their constants must fit between two checkpoints. */
#define DRAWS_IN_A_PASS 256U
/* As in tiles/mesh_plan.wgsl. */
#define PLAN_GROUP 64U
#define DRAW_BYTES (6 * sizeof(uint32_t))

/* These two are as in tiles/mesh_tiles.wgsl. */
typedef struct tiles_constants {
    myr_vec3 offset;
    uint32_t upright;
    myr_vec3 cell_size;
    float corner_shade;
    int32_t anchor[2];
    uint32_t size[2], cells[2], table[2];
    uint32_t row_words, wide, tile_count, batch_count;
} tiles_constants;

typedef struct window_constants {
    myr_region cells;
    uint32_t backwards[2], by_columns;
    uint32_t column_bits, entries_of_a_cell, body, counted;
} window_constants;

typedef struct drawing {
    myr_context *context;
    const myr_mesh_tiles_object *tiles;
    myr_gaze *gaze;
    window_constants window;
} drawing;

/* The cell, in fractions, whose tile has the point `within` it at a place. */
static myr_dvec2 cell_with(const myr_mesh_tiles_desc *desc, myr_dvec3 within, myr_dvec3 place) {
    myr_dvec3 corner = myr_minus(place, myr_mesh_tiles_place(desc, within));
    return (myr_dvec2){corner.x / desc->cell_size.x, desc->upright
                                                         ? -corner.y / desc->cell_size.y - 1
                                                         : corner.z / desc->cell_size.z};
}

static uint32_t within(double value, uint32_t most) {
    return (uint32_t)fmin(fmax(value, 0), most);
}

myr_region myr_mesh_tiles_window(const myr_mesh_tiles_object *tiles, myr_box reach) {
    reach = myr_box_meet(reach, tiles->body.bounds);
    if (myr_box_is_empty(reach))
        return (myr_region){0};
    myr_dvec2 a = cell_with(&tiles->desc, tiles->table.overhang.high, reach.low);
    myr_dvec2 b = cell_with(&tiles->desc, tiles->table.overhang.low, reach.high);
    uint32_t width = tiles->grid->width, height = tiles->grid->height;
    uint32_t x = within(floor(a.x), width), y = within(floor(fmin(a.y, b.y)), height);
    return (myr_region){x, y, within(ceil(b.x) + 1, width) - x,
                        within(ceil(fmax(a.y, b.y)) + 1, height) - y};
}

/* Shaders count cells from an anchor near the eye, so their numbers are small and exact. */
static tiles_constants constants_of(const myr_mesh_tiles_object *tiles, const myr_eye *eye) {
    const myr_mesh_tiles_desc *desc = &tiles->desc;
    const myr_grid_object *grid = tiles->grid;
    const myr_shape_table *table = &tiles->table;
    myr_dvec2 nearest = cell_with(desc, (myr_dvec3){0}, eye->position);
    uint32_t x = within(nearest.x, grid->width), y = within(nearest.y, grid->height);
    myr_dvec3 corner = myr_mesh_tiles_place(desc, myr_cell_corner(desc->upright, x, y));
    return (tiles_constants){myr_narrow(myr_minus(corner, eye->position)),
                             desc->upright,
                             desc->cell_size,
                             desc->corner_shade,
                             {(int32_t)x, (int32_t)y},
                             {grid->width, grid->height},
                             {grid->range.bank, grid->range.offset},
                             {table->range.bank, table->range.offset},
                             grid->row_words,
                             grid->wide,
                             table->tile_count,
                             (uint32_t)table->batches.count};
}

/* tiles/mesh_tiles.wgsl; and if there are images to sample, tiles/mesh_image.wgsl. */
static myr_program tiles_program(myr_context *context, uint32_t constants, const uint32_t *needs) {
    myr_program program = {{{&myr_wgsl_gpu_heaps, &myr_wgsl_draw_mesh, &myr_wgsl_tiles_mesh_tiles},
                            {{"WRITE_HEAPS", 0}, {"BODIES", MYR_MAX_BODIES}}},
                           {{"all_tiles", .constants = constants}}};
    if (needs) {
        myr_program images = myr_images_program(context, *needs);
        myr_program_add(&program, &images);
        myr_program sampling = myr_sampling_program(context);
        myr_program_add(&program, &sampling);
        myr_program_add(&program,
                        &(myr_program){{{&myr_wgsl_draw_clock, &myr_wgsl_tiles_mesh_image}},
                                       {myr_clock_now(context)}});
    }
    return program;
}

myr_program myr_mesh_tiles_surfaces(myr_body *const *bodies, uint32_t count, const myr_eye *eye) {
    myr_context *context = bodies[0]->id.context;
    tiles_constants all[MYR_MAX_BODIES];
    uint32_t needs = 0;
    bool meshes = false, shaded_corners = false;
    for (uint32_t i = 0; i < count; i++) {
        const myr_mesh_tiles_object *tiles = (const myr_mesh_tiles_object *)bodies[i];
        all[i] = constants_of(tiles, eye);
        needs |= tiles->table.needs;
        meshes |= tiles->table.has_meshes;
        shaded_corners |= tiles->desc.corner_shade > 0;
    }
    myr_program program =
        tiles_program(context, myr_gpu_constants(&context->gpu, all, count * sizeof *all), &needs);
    myr_program_add(&program,
                    &(myr_program){{{&myr_wgsl_tiles_mesh_surface},
                                    {{"MESHES", meshes}, {"SHADED_CORNERS", shaded_corners}}}});
    return program;
}

/* It holds until the next checkpoint. */
static myr_program window_program(const drawing *work, bool samples) {
    myr_gpu *gpu = &work->context->gpu;
    myr_scratch *scratch = &work->context->scratch;
    const myr_gaze *gaze = work->gaze;
    tiles_constants tiles = constants_of(work->tiles, &gaze->eye);
    myr_program program = tiles_program(work->context, myr_gpu_constants(gpu, &tiles, sizeof tiles),
                                        samples ? &work->tiles->table.needs : NULL);
    myr_program eye = myr_eye_program(gpu, &gaze->eye, gaze->render.viewport, gaze->planes);
    myr_program_add(&program, &eye);
    myr_program_add(&program,
                    &(myr_program){{{&myr_wgsl_tiles_mesh_window}},
                                   {{"window", .constants = myr_gpu_constants(gpu, &work->window,
                                                                              sizeof work->window)},
                                    {"draws", &scratch->mesh_draws}}});
    return program;
}

static uint32_t bits_for(size_t count) {
    uint32_t bits = 0;
    while ((size_t)1 << bits < count)
        bits++;
    return bits;
}

/* Gives the buffer that then holds the entries. */
static myr_status list_entries(const drawing *work, const myr_buffer **entries) {
    myr_context *context = work->context;
    myr_gpu *gpu = &context->gpu;
    myr_scratch *scratch = &context->scratch;
    size_t batches = work->tiles->table.batches.count;
    bool sorts = batches > 1;
    myr_region cells = work->window.cells;
    uint32_t most = cells.width * cells.height * work->window.entries_of_a_cell;
    myr_buffer *lists[] = {&scratch->sorted, &scratch->keys[0], &scratch->keys[1],
                           &scratch->values[0]};
    for (size_t i = 0; i < (sorts ? MYR_COUNT_OF(lists) : 1); i++)
        MYR_TRY(myr_buffer_ensure(gpu, lists[i], "the list of tiles", most * sizeof(uint32_t)));
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->counts, "counts", sizeof(uint32_t)));
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->mesh_draws, "draws of tiles", batches * DRAW_BYTES));

    myr_gpu_checkpoint(gpu);
    myr_gpu_section(gpu, work->gaze->counted ? "cull" : work->gaze->section);
    myr_program plan = window_program(work, false);
    myr_shader_add_define(&plan.shader, "SORTS", sorts);
    myr_program cull = plan;
    myr_program_add(&cull, &(myr_program){{{&myr_wgsl_tiles_mesh_cull}},
                                          {{"entries", lists[0]}, {"keys", lists[1]}}});
    myr_compact(&context->parallel, &cull, (myr_count){.most = most}, &scratch->counts, 0);
    myr_sort_buffers sides = {{lists[1], lists[2]}, {lists[0], lists[3]}};
    uint32_t side = 0;
    if (sorts)
        side = myr_sort_pairs(&context->parallel, sides, (myr_count){&scratch->counts, 0, most},
                              bits_for(batches));
    myr_program_add(&plan,
                    &(myr_program){{{&myr_wgsl_tiles_mesh_plan}, {{"PLAN_GROUP", PLAN_GROUP}}},
                                   {{"keys", sides.keys[side]},
                                    {"counts", &scratch->counts},
                                    {"statistics", &gpu->timers.counters}}});
    myr_gpu_dispatch(gpu, &plan, myr_divide_up(batches, PLAN_GROUP));
    *entries = sides.values[side];
    return myr_gpu_check(gpu);
}

static void draw_batch(const drawing *work, WGPURenderPassEncoder pass, myr_program program,
                       uint32_t number, const myr_buffer *entries) {
    myr_gpu *gpu = &work->context->gpu;
    const myr_batch *batch = &work->tiles->table.batches.items[number];
    myr_render render = work->gaze->render;
    bool labelled = render.target != NULL;
    render.arguments = &work->context->scratch.mesh_draws;
    render.arguments_offset = number * DRAW_BYTES;
    render.no_fragments = !labelled && !batch->has_holes;
    if (!MYR_IS_NULL(batch->mesh)) {
        const myr_mesh_object *mesh = myr_object_find(&myr_mesh_type, MYR_ID(batch->mesh));
        render.indices = &mesh->indices;
        /* A triangle blocks the sun from either side. */
        render.primitive =
            labelled && !mesh->two_sided ? MYR_PRIMITIVE_LIST_FRONTS : MYR_PRIMITIVE_LIST;
    }
    myr_program_add(
        &program,
        &(myr_program){{{&myr_wgsl_tiles_mesh_draw},
                        {{"OF_MESH", render.indices != NULL},
                         {"LABELLED", labelled},
                         {"HOLES", batch->has_holes}}},
                       {{"batch", .constants = myr_gpu_constants(gpu, &number, sizeof number)},
                        {"entries", entries}}});
    myr_gpu_draw(gpu, pass, &program, &render);
}

static myr_status draw_window(const drawing *work) {
    myr_gpu *gpu = &work->context->gpu;
    const myr_batch *batches = work->tiles->table.batches.items;
    uint32_t count = (uint32_t)work->tiles->table.batches.count;
    const myr_buffer *entries = NULL;
    MYR_TRY(list_entries(work, &entries));
    for (uint32_t first = 0; first < count; first += DRAWS_IN_A_PASS) {
        myr_gpu_checkpoint(gpu);
        myr_gpu_section(gpu, work->gaze->section);
        const myr_program programs[] = {window_program(work, false), window_program(work, true)};
        WGPURenderPassEncoder pass = myr_gaze_begin_pass(gpu, work->gaze);
        for (uint32_t i = first; i < MYR_MIN(count, first + DRAWS_IN_A_PASS); i++)
            draw_batch(work, pass, programs[batches[i].has_holes], i, entries);
        myr_gpu_end_render(pass);
    }
    return myr_gpu_check(gpu);
}

myr_status myr_mesh_tiles_draw(myr_body *body, myr_gaze *gaze, uint32_t number) {
    myr_mesh_tiles_object *tiles = (myr_mesh_tiles_object *)body;
    myr_context *context = body->id.context;
    myr_region all = myr_mesh_tiles_window(tiles, gaze->reach);
    if (all.width == 0 || all.height == 0)
        return MYR_OK;
    MYR_TRY(myr_shape_table_locate_meshes(context, &tiles->table));
    MYR_TRY(myr_heaps_flush(&context->gpu));

    /* Near cells come first, so that the depth test spares the far ones' fragments. */
    myr_dvec3 forward = gaze->eye.forward;
    double along_rows = tiles->desc.upright ? -forward.y : forward.z;
    drawing work = {context,
                    tiles,
                    gaze,
                    {all,
                     {forward.x < 0, along_rows < 0},
                     fabs(forward.x) > fabs(along_rows),
                     bits_for(all.width),
                     tiles->table.has_cubes ? FACES_IN_SIGHT : 1,
                     number,
                     gaze->counted}};
    uint64_t room = MYR_MIN(MOST_ENTRIES, context->gpu.info.max_binding_bytes / sizeof(uint32_t));
    room = context->list_limit ? context->list_limit : room;
    uint32_t rows = (uint32_t)MYR_MAX(room / (all.width * work.window.entries_of_a_cell), 1);
    for (uint32_t done = 0; done < all.height; done += rows) {
        myr_region *band = &work.window.cells;
        band->height = MYR_MIN(rows, all.height - done);
        band->y = all.y + (work.window.backwards[1] ? all.height - done - band->height : done);
        MYR_TRY(draw_window(&work));
    }
    return MYR_OK;
}
