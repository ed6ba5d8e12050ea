#include "gpu/shader.h"

#include "base/hash.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NESTING 12
#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

/* An open #if or #unroll. */
typedef struct block {
    bool active;
    const char *variable; /* null for an #if */
    uint32_t value, count;
    const char *body;
    uint32_t body_line;
} block;

typedef struct expansion {
    myr_env *env;
    const myr_shader *shader;
    myr_assembly *out;
    const myr_wgsl *part;
    const char *next; /* the line after the current one */
    uint32_t line;
    block blocks[MAX_NESTING];
    uint32_t depth;
} expansion;

void myr_shader_add_part(myr_shader *shader, const myr_wgsl *part) {
    size_t end = MYR_MAX_PARTS;
    while (end > 0 && !shader->parts[end - 1])
        end--;
    assert(end < MYR_MAX_PARTS);
    shader->parts[end] = part;
}

void myr_shader_add_define(myr_shader *shader, const char *name, uint32_t value) {
    size_t end = MYR_MAX_DEFINES;
    while (end > 0 && !shader->defines[end - 1].name)
        end--;
    assert(end < MYR_MAX_DEFINES);
    shader->defines[end] = (myr_define){name, value};
}

uint64_t myr_shader_hash(const myr_shader *shader) {
    uint64_t hash = 0;
    for (size_t i = 0; i < MYR_MAX_PARTS; i++)
        if (shader->parts[i])
            hash = myr_hash_mix(hash, shader->parts[i]->hash);
    for (size_t i = 0; i < MYR_MAX_DEFINES; i++)
        if (shader->defines[i].name)
            hash = myr_hash_mix(hash ^ myr_hash_text(shader->defines[i].name),
                                shader->defines[i].value);
    return hash;
}

myr_wgsl myr_wgsl_from(const char *name, const myr_string *code) {
    const char *text = code->text ? code->text : "";
    return (myr_wgsl){name, text, myr_hash_text(text), true};
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool same_word(const char *a, const char *b) {
    size_t length = strspn(a, NAME_LETTERS);
    return length == strspn(b, NAME_LETTERS) && strncmp(a, b, length) == 0;
}

static myr_status fail_here(const expansion *at, const char *cause, const char *word) {
    return myr_fail_at(at->env, MYR_ERROR_SHADER, at->part->name, at->line, 0, "%s %.*s", cause,
                       (int)strspn(word, NAME_LETTERS), word);
}

static myr_status evaluate(const expansion *at, const char *word, uint32_t *value) {
    if (*word >= '0' && *word <= '9') {
        *value = (uint32_t)strtoul(word, NULL, 10);
        return MYR_OK;
    }
    for (uint32_t i = at->depth; i-- > 0;) {
        if (at->blocks[i].variable && same_word(at->blocks[i].variable, word)) {
            *value = at->blocks[i].value;
            return MYR_OK;
        }
    }
    for (size_t i = 0; i < MYR_MAX_DEFINES; i++) {
        if (at->shader->defines[i].name && same_word(at->shader->defines[i].name, word)) {
            *value = at->shader->defines[i].value;
            return MYR_OK;
        }
    }
    return fail_here(at, "nothing defines", word);
}

static bool is_active(const expansion *at) {
    for (uint32_t i = 0; i < at->depth; i++)
        if (!at->blocks[i].active)
            return false;
    return true;
}

static myr_status open_block(expansion *at, const char *directive) {
    if (at->depth == MAX_NESTING)
        return fail_here(at, "too deeply nested:", directive);
    block opened = {.body = at->next, .body_line = at->line};
    const char *word = strchr(directive, ' ') + 1;
    if (starts_with(directive, "unroll")) {
        opened.variable = word;
        word += strspn(word, NAME_LETTERS) + 1;
    }
    bool negated = *word == '!';
    if (is_active(at))
        MYR_TRY(evaluate(at, word + negated, &opened.count));
    opened.active = (opened.count != 0) != negated;
    at->blocks[at->depth++] = opened;
    return MYR_OK;
}

static myr_status obey(expansion *at, const char *directive) {
    if (starts_with(directive, "if ") || starts_with(directive, "unroll "))
        return open_block(at, directive);
    bool ends = same_word(directive, "end");
    if (at->depth == 0 || !(ends || same_word(directive, "else")))
        return fail_here(at, "unexpected directive", directive);
    block *open = &at->blocks[at->depth - 1];
    if (!ends) {
        open->active = !open->active;
    } else if (open->variable && ++open->value < open->count) {
        at->next = open->body;
        at->line = open->body_line;
    } else {
        at->depth--;
    }
    return MYR_OK;
}

static const struct {
    const char *declaration;
    WGPUBindGroupLayoutEntry layout;
} resource_kinds[] = {
    {"var<uniform>", {.buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = true}}},
    {"var<storage, read>", {.buffer.type = WGPUBufferBindingType_ReadOnlyStorage}},
    {"var<storage, read_write>", {.buffer.type = WGPUBufferBindingType_Storage}},
    {": sampler;", {.sampler.type = WGPUSamplerBindingType_Filtering}},
    {": texture_2d<f32>;", /* only ever loaded */
     {.texture = {.sampleType = WGPUTextureSampleType_UnfilterableFloat,
                  .viewDimension = WGPUTextureViewDimension_2D}}},
    {": texture_2d_array<f32>;",
     {.texture = {.sampleType = WGPUTextureSampleType_Float,
                  .viewDimension = WGPUTextureViewDimension_2DArray}}},
    {": texture_depth_2d;",
     {.texture = {.sampleType = WGPUTextureSampleType_Depth,
                  .viewDimension = WGPUTextureViewDimension_2D}}},
    {": texture_depth_multisampled_2d;",
     {.texture = {.sampleType = WGPUTextureSampleType_Depth,
                  .viewDimension = WGPUTextureViewDimension_2D,
                  .multisampled = true}}},
    {": texture_2d<u32>;",
     {.texture = {.sampleType = WGPUTextureSampleType_Uint,
                  .viewDimension = WGPUTextureViewDimension_2D}}},
    {": texture_multisampled_2d<u32>;",
     {.texture = {.sampleType = WGPUTextureSampleType_Uint,
                  .viewDimension = WGPUTextureViewDimension_2D,
                  .multisampled = true}}},
    {": texture_storage_2d<rgba8unorm, write>;",
     {.storageTexture = {.access = WGPUStorageTextureAccess_WriteOnly,
                         .format = WGPUTextureFormat_RGBA8Unorm,
                         .viewDimension = WGPUTextureViewDimension_2D}}},
    {": texture_storage_2d<rgba32float, write>;",
     {.storageTexture = {.access = WGPUStorageTextureAccess_WriteOnly,
                         .format = WGPUTextureFormat_RGBA32Float,
                         .viewDimension = WGPUTextureViewDimension_2D}}},
    {": texture_storage_2d<rgba16float, write>;",
     {.storageTexture = {.access = WGPUStorageTextureAccess_WriteOnly,
                         .format = WGPUTextureFormat_RGBA16Float,
                         .viewDimension = WGPUTextureViewDimension_2D}}},
};

static bool declares_resource(const char *line) {
    return starts_with(line, "var ") || starts_with(line, "var<uniform") ||
           starts_with(line, "var<storage");
}

/* `line` is the last of the code so far, so no search runs past it. */
static myr_status add_resource(expansion *at, const char *line) {
    const char *colon = strchr(line, ':');
    const char *name = colon ? colon : line;
    while (name > line && name[-1] != ' ')
        name--;
    size_t length = strspn(name, NAME_LETTERS);
    myr_assembly *out = at->out;
    if (out->resource_count == MYR_MAX_BINDINGS || length >= sizeof out->resources[0].name)
        return fail_here(at, "no room to bind", name);
    for (size_t i = 0; i < MYR_COUNT_OF(resource_kinds); i++) {
        if (strstr(line, resource_kinds[i].declaration)) {
            myr_resource *resource = &out->resources[out->resource_count];
            memcpy(resource->name, name, length);
            resource->layout = resource_kinds[i].layout;
            resource->layout.binding = out->resource_count++;
            return MYR_OK;
        }
    }
    return fail_here(at, "cannot bind the type of", name);
}

static myr_status substitute(expansion *at, const char *text, const char *end) {
    for (const char *dollar; (dollar = memchr(text, '$', (size_t)(end - text))) != NULL;) {
        uint32_t value = 0;
        MYR_TRY(evaluate(at, dollar + 1, &value));
        myr_string_printf(&at->out->code, "%.*s%u", (int)(dollar - text), text, value);
        text = dollar + 1 + strspn(dollar + 1, NAME_LETTERS);
    }
    myr_string_append(&at->out->code, text, (size_t)(end - text));
    return at->out->code.status;
}

static myr_status emit_line(expansion *at, const char *line, const char *end) {
    myr_assembly *out = at->out;
    MYR_TRY(MYR_RESERVE(at->env, out->origins, out->origins.count + 1));
    out->origins.items[out->origins.count++] = (myr_line_origin){at->part, at->line};
    if (at->part->verbatim) {
        myr_string_append(&out->code, line, (size_t)(end - line));
    } else if (declares_resource(line)) {
        myr_string_printf(&out->code, "@group(0) @binding(%u) ", out->resource_count);
        size_t start = out->code.length;
        MYR_TRY(substitute(at, line, end));
        MYR_TRY(add_resource(at, out->code.text + start));
    } else {
        MYR_TRY(substitute(at, line, end));
    }
    myr_string_append(&out->code, "\n", 1);
    return out->code.status;
}

static myr_status expand(expansion *at) {
    while (*at->next) {
        const char *line = at->next;
        const char *end = line + strcspn(line, "\n");
        const char *first = line + strspn(line, " ");
        at->next = *end ? end + 1 : end;
        at->line++;
        if (*first == '#' && !at->part->verbatim)
            MYR_TRY(obey(at, first + 1));
        else if (is_active(at))
            MYR_TRY(emit_line(at, line, end));
    }
    return at->depth ? fail_here(at, "missing directive", "end") : MYR_OK;
}

myr_status myr_assemble(myr_env *env, const myr_shader *shader, myr_assembly *assembly) {
    *assembly = (myr_assembly){.code.env = env};
    for (size_t i = 0; i < MYR_MAX_PARTS; i++) {
        const myr_wgsl *part = shader->parts[i];
        if (part)
            MYR_TRY(expand(&(expansion){env, shader, assembly, part, part->text}));
    }
    return MYR_OK;
}

myr_status myr_append_assembled(myr_string *out, const myr_shader *shader) {
    myr_assembly assembly;
    myr_status status = myr_assemble(out->env, shader, &assembly);
    if (status == MYR_OK)
        myr_string_append(out, assembly.code.text, assembly.code.length);
    myr_assembly_free(&assembly);
    return status != MYR_OK ? status : out->status;
}

myr_status myr_code_assemble(myr_code *code, const char *name, const myr_shader *shader) {
    uint64_t key = myr_shader_hash(shader);
    if (code->key == key)
        return MYR_OK;
    code->key = 0;
    myr_string_free(&code->text);
    MYR_TRY(myr_append_assembled(&code->text, shader));
    code->part = myr_wgsl_from(name, &code->text);
    code->key = key;
    return MYR_OK;
}

void myr_assembly_free(myr_assembly *assembly) {
    myr_free(assembly->code.env, assembly->origins.items);
    myr_string_free(&assembly->code);
}
