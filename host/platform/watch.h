// Tells which files on disk have changed. A thread does the work, so asking costs the same whatever
// the number of files. A file is reported once its writer has finished, and once for each save,
// whether that rewrites it or renames another file over it. In a folder, names that start with
// a dot are skipped. A folder that is deleted is watched again once it is back.
#pragma once

#include "platform/file.h"

#define OS_WATCH_MAX_FILES 100000 // Below one folder.

typedef struct OsWatch OsWatch;

typedef struct {
    bool poll;           // Compare sizes and times, as is done where the OS does not notify.
    double poll_seconds; // 0: 0.2. Longer for a tree that takes long to scan.
} OsWatchDesc;

OsWatch *os_watch_create(const OsWatchDesc *desc, Error *err); // NULL on failure.
void os_watch_destroy(OsWatch *watch);

// Watches one file, or a folder with all that is or comes to be below it. `path` is absolute.
// Changes count from when this returns.
bool os_watch_add(OsWatch *watch, const char *path, Error *err);

// Fills an empty listing with the paths of the files written, made or removed since the last call.
// False, at the cost of one atomic read, if there are none.
bool os_watch_take(OsWatch *watch, OsListing *out);
