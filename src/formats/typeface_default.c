#include "formats/typeface.h"

#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>

#define NAME "DejaVuSans.ttf"

const char *myr_typeface_find_default(char *buffer, size_t size) {
    static const char *const shared[] = {
        "/usr/share/fonts/truetype/dejavu/" NAME,   /* Debian, Ubuntu */
        "/usr/share/fonts/dejavu-sans-fonts/" NAME, /* Fedora */
        "/usr/share/fonts/TTF/" NAME,               /* Arch */
        "/usr/share/fonts/dejavu/" NAME,            /* Alpine, Gentoo */
        "/usr/share/fonts/truetype/" NAME,          /* openSUSE */
        "/usr/local/share/fonts/dejavu/" NAME,      /* FreeBSD */
        "/Library/Fonts/" NAME};
    static const struct {
        const char *variable, *folder;
    } personal[] = {{"HOME", ".local/share/fonts"},
                    {"HOME", ".fonts"},
                    {"HOME", "Library/Fonts"},
                    {"CONDA_PREFIX", "fonts"},
                    {"WINDIR", "Fonts"},
                    {"LOCALAPPDATA", "Microsoft/Windows/Fonts"}};
    for (size_t i = 0; i < MYR_COUNT_OF(shared); i++)
        if (myr_file_exists(shared[i]))
            return shared[i];
    for (size_t i = 0; i < MYR_COUNT_OF(personal); i++) {
        const char *root = getenv(personal[i].variable);
        if (root &&
            (size_t)snprintf(buffer, size, "%s/%s/" NAME, root, personal[i].folder) < size &&
            myr_file_exists(buffer))
            return buffer;
    }
    return NULL;
}
