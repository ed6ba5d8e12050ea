/* JSON files, and their values with errors that say where. */
#ifndef MYR_FORMATS_JSON_H
#define MYR_FORMATS_JSON_H

#include "base/file.h"
#include "base/text.h"

#include <jansson.h>

#define MYR_MAX_JSON_BYTES ((size_t)64 << 20)

typedef struct myr_json {
    myr_env *env;
    const char *file;
    myr_string text; /* as UTF-8 */
    json_t *root;
} myr_json;

/* Takes UTF-8 or UTF-16, and keeps `file`. All numbers become reals. Free it even on failure. */
myr_status myr_json_parse(myr_env *env, const char *file, myr_bytes bytes, myr_json *json);
myr_status myr_json_read(myr_env *env, const char *path, myr_json *json);
void myr_json_free(myr_json *json);

/* Parses a `text` that the caller has filled in, of any length. */
myr_status myr_json_parse_text(myr_json *json);

typedef struct myr_json_position {
    uint32_t line, column; /* from 1, in characters; 0 where unknown */
} myr_json_position;

/* Where the member at `path` of a value starts or, if it is missing, what should hold it. The
 * path may be empty. This walks the whole file, so it is for errors. */
myr_json_position myr_json_locate(const myr_json *json, json_t *value, const char *path);

/* The part of a file that is being read, for errors to name. */
typedef struct myr_json_part {
    const myr_json *json;
    const char *kind; /* "frame"; null at the top of the file */
    const char *name;
} myr_json_part;

/* Reports a fault at the place that myr_json_locate finds. */
myr_status myr_json_fail(const myr_json_part *part, json_t *value, const char *path,
                         const char *format, ...) MYR_PRINTF(4);

/* Walks an object or an array in the file's order; anything else is empty:
 * for (myr_json_item item = {container}; myr_json_next(&item);) */
typedef struct myr_json_item {
    json_t *container;
    const char *key; /* null in an array */
    json_t *value;
    size_t count; /* so far, with this one */
    void *iterator;
} myr_json_item;

bool myr_json_next(myr_json_item *item);

/* The member at a path such as "frame.x"; null where it is missing, or is JSON's null. */
json_t *myr_json_at(json_t *object, const char *path);

/* Each of these reads a member that must be there. Exporters put numbers in quotes and write
 * fractions of pixels, so the first takes both, and the second rounds. */
myr_status myr_json_number(const myr_json_part *part, json_t *object, const char *path,
                           double least, double most, double *number);
myr_status myr_json_whole(const myr_json_part *part, json_t *object, const char *path,
                          uint32_t most, uint32_t *number);
myr_status myr_json_text(const myr_json_part *part, json_t *object, const char *path,
                         const char **text);

/* These two take a missing member: the flag keeps its value, and the array is null. */
myr_status myr_json_flag(const myr_json_part *part, json_t *object, const char *path, bool *flag);
myr_status myr_json_array(const myr_json_part *part, json_t *object, const char *path,
                          json_t **array);

#endif
