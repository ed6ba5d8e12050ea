/* Numbers, flags, colours and words, from a tree's text. */
#include "formats/tiled_tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MOST_DIGITS = 400, MOST_EXPONENT = 9999 };

/* The decimal point is all that the locale changes, so strtod is given the number without one. */
const char *myr_parse_decimal(const char *text, double *number) {
    size_t sign = *text == '-' || *text == '+';
    size_t whole = sign + strspn(text + sign, DIGITS);
    const char *point = text + whole + (text[whole] == '.');
    size_t fraction = strspn(point, DIGITS);
    if (whole + fraction == sign || whole + fraction > MOST_DIGITS)
        return NULL;
    const char *end = point + fraction;
    long exponent = 0;
    if ((*end == 'e' || *end == 'E') &&
        strspn(end + 1 + (end[1] == '-' || end[1] == '+'), DIGITS)) {
        char *after = NULL;
        exponent = strtol(end + 1, &after, 10);
        exponent = MYR_MAX(MYR_MIN(exponent, MOST_EXPONENT), -MOST_EXPONENT);
        end = after;
    }
    char plain[MOST_DIGITS + 32];
    snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)whole, text, (int)fraction, point,
             exponent - (long)fraction);
    *number = strtod(plain, NULL);
    return end;
}

const char *myr_parse_cell(const char *text, uint32_t *cell) {
    const char *end = text;
    uint64_t value = 0;
    for (; *end >= '0' && *end <= '9' && value <= UINT32_MAX; end++)
        value = value * 10 + (uint64_t)(*end - '0');
    if (end == text || value > UINT32_MAX)
        return NULL;
    /* Scripts write 7 as 7.0. */
    if (*end == '.')
        end += 1 + strspn(end + 1, "0");
    *cell = (uint32_t)value;
    return end;
}

static void refuse(const myr_node *value, const char *expected) {
    if (value->kind == MYR_NODE_RECORD || value->kind == MYR_NODE_LIST)
        myr_node_fail(value, "\"%s\" must be %s", value->name, expected);
    else
        myr_node_fail(value, "\"%s\" is \"%.100s\", but must be %s", value->name, value->text,
                      expected);
}

/* A JSON object or array has no text. */
static bool is_container(const myr_node *value) {
    return !value->tree->is_xml && (value->kind == MYR_NODE_RECORD || value->kind == MYR_NODE_LIST);
}

static bool is_unset(const myr_node *value) {
    return !value || (!value->text[0] && !is_container(value));
}

const char *myr_value_text(const myr_node *value, const char *otherwise) {
    if (value && is_container(value))
        refuse(value, "a string");
    return value && !is_container(value) ? value->text : otherwise;
}

double myr_value_number(const myr_node *value, double least, double most, double otherwise) {
    if (is_unset(value))
        return otherwise;
    double number = 0;
    const char *end = myr_parse_decimal(value->text + strspn(value->text, " "), &number);
    if (!end || end[strspn(end, " ")])
        refuse(value, end && *end == ',' ? "a number, with a decimal point" : "a number");
    else if (number < least || number > most)
        myr_node_fail(value, "\"%s\" is %.100s, but must be from %.10g to %.10g", value->name,
                      value->text, least, most);
    else
        return number;
    return otherwise;
}

int64_t myr_value_whole(const myr_node *value, int64_t least, int64_t most, int64_t otherwise) {
    double number = myr_value_number(value, (double)least, (double)most, (double)otherwise);
    if (!value || number == floor(number))
        return (int64_t)number;
    refuse(value, "a whole number");
    return otherwise;
}

static bool is_word(const char *text, const char *word) {
    return strlen(text) == strlen(word) && myr_contains_ignoring_case(text, word);
}

bool myr_value_flag(const myr_node *value, bool otherwise) {
    if (is_unset(value))
        return otherwise;
    if (is_word(value->text, "1") || is_word(value->text, "true"))
        return true;
    if (!is_word(value->text, "0") && !is_word(value->text, "false"))
        refuse(value, "true, false, 1 or 0");
    return false;
}

myr_color myr_value_color(const myr_node *value, myr_color otherwise) {
    if (is_unset(value))
        return otherwise;
    const char *digits = value->text + (value->text[0] == '#');
    size_t count = strspn(digits, DIGITS "abcdefABCDEF");
    if (digits[count] || (count != 3 && count != 6 && count != 8)) {
        refuse(value, "a colour: #RRGGBB or #AARRGGBB");
        return otherwise;
    }
    uint32_t hex = (uint32_t)strtoul(digits, NULL, 16);
    if (count == 3)
        hex = ((hex & 0xF00) << 8 | (hex & 0xF0) << 4 | (hex & 0xF)) * 0x11;
    return count == 8 ? myr_rgba(hex << 8 | hex >> 24) : myr_rgb(hex);
}

uint32_t myr_value_choice(const myr_node *value, const char *words) {
    if (is_unset(value))
        return 0;
    uint32_t choice = 0;
    for (const char *word = words; *word; choice++) {
        size_t length = strcspn(word, ",");
        if (strncmp(word, value->text, length) == 0 && !value->text[length])
            return choice;
        word += length + strspn(word + length, ", ");
    }
    char expected[256];
    snprintf(expected, sizeof expected, "one of: %s", words);
    refuse(value, expected);
    return 0;
}
