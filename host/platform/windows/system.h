// What the files of this folder share: Windows' own header, its texts and its errors.
#pragma once

#include "platform/file.h"

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <windows.h>

typedef struct {
    wchar_t text[OS_PATH_MAX + 16];
} WidePath;

// The path as Windows takes it at any length, with no meaning of its own in any part: see paths.c.
// False, with Windows' last error set, if there is no such spelling.
bool windows_path(const char *path, WidePath *out);
// The reverse, for a whole path or for `count` units of a name; -1 if it ends in a NUL.
bool windows_path_to_utf8(const wchar_t *path, int count, char out[OS_PATH_MAX]);

// Opens a file or a folder, and leaves others free to change, rename or remove it.
HANDLE windows_open(const char *path, DWORD access, DWORD creation, DWORD flags);
bool windows_write(HANDLE file, uint64_t offset, Bytes bytes);
// Repeats `attempt` for a moment while it fails because another program has a file open, as virus
// scanners and indexers do with every new one.
bool windows_persist(bool (*attempt)(const wchar_t *path, const wchar_t *other), const char *path,
                     const char *other);

// The errno that is nearest to Windows' last error, or 0.
int windows_errno(void);
// Sets "<subject>: <Windows' last error>", and returns false.
bool windows_failed(const char *subject, Error *err);

// Readies the console and the standard streams, and returns the arguments as UTF-8, with `spare`
// empty places after the first.
char **windows_start(int count, wchar_t **arguments, int spare);

static inline uint64_t windows_join(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }
// In steps of 100 nanoseconds.
static inline int64_t windows_time(FILETIME time) {
    return (int64_t)windows_join(time.dwHighDateTime, time.dwLowDateTime);
}
#define WINDOWS_TIME_OF_1970 116444736000000000
