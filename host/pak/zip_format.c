// Reads zip and zip64 files whose entries are stored or deflated, and checks every CRC.
#include "pak/format.h"

#include "core/text.h"
#include "pak/path.h"

#include <libdeflate.h>

enum {
    LOCAL_MAGIC = 0x04034b50,
    CENTRAL_MAGIC = 0x02014b50,
    END_MAGIC = 0x06054b50,
    END64_MAGIC = 0x06064b50,
    LOCATOR64_MAGIC = 0x07064b50,
    LOCAL_SIZE = 30,
    END_SIZE = 22,
    END64_SIZE = 56,
    LOCATOR64_SIZE = 20,
    LONGEST_COMMENT = 0xffff,
    USUAL_EXTRA_SIZE = 96, // Read ahead with a local header, which mostly saves a second read.
};
enum { STORED = 0, DEFLATED = 8 };
enum { FLAG_ENCRYPTED = 1, FLAG_SIZES_FOLLOW = 8, FLAG_UTF8 = 0x800 };
enum { EXTRA_ZIP64 = 1, EXTRA_UNICODE_NAME = 0x7075 };

typedef struct {
    uint64_t count, size, offset;
    uint64_t shift; // Bytes before the zip that its offsets do not count.
} Directory;

bool zip_recognises(Bytes head) {
    Reader reader = reader_of(head);
    uint32_t magic = reader_u32(&reader);
    return magic == LOCAL_MAGIC || magic == END_MAGIC;
}

// `tail` ends the file and holds the end record at `at`. Returns where the directory ends in it.
static size_t read_end(Reader *tail, size_t at, Directory *directory) {
    reader_seek(tail, at + 10);
    directory->count = reader_u16(tail);
    directory->size = reader_u32(tail);
    directory->offset = reader_u32(tail);
    if (at < LOCATOR64_SIZE + END64_SIZE) return at;
    size_t at64 = at - LOCATOR64_SIZE - END64_SIZE;
    reader_seek(tail, at - LOCATOR64_SIZE);
    if (reader_u32(tail) != LOCATOR64_MAGIC) return at;
    reader_seek(tail, at64);
    if (reader_u32(tail) != END64_MAGIC) return at;
    reader_seek(tail, at64 + 32);
    directory->count = reader_u64(tail);
    directory->size = reader_u64(tail);
    directory->offset = reader_u64(tail);
    return at64;
}

static bool find_directory(const Archive *archive, Directory *directory) {
    size_t size =
        MIN(archive->input.size, END64_SIZE + LOCATOR64_SIZE + END_SIZE + LONGEST_COMMENT);
    uint64_t start = archive->input.size - size;
    Buffer bytes = {0};
    bool found = false, ok = archive_fetch_into(archive, start, size, &bytes, &(Error){0});
    for (size_t back = END_SIZE; ok && !found && back <= size; back++) {
        if (memcmp(bytes.data + size - back, "PK\5\6", 4) != 0) continue;
        Reader tail = reader_of(buffer_bytes(&bytes));
        uint64_t end = start + read_end(&tail, size - back, directory);
        found = directory->size <= end && directory->offset <= end - directory->size;
        directory->shift = end - directory->size - directory->offset;
    }
    buffer_free(&bytes);
    return found;
}

bool zip_has_directory(const Archive *archive) {
    Directory directory;
    return find_directory(archive, &directory);
}

// Walks the local headers of a zip that has lost its directory, to name the entry it ends in.
static bool explain_truncation(const Archive *archive, Error *err) {
    error_set(err, "the zip is truncated: its directory is missing");
    uint64_t at = 0;
    for (int walked = 0; walked < ARCHIVE_MAX_ENTRIES && at < archive->input.size; walked++) {
        uint8_t header[LOCAL_SIZE + 256];
        Reader reader = reader_of((Bytes){header, MIN(sizeof header, archive->input.size - at)});
        if (!archive_fetch(archive, at, header, reader.bytes.size, err)) return false;
        if (reader_u32(&reader) != LOCAL_MAGIC) break;
        reader_seek(&reader, 6);
        uint16_t flags = reader_u16(&reader);
        reader_seek(&reader, 18);
        uint32_t stored_size = reader_u32(&reader);
        reader_u32(&reader);
        uint16_t name_size = reader_u16(&reader), extra_size = reader_u16(&reader);
        Bytes name = reader_take(&reader, MIN(name_size, reader_left(&reader)));
        if (reader.failed) break;
        at += (uint64_t)LOCAL_SIZE + name_size + extra_size + stored_size;
        bool within = at > archive->input.size && !(flags & FLAG_SIZES_FOLLOW);
        archive_entry_error(name, err, "the zip is truncated %s", within ? "here" : "after this");
    }
    return false;
}

// Windows Explorer writes names in the DOS code page.
static Bytes from_code_page_437(Bytes name, Buffer *out) {
    static const char upper_half[] = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»"
                                     "░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
                                     "αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";
    buffer_clear(out);
    for (size_t i = 0; i < name.size; i++) {
        uint32_t codepoint = name.data[i];
        const char *at = upper_half;
        for (int code = 0x80; code <= name.data[i]; code++)
            codepoint = utf8_next(&at, upper_half + sizeof upper_half - 1);
        utf8_append(out, codepoint);
    }
    return buffer_bytes(out);
}

static void read_extras(Bytes extras, ArchiveEntry *entry, Bytes *name) {
    for (Reader all = reader_of(extras); reader_left(&all) >= 4;) {
        uint16_t kind = reader_u16(&all);
        Reader extra = reader_of(reader_take(&all, reader_u16(&all)));
        if (kind == EXTRA_ZIP64) {
            if (entry->size == UINT32_MAX) entry->size = reader_u64(&extra);
            if (entry->stored_size == UINT32_MAX) entry->stored_size = reader_u64(&extra);
            if (entry->offset == UINT32_MAX) entry->offset = reader_u64(&extra);
        } else if (kind == EXTRA_UNICODE_NAME && reader_u8(&extra) == 1 &&
                   reader_u32(&extra) == libdeflate_crc32(0, name->data, name->size)) {
            *name = reader_take(&extra, reader_left(&extra));
        }
    }
}

// No CRC covers a name, so a damaged one could pass its file off as another. An entry's `block` is
// this print of its name, which the copy in its local header must match. It is 0 for a name outside
// ASCII, whose two copies some writers encode differently.
static uint32_t name_print(Bytes name) {
    uint32_t print = 0;
    for (size_t i = 0; i < name.size; i++) {
        if (name.data[i] >= 0x80) return 0;
        print = print * 131 + (name.data[i] == '\\' ? '/' : name.data[i]);
    }
    return print;
}

static const char *method_name(uint16_t method) {
    switch (method) {
    case 9: return "Deflate64";
    case 12: return "bzip2";
    case 14: return "LZMA";
    case 93: return "zstd";
    case 95: return "xz";
    case 98: return "PPMd";
    default: return "an unknown method";
    }
}

static bool check_entry(const Archive *archive, Bytes name, const ArchiveEntry *entry,
                        uint16_t flags, Error *err) {
    if (flags & FLAG_ENCRYPTED)
        return archive_entry_error(name, err, "zips with a password are not supported");
    if (entry->method != STORED && entry->method != DEFLATED)
        return archive_entry_error(name, err, "it is compressed with %s; only deflate is supported",
                                   method_name(entry->method));
    if (!archive_holds(archive, entry->offset, entry->stored_size))
        return archive_entry_error(name, err, "the zip is truncated here");
    if (entry->size > ARCHIVE_MAX_FILE_SIZE) return true; // archive_add names the limit.
    // Deflate shrinks nothing more than 1032 times, and grows nothing by much.
    bool possible = entry->method == STORED ? entry->size == entry->stored_size
                                            : entry->size / 1032 <= entry->stored_size &&
                                                  entry->stored_size <= entry->size * 2 + 1024;
    return possible || archive_entry_error(name, err, "it is corrupt: its sizes disagree");
}

static bool read_record(Archive *archive, Reader *reader, uint64_t shift, Buffer *converted,
                        Error *err) {
    uint32_t magic = reader_u32(reader);
    bool from_unix = reader_u16(reader) >> 8 == 3;
    reader_u16(reader); // The version needed.
    uint16_t flags = reader_u16(reader);
    ArchiveEntry entry = {.method = reader_u16(reader)};
    reader_u32(reader); // Time and date.
    entry.check = reader_u32(reader);
    entry.stored_size = reader_u32(reader);
    entry.size = reader_u32(reader);
    uint16_t name_size = reader_u16(reader), extra_size = reader_u16(reader);
    uint16_t comment_size = reader_u16(reader);
    reader_u32(reader); // The disk, and internal attributes.
    uint32_t unix_kind = reader_u32(reader) >> 28;
    entry.offset = reader_u32(reader);
    Bytes name = reader_take(reader, name_size);
    entry.block = name_print(name);
    read_extras(reader_take(reader, extra_size), &entry, &name);
    reader_take(reader, comment_size);
    if (magic != CENTRAL_MAGIC || reader->failed) {
        size_t count = archive->entries.count;
        error_set(err, "the zip's directory is corrupt");
        return count > 0 &&
               error_append(err, " after '%s'", archive->entries.items[count - 1].name);
    }
    if (!(flags & FLAG_UTF8) && utf8_first_bad_line(name)) {
        name = from_code_page_437(name, converted);
        if (!archive->doubtful_name)
            archive->doubtful_name = arena_copy(&archive->storage, name.data, name.size);
    }
    if (converted->failed) return error_out_of_memory(err);
    entry.offset += shift;
    entry.header_size = (uint16_t)(LOCAL_SIZE + MIN(name_size, PAK_PATH_MAX) + USUAL_EXTRA_SIZE);
    if (!check_entry(archive, name, &entry, flags, err)) return false;
    return from_unix && unix_kind == 0xA ? archive_add_link(archive, name, entry, NULL, err)
                                         : archive_add(archive, name, entry, err);
}

static bool open_zip(Archive *archive, const PakKeys *keys, Error *err) {
    (void)keys;
    Directory directory;
    if (!find_directory(archive, &directory)) return explain_truncation(archive, err);
    if (!archive_expect(archive, directory.count, err)) return false;
    if (directory.size > ARCHIVE_MAX_INDEX_SIZE)
        return error_set(err, "its directory is over the limit of %d MiB",
                         (int)(ARCHIVE_MAX_INDEX_SIZE >> 20));
    Buffer bytes = {0}, converted = {0};
    bool ok = archive_fetch_into(archive, directory.offset + directory.shift, directory.size,
                                 &bytes, err);
    uint64_t count = 0;
    for (Reader reader = reader_of(buffer_bytes(&bytes)); ok && reader_left(&reader) > 0; count++)
        ok = read_record(archive, &reader, directory.shift, &converted, err);
    buffer_free(&bytes);
    buffer_free(&converted);
    // Some writers let a 16-bit count wrap.
    return ok && ((uint16_t)count == (uint16_t)directory.count ||
                  error_set(err, "the zip's directory is corrupt: its count is wrong"));
}

// The size of the local header that `bytes` start with.
static bool measure_header(const ArchiveEntry *entry, Bytes bytes, uint64_t *size, Error *err) {
    Reader reader = reader_of(bytes);
    uint32_t magic = reader_u32(&reader);
    reader_seek(&reader, 26);
    uint16_t name_size = reader_u16(&reader), extra_size = reader_u16(&reader);
    Bytes name = reader_take(&reader, name_size);
    *size = (uint64_t)LOCAL_SIZE + name_size + extra_size;
    if (magic != LOCAL_MAGIC || reader.failed) return error_set(err, "its header is corrupt");
    return entry->block == 0 || entry->block == name_print(name) ||
           error_set(err, "it is corrupt: the two copies of its name differ");
}

static bool find_data(const Archive *archive, const ArchiveEntry *entry, uint64_t *offset,
                      Error *err) {
    uint8_t header[LOCAL_SIZE + PAK_PATH_MAX + USUAL_EXTRA_SIZE];
    Bytes bytes = {header, MIN(entry->header_size, archive->input.size - entry->offset)};
    uint64_t size;
    if (!archive_fetch(archive, entry->offset, header, bytes.size, err) ||
        !measure_header(entry, bytes, &size, err))
        return false;
    *offset = entry->offset + size;
    return archive_holds(archive, *offset, entry->stored_size) ||
           error_set(err, "the zip is truncated here");
}

static bool locate(const Archive *archive, const ArchiveEntry *entry, uint64_t *offset) {
    return entry->method == STORED && find_data(archive, entry, offset, &(Error){0});
}

static bool inflate_entry(const Archive *archive, const ArchiveEntry *entry, Codecs *codecs,
                          uint8_t *out, Error *err) {
    Buffer *stored = &codecs->stored;
    uint64_t guess =
        MIN(entry->header_size + entry->stored_size, archive->input.size - entry->offset);
    uint64_t start;
    if (!archive_fetch_into(archive, entry->offset, guess, stored, err) ||
        !measure_header(entry, buffer_bytes(stored), &start, err))
        return false;
    if (start + entry->stored_size > stored->size &&
        !archive_fetch_into(archive, entry->offset, start + entry->stored_size, stored, err))
        return false;
    Bytes data = {stored->data + start, entry->stored_size};
    return codecs_inflate(codecs, data, out, entry->size, err);
}

static bool read_entry(const Archive *archive, const ArchiveEntry *entry, uint8_t *out,
                       Error *err) {
    bool ok = true;
    if (entry->method == STORED) {
        uint64_t offset;
        ok = find_data(archive, entry, &offset, err) &&
             archive_fetch(archive, offset, out, entry->size, err);
    } else if (entry->stored_size > 0) {
        Codecs *codecs = archive_borrow_codecs(archive, err);
        ok = codecs && inflate_entry(archive, entry, codecs, out, err);
        if (codecs) archive_return_codecs(archive, codecs);
    } else if (entry->size > 0) {
        return error_set(err, "its compressed data is missing");
    }
    return ok && (libdeflate_crc32(0, out, entry->size) == entry->check ||
                  error_set(err, "it is corrupt: the CRC checksum does not match"));
}

const ArchiveFormat zip_format = {"zip", true,   open_zip,          read_entry,
                                  NULL,  locate, .drops_root = true};
