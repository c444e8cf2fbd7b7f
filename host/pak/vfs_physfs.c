// The virtual file system on PhysFS. Each folder or archive has a mount point of its own. Ghost's
// formats are registered as archivers. Those for zip and 7z replace PhysFS's own, which check no
// zip CRC and unpack a whole 7z block for each file.
#include "pak/vfs.h"

#include "pak/format.h"
#include "pak/path.h"
#include "platform/memory.h"

#include <physfs.h>
#include <stdio.h>
#include <string.h>

enum { POINT_MAX = 24, ENTRY_COST = 256, MOST_STACK = 128 * 1024 };

// An archive's bytes, or one of its entries.
typedef struct {
    PHYSFS_Io io;
    VfsMount *mount;
    const ArchiveEntry *entry;
    uint64_t size, at, last_seek;
} VfsStream;

struct VfsMount {
    Archive *archive; // NULL for a folder.
    VfsStream input;
    char point[POINT_MAX];
    char name[]; // What PhysFS knows it by.
};

// The call into PhysFS that this thread is making. Forced global: PhysFS gives its callbacks no
// context, and passes on only an error code.
static _Thread_local struct Call {
    Error *err;
    bool explained; // `err` is set.
    const PakKeys *keys;
    // PhysFS's own archivers trust what they read: a damaged index can make them loop or recurse
    // for ever. So while one opens an archive, reads fail once it has used up any of these.
    const char *stack_top; // NULL: there are no limits.
    int64_t bytes_left, memory_left;
} call;

static int refuse(PHYSFS_ErrorCode code) {
    PHYSFS_setErrorCode(code);
    return 0;
}

static int refuse_explained(void) {
    call.explained = true;
    return refuse(PHYSFS_ERR_CORRUPT);
}

static bool physfs_failed(Error *err) {
    PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode();
    if (call.explained) return false;
    if (code == PHYSFS_ERR_OK || code == PHYSFS_ERR_PAST_EOF || code == PHYSFS_ERR_CORRUPT)
        return error_set(err, "it is truncated or corrupt");
    return error_set(err, "%s", PHYSFS_getErrorByCode(code));
}

// An archiver allocates once for each file and folder.
static void *counted_resize(void *block, PHYSFS_uint64 size) {
    call.memory_left -= (int64_t)MAX(size, ENTRY_COST);
    return realloc(block, size);
}

static void *counted_alloc(PHYSFS_uint64 size) { return counted_resize(NULL, size); }

static bool is_within_limits(size_t read_size) {
    if (!call.stack_top) return true;
    call.bytes_left -= (int64_t)read_size;
    uintptr_t depth = (uintptr_t)call.stack_top - (uintptr_t)__builtin_frame_address(0);
    return (call.bytes_left >= 0 && call.memory_left >= 0 && depth < MOST_STACK) ||
           error_set(call.err, "it is corrupt, or has more entries than the limit of %d",
                     FOREIGN_MAX_ENTRIES);
}

// Streams

// An entry is unpacked and checked whole, so reading a part of one costs as much as all of it.
static bool read_entry(const VfsStream *stream, uint8_t *out, size_t size) {
    const Archive *archive = stream->mount->archive;
    size_t index = (size_t)(stream->entry - archive->entries.items);
    if (size == stream->size) return archive_read(archive, index, out, call.err);
    Buffer whole = {0};
    bool ok = archive_read_into(archive, index, &whole, call.err);
    if (ok) memcpy(out, whole.data + stream->at, size);
    buffer_free(&whole);
    return ok;
}

static PHYSFS_sint64 stream_read(PHYSFS_Io *io, void *out, PHYSFS_uint64 wanted) {
    VfsStream *stream = io->opaque;
    size_t size = MIN(wanted, stream->size - stream->at);
    bool ok = stream->entry
                  ? read_entry(stream, out, size)
                  : is_within_limits(size) &&
                        archive_fetch(stream->mount->archive, stream->at, out, size, call.err);
    if (!ok) return refuse_explained() - 1;
    // PhysFS takes an ISO folder's "." for a loop, and refuses the image. So hide where it points.
    if (call.stack_top && size == 4 && stream->at == stream->last_seek + 2 &&
        iso_has_dot_record(stream->mount->archive, stream->last_seek))
        memset(out, 0, size);
    stream->at += size;
    return (PHYSFS_sint64)size;
}

static int stream_seek(PHYSFS_Io *io, PHYSFS_uint64 offset) {
    VfsStream *stream = io->opaque;
    if (offset > stream->size) return refuse(PHYSFS_ERR_PAST_EOF);
    stream->at = stream->last_seek = offset;
    return 1;
}

static PHYSFS_sint64 stream_tell(PHYSFS_Io *io) { return (int64_t)((VfsStream *)io->opaque)->at; }
static PHYSFS_sint64 stream_length(PHYSFS_Io *io) {
    return (int64_t)((VfsStream *)io->opaque)->size;
}

static PHYSFS_Io *stream_duplicate(PHYSFS_Io *io) {
    VfsStream *copy = malloc(sizeof *copy);
    if (!copy) return refuse(PHYSFS_ERR_OUT_OF_MEMORY), NULL;
    *copy = *(VfsStream *)io->opaque;
    copy->io.opaque = copy;
    copy->at = 0;
    return &copy->io;
}

static void stream_destroy(PHYSFS_Io *io) {
    VfsStream *stream = io->opaque;
    if (stream != &stream->mount->input) free(stream);
}

// The archiver for Ghost's formats. Its state is the VfsMount.

static void *open_archive(PHYSFS_Io *io, const char *name, int for_write, int *claimed) {
    (void)name;
    VfsMount *mount = io && io->read == stream_read ? ((VfsStream *)io->opaque)->mount : NULL;
    *claimed = mount && !for_write && !mount->archive->format->foreign_extension;
    if (!*claimed) return refuse(PHYSFS_ERR_UNSUPPORTED), NULL;
    if (mount->archive->format->open(mount->archive, call.keys, call.err)) return mount;
    return refuse_explained(), NULL;
}

static void close_archive(void *opaque) { (void)opaque; }

static PHYSFS_Io *open_read(void *opaque, const char *name) {
    VfsMount *mount = opaque;
    size_t index;
    if (!archive_find(mount->archive, name, &index)) return refuse(PHYSFS_ERR_NOT_FOUND), NULL;
    PHYSFS_Io *io = stream_duplicate(&mount->input.io);
    if (!io) return NULL;
    VfsStream *stream = io->opaque;
    stream->entry = archive_entry(mount->archive, index);
    stream->size = stream->entry->size;
    return io;
}

static int stat_entry(void *opaque, const char *name, PHYSFS_Stat *stat) {
    const Archive *archive = ((VfsMount *)opaque)->archive;
    size_t index;
    *stat = (PHYSFS_Stat){0, -1, -1, -1, PHYSFS_FILETYPE_DIRECTORY, 1};
    if (!archive_find(archive, name, &index))
        return !*name || archive_below(archive, name).count > 0 || refuse(PHYSFS_ERR_NOT_FOUND);
    stat->filetype = PHYSFS_FILETYPE_REGULAR;
    stat->filesize = (PHYSFS_sint64)archive_entry(archive, index)->size;
    return 1;
}

static PHYSFS_EnumerateCallbackResult enumerate(void *opaque, const char *folder,
                                                PHYSFS_EnumerateCallback visit,
                                                const char *original, void *context) {
    const Archive *archive = ((VfsMount *)opaque)->archive;
    PHYSFS_EnumerateCallbackResult result = PHYSFS_ENUM_OK;
    char child[PAK_PATH_MAX];
    for (ArchiveSpan rest = archive_below(archive, folder);
         rest.count && result == PHYSFS_ENUM_OK;) {
        archive_take_child(archive, folder, &rest, child);
        result = visit(context, original, pak_path_base(child));
    }
    if (result == PHYSFS_ENUM_ERROR) refuse(PHYSFS_ERR_APP_CALLBACK);
    return result;
}

static int refuse_change(void *opaque, const char *name) {
    (void)opaque, (void)name;
    return refuse(PHYSFS_ERR_READ_ONLY);
}

static PHYSFS_Io *refuse_writing(void *opaque, const char *name) {
    return refuse_change(opaque, name), NULL;
}

static bool register_archiver(const ArchiveFormat *format) {
    PHYSFS_deregisterArchiver(format->name);
    return PHYSFS_registerArchiver(&(PHYSFS_Archiver){
        .info = {format->name, format->name, "Ghost", "", 0},
        .openArchive = open_archive,
        .enumerate = enumerate,
        .openRead = open_read,
        .openWrite = refuse_writing,
        .openAppend = refuse_writing,
        .remove = refuse_change,
        .mkdir = refuse_change,
        .stat = stat_entry,
        .closeArchive = close_archive,
    });
}

// Starting

// PhysFS insists on a base folder, and without /proc it needs an absolute path to find one.
static bool init_physfs(void) {
    static const PHYSFS_Allocator allocator = {NULL, NULL, counted_alloc, counted_resize, free};
    return PHYSFS_setAllocator(&allocator) && PHYSFS_init("/ghost");
}

// It also insists on a home folder, which Ghost never asks it for, and which a user may not have.
static bool init_physfs_without_home(void) {
    const char *home = getenv("HOME");
    char *kept = home ? strdup(home) : NULL;
    if (home && !kept) return false;
    bool ok = setenv("HOME", "/", 1) == 0 && init_physfs();
    kept ? setenv("HOME", kept, 1) : unsetenv("HOME");
    free(kept);
    return ok;
}

// PhysFS runs from the first mount until the process ends.
static bool start(void) {
    static bool started; // Forced global, as PhysFS is.
    if (started) return true;
    if (!PHYSFS_isInit() && !init_physfs() && !init_physfs_without_home()) return false;
    PHYSFS_permitSymbolicLinks(1); // source.c decides which to follow.
    started = register_archiver(&ghost_format) && register_archiver(&classic_format) &&
              register_archiver(&zip_format) && register_archiver(&seven_zip_format) &&
              register_archiver(&tar_format);
    return started;
}

// Mounting

// PhysFS needs a different name for each mount, and picks the archiver by its extension.
static VfsMount *new_mount(const char *folder, const char *extension, Error *err) {
    static unsigned long long made; // Forced global, as PhysFS's search path is.
    call = (struct Call){err};
    if (!start()) return physfs_failed(err), NULL;
    size_t size = POINT_MAX + strlen(folder ? folder : extension);
    VfsMount *mount = calloc(1, sizeof *mount + size);
    if (!mount) return NULL_OUT_OF_MEMORY(err);
    snprintf(mount->point, sizeof mount->point, "%llu", ++made);
    folder ? snprintf(mount->name, size, "%s", folder)
           : snprintf(mount->name, size, "%llu.%s", made, extension);
    PHYSFS_getLastErrorCode(); // Clears it.
    return mount;
}

VfsMount *vfs_mount_folder(const char *real_path, Error *err) {
    VfsMount *mount = new_mount(real_path, NULL, err);
    if (!mount || PHYSFS_mount(mount->name, mount->point, 0)) return mount;
    physfs_failed(err);
    free(mount);
    return NULL;
}

static bool is_whole(const char *path, PHYSFS_sint64 size) {
    if (size == 0) return true; // Its offset may be anything.
    PHYSFS_File *file = PHYSFS_openRead(path);
    uint8_t last;
    bool ok =
        file && PHYSFS_seek(file, (PHYSFS_uint64)size - 1) && PHYSFS_readBytes(file, &last, 1) == 1;
    if (file) PHYSFS_close(file);
    return ok;
}

static PHYSFS_EnumerateCallbackResult index_child(void *context, const char *folder,
                                                  const char *child);

static bool index_path(VfsMount *mount, const char *path, const char *child) {
    Bytes name = {(const uint8_t *)strchr(path, '/') + 1, strlen(strchr(path, '/') + 1)};
    // Such a file is listed, and reading it says why it fails.
    if (!vfs_accepts_name(child))
        return archive_add(mount->archive, name, (ArchiveEntry){.method = FOREIGN_UNREADABLE},
                           call.err);
    PHYSFS_Stat stat;
    if (!*child || name.size >= PAK_PATH_MAX || !PHYSFS_stat(path, &stat))
        return archive_entry_error(name, call.err, "its name is not a plain path in the archive");
    if (stat.filetype == PHYSFS_FILETYPE_DIRECTORY)
        return PHYSFS_enumerate(path, index_child, mount) || physfs_failed(call.err);
    if (!is_whole(path, stat.filesize))
        return archive_entry_error(name, call.err, "the archive is truncated here");
    return archive_add(mount->archive, name, (ArchiveEntry){.size = (uint64_t)stat.filesize},
                       call.err);
}

static PHYSFS_EnumerateCallbackResult index_child(void *context, const char *folder,
                                                  const char *child) {
    char path[POINT_MAX + PAK_PATH_MAX + 1];
    snprintf(path, sizeof path, "%s/%s", folder, child);
    if (index_path(context, path, child)) return PHYSFS_ENUM_OK;
    refuse_explained();
    return PHYSFS_ENUM_ERROR;
}

VfsMount *vfs_mount_archive(Archive *archive, const PakKeys *keys, Error *err) {
    const ArchiveFormat *format = archive->format;
    const char *foreign = format->foreign_extension;
    if (foreign && format->open && !format->open(archive, keys, err)) return NULL;
    VfsMount *mount = new_mount(NULL, foreign ? foreign : format->name, err);
    if (!mount) return NULL;
    mount->archive = archive;
    mount->input = (VfsStream){.io = {0, &mount->input, stream_read, NULL, stream_seek, stream_tell,
                                      stream_length, stream_duplicate, NULL, stream_destroy},
                               .mount = mount,
                               .size = archive->input.size};
    int64_t most = FOREIGN_MAX_ENTRIES + 64; // With room for the header.
    call = (struct Call){err,
                         false,
                         keys,
                         __builtin_frame_address(0),
                         most * format->record_size,
                         most * ENTRY_COST};
    bool ok = PHYSFS_mountIo(&mount->input.io, mount->name, mount->point, 0);
    call.stack_top = NULL;
    if (ok && (!foreign || PHYSFS_enumerate(mount->point, index_child, mount))) return mount;
    physfs_failed(err);
    vfs_unmount(mount);
    return NULL;
}

void vfs_unmount(VfsMount *mount) {
    if (mount) PHYSFS_unmount(mount->name);
    free(mount);
}

// Reading

bool vfs_accepts_name(const char *name) { return !strpbrk(name, ":\\"); }

static bool read_whole(PHYSFS_File *file, Buffer *out, Error *err) {
    PHYSFS_sint64 size = PHYSFS_fileLength(file);
    if (size < 0) return physfs_failed(err);
    if (!archive_check_file_size((uint64_t)size, err)) return false;
    uint8_t *data = buffer_extend(out, (size_t)size);
    if (!data) return error_out_of_memory(err);
    os_memory_expect(data, (size_t)size);
    PHYSFS_sint64 got = PHYSFS_readBytes(file, data, (PHYSFS_uint64)size);
    if (got < 0) return physfs_failed(err);
    return got == size || error_set(err, "it changed while it was being read");
}

bool vfs_read(const VfsMount *mount, const char *name, Buffer *out, Error *err) {
    char path[POINT_MAX + PAK_PATH_MAX];
    memcpy(stpcpy(stpcpy(path, mount->point), "/"), name, strlen(name) + 1);
    call = (struct Call){err};
    PHYSFS_File *file = PHYSFS_openRead(path);
    if (!file) return physfs_failed(err);
    size_t before = out->size;
    bool ok = read_whole(file, out, err);
    PHYSFS_close(file);
    if (!ok) buffer_truncate(out, before);
    return ok;
}
