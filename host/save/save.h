// A game's save folder: slots, which are checksummed and keep their previous copy, and plain files.
// Each write is atomic and flushed. Nothing here reaches outside the folder, which is made by the
// first write. Main thread only.
#pragma once

#include "log/log.h"
#include "platform/file.h"

#define SAVE_MAX_SIZE ((size_t)64 << 20) // Of a slot or a file.
#define SAVE_MAX_NAME 128                // Bytes in a slot's name, or a game's id.
#define SAVE_MAX_FOLDER_SIZE ((uint64_t)2 << 30)
#define SAVE_MAX_ENTRIES 50000 // Files and folders, at any depth.

typedef struct Saves Saves;

typedef struct {
    const char *folder; // A real path. NULL: "ghost/<id>" in the user's data folder.
    const char *id;     // Needed unless `folder` is given.
    const Log *log;
} SavesDesc;

Saves *saves_create(const SavesDesc *desc, Error *err); // NULL on failure.
void saves_destroy(Saves *saves);
const char *saves_folder(const Saves *saves); // It may not exist yet.

// Whether `id` can name a folder of its own on every system.
bool saves_check_id(const char *id, Error *err);
// Makes a valid id of any text, such as the name of a game's folder.
void saves_make_id(const char *text, char out[SAVE_MAX_NAME + 1]);

// These numbers are stored in recordings.
typedef enum {
    SAVE_FAILED = 0,    // `err` says why.
    SAVE_MISSING = 1,   // There is no such slot or file.
    SAVE_READ = 2,      // Its bytes were appended to `out`.
    SAVE_RECOVERED = 3, // The previous copy's were, and `err` says what was wrong with the latest.
} SaveOutcome;

// Slots. A name is one part of a path, such as "slot 1".
bool saves_check_slot(const char *slot, Error *err);
SaveOutcome saves_read(const Saves *saves, const char *slot, Buffer *out, Error *err);
bool saves_write(Saves *saves, const char *slot, Bytes bytes, Error *err);
bool saves_delete(Saves *saves, const char *slot, Error *err);   // Fine if it is missing.
bool saves_list(const Saves *saves, OsListing *out, Error *err); // Sorted.

// Plain files. A name may hold folders, such as "replays/best.txt". Slots are not among them.
bool saves_check_file(const char *name, Error *err);
SaveOutcome saves_read_file(const Saves *saves, const char *name, Buffer *out, Error *err);
bool saves_write_file(Saves *saves, const char *name, Bytes bytes, Error *err);
// The real path of a plain file, for a caller that writes it in pieces, up to SAVE_MAX_SIZE. Makes
// its folders.
bool saves_prepare_file(Saves *saves, const char *name, char out[OS_PATH_MAX], Error *err);
// Removes a file, or a folder with all in it. Fine if it is missing.
bool saves_delete_file(Saves *saves, const char *name, Error *err);
// The files and folders directly in `folder`, which may be "". Sorted.
bool saves_list_files(const Saves *saves, const char *folder, OsListing *out, Error *err);
