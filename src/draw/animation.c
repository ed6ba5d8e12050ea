/* Images that are a list of others. */
#include "draw/timeline.h"

#include <math.h>

#define MOST_FRAMES 65536U
#define MOST_SECONDS 86400.0

static myr_status check(myr_env *env, const myr_animation_desc *desc) {
    if (!desc->frames || desc->frame_count == 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "an animation needs at least one frame");
    if (desc->frame_count > MOST_FRAMES)
        return myr_fail(env, MYR_ERROR_LIMIT, "%u frames are past an animation's limit of %u",
                        desc->frame_count, MOST_FRAMES);
    if ((uint32_t)desc->playback > MYR_PLAY_PING_PONG)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is no myr_playback", (int)desc->playback);
    if (!isfinite(desc->frames_per_second) || desc->frames_per_second < 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "frames_per_second is %g; it must be a positive number",
                        desc->frames_per_second);
    return MYR_OK;
}

/* Ping-pong is a loop that lists the inner frames again, backwards. */
static myr_status list_frames(myr_context *context, const myr_animation_desc *desc,
                              myr_image_object *image) {
    myr_env *env = &context->env;
    uint32_t last = desc->frame_count - 1;
    uint32_t count = desc->playback == MYR_PLAY_PING_PONG && last > 0 ? 2 * last : last + 1;
    image->frames = myr_alloc(env, count, sizeof *image->frames);
    if (!image->frames)
        return MYR_ERROR_MEMORY;
    image->record.count = count;
    double end = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = i <= last ? i : 2 * last - i;
        const myr_image_object *frame = myr_image_get(context, desc->frames[number]);
        if (!frame)
            return env->error.status;
        if (frame->frames)
            return myr_fail(env, MYR_ERROR_ARGUMENT, "frame %u is itself an animation", number);
        double seconds = desc->durations ? desc->durations[number] : 1.0 / desc->frames_per_second;
        if (!isfinite(seconds) || seconds < 0)
            return myr_fail(env, MYR_ERROR_ARGUMENT,
                            "frame %u has a duration of %g; it must be finite and not negative",
                            number, seconds);
        end += seconds;
        if (end > MOST_SECONDS)
            return myr_fail(env, MYR_ERROR_LIMIT, "an animation's limit is %g seconds",
                            MOST_SECONDS);
        image->frames[i] = (myr_frame){myr_ticks(end), frame->record.tag};
        image->needs |= frame->needs | MYR_NEEDS_FRAMES;
        if (i == 0)
            image->record.size = frame->record.size;
    }
    if (myr_ticks(end) == 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the animation's durations add up to nothing");
    return MYR_OK;
}

myr_image myr_image_create_animation_sized(myr_context *context, const myr_animation_desc *given,
                                           size_t given_size) {
    myr_animation_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    if (desc.frames_per_second == 0)
        desc.frames_per_second = 10;
    if (!context || check(&context->env, &desc) != MYR_OK)
        return (myr_image){0};
    myr_image_object *image = myr_image_begin(
        context, desc.playback == MYR_PLAY_ONCE ? MYR_KIND_ONCE : MYR_KIND_LOOP, (myr_vec2){0});
    if (!image)
        return (myr_image){0};
    return myr_image_finish(context, image, list_frames(context, &desc, image));
}
