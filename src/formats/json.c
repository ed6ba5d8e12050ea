#include "formats/json.h"

#include "formats/unicode.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

static myr_status report_syntax(myr_env *env, const char *file, const json_error_t *error) {
    enum json_error_code code = json_error_code(error);
    const char *advice = "";
    if (code == json_error_invalid_utf8)
        advice = "; save the file as UTF-8";
    else if (code == json_error_premature_end_of_input)
        advice = "; the file is cut short";
    else if (code == json_error_duplicate_key)
        advice = "; give each its own name";
    return myr_fail_at(env, code == json_error_out_of_memory ? MYR_ERROR_MEMORY : MYR_ERROR_FORMAT,
                       file, (uint32_t)MYR_MAX(error->line, 0), (uint32_t)MYR_MAX(error->column, 0),
                       "invalid JSON: %s%s", error->text, advice);
}

myr_status myr_json_parse(myr_env *env, const char *file, myr_bytes bytes, json_t **root) {
    *root = NULL;
    myr_string text = {.env = env};
    myr_status status = myr_string_append_text_file(&text, bytes);
    if (status == MYR_OK) {
        /* A repeated key would lose a frame, and shift every later one's number. */
        json_error_t error = {0};
        *root = json_loadb(text.text, text.length, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES,
                           &error);
        status = *root ? MYR_OK : report_syntax(env, file, &error);
    }
    myr_string_free(&text);
    return status;
}

myr_status myr_json_read(myr_env *env, const char *path, json_t **root) {
    myr_bytes bytes;
    MYR_TRY(myr_file_read(env, path, MYR_MAX_JSON_BYTES, &bytes));
    myr_status status = myr_json_parse(env, path, bytes, root);
    myr_bytes_free(env, &bytes);
    return status;
}

myr_status myr_json_fail(const myr_json_place *place, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!place->kind)
        return myr_fail_at(place->env, MYR_ERROR_FORMAT, place->file, 0, 0, "%s", cause);
    return myr_fail_at(place->env, MYR_ERROR_FORMAT, place->file, 0, 0, "%s \"%.400s\": %s",
                       place->kind, place->name, cause);
}

json_t *myr_json_at(json_t *object, const char *path) {
    for (;;) {
        size_t length = strcspn(path, ".");
        object = json_object_getn(object, path, length);
        if (!path[length])
            return json_is_null(object) ? NULL : object;
        path += length + 1;
    }
}

static myr_status refuse(const myr_json_place *place, const char *path, const json_t *value,
                         const char *expected) {
    if (!value)
        return myr_json_fail(place, "\"%s\" is missing", path);
    if (json_is_string(value))
        return myr_json_fail(place, "\"%s\" is \"%.100s\", but must be %s", path,
                             json_string_value(value), expected);
    return myr_json_fail(place, "\"%s\" must be %s", path, expected);
}

/* Through Jansson, which unlike strtod ignores the locale. NaN if it is no number. */
static double to_number(const json_t *value) {
    if (!json_is_string(value))
        return json_is_number(value) ? json_number_value(value) : (double)NAN;
    json_t *parsed = json_loads(json_string_value(value), JSON_DECODE_ANY, NULL);
    double number = json_is_number(parsed) ? json_number_value(parsed) : (double)NAN;
    json_decref(parsed);
    return number;
}

myr_status myr_json_number(const myr_json_place *place, json_t *object, const char *path,
                           double least, double most, double *number) {
    json_t *value = myr_json_at(object, path);
    *number = to_number(value);
    if (isnan(*number))
        return refuse(place, path, value, "a number");
    if (*number < least || *number > most)
        return myr_json_fail(place, "\"%s\" is %.10g, but must be from %.10g to %.10g", path,
                             *number, least, most);
    return MYR_OK;
}

myr_status myr_json_whole(const myr_json_place *place, json_t *object, const char *path,
                          uint32_t most, uint32_t *number) {
    double real = 0;
    MYR_TRY(myr_json_number(place, object, path, 0, most, &real));
    *number = (uint32_t)round(real);
    return MYR_OK;
}

myr_status myr_json_text(const myr_json_place *place, json_t *object, const char *path,
                         const char **text) {
    json_t *value = myr_json_at(object, path);
    *text = json_is_string(value) ? json_string_value(value) : "";
    return json_is_string(value) ? MYR_OK : refuse(place, path, value, "a string");
}

myr_status myr_json_flag(const myr_json_place *place, json_t *object, const char *path,
                         bool *flag) {
    json_t *value = myr_json_at(object, path);
    if (!value)
        return MYR_OK;
    const char *word = json_is_string(value) ? json_string_value(value) : "";
    *flag = json_is_true(value) || strcmp(word, "true") == 0 || to_number(value) == 1;
    if (*flag || json_is_false(value) || strcmp(word, "false") == 0 || to_number(value) == 0)
        return MYR_OK;
    return refuse(place, path, value, "true or false");
}

myr_status myr_json_array(const myr_json_place *place, json_t *object, const char *path,
                          json_t **array) {
    *array = myr_json_at(object, path);
    return !*array || json_is_array(*array) ? MYR_OK : refuse(place, path, *array, "an array");
}
