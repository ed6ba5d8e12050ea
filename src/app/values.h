/* The values of flags. Each reads the whole text, whatever the locale, and on false sets nothing.
 */
#ifndef MYR_APP_VALUES_H
#define MYR_APP_VALUES_H

#include <myriad/types.h>

/* Finite and decimal: "2", "-0.5", "1e6". */
bool myr_parse_number(const char *text, double *number);

/* Digits only. */
bool myr_parse_whole(const char *text, uint64_t *number);

/* A whole number that fits, in either of those forms. */
bool myr_parse_count(const char *text, uint32_t *count);

/* Two counts with one of the `separators` between them: "640x480", "0:59". */
bool myr_parse_pair(const char *text, const char *separators, uint32_t *first, uint32_t *second);

/* A name, "none", or RGB, RGBA, RRGGBB or RRGGBBAA in hexadecimal, with or without a '#'. */
bool myr_parse_color(const char *text, myr_color *color);

/* Ignores the case of ASCII letters in `text`; `lower` has none in upper case. */
bool myr_is_word(const char *text, const char *lower);

enum { MYR_COUNT_TEXT_SIZE = 32 };

/* Writes "10,000,000", and returns where in `buffer` it starts. */
const char *myr_format_count(uint64_t count, char buffer[MYR_COUNT_TEXT_SIZE]);

#endif
