#include "commands.h"
#include "kind.h"

static json_t *json_place(uint32_t number) {
    return number ? json_integer(number) : json_null();
}

/* `user` is a JSON array. */
static void collect(void *user, const myr_diagnostic *diagnostic) {
    myr_diagnostic_print(diagnostic);
    json_array_append_new(
        user, json_pack("{ss so so so so}", "severity",
                        diagnostic->status == MYR_OK ? "warning" : "error", "file",
                        json_text(diagnostic->file), "line", json_place(diagnostic->line), "column",
                        json_place(diagnostic->column), "message", json_text(diagnostic->message)));
}

static json_t *describe(const file_kind *kind, const myr_summary *summary) {
    json_t *object = json_pack("{ss ss}", "kind", kind->name, "format", summary->format);
    kind->describe(summary, object);
    json_t *files = json_array();
    for (size_t i = 0; i < summary->files.count; i++)
        json_array_append_new(files, json_text(summary->files.items[i]));
    json_object_set_new(object, "files", files);
    return object;
}

/* `kind` is null if the file has an error. */
static bool print_json(const file_kind *kind, const myr_summary *summary, json_t *diagnostics) {
    json_t *report =
        json_pack("{ss sO so}", "status", kind ? "ok" : "error", "diagnostics", diagnostics,
                  "summary", kind ? describe(kind, summary) : json_object());
    bool printed =
        report && json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0;
    json_decref(report);
    return printed && putchar('\n') != EOF;
}

int command_check(myr_options *options, myr_app_desc desc) {
    (void)desc;
    file_request request;
    if (!request_read(&request, options))
        return MYR_EXIT_USAGE;
    json_t *diagnostics = json_array();
    myr_env env = {.log = collect, .user = diagnostics};
    myr_summary summary = {0};
    bool is_good = request_summarize(&request, &env, &summary) == MYR_OK;
    const file_kind *kind = is_good ? kind_of(&request, &summary) : NULL;
    if (myr_options_value(options, "--json")) {
        is_good &= print_json(kind, &summary, diagnostics);
    } else if (kind) {
        printf("%s: ", request.path);
        kind->print(&summary);
    }
    myr_summary_free(&env, &summary);
    json_decref(diagnostics);
    return is_good ? MYR_EXIT_DONE : MYR_EXIT_FAILED;
}
