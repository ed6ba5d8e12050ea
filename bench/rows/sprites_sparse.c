#include "demo.h"

#include <math.h>

enum { EDITS = 30 };

typedef struct sparse_editor {
    demo_scene scene;
    uint64_t random;
    uint32_t members[EDITS]; /* ascending */
    myr_vec2 positions[EDITS];
} sparse_editor;

/* One sprite from each thirtieth of the pool, to be moved into view. */
static myr_status choose_edits(void *user) {
    sparse_editor *editor = user;
    double share = (double)editor->scene.sprites.count / EDITS;
    for (int i = 0; i < EDITS; i++) {
        editor->members[i] = (uint32_t)((i + (double)demo_random(&editor->random)) * share);
        editor->positions[i].x = demo_spread(&editor->random, DEMO_DEFAULT_VIEW);
        editor->positions[i].y = demo_spread(&editor->random, DEMO_DEFAULT_VIEW);
    }
    return MYR_OK;
}

static myr_status edit(void *user) {
    sparse_editor *editor = user;
    for (int i = 0; i < EDITS; i++)
        MYR_TRY(myr_sprite_set_position(editor->scene.pool,
                                        myr_sprite_at(editor->scene.sprites, editor->members[i]),
                                        editor->positions[i]));
    return MYR_OK;
}

/* After the rehearsal, the edits and one more step, every sprite is where the CPU has it. */
static myr_status compare_positions(sparse_editor *editor, myr_vec2 *actual) {
    const demo_scene *scene = &editor->scene;
    bench_run *run = scene->stage->run;
    MYR_TRY(myr_readback_take(myr_sprites_read(scene->pool, scene->sprites, MYR_ATTRIBUTE_POSITION),
                              actual, run->count * sizeof *actual));
    const float limit = DEMO_HALF_WORLD;
    uint64_t state = DEMO_SEED;
    int next_edit = 0;
    for (uint32_t n = 0; n < run->count; n++) {
        demo_sprite sprite = demo_next(&state, scene->half_world);
        myr_vec2 *velocity = &sprite.velocity;
        myr_vec2 at = {demo_move(sprite.position.x, &velocity->x, limit, BENCH_REHEARSAL_STEPS),
                       demo_move(sprite.position.y, &velocity->y, limit, BENCH_REHEARSAL_STEPS)};
        for (; next_edit < EDITS && editor->members[next_edit] == n; next_edit++)
            at = editor->positions[next_edit];
        at.x = demo_move(at.x, &velocity->x, limit, 1);
        at.y = demo_move(at.y, &velocity->y, limit, 1);
        /* Rounding can put a bounce one step earlier or later. */
        float tolerance = MYR_MAX(fabsf(at.x), fabsf(at.y)) > limit - 20 ? 2.1F : 0.02F;
        if (!(fabsf(actual[n].x - at.x) < tolerance && fabsf(actual[n].y - at.y) < tolerance))
            return bench_fail_check(run, "sprite %u is at (%g, %g), and should be at (%g, %g)", n,
                                    actual[n].x, actual[n].y, at.x, at.y);
    }
    bench_add_check(run, (bench_check){"the CPU's positions", run->count});
    return MYR_OK;
}

static myr_status check_edits(sparse_editor *editor) {
    bench_stage *stage = editor->scene.stage;
    MYR_TRY(choose_edits(editor));
    MYR_TRY(edit(editor));
    MYR_TRY(myr_step(stage->context, BENCH_STEP_SECONDS));
    myr_vec2 *actual = myr_alloc(&stage->run->env, stage->run->count, sizeof *actual);
    myr_status status = actual ? compare_positions(editor, actual) : MYR_ERROR_MEMORY;
    myr_free(&stage->run->env, actual);
    return status;
}

static myr_status play(bench_stage *stage) {
    sparse_editor editor = {0};
    MYR_TRY(demo_start(&editor.scene, stage, DEMO_DEFAULT_VIEW, false));
    MYR_TRY(check_edits(&editor));
    stage->think = (bench_hook){choose_edits, &editor};
    stage->edit = (bench_hook){edit, &editor};
    return bench_stage_measure(stage);
}

static myr_status run_row(bench_run *run) {
    return bench_stage_run((bench_stage){run, 1920, 1080, {MYR_SORT_Y}}, play);
}

const bench_row bench_row_sprites_sparse = {
    .name = "sprites-sparse",
    .work = "30 scattered edits a frame among bouncing sprites, 1 in 27 in view, 1080p",
    .count = 10000000,
    .software_count = 200000,
    .run = run_row,
};
