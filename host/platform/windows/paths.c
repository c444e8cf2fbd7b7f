// Paths, between Ghost's spelling (UTF-8, with forward slashes) and Windows'.
//
// Windows gives some names a meaning: CON is a device, a:b is a stream of the file a, and "a." is
// a. Here each is an ordinary file, as on Linux. The character at fault is stored as U+F000 plus
// its code, which is how Cygwin and WSL store them too.
#include "platform/windows/system.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#define RAW L"\\\\?\\" // Lifts the limit on length, and turns off Windows' own reading of a path.
#define RAW_SHARE RAW L"UNC\\"
enum { RAW_SIZE = 4, RAW_SHARE_SIZE = 8, ESCAPE = 0xF000 };

static bool is_slash(int c) { return c == '/' || c == '\\'; }
static bool has_drive(const char *path) { return isalpha((uint8_t)path[0]) && path[1] == ':'; }

bool os_path_is_absolute(const char *path) {
    return is_slash(path[0]) || (has_drive(path) && is_slash(path[2]));
}

void os_path_use_slashes(char *path) {
    while ((path = strchr(path, '\\'))) *path = '/';
}

// A device's name counts with any extension, and with spaces before that.
static bool is_device(const wchar_t *part, size_t size) {
    static const wchar_t *const names[] = {L"CON", L"PRN", L"AUX", L"NUL", L"CONIN$", L"CONOUT$"};
    size = MIN(size, wcscspn(part, L".:"));
    while (size > 0 && part[size - 1] == ' ') size--;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (size == wcslen(names[i]) && _wcsnicmp(part, names[i], size) == 0) return true;
    return size == 4 && (_wcsnicmp(part, L"COM", 3) == 0 || _wcsnicmp(part, L"LPT", 3) == 0) &&
           wcschr(L"0123456789\u00B9\u00B2\u00B3", part[3]);
}

static void escape_part(wchar_t *part, size_t size) {
    if (size == 0 || (size <= 2 && wcsspn(part, L".") == size)) return;
    if (is_device(part, size)) part[0] |= ESCAPE;
    if (part[size - 1] == '.' || part[size - 1] == ' ') part[size - 1] |= ESCAPE;
    for (size_t i = 0; i < size; i++)
        if (part[i] < ' ' || wcschr(L"<>:\"|?*", part[i])) part[i] |= ESCAPE;
}

static bool refuse(DWORD cause) {
    SetLastError(cause);
    return false;
}

bool windows_path(const char *path, WidePath *out) {
    if (is_slash(path[0]) && is_slash(path[1]) && (path[2] == '?' || path[2] == '.') &&
        is_slash(path[3])) {
        if (!has_drive(path + RAW_SIZE)) return refuse(ERROR_INVALID_NAME); // A device.
        path += RAW_SIZE;
    }
    if (!*path) return refuse(ERROR_PATH_NOT_FOUND);
    const char top[] = {path[0], ':', '/', 0};
    if (has_drive(path) && !path[2]) path = top; // As os_real_path spells it.
    wchar_t given[OS_PATH_MAX], full[OS_PATH_MAX];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, OS_PATH_MAX))
        return refuse(ERROR_INVALID_NAME);
    for (wchar_t *part = given + (has_drive(path) ? 2 : 0); *part;) {
        size_t size = wcscspn(part, L"/\\");
        escape_part(part, size);
        part += size + (part[size] != 0);
    }
    DWORD size = GetFullPathNameW(given, OS_PATH_MAX, full, NULL);
    if (size == 0 || size >= OS_PATH_MAX) return refuse(ERROR_FILENAME_EXCED_RANGE);
    if (size > 3 && full[size - 1] == '\\') full[size - 1] = 0;
    bool raw = wcsncmp(full, RAW, RAW_SIZE) == 0, share = !raw && full[0] == '\\';
    wcscpy(out->text, raw ? L"" : share ? RAW_SHARE : RAW);
    wcscat(out->text, full + (share ? 2 : 0));
    return true;
}

bool windows_path_to_utf8(const wchar_t *path, int count, char out[OS_PATH_MAX]) {
    wchar_t plain[OS_PATH_MAX];
    size_t size = count < 0 ? wcslen(path) : (size_t)count, at = 0, made = 0;
    if (size >= OS_PATH_MAX) return refuse(ERROR_FILENAME_EXCED_RANGE);
    if (count < 0 && wcsncmp(path, RAW_SHARE, RAW_SHARE_SIZE) == 0) {
        plain[made++] = '/';
        at = RAW_SHARE_SIZE - 1;
    } else if (count < 0 && wcsncmp(path, RAW, RAW_SIZE) == 0) {
        at = RAW_SIZE;
    }
    for (; at < size; at++) {
        wchar_t c = path[at], low = c & 0x7F;
        // Only what escape_part makes: a slash, or a dot that could make "..", stays as it is.
        bool last = at + 1 == size || path[at + 1] == '\\';
        bool escaped = c == (ESCAPE | low) && low && !is_slash(low) && (low != '.' || last);
        plain[made++] = c == '\\' ? L'/' : escaped ? low : c;
    }
    plain[made] = 0;
    if (wcscmp(plain, L".") == 0 || wcscmp(plain, L"..") == 0) return refuse(ERROR_INVALID_NAME);
    return WideCharToMultiByte(CP_UTF8, 0, plain, -1, out, OS_PATH_MAX, NULL, NULL) ||
           refuse(ERROR_FILENAME_EXCED_RANGE);
}

bool os_real_path(const char *path, char out[OS_PATH_MAX], Error *err) {
    HANDLE file = windows_open(path, 0, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) return windows_failed(path, err);
    WidePath real;
    DWORD size = GetFinalPathNameByHandleW(file, real.text, OS_PATH_MAX, 0);
    CloseHandle(file);
    // Some RAM disks and shared folders cannot say. Those have no links either.
    bool ok = (size > 0 && size < OS_PATH_MAX) || windows_path(path, &real);
    if (!ok || !windows_path_to_utf8(real.text, -1, out)) return windows_failed(path, err);
    char *last = out + strlen(out) - 1;
    if (*last == '/') *last = 0; // The top of a drive or a share.
    return true;
}

bool os_path_is_alias(const char *folder, const char *name) {
    for (const char *end = name; *end; end += *end == '/') {
        end += strcspn(end, "/");
        char path[OS_PATH_MAX];
        WidePath wide;
        WIN32_FIND_DATAW found;
        snprintf(path, sizeof path, "%s/%.*s", folder, (int)(end - name), name);
        if (!windows_path(path, &wide)) return false;
        HANDLE search =
            FindFirstFileExW(wide.text, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
        if (search == INVALID_HANDLE_VALUE) return false;
        FindClose(search);
        if (wcscmp(found.cFileName, wcsrchr(wide.text, '\\') + 1) != 0) return true;
    }
    return false;
}
