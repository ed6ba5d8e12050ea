/* Every result has the same keys, and one that was not measured is null. */
#include "report.h"

typedef struct builder {
    json_t *object;
    bool failed;
} builder;

/* Takes `value`, and stores null in its place unless it is `known`. */
static void set(builder *out, const char *prefix, const char *name, bool known, json_t *value) {
    char key[64];
    snprintf(key, sizeof key, "%s%s", prefix, name);
    if (!known)
        json_decref(value);
    out->failed |= json_object_set_new(out->object, key, known ? value : json_null()) != 0;
}

static json_t *whole(uint64_t number) {
    return json_integer((json_int_t)number);
}

static json_t *finish(builder *out) {
    if (!out->failed)
        return out->object;
    json_decref(out->object);
    return NULL;
}

static json_t *passes_json(const myr_stats *stats) {
    builder out = {json_object()};
    for (uint32_t i = 0; i < stats->pass_count; i++)
        set(&out, "", stats->passes[i].name, true, json_real(stats->passes[i].gpu_ms));
    return finish(&out);
}

static json_t *checks_json(const bench_run *run) {
    builder out = {json_object()};
    for (const bench_check *check = run->checks; check < run->checks + run->check_count; check++)
        set(&out, "", check->against, true,
            json_pack("{sosf}", "compared", whole(check->compared), "difference",
                      check->difference));
    return finish(&out);
}

static json_t *cases_json(const bench_run *run) {
    builder out = {json_object()};
    for (uint32_t i = 0; i < run->case_count; i++)
        set(&out, "", run->cases[i].name, true, json_real(run->cases[i].gpu_ms));
    return finish(&out);
}

static void set_timing(builder *out, const bench_run *run, const char *prefix,
                       const bench_timing *timing) {
    const myr_stats *stats = &timing->median;
    bool known = timing->frames > 0 && run->error.status == MYR_OK;
    bool of_sprites = known && run->sprites > 0;
    set(out, prefix, "gpu_ms", known, json_real(stats->gpu_ms));
    set(out, prefix, "gpu_p99_ms", known, json_real(timing->gpu_p99_ms));
    set(out, prefix, "cpu_ms", known, json_real(stats->cpu_ms));
    set(out, prefix, "wall_ms", known, json_real(timing->wall_ms));
    set(out, prefix, "gpu_bytes", known, whole(stats->gpu_bytes));
    set(out, prefix, "upload_bytes", known, whole(stats->upload_bytes));
    set(out, prefix, "bytes_per_sprite", of_sprites,
        json_real((double)stats->gpu_bytes / MYR_MAX(run->sprites, 1)));
    set(out, prefix, "visible_quads", of_sprites, whole(stats->visible_quads));
    set(out, prefix, "frames", known, whole(timing->frames));
    set(out, prefix, "passes", known, passes_json(stats));
}

json_t *bench_run_json(const bench_run *run) {
    const myr_stats *ours = &run->ours.median;
    myr_status status = run->error.status;
    builder out = {json_object()};
    set(&out, "", "name", true, json_string(run->row->name));
    set(&out, "", "count", true, whole(run->count));
    set(&out, "", "skipped", bench_is_too_big(status), json_string(run->error.message));
    set(&out, "", "failed", status != MYR_OK && !bench_is_too_big(status),
        json_string(run->error.message));
    set(&out, "", "raster", ours->compute_layers || ours->hardware_layers,
        json_string(ours->compute_layers ? "compute" : "hardware"));
    set_timing(&out, run, "", &run->ours);
    set(&out, "", "bytes_per_cell", run->bytes_per_cell > 0, json_real(run->bytes_per_cell));
    set(&out, "", "cases_gpu_ms", run->case_count > 0, cases_json(run));
    set_timing(&out, run, "hardware_", &run->hardware);
    set(&out, "", "baseline", run->row->baseline, json_string(run->row->baseline));
    set(&out, "", "baseline_skipped", run->baseline_error.status != MYR_OK,
        json_string(run->baseline_error.message));
    set_timing(&out, run, "baseline_", &run->baseline);
    set(&out, "", "checks", true, checks_json(run));
    return finish(&out);
}
