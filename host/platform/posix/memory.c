#include "platform/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

size_t os_memory_in_use(void) {
    enum { RESIDENT = 1, SHARED, FIELDS };
    int cause = errno, file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    char text[128];
    ssize_t size = file < 0 ? 0 : read(file, text, sizeof text);
    if (file >= 0) close(file);
    errno = cause;
    size_t pages[FIELDS] = {0};
    for (ssize_t i = 0, field = 0; i < size && field < FIELDS; i++) {
        if (text[i] == ' ')
            field++;
        else
            pages[field] = pages[field] * 10 + (size_t)(text[i] - '0');
    }
    return (pages[RESIDENT] - MIN(pages[SHARED], pages[RESIDENT])) * (size_t)getpagesize();
}

void os_memory_discard(void *start, size_t size) {
    size_t page = (size_t)getpagesize(), skipped = -(uintptr_t)start % page;
    if (size > skipped)
        madvise((char *)start + skipped, (size - skipped) / page * page, MADV_DONTNEED);
}

void os_memory_expect(void *start, size_t size) {
    const size_t large_page = 2 << 20;
    size_t skipped = -(uintptr_t)start % large_page;
    if (size >= skipped + large_page)
        madvise((char *)start + skipped, (size - skipped) / large_page * large_page, MADV_HUGEPAGE);
}

void os_memory_trim(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
