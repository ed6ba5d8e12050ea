/* The compiler gives its diagnostics only as text, drawn for a terminal:
 *
 *     Shader validation error: Function [1] 'update' is invalid
 *       ┌─ label:3:1
 *     3 │ ╭ fn update() {
 *     4 │ │     let x = a + b;
 *       │ │             ^^^^^ naga::ir::Expression [2]
 *       = Operation Add can't work with …
 *
 * This finds the cause and the narrowest place in that. */
#include "gpu/shader.h"

#include <stdlib.h>
#include <string.h>

typedef struct finding {
    myr_string cause;
    uint32_t line, column;
    bool about_function;  /* the place first named is then only the function's */
    uint32_t quoted_line; /* the source line last shown */
    const char *quoted;   /* that line of the message */
} finding;

static uint32_t count_characters(const char *from, const char *to) {
    uint32_t count = 0;
    for (; from < to; from++)
        count += ((unsigned char)*from & 0xC0) != 0x80;
    return count;
}

/* The compiler's inner names, and what a user would say. */
static const char *const plainer[][2] = {
    {"Scalar { kind: Uint, width: 4 }", "u32"},
    {"Scalar { kind: Sint, width: 4 }", "i32"},
    {"Scalar { kind: Float, width: 4 }", "f32"},
    {"Scalar { kind: Bool, width: 1 }", "bool"},
    {"Vector { size: Bi, scalar:", "vec2 {"},
    {"Vector { size: Tri, scalar:", "vec3 {"},
    {"Vector { size: Quad, scalar:", "vec4 {"},
    {"Argument 0 value", "the first argument"},
    {"Argument 1 value", "the second argument"},
    {"Argument 2 value", "the third argument"},
    {"(of type", "a value (of type"},
    {"doesn't match the type", "has the wrong type"},
    {"note: ", ""},
};

/* The length of a reference to the compiler's own tables, " [12]" or " Some([3])"; else 0. */
static size_t handle_length(const char *text) {
    size_t open = strncmp(text, " Some([", 7) == 0 ? 7 : strncmp(text, " [", 2) == 0 ? 2 : 0;
    size_t digits = open ? strspn(text + open, "0123456789") : 0;
    return digits && text[open + digits] == ']' ? open + digits + (open == 7 ? 2 : 1) : 0;
}

static void append_plainly(myr_string *out, const char *text) {
    while (*text) {
        size_t used = MYR_MIN(handle_length(text), strlen(text));
        for (size_t i = 0; !used && i < MYR_COUNT_OF(plainer); i++) {
            if (strncmp(text, plainer[i][0], strlen(plainer[i][0])) == 0) {
                myr_string_printf(out, "%s", plainer[i][1]);
                used = strlen(plainer[i][0]);
            }
        }
        if (!used)
            myr_string_append(out, text, ++used);
        text += used;
    }
}

static void add_cause(finding *found, const char *text) {
    myr_string plain = {.env = found->cause.env};
    append_plainly(&plain, text + strspn(text, " ^"));
    bool says_nothing = plain.length == 0 || strcmp(plain.text, "Expression is invalid") == 0 ||
                        strcmp(plain.text, "Call to is invalid") == 0 ||
                        strcmp(plain.text, "see msg") == 0;
    if (!says_nothing && !(found->cause.text && strstr(found->cause.text, plain.text)))
        myr_string_printf(&found->cause, "%s%s", found->cause.length ? ": " : "", plain.text);
    myr_string_free(&plain);
}

static const char *source_line(const myr_assembly *assembly, uint32_t line) {
    const char *text = assembly->code.text;
    for (; line > 1 && strchr(text, '\n'); line--)
        text = strchr(text, '\n') + 1;
    return text;
}

/* The quoted line and the source end alike, whatever the compiler drew in the margin. */
static void read_caret(finding *found, const myr_assembly *assembly, const char *line,
                       const char *caret) {
    const char *source = source_line(assembly, found->quoted_line);
    uint32_t source_length = count_characters(source, source + strcspn(source, "\r\n"));
    uint32_t quoted_length = count_characters(found->quoted, strchr(found->quoted, '\0'));
    uint32_t from_end = quoted_length - count_characters(line, caret);
    if (from_end <= source_length) {
        found->line = found->quoted_line;
        found->column = source_length - from_end + 1;
    }
}

static void read_line(finding *found, const myr_assembly *assembly, char *line) {
    const char *text = line + strspn(line, " ");
    const char *heading = strstr(text, " error: ");
    const char *caret = strchr(text, '^');
    if (*text >= '0' && *text <= '9' && strstr(text, "│")) {
        found->quoted_line = (uint32_t)strtoul(text, NULL, 10);
        found->quoted = line;
    } else if (strstr(text, "┌─") == text && strchr(text, ':')) {
        char *end = NULL;
        found->line = (uint32_t)strtoul(strchr(text, ':') + 1, &end, 10);
        found->column = *end ? (uint32_t)strtoul(end + 1, NULL, 10) : 0;
    } else if (caret && found->quoted) {
        if (!strstr(caret, "naga::"))
            add_cause(found, caret);
        if (found->about_function && !strstr(line, "╰"))
            read_caret(found, assembly, line, caret);
    } else if (*text == '=') {
        add_cause(found, text + 1);
    } else if (heading && !found->cause.length) {
        found->about_function = strstr(text, "validation error") != NULL;
        add_cause(found, heading + strlen(" error: "));
    }
}

myr_status myr_assembly_report(const myr_assembly *assembly, const char *message) {
    myr_env *env = assembly->code.env;
    char *lines = myr_copy_string(env, message);
    if (!lines)
        return MYR_ERROR_MEMORY;
    finding found = {.cause.env = env};
    for (char *line = lines; *line;) {
        char *end = line + strcspn(line, "\n");
        char *next = *end ? end + 1 : end;
        *end = '\0';
        read_line(&found, assembly, line);
        line = next;
    }
    myr_line_origin origin = {assembly->origins.items[0].part, 0};
    if (found.line > 0)
        origin = assembly->origins.items[MYR_MIN(found.line, assembly->origins.count) - 1];
    myr_fail_at(env, MYR_ERROR_SHADER, origin.part->name, origin.line, found.column, "%s",
                found.cause.length ? found.cause.text : message);
    myr_string_free(&found.cause);
    myr_free(env, lines);
    return MYR_ERROR_SHADER;
}
