#include "platform/outside.h"

#include "platform/windows/system.h"

#include <shellapi.h>

static bool widen(const char *text, bool is_path, WidePath *out) {
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, out->text, OS_PATH_MAX)) return false;
    for (wchar_t *at = out->text; is_path && *at; at++)
        if (*at == L'/') *at = L'\\';
    return true;
}

static bool hand_over(const wchar_t *verb, const char *what, bool is_path, Error *err) {
    WidePath wide;
    return (widen(what, is_path, &wide) &&
            (INT_PTR)ShellExecuteW(NULL, verb, wide.text, NULL, NULL, SW_SHOWNORMAL) > 32) ||
           windows_failed(what, err);
}

bool os_open_url(const char *url, Error *err) { return hand_over(L"open", url, false, err); }

// "open" would run a program of the same name beside the folder.
bool os_open_folder(const char *real_path, Error *err) {
    return hand_over(L"explore", real_path, true, err);
}

bool os_find_plugin(const char *path, GhostPluginOpen **out, Error *err) {
    *out = NULL;
    if (!path) return true;
    WidePath wide;
    // The libraries that it needs are looked for beside it.
    HMODULE library = widen(path, true, &wide)
                          ? LoadLibraryExW(wide.text, NULL, LOAD_WITH_ALTERED_SEARCH_PATH)
                          : NULL;
    if (!library) return windows_failed(path, err);
    *out = (GhostPluginOpen *)(void (*)(void))GetProcAddress(library, "ghost_plugin_open");
    return *out || error_set(err, "%s: it does not export ghost_plugin_open", path);
}
