#include "platform/signals.h"

#include "platform/clock.h"
#include "platform/crash.h"
#include "platform/terminal.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

// `timeout` signals a process and then its group, which is one request and not two.
#define ECHO_SECONDS 0.25

// When the first came, by os_seconds; 0 if none has.
static _Atomic double interrupted_at; // Forced global: a signal handler has no context.

static void note_interrupt(int number) {
    double now = os_seconds();
    if (!os_interrupted()) interrupted_at = now;
    bool insists = number == SIGINT || number == SIGTERM;
    if (!insists || now - interrupted_at < ECHO_SECONDS) return;
    os_terminal_restore();
    signal(number, SIG_DFL);
    raise(number);
}

void os_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART}, present;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    static const int unless_ignored[] = {SIGHUP, SIGPIPE}; // `nohup` has the first ignored.
    for (size_t i = 0; i < COUNT_OF(unless_ignored); i++)
        if (sigaction(unless_ignored[i], NULL, &present) == 0 && present.sa_handler != SIG_IGN)
            sigaction(unless_ignored[i], &action, NULL);
}

bool os_interrupted(void) { return interrupted_at != 0; }

void os_die(const char *message) {
    os_terminal_restore();
    os_crash_rescue();
    ssize_t wrote = write(STDERR_FILENO, message, strlen(message));
    (void)wrote;
    _exit(1);
}
