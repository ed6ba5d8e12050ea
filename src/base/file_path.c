#include "base/file.h"

#include "base/text.h"

#include <string.h>

static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

const char *myr_path_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (is_slash(*path))
            name = path + 1;
    return name;
}

const char *myr_path_extension(const char *path) {
    const char *name = myr_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

bool myr_path_has_extension(const char *path, const char *extension) {
    const char *found = myr_path_extension(path);
    return strlen(found) == strlen(extension) && myr_contains_ignoring_case(found, extension);
}

static bool is_absolute(const char *path) {
    return is_slash(path[0]) || (path[0] && path[1] == ':' && is_slash(path[2]));
}

char *myr_path_resolve(myr_env *env, const char *referrer, const char *name) {
    while (name[0] == '.' && is_slash(name[1]) && !is_slash(name[2]))
        name += 2;
    size_t folder = is_absolute(name) ? 0 : (size_t)(myr_path_name(referrer) - referrer);
    size_t length = strlen(name);
    char *path = myr_alloc(env, folder + length + 1, 1);
    if (!path)
        return NULL;
    memcpy(path, referrer, folder);
    memcpy(path + folder, name, length + 1);
    for (char *slash = strchr(path + folder, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    return path;
}
