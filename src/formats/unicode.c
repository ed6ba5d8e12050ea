#include "formats/unicode.h"

#include "formats/binary.h"

#include <string.h>

enum {
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATES_END = 0xE000,
    BYTE_ORDER_MARK = 0xFEFF,
    REPLACEMENT = 0xFFFD,
    LAST_CHARACTER = 0x10FFFF
};

static bool is_surrogate(uint32_t unit) {
    return unit >= HIGH_SURROGATES && unit < SURROGATES_END;
}

static size_t utf8_length(uint32_t character) {
    return 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
}

size_t myr_utf8_decode(const char *text, uint32_t *character) {
    const uint8_t *bytes = (const uint8_t *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return 0;
    size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t value = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    *character = value;
    bool is_valid = length == utf8_length(value) && value <= LAST_CHARACTER && !is_surrogate(value);
    return is_valid ? length : 0;
}

static void append_character(myr_string *string, uint32_t character) {
    static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    uint8_t bytes[4];
    size_t length = utf8_length(character);
    for (size_t i = length - 1; i > 0; i--, character >>= 6)
        bytes[i] = (uint8_t)(0x80 | (character & 0x3F));
    bytes[0] = (uint8_t)(leads[length] | character);
    myr_string_append(string, (const char *)bytes, length);
}

static void append_utf16(myr_string *string, myr_bytes file, bool big_endian) {
    size_t at = myr_read_u16(file, 0, big_endian) == BYTE_ORDER_MARK ? 2 : 0;
    for (; at + 2 <= file.size; at += 2) {
        uint32_t unit = myr_read_u16(file, at, big_endian);
        uint32_t next = myr_read_u16(file, at + 2, big_endian);
        if (is_surrogate(unit) && unit < LOW_SURROGATES && is_surrogate(next) &&
            next >= LOW_SURROGATES) {
            unit = 0x10000 + ((unit - HIGH_SURROGATES) << 10) + (next - LOW_SURROGATES);
            at += 2;
        }
        append_character(string, is_surrogate(unit) ? REPLACEMENT : unit);
    }
}

static bool is_utf16(myr_bytes file, bool big_endian) {
    uint32_t first = myr_read_u16(file, 0, big_endian);
    return first == BYTE_ORDER_MARK || (first > 0 && first < 0x80);
}

myr_status myr_string_append_text_file(myr_string *string, myr_bytes file) {
    myr_string_append(string, "", 0);
    if (is_utf16(file, true) || is_utf16(file, false)) {
        append_utf16(string, file, is_utf16(file, true));
    } else {
        if (file.size >= 3 && memcmp(file.data, "\xEF\xBB\xBF", 3) == 0)
            file = myr_bytes_from(file, 3);
        myr_string_append(string, (const char *)file.data, file.size);
    }
    return string->status;
}
