/* What the program does with each kind of file. A new kind fills in a file_kind, and is listed in
 * kind.c. */
#ifndef CLI_KIND_H
#define CLI_KIND_H

#include "request.h"

#include <myriad/text.h>

#include <jansson.h>

/* A loaded file: what is drawn, and all that was made for it. Any id may be null. */
typedef struct file_scene {
    myr_layer layer;
    myr_image image;
    myr_sheet sheet;
    myr_map map;
    myr_grid grid;
    myr_palette palette;
} file_scene;

typedef struct scene_source {
    const file_request *request;
    const myr_summary *summary;
    myr_font label_font; /* null where nothing is to be labelled */
} scene_source;

typedef struct file_kind {
    const char *name;
    /* The scene's own size in pixels. It starts at the summary's corner. */
    myr_vec2 (*measure)(const scene_source *source);
    /* Fills the scene's layer. False with the error logged on failure. */
    bool (*build)(file_scene *scene, const scene_source *source);
    /* For `check`: print the summary after the file's name, and add its members to JSON. */
    void (*print)(const myr_summary *summary);
    void (*describe)(const myr_summary *summary, json_t *object);
} file_kind;

extern const file_kind image_kind, sheet_kind, map_kind, grid_kind;

/* For a summary that was made without error. */
const file_kind *kind_of(const file_request *request, const myr_summary *summary);

/* On failure the error is logged, and nothing is left. */
bool scene_create(file_scene *scene, myr_context *context, const scene_source *source);
void scene_destroy(file_scene *scene);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* A JSON string, even from a name that is not UTF-8. */
json_t *json_text(const char *text);

#endif
