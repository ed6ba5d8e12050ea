/* A growing string. A failed append is remembered, so callers check once, at the end. */
#ifndef MYR_BASE_TEXT_H
#define MYR_BASE_TEXT_H

#include "base/env.h"

/* Start with {.env = env}. `text` is terminated, and null until something is appended. */
typedef struct myr_string {
    myr_env *env;
    char *text;
    size_t length, capacity;
    myr_status status;
} myr_string;

void myr_string_append(myr_string *string, const char *text, size_t length);
void myr_string_printf(myr_string *string, const char *format, ...) MYR_PRINTF(2);

/* Leaves the string empty and ready for use. */
void myr_string_free(myr_string *string);

/* Whether `text` holds `part`, ignoring the case of ASCII letters. */
bool myr_contains_ignoring_case(const char *text, const char *part);

#endif
