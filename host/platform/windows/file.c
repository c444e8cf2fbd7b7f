#include "platform/windows/system.h"

#include "platform/clock.h"
#include "platform/listing.h"
#include "platform/open_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

static OsFileInfo info_of(DWORD attributes, DWORD size_high, DWORD size_low, FILETIME written) {
    return (OsFileInfo){attributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE,
                        windows_join(size_high, size_low),
                        (windows_time(written) - WINDOWS_TIME_OF_1970) * 100};
}

// A junction or a symbolic link. Other reparse points, such as OneDrive's, are ordinary files.
static bool is_link(const char *path) {
    FILE_ATTRIBUTE_TAG_INFO info = {0};
    HANDLE file = windows_open(path, 0, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
    GetFileInformationByHandleEx(file, FileAttributeTagInfo, &info, sizeof info);
    CloseHandle(file);
    return info.ReparseTag == 0 || IsReparseTagNameSurrogate(info.ReparseTag);
}

OsFileInfo os_link_info(const char *path) {
    WidePath wide;
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!windows_path(path, &wide) ||
        !GetFileAttributesExW(wide.text, GetFileExInfoStandard, &data))
        return (OsFileInfo){.kind = OS_MISSING};
    if ((data.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) && is_link(path))
        return (OsFileInfo){.kind = OS_LINK};
    return info_of(data.dwFileAttributes, data.nFileSizeHigh, data.nFileSizeLow,
                   data.ftLastWriteTime);
}

OsFileInfo os_file_info(const char *path) {
    OsFileInfo info = os_link_info(path);
    if (info.kind != OS_LINK) return info;
    BY_HANDLE_FILE_INFORMATION data;
    HANDLE file = windows_open(path, 0, OPEN_EXISTING, 0);
    bool found = file != INVALID_HANDLE_VALUE && GetFileInformationByHandle(file, &data);
    CloseHandle(file);
    return found ? info_of(data.dwFileAttributes, data.nFileSizeHigh, data.nFileSizeLow,
                           data.ftLastWriteTime)
                 : (OsFileInfo){.kind = OS_MISSING};
}

bool os_path_is_absent(const char *path) {
    return os_link_info(path).kind == OS_MISSING &&
           (windows_errno() == ENOENT || windows_errno() == ENOTDIR ||
            GetLastError() == ERROR_INVALID_NAME);
}

bool os_read_file(const char *path, Buffer *out, Error *err) {
    OsFile *file = os_file_open(path, err);
    if (!file) return false;
    size_t size = os_file_size(file), before = out->size;
    uint8_t *data = buffer_extend(out, size);
    bool ok = out->failed ? error_out_of_memory(err) : os_file_read(file, 0, data, size, err);
    os_file_close(file);
    if (!ok) buffer_truncate(out, before);
    return ok || error_prefix(err, "%s", path);
}

bool os_write_file(const char *path, Bytes bytes, Error *err) {
    OsDraft *draft = os_draft_open(path, OS_DRAFT_PLAIN, err);
    if (draft && os_draft_write(draft, 0, bytes, err)) return os_draft_commit(draft, NULL, err);
    os_draft_abandon(draft);
    return false;
}

bool os_list_folder(const char *path, OsListing *out, Error *err) {
    *out = (OsListing){0};
    WidePath pattern;
    if (!windows_path(path, &pattern)) return windows_failed(path, err);
    wcscat(pattern.text, wcsrchr(pattern.text, '\\')[1] ? L"\\*" : L"*");
    WIN32_FIND_DATAW found;
    HANDLE search =
        FindFirstFileExW(pattern.text, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) // An empty drive has no "." either.
        return GetLastError() == ERROR_FILE_NOT_FOUND || windows_failed(path, err);
    bool ok = true;
    do {
        char name[OS_PATH_MAX];
        if (windows_path_to_utf8(found.cFileName, -1, name)) ok = os_listing_add(out, name);
    } while (ok && FindNextFileW(search, &found));
    FindClose(search);
    if (ok)
        os_listing_sort(out);
    else
        os_listing_free(out);
    return ok || error_set(err, "%s: out of memory", path);
}

static bool make_folder(const char *path) {
    WidePath wide;
    return windows_path(path, &wide) && CreateDirectoryW(wide.text, NULL);
}

bool os_make_folders(const char *path, Error *err) {
    char partial[OS_PATH_MAX];
    if (!os_join_path(path, "", partial, err)) return false;
    os_path_use_slashes(partial);
    // A drive, a server and a share cannot be made, so only the last failure counts.
    DWORD cause = 0;
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (!make_folder(partial)) cause = GetLastError();
        *slash = '/';
    }
    OsFileKind kind = os_file_info(path).kind;
    if (kind != OS_MISSING) return kind == OS_FOLDER || error_set(err, "%s: not a folder", path);
    SetLastError(cause);
    return windows_failed(path, err);
}

const char *os_temp_parent(void) {
    static _Thread_local char parent[OS_PATH_MAX]; // Forced global: the caller does not own it.
    WidePath wide;
    DWORD size = GetTempPathW(OS_PATH_MAX, wide.text); // With a slash at its end.
    return size > 0 && windows_path_to_utf8(wide.text, (int)size - 1, parent) ? parent : ".";
}

bool os_make_temp_folder(char out[OS_PATH_MAX], Error *err) {
    char name[32], path[OS_PATH_MAX];
    snprintf(name, sizeof name, "ghost-%016" PRIx64, os_random_seed());
    return os_join_path(os_temp_parent(), name, path, err) &&
           (make_folder(path) || windows_failed(path, err)) && os_real_path(path, out, err);
}

// Where a removed file keeps its name for as long as another program has it open, it is first given
// a hidden one.
static bool remove_file(const wchar_t *path) {
    HANDLE alone = CreateFileW(path, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    bool held = alone == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(alone);
    if (!held) return DeleteFileW(path);
    wchar_t hidden[OS_PATH_MAX + 64];
    swprintf(wcsrchr(wcscpy(hidden, path), '\\'), 32, L"\\.ghost-removed-%x",
             (unsigned)os_random_seed());
    return MoveFileW(path, hidden) && DeleteFileW(hidden);
}

static bool remove_entry(const wchar_t *path, const wchar_t *unused) {
    (void)unused;
    DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) return false;
    if (attributes & FILE_ATTRIBUTE_READONLY) SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL);
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW(path) : remove_file(path);
}

bool os_remove_entry(const char *path, Error *err) {
    return windows_persist(remove_entry, path, NULL) || windows_failed(path, err);
}
