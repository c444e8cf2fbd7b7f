// These replace the C library's own, which know neither UTF-8 nor long paths. Its tmpfile also
// wants to write to the top of the drive.
#include "platform/clock.h"
#include "platform/open_file.h"
#include "platform/windows/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <io.h>
#include <stdio.h>
#include <string.h>

static int fail(void) {
    errno = windows_errno() ? windows_errno() : EINVAL;
    return -1;
}

static FILE *open_stream(const char *path, const char *mode, DWORD flags) {
    DWORD access = strchr(mode, '+') ? GENERIC_READ | GENERIC_WRITE
                   : *mode == 'r'    ? GENERIC_READ
                                     : GENERIC_WRITE;
    DWORD creation = *mode == 'r' ? OPEN_EXISTING : *mode == 'a' ? OPEN_ALWAYS : CREATE_ALWAYS;
    HANDLE file = windows_open(path, access, creation, flags);
    int descriptor = file == INVALID_HANDLE_VALUE
                         ? fail()
                         : _open_osfhandle((intptr_t)file, *mode == 'a' ? _O_APPEND : 0);
    return descriptor < 0 ? NULL : _fdopen(descriptor, mode);
}

FILE *fopen(const char *path, const char *mode) { return open_stream(path, mode, 0); }

FILE *tmpfile(void) {
    char path[OS_PATH_MAX];
    snprintf(path, sizeof path, "%s/ghost-%016" PRIx64, os_temp_parent(), os_random_seed());
    return open_stream(path, "w+b", FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

int rename(const char *path, const char *new_path) {
    Error unused;
    return os_rename(path, new_path, &unused) ? 0 : fail();
}

int remove(const char *path) {
    Error unused;
    return os_remove_entry(path, &unused) ? 0 : fail();
}
