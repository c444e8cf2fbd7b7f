// The running program: its file, its shared libraries, and handing over to another.
#pragma once

#include "platform/file.h"

bool os_program_path(char out[OS_PATH_MAX], Error *err);

// The texts last as long as the process.
typedef struct {
    const char *name; // As the loader is asked for it: "libz.so.1".
    const char *path;
} OsLibrary;

typedef ARRAY(OsLibrary) OsLibraries;

// Lists what the program needs, and what those need in turn. A library that `follow` refuses is
// listed, but not what it needs.
bool os_program_libraries(bool (*follow)(const char *name), OsLibraries *out, Error *err);
// Whether this machine has the library and all that it needs. If so, it stays loaded.
bool os_library_loads(const char *name);

// Makes the folder if it is missing. Fails unless only this user can write to it.
bool os_make_private_folder(const char *path, Error *err);
// Fails if the folder's volume lets no program run.
bool os_check_programs_run(const char *folder, Error *err);
// Whether some process is running this file.
bool os_program_is_running(const char *path);
// Sets the time of the last change to now.
void os_touch(const char *path);
// Waits until no other process holds the folder's lock. Negative if the folder cannot be locked.
int os_lock_folder(const char *path);
void os_unlock_folder(int lock);
// The user's number, to tell their files from others' in a shared folder.
unsigned long os_user_number(void);

// Replaces this program, with `library_folder` searched first. Returns only to fail.
bool os_become(const char *path, char *const *arguments, const char *library_folder, Error *err);
// Whether a person can read what is written to standard error.
bool os_has_terminal(void);
