#include "pak/format.h"

#include "core/checksum.h"
#include "core/sort.h"
#include "core/text.h"
#include "pak/vfs.h"
#include "platform/clock.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

enum { INDEX_BATCH = 64 };

bool archive_input_open(ArchiveInput *input, const char *path, uint64_t offset, uint64_t size,
                        Error *err) {
    *input = (ArchiveInput){.file = os_file_open(path, err), .offset = offset};
    if (!input->file) return false;
    uint64_t whole = os_file_size(input->file);
    if (offset > whole || size > whole - offset) {
        archive_input_close(input);
        return error_set(err, "%s: the file is truncated", path);
    }
    input->size = size ? size : whole - offset;
    return true;
}

void archive_input_close(ArchiveInput *input) {
    os_file_close(input->file);
    buffer_free(&input->memory);
    *input = (ArchiveInput){0};
}

bool archive_fetch(const Archive *archive, uint64_t offset, void *out, size_t size, Error *err) {
    const ArchiveInput *input = &archive->input;
    if (!archive_holds(archive, offset, size)) return error_set(err, "the archive is truncated");
    if (input->file) return os_file_read(input->file, input->offset + offset, out, size, err);
    if (size > 0) memcpy(out, input->memory.data + offset, size);
    return true;
}

bool archive_fetch_into(const Archive *archive, uint64_t offset, uint64_t size, Buffer *out,
                        Error *err) {
    if (!archive_holds(archive, offset, size)) return error_set(err, "the archive is truncated");
    buffer_clear(out);
    uint8_t *data = buffer_extend(out, size);
    return data ? archive_fetch(archive, offset, data, size, err) : error_out_of_memory(err);
}

bool archive_entry_error(Bytes name, Error *err, const char *format, ...) {
    char cause[256], shown[200];
    FORMAT_ARGUMENTS(cause, format);
    size_t length = MIN(name.size, sizeof shown - 1);
    for (size_t i = 0; i < length; i++)
        shown[i] = name.data[i] < ' ' || name.data[i] == 0x7f ? '?' : (char)name.data[i];
    shown[length] = 0;
    return error_set(err, "entry '%s': %s", shown, cause);
}

bool archive_check_file_size(uint64_t size, Error *err) {
    return size <= ARCHIVE_MAX_FILE_SIZE ||
           error_set(err, "it is over the limit of %d MiB for a file",
                     (int)(ARCHIVE_MAX_FILE_SIZE >> 20));
}

static bool too_many(Error *err) {
    return error_set(err, "it has more entries than the limit of %d", ARCHIVE_MAX_ENTRIES);
}

bool archive_expect(Archive *archive, uint64_t count, Error *err) {
    if (count > ARCHIVE_MAX_ENTRIES) return too_many(err);
    return ARRAY_RESERVE(&archive->entries, count) || error_out_of_memory(err);
}

bool archive_expect_room(Archive *archive, size_t count, size_t name_size, Error *err) {
    if (archive->entries.count + count > ARCHIVE_MAX_ENTRIES) return too_many(err);
    archive->names_size += name_size;
    return archive->names_size <= ARCHIVE_MAX_INDEX_SIZE ||
           error_set(err, "its names take more than the limit of %d MiB",
                     (int)(ARCHIVE_MAX_INDEX_SIZE >> 20));
}

static const char *without_root(const char *name) {
    if (isalpha((uint8_t)name[0]) && name[1] == ':' && strspn(name + 2, "/\\") > 0) name += 2;
    return name + strspn(name, "/\\");
}

static bool normalize_entry_name(Bytes name, bool drops_root, char out[PAK_PATH_MAX], Error *err) {
    if (name.size >= PAK_PATH_MAX)
        return archive_entry_error(name, err, "its name is longer than the limit of %d bytes",
                                   PAK_PATH_MAX - 1);
    for (size_t i = 0; i < name.size; i++) {
        if (name.data[i] < ' ' || name.data[i] == 0x7f)
            return archive_entry_error(name, err, "its name holds a control character");
        out[i] = (char)name.data[i];
    }
    out[name.size] = 0;
    return pak_path_normalize(drops_root ? without_root(out) : out, out, err) ||
           archive_entry_error(name, err, "its name leads outside the archive");
}

bool archive_add(Archive *archive, Bytes name, ArchiveEntry entry, Error *err) {
    // The icon of a macOS folder is a file called "Icon\r".
    if (name.size >= 5 && memcmp(name.data + name.size - 5, "Icon\r", 5) == 0) return true;
    char normal[PAK_PATH_MAX];
    if (!normalize_entry_name(name, archive->format->drops_root, normal, err)) return false;
    if (name.size > 0 && strchr("/\\", name.data[name.size - 1])) return true;
    if (!*normal) return archive_entry_error(name, err, "it has no name");
    if (pak_path_is_litter(normal)) return true;
    if (!archive_expect_room(archive, 1, name.size, err)) return false;
    if (entry.size > ARCHIVE_MAX_FILE_SIZE)
        return archive_entry_error(name, err,
                                   "its %" PRIu64 " bytes are over the limit of %d MiB for a file",
                                   entry.size, (int)(ARCHIVE_MAX_FILE_SIZE >> 20));
    archive->total_size += entry.size;
    if (archive->total_size > ARCHIVE_MAX_TOTAL_SIZE)
        return error_set(err, "it unpacks to more than the limit of %d GiB",
                         (int)(ARCHIVE_MAX_TOTAL_SIZE >> 30));
    entry.name = arena_text(&archive->storage, normal);
    if (!archive->doubtful_name && utf8_first_bad_line(name)) archive->doubtful_name = entry.name;
    return (entry.name && ARRAY_PUSH(&archive->entries, entry)) || error_out_of_memory(err);
}

static uint32_t hash_of(const Archive *archive, const char *name) {
    return (uint32_t)checksum_add(archive->hash_seed, name, strlen(name));
}

// The slot that holds `name`, or the unused one where it belongs.
static ArchiveSlot *probe(const Archive *archive, const char *name, uint32_t hash) {
    for (size_t i = hash & archive->slot_mask;; i = (i + 1) & archive->slot_mask) {
        ArchiveSlot *slot = &archive->slots[i];
        if (!slot->place) return slot;
        if (slot->hash == hash && strcmp(archive->entries.items[slot->place - 1].name, name) == 0)
            return slot;
    }
}

// Of two entries with one name, the later takes the place of the earlier.
bool archive_build_index(Archive *archive, Error *err) {
    size_t capacity = 16, kept = 0;
    while (capacity < archive->entries.count * 2) capacity *= 2;
    free(archive->slots);
    free((void *)archive->cache->sorted);
    archive->cache->is_sorted = false;
    archive->slots = calloc(capacity, sizeof *archive->slots);
    archive->cache->sorted = malloc((archive->entries.count + 1) * sizeof(ArchiveEntry *));
    if (!archive->slots || !archive->cache->sorted) return error_out_of_memory(err);
    archive->slot_mask = capacity - 1;
    archive->hash_seed = os_random_seed(); // So that no archive can choose names that collide.
    // A large index is not in the cache, so the slots of a batch are all fetched before the first
    // use.
    for (size_t first = 0; first < archive->entries.count; first += INDEX_BATCH) {
        const ArchiveEntry *batch = archive->entries.items + first;
        size_t count = MIN(INDEX_BATCH, archive->entries.count - first);
        uint32_t hashes[INDEX_BATCH];
        for (size_t i = 0; i < count; i++) {
            hashes[i] = hash_of(archive, batch[i].name);
            __builtin_prefetch(&archive->slots[hashes[i] & archive->slot_mask], 1);
        }
        for (size_t i = 0; i < count; i++) {
            ArchiveSlot *slot = probe(archive, batch[i].name, hashes[i]);
            if (!slot->place) *slot = (ArchiveSlot){hashes[i], (uint32_t)++kept};
            archive->entries.items[slot->place - 1] = batch[i];
        }
    }
    archive->entries.count = kept;
    return true;
}

static bool open_as(Archive *archive, const ArchiveFormat *format, const PakKeys *keys,
                    Error *err) {
    archive->format = format;
    archive->mount = vfs_mount_archive(archive, keys, err);
    return archive->mount != NULL;
}

static const char *unsupported_format(Bytes head) {
    static const struct {
        const char *magic, *name;
    } formats[] = {
        {"\x1f\x8b\x08", "gzip"},     {"BZh", "bzip2"}, {"\xfd\x37zXZ", "xz"},
        {"\x28\xb5\x2f\xfd", "zstd"}, {"Rar!", "RAR"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        size_t length = strlen(formats[i].magic);
        if (head.size >= length && memcmp(head.data, formats[i].magic, length) == 0)
            return formats[i].name;
    }
    return NULL;
}

static bool open_by_content(Archive *archive, const PakKeys *keys, Error *err) {
    uint8_t start[ARCHIVE_HEAD_SIZE];
    Bytes head = {start, MIN(sizeof start, archive->input.size)};
    if (head.size == 0) return error_set(err, "the file is empty");
    if (!archive_fetch(archive, 0, start, head.size, err)) return false;
    if (tar_recognises(head)) return open_as(archive, &tar_format, keys, err);
    if (ghost_recognises(head)) return open_as(archive, &ghost_format, keys, err);
    if (zip_recognises(head)) return open_as(archive, &zip_format, keys, err);
    if (seven_zip_recognises(head)) return open_as(archive, &seven_zip_format, keys, err);
    const ArchiveFormat *foreign = foreign_format_of(archive, head);
    if (foreign) return open_as(archive, foreign, keys, err);
    // This comes before the search for a zip's end, as a classic pak's last file may be a zip.
    if (classic_may_be(head)) return open_as(archive, &classic_format, keys, err);
    if (zip_has_directory(archive)) return open_as(archive, &zip_format, keys, err);
    const char *unsupported = unsupported_format(head);
    if (unsupported)
        return error_set(err, "%s files cannot be mounted; use a pak, zip, 7z or plain tar",
                         unsupported);
    return error_set(err, "not an archive: expected a pak, zip, 7z, tar, WAD or the like");
}

// A key that went unused would leave the game trusting a file that anyone could have made.
static bool check_keys_used(const Archive *archive, const PakKeys *keys, Error *err) {
    if (archive->format == &ghost_format) return true;
    if (keys->has_public_key) return error_set(err, "it is not signed, but a public key was given");
    if (keys->has_secret) return error_set(err, "it is not encrypted, but a key was given");
    return true;
}

Archive *archive_open(ArchiveInput input, const PakKeys *keys, Error *err) {
    Archive *archive = calloc(1, sizeof *archive);
    if (!archive) {
        archive_input_close(&input);
        return NULL_OUT_OF_MEMORY(err);
    }
    archive->input = input;
    archive->cache = calloc(1, sizeof *archive->cache);
    if (archive->cache) archive->cache->monitor = os_monitor_create();
    bool ok = (archive->cache && archive->cache->monitor) || error_out_of_memory(err);
    if (ok && open_by_content(archive, keys, err) && check_keys_used(archive, keys, err) &&
        archive_build_index(archive, err) && archive_follow_links(archive, err))
        return archive;
    archive_close(archive);
    return NULL;
}

void archive_close(Archive *archive) {
    if (!archive) return;
    vfs_unmount(archive->mount);
    archive_cache_free(archive);
    archive_input_close(&archive->input);
    ARRAY_FREE(&archive->entries);
    ARRAY_FREE(&archive->blocks);
    ARRAY_FREE(&archive->links);
    arena_free(&archive->storage);
    free(archive->slots);
    free(archive);
}

const char *archive_format(const Archive *archive) { return archive->format->name; }
bool archive_is_signed(const Archive *archive) { return archive->is_signed; }
bool archive_has_checksums(const Archive *archive) { return archive->format->has_checksums; }
const char *archive_doubtful_name(const Archive *archive) { return archive->doubtful_name; }
size_t archive_count(const Archive *archive) { return archive->entries.count; }

bool archive_is_current(const Archive *archive, const char *path) {
    return archive->input.file && os_file_is_current(archive->input.file, path);
}

const ArchiveEntry *archive_entry(const Archive *archive, size_t index) {
    return &archive->entries.items[index];
}

bool archive_find(const Archive *archive, const char *name, size_t *index) {
    uint32_t place = probe(archive, name, hash_of(archive, name))->place;
    if (place) *index = place - 1;
    return place != 0;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp((*(const ArchiveEntry *const *)a)->name, (*(const ArchiveEntry *const *)b)->name);
}

// Sorting waits for the first listing, which many mounts never see.
static const ArchiveEntry *const *sorted_entries(const Archive *archive) {
    ArchiveCache *cache = archive->cache;
    os_monitor_enter(cache->monitor);
    if (!cache->is_sorted) {
        for (size_t i = 0; i < archive->entries.count; i++)
            cache->sorted[i] = &archive->entries.items[i];
        sort_stable(cache->sorted, archive->entries.count, sizeof *cache->sorted, compare_entries);
        cache->is_sorted = true;
    }
    os_monitor_leave(cache->monitor);
    return cache->sorted;
}

// The place of the first name that is not before `folder` followed by `last`.
static size_t lower_bound(ArchiveSpan span, const char *folder, char last) {
    char bound[PAK_PATH_MAX + 1];
    snprintf(bound, sizeof bound, "%s%c", folder, last);
    size_t low = 0, high = span.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(span.entries[middle]->name, bound) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ArchiveSpan archive_below(const Archive *archive, const char *folder) {
    ArchiveSpan all = {sorted_entries(archive), archive->entries.count};
    if (!*folder) return all;
    size_t first = lower_bound(all, folder, '/'), end = lower_bound(all, folder, '/' + 1);
    return (ArchiveSpan){all.entries + first, end - first};
}

bool archive_take_child(const Archive *archive, const char *folder, ArchiveSpan *rest,
                        char child[PAK_PATH_MAX]) {
    const char *name = rest->entries[0]->name, *below = pak_path_below(folder, name);
    size_t length = (size_t)(below - name) + strcspn(below, "/");
    memcpy(child, name, length);
    child[length] = 0;
    size_t taken = name[length] ? archive_below(archive, child).count : 1;
    *rest = (ArchiveSpan){rest->entries + taken, rest->count - taken};
    return name[length] != 0;
}

bool archive_read(const Archive *archive, size_t index, uint8_t *out, Error *err) {
    const ArchiveEntry *entry = archive_entry(archive, index);
    return archive->format->read(archive, entry, out, err) ||
           error_prefix(err, "entry '%s'", entry->name);
}

bool archive_read_into(const Archive *archive, size_t index, Buffer *out, Error *err) {
    size_t before = out->size;
    uint8_t *data = buffer_extend(out, archive_entry(archive, index)->size);
    if (data ? archive_read(archive, index, data, err) : error_out_of_memory(err)) return true;
    buffer_truncate(out, before);
    return false;
}

bool archive_read_plain(const Archive *archive, const ArchiveEntry *entry, uint8_t *out,
                        Error *err) {
    return archive_fetch(archive, entry->offset, out, entry->size, err);
}

bool archive_locate_plain(const Archive *archive, const ArchiveEntry *entry, uint64_t *offset) {
    (void)archive;
    *offset = entry->offset;
    return true;
}

// Reading in place skips the outer checksum, so the inner archive must have its own.
static bool can_read_in_place(const Archive *archive, const ArchiveEntry *entry, uint64_t *offset) {
    const ArchiveFormat *format = archive->format;
    if (!archive->input.file || !format->locate || !format->locate(archive, entry, offset))
        return false;
    uint8_t start[16];
    return !format->has_checksums ||
           (entry->size >= sizeof start &&
            archive_fetch(archive, *offset, start, sizeof start, &(Error){0}) &&
            ghost_recognises((Bytes){start, sizeof start}));
}

bool archive_nested_input(const Archive *archive, size_t index, ArchiveInput *out, Error *err) {
    const ArchiveEntry *entry = archive_entry(archive, index);
    *out = (ArchiveInput){.size = entry->size};
    uint64_t offset;
    if (can_read_in_place(archive, entry, &offset)) {
        out->offset = archive->input.offset + offset;
        out->file = os_file_duplicate(archive->input.file, err);
        return out->file != NULL;
    }
    if (archive_read_into(archive, index, &out->memory, err)) return true;
    archive_input_close(out);
    return false;
}
