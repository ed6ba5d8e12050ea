/* Jansson keeps no positions, but it keeps the order of members. So the nth token of the tree, a
 * token being a key or the start of a value, is the nth of the text. */
#include "formats/json.h"

#include <string.h>

#define SPACE " \t\r\n"

/* Adds the tokens of `value` that come before `target`, and says whether it was met. */
static bool count_tokens(json_t *value, const json_t *target, size_t *count) {
    if (value == target)
        return true;
    ++*count;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        ++*count;
        if (count_tokens(json_object_iter_value(at), target, count))
            return true;
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        if (count_tokens(json_array_get(value, i), target, count))
            return true;
    return false;
}

/* By key, since every `true` is one and the same value. Stops at a key that is missing. */
static void count_along_path(json_t *object, const char *path, size_t *count) {
    while (*path) {
        size_t length = strcspn(path, ".");
        if (!json_object_getn(object, path, length))
            return;
        void *at = json_object_iter(object);
        for (*count += 2; json_object_iter_key_len(at) != length ||
                          memcmp(json_object_iter_key(at), path, length) != 0;
             ++*count) {
            count_tokens(json_object_iter_value(at), NULL, count);
            at = json_object_iter_next(object, at);
        }
        object = json_object_iter_value(at);
        path += length + (path[length] == '.');
    }
}

static const char *skip_token(const char *at) {
    if (*at == '{' || *at == '[')
        return at + 1;
    if (*at != '"')
        return at + strcspn(at, SPACE ",]}");
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

myr_json_position myr_json_locate(const myr_json *json, json_t *value, const char *path) {
    size_t count = 0;
    if (json_is_boolean(value) || json_is_null(value) || !count_tokens(json->root, value, &count))
        return (myr_json_position){0, 0};
    count_along_path(value, path, &count);
    const char *token = json->text.text + strspn(json->text.text, SPACE);
    for (; count; count--) {
        token = skip_token(token);
        token += strspn(token, SPACE ",:]}");
    }
    myr_json_position position = {1, 1};
    for (const char *at = json->text.text; at < token; at++) {
        if (*at == '\n')
            position = (myr_json_position){position.line + 1, 1};
        else
            position.column += (*at & 0xC0) != 0x80;
    }
    return position;
}
