// The memory of the whole process.
#pragma once

#include "core/base.h"

// Bytes in RAM that are this process's own, or 0 if the system does not say. Safe in a signal
// handler.
size_t os_memory_in_use(void);
// Says that these bytes are about to be filled, so that many may come in large pages.
void os_memory_expect(void *start, size_t size);
// Gives freed memory back to the system.
void os_memory_trim(void);
// Lets the system take back the whole pages within these bytes. They stay usable, with any
// contents.
void os_memory_discard(void *start, size_t size);
