// Reads 7z archives, and checks every CRC.
#include "pak/seven_zip_streams.h"

#include "core/text.h"

#include <libdeflate.h>

#define MAGIC "7z\xbc\xaf\x27\x1c"

enum { HAS_CRC = 1 }; // An entry's `method`.
enum { HAS_UNIX_MODE = 0x8000 };

// The parts of the header that describe the files, each in the files' order.
typedef struct {
    uint64_t count;
    Bytes empty_streams, empty_files; // Bits. The latter counts only the former's ones.
    Reader names, attributes;
} FileList;

bool seven_zip_recognises(Bytes head) {
    return head.size >= strlen(MAGIC) && memcmp(head.data, MAGIC, strlen(MAGIC)) == 0;
}

static bool fetch_header(const Archive *archive, Buffer *header, Error *err) {
    uint8_t start[SEVEN_ZIP_START_SIZE];
    if (!archive_fetch(archive, 0, start, sizeof start, err)) return false;
    Reader reader = reader_of((Bytes){start, sizeof start});
    reader_seek(&reader, 8);
    if (reader_u32(&reader) != libdeflate_crc32(0, start + 12, sizeof start - 12))
        return seven_corrupt(err);
    uint64_t offset = SEVEN_ZIP_START_SIZE + reader_u64(&reader);
    uint64_t size = reader_u64(&reader);
    if (!archive_holds(archive, offset, size))
        return error_set(err, "the 7z is truncated: its list of entries is missing");
    if (size > ARCHIVE_MAX_INDEX_SIZE)
        return error_set(err, "its header is over the limit of %d MiB",
                         (int)(ARCHIVE_MAX_INDEX_SIZE >> 20));
    return archive_fetch_into(archive, offset, size, header, err) &&
           (reader_u32(&reader) == libdeflate_crc32(0, header->data, size) || seven_corrupt(err));
}

static bool unpack_header_folder(const Archive *archive, const SevenFolder *folder, Buffer *header,
                                 Error *err) {
    if (folder->size > ARCHIVE_MAX_INDEX_SIZE)
        return error_set(err, "its header is over the limit of %d MiB",
                         (int)(ARCHIVE_MAX_INDEX_SIZE >> 20));
    buffer_clear(header);
    uint8_t *data = buffer_extend(header, folder->size);
    if (!data) return error_out_of_memory(err);
    if (!seven_unpack(archive, folder, data, err)) return error_prefix(err, "the 7z's header");
    return folder->crc < 0 || folder->crc == libdeflate_crc32(0, data, folder->size) ||
           seven_corrupt(err);
}

// The header is usually compressed, and then described by a small one.
static bool unpack_header(const Archive *archive, Buffer *header, Error *err) {
    Reader reader = reader_of(buffer_bytes(header));
    if (reader_u8(&reader) != SEVEN_ENCODED_HEADER) return true;
    SevenStreams streams = {0};
    bool ok = seven_streams_read(&reader, &streams, err) &&
              (streams.folders.count == 1
                   ? unpack_header_folder(archive, streams.folders.items, header, err)
                   : seven_corrupt(err));
    seven_streams_free(&streams);
    return ok;
}

static FileList read_file_list(Reader *reader) {
    FileList list = {.count = seven_number(reader)};
    for (uint64_t mark; (mark = seven_number(reader)) != SEVEN_END;) {
        Bytes bytes = reader_take(reader, seven_number(reader));
        Reader part = reader_of(bytes);
        if (mark == SEVEN_EMPTY_STREAMS) list.empty_streams = bytes;
        if (mark == SEVEN_EMPTY_FILES) list.empty_files = bytes;
        // The first bytes say that the data follows here, and that every file has attributes.
        if (mark == SEVEN_NAMES && reader_u8(&part) == 0) list.names = part;
        if (mark == SEVEN_ATTRIBUTES && reader_u16(&part) == 1) list.attributes = part;
    }
    return list;
}

static bool read_name(Reader *names, Buffer *out, Error *err) {
    size_t start = names->at;
    while (reader_u16(names) != 0) {
    }
    if (names->failed) return seven_corrupt(err);
    buffer_clear(out);
    return text_convert((Bytes){names->bytes.data + start, names->at - start - 2}, "UTF-16LE", out,
                        err);
}

static bool add_files(Archive *archive, FileList *list, const SevenStreams *streams, Buffer *name,
                      Error *err) {
    size_t next_stream = 0, next_empty = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!read_name(&list->names, name, err)) return false;
        uint32_t attributes = reader_u32(&list->attributes);
        ArchiveEntry entry = {0};
        if (seven_bit(list->empty_streams, i)) {
            if (!seven_bit(list->empty_files, next_empty++)) continue; // A folder.
        } else {
            if (next_stream == streams->streams.count) return seven_corrupt(err);
            const SevenStream *stream = &streams->streams.items[next_stream++];
            entry = (ArchiveEntry){.size = stream->size,
                                   .offset = stream->offset,
                                   .check = (uint32_t)stream->crc,
                                   .block = stream->folder,
                                   .method = stream->crc >= 0 ? HAS_CRC : 0};
        }
        bool is_link = (attributes & HAS_UNIX_MODE) && attributes >> 28 == 0xA;
        if (is_link ? !archive_add_link(archive, buffer_bytes(name), entry, NULL, err)
                    : !archive_add(archive, buffer_bytes(name), entry, err))
            return false;
    }
    return true;
}

static bool add_blocks(Archive *archive, const SevenStreams *streams, Error *err) {
    ARRAY_EACH (const SevenFolder, folder, &streams->folders) {
        if (!archive_holds(archive, folder->offset, folder->stored_size)) return seven_corrupt(err);
        ArchiveBlock block = {folder->offset, folder->stored_size, folder->size,
                              arena_copy(&archive->storage, folder, sizeof *folder)};
        if (!block.detail || !ARRAY_PUSH(&archive->blocks, block)) return error_out_of_memory(err);
    }
    return true;
}

static bool read_header(Archive *archive, Bytes header, SevenStreams *streams, Error *err) {
    if (header.size == 0) return true;
    Reader reader = reader_of(header);
    if (reader_u8(&reader) != SEVEN_HEADER) return seven_corrupt(err);
    uint8_t mark = reader_u8(&reader);
    if (mark == SEVEN_MAIN_STREAMS) {
        if (!seven_streams_read(&reader, streams, err)) return false;
        mark = reader_u8(&reader);
    }
    if (mark != SEVEN_FILES) return (mark == SEVEN_END && !reader.failed) || seven_corrupt(err);
    FileList list = read_file_list(&reader);
    if (reader.failed) return seven_corrupt(err);
    Buffer name = {0};
    bool ok = archive_expect(archive, list.count, err) && add_blocks(archive, streams, err) &&
              add_files(archive, &list, streams, &name, err);
    buffer_free(&name);
    return ok;
}

static bool open_seven_zip(Archive *archive, const PakKeys *keys, Error *err) {
    (void)keys;
    Buffer header = {0};
    SevenStreams streams = {0};
    bool ok = fetch_header(archive, &header, err) && unpack_header(archive, &header, err) &&
              read_header(archive, buffer_bytes(&header), &streams, err);
    seven_streams_free(&streams);
    buffer_free(&header);
    return ok;
}

static bool read_block(const Archive *archive, uint32_t index, uint8_t *out, Error *err) {
    return seven_unpack(archive, archive->blocks.items[index].detail, out, err);
}

static bool read_entry(const Archive *archive, const ArchiveEntry *entry, uint8_t *out,
                       Error *err) {
    if (!archive_read_from_block(archive, entry, out, err)) return false;
    return entry->method != HAS_CRC || libdeflate_crc32(0, out, entry->size) == entry->check ||
           error_set(err, "it is corrupt: the CRC checksum does not match");
}

const ArchiveFormat seven_zip_format = {"7z",       true,       open_seven_zip,
                                        read_entry, read_block, .drops_root = true};
