// Reads the classic pak: [u32 count], then [u32 name length][name][u64 size][data] for each file.
// It has no magic, so a file is one only if walking its entries ends exactly at its end.
#include "pak/format.h"

#include "pak/path.h"

#include <string.h>

bool classic_may_be(Bytes head) {
    Reader reader = reader_of(head);
    uint32_t count = reader_u32(&reader);
    if (count == 0) return head.size == 4;
    uint32_t length = reader_u32(&reader);
    Bytes name = reader_take(&reader, MIN(length, reader_left(&reader)));
    return !reader.failed && length > 0 && length < PAK_PATH_MAX &&
           !memchr(name.data, 0, name.size);
}

static bool read_record(Archive *archive, uint32_t number, uint64_t *at, Error *err) {
    uint8_t record[4 + PAK_PATH_MAX + 8];
    Reader reader = reader_of((Bytes){record, MIN(sizeof record, archive->input.size - *at)});
    if (!archive_fetch(archive, *at, record, reader.bytes.size, err)) return false;
    Bytes name = reader_take(&reader, reader_u32(&reader));
    if (reader.failed) {
        size_t count = archive->entries.count;
        error_set(err, "the pak is truncated or corrupt at entry %u", number);
        return count > 0 &&
               error_append(err, ", after '%s'", archive->entries.items[count - 1].name);
    }
    ArchiveEntry entry = {.size = reader_u64(&reader)};
    entry.offset = *at + reader.at;
    if (reader.failed || !archive_holds(archive, entry.offset, entry.size))
        return archive_entry_error(name, err, "the pak is truncated here");
    *at = entry.offset + entry.size;
    return archive_add(archive, name, entry, err);
}

static bool open_classic(Archive *archive, const PakKeys *keys, Error *err) {
    (void)keys;
    uint8_t start[4];
    if (!archive_fetch(archive, 0, start, sizeof start, err)) return false;
    Reader reader = reader_of((Bytes){start, sizeof start});
    uint32_t count = reader_u32(&reader);
    if (!archive_expect(archive, count, err)) return false;
    uint64_t at = sizeof start;
    for (uint32_t i = 0; i < count; i++)
        if (!read_record(archive, i + 1, &at, err)) return false;
    return at == archive->input.size ||
           error_set(err, "the pak is corrupt: more bytes follow its %u entries", count);
}

const ArchiveFormat classic_format = {
    .name = "classic",
    .open = open_classic,
    .read = archive_read_plain,
    .locate = archive_locate_plain,
};
