// Last words before a fatal signal ends the process.
#pragma once

// Has `rescue` called, as a signal handler, when the process crashes. The crash then takes its
// usual course. It replaces the guard before it.
void os_crash_guard(void (*rescue)(void *context), void *context);
// Removes the guard, if it is the one with this context.
void os_crash_unguard(const void *context);
// Calls the guard now, for an end that no signal announces. Safe in a signal handler.
void os_crash_rescue(void);
