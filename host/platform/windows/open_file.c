#include "platform/open_file.h"

#include "platform/clock.h"
#include "platform/windows/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#define DRAFT_PREFIX ".ghost-draft-"

struct OsFile {
    HANDLE handle;
    BY_HANDLE_FILE_INFORMATION status; // As it was when opened.
};

struct OsDraft {
    HANDLE handle;
    char path[OS_PATH_MAX], draft_path[OS_PATH_MAX + 64];
};

static OsFile *adopt(OsFile opened, Error *err) {
    OsFile *file = malloc(sizeof *file);
    if (file) return memcpy(file, &opened, sizeof opened);
    CloseHandle(opened.handle);
    error_out_of_memory(err);
    return NULL;
}

static bool can_read(const wchar_t *path, const wchar_t *unused) {
    (void)unused;
    HANDLE file =
        CreateFileW(path, GENERIC_READ, FILE_SHARE_VALID_FLAGS, NULL, OPEN_EXISTING, 0, 0);
    return file != INVALID_HANDLE_VALUE && CloseHandle(file);
}

OsFile *os_file_open(const char *path, Error *err) {
    OsFile file = {windows_open(path, GENERIC_READ, OPEN_EXISTING, 0)};
    if (file.handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION &&
        windows_persist(can_read, path, NULL))
        file.handle = windows_open(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (file.handle == INVALID_HANDLE_VALUE) {
        windows_failed(path, err);
        return NULL;
    }
    if (GetFileInformationByHandle(file.handle, &file.status) &&
        !(file.status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY))
        return adopt(file, err);
    CloseHandle(file.handle);
    error_set(err, "%s: not a regular file", path);
    return NULL;
}

OsFile *os_file_duplicate(const OsFile *file, Error *err) {
    OsFile copy = *file;
    HANDLE self = GetCurrentProcess();
    if (DuplicateHandle(self, file->handle, self, &copy.handle, 0, FALSE, DUPLICATE_SAME_ACCESS))
        return adopt(copy, err);
    windows_failed("the file cannot be opened again", err);
    return NULL;
}

void os_file_close(OsFile *file) {
    if (file) CloseHandle(file->handle);
    free(file);
}

uint64_t os_file_size(const OsFile *file) {
    return windows_join(file->status.nFileSizeHigh, file->status.nFileSizeLow);
}

bool os_file_is_current(const OsFile *file, const char *path) {
    OsFile other = {windows_open(path, 0, OPEN_EXISTING, 0)};
    if (other.handle == INVALID_HANDLE_VALUE) return false;
    const BY_HANDLE_FILE_INFORMATION *then = &file->status, *now = &other.status;
    bool known = GetFileInformationByHandle(other.handle, &other.status);
    CloseHandle(other.handle);
    return known && now->dwVolumeSerialNumber == then->dwVolumeSerialNumber &&
           now->nFileIndexHigh == then->nFileIndexHigh &&
           now->nFileIndexLow == then->nFileIndexLow &&
           os_file_size(&other) == os_file_size(file) &&
           windows_time(now->ftLastWriteTime) == windows_time(then->ftLastWriteTime);
}

bool os_file_read(const OsFile *file, uint64_t offset, void *out, size_t size, Error *err) {
    DWORD got = 0;
    for (size_t done = 0; done < size; done += got) {
        OVERLAPPED at = {.Offset = (DWORD)(offset + done), .OffsetHigh = (offset + done) >> 32};
        if (!ReadFile(file->handle, (uint8_t *)out + done, MIN(size - done, 1 << 30), &got, &at) &&
            GetLastError() != ERROR_HANDLE_EOF)
            return windows_failed("the file cannot be read", err);
        if (got == 0) return error_set(err, "the file has shrunk since it was opened");
    }
    return true;
}

// A secret needs nothing more: a user's folders are closed to other users.
static bool start_draft(OsDraft *draft, const char *path, Error *err) {
    if (strlen(path) >= OS_PATH_MAX) return error_set(err, "the path is too long: %s", path);
    if (os_link_info(path).kind == OS_FOLDER) return error_set(err, "%s: not a regular file", path);
    snprintf(draft->path, sizeof draft->path, "%s", path);
    os_path_use_slashes(draft->path);
    const char *slash = strrchr(draft->path, '/');
    snprintf(draft->draft_path, sizeof draft->draft_path, "%.*s" DRAFT_PREFIX "%lu-%" PRIx64,
             slash ? (int)(slash - draft->path) + 1 : 0, path, GetCurrentProcessId(),
             os_random_seed());
    draft->handle = windows_open(draft->draft_path, GENERIC_WRITE, CREATE_NEW, 0);
    return draft->handle != INVALID_HANDLE_VALUE || windows_failed(path, err);
}

OsDraft *os_draft_open(const char *path, OsDraftKind kind, Error *err) {
    (void)kind;
    OsDraft *draft = malloc(sizeof *draft);
    if (draft ? start_draft(draft, path, err) : error_out_of_memory(err)) return draft;
    free(draft);
    return NULL;
}

bool os_draft_write(OsDraft *draft, uint64_t offset, Bytes bytes, Error *err) {
    return windows_write(draft->handle, offset, bytes) || windows_failed(draft->path, err);
}

// Replaces a file even while it is open, if whoever has it allows removal. NTFS has this since
// Windows 10.
static bool move_over_open_file(const wchar_t *path, const wchar_t *new_path) {
    enum { RENAME_INFO_EX = 22, REPLACE = 1, POSIX_SEMANTICS = 2 };
    struct {
        DWORD flags;
        HANDLE root;
        DWORD size;
        WidePath name;
    } request = {REPLACE | POSIX_SEMANTICS, NULL, wcslen(new_path) * sizeof(wchar_t)};
    wcscpy(request.name.text, new_path);
    HANDLE file = CreateFileW(path, DELETE, FILE_SHARE_VALID_FLAGS, NULL, OPEN_EXISTING, 0, NULL);
    bool moved = SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_INFO_EX,
                                            &request, sizeof request);
    CloseHandle(file);
    return moved;
}

// The same elsewhere, in two steps. The old file is left as a draft, should the process end
// between.
static bool move_after_making_way(const wchar_t *path, const wchar_t *new_path) {
    WidePath aside;
    wcscpy(aside.text, path);
    wcscat(aside.text, L".aside");
    if ((GetFileAttributesW(new_path) & FILE_ATTRIBUTE_DIRECTORY) ||
        !MoveFileW(new_path, aside.text))
        return false;
    if (!MoveFileExW(path, new_path, MOVEFILE_WRITE_THROUGH)) {
        MoveFileW(aside.text, new_path);
        return false;
    }
    DeleteFileW(aside.text);
    return true;
}

static bool move(const wchar_t *path, const wchar_t *new_path) {
    if (MoveFileExW(path, new_path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return true;
    if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION)
        return false;
    return move_over_open_file(path, new_path) || move_after_making_way(path, new_path);
}

// Writes the bytes of one file into another, in place, and waits for the disk.
static bool copy(const char *path, const char *new_path) {
    Buffer bytes = {0};
    Error unused;
    HANDLE file = os_read_file(path, &bytes, &unused)
                      ? windows_open(new_path, GENERIC_WRITE, OPEN_ALWAYS, 0)
                      : INVALID_HANDLE_VALUE;
    bool ok = file != INVALID_HANDLE_VALUE && windows_write(file, 0, buffer_bytes(&bytes)) &&
              SetEndOfFile(file) && FlushFileBuffers(file);
    if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
    buffer_free(&bytes);
    return ok;
}

static bool keep_backup(const OsDraft *draft, const char *backup) {
    char second[sizeof draft->draft_path + sizeof ".old"];
    snprintf(second, sizeof second, "%s.old", draft->draft_path);
    Error unused;
    bool kept = copy(draft->path, second) && os_rename(second, backup, &unused);
    if (!kept) os_remove(second, &unused);
    return kept;
}

// Another program may hold the file so that it cannot be replaced. Once there is a backup to fall
// back on, it is safe to write in place. If it is the backup that is held, that stays as it is.
bool os_draft_commit(OsDraft *draft, const char *backup, Error *err) {
    bool ok = FlushFileBuffers(draft->handle) || windows_failed(draft->path, err);
    CloseHandle(draft->handle);
    draft->handle = NULL;
    bool kept = ok && backup && !os_path_is_absent(draft->path) && keep_backup(draft, backup);
    ok = ok && (windows_persist(move, draft->draft_path, draft->path) ||
                (kept && copy(draft->draft_path, draft->path)) || windows_failed(draft->path, err));
    os_draft_abandon(draft);
    return ok;
}

void os_draft_abandon(OsDraft *draft) {
    if (!draft) return;
    if (draft->handle) CloseHandle(draft->handle);
    Error unused;
    os_remove(draft->draft_path, &unused);
    free(draft);
}

bool os_draft_is_orphan(const char *name) {
    if (strncmp(name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) != 0) return false;
    DWORD number = strtoul(name + strlen(DRAFT_PREFIX), NULL, 10);
    HANDLE writer = OpenProcess(SYNCHRONIZE, FALSE, number);
    if (!writer) return number > 0 && GetLastError() == ERROR_INVALID_PARAMETER;
    bool ended = WaitForSingleObject(writer, 0) == WAIT_OBJECT_0;
    CloseHandle(writer);
    return ended;
}

void os_survive_file_size_limit(void) {}

bool os_write_file_quickly(const char *path, Bytes bytes, Error *err) {
    OsFileKind present = os_link_info(path).kind;
    if (present != OS_MISSING && present != OS_FOLDER && !os_remove(path, err)) return false;
    HANDLE file = windows_open(path, GENERIC_WRITE, CREATE_NEW, 0);
    if (file == INVALID_HANDLE_VALUE) return windows_failed(path, err);
    bool ok = windows_write(file, 0, bytes) || windows_failed(path, err);
    CloseHandle(file);
    Error unused;
    if (!ok) os_remove(path, &unused);
    return ok;
}

bool os_rename(const char *path, const char *new_path, Error *err) {
    return windows_persist(move, path, new_path) || windows_failed(path, err);
}
