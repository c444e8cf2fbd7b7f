#include "replay/recording.h"

#include "core/text.h"
#include "platform/file.h"

#include <zstd.h>

enum { PACKING_LEVEL = 9 };
enum { ORIGIN_IS_HEADLESS = 1, ORIGIN_RELOADS = 2, ORIGIN_IS_MATCH = 4 };

void item_write(Buffer *out, ItemKind kind, Bytes payload) {
    buffer_u8(out, (uint8_t)kind);
    buffer_sized(out, payload);
}

bool item_next(Reader *items, Item *out) {
    out->kind = (ItemKind)reader_u8(items);
    out->payload = reader_sized(items);
    return !items->failed;
}

void origin_write(Buffer *out, const Origin *origin) {
    buffer_u64(out, origin->seed);
    buffer_u64(out, (uint64_t)origin->unix_time);
    buffer_u8(out, (origin->headless ? ORIGIN_IS_HEADLESS : 0) |
                       (origin->reload ? ORIGIN_RELOADS : 0) |
                       (origin->match.size ? ORIGIN_IS_MATCH : 0));
    buffer_sized(out, origin->arguments);
    if (origin->match.size) buffer_sized(out, origin->match);
}

Origin origin_read(Reader *payload) {
    Origin origin = {.seed = reader_u64(payload)};
    origin.unix_time = (int64_t)(reader_u64(payload) & INT64_MAX >> 8);
    uint8_t flags = reader_u8(payload);
    origin.headless = flags & ORIGIN_IS_HEADLESS;
    origin.reload = flags & ORIGIN_RELOADS;
    origin.arguments = reader_sized(payload);
    if (flags & ORIGIN_IS_MATCH) origin.match = reader_sized(payload);
    return origin;
}

void recording_write_header(Buffer *out, bool packed) {
    buffer_append_text(out, RECORDING_MAGIC);
    buffer_u32(out, RECORDING_VERSION);
    buffer_u8(out, packed);
}

bool recording_pack(Bytes items, Buffer *out, Error *err) {
    recording_write_header(out, true);
    size_t start = out->size, room = ZSTD_compressBound(items.size);
    uint8_t *packed = buffer_extend(out, room);
    ZSTD_CCtx *packer = packed ? ZSTD_createCCtx() : NULL;
    if (!packer) return error_out_of_memory(err);
    ZSTD_CCtx_setParameter(packer, ZSTD_c_compressionLevel, PACKING_LEVEL);
    ZSTD_CCtx_setParameter(packer, ZSTD_c_checksumFlag, 1);
    size_t size = ZSTD_compress2(packer, packed, room, items.data, items.size);
    ZSTD_freeCCtx(packer);
    if (ZSTD_isError(size)) return error_set(err, "%s", ZSTD_getErrorName(size));
    buffer_truncate(out, start + size);
    return true;
}

// A frame that stops short gives what it holds so far.
static bool unpack(Recording *recording, Bytes packed, Error *err) {
    enum { CHUNK = 1 << 17 };
    ZSTD_DCtx *unpacker = ZSTD_createDCtx();
    if (!unpacker) return error_out_of_memory(err);
    Buffer *items = &recording->items;
    ZSTD_inBuffer in = {packed.data, packed.size, 0};
    size_t wanted = 1;
    for (bool full = true; wanted != 0 && !ZSTD_isError(wanted) && (full || in.pos < in.size);) {
        ZSTD_outBuffer out = {buffer_extend(items, CHUNK), CHUNK, 0};
        if (!out.dst || items->size > RECORDING_MAX_SIZE) break;
        wanted = ZSTD_decompressStream(unpacker, &out, &in);
        buffer_truncate(items, items->size - CHUNK + out.pos);
        full = out.pos == CHUNK;
    }
    ZSTD_freeDCtx(unpacker);
    if (ZSTD_isError(wanted))
        return error_set(err, "the recording is damaged (%s)", ZSTD_getErrorName(wanted));
    recording->cut = wanted != 0;
    return true;
}

static bool parse(Recording *recording, Bytes file, Error *err) {
    Reader reader = reader_of(file);
    if (!text_equals(reader_take(&reader, strlen(RECORDING_MAGIC)), RECORDING_MAGIC))
        return error_set(err, "not a Ghost recording");
    uint32_t version = reader_u32(&reader);
    bool packed = reader_u8(&reader);
    if (!reader.failed && (version < 1 || version > RECORDING_VERSION))
        return error_set(err, "the recording has format version %u, and this Ghost reads up to %d",
                         version, RECORDING_VERSION);
    Bytes body = reader_take(&reader, reader_left(&reader));
    recording->cut = !packed;
    if (!packed) buffer_append(&recording->items, body.data, body.size);
    if (packed && !unpack(recording, body, err)) return false;
    if (recording->items.failed) return error_out_of_memory(err);
    if (recording->items.size > RECORDING_MAX_SIZE)
        return error_set(err, "the recording is past the limit of %zu MB",
                         RECORDING_MAX_SIZE >> 20);
    Reader items = reader_of(buffer_bytes(&recording->items));
    size_t whole = 0;
    bool starts = false;
    for (Item item; item_next(&items, &item); whole = items.at) starts |= item.kind == ITEM_START;
    buffer_truncate(&recording->items, whole);
    return starts || error_set(err, "the recording ends before the game starts");
}

bool recording_parse(Recording *recording, const char *name, Bytes file, Error *err) {
    *recording = (Recording){0};
    if (parse(recording, file, err)) return true;
    recording_free(recording);
    return error_prefix(err, "%s", name);
}

bool recording_load(Recording *recording, const char *path, Error *err) {
    Buffer file = {0};
    bool ok = os_read_file(path, &file, err) &&
              recording_parse(recording, path, buffer_bytes(&file), err);
    buffer_free(&file);
    return ok;
}

void recording_free(Recording *recording) { buffer_free(&recording->items); }
