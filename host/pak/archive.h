// Reading one archive, of any format, through an index that is built when it is opened. Errors
// name the entry or the limit; the caller names the archive. Open one on the main thread. After
// that any thread may use it.
#pragma once

#include "core/buffer.h"
#include "pak/keys.h"
#include "pak/path.h"
#include "platform/open_file.h"

#define ARCHIVE_MAX_ENTRIES 1000000
#define ARCHIVE_MAX_LINKS 65536
#define ARCHIVE_MAX_INDEX_SIZE ((uint64_t)128 << 20)
#define ARCHIVE_MAX_FILE_SIZE ((uint64_t)1 << 30)
#define ARCHIVE_MAX_TOTAL_SIZE ((uint64_t)64 << 30) // Unpacked.

typedef struct Archive Archive;

// Where an archive's bytes are: a part of a file, or else memory.
typedef struct {
    OsFile *file;
    uint64_t offset, size;
    Buffer memory;
} ArchiveInput;

typedef struct {
    const char *name; // Normal (pak/path.h).
    uint64_t size;
    // The rest belongs to the format.
    uint64_t offset, stored_size, check;
    uint32_t block;
    uint16_t method, header_size;
} ArchiveEntry;

// `size` 0 reaches to the end of the file.
bool archive_input_open(ArchiveInput *input, const char *path, uint64_t offset, uint64_t size,
                        Error *err);
void archive_input_close(ArchiveInput *input);

bool archive_check_file_size(uint64_t size, Error *err); // Against ARCHIVE_MAX_FILE_SIZE.

// Tells the format by content. Takes the input, even when it fails and returns NULL.
Archive *archive_open(ArchiveInput input, const PakKeys *keys, Error *err);
void archive_close(Archive *archive);

const char *archive_format(const Archive *archive);
// Whether it is read from the file now at `path`, and that file has not changed since.
bool archive_is_current(const Archive *archive, const char *path);
bool archive_is_signed(const Archive *archive);
bool archive_has_checksums(const Archive *archive);

// Only files are entries. They come in the order stored, which is the quickest to read them in.
size_t archive_count(const Archive *archive);
const ArchiveEntry *archive_entry(const Archive *archive, size_t index);
bool archive_find(const Archive *archive, const char *name, size_t *index);
// Where the symbolic link at or above `name` leads, if that is to nothing in the archive. Or NULL.
const char *archive_broken_link(const Archive *archive, const char *name);
// The name of an entry that was not stored as Unicode, and so may be misread. NULL if there is
// none.
const char *archive_doubtful_name(const Archive *archive);

typedef struct {
    const ArchiveEntry *const *entries;
    size_t count;
} ArchiveSpan;

// The files at any depth below `folder`, sorted by name.
ArchiveSpan archive_below(const Archive *archive, const char *folder);
// Removes the first file or subfolder of `folder` from `rest`, which came from archive_below, and
// writes its whole name to `child`. Returns whether it is a folder.
bool archive_take_child(const Archive *archive, const char *folder, ArchiveSpan *rest,
                        char child[PAK_PATH_MAX]);

// Fills `out` with the entry's `size` bytes, and checks them if the format can.
bool archive_read(const Archive *archive, size_t index, uint8_t *out, Error *err);
bool archive_read_into(const Archive *archive, size_t index, Buffer *out, Error *err); // Appends.
// Where in the real file the entry is stored, if it has a block of its own.
bool archive_own_block(const Archive *archive, size_t index, uint64_t *offset, uint64_t *size);
// The input for an archive that is an entry of this one.
bool archive_nested_input(const Archive *archive, size_t index, ArchiveInput *out, Error *err);
