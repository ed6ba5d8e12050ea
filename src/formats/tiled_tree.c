#include "formats/tiled_tree.h"

#include "formats/stand_in.h"
#include "formats/unicode.h"

#include <stdarg.h>
#include <string.h>

static void parse_text(myr_tree *tree, const myr_string *text) {
    const char *start = text->text + strspn(text->text, " \t\r\n");
    tree->is_xml = *start == '<';
    if (tree->is_xml)
        myr_tree_parse_xml(tree, text);
    else if (*start == '{')
        myr_tree_parse_json(tree, text);
    else
        myr_tree_fail(tree, MYR_ERROR_FORMAT,
                      myr_cursor_move(&(myr_text_cursor){text->text, {1, 1}}, start),
                      "not a Tiled file: it starts like neither XML nor a JSON object");
}

const myr_node *myr_tree_parse(myr_tree *tree, myr_bytes bytes) {
    const myr_json_position nowhere = {0, 0};
    /* A map's first line may name a picture called html.png. */
    const char *stand_in = myr_tiled_recognizes(bytes) ? NULL : myr_describe_stand_in(bytes);
    if (stand_in)
        myr_tree_fail(tree, MYR_ERROR_FORMAT, nowhere, "not a Tiled file: %s", stand_in);
    if (bytes.size > MYR_MAX_TILED_BYTES)
        myr_tree_fail(tree, MYR_ERROR_LIMIT, nowhere,
                      "the file is larger than the limit of %zu bytes", MYR_MAX_TILED_BYTES);
    myr_string text = {.env = tree->storage.env};
    if (*tree->status == MYR_OK)
        *tree->status = myr_string_append_text_file(&text, bytes);
    if (*tree->status == MYR_OK)
        parse_text(tree, &text);
    myr_string_free(&text);
    return *tree->status == MYR_OK ? tree->root : NULL;
}

void myr_tree_free(myr_tree *tree) {
    myr_model_free(&tree->storage);
}

myr_json_position myr_cursor_move(myr_text_cursor *cursor, const char *to) {
    myr_json_position position = cursor->position;
    const char *at = cursor->at;
    for (; at < to; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
            position = (myr_json_position){position.line + 1, 1};
        else
            position.column += (*at & 0xC0) != 0x80;
    }
    *cursor = (myr_text_cursor){at, position};
    return position;
}

static void *allocate(myr_tree *tree, size_t size) {
    if (*tree->status != MYR_OK)
        return NULL;
    void *memory = myr_model_allocate(&tree->storage, 1, size);
    if (!memory)
        *tree->status = MYR_ERROR_MEMORY;
    return memory;
}

const char *myr_tree_copy(myr_tree *tree, const char *text, size_t length) {
    char *copy = length ? allocate(tree, length + 1) : NULL;
    return copy ? memcpy(copy, text, length) : "";
}

myr_node *myr_tree_add(myr_tree *tree, const myr_node ***end, const char *name,
                       myr_json_position at) {
    name = myr_tree_copy(tree, name, strlen(name));
    myr_node *node = allocate(tree, sizeof *node);
    if (!node)
        return NULL;
    *node = (myr_node){.tree = tree, .name = name, .text = "", .at = at, .text_at = at};
    **end = node;
    *end = &node->next;
    return node;
}

void myr_tree_fail(const myr_tree *tree, myr_status status, myr_json_position at,
                   const char *format, ...) {
    if (*tree->status != MYR_OK)
        return;
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    *tree->status =
        myr_fail_at(tree->storage.env, status, tree->file, at.line, at.column, "%s", cause);
}

void myr_tree_fail_depth(const myr_tree *tree, myr_json_position at) {
    myr_tree_fail(tree, MYR_ERROR_LIMIT, at, "this is nested deeper than the limit of %d",
                  MYR_MAX_TILED_DEPTH);
}

myr_json_position myr_node_locate(const myr_node *node, const char *character) {
    return myr_cursor_move(&(myr_text_cursor){node->text, node->text_at}, character);
}

const myr_node *myr_node_find(const myr_node *record, const char *name) {
    if (!record || *record->tree->status != MYR_OK)
        return NULL;
    for (const myr_node *member = record->members; member; member = member->next)
        if (strcmp(member->name, name) == 0)
            return member->kind == MYR_NODE_NULL ? NULL : member;
    return NULL;
}

const myr_node *myr_node_require(const myr_node *record, const char *name) {
    const myr_node *member = myr_node_find(record, name);
    if (member && (member->kind != MYR_NODE_TEXT || member->text[0]))
        return member;
    if (member)
        myr_node_fail(member, "\"%s\" is empty", name);
    else if (record)
        myr_node_fail(record, "\"%s\" is missing", name);
    return NULL;
}

const myr_node *myr_node_record(const myr_node *record, const char *name) {
    const myr_node *member = myr_node_find(record, name);
    if (!member || member->kind == MYR_NODE_RECORD)
        return member;
    myr_node_fail(member, "\"%s\" must be %s", name,
                  member->tree->is_xml ? "an element" : "an object");
    return NULL;
}

static const myr_node *first_candidate(const myr_node_walk *walk) {
    if (walk->record && walk->record->tree->is_xml)
        return walk->record->members;
    const myr_node *list = myr_node_find(walk->record, walk->member);
    if (list && list->kind != MYR_NODE_LIST && list->kind != MYR_NODE_RECORD)
        myr_node_fail(list, "\"%s\" must be an array", walk->member);
    return list ? list->members : NULL;
}

bool myr_node_next(myr_node_walk *walk) {
    const myr_node *node = walk->node ? walk->node->next : first_candidate(walk);
    for (; node && *node->tree->status == MYR_OK; node = node->next) {
        bool is_xml = node->tree->is_xml;
        if (node->kind == MYR_NODE_RECORD &&
            (!is_xml || !walk->element || strcmp(node->name, walk->element) == 0)) {
            walk->node = node;
            return true;
        }
        if (!is_xml)
            myr_node_fail(node, "each of \"%s\" must be an object", walk->member);
    }
    return false;
}
