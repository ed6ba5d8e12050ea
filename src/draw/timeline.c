#include "draw/timeline.h"

#include "draw/layer.h"

#include <math.h>

/* A time within this many steps of a step's end is at it, whatever rounding its sum suffered. */
#define STEP_TOLERANCE 1e-4
#define MOST_STEPS_IN_A_CALL 1e8
/* Bounds the commands that wait in memory during a long step. */
#define STEPS_BETWEEN_WAITS 512U

/* As in draw/clock.wgsl. */
typedef struct clock_constants {
    float time, step_seconds, lag;
    uint32_t ticks, seed[2], zero, padding;
    float users_time;
    uint32_t step_number;
} clock_constants;

uint32_t myr_ticks(double seconds) {
    return (uint32_t)(int64_t)fmod(floor(seconds * MYR_TICKS_PER_SECOND + 0.5), 4294967296.0);
}

static myr_binding bind_clock(myr_context *context, double time) {
    const myr_timeline *timeline = &context->timeline;
    double lag = (double)timeline->steps - time * timeline->steps_per_second;
    clock_constants clock = {(float)time,
                             (float)(1 / timeline->steps_per_second),
                             lag > STEP_TOLERANCE ? (float)lag : 0,
                             myr_ticks(time),
                             {(uint32_t)timeline->seed, (uint32_t)(timeline->seed >> 32)},
                             .users_time = (float)time,
                             .step_number = (uint32_t)timeline->steps};
    return (myr_binding){"clock",
                         .constants = myr_gpu_constants(&context->gpu, &clock, sizeof clock)};
}

myr_binding myr_clock_now(myr_context *context) {
    return bind_clock(context, context->timeline.time);
}

myr_binding myr_clock_at_step(myr_context *context) {
    const myr_timeline *timeline = &context->timeline;
    return bind_clock(context, (double)timeline->steps / timeline->steps_per_second);
}

double myr_time(const myr_context *context) {
    return context ? context->timeline.time : 0;
}

/* Lets every source make room first, so that a failure leaves none a step ahead of another. */
static myr_status prepare_steps(myr_context *context, bool *any_moves) {
    for (size_t i = 0; i < context->layers.count; i++) {
        const myr_layer_object *layer = context->layers.items[i];
        for (uint32_t j = 0; j < layer->source_count; j++) {
            myr_source *source = layer->sources[j];
            source->moves = false;
            if (source->type->prepare_steps)
                MYR_TRY(source->type->prepare_steps(source));
            *any_moves |= source->moves;
        }
    }
    return myr_heaps_flush(&context->gpu);
}

static myr_status run_step(myr_context *context) {
    context->timeline.steps++;
    myr_gpu_section(&context->gpu, "simulate");
    for (size_t i = 0; i < context->layers.count; i++) {
        const myr_layer_object *layer = context->layers.items[i];
        for (uint32_t j = 0; j < layer->source_count; j++) {
            myr_gpu_checkpoint(&context->gpu);
            if (layer->sources[j]->moves)
                layer->sources[j]->type->step(layer->sources[j]);
        }
    }
    return myr_gpu_check(&context->gpu);
}

static myr_status run_steps(myr_context *context, uint64_t last) {
    bool any_moves = false;
    MYR_TRY(prepare_steps(context, &any_moves));
    for (uint32_t run = 1; any_moves && context->timeline.steps < last; run++) {
        MYR_TRY(run_step(context));
        if (run % STEPS_BETWEEN_WAITS == 0)
            MYR_TRY(myr_gpu_wait(&context->gpu));
    }
    context->timeline.steps = last;
    return MYR_OK;
}

myr_status myr_step(myr_context *context, double seconds) {
    if (!context)
        return MYR_ERROR_ARGUMENT;
    myr_timeline *timeline = &context->timeline;
    if (!isfinite(seconds) || seconds < 0)
        return myr_fail(&context->env, MYR_ERROR_ARGUMENT,
                        "cannot step by %g seconds: the time must be finite and not negative",
                        seconds);
    if (seconds * timeline->steps_per_second > MOST_STEPS_IN_A_CALL)
        return myr_fail(&context->env, MYR_ERROR_LIMIT,
                        "%g seconds are past the limit of %g steps in one call", seconds,
                        MOST_STEPS_IN_A_CALL);
    MYR_TRY(myr_gpu_usable(&context->gpu));
    double began = myr_work_begin();
    double last = ceil((timeline->time + seconds) * timeline->steps_per_second - STEP_TOLERANCE);
    myr_status status =
        last > (double)timeline->steps ? run_steps(context, (uint64_t)last) : MYR_OK;
    if (status == MYR_OK)
        timeline->time += seconds;
    myr_work_end(context, began);
    return myr_context_check(context, status);
}
