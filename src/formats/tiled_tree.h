/* One of Tiled's files as a tree, alike for XML and JSON, so that one reader serves both. An
 * attribute is a member like any other. Cells stay as text, since a node for each would cost
 * twenty times the grid.
 *
 * Only the first fault is reported. It sets `*status`, after which lists are empty and every value
 * is its default, so that a reader need check only before it relies on one. */
#ifndef MYR_FORMATS_TILED_TREE_H
#define MYR_FORMATS_TILED_TREE_H

#include "base/text.h"
#include "formats/json.h"
#include "formats/map.h"

#define MYR_MAX_TILED_BYTES ((size_t)1 << 30)
#define MYR_MAX_TILED_DEPTH 256

typedef enum myr_node_kind {
    MYR_NODE_RECORD = 0, /* an element, or an object */
    MYR_NODE_LIST,
    MYR_NODE_TEXT,
    MYR_NODE_NUMBER, /* this and the rest are only in JSON */
    MYR_NODE_FLAG,
    MYR_NODE_NULL,
    MYR_NODE_CELLS /* the array of numbers called "data" */
} myr_node_kind;

typedef struct myr_node {
    const struct myr_tree *tree;
    const struct myr_node *members, *next;
    const char *name; /* "" in a list */
    const char *text; /* a value, or what an element without elements holds; not null */
    myr_json_position at, text_at;
    myr_node_kind kind;
    bool has_cell_elements; /* <tile gid="…"/>, which `text` lists with commas */
} myr_node;

/* Give `storage.env`, `status` and `file`, which must last. */
typedef struct myr_tree {
    myr_map_model storage; /* for its arena */
    myr_status *status;
    const char *file;
    bool is_xml;
    const myr_node *root;
} myr_tree;

/* Tells XML from JSON by content. Returns the root record, or null. Free the tree either way. */
const myr_node *myr_tree_parse(myr_tree *tree, myr_bytes bytes);
void myr_tree_free(myr_tree *tree);

/* ---- For the two parsers ---- */

/* A place in a text, which only moves on. */
typedef struct myr_text_cursor {
    const char *at;
    myr_json_position position;
} myr_text_cursor;

myr_json_position myr_cursor_move(myr_text_cursor *cursor, const char *to);

void myr_tree_parse_xml(myr_tree *tree, const myr_string *text);
void myr_tree_parse_json(myr_tree *tree, const myr_string *text);

/* Appends where `*end` points, and moves it on. Null on failure. */
myr_node *myr_tree_add(myr_tree *tree, const myr_node ***end, const char *name,
                       myr_json_position at);

/* A terminated copy; "" on failure. */
const char *myr_tree_copy(myr_tree *tree, const char *text, size_t length);

void myr_tree_fail(const myr_tree *tree, myr_status status, myr_json_position at,
                   const char *format, ...) MYR_PRINTF(4);
void myr_tree_fail_depth(const myr_tree *tree, myr_json_position at);

/* ---- Reading. `record` may be null, and then has no members. ---- */

#define myr_node_fail(node, ...)                                                                   \
    myr_tree_fail((node)->tree, MYR_ERROR_FORMAT, (node)->at, __VA_ARGS__)

static inline myr_file_place myr_node_place(const myr_node *node) {
    return (myr_file_place){node->tree->file, node->at.line, node->at.column};
}

/* Where a character of a node's text is. */
myr_json_position myr_node_locate(const myr_node *node, const char *character);

/* Null if it is missing, or is JSON's null. For the second that is a fault. */
const myr_node *myr_node_find(const myr_node *record, const char *name);
const myr_node *myr_node_require(const myr_node *record, const char *name);

/* A member that must be a record if it is there. */
const myr_node *myr_node_record(const myr_node *record, const char *name);

/* Walks the elements of one name (of any, if it is null), or else the records in a JSON member:
 * for (myr_node_walk set = {map, "tileset", "tilesets"}; myr_node_next(&set);) */
typedef struct myr_node_walk {
    const myr_node *record;
    const char *element, *member;
    const myr_node *node;
} myr_node_walk;

bool myr_node_next(myr_node_walk *walk);

/* Whatever the locale. Returns the end of the number, or null if there is none. */
const char *myr_parse_decimal(const char *text, double *number);

/* The same for a cell, which is whole and fits 32 bits. */
const char *myr_parse_cell(const char *text, uint32_t *cell);

/* Each gives `otherwise` for a null value and, but for the first, an empty one. */
const char *myr_value_text(const myr_node *value, const char *otherwise);
double myr_value_number(const myr_node *value, double least, double most, double otherwise);
int64_t myr_value_whole(const myr_node *value, int64_t least, int64_t most, int64_t otherwise);
bool myr_value_flag(const myr_node *value, bool otherwise);
myr_color myr_value_color(const myr_node *value, myr_color otherwise);

/* Which of the `words`, that have ", " between them, it is. The first is the default. */
uint32_t myr_value_choice(const myr_node *value, const char *words);

#endif
