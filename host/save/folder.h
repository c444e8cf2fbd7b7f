// The save folder itself, shared by plain files and slots. Private to save/.
#pragma once

#include "save/quota.h"

#define SLOT_SUFFIX ".save"
#define BACKUP_SUFFIX ".save.old"

typedef struct SaveHistory SaveHistory;

struct Saves {
    char folder[OS_PATH_MAX];
    Error no_folder; // Why `folder` is empty. A game that never saves still runs.
    const Log *log;
    bool swept;
    SaveQuota quota;
    SaveHistory *history; // May be NULL.
};

// Checks one part of a path. `what` is the word for it in errors.
bool save_check_part(Bytes part, const char *what, Error *err);
// The real path of a checked name. Fails if a symbolic link lies on the way.
bool save_locate(const Saves *saves, const char *name, char out[OS_PATH_MAX], Error *err);
// Appends a file of at most `limit` bytes to `out`. `*opened` tells how far a failure got.
SaveOutcome save_load(const char *path, size_t limit, Buffer *out, bool *opened, Error *err);
// Writes `head` and then `body`. What was at `path` moves to `backup`, unless that is NULL.
bool save_store(Saves *saves, const char *path, const char *backup, Bytes head, Bytes body,
                Error *err);
// Lists a real folder. A missing one is empty.
bool save_list_folder(const char *path, OsListing *out, Error *err);
