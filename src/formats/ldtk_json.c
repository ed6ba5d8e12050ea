/* The kinds of member that LDtk's JSON is made of. */
#include "formats/ldtk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

myr_status myr_ldtk_number(const myr_json_part *part, json_t *object, const char *key, double least,
                           double most, double *number) {
    return myr_json_at(object, key) ? myr_json_number(part, object, key, least, most, number)
                                    : MYR_OK;
}

bool myr_ldtk_parse_color(const char *text, myr_color *color) {
    if (!text || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7])
        return false;
    *color = myr_rgb((uint32_t)strtoul(text + 1, NULL, 16));
    return true;
}

myr_status myr_ldtk_color(const myr_json_part *part, json_t *object, const char *key,
                          myr_color *color) {
    const json_t *value = myr_json_at(object, key);
    if (!value || myr_ldtk_parse_color(json_string_value(value), color))
        return MYR_OK;
    return myr_json_fail(part, object, key, "\"%s\" must be a colour such as \"#40A0FF\"", key);
}

myr_status myr_ldtk_text(myr_map_model *model, const myr_json_part *part, json_t *object,
                         const char *key, const char **text) {
    if (!myr_json_at(object, key))
        return MYR_OK;
    const char *found = NULL;
    MYR_TRY(myr_json_text(part, object, key, &found));
    found = myr_model_text(model, found);
    if (!found)
        return MYR_ERROR_MEMORY;
    *text = found;
    return MYR_OK;
}

myr_status myr_ldtk_numbers(const myr_json_part *part, json_t *object, const char *key,
                            size_t count, double *numbers) {
    const json_t *array = myr_json_at(object, key);
    if (!array)
        return myr_json_fail(part, object, key, "\"%s\" is missing", key);
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(array, i);
        if (json_array_size(array) != count || !json_is_number(item))
            return myr_json_fail(part, object, key, "\"%s\" must be an array of %zu numbers", key,
                                 count);
        numbers[i] = json_number_value(item);
        if (fabs(numbers[i]) > MYR_LDTK_MOST_PIXELS)
            return myr_json_fail(part, object, key, "\"%s\" holds %.10g, past the limit of %.0f",
                                 key, numbers[i], MYR_LDTK_MOST_PIXELS);
    }
    return MYR_OK;
}

myr_status myr_ldtk_objects(const myr_json_part *part, json_t *object, const char *key,
                            json_t **array) {
    MYR_TRY(myr_json_array(part, object, key, array));
    for (myr_json_item item = {*array}; myr_json_next(&item);)
        if (!json_is_object(item.value))
            return myr_json_fail(part, object, key, "item %zu of \"%s\" must be an object",
                                 item.count, key);
    return MYR_OK;
}
