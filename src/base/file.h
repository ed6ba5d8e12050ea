/* Whole files, and their paths. Paths are UTF-8 on every platform. */
#ifndef MYR_BASE_FILE_H
#define MYR_BASE_FILE_H

#include "base/env.h"

typedef struct myr_bytes {
    const uint8_t *data;
    size_t size;
} myr_bytes;

/* Reads a file or a pipe of at most `limit` bytes. A zero that `size` leaves out follows them. */
myr_status myr_file_read(myr_env *env, const char *path, size_t limit, myr_bytes *bytes);
void myr_bytes_free(myr_env *env, myr_bytes *bytes);

/* Reads as much of a file's start as `buffer` holds. */
myr_status myr_file_peek(myr_env *env, const char *path, uint8_t *buffer, size_t size,
                         myr_bytes *start);

/* Writes under a temporary name, flushes to disk, then renames, so that a failure leaves any old
 * file whole. A link is followed. A device or a pipe, such as /dev/stdout, is written in place. */
myr_status myr_file_write(myr_env *env, const char *path, myr_bytes bytes);

/* True for anything but a folder. Reports nothing. */
bool myr_file_exists(const char *path);

/* Changes when the file is written or replaced; 0 if there is none. Reports nothing. */
uint64_t myr_file_stamp(const char *path);

/* The last part of a path, after either kind of slash. */
const char *myr_path_name(const char *path);

/* The last part's extension with its dot, or the empty end of the path. */
const char *myr_path_extension(const char *path);

/* Ignores the case of ASCII letters. `extension` is in lower case, with its dot: ".png". */
bool myr_path_has_extension(const char *path, const char *extension);

/* The path of what the file `referrer` calls `name`, which may have backslashes; to be freed.
 * Null with the error reported if memory ran out. */
char *myr_path_resolve(myr_env *env, const char *referrer, const char *name);

#endif
