// Which of the game's files have changed on disk, in any mounted folder or archive.
#pragma once

#include "pak/pak.h"

typedef struct Changes Changes;

// Create it before the first script is read. `poll`: do without the OS's notifications, which some
// network and virtual-machine folders never send. NULL on failure.
Changes *changes_create(const Paks *paks, const Log *log, bool poll, Error *err);
void changes_destroy(Changes *changes);

// Call it once a frame. Follows mounts as they come, refreshes those that changed, and fills the
// empty `names` with the files written, made or removed: for a rebuilt archive, all its files.
// An archive that no longer opens is served as it was, and `problem` says why; else that is "".
// False if there is neither a name nor a problem.
bool changes_poll(Changes *changes, Paks *paks, OsListing *names, Error *problem);
// Follows a file that watching its mount would miss: one that is hidden, or behind a link.
void changes_follow_file(Changes *changes, const Paks *paks, const char *name);
