/* Users' WGSL: what it may hold, and how its structs meet C's. */
#ifndef MYR_GPU_USER_CODE_H
#define MYR_GPU_USER_CODE_H

#include "gpu/tokens.h"

/* Users' names get this prefix in the shaders that run them. They cannot write it themselves. */
#define MYR_USER_PREFIX "myr_user_"

/* Refuses what cannot be part of a larger module, or would make wgpu-native abort. */
myr_status myr_user_code_screen(myr_env *env, const char *file, const myr_tokens *tokens);

/* Appends `fn myr_reset_privates()`, which gives each var<private> of valid code its first value.
 */
void myr_user_code_append_reset(myr_string *out, const myr_tokens *tokens);

/* A struct that is stored as words, its members in order without padding. */
typedef struct myr_record_desc {
    const char *type;       /* "Data" */
    const char *name;       /* "data" */
    const char *parameters; /* that name one record: "sprite: u32", or empty */
    const char *arguments;  /* the same in a call: "sprite" */
    uint32_t most_words;
    bool settable;
} myr_record_desc;

/* If the struct is declared, gives its size and appends myr_NAME(…) and myr_set_NAME(…, value).
 * They call myr_NAME_word(n, …) and myr_set_NAME_word(n, bits, …), which the caller supplies. */
myr_status myr_user_record(myr_string *out, const char *file, const myr_tokens *tokens,
                           const myr_record_desc *record, uint32_t *words);

#endif
