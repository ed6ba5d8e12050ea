/* What an app says on standard error, and the exit status that follows from it. */
#ifndef MYR_APP_REPORT_H
#define MYR_APP_REPORT_H

#include "base/env.h"

typedef struct myr_report {
    const char *program;
    int exit_status;       /* of the first error, or of a lost device */
    double progress_at_ms; /* when progress may next be shown; 0 before the first */
    int progress_width;    /* of the line that is on the terminal */
} myr_report;

/* A myr_log_fn; `user` is the report. */
void myr_report_log(void *user, const myr_diagnostic *diagnostic);

/* Returns `status`, which is MYR_OK for a warning. `file` may be null. */
myr_status myr_report_fail(myr_report *report, myr_status status, const char *file,
                           const char *format, ...) MYR_PRINTF(4);

void myr_report_note(myr_report *report, const char *format, ...) MYR_PRINTF(2);

/* Shown only on a terminal, once the work has gone on for a while. */
void myr_report_progress(myr_report *report, const char *verb, uint64_t done, uint64_t total);
void myr_report_clear_progress(myr_report *report);

#endif
