/* WGSL as tokens: enough to find and rename what a text declares. Judging it is the compiler's. */
#ifndef MYR_GPU_TOKENS_H
#define MYR_GPU_TOKENS_H

#include "base/text.h"

typedef struct myr_token {
    const char *text;
    uint32_t length, line, column;
    uint32_t depth; /* of the braces and brackets around it */
    bool word;      /* a name, keyword or number */
    bool declared;  /* the name in a declaration at module scope */
    bool member;    /* the name of a member or an attribute, which is in no scope */
} myr_token;

/* After the last one comes an empty token, which is not counted. */
typedef MYR_ARRAY(myr_token) myr_tokens;

/* `tokens->items` is to be freed even after a failure. */
myr_status myr_tokenize(myr_env *env, const char *text, myr_tokens *tokens);

bool myr_token_is(const myr_token *token, const char *text);
bool myr_token_starts_with(const myr_token *token, const char *start);
bool myr_tokens_match(const myr_token *a, const myr_token *b);

/* The name in `keyword name` at module scope, or null. */
const myr_token *myr_tokens_find(const myr_tokens *tokens, const char *keyword, const char *name);

bool myr_tokens_mention(const myr_tokens *tokens, const char *name);

/* Appends `text` with `prefix` before each use of a name that it declares, so that it can share a
 * module with any other text. Names that start with `spared`, if given, stay. */
void myr_append_renamed(myr_string *out, const char *text, const char *prefix, const char *spared);

/* Appends the structs and functions of `text` whose names begin with `start`. The functions do
 * nothing, so they compile beside any other text, whichever of WGSL's own names that hides. */
void myr_append_interface(myr_string *out, const char *text, const char *start);

#endif
