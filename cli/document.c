#include "document.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"

#include <math.h>

enum { LOOK_EVERY_MS = 150 };

/* Loading the file will give the warnings. */
static void print_errors(void *user, const myr_diagnostic *diagnostic) {
    (void)user;
    if (diagnostic->status != MYR_OK)
        myr_diagnostic_print(diagnostic);
}

static uint64_t stamp_files(const char *path, const myr_summary *summary) {
    /* Mixed at once, since the list may name it again, and two equal values would cancel. */
    uint64_t stamp = myr_hash_mix(0, myr_file_stamp(path));
    for (size_t i = 0; i < summary->files.count; i++)
        stamp = myr_hash_mix(stamp, myr_file_stamp(summary->files.items[i]));
    return stamp;
}

bool document_read(file_document *document) {
    const char *path = document->request.path;
    myr_summary old = document->summary;
    uint64_t before = stamp_files(path, &old);
    document->env.log = print_errors;
    document->summary = (myr_summary){0};
    myr_status status = request_summarize(&document->request, &document->env, &document->summary);
    document->read_stamp = document->seen_stamp = stamp_files(path, &document->summary);
    if (stamp_files(path, &old) != before)
        document->read_stamp = ~document->seen_stamp; /* it changed while it was being read */
    myr_summary_free(&document->env, &old);
    return status == MYR_OK;
}

bool document_has_changed(file_document *document) {
    double now = myr_clock_ms();
    if (fabs(now - document->looked_ms) < LOOK_EVERY_MS)
        return false;
    document->looked_ms = now;
    uint64_t previous = document->seen_stamp;
    document->seen_stamp = stamp_files(document->request.path, &document->summary);
    return document->seen_stamp == previous && document->seen_stamp != document->read_stamp;
}

void document_free(file_document *document) {
    myr_summary_free(&document->env, &document->summary);
}
