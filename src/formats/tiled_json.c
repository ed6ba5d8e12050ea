/* JSON to a tree, through Jansson. That keeps no positions but keeps the order of members, so its
 * values are walked in step with the text. It is not shown the arrays of cells. */
#include "formats/tiled_tree.h"

#include <string.h>

#define SPACE " \t\r\n"

typedef struct json_builder {
    myr_tree *tree;
    const char *at;
    myr_text_cursor cursor;
} json_builder;

static const char *skip_string(const char *at) {
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return at + (*at == '"');
}

/* If `key` starts `"data": [1, 2]`, the length of what is in the brackets, at `*cells`; else 0. */
static size_t find_cells(const char *key, const char **cells) {
    static const char data[] = "\"data\"";
    if (strncmp(key, data, sizeof data - 1) != 0)
        return 0;
    const char *at = key + sizeof data - 1;
    at += strspn(at, SPACE ":");
    if (*at != '[')
        return 0;
    *cells = ++at;
    size_t length = strcspn(at, "]\"[{}");
    return at[length] == ']' && strspn(at, SPACE) < length ? length : 0;
}

/* Spaces keep the positions in Jansson's errors right. */
static void blank_cells(char *text) {
    for (const char *at = strchr(text, '"'); at; at = strchr(skip_string(at), '"')) {
        const char *found = text;
        size_t length = find_cells(at, &found);
        char *cells = text + (found - text);
        for (size_t i = 0; i < length; i++)
            cells[i] = cells[i] == '\n' ? '\n' : ' ';
    }
}

static void skip_punctuation(json_builder *json) {
    json->at += strspn(json->at, SPACE ",:]}");
}

static void add_value(json_builder *json, const myr_node ***end, const char *key, json_t *value,
                      int depth);

static void add_members(json_builder *json, myr_node *node, json_t *value, int depth) {
    node->kind = json_is_array(value) ? MYR_NODE_LIST : MYR_NODE_RECORD;
    if (depth == MYR_MAX_TILED_DEPTH)
        myr_tree_fail_depth(json->tree, node->at);
    json->at++;
    const myr_node **end = &node->members;
    for (myr_json_item item = {value}; *json->tree->status == MYR_OK && myr_json_next(&item);)
        add_value(json, &end, item.key, item.value, depth + 1);
}

static void add_value(json_builder *json, const myr_node ***end, const char *key, json_t *value,
                      int depth) {
    skip_punctuation(json);
    const char *cells = NULL;
    size_t cells_length = key ? find_cells(json->at, &cells) : 0;
    if (key) {
        json->at = skip_string(json->at);
        skip_punctuation(json);
    }
    myr_tree *tree = json->tree;
    myr_node *node =
        myr_tree_add(tree, end, key ? key : "", myr_cursor_move(&json->cursor, json->at));
    if (!node)
        return;
    node->text_at.column++;
    if (cells_length) {
        node->kind = MYR_NODE_CELLS;
        node->text = myr_tree_copy(tree, cells, cells_length);
        json->at = cells + cells_length;
    } else if (json_is_array(value) || json_is_object(value)) {
        add_members(json, node, value, depth);
    } else if (json_is_string(value)) {
        node->kind = MYR_NODE_TEXT;
        node->text = myr_tree_copy(tree, json_string_value(value), json_string_length(value));
        json->at = skip_string(json->at);
    } else {
        size_t length = strcspn(json->at, SPACE ",]}");
        node->kind = json_is_number(value) ? MYR_NODE_NUMBER
                     : json_is_null(value) ? MYR_NODE_NULL
                                           : MYR_NODE_FLAG;
        node->text = myr_tree_copy(tree, json->at, length);
        json->at += length;
    }
}

void myr_tree_parse_json(myr_tree *tree, const myr_string *text) {
    myr_json parsed = {.env = text->env, .file = tree->file, .text.env = text->env};
    myr_string_append(&parsed.text, text->text, text->length);
    *tree->status = parsed.text.status;
    if (*tree->status == MYR_OK) {
        blank_cells(parsed.text.text);
        *tree->status = myr_json_parse_text(&parsed);
    }
    myr_string_free(&parsed.text);
    if (*tree->status == MYR_OK) {
        json_builder json = {tree, text->text, {text->text, {1, 1}}};
        const myr_node **end = &tree->root;
        add_value(&json, &end, NULL, parsed.root, 0);
    }
    myr_json_free(&parsed);
}
