#include "gpu/user_code.h"

static bool is_address_of_part(const myr_token *token) {
    if (!myr_token_is(token, "&") || token[-1].word || myr_token_is(token - 1, ")") ||
        myr_token_is(token - 1, "]"))
        return false;
    for (const myr_token *next = token + 1; next->length && next->depth >= token->depth; next++) {
        if (myr_token_is(next, "[") || myr_token_is(next, "."))
            return true;
        if (myr_token_is(next, ",") || myr_token_is(next, ";"))
            break;
    }
    return false;
}

static bool calls(const myr_token *token, const char *start) {
    return myr_token_starts_with(token, start) && myr_token_is(token + 1, "(");
}

static bool is_declared(const myr_tokens *tokens, const myr_token *name) {
    for (size_t i = 0; i < tokens->count; i++)
        if (tokens->items[i].declared && myr_tokens_match(&tokens->items[i], name))
            return true;
    return false;
}

static const char *call_objection(const myr_token *token) {
    if (calls(token, "dpdx") || calls(token, "dpdy") || calls(token, "fwidth"))
        return "derivatives are not available: use the pixel's uv_dx and uv_dy";
    if (calls(token, "workgroup") || calls(token, "subgroup") || calls(token, "storageBarrier") ||
        calls(token, "textureBarrier") || calls(token, "quadSwap") || calls(token, "quadBroadcast"))
        return "barriers and subgroup operations are not allowed";
    return NULL;
}

static const char *objection(const myr_tokens *tokens, const myr_token *token) {
    const myr_token *next = token + 1;
    if ((token->declared && myr_token_starts_with(token, "myr_")) ||
        myr_token_starts_with(token, MYR_USER_PREFIX))
        return "names that start with myr_ are reserved";
    if (myr_token_is(token, "@") && (myr_token_is(next, "group") || myr_token_is(next, "binding")))
        return "bindings are not allowed: use struct Data or struct Uniforms";
    if (myr_token_is(token, "@") &&
        (myr_token_is(next, "compute") || myr_token_is(next, "vertex") ||
         myr_token_is(next, "fragment")))
        return "entry points are not allowed";
    if (token->depth == 0 && myr_token_is(token, "override"))
        return "override is not allowed: use const, or struct Uniforms";
    if (token->depth == 0 && myr_token_is(token, "var") &&
        !(myr_token_is(next, "<") && myr_token_is(next + 1, "private")))
        return "bindings and workgroup variables are not allowed, only var<private>";
    if (myr_token_is(token, "discard"))
        return "discard is not available: return an alpha of 0";
    if (token > tokens->items && is_address_of_part(token))
        return "cannot take the address of an element or member: copy it to a variable";
    return call_objection(token) && !is_declared(tokens, token) ? call_objection(token) : NULL;
}

myr_status myr_user_code_screen(myr_env *env, const char *file, const myr_tokens *tokens) {
    for (size_t i = 0; i < tokens->count; i++) {
        const myr_token *token = &tokens->items[i];
        const char *cause = objection(tokens, token);
        if (cause)
            return myr_fail_at(env, MYR_ERROR_SHADER, file, token->line, token->column, "%s",
                               cause);
    }
    return MYR_OK;
}

static void append_reset_of(myr_string *out, const myr_token *name) {
    const myr_token *value = NULL;
    const myr_token *end = name;
    for (; end->length && !myr_token_is(end, ";"); end++)
        if (!value && myr_token_is(end, "="))
            value = end + 1;
    const myr_token *first = value ? value : name + 2; /* else its type, to make a zero */
    myr_string_printf(out, "%.*s = %.*s%s;\n", (int)name->length, name->text,
                      (int)(end->text - first->text), first->text, value ? "" : "()");
}

void myr_user_code_append_reset(myr_string *out, const myr_tokens *tokens) {
    myr_string_printf(out, "fn myr_reset_privates() {\n");
    for (size_t i = 1; i < tokens->count; i++)
        if (tokens->items[i].declared && myr_token_is(&tokens->items[i - 1], ">"))
            append_reset_of(out, &tokens->items[i]);
    myr_string_printf(out, "}\n");
}
