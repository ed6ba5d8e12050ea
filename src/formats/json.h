/* JSON files, and their values with errors that say where. */
#ifndef MYR_FORMATS_JSON_H
#define MYR_FORMATS_JSON_H

#include "base/file.h"

#include <jansson.h>

#define MYR_MAX_JSON_BYTES ((size_t)64 << 20)

/* Takes UTF-8 or UTF-16. All numbers become reals. Release the result with json_decref. */
myr_status myr_json_parse(myr_env *env, const char *file, myr_bytes bytes, json_t **root);
myr_status myr_json_read(myr_env *env, const char *path, json_t **root);

/* Jansson keeps no positions, so errors name the part that is being read. */
typedef struct myr_json_place {
    myr_env *env;
    const char *file;
    const char *kind; /* "frame"; null at the top of the file */
    const char *name;
} myr_json_place;

myr_status myr_json_fail(const myr_json_place *place, const char *format, ...) MYR_PRINTF(2);

/* The member at a path such as "frame.x"; null where it is missing, or is JSON's null. */
json_t *myr_json_at(json_t *object, const char *path);

/* Each of these reads a member that must be there. Exporters put numbers in quotes and write
 * fractions of pixels, so the first takes both, and the second rounds. */
myr_status myr_json_number(const myr_json_place *place, json_t *object, const char *path,
                           double least, double most, double *number);
myr_status myr_json_whole(const myr_json_place *place, json_t *object, const char *path,
                          uint32_t most, uint32_t *number);
myr_status myr_json_text(const myr_json_place *place, json_t *object, const char *path,
                         const char **text);

/* These two take a missing member: the flag keeps its value, and the array is null. */
myr_status myr_json_flag(const myr_json_place *place, json_t *object, const char *path, bool *flag);
myr_status myr_json_array(const myr_json_place *place, json_t *object, const char *path,
                          json_t **array);

#endif
