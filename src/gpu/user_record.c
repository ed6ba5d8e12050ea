#include "gpu/user_code.h"

#include <stdlib.h>
#include <string.h>

typedef struct member {
    const myr_token *name;
    char scalar;         /* 'f', 'i' or 'u' */
    uint32_t components; /* 1 for a scalar */
    uint32_t length;     /* 0 if it is no array */
} member;

typedef struct reader {
    const myr_tokens *tokens;
    const myr_token *at;
} reader;

static bool take(reader *in, const char *text) {
    bool found = myr_token_is(in->at, text);
    in->at += found;
    return found;
}

static bool take_scalar(reader *in, member *out) {
    out->scalar = *in->at->text;
    return take(in, "f32") || take(in, "i32") || take(in, "u32");
}

static bool take_element(reader *in, member *out) {
    const myr_token *type = in->at;
    out->components = 1;
    if (!myr_token_starts_with(type, "vec") || type->length < 4 || !strchr("234", type->text[3]))
        return take_scalar(in, out);
    out->components = (uint32_t)(type->text[3] - '0');
    in->at++;
    if (type->length == 4)
        return take(in, "<") && take_scalar(in, out) && take(in, ">");
    out->scalar = type->text[4];
    return type->length == 5 && strchr("fiu", out->scalar);
}

/* A number, or a constant that is set to one. */
static bool take_length(reader *in, member *out) {
    const myr_token *number = in->at;
    for (size_t i = 0; i < in->tokens->count; i++) {
        const myr_token *token = &in->tokens->items[i];
        if (!token->declared || !myr_tokens_match(token, in->at))
            continue;
        for (number = token; number->length && !myr_token_is(number - 1, "=");)
            number++;
        if (!number->length || !myr_token_is(number + 1, ";"))
            return false;
    }
    unsigned long length = strtoul(number->text, NULL, 0);
    out->length = (uint32_t)MYR_MIN(length, 1U << 20);
    in->at += out->length > 0;
    return out->length > 0;
}

static bool take_member(reader *in, member *out) {
    *out = (member){.name = in->at};
    in->at += in->at->word;
    if (!out->name->word || !take(in, ":"))
        return false;
    if (!take(in, "array"))
        return take_element(in, out);
    return take(in, "<") && take_element(in, out) && take(in, ",") && take_length(in, out) &&
           take(in, ">");
}

static void write_member(myr_string *loads, myr_string *stores, const myr_record_desc *record,
                         const member *field, uint32_t word) {
    for (uint32_t i = 0; i < MYR_MAX(field->length, 1) * field->components; i++, word++) {
        myr_string place = {.env = loads->env};
        myr_string_printf(&place, "value.%.*s", (int)field->name->length, field->name->text);
        if (field->length)
            myr_string_printf(&place, "[%u]", i / field->components);
        if (field->components > 1)
            myr_string_printf(&place, ".%c", "xyzw"[i % field->components]);
        if (place.status == MYR_OK) {
            myr_string_printf(loads, "%s = bitcast<%c32>(myr_%s_word(%uu, %s));\n", place.text,
                              field->scalar, record->name, word, record->arguments);
            myr_string_printf(stores, "myr_set_%s_word(%uu, bitcast<u32>(%s), %s);\n", record->name,
                              word, place.text, record->arguments);
        } else {
            loads->status = place.status;
        }
        myr_string_free(&place);
    }
}

static myr_status write_members(myr_string *loads, myr_string *stores, const char *file, reader *in,
                                const myr_record_desc *record, uint32_t *words) {
    do {
        member field;
        if (!take_member(in, &field))
            return myr_fail_at(loads->env, MYR_ERROR_SHADER, file, field.name->line,
                               field.name->column,
                               "a member of %s must be f32, i32, u32, a vector of those, or an "
                               "array of either with a number for its length",
                               record->type);
        uint32_t first = *words;
        *words += MYR_MAX(field.length, 1) * field.components;
        if (*words > record->most_words)
            return myr_fail_at(loads->env, MYR_ERROR_LIMIT, file, field.name->line,
                               field.name->column, "%s is larger than its limit of %u bytes",
                               record->type, record->most_words * 4);
        write_member(loads, stores, record, &field, first);
    } while (take(in, ",") && !myr_token_is(in->at, "}"));
    return stores->status != MYR_OK ? stores->status : loads->status;
}

myr_status myr_user_record(myr_string *out, const char *file, const myr_tokens *tokens,
                           const myr_record_desc *record, uint32_t *words) {
    *words = 0;
    const myr_token *name = myr_tokens_find(tokens, "struct", record->type);
    if (!name || !myr_token_is(name + 1, "{"))
        return MYR_OK;
    myr_string stores = {.env = out->env};
    myr_string_printf(out, "fn myr_%s(%s) -> %s {\nvar value: %s;\n", record->name,
                      record->parameters, record->type, record->type);
    myr_status status =
        write_members(out, &stores, file, &(reader){tokens, name + 2}, record, words);
    myr_string_printf(out, "return value;\n}\n");
    if (status == MYR_OK && record->settable)
        myr_string_printf(out, "fn myr_set_%s(%s, value: %s) {\n%s}\n", record->name,
                          record->parameters, record->type, stores.text);
    myr_string_free(&stores);
    return status != MYR_OK ? status : out->status;
}
