// Does to a program what only another Windows program can.
//
//   probe details FILE       prints its resources, as Explorer reads them
//   probe close TITLE        closes its window
//   probe drag TITLE         has its window moved by the keyboard, until Enter
//   probe replace FILE NEW   saves with ReplaceFile, as Visual Studio and Word do
#include <stdio.h>
#include <string.h>
#include <windows.h>

static void print_string(const void *info, const wchar_t *key) {
    wchar_t path[128] = L"\\StringFileInfo\\040904B0\\", *value = L"";
    char text[1024];
    VerQueryValueW(info, wcscat(path, key), (void **)&value, &(UINT){0});
    WideCharToMultiByte(CP_UTF8, 0, value, -1, text, sizeof text, NULL, NULL);
    printf("%ls=%s;", key, text);
}

static BOOL print_details(const char *path) {
    char info[8192];
    VS_FIXEDFILEINFO *fixed;
    wchar_t wide[MAX_PATH];
    MultiByteToWideChar(CP_ACP, 0, path, -1, wide, MAX_PATH);
    if (!GetFileVersionInfoW(wide, 0, sizeof info, info) ||
        !VerQueryValueW(info, L"\\", (void **)&fixed, &(UINT){0}))
        return FALSE;
    printf("number=%d.%d.%d;", HIWORD(fixed->dwFileVersionMS), LOWORD(fixed->dwFileVersionMS),
           HIWORD(fixed->dwFileVersionLS));
    print_string(info, L"ProductName");
    print_string(info, L"FileVersion");
    print_string(info, L"CompanyName");
    HMODULE module = LoadLibraryExW(wide, NULL, LOAD_LIBRARY_AS_DATAFILE);
    ICONINFO icon;
    if (!GetIconInfo(LoadImageW(module, MAKEINTRESOURCEW(1), IMAGE_ICON, 32, 32, 0), &icon))
        return TRUE;
    DWORD pixels[32 * 32];
    GetBitmapBits(icon.hbmColor, sizeof pixels, pixels);
    return printf("icon=%08lx,%08lx;", pixels[0], pixels[16 * 32 + 16]);
}

int main(int count, char **words) {
    if (count == 3 && strcmp(words[1], "details") == 0) return !print_details(words[2]);
    if (count == 4 && strcmp(words[1], "replace") == 0)
        return !ReplaceFileA(words[2], words[3], NULL, 0, NULL, NULL);
    HWND window = count == 3 ? FindWindowA(NULL, words[2]) : NULL;
    if (strcmp(words[1], "close") == 0) return !window || !PostMessageW(window, WM_CLOSE, 0, 0);
    if (!window || !PostMessageW(window, WM_SYSCOMMAND, SC_MOVE, 0)) return 1;
    GUITHREADINFO thread = {sizeof thread};
    while (GetGUIThreadInfo(GetWindowThreadProcessId(window, NULL), &thread) && !thread.hwndCapture)
        Sleep(10);
    return !thread.hwndCapture;
}
