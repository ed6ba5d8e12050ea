/* Deciding whether a picture is the one expected. */
#ifndef BENCH_PICTURE_H
#define BENCH_PICTURE_H

#include "bench.h"

typedef struct bench_pictures {
    uint32_t width, height;
    uint32_t row_stride; /* only the rows that are multiples of this are looked at */
    double tolerance;    /* the mean difference allowed over covered pixels, of 255 */
    myr_color background;
    const myr_color *actual, *expected;
    const myr_color *earlier; /* a frame before `actual`, which the comparison must tell from it */
} bench_pictures;

/* Records the check, or reports how it failed. */
myr_status bench_compare_pictures(bench_run *run, const bench_pictures *pictures,
                                  const char *against);

#endif
