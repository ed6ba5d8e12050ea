#include "formats/json.h"

#include "formats/stand_in.h"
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

myr_status myr_json_parse(myr_env *env, const char *file, myr_bytes bytes, myr_json *json) {
    *json = (myr_json){.env = env, .file = file, .text.env = env};
    if (bytes.size > MYR_MAX_JSON_BYTES)
        return myr_fail_at(env, MYR_ERROR_LIMIT, file, 0, 0,
                           "the JSON is larger than the limit of %zu bytes", MYR_MAX_JSON_BYTES);
    const char *stand_in = myr_describe_stand_in(bytes);
    if (stand_in)
        return myr_fail_at(env, MYR_ERROR_FORMAT, file, 0, 0, "not a JSON file: %s", stand_in);
    MYR_TRY(myr_string_append_text_file(&json->text, bytes));
    return myr_json_parse_text(json);
}

myr_status myr_json_parse_text(myr_json *json) {
    /* A repeated key would lose a frame, and shift every later one's number. */
    json_error_t error = {0};
    json->root = json_loadb(json->text.text, json->text.length,
                            JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
    return json->root ? MYR_OK : report_syntax(json->env, json->file, &error);
}

myr_status myr_json_read(myr_env *env, const char *path, myr_json *json) {
    *json = (myr_json){.text.env = env};
    myr_bytes bytes;
    MYR_TRY(myr_file_read(env, path, MYR_MAX_JSON_BYTES, &bytes));
    myr_status status = myr_json_parse(env, path, bytes, json);
    myr_bytes_free(env, &bytes);
    return status;
}

void myr_json_free(myr_json *json) {
    json_decref(json->root);
    json->root = NULL;
    myr_string_free(&json->text);
}

myr_status myr_json_fail(const myr_json_part *part, json_t *value, const char *path,
                         const char *format, ...) {
    char subject[448] = "";
    if (part->kind)
        snprintf(subject, sizeof subject, "%s \"%.400s\": ", part->kind, part->name);
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    myr_json_position at = myr_json_locate(part->json, value, path);
    return myr_fail_at(part->json->env, MYR_ERROR_FORMAT, part->json->file, at.line, at.column,
                       "%s%s", subject, cause);
}

bool myr_json_next(myr_json_item *item) {
    if (json_is_object(item->container)) {
        item->iterator = item->count ? json_object_iter_next(item->container, item->iterator)
                                     : json_object_iter(item->container);
        item->key = json_object_iter_key(item->iterator);
        item->value = json_object_iter_value(item->iterator);
    } else {
        item->value = json_array_get(item->container, item->count);
    }
    item->count++;
    return item->value != NULL;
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

static myr_status refuse(const myr_json_part *part, json_t *object, const char *path,
                         const char *expected) {
    const json_t *value = myr_json_at(object, path);
    if (!value)
        return myr_json_fail(part, object, path, "\"%s\" is missing", path);
    if (json_is_string(value))
        return myr_json_fail(part, object, path, "\"%s\" is \"%.100s\", but must be %s", path,
                             json_string_value(value), expected);
    return myr_json_fail(part, object, path, "\"%s\" must be %s", path, expected);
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

myr_status myr_json_number(const myr_json_part *part, json_t *object, const char *path,
                           double least, double most, double *number) {
    *number = to_number(myr_json_at(object, path));
    if (isnan(*number))
        return refuse(part, object, path, "a number");
    if (*number < least || *number > most)
        return myr_json_fail(part, object, path, "\"%s\" is %.10g, but must be from %.10g to %.10g",
                             path, *number, least, most);
    return MYR_OK;
}

myr_status myr_json_whole(const myr_json_part *part, json_t *object, const char *path,
                          uint32_t most, uint32_t *number) {
    double real = 0;
    MYR_TRY(myr_json_number(part, object, path, 0, most, &real));
    *number = (uint32_t)round(real);
    return MYR_OK;
}

myr_status myr_json_text(const myr_json_part *part, json_t *object, const char *path,
                         const char **text) {
    json_t *value = myr_json_at(object, path);
    *text = json_is_string(value) ? json_string_value(value) : "";
    return json_is_string(value) ? MYR_OK : refuse(part, object, path, "a string");
}

myr_status myr_json_flag(const myr_json_part *part, json_t *object, const char *path, bool *flag) {
    json_t *value = myr_json_at(object, path);
    if (!value)
        return MYR_OK;
    const char *word = json_is_string(value) ? json_string_value(value) : "";
    *flag = json_is_true(value) || strcmp(word, "true") == 0 || to_number(value) == 1;
    if (*flag || json_is_false(value) || strcmp(word, "false") == 0 || to_number(value) == 0)
        return MYR_OK;
    return refuse(part, object, path, "true or false");
}

myr_status myr_json_array(const myr_json_part *part, json_t *object, const char *path,
                          json_t **array) {
    *array = myr_json_at(object, path);
    return !*array || json_is_array(*array) ? MYR_OK : refuse(part, object, path, "an array");
}
