// What a program does before `main`.
#include "platform/signals.h"
#include "platform/windows/system.h"

#include <SDL.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>

static UINT code_page_before; // Forced global: atexit passes no context.

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(code_page_before);
}

// Bytes go out as they are. A console takes them as UTF-8, with a terminal's escape sequences.
static void prepare_stream(FILE *stream, DWORD which) {
    DWORD mode;
    _setmode(_fileno(stream), _O_BINARY);
    if (!GetConsoleMode(GetStdHandle(which), &mode)) return;
    SetConsoleMode(GetStdHandle(which), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

char **windows_start(int count, wchar_t **arguments, int spare) {
    SetErrorMode(SEM_FAILCRITICALERRORS); // A drive with no disk is an error, not a dialog.
    setvbuf(stderr, NULL, _IONBF, 0);     // msvcrt buffers it when it is a file or a pipe.
    prepare_stream(stdout, STD_OUTPUT_HANDLE);
    prepare_stream(stderr, STD_ERROR_HANDLE);
    code_page_before = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) atexit(restore_console);
    // Keeps it loaded when SDL lets go of it. Wine's own has a thread that would then crash.
    LoadLibraryExW(L"xinput1_4.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    // A window is measured in points, and drawn in the display's own pixels.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");

    char **words = calloc((size_t)count + spare + 1, sizeof *words);
    for (int i = 0; i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, arguments[i], -1, NULL, 0, NULL, NULL);
        char *word = malloc((size_t)size);
        if (!words || !word) os_die("ghost: out of memory\n");
        WideCharToMultiByte(CP_UTF8, 0, arguments[i], -1, word, size, NULL, NULL);
        words[i > 0 ? i + spare : 0] = word;
    }
    return words;
}
