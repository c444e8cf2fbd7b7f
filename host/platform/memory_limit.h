// The limit on all the process's memory, for work in C that can swell a small file many times over.
#pragma once

#include "core/error.h"

// How many values a decoder may make between two checks.
#define MEMORY_CHECK_INTERVAL 8192

void memory_limit_set(size_t bytes); // 0 for none.
// So much is held for the developer's tools, and is not counted against the game.
void memory_limit_exempt(size_t bytes);
// Fails if the process is past it. Any thread. It asks the system, so call it only now and then.
bool memory_limit_check(Error *err);
// Sets the message for a process that is past it, and returns false.
bool memory_limit_explain(Error *err);
// Whether the process is past it. Safe in a signal handler.
bool memory_limit_passed(void);
