// What the threads and the outlet of a desktop need from its system.
#pragma once

#include "core/base.h"

#include <pthread.h>

// Starts a thread that takes no signal.
bool system_start_deaf_thread(pthread_t *thread, void *(*run)(void *context), void *context);

// A descriptor that appends to the file, which is made if it is missing. -1, with errno, on
// failure.
int system_open_to_append(const char *path);
#define SYSTEM_PIPE_PIECE 512 // Bytes that a pipe with any room takes whole.
// False if a pipe or a terminal has no room within that time. -1 waits for ever.
bool system_wait_for_room(int descriptor, int milliseconds);
