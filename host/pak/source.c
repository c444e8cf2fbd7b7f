#include "pak/source.h"

#include "pak/archiver.h"
#include "pak/path.h"

#include <inttypes.h>
#include <physfs.h>
#include <stdio.h>
#include <string.h>

static bool physfs_failed(Error *err) {
    PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode();
    const char *cause = code == PHYSFS_ERR_OK ? NULL : PHYSFS_getErrorByCode(code);
    return error_set(err, "%s", cause ? cause : "PhysFS failed, and gives no cause");
}

// PhysFS insists on a base folder, and without /proc it needs an absolute path to find one.
static bool init_physfs(void) { return PHYSFS_init("/ghost"); }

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

bool sources_start(Error *err) {
    if (PHYSFS_isInit()) return error_set(err, "only one set of mounts can exist at a time");
    if (!init_physfs() && !init_physfs_without_home()) return physfs_failed(err);
    PHYSFS_permitSymbolicLinks(1); // folder_kind decides which to follow.
    if (archiver_register()) return true;
    physfs_failed(err);
    sources_stop();
    return false;
}

void sources_stop(void) { PHYSFS_deinit(); }

static Source *new_source(uint64_t serial, Error *err) {
    Source *source = calloc(1, sizeof *source);
    if (!source) {
        error_out_of_memory(err);
        return NULL;
    }
    source->users = 1;
    source->serial = serial;
    snprintf(source->point, sizeof source->point, "%" PRIu64, serial);
    snprintf(source->identity, sizeof source->identity, "%" PRIu64 "." ARCHIVER_EXTENSION, serial);
    return source;
}

Source *source_of_folder(const char *real_path, bool follow_links, uint64_t serial, Error *err) {
    Source *source = new_source(serial, err);
    if (!source) return NULL;
    source->follow_links = follow_links;
    source->folder = strdup(real_path);
    if (source->folder ? PHYSFS_mount(real_path, source->point, 0) || physfs_failed(err)
                       : error_out_of_memory(err))
        return source;
    free(source->folder);
    free(source);
    return NULL;
}

Source *source_of_archive(Archive *archive, uint64_t serial, Error *err) {
    Source *source = new_source(serial, err);
    if (source &&
        (archiver_mount(archive, source->identity, source->point) || physfs_failed(err))) {
        source->archive = archive;
        return source;
    }
    archive_close(archive);
    free(source);
    return NULL;
}

void source_destroy(Source *source) {
    PHYSFS_unmount(source->archive ? source->identity : source->folder);
    archive_close(source->archive);
    free(source->folder);
    free(source);
}

// The kind of what a folder holds under `name`. A link counts as its target if that lies in the
// folder, and as OS_LINK if not.
static OsFileKind folder_kind(const Source *source, const char *name) {
    char path[OS_PATH_MAX], real[OS_PATH_MAX];
    Error unused;
    if (pak_path_is_litter(name) || !os_join_path(source->folder, name, path, &unused))
        return OS_MISSING;
    OsFileKind kind = os_file_info(path).kind;
    if (kind != OS_FILE && kind != OS_FOLDER) return OS_MISSING;
    if (source->follow_links || strcmp(source->folder, "/") == 0) return kind;
    if (!os_real_path(path, real, &unused)) return OS_MISSING;
    return pak_path_below(source->folder, real) ? kind : OS_LINK;
}

SourceFile source_find(const Source *source, const char *name) {
    SourceFile file = {.kind = OS_MISSING};
    if (source->archive) {
        if (archive_find(source->archive, name, &file.index)) file.kind = OS_FILE;
    } else {
        OsFileKind kind = folder_kind(source, name);
        if (kind != OS_FOLDER) file.kind = kind;
    }
    return file;
}

bool source_has_folder(const Source *source, const char *name) {
    if (!*name) return true;
    return source->archive ? archive_below(source->archive, name).count > 0
                           : folder_kind(source, name) == OS_FOLDER;
}

static bool read_whole(PHYSFS_File *file, Buffer *out, Error *err) {
    PHYSFS_sint64 size = PHYSFS_fileLength(file);
    if (size < 0) return physfs_failed(err);
    if ((uint64_t)size > ARCHIVE_MAX_FILE_SIZE)
        return error_set(err, "it is over the limit of %d MiB for a file",
                         (int)(ARCHIVE_MAX_FILE_SIZE >> 20));
    uint8_t *data = buffer_extend(out, (size_t)size);
    if (!data) return error_out_of_memory(err);
    PHYSFS_sint64 got = PHYSFS_readBytes(file, data, (PHYSFS_uint64)size);
    if (got < 0) return physfs_failed(err);
    return got == size || error_set(err, "it changed while it was being read");
}

bool source_read(const Source *source, const char *name, SourceFile file, Buffer *out, Error *err) {
    char path[sizeof source->point + PAK_PATH_MAX];
    char *rest = stpcpy(path, source->point);
    *rest++ = '/';
    if (source->archive)
        archiver_entry_path(file.index, rest);
    else
        memcpy(rest, name, strlen(name) + 1);
    size_t before = out->size;
    PHYSFS_File *opened = PHYSFS_openRead(path);
    bool ok = opened ? read_whole(opened, out, err) : physfs_failed(err);
    if (opened) PHYSFS_close(opened);
    if (ok) return true;
    buffer_truncate(out, before);
    // PhysFS passes on only an error code; the archive can say what is wrong with the entry.
    return source->archive && opened && archive_read_into(source->archive, file.index, out, err);
}

static bool list_archive(const Archive *archive, const char *folder, bool deep,
                         SourceVisitor *visit, void *context) {
    ArchiveSpan span = archive_below(archive, folder);
    for (size_t i = 0; i < span.count;) {
        const char *whole = span.entries[i]->name, *name = pak_path_below(folder, whole);
        const char *slash = deep ? NULL : strchr(name, '/');
        if (!visit(context, name, slash ? (size_t)(slash - name) : strlen(name), slash != NULL))
            return false;
        char child[PAK_PATH_MAX];
        if (slash) snprintf(child, sizeof child, "%.*s", (int)(slash - whole), whole);
        i += slash ? archive_below(archive, child).count : 1;
    }
    return true;
}

typedef struct {
    const Source *source;
    const char *top;
    bool deep;
    SourceVisitor *visit;
    void *context;
    size_t visited;
} FolderWalk;

// The real paths of the folders that a walk is inside, so that it enters no loop of links.
typedef struct Ancestor {
    const char *real_path;
    const struct Ancestor *parent;
} Ancestor;

static bool walk_folder(FolderWalk *walk, const char *folder, const Ancestor *parent, Error *err);

static bool walk_child(FolderWalk *walk, const char *folder, const char *child,
                       const Ancestor *parent, Error *err) {
    char name[PAK_PATH_MAX];
    Error unused;
    if (strchr(child, '\\') || !pak_path_join(folder, child, name, &unused)) return true;
    if (++walk->visited > ARCHIVE_MAX_ENTRIES)
        return error_set(err, "the folder has more entries than the limit of %d",
                         ARCHIVE_MAX_ENTRIES);
    OsFileKind kind = folder_kind(walk->source, name);
    if (kind == OS_FOLDER && walk->deep) return walk_folder(walk, name, parent, err);
    if (kind != OS_FOLDER && kind != OS_FILE) return true;
    const char *relative = pak_path_below(walk->top, name);
    return walk->visit(walk->context, relative, strlen(relative), kind == OS_FOLDER) ||
           error_out_of_memory(err);
}

static bool walk_folder(FolderWalk *walk, const char *folder, const Ancestor *parent, Error *err) {
    char path[OS_PATH_MAX], real[OS_PATH_MAX];
    if (!os_join_path(walk->source->folder, folder, path, err) || !os_real_path(path, real, err))
        return false;
    for (const Ancestor *above = parent; above; above = above->parent)
        if (strcmp(above->real_path, real) == 0) return true;
    OsListing listing;
    bool ok = os_list_folder(real, &listing, err);
    for (size_t i = 0; ok && i < listing.names.count; i++)
        ok = walk_child(walk, folder, listing.names.items[i], &(Ancestor){real, parent}, err);
    os_listing_free(&listing);
    return ok;
}

bool source_list(const Source *source, const char *folder, bool deep, SourceVisitor *visit,
                 void *context, Error *err) {
    if (source->archive)
        return list_archive(source->archive, folder, deep, visit, context) ||
               error_out_of_memory(err);
    FolderWalk walk = {source, folder, deep, visit, context};
    return folder_kind(source, folder) != OS_FOLDER || walk_folder(&walk, folder, NULL, err);
}
