// Writing paks: gather the files, then write them.
//
//     PakFiles files = {0};
//     bool ok = pak_files_add(&files, "game", "", err) && pak_write(&files, &desc, "game.pak",
//     err); pak_files_free(&files);
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "pak/keys.h"
#include "platform/open_file.h"

typedef struct {
    const char *name; // In the pak.
    const char *path; // On disk. NULL: `data` holds it.
    const uint8_t *data;
    uint64_t size;
} PakFile;

// A zeroed one is empty. Set the callbacks, each of which may be NULL, before adding to it.
typedef struct {
    // Whether a file or a folder goes in, by its name in the pak and its path.
    bool (*keep)(void *context, const char *name, const char *path, bool is_folder);
    void (*warn)(void *context, const char *message);
    // Follows each file that has been written.
    void (*progress)(void *context, const PakFile *file, uint64_t bytes_done, uint64_t bytes_total);
    void *context;

    ARRAY(PakFile) files;
    Arena storage;
} PakFiles;

typedef struct {
    bool classic;              // The classic pak, in place of Ghost's.
    const PakSigningKey *sign; // NULL: unsigned.
    const char *passphrase;    // NULL: not encrypted.
    bool is_stretched; // The passphrase is a stretched key already, and opens the pak at once.
} PakWriteDesc;

// Adds a real file as `name`, or a folder's contents below `name`. A file with the name "" keeps
// its own. A missing `path` is an error. Version control's folders and file managers' litter are
// skipped silently. Symbolic links are followed.
bool pak_files_add(PakFiles *files, const char *path, const char *name, Error *err);
bool pak_files_add_bytes(PakFiles *files, const char *name, Bytes bytes, Error *err); // Copies.
void pak_files_free(PakFiles *files);

// Sorts the files by name. Two different files with one name are an error. On failure `path`
// is as it was.
bool pak_write(PakFiles *files, const PakWriteDesc *desc, const char *path, Error *err);
// The same into a file that is being written. `*offset` moves from the pak's start to its end.
bool pak_write_into(PakFiles *files, const PakWriteDesc *desc, OsDraft *draft, uint64_t *offset,
                    Error *err);
