#include "platform/program.h"

#include "platform/user.h"
#include "platform/windows/system.h"

#include <shlobj.h>

bool os_program_path(char out[OS_PATH_MAX], Error *err) {
    WidePath wide;
    return (GetModuleFileNameW(NULL, wide.text, OS_PATH_MAX) &&
            windows_path_to_utf8(wide.text, -1, out)) ||
           windows_failed("the program's own file", err);
}

// Each user has a folder for temporary files, closed to the others.
bool os_make_private_folder(const char *path, Error *err) { return os_make_folders(path, err); }
unsigned long os_user_number(void) { return 0; }

bool os_has_terminal(void) { return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &(DWORD){0}); }

bool os_user_data_folder(char out[OS_PATH_MAX], Error *err) {
    WidePath wide;
    char folder[OS_PATH_MAX];
    DWORD size = GetEnvironmentVariableW(L"APPDATA", wide.text, OS_PATH_MAX);
    bool found = (size > 0 && size < OS_PATH_MAX) ||
                 SHGetFolderPathW(NULL, CSIDL_APPDATA, NULL, 0, wide.text) == S_OK;
    if (!found || !windows_path_to_utf8(wide.text, -1, folder))
        return error_set(err, "there is no folder for the user's data: set APPDATA");
    return os_join_path(folder, "", out, err);
}
