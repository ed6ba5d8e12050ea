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
    uint32_t quoted_line; /* the source line last shown */
    const char *quoted;   /* that line of the message */
} finding;

static uint32_t count_characters(const char *from, const char *to) {
    uint32_t count = 0;
    for (; from < to; from++)
        count += ((unsigned char)*from & 0xC0) != 0x80;
    return count;
}

static void add_cause(finding *found, const char *text) {
    text += strspn(text, " ");
    if (*text && !(found->cause.text && strstr(found->cause.text, text)))
        myr_string_printf(&found->cause, "%s%s", found->cause.length ? ": " : "", text);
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
        bool about_syntax = !strstr(caret, "naga::");
        if (about_syntax)
            add_cause(found, caret + strspn(caret, "^"));
        else if (!strstr(line, "╰"))
            read_caret(found, assembly, line, caret);
    } else if (*text == '=') {
        add_cause(found, text + 1);
    } else if (heading && !found->cause.length) {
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
