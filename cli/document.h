/* The file being shown: its latest summary, and whether it or what it names has changed since. */
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include "request.h"

typedef struct file_document {
    file_request request;
    myr_env env;
    myr_summary summary;
    uint64_t read_stamp, seen_stamp; /* of its files: when they were read, and at the last look */
    double looked_ms;
} file_document;

/* Renews the summary. False with the error printed if the file would not load. */
bool document_read(file_document *document);

/* True once its files have changed and then kept still, so that a slow save is read whole. */
bool document_has_changed(file_document *document);

void document_free(file_document *document);

#endif
