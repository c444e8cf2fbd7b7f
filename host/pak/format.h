// What the reader of each archive format implements, and what it is given. Private to pak/.
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "pak/archive.h"
#include "platform/thread.h"

#define ARCHIVE_HEAD_SIZE 512
// For the formats that PhysFS reads, whose index takes quadratic time to build.
#define FOREIGN_MAX_ENTRIES 32768
#define FOREIGN_UNREADABLE 1 // An entry's `method`, if PhysFS refuses its name.

typedef struct {
    const char *name;
    bool has_checksums;
    // Adds the entries, and any blocks. For a foreign format it only checks, and may be NULL.
    bool (*open)(Archive *archive, const PakKeys *keys, Error *err);
    bool (*read)(const Archive *archive, const ArchiveEntry *entry, uint8_t *out, Error *err);
    // For a format with blocks: fills `out` with the block's unpacked bytes.
    bool (*read_block)(const Archive *archive, uint32_t block, uint8_t *out, Error *err);
    // Optional. Where in the input the entry lies, if it may be used as it lies there.
    bool (*locate)(const Archive *archive, const ArchiveEntry *entry, uint64_t *offset);
    // For a foreign format: the extension of PhysFS's archiver, and the index bytes of an entry.
    const char *foreign_extension;
    int record_size;
    bool drops_root; // Its own tools take an absolute name from the root of the archive.
} ArchiveFormat;

// Several files compressed together.
typedef struct {
    uint64_t offset, stored_size, size;
    const void *detail; // The format's own.
    uint8_t *cached;    // Unpacked, or NULL. Guarded by the monitor.
} ArchiveBlock;

typedef struct {
    uint32_t hash, place; // The entry's index plus 1; 0 when unused.
} ArchiveSlot;

typedef struct {
    ArchiveEntry entry;
    const char *target; // As it is written. NULL until it has been read from the entry.
    bool followed;
} ArchiveLink;

// What reading changes.
typedef struct {
    OsMonitor *monitor;
    const ArchiveEntry **sorted;
    bool is_sorted;
    uint64_t cached_size;
    size_t next_to_evict;
    ARRAY(struct Codecs *) idle_codecs;
} ArchiveCache;

struct Archive {
    const ArchiveFormat *format;
    ArchiveInput input;
    struct VfsMount *mount;
    ARRAY(ArchiveEntry) entries;
    ARRAY(ArchiveBlock) blocks;
    ARRAY(ArchiveLink) links;
    const char *doubtful_name;
    ArchiveSlot *slots;
    size_t slot_mask;
    uint64_t hash_seed, total_size, names_size;
    bool is_signed;
    void *detail; // The format's own, from `storage`.
    Arena storage;
    ArchiveCache *cache;
};

extern const ArchiveFormat ghost_format, classic_format, zip_format, tar_format, seven_zip_format;

// Each looks at the first ARCHIVE_HEAD_SIZE bytes, or as many as there are.
bool ghost_recognises(Bytes head);
bool zip_recognises(Bytes head);
bool tar_recognises(Bytes head);
bool seven_zip_recognises(Bytes head);
bool classic_may_be(Bytes head);
// Whether the archive is an ISO, and has the record of a "." or ".." at `offset`.
bool iso_has_dot_record(const Archive *archive, uint64_t offset);
bool zip_has_directory(const Archive *archive); // True also when other bytes precede the zip.
const ArchiveFormat *foreign_format_of(const Archive *archive, Bytes head); // Or NULL.

// Checks the name and the limits. It leaves out litter, and a name that ends in a slash.
bool archive_add(Archive *archive, Bytes name, ArchiveEntry entry, Error *err);
// Refuses too many entries before they are read.
bool archive_expect(Archive *archive, uint64_t count, Error *err);
// Whether `count` more entries fit. It counts `name_size` towards the limit for names.
bool archive_expect_room(Archive *archive, size_t count, size_t name_size, Error *err);
// Call again after adding entries.
bool archive_build_index(Archive *archive, Error *err);
// Sets "entry 'name': message" and returns false.
bool archive_entry_error(Bytes name, Error *err, const char *format, ...) PRINTF_LIKE(3, 4);

static inline bool archive_holds(const Archive *archive, uint64_t offset, uint64_t size) {
    return offset <= archive->input.size && size <= archive->input.size - offset;
}
bool archive_fetch(const Archive *archive, uint64_t offset, void *out, size_t size, Error *err);
// The same into a buffer, which it empties first.
bool archive_fetch_into(const Archive *archive, uint64_t offset, uint64_t size, Buffer *out,
                        Error *err);

// `read` and `locate` for a format that stores files as they are, at `offset`.
bool archive_read_plain(const Archive *archive, const ArchiveEntry *entry, uint8_t *out,
                        Error *err);
bool archive_locate_plain(const Archive *archive, const ArchiveEntry *entry, uint64_t *offset);

// links.c

// A symbolic link. With `target` NULL, the entry's contents say where it leads.
bool archive_add_link(Archive *archive, Bytes name, ArchiveEntry entry, const char *target,
                      Error *err);
bool archive_follow_links(Archive *archive, Error *err);

// block_cache.c

// Copies the entry out of its block, where it starts at `offset`.
bool archive_read_from_block(const Archive *archive, const ArchiveEntry *entry, uint8_t *out,
                             Error *err);

// Decompressors and a buffer, which one read uses at a time. The members start as zero.
typedef struct Codecs {
    struct libdeflate_decompressor *deflate;
    struct ZSTD_DCtx_s *zstd;
    Buffer stored;
} Codecs;

Codecs *archive_borrow_codecs(const Archive *archive, Error *err); // NULL on failure.
void archive_return_codecs(const Archive *archive, Codecs *codecs);
// Each fails unless `stored` unpacks to exactly `size` bytes.
bool codecs_inflate(Codecs *codecs, Bytes stored, uint8_t *out, size_t size, Error *err);
bool codecs_unzstd(Codecs *codecs, Bytes stored, uint8_t *out, size_t size, Error *err);
void archive_cache_free(Archive *archive);
