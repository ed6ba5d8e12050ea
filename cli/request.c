#include "request.h"

#include "app/values.h"
#include "base/file_system.h"

static bool read_pair(const myr_options *options, const char *flag, uint32_t *x, uint32_t *y) {
    const char *text = myr_options_value(options, flag);
    return !text || (myr_parse_pair(text, "xX", x, y) && *x && *y) ||
           myr_usage_error(options, "%s takes two positive numbers such as 8x4, not '%s'", flag,
                           text);
}

static bool read_pixels(const myr_options *options, const char *flag, uint32_t *pixels) {
    const char *text = myr_options_value(options, flag);
    return !text || myr_parse_count(text, pixels) ||
           myr_usage_error(options, "%s takes a whole number of pixels, not '%s'", flag, text);
}

static bool read_cut(file_request *request, const myr_options *options) {
    myr_sheet_grid *grid = &request->sheet.grid;
    if (!read_pair(options, "--grid", &grid->columns, &grid->rows) ||
        !read_pair(options, "--cell", &grid->cell_width, &grid->cell_height) ||
        !read_pixels(options, "--margin", &grid->margin) ||
        !read_pixels(options, "--spacing", &grid->spacing) ||
        !read_pixels(options, "--min-gap", &request->sheet.min_gap))
        return false;
    bool by_grid = grid->columns || grid->cell_width;
    bool by_gaps = myr_options_value(options, "--gaps") || myr_options_value(options, "--min-gap");
    if (by_grid && by_gaps)
        return myr_usage_error(options, "a picture is cut by a grid or at its gaps, not both");
    if (!by_grid && (grid->margin || grid->spacing))
        return myr_usage_error(options, "--margin and --spacing need --grid or --cell");
    request->is_cut = by_grid || by_gaps;
    request->sheet.align_feet = by_gaps;
    return true;
}

static bool read_filter(file_request *request, const myr_options *options) {
    const char *text = myr_options_value(options, "--filter");
    bool is_linear = text && myr_is_word(text, "linear");
    request->sheet.filter = is_linear ? MYR_FILTER_LINEAR : MYR_FILTER_NEAREST;
    return !text || is_linear || myr_is_word(text, "nearest") ||
           myr_usage_error(options, "--filter takes nearest or linear, not '%s'", text);
}

bool request_read(file_request *request, const myr_options *options) {
    *request = (file_request){.animation = myr_options_value(options, "--animation")};
    request->sheet.ignore_pivots = true; /* or frames would leave their cells */
    if (options->argument_count == 0)
        return myr_usage_error(options, "FILE is missing");
    if (options->argument_count > 1)
        return myr_usage_error(options, "one file at a time, so not also '%s'",
                               options->arguments[1]);
    request->is_own_size = options->output && !options->width;
    request->path = options->arguments[0];
    return read_cut(request, options) && read_filter(request, options);
}

myr_status request_summarize(const file_request *request, myr_env *env, myr_summary *summary) {
    myr_file_facts facts = {0};
    if (myr_system_examine(request->path, &facts) && !facts.is_regular && !facts.is_folder)
        return myr_fail_at(env, MYR_ERROR_FILE, request->path, 0, 0,
                           "a pipe or a device cannot be read twice; save it as a file first");
    return myr_file_summarize(env, request->path, request->is_cut ? &request->sheet : NULL,
                              summary);
}
