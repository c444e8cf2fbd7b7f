#include "platform/signals.h"

#include "platform/crash.h"
#include "platform/terminal.h"
#include "platform/windows/system.h"

#include <stdatomic.h>
#include <string.h>

static atomic_bool interrupted; // Forced global: the console's handler has no context.

// Runs on a thread of its own. When the console closes, the process ends as soon as this returns.
static BOOL WINAPI note_interrupt(DWORD event) {
    bool again = atomic_exchange(&interrupted, true);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    if (again) os_terminal_restore();
    return !again;
}

void os_catch_interrupts(void) {
    SetConsoleCtrlHandler(note_interrupt, FALSE);
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool os_interrupted(void) { return interrupted; }

void os_die(const char *message) {
    os_terminal_restore();
    os_crash_rescue();
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, strlen(message), &(DWORD){0}, NULL);
    for (;;) TerminateProcess(GetCurrentProcess(), 1);
}
