#include "app/video.h"

#include <errno.h>
#include <math.h>
#include <string.h>

/* Players want 4:2:0, which needs even sides, and take untagged colours for whatever they like. */
#define MP4_FILTER "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"
#define MP4_ARGUMENTS                                                                              \
    "-vf", MP4_FILTER, "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc",          \
        "iec61966-2-1", "-movflags", "+faststart", "-f", "mp4"
#define GIF_ARGUMENTS "-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse", "-f", "gif"
#define INPUT_ARGUMENTS(size, rate)                                                                \
    "ffmpeg", "-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgba",               \
        "-video_size", size, "-framerate", rate, "-i", "pipe:0"

static myr_status fail_to_write(myr_video *video, const char *cause) {
    return myr_report_fail(video->report, MYR_ERROR_FILE, video->name, "cannot write the file: %s",
                           cause);
}

/* Finds out now, and not after a long render, whether the file can be written. */
static myr_status create_partial(myr_video *video) {
    myr_file_facts facts = {0};
    if (myr_system_examine(video->name, &facts) && !facts.is_regular)
        return fail_to_write(video, "a video must be an ordinary file");
    char followed[MYR_MAX_PATH];
    const char *path = myr_system_follow(video->name, followed);
    if (snprintf(video->path, sizeof video->path, "%s", path) >= MYR_MAX_PATH)
        return fail_to_write(video, strerror(ENAMETOOLONG));
    snprintf(video->partial, sizeof video->partial, "%s.partial", video->path);
    FILE *file = myr_system_open(video->partial, "wb");
    if (!file)
        return fail_to_write(video, strerror(errno));
    (void)fclose(file);
    return MYR_OK;
}

myr_status myr_video_open(myr_video *video, myr_report *report, const myr_options *options,
                          uint32_t width, uint32_t height) {
    *video = (myr_video){.report = report, .name = options->output};
    MYR_TRY(create_partial(video));

    char size[32];
    char rate[32];
    char output[sizeof "file:" + sizeof video->partial];
    snprintf(size, sizeof size, "%ux%u", width, height);
    snprintf(rate, sizeof rate, "%lld/1000", llround(options->fps * 1000));
    /* With the prefix, no name is taken for an option or an address. */
    snprintf(output, sizeof output, "file:%s", video->partial);
    const char *const mp4[] = {INPUT_ARGUMENTS(size, rate), MP4_ARGUMENTS, output, NULL};
    const char *const gif[] = {INPUT_ARGUMENTS(size, rate), GIF_ARGUMENTS, output, NULL};
    int cause = myr_child_start(&video->ffmpeg, options->output_kind == MYR_OUTPUT_GIF ? gif : mp4);
    video->is_open = !cause;
    if (!cause)
        return MYR_OK;
    myr_system_remove(video->partial);
    return myr_report_fail(report, MYR_ERROR_FILE, video->name,
                           "video needs ffmpeg, which %s%s; frame%%04d.png needs nothing",
                           cause == ENOENT ? "is not on the PATH" : "did not start: ",
                           cause == ENOENT ? "" : strerror(cause));
}

myr_status myr_video_add(myr_video *video, myr_pixels frame) {
    video->has_frames = true;
    if (myr_child_write(&video->ffmpeg, frame.rgba, (size_t)frame.width * frame.height * 4))
        return MYR_OK;
    return fail_to_write(video, "ffmpeg stopped before it had read every frame");
}

void myr_video_close(myr_video *video, bool keep) {
    if (!video->is_open)
        return;
    video->is_open = false;
    bool encoded = myr_child_finish(&video->ffmpeg);
    if (keep && video->has_frames) {
        if (encoded && myr_system_replace(video->partial, video->path))
            return;
        fail_to_write(video, encoded ? strerror(errno) : "ffmpeg failed");
    }
    myr_system_remove(video->partial);
}
