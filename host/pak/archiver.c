#include "pak/archiver.h"

#include <physfs.h>
#include <stdlib.h>

// One entry, which is read whole in one call. An `index` of SIZE_MAX is the archive itself.
typedef struct {
    PHYSFS_Io io;
    const Archive *archive;
    size_t index;
    PHYSFS_sint64 size, at;
} EntryIo;

static PHYSFS_Io *new_io(const Archive *archive, size_t index);

static int refuse(PHYSFS_ErrorCode code) {
    PHYSFS_setErrorCode(code);
    return 0;
}

static PHYSFS_sint64 io_read(PHYSFS_Io *io, void *out, PHYSFS_uint64 size) {
    EntryIo *entry = io->opaque;
    if (entry->at == entry->size) return 0;
    if (size < (PHYSFS_uint64)entry->size) return refuse(PHYSFS_ERR_UNSUPPORTED) - 1;
    Error unused;
    if (!archive_read(entry->archive, entry->index, out, &unused))
        return refuse(PHYSFS_ERR_CORRUPT) - 1;
    entry->at = entry->size;
    return entry->size;
}

static int io_seek(PHYSFS_Io *io, PHYSFS_uint64 offset) {
    if (offset != 0) return refuse(PHYSFS_ERR_UNSUPPORTED);
    ((EntryIo *)io->opaque)->at = 0;
    return 1;
}

static PHYSFS_sint64 io_tell(PHYSFS_Io *io) { return ((EntryIo *)io->opaque)->at; }
static PHYSFS_sint64 io_length(PHYSFS_Io *io) { return ((EntryIo *)io->opaque)->size; }
static void io_destroy(PHYSFS_Io *io) { free(io->opaque); }

static PHYSFS_Io *io_duplicate(PHYSFS_Io *io) {
    const EntryIo *entry = io->opaque;
    return new_io(entry->archive, entry->index);
}

static PHYSFS_Io *new_io(const Archive *archive, size_t index) {
    EntryIo *entry = malloc(sizeof *entry);
    if (!entry) {
        refuse(PHYSFS_ERR_OUT_OF_MEMORY);
        return NULL;
    }
    *entry = (EntryIo){
        .io = {.opaque = entry,
               .read = io_read,
               .seek = io_seek,
               .tell = io_tell,
               .length = io_length,
               .duplicate = io_duplicate,
               .destroy = io_destroy},
        .archive = archive,
        .index = index,
        .size = index == SIZE_MAX ? 0 : (PHYSFS_sint64)archive_entry(archive, index)->size,
    };
    return &entry->io;
}

// Hexadecimal with the letters a to p, lowest digit first.
void archiver_entry_path(size_t index, char *out) {
    do *out++ = (char)('a' + index % 16);
    while ((index /= 16) > 0);
    *out = 0;
}

static bool find_entry(const EntryIo *root, const char *path, size_t *index) {
    *index = 0;
    for (int i = 0; i < 16 && path[i]; i++) *index |= (size_t)((path[i] - 'a') & 15) << (4 * i);
    return (*path && *index < archive_count(root->archive)) || refuse(PHYSFS_ERR_NOT_FOUND);
}

static void *open_archive(PHYSFS_Io *io, const char *name, int for_write, int *claimed) {
    (void)name;
    *claimed = io && io->read == io_read && !for_write;
    if (!*claimed) refuse(PHYSFS_ERR_UNSUPPORTED);
    return *claimed ? io->opaque : NULL;
}

static PHYSFS_Io *open_read(void *opaque, const char *path) {
    const EntryIo *root = opaque;
    size_t index;
    return find_entry(root, path, &index) ? new_io(root->archive, index) : NULL;
}

static int stat_entry(void *opaque, const char *path, PHYSFS_Stat *stat) {
    const EntryIo *root = opaque;
    size_t index;
    if (!find_entry(root, path, &index)) return 0;
    PHYSFS_sint64 size = (PHYSFS_sint64)archive_entry(root->archive, index)->size;
    *stat = (PHYSFS_Stat){size, -1, -1, -1, PHYSFS_FILETYPE_REGULAR, 1};
    return 1;
}

// PhysFS requires the next three. Listing goes to the archive's index, and nothing writes.
static PHYSFS_EnumerateCallbackResult refuse_listing(void *opaque, const char *folder,
                                                     PHYSFS_EnumerateCallback visit,
                                                     const char *original, void *context) {
    (void)opaque, (void)folder, (void)visit, (void)original, (void)context;
    refuse(PHYSFS_ERR_UNSUPPORTED);
    return PHYSFS_ENUM_ERROR;
}

static int refuse_change(void *opaque, const char *path) {
    (void)opaque, (void)path;
    return refuse(PHYSFS_ERR_READ_ONLY);
}

static PHYSFS_Io *refuse_writing(void *opaque, const char *path) {
    refuse_change(opaque, path);
    return NULL;
}

bool archiver_register(void) {
    static const PHYSFS_Archiver archiver = {
        .info = {ARCHIVER_EXTENSION, "Ghost's indexed archives", "Ghost", "", 0},
        .openArchive = open_archive,
        .enumerate = refuse_listing,
        .openRead = open_read,
        .openWrite = refuse_writing,
        .openAppend = refuse_writing,
        .remove = refuse_change,
        .mkdir = refuse_change,
        .stat = stat_entry,
        .closeArchive = free,
    };
    return PHYSFS_registerArchiver(&archiver);
}

bool archiver_mount(Archive *archive, const char *identity, const char *point) {
    PHYSFS_Io *io = new_io(archive, SIZE_MAX);
    if (!io) return false;
    if (PHYSFS_mountIo(io, identity, point, 0)) return true;
    io_destroy(io);
    return false;
}
