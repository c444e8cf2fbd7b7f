#include "pak/source.h"

#include "core/text.h"
#include "pak/format.h"

#include <string.h>

static Source *new_source(uint64_t serial, Error *err) {
    Source *source = calloc(1, sizeof *source);
    if (!source) return NULL_OUT_OF_MEMORY(err);
    source->users = 1;
    source->serial = serial;
    return source;
}

Source *source_of_folder(const char *real_path, bool follow_links, uint64_t serial, Error *err) {
    Source *source = new_source(serial, err);
    if (!source) return NULL;
    source->follow_links = follow_links;
    source->folder = strdup(real_path);
    if (source->folder || error_out_of_memory(err))
        source->folder_mount = vfs_mount_folder(real_path, err);
    if (source->folder_mount) return source;
    source_destroy(source);
    return NULL;
}

Source *source_of_archive(Archive *archive, uint64_t serial, Error *err) {
    Source *source = new_source(serial, err);
    if (source)
        source->archive = archive;
    else
        archive_close(archive);
    return source;
}

void source_destroy(Source *source) {
    vfs_unmount(source->folder_mount);
    archive_close(source->archive);
    free(source->folder);
    free(source);
}

static bool is_on_disk(const Source *source, const char *name) {
    char path[OS_PATH_MAX];
    return os_join_path(source->folder, name, path, &(Error){0}) &&
           os_link_info(path).kind != OS_MISSING && !os_path_is_alias(source->folder, name);
}

// The name as the folder spells it, where any part may have come from a Mac with its accents apart.
static const char *stored_name(const Source *source, const char *name, char out[PAK_PATH_MAX]) {
    char part[PAK_PATH_MAX], apart[PAK_PATH_MAX];
    if (!pak_path_decompose(name, apart) || is_on_disk(source, name)) return name;
    size_t end = 0;
    for (const char *rest = name; *rest; rest += *rest == '/') {
        size_t length = strcspn(rest, "/");
        snprintf(part, sizeof part, "%.*s", (int)length, rest);
        rest += length;
        if (end > 0) out[end++] = '/';
        snprintf(out + end, PAK_PATH_MAX - end, "%s", part);
        if (pak_path_decompose(part, apart) && !is_on_disk(source, out))
            snprintf(out + end, PAK_PATH_MAX - end, "%s", apart);
        end += strlen(out + end);
        if (*rest && end + 2 >= PAK_PATH_MAX) return name;
    }
    return out;
}

// Whether a folder on the way to `path` is a link, of those after its first `known` bytes.
static bool passes_link(char *path, size_t known) {
    bool found = false;
    for (char *slash = path + MIN(known, strlen(path)); !found && *slash; slash++) {
        if (*slash != '/') continue;
        *slash = 0;
        found = os_link_info(path).kind != OS_FOLDER;
        *slash = '/';
    }
    return found;
}

// The kind of what a folder holds under `name`. A link counts as its target if that lies in the
// folder, and as OS_LINK if not. `is_inside` says that the name's parent is known to lie in it.
static OsFileKind folder_kind(const Source *source, const char *name, bool is_inside) {
    char path[OS_PATH_MAX], real[OS_PATH_MAX], stored[PAK_PATH_MAX];
    Error unused;
    name = stored_name(source, name, stored);
    if (pak_path_is_litter(name) || !os_join_path(source->folder, name, path, &unused))
        return OS_MISSING;
    OsFileKind kind = os_link_info(path).kind;
    bool is_link = kind == OS_LINK;
    if (is_link) kind = os_file_info(path).kind;
    if (kind != OS_FILE && kind != OS_FOLDER) return OS_MISSING;
    if (os_path_is_alias(source->folder, name)) return OS_MISSING;
    if (source->follow_links || strcmp(source->folder, "/") == 0) return kind;
    // Resolving the whole path takes a system call for each of its parts.
    if (!is_link && (is_inside || !passes_link(path, strlen(source->folder) + 1))) return kind;
    if (!os_real_path(path, real, &unused)) return OS_MISSING;
    return pak_path_below(source->folder, real) ? kind : OS_LINK;
}

SourceFile source_find(const Source *source, const char *name) {
    SourceFile file = {.kind = OS_MISSING};
    if (source->archive) {
        if (archive_find(source->archive, name, &file.index)) file.kind = OS_FILE;
    } else {
        OsFileKind kind = folder_kind(source, name, false);
        if (kind != OS_FOLDER) file.kind = kind;
    }
    return file;
}

bool source_has_folder(const Source *source, const char *name) {
    if (!*name) return true;
    return source->archive ? archive_below(source->archive, name).count > 0
                           : folder_kind(source, name, false) == OS_FOLDER;
}

// The VFS refuses some names that are valid here, such as those with a colon.
bool source_read(const Source *source, const char *name, SourceFile file, Buffer *out, Error *err) {
    const Archive *archive = source->archive;
    if (archive && (archive->format->foreign_extension || !vfs_accepts_name(name)))
        return archive_read_into(archive, file.index, out,
                                 err); // A foreign one uses the VFS itself.
    char stored[PAK_PATH_MAX];
    if (!archive) name = stored_name(source, name, stored);
    if (vfs_accepts_name(name))
        return vfs_read(archive ? archive->mount : source->folder_mount, name, out, err);
    char path[OS_PATH_MAX];
    return os_join_path(source->folder, name, path, err) &&
           archive_check_file_size(os_file_info(path).size, err) && os_read_file(path, out, err);
}

static bool note_doubtful(void *context, const char *name, size_t length, bool is_folder) {
    (void)is_folder;
    if (utf8_first_bad_line((Bytes){(const uint8_t *)name, length}))
        error_set(context, "%.*s", (int)length, name);
    return true;
}

bool source_explain_missing(const Source *source, const char *name, Error *err) {
    const char *target = source->archive ? archive_broken_link(source->archive, name) : NULL;
    if (target)
        error_append(err, "; it is a symbolic link to '%s', which is not in the archive", target);
    const char *at = name;
    while (*at && (uint8_t)*at < 0x80) at++;
    if (target || !*at) return target;
    Error doubtful = {""};
    if (source->archive) {
        const char *example = archive_doubtful_name(source->archive);
        if (example) error_set(&doubtful, "%s", example);
    } else {
        char folder[PAK_PATH_MAX];
        while (at > name && *at != '/') at--;
        snprintf(folder, sizeof folder, "%.*s", (int)(at - name), name);
        source_list(source, folder, false, note_doubtful, &doubtful, &(Error){0});
    }
    if (!*doubtful.message) return false;
    error_append(err, "; some names, such as '%s', are stored in an unknown code page. %s",
                 doubtful.message,
                 source->archive
                     ? "Pack the files again with UTF-8 names, as 7-Zip or `ghost pak create` does"
                     : "Rename them");
    return true;
}

static bool list_archive(const Archive *archive, const char *folder, bool deep,
                         SourceVisitor *visit, void *context) {
    ArchiveSpan rest = archive_below(archive, folder);
    for (size_t i = 0; i < rest.count; i += deep) {
        char child[PAK_PATH_MAX];
        bool is_folder = !deep && archive_take_child(archive, folder, &rest, child);
        const char *name = pak_path_below(folder, deep ? rest.entries[i]->name : child);
        if (!visit(context, name, strlen(name), is_folder)) return false;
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
    OsFileKind kind = folder_kind(walk->source, name, true);
    if (kind == OS_FOLDER && walk->deep) return walk_folder(walk, name, parent, err);
    if (kind != OS_FOLDER && kind != OS_FILE) return true;
    const char *relative = pak_path_below(walk->top, name);
    return walk->visit(walk->context, relative, strlen(relative), kind == OS_FOLDER) ||
           error_out_of_memory(err);
}

static bool walk_folder(FolderWalk *walk, const char *folder, const Ancestor *parent, Error *err) {
    char path[OS_PATH_MAX], real[OS_PATH_MAX], stored[PAK_PATH_MAX];
    if (!os_join_path(walk->source->folder, stored_name(walk->source, folder, stored), path, err) ||
        !os_real_path(path, real, err))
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
    return folder_kind(source, folder, false) != OS_FOLDER || walk_folder(&walk, folder, NULL, err);
}
