#include "base/env.h"

#include <stdarg.h>
#include <stdio.h>

void myr_diagnostic_print(const myr_diagnostic *diagnostic) {
    if (!diagnostic)
        return;
    char place[32] = "";
    if (diagnostic->line && diagnostic->column)
        snprintf(place, sizeof place, ":%u:%u", diagnostic->line, diagnostic->column);
    else if (diagnostic->line)
        snprintf(place, sizeof place, ":%u", diagnostic->line);
    fprintf(stderr, "%s%s: %s: %s\n", diagnostic->file[0] ? diagnostic->file : "myriad", place,
            diagnostic->status == MYR_OK ? "warning" : "error", diagnostic->message);
}

static MYR_PRINTF_LIST(4) void report(myr_env *env, myr_diagnostic diagnostic, const char *file,
                                      const char *format, va_list arguments) {
    snprintf(diagnostic.file, sizeof diagnostic.file, "%s", file ? file : "");
    vsnprintf(diagnostic.message, sizeof diagnostic.message, format, arguments);
    if (diagnostic.status != MYR_OK)
        env->error = diagnostic;
    if (env->log)
        env->log(env->user, &diagnostic);
    else
        myr_diagnostic_print(&diagnostic);
}

myr_status myr_fail(myr_env *env, myr_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(env, (myr_diagnostic){.status = status}, NULL, format, arguments);
    va_end(arguments);
    return status;
}

myr_status myr_fail_at(myr_env *env, myr_status status, const char *file, uint32_t line,
                       uint32_t column, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(env, (myr_diagnostic){.status = status, .line = line, .column = column}, file, format,
           arguments);
    va_end(arguments);
    return status;
}

void myr_warn(myr_env *env, const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(env, (myr_diagnostic){.status = MYR_OK}, file, format, arguments);
    va_end(arguments);
}
