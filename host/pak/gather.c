// Gathering the files for a pak.
#include "pak/writer.h"

#include "core/nearest.h"
#include "core/text.h"
#include "pak/archive.h"
#include "pak/path.h"
#include "platform/file.h"

#include <stdio.h>

// The real paths of the folders that a walk is inside, so that it enters no loop of links.
typedef struct Enclosing {
    const char *real_path;
    const struct Enclosing *outer;
} Enclosing;

static bool add_path(PakFiles *files, const char *path, const char *name, const Enclosing *outer,
                     Error *err);

static bool skip(const PakFiles *files, const char *path, const char *why) {
    Error warning;
    error_set(&warning, "skipped %s: %s", path, why);
    if (files->warn) files->warn(files->context, warning.message);
    return true;
}

static bool explain_missing(const char *path, Error *err) {
    char folder[OS_PATH_MAX], part[OS_PATH_MAX] = "";
    snprintf(folder, sizeof folder, "%s%s", os_path_is_absolute(path) ? "" : "./", path);
    for (char *slash; os_link_info(folder).kind == OS_MISSING && (slash = strrchr(folder, '/'));) {
        snprintf(part, sizeof part, "%s", slash + 1);
        *slash = 0;
    }
    OsListing listing = {0};
    Nearest nearest = nearest_to(part);
    if (*part && os_list_folder(folder, &listing, &(Error){0}))
        ARRAY_EACH (const char *, name, &listing.names) nearest_offer(&nearest, *name);
    os_listing_free(&listing);
    error_set(err, "%s: no such file", path);
    nearest_suggest(&nearest, err);
    if (*part && strcasecmp(nearest.best, part) == 0) error_append(err, " Case matters.");
    return false;
}

static bool push(PakFiles *files, PakFile file, Error *err) {
    if (files->files.count == ARCHIVE_MAX_ENTRIES)
        return error_set(err, "there are more files than the limit of %d", ARCHIVE_MAX_ENTRIES);
    if (!archive_check_file_size(file.size, err)) return error_prefix(err, "%s", file.name);
    file.name = arena_text(&files->storage, file.name);
    return (file.name && (file.path || file.data) && ARRAY_PUSH(&files->files, file)) ||
           error_out_of_memory(err);
}

static bool has_control_character(const char *name) {
    while ((uint8_t)*name >= ' ' && *name != 0x7f) name++;
    return *name != 0;
}

static bool add_folder(PakFiles *files, const char *path, const char *name, const Enclosing *outer,
                       Error *err) {
    static const char *const version_control[] = {".git", ".hg", ".svn", NULL};
    char real[OS_PATH_MAX];
    if (!os_real_path(path, real, err)) return false;
    for (const Enclosing *above = outer; above; above = above->outer)
        if (strcmp(above->real_path, real) == 0) return skip(files, path, "it links to itself");
    OsListing listing;
    bool ok = os_list_folder(path, &listing, err);
    for (size_t i = 0; ok && i < listing.names.count; i++) {
        const char *child = listing.names.items[i];
        if (pak_path_is_litter(child) || text_index(version_control, child) >= 0) continue;
        char child_path[OS_PATH_MAX], child_name[PAK_PATH_MAX];
        ok = os_join_path(path, child, child_path, err) &&
             pak_path_join(name, child, child_name, err) &&
             add_path(files, child_path, child_name, &(Enclosing){real, outer}, err);
    }
    os_listing_free(&listing);
    return ok;
}

static bool add_path(PakFiles *files, const char *path, const char *name, const Enclosing *outer,
                     Error *err) {
    OsFileInfo info = os_file_info(path);
    if (*name && files->keep && !files->keep(files->context, name, path, info.kind == OS_FOLDER))
        return true;
    if (has_control_character(name)) return skip(files, path, "its name holds a control character");
    if (info.kind == OS_FOLDER) return add_folder(files, path, name, outer, err);
    if (info.kind == OS_MISSING)
        return outer ? skip(files, path, "it links to nothing") : explain_missing(path, err);
    if (info.kind != OS_FILE) return skip(files, path, "it is not a regular file");
    return push(files, (PakFile){name, arena_text(&files->storage, path), NULL, info.size}, err);
}

bool pak_files_add(PakFiles *files, const char *path, const char *name, Error *err) {
    char normal[PAK_PATH_MAX];
    if (!pak_path_normalize(name, normal, err)) return false;
    bool unnamed_file = !*normal && os_file_info(path).kind == OS_FILE;
    if (unnamed_file && !pak_path_normalize(pak_path_base(path), normal, err)) return false;
    return pak_path_is_litter(normal) || add_path(files, path, normal, NULL, err);
}

bool pak_files_add_bytes(PakFiles *files, const char *name, Bytes bytes, Error *err) {
    char normal[PAK_PATH_MAX];
    if (!pak_path_normalize(name, normal, err)) return false;
    if (!*normal || has_control_character(normal))
        return error_set(err, "'%s' cannot name a file in a pak", name);
    const uint8_t *data = arena_copy(&files->storage, bytes.data, bytes.size);
    return push(files, (PakFile){normal, NULL, data, bytes.size}, err);
}

void pak_files_free(PakFiles *files) {
    ARRAY_FREE(&files->files);
    arena_free(&files->storage);
}
