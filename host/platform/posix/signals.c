#include "platform/signals.h"

#include "platform/clock.h"
#include "platform/crash.h"
#include "platform/terminal.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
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

struct OsAlarm {
    timer_t timer;
    void (*ring)(void *context);
    void *context;
};

static void ring_alarm(int number, siginfo_t *info, void *machine) {
    (void)number, (void)machine;
    if (info->si_code != SI_TIMER) return;
    OsAlarm *alarm = info->si_value.sival_ptr;
    alarm->ring(alarm->context);
}

static OsAlarm *start_alarm(int number, double seconds, void (*ring)(void *context),
                            void *context) {
    OsAlarm *alarm = malloc(sizeof *alarm);
    if (!alarm) return NULL;
    *alarm = (OsAlarm){.ring = ring, .context = context};
    struct sigaction action = {.sa_sigaction = ring_alarm, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigfillset(&action.sa_mask); // One alarm does not interrupt another.
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = number, .sigev_value.sival_ptr = alarm};
    event._sigev_un._tid = gettid();
    if (sigaction(number, &action, NULL) != 0 ||
        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &alarm->timer) != 0) {
        free(alarm);
        return NULL;
    }
    struct timespec period = {.tv_sec = (time_t)seconds};
    period.tv_nsec = (long)((seconds - (double)period.tv_sec) * 1e9);
    timer_settime(alarm->timer, 0, &(struct itimerspec){period, period}, NULL);
    return alarm;
}

OsAlarm *os_alarm_start(double seconds, void (*ring)(void *context), void *context) {
    return start_alarm(SIGVTALRM, seconds, ring, context);
}

OsAlarm *os_alarm_start_frequent(double seconds, void (*ring)(void *context), void *context) {
    return start_alarm(SIGPROF, seconds, ring, context);
}

void os_alarm_stop(OsAlarm *alarm) {
    if (!alarm) return;
    timer_delete(alarm->timer);
    free(alarm);
}

void os_die(const char *message) {
    os_terminal_restore();
    os_crash_rescue();
    ssize_t wrote = write(STDERR_FILENO, message, strlen(message));
    (void)wrote;
    _exit(1);
}
