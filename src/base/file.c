#include "base/file.h"

#include "base/clock.h"
#include "base/file_system.h"
#include "base/hash.h"

#include <errno.h>
#include <string.h>

enum { TEMPORARY_NAME_TRIES = 16 };

static myr_status fail(myr_env *env, const char *path, const char *verb, int cause) {
    return myr_fail_at(env, MYR_ERROR_FILE, path, 0, 0, "cannot %s the file: %s", verb,
                       strerror(cause));
}

static myr_status check_path(myr_env *env, const char *path) {
    if (path && path[0])
        return MYR_OK;
    return myr_fail(env, MYR_ERROR_ARGUMENT, "the file's path is %s", path ? "empty" : "null");
}

static myr_status refuse_size(myr_env *env, const char *path, size_t limit) {
    return myr_fail_at(env, MYR_ERROR_LIMIT, path, 0, 0,
                       "the file is larger than the limit of %zu bytes", limit);
}

typedef MYR_ARRAY(uint8_t) byte_array;

/* The size is only a hint: a pipe has none, and a file may be growing. */
static myr_status read_to_end(myr_env *env, const char *path, FILE *file, size_t expected,
                              size_t limit, byte_array *read) {
    for (size_t wanted = expected + 1;; wanted = read->count + 4096) {
        MYR_TRY(MYR_RESERVE(env, *read, wanted));
        read->count += fread(read->items + read->count, 1, read->capacity - read->count, file);
        if (ferror(file))
            return fail(env, path, "read", errno);
        if (read->count > limit)
            return refuse_size(env, path, limit);
        if (read->count < read->capacity)
            return MYR_OK;
    }
}

static myr_status open_to_read(myr_env *env, const char *path, myr_file_facts *facts, FILE **file) {
    MYR_TRY(check_path(env, path));
    if (myr_system_examine(path, facts) && facts->is_folder)
        return fail(env, path, "read", EISDIR);
    *file = myr_system_open(path, "rb");
    return *file ? MYR_OK : fail(env, path, "read", errno);
}

myr_status myr_file_peek(myr_env *env, const char *path, uint8_t *buffer, size_t size,
                         myr_bytes *start) {
    myr_file_facts facts = {0};
    FILE *file = NULL;
    MYR_TRY(open_to_read(env, path, &facts, &file));
    *start = (myr_bytes){buffer, fread(buffer, 1, size, file)};
    myr_status status = ferror(file) ? fail(env, path, "read", errno) : MYR_OK;
    (void)fclose(file);
    return status;
}

myr_status myr_file_read(myr_env *env, const char *path, size_t limit, myr_bytes *bytes) {
    *bytes = (myr_bytes){0};
    myr_file_facts facts = {0};
    FILE *file = NULL;
    MYR_TRY(open_to_read(env, path, &facts, &file));
    byte_array read = {0};
    myr_status status = facts.size > limit
                            ? refuse_size(env, path, limit)
                            : read_to_end(env, path, file, (size_t)facts.size, limit, &read);
    (void)fclose(file);
    if (status == MYR_OK)
        *bytes = (myr_bytes){read.items, read.count};
    else
        myr_free(env, read.items);
    return status;
}

void myr_bytes_free(myr_env *env, myr_bytes *bytes) {
    myr_free(env, (void *)bytes->data);
    *bytes = (myr_bytes){0};
}

/* Returns 0, or why it failed. A full disk may show only on closing. */
static int write_and_close(FILE *file, myr_bytes bytes, bool to_disk) {
    bool written = !bytes.size || fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    int cause = written && (!to_disk || myr_system_flush(file)) ? 0 : errno;
    return fclose(file) == 0 || cause ? cause : errno;
}

/* Appends, so that frames sent to a redirected standard output follow one another. */
static int write_in_place(const char *path, myr_bytes bytes) {
    FILE *file = myr_system_open(path, "ab");
    return file ? write_and_close(file, bytes, false) : errno;
}

/* In the same folder, since a rename cannot cross file systems. */
static FILE *create_beside(const char *path, char temporary[MYR_MAX_PATH]) {
    int folder = (int)(myr_path_name(path) - path);
    uint64_t name = myr_hash_mix(myr_hash_text(path), (uint64_t)(myr_clock_ms() * 1e3));
    for (int i = 0; i < TEMPORARY_NAME_TRIES; i++) {
        name = myr_hash_mix(name, (uintptr_t)temporary);
        if (snprintf(temporary, MYR_MAX_PATH, "%.*s.myriad-%08x.tmp", folder, path,
                     (unsigned)name) >= MYR_MAX_PATH) {
            errno = ENAMETOOLONG;
            return NULL;
        }
        FILE *file = myr_system_open(temporary, "wbx");
        if (file || errno != EEXIST)
            return file;
    }
    return NULL;
}

static int write_and_rename(const char *path, const myr_file_facts *old, myr_bytes bytes) {
    char temporary[MYR_MAX_PATH];
    FILE *file = create_beside(path, temporary);
    if (!file)
        return errno;
    if (old->is_regular)
        myr_system_set_permissions(file, old->permissions);
    /* Or a power cut could leave the new name on a file whose bytes never arrived. */
    int cause = write_and_close(file, bytes, true);
    if (!cause && !myr_system_replace(temporary, path))
        cause = errno;
    if (cause)
        myr_system_remove(temporary);
    return cause;
}

myr_status myr_file_write(myr_env *env, const char *path, myr_bytes bytes) {
    MYR_TRY(check_path(env, path));
    myr_file_facts facts = {0};
    bool is_special = myr_system_examine(path, &facts) && !facts.is_regular;
    char followed[MYR_MAX_PATH];
    int cause = is_special || myr_system_is_descriptor(path)
                    ? write_in_place(path, bytes)
                    : write_and_rename(myr_system_follow(path, followed), &facts, bytes);
    return cause ? fail(env, path, "write", cause) : MYR_OK;
}

bool myr_file_exists(const char *path) {
    myr_file_facts facts;
    return myr_system_examine(path, &facts) && !facts.is_folder;
}

uint64_t myr_file_stamp(const char *path) {
    myr_file_facts facts;
    return myr_system_examine(path, &facts) ? facts.stamp | 1 : 0;
}
