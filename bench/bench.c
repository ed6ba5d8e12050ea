#include "bench.h"

#include <assert.h>

void bench_log(void *user, const myr_diagnostic *diagnostic) {
    bench_run *run = user;
    if (diagnostic->status == MYR_OK)
        myr_diagnostic_print(diagnostic);
    else if (run->error.status == MYR_OK)
        run->error = *diagnostic;
}

myr_status bench_excuse_baseline(bench_run *run, myr_status status) {
    if (!bench_is_too_big(status))
        return status;
    run->baseline_error = run->error;
    run->error = (myr_diagnostic){0};
    return MYR_OK;
}

void bench_add_check(bench_run *run, bench_check check) {
    assert(run->check_count < BENCH_MAX_CHECKS);
    run->checks[run->check_count++] = check;
}
