// The entry of a game exported for Windows. The player is the exported file itself, so it writes
// no files: it is only told its own path.
#include "pak/bundle.h"
#include "platform/program.h"
#include "platform/signals.h"
#include "platform/windows/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

int main(int count, char **arguments);
int wmain(int count, wchar_t **arguments);

extern uint8_t packed_start[], packed_end[]; // Forced global: the linker defines them.

// Runs before all other code that reads constants. cmake/windows_pack.cmake has compressed them in
// the room that they take.
__attribute__((constructor(101))) static void unpack_constants(void) {
    size_t room = (uintptr_t)packed_end - (uintptr_t)packed_start;
    size_t size = ZSTD_findFrameCompressedSize(packed_start, room);
    void *packed = ZSTD_isError(size) ? NULL : malloc(size);
    DWORD access;
    if (!packed || !VirtualProtect(packed_start, room, PAGE_READWRITE, &access) ||
        ZSTD_isError(
            ZSTD_decompress(packed_start, room, memcpy(packed, packed_start, size), size))) {
        MessageBoxW(NULL, L"The game's file is damaged, or memory has run out.", NULL,
                    MB_ICONERROR);
        ExitProcess(1);
    }
    VirtualProtect(packed_start, room, access, &access);
    free(packed);
}

// A program with a window gets no console. One that is given options was started from a shell, and
// writes to the shell's console unless its output was sent elsewhere.
static void borrow_console(void) {
    bool has_out = GetStdHandle(STD_OUTPUT_HANDLE), has_err = GetStdHandle(STD_ERROR_HANDLE);
    if ((has_out && has_err) || !AttachConsole(ATTACH_PARENT_PROCESS)) return;
    if (!has_out) freopen("CONOUT$", "w", stdout);
    if (!has_err) freopen("CONOUT$", "w", stderr);
}

int wmain(int count, wchar_t **arguments) {
    if (count > 1) borrow_console();
    char **words = windows_start(count, arguments, 2), path[OS_PATH_MAX];
    Error err;
    if (!os_program_path(path, &err)) os_die(err.message);
    words[1] = BUNDLE_FLAG;
    words[2] = path;
    return main(count + 2, words);
}
