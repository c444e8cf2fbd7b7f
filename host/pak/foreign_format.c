// Recognises the formats of other games, which PhysFS's own archivers read.
#include "pak/format.h"

#include "pak/vfs.h"

#include <string.h>

enum { QUAKE_NAME = 56, QUAKE_RECORD = 64 };

// PhysFS reads past the end of a name that has no NUL.
static bool check_quake(Archive *archive, const PakKeys *keys, Error *err) {
    (void)keys;
    uint8_t header[12], name[QUAKE_NAME];
    if (!archive_fetch(archive, 0, header, sizeof header, err)) return false;
    Reader reader = reader_of((Bytes){header + 4, 8});
    uint64_t start = reader_u32(&reader), count = reader_u32(&reader) / QUAKE_RECORD;
    if (count > FOREIGN_MAX_ENTRIES)
        return error_set(err, "it has more entries than the limit of %d", FOREIGN_MAX_ENTRIES);
    for (uint64_t i = 0; i < count; i++) {
        if (!archive_fetch(archive, start + i * QUAKE_RECORD, name, sizeof name, err)) return false;
        if (!memchr(name, 0, sizeof name))
            return archive_entry_error((Bytes){name, sizeof name}, err, "its name has no end");
    }
    return true;
}

static bool read_foreign(const Archive *archive, const ArchiveEntry *entry, uint8_t *out,
                         Error *err) {
    if (entry->method == FOREIGN_UNREADABLE)
        return error_set(err, "in this format, a name with a colon or a backslash cannot be read");
    if (entry->size == 0) return true;
    Buffer bytes = {0};
    bool ok = vfs_read(archive->mount, entry->name, &bytes, err);
    char stored[PAK_PATH_MAX];
    if (!ok && pak_path_decompose(entry->name, stored))
        ok = vfs_read(archive->mount, stored, &bytes, err);
    if (ok && bytes.size > 0) memcpy(out, bytes.data, MIN(bytes.size, entry->size));
    buffer_free(&bytes);
    return ok;
}

#define FORMAT(name_, extension, record, check)                                                    \
    {                                                                                              \
        .name = (name_), .open = (check), .read = read_foreign, .foreign_extension = (extension),  \
        .record_size = (record)                                                                    \
    }

static const struct {
    uint32_t offset;
    const char *magic;
    ArchiveFormat format;
} formats[] = {
    {0, "PACK", FORMAT("quake", "pak", QUAKE_RECORD, check_quake)},
    {0, "IWAD", FORMAT("wad", "wad", 16, NULL)},
    {0, "PWAD", FORMAT("wad", "wad", 16, NULL)},
    {0, "KenSilverman", FORMAT("grp", "grp", 16, NULL)},
    {0, "DHF", FORMAT("hog", "hog", 17, NULL)},
    {0, "DMVL", FORMAT("mvl", "mvl", 17, NULL)},
    {256, "PSVDSC_V2.00", FORMAT("vdf", "vdf", 80, NULL)},
    {32769, "CD001", FORMAT("iso", "iso", 128, NULL)},
};

static bool has_at(const Archive *archive, uint64_t offset, const char *magic) {
    char found[16];
    return archive_fetch(archive, offset, found, strlen(magic), &(Error){0}) &&
           memcmp(found, magic, strlen(magic)) == 0;
}

bool iso_has_dot_record(const Archive *archive, uint64_t offset) {
    uint8_t name[2]; // Its length, and its first byte.
    return strcmp(archive->format->name, "iso") == 0 &&
           archive_fetch(archive, offset + 32, name, sizeof name, &(Error){0}) && name[0] == 1 &&
           name[1] <= 1;
}

const ArchiveFormat *foreign_format_of(const Archive *archive, Bytes head) {
    // A magic further in could be part of a file in a classic pak.
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if ((formats[i].offset == 0 || !classic_may_be(head)) &&
            has_at(archive, formats[i].offset, formats[i].magic))
            return &formats[i].format;
    // SLB has no magic: version 0, a count, and the offset of names that start with a backslash.
    static const ArchiveFormat slb = FORMAT("slb", "slb", 72, NULL);
    Reader reader = reader_of(head);
    uint32_t version = reader_u32(&reader), count = reader_u32(&reader);
    return version == 0 && count > 0 && has_at(archive, reader_u32(&reader), "\\") ? &slb : NULL;
}
