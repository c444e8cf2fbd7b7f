// Threads, and a monitor: one lock with one condition to wait on.
#pragma once

#include "core/base.h"

typedef struct OsThread OsThread;
typedef struct OsMonitor OsMonitor;

int os_processor_count(void);

OsThread *os_thread_start(void (*run)(void *context), void *context); // NULL on failure.
void os_thread_join(OsThread *thread);                                // Also frees it.

OsMonitor *os_monitor_create(void); // NULL on failure.
void os_monitor_destroy(OsMonitor *monitor);
void os_monitor_enter(OsMonitor *monitor);
void os_monitor_leave(OsMonitor *monitor);
// Leaves, sleeps until woken, and enters again. It may wake for no reason.
void os_monitor_wait(OsMonitor *monitor);
void os_monitor_wake_all(OsMonitor *monitor);
