/* Text encodings. */
#ifndef MYR_FORMATS_UNICODE_H
#define MYR_FORMATS_UNICODE_H

#include "base/file.h"
#include "base/text.h"

/* Reads one character of terminated text. Returns its length in bytes, or 0 if it is invalid. */
size_t myr_utf8_decode(const char *text, uint32_t *character);

/* Appends a text file as UTF-8 without a byte order mark. UTF-16 is known by its mark, or by
 * starting with an ASCII character; half a surrogate pair becomes U+FFFD. */
myr_status myr_string_append_text_file(myr_string *string, myr_bytes file);

#endif
