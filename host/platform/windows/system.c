#include "platform/windows/system.h"

#include "platform/desktop/system.h"
#include "platform/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

enum { PERSIST_MILLISECONDS = 1000, PERSIST_STEP = 10 };
enum { IS_A_FOLDER = 336 }; // An error of Windows that mingw-w64 does not name.

HANDLE windows_open(const char *path, DWORD access, DWORD creation, DWORD flags) {
    WidePath wide;
    if (!windows_path(path, &wide)) return INVALID_HANDLE_VALUE;
    if (creation == OPEN_EXISTING) flags |= FILE_FLAG_BACKUP_SEMANTICS;
    HANDLE file =
        CreateFileW(wide.text, access, FILE_SHARE_VALID_FLAGS, NULL, creation, flags, NULL);
    if (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_ACCESS_DENIED) {
        bool folder = creation != OPEN_EXISTING && os_link_info(path).kind == OS_FOLDER;
        SetLastError(folder ? IS_A_FOLDER : ERROR_ACCESS_DENIED);
    }
    return file;
}

bool windows_write(HANDLE file, uint64_t offset, Bytes bytes) {
    DWORD wrote;
    for (size_t done = 0; done < bytes.size; done += wrote) {
        OVERLAPPED at = {.Offset = (DWORD)(offset + done), .OffsetHigh = (offset + done) >> 32};
        if (!WriteFile(file, bytes.data + done, MIN(bytes.size - done, 1 << 30), &wrote, &at))
            return false;
    }
    return true;
}

bool windows_persist(bool (*attempt)(const wchar_t *path, const wchar_t *other), const char *path,
                     const char *other) {
    WidePath first, second;
    if (!windows_path(path, &first) || (other && !windows_path(other, &second))) return false;
    for (int waited = 0; !attempt(first.text, second.text); waited += PERSIST_STEP) {
        DWORD cause = GetLastError();
        bool held = cause == ERROR_SHARING_VIOLATION || cause == ERROR_ACCESS_DENIED ||
                    cause == ERROR_LOCK_VIOLATION || cause == ERROR_USER_MAPPED_FILE;
        if (!held || waited >= PERSIST_MILLISECONDS) return false;
        Sleep(PERSIST_STEP);
    }
    return true;
}

int windows_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return ENOENT;
    case ERROR_DIRECTORY: return ENOTDIR;
    case IS_A_FOLDER: return EISDIR;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    default: return 0;
    }
}

bool windows_failed(const char *subject, Error *err) {
    DWORD cause = GetLastError();
    if (windows_errno()) return error_set(err, "%s: %s", subject, strerror(windows_errno()));
    if (cause == ERROR_SHARING_VIOLATION)
        return error_set(err, "%s: another program has it open", subject);
    wchar_t wide[256];
    char text[1024];
    DWORD how = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS;
    if (!FormatMessageW(how, NULL, cause, 0, wide, COUNT_OF(wide), NULL) ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL))
        return error_set(err, "%s: Windows error %lu", subject, cause);
    return error_set(err, "%s: %.*s", subject, (int)strcspn(text, ".\r\n"), text);
}

int os_processor_count(void) { return (int)MAX(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1); }

bool system_start_deaf_thread(pthread_t *thread, void *(*run)(void *context), void *context) {
    return pthread_create(thread, NULL, run, context) == 0;
}

int system_open_to_append(const char *path) {
    HANDLE file = windows_open(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, 0);
    if (file != INVALID_HANDLE_VALUE) return _open_osfhandle((intptr_t)file, _O_APPEND | _O_BINARY);
    errno = windows_errno() ? windows_errno() : EINVAL;
    return -1;
}

// Windows cannot tell, so the write itself waits.
bool system_wait_for_room(int descriptor, int milliseconds) {
    (void)descriptor, (void)milliseconds;
    return true;
}
