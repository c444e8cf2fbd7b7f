#include "pak/zip_writer.h"

#include "core/text.h"

#include <libdeflate.h>

enum { STORED = 0, DEFLATED = 8, VERSION = 20, LEVEL = 6, FIRST_OF_1980 = 0x21 };

// The part that a file's header and its entry in the directory share.
static void put_details(Buffer *out, const char *name, Bytes contents, Bytes stored) {
    buffer_u16(out, VERSION);
    buffer_u16(out, 0); // Flags.
    buffer_u16(out, stored.size < contents.size ? DEFLATED : STORED);
    buffer_u16(out, 0); // The time of day.
    buffer_u16(out, FIRST_OF_1980);
    buffer_u32(out, libdeflate_crc32(0, contents.data, contents.size));
    buffer_u32(out, (uint32_t)stored.size);
    buffer_u32(out, (uint32_t)contents.size);
    buffer_u16(out, (uint16_t)strlen(name));
    buffer_u16(out, 0); // Extra fields.
}

// Gives the contents themselves unless they shrink.
static Bytes deflated(Bytes contents, Buffer *room) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    size_t size = 0;
    if (compressor && contents.size > 0 && buffer_extend(room, contents.size))
        size = libdeflate_deflate_compress(compressor, contents.data, contents.size, room->data,
                                           contents.size - 1);
    libdeflate_free_compressor(compressor);
    return size > 0 ? (Bytes){room->data, size} : contents;
}

void zip_writer_add(ZipWriter *zip, const char *name, Bytes contents, bool compress) {
    Buffer room = {0}, *directory = &zip->directory;
    Bytes stored = compress ? deflated(contents, &room) : contents;
    buffer_append_text(directory, "PK\1\2");
    buffer_u16(directory, VERSION);
    put_details(directory, name, contents, stored);
    buffer_append(directory, (uint8_t[10]){0}, 10); // No comment, disk number or attributes.
    buffer_u32(directory, (uint32_t)zip->bytes.size);
    buffer_append_text(directory, name);

    buffer_append_text(&zip->bytes, "PK\3\4");
    put_details(&zip->bytes, name, contents, stored);
    buffer_append_text(&zip->bytes, name);
    buffer_append(&zip->bytes, stored.data, stored.size);
    zip->count++;
    buffer_free(&room);
}

bool zip_writer_finish(ZipWriter *zip, Error *err) {
    Buffer *out = &zip->bytes;
    size_t start = out->size;
    out->failed |= zip->directory.failed;
    buffer_append(out, zip->directory.data, zip->directory.size);
    buffer_append_text(out, "PK\5\6");
    buffer_u32(out, 0); // Disk numbers.
    buffer_u16(out, (uint16_t)zip->count);
    buffer_u16(out, (uint16_t)zip->count);
    buffer_u32(out, (uint32_t)zip->directory.size);
    buffer_u32(out, (uint32_t)start);
    buffer_u16(out, 0); // No comment.
    buffer_free(&zip->directory);
    if (out->failed) return error_out_of_memory(err);
    return (out->size < UINT32_MAX && zip->count < UINT16_MAX) ||
           error_set(err, "a zip file holds at most 4 GB in 65,534 files");
}
