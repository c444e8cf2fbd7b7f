// Interruptions of the running program.
#pragma once

#include "core/base.h"

// From now on Ctrl-C, SIGTERM, a closed terminal and a closed pipe only set a flag. A later Ctrl-C
// or SIGTERM ends the process.
void os_catch_interrupts(void);
bool os_interrupted(void);
// Whether a program that is busy can learn that its user wants it closed. A page cannot.
extern const bool os_hears_while_busy;

// Writes to standard error and ends the process with status 1. Safe in a signal handler.
_Noreturn void os_die(const char *message);
