#include "picture.h"

#include <stdlib.h>

/* Of the summed difference: in a picture of few sprites, one that rounds to the next texel would
 * outweigh the rest. */
#define SLACK 255.0
/* How many times further from the expected picture the earlier frame must be. */
#define LEAST_CONTRAST 3.0

static double distance(myr_color a, myr_color b) {
    return (abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b)) / 3.0 + abs(a.a - b.a);
}

myr_status bench_compare_pictures(bench_run *run, const bench_pictures *pictures,
                                  const char *against) {
    uint64_t covered = 0;
    double difference = 0, earlier_difference = 0;
    for (size_t y = 0; y < pictures->height; y += pictures->row_stride) {
        for (size_t i = y * pictures->width; i < (y + 1) * pictures->width; i++) {
            myr_color actual = pictures->actual[i], expected = pictures->expected[i];
            covered += distance(actual, pictures->background) > 0 ||
                       distance(expected, pictures->background) > 0;
            difference += distance(actual, expected);
            earlier_difference += distance(pictures->earlier[i], expected);
        }
    }
    if (covered == 0)
        return bench_fail_check(run, "the picture is blank, so it cannot be checked against %s",
                                against);
    double mean = difference / (double)covered;
    if (difference > pictures->tolerance * (double)covered + SLACK)
        return bench_fail_check(run, "the picture differs from %s by %.2f of 255; %.2f is allowed",
                                against, mean, pictures->tolerance);
    if (earlier_difference <= LEAST_CONTRAST * difference)
        return bench_fail_check(
            run, "the picture differs from %s by %.2f of 255, and an earlier frame by only %.2f",
            against, mean, earlier_difference / (double)covered);
    bench_add_check(run, (bench_check){against, covered, mean});
    return MYR_OK;
}
