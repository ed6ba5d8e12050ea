/* The cells of Tiled's layers, in each of their encodings. */
#include "formats/compression.h"
#include "formats/tiled.h"

#include <string.h>

#define FARTHEST_CHUNK (1 << 29)

typedef enum compression { UNCOMPRESSED, ZLIB, GZIP, ZSTD } compression;

typedef struct cell_source {
    myr_tiled *tiled;
    const myr_node *data; /* whose text holds the cells */
    bool is_base64;
    compression compression;
    char subject[320];
} cell_source;

/* Once for a layer: looking for a missing attribute passes all of its chunks. */
static void read_encoding(cell_source *source, const myr_node *record) {
    source->is_base64 = myr_value_choice(myr_node_find(record, "encoding"), "csv, base64");
    if (source->is_base64)
        source->compression = (compression)myr_value_choice(myr_node_find(record, "compression"),
                                                            "none, zlib, gzip, zstd");
}

/* With a compression, stops once it has more than `limit` bytes. */
static void decode_base64(const cell_source *source, size_t limit, myr_decoded *decoded) {
    static const char *const names[] = {[ZLIB] = "zlib", [GZIP] = "gzip", [ZSTD] = "zstd"};
    myr_env *env = source->tiled->model->env;
    const myr_node *data = source->data;
    compression kind = source->compression;
    if (source->tiled->status != MYR_OK)
        return;
    const char *stop = NULL;
    myr_status status = myr_base64_decode(env, data->text, strlen(data->text), decoded, &stop);
    if (status == MYR_ERROR_FORMAT)
        myr_tree_fail(data->tree, status, myr_node_locate(data, stop), "%s: invalid base64: %s",
                      source->subject, decoded->cause);
    if (!myr_tiled_try(source->tiled, status) || kind == UNCOMPRESSED)
        return;
    myr_bytes stream = {decoded->items, decoded->count};
    *decoded = (myr_decoded){0};
    status = (kind == ZSTD ? myr_unzstd : myr_inflate)(env, stream, limit, decoded);
    if (status == MYR_ERROR_FORMAT)
        myr_node_fail(data, "%s: invalid %s data: %s", source->subject, names[kind],
                      decoded->cause);
    myr_tiled_try(source->tiled, status);
    myr_bytes_free(env, &stream);
}

myr_bytes myr_tiled_read_embedded(myr_tiled *tiled, const myr_node *data) {
    cell_source source = {tiled, data, .subject = "the picture"};
    read_encoding(&source, data);
    if (!source.is_base64)
        myr_node_fail(data, "the picture's encoding must be \"base64\"");
    myr_decoded decoded = {0};
    decode_base64(&source, MYR_MAX_TILED_BYTES, &decoded);
    if (!decoded.count || decoded.count > MYR_MAX_TILED_BYTES)
        myr_node_fail(data, "the picture must have from 1 to %zu bytes", MYR_MAX_TILED_BYTES);
    uint8_t *copy = NULL;
    if (tiled->status == MYR_OK)
        copy = myr_tiled_check(tiled, myr_model_allocate(tiled->model, decoded.count, 1));
    if (copy && decoded.items)
        memcpy(copy, decoded.items, decoded.count);
    myr_free(tiled->model->env, decoded.items);
    return (myr_bytes){copy, copy ? decoded.count : 0};
}

/* Null unless the data's `count` is the chunk's. */
static uint32_t *allocate_cells(const cell_source *source, const myr_model_chunk *chunk,
                                size_t count) {
    size_t wanted = (size_t)chunk->width * chunk->height;
    if (count != wanted)
        myr_node_fail(source->data, "%s: the data has %zu cells, but %u by %u needs %zu",
                      source->subject, count, chunk->width, chunk->height, wanted);
    myr_tiled *tiled = source->tiled;
    if (tiled->status != MYR_OK)
        return NULL;
    return myr_tiled_check(tiled, myr_model_allocate(tiled->model, count, sizeof(uint32_t)));
}

static const uint32_t *read_base64(const cell_source *source, const myr_model_chunk *chunk) {
    size_t wanted = (size_t)chunk->width * chunk->height;
    myr_decoded decoded = {0};
    decode_base64(source, wanted * 4, &decoded);
    if (decoded.count > wanted * 4)
        myr_node_fail(source->data, "%s: the data has more than the %zu cells that %u by %u needs",
                      source->subject, wanted, chunk->width, chunk->height);
    if (decoded.count % 4)
        myr_node_fail(source->data, "%s: the data has %zu bytes, but %u by %u cells need %zu",
                      source->subject, decoded.count, chunk->width, chunk->height, wanted * 4);
    uint32_t *cells = allocate_cells(source, chunk, decoded.count / 4);
    for (size_t i = 0; cells && i < decoded.count / 4; i++) {
        const uint8_t *bytes = decoded.items + i * 4;
        cells[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                   (uint32_t)bytes[3] << 24;
    }
    myr_free(source->tiled->model->env, decoded.items);
    return cells;
}

static bool is_separator(char letter) {
    return letter == ',' || letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

/* Counts the cells, and stores them if `cells` is not null. */
static size_t scan_csv(const cell_source *source, uint32_t *cells) {
    size_t count = 0;
    for (const char *at = source->data->text;; count++) {
        while (is_separator(*at))
            at++;
        if (!*at)
            return count;
        uint32_t cell = 0;
        const char *end = myr_parse_cell(at, &cell);
        if (!end || (*end && !is_separator(*end))) {
            myr_tree_fail(source->data->tree, MYR_ERROR_FORMAT, myr_node_locate(source->data, at),
                          "%s: a cell is \"%.*s\", but must be a whole number from 0 to %u",
                          source->subject, (int)MYR_MIN(strcspn(at, ", \t\r\n"), 40), at,
                          UINT32_MAX);
            return count;
        }
        if (cells)
            cells[count] = cell;
        at = end;
    }
}

static const uint32_t *read_cells(const cell_source *source, const myr_model_chunk *chunk) {
    const myr_node *data = source->data;
    if (source->is_base64 && !data->has_cell_elements &&
        (data->tree->is_xml || data->kind == MYR_NODE_TEXT))
        return read_base64(source, chunk);
    if (!data->tree->is_xml && data->members)
        myr_node_fail(data, "%s: the data must be an array of numbers", source->subject);
    uint32_t *cells = allocate_cells(source, chunk, scan_csv(source, NULL));
    if (cells)
        scan_csv(source, cells);
    return cells;
}

static int32_t read_coordinate(const myr_node *record, const char *name) {
    return (int32_t)myr_value_whole(myr_node_find(record, name), -FARTHEST_CHUNK, FARTHEST_CHUNK,
                                    0);
}

/* `record` is a finite layer or a chunk; `base` has what it adds to or replaces. */
static myr_model_chunk *read_chunk(const cell_source *source, const myr_node *record,
                                   myr_model_chunk base) {
    myr_tiled *tiled = source->tiled;
    myr_model_chunk *chunk =
        myr_tiled_check(tiled, myr_model_allocate(tiled->model, 1, sizeof *chunk));
    if (!chunk)
        return NULL;
    chunk->place = myr_node_place(source->data);
    chunk->corner.x = base.corner.x + read_coordinate(record, "x");
    chunk->corner.y = base.corner.y + read_coordinate(record, "y");
    chunk->width =
        (uint32_t)myr_value_whole(myr_node_find(record, "width"), 0, MYR_MAX_GRID_SIZE, base.width);
    chunk->height = (uint32_t)myr_value_whole(myr_node_find(record, "height"), 0, MYR_MAX_GRID_SIZE,
                                              base.height);
    tiled->cell_count += (uint64_t)chunk->width * chunk->height;
    if (tiled->cell_count > MYR_MAX_TILED_CELLS)
        myr_tree_fail(record->tree, MYR_ERROR_LIMIT, record->at,
                      "%s: its %u by %u cells take the map past the limit of %u in all layers",
                      source->subject, chunk->width, chunk->height, MYR_MAX_TILED_CELLS);
    if (tiled->status == MYR_OK)
        chunk->cells = read_cells(source, chunk);
    return chunk->cells && chunk->width && chunk->height ? chunk : NULL;
}

static bool is_blank(const myr_node *data) {
    return !data->text[strspn(data->text, " \t\r\n")];
}

void myr_tiled_read_cells(myr_tiled *tiled, const myr_node *record, myr_model_layer *layer) {
    const myr_map_model *model = tiled->model;
    bool is_xml = record->tree->is_xml;
    const myr_node *data = myr_node_find(record, "data");
    cell_source source = {tiled, data};
    read_encoding(&source, is_xml ? data : record);
    snprintf(source.subject, sizeof source.subject, "layer \"%.300s\"", layer->info.name);

    myr_node_walk walk = {is_xml ? data : record, "chunk", "chunks"};
    myr_model_chunk base = {.corner = {read_coordinate(record, "x"), read_coordinate(record, "y")}};
    for (myr_model_chunk **end = &layer->chunks; myr_node_next(&walk);) {
        myr_node_require(walk.node, "width");
        myr_node_require(walk.node, "height");
        source.data = is_xml ? walk.node : myr_node_require(walk.node, "data");
        *end = source.data ? read_chunk(&source, walk.node, base) : NULL;
        if (*end)
            end = &(*end)->next;
    }
    if (walk.node || (model->infinite && (!data || is_blank(data))))
        return;
    if (!is_xml && !myr_node_find(record, "chunks"))
        myr_node_require(record, "data");
    source.data = data;
    if (data)
        layer->chunks = read_chunk(
            &source, record, (myr_model_chunk){.width = model->columns, .height = model->rows});
}
