#include "platform/crash.h"

#include "core/base.h"

#include <signal.h>
#include <stdatomic.h>

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

typedef struct {
    void (*rescue)(void *context);
    void *_Atomic context;
    struct sigaction before[COUNT_OF(fatal_signals)];
    char stack[128 << 10]; // For when the crash is that the main thread's own ran out.
} Guard;

static Guard guard; // Forced global: a signal handler has no context.

static void restore_handlers(void) {
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &guard.before[i], NULL);
}

void os_crash_rescue(void) {
    void *context = atomic_exchange(&guard.context, NULL);
    if (context) guard.rescue(context);
}

static void on_fatal_signal(int number, siginfo_t *info, void *machine) {
    (void)machine;
    restore_handlers();
    os_crash_rescue();
    // A fault comes again by itself, with its true address for a sanitizer or a core file.
    if (info->si_code <= 0) raise(number);
}

void os_crash_guard(void (*rescue)(void *context), void *context) {
    guard.rescue = rescue;
    if (atomic_exchange(&guard.context, context)) return;
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = guard.stack, .ss_size = sizeof guard.stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, &guard.before[i]);
}

void os_crash_unguard(const void *context) {
    if (guard.context != context) return;
    restore_handlers();
    guard.context = NULL;
}
