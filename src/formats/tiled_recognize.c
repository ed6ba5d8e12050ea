/* Tells Tiled's files from others by their start. Tilesets and templates count too, so that the
 * reader can say what they are. */
#include "formats/map.h"

#include <string.h>

#define SPACE " \t\r\n"

static bool is_among(const char *word, size_t length, const char *const *words) {
    for (; *words; words++)
        if (strlen(*words) == length && memcmp(word, *words, length) == 0)
            return true;
    return false;
}

static bool has_tiled_root(const char *at) {
    static const char *const roots[] = {"map", "tileset", "template", NULL};
    while (at && (at[1] == '?' || at[1] == '!')) {
        at = strncmp(at, "<!--", 4) == 0 ? strstr(at, "-->") : at + 1;
        at = at ? strchr(at, '<') : NULL;
    }
    return at && is_among(at + 1, strcspn(at + 1, SPACE "/>"), roots);
}

/* Only the outermost keys count: sheets and LDtk projects have "layers" further in. */
static bool has_tiled_key(const char *at) {
    static const char *const keys[] = {"compressionlevel", "infinite", "layers",    "orientation",
                                       "tiledversion",     "tilesets", "tilewidth", NULL};
    for (int depth = 0; *at; at++) {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (*at != '"')
            continue;
        const char *key = ++at;
        for (; *at && *at != '"'; at++)
            at += *at == '\\' && at[1];
        if (!*at)
            return false;
        if (depth == 1 && at[1 + strspn(at + 1, SPACE)] == ':' &&
            is_among(key, (size_t)(at - key), keys))
            return true;
    }
    return false;
}

bool myr_tiled_recognizes(myr_bytes start) {
    /* Keeping only ASCII drops byte order marks, and narrows UTF-16. */
    char text[16384] = "";
    size_t length = 0;
    for (size_t i = 0; i < MYR_MIN(start.size, sizeof text - 1); i++)
        if (start.data[i] && start.data[i] < 0x80)
            text[length++] = (char)start.data[i];
    const char *first = text + strspn(text, SPACE);
    return *first == '<' ? has_tiled_root(first) : *first == '{' && has_tiled_key(first);
}
