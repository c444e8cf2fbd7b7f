#include "platform/crash.h"

#include "platform/windows/system.h"

#include <signal.h>
#include <stdatomic.h>

typedef struct {
    void (*rescue)(void *context);
    void *_Atomic context;
} CrashGuard;

static CrashGuard guard; // Forced global: the handlers have no context.

void os_crash_rescue(void) {
    void *context = atomic_exchange(&guard.context, NULL);
    if (context) guard.rescue(context);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    (void)exception;
    os_crash_rescue();
    return EXCEPTION_CONTINUE_SEARCH;
}

static void on_abort(int number) {
    (void)number;
    os_crash_rescue();
}

void os_crash_guard(void (*rescue)(void *context), void *context) {
    guard.rescue = rescue;
    guard.context = context;
    SetThreadStackGuarantee(&(ULONG){128 << 10}); // For when the crash is that the stack ran out.
    SetUnhandledExceptionFilter(on_exception);
    signal(SIGABRT, on_abort);
}

void os_crash_unguard(const void *context) {
    if (guard.context == context) guard.context = NULL;
}
