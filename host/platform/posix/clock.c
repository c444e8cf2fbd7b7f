#include "platform/clock.h"

#include <errno.h>
#include <sys/random.h>
#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double os_seconds(void) { return read_clock(CLOCK_MONOTONIC); }
double os_cpu_seconds(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }
double os_thread_cpu_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
double os_unix_time(void) { return read_clock(CLOCK_REALTIME); }

void os_sleep(double seconds) {
    if (!(seconds > 0)) return;
    struct timespec left = {.tv_sec = (time_t)seconds};
    left.tv_nsec = (long)((seconds - (double)left.tv_sec) * 1e9);
    while (nanosleep(&left, &left) != 0 && errno == EINTR) continue;
}

uint64_t os_random_seed(void) {
    uint64_t seed;
    if (getentropy(&seed, sizeof seed) != 0) seed = (uint64_t)(read_clock(CLOCK_REALTIME) * 1e6);
    return seed;
}
