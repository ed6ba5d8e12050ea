/* A pool's own WGSL: checked once as the user wrote it, so that errors name their lines and
 * columns, and then renamed for the shaders that it joins. */
#include "gpu/user_code.h"
#include "base/hash.h"
#include "shaders.h"
#include "sprites/attributes.h"

#include <stdio.h>
#include <string.h>

#define MOST_UNIFORM_WORDS 1024U
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* A function that we call, and a call that compiles only if it has the right types. */
typedef struct entry_point {
    const char *name, *signature, *probe;
} entry_point;

static const entry_point update = {"update", "fn update(sprite: u32, dt: f32)",
                                   "fn myr_probe() { update(0u, 0f); }"};
static const entry_point shade = {"shade", "fn shade(pixel: myr_pixel) -> vec4f",
                                  "fn myr_probe() -> vec4f { return shade(myr_pixel()); }"};
static const entry_point fill = {"fill", "fn fill(sprite: u32, n: u32)",
                                 "fn myr_probe() { fill(0u, 0u); }"};

/* A text of the user's, while it is being checked. */
typedef struct trial {
    myr_pool *pool;
    myr_wgsl text;
    myr_tokens tokens;
    myr_code library;
    myr_shader module;
} trial;

static myr_wgsl verbatim(const char *name, const char *text) {
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    return (myr_wgsl){name, text, myr_hash_text(text), true};
}

static myr_status finish(myr_code *code, const char *name) {
    code->part = myr_wgsl_from(name, &code->text);
    return code->text.status;
}

static myr_status begin_trial(trial *test) {
    myr_env *env = &test->pool->context->env;
    test->library.text.env = env;
    MYR_TRY(myr_tokenize(env, test->text.text, &test->tokens));
    MYR_TRY(myr_user_code_screen(env, test->text.name, &test->tokens));
    /* Of our names only the documented ones stay, so the user's can be anything else. */
    const myr_wgsl *parts[] = {&myr_wgsl_draw_clock, &myr_wgsl_draw_sample,
                               &myr_wgsl_sprites_accessors};
    for (size_t i = 0; i < MYR_COUNT_OF(parts); i++)
        myr_append_interface(&test->library.text, parts[i]->text, "myr_");
    myr_shader_add_part(&test->module, &test->library.part);
    return finish(&test->library, test->text.name);
}

static void end_trial(trial *test) {
    myr_free(&test->pool->context->env, test->tokens.items);
    myr_string_free(&test->library.text);
}

static myr_status probe(const trial *test, const entry_point *entry, bool *defined) {
    const myr_token *name = myr_tokens_find(&test->tokens, "fn", entry->name);
    *defined = name != NULL;
    if (!name)
        return MYR_OK;
    myr_wgsl call = verbatim(test->text.name, entry->probe);
    myr_shader module = test->module;
    myr_shader_add_part(&module, &call);
    myr_context *context = test->pool->context;
    myr_status status = myr_gpu_validate(&context->gpu, &module, true);
    if (status != MYR_ERROR_SHADER)
        return status;
    return myr_fail_at(&context->env, status, test->text.name, name->line, name->column,
                       "%s must be declared as %s", entry->name, entry->signature);
}

static uint32_t note_setters(const trial *test) {
    uint32_t streams = 0;
    for (uint32_t stream = 0; stream < MYR_ATTRIBUTE_STREAMS; stream++) {
        char setter[32];
        snprintf(setter, sizeof setter, "myr_set_%s", myr_attributes[stream].name);
        streams |= (uint32_t)myr_tokens_mention(&test->tokens, setter) << stream;
    }
    test->pool->sets_images |= streams >> MYR_STREAM_IMAGE & 1;
    return streams;
}

/* The first setter that a function calls, itself or through others. Each is searched once. */
static const myr_token *setter_reached_from(const myr_tokens *tokens, const myr_token *function,
                                            bool *searched) {
    searched[function - tokens->items] = true;
    for (const myr_token *token = function + 1; token->length && !token->declared; token++) {
        if (!token->word || !myr_token_is(token + 1, "("))
            continue;
        const myr_token *setter = myr_token_starts_with(token, "myr_set_") ? token : NULL;
        for (size_t i = 0; !setter && i < tokens->count; i++) {
            const myr_token *callee = &tokens->items[i];
            if (callee->declared && !searched[i] && myr_tokens_match(callee, token))
                setter = setter_reached_from(tokens, callee, searched);
        }
        if (setter)
            return setter;
    }
    return NULL;
}

/* Drawing cannot write, so a setter there would compile and do nothing. */
static myr_status check_shade_sets_nothing(const trial *test) {
    myr_env *env = &test->pool->context->env;
    bool *searched = myr_alloc(env, test->tokens.count, sizeof *searched);
    if (!searched)
        return MYR_ERROR_MEMORY;
    const myr_token *setter = setter_reached_from(
        &test->tokens, myr_tokens_find(&test->tokens, "fn", shade.name), searched);
    myr_free(env, searched);
    if (!setter)
        return MYR_OK;
    return myr_fail_at(env, MYR_ERROR_SHADER, test->text.name, setter->line, setter->column,
                       "shade cannot call %.*s: set attributes in update", (int)setter->length,
                       setter->text);
}

static myr_status write_records(trial *test) {
    myr_user_code *user = &test->pool->user;
    MYR_TRY(myr_user_record(
        &user->records.text, user->name, &test->tokens,
        &(myr_record_desc){"Data", "data", "sprite: u32", "sprite", MYR_MOST_DATA_WORDS, true},
        &user->data_words));
    MYR_TRY(myr_user_record(&user->records.text, user->name, &test->tokens,
                            &(myr_record_desc){"Uniforms", "uniforms", "", "", MOST_UNIFORM_WORDS},
                            &user->uniform_words));
    return finish(&user->records, user->name);
}

/* The pool's text, its records' accessors and `more`, with the user's names out of our way. */
static myr_status append_renamed(myr_string *out, const myr_user_code *user, const char *more) {
    myr_string all = {.env = out->env};
    if (user->text)
        myr_string_printf(&all, "%s\n%s\n", user->text, user->records.part.text);
    myr_string_printf(&all, "%s\n", more);
    myr_status status = all.status;
    if (status == MYR_OK)
        myr_append_renamed(out, all.text, MYR_USER_PREFIX, "myr_");
    myr_string_free(&all);
    return status != MYR_OK ? status : out->status;
}

static myr_status write_renamed(const trial *test) {
    myr_user_code *user = &test->pool->user;
    myr_string reset = {.env = &test->pool->context->env};
    myr_user_code_append_reset(&reset, &test->tokens);
    myr_status status = reset.status;
    if (status == MYR_OK)
        status = append_renamed(&user->renamed.text, user, reset.text);
    myr_string_free(&reset);
    return status != MYR_OK ? status : finish(&user->renamed, user->name);
}

static myr_status write_shading(myr_user_code *user) {
    MYR_TRY(myr_append_assembled(
        &user->shading.text, &(myr_shader){{&myr_wgsl_sprites_streams, &myr_wgsl_sprites_accessors,
                                            &user->renamed.part, &myr_wgsl_sprites_shade},
                                           {{"FIXED_FEATURES", 0}}}));
    return finish(&user->shading, user->name);
}

static myr_status accept_pool_text(trial *test) {
    myr_user_code *user = &test->pool->user;
    MYR_TRY(begin_trial(test));
    MYR_TRY(write_records(test));
    myr_shader_add_part(&test->module, &user->records.part);
    myr_shader_add_part(&test->module, &test->text);
    MYR_TRY(myr_gpu_validate(&test->pool->context->gpu, &test->module, false));
    MYR_TRY(probe(test, &update, &user->updates));
    MYR_TRY(probe(test, &shade, &user->shades));
    if (user->shades)
        MYR_TRY(check_shade_sets_nothing(test));
    user->set_streams = note_setters(test);
    MYR_TRY(write_renamed(test));
    return user->shades ? write_shading(user) : MYR_OK;
}

static myr_status adopt_text(myr_pool *pool, const myr_sprites_desc *desc) {
    myr_env *env = &pool->context->env;
    myr_user_code *user = &pool->user;
    user->name = myr_copy_string(env, desc->wgsl_name ? desc->wgsl_name : "wgsl");
    user->text = myr_copy_string(env, verbatim(NULL, desc->wgsl).text);
    if (!user->name || !user->text)
        return MYR_ERROR_MEMORY;
    user->records.text.env = user->renamed.text.env = user->shading.text.env = env;
    trial test = {pool, verbatim(user->name, user->text)};
    myr_status status = accept_pool_text(&test);
    end_trial(&test);
    return status;
}

myr_status myr_user_code_start(myr_pool *pool, const myr_sprites_desc *desc) {
    if (desc->wgsl)
        MYR_TRY(adopt_text(pool, desc));
    size_t size = pool->user.data_words * sizeof(uint32_t);
    if (desc->data_size == 0 || desc->data_size == size)
        return MYR_OK;
    return myr_fail(&pool->context->env, MYR_ERROR_ARGUMENT,
                    "data_size is %zu bytes, but the members of the WGSL's struct Data take %zu",
                    desc->data_size, size);
}

void myr_user_code_stop(myr_pool *pool) {
    myr_user_code *user = &pool->user;
    myr_code *codes[] = {&user->records, &user->renamed, &user->shading};
    for (size_t i = 0; i < MYR_COUNT_OF(codes); i++)
        if (codes[i]->text.env)
            myr_string_free(&codes[i]->text);
    myr_free(&pool->context->env, user->name);
    myr_free(&pool->context->env, user->text);
}

static myr_status accept_fill_text(trial *test, myr_code *code, uint32_t *set_streams) {
    myr_context *context = test->pool->context;
    const myr_user_code *user = &test->pool->user;
    MYR_TRY(begin_trial(test));
    myr_wgsl pool_text = verbatim(user->name, user->text ? user->text : "");
    if (user->text)
        myr_shader_add_part(&test->module, &user->records.part);
    myr_shader_add_part(&test->module, &pool_text);
    myr_shader_add_part(&test->module, &test->text);
    MYR_TRY(myr_gpu_validate(&context->gpu, &test->module, false));
    bool defined = false;
    MYR_TRY(probe(test, &fill, &defined));
    if (!defined)
        return myr_fail_at(&context->env, MYR_ERROR_SHADER, test->text.name, 0, 0,
                           "the text has no %s", fill.signature);
    *set_streams = note_setters(test) | user->set_streams;
    MYR_TRY(append_renamed(&code->text, user, test->text.text));
    return finish(code, test->text.name);
}

myr_status myr_user_code_for_fill(myr_pool *pool, const char *text, myr_code *code,
                                  uint32_t *set_streams) {
    if (!text)
        return myr_fail(&pool->context->env, MYR_ERROR_ARGUMENT, "the WGSL for the fill is null");
    trial test = {pool, verbatim("fill", text)};
    myr_status status = accept_fill_text(&test, code, set_streams);
    end_trial(&test);
    return status;
}
