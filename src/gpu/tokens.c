#include "gpu/tokens.h"

#include <string.h>

bool myr_token_starts_with(const myr_token *token, const char *start) {
    return token->length >= strlen(start) && memcmp(token->text, start, strlen(start)) == 0;
}

bool myr_token_is(const myr_token *token, const char *text) {
    return token->length == strlen(text) && myr_token_starts_with(token, text);
}

bool myr_tokens_match(const myr_token *a, const myr_token *b) {
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_in_word(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           (unsigned char)c >= 0x80;
}

/* Block comments nest. */
static const char *skip_block_comment(const char *at) {
    for (uint32_t open = 0; *at; at++) {
        if (at[0] == '/' && at[1] == '*') {
            open++;
            at++;
        } else if (at[0] == '*' && at[1] == '/') {
            if (--open == 0)
                return at + 2;
            at++;
        }
    }
    return at;
}

static const char *skip_blanks(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\v\f");
        if (at[0] == '/' && at[1] == '/')
            at += strcspn(at, "\r\n\v\f");
        else if (at[0] == '/' && at[1] == '*')
            at = skip_block_comment(at);
        else
            return at;
    }
}

static uint32_t token_length(const char *at) {
    if (!is_in_word(*at))
        return at[0] == '&' && at[1] == '&' ? 2 : *at != '\0';
    uint32_t length = 1;
    while (is_in_word(at[length]) || (is_digit(*at) && at[length] == '.'))
        length++;
    return length;
}

static void move_to(myr_token *token, const char *at) {
    for (; token->text < at; token->text++) {
        token->line += *token->text == '\n';
        token->column = *token->text == '\n'
                            ? 1
                            : token->column + (((unsigned char)*token->text & 0xC0) != 0x80);
    }
    token->length = token_length(at);
    token->word = is_in_word(*at);
}

static bool declares(const myr_token *token) {
    static const char *const keywords[] = {"fn", "struct", "const", "alias", "override", "var"};
    for (size_t i = 0; token->depth == 0 && i < MYR_COUNT_OF(keywords); i++)
        if (myr_token_is(token, keywords[i]))
            return true;
    return false;
}

static void mark_names(myr_tokens *tokens) {
    bool in_struct = false;
    for (size_t i = 0; i < tokens->count; i++) {
        myr_token *token = &tokens->items[i];
        if (myr_token_is(token, ".") || myr_token_is(token, "@"))
            token[1].member = true;
        else if (in_struct && myr_token_is(token + 1, ":"))
            token->member = true;
        if (!declares(token))
            continue;
        in_struct = myr_token_is(token, "struct");
        myr_token *name = token + 1;
        if (myr_token_is(name, "<")) {
            while (name->length && !myr_token_is(name - 1, ">"))
                name++;
        }
        name->declared = name->word;
    }
}

myr_status myr_tokenize(myr_env *env, const char *text, myr_tokens *tokens) {
    *tokens = (myr_tokens){0};
    myr_token token = {.text = text, .line = 1, .column = 1};
    for (;;) {
        move_to(&token, skip_blanks(token.text + token.length));
        MYR_TRY(MYR_RESERVE(env, *tokens, tokens->count + 1));
        if (token.length && token.depth && strchr(")]}", *token.text))
            token.depth--;
        tokens->items[tokens->count] = token;
        if (!token.length)
            break;
        tokens->count++;
        token.depth += strchr("([{", *token.text) != NULL;
    }
    mark_names(tokens);
    return MYR_OK;
}

const myr_token *myr_tokens_find(const myr_tokens *tokens, const char *keyword, const char *name) {
    for (size_t i = 1; i < tokens->count; i++) {
        const myr_token *token = &tokens->items[i];
        if (token->declared && myr_token_is(token, name) && myr_token_is(token - 1, keyword))
            return token;
    }
    return NULL;
}

bool myr_tokens_mention(const myr_tokens *tokens, const char *name) {
    for (size_t i = 0; i < tokens->count; i++)
        if (myr_token_is(&tokens->items[i], name))
            return true;
    return false;
}

static myr_status list_declared(myr_env *env, const myr_tokens *tokens, const char *spared,
                                myr_tokens *names) {
    for (size_t i = 0; i < tokens->count; i++) {
        const myr_token *token = &tokens->items[i];
        if (!token->declared || (spared && myr_token_starts_with(token, spared)))
            continue;
        MYR_TRY(MYR_RESERVE(env, *names, names->count + 1));
        names->items[names->count++] = *token;
    }
    return MYR_OK;
}

static bool is_among(const myr_token *token, const myr_tokens *names) {
    for (size_t i = 0; i < names->count; i++)
        if (myr_tokens_match(token, &names->items[i]))
            return true;
    return false;
}

void myr_append_renamed(myr_string *out, const char *text, const char *prefix, const char *spared) {
    myr_tokens tokens;
    myr_tokens names = {0};
    if (myr_tokenize(out->env, text, &tokens) != MYR_OK ||
        list_declared(out->env, &tokens, spared, &names) != MYR_OK)
        out->status = MYR_ERROR_MEMORY;
    for (size_t i = 0; i < tokens.count; i++) {
        const myr_token *token = &tokens.items[i];
        if (token->word && !token->member && is_among(token, &names)) {
            myr_string_append(out, text, (size_t)(token->text - text));
            myr_string_append(out, prefix, strlen(prefix));
            text = token->text;
        }
    }
    myr_string_printf(out, "%s\n", text);
    myr_free(out->env, tokens.items);
    myr_free(out->env, names.items);
}

static void append_declaration(myr_string *out, const myr_token *keyword) {
    bool is_struct = myr_token_is(keyword, "struct");
    const myr_token *end = keyword;
    const myr_token *result = NULL;
    for (; end->length && (end->depth || !myr_token_is(end, is_struct ? "}" : "{")); end++)
        if (myr_token_is(end, "-"))
            result = end + 2;
    myr_string_append(out, keyword->text, (size_t)(end->text + end->length - keyword->text));
    if (result)
        myr_string_printf(out, " return %.*s();", (int)(end->text - result->text), result->text);
    myr_string_printf(out, is_struct ? "\n" : " }\n");
}

void myr_append_interface(myr_string *out, const char *text, const char *start) {
    myr_tokens tokens;
    if (myr_tokenize(out->env, text, &tokens) != MYR_OK)
        out->status = MYR_ERROR_MEMORY;
    for (size_t i = 1; i < tokens.count; i++)
        if (tokens.items[i].declared && myr_token_starts_with(&tokens.items[i], start))
            append_declaration(out, &tokens.items[i - 1]);
    myr_free(out->env, tokens.items);
}
