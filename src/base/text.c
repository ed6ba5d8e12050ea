#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool make_room(myr_string *string, size_t length) {
    if (string->status == MYR_OK)
        string->status = myr_reserve(string->env, &string->text, &string->capacity,
                                     string->length + length + 1, 1);
    return string->status == MYR_OK;
}

void myr_string_append(myr_string *string, const char *text, size_t length) {
    if (!make_room(string, length))
        return;
    if (length)
        memcpy(string->text + string->length, text, length);
    string->length += length;
    string->text[string->length] = '\0';
}

void myr_string_printf(myr_string *string, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !make_room(string, (size_t)length))
        return;
    va_start(arguments, format);
    vsnprintf(string->text + string->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    string->length += (size_t)length;
}

void myr_string_free(myr_string *string) {
    myr_free(string->env, string->text);
    *string = (myr_string){.env = string->env};
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool myr_contains_ignoring_case(const char *text, const char *part) {
    for (;; text++) {
        size_t matched = 0;
        while (part[matched] && lower(text[matched]) == lower(part[matched]))
            matched++;
        if (!part[matched])
            return true;
        if (!*text)
            return false;
    }
}
