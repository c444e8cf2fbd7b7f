// Interruptions of the running program.
#pragma once

#include "core/base.h"

// From now on Ctrl-C, SIGTERM, a closed terminal and a closed pipe only set a flag. A later Ctrl-C
// or SIGTERM ends the process.
void os_catch_interrupts(void);
bool os_interrupted(void);

// Interrupts the calling thread each time it has used `seconds` more of processor time. `ring` runs
// as a signal handler. NULL on failure.
typedef struct OsAlarm OsAlarm;
OsAlarm *os_alarm_start(double seconds, void (*ring)(void *context), void *context);
// The same on a signal of its own, so that however often it rings, it hides no other alarm.
OsAlarm *os_alarm_start_frequent(double seconds, void (*ring)(void *context), void *context);
void os_alarm_stop(OsAlarm *alarm);

// Writes to standard error and ends the process with status 1. Safe in a signal handler.
_Noreturn void os_die(const char *message);
