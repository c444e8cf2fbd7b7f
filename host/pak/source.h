// One real folder or open archive. Several mounts may show parts of one source. Names are normal,
// and relative to the source. Private to pak/.
#pragma once

#include "pak/vfs.h"
#include "platform/file.h"

// Where an archive was opened from, and with which keys.
typedef struct {
    uint64_t parent;       // The serial of the source that holds it. 0: it is in a real file.
    uint64_t offset, size; // Its part of that file. In a parent, `offset` is the entry's index.
    PakKeys keys;
} SourceOrigin;

typedef struct Source {
    Archive *archive; // NULL for a folder.
    char *folder;     // Its real path; NULL for an archive.
    bool follow_links;
    VfsMount *folder_mount;
    SourceOrigin origin;
    uint64_t serial;
    size_t users; // Guarded by the manager's lock, like `next`.
    struct Source *next;
} Source;

// What a source knows of a name.
typedef struct {
    OsFileKind kind; // OS_FILE, OS_MISSING, or OS_LINK for a link that leads outside.
    size_t index;    // In an archive.
} SourceFile;

// Each returns NULL on failure, or a source with one user. `serial` is new each time.
Source *source_of_folder(const char *real_path, bool follow_links, uint64_t serial, Error *err);
Source *source_of_archive(Archive *archive, uint64_t serial, Error *err); // Takes it either way.
void source_destroy(Source *source);

SourceFile source_find(const Source *source, const char *name);
bool source_has_folder(const Source *source, const char *name);
bool source_read(const Source *source, const char *name, SourceFile file, Buffer *out, Error *err);
// Appends why the source lacks a file that it may seem to have. False if it knows no reason.
bool source_explain_missing(const Source *source, const char *name, Error *err);

// Is given names relative to the folder being listed. Returns false when memory ran out.
typedef bool SourceVisitor(void *context, const char *name, size_t length, bool is_folder);
// Visits the folder's own files and folders, or with `deep` its files at any depth.
bool source_list(const Source *source, const char *folder, bool deep, SourceVisitor *visit,
                 void *context, Error *err);
