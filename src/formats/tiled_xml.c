/* XML to a tree, through Expat. No entity is expanded, and no other file is opened. */
#include "formats/tiled_tree.h"
#include "formats/unicode.h"

#include <expat.h>
#include <string.h>

#define SPACE " \t\r\n"

/* Expat copies what it is given, so a large file goes in pieces. */
#define PIECE_BYTES ((size_t)16 << 20)

typedef struct open_element {
    myr_node *node;
    const myr_node **end; /* of its members */
    bool has_elements;
} open_element;

typedef struct xml_builder {
    myr_tree *tree;
    XML_Parser expat;
    const char *source;
    myr_text_cursor cursor;
    myr_string content;
    open_element open[MYR_MAX_TILED_DEPTH + 1]; /* the first holds the root */
    size_t depth;
    size_t depth_in_cell;
} xml_builder;

static const char *event_start(const xml_builder *xml) {
    return xml->source + MYR_MAX(XML_GetCurrentByteIndex(xml->expat), 0);
}

static myr_json_position event_position(xml_builder *xml) {
    return myr_cursor_move(&xml->cursor, event_start(xml));
}

/* Expat may call a handler or two more after it is stopped. */
static bool has_stopped(xml_builder *xml) {
    if (*xml->tree->status == MYR_OK)
        *xml->tree->status = xml->content.status;
    if (*xml->tree->status == MYR_OK)
        return false;
    XML_StopParser(xml->expat, XML_FALSE);
    return true;
}

static bool is_cell(const myr_node *parent, const char *name) {
    return parent && strcmp(name, "tile") == 0 &&
           (strcmp(parent->name, "data") == 0 || strcmp(parent->name, "chunk") == 0);
}

static void add_cell(xml_builder *xml, myr_node *parent, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "gid") == 0 && attributes[1][0])
            gid = attributes[1];
    uint32_t cell = 0;
    const char *end = myr_parse_cell(gid, &cell);
    if (!end || *end)
        myr_tree_fail(xml->tree, MYR_ERROR_FORMAT, event_position(xml),
                      "\"gid\" is \"%.100s\", but must be a whole number from 0 to %u", gid,
                      UINT32_MAX);
    parent->has_cell_elements = true;
    myr_string_append(&xml->content, gid, strlen(gid));
    myr_string_append(&xml->content, ",", 1);
}

/* Expat gives attributes no positions, but it gives them in order, and has checked the tag. */
static void add_attributes(xml_builder *xml, open_element *element, const char **attributes) {
    const char *at = event_start(xml);
    at += strcspn(at, SPACE ">");
    for (int i = 0; i < XML_GetSpecifiedAttributeCount(xml->expat); i += 2) {
        at += strspn(at, SPACE);
        myr_node *node = myr_tree_add(xml->tree, &element->end, attributes[i],
                                      myr_cursor_move(&xml->cursor, at));
        if (!node)
            return;
        at += strcspn(at, "\"'");
        node->kind = MYR_NODE_TEXT;
        node->text = myr_tree_copy(xml->tree, attributes[i + 1], strlen(attributes[i + 1]));
        node->text_at = myr_cursor_move(&xml->cursor, at + 1);
        at = strchr(at + 1, *at) + 1;
    }
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    xml_builder *xml = user;
    if (xml->depth + xml->depth_in_cell == MYR_MAX_TILED_DEPTH)
        myr_tree_fail_depth(xml->tree, event_position(xml));
    if (has_stopped(xml))
        return;
    open_element *parent = &xml->open[xml->depth];
    if (xml->depth_in_cell || is_cell(parent->node, name)) {
        if (!xml->depth_in_cell++)
            add_cell(xml, parent->node, attributes);
        return;
    }
    myr_node *node = myr_tree_add(xml->tree, &parent->end, name, event_position(xml));
    if (!node)
        return;
    parent->has_elements = true;
    xml->content.length = 0;
    xml->open[++xml->depth] = (open_element){node, &node->members};
    add_attributes(xml, &xml->open[xml->depth], attributes);
}

static void XMLCALL end_element(void *user, const char *name) {
    (void)name;
    xml_builder *xml = user;
    if (has_stopped(xml))
        return;
    if (xml->depth_in_cell) {
        xml->depth_in_cell--;
        return;
    }
    const open_element *element = &xml->open[xml->depth--];
    if (!element->has_elements)
        element->node->text = myr_tree_copy(xml->tree, xml->content.text, xml->content.length);
    xml->content.length = 0;
}

static void XMLCALL add_content(void *user, const char *text, int length) {
    xml_builder *xml = user;
    const open_element *element = &xml->open[xml->depth];
    if (has_stopped(xml) || element->has_elements || element->node->has_cell_elements)
        return;
    if (!xml->content.length)
        element->node->text_at = event_position(xml);
    myr_string_append(&xml->content, text, (size_t)length);
}

/* Given all that no other handler takes, a token at a time. */
static void XMLCALL refuse_entities(void *user, const char *text, int length) {
    static const char declaration[] = "<!ENTITY";
    xml_builder *xml = user;
    if (length == sizeof declaration - 1 && memcmp(text, declaration, sizeof declaration - 1) == 0)
        myr_tree_fail(xml->tree, MYR_ERROR_FORMAT, event_position(xml),
                      "XML entities are not expanded; write the text in their place");
    else if (length > 0 && text[0] == '&')
        myr_tree_fail(xml->tree, MYR_ERROR_FORMAT, event_position(xml),
                      "invalid XML: undefined entity");
    has_stopped(xml);
}

static bool is_utf8(const char *text) {
    uint32_t character = 0;
    for (size_t length = 1; *text && length; text += length)
        length = (*text & 0x80) ? myr_utf8_decode(text, &character) : 1;
    return !*text;
}

static void report_syntax(xml_builder *xml, bool is_unicode) {
    enum XML_Error code = XML_GetErrorCode(xml->expat);
    const char *advice = "";
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
        code == XML_ERROR_PARTIAL_CHAR)
        advice = "; the file is cut short";
    else if (!is_unicode)
        advice = "; save the file as UTF-8";
    myr_tree_fail(xml->tree, code == XML_ERROR_NO_MEMORY ? MYR_ERROR_MEMORY : MYR_ERROR_FORMAT,
                  event_position(xml), "invalid XML: %s%s", XML_ErrorString(code), advice);
}

void myr_tree_parse_xml(myr_tree *tree, const myr_string *text) {
    /* Editors change a file's encoding and leave its declaration, so that is the last resort. */
    bool is_unicode = is_utf8(text->text);
    size_t blank = strspn(text->text, SPACE);
    xml_builder xml = {.tree = tree,
                       .expat = XML_ParserCreate(is_unicode ? "UTF-8" : NULL),
                       .source = text->text + blank,
                       .cursor = {text->text, {1, 1}},
                       .content.env = text->env,
                       .open[0].end = &tree->root};
    if (!xml.expat) {
        myr_tree_fail(tree, MYR_ERROR_MEMORY, xml.cursor.position, "out of memory");
        return;
    }
    XML_SetUserData(xml.expat, &xml);
    XML_SetElementHandler(xml.expat, start_element, end_element);
    XML_SetCharacterDataHandler(xml.expat, add_content);
    XML_SetDefaultHandler(xml.expat, refuse_entities);
    for (size_t at = blank; at < text->length && *tree->status == MYR_OK; at += PIECE_BYTES) {
        size_t length = MYR_MIN(text->length - at, PIECE_BYTES);
        if (XML_Parse(xml.expat, text->text + at, (int)length, at + length == text->length) !=
            XML_STATUS_OK)
            report_syntax(&xml, is_unicode);
    }
    XML_ParserFree(xml.expat);
    myr_string_free(&xml.content);
}
