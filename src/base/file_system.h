/* The few file operations that differ between platforms. Each sets errno when it fails. */
#ifndef MYR_BASE_FILE_SYSTEM_H
#define MYR_BASE_FILE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define MYR_MAX_PATH 4096

typedef struct myr_file_facts {
    bool is_regular, is_folder;
    uint64_t size;
    uint64_t stamp; /* a hash of its identity, size and time of writing */
    uint32_t permissions;
} myr_file_facts;

bool myr_system_examine(const char *path, myr_file_facts *facts);
FILE *myr_system_open(const char *path, const char *mode);

/* Returns once what was written is on the disk, if its file system can promise that. */
bool myr_system_flush(FILE *file);

bool myr_system_replace(const char *from, const char *to);
void myr_system_remove(const char *path);
void myr_system_set_permissions(FILE *file, uint32_t permissions);

/* Whether the path names an open descriptor, as /dev/stdout does, wherever that leads. */
bool myr_system_is_descriptor(const char *path);

/* Where any links lead; `path` itself if that is not known. */
const char *myr_system_follow(const char *path, char buffer[MYR_MAX_PATH]);

#endif
