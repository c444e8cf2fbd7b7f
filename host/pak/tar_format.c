// Reads tar files: ustar, with GNU and pax long names. Symbolic links and devices are left out.
#include "pak/format.h"

#include "core/name_map.h"
#include "core/text.h"

enum { BLOCK = 512, LONGEST_EXTENSION = 1 << 20 };

typedef struct {
    uint8_t name[100], mode[8], owner[8], group[8], size[12], time[12], checksum[8], type;
    uint8_t link[100], magic[8], owner_name[32], group_name[32], device[16], prefix[155], rest[12];
} TarHeader;

_Static_assert(sizeof(TarHeader) == BLOCK, "a tar header is one block");

typedef struct {
    Buffer name, link; // From extension headers, for the next entry.
    bool sparse;
    int64_t size;   // -1 unless an extension gave it.
    NameMap places; // Of the entries that hard links may refer to, filled when one does.
    size_t placed;
    Buffer extension;
} TarWalk;

static Bytes field(const uint8_t *text, size_t size) {
    return (Bytes){text, strnlen((const char *)text, size)};
}

// Octal, or big-endian binary after a first byte of 0x80.
static bool read_number(const uint8_t *text, size_t size, uint64_t *out) {
    *out = 0;
    if (text[0] == 0x80) {
        for (size_t i = 1; i < size; i++) *out = *out >> 55 ? UINT64_MAX : *out << 8 | text[i];
        return true;
    }
    size_t i = 0;
    while (i < size && text[i] == ' ') i++;
    for (; i < size && text[i] >= '0' && text[i] <= '7'; i++) *out = *out * 8 + (text[i] - '0');
    return i == size || text[i] == ' ' || text[i] == 0;
}

static bool checksum_matches(const TarHeader *header) {
    const uint8_t *bytes = (const uint8_t *)header;
    uint64_t stored, sum = ' ' * sizeof header->checksum;
    for (size_t i = 0; i < BLOCK; i++) sum += bytes[i];
    for (size_t i = 0; i < sizeof header->checksum; i++) sum -= header->checksum[i];
    return read_number(header->checksum, sizeof header->checksum, &stored) && stored == sum;
}

static bool is_end(const TarHeader *header) {
    static const TarHeader zeros;
    return memcmp(header, &zeros, BLOCK) == 0;
}

bool tar_recognises(Bytes head) {
    return head.size >= BLOCK && checksum_matches((const TarHeader *)head.data);
}

static void replace(Buffer *buffer, Bytes text) {
    buffer_truncate(buffer, 0);
    buffer_append(buffer, text.data, text.size);
}

// Each record is "<length> <key>=<value>\n", and its length counts all of it.
static bool read_pax(Bytes rest, TarWalk *walk) {
    while (rest.size > 0) {
        const uint8_t *space = memchr(rest.data, ' ', rest.size);
        int64_t length;
        if (!space || !text_to_integer((Bytes){rest.data, space - rest.data}, &length))
            return false;
        if (length < space - rest.data + 3 || (uint64_t)length > rest.size) return false;
        const uint8_t *start = space + 1, *end = rest.data + length - 1;
        const uint8_t *equals = memchr(start, '=', end - start);
        if (!equals) return false;
        Bytes key = {start, equals - start}, value = {equals + 1, end - equals - 1};
        if (text_equals(key, "path")) replace(&walk->name, value);
        if (text_equals(key, "linkpath")) replace(&walk->link, value);
        if (text_equals(key, "size") && !text_to_integer(value, &walk->size)) return false;
        if (key.size > 11 && memcmp(key.data, "GNU.sparse.", 11) == 0) walk->sparse = true;
        rest = (Bytes){rest.data + length, rest.size - (size_t)length};
    }
    return true;
}

static bool corrupt_after(const Archive *archive, const char *fault, Error *err) {
    size_t count = archive->entries.count;
    error_set(err, "the tar is %s", fault);
    return count > 0 && error_append(err, " after '%s'", archive->entries.items[count - 1].name);
}

static bool read_extension(Archive *archive, TarWalk *walk, uint8_t type, uint64_t at,
                           uint64_t size, Error *err) {
    if (size > LONGEST_EXTENSION) return corrupt_after(archive, "corrupt", err);
    if (!archive_holds(archive, at, size)) return corrupt_after(archive, "truncated", err);
    if (!archive_fetch_into(archive, at, size, &walk->extension, err)) return false;
    if (type == 'x')
        return read_pax(buffer_bytes(&walk->extension), walk) ||
               corrupt_after(archive, "corrupt", err);
    replace(type == 'L' ? &walk->name : &walk->link, field(walk->extension.data, size));
    return true;
}

// tar stores the second name of one file as a link to the first.
static bool add_hard_link(Archive *archive, TarWalk *walk, Error *err) {
    for (; walk->placed < archive->entries.count; walk->placed++)
        if (!name_map_put(&walk->places, archive->entries.items[walk->placed].name,
                          (uint32_t)walk->placed))
            return error_out_of_memory(err);
    const char *target = buffer_text(&walk->link);
    char normal[PAK_PATH_MAX];
    if (pak_path_normalize(target + strspn(target, "/"), normal, &(Error){0})) target = normal;
    uint32_t place;
    return !name_map_get(&walk->places, target, &place) ||
           archive_add(archive, buffer_bytes(&walk->name), archive->entries.items[place], err);
}

static bool add_entry(Archive *archive, TarWalk *walk, const TarHeader *header, ArchiveEntry entry,
                      Error *err) {
    if (walk->name.size == 0) {
        // GNU's older header keeps other things where ustar has the prefix.
        Bytes prefix = field(header->prefix, sizeof header->prefix);
        if (prefix.size > 0 && memcmp(header->magic, "ustar", 6) == 0)
            buffer_printf(&walk->name, "%.*s/", (int)prefix.size, prefix.data);
        buffer_append(&walk->name, header->name, field(header->name, sizeof header->name).size);
    }
    if (walk->link.size == 0) replace(&walk->link, field(header->link, sizeof header->link));
    if (walk->name.failed || walk->link.failed) return error_out_of_memory(err);
    Bytes name = buffer_bytes(&walk->name);
    if (!archive_holds(archive, entry.offset, entry.size))
        return archive_entry_error(name, err, "the tar is truncated here");
    if (header->type == 'S' || walk->sparse)
        return archive_entry_error(name, err, "sparse files are not supported");
    if (header->type == '1') return add_hard_link(archive, walk, err);
    if (header->type == '2')
        return archive_add_link(archive, name, entry, buffer_text(&walk->link), err);
    bool is_file = header->type == '0' || header->type == 0 || header->type == '7';
    return !is_file || archive_add(archive, name, entry, err);
}

static bool walk_entries(Archive *archive, TarWalk *walk, Error *err) {
    for (uint64_t at = 0;;) {
        TarHeader header;
        uint64_t size;
        if (!archive_holds(archive, at, BLOCK)) return corrupt_after(archive, "truncated", err);
        if (!archive_fetch(archive, at, &header, BLOCK, err)) return false;
        if (is_end(&header)) return true;
        if (!checksum_matches(&header) || !read_number(header.size, sizeof header.size, &size))
            return corrupt_after(archive, "corrupt", err);
        at += BLOCK;
        if (header.type == 'L' || header.type == 'K' || header.type == 'x') {
            if (!read_extension(archive, walk, header.type, at, size, err)) return false;
        } else {
            if (walk->size >= 0) size = (uint64_t)walk->size;
            if (header.type >= '1' && header.type <= '6') size = 0; // These have no data.
            if (!add_entry(archive, walk, &header, (ArchiveEntry){.offset = at, .size = size}, err))
                return false;
            buffer_clear(&walk->name);
            buffer_clear(&walk->link);
            walk->size = -1;
        }
        at += (size + BLOCK - 1) / BLOCK * BLOCK;
    }
}

static bool open_tar(Archive *archive, const PakKeys *keys, Error *err) {
    (void)keys;
    TarWalk walk = {.size = -1};
    bool ok = walk_entries(archive, &walk, err);
    buffer_free(&walk.name);
    buffer_free(&walk.link);
    buffer_free(&walk.extension);
    name_map_free(&walk.places);
    return ok;
}

const ArchiveFormat tar_format = {
    .name = "tar",
    .drops_root = true,
    .open = open_tar,
    .read = archive_read_plain,
    .locate = archive_locate_plain,
};
