// A place to write lines that never makes the writer wait for a reader. A regular file is written
// at once. A terminal or a pipe is written by a thread, started by the first line, from a queue
// that drops its oldest lines when it is full, and says so.
#pragma once

#include "core/error.h"

#define OS_OUTLET_QUEUE ((size_t)1 << 20) // Bytes.
#define OS_OUTLET_LONGEST_LINE 8192

typedef struct OsOutlet OsOutlet;

OsOutlet *os_outlet_of_stderr(void); // NULL if memory ran out.
// Appends to a file. One that passes `limit` bytes starts afresh; 0 is no limit. NULL on failure.
OsOutlet *os_outlet_open(const char *path, uint64_t limit, Error *err);
void os_outlet_close(OsOutlet *outlet); // Drains it first.

// Takes one line, with its newline. One thread at a time.
void os_outlet_put(OsOutlet *outlet, Bytes line);
uint64_t os_outlet_dropped(const OsOutlet *outlet); // Lines.
// Waits until all is written. False if the reader took nothing for some seconds.
bool os_outlet_drain(OsOutlet *outlet);
// Writes out the queue from the handler of a fatal signal. Later lines are written at once.
void os_outlet_rescue(OsOutlet *outlet);
