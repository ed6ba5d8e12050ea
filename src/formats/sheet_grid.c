#include "formats/sheet.h"

/* One direction of a grid. Cell i starts at margin + i × span / count. */
typedef struct axis {
    const char *cells;  /* "columns" or "rows" */
    const char *extent; /* "width" or "height" */
    int64_t size, cell, count, margin, spacing, span;
} axis;

static myr_status refuse(myr_env *env, const char *file, const axis *a) {
    return myr_fail_at(env, MYR_ERROR_ARGUMENT, file, 0, 0,
                       "the grid does not fit the picture's %s of %d pixels: %s %u, cell_%s %u, "
                       "margin %u, spacing %u",
                       a->extent, (int)a->size, a->cells, (unsigned)a->count, a->extent,
                       (unsigned)a->cell, (unsigned)a->margin, (unsigned)a->spacing);
}

static myr_status divide_by_count(myr_env *env, const char *file, axis *a) {
    int64_t count = MYR_MAX(a->count, 1);
    a->span = a->size - 2 * a->margin + a->spacing;
    if (a->span / count <= a->spacing)
        return refuse(env, file, a);
    a->count = count;
    a->cell = a->span / count - a->spacing;
    if (a->span % count)
        myr_warn(env, file, "the picture's %s of %d pixels does not divide evenly into %d %s",
                 a->extent, (int)a->size, (int)count, a->cells);
    return MYR_OK;
}

/* Editors often leave the far margin out, so only the near one has to fit. */
static myr_status divide_by_size(myr_env *env, const char *file, axis *a) {
    int64_t room = a->size - a->margin + a->spacing;
    int64_t pitch = a->cell + a->spacing;
    if (room / pitch < MYR_MAX(a->count, 1))
        return refuse(env, file, a);
    if (!a->count && room % pitch > a->margin + a->spacing)
        myr_warn(env, file, "%s of %d pixels leave %d of the picture's %s unused", a->cells,
                 (int)a->cell, (int)(room % pitch), a->extent);
    a->count = a->count ? a->count : room / pitch;
    a->span = a->count * pitch;
    return MYR_OK;
}

static myr_status divide(myr_env *env, const char *file, axis *a) {
    return a->cell ? divide_by_size(env, file, a) : divide_by_count(env, file, a);
}

static uint32_t cell_start(const axis *a, int64_t i) {
    return (uint32_t)(a->margin + i * a->span / a->count);
}

myr_status myr_sheet_cut_grid(myr_env *env, myr_pixels pixels, const myr_sheet_grid *grid,
                              myr_sheet_layout *layout) {
    const char *file = myr_sheet_file(layout);
    axis x = {"columns", "width", pixels.width, grid->cell_width, grid->columns};
    axis y = {"rows", "height", pixels.height, grid->cell_height, grid->rows};
    x.margin = y.margin = grid->margin;
    x.spacing = y.spacing = grid->spacing;
    MYR_TRY(divide(env, file, &x));
    MYR_TRY(divide(env, file, &y));
    if (grid->frame_count > x.count * y.count)
        return myr_fail_at(env, MYR_ERROR_ARGUMENT, file, 0, 0,
                           "frame_count is %u, but the grid has %d x %d cells", grid->frame_count,
                           (int)x.count, (int)y.count);
    int64_t wanted = grid->frame_count ? grid->frame_count : x.count * y.count;
    for (int64_t row = 0; row < y.count; row++) {
        for (int64_t column = 0; column < x.count && wanted > 0; column++, wanted--) {
            myr_frame *frame = myr_sheet_add_frame(env, layout, NULL);
            if (!frame)
                return env->error.status;
            frame->untrimmed_width = (uint32_t)x.cell;
            frame->untrimmed_height = (uint32_t)y.cell;
            frame->region = (myr_region){cell_start(&x, column), cell_start(&y, row),
                                         (uint32_t)x.cell, (uint32_t)y.cell};
        }
    }
    return MYR_OK;
}
