#if !defined(_WIN32) && !defined(__APPLE__)
#define _XOPEN_SOURCE 700
#endif

#include "base/file_system.h"

#include "base/hash.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

static bool widen(const char *text, wchar_t wide[MYR_MAX_PATH]) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, MYR_MAX_PATH))
        return true;
    errno = EINVAL;
    return false;
}

bool myr_system_examine(const char *path, myr_file_facts *facts) {
    wchar_t wide[MYR_MAX_PATH];
    struct _stat64 found;
    if (!widen(path, wide) || _wstat64(wide, &found) != 0)
        return false;
    *facts = (myr_file_facts){
        .is_regular = (found.st_mode & _S_IFMT) == _S_IFREG,
        .is_folder = (found.st_mode & _S_IFMT) == _S_IFDIR,
        .size = (uint64_t)found.st_size,
        .stamp = myr_hash_mix(myr_hash_mix(0, (uint64_t)found.st_mtime), (uint64_t)found.st_size)};
    return true;
}

FILE *myr_system_open(const char *path, const char *mode) {
    wchar_t wide[MYR_MAX_PATH];
    wchar_t wide_mode[MYR_MAX_PATH];
    return widen(path, wide) && widen(mode, wide_mode) ? _wfopen(wide, wide_mode) : NULL;
}

bool myr_system_flush(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool myr_system_replace(const char *from, const char *to) {
    wchar_t wide_from[MYR_MAX_PATH];
    wchar_t wide_to[MYR_MAX_PATH];
    if (!widen(from, wide_from) || !widen(to, wide_to))
        return false;
    errno = EACCES;
    return MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING) != 0;
}

void myr_system_remove(const char *path) {
    wchar_t wide[MYR_MAX_PATH];
    if (widen(path, wide))
        _wremove(wide);
}

void myr_system_set_permissions(FILE *file, uint32_t permissions) {
    (void)file;
    (void)permissions;
}

bool myr_system_is_descriptor(const char *path) {
    return _stricmp(path, "NUL") == 0 || strncmp(path, "\\\\.\\", 4) == 0;
}

const char *myr_system_follow(const char *path, char buffer[MYR_MAX_PATH]) {
    (void)buffer;
    return path;
}

#else
#include <limits.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

_Static_assert(MYR_MAX_PATH >= PATH_MAX, "realpath fills up to PATH_MAX bytes");

bool myr_system_examine(const char *path, myr_file_facts *facts) {
    struct stat found;
    if (stat(path, &found) != 0)
        return false;
    uint64_t stamp = myr_hash_mix(myr_hash_mix(0, found.st_ino), (uint64_t)found.st_size);
    stamp = myr_hash_mix(stamp, (uint64_t)found.st_mtim.tv_sec);
    *facts = (myr_file_facts){.is_regular = S_ISREG(found.st_mode),
                              .is_folder = S_ISDIR(found.st_mode),
                              .size = (uint64_t)found.st_size,
                              .stamp = myr_hash_mix(stamp, (uint64_t)found.st_mtim.tv_nsec),
                              .permissions = found.st_mode & 0777U};
    return true;
}

FILE *myr_system_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool myr_system_flush(FILE *file) {
    if (fflush(file) != 0)
        return false;
    while (fsync(fileno(file)) != 0)
        if (errno != EINTR)
            return errno == EINVAL || errno == ENOTSUP || errno == ENOSYS;
    return true;
}

bool myr_system_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void myr_system_remove(const char *path) {
    (void)remove(path);
}

void myr_system_set_permissions(FILE *file, uint32_t permissions) {
    (void)fchmod(fileno(file), (mode_t)permissions);
}

bool myr_system_is_descriptor(const char *path) {
    static const char *const starts[] = {"/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(path, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

const char *myr_system_follow(const char *path, char buffer[MYR_MAX_PATH]) {
    return realpath(path, buffer) ? buffer : path;
}

#endif
