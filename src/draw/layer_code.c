#include "base/hash.h"
#include "draw/layer.h"
#include "gpu/tokens.h"

#include <stdio.h>

/* A function that every text defines, and that the joined code passes on to the right one. */
typedef struct entry {
    const char *name, *parameter, *type, *result;
    const char *otherwise; /* for a source with no text; null if each has one */
} entry;

uint32_t myr_code_number(myr_code_list *list, const myr_wgsl *text) {
    if (!text)
        return 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (list->texts[i]->hash == text->hash)
            return i + 1;
    list->texts[list->count++] = text;
    return list->count;
}

static void append_choice(myr_string *out, const char *kind, uint32_t count,
                          const entry *function) {
    myr_string_printf(out, "fn source_%s(%s: %s) -> %s {\nswitch sources.list[source_index].%s {\n",
                      function->name, function->parameter, function->type, function->result, kind);
    for (uint32_t number = 1; number <= count; number++) {
        if (number == count && !function->otherwise)
            myr_string_printf(out, "default");
        else
            myr_string_printf(out, "case %uu", number);
        myr_string_printf(out, " { return %s%u_%s(%s); }\n", kind, number, function->name,
                          function->parameter);
    }
    if (function->otherwise)
        myr_string_printf(out, "default { return %s; }\n", function->otherwise);
    myr_string_printf(out, "}\n}\n");
}

static myr_status join(myr_code *code, const myr_code_list *list, const char *kind,
                       const entry *functions, size_t function_count) {
    uint64_t key = 1;
    for (uint32_t i = 0; i < list->count; i++)
        key = myr_hash_mix(key, list->texts[i]->hash);
    if (key == code->key)
        return MYR_OK;
    code->key = 0;
    myr_string_free(&code->text);
    for (uint32_t i = 0; i < list->count; i++) {
        char prefix[32];
        snprintf(prefix, sizeof prefix, "%s%u_", kind, i + 1);
        myr_append_renamed(&code->text, list->texts[i]->text, prefix, NULL);
    }
    for (size_t i = 0; i < function_count; i++)
        append_choice(&code->text, kind, list->count, &functions[i]);
    MYR_TRY(code->text.status);
    code->part = myr_wgsl_from(kind, &code->text);
    code->key = key;
    return MYR_OK;
}

myr_status myr_join_geometry(myr_code *code, const myr_code_list *list) {
    static const entry functions[] = {{"slot_at", "place", "u32", "u32"},
                                      {"quad_of", "slot", "u32", "Quad"}};
    return join(code, list, "geometry", functions, MYR_COUNT_OF(functions));
}

myr_status myr_join_shading(myr_code *code, const myr_code_list *list) {
    static const entry shade = {"shade", "pixel", "myr_pixel", "vec4f", "pixel.color"};
    return join(code, list, "shading", &shade, 1);
}
