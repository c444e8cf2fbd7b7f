#include "platform/terminal.h"

#include "platform/windows/system.h"

// The shell sets its own mode again when it takes the console back.
#define BY_LINE (ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT)
enum { LONGEST_CHARACTER = 4 };

static HANDLE input(void) { return GetStdHandle(STD_INPUT_HANDLE); }
static HANDLE output(void) { return GetStdHandle(STD_OUTPUT_HANDLE); }

bool os_terminal_is_input(void) { return GetConsoleMode(input(), &(DWORD){0}); }
bool os_terminal_is_output(void) { return GetConsoleMode(output(), &(DWORD){0}); }
bool os_terminal_is_ours(void) { return true; }

int os_terminal_columns(void) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(output(), &screen) ? screen.dwSize.X : 80;
}

static bool change_mode(DWORD off, DWORD on) {
    DWORD mode;
    return GetConsoleMode(input(), &mode) && ((mode & ~off) | on) != mode &&
           SetConsoleMode(input(), (mode & ~off) | on);
}

bool os_terminal_take_keys(void) { return change_mode(BY_LINE, ENABLE_VIRTUAL_TERMINAL_INPUT); }
void os_terminal_restore(void) { change_mode(ENABLE_VIRTUAL_TERMINAL_INPUT, BY_LINE); }

int os_terminal_read(uint8_t *out, int room) {
    static wchar_t pair[2]; // Forced global: the halves of a character may come in two calls.
    int size = 0;
    for (DWORD waiting; room - size >= LONGEST_CHARACTER;) {
        INPUT_RECORD record;
        if (!GetNumberOfConsoleInputEvents(input(), &waiting)) return -1;
        if (waiting == 0 || !ReadConsoleInputW(input(), &record, 1, &waiting)) break;
        const KEY_EVENT_RECORD *key = &record.Event.KeyEvent;
        if (record.EventType != KEY_EVENT || !key->bKeyDown || !key->uChar.UnicodeChar) continue;
        pair[0] = pair[1];
        pair[1] = key->uChar.UnicodeChar == '\r' ? L'\n' : key->uChar.UnicodeChar;
        if (IS_HIGH_SURROGATE(pair[1])) continue;
        int units = IS_SURROGATE_PAIR(pair[0], pair[1]) ? 2 : 1;
        size += WideCharToMultiByte(CP_UTF8, 0, pair + 2 - units, units, (char *)out + size,
                                    room - size, NULL, NULL);
    }
    return size;
}
