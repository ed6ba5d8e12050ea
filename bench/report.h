/* A run's results, for people and as JSON. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "bench.h"

#include <jansson.h>

void bench_print_run(const bench_run *run);

/* Null if memory ran out. */
json_t *bench_run_json(const bench_run *run);

#endif
