/* Reading custom properties. */
#include <myriad/map.h>

#include <string.h>

const myr_property *myr_property_find(const myr_property *list, const char *path) {
    /* A name may itself hold dots, so each one that starts the path is tried. */
    const myr_property *nested = NULL;
    for (; list && path; list = list->next) {
        size_t length = strlen(list->name);
        if (strncmp(list->name, path, length) != 0)
            continue;
        if (path[length] == '\0')
            return list;
        if (path[length] == '.' && !nested)
            nested = myr_property_find(list->members, path + length + 1);
    }
    return nested;
}

double myr_property_number(const myr_property *list, const char *path, double otherwise) {
    const myr_property *found = myr_property_find(list, path);
    bool has_number =
        found && (found->kind == MYR_PROPERTY_NUMBER || found->kind == MYR_PROPERTY_BOOL);
    return has_number ? found->number : otherwise;
}

const char *myr_property_text(const myr_property *list, const char *path, const char *otherwise) {
    const myr_property *found = myr_property_find(list, path);
    bool has_text =
        found && (found->kind == MYR_PROPERTY_TEXT || found->kind == MYR_PROPERTY_FILE ||
                  found->kind == MYR_PROPERTY_OBJECT);
    return has_text ? found->text : otherwise;
}
