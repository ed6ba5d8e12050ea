#include "app/values.h"

#include "base/env.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { LONGEST_NUMBER = 64, GREATEST_EXPONENT = 9999 };

bool myr_parse_whole(const char *text, uint64_t *number) {
    if (!text[0] || text[strspn(text, DIGITS)])
        return false;
    uint64_t value = 0;
    for (; *text; text++) {
        uint64_t digit = (uint64_t)(*text - '0');
        if (value > (UINT64_MAX - digit) / 10)
            return false;
        value = value * 10 + digit;
    }
    *number = value;
    return true;
}

static const char *skip_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

/* Nothing, or "e-3". */
static bool parse_exponent(const char *text, int *exponent) {
    uint64_t size = 0;
    if (text[0] && (!strchr("eE", text[0]) || !myr_parse_whole(skip_sign(text + 1), &size) ||
                    size > GREATEST_EXPONENT))
        return false;
    *exponent = size && text[1] == '-' ? -(int)size : (int)size;
    return true;
}

/* strtod wants the locale's decimal point, so it is given none: 1.25 becomes 125e-2. */
bool myr_parse_number(const char *text, double *number) {
    if (strlen(text) > LONGEST_NUMBER)
        return false;
    const char *whole = skip_sign(text);
    int whole_digits = (int)strspn(whole, DIGITS);
    const char *fraction = whole + whole_digits + (whole[whole_digits] == '.');
    int fraction_digits = (int)strspn(fraction, DIGITS);
    int exponent = 0;
    if (whole_digits + fraction_digits == 0 ||
        !parse_exponent(fraction + fraction_digits, &exponent))
        return false;
    char plain[2 * LONGEST_NUMBER];
    snprintf(plain, sizeof plain, "%.*s%.*se%d", whole_digits, whole, fraction_digits, fraction,
             exponent - fraction_digits);
    double value = strtod(plain, NULL);
    if (!isfinite(value))
        return false;
    *number = text[0] == '-' ? -value : value;
    return true;
}

bool myr_parse_count(const char *text, uint32_t *count) {
    double value = 0;
    /* Much of the world writes a thousand as 1.000, which must not pass for 1. */
    if (strchr(text, '.') && !strpbrk(text, "eE"))
        return false;
    if (!myr_parse_number(text, &value) || value < 0 || value > UINT32_MAX || value != floor(value))
        return false;
    *count = (uint32_t)value;
    return true;
}

bool myr_parse_pair(const char *text, const char *separators, uint32_t *first, uint32_t *second) {
    size_t length = strcspn(text, separators);
    if (!text[length] || length > LONGEST_NUMBER)
        return false;
    char start[LONGEST_NUMBER + 1] = "";
    memcpy(start, text, length);
    uint32_t value = 0;
    if (!myr_parse_count(start, &value) || !myr_parse_count(text + length + 1, second))
        return false;
    *first = value;
    return true;
}

bool myr_is_word(const char *text, const char *lower) {
    for (; *lower; text++, lower++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower)
            return false;
    return !*text;
}

static bool parse_hex_color(const char *text, myr_color *color) {
    size_t length = strlen(text);
    if (text[strspn(text, DIGITS "abcdefABCDEF")] ||
        (length != 3 && length != 4 && length != 6 && length != 8))
        return false;
    size_t width = length > 4 ? 2 : 1;
    uint8_t channels[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < length / width; i++) {
        const char digits[] = {text[i * width], text[i * width + width - 1], '\0'};
        channels[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    *color = (myr_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

bool myr_parse_color(const char *text, myr_color *color) {
    /* With the values that CSS gives them. */
    static const char *const names[][2] = {
        {"none", "0000"},   {"transparent", "0000"}, {"black", "000"}, {"white", "fff"},
        {"grey", "808080"}, {"gray", "808080"},      {"red", "f00"},   {"green", "008000"},
        {"blue", "00f"},    {"yellow", "ff0"},       {"cyan", "0ff"},  {"magenta", "f0f"},
    };
    for (size_t i = 0; i < MYR_COUNT_OF(names); i++)
        if (myr_is_word(text, names[i][0]))
            return parse_hex_color(names[i][1], color);
    return parse_hex_color(text + (text[0] == '#'), color);
}

const char *myr_format_count(uint64_t count, char buffer[MYR_COUNT_TEXT_SIZE]) {
    char *start = buffer + MYR_COUNT_TEXT_SIZE - 1;
    *start = '\0';
    for (int digits = 0; count || !digits; digits++, count /= 10) {
        if (digits && digits % 3 == 0)
            *--start = ',';
        *--start = DIGITS[count % 10];
    }
    return start;
}
