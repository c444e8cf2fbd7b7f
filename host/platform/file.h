// The machine's own files, by real path. A game's data is read through pak/ instead. Every error
// names the path.
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "core/buffer.h"
#include "core/error.h"

#define OS_PATH_MAX 4096

typedef enum { OS_MISSING, OS_FILE, OS_FOLDER, OS_LINK, OS_OTHER } OsFileKind;

typedef struct {
    OsFileKind kind;
    uint64_t size;
    int64_t modified; // Nanoseconds.
} OsFileInfo;

OsFileInfo os_file_info(const char *path); // Follows a symbolic link.
OsFileInfo os_link_info(const char *path); // Does not.

bool os_real_path(const char *path, char out[OS_PATH_MAX], Error *err);
bool os_join_path(const char *folder, const char *name, char out[OS_PATH_MAX], Error *err);
bool os_path_is_absolute(const char *path);
// Respells a path that a person typed as all other code expects it, with forward slashes.
void os_path_use_slashes(char *path);
// Whether some part of `name`, below `folder`, reaches a file that is really called otherwise. On
// Windows a name in the wrong case does, and a short name such as LONGNA~1.TXT.
bool os_path_is_alias(const char *folder, const char *name);

// Appends the file's bytes to `out`.
bool os_read_file(const char *path, Buffer *out, Error *err);
// Afterwards the path holds the old file or the new one, whole, whatever happens to the process.
bool os_write_file(const char *path, Bytes bytes, Error *err);

typedef struct {
    ARRAY(const char *) names; // Sorted bytewise, without "." and "..".
    Arena storage;
} OsListing;

bool os_list_folder(const char *path, OsListing *out, Error *err);
void os_listing_free(OsListing *listing);

bool os_make_folders(const char *path, Error *err); // With its parents; fine if it exists.
const char *os_temp_parent(void);                   // The machine's folder for temporary files.
bool os_make_temp_folder(char out[OS_PATH_MAX], Error *err);
// Removes a file or a whole folder, and follows no link. Fine if it is missing.
bool os_remove(const char *path, Error *err);
// Removes a file, a link or an empty folder.
bool os_remove_entry(const char *path, Error *err);
