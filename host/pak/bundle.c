#include "pak/bundle.h"

#include "core/checksum.h"
#include "core/text.h"

#include <zstd.h>

#define MAGIC "GHOSTEX1" // The last character is the version.
#define DAMAGED "the file is damaged or incomplete; get a new copy"

// The trailer is the table's size and checksum, then the magic.
enum { MAGIC_SIZE = 8, TRAILER_SIZE = 24, LARGEST_TABLE = 1 << 20, LARGEST_PART = 1 << 30 };
enum { HAS_PLUGIN = 2 }; // In the table's byte of flags, whose lowest bit means nothing.
enum { COMPRESSION_LEVEL = 3, SEARCH_WINDOW = 1 << 16 };

static bool read_range(const OsFile *file, uint64_t offset, uint64_t size, Buffer *out,
                       Error *err) {
    uint8_t *data = buffer_extend(out, size);
    return data ? os_file_read(file, offset, data, size, err) : error_out_of_memory(err);
}

// Whether the table at `start` is whole, and lies where it says that the pak ends. That of an
// export inside another file does not.
static bool is_table(Bytes table, uint64_t start, uint64_t checksum) {
    Reader reader = reader_of(table);
    uint64_t pak_offset = reader_u64(&reader);
    return pak_offset + reader_u64(&reader) == start &&
           checksum_add(0, table.data, table.size) == checksum;
}

// Leaves `table` empty unless `trailer`, which lies at `end`, is the file's own.
static bool try_trailer(const OsFile *file, const uint8_t *trailer, uint64_t end, Buffer *table,
                        Error *err) {
    if (memcmp(trailer + TRAILER_SIZE - MAGIC_SIZE, MAGIC, MAGIC_SIZE) != 0) return true;
    Reader reader = reader_of((Bytes){trailer, TRAILER_SIZE});
    uint64_t size = reader_u64(&reader), checksum = reader_u64(&reader);
    if (size == 0 || size > MIN(end, LARGEST_TABLE)) return true;
    if (!read_range(file, end - size, size, table, err)) return false;
    if (!is_table(buffer_bytes(table), end - size, checksum)) buffer_clear(table);
    return true;
}

static bool is_program(const OsFile *file) {
    char head[4];
    return os_file_read(file, 0, head, sizeof head, &(Error){0}) &&
           (memcmp(head, "\177ELF", 4) == 0 || memcmp(head, "MZ", 2) == 0);
}

// Searches from the end, since a signing tool or a shop may append any amount to a program.
static bool read_table(const OsFile *file, Buffer *table, Error *err) {
    uint8_t window[SEARCH_WINDOW];
    for (uint64_t end = os_file_size(file); end >= TRAILER_SIZE;) {
        size_t size = MIN(end, sizeof window);
        uint64_t start = end - size;
        if (!os_file_read(file, start, window, size, err)) return false;
        for (size_t at = size - TRAILER_SIZE + 1; at-- > 0;) {
            if (!try_trailer(file, window + at, start + at, table, err)) return false;
            if (table->size > 0) return true;
        }
        end = is_program(file) ? start + TRAILER_SIZE - 1 : 0;
    }
    return error_set(err, DAMAGED);
}

static const char *take_text(Bundle *bundle, Reader *reader) {
    Bytes bytes = reader_sized(reader);
    if (bytes.size == 0) return NULL;
    const char *text = arena_copy(&bundle->storage, bytes.data, bytes.size);
    reader->failed |= !text;
    return text;
}

static bool take_part(Bundle *bundle, Reader *reader) {
    BundlePart part = {.kind = reader_u8(reader)};
    part.name = take_text(bundle, reader);
    part.offset = reader_u64(reader);
    part.stored_size = reader_u64(reader);
    part.size = reader_u64(reader);
    part.checksum = reader_u64(reader);
    return !reader->failed && part.kind < BUNDLE_PART_KINDS && part.name &&
           !strchr(part.name, '/') && MAX(part.size, part.stored_size) <= LARGEST_PART &&
           ARRAY_PUSH(&bundle->parts, part);
}

static bool parse_table(Bundle *bundle, Bytes table) {
    Reader reader = reader_of(table);
    bundle->pak_offset = reader_u64(&reader);
    bundle->pak_size = reader_u64(&reader);
    bundle->id = take_text(bundle, &reader);
    bundle->passphrase = take_text(bundle, &reader);
    bundle->public_key = take_text(bundle, &reader);
    if (reader_u8(&reader) & HAS_PLUGIN) bundle->plugin = take_text(bundle, &reader);
    bool ok = !reader.failed;
    while (ok && reader_left(&reader) > 0) ok = take_part(bundle, &reader);
    return ok;
}

bool bundle_open(Bundle *bundle, const char *path, Error *err) {
    *bundle = (Bundle){.file = os_file_open(path, err)};
    Buffer table = {0};
    bool ok = bundle->file && read_table(bundle->file, &table, err) &&
              (parse_table(bundle, buffer_bytes(&table)) || error_set(err, DAMAGED));
    buffer_free(&table);
    return ok;
}

void bundle_close(Bundle *bundle) {
    os_file_close(bundle->file);
    ARRAY_FREE(&bundle->parts);
    arena_free(&bundle->storage);
}

bool bundle_is_file(const char *path) {
    Bundle bundle;
    bool opens = bundle_open(&bundle, path, &(Error){0});
    bundle_close(&bundle);
    return opens;
}

bool bundle_read(const Bundle *bundle, const BundlePart *part, Buffer *out, Error *err) {
    buffer_clear(out);
    uint8_t *data = buffer_extend(out, part->size);
    if (!data) return error_out_of_memory(err);
    Buffer stored = {0};
    bool ok = read_range(bundle->file, part->offset, part->stored_size, &stored, err) &&
              ((ZSTD_decompress(data, part->size, stored.data, stored.size) == part->size &&
                checksum_add(0, data, part->size) == part->checksum) ||
               error_set(err, DAMAGED));
    buffer_free(&stored);
    return ok;
}

static bool emit(Buffer *bytes, OsDraft *draft, uint64_t *offset, Error *err) {
    bool ok = bytes->failed ? error_out_of_memory(err)
                            : os_draft_write(draft, *offset, buffer_bytes(bytes), err);
    *offset += bytes->size;
    buffer_free(bytes);
    return ok;
}

bool bundle_write_part(Bundle *bundle, BundlePartKind kind, const char *name, Bytes bytes,
                       OsDraft *draft, uint64_t *offset, Error *err) {
    Buffer stored = {0};
    size_t room = ZSTD_compressBound(bytes.size), size = 0;
    if (buffer_extend(&stored, room))
        size = ZSTD_compress(stored.data, room, bytes.data, bytes.size, COMPRESSION_LEVEL);
    BundlePart part = {kind, name,       *offset,
                       size, bytes.size, checksum_add(0, bytes.data, bytes.size)};
    // With this much room, compression fails only for want of memory.
    if (stored.failed || ZSTD_isError(size) || !ARRAY_PUSH(&bundle->parts, part))
        stored.failed = true;
    else
        buffer_truncate(&stored, size);
    return emit(&stored, draft, offset, err);
}

static void put_text(Buffer *out, const char *text) {
    buffer_sized(out, text_bytes(text ? text : ""));
}

bool bundle_write_table(const Bundle *bundle, OsDraft *draft, uint64_t *offset, Error *err) {
    Buffer table = {0};
    buffer_u64(&table, bundle->pak_offset);
    buffer_u64(&table, bundle->pak_size);
    put_text(&table, bundle->id);
    put_text(&table, bundle->passphrase);
    put_text(&table, bundle->public_key);
    buffer_u8(&table, bundle->plugin ? HAS_PLUGIN : 0);
    if (bundle->plugin) put_text(&table, bundle->plugin);
    ARRAY_EACH (const BundlePart, part, &bundle->parts) {
        buffer_u8(&table, part->kind);
        put_text(&table, part->name);
        buffer_u64(&table, part->offset);
        buffer_u64(&table, part->stored_size);
        buffer_u64(&table, part->size);
        buffer_u64(&table, part->checksum);
    }
    uint64_t checksum = checksum_add(0, table.data, table.size);
    buffer_u64(&table, table.size);
    buffer_u64(&table, checksum);
    buffer_append(&table, MAGIC, MAGIC_SIZE);
    return emit(&table, draft, offset, err);
}
