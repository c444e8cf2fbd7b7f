// Real time. Nothing in the simulation may depend on it.
#pragma once

#include "core/base.h"

double os_seconds(void);     // Since some fixed moment; never goes back. Safe in a signal handler.
double os_cpu_seconds(void); // Used by all the process's threads.
double os_thread_cpu_seconds(void); // Used by the calling thread.
double os_unix_time(void);          // The wall clock, which goes on in a sleep and may be set.
void os_sleep(double seconds);
uint64_t os_random_seed(void);

// A count of some billions a second that is quicker to read than a clock. 0 where there is none.
static inline uint64_t os_cycles(void) {
#ifdef __x86_64__
    return __builtin_ia32_rdtsc();
#else
    return 0;
#endif
}
