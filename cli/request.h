/* The file that the user named, and how it is to be read and shown. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "app/options.h"
#include "scene/summary.h"

// clang-format off
#define CUT_FLAGS                                                                                  \
    {"--grid", "COLUMNSxROWS", "cut a picture into this many frames"},                             \
    {"--cell", "WxH", "cut a picture into frames of this size"},                                   \
    {"--margin", "PIXELS", "around the grid"},                                                     \
    {"--spacing", "PIXELS", "between the grid's cells"},                                           \
    {"--gaps", NULL, "cut a picture at its transparent gaps"},                                     \
    {"--min-gap", "PIXELS", "the same, but only at gaps this wide"}
#define LOOK_FLAGS                                                                                 \
    {"--animation", "NAME", "show only this animation of a sheet; 'all' plays every frame"},       \
    {"--filter", "KIND", "nearest (the default) or linear"}
// clang-format on

typedef struct file_request {
    const char *path;
    myr_sheet_desc sheet;
    bool is_cut;           /* a flag asks for a picture to be cut */
    const char *animation; /* null for everything */
    bool is_own_size;      /* it is written at one pixel a unit */
} file_request;

/* False after reporting bad usage. */
bool request_read(file_request *request, const myr_options *options);

/* Checks the file, without a GPU. The summary starts zeroed; free it even on failure. */
myr_status request_summarize(const file_request *request, myr_env *env, myr_summary *summary);

#endif
