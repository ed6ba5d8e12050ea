#include "formats/grid_file.h"

#include "base/file_system.h"
#include "formats/binary.h"
#include "formats/stand_in.h"

#include <myriad/grid.h>

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

static const uint8_t signature[] = {0x89, 'M', 'Y', 'G', '\r', '\n', 0x1A, '\n'};

enum { VERSION = 1 };
enum { VERSION_AT = 8, LENGTH_AT = 12, WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_SIZE = 24 };
enum { CHECKSUM_SIZE = 4, MOST_HEAD_SIZE = 5, MOST_ID_SIZE = 3 };

/* The fields of a run's head. */
enum { ID_SIZE_MASK = 3, IS_LIST = 4, COUNT_SHIFT = 3 };

/* A shorter repeat would save less than the two heads that it costs. */
enum { LEAST_REPEAT = 4 };

/* The largest grid with a run for each cell. */
#define MOST_FILE_SIZE (HEADER_SIZE + MYR_MAX_GRID_CELLS * (1 + MOST_ID_SIZE) + CHECKSUM_SIZE)

bool myr_is_grid_file(myr_bytes start) {
    /* Not the line ends, so that a file whose line ends were converted is told so. */
    return start.size >= 4 && memcmp(start.data, signature, 4) == 0;
}

static uint32_t checksum(const uint8_t *data, size_t size) {
    return (uint32_t)crc32_z(0, data, size);
}

/* ---- Writing ---- */

static uint8_t *put_number(uint8_t *at, uint32_t number, uint32_t size) {
    for (; size; size--, number >>= 8)
        *at++ = (uint8_t)number;
    return at;
}

static uint8_t *put_run(uint8_t *at, const uint32_t *ids, size_t count, bool is_list) {
    if (count == 0)
        return at;
    size_t stored = is_list ? count : 1;
    uint32_t bits = 0;
    for (size_t i = 0; i < stored; i++)
        bits |= ids[i];
    uint32_t id_size = 0;
    for (; bits; bits >>= 8)
        id_size++;
    uint32_t head = (uint32_t)(count - 1) << COUNT_SHIFT | (is_list ? IS_LIST : 0) | id_size;
    for (; head >= 0x80; head >>= 7)
        *at++ = (uint8_t)(head | 0x80);
    *at++ = (uint8_t)head;
    for (size_t i = 0; i < stored; i++)
        at = put_number(at, ids[i], id_size);
    return at;
}

myr_status myr_grid_writer_add(myr_grid_writer *writer, const uint32_t *ids, size_t count) {
    size_t size = MYR_MAX(writer->bytes.count, HEADER_SIZE);
    MYR_TRY(MYR_RESERVE(writer->env, writer->bytes, size + count * (1 + MOST_ID_SIZE)));
    uint8_t *at = writer->bytes.items + size;
    size_t written = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && ids[end] == ids[first])
            end++;
        if (end - first >= LEAST_REPEAT) {
            at = put_run(at, ids + written, first - written, true);
            at = put_run(at, ids + first, end - first, false);
            written = end;
        }
    }
    at = put_run(at, ids + written, count - written, true);
    writer->bytes.count = (size_t)(at - writer->bytes.items);
    return MYR_OK;
}

myr_status myr_grid_writer_finish(myr_grid_writer *writer, myr_bytes *file) {
    size_t size = MYR_MAX(writer->bytes.count, HEADER_SIZE);
    MYR_TRY(MYR_RESERVE(writer->env, writer->bytes, size + CHECKSUM_SIZE));
    uint8_t *data = writer->bytes.items;
    memcpy(data, signature, sizeof signature);
    put_number(data + VERSION_AT, VERSION, 4);
    put_number(data + LENGTH_AT, (uint32_t)size + CHECKSUM_SIZE, 4);
    put_number(data + WIDTH_AT, writer->width, 4);
    put_number(data + HEIGHT_AT, writer->height, 4);
    put_number(data + size, checksum(data, size), CHECKSUM_SIZE);
    *file = (myr_bytes){data, size + CHECKSUM_SIZE};
    return MYR_OK;
}

void myr_grid_writer_free(myr_grid_writer *writer) {
    myr_free(writer->env, writer->bytes.items);
    *writer = (myr_grid_writer){.env = writer->env};
}

/* ---- Reading ---- */

#define REFUSE(env, file, ...) myr_fail_at(env, MYR_ERROR_FORMAT, file, 0, 0, __VA_ARGS__)

/* `start` holds the header, if a file of `size` bytes can. */
static myr_status check_header(myr_env *env, const char *file, myr_bytes start, uint64_t size) {
    const char *stand_in = myr_describe_stand_in(start);
    if (stand_in || memcmp(start.data, signature, MYR_MIN(start.size, 4)) != 0)
        return REFUSE(env, file, "not a grid file: %s",
                      stand_in ? stand_in : "it does not start with the signature");
    if (memcmp(start.data, signature, MYR_MIN(start.size, sizeof signature)) != 0)
        return REFUSE(env, file, "the grid file is corrupt; it may have been copied as text");
    if (start.size < HEADER_SIZE)
        return REFUSE(env, file, "the grid file is cut short, within its header");
    uint32_t version = myr_read_u32(start, VERSION_AT, false);
    if (version > VERSION)
        return REFUSE(env, file, "the grid file is of version %u; this Myriad reads up to %d",
                      version, VERSION);
    uint32_t length = myr_read_u32(start, LENGTH_AT, false);
    if (version == 0 || length < HEADER_SIZE + CHECKSUM_SIZE || length > MOST_FILE_SIZE)
        return REFUSE(env, file, "the grid file is corrupt: version %u, %u bytes", version, length);
    if (size != length)
        return REFUSE(env, file,
                      "the grid file is %s: it has %" PRIu64 " bytes, and should have %u",
                      size < length ? "cut short" : "corrupt", size, length);
    return MYR_OK;
}

myr_status myr_grid_file_read(myr_env *env, const char *path, myr_bytes *bytes) {
    *bytes = (myr_bytes){0};
    myr_file_facts facts;
    /* A pipe can be read only once. */
    if (path && myr_system_examine(path, &facts) && facts.is_regular &&
        !myr_system_is_descriptor(path)) {
        uint8_t buffer[256];
        myr_bytes start;
        MYR_TRY(myr_file_peek(env, path, buffer, sizeof buffer, &start));
        MYR_TRY(check_header(env, path, start, facts.size));
    }
    return myr_file_read(env, path, MOST_FILE_SIZE, bytes);
}

/* False if what is left does not start with a whole run. */
static bool take_run(myr_bytes *rest, myr_grid_run *run) {
    uint64_t head = 0;
    size_t size = 0;
    do {
        if (size == MYR_MIN(rest->size, MOST_HEAD_SIZE))
            return false;
        head |= (uint64_t)(rest->data[size] & 0x7F) << (7 * size);
    } while (rest->data[size++] & 0x80);
    uint64_t count = (head >> COUNT_SHIFT) + 1;
    uint32_t id_size = head & ID_SIZE_MASK;
    uint64_t ids_size = head & IS_LIST ? count * id_size : id_size;
    if (count > MYR_MAX_GRID_CELLS || ids_size > rest->size - size)
        return false;
    *run =
        (myr_grid_run){(uint32_t)count, id_size, head & IS_LIST ? id_size : 0, rest->data + size};
    *rest = myr_bytes_from(*rest, size + (size_t)ids_size);
    return true;
}

static uint32_t id_of(const myr_grid_run *run, size_t index) {
    uint32_t id = 0;
    for (uint32_t i = 0; i < run->id_size; i++)
        id |= (uint32_t)run->ids[index * run->step + i] << (8 * i);
    return id;
}

static myr_status check_runs(myr_env *env, const char *file, myr_grid_reader reader) {
    uint32_t cells = reader.width * reader.height;
    uint32_t cell = 0;
    for (myr_grid_run run; cell < cells && take_run(&reader.rest, &run); cell += run.count) {
        for (uint32_t i = 0; run.id_size == MOST_ID_SIZE && i < (run.step ? run.count : 1); i++)
            if (id_of(&run, i) > MYR_MAX_TILE_ID)
                return myr_fail_at(env, MYR_ERROR_LIMIT, file, 0, 0,
                                   "cell (%u, %u) holds id %u, past the limit of %u",
                                   (cell + i) % reader.width, (cell + i) / reader.width,
                                   id_of(&run, i), MYR_MAX_TILE_ID);
    }
    if (cell < cells)
        return REFUSE(env, file,
                      "the grid file is corrupt: its runs hold only %u of %u by %u cells", cell,
                      reader.width, reader.height);
    if (cell > cells || reader.rest.size)
        return REFUSE(env, file, "the grid file is corrupt: its runs go on past %u by %u cells",
                      reader.width, reader.height);
    return MYR_OK;
}

myr_status myr_grid_reader_open(myr_env *env, const char *file, myr_bytes bytes,
                                myr_grid_reader *reader) {
    *reader = (myr_grid_reader){0};
    MYR_TRY(check_header(env, file, bytes, bytes.size));
    size_t end = bytes.size - CHECKSUM_SIZE;
    if (checksum(bytes.data, end) != myr_read_u32(bytes, end, false))
        return REFUSE(env, file, "the grid file is corrupt: its checksum does not match");
    uint32_t width = myr_read_u32(bytes, WIDTH_AT, false);
    uint32_t height = myr_read_u32(bytes, HEIGHT_AT, false);
    if (width == 0 || height == 0)
        return REFUSE(env, file, "a grid of %u by %u cells is empty", width, height);
    if (MYR_MAX(width, height) > MYR_MAX_GRID_SIZE || (uint64_t)width * height > MYR_MAX_GRID_CELLS)
        return myr_fail_at(env, MYR_ERROR_LIMIT, file, 0, 0,
                           "a grid of %u by %u cells is past the limit of %u a side and %u in all",
                           width, height, MYR_MAX_GRID_SIZE, MYR_MAX_GRID_CELLS);
    myr_grid_reader opened = {width, height, .rest = {bytes.data + HEADER_SIZE, end - HEADER_SIZE}};
    MYR_TRY(check_runs(env, file, opened));
    *reader = opened;
    return MYR_OK;
}

void myr_grid_reader_take(myr_grid_reader *reader, uint32_t *ids, size_t count) {
    myr_grid_run *run = &reader->run;
    while (count && (run->count || take_run(&reader->rest, run))) {
        uint32_t taken = (uint32_t)MYR_MIN(count, run->count);
        const myr_grid_run from = *run; /* a copy, which writing `ids` cannot change */
        for (uint32_t i = 0; i < taken; i++)
            ids[i] = id_of(&from, i);
        run->count -= taken;
        run->ids += (size_t)taken * run->step;
        ids += taken;
        count -= taken;
    }
    memset(ids, 0, count * sizeof *ids);
}
