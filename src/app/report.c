#include "app/report.h"

#include "app/options.h"
#include "app/system.h"
#include "base/clock.h"

#include <stdarg.h>
#include <stdio.h>

enum { FIRST_PROGRESS_MS = 500, PROGRESS_EVERY_MS = 100 };

void myr_report_log(void *user, const myr_diagnostic *diagnostic) {
    myr_report *report = user;
    report->exit_status = MYR_MAX(report->exit_status, myr_exit_status(diagnostic->status));
    myr_diagnostic named = *diagnostic;
    if (!named.file[0])
        snprintf(named.file, sizeof named.file, "%s", report->program);
    myr_report_clear_progress(report);
    myr_diagnostic_print(&named);
}

myr_status myr_report_fail(myr_report *report, myr_status status, const char *file,
                           const char *format, ...) {
    myr_diagnostic diagnostic = {.status = status};
    snprintf(diagnostic.file, sizeof diagnostic.file, "%s", file ? file : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(diagnostic.message, sizeof diagnostic.message, format, arguments);
    va_end(arguments);
    myr_report_log(report, &diagnostic);
    return status;
}

void myr_report_note(myr_report *report, const char *format, ...) {
    myr_report_clear_progress(report);
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", report->program);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void myr_report_progress(myr_report *report, const char *verb, uint64_t done, uint64_t total) {
    double now = myr_clock_ms();
    if (report->progress_at_ms == 0)
        report->progress_at_ms = now + FIRST_PROGRESS_MS;
    if (now < report->progress_at_ms || !myr_stderr_is_terminal())
        return;
    report->progress_at_ms = now + PROGRESS_EVERY_MS;
    myr_report_clear_progress(report);
    report->progress_width = fprintf(stderr, "%s: %s frame %llu of %llu", report->program, verb,
                                     (unsigned long long)done, (unsigned long long)total);
}

void myr_report_clear_progress(myr_report *report) {
    if (report->progress_width > 0)
        fprintf(stderr, "\r%*s\r", report->progress_width, "");
    report->progress_width = 0;
}
