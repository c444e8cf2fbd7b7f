#include "platform/memory.h"

#include "platform/windows/system.h"

#include <malloc.h>
#include <psapi.h>

enum { PAGE = 4096 };

// What is in RAM includes shared pages, and what is the process's own includes untouched ones.
size_t os_memory_in_use(void) {
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return MIN(counters.WorkingSetSize, counters.PagefileUsage);
}

void os_memory_expect(void *start, size_t size) { (void)start, (void)size; }

void os_memory_trim(void) { _heapmin(); }

void os_memory_discard(void *start, size_t size) {
    size_t skipped = -(uintptr_t)start % PAGE;
    if (size < skipped + PAGE) return;
    char *first = (char *)start + skipped;
    size = (size - skipped) / PAGE * PAGE;
    VirtualAlloc(first, size, MEM_RESET, PAGE_READWRITE);
    VirtualUnlock(first, size); // On pages that are not locked, this takes them out of RAM.
}
