#include "support/unit.h"

#include <fcntl.h>
#include <malloc.h>

__attribute__((constructor)) static void leave_line_ends_alone(void) { _fmode = _O_BINARY; }

int setenv(const char *name, const char *value, int overwrite) {
    if (!overwrite && getenv(name)) return 0;
    if (strcmp(value, "offscreen") == 0) value = "windows"; // The only driver with OpenGL.
    return _putenv_s(strcmp(name, "TMPDIR") == 0 ? "TMP" : name, value);
}

struct mallinfo2 mallinfo2(void) {
    struct mallinfo2 info = {0};
    for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;)
        if (block._useflag == _USEDENTRY) info.uordblks += block._size;
    assert_true(info.uordblks > 0);
    return info;
}

int posix_skip(int unused, ...) {
    skip();
    return unused;
}
